//! Asks the subject about a program, and insists on exactly one answer to each claim.

use sharpgate_csharp::syntax::Position;
use sharpgate_generators::claims::ClaimKind as Generated;

use super::{Finding, signature};
use crate::dotnet::Error;
use crate::subject::{Claim, ClaimKind, Failure, Input, Outcome, Subject};
use crate::truth::Case;

pub(super) const FILE: &str = "program.cs";

/// One answer for each claim that was asked about, in their order, or what was wrong with them.
pub(super) type Answers = Result<Vec<Claim>, Finding>;

/// What tells a claim from the others in its program.
pub(super) type Identity = (ClaimKind, Position);

/// The answers to the claims of a generated program, which are known by where they start.
pub(super) fn of_case(subject: &dyn Subject, case: &Case) -> Result<Answers, Error> {
    let asked = case.claims.iter().map(|(claim, _)| {
        (kind(claim.kind), Position { line: claim.line as u32, column: claim.column as u32 })
    });
    ask(subject, &case.source, &asked.collect::<Vec<_>>(), |claim| claim.site.start)
}

pub(super) fn ask(
    subject: &dyn Subject,
    source: &str,
    asked: &[Identity],
    place: fn(&Claim) -> Position,
) -> Result<Answers, Error> {
    Ok(all(subject, source)?.and_then(|given| pair(given, asked, place)))
}

/// Whatever claims the subject finds.
pub(super) fn all(subject: &dyn Subject, source: &str) -> Result<Answers, Error> {
    let failed = |class, message: String| {
        Ok(Err(Finding::new(signature::of_message(class, &message), "an answer", message)))
    };
    match subject.observe(&Input::single(FILE, source)) {
        Ok(observation) => Ok(Ok(observation.sorted().claims)),
        Err(Failure::InvalidSource(error)) => failed("refused", error.to_string()),
        Err(Failure::Crashed(message)) => failed("crash", message),
        Err(failure @ Failure::Unavailable(_)) => Err(Error::Tool(failure.to_string())),
    }
}

pub(super) fn pair(
    mut given: Vec<Claim>,
    asked: &[Identity],
    place: fn(&Claim) -> Position,
) -> Answers {
    let identity = |claim: &Claim| (claim.kind, place(claim));
    let miscounted = |class, (kind, at): Identity, expected: &str, observed: &str| Finding {
        line: Some(at.line as usize),
        ..Finding::new(format!("{class}/{}", kind.name()), expected, observed)
    };
    let mut answers = Vec::with_capacity(asked.len());
    for &wanted in asked {
        let found = given.iter().position(|claim| identity(claim) == wanted);
        let found = found.ok_or_else(|| miscounted("missing-claim", wanted, "a result", "none"))?;
        answers.push(given.remove(found));
    }
    match given.first().map(identity) {
        None => Ok(answers),
        Some(extra) if asked.contains(&extra) => {
            Err(miscounted("duplicate-claim", extra, "one result", "several"))
        }
        Some(extra) => Err(miscounted("unexpected-claim", extra, "no claim", "a result")),
    }
}

fn kind(kind: Generated) -> ClaimKind {
    match kind {
        Generated::Postcondition => ClaimKind::Postcondition,
        Generated::Precondition => ClaimKind::Precondition,
        Generated::Pure => ClaimKind::Pure,
        Generated::ZeroAllocations => ClaimKind::ZeroAllocations,
        Generated::DoesNotThrow => ClaimKind::DoesNotThrow,
        Generated::AllowedExceptions => ClaimKind::AllowedExceptions,
        Generated::AllowedCapabilities => ClaimKind::AllowedCapabilities,
    }
}

/// A spent budget says nothing about the claim or about the subject.
pub(super) fn is_out_of_budget(answer: &Claim) -> bool {
    answer.outcome == Outcome::Unknown && answer.reason.as_deref() == Some("ResourceLimit")
}

/// The answer as a finding shows it.
pub(super) fn describe(answer: &Claim) -> String {
    let mut text = format!("{:?}", answer.outcome);
    if let Some(reason) = &answer.reason {
        text += &format!(" ({reason})");
    }
    if !answer.model.is_empty() {
        let model = answer.model.iter().map(|(name, value)| format!("{name} = {value}"));
        text += &format!(" for {}", model.collect::<Vec<_>>().join(", "));
    }
    if !answer.detail.is_empty() {
        text += &format!(": {}", answer.detail);
    }
    text
}
