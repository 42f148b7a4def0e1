//! How long the subject takes to answer again after one token has changed.

use std::time::Instant;

use serde_json::json;

use super::estimator::percentile;
use super::limits::Limits;
use super::measurable::Measurable;
use super::report::{Figure, Measured};
use super::{milliseconds, workload};
use crate::error::{Error, Result};

pub(super) fn measure(subject: &Measurable, limits: &Limits) -> Result<Measured> {
    let Limits { protocol, maximum, .. } = limits;
    let (mut times, mut claims) = (Vec::new(), 0);
    for edit in 0..protocol.warmups + protocol.edits {
        let (text, started) = (workload::source(true, edit), Instant::now());
        claims = subject.observe(text)?.claims.len();
        times.push(milliseconds(started.elapsed()));
        if claims == 0 && subject.subject().makes_claims() {
            return Err(Error::infrastructure("the subject found no claim in the workload"));
        }
    }
    let times = &times[protocol.warmups..];
    let figures = vec![
        Figure::new("edit-p95-ms", percentile(times, 95), maximum.edit_p95_ms),
        Figure::new("edit-ms", percentile(times, 100), maximum.edit_ms),
    ];
    Ok(Measured { figures, raw: json!({ "claims": claims, "milliseconds": times }) })
}
