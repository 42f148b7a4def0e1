//! Symbols, types, constants and calls.

use std::collections::BTreeMap;

use sharpgate_csharp::facts::{Call, Expression, Facts, Symbol};
use sharpgate_csharp::syntax::Span;

use super::{Difference, Tally, same};

type Comparison = fn(&Expression, &Expression) -> Outcome;

/// `None` where our side does not say.
type Outcome = Option<Result<(), Difference>>;

pub(super) fn compare(tally: &mut Tally, ours: &Facts) {
    let theirs = &tally.theirs.facts;
    table(tally, "symbols", &theirs.symbols, &ours.symbols, |a, b| Some(symbol(a, b)));
    table(tally, "calls", &theirs.calls, &ours.calls, |a, b| Some(call(a, b)));
    let aspects: [(_, Comparison); 3] =
        [("types", natural_type), ("conversions", converted_type), ("constants", constant)];
    for (kind, aspect) in aspects {
        table(tally, kind, &theirs.expressions, &ours.expressions, aspect);
    }
    strays(tally, "symbols", &theirs.symbols, &ours.symbols);
    strays(tally, "calls", &theirs.calls, &ours.calls);
    strays(tally, "types", &theirs.expressions, &ours.expressions);
}

fn table<T>(
    tally: &mut Tally,
    kind: &str,
    theirs: &BTreeMap<Span, T>,
    ours: &BTreeMap<Span, T>,
    compare: impl Fn(&T, &T) -> Outcome,
) {
    for (&span, theirs) in theirs {
        match ours.get(&span).and_then(|ours| compare(theirs, ours)) {
            _ if tally.is_in_error(span) => tally.count(kind, "in-error"),
            Some(result) => tally.record(kind, span, result),
            None => tally.count(kind, "undecided"),
        }
    }
}

/// Facts of ours where Roslyn has none. In a file with errors it may just have failed to bind.
fn strays<T: std::fmt::Debug>(
    tally: &mut Tally,
    kind: &str,
    theirs: &BTreeMap<Span, T>,
    ours: &BTreeMap<Span, T>,
) {
    for (&span, fact) in ours.iter().filter(|(span, _)| !theirs.contains_key(span)) {
        if tally.theirs.errors.is_empty() && !tally.is_in_error(span) {
            let stray = Difference("stray", "no such fact".to_owned(), format!("{fact:?}"));
            tally.record(kind, span, Err(stray));
        } else {
            tally.count(kind, "in-error");
        }
    }
}

fn symbol(theirs: &Symbol, ours: &Symbol) -> Result<(), Difference> {
    same("name", (theirs.kind, &theirs.full_name), (ours.kind, &ours.full_name))?;
    same("declaration", theirs.declaration, ours.declaration)
}

fn call(theirs: &Call, ours: &Call) -> Result<(), Difference> {
    same("target", &theirs.target, &ours.target)?;
    same("parameters", &theirs.parameters, &ours.parameters)?;
    same("arguments", (&theirs.arguments, theirs.expanded), (&ours.arguments, ours.expanded))?;
    // These two say "may be", so only our "no" can be wrong.
    same("overloaded", theirs.overloaded || ours.overloaded, ours.overloaded)?;
    same("erasable", theirs.erasable || ours.erasable, ours.erasable)
}

fn natural_type(theirs: &Expression, ours: &Expression) -> Outcome {
    Some(same("natural", unescaped(&theirs.natural_type), unescaped(&ours.natural_type)))
}

fn converted_type(theirs: &Expression, ours: &Expression) -> Outcome {
    (ours.converted_type.is_some() || theirs.converted_type.is_none()).then(|| {
        same("converted", unescaped(&theirs.converted_type), unescaped(&ours.converted_type))
    })
}

/// An `@` that no keyword calls for means nothing.
fn unescaped(ty: &Option<String>) -> Option<String> {
    ty.as_ref().map(|ty| ty.replace('@', ""))
}

fn constant(theirs: &Expression, ours: &Expression) -> Outcome {
    Some(same("value", &theirs.constant, &ours.constant))
}
