//! Proofs that need a loop invariant, a callee's contract, or induction over recursive calls.
//!
//! Candidates and postconditions are all assumed, and those that then fail are dropped, until none
//! does. What is left is true, since the first of them to fail in a run would be a failure here.

use std::collections::BTreeSet;

use sharpgate_domains::Domain;
use sharpgate_ir::{Callable, FunctionId, Postcondition, Program, Summaries};
use sharpgate_smt::{Answer, Encoding, Promises, Solver, Term, Terms, encode_inductively};

use crate::Aid;
use crate::obligation::obligation;
use crate::plan::Goal;

/// The callees whose contracts are tried, and the queries that one set of candidates may take.
const MAXIMUM_CONTRACTS: usize = 8;
const MAXIMUM_ROUNDS: usize = 16;

/// Each adds its candidates to those before it.
const AIDS: [(Aid, Option<Domain>); 5] = [
    (Aid::References, None),
    (Aid::Intervals, Some(Domain::Intervals)),
    (Aid::Octagons, Some(Domain::Octagons)),
    (Aid::Polyhedra, Some(Domain::Polyhedra)),
    (Aid::Wrapping, Some(Domain::Wrapping)),
];

type Code<'p> = (&'p Program, &'p Summaries);

pub(crate) struct Induction<'p> {
    program: &'p Program,
    callable: &'p Callable,
    encoding: Encoding,
    /// For each of `AIDS` that has been needed, the candidates that are inductive.
    invariants: Vec<BTreeSet<usize>>,
    /// Whether a budget ran out in the work that the callable's claims share.
    ran_out: bool,
}

/// Why a goal has no proof.
#[derive(PartialEq)]
pub(crate) enum Unproven {
    TooWeak,
    /// A larger budget might have proven it.
    OutOfBudget,
}

impl<'p> Induction<'p> {
    pub(crate) fn new(
        code: Code<'p>,
        subject: (&'p Callable, &[Postcondition]),
        callees: &BTreeSet<FunctionId>,
        solver: &mut Solver,
    ) -> Self {
        let (promises, ran_out) = kept_promises(code, callees, solver);
        Self { ran_out, ..Self::relying_on(code, subject, &promises) }
    }

    fn relying_on(
        code: Code<'p>,
        subject: (&'p Callable, &[Postcondition]),
        promises: &Promises,
    ) -> Self {
        let encoding = encode_inductively(code, subject, promises);
        let (program, callable) = (code.0, subject.0);
        Self { program, callable, encoding, invariants: Vec::new(), ran_out: false }
    }

    /// The weakest aid with which the goal is proven.
    pub(crate) fn prove(&mut self, goal: &Goal, solver: &mut Solver) -> Result<Aid, Unproven> {
        if self.encoding.is_cut_short {
            return Err(Unproven::OutOfBudget);
        }
        let unproven = obligation(self.program, self.callable, &mut self.encoding, goal)
            .unproven(&mut self.encoding.terms);
        let (mut tried, mut ran_out) = (None, false);
        for (tier, (aid, domain)) in AIDS.into_iter().enumerate() {
            if self.invariants.len() == tier {
                let found = self.inductive(domain, solver);
                self.invariants.push(found);
            }
            let invariants = self.invariants[tier].clone();
            if tried.as_ref() != Some(&invariants) {
                match self.ask(&invariants, unproven, solver) {
                    Answer::Unsatisfiable if invariants.is_empty() => return Ok(Aid::Contracts),
                    Answer::Unsatisfiable => return Ok(aid),
                    Answer::OutOfBudget => ran_out = true,
                    Answer::Satisfiable(_) | Answer::Malformed => {}
                }
            }
            tried = Some(invariants);
        }
        Err(if ran_out || self.ran_out { Unproven::OutOfBudget } else { Unproven::TooWeak })
    }

    /// Those that the weaker domains have given need no second check.
    fn inductive(&mut self, domain: Option<Domain>, solver: &mut Solver) -> BTreeSet<usize> {
        let known = self.invariants.last().cloned().unwrap_or_default();
        let candidates = &self.encoding.candidates;
        if candidates.iter().all(|candidate| candidate.domain != domain) {
            return known;
        }
        let mut assumed: BTreeSet<usize> =
            (0..candidates.len()).filter(|&it| candidates[it].domain <= domain).collect();
        for _ in 0..MAXIMUM_ROUNDS {
            let Encoding { terms, candidates, .. } = &mut self.encoding;
            let violated = terms.any(assumed.difference(&known).map(|&it| candidates[it].violated));
            match self.ask(&assumed, violated, solver) {
                Answer::Unsatisfiable => return assumed,
                Answer::Satisfiable(model) => {
                    assumed.retain(|it| {
                        known.contains(it) || !model.holds(self.encoding.candidates[*it].violated)
                    });
                }
                Answer::OutOfBudget => break,
                Answer::Malformed => return known,
            }
        }
        self.ran_out = true;
        known
    }

    fn ask(&mut self, assumed: &BTreeSet<usize>, formula: Term, solver: &mut Solver) -> Answer {
        let Encoding { terms, candidates, admitted, .. } = &mut self.encoding;
        let mut switches = Terms::TRUE;
        for (number, candidate) in candidates.iter().enumerate() {
            let position = if assumed.contains(&number) {
                candidate.switch
            } else {
                terms.not(candidate.switch)
            };
            switches = terms.and(switches, position);
        }
        let given = terms.and(*admitted, switches);
        let query = terms.and(given, formula);
        solver.check_linear(terms, query)
    }
}

/// The postconditions of these callees, and of theirs, that are proven, and whether one was dropped
/// for want of budget.
fn kept_promises(
    code: Code<'_>,
    callees: &BTreeSet<FunctionId>,
    solver: &mut Solver,
) -> (Promises, bool) {
    let contract =
        |id: FunctionId| code.0[id].contract.as_deref().map(|it| (&it.0, it.1.as_slice()));
    let functions: Vec<FunctionId> = callees.iter().copied().take(MAXIMUM_CONTRACTS).collect();
    let positions =
        |&id: &FunctionId| (0..contract(id).map_or(0, |it| it.1.len())).map(move |at| (id, at));
    let mut promises: Promises = functions.iter().flat_map(positions).collect();
    let mut ran_out = false;
    loop {
        let mut kept = Promises::new();
        for (id, subject) in functions.iter().filter_map(|&id| Some((id, contract(id)?))) {
            let own: Vec<_> = promises.iter().copied().filter(|promise| promise.0 == id).collect();
            if !own.is_empty() {
                let mut proof = Induction::relying_on(code, subject, &promises);
                for promise in own {
                    match proof.prove(&Goal::Postcondition(promise.1), solver) {
                        Ok(_) => kept.extend([promise]),
                        Err(why) => ran_out |= why == Unproven::OutOfBudget,
                    }
                }
            }
        }
        if kept == promises {
            return (promises, ran_out);
        }
        promises = kept;
    }
}
