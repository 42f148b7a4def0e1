//! Recognises identifiers, reserved words, numbers and punctuation at the start of a text.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::syntax::literal::identifier_character;

/// Sorted, for a binary search.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "__makeref", "__reftype", "__refvalue", "abstract", "as", "base", "bool", "break", "byte",
    "case", "catch", "char", "checked", "class", "const", "continue", "decimal", "default",
    "delegate", "do", "double", "else", "enum", "event", "explicit", "extern", "false", "finally",
    "fixed", "float", "for", "foreach", "goto", "if", "implicit", "in", "int", "interface",
    "internal", "is", "lock", "long", "namespace", "new", "null", "object", "operator", "out",
    "override", "params", "private", "protected", "public", "readonly", "ref", "return", "sbyte",
    "sealed", "short", "sizeof", "stackalloc", "static", "string", "struct", "switch", "this",
    "throw", "true", "try", "typeof", "uint", "ulong", "unchecked", "unsafe", "ushort", "using",
    "virtual", "void", "volatile", "while",
];

pub(super) fn reserved(word: &str) -> Option<&'static str> {
    if !matches!(word.as_bytes(), [b'_' | b'a'..=b'z', _, ..]) {
        return None;
    }
    RESERVED.binary_search(&word).ok().map(|index| RESERVED[index])
}

pub(super) fn punctuation(text: &str) -> Option<&'static str> {
    let longest_first: &[&str] = match text.as_bytes().first()? {
        b'(' => return Some("("),
        b')' => return Some(")"),
        b'[' => return Some("["),
        b']' => return Some("]"),
        b'{' => return Some("{"),
        b'}' => return Some("}"),
        b',' => return Some(","),
        b';' => return Some(";"),
        b'~' => return Some("~"),
        b'.' => &["..", "."],
        b':' => &["::", ":"],
        b'?' => &["??=", "??", "?"],
        b'=' => &["==", "=>", "="],
        b'!' => &["!=", "!"],
        b'<' => &["<<=", "<<", "<=", "<"],
        b'>' => &[">=", ">"],
        b'+' => &["++", "+=", "+"],
        b'-' => &["--", "-=", "->", "-"],
        b'*' => &["*=", "*"],
        b'/' => &["/=", "/"],
        b'%' => &["%=", "%"],
        b'&' => &["&&", "&=", "&"],
        b'|' => &["||", "|=", "|"],
        b'^' => &["^=", "^"],
        _ => return None,
    };
    longest_first.iter().copied().find(|candidate| text.starts_with(candidate))
}

/// An identifier or a reserved word, as it is written.
pub(super) fn word(text: &str) -> Option<&str> {
    let bytes = text.as_bytes();
    let start = usize::from(bytes.first() == Some(&b'@'));
    let mut end = start;
    while end < bytes.len() {
        end += match bytes[end] {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => 1,
            b'0'..=b'9' if end > start => 1,
            b'\\' | 0x80.. => match identifier_character(&text[end..]) {
                Some((c, length)) if is_letter(c) || (end > start && continues_word(c)) => length,
                _ => break,
            },
            _ => break,
        };
    }
    (end > start).then(|| &text[..end])
}

fn is_letter(c: char) -> bool {
    use GeneralCategory::*;
    c == '_'
        || matches!(
            c.general_category(),
            UppercaseLetter
                | LowercaseLetter
                | TitlecaseLetter
                | ModifierLetter
                | OtherLetter
                | LetterNumber
        )
}

fn continues_word(c: char) -> bool {
    use GeneralCategory::*;
    matches!(
        c.general_category(),
        DecimalNumber | ConnectorPunctuation | NonspacingMark | SpacingMark | Format
    )
}

/// The kind and length of a numeric literal, or `None` if it is malformed.
pub(super) fn number(text: &str) -> Option<(&'static str, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize, radix: u32| {
        let is_digit = |byte: &&u8| **byte == b'_' || char::from(**byte).is_digit(radix);
        let end = from + bytes[from..].iter().take_while(is_digit).count();
        (end > from && bytes[end - 1] != b'_').then_some(end)
    };
    let integer = |end: usize| {
        let suffix = match bytes[end..] {
            [b'u' | b'U', b'l' | b'L', ..] | [b'l' | b'L', b'u' | b'U', ..] => 2,
            [b'u' | b'U' | b'l' | b'L', ..] => 1,
            _ => 0,
        };
        ("integer_literal", end + suffix)
    };
    let whole = match bytes {
        [b'0', b'x' | b'X', ..] => return digits(2, 16).map(integer),
        [b'0', b'b' | b'B', ..] => return digits(2, 2).map(integer),
        [b'.', ..] => 0,
        _ => digits(0, 10)?,
    };
    let mut end = whole;
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits(end + 1, 10)?;
    }
    match bytes[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => end = digits(end + 2, 10)?,
        [b'e' | b'E', ..] => end = digits(end + 1, 10)?,
        _ => {}
    }
    if let [b'f' | b'F' | b'd' | b'D' | b'm' | b'M', ..] = bytes[end..] {
        end += 1;
    }
    Some(if end == whole { integer(end) } else { ("real_literal", end) })
}
