//! The facts that only a full compiler has. They guard the rewrites that reach into libraries.
//!
//! As with the other facts, a missing entry means "don't know". Every type is spelled so that it
//! is legal, and means that type, at the place that the entry is about.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer};

use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Details {
    /// 703 for C# 7.3, and 1400 for C# 14.
    pub language_version: u32,
    /// Whether arithmetic is checked where the source does not say.
    pub checks_overflow: bool,
    /// Code whose exact text or shape matters: the program can read it back, it is bound at run
    /// time, or it is bound once for each overload.
    pub verbatim: Vec<Span>,
    /// The calls that are told their line, or the name of the member that they are in.
    pub curious_calls: Vec<Span>,
    /// By the span of an expression that has a value.
    #[serde(deserialize_with = "by_span")]
    pub values: BTreeMap<Span, Value>,
    /// By the span of the name that declares a local, a parameter or a field.
    #[serde(deserialize_with = "by_span")]
    pub variables: BTreeMap<Span, Variable>,
    /// By the span of a name that starts with no qualifier and means a type or a namespace: what
    /// to put before it, such as `global::System.`.
    #[serde(deserialize_with = "by_span")]
    pub qualifiers: BTreeMap<Span, String>,
    /// By the span of a type's whole name: the type as a `using` directive of the file can name it.
    #[serde(deserialize_with = "by_span")]
    pub imports: BTreeMap<Span, String>,
    /// By the span of a call of an extension method, if calling it through its class is the same.
    #[serde(deserialize_with = "by_span")]
    pub extensions: BTreeMap<Span, Extension>,
    pub marks: BTreeSet<(Span, Mark)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Value {
    /// The type before any conversion. `None` for `null`, a lambda and their like.
    pub natural: Option<Type>,
    pub conversion: Conversion,
    /// Of evaluating and converting it.
    pub effect: Effect,
    /// Whether its context may take its address without a word, as an `in` parameter does.
    pub aliased: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Type {
    pub kind: TypeKind,
    /// `None` if it is anonymous, inaccessible or obsolete.
    pub spelling: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum TypeKind {
    /// An integer, `char`, `bool` or enum.
    Integral,
    /// `float`, `double` or `decimal`.
    Real,
    Reference,
    Nullable,
    Struct,
    /// One that is not known to be a reference type.
    TypeParameter,
    /// A ref struct, a pointer or `dynamic`: a variable of these cannot go just anywhere.
    Restricted,
}

/// What the context does to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Conversion {
    Identity,
    /// It depends only on the type and the constant value.
    OfType,
    /// It depends on how the value is written, as for `null`, `new()` or a tuple.
    OfForm,
}

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Effect {
    /// It cannot throw, and reads only variables that change where they are assigned by name.
    Isolated,
    /// It cannot throw and changes nothing, but other code may change what it reads.
    Reads,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Variable {
    pub declared: Type,
    /// Whether the file may write it, other than in its declaration.
    pub reassigned: bool,
    /// Whether a local function may use it.
    pub capturable: bool,
    /// Whether `var` in its declaration gives this type.
    pub inferable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Extension {
    pub class: String,
    /// Whether the receiver needs a `ref` as an argument.
    pub by_reference: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Mark {
    /// A call that has the same target when all its arguments are named.
    Nameable,
    /// A binary operator that is the language's own, and has the same result when mirrored.
    Symmetric,
    /// A comparison whose right operand is a constant that tests alike as a pattern.
    PatternTest,
    /// A comparison of a reference with `null` that runs no operator.
    NullTest,
    /// A simple name of a member of `this`.
    ImplicitThis,
    /// `this.name`, where `name` alone finds the same.
    RedundantThis,
    /// `Type.member`, where `using static` for the type lets `member` find the same, and changes
    /// no other name in the file.
    Importable,
    /// An object creation whose context alone gives its type.
    TargetTyped,
}

fn by_span<'de, D, T>(pairs: D) -> Result<BTreeMap<Span, T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    Vec::deserialize(pairs).map(BTreeMap::from_iter)
}
