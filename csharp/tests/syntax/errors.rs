use sharpgate_csharp::syntax::parse;

use super::refusal;

#[test]
fn the_first_error_is_named() {
    for (source, error) in [
        ("class C { void M() {\n a = 1\n b = 2; } }", "2:7: expected `;`, found `b`"),
        ("class C { void M() {\n a = * ; } }", "2:8: expected an expression, found `;`"),
        ("class C { void M() {\n F(a; } }", "2:5: expected `)`, found `;`"),
        ("class C { void M() {\n else { } } }", "2:2: expected a statement, found `else`"),
        ("class C { void M() { a++;\n public int f; }", "1:26: expected `}`, found `public`"),
        ("class C {\n void M() { }\n", "2:14: expected `}`, found end of file"),
        ("class C { }\n}", "2:1: expected a statement, found `}`"),
        ("class C {\n int a\n int b; }", "2:7: expected `;`, found `int`"),
        ("class C {\n int a = 1\n int b; }", "2:11: expected `;`, found `int`"),
        ("using System\nclass C { }", "1:13: expected `;`, found `class`"),
        ("class C {\n void M(int a,, int b) { } }", "2:15: unexpected `,`"),
        ("class C {\n int 5;\n void M() { a b c } }", "2:6: unexpected `5`"),
        ("class C {\n int 5;\n string s = \"; }", "2:6: unexpected `5`"),
        ("class C { int é 名; }", "1:17: unexpected `名`"),
        ("class C { int while; }", "1:15: unexpected `while`"),
        ("class", "1:6: unexpected end of file"),
    ] {
        assert_eq!(refusal(source), error, "{source}");
    }
}

#[test]
fn an_error_deep_in_a_long_file_is_found_where_it_is() {
    let members = "int P { get; set; }\n".repeat(500);
    let source = format!("namespace N {{ class C {{\n{members}int ) Q;\n{members}}} }}");
    assert_eq!(refusal(&source), "502:5: unexpected `)`");
}

#[test]
fn broken_tokens() {
    for (source, error) in [
        ("class C { }\n/* a", "2:1: this comment is never closed with `*/`"),
        ("a = \"b\nc\";", "1:5: this string is never closed"),
        ("a = $\"{b\";", "1:9: this string is never closed"),
        ("a = $\"{b}", "1:5: this string is never closed"),
        ("a = \"\\q\";", "1:6: this is not a valid escape sequence"),
        ("a = 'bc';", "1:5: a character literal must hold exactly one character"),
        ("a = '😀';", "1:5: a character literal must hold exactly one character"),
        ("a = 0x;", "1:5: this is not a valid number"),
        ("a = “b”;", "1:5: unexpected character `“` (U+201C)"),
    ] {
        assert_eq!(refusal(source), error, "{source}");
    }
}

#[test]
fn binary_data_gets_a_hint_about_encoding() {
    let hint = "the file is binary or in another encoding; save it as UTF-8";
    assert_eq!(refusal("c\0l\0a\0s\0s\0"), format!("1:2: unexpected character U+0000: {hint}"));
}

/// Cuts a file short, or puts something odd into it, at many places.
#[test]
fn damaged_text_gives_a_tree_or_a_place_in_the_file() {
    let source = include_str!("constructs.cs");
    let intruders = ["é", "😀", "\"", "'", "\\", "$\"{", "}", "(", "\u{2028}#", "@", "<", "?", "="];
    let mut refused = 0;
    for (at, intruder) in (0..source.len()).step_by(31).zip(intruders.iter().cycle()) {
        let (before, after) = source.split_at(at);
        for text in [format!("{before}{intruder}"), format!("{before}{intruder}{after}")] {
            if let Err(error) = parse("input.cs", &text, &[]) {
                assert!(error.position.line as usize <= text.lines().count() + 1, "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 200, "{refused}");
}
