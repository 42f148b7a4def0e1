//! The links between an integer operation and Z3's answer, each held against its neighbour.
//!
//! `sharpgate-ir` holds its exact operations against Rust's. Here the encoding is held against
//! those, the simplifier against plain logic, and the evaluator that both rely on against Z3.

mod encoding;
mod evaluator;
mod simplifier;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::term::{Model, Purpose, Term, Terms};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Numbers of every magnitude, and those beside a power of two or its negation.
fn number() -> impl Strategy<Value = i128> {
    let sized = (any::<i64>(), 0..64u32).prop_map(|(bits, dropped)| i128::from(bits >> dropped));
    let boundary = (0..=64u32, -2..=2i128).prop_map(|(power, step)| (1i128 << power) + step);
    prop_oneof![2 => sized, 1 => boundary.clone(), 1 => boundary.prop_map(|it: i128| -it)]
}

fn variables<const N: usize>(terms: &mut Terms, width: u32) -> [Term; N] {
    [(); N].map(|()| terms.variable(width, Purpose::Scalar, false))
}

fn evaluate(terms: &Terms, values: &[(Term, i128)]) -> Model {
    terms.evaluate(|variable, _| {
        values.iter().find(|it| it.0 == variable).expect("each variable has a value").1 as u128
    })
}
