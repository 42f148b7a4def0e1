//! How well a variant is known to mean what its baseline means.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equivalence {
    pub kind: EquivalenceKind,
    /// How many calls were made, why none was, or what differs. May be empty.
    pub detail: String,
}

/// From the strongest. Both sides are optimised builds in which conditional calls are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EquivalenceKind {
    IdenticalAssembly,
    /// Every declaration is alike, with its tokens resolved.
    IdenticalIl,
    EqualBehaviour,
    /// Nothing but the rewrite's own guard says so.
    Guard,
    /// They were seen to differ, so the rewrite is wrong.
    Differs,
}

impl fmt::Display for Equivalence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            EquivalenceKind::IdenticalAssembly => "identical assembly",
            EquivalenceKind::IdenticalIl => "identical IL, with tokens resolved",
            EquivalenceKind::EqualBehaviour => "equal behaviour when run",
            EquivalenceKind::Guard => "the rewrite's guard alone",
            EquivalenceKind::Differs => "none, for they differ",
        })?;
        match self.detail.as_str() {
            "" => Ok(()),
            detail => write!(f, " ({detail})"),
        }
    }
}
