//! The suite is as large as the configuration demands. No command can lower these floors.

use super::Trial;
use crate::corpus::failure::{Failure, Rule};
use crate::corpus::suite::CaseId;

pub(super) fn check(trial: &Trial<'_>, failures: &mut Vec<Failure>) {
    let Trial { suite, results, .. } = trial;
    let counts =
        |id: &CaseId| !trial.has_claims || trial.is_supported(&results.cases[&id.to_string()]);
    let decided = results.cases.values().filter(|case| case.record.verdict.is_decided()).count();
    let floors = suite.floors;
    let add_code = "Widen the suite and import it again";
    let rows = [
        (
            "distinct variants of Supported seeds",
            suite.distinct_variants(counts),
            ("minimum-variants", floors.variants),
            "Add seeds",
        ),
        ("real methods", results.cases.len(), ("minimum-methods", floors.methods), add_code),
        (
            "files with a chosen method",
            suite.files_with_methods(),
            ("minimum-files", floors.files),
            add_code,
        ),
        (
            "decided real methods",
            decided,
            ("minimum-decided", if trial.has_claims { floors.decided } else { 0 }),
            "Fix the subject",
        ),
    ];
    for (what, number, (key, floor), remedy) in rows {
        if number < floor {
            let message = format!("too few {what}: {number}, where `{key}` is {floor}");
            let failure = trial.failure(Rule::Floor, message);
            failures.push(failure.next(format!("{remedy}, then run"), trial.commands.check()));
        }
    }
}
