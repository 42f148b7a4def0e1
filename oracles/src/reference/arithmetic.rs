//! C#'s integer operations, each done by Rust's own operation on the same width.

use sharpgate_generators::program::tree::Binary;
use sharpgate_generators::program::{Exception, Integer};

use super::Word;

/// Evaluates `$body` with `$native` as the Rust type of an integer.
macro_rules! natively {
    ($ty:expr, $native:ident => $body:expr) => {
        natively!($ty, $native => $body; SByte i8, Byte u8, Short i16, UShort u16, Char u16, Int i32, UInt u32, Long i64, ULong u64)
    };
    ($ty:expr, $native:ident => $body:expr; $($name:ident $rust:ty),*) => {
        match $ty {
            $(Integer::$name => {
                type $native = $rust;
                $body
            })*
        }
    };
}

/// The number that a word stands for.
pub(super) fn number(ty: Integer, word: Word) -> i128 {
    natively!(ty, T => (word as T).into())
}

pub(super) fn convert(
    from: Integer,
    to: Integer,
    word: Word,
    checked: bool,
) -> Result<Word, Exception> {
    natively!(to, T => match T::try_from(number(from, word)) {
        Err(_) if checked => Err(Exception::Overflow),
        _ => Ok(word as T as Word),
    })
}

pub(super) fn complement(ty: Integer, word: Word) -> Word {
    natively!(ty, T => !(word as T) as Word)
}

/// For an enum and for `++`, `ty` may be narrower than `int`. Computing in it directly gives what
/// C# gets by computing in `int` and converting back.
#[allow(clippy::unnecessary_cast, reason = "the same casts serve every native type")]
pub(super) fn binary(
    operator: Binary,
    ty: Integer,
    left: Word,
    right: Word,
    checked: bool,
) -> Result<Word, Exception> {
    natively!(ty, T => {
        let (a, b, count) = (left as T, right as T, right as u32);
        let (value, overflowed) = match operator {
            Binary::Add => a.overflowing_add(b),
            Binary::Subtract => a.overflowing_sub(b),
            Binary::Multiply => a.overflowing_mul(b),
            Binary::Divide | Binary::Remainder if b == 0 => return Err(Exception::DivideByZero),
            // The least value divided by -1 throws even when unchecked, and so does its remainder.
            Binary::Divide => (a.checked_div(b).ok_or(Exception::Overflow)?, false),
            Binary::Remainder => (a.checked_rem(b).ok_or(Exception::Overflow)?, false),
            Binary::And => (a & b, false),
            Binary::Or => (a | b, false),
            Binary::Xor => (a ^ b, false),
            Binary::ShiftLeft => (a.wrapping_shl(count), false),
            Binary::ShiftRight => (a.wrapping_shr(count), false),
            Binary::UnsignedShiftRight if T::BITS == 32 => ((a as u32).wrapping_shr(count) as T, false),
            Binary::UnsignedShiftRight => ((a as u64).wrapping_shr(count) as T, false),
            _ => return Ok(compare(operator, a, b).into()),
        };
        if overflowed && checked { Err(Exception::Overflow) } else { Ok(value as Word) }
    })
}

pub(super) fn compare<T: Ord>(operator: Binary, left: T, right: T) -> bool {
    match operator {
        Binary::Equal => left == right,
        Binary::NotEqual => left != right,
        Binary::Less => left < right,
        Binary::LessOrEqual => left <= right,
        Binary::Greater => left > right,
        Binary::GreaterOrEqual => left >= right,
        _ => unreachable!("{operator:?} is not a comparison"),
    }
}
