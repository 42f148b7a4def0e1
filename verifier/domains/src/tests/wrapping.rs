//! The wrap gate, unsigned guards, and the guesses that ignore wrapping.

use sharpgate_ir::schedule;

use super::gamma::assert_inside;
use super::{Method, Points, form, method, satisfies};
use crate::linear::Linear;
use crate::polyhedron::Polyhedron;
use crate::{Domain, Fact, Relation, Symbol, fixpoint};

/// Whether `z == x + y` is known, once every run is seen to stay inside.
fn knows_the_sum(most: i128) -> bool {
    let method = method(&format!(
        "int Sum([InRange(0, {most})] int x, [InRange(0, 11)] int y, int z) {{ z = x + y; return 77; }}"
    ));
    assert_inside(&method, 200);
    let [x, y, z] = [0, 1, 2].map(|index| method.input(index));
    let known = method.points().at_constant(method.function(), 77);
    assert!(!known.is_empty());
    let sum = form(&[(1, x), (1, y), (-1, z)], 0);
    known.implies(&sum) && known.implies(&sum.negated())
}

#[test]
fn a_sum_that_may_wrap_gives_no_equality() {
    assert!(!knows_the_sum(i32::MAX.into()));
    assert!(!knows_the_sum(i128::from(i32::MAX) - 10));
}

#[test]
fn a_sum_that_cannot_wrap_gives_its_equality() {
    assert!(knows_the_sum(i128::from(i32::MAX) - 11));
}

/// What is known on the true edge and on the false one.
fn edges_of(guard: &Method, entry: &[Linear]) -> [Vec<Linear>; 2] {
    let (function, mut start, mut points) =
        (guard.function(), Polyhedron::default(), Points::default());
    entry.iter().for_each(|form| start.assume(form.clone()));
    fixpoint::run(function, &schedule(function).unwrap(), start, &mut points);
    [77, 88].map(|marker| points.at_constant(function, marker).constraints().collect())
}

#[test]
fn an_unsigned_guard_is_read_just_under_its_side_condition_at_eight_bits() {
    let guard = method("int M(sbyte i, sbyte n) { if ((byte)i < (byte)n) return 77; return 88; }");
    let (i, n) = (guard.input(0), guard.input(1));
    let constants = (i8::MIN..=i8::MAX).map(|it| (it, it));
    let mut failures_of_the_signed_reading = 0;
    for (least, most) in constants.chain([(0, 127), (-1, 127), (-128, 127), (-128, -1)]) {
        let range = [form(&[(-1, n)], least.into()), form(&[(1, n)], -i128::from(most))];
        let edges = edges_of(&guard, &range);
        for (index, limit) in (least..=most).flat_map(|n| (i8::MIN..=i8::MAX).map(move |i| (i, n)))
        {
            let point = [(i, index.into()), (n, limit.into())];
            let is_below = index.cast_unsigned() < limit.cast_unsigned();
            assert!(satisfies(&edges[usize::from(!is_below)], &point), "the guard loses {point:?}");
            if least >= 0 {
                assert_eq!(satisfies(&edges[0], &point), is_below, "the guard admits {point:?}");
                assert_eq!((0..limit).contains(&index), is_below);
            } else if least == most && (0..limit).contains(&index) != is_below {
                failures_of_the_signed_reading += 1;
            }
        }
    }
    assert_eq!(failures_of_the_signed_reading, (128..256).sum::<i32>());
}

#[test]
fn the_false_edge_of_an_unsigned_guard_is_exact_once_one_cause_is_ruled_out() {
    let guard = method("int M(sbyte i, sbyte n) { if ((byte)i < (byte)n) return 77; return 88; }");
    let (i, n) = (guard.input(0), guard.input(1));
    for ruled_out in [form(&[(-1, i)], 0), form(&[(1, i), (-1, n)], 1)] {
        let entry = [form(&[(-1, n)], 0), ruled_out];
        let [_, outside] = edges_of(&guard, &entry);
        for (index, limit) in (0..128).flat_map(|n| (-128..128).map(move |i| (i, n))) {
            let point = [(i, index), (n, limit)];
            let is_reached = satisfies(&entry, &point) && !(0..limit).contains(&index);
            assert_eq!(satisfies(&outside, &point), is_reached, "{point:?}");
        }
    }
}

#[test]
fn what_only_wrapping_breaks_is_offered_as_a_guess() {
    let method = method(
        "int M(int source, int target, int n) { while (source < n) { source += 2; target -= 2; } return target; }",
    );
    let [source, target, n] = [0, 1, 2].map(|index| method.function().inputs[index].register);
    let guess = |terms: &[(i128, Symbol)], relation| Fact {
        terms: terms.to_vec(),
        relation,
        bound: 0,
        domain: Domain::Wrapping,
    };
    use Symbol::{AtEntry, Value};
    let conserved =
        [(1, AtEntry(source)), (1, AtEntry(target)), (-1, Value(source)), (-1, Value(target))];
    let expected = vec![
        guess(&conserved, Relation::Congruent { bits: 32 }),
        guess(&[(1, AtEntry(source)), (-1, Value(source))], Relation::AtMost),
        guess(&[(-1, AtEntry(target)), (1, Value(target))], Relation::AtMost),
        guess(&[(1, Value(source)), (-1, Value(n))], Relation::AtMost),
    ];
    assert_eq!(
        method.analysis().loops.into_values().collect::<Vec<_>>(),
        [expected],
        "other guesses"
    );
}
