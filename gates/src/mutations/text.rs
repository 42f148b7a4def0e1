//! A report for people.

use std::path::Path;

use super::report::{Judged, Report};
use crate::exit::Exit;

pub(super) fn report(report: &Report, evidence: &Path) -> String {
    let mut lines = Vec::new();
    lines.extend(report.mutations.iter().filter(|it| it.fuzz.is_some()).map(headline));
    for judged in report.mutations.iter().filter(|it| !it.is_caught()) {
        lines.push(format!("{}: {} in {}", judged.outcome, judged.name, judged.file));
        lines.extend(judged.detail.lines().map(|line| format!("  | {line}")));
        lines.push(format!("  log: {}\n  reproduce: {}\n", judged.log, judged.repro));
    }
    let verdict = match report.exit() {
        Exit::Passed => "passed",
        Exit::Failed => "failed",
        _ => "incomplete",
    };
    let (caught, all) = (report.caught(), report.mutations.len() + report.pending.len());
    lines.push(match report.scope.detect_with {
        Some(_) => format!(
            "{verdict}: the fuzzer found {caught} of {all} mutants in time, and the floor is {}%",
            report.minimum_percent
        ),
        None => format!("{verdict}: {caught} of {all} mutants were killed"),
    });
    if let Some(why) = &report.stopped {
        lines.push(format!("stopped with {} still to judge: {why}", report.pending.len()));
    }
    if report.scope.partial {
        lines.push(
            "This run does not qualify a release: that takes a whole commit and catalog.".into(),
        );
    } else if let Some(shard) = report.scope.shard {
        lines.push(format!("This is only shard {shard}: `gates merge` puts them together."));
    }
    lines.push(format!("evidence: {}", evidence.display()));
    lines.join("\n")
}

pub(super) fn headline(judged: &Judged) -> String {
    let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
    let effort = match judged.fuzz {
        Some(it) => format!("{} cases in {:.1} s", it.cases, seconds(it.milliseconds)),
        None => format!("{:.1} s", seconds(judged.milliseconds)),
    };
    format!("{} {} ({effort})", judged.outcome, judged.name)
}
