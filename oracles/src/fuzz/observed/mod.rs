//! The mode `observed`: a subject's verdicts on a sketch, against what .NET does with it.

mod callees;
mod claims;

use sharpgate_generators::program::{Aim, Program};
use sharpgate_generators::sketch::{Probe, Sketch};

use super::claims::{LEFT_UNKNOWN, count_as};
use super::{Finding, Judgement, Mode, Tools, Trial, Verdict, answers};
use crate::dotnet::{self, Call, Error, Failure, Host, Options, Ran, Value};
use crate::reference::dotnet::host_integer;
use crate::subject::{Claim as Answer, Outcome, Subject};
use callees::Callees;
use claims::{Claim, Truth};

pub(super) struct Observed;

impl Mode for Observed {
    fn name(&self) -> &'static str {
        "observed"
    }

    fn stream(&self) -> u32 {
        6
    }

    fn aim(&self) -> Option<Aim> {
        None
    }

    fn is_sketch(&self, _case: u64) -> bool {
        true
    }

    fn needs_dotnet(&self) -> bool {
        true
    }

    fn batch(&self) -> usize {
        1
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let unable = || Error::Tool("the mode observed needs .NET and a sketch".to_owned());
        let judge = |trial: &Trial| {
            let given = trial.sketch.as_ref().zip(tools.host.as_deref_mut());
            let (sketch, host) = given.ok_or_else(unable)?;
            let mut judgement = match run(sketch, &trial.case.source, host)? {
                Ok(ran) => judge(sketch, &ran, tools.subject)?,
                Err(failure) => unrun(&failure).into(),
            };
            if let Verdict::Findings(findings) = &mut judgement.verdict {
                findings.iter_mut().for_each(|finding| finding.needs_dotnet = true);
            }
            Ok(judgement)
        };
        trials.iter().map(judge).collect()
    }
}

/// Every input of every probe, in their order.
fn run(sketch: &Sketch, source: &str, host: &mut Host) -> Result<Result<Ran, Failure>, Error> {
    let calls = |(position, probe): (usize, &Probe)| {
        let call = |input: &[i128; 2]| {
            let arguments = input.map(|it| Value::Integer(host_integer(probe.ty), it));
            Call::with_values(Program::CLASS, &Sketch::probe_name(position), arguments.into())
        };
        Vec::from_iter(probe.inputs.iter().map(call))
    };
    let calls = sketch.probes.iter().enumerate().flat_map(calls).collect();
    let program = dotnet::Program { source: source.to_owned(), calls };
    // Only these need the trace, which costs a second compilation.
    let trace = ["lock (", "Synchronized", "Contract."].iter().any(|it| source.contains(it));
    Ok(host.run(&[program], Options { trace, ..Options::CLAIMS })?.remove(0))
}

fn unrun(failure: &Failure) -> Verdict {
    let cause = match failure {
        Failure::DoesNotCompile { .. } => "does-not-compile",
        Failure::BadCall { .. } => "bad-call",
        Failure::Lost { .. } => return Verdict::Discarded("dotnet-limit".to_owned()),
    };
    let signature = format!("harness/{cause}");
    Verdict::Findings(vec![Finding::new(signature, "it compiles and runs", failure.to_string())])
}

fn judge(sketch: &Sketch, ran: &Ran, subject: &dyn Subject) -> Result<Judgement, Error> {
    let claims = claims::of(sketch, ran);
    let clauses = |claims: &Vec<Claim>| claims.iter().map(|it| it.clause.clone()).collect();
    let printed = sketch.print(&Vec::from_iter(claims.iter().map(clauses)));
    let claims = claims.concat();
    let asked = Vec::from_iter(claims.iter().map(|it| it.kind).zip(printed.claims));
    let mut judgement = Judgement::from(Verdict::Discarded(LEFT_UNKNOWN.to_owned()));
    let mut findings = Vec::new();
    let callees = Callees::new(sketch, &printed.text, ran);
    let answered = answers::all(subject, &printed.text)?.and_then(|given| {
        let (own, rest): (Vec<_>, _) = given.into_iter().partition(|it| callees.make(it));
        let answers = answers::pair(rest, &asked, |claim| claim.site.start)?;
        let own = own.into_iter().map(|answer| (callees.truth(&answer), answer));
        Ok(claims.into_iter().map(|claim| claim.truth).zip(answers).chain(own))
    });
    match answered {
        Err(finding) => findings.push(finding),
        Ok(answers) => {
            for (truth, answer) in answers {
                let expected = match truth {
                    Truth::Holds => "true",
                    Truth::Fails(_) => "false",
                    Truth::Unseen => "undecided",
                };
                count_as(expected, &answer, &mut judgement);
                if truth != Truth::Unseen && answer.outcome != Outcome::Unknown {
                    judgement.verdict = Verdict::Agreed;
                }
                findings.extend(contradiction(&truth, &answer));
            }
        }
    }
    for finding in findings {
        // The claims are only in the variant, so a line of the program would mislead.
        judgement.report(Finding { variant: Some(printed.text.clone()), line: None, ..finding });
    }
    Ok(judgement)
}

fn contradiction(truth: &Truth, answer: &Answer) -> Option<Finding> {
    let (class, why) = match (truth, answer.outcome) {
        (Truth::Holds, Outcome::Refuted) => ("wrong-refuted", "holds on every input".to_owned()),
        (Truth::Fails(input), Outcome::Proven) => {
            ("wrong-proven", format!("fails where {}", Probe::is_given(*input)))
        }
        _ => return None,
    };
    let signature = format!("{class}/{}", answer.kind.name());
    let expected = format!("the claim on line {} of the variant {why}", answer.site.start.line);
    let finding = Finding::new(signature, expected, answers::describe(answer));
    Some(Finding { confirmed_on_dotnet: true, ..finding })
}
