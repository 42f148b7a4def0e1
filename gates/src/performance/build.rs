//! How much longer `dotnet build` takes with the subject, on code that has no annotation.

use std::fs;
use std::path::Path;
use std::time::Instant;

use serde_json::json;

use super::estimator::{Estimate, First, Pair};
use super::limits::Limits;
use super::measurable::{FILE, Measurable};
use super::projects::{Projects, Side};
use super::report::{Figure, Measured};
use super::{milliseconds, workload};
use crate::error::{Error, Result};
use crate::evidence;
use crate::output::note;

pub(super) fn measure(subject: &Measurable, limits: &Limits, root: &Path) -> Result<Measured> {
    let Limits { protocol, maximum, .. } = limits;
    let projects = Projects::new(subject, root)?;
    let mut edits = 0..;
    let mut take = |what: &str, count: usize| {
        let pair = |(position, edit)| {
            note(format_args!("{what} {} of {count}", position + 1));
            time_pair(&projects, First::in_pair(position), &workload::source(false, edit))
        };
        (0..count).zip(&mut edits).map(pair).collect::<Result<Vec<_>>>()
    };
    let warmups = take("warmup", protocol.warmups)?;
    let estimate = Estimate::of(take("sample", protocol.samples)?);
    let [median, p95] = [estimate.as_ref().map(|it| it.median), estimate.as_ref().map(|it| it.p95)];
    let figures = vec![
        Figure::new("build-median-ratio", median, maximum.build_median_ratio),
        Figure::new("build-p95-ratio", p95, maximum.build_p95_ratio),
    ];
    let raw = json!({ "sdk": projects.identity, "warmups": warmups, "samples": estimate });
    Ok(Measured { figures, raw })
}

fn time_pair(projects: &Projects, first: First, source: &str) -> Result<Pair> {
    let time = |side| time_build(projects, side, source);
    let (baseline_ms, subject_ms) = match first {
        First::Baseline => (time(Side::Baseline)?, time(Side::Subject)?),
        First::Subject => {
            let subject_ms = time(Side::Subject)?;
            (time(Side::Baseline)?, subject_ms)
        }
    };
    Ok(Pair { first, baseline_ms, subject_ms })
}

fn time_build(projects: &Projects, side: Side, source: &str) -> Result<f64> {
    evidence::write(&projects.folder(side).join(FILE), source)?;
    let assembly = || fs::read(projects.assembly(side)).ok();
    let (before, started) = (assembly(), Instant::now());
    let log = projects.build(side)?;
    let took = milliseconds(started.elapsed());
    match shirking(side, assembly() != before, &log, &projects.signs) {
        Some(what) => {
            Err(Error::infrastructure(format!("the {} build {what}:\n{log}", side.name())))
        }
        None => Ok(took),
    }
}

/// A build that skipped the compiler or the subject would be quick.
fn shirking(side: Side, has_compiled: bool, log: &str, signs: &[String]) -> Option<&'static str> {
    let has_run = |sign: &String| log.contains(sign);
    match side {
        _ if !has_compiled => Some("compiled nothing"),
        Side::Subject if !signs.iter().all(has_run) => Some("did not run the subject"),
        Side::Baseline if signs.iter().any(has_run) => Some("ran the subject too"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_counts_only_if_it_did_what_its_side_stands_for() {
        let counts = |side, has_compiled, log| {
            shirking(side, has_compiled, log, &["A.dll".into(), "B.dll".into()]).is_none()
        };
        assert!(
            counts(Side::Subject, true, "csc A.dll B.dll") && counts(Side::Baseline, true, "csc")
        );
        assert!(!counts(Side::Subject, true, "csc A.dll"), "one of two analyzers");
        assert!(!counts(Side::Baseline, true, "csc B.dll"));
        assert!(!counts(Side::Baseline, false, "csc"));
    }
}
