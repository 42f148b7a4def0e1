//! The mode `metamorphic` for a subject without claims. It must not crash or hang on a program or
//! on any layer of its rewrites, and no rewrite may make it report more of a rule, nor a
//! respelling less.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_generators::rewrites::REWRITES;

use super::answers::FILE;
use super::stack::Stack;
use super::{Finding, Judgement, Tools, Trial, Verdict, audit, signature};
use crate::dotnet::Error;
use crate::subject::{Failure, Input, Subject};

/// How often each rule fires.
type Counts = BTreeMap<String, usize>;

pub(super) fn judge(trial: &Trial, stack: &Stack, tools: &mut Tools) -> Result<Judgement, Error> {
    let mut judgement = Judgement::from(Verdict::Agreed);
    let mut before = match count(tools.subject, stack.text(0))? {
        Ok(counts) => counts,
        Err(finding) => return Ok(Verdict::Findings(vec![finding]).into()),
    };
    for (rule, &number) in &before {
        judgement.count(format!("diagnostics/{rule}"), number as u64);
    }
    for (layers, layer) in (1..).zip(&stack.layers) {
        judgement.count(format!("rewrites/{}", layer.rewrite), 1);
        let findings = match count(tools.subject, stack.text(layers))? {
            Ok(after) => {
                differences(&std::mem::replace(&mut before, after), &before, layer.rewrite)
            }
            Err(finding) => vec![finding],
        };
        for finding in findings {
            let signature = format!("{}/{}", finding.signature, layer.rewrite);
            let variant = Some(stack.text(layers).to_owned());
            judgement.report(Finding { signature, variant, ..finding });
        }
        if !judgement.findings().is_empty() {
            break;
        }
    }
    if let Some(host) = tools.host.as_deref_mut() {
        let (top, runnable) = (stack.text(stack.layers.len()), || stack.with_original_names());
        audit::variant(trial, top, runnable, &mut judgement, host)?;
    }
    Ok(judgement)
}

fn count(subject: &dyn Subject, source: &str) -> Result<Result<Counts, Finding>, Error> {
    let failed = |class, message: String| {
        Ok(Err(Finding::new(signature::of_message(class, &message), "an answer", message)))
    };
    match subject.observe(&Input::single(FILE, source)) {
        Ok(observation) => {
            let mut counts = Counts::new();
            for diagnostic in observation.diagnostics {
                *counts.entry(diagnostic.id).or_default() += 1;
            }
            Ok(Ok(counts))
        }
        Err(Failure::InvalidSource(error)) => failed("refused", error.to_string()),
        Err(Failure::Crashed(message)) => failed("crash", message),
        Err(failure @ Failure::Unavailable(_)) => Err(Error::Tool(failure.to_string())),
    }
}

fn differences(before: &Counts, after: &Counts, rewrite: &str) -> Vec<Finding> {
    let may_hide = REWRITES.iter().any(|it| it.key() == rewrite && !it.is_respelling());
    let rules = BTreeSet::from_iter(before.keys().chain(after.keys()));
    Vec::from_iter(rules.into_iter().filter_map(|rule| {
        let [old, new] = [before, after].map(|counts| counts.get(rule).copied().unwrap_or(0));
        let direction = match new > old {
            true => "appeared",
            false if new < old && !may_hide => "vanished",
            false => return None,
        };
        let [old, new] = [old, new].map(|number| format!("{number} of {rule}"));
        Some(Finding::new(format!("{direction}/{rule}"), old, new))
    }))
}
