//! Which effects each of the five effect attributes forbids.

use sharpgate_ir::{Effect, Program, Thrown, TypeId};

use crate::ClaimKind;
use crate::claim::Permission;

const SYNCHRONIZATION: i128 = 2048;

/// One effect claim. It looks only at its own kind of effect.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Facet {
    pub kind: ClaimKind,
    pub permission: Permission<TypeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conflict {
    None,
    Possible,
    Certain,
}

impl Facet {
    pub(crate) fn conflict(&self, program: &Program, effect: Effect) -> Conflict {
        let conflict = match (self.kind, effect) {
            (ClaimKind::Pure, Effect::ReadsStatic | Effect::Writes | Effect::Synchronizes)
            | (ClaimKind::ZeroAllocations, Effect::Allocates)
            | (ClaimKind::DoesNotThrow, Effect::Throws(_)) => Conflict::Certain,
            (ClaimKind::Pure | ClaimKind::AllowedCapabilities, Effect::UsesAnyCapability) => {
                Conflict::Possible
            }
            (ClaimKind::AllowedCapabilities, Effect::Synchronizes)
                if self.permission.capabilities & SYNCHRONIZATION == 0 =>
            {
                Conflict::Certain
            }
            (ClaimKind::AllowedExceptions, Effect::Throws(thrown)) => {
                self.exception(program, thrown)
            }
            _ => Conflict::None,
        };
        if conflict == Conflict::Certain && self.permission.is_partial {
            Conflict::Possible
        } else {
            conflict
        }
    }

    fn exception(&self, program: &Program, thrown: Thrown) -> Conflict {
        let allowed = &self.permission.exceptions;
        let is_kind_of =
            |class: TypeId, base: TypeId| class == base || program[class].bases.contains(&base);
        let may_be_allowed = |&class: &TypeId| {
            program[thrown.ty].has_unseen_base
                || (!thrown.is_exact
                    && (is_kind_of(class, thrown.ty) || program[class].has_unseen_base))
        };
        if allowed.iter().any(|&class| is_kind_of(thrown.ty, class)) {
            Conflict::None
        } else if allowed.iter().any(may_be_allowed) {
            Conflict::Possible
        } else {
            Conflict::Certain
        }
    }
}

/// What a method does when it has the effect: "throws `OverflowException`".
pub(crate) fn describe(program: &Program, effect: Effect) -> (&'static str, String) {
    match effect {
        Effect::ReadsStatic => ("read", "static state".to_owned()),
        Effect::Writes => ("write", "state that it did not create".to_owned()),
        Effect::Allocates => ("allocate", "an object".to_owned()),
        Effect::Synchronizes => ("take", "a lock".to_owned()),
        Effect::UsesAnyCapability => ("use", "any capability".to_owned()),
        Effect::Throws(thrown) => ("throw", format!("`{}`", program[thrown.ty].name)),
    }
}
