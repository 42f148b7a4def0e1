//! The .NET legs, and who is to blame when they differ from the evaluator.

use super::verifier::INTERPRETER;
use super::{Expectation, agree};
use crate::dotnet::{Cause, Failure, Program, Ran};
use crate::fuzz::{Finding, Judgement, Verdict};
use crate::reference;

const LEG: &str = "dotnet";

pub(super) fn request(expectation: &Expectation) -> Program {
    let case = &expectation.trial.case;
    Program {
        source: case.source.clone(),
        ..reference::dotnet::request(&case.program, &case.inputs)
    }
}

/// Adds .NET's word to what the verifier's legs have said.
pub(super) fn judge(
    expectation: &Expectation,
    result: Result<Ran, Failure>,
    judgement: &mut Judgement,
) {
    let inputs = expectation.runs.len() as u64;
    let finding = match result {
        Ok(ran) => disagreement(expectation, &ran, judgement),
        Err(failure) => {
            let Some(signature) = signature_of(&failure) else {
                judgement.count(format!("{LEG}/undecided-limit"), inputs);
                if judgement.verdict == Verdict::Agreed {
                    judgement.verdict = Verdict::Discarded("dotnet-limit".to_owned());
                }
                return;
            };
            Some(Finding::new(signature, "it compiles and runs", failure.to_string()))
        }
    };
    if let Some(finding) = finding {
        // The verifier was held against an expectation that is now in doubt itself.
        judgement.verdict = Verdict::Findings(vec![Finding { needs_dotnet: true, ..finding }]);
        return judgement.count(format!("{LEG}/disagreed"), 1);
    }
    (0..inputs).for_each(|_| agree(judgement, LEG));
    if let Verdict::Findings(findings) = &mut judgement.verdict {
        findings.iter_mut().for_each(|finding| finding.confirmed_on_dotnet = true);
    }
}

fn disagreement(expectation: &Expectation, ran: &Ran, ours: &Judgement) -> Option<Finding> {
    let mut builds = ran.debug.iter().zip(&ran.release).enumerate();
    if let Some((input, (debug, release))) = builds.find(|(_, (debug, release))| debug != release) {
        let expected = format!("on input {input}, as in the debug build: {debug:?}");
        return Some(Finding::new("dotnet/builds-differ", expected, format!("{release:?}")));
    }
    let program = &expectation.trial.case.program;
    let found = reference::dotnet::compare(program, &expectation.executions, ran).err()?;
    let aspect = found.aspect.trim_start_matches("debug ");
    let (evaluator, dotnet) = (found.reference, found.dotnet);
    let interpreted = ours.counters.get(&format!("{INTERPRETER}/agreed"));
    // The evaluator and the interpreter are two separate readings of the specification.
    let (suspect, expected, observed) = match interpreted == Some(&(ran.debug.len() as u64)) {
        true => ("dotnet/against-specification", evaluator, dotnet),
        false => ("evaluator", dotnet, evaluator),
    };
    let expected = format!("on input {}: {expected}", found.input);
    Some(Finding::new(format!("{suspect}/{aspect}"), expected, observed))
}

/// `None` for a limit of ours, which says nothing about the program.
fn signature_of(failure: &Failure) -> Option<String> {
    Some(match failure {
        Failure::DoesNotCompile { errors } => {
            format!("dotnet/does-not-compile/{}", errors.first().map_or("", |error| &error.id))
        }
        Failure::BadCall { .. } => "dotnet/bad-call".to_owned(),
        Failure::Lost { cause: Cause::Hang | Cause::Memory | Cause::ResultsTooLarge, .. } => {
            return None;
        }
        Failure::Lost { .. } => "dotnet/crash".to_owned(),
    })
}
