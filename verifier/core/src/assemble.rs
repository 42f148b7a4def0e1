//! Writes up verdicts as results, and derives SharpProof's diagnostics from them.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_ir::Site;

use crate::claim::{Claim, Claimant, Question, Verdict};
use crate::identity::Identity;
use crate::{
    ClaimKind, ClaimResult, Diagnostic, Location, Outcome, Premise, Reason, Report, Severity,
};

pub(crate) fn report(
    code: &Compilation,
    claimants: &[Claimant],
    identities: &[Identity],
    verdicts: Vec<Vec<Verdict>>,
) -> Report {
    let mut claims: Vec<(Site, ClaimResult)> = Vec::new();
    let mut diagnostics: Vec<(Site, Diagnostic)> = Vec::new();
    let mut ordinals: BTreeMap<String, u32> = BTreeMap::new();
    for ((claimant, identity), verdicts) in claimants.iter().zip(identities).zip(verdicts) {
        assert_eq!(claimant.claims.len(), verdicts.len(), "every claim has exactly one verdict");
        for (site, id, severity, message) in findings(claimant, &verdicts) {
            diagnostics
                .push((site, Diagnostic { id, severity, location: locate(code, site), message }));
        }
        for ((claim, id), verdict) in claimant.claims.iter().zip(&identity.claims).zip(verdicts) {
            let stem = format!("{}:{}", claimant.signature, claim.kind.name());
            let ordinal = ordinals.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
            let site = Site { span: claim.span, ..claimant.site };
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
                core: verdict.core.map(|core| core.into_iter().map(|it| cite(code, it)).collect()),
            };
            claims.push((site, result));
        }
    }
    Report { claims: in_source_order(claims), diagnostics: in_source_order(diagnostics) }
}

fn in_source_order<T>(mut items: Vec<(Site, T)>) -> Vec<T> {
    items.sort_by_key(|item| item.0);
    items.into_iter().map(|item| item.1).collect()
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

/// A callable gets each diagnostic at its name once, and SP0027 once for each call.
fn findings(
    claimant: &Claimant,
    verdicts: &[Verdict],
) -> Vec<(Site, &'static str, Severity, String)> {
    let mut at_name: BTreeMap<&'static str, String> = BTreeMap::new();
    let mut at_calls = Vec::new();
    for (claim, verdict) in claimant.claims.iter().zip(verdicts) {
        if let (Question::Precondition { callee, .. }, true) =
            (&claim.question, verdict.always_fails)
        {
            let message = format!("This call always breaks the precondition of '{callee}'.");
            at_calls.push((
                Site { span: claim.span, ..claimant.site },
                "SP0027",
                Severity::Warning,
                message,
            ));
        }
        let (name, detail) = (&claimant.name, &verdict.detail);
        if let Some((id, attribute)) = effect_rule(claim).filter(|_| reports_effect(verdict)) {
            let state = if verdict.outcome == Outcome::Refuted {
                "does not hold"
            } else {
                "was not established"
            };
            at_name
                .entry(id)
                .or_insert_with(|| format!("[{attribute}] {state} for '{name}'. {detail}"));
        }
        if is_incomplete(claim, verdict) {
            let reason = verdict.reason;
            at_name.entry("SP0047").or_insert_with(|| {
                format!("'{name}' could not be fully analyzed ({reason:?}). {detail}")
            });
        }
    }
    let at_name =
        at_name.into_iter().map(|(id, message)| (claimant.site, id, Severity::Info, message));
    at_name.chain(at_calls).collect()
}

fn effect_rule(claim: &Claim) -> Option<(&'static str, &'static str)> {
    Some(match claim.kind {
        ClaimKind::Pure => ("SP0002", "EnforcePure"),
        ClaimKind::AllowedCapabilities => ("SP0016", "AllowedCapabilities"),
        ClaimKind::ZeroAllocations => ("SP0045", "ZeroAllocations"),
        ClaimKind::DoesNotThrow => ("SP0046", "DoesNotThrow"),
        ClaimKind::AllowedExceptions => ("SP0046", "AllowedExceptions"),
        ClaimKind::Postcondition | ClaimKind::Precondition | ClaimKind::EffectContract => {
            return None;
        }
    })
}

/// A callable outside the subset gets SP0047 in place of its effect diagnostics.
fn reports_effect(verdict: &Verdict) -> bool {
    verdict.outcome == Outcome::Refuted
        || matches!(
            verdict.reason,
            Reason::EffectSummaryIncomplete | Reason::EffectContractNotEstablished
        )
}

/// A caller need not be annotated, so an undecided call site stays quiet.
fn is_incomplete(claim: &Claim, verdict: &Verdict) -> bool {
    verdict.outcome == Outcome::Unknown
        && claim.kind != ClaimKind::Precondition
        && verdict.reason != Reason::EffectContractNotEstablished
}
