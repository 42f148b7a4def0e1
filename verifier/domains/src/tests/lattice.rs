//! The laws of the domains, judged on every point of a small cube.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sharpgate_ir::Integer;

use super::{form, satisfies, value_of};
use crate::affine::Equalities;
use crate::linear::{Linear, Variable};
use crate::polyhedron::Polyhedron;

const fn variable(index: u32) -> Variable {
    Variable::Value(index, Integer::Long)
}

const AXES: [Variable; 3] = [variable(0), variable(1), variable(2)];
const RADIUS: i128 = 2;

type Point = [(Variable, i128); 3];

fn inside(constraints: impl IntoIterator<Item = Linear>) -> Vec<Point> {
    let (constraints, side) = (Vec::from_iter(constraints), || -RADIUS..=RADIUS);
    let cube = side().flat_map(|x| side().flat_map(move |y| side().map(move |z| [x, y, z])));
    let points = cube.map(|values| [0, 1, 2].map(|axis| (AXES[axis], values[axis])));
    points.filter(|point| satisfies(&constraints, point)).collect()
}

fn points(polyhedron: &Polyhedron) -> Vec<Point> {
    inside(polyhedron.constraints())
}

fn covers(outer: &Polyhedron, inner: &[Point]) -> bool {
    let constraints: Vec<Linear> = outer.constraints().collect();
    inner.iter().all(|point| satisfies(&constraints, point))
}

fn within_cube(constraints: &[Linear]) -> Polyhedron {
    let faces =
        AXES.into_iter().flat_map(|axis| [1, -1].map(|sign| form(&[(sign, axis)], -RADIUS)));
    let mut polyhedron = Polyhedron::default();
    faces.chain(constraints.iter().cloned()).for_each(|form| polyhedron.assume(form));
    polyhedron
}

fn any_form(largest: i128) -> impl Strategy<Value = Linear> {
    ([(); 3].map(|()| -largest..=largest), -3..=1i128).prop_map(|(factors, constant)| {
        form(&[0, 1, 2].map(|at| (factors[at], AXES[at])), constant)
    })
}

fn octagonal() -> impl Strategy<Value = Linear> {
    any_form(1).prop_filter("octagonal", Linear::is_octagonal)
}

fn constraints() -> impl Strategy<Value = Vec<Linear>> {
    let one = prop_oneof![octagonal(), any_form(3)];
    let some = (one, prop::bool::weighted(0.25)).prop_map(|(form, is_equality)| {
        is_equality.then(|| form.negated()).into_iter().chain([form]).collect::<Vec<_>>()
    });
    prop::collection::vec(some, 0..4).prop_map(|it| it.concat())
}

fn polyhedra() -> impl Strategy<Value = Polyhedron> {
    constraints().prop_map(|it| within_cube(&it))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn assuming_keeps_just_the_solutions(constraints in constraints()) {
        let kept = points(&within_cube(&constraints));
        prop_assert!(kept == inside(constraints), "other points are kept");
    }

    #[test]
    fn an_octagon_is_tightly_closed(constraints in prop::collection::vec(octagonal(), 0..6), direction in octagonal()) {
        let octagon = within_cube(&constraints).octagon;
        let farthest = inside(constraints).iter().map(|it| value_of(&direction, it)).max();
        let bound = (!octagon.is_empty).then(|| octagon.maximum(&direction));
        prop_assert!(bound >= farthest, "the closure is too tight");
        prop_assert!(bound == farthest, "the closure is too loose");
    }

    #[test]
    fn a_maximum_is_an_upper_bound(a in polyhedra(), direction in any_form(5)) {
        let bound = a.maximum(&direction);
        prop_assert!(points(&a).iter().all(|it| value_of(&direction, it) <= bound), "a point lies above");
    }

    #[test]
    fn a_join_is_an_upper_bound(a in polyhedra(), b in polyhedra()) {
        for joined in [a.join(&b), a.join_with_slopes(&b)] {
            prop_assert!(covers(&joined, &points(&a)) && covers(&joined, &points(&b)), "the join loses a point");
        }
    }

    #[test]
    fn a_join_is_idempotent_and_commutative_with_a_unit_and_a_top(a in polyhedra(), b in polyhedra()) {
        prop_assert_eq!(points(&a.join(&a)), points(&a));
        prop_assert_eq!(points(&a.join(&b)), points(&b.join(&a)));
        prop_assert_eq!(points(&a.join(&Polyhedron::empty())), points(&a));
        prop_assert_eq!(a.join(&Polyhedron::default()).constraints().count(), 0);
    }

    #[test]
    fn a_join_of_octagons_is_associative_and_least(sides in [(); 3].map(|()| prop::collection::vec(octagonal(), 0..4))) {
        let [a, b, c] = sides.map(|it| within_cube(&it).octagon);
        prop_assume!(!a.is_empty && !b.is_empty && !c.is_empty);
        let (left, right) = (a.join(&b).join(&c), a.join(&b.join(&c)));
        let literals = AXES.into_iter().flat_map(|axis| [(1, axis), (-1, axis)]);
        for (first, second) in literals.clone().flat_map(|a| literals.clone().map(move |b| (a, b))) {
            let direction = form(&[first, second], 0);
            let least = [&a, &b, &c].map(|it| it.maximum(&direction)).into_iter().max().unwrap();
            prop_assert_eq!([left.maximum(&direction), right.maximum(&direction)], [least; 2]);
        }
    }

    #[test]
    fn a_meet_is_the_intersection_and_absorbs_a_join(a in polyhedra(), b in polyhedra()) {
        prop_assert_eq!(points(&a.meet(&b)), inside(a.constraints().chain(b.constraints())));
        prop_assert_eq!(points(&a.join(&b).meet(&a)), points(&a));
    }

    #[test]
    fn inclusion_is_reflexive_and_true(a in polyhedra(), b in polyhedra()) {
        prop_assert!(a.includes(&a));
        prop_assert!(!a.includes(&b) || covers(&a, &points(&b)), "a false inclusion");
    }

    #[test]
    fn a_widening_is_an_upper_bound(a in polyhedra(), b in polyhedra(), admits_rows: bool) {
        let widened = a.widen(&b, admits_rows);
        prop_assert!(covers(&widened, &points(&a)) && covers(&widened, &points(&b)), "the widening loses a point");
    }

    #[test]
    fn widening_comes_to_rest(start in polyhedra(), step in [(); 3].map(|()| -2..=2i128)) {
        let moved = |by: i128| {
            let shift = |form: Linear| {
                let distance: i128 = (0..3).map(|at| form.coefficient(AXES[at]) * step[at]).sum();
                form.offset(-by * distance)
            };
            let mut moved = Polyhedron::default();
            start.constraints().for_each(|form| moved.assume(shift(form)));
            moved
        };
        let widened = (1..10).fold(start.clone(), |old, by| old.widen(&moved(by), false));
        prop_assert!(widened.includes(&moved(1000)), "the widening goes on");
    }

    #[test]
    fn a_projection_forgets_its_variable_and_loses_no_point(a in polyhedra(), axis in 0..3usize) {
        let mut projected = a.clone();
        projected.project(AXES[axis]);
        prop_assert!(!projected.variables().contains(&AXES[axis]), "the variable stays");
        prop_assert!(covers(&projected, &points(&a)), "the projection loses a point");
    }

    #[test]
    fn equalities_join_to_those_of_both(sides in [(); 2].map(|()| prop::collection::vec(any_form(2), 0..3)), shared in any_form(2)) {
        let [a, b] = sides.map(|rows| [shared.clone()].into_iter().chain(rows).collect::<Equalities>());
        let solutions = |it: &Equalities| inside(it.rows().iter().flat_map(|row| [row.clone(), row.negated()]));
        let joined = solutions(&a.join(&b));
        prop_assert!(solutions(&a).iter().chain(&solutions(&b)).all(|it| joined.contains(it)), "the hull loses a point");
        prop_assert!(shared.terms.is_empty() || joined.iter().all(|it| value_of(&shared, it) == 0));
    }
}

#[test]
fn a_projection_keeps_what_followed_through_its_variable() {
    let ([x, y, z], mut polyhedron) = (AXES, Polyhedron::default());
    polyhedron.assume(form(&[(2, x), (-3, y)], 0));
    polyhedron.assume(form(&[(1, y), (-5, z)], -4));
    polyhedron.project(y);
    assert!(polyhedron.implies(&form(&[(2, x), (-15, z)], -12)));
    assert!(!polyhedron.implies(&form(&[(2, x), (-15, z)], -11)));
}

#[test]
fn a_row_that_overflows_is_dropped() {
    let ([x, y, z], large, mut polyhedron) = (AXES, (1 << 31) - 1, Polyhedron::default());
    polyhedron.assume(form(&[(large, x), (-(large - 1), y)], 0));
    polyhedron.assume(form(&[(large - 2, y), (-(large - 4), z)], 0));
    assert_eq!(polyhedron.rows().len(), 2);
    polyhedron.project(y);
    assert_eq!(polyhedron.rows(), [], "a row that is too large stays");
    assert!(covers(&polyhedron, &[AXES.map(|axis| (axis, 0))]));
}

#[test]
fn the_caps_drop_constraints_and_add_none() {
    let point: Vec<(Variable, i128)> =
        (0..30).map(|at| (variable(at), i128::from(at * at))).collect();
    let (mut polyhedron, mut given) = (Polyhedron::default(), 0);
    for (index, &(first, _)) in point.iter().enumerate() {
        for (factor, &(second, _)) in [1, -1, 2].into_iter().cycle().zip(&point[..index]) {
            let direction = form(&[(1, first), (factor, second)], 0);
            polyhedron.assume(direction.clone().offset(-value_of(&direction, &point)));
            given += 1;
        }
    }
    let kept: Vec<Linear> = polyhedron.constraints().collect();
    assert!(
        kept.len() < given / 2 + 30 && polyhedron.rows().len() <= 12,
        "{} are kept",
        kept.len()
    );
    assert!(satisfies(&kept, &point));
}
