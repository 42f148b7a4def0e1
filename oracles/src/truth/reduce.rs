//! Reduces a case whose interest lies in a claim.

use std::cell::RefCell;

use sharpgate_generators::program::{Input, Program};
use sharpgate_generators::reduce::{self, Judge, Reduction, Refusal};

use super::survey::Candidates;
use super::{Case, Truth, fit};

impl Case {
    /// Shrinks the program while `is_interesting` accepts it, as [`reduce::reduce`] does.
    ///
    /// Deleting code changes what a program computes. So each candidate has its limits fitted again,
    /// which keeps its claims as tight as they were, and then has their truth established anew.
    /// Claims move and vanish on the way: look for any claim of the right kind, truth and verdict.
    ///
    /// The cases given to `improved` carry their witnesses, and so does the one returned.
    pub fn reduce(
        &self,
        attempts: usize,
        mut is_interesting: impl FnMut(&Self) -> bool,
        mut improved: impl FnMut(&Self),
    ) -> Result<(Self, Reduction), Refusal> {
        let best = RefCell::new(self.clone());
        let judge = ClaimJudge { best: &best, is_interesting: &mut is_interesting };
        let reduction =
            reduce::reduce(&self.program, attempts, judge, |_| improved(&best.borrow()))?;
        Ok((best.into_inner(), reduction))
    }

    /// An input for each claim that fails. With them, [`Case::establish`] finds the same claims false.
    pub fn witnesses(&self) -> Vec<Input> {
        let witnesses = self.claims.iter().filter_map(|(_, truth)| match truth {
            Truth::Fails(witness) => Some(witness.clone()),
            _ => None,
        });
        witnesses.collect()
    }
}

struct ClaimJudge<'a> {
    /// The case that was accepted last.
    best: &'a RefCell<Case>,
    is_interesting: &'a mut dyn FnMut(&Case) -> bool,
}

impl Judge for ClaimJudge<'_> {
    fn repair(&mut self, candidate: Program) -> Program {
        let candidates = Candidates::of(&candidate, &self.best.borrow().witnesses());
        fit::tighten(candidate, &candidates.inputs)
    }

    fn is_interesting(&mut self, candidate: &Program) -> bool {
        let case = Case::establish(candidate.clone(), &self.best.borrow().witnesses());
        let accepted = (self.is_interesting)(&case);
        if accepted {
            self.best.replace(case);
        }
        accepted
    }
}
