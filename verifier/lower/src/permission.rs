//! Reads what `[AllowedCapabilities]`, `[AllowedExceptions]` and `[EffectContract]` allow.

use serde::{Deserialize, Serialize};
use sharpgate_csharp::bind::AttributeValue;
use sharpgate_csharp::symbols::{Attribute, MethodId, Scope, Type, TypeId};
use sharpgate_csharp::{Compilation, Constant};
use sharpgate_ir::{Origin, Use};

// Members of `SharpProofEffect`. Below them are five kinds of read, and then five of write.
const ALLOCATES: u32 = 1 << 10;
const THROWS: u32 = 1 << 11;
const USES_NONDETERMINISM: u32 = 1 << 13;
const ALL_EFFECTS: u32 = (1 << 16) - 1;

// Members of `SharpProofCapability`.
const CLOCK: u32 = 1 << 8;
const RANDOMNESS: u32 = 1 << 9;
pub const SYNCHRONIZATION: u32 = 1 << 11;
const ALL_CAPABILITIES: u32 = (1 << 13) - 1;

/// `Synchronizes`, `UsesNativeCode` and `UsesReflection`, each with the capability that it names.
const SYNONYMS: [(u32, u32); 3] =
    [(1 << 12, SYNCHRONIZATION), (1 << 14, 1 << 12), (1 << 15, 1 << 10)];

/// What an effect attribute allows. Nothing, for most kinds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Permission<Class> {
    pub exceptions: Vec<Class>,
    pub capabilities: u32,
    effects: u32,
    /// Some argument could not be read, so more may be allowed than is listed.
    pub is_partial: bool,
    /// It says `Complete = true`, and only classes of exception can be missing from it.
    pub(crate) is_complete: bool,
    pub is_precondition_free: bool,
}

impl<Class> Default for Permission<Class> {
    fn default() -> Self {
        Self {
            exceptions: Vec::new(),
            capabilities: 0,
            effects: 0,
            is_partial: false,
            is_complete: false,
            is_precondition_free: false,
        }
    }
}

impl<Class> Permission<Class> {
    pub fn allows(&self, what: Use, origin: Origin) -> bool {
        let first = if what == Use::Write { Origin::ALL.len() } else { 0 };
        self.effects & 1 << (first + origin as usize) != 0
    }

    pub fn allows_allocation(&self) -> bool {
        self.effects & ALLOCATES != 0
    }

    pub fn allows_nondeterminism(&self) -> bool {
        self.effects & USES_NONDETERMINISM != 0
    }

    pub fn with_classes<Other>(&self, convert: impl FnMut(&Class) -> Other) -> Permission<Other> {
        let Self { capabilities, effects, is_partial, is_complete, is_precondition_free, .. } =
            *self;
        let exceptions = self.exceptions.iter().map(convert).collect();
        Permission {
            exceptions,
            capabilities,
            effects,
            is_partial,
            is_complete,
            is_precondition_free,
        }
    }
}

impl Permission<TypeId> {
    /// The union of a method's attributes of one class. The error says why one is invalid.
    pub fn of(code: &Compilation, method: MethodId, class: TypeId) -> Result<Self, &'static str> {
        let symbol = &code[method];
        let mut repeats = symbol.attributes.iter().filter(|each| each.class == Some(class));
        let first = repeats.next().ok_or("it is missing")?;
        repeats.try_fold(Self::read(code, symbol.scope, first)?, |mut all, repeat| {
            let one = Self::read(code, symbol.scope, repeat)?;
            all.exceptions.extend(one.exceptions);
            all.capabilities |= one.capabilities;
            all.effects |= one.effects;
            all.is_partial |= one.is_partial;
            all.is_complete &= one.is_complete;
            all.is_precondition_free |= one.is_precondition_free;
            Ok(all)
        })
    }

    pub(crate) fn read(
        code: &Compilation,
        scope: Scope,
        attribute: &Attribute,
    ) -> Result<Self, &'static str> {
        let class = attribute.class.map_or("", |class| code[class].name.as_str());
        let unnamed = match class {
            "AllowedCapabilitiesAttribute" => "capabilities",
            "AllowedExceptionsAttribute" => "exceptionTypes",
            _ => "effects",
        };
        let mut permission = Self::default();
        let (mut is_deterministic, mut lists_exceptions, mut has_unread_flag) = Default::default();
        for (name, value) in code.attribute_values(scope, attribute) {
            use AttributeValue::Constant as Known;
            match (name.as_deref().unwrap_or(unnamed), value) {
                ("exceptionTypes" | "ThrownExceptions", value) => {
                    lists_exceptions = true;
                    permission.add_exception(code, value)?;
                }
                ("capabilities" | "Capabilities", Some(Known(Constant::Integer(bits)))) => {
                    permission.capabilities = among(bits, ALL_CAPABILITIES)?;
                }
                ("effects", Some(Known(Constant::Integer(bits)))) => {
                    permission.effects = among(bits, ALL_EFFECTS)?;
                }
                ("Complete", Some(Known(Constant::Bool(is_so)))) => permission.is_complete = is_so,
                ("IsDeterministic", value) => {
                    has_unread_flag |= value.is_none();
                    is_deterministic = value != Some(Known(Constant::Bool(false)));
                }
                ("PreconditionFree", value) => {
                    permission.is_precondition_free = value != Some(Known(Constant::Bool(false)));
                }
                _ => has_unread_flag = true,
            }
        }
        permission.is_partial |= has_unread_flag;
        permission.is_complete &= !has_unread_flag;
        if class == "EffectContractAttribute" {
            let throws = permission.effects & THROWS != 0;
            if throws != lists_exceptions && !permission.is_partial {
                return Err("'Throws' and 'ThrownExceptions' go together");
            }
            permission.add_synonyms(is_deterministic);
        }
        Ok(permission)
    }

    fn add_exception(
        &mut self,
        code: &Compilation,
        value: Option<AttributeValue>,
    ) -> Result<(), &'static str> {
        let root = code.library_type("System.Exception").expect("the library declares this class");
        match value {
            Some(AttributeValue::Constant(_)) => return Err("null is not a class of exception"),
            Some(AttributeValue::Type(ty))
                if matches!(ty, Type::Array(_) | Type::Void)
                    || code.derives_from(&ty, root) == Some(false) =>
            {
                return Err("it lists a type that is not an exception");
            }
            Some(AttributeValue::Type(Type::Named(id, arguments))) if arguments.is_empty() => {
                self.exceptions.push(id);
            }
            _ => self.is_partial = true,
        }
        Ok(())
    }

    /// A contract can say some things as an effect, as a capability or by a property.
    fn add_synonyms(&mut self, is_deterministic: bool) {
        for (effect, capability) in SYNONYMS {
            if self.effects & effect != 0 {
                self.capabilities |= capability;
            }
        }
        let has_source = self.capabilities & (CLOCK | RANDOMNESS) != 0;
        if self.allows_nondeterminism() && !has_source {
            self.capabilities |= RANDOMNESS;
        }
        if has_source || !is_deterministic {
            self.effects |= USES_NONDETERMINISM;
        }
    }
}

fn among(bits: i128, defined: u32) -> Result<u32, &'static str> {
    let bits = u32::try_from(bits).ok().filter(|bits| bits & !defined == 0);
    bits.ok_or("it sets a flag that is not defined")
}
