//! The request and the result as they are published. They are a promise to scripts, so they have
//! types of their own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sharpgate_verifier::{
    AssumptionKind, ClaimResult, Location, Outcome, Premise, Reason, Vacuity,
};

use crate::seal::Document;
use crate::{
    CacheUse, Coverage, CoverageReason, Effort, FailureReason, Limits, Run, RunStatus, Settings,
    protocol,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Request {
    tool: String,
    pub manifest_sha256: String,
    /// `None` if no worker ran.
    pub artifact_sha256: Option<String>,
    effort: Effort,
    limits: Limits,
}

impl Request {
    /// Without its digests.
    pub(crate) fn new(&Settings { effort, limits, .. }: &Settings) -> Self {
        let tool = protocol::tool();
        Self { tool, manifest_sha256: String::new(), artifact_sha256: None, effort, limits }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Results {
    pub request_sha256: String,
    run_status: RunStatus,
    failure_reason: FailureReason,
    fault: Option<String>,
    summary: Summary,
    /// Both lists are in the order of the manifest.
    pub callable_results: Vec<CallableRecord>,
    pub claim_results: Vec<ClaimRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Summary {
    outcomes: BTreeMap<Outcome, usize>,
    reasons: BTreeMap<Reason, usize>,
    /// How many premises of each kind the proof cores have.
    assumptions: BTreeMap<AssumptionKind, usize>,
    cache: CacheUse,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct CallableRecord {
    pub callable_id: String,
    coverage: Completeness,
    reason: CoverageReason,
}

#[derive(Serialize, Deserialize)]
enum Completeness {
    Complete,
    Incomplete,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct ClaimRecord {
    pub claim_id: String,
    site: Place,
    outcome: Outcome,
    reason: Reason,
    vacuity: Vacuity,
    detail: String,
    model: Vec<Input>,
    proof_core: Option<Vec<Premise<Place>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    name: String,
    value: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    file: String,
    line: u32,
    column: u32,
}

impl Results {
    pub(crate) fn new(run: &Run, request_sha256: String) -> Self {
        let claims = &run.report.claims;
        let by_id = BTreeMap::from_iter(claims.iter().map(|claim| (&claim.stable_id, claim)));
        let premises = claims.iter().flat_map(|claim| claim.core.iter().flatten());
        Self {
            request_sha256,
            run_status: run.status,
            failure_reason: run.failure,
            fault: run.fault.as_ref().map(ToString::to_string),
            summary: Summary {
                outcomes: count(claims.iter().map(|claim| claim.outcome)),
                reasons: count(claims.iter().map(|it| it.reason).filter(|&it| it != Reason::None)),
                assumptions: count(premises.map(|premise| premise.kind)),
                cache: run.cache,
            },
            callable_results: run.coverage.iter().map(callable).collect(),
            claim_results: (run.manifest.claims())
                .filter_map(|listed| by_id.get(&listed.id).copied().map(claim))
                .collect(),
        }
    }
}

fn count<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn callable(it: &Coverage) -> CallableRecord {
    let coverage = if it.is_complete() { Completeness::Complete } else { Completeness::Incomplete };
    CallableRecord { callable_id: it.id.clone(), coverage, reason: it.reason }
}

fn claim(result: &ClaimResult) -> ClaimRecord {
    let premise = |Premise { kind, what, location }: &Premise| Premise {
        kind: *kind,
        what: what.clone(),
        location: place(location),
    };
    ClaimRecord {
        claim_id: result.stable_id.clone(),
        site: place(&result.site),
        outcome: result.outcome,
        reason: result.reason,
        vacuity: result.vacuity,
        detail: result.detail.clone(),
        model: result.model.iter().cloned().map(|(name, value)| Input { name, value }).collect(),
        proof_core: result.core.as_ref().map(|core| core.iter().map(premise).collect()),
    }
}

fn place(Location { file, start, .. }: &Location) -> Place {
    Place { file: file.clone(), line: start.line, column: start.column }
}

impl Document for Request {
    const FORMAT: &str = "sharpgate-request";
    const IS_PUBLISHED: bool = true;
}

impl Document for Results {
    const FORMAT: &str = "sharpgate-result";
    const IS_PUBLISHED: bool = true;
}
