//! Sets each limit from the values that it is really compared with.

use sharpgate_generators::program::tree::{Constraint, Fit};
use sharpgate_generators::program::{Input, Program, Type};

use crate::reference::{self, Sightings};

/// A median needs only a rough idea of the values.
const STEERING_RUNS: usize = 8;

/// Fixes the medians for good, so that branches go both ways.
pub(super) fn steer(program: Program, inputs: &[Input]) -> Program {
    fit(program, inputs.iter().step_by(inputs.len().div_ceil(STEERING_RUNS).max(1)))
}

/// Makes claims and guards just true or just false. It can be repeated after any edit.
pub(super) fn tighten(program: Program, inputs: &[Input]) -> Program {
    fit(program, inputs.iter())
}

fn fit<'a>(program: Program, inputs: impl Iterator<Item = &'a Input>) -> Program {
    if program.limits() == 0 {
        return program;
    }
    let mut sightings: Sightings = vec![(Type::Void, Vec::new()); program.limits()];
    for input in inputs {
        if reference::trace(&program, input, Some(&mut sightings)).is_err() {
            break;
        }
    }
    let mut tree = program.into_tree();
    tree.limits_mut(&mut |limit| {
        let (ty, seen) = &mut sightings[limit.number];
        if let (Some(fit), Some((least, greatest))) = (limit.fit, ty.range()) {
            seen.sort_unstable();
            limit.value = choose(fit, seen, (least, greatest)).clamp(least, greatest);
        }
        limit.fit.take_if(|fit| *fit == Fit::Median);
    });
    for constraint in tree.methods.iter_mut().flat_map(|method| method.constraints_mut()) {
        // With a single value seen, the end that was moved past the other takes it along.
        if let Constraint::InRange(limits) = constraint {
            let [low, high] = &mut **limits;
            match low.fit {
                Some(Fit::AboveLeast) => high.value = high.value.max(low.value),
                _ => low.value = low.value.min(high.value),
            }
            for end in [low, high] {
                end.value = end.value.min(i64::MAX.into());
            }
        }
    }
    Program::new(tree).expect("every limit stays inside its type")
}

/// `seen` is sorted and not empty.
fn choose(fit: Fit, seen: &[i128], (least, greatest): (i128, i128)) -> i128 {
    let (first, last) = (seen[0], seen[seen.len() - 1]);
    let mut groups = seen.chunk_by(|a, b| a == b);
    match fit {
        Fit::Least => first,
        Fit::AboveLeast => first + 1,
        Fit::Greatest => last,
        Fit::BelowGreatest => last - 1,
        Fit::Median => seen[seen.len() / 2],
        Fit::Nth(nth) => groups.nth(nth.into()).map_or(last, |group| group[0]),
        Fit::Rarest => groups.min_by_key(|group| group.len()).map_or(last, |group| group[0]),
        Fit::Unseen => {
            let mut neighbours = seen.iter().map(|value| value + 1).chain([first - 1]);
            let unseen = neighbours.find(|value| {
                (least..=greatest).contains(value) && seen.binary_search(value).is_err()
            });
            unseen.unwrap_or(last)
        }
    }
}
