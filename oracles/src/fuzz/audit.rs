//! Checks our own side on .NET, for a sample of the cases and for every finding, so that the
//! subject is never blamed for a fault in the generator, the evaluator or the rewriter.

use sharpgate_generators::program::Input;

use super::{Finding, Judgement, Trial, Verdict};
use crate::dotnet::{Check, Error, Failure, Host, Options, Program, Ran};
use crate::reference::{self, dotnet::compare_past_late_null_checks};

/// One case in this many is checked even if it has no finding.
const SAMPLE: u64 = 16;
/// On about this many of its inputs. A finding is checked on all of them.
const SAMPLED_INPUTS: usize = 6;

/// Whether .NET does what the evaluator says, on which the truth of the claims rests.
pub(super) fn truth(
    trial: &Trial,
    counterexamples: Vec<Input>,
    judgement: &mut Judgement,
    host: &mut Host,
) -> Result<(), Error> {
    let Some(mut inputs) = inputs(trial, judgement) else { return Ok(()) };
    let program = &trial.case.program;
    let counterexample_count = counterexamples.len() as u64;
    inputs.extend(counterexamples);
    let runs = inputs.into_iter().filter_map(|input| {
        reference::run(program, &input).ok().map(|execution| (input, execution))
    });
    let (inputs, expected): (Vec<_>, Vec<_>) = runs.unzip();
    let request = reference::dotnet::request(program, &inputs);
    let result = match host.run(&[request], Options::CLAIMS)?.remove(0) {
        Ok(ran) => {
            judgement.count("dotnet/counterexamples", counterexample_count);
            let compared = compare_past_late_null_checks(program, &inputs, &expected, &ran);
            if compared == Ok(true) {
                judgement.note_jit_bug(trial);
            }
            compared.map(drop).map_err(|difference| {
                let signature = format!("harness/evaluator/{}", difference.aspect);
                Some(Finding::new(signature, "what .NET does", difference.to_string()))
            })
        }
        Err(failure) => Err(blame("generator", &failure)),
    };
    conclude(result, judgement);
    Ok(())
}

/// Whether a variant compiles and behaves as its original does. `runnable` is the variant with
/// the names by which the host reaches into a program put back.
pub(super) fn variant(
    trial: &Trial,
    variant: &str,
    runnable: impl FnOnce() -> String,
    judgement: &mut Judgement,
    host: &mut Host,
) -> Result<(), Error> {
    let Some(inputs) = inputs(trial, judgement) else { return Ok(()) };
    let original = reference::dotnet::request(&trial.case.program, &inputs);
    let rewritten = Program { source: runnable(), calls: original.calls.clone() };
    let compiled = host.compile(&[variant])?.remove(0);
    let mut results = host.run(&[original, rewritten], Options::CLAIMS)?;
    let (after, before) = (compiled.and(results.remove(1)), results.remove(0));
    let result = match (before.map(without_places), after.map(without_places)) {
        (Err(failure), _) => Err(blame("generator", &failure)),
        (_, Err(failure)) => Err(blame("rewriter", &failure)),
        (Ok(before), Ok(after)) if before == after => Ok(()),
        _ => Err(Some(Finding::new(
            "harness/rewriter/behaves-differently",
            "a variant that behaves as its original does",
            ".NET tells them apart",
        ))),
    };
    let with_variant = |finding| Finding { variant: Some(variant.to_owned()), ..finding };
    conclude(result.map_err(|finding| finding.map(with_variant)), judgement);
    Ok(())
}

/// `None` if the case is not to be checked.
fn inputs(trial: &Trial, judgement: &Judgement) -> Option<Vec<Input>> {
    let all = &trial.case.inputs;
    let step = match judgement.findings() {
        [] if !trial.origin.case.is_multiple_of(SAMPLE) => return None,
        [] => all.len().div_ceil(SAMPLED_INPUTS).max(1),
        _ => 1,
    };
    Some(all.iter().step_by(step).cloned().chain(trial.case.witnesses()).collect())
}

/// `None` where the host gave up, which is nobody's fault and confirms nothing.
fn blame(culprit: &str, failure: &Failure) -> Option<Finding> {
    let what = match failure {
        Failure::DoesNotCompile { errors } => errors.first().map_or("no-assembly", |it| &it.id),
        Failure::BadCall { .. } => "bad-call",
        Failure::Lost { .. } => return None,
    };
    let signature = format!("harness/{culprit}/{what}");
    Some(Finding::new(signature, "a program that compiles and runs", failure.to_string()))
}

fn conclude(result: Result<(), Option<Finding>>, judgement: &mut Judgement) {
    match (result, &mut judgement.verdict) {
        (Err(None), _) => return judgement.count("dotnet/lost", 1),
        // Whatever else was found rests on something that is now known to be wrong.
        (Err(Some(finding)), verdict) => {
            *verdict = Verdict::Findings(vec![Finding { needs_dotnet: true, ..finding }]);
        }
        (Ok(()), Verdict::Findings(findings)) => {
            findings.iter_mut().for_each(|finding| finding.confirmed_on_dotnet = true);
        }
        (Ok(()), _) => {}
    }
    judgement.count("dotnet/cases", 1);
}

/// A rewrite moves clauses and calls.
fn without_places(mut ran: Ran) -> Ran {
    for trace in ran.traces.iter_mut().flatten() {
        for check in trace.own.iter_mut().chain(&mut trace.callees) {
            let Check { position, call_site, .. } = check;
            (position.line, position.column, *call_site) = (0, 0, None);
        }
    }
    ran
}
