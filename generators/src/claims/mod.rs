//! The claims that a generated program makes, and which of them the verifier promises to decide.

mod subset;

use serde::{Deserialize, Serialize};

pub use subset::could_be_violated;
pub(crate) use subset::is_promised;

use crate::program::tree::{Binary, Effect, Expression, Kind, Tree};

/// The serialised names are those of the verifier's report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClaimKind {
    Postcondition,
    Precondition,
    Pure,
    ZeroAllocations,
    DoesNotThrow,
    AllowedExceptions,
    AllowedCapabilities,
}

impl ClaimKind {
    pub fn of(effect: &Effect) -> Self {
        match effect {
            Effect::Pure => Self::Pure,
            Effect::ZeroAllocations => Self::ZeroAllocations,
            Effect::DoesNotThrow => Self::DoesNotThrow,
            Effect::AllowedExceptions(_) => Self::AllowedExceptions,
            Effect::AllowedCapabilities { .. } => Self::AllowedCapabilities,
        }
    }
}

/// Where in the entry's tree a claim is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    /// A position in `Contract::effects`.
    Effect(usize),
    ReturnAttribute,
    /// A position in `Contract::ensures`.
    Ensures(usize),
    /// The `site` of a call.
    Call(usize),
}

/// One claim in a printed program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Claim {
    pub site: Site,
    pub kind: ClaimKind,
    /// The method that makes the claim. For a precondition, the caller.
    pub method: &'static str,
    /// Of the clause, the attribute or the call, from 1. Only calls can share a line.
    pub line: usize,
    /// Of the first character of the clause, the attribute's name or the call, from 1.
    pub column: usize,
    /// Whether it lies in the subset where Unknown is a loss of precision.
    pub promised: bool,
}

/// Fitting gives `x == a || x == a` when there are fewer values than limits. This drops the repeats.
pub fn drop_repeated_alternatives(tree: &mut Tree) {
    for contract in tree.methods.iter_mut().map(|method| &mut method.contract) {
        contract.requires.iter_mut().chain(&mut contract.ensures).for_each(drop_repeats);
    }
}

fn drop_repeats(clause: &mut Expression) {
    let Kind::Binary(Binary::OrElse, earlier, last) = &mut clause.kind else { return };
    drop_repeats(earlier);
    let Kind::Threshold(Binary::Equal, subject, limit) = &last.kind else {
        return drop_repeats(last);
    };
    let previous = match &earlier.kind {
        Kind::Binary(Binary::OrElse, _, previous) => previous,
        _ => earlier,
    };
    if matches!(&previous.kind, Kind::Threshold(Binary::Equal, same, known) if same == subject && known.value == limit.value)
    {
        *clause = (**earlier).clone();
    }
}
