//! The values of literal and identifier tokens.

use std::borrow::Cow;

use super::Node;
use crate::Integer;

/// The value and type of an `integer_literal`, or `None` if no type can hold it.
pub fn integer_literal(node: Node<'_>) -> Option<(i128, Integer)> {
    let text = node.text().replace('_', "").to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let types: &[Integer] = match &text[digits.len()..] {
        "" => &[Integer::Int, Integer::UInt, Integer::Long, Integer::ULong],
        "u" => &[Integer::UInt, Integer::ULong],
        "l" => &[Integer::Long, Integer::ULong],
        _ => &[Integer::ULong],
    };
    let value = match digits.split_at_checked(2) {
        Some(("0x", hex)) => i128::from_str_radix(hex, 16),
        Some(("0b", binary)) => i128::from_str_radix(binary, 2),
        _ => digits.parse(),
    }
    .ok()?;
    Some((value, *types.iter().find(|ty| ty.contains(value))?))
}

/// The UTF-16 units of a character or string literal. `None` for a UTF-8 literal, which is not a
/// string, and for one whose length depends on the file's line ends.
pub fn text_literal(node: Node<'_>) -> Option<Vec<u16>> {
    let text = node.text();
    (!text.contains('\\') && !text.starts_with('@') && !text.ends_with('8'))
        .then(|| text[1..text.len() - 1].encode_utf16().collect())
}

pub(super) fn identifier(token: &str) -> Cow<'_, str> {
    Cow::Borrowed(token.trim_start_matches('@'))
}
