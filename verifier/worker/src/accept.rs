//! Decides whether what the worker left behind is an answer. All of it counts, or none.

use sharpgate_support::process::{Ending, Output};
use sharpgate_verifier::Reason;
use sharpgate_verifier::stages::{Discovered, Verdict};

use crate::protocol::{INVALID_REQUEST, MANIFEST_MISMATCH, Manifest, Response};
use crate::{CacheUse, Fault, seal};

/// How much of the worker's last words a message quotes.
const QUOTED_LINES: usize = 5;

pub(crate) struct Accepted {
    pub verdicts: Vec<Vec<Verdict>>,
    pub cache: CacheUse,
}

impl Accepted {
    /// For a compilation without claims.
    pub(crate) fn none(found: &Discovered<'_>) -> Self {
        Self { verdicts: found.unjudged(Reason::None, ""), cache: CacheUse::default() }
    }
}

pub(crate) fn accept(
    found: &Discovered<'_>,
    manifest: &Manifest,
    artifact_sha256: &str,
    Output { ending, stdout, stderr }: Output,
) -> Result<Accepted, Fault> {
    let stderr = stderr.text();
    let lines = Vec::from_iter(stderr.trim().lines());
    let stderr = lines[lines.len().saturating_sub(QUOTED_LINES)..].join(" ");
    match ending {
        Ending::Exited(0) => {}
        Ending::Exited(code) if code == i32::from(INVALID_REQUEST) => {
            return Err(Fault::InvalidRequest(stderr));
        }
        Ending::Exited(code) if code == i32::from(MANIFEST_MISMATCH) => {
            return Err(Fault::ManifestMismatch(stderr));
        }
        _ => return Err(Fault::Ended { ending, stderr }),
    }
    let response = seal::open::<Response>(&stdout.bytes).map_err(|broken| broken.to_string());
    let checked = response.and_then(|(it, _)| check(found, manifest, artifact_sha256, it));
    checked.map_err(Fault::MalformedResult)
}

fn check(
    found: &Discovered<'_>,
    manifest: &Manifest,
    artifact_sha256: &str,
    response: Response,
) -> Result<Accepted, String> {
    if response.artifact_sha256 != artifact_sha256 {
        return Err("it answers another artifact".to_owned());
    }
    let mut answers = response.answers.into_iter();
    let mut verdicts = vec![Vec::new(); manifest.callables.len()];
    for (row, callable) in manifest.callables.iter().enumerate() {
        for (column, claim) in callable.claims.iter().enumerate() {
            let what = || format!("the {} claim of `{}`", claim.kind.name(), callable.method);
            let Some(answer) = answers.next().filter(|answer| answer.claim == claim.id) else {
                return Err(format!("it lacks {}", what()));
            };
            if !found.admits((row, column), &answer.verdict) {
                return Err(format!("{} cannot have the result that it gives", what()));
            }
            verdicts[row].push(answer.verdict);
        }
    }
    match answers.next() {
        Some(_) => Err("it has more results than the manifest has claims".to_owned()),
        None => Ok(Accepted { verdicts, cache: response.cache }),
    }
}
