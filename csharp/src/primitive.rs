//! C#'s fixed-width integer types.

/// An integral type. `char` is one; `nint` and `nuint` are not, as their width is unknown.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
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
    pub fn bits(self) -> u32 {
        match self {
            Self::SByte | Self::Byte => 8,
            Self::Short | Self::UShort | Self::Char => 16,
            Self::Int | Self::UInt => 32,
            Self::Long | Self::ULong => 64,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::SByte | Self::Short | Self::Int | Self::Long)
    }

    pub fn minimum(self) -> i128 {
        if self.is_signed() { -(1 << (self.bits() - 1)) } else { 0 }
    }

    pub fn maximum(self) -> i128 {
        self.minimum() + (1 << self.bits()) - 1
    }

    pub fn contains(self, value: i128) -> bool {
        (self.minimum()..=self.maximum()).contains(&value)
    }

    /// The value that an unchecked conversion to this type gives.
    pub fn wrap(self, value: i128) -> i128 {
        value.wrapping_sub(self.minimum()).rem_euclid(1 << self.bits()) + self.minimum()
    }

    pub fn keyword(self) -> &'static str {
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
}
