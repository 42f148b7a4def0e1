//! Every case has a label, gets the verdict that it expects, and is decided if it is Supported.

use std::collections::{BTreeMap, BTreeSet};

use super::{Trial, explanations};
use crate::corpus::failure::{Failure, Rule};
use crate::corpus::record::Verdict;
use crate::corpus::results::Case;
use crate::corpus::store::{Label, Snapshot};
use crate::wording::count;

/// Cases that one command can deal with together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Unlabelled,
    SupportedUnknown { expected: Verdict },
    Moved { expected: Verdict },
}

pub(super) fn check(trial: &Trial<'_>, current: &Snapshot, failures: &mut Vec<Failure>) {
    let mut groups: BTreeMap<(Fault, Verdict), Vec<&Case>> = BTreeMap::new();
    for (id, case) in &trial.results.cases {
        let verdict = current[id].verdict;
        let fault = match trial.label(case).map(|label| label.expected_verdict) {
            None if case.id.is_baseline() => Fault::Unlabelled,
            Some(expected) if trial.is_supported(case) && !verdict.is_decided() => {
                Fault::SupportedUnknown { expected }
            }
            Some(expected) if expected != verdict => Fault::Moved { expected },
            _ => continue,
        };
        groups.entry((fault, verdict)).or_default().push(case);
    }
    for ((fault, verdict), cases) in groups {
        failures.push(describe(trial, &fault, verdict, &cases));
    }

    let bases: BTreeSet<&String> = trial.results.cases.values().map(|it| &it.id.base).collect();
    let unused: Vec<_> = trial.stored.labels.keys().filter(|it| !bases.contains(it)).collect();
    if !unused.is_empty() {
        let message = format!("{} without a seed", count(unused.len(), "label"));
        let failure = trial.failure(Rule::UnusedLabel, message).cases(unused);
        failures.push(failure.next("If the seeds are gone for good, run", trial.commands.update()));
    }
}

fn describe(trial: &Trial<'_>, fault: &Fault, verdict: Verdict, cases: &[&Case]) -> Failure {
    let number = cases.len();
    let (rule, message, remedy) = match fault {
        Fault::Unlabelled => (
            Rule::Unlabelled,
            format!("no label yet for {} that came out {verdict}", count(number, "case")),
            "Work out what is true. If the subject is right, run",
        ),
        Fault::SupportedUnknown { expected } => (
            Rule::SupportedUnknown,
            format!(
                "{} must be decided, but went from the expected {expected} to {verdict}",
                count(number, "Supported case")
            ),
            "Fix the subject. Only if it is to give these up, run",
        ),
        Fault::Moved { expected } => (
            Rule::ExpectedVerdict,
            format!("{} went from the expected {expected} to {verdict}", count(number, "case")),
            "Work out what is true. If the subject is right, run",
        ),
    };
    let failure = trial.failure(rule, message);
    let failure = failure.cases(cases.iter().map(|it| &it.id)).details(explanations(cases));
    // No label can help where a variant has moved without its baseline.
    let baselines = cases.iter().filter(|case| case.id.is_baseline());
    match Vec::from_iter(baselines.map(|case| case.id.base.as_str())) {
        names if names.is_empty() => failure,
        names => failure
            .next(remedy, trial.commands.label(&trial.suite.name, &names, Label::of(verdict))),
    }
}
