use super::tree;

/// Where the `X` in `source` is: as it stands, and as the compiler reports it.
fn places(source: &str) -> [String; 2] {
    let tree = tree(source);
    let offset = source.find('X').unwrap() as u32;
    [(tree.path(), tree.position(offset)), tree.mapped_position(offset)]
        .map(|(path, position)| format!("{path}:{}:{}", position.line, position.column))
}

#[test]
fn every_line_terminator_ends_a_comment_and_a_line() {
    for end in ["\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        let source = format!("// a{end}#if B{end}b{end}#endif{end}class X {{ }}");
        assert_eq!(places(&source)[0], "input.cs:5:7", "{end:?}");
        assert_eq!(tree(&source).root().children().count(), 1);
    }
}

#[test]
fn columns_count_utf16_units() {
    assert_eq!(places("/*é*/\n/*é€😀*/class X { }")[0], "input.cs:2:15");
    assert_eq!(places("\u{feff}class X { }")[0], "input.cs:1:7");
}

#[test]
fn line_directives() {
    for (directives, place) in [
        ("#line 16707566", "input.cs:2:7"),
        ("#line 20", "input.cs:20:7"),
        ("#line 20 \"a\\b.cs\" // \"c\"\n", "a\\b.cs:21:7"),
        ("#line 20 \"a.cs\"\n#line 30", "a.cs:30:7"),
        ("#line 20 \"a.cs\"\n#line hidden", "a.cs:21:7"),
        ("#line 20 \"a.cs\"\n#line default", "input.cs:3:7"),
        ("#if A\n#line 20\n#endif", "input.cs:4:7"),
        ("#line (20, 5) - (20, 9) \"a.cs\"", "a.cs:20:11"),
        ("#line (20, 5) - (20, 9) 4 \"a.cs\"", "a.cs:20:7"),
        ("#line (20, 5) - (21, 9) 2 \"a.cs\"\n", "a.cs:21:7"),
        ("#line (20, 5) - (20, 9) \"a.cs\"\n#line hidden", "input.cs:3:7"),
        ("#line (20, 5) - (20, 9) \"a.cs\"\n#line 30", "input.cs:30:7"),
    ] {
        assert_eq!(places(&format!("{directives}\nclass X {{ }}"))[1], place, "{directives}");
    }
}
