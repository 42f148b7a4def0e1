//! The mode `metamorphic`: stacked rewrites must not change an outcome.

use sharpgate_generators::program::Aim;

use super::answers::{self, Answers, describe, is_out_of_budget};
use super::stack::{Stack, Unreadable};
use super::{Finding, Judgement, Mode, Tools, Trial, Verdict, audit, claims, signature};
use crate::dotnet::Error;
use crate::subject::{Claim, Outcome, Subject};

pub(super) struct Metamorphic;

impl Mode for Metamorphic {
    fn name(&self) -> &'static str {
        "metamorphic"
    }

    fn stream(&self) -> u32 {
        3
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim::Mixed)
    }

    fn needs_dotnet(&self) -> bool {
        false
    }

    fn batch(&self) -> usize {
        4
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        trials.iter().map(|trial| judge(trial, tools)).collect()
    }
}

fn judge(trial: &Trial, tools: &mut Tools) -> Result<Judgement, Error> {
    let found = |finding| Ok(Verdict::Findings(vec![finding]).into());
    let discarded = |cause: &str| Verdict::Discarded(cause.to_owned());
    let stack = match Stack::of(&trial.case.source, trial.origin) {
        Ok(stack) if stack.layers.is_empty() => return Ok(discarded("no-rewrite").into()),
        Ok(stack) => stack,
        Err(unreadable) => return found(unparsed(*unreadable)),
    };
    if !tools.subject.makes_claims() {
        return super::diagnostics::judge(trial, &stack, tools);
    }
    let before = match answers::of_case(tools.subject, &trial.case)? {
        Ok(before) => before,
        Err(finding) => return found(finding),
    };
    let top = stack.layers.len();
    let after = ask(tools.subject, &stack, top, &before)?;
    let mut judgement = Judgement::from(match &after {
        _ if before.is_empty() => discarded("no-claim"),
        Ok(after) if comparable(&before, after).next().is_none() => discarded("resource-limit"),
        _ if before.iter().all(|it| it.outcome == Outcome::Unknown) => {
            discarded(claims::LEFT_UNKNOWN)
        }
        _ => Verdict::Agreed,
    });
    for ((_, truth), answer) in trial.case.claims.iter().zip(&before) {
        claims::count(truth, answer, &mut judgement);
    }
    for layer in &stack.layers {
        judgement.count(format!("rewrites/{}", layer.rewrite), 1);
    }
    if let Ok(after) = &after {
        judgement.count("claims/compared", comparable(&before, after).count() as u64);
    }
    if let Some(finding) = difference(&before, after) {
        judgement.report(first_difference(tools.subject, &stack, &before, finding)?);
    }
    if let Some(host) = tools.host.as_deref_mut() {
        let runnable = || stack.with_original_names();
        audit::variant(trial, stack.text(top), runnable, &mut judgement, host)?;
    }
    Ok(judgement)
}

fn unparsed(Unreadable { error, variant }: Unreadable) -> Finding {
    let (rewrite, variant) = variant.unzip();
    let class = format!("harness/unparsed/{}", rewrite.unwrap_or("generator"));
    let signature = signature::of_message(&class, &error.to_string());
    Finding { variant, ..Finding::new(signature, "valid C#", error.to_string()) }
}

/// The answers to the same claims after this many layers.
fn ask(
    subject: &dyn Subject,
    stack: &Stack,
    layers: usize,
    before: &[Claim],
) -> Result<Answers, Error> {
    let asked = before.iter().map(|it| Some((it.kind, stack.follow_end(it.site.end, layers)?)));
    match asked.collect::<Option<Vec<_>>>() {
        Some(asked) => answers::ask(subject, stack.text(layers), &asked, |claim| claim.site.end),
        None => Ok(Err(Finding::new("misplaced-claim", "a place in the file", "none"))),
    }
}

fn comparable<'c>(
    before: &'c [Claim],
    after: &'c [Claim],
) -> impl Iterator<Item = (&'c Claim, &'c Claim)> {
    before.iter().zip(after).filter(|(old, new)| !is_out_of_budget(old) && !is_out_of_budget(new))
}

fn difference(before: &[Claim], after: Answers) -> Option<Finding> {
    let after = match after {
        Ok(after) => after,
        // Its line is one of the variant's.
        Err(finding) => return Some(Finding { line: None, ..finding }),
    };
    let (old, new) = comparable(before, &after).find(|(old, new)| old.outcome != new.outcome)?;
    let signature = format!("changed/{}/{:?}-to-{:?}", old.kind.name(), old.outcome, new.outcome);
    let line = Some(old.site.start.line as usize);
    Some(Finding { line, ..Finding::new(signature, describe(old), describe(new)) })
}

/// Blames the lowest layer that shows a difference, given that of the top one.
fn first_difference(
    subject: &dyn Subject,
    stack: &Stack,
    before: &[Claim],
    at_top: Finding,
) -> Result<Finding, Error> {
    let (mut layers, mut finding) = (stack.layers.len(), at_top);
    for lower in 1..stack.layers.len() {
        if let Some(earlier) = difference(before, ask(subject, stack, lower, before)?) {
            (layers, finding) = (lower, earlier);
            break;
        }
    }
    let signature = format!("{}/{}", finding.signature, stack.layers[layers - 1].rewrite);
    Ok(Finding { signature, variant: Some(stack.text(layers).to_owned()), ..finding })
}
