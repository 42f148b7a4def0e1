//! Through what a run has got hold of an object: its receiver, an argument or a static field.
//!
//! A reference is a choice among inputs, new objects and what was read from the heap as it was at
//! entry. Such a read has the origin of the object that it was read from.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{Callable, Origin, Program, Sort};

use crate::encoding::Encoding;
use crate::memory::Region;
use crate::term::{Node, Term, Terms};

/// `None` is an origin that the encoding has forgotten.
const ORIGINS: [Option<Origin>; 4] =
    [Some(Origin::Receiver), Some(Origin::Argument), Some(Origin::Static), None];

/// References that `apart` looks at. Past this, replay sorts out the rest.
const MAXIMUM_SEPARATED: usize = 32;

/// For each of `ORIGINS`, where a reference has it. A new object has none.
type Conditions = [Term; 4];

pub struct Origins {
    conditions: BTreeMap<Term, Conditions>,
    /// No object was reached in two ways, so a replay can tell whose it is.
    pub apart: Term,
}

enum Source {
    Root(Origin),
    ReadFrom(Term),
}

impl Origins {
    /// Each origin with the inputs on which the object has it.
    pub fn of(&self, object: Term) -> impl Iterator<Item = (Option<Origin>, Term)> {
        ORIGINS.into_iter().zip(self.conditions[&object])
    }
}

impl Encoding {
    /// Of every object that is touched.
    pub fn origins(&mut self, program: &Program, callable: &Callable) -> Origins {
        let objects = self.touches.iter().map(|touch| touch.object);
        let sources = self.sources(program, callable);
        let terms = &mut self.terms;
        let mut pending: BTreeSet<Term> = objects.chain(sources.keys().copied()).collect();
        let mut newest_first = Vec::new();
        while let Some(term) = pending.pop_last() {
            newest_first.push(term);
            match (sources.get(&term), terms.node(term)) {
                (Some(&Source::ReadFrom(holder)), _) => pending.extend([holder]),
                (None, Node::If(_, then, otherwise)) => pending.extend([then, otherwise]),
                _ => {}
            }
        }
        let only = |origin| ORIGINS.map(|it| if it == origin { Terms::TRUE } else { Terms::FALSE });
        let mut conditions: BTreeMap<Term, Conditions> = BTreeMap::new();
        for term in newest_first.into_iter().rev() {
            let found = match (sources.get(&term), terms.node(term)) {
                (Some(&Source::Root(origin)), _) => only(Some(origin)),
                (Some(Source::ReadFrom(holder)), _) => conditions[holder],
                (None, Node::Constant(_)) => [Terms::FALSE; 4],
                (None, Node::If(test, then, otherwise)) => std::array::from_fn(|at| {
                    terms.choose(test, conditions[&then][at], conditions[&otherwise][at])
                }),
                (None, _) => only(None),
            };
            conditions.insert(term, found);
        }
        let references: Vec<Term> = sources.into_keys().take(MAXIMUM_SEPARATED).collect();
        Origins { apart: apart(terms, &references, &conditions), conditions }
    }

    /// The references that exist at entry. Each is younger than the one that it was read from.
    fn sources(&self, program: &Program, callable: &Callable) -> BTreeMap<Term, Source> {
        let inputs = program[callable.body].inputs.iter().zip(&self.inputs);
        let inputs = inputs.filter(|(input, _)| program[input.ty].sort == Sort::Reference);
        let inputs = inputs.filter_map(|(input, &term)| {
            let origin = if input.is_receiver { Origin::Receiver } else { Origin::Argument };
            Some((term?, Source::Root(origin)))
        });
        let reads = self.memory.entry_reads.iter().filter_map(|read| {
            let source = match read.location.region {
                Region::Field(id) if program[program[id].ty].sort != Sort::Reference => {
                    return None;
                }
                Region::Field(id) if program[id].is_static => Source::Root(Origin::Static),
                Region::Field(_) | Region::References => Source::ReadFrom(read.location.object),
                Region::Scalars(_) | Region::Length => return None,
            };
            Some((read.value, source))
        });
        inputs.chain(reads).collect()
    }
}

fn apart(terms: &mut Terms, references: &[Term], conditions: &BTreeMap<Term, Conditions>) -> Term {
    let (null, mut clashes) = (terms.reference(0), Terms::FALSE);
    for (position, &reference) in references.iter().enumerate() {
        let is_null = terms.equal(reference, null);
        let is_object = terms.not(is_null);
        for &other in &references[..position] {
            if conditions[&other] != conditions[&reference] {
                let is_same = terms.equal(reference, other);
                let clash = terms.and(is_object, is_same);
                clashes = terms.or(clashes, clash);
            }
        }
    }
    terms.not(clashes)
}
