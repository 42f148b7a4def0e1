//! Compile-time constants.

/// The value of a constant expression. Its type is kept beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    Null,
    Bool(bool),
    /// Any integer, `char` or enum value.
    Integer(i128),
    /// UTF-16 code units, since a C# string may hold a lone surrogate.
    String(Vec<u16>),
    /// A `float`, `double` or `decimal` constant, whose value is not tracked.
    Real,
}
