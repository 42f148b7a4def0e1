//! The supported part of a suite never shrinks, and the Unknown part never grows.

use super::{Trial, explanations};
use crate::corpus::failure::{Failure, Rule};
use crate::corpus::record::Record;
use crate::corpus::results::Case;
use crate::corpus::store::Ratchet;

pub(super) fn tightest(trial: &Trial<'_>) -> Ratchet {
    let mut ratchet = Ratchet::default();
    for case in trial.results.cases.values() {
        if trial.is_supported(case) {
            ratchet.minimum_supported_cases += 1;
            ratchet.minimum_supported_open_source_methods += usize::from(trial.suite.is_real());
        }
        if let Some(bucket) = case.record.bucket() {
            ratchet.maximum_total_unknown += 1;
            *ratchet.maximum_by_reason.entry(bucket).or_default() += 1;
        }
    }
    ratchet
}

pub(super) fn check(trial: &Trial<'_>, limits: &Ratchet, now: &Ratchet, out: &mut Vec<Failure>) {
    check_floors(trial, limits, now, out);
    check_caps(trial, limits, now, out);
}

fn check_floors(trial: &Trial<'_>, limits: &Ratchet, now: &Ratchet, failures: &mut Vec<Failure>) {
    let methods = now.minimum_supported_open_source_methods;
    let method_floor = limits.minimum_supported_open_source_methods;
    let floors = [
        ("minimumSupportedCases", now.minimum_supported_cases, limits.minimum_supported_cases),
        ("minimumSupportedOpenSourceMethods", methods, method_floor),
    ];
    for (key, number, floor) in floors.into_iter().filter(|(_, number, floor)| number < floor) {
        let was_decided =
            trial.stored.snapshot.iter().flatten().filter(|it| it.1.verdict.is_decided());
        let lost = was_decided
            .map(|(id, _)| id)
            .filter(|id| !trial.results.cases.get(*id).is_some_and(|it| trial.is_supported(it)));
        let message = format!("Supported cases fell to {number}, below the floor {key} of {floor}");
        failures.push(breach(trial, message).cases(lost));
    }
    if methods > method_floor {
        let message = format!(
            "Supported real methods rose to {methods}, and the floor \
             minimumSupportedOpenSourceMethods is still {method_floor}"
        );
        failures.push(slack(trial, message));
    }
}

fn check_caps(trial: &Trial<'_>, limits: &Ratchet, now: &Ratchet, failures: &mut Vec<Failure>) {
    let over = |message: String, is_counted: &dyn Fn(&Record) -> bool| {
        let stored = |id: &str| trial.stored.snapshot.as_ref()?.get(id);
        let entered: Vec<&Case> = (trial.results.cases.iter())
            .filter(|(id, case)| is_counted(&case.record) && !stored(id).is_some_and(is_counted))
            .map(|(_, case)| case)
            .collect();
        let ids = entered.iter().map(|case| &case.id);
        breach(trial, message).cases(ids).details(explanations(&entered))
    };
    let (total, cap) = (now.maximum_total_unknown, limits.maximum_total_unknown);
    if total > cap {
        let message =
            format!("Unknown cases rose to {total}, above the cap maximumTotalUnknown of {cap}");
        failures.push(over(message, &|record| !record.verdict.is_decided()));
    }
    for (bucket, number) in &now.maximum_by_reason {
        let message = match limits.maximum_by_reason.get(bucket) {
            Some(cap) if number <= cap => continue,
            Some(cap) => {
                format!("Unknown cases in bucket {bucket} rose to {number}, above its cap of {cap}")
            }
            None => format!("Unknown cases rose to {number} in the new bucket {bucket}"),
        };
        failures.push(over(message, &|record| record.bucket().as_ref() == Some(bucket)));
    }
    for bucket in limits.maximum_by_reason.keys() {
        if !now.maximum_by_reason.contains_key(bucket) {
            failures.push(slack(trial, format!("bucket {bucket} has a cap, but no longer occurs")));
        }
    }
}

fn breach(trial: &Trial<'_>, message: String) -> Failure {
    let remedy = "Only if this is meant, loosen the ratchet and say why";
    trial.failure(Rule::Ratchet, message).next(remedy, trial.commands.loosen())
}

fn slack(trial: &Trial<'_>, message: String) -> Failure {
    let failure = trial.failure(Rule::SlackRatchet, message);
    failure.next("To tighten the ratchet, run", trial.commands.update())
}
