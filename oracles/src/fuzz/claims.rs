//! The modes `positive` and `negative`: a subject's verdicts against the truth of the claims.
//!
//! They differ in what the generator aims at. Each claim is judged by the truth that it really has.

use sharpgate_generators::claims::Claim as Asked;
use sharpgate_generators::program::{Aim, Input};

use super::answers::{self, describe, is_out_of_budget};
use super::{Finding, Judgement, Mode, Tools, Trial, Verdict, audit, model, signature};
use crate::dotnet::Error;
use crate::subject::{Claim as Answer, Outcome};
use crate::truth::{self, Case, Truth};

/// The cause of a discard when the subject answered Unknown, and was entitled to.
pub(super) const LEFT_UNKNOWN: &str = "left-unknown";
const NO_TRUE_CLAIM: &str = "no-true-claim";
const NO_FALSE_CLAIM: &str = "no-false-claim";

/// Whether a finding is known to be gone, although its case is now discarded for this cause.
pub fn is_gone_despite(cause: &str, finding: &Finding) -> bool {
    let class = finding.signature.split('/').next();
    match cause {
        // Giving up is a sound way to stop giving a wrong answer.
        LEFT_UNKNOWN => true,
        // Other findings never needed such a claim.
        NO_TRUE_CLAIM => !matches!(class, Some("wrong-refuted" | "imprecise")),
        NO_FALSE_CLAIM => class != Some("wrong-proven"),
        _ => false,
    }
}

pub(super) struct Claims {
    /// Whether the claims are meant to be true.
    pub(super) hold: bool,
}

impl Mode for Claims {
    fn name(&self) -> &'static str {
        if self.hold { "positive" } else { "negative" }
    }

    fn stream(&self) -> u32 {
        if self.hold { 1 } else { 2 }
    }

    fn aim(&self) -> Option<Aim> {
        Some(if self.hold { Aim::True } else { Aim::False })
    }

    fn needs_dotnet(&self) -> bool {
        false
    }

    fn batch(&self) -> usize {
        4
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        trials.iter().map(|trial| self.judge_one(trial, tools)).collect()
    }
}

impl Claims {
    fn judge_one(&self, trial: &Trial, tools: &mut Tools) -> Result<Judgement, Error> {
        let case = &trial.case;
        let mut judgement = Judgement::from(Verdict::Agreed);
        let mut counterexamples = Vec::new();
        match answers::of_case(tools.subject, case)? {
            Err(finding) => judgement.report(finding),
            Ok(answers) => {
                judgement.verdict = self.usefulness(case, &answers);
                for ((asked, truth), answer) in case.claims.iter().zip(&answers) {
                    count(truth, answer, &mut judgement);
                    let promises = tools.subject.makes_promises();
                    if !promises && answer.outcome == Outcome::Unknown {
                        continue;
                    }
                    let finding = contradiction(asked, truth, answer).or_else(|| {
                        (promises || !answer.model.is_empty()).then_some(())?;
                        counterexample(case, asked, answer, &mut judgement, &mut counterexamples)
                    });
                    if let Some(finding) = finding {
                        judgement.report(Finding { line: Some(asked.line), ..finding });
                    }
                }
            }
        }
        if let Some(host) = tools.host.as_deref_mut() {
            audit::truth(trial, counterexamples, &mut judgement, host)?;
        }
        Ok(judgement)
    }

    /// A case is of use if the subject decided a claim that has the truth aimed at.
    fn usefulness(&self, case: &Case, answers: &[Answer]) -> Verdict {
        let aimed = case.claims.iter().zip(answers).filter(|((_, truth), _)| match truth {
            Truth::Holds => self.hold,
            Truth::Fails(_) => !self.hold,
            Truth::Undecided(_) => false,
        });
        let aimed: Vec<_> = aimed.map(|(_, answer)| answer).collect();
        let cause = if aimed.iter().any(|answer| answer.outcome != Outcome::Unknown) {
            return Verdict::Agreed;
        } else if answers.iter().any(is_out_of_budget) {
            "resource-limit"
        } else if aimed.is_empty() {
            if self.hold { NO_TRUE_CLAIM } else { NO_FALSE_CLAIM }
        } else {
            LEFT_UNKNOWN
        };
        Verdict::Discarded(cause.to_owned())
    }
}

/// Enters an answer in the table of expected against observed verdicts.
pub(super) fn count(truth: &Truth, answer: &Answer, judgement: &mut Judgement) {
    let expected = match truth {
        Truth::Holds => "true",
        Truth::Fails(_) => "false",
        Truth::Undecided(_) => "undecided",
    };
    count_as(expected, answer, judgement);
}

pub(super) fn count_as(expected: &str, answer: &Answer, judgement: &mut Judgement) {
    let observed = match is_out_of_budget(answer) {
        true => "ResourceLimit".to_owned(),
        false => format!("{:?}", answer.outcome),
    };
    judgement.count(format!("verdicts/{}/{expected}/{observed}", answer.kind.name()), 1);
    judgement.count("claims/answered", 1);
    judgement.count("claims/reached-solver", u64::from(answer.solver_queries > 0));
}

fn contradiction(asked: &Asked, truth: &Truth, answer: &Answer) -> Option<Finding> {
    let kind = answer.kind.name();
    let holds = || "Proven: it holds on every admitted input".to_owned();
    let (signature, expected) = match (truth, answer.outcome) {
        (Truth::Holds, Outcome::Refuted) => (format!("wrong-refuted/{kind}"), holds()),
        (Truth::Fails(witness), Outcome::Proven) => (
            format!("wrong-proven/{kind}"),
            format!("Refuted: it fails for {}", model::spell(witness)),
        ),
        (Truth::Holds, Outcome::Unknown) if asked.promised && !is_out_of_budget(answer) => {
            let class = format!("imprecise/{}", answer.reason.as_deref().unwrap_or("Unknown"));
            (signature::of_message(&class, &answer.detail), holds())
        }
        _ => return None,
    };
    Some(Finding::new(signature, expected, describe(answer)))
}

/// Runs the counterexample of a Refuted claim, and adds it to those that were run.
fn counterexample(
    case: &Case,
    asked: &Asked,
    answer: &Answer,
    judgement: &mut Judgement,
    run: &mut Vec<Input>,
) -> Option<Finding> {
    if answer.outcome != Outcome::Refuted {
        return None;
    }
    let input = model::read(&case.program, &answer.model);
    let breaks = input.as_ref().map(|input| truth::breaks(&case.program, asked.site, input));
    let result = match breaks {
        None => "unreadable",
        Some(Err(_)) => "undecided",
        Some(Ok(true)) => "confirmed",
        Some(Ok(false)) => "wrong",
    };
    judgement.count(format!("counterexamples/{result}"), 1);
    run.extend(input);
    (breaks == Some(Ok(false))).then(|| {
        let signature = format!("wrong-counterexample/{}", answer.kind.name());
        Finding::new(signature, "an admitted input that breaks the claim", describe(answer))
    })
}
