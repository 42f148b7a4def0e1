//! What is known of an object's class: all for one that the run has made, and else nothing.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{Thrown, TypeId};

use crate::encoder::Encoder;
use crate::term::{BOOL, Node, Purpose, Term, Terms};

impl Encoder<'_> {
    pub(crate) fn is_instance(&mut self, value: Term, ty: TypeId, string: TypeId) -> Term {
        self.for_each_choice(value, |this, object| {
            let number = this.terms.value(object);
            let literal = number.and_then(|it| this.memory.literal_numbered(it)).map(|_| string);
            let made = this.memory.allocation(&this.terms, object).map(|made| made.0);
            let class = made.or(literal).map(|ty| Thrown { ty, is_exact: true });
            let class = class.or(this.classes.get(&object).copied());
            match class.and_then(|class| this.program.is_instance(class, ty)) {
                _ if number == Some(0) => Terms::FALSE,
                Some(answer) => this.terms.constant(answer.into(), BOOL),
                None => this.may_be_instance(object, ty),
            }
        })
    }

    pub(crate) fn is_known_as(&mut self, value: Term, ty: TypeId) -> Term {
        self.for_each_choice(value, |this, object| {
            let is_it = this.memory.allocation(&this.terms, object).is_some_and(|it| it.0 == ty);
            this.terms.constant(is_it.into(), BOOL)
        })
    }

    fn may_be_instance(&mut self, object: Term, ty: TypeId) -> Term {
        self.is_exact = false;
        let answer = *(self.instances.entry((object, ty)))
            .or_insert_with(|| self.terms.variable(BOOL, Purpose::Scalar, true));
        let is_object = self.is_not_null(object);
        self.terms.and(is_object, answer)
    }

    /// Asks of each object that a reference is a choice among.
    fn for_each_choice(&mut self, value: Term, ask: impl Fn(&mut Self, Term) -> Term) -> Term {
        let (mut pending, mut newest_first) = (BTreeSet::from([value]), Vec::new());
        while let Some(term) = pending.pop_last() {
            newest_first.push(term);
            if let Node::If(_, then, otherwise) = self.terms.node(term) {
                pending.extend([then, otherwise]);
            }
        }
        self.steps += newest_first.len();
        let mut answers: BTreeMap<Term, Term> = BTreeMap::new();
        for term in newest_first.into_iter().rev() {
            let answer = match self.terms.node(term) {
                Node::If(test, then, otherwise) => {
                    self.terms.choose(test, answers[&then], answers[&otherwise])
                }
                _ => ask(self, term),
            };
            answers.insert(term, answer);
        }
        answers[&value]
    }
}
