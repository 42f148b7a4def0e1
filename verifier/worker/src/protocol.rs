//! What passes between the launcher and the worker.

use serde::{Deserialize, Serialize};
use sharpgate_verifier::ClaimKind;
use sharpgate_verifier::stages::{Lowered, Verdict};

use crate::seal::Document;
use crate::{CacheUse, Effort, Limits};

/// The worker's exit codes for an artifact that it will not judge.
pub(crate) const INVALID_REQUEST: u8 = 2;
pub(crate) const MANIFEST_MISMATCH: u8 = 7;

/// Both sides must be one build, since the IR's meaning is no part of a format's version.
pub(crate) fn tool() -> String {
    let z3 = sharpgate_verifier::solver_version();
    format!("Sharpgate {} (Z3 {z3})", env!("CARGO_PKG_VERSION"))
}

/// Every claim that a run must answer, and the sources that make them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    pub sources: Vec<Source>,
    pub callables: Vec<Callable>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub file: String,
    /// Of the text as it was parsed, in UTF-8.
    pub sha256: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Callable {
    pub id: String,
    pub method: String,
    pub file: String,
    pub line: u32,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    pub id: String,
    pub kind: ClaimKind,
}

impl Manifest {
    pub(crate) fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.callables.iter().flat_map(|callable| &callable.claims)
    }
}

/// All that the worker is told.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Artifact {
    pub tool: String,
    pub effort: Effort,
    pub limits: Limits,
    pub manifest: Manifest,
    pub code: Lowered,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Response {
    pub artifact_sha256: String,
    /// In the order of the manifest.
    pub answers: Vec<Answer>,
    pub cache: CacheUse,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answer {
    pub claim: String,
    pub verdict: Verdict,
}

impl Document for Manifest {
    const FORMAT: &str = "sharpgate-manifest";
    const IS_PUBLISHED: bool = true;
}

impl Document for Artifact {
    const FORMAT: &str = "sharpgate-artifact";
}

impl Document for Response {
    const FORMAT: &str = "sharpgate-response";
}
