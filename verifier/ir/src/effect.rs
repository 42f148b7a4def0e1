//! What a run can do that a claim may forbid, and what is believed of code that is not run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::Thrown;

/// Something that a run does, and that some claim may forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Effect {
    ReadsStatic,
    /// Writes a static field, or an object that existed at entry.
    Writes,
    Allocates,
    Synchronizes,
    /// Uses capabilities that are not known.
    UsesAnyCapability,
    Throws(Thrown),
    /// Reads or writes state. Without an origin, that of an object which may have any.
    Touches(Use, Option<Origin>),
    /// One flag of `SharpProofCapability`.
    UsesCapability(u32),
    Nondeterministic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Use {
    Read,
    Write,
}

/// What state is reached from, in the order of `SharpProofEffect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    Receiver,
    Argument,
    Captured,
    Static,
    Ambient,
}

impl Origin {
    pub const ALL: [Self; 5] =
        [Self::Receiver, Self::Argument, Self::Captured, Self::Static, Self::Ambient];
}

/// What an external operation may do, and what is known of its result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Behaviour {
    /// A noun phrase for messages.
    pub what: String,
    /// With `Writes`, it may change any memory.
    pub effects: BTreeSet<Effect>,
    /// It writes state of its receiver that the source cannot name.
    pub writes_receiver: bool,
    pub result_is_not_null: bool,
    pub result_is_empty: bool,
    pub basis: Basis,
}

impl Behaviour {
    /// Whether a replay can pass over it. What is merely trusted may never return.
    pub fn is_replayable(&self) -> bool {
        let is_harmless =
            |effect: &Effect| matches!(effect, Effect::Allocates | Effect::ReadsStatic);
        self.basis != Basis::Trust && self.effects.iter().all(is_harmless)
    }
}

/// Why a behaviour is believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basis {
    /// It follows from the source and the language, or allows everything.
    #[default]
    Worst,
    /// A row of the library's specifications.
    Specification,
    /// The user vouches for it.
    Trust,
}
