//! A campaign: its findings, and how soon it stopped seeing anything new.

use serde::Deserialize;

use super::{Content, Finding};
use crate::fuzz::{Listed, Point};
use crate::report::diff::Diff;
use crate::report::plot::{Plot, Scale};
use crate::wording::count;

#[derive(Deserialize)]
pub(super) struct Run {
    cases: usize,
    distinct: u64,
    discarded: u64,
    #[serde(default)]
    progress: Vec<Point>,
    findings: Vec<Listed>,
    failures: Vec<String>,
    warnings: Vec<String>,
    stopped: Option<String>,
}

pub(super) fn content(run: Run) -> Content {
    let Run { cases, distinct, discarded, progress, findings, failures, warnings, stopped } = run;
    let failures = failures.into_iter().map(|title| Finding {
        rule: "fuzz/campaign".to_owned(),
        title,
        ..Finding::default()
    });
    Content {
        extent: format!("{}, {distinct} distinct, {discarded} discarded", count(cases, "case")),
        notes: warnings
            .into_iter()
            .chain(stopped.map(|it| format!("Stopped early: {it}")))
            .collect(),
        findings: findings.into_iter().map(finding).chain(failures).collect(),
        progress: plot(&progress),
        ..Content::default()
    }
}

fn finding(listed: Listed) -> Finding {
    let Listed { signature, expected, observed, path, line, repro, program, variant, .. } = listed;
    let marks = [
        (listed.pinned, "a pinned finding is back"),
        (listed.unstable, "it did not show a second time"),
        (listed.confirmed_on_dotnet, "confirmed on .NET"),
        (listed.reduced, "reduced"),
    ];
    let mut seen = format!("in {}", count(listed.count as usize, "case"));
    seen.extend(marks.iter().filter(|mark| mark.0).map(|mark| format!("; {}", mark.1)));
    let pair = program.as_deref().zip(variant.as_deref());
    let diff = pair.map(|(old, new)| Diff::between(["Program", "Rewritten"], old, new));
    Finding {
        rule: format!("fuzz/{signature}"),
        title: signature,
        // The path of a generated case is its folder.
        file: path.map(|it| if program.is_some() { format!("{it}/program.cs") } else { it }),
        line,
        facts: vec![("Expected", expected), ("Observed", observed), ("Seen", seen)],
        listing: program.filter(|_| diff.is_none()),
        diff,
        command: repro,
        ..Finding::default()
    }
}

fn plot(points: &[Point]) -> Option<Plot> {
    let series = |number: fn(&Point) -> usize| {
        Vec::from_iter(points.iter().map(|it| (it.cases as f64, number(it) as f64)))
    };
    let mut all = vec![
        ("Kinds of finding", series(|it| it.findings)),
        ("Kinds of result", series(|it| it.results)),
    ];
    // Not every mode counts them.
    if points.last()?.constructs > 0 {
        all.push(("Constructs evaluated", series(|it| it.constructs)));
    }
    Plot::new("Seen so far", ("Cases", Scale::Logarithmic), Scale::Counts, &all, &[])
}
