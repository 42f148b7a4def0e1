//! What symbolic execution finds out about one callable.

use std::collections::BTreeSet;

use sharpgate_ir::{Effect, FunctionId, Gap, Site, Span, Use};

use crate::invariants::Candidate;
use crate::memory::Memory;
use crate::term::{Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Covers every real run, and perhaps more. Only this may prove.
    Prove,
    /// Covers only runs that can be replayed: loops and recursion are unrolled a few times.
    Search,
}

pub struct Encoding {
    pub terms: Terms,
    /// The inputs satisfy the callable's assumptions.
    pub admitted: Term,
    /// Where an assumption is not modelled. Such inputs are admitted.
    pub assumption_gaps: Vec<Event>,
    /// The body returns normally.
    pub returns: Term,
    /// In the order of execution.
    pub events: Vec<Event>,
    pub touches: Vec<Touch>,
    pub postconditions: Vec<Evaluation>,
    /// The body's own call sites. One inside a loop can occur several times.
    pub sites: Vec<(Span, Evaluation)>,
    /// A replay that gets to its end must agree with this encoding, unless that is cut short.
    pub is_exact: bool,
    /// The work budget ran out, and paths and the lengths of literals were dropped.
    pub is_cut_short: bool,
    /// The inputs, then the result on a normal return.
    pub inputs: Vec<Option<Term>>,
    pub result: Option<Term>,
    /// An invariant or a callee's contract could say more.
    pub is_weak: bool,
    /// The callees that have postconditions.
    pub contracts_met: BTreeSet<FunctionId>,
    pub candidates: Vec<Candidate>,
    pub(crate) memory: Memory,
}

#[derive(Clone, Debug)]
pub struct Event {
    /// The inputs on which it happens.
    pub guard: Term,
    pub site: Site,
    pub is_in_callee: bool,
    pub what: Happening,
}

#[derive(Clone, Debug)]
pub enum Happening {
    Effect(Effect),
    /// Something, named here, that may have the effect.
    PossibleEffect(Effect, String),
    /// Its reach is that of the outermost function.
    Gap(Gap),
}

/// The body reads or writes an object, which may be one of its own.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub guard: Term,
    pub site: Site,
    pub what: Use,
    pub object: Term,
    /// If not, no replay will show it.
    pub is_certain: bool,
}

/// The ways in which evaluating a clause can end.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub holds: Term,
    pub fails: Term,
    pub throws: Term,
    pub gaps: Vec<Event>,
}

impl Evaluation {
    /// Clauses that all hold on the path `guard`.
    pub(crate) fn holding(guard: Term) -> Self {
        Self { holds: guard, fails: Terms::FALSE, throws: Terms::FALSE, gaps: Vec::new() }
    }

    /// Adds a clause that was evaluated where the earlier ones held.
    pub(crate) fn then(&mut self, terms: &mut Terms, next: Evaluation) {
        self.holds = next.holds;
        self.fails = terms.or(self.fails, next.fails);
        self.throws = terms.or(self.throws, next.throws);
        self.gaps.extend(next.gaps);
    }
}
