//! Work is counted, and running out of it costs only facts.

use super::gamma::assert_inside;
use super::{Method, method};
use crate::Domain;
use crate::analysis::observe;
use crate::fixpoint::{BUDGET, Observer};
use crate::state::State;

struct Blind;

impl Observer for Blind {
    fn point(&mut self, _: sharpgate_ir::BlockId, _: usize, _: &mut [State]) {}
}

fn work(method: &Method) -> usize {
    observe(&method.program, method.function(), &[], &mut Blind)
}

#[test]
fn a_deep_nest_stops_at_the_budget_and_stays_sound() {
    let heads: String =
        (0..14).map(|at| format!("for (int i{at} = 0; i{at} < n; i{at}++) ")).collect();
    let method = method(&format!("int M(int n) {{ int k = 0; {heads} k++; return k; }}"));
    let work = work(&method);
    assert!((BUDGET..BUDGET + BUDGET / 4).contains(&work), "the work is {work}");
    assert_inside(&method, 4);
}

#[test]
fn a_method_of_two_thousand_lines_stays_within_the_budget() {
    let lines = |at: usize| {
        format!(
            "int v{at} = 0;\nfor (int i = 0; i < items.Length; i++)\nif (items[i] > {at})\nv{at}++;\n"
        )
    };
    let body: String =
        (0..400).map(lines).chain((0..400).map(|at| format!("items[0] ^= v{at};\n"))).collect();
    let method = method(&format!("void M(int[] items) {{ {body} }}"));
    let work = work(&method);
    assert!(work < 2 * BUDGET, "the work is {work}");
    let loops = method.analysis().loops;
    assert_eq!(loops.len(), 400);
    assert!(loops.values().all(|facts| facts.len() <= 40));
    assert!(loops.values().next().unwrap().iter().any(|fact| fact.domain == Domain::Octagons));
}
