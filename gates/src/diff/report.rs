//! All the comparisons, and the verdict that follows from them.

use std::fmt;

use serde::Serialize;
use sharpgate_oracles::subject::Identity;

use super::compare::{Comparison, Direction, Finding, LeftOut, Place};
use crate::exit::Exit;
use crate::wording;

#[derive(Serialize)]
pub(super) struct Report {
    old: Identity,
    new: Identity,
    /// The compilations that were compared.
    cases: usize,
    /// The diagnostics and outcomes that both sides gave.
    unchanged: usize,
    findings: Vec<Finding>,
    left_out: Vec<LeftOut>,
}

impl Report {
    pub(super) fn new([old, new]: [Identity; 2], comparisons: Vec<Comparison>) -> Self {
        let mut report =
            Self { old, new, cases: 0, unchanged: 0, findings: Vec::new(), left_out: Vec::new() };
        for comparison in comparisons {
            match comparison {
                Comparison::Compared { unchanged, findings } => {
                    report.cases += 1;
                    report.unchanged += unchanged;
                    report.findings.extend(findings);
                }
                Comparison::LeftOut(case) => report.left_out.push(case),
            }
        }
        report.findings.sort_by_key(|finding| finding.direction);
        report
    }

    pub(super) fn exit(&self) -> Exit {
        match self {
            Self { cases: 0, .. } => Exit::BadInput,
            _ if !self.findings.is_empty() => Exit::Failed,
            // Two subjects that are both silent have not been shown to agree.
            Self { unchanged: 0, .. } => Exit::Incomplete,
            _ => Exit::Passed,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}")?;
        }
        for LeftOut { file, error } in &self.left_out {
            writeln!(f, "left out, since it does not compile: {file}\n  {error}\n")?;
        }
        let count = |direction| self.findings.iter().filter(|it| it.direction == direction).count();
        let [crashed, appeared, vanished, changed] =
            [Direction::Crash, Direction::Appeared, Direction::Vanished, Direction::Changed]
                .map(count);
        let Self { cases, unchanged, .. } = self;
        let cases = wording::count(*cases, "compilation");
        write!(
            f,
            "{cases}: {crashed} crashed, {appeared} appeared, \
             {vanished} vanished, {changed} changed, {unchanged} unchanged"
        )?;
        match self.exit() {
            Exit::BadInput => write!(f, "\nNo input compiles, so nothing was compared."),
            Exit::Incomplete => write!(
                f,
                "\nNeither subject reported anything, so nothing was compared. \
                 Give them code on which their rules fire."
            ),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { direction, file, key, old, new } = self;
        let direction = match direction {
            Direction::Crash => "crash",
            Direction::Appeared => "appeared",
            Direction::Vanished => "vanished",
            Direction::Changed => "changed",
        };
        let rule = key.rule.as_ref().map(|rule| format!(" {rule}")).unwrap_or_default();
        write!(f, "{direction}:{rule} in {file}")?;
        match &key.location {
            Some(Place { path, line, column }) if file.ends_with(path) => {
                writeln!(f, ":{line}:{column}")?
            }
            Some(Place { path, line, column }) => writeln!(f, ", at {path}:{line}:{column}")?,
            None => writeln!(f)?,
        }
        for (side, text) in [("old", old), ("new", new)] {
            if let Some(text) = text {
                writeln!(f, "  {side}: {}", text.trim_end().replace('\n', "\n    "))?;
            }
        }
        Ok(())
    }
}
