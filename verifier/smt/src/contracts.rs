//! Calls: executed where they can be, and else summarised. A proven postcondition adds to both.

use std::collections::BTreeSet;

use sharpgate_ir::*;

use crate::control::Return;
use crate::encoder::{Encoder, Slot};
use crate::encoding::{Happening, Mode};
use crate::term::{Term, Terms};

/// The postconditions that may be relied on, each by its function and its position.
pub type Promises = BTreeSet<(FunctionId, usize)>;

impl Encoder<'_> {
    pub(crate) fn invoke(
        &mut self,
        id: FunctionId,
        arguments: &[Slot],
        (guard, reach): (Term, Reach),
        sort: Sort,
    ) -> Return {
        let (program, site) = (self.program, self.call_site);
        // A constructor's contract is proven for an object that is all zeros.
        let contract =
            program[id].contract.as_deref().filter(|it| !it.0.constructs && !self.is_in_clause);
        if contract.is_some() {
            self.note_weakness();
            self.contracts_met.insert(id);
        }
        let mut promised = Vec::new();
        if let Some(((callable, postconditions), promises)) = contract.zip(self.promises) {
            let positions: Vec<usize> =
                promises.range((id, 0)..=(id, usize::MAX)).map(|it| it.1).collect();
            let admitted = if positions.is_empty() {
                Terms::FALSE
            } else {
                self.admits(callable, arguments, guard)
            };
            for postcondition in positions.into_iter().map(|at| &postconditions[at]) {
                promised.push((postcondition, self.olds(postcondition, arguments, admitted)));
            }
        }
        self.call_site = site;
        let mut exit = match self.inlines(id) {
            true => self.call(id, arguments, guard, reach),
            false => self.summarised(id, arguments, (guard, reach), sort),
        };
        for (postcondition, olds) in promised {
            let fails = self.at_exit(postcondition, olds, &exit).fails;
            let is_kept = self.terms.not(fails);
            exit.guard = self.terms.and(exit.guard, is_kept);
        }
        exit
    }

    /// Where a call surely is one of the callable's admitted inputs.
    fn admits(&mut self, callable: &Callable, arguments: &[Slot], guard: Term) -> Term {
        callable
            .assumptions
            .iter()
            .fold(guard, |so_far, &clause| self.clause(clause, arguments, so_far).holds)
    }

    /// A recursive or very deep call may do all that its summary allows.
    fn summarised(
        &mut self,
        id: FunctionId,
        arguments: &[Slot],
        (guard, reach): (Term, Reach),
        sort: Sort,
    ) -> Return {
        let (function, site) = (&self.program[id], self.call_site);
        self.note_weakness();
        let assigned: BTreeSet<Register> =
            function.blocks.iter().flat_map(Block::assigned).collect();
        let at_exit = |(input, &argument): (&Input, &Slot)| match assigned.contains(&input.register)
        {
            true => self.terms.any_value(function.sort(input.register)),
            false => argument,
        };
        let inputs = function.inputs.iter().zip(arguments).map(at_exit).collect();
        let result = self.terms.any_value(sort);
        if self.mode == Mode::Search {
            return Return { guard: Terms::FALSE, result, inputs };
        }
        let summary = &self.summaries[id];
        let what = "a recursive or deeply nested call".to_owned();
        if summary.has_gap {
            self.gap(
                Gap { what: format!("code below {what}"), kind: GapKind::Unseen, reach },
                guard,
                site,
            );
        }
        let mut behaviour =
            Behaviour { what, effects: summary.effects.clone(), ..Behaviour::default() };
        // By induction, an admitted call to the callable itself has none of the effects that a claim
        // forbids. Whose state it touches depends on the arguments, and a handler takes allowed ones.
        if id == self.root.body
            && self.promises.is_some()
            && self.guarding.handlers == 0
            && !self.is_in_clause
            && !self.root.constructs
        {
            let admitted = self.admits(self.root, arguments, guard);
            let is_unadmitted = self.terms.not(admitted);
            let unadmitted = self.terms.and(guard, is_unadmitted);
            for effect in behaviour
                .effects
                .clone()
                .into_iter()
                .filter(|it| !matches!(it, Effect::Touches(..)))
            {
                self.record(
                    Happening::PossibleEffect(effect, behaviour.what.clone()),
                    unadmitted,
                    site,
                );
                behaviour.effects.remove(&effect);
            }
        }
        self.filter_meets_finally(guard, site);
        self.forget(guard, summary.stores.clone());
        self.is_exact = false;
        Return { guard: self.possible_effects(&behaviour, guard, site), result, inputs }
    }
}
