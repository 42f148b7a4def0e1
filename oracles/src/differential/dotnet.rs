//! The .NET legs, and who is to blame when they differ from the evaluator.

use super::verifier::INTERPRETER;
use super::{Expectation, agree};
use crate::dotnet::{Cause, Error, Failure, Host, Options, Program, Ran};
use crate::fuzz::{Finding, Judgement, Verdict};
use crate::reference::{self, dotnet::compare_past_late_null_checks};

const LEG: &str = "dotnet";
const NO_OPTIMISER: &str = "[assembly: System.Diagnostics.Debuggable(true, true)]\n";

pub(super) fn request(expectation: &Expectation) -> Program {
    let case = &expectation.trial.case;
    Program {
        source: case.source.clone(),
        ..reference::dotnet::request(&case.program, &case.inputs)
    }
}

/// Where the builds differ, the release IL runs again without the JIT's optimiser. If that ends the
/// difference, the bug is the runtime's: the case is listed, and that run is the one to judge.
pub(super) fn past_the_optimiser(
    expectation: &Expectation,
    result: Result<Ran, Failure>,
    judgement: &mut Judgement,
    host: &mut Host,
) -> Result<Result<Ran, Failure>, Error> {
    let Some(first) = result.as_ref().ok().filter(|ran| ran.debug != ran.release) else {
        return Ok(result);
    };
    let mut program = request(expectation);
    let usings = program.source.split_inclusive('\n').take_while(|it| it.starts_with("using "));
    program.source.insert_str(usings.map(str::len).sum(), NO_OPTIMISER);
    Ok(match host.run(&[program], Options::BOTH_BUILDS)?.remove(0) {
        Ok(again) if again.release == first.debug => {
            judgement.note_jit_bug(expectation.trial);
            Ok(again)
        }
        _ => result,
    })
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

fn disagreement(expectation: &Expectation, ran: &Ran, ours: &mut Judgement) -> Option<Finding> {
    let mut builds = ran.debug.iter().zip(&ran.release).enumerate();
    if let Some((input, (debug, release))) = builds.find(|(_, (debug, release))| debug != release) {
        let expected = format!("on input {input}, as in the debug build: {debug:?}");
        return Some(Finding::new("dotnet/builds-differ", expected, format!("{release:?}")));
    }
    let Expectation { trial, executions, .. } = expectation;
    let (program, inputs) = (&trial.case.program, &trial.case.inputs);
    let found = match compare_past_late_null_checks(program, inputs, executions, ran) {
        Ok(was_late) => {
            if was_late {
                ours.note_jit_bug(trial);
            }
            return None;
        }
        Err(found) => found,
    };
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
