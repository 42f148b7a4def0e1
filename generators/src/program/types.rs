//! The types that a generated program can mention.

use serde::{Deserialize, Serialize};

/// An integral type. The front end has its own, and the two stay apart on purpose: a mistake that
/// the verifier shared with its oracle would go unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Integer {
    SByte,
    Byte,
    Short,
    UShort,
    Char,
    Int,
    UInt,
    Long,
    ULong,
}

impl Integer {
    /// The least and the greatest value.
    pub fn range(self) -> (i128, i128) {
        match self {
            Self::SByte => (i8::MIN.into(), i8::MAX.into()),
            Self::Byte => (0, u8::MAX.into()),
            Self::Short => (i16::MIN.into(), i16::MAX.into()),
            Self::UShort | Self::Char => (0, u16::MAX.into()),
            Self::Int => (i32::MIN.into(), i32::MAX.into()),
            Self::UInt => (0, u32::MAX.into()),
            Self::Long => (i64::MIN.into(), i64::MAX.into()),
            Self::ULong => (0, u64::MAX.into()),
        }
    }

    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::SByte => "sbyte",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::UShort => "ushort",
            Self::Char => "char",
            Self::Int => "int",
            Self::UInt => "uint",
            Self::Long => "long",
            Self::ULong => "ulong",
        }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        let (least, greatest) = self.range();
        least <= value && value <= greatest
    }

    pub(crate) fn width(self) -> u32 {
        let (least, greatest) = self.range();
        (greatest - least).count_ones()
    }

    pub(crate) fn truncate(self, value: i128) -> i128 {
        let (least, greatest) = self.range();
        (value.wrapping_sub(least) & (greatest - least)) + least
    }

    /// Whether C# converts every value of this type to `target` without a cast.
    pub(crate) fn widens_to(self, target: Self) -> bool {
        let (least, greatest) = self.range();
        self == target || target != Self::Char && target.holds(least) && target.holds(greatest)
    }
}

/// The numbers are positions in `Tree::enums` and `Tree::records`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    #[default]
    Void,
    /// The literal `null`, which has no type in C#.
    Null,
    Bool,
    Integer(Integer),
    Enum(u8, Integer),
    String,
    Object,
    Class(u8),
    Struct(u8),
    Array(Element),
}

/// What an array can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    Bool,
    Integer(Integer),
    Enum(u8, Integer),
    String,
    Object,
    Class(u8),
    Struct(u8),
}

impl From<Element> for Type {
    fn from(element: Element) -> Self {
        match element {
            Element::Bool => Self::Bool,
            Element::Integer(integer) => Self::Integer(integer),
            Element::Enum(id, underlying) => Self::Enum(id, underlying),
            Element::String => Self::String,
            Element::Object => Self::Object,
            Element::Class(id) => Self::Class(id),
            Element::Struct(id) => Self::Struct(id),
        }
    }
}

impl Type {
    pub(crate) const INT: Self = Self::Integer(Integer::Int);

    /// The integer that represents an integral or enum type.
    pub fn integer(self) -> Option<Integer> {
        match self {
            Self::Integer(integer) | Self::Enum(_, integer) => Some(integer),
            _ => None,
        }
    }

    /// The least and the greatest value of a scalar type, with `false` as 0 and `true` as 1.
    pub fn range(self) -> Option<(i128, i128)> {
        if self == Self::Bool { Some((0, 1)) } else { self.integer().map(Integer::range) }
    }

    pub fn is_scalar(self) -> bool {
        matches!(self, Self::Bool | Self::Integer(_) | Self::Enum(..))
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Null | Self::String | Self::Object | Self::Class(_) | Self::Array(_))
    }

    /// The class or struct, as a position in `Tree::records`.
    pub fn record(self) -> Option<usize> {
        match self {
            Self::Class(id) | Self::Struct(id) => Some(id.into()),
            _ => None,
        }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        self.range().is_some_and(|(least, greatest)| least <= value && value <= greatest)
    }

    pub(crate) fn as_element(self) -> Option<Element> {
        Some(match self {
            Self::Bool => Element::Bool,
            Self::Integer(integer) => Element::Integer(integer),
            Self::Enum(id, underlying) => Element::Enum(id, underlying),
            Self::String => Element::String,
            Self::Object => Element::Object,
            Self::Class(id) => Element::Class(id),
            Self::Struct(id) => Element::Struct(id),
            Self::Void | Self::Null | Self::Array(_) => return None,
        })
    }
}

/// An exception class of the `System` namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Exception {
    Any,
    System,
    Arithmetic,
    Overflow,
    DivideByZero,
    NullReference,
    IndexOutOfRange,
    ArrayTypeMismatch,
    InvalidOperation,
    Argument,
    ArgumentNull,
}

impl Exception {
    /// The class name, without its namespace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "Exception",
            Self::System => "SystemException",
            Self::Arithmetic => "ArithmeticException",
            Self::Overflow => "OverflowException",
            Self::DivideByZero => "DivideByZeroException",
            Self::NullReference => "NullReferenceException",
            Self::IndexOutOfRange => "IndexOutOfRangeException",
            Self::ArrayTypeMismatch => "ArrayTypeMismatchException",
            Self::InvalidOperation => "InvalidOperationException",
            Self::Argument => "ArgumentException",
            Self::ArgumentNull => "ArgumentNullException",
        }
    }

    pub fn base(self) -> Option<Self> {
        match self {
            Self::Any => None,
            Self::System => Some(Self::Any),
            Self::Overflow | Self::DivideByZero => Some(Self::Arithmetic),
            Self::ArgumentNull => Some(Self::Argument),
            _ => Some(Self::System),
        }
    }

    /// Whether this is `other` or a subclass of it.
    pub fn is_a(self, other: Self) -> bool {
        self == other || self.base().is_some_and(|base| base.is_a(other))
    }
}
