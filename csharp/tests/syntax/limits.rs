//! Tests run on 2 MiB stacks, so these also show that the caller needs no large one.

use sharpgate_csharp::syntax::{MAX_DEPTH, MAX_FILE_BYTES};

use super::{in_field, in_method, refusal, tree};

/// Sources in which each of `count` repeats adds one level to the tree.
fn chains(count: usize) -> Vec<String> {
    let nest =
        |open: &str, core: &str, close: &str| open.repeat(count) + core + &close.repeat(count);
    vec![
        in_field(&nest("(", "a", ")")),
        in_field(&nest("!", "a", "")),
        in_field(&nest("(A)", "a", "")),
        in_field(&nest("a + ", "a", "")),
        in_field(&nest("a ? b : ", "c", "")),
        in_field(&nest("x => ", "a", "")),
        in_field(&nest("A < ", "a", "")),
        in_field(&format!("a is {}", nest("(", "> 1", ")"))),
        in_method(&nest("{", "", "}")),
        in_method(&nest("if (a) { } else ", "{ }", "")),
        format!("class C {{ int{} f; }}", nest("", "", "[]")),
        nest("#if A\n", "", "#endif\n"),
        format!("#if {}\n#endif", nest("(", "A", ")")),
    ]
}

#[test]
fn long_chains_are_accepted() {
    for source in chains(MAX_DEPTH - 20) {
        assert!(format!("{:?}", tree(&source).root()).starts_with("(compilation_unit"));
    }
}

#[test]
fn deeper_ones_are_refused() {
    let count = 100_000;
    let mut sources = [chains(MAX_DEPTH + 1), chains(count)].concat();
    for opening in ["A<", "class A {", "(A, "] {
        sources.push(format!("class C {{ {}", opening.repeat(count)));
    }
    for opening in ["F(", "$\"{", "new A[", "a?.b", "from a in "] {
        let closing = if opening == "$\"{" { "}\"" } else { "" };
        sources.push(in_field(&format!("{}a{}", opening.repeat(count), closing.repeat(count))));
    }
    for source in sources {
        let error = refusal(&source);
        assert!(error.ends_with("nested too deeply: the limit is 2000 levels"), "{error}");
    }
}

#[test]
fn the_limit_is_exact_and_the_error_points_at_the_chain() {
    let source = |count: usize| format!("\n\nx = {}a;", "!".repeat(count));
    // The root, two statement nodes, the assignment and the name make five more levels.
    let deepest = tree(&source(MAX_DEPTH - 5));
    let name = deepest.root().descendants().find(|node| node.text() == "a").unwrap();
    assert_eq!(name.ancestors().count() + 1, MAX_DEPTH);
    assert!(refusal(&source(MAX_DEPTH - 4)).starts_with("3:"));
}

#[test]
fn lookahead_is_bounded() {
    let source = in_field(&format!("{}b{}", "a ? () => ".repeat(40), " : c".repeat(40)));
    assert!(refusal(&source).contains("ambiguous syntax is nested too deeply"));
    let source = in_field(&format!("{}a", "a?[0] ?? ".repeat(40)));
    assert_eq!(tree(&source).root().descendants().filter(|node| node.kind() == "??").count(), 40);
}

#[test]
fn file_size() {
    let mut source = format!("/*{}*/", "a".repeat(MAX_FILE_BYTES - 4));
    assert_eq!(tree(&source).text().len(), MAX_FILE_BYTES);
    source.push(' ');
    assert_eq!(refusal(&source), "1:1: the file is too large: the limit is 16 MiB");
}
