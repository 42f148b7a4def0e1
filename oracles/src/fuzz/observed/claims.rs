//! Turns the runs of a sketch into claims about it, each with its truth.

use sharpgate_generators::sketch::{Clause, Probe, Sketch};

use crate::dotnet::{Allocation, Outcome, Ran, Value};
use crate::subject::ClaimKind;

const RESULT: &str = "Contract.Result<long>()";
const ALLOWED: &str = "System.ArithmeticException";

#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub kind: ClaimKind,
    pub clause: Clause,
    pub truth: Truth,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Truth {
    Holds,
    Fails([i128; 2]),
    /// No run was seen to break it, but a run does not show everything: a read, for example.
    Unseen,
}

/// What one input did.
struct Run<'a> {
    input: [i128; 2],
    outcome: &'a Outcome,
    changed_statics: bool,
    allocated: bool,
    locked: bool,
}

/// For each probe, the attributes and then the postconditions.
pub(super) fn of(sketch: &Sketch, ran: &Ran) -> Vec<Vec<Claim>> {
    let mut calls = 0..;
    let claims = |probe: &Probe| {
        let run = |(&input, call): (&[i128; 2], usize)| Run {
            input,
            outcome: &ran.debug[call].outcome,
            changed_statics: ran.debug[call].state.as_ref().is_some_and(|it| it.statics_changed),
            allocated: ran.allocations[call] == Allocation::Allocated,
            locked: matches!(ran.traces.get(call), Some(Ok(trace)) if trace.locked),
        };
        let runs = Vec::from_iter(probe.inputs.iter().zip(&mut calls).map(run));
        [effects(probe, &runs), postconditions(&runs)].concat()
    };
    sketch.probes.iter().map(claims).collect()
}

fn effects(probe: &Probe, runs: &[Run]) -> Vec<Claim> {
    use ClaimKind::*;
    let claim = |kind, attribute: &str, otherwise, breaks: fn(&Run) -> bool| Claim {
        kind,
        clause: Clause::Attribute(attribute.to_owned()),
        truth: runs.iter().find(|run| breaks(run)).map_or(otherwise, |run| Truth::Fails(run.input)),
    };
    let allowed = format!("AllowedExceptions(typeof({ALLOWED}))");
    let no_capability = "AllowedCapabilities(SharpProofCapability.None)";
    let unshared = || if probe.is_closed { Truth::Holds } else { Truth::Unseen };
    vec![
        claim(Pure, "EnforcePure", unshared(), |run| run.changed_statics || run.locked),
        claim(ZeroAllocations, "ZeroAllocations", Truth::Unseen, |run| run.allocated),
        claim(AllowedCapabilities, no_capability, unshared(), |run| run.locked),
        claim(DoesNotThrow, "DoesNotThrow", Truth::Holds, |run| {
            matches!(run.outcome, Outcome::Threw { .. })
        }),
        claim(AllowedExceptions, &allowed, Truth::Holds, |run| match run.outcome {
            Outcome::Threw { type_name, bases } => {
                type_name != ALLOWED && bases.iter().all(|base| base != ALLOWED)
            }
            Outcome::Returned(_) => false,
        }),
    ]
}

/// A false one that denies the last return, and a true one that lists them all.
fn postconditions(runs: &[Run]) -> Vec<Claim> {
    let mut returns = runs.iter().filter_map(|run| match run.outcome {
        Outcome::Returned(Some(Value::Integer(_, result))) => {
            Some((run.input, format!("{} && {RESULT} == {result}", Probe::is_given(run.input))))
        }
        _ => None,
    });
    let claim = |condition, truth| Claim {
        kind: ClaimKind::Postcondition,
        clause: Clause::Ensures(condition),
        truth,
    };
    let all = returns.clone().map(|(_, it)| it).reduce(|all, it| format!("{all} || {it}"));
    let denial =
        returns.next_back().map(|(input, it)| claim(format!("!({it})"), Truth::Fails(input)));
    let listing = claim(all.unwrap_or_else(|| "false".to_owned()), Truth::Holds);
    denial.into_iter().chain([listing]).collect()
}
