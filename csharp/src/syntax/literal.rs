//! The values of literal and identifier tokens.

use std::borrow::Cow;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::Node;
use super::lines::is_line_end;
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
/// string, and for one that holds a line break, since that depends on how the file was saved.
pub fn text_literal(node: Node<'_>) -> Option<Vec<u16>> {
    let text = node.text();
    let value = match node.kind() {
        _ if text.ends_with('8') => return None,
        "character_literal" | "string_literal" => return unescape(&text[1..text.len() - 1]),
        "verbatim_string_literal" => &text[2..text.len() - 1].replace("\"\"", "\""),
        "raw_string_literal" => raw_content(text.trim_matches('"'))?,
        _ => return None,
    };
    (!value.contains(is_line_end)).then(|| value.encode_utf16().collect())
}

/// Drops a multi-line raw literal's first and last lines, and the indentation of the last.
fn raw_content(between_quotes: &str) -> Option<&str> {
    let Some((_, rest)) = between_quotes.split_once(is_line_end) else {
        return Some(between_quotes);
    };
    let opens_with_crlf = between_quotes[..between_quotes.len() - rest.len()].ends_with('\r');
    let rest = rest.strip_prefix('\n').filter(|_| opens_with_crlf).unwrap_or(rest);
    let (content, indentation) = rest.rsplit_once(is_line_end)?;
    let closes_with_lf = rest[content.len()..].starts_with('\n');
    let content = content.strip_suffix('\r').filter(|_| closes_with_lf).unwrap_or(content);
    content.strip_prefix(indentation).or_else(|| indentation.starts_with(content).then_some(""))
}

/// The UTF-16 units of text in which a backslash begins an escape sequence.
pub fn unescape(mut text: &str) -> Option<Vec<u16>> {
    let mut units = Vec::new();
    while let Some(backslash) = text.find('\\') {
        units.extend(text[..backslash].encode_utf16());
        let (code, length) = escape(&text[backslash..])?;
        match char::from_u32(code) {
            Some(c) => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            // A lone surrogate.
            None => units.push(code as u16),
        }
        text = &text[backslash + length..];
    }
    units.extend(text.encode_utf16());
    Some(units)
}

/// The code point and the length in bytes of the escape sequence that `text` starts with.
pub(super) fn escape(text: &str) -> Option<(u32, usize)> {
    let hex = |least: usize, most: usize| {
        let count = text[2..].bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
        let code = u32::from_str_radix(&text[2..2 + count], 16).ok()?;
        (count >= least && code <= u32::from(char::MAX)).then_some((code, 2 + count))
    };
    let code = match *text.as_bytes().get(1)? {
        b'x' => return hex(1, 4),
        b'u' => return hex(4, 4),
        b'U' => return hex(8, 8),
        itself @ (b'\'' | b'"' | b'\\') => itself,
        b'0' => 0,
        b'a' => 0x07,
        b'b' => 0x08,
        b't' => 0x09,
        b'n' => 0x0a,
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'r' => 0x0d,
        b'e' => 0x1b,
        _ => return None,
    };
    Some((code.into(), 2))
}

/// The character that the rest of an identifier starts with, and its length as it is written.
pub(super) fn identifier_character(text: &str) -> Option<(char, usize)> {
    if text.starts_with("\\u") || text.starts_with("\\U") {
        let (code, length) = escape(text)?;
        return Some((char::from_u32(code)?, length));
    }
    text.chars().next().map(|c| (c, c.len_utf8()))
}

pub(super) fn identifier(token: &str) -> Cow<'_, str> {
    let mut rest = token.strip_prefix('@').unwrap_or(token);
    if rest.is_ascii() && !rest.contains('\\') {
        return Cow::Borrowed(rest);
    }
    let mut name = String::new();
    while let Some((c, length)) = identifier_character(rest) {
        if c.general_category() != GeneralCategory::Format {
            name.push(c);
        }
        rest = &rest[length..];
    }
    Cow::Owned(name)
}
