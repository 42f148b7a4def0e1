//! An allowance lets one intentionally unsupported case go from Proven to Unknown.

use std::collections::BTreeMap;

use super::Trial;
use crate::corpus::failure::{Failure, Rule};
use crate::corpus::record::{Record, Verdict};
use crate::corpus::store::{Allowance, Part, Snapshot};

/// Returns the stored records of the cases that are excused.
pub(super) fn check(trial: &Trial<'_>, failures: &mut Vec<Failure>) -> Snapshot {
    let mut by_case: BTreeMap<&str, Vec<&Allowance>> = BTreeMap::new();
    for allowance in trial.stored.allowances.iter().flat_map(|file| &file.allowances) {
        by_case.entry(&allowance.case_id).or_default().push(allowance);
    }
    let path = trial.store.path(&trial.suite.name, Part::Allowances);
    let mut excused = Snapshot::new();
    for (id, allowances) in by_case {
        match excuse(trial, id, &allowances) {
            Ok(record) => drop(excused.insert(id.to_owned(), record.clone())),
            Err(fault) => failures.push(
                trial
                    .failure(Rule::Allowance, format!("the allowance for {id} {fault}"))
                    .cases([id])
                    .next(
                        format!("Mend or remove it in {}, then run", path.display()),
                        trial.commands.check(),
                    ),
            ),
        }
    }
    excused
}

fn excuse<'t>(
    trial: &Trial<'t>,
    id: &str,
    allowances: &[&Allowance],
) -> Result<&'t Record, String> {
    let [allowance] = allowances else {
        return Err("has a duplicate".into());
    };
    if allowance.reason.trim().is_empty() {
        return Err("is unexplained: it has no reason".into());
    }
    let case = trial.results.cases.get(id).ok_or("is stale: the suite has no such case")?;
    let expects_proven = trial.label(case).is_some_and(|it| it.expected_verdict == Verdict::Proven);
    let stored = trial.stored.snapshot.as_ref().and_then(|snapshot| snapshot.get(id));
    let stored = stored
        .filter(|record| record.verdict == Verdict::Proven && expects_proven)
        .ok_or("is stale: the case is not expected to be Proven")?;
    match case.record.verdict {
        Verdict::Unknown if trial.is_supported(case) => {
            Err("cannot excuse a Supported case".into())
        }
        Verdict::Unknown => Ok(stored),
        verdict => Err(format!("is unused: it covers only Unknown, and the case is {verdict}")),
    }
}
