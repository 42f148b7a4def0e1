//! The claims that a sketch's own contracts make: a callee's postconditions, and each call of it.

use sharpgate_csharp::syntax::Position;
use sharpgate_generators::sketch::Sketch;

use super::claims::Truth;
use crate::dotnet::{Check, CheckResult, ClauseKind, Ran};
use crate::subject::{Claim as Answer, ClaimKind};

pub(super) struct Callees<'a> {
    /// Each input with the checks that failed, in order. `None` if a run has no trace.
    runs: Option<Vec<([i128; 2], &'a [Check])>>,
    /// For each line of the text with claims, the line of the text that was run.
    lines: Vec<u32>,
    first_probe: u32,
}

impl<'a> Callees<'a> {
    pub(super) fn new(sketch: &Sketch, with_claims: &str, ran: &'a Ran) -> Self {
        let plain = sketch.print(&[]);
        let (mut remaining, mut line) = (plain.text.lines().peekable(), 0);
        let lines = with_claims.lines().map(|text| {
            line += u32::from(remaining.next_if_eq(&text).is_some());
            line
        });
        let inputs = sketch.probes.iter().flat_map(|probe| &probe.inputs).enumerate();
        let runs = inputs
            .map(|(at, &input)| Some((input, &ran.traces.get(at)?.as_ref().ok()?.callees[..])));
        Self { runs: runs.collect(), lines: lines.collect(), first_probe: plain.first_probe }
    }

    /// Whether an answer is to one of these claims.
    pub(super) fn make(&self, answer: &Answer) -> bool {
        answer.kind == ClaimKind::Precondition
            || answer.kind == ClaimKind::Postcondition && answer.site.start.line < self.first_probe
    }

    pub(super) fn truth(&self, answer: &Answer) -> Truth {
        let Position { line, column } = answer.site.start;
        let line = self.lines.get((line as usize).wrapping_sub(1));
        let (Some(runs), Some(&line)) = (&self.runs, line) else { return Truth::Unseen };
        let site = Position { line, column };
        let is_about = |check: &Check| match answer.kind {
            ClaimKind::Precondition => check.call_site == Some(site) && is_requires(check),
            _ => check.position == site,
        };
        // After one broken clause, a callee may be running on an input that it does not admit.
        let breaks = |check: &Check| is_about(check) && check.result == CheckResult::False;
        if let Some((input, _)) = runs.iter().find(|(_, failed)| failed.first().is_some_and(breaks))
        {
            return Truth::Fails(*input);
        }
        // Only a probe is run on all that it admits.
        let may_be = |check: &Check| is_about(check) || check.call_site.is_none();
        match line >= self.first_probe && !runs.iter().any(|(_, failed)| failed.iter().any(may_be))
        {
            true => Truth::Holds,
            false => Truth::Unseen,
        }
    }
}

fn is_requires(check: &Check) -> bool {
    check.kind == ClauseKind::Requires
}
