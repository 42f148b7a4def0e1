//! Turns another verifier's results into outcomes. Sharpgate's front end lists the claims of the
//! input, and each result of a mapped rule answers the claims that are closest to its place.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::Position;
use sharpgate_verifier as verifier;

use super::sarif::Reported;
use super::{Claim, ClaimKind, Failure, Input, Location, Outcome, built_in};

/// What the rules of a verifier mean.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// By rule ID.
    pub rules: BTreeMap<String, Meaning>,
    /// Of a claim that no result answers.
    pub unreported: Outcome,
}

#[derive(Clone, Debug)]
pub struct Meaning {
    pub outcome: Outcome,
    /// The kinds of claim that the rule is about. Empty for all.
    pub kinds: Vec<ClaimKind>,
}

/// From the closest to the furthest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    SameSpan,
    SameStart,
    /// With the length of the claim, so that the innermost is the closest.
    InsideClaim(usize),
    AtName,
    SameLine,
    /// With the length of the callable.
    InsideCallable(usize),
}

/// A claim of the input, with the results that answer it.
struct Open<'r> {
    claim: Claim,
    length: usize,
    declaration: (Position, Position, usize),
    answers: Vec<Answer<'r>>,
}

struct Answer<'r> {
    closeness: Closeness,
    outcome: Outcome,
    result: &'r Reported,
    /// Other claims are as close to it.
    is_shared: bool,
}

impl Outcomes {
    pub(super) fn claims(
        &self,
        input: &Input,
        results: &[Reported],
    ) -> Result<Vec<Claim>, Failure> {
        let code = built_in::compile(input)?;
        let listed = verifier::claims(&code).into_iter();
        let mut open = Vec::from_iter(listed.map(|claim| Open::new(&code, claim)));
        let mut strays = Vec::new();
        for result in results {
            let Some(Meaning { outcome, kinds }) = self.rules.get(&result.diagnostic.id) else {
                continue;
            };
            let Some(place) = &result.diagnostic.location else {
                let id = &result.diagnostic.id;
                return Err(Failure::Crashed(format!("a result of {id} has no location")));
            };
            let closeness = |it: &Open<'_>| {
                it.closeness(place).filter(|_| kinds.is_empty() || kinds.contains(&it.claim.kind))
            };
            let Some(closest) = open.iter().filter_map(closeness).min() else {
                strays.push(stray(result, place, *outcome, kinds));
                continue;
            };
            let chosen =
                Vec::from_iter(open.iter_mut().filter(|it| closeness(it) == Some(closest)));
            let is_shared = chosen.len() > 1;
            for claim in chosen {
                claim.answers.push(Answer {
                    closeness: closest,
                    outcome: *outcome,
                    result,
                    is_shared,
                });
            }
        }
        let answered = open.into_iter().map(|claim| claim.settle(self.unreported));
        answered.chain(strays.into_iter().map(Ok)).collect()
    }
}

impl Open<'_> {
    fn new(code: &Compilation, claim: verifier::ClaimResult) -> Self {
        let tree = code.trees().iter().find(|tree| tree.path() == claim.callable.file);
        let tree = tree.expect("a claim lies in a file of its compilation");
        let mut declaration = tree.root();
        let name = claim.callable.span;
        while let Some(inner) =
            declaration.children().find(|it| it.span().contains(name) && it.span() != name)
        {
            declaration = inner;
        }
        let span = declaration.span();
        Self {
            length: claim.site.span.range().len(),
            declaration: (tree.position(span.start), tree.position(span.end), span.range().len()),
            claim: built_in::claim(claim),
            answers: Vec::new(),
        }
    }

    fn closeness(&self, place: &Location) -> Option<Closeness> {
        let Claim { site, callable, .. } = &self.claim;
        let within = |start, end| (start..end).contains(&place.start);
        let (start, end, length) = self.declaration;
        Some(match place {
            _ if place.file != site.file => return None,
            _ if place == site => Closeness::SameSpan,
            _ if place.start == site.start => Closeness::SameStart,
            _ if within(site.start, site.end) => Closeness::InsideClaim(self.length),
            _ if within(callable.start, callable.end) => Closeness::AtName,
            _ if place.start.line == site.start.line => Closeness::SameLine,
            _ if within(start, end) || place.start.line == callable.start.line => {
                Closeness::InsideCallable(length)
            }
            _ => return None,
        })
    }

    fn settle(mut self, unreported: Outcome) -> Result<Claim, Failure> {
        let closest = self.answers.iter().map(|it| it.closeness).min();
        self.answers.retain(|it| Some(it.closeness) == closest);
        let says = |outcome| self.answers.iter().any(|it| it.outcome == outcome && !it.is_shared);
        if says(Outcome::Proven) && says(Outcome::Refuted) {
            let Location { file, start, .. } = &self.claim.site;
            let line = start.line;
            return Err(Failure::Crashed(format!(
                "it proves and refutes the claim at {file}:{line}"
            )));
        }
        let unknown = |reason: &str| (Outcome::Unknown, Some(reason.to_owned()));
        let worst = self.answers.iter().max_by_key(|it| (it.outcome, !it.is_shared));
        let (outcome, reason) = match worst {
            None if unreported == Outcome::Unknown => unknown("Unreported"),
            None => (unreported, None),
            // One of several claims is false, and nothing says which.
            Some(Answer { outcome: Outcome::Refuted, is_shared: true, .. }) => unknown("Ambiguous"),
            Some(Answer { outcome, result, .. }) => {
                return Ok(answered(self.claim, *outcome, result));
            }
        };
        Ok(Claim { outcome, reason, ..self.claim })
    }
}

fn answered(claim: Claim, outcome: Outcome, result: &Reported) -> Claim {
    let Reported { diagnostic, reason, counterexample } = result;
    Claim {
        outcome,
        reason: (outcome == Outcome::Unknown)
            .then(|| reason.as_ref().unwrap_or(&diagnostic.id).clone()),
        model: if outcome == Outcome::Refuted { counterexample.clone() } else { Vec::new() },
        detail: diagnostic.message.clone(),
        ..claim
    }
}

/// An answer where the input has no claim is kept, so that a gate can object to it.
fn stray(result: &Reported, place: &Location, outcome: Outcome, kinds: &[ClaimKind]) -> Claim {
    let claim = Claim {
        callable: place.clone(),
        site: place.clone(),
        kind: kinds.first().copied().unwrap_or(ClaimKind::Postcondition),
        method: String::new(),
        outcome,
        reason: None,
        model: Vec::new(),
        detail: String::new(),
        solver_queries: 0,
    };
    answered(claim, outcome, result)
}
