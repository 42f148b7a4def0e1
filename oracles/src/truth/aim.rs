//! Finishes a fresh case: lists its exceptions, and drops the claims that came out against the aim.

use arbitrary::Unstructured;
use sharpgate_generators::claims::{Site, drop_repeated_alternatives};
use sharpgate_generators::program::tree::Effect;
use sharpgate_generators::program::{Aim, Exception, Program};

use super::survey::Survey;
use super::{Case, Truth};

pub(super) fn select(
    program: Program,
    mut survey: Survey,
    aim: Aim,
    data: &mut Unstructured,
) -> Case {
    let mut tree = program.into_tree();
    drop_repeated_alternatives(&mut tree);
    for effect in tree.methods.iter_mut().flat_map(|method| &mut method.contract.effects) {
        if let Effect::AllowedExceptions(allowed) = effect {
            *allowed = allowed_exceptions(&survey, aim, data);
        }
    }
    let program = Program::new(tree).expect("any exceptions may be allowed");

    let is_wanted = |site| match survey.truth(&program, site) {
        Truth::Holds => aim != Aim::False,
        Truth::Fails(_) => aim != Aim::True,
        Truth::Undecided(_) => false,
    };
    let contract = &program.entry().contract;
    let effects: Vec<_> =
        (0..contract.effects.len()).map(|index| is_wanted(Site::Effect(index))).collect();
    let ensures: Vec<_> =
        (0..contract.ensures.len()).map(|index| is_wanted(Site::Ensures(index))).collect();
    let keeps_result = is_wanted(Site::ReturnAttribute);

    let mut tree = program.into_tree();
    if let Some(entry) = tree.methods.last_mut() {
        keep(&mut entry.contract.effects, &effects);
        keep(&mut entry.contract.ensures, &ensures);
        entry.contract.result.take_if(|_| !keeps_result);
    }
    for run in &mut survey.runs {
        keep(&mut run.trace.ensures, &ensures);
    }
    Case::new(Program::new(tree).expect("any claim may be dropped"), survey)
}

fn keep<T>(items: &mut Vec<T>, wanted: &[bool]) {
    let mut wanted = wanted.iter();
    items.retain(|_| wanted.next() == Some(&true));
}

/// What is really thrown, some of it by its base class. A near miss has a relative in place of one.
fn allowed_exceptions(survey: &Survey, aim: Aim, data: &mut Unstructured) -> Vec<Exception> {
    let mut coin = || data.arbitrary::<bool>().unwrap_or(false);
    let mut allowed: Vec<_> = survey.runs.iter().filter_map(|run| run.ending.err()).collect();
    allowed.sort_unstable();
    allowed.dedup();
    let misses = aim == Aim::False || aim == Aim::Mixed && coin();
    match allowed.first_mut() {
        None if coin() => allowed.push(Exception::Argument),
        None => {}
        Some(first) if misses => *first = relative(*first),
        Some(first) if coin() => *first = first.base().unwrap_or(*first),
        Some(_) => {}
    }
    allowed
}

/// A sibling or a subclass, which does not admit the exception itself.
fn relative(exception: Exception) -> Exception {
    match exception {
        Exception::Any => Exception::System,
        Exception::Overflow => Exception::DivideByZero,
        Exception::DivideByZero => Exception::Overflow,
        Exception::Argument | Exception::NullReference => Exception::ArgumentNull,
        Exception::ArgumentNull => Exception::NullReference,
        _ => Exception::Argument,
    }
}
