//! Writes up verdicts as results.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_ir::Site;

use crate::claim::{Claimant, Verdict};
use crate::identity::Identity;
use crate::{ClaimResult, Location, Premise};

/// In the order of files, and then of source position.
pub(crate) fn results(
    code: &Compilation,
    claimants: &[Claimant],
    identities: &[Identity],
    verdicts: Vec<Vec<Verdict>>,
) -> Vec<ClaimResult> {
    let mut claims: Vec<(Site, ClaimResult)> = Vec::new();
    let mut ordinals: BTreeMap<String, u32> = BTreeMap::new();
    for ((claimant, identity), verdicts) in claimants.iter().zip(identities).zip(verdicts) {
        assert_eq!(claimant.claims.len(), verdicts.len(), "every claim has exactly one verdict");
        for ((claim, id), verdict) in claimant.claims.iter().zip(&identity.claims).zip(verdicts) {
            let stem = format!("{}:{}", claimant.signature, claim.kind.name());
            let ordinal = ordinals.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            let site = claim.site;
            let result = ClaimResult {
                id: format!("{stem}:{ordinal}"),
                stable_id: id.clone(),
                kind: claim.kind,
                method: claimant.name.clone(),
                callable: locate(code, claimant.site),
                site: locate(code, site),
                outcome: verdict.outcome,
                reason: verdict.reason,
                vacuity: verdict.vacuity,
                model: verdict.model,
                detail: verdict.detail,
                cause: verdict.cause.map(|cause| locate(code, cause)),
                solver_queries: verdict.solver_queries,
                aid: verdict.aid,
                core: verdict.core.map(|core| core.into_iter().map(|it| cite(code, it)).collect()),
            };
            claims.push((site, result));
        }
    }
    claims.sort_by_key(|claim| claim.0);
    claims.into_iter().map(|claim| claim.1).collect()
}

/// The lowered code has no text, so a clause gets its words here.
fn cite(code: &Compilation, Premise { kind, what, location }: Premise<Site>) -> Premise {
    let written = &code.trees()[location.file].text()[location.span.range()];
    let what =
        if what.is_empty() { Vec::from_iter(written.split_whitespace()).join(" ") } else { what };
    Premise { kind, what, location: locate(code, location) }
}

pub(crate) fn locate(code: &Compilation, Site { file, span }: Site) -> Location {
    let tree = &code.trees()[file];
    Location {
        file: tree.path().to_owned(),
        span,
        start: tree.position(span.start),
        end: tree.position(span.end),
    }
}
