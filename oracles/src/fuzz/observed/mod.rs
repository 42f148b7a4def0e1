//! The mode `observed`: a subject's verdicts on a sketch, against what .NET does with it.

mod callees;
mod claims;

use sharpgate_generators::program::Aim;
use sharpgate_generators::sketch::{Probe, Purpose, Sketch};

use super::claims::{LEFT_UNKNOWN, count_as};
use super::{Finding, Judgement, Mode, Tools, Trial, Verdict, answers, sketches};
use crate::dotnet::{Error, Options, Ran};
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

    fn sketch(&self, _case: u64) -> Option<Purpose> {
        Some(Purpose::Claims)
    }

    fn needs_dotnet(&self) -> bool {
        true
    }

    fn batch(&self) -> usize {
        1
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let subject = tools.subject;
        let judge = |trial: &Trial| {
            // Only these need the trace, which costs a second compilation.
            let traced = ["lock (", "Synchronized", "Contract."];
            let trace = traced.iter().any(|it| trial.case.source.contains(it));
            let (trials, options) =
                (std::slice::from_ref(trial), Options { trace, ..Options::CLAIMS });
            sketches::judge(trials, options, tools, |sketch, ran| judge(sketch, ran, subject))
        };
        Ok(trials.iter().map(judge).collect::<Result<Vec<_>, _>>()?.concat())
    }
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
