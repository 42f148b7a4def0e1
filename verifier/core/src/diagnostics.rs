//! SharpProof's diagnostics: those that verdicts give, and those of the source alone.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::MethodId;
use sharpgate_ir::Site;
use sharpgate_lower::Contracts;

use crate::assemble::locate;
use crate::claim::{Claim, Claimant, Question, Verdict};
use crate::discover::files_with_clauses_compiled;
use crate::{ClaimKind, Diagnostic, Outcome, Reason, Severity};

/// A place gets each diagnostic once.
#[derive(Default)]
struct Findings(BTreeMap<(Site, &'static str), (Severity, String)>);

/// In the order of files, and then of source position.
pub(crate) fn diagnostics(
    code: &Compilation,
    contracts: &Contracts,
    claimants: &[Claimant],
    verdicts: &[Vec<Verdict>],
) -> Vec<Diagnostic> {
    let (mut findings, suppressed) = (Findings::default(), &contracts.controls.suppressed);
    for (claimant, verdicts) in claimants.iter().zip(verdicts) {
        if claimant.method.is_none_or(|method| suppressed.over_method(code, method).is_none()) {
            let claims = claimant.claims.iter().zip(verdicts);
            let shown = claims.filter(|(claim, _)| suppressed.over(claim.site).is_none());
            let is_outside = claimant.method.is_some_and(|method| takes_references(code, method));
            shown.for_each(|(claim, verdict)| {
                findings.add_verdict(claimant, is_outside, claim, verdict)
            });
        }
    }
    // Suppression does not reach these: a malformed contract must be mended.
    for problem in &contracts.problems {
        findings.add(problem.site, problem.id, Severity::Error, problem.message.clone());
    }
    let files = files_with_clauses_compiled(code);
    let is_project_wide = files.len() == code.trees().len();
    for &file in files.iter().take(if is_project_wide { 1 } else { files.len() }) {
        let message = "SHARPPROOF_CONTRACTS is defined, so clauses would run. No claim is judged.";
        findings.add(Site { file, ..Site::default() }, "SP0025", Severity::Error, message.into());
    }
    let diagnostic = |((site, id), (severity, message))| Diagnostic {
        id,
        severity,
        location: locate(code, site),
        message,
    };
    findings.0.into_iter().map(diagnostic).collect()
}

impl Findings {
    fn add(&mut self, site: Site, id: &'static str, severity: Severity, message: String) {
        self.0.entry((site, id)).or_insert((severity, message));
    }

    fn add_verdict(
        &mut self,
        claimant: &Claimant,
        is_outside: bool,
        claim: &Claim,
        verdict: &Verdict,
    ) {
        if let (Question::Precondition { callee, .. }, true) =
            (&claim.question, verdict.always_fails)
        {
            let message = format!("This call always breaks the precondition of '{callee}'.");
            self.add(claim.site, "SP0027", Severity::Warning, message);
        }
        let (name, detail, reason) = (&claimant.name, &verdict.detail, verdict.reason);
        let is_replaced = is_outside && is_incomplete(claim, verdict);
        if let Some((id, attribute)) =
            effect_rule(claim).filter(|_| reports_effect(verdict) && !is_replaced)
        {
            let is_refuted = verdict.outcome == Outcome::Refuted;
            let state = if is_refuted { "does not hold" } else { "was not established" };
            let message = format!("[{attribute}] {state} for '{name}'. {detail}");
            self.add(claimant.site, id, Severity::Info, message);
        }
        if is_incomplete(claim, verdict) {
            let message = format!("'{name}' could not be fully analyzed ({reason:?}). {detail}");
            self.add(claimant.site, "SP0047", Severity::Info, message);
        }
    }
}

fn effect_rule(claim: &Claim) -> Option<(&'static str, &'static str)> {
    Some(match claim.kind {
        ClaimKind::Pure => ("SP0002", "EnforcePure"),
        ClaimKind::AllowedCapabilities => ("SP0016", "AllowedCapabilities"),
        ClaimKind::ZeroAllocations => ("SP0045", "ZeroAllocations"),
        ClaimKind::DoesNotThrow => ("SP0046", "DoesNotThrow"),
        ClaimKind::AllowedExceptions => ("SP0046", "AllowedExceptions"),
        ClaimKind::EffectContract => ("SP0047", "EffectContract"),
        ClaimKind::Postcondition | ClaimKind::Precondition => return None,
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

/// SharpProof does not analyze such a callable, so its users expect no more than SP0047 there.
fn takes_references(code: &Compilation, method: MethodId) -> bool {
    code[method].parameters.iter().any(|it| it.is_by_reference() || code.is_ref_struct(&it.ty))
}

/// A caller need not be annotated, so an undecided call site stays quiet.
fn is_incomplete(claim: &Claim, verdict: &Verdict) -> bool {
    verdict.outcome == Outcome::Unknown
        && claim.kind != ClaimKind::Precondition
        && verdict.reason != Reason::EffectContractNotEstablished
}
