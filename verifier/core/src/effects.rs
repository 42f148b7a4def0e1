//! Which effects each effect attribute forbids.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, Type};
use sharpgate_ir::{Effect, Origin, Program, Thrown, TypeId, Use};
use sharpgate_lower::{Permission, SYNCHRONIZATION};

use crate::ClaimKind;

/// One effect claim. It looks only at its own kind of effect.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Facet {
    pub kind: ClaimKind,
    pub permission: Permission<TypeId>,
    /// The inputs that may lead to objects.
    pub inputs: Vec<Origin>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conflict {
    None,
    Possible,
    Certain,
}

impl Facet {
    pub(crate) fn conflict(&self, program: &Program, effect: Effect) -> Conflict {
        use ClaimKind::{AllowedCapabilities, AllowedExceptions, EffectContract, Pure};
        let permission = &self.permission;
        let unless = |is_allowed| if is_allowed { Conflict::None } else { Conflict::Certain };
        let conflict = match (self.kind, effect) {
            (ClaimKind::Pure, Effect::ReadsStatic | Effect::Writes | Effect::Synchronizes)
            | (Pure, Effect::UsesCapability(_) | Effect::Nondeterministic)
            | (Pure, Effect::Touches(_, Some(Origin::Captured | Origin::Ambient)))
            | (ClaimKind::ZeroAllocations, Effect::Allocates)
            | (ClaimKind::DoesNotThrow, Effect::Throws(_)) => Conflict::Certain,
            (Pure | AllowedCapabilities | EffectContract, Effect::UsesAnyCapability) => {
                Conflict::Possible
            }
            (AllowedCapabilities | EffectContract, Effect::Synchronizes) => {
                unless(permission.capabilities & SYNCHRONIZATION != 0)
            }
            (AllowedCapabilities | EffectContract, Effect::UsesCapability(flag)) => {
                unless(permission.capabilities & flag != 0)
            }
            (AllowedExceptions | EffectContract, Effect::Throws(thrown)) => {
                self.exception(program, thrown)
            }
            (EffectContract, Effect::Allocates) => unless(permission.allows_allocation()),
            (EffectContract, Effect::Nondeterministic) => {
                unless(permission.allows_nondeterminism())
            }
            (EffectContract, Effect::ReadsStatic) => {
                unless(permission.allows(Use::Read, Origin::Static))
            }
            (EffectContract, Effect::Touches(what, Some(origin))) => {
                unless(permission.allows(what, origin))
            }
            (EffectContract, Effect::Touches(what, None)) => self.any_object(what),
            _ => Conflict::None,
        };
        if conflict == Conflict::Certain && self.permission.is_partial {
            Conflict::Possible
        } else {
            conflict
        }
    }

    /// A run that keeps to its contract finds objects only in its inputs and in what it may read.
    fn any_object(&self, what: Use) -> Conflict {
        let is_source = |origin: &Origin| match origin {
            Origin::Receiver | Origin::Argument => self.inputs.contains(origin),
            _ => self.permission.allows(Use::Read, *origin),
        };
        let mut sources = Origin::ALL.into_iter().filter(is_source);
        let is_allowed = sources.all(|origin| self.permission.allows(what, origin));
        if is_allowed { Conflict::None } else { Conflict::Possible }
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

pub(crate) fn input_origins(code: &Compilation, method: MethodId) -> Vec<Origin> {
    let is_scalar =
        |ty: &Type| matches!(ty, Type::Bool | Type::Real(_)) || code.integer_of(ty).is_some();
    let has_arguments =
        !code[method].parameters.iter().all(|each| is_scalar(&each.ty) && !each.is_by_reference());
    let receiver = (!code[method].is_static).then_some(Origin::Receiver);
    receiver.into_iter().chain(has_arguments.then_some(Origin::Argument)).collect()
}

/// What a method does when it has the effect: "throws `OverflowException`".
pub(crate) fn describe(program: &Program, effect: Effect) -> (&'static str, String) {
    match effect {
        Effect::ReadsStatic => ("read", "static state".to_owned()),
        Effect::Writes => ("write", "state that it did not create".to_owned()),
        Effect::Allocates => ("allocate", "an object".to_owned()),
        Effect::Synchronizes => ("take", "a lock".to_owned()),
        Effect::UsesAnyCapability => ("use", "any capability".to_owned()),
        Effect::UsesCapability(_) => ("use", "a capability that is not allowed".to_owned()),
        Effect::Nondeterministic => ("behave", "differently from call to call".to_owned()),
        Effect::Touches(what, origin) => {
            let state = match origin {
                Some(Origin::Receiver) => "the state of the receiver",
                Some(Origin::Argument) => "the state of an argument",
                Some(Origin::Captured) => "captured state",
                Some(Origin::Static) => "static state",
                Some(Origin::Ambient) => "ambient state",
                None => "an object of unknown origin",
            };
            (if what == Use::Read { "read" } else { "write" }, state.to_owned())
        }
        Effect::Throws(thrown) => ("throw", format!("`{}`", program[thrown.ty].name)),
    }
}
