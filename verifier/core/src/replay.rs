//! The second layer of replay: runs the whole body on a witness, without any formula.

use sharpgate_ir::{
    Callable, Effect, Machine, Object, Postcondition, Program, Site, Stop, Truth, Value,
};
use sharpgate_smt::Witness;

use crate::effects::{Conflict, describe};
use crate::plan::Goal;
use crate::{ClaimKind, reachable, render};

pub(crate) enum Replay {
    /// The claim is broken, as this sentence says.
    Broken(String, Option<Site>),
    /// The run ended, and the claim held or the inputs were not admitted.
    Unbroken,
    /// The run needed something that cannot be executed.
    Stuck(Option<Site>),
}

type Subject<'s> = (&'s Callable, &'s [Postcondition]);

pub(crate) fn replay(
    program: &Program,
    subject: Subject<'_>,
    goal: &Goal,
    witness: &Witness,
) -> Replay {
    run(
        program,
        &mut Machine::new(program, subject.0, witness.heap.clone()),
        subject,
        goal,
        witness,
    )
}

/// Takes what the run uses from `fuel`.
pub(crate) fn replay_sample(
    program: &Program,
    subject: Subject<'_>,
    goal: &Goal,
    witness: &Witness,
    fuel: &mut u32,
) -> Replay {
    let mut machine = Machine::new(program, subject.0, witness.heap.clone());
    machine.limit_to_sample(*fuel);
    let end = run(program, &mut machine, subject, goal, witness);
    *fuel = machine.fuel;
    end
}

fn run(
    program: &Program,
    machine: &mut Machine<'_>,
    (callable, postconditions): Subject<'_>,
    goal: &Goal,
    witness: &Witness,
) -> Replay {
    if callable.starts_midway {
        return Replay::Stuck(None);
    }
    if let Some(site) = Machine::failed_start(program, callable) {
        return Replay::Stuck(Some(site));
    }
    let mut arguments = witness.arguments.clone();
    if callable.constructs && arguments[0] == Value::Null {
        arguments[0] =
            machine.heap.add(Object::made(program[callable.body].inputs[0].ty, Value::Unknown));
    }
    match machine.clauses(&callable.assumptions, &arguments) {
        Truth::Holds => {}
        Truth::Undecided => return Replay::Stuck(None),
        Truth::Fails | Truth::Throws => return Replay::Unbroken,
    }
    if let Goal::Postcondition(position) = goal {
        return postcondition(program, machine, callable, &postconditions[*position], &arguments)
            .unwrap_or_else(unfinished);
    }
    let end = machine.call(callable.body, &arguments).map_or_else(unfinished, |_| Replay::Unbroken);
    match goal {
        Goal::Precondition(call) => match machine.sites.get(&call.span) {
            Some(Truth::Fails) => Replay::Broken(
                format!("The call breaks the precondition of `{}`.", call.callee),
                None,
            ),
            Some(Truth::Undecided) => Replay::Stuck(None),
            _ => end,
        },
        Goal::Effect(facet) => {
            let touches = match facet.kind {
                ClaimKind::EffectContract => {
                    reachable::touches(program, callable, witness, machine)
                }
                _ => Vec::new(),
            };
            let is_forbidden =
                |effect: &Effect| facet.conflict(program, *effect) == Conflict::Certain;
            // An object that several roots reach may be used if one of them may.
            let forbidden = touches.iter().filter(|touch| touch.0.iter().all(is_forbidden));
            let forbidden =
                forbidden.filter_map(|(effects, site)| Some((*effects.first()?, *site)));
            let effects = machine.effects.iter().copied().filter(|each| is_forbidden(&each.0));
            // The encoding goes by the way to an object and not by the heap, and counts a new receiver.
            let may_differ = !touches.is_empty()
                || (callable.constructs && facet.kind == ClaimKind::EffectContract);
            match effects.chain(forbidden).next() {
                Some((effect, site)) => {
                    let (verb, object) = describe(program, effect);
                    Replay::Broken(format!("It {verb}s {object}."), Some(site))
                }
                None if may_differ => Replay::Stuck(None),
                None => end,
            }
        }
        Goal::Postcondition(_) | Goal::Settled(_) => end,
    }
}

fn unfinished(stop: Stop) -> Replay {
    match stop {
        Stop::Threw(..) => Replay::Unbroken,
        Stop::Stuck(site) => Replay::Stuck(Some(site)),
    }
}

fn postcondition(
    program: &Program,
    machine: &mut Machine<'_>,
    callable: &Callable,
    postcondition: &Postcondition,
    arguments: &[Value],
) -> Result<Replay, Stop> {
    let olds = postcondition.olds.iter().map(|&old| machine.observe(old, arguments));
    let olds: Vec<Value> = olds.collect::<Result<_, _>>()?;
    let exit = machine.call(callable.body, arguments)?;
    let at_exit: Vec<Value> = exit.inputs.iter().copied().chain(exit.result).chain(olds).collect();
    Ok(match machine.clause(postcondition.condition, &at_exit) {
        Truth::Fails => {
            let result =
                exit.result.filter(|result| !matches!(result, Value::Object(_) | Value::Unknown));
            let returned = result.map_or(String::new(), |result| {
                let ty = program[postcondition.condition].inputs[arguments.len()].ty;
                format!(" {}", render::scalar(program, ty, result))
            });
            Replay::Broken(format!("It returns{returned}, and the postcondition is false."), None)
        }
        Truth::Undecided => Replay::Stuck(None),
        Truth::Holds | Truth::Throws => Replay::Unbroken,
    })
}
