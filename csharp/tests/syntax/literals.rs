use sharpgate_csharp::Integer;
use sharpgate_csharp::syntax::{integer_literal, text_literal};

use super::{field_value, in_field, tree};

fn units(literal: &str) -> Option<Vec<u16>> {
    text_literal(field_value(&tree(&in_field(literal))))
}

#[test]
fn text_values() {
    for (literal, value) in [
        (r#""\'\"\\\0\a\b\e\f\n\r\t\v""#, "'\"\\\0\x07\x08\x1b\x0c\n\r\t\x0b"),
        (r#""\x9z\x41\x00410\u00e9\U0001F600""#, "\tzAA0é😀"),
        (r#""é😀8""#, "é😀8"),
        (r#""""#, ""),
        (r"'\''", "'"),
        ("'é'", "é"),
        (r#"@"a\n""b""""#, "a\\n\"b\""),
        (r#""""a "b" \n""""#, "a \"b\" \\n"),
        (r#"""""a"""b"""""#, "a\"\"\"b"),
        ("\"\"\" \n     \"a\"\n   \"\"\"", "  \"a\""),
        ("\"\"\"\r\n    a\r\n   \"\"\"", " a"),
        ("\"\"\"\r\n\r\n   \"\"\"", ""),
    ] {
        assert_eq!(units(literal), Some(value.encode_utf16().collect()), "{literal}");
    }
}

#[test]
fn lone_surrogates_are_kept() {
    assert_eq!(units(r#""\ud800a\U0000DC00""#), Some(vec![0xd800, 0x61, 0xdc00]));
    assert_eq!(units(r"'\udfff'"), Some(vec![0xdfff]));
}

#[test]
fn utf8_literals_and_line_breaks_give_no_value() {
    for literal in
        ["\"a\"u8", "@\"a\"U8", "\"\"\"a\"\"\"u8", "@\"a\nb\"", "\"\"\"\n a\n b\n \"\"\"", "$\"a\""]
    {
        assert_eq!(units(literal), None, "{literal}");
        assert_eq!(units(&literal.replace('\n', "\r\n")), None, "{literal}");
    }
}

#[test]
fn integers() {
    for (literal, value) in [
        ("2147483647", Some((2147483647, Integer::Int))),
        ("0x8000_0000", Some((1 << 31, Integer::UInt))),
        ("4294967296", Some((1 << 32, Integer::Long))),
        ("0B_101L", Some((5, Integer::Long))),
        ("0x1bU", Some((27, Integer::UInt))),
        ("010Lu", Some((10, Integer::ULong))),
        ("18446744073709551616", None),
    ] {
        assert_eq!(integer_literal(field_value(&tree(&in_field(literal)))), value, "{literal}");
    }
}

#[test]
fn identifiers() {
    for (written, name) in [
        ("@class", "class"),
        (r"cl\u0061ss", "class"),
        (r"@\U00000061b", "ab"),
        ("a\u{200d}b\u{ad}", "ab"),
        (r"a\u200Db", "ab"),
        ("größe", "größe"),
    ] {
        let tree = tree(&in_field(written));
        let node = field_value(&tree);
        assert_eq!((node.kind(), &*node.identifier()), ("identifier", name));
    }
}
