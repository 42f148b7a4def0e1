//! Candidate loop invariants, from a fixpoint over intervals, octagons and polyhedra.
//!
//! The facts of those three domains hold on every run. Those of `Wrapping` are guesses. Whatever
//! passes a cap or overflows is dropped, and work is counted, so any function is cheap.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod affine;
mod analysis;
mod census;
mod facts;
mod fixpoint;
mod flow;
mod guesses;
mod intervals;
mod linear;
mod octagon;
mod polyhedron;
mod simplex;
mod state;
#[cfg(test)]
mod tests;
mod transfer;

use std::collections::BTreeMap;

pub use analysis::analyse;
pub use census::Census;
use sharpgate_ir::{BlockId, Register};

/// The weakest domain that can hold a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Domain {
    Intervals,
    Octagons,
    Polyhedra,
    /// A guess that ignores wrapping, and may be false.
    Wrapping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Value(Register),
    /// Null, and an object without a length, may be given any fixed length that an array can have.
    Length(Register),
    /// The register's value when the loop was entered.
    AtEntry(Register),
}

/// Over mathematical integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    Equal,
    /// Equal modulo `2^bits`.
    Congruent {
        bits: u32,
    },
}

/// The sum of the terms stands in the relation to the bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub terms: Vec<(i128, Symbol)>,
    pub relation: Relation,
    pub bound: i128,
    pub domain: Domain,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// By loop head, weakest domain first. A loop that cannot be reached is left out.
    pub loops: BTreeMap<BlockId, Vec<Fact>>,
    pub census: Census,
}
