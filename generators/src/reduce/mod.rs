//! Shrinks a program while it stays interesting.
//!
//! Edits are made to the tree without regard for types. Each candidate then goes through
//! [`Program::new`], so the predicate only ever sees programs that compile and end.

mod calls;
mod expressions;
mod members;
mod statements;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::program::Program;
use crate::program::tree::{Method, Tree};

/// A line weighs as much as this many bytes, so that joining two lines counts as progress.
const LINE_WEIGHT: usize = 24;

/// Why a reduction would be meaningless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the predicate rejects the program that was to be reduced")]
    RejectsInput,
    #[error("the predicate accepts an empty program")]
    AcceptsEmpty,
}

#[derive(Clone, Debug)]
pub struct Reduction {
    /// The very program that the predicate accepted last.
    pub program: Program,
    /// How many candidates the predicate was asked about.
    pub attempts: usize,
    /// False if the attempts ran out while there were still edits to try.
    pub finished: bool,
}

/// What decides a reduction's course.
pub trait Judge {
    /// Whether the candidate still shows what is being looked for.
    fn is_interesting(&mut self, candidate: &Program) -> bool;

    /// Mends a candidate before it is judged, as by fitting its claims again.
    fn repair(&mut self, candidate: Program) -> Program {
        candidate
    }
}

impl<F: FnMut(&Program) -> bool> Judge for F {
    fn is_interesting(&mut self, candidate: &Program) -> bool {
        self(candidate)
    }
}

/// Asks the judge about at most `attempts` candidates, never twice about the same text, and hands
/// each new best to `improved`. A judge that has to stop early can reject all that remain.
///
/// An [`Input`](crate::program::Input) of the program applies to every candidate.
pub fn reduce(
    program: &Program,
    attempts: usize,
    mut judge: impl Judge,
    mut improved: impl FnMut(&Program),
) -> Result<Reduction, Refusal> {
    if !judge.is_interesting(program) {
        return Err(Refusal::RejectsInput);
    }
    let empty = Program::empty();
    if judge.is_interesting(&empty) {
        return Err(Refusal::AcceptsEmpty);
    }
    let mut reducer = Reducer {
        best: program.clone(),
        weight: weigh(&program.print().text),
        tried: BTreeSet::from([fingerprint(&empty.print().text)]),
        attempts_left: attempts,
        judge: &mut judge,
        improved: &mut improved,
    };
    let finished = reducer.run().is_ok();
    Ok(Reduction { attempts: attempts - reducer.attempts_left, program: reducer.best, finished })
}

struct OutOfAttempts;

/// Whether an edit was kept.
type Step = Result<bool, OutOfAttempts>;

type Pass = fn(&mut Reducer) -> Result<(), OutOfAttempts>;

/// From coarse to fine. The fine ones try something at every node, so they wait until the coarse
/// ones have nothing more to give.
const STAGES: [&[Pass]; 3] = [
    &[members::drop_claims, members::empty_methods, statements::remove, members::narrow_inputs],
    &[
        statements::unwrap,
        expressions::remove,
        members::drop_parameters,
        statements::inline,
        calls::inline,
    ],
    &[members::drop_preconditions, expressions::simplify, members::simplify],
];

struct Reducer<'a> {
    best: Program,
    weight: usize,
    tried: BTreeSet<u64>,
    attempts_left: usize,
    judge: &'a mut dyn Judge,
    improved: &'a mut dyn FnMut(&Program),
}

fn weigh(text: &str) -> usize {
    text.len() + LINE_WEIGHT * text.lines().count()
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Reducer<'_> {
    fn run(&mut self) -> Result<(), OutOfAttempts> {
        let mut stage = 0;
        while let Some(passes) = STAGES.get(stage) {
            let before = self.weight;
            passes.iter().try_for_each(|pass| pass(self))?;
            stage = if self.weight < before { 0 } else { stage + 1 };
        }
        Ok(())
    }

    /// The positions of the methods that are printed, callers first.
    fn methods(&self) -> Vec<usize> {
        let used = &self.best.usage.methods;
        (0..used.len()).rev().filter(|&index| used[index]).collect()
    }

    fn method(&self, index: usize) -> &Method {
        &self.best.tree().methods[index]
    }

    /// Keeps the edit if it gives a lighter program that is valid and interesting. An edit gives
    /// `None` where it does not apply.
    fn attempt(&mut self, edit: impl FnOnce(&mut Tree) -> Option<()>) -> Step {
        let mut tree = self.best.tree().clone();
        let Some(candidate) = edit(&mut tree).and_then(|()| Program::new(tree).ok()) else {
            return Ok(false);
        };
        let text = candidate.print().text;
        if weigh(&text) >= self.weight || !self.tried.insert(fingerprint(&text)) {
            return Ok(false);
        }
        // A repair may lengthen some constants, or arrive where another edit has been.
        let candidate = self.judge.repair(candidate);
        let repaired = candidate.print().text;
        if weigh(&repaired) >= self.weight
            || repaired != text && !self.tried.insert(fingerprint(&repaired))
        {
            return Ok(false);
        }
        self.attempts_left = self.attempts_left.checked_sub(1).ok_or(OutOfAttempts)?;
        if !self.judge.is_interesting(&candidate) {
            return Ok(false);
        }
        (self.improved)(&candidate);
        (self.best, self.weight) = (candidate, weigh(&repaired));
        Ok(true)
    }

    /// Like `attempt`, for an edit that always applies.
    fn change(&mut self, edit: impl FnOnce(&mut Tree)) -> Step {
        self.attempt(|tree| {
            edit(tree);
            Some(())
        })
    }

    /// Takes what it can out of one list.
    fn shorten<T>(&mut self, list: impl Fn(&mut Tree) -> &mut Vec<T>) -> Result<(), OutOfAttempts> {
        self.remove_runs(
            |reducer| list(&mut reducer.best.tree().clone()).len(),
            |tree, run| {
                list(tree).drain(run);
                Some(())
            },
        )
    }

    /// Tries to be rid of runs of items: all of them, then halves, and so on down to single ones.
    /// It works from the end, so that what `remove` takes out does not move what is still to be tried.
    fn remove_runs(
        &mut self,
        count: impl Fn(&Self) -> usize,
        remove: impl Fn(&mut Tree, std::ops::Range<usize>) -> Option<()>,
    ) -> Result<(), OutOfAttempts> {
        let mut length = count(self);
        while length > 0 {
            let mut end = count(self);
            while end > 0 {
                let start = end.saturating_sub(length);
                let kept = self.attempt(|tree| remove(tree, start..end))?;
                end = if kept { start.min(count(self)) } else { start };
            }
            length = if length == 1 { 0 } else { length.div_ceil(2).min(count(self)) };
        }
        Ok(())
    }
}
