//! The domains are not inert.

use sharpgate_ir::{Gap, GapKind, Integer, Reach, Terminator};

use super::{LOOPS, Method, form, method, methods, satisfies};
use crate::analysis::observe;
use crate::fixpoint::{Head, Observer};
use crate::flow::{edges, is_dead_end};
use crate::intervals::Intervals;
use crate::linear::{Linear, Variable};
use crate::state::State;
use crate::{Census, Domain, Fact, Relation, Symbol, simplex};

/// How many checks of an index or for overflow there are, and how many of them may fail.
fn checks(method: &Method) -> (usize, usize) {
    let (function, points) = (method.function(), method.points());
    let (mut all, mut open) = (0, 0);
    for (&(id, index), states) in &points.0 {
        let block = &function.blocks[id.0];
        for edge in edges(block).into_iter().filter(|_| index == block.instructions.len()) {
            let target = &function.blocks[edge.target.0];
            if let (Terminator::Throw(thrown, _), Some((guard, truth))) =
                (&target.terminator.0, edge.guard)
                && is_dead_end(target)
                && ["IndexOutOfRangeException", "OverflowException"]
                    .iter()
                    .any(|it| method.program[thrown.ty].name.ends_with(it))
            {
                let may_fail = |mut state: State| {
                    state.assume(Variable::of(function, guard).unwrap(), truth);
                    !state.values.is_empty()
                };
                all += 1;
                open += usize::from(states.iter().cloned().any(may_fail));
            }
        }
    }
    (all, open)
}

#[test]
fn the_fixtures_keep_their_bounds_and_postconditions() {
    let mut all_checks = 0;
    for method in methods(LOOPS) {
        let (all, open) = checks(&method);
        assert_eq!(open, 0, "{}: a check may fail", method.name);
        let broken = method.points().at_constant(method.function(), -99);
        assert!(broken.is_empty(), "{}: the postcondition may fail", method.name);
        all_checks += all;
    }
    assert!(all_checks > 40, "{all_checks}");
}

#[test]
fn a_check_or_a_postcondition_that_can_fail_stays_open() {
    let method = method(
        "int M(int[] a) { int i = 0; while (i <= a.Length) a[i++] = 0; if (i > 0) return -99; return 0; }",
    );
    assert_eq!(checks(&method), (1, 1));
    let method = super::method(
        "int M(int n) { int i = 0; while (i < n) i += 2; if (i != n) return -99; return 0; }",
    );
    assert!(!method.points().at_constant(method.function(), -99).is_empty());
}

fn constraints_of(method: &Method, fact: &Fact) -> Vec<Linear> {
    let term = |&(factor, symbol): &(i128, Symbol)| match symbol {
        Symbol::Value(it) | Symbol::Length(it) => {
            (factor, Variable::of(method.function(), it).unwrap())
        }
        Symbol::AtEntry(_) => panic!("only a guess speaks of the entry"),
    };
    let row = form(&fact.terms.iter().map(term).collect::<Vec<_>>(), -fact.bound);
    (fact.relation == Relation::Equal).then(|| row.negated()).into_iter().chain([row]).collect()
}

#[test]
fn the_facts_say_all_that_the_invariant_does() {
    struct Compare<'a>(&'a Method, usize);
    impl Observer for Compare<'_> {
        fn point(&mut self, _: sharpgate_ir::BlockId, _: usize, _: &mut [State]) {}

        fn head(&mut self, head: Head<'_>) {
            let facts = &self.0.analysis().loops[&head.block];
            let sound = facts.iter().filter(|fact| fact.domain != Domain::Wrapping);
            let mut stated: Vec<Linear> = sound.flat_map(|it| constraints_of(self.0, it)).collect();
            let changes = |form: &Linear| form.variables().any(|it| head.assigned.contains(&it));
            assert!(
                stated
                    .iter()
                    .all(|it| changes(it) && it.variables().all(head.liveness.at(head.block)))
            );
            stated.extend(head.invariant.constraints().filter(|it| !changes(it)));
            for form in head.invariant.constraints() {
                let excess = simplex::maximum(
                    &form,
                    &stated.iter().collect::<Vec<_>>(),
                    &Intervals::default(),
                );
                assert!(excess <= 0, "{}: the facts lack {form:?}", self.0.name);
                self.1 += 1;
            }
        }
    }
    for method in methods(LOOPS) {
        let mut compare = Compare(&method, 0);
        observe(&method.program, method.function(), &method.callable.assumptions, &mut compare);
        assert!(compare.1 > 0, "{} has no invariant", method.name);
    }
}

#[test]
fn a_plain_loop_has_just_two_facts() {
    let method = method(
        "int M(int[] items, int i) { for (i = 0; i < items.Length; i++) items[i] = 0; return 0; }",
    );
    let [items, i] = [0, 1].map(|index| method.function().inputs[index].register);
    let fact = |terms, domain| Fact { terms, relation: Relation::AtMost, bound: 0, domain };
    let expected = vec![
        fact(vec![(-1, Symbol::Value(i))], Domain::Intervals),
        fact(vec![(1, Symbol::Value(i)), (-1, Symbol::Length(items))], Domain::Octagons),
    ];
    assert_eq!(
        method.analysis().loops.into_values().collect::<Vec<_>>(),
        [expected],
        "other facts"
    );
}

#[test]
fn polyhedra_prove_a_sum_that_no_octagon_can() {
    let method = method(
        "int M(int x, int y, int z, int coins) { x = y = z = 0;
            while (z < 100) { if ((coins >> z & 1) > 0) x++; else y++; z++; } return 0; }",
    );
    let [x, y, z] = [0, 1, 2].map(|index| method.input(index));
    let facts = method.analysis().loops.into_values().next().unwrap();
    let of = |domains: &[Domain]| -> Vec<Linear> {
        let chosen = facts.iter().filter(|fact| domains.contains(&fact.domain));
        chosen.flat_map(|fact| constraints_of(&method, fact)).collect()
    };
    let witness = [(x, 0), (y, 0), (z, 1)];
    assert!(satisfies(&of(&[Domain::Intervals, Domain::Octagons]), &witness));
    assert!(!satisfies(&of(&[Domain::Polyhedra]), &witness));
    let sum = form(&[(1, x), (1, y), (-1, z)], 0);
    assert!([sum.negated(), sum].iter().all(|half| of(&[Domain::Polyhedra]).contains(half)));

    // Nor could a better octagon: in each direction, some state that is reached lies as far out.
    let reached =
        (0..=100).flat_map(|sum| [0, sum].map(|left| [(x, left), (y, sum - left), (z, sum)]));
    let literals = [x, y, z].into_iter().flat_map(|it| [(1, it), (-1, it)]);
    for (first, second) in literals.clone().flat_map(|a| literals.clone().map(move |b| (a, b))) {
        let direction = form(&[first, second], 0);
        let farthest = reached.clone().map(|it| super::value_of(&direction, &it)).max().unwrap();
        assert!(super::value_of(&direction, &witness) <= farthest);
    }
}

#[test]
fn a_clause_that_ends_in_a_gap_rules_out_nothing_there() {
    let mut method = method("int M(int n) { Contract.Requires(n > 5 || n == 1); return 77; }");
    let least = |method: &Method| {
        method.points().at_constant(method.function(), 77).minimum(&method.input(0).into())
    };
    assert_eq!(least(&method), 1);
    let clause = &mut method.program.functions[method.callable.assumptions[0].0];
    let second = clause.blocks.iter_mut().find(|it| matches!(it.terminator.0, Terminator::Jump(_)));
    let gap = Gap { what: String::new(), kind: GapKind::Contract, reach: Reach::EVERYTHING };
    second.unwrap().terminator.0 = Terminator::Gap(Box::new(gap));
    assert_eq!(least(&method), Integer::Int.minimum(), "too much is assumed");
}

#[test]
fn the_census_counts_only_what_a_weaker_domain_lacks() {
    let domains = |body: &str| {
        let census =
            method(&format!("int M(int a, int b, int c, int[] d) {{ {body} return d[0]; }}"))
                .analysis()
                .census;
        let Census {
            with_intervals,
            with_octagons,
            with_polyhedra,
            facts_over_three_variables,
            ..
        } = census;
        [with_intervals, with_octagons, with_polyhedra, facts_over_three_variables].map(|it| it > 0)
    };
    assert_eq!(
        domains("if (a > 0 && b < 0) c = 1; d[0] = a;")[1..],
        [false; 3],
        "the census is inflated"
    );
    assert_eq!(domains("if (a < b) return 0;")[1..], [true, false, false]);
    assert_eq!(domains("if ((long)a + b < c) return 0;")[2..], [true; 2]);
    assert_eq!(
        method("int M(int a, int b) { if (a == b) return a; return b; }")
            .analysis()
            .census
            .with_intervals,
        0
    );
    let census = method("int M(int a, byte b) { return (b + 1) + a; }").analysis().census;
    assert_eq!((census.points, census.additions, census.additions_without_wrap), (1, 2, 1));
}
