//! Whether real .NET breaks a Refuted claim on its counterexample.

use sharpgate_verifier::{ClaimKind, ClaimResult, Location};

use crate::dotnet::counterexamples::{Check, Counterexample, Place, Probed, Seen};
use crate::dotnet::{Allocation, CheckResult, ClauseKind, Error, Host, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Confirmed,
    /// The inputs were built as they are spelled, all that matters was seen, and the claim held.
    Contradicted,
    /// It could not be run, or the run shows neither.
    NotRun,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Contradicted => "contradicted",
            Self::NotRun => "not-run",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation {
    pub verdict: Verdict,
    /// What was seen, or what stood in the way.
    pub reason: String,
}

impl Confirmation {
    pub fn not_run(reason: impl Into<String>) -> Self {
        Self { verdict: Verdict::NotRun, reason: reason.into() }
    }
}

/// One for each claim, in order. It runs the sources' code, and fails if they do not compile.
pub fn all(
    host: &mut Host,
    sources: &Sources,
    refuted: &[&ClaimResult],
) -> Result<Vec<Confirmation>, Error> {
    let counterexamples = Vec::from_iter(refuted.iter().map(|claim| Counterexample {
        callable: place(&claim.callable),
        model: &claim.model,
        measures_allocation: claim.kind == ClaimKind::ZeroAllocations,
    }));
    let runs = host.run_counterexamples(sources, &counterexamples)?;
    let confirmation = |(claim, seen): (&&ClaimResult, Result<Seen, String>)| {
        seen.and_then(|seen| judge(claim, &seen)).unwrap_or_else(Confirmation::not_run)
    };
    Ok(refuted.iter().zip(runs).map(confirmation).collect())
}

fn place(Location { file, start, .. }: &Location) -> Place {
    Place { file: file.clone(), line: start.line, column: start.column }
}

/// The error says why the run shows nothing.
type Judged = Result<Confirmation, String>;

fn broken(reason: impl Into<String>) -> Judged {
    Ok(Confirmation { verdict: Verdict::Confirmed, reason: reason.into() })
}

fn held(reason: impl Into<String>) -> Judged {
    Ok(Confirmation { verdict: Verdict::Contradicted, reason: reason.into() })
}

fn judge(claim: &ClaimResult, seen: &Seen) -> Judged {
    let mut own = seen.probes.iter().flat_map(|probed| &probed.own);
    let judged = match own.find(|check| check.kind != ClauseKind::Ensures && fails(check)) {
        Some(Check { kind: ClauseKind::Requires, .. }) => held("the input breaks a precondition"),
        // With the features `effects`, the verifier does not take an assumption into account.
        Some(_) => Err("the input breaks an assumption".to_owned()),
        None => admitted(claim, seen),
    }?;
    match (&seen.doubt, judged.verdict) {
        (Some(doubt), Verdict::Contradicted) => Err(format!("{}, but {doubt}", judged.reason)),
        _ => Ok(judged),
    }
}

fn fails(check: &Check) -> bool {
    matches!(check.result, CheckResult::False | CheckResult::Threw)
}

fn admitted(claim: &ClaimResult, seen: &Seen) -> Judged {
    // Without probes it is not even known that the input meets the preconditions.
    let probed = seen.probes.as_ref().map_err(String::clone)?;
    let is_implied = claim.site == claim.callable;
    match claim.kind {
        ClaimKind::Postcondition => postcondition(&place(&claim.site), seen, probed),
        ClaimKind::Precondition => call(claim, probed),
        ClaimKind::Pure => purity(seen, probed),
        ClaimKind::AllowedCapabilities if probed.locked => broken("it takes a lock"),
        ClaimKind::AllowedCapabilities => held("it takes no lock"),
        ClaimKind::ZeroAllocations => match (probed.created, seen.allocation) {
            (true, _) | (_, Allocation::Allocated) => broken("it allocates"),
            (_, Allocation::Nothing) => held("it allocates nothing"),
            (_, Allocation::Undecided) => Err("an exception hides what it allocates".to_owned()),
        },
        ClaimKind::DoesNotThrow | ClaimKind::AllowedExceptions => match &seen.thrown {
            Some(class)
                if claim.kind == ClaimKind::AllowedExceptions && !is_implied && seen.is_allowed =>
            {
                held(format!("it throws {class}, which is allowed"))
            }
            Some(class) => broken(format!("it throws {class}")),
            None => held("it returns"),
        },
        ClaimKind::EffectContract => Err("the flags of an effect contract are not observed".into()),
    }
}

fn postcondition(site: &Place, seen: &Seen, probed: &Probed) -> Judged {
    let check = probed.own.iter().find(|check| check.position == *site);
    match (check.map(|check| check.result), &seen.thrown) {
        (Some(CheckResult::False), _) => broken("the postcondition is false"),
        (Some(CheckResult::Held), _) => held("the postcondition is true"),
        (Some(CheckResult::Threw), _) => held("the postcondition throws"),
        (_, Some(class)) => held(format!("it throws {class}")),
        _ => Err("the postcondition is not evaluated".to_owned()),
    }
}

fn call(claim: &ClaimResult, probed: &Probed) -> Judged {
    let site = Some(place(&claim.site));
    let failed = Vec::from_iter(probed.callees.iter().filter(|it| it.kind == ClauseKind::Requires));
    if failed.iter().any(|check| check.call_site == site && fails(check)) {
        broken("the callee's precondition is false")
    } else if failed.iter().any(|check| check.call_site.is_none() || check.call_site == site) {
        Err("a precondition is not evaluated, or fails at a call that is not marked".to_owned())
    } else if probed.reached.iter().any(|it| Some(it) == site.as_ref()) && !claim.model.is_empty() {
        held("the callee's precondition is true")
    } else {
        // A call in a lambda, or past code that is not modelled, is judged apart from its caller.
        Err("the run does not reach the call with a false precondition".to_owned())
    }
}

fn purity(seen: &Seen, probed: &Probed) -> Judged {
    if seen.changed {
        broken("it changes what the receiver or an argument reaches")
    } else if probed.shared {
        broken("it uses a static field, or writes to an object that existed at entry")
    } else if probed.locked {
        broken("it takes a lock")
    } else if probed.unplaced || !seen.is_wholly_seen {
        Err("nothing is seen to change, but a write could go unseen".to_owned())
    } else {
        held("it writes nothing that existed at entry, and uses no static field and no lock")
    }
}
