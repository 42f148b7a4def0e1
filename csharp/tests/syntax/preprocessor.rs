use sharpgate_csharp::syntax::parse;

use super::{refusal, tree};

/// The names of the classes that are active when `A` is defined.
fn active(source: &str) -> String {
    let tree = parse("input.cs", source, &["A".to_owned()]).unwrap();
    let classes = tree.root().children_of_kind("class_declaration");
    classes.map(|class| class.field("name").unwrap().text()).collect()
}

#[test]
fn conditions() {
    for (condition, holds) in [
        ("A", true),
        ("a", false),
        ("!!A // B", true),
        ("A || B && C", true),
        ("(A || B) && C", false),
        ("B == C", true),
        ("B && C == C", false),
        ("!B != A", false),
        ("true", true),
        ("TRUE", true),
        ("false", false),
        (r"\u0041", true),
    ] {
        let source = format!("  #  if {condition}\nclass Y;\n#else\nclass N;\n#endif");
        assert_eq!(active(&source), if holds { "Y" } else { "N" }, "{condition}");
    }
}

#[test]
fn only_the_first_true_branch_is_active() {
    let source = "#if B\n#if A\nclass P;\n#else\nclass Q;\n#endif\n#elif A\nclass R;\n\
                  #elif A\nclass S;\n#else\nclass T;\n#endif\nclass U;";
    assert_eq!(active(source), "RU");
}

#[test]
fn define_and_undef() {
    let source = "#define B\n#undef A\n#if A\n#define C\n#endif\n#if B\nclass P;\n#endif";
    assert_eq!(active(source), "P");
    let tree = parse("input.cs", source, &["A".to_owned(), "D".to_owned()]).unwrap();
    assert_eq!(["A", "B", "C", "D"].map(|name| tree.is_defined(name)), [false, true, false, true]);
}

#[test]
fn other_directives_are_passed_over() {
    let source = "#!/bin/run\n#region it's /* open\n#pragma warning disable 1\n#nullable enable\n\
                  #warning \"\nclass P;\n#endregion\n#if B\n#error no\n#endif";
    assert_eq!(active(source), "P");
}

#[test]
fn a_hash_in_a_string_or_comment_is_text() {
    for text in [
        "/*\n#error\n*/ 1",
        "@\"\n#error\n\"",
        "$@\"{\"}\"}\n#error\n\"",
        "\"\"\"\n#error\n\"\"\"",
        "$$\"\"\"\n{{a}}\n#error {\n\"\"\"",
    ] {
        assert_eq!(active(&format!("class P {{ object f = {text}; }}")), "P");
    }
}

#[test]
fn inactive_text_is_not_read_as_code() {
    assert_eq!(active("#if B\n/* @\" ' \0\n#else\nclass P;\n#endif"), "P");
}

#[test]
fn a_directive_may_split_an_expression() {
    let tree = tree("x = a\n#if B\n * b\n#else\n + c\n#endif\n;");
    let operator = super::first(&tree, "binary_expression").field("operator").unwrap();
    assert_eq!((operator.text(), tree.position(operator.span().start).line), ("+", 5));
}

#[test]
fn errors() {
    for (source, error) in [
        ("\n#if A\nclass P {", "2:1: `#if` has no `#endif`"),
        ("class P;\n #endif", "2:2: `#endif` has no `#if`"),
        ("#else", "1:1: `#else` has no `#if`"),
        ("#if A\n#else\n#elif B\n#endif", "3:1: `#elif` comes after `#else`"),
        ("#if A &&\n#endif", "1:1: `#if` has a malformed condition"),
        ("#if A B\n#endif", "1:1: `#if` is followed by unexpected `B`"),
        ("\n#error stop here", "2:1: `#error` is active: stop here"),
        ("#ifdef A", "1:1: `#ifdef` is not a directive"),
        ("class P;\n#define A", "2:1: `#define` must come before all code"),
        ("class P; #if A", "1:10: a directive must be the first thing on its line"),
        ("#line 0", "1:1: `#line` needs a line number, a span, `default` or `hidden`"),
    ] {
        assert_eq!(refusal(source), error);
    }
}
