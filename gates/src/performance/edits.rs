//! How long the subject takes to answer again after one token has changed.

use std::time::Instant;

use serde_json::json;
use sharpgate_oracles::subject::{Claim, Outcome};

use super::estimator::percentile;
use super::limits::Limits;
use super::measurable::Measurable;
use super::report::{Figure, Measured};
use super::{milliseconds, workload};
use crate::error::{Error, Result};

pub(super) fn measure(subject: &Measurable, limits: &Limits) -> Result<Measured> {
    let Limits { protocol, maximum, .. } = limits;
    subject.warm_compiler(protocol.edits)?;
    let (mut times, mut claims) = (Vec::new(), Vec::new());
    for edit in 0..protocol.warmups + protocol.edits {
        let (text, started) = (workload::source(true, edit), Instant::now());
        claims = subject.observe(text)?.claims;
        times.push(milliseconds(started.elapsed()));
        if subject.subject().makes_claims() && !is_proven(&claims) {
            return Err(Error::infrastructure("the subject did not prove the workload's claims"));
        }
    }
    let times = &times[protocol.warmups..];
    let figures = vec![
        Figure::new("edit-p95-ms", percentile(times, 95), maximum.edit_p95_ms),
        Figure::new("edit-ms", percentile(times, 100), maximum.edit_ms),
    ];
    Ok(Measured { figures, raw: json!({ "claims": claims.len(), "milliseconds": times }) })
}

/// A verifier that overlooked the claims, or gave up on them, would be quick.
fn is_proven(claims: &[Claim]) -> bool {
    !claims.is_empty() && claims.iter().all(|it| it.outcome == Outcome::Proven)
}

#[cfg(test)]
mod tests {
    use sharpgate_support::with_workers;

    use super::*;

    #[test]
    fn an_edit_counts_only_if_it_has_claims_and_all_are_proven() {
        let counts = |text| {
            let observed = with_workers(1, || Measurable::BuiltIn.observe(text)).unwrap();
            is_proven(&observed.unwrap().claims)
        };
        let annotated = workload::source(true, 0);
        assert!(counts(annotated.clone()), "the workload is not proven");
        assert!(!counts(annotated.replacen("parts <= 0", "parts < 0", 1)), "one is not proven");
        assert!(!counts(workload::source(false, 0)), "there is no claim");
    }
}
