//! Our trees have the shapes that tree-sitter gives, wherever it reads the text correctly.

use super::tree;

/// One line for each node, in source order.
fn ours(source: &str) -> Vec<String> {
    let tree = tree(source);
    let nodes = tree.root().descendants().skip(1);
    nodes
        .map(|node| {
            let (depth, field) = (node.ancestors().count(), node.field_name());
            format!("{depth} {field:?} {} {} {:?}", node.kind(), node.is_named(), node.text())
        })
        .collect()
}

fn theirs(source: &str) -> Vec<String> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_c_sharp::LANGUAGE.into()).unwrap();
    let tree = parser.parse(source, None).unwrap();
    let mut cursor = tree.walk();
    let mut lines = Vec::new();
    let mut is_leaf = false;
    loop {
        if is_leaf || !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return lines;
                }
            }
        }
        let (node, depth, field) = (cursor.node(), cursor.depth(), cursor.field_name());
        let (kind, text) = (node.kind(), &source[node.byte_range()]);
        is_leaf = kind.ends_with("string_literal")
            || matches!(kind, "identifier" | "character_literal" | "interpolation_format_clause");
        if !node.is_extra() {
            lines.push(format!("{depth} {field:?} {kind} {} {text:?}", node.is_named()));
        }
    }
}

#[test]
fn every_construct_has_the_grammars_shape() {
    let source = include_str!("constructs.cs");
    let (ours, theirs) = (ours(source), theirs(source));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(ours.len(), theirs.len());
}

#[test]
fn the_comparison_sees_the_grammars_misreading() {
    assert_ne!(ours("x = (a) - b;"), theirs("x = (a) - b;"));
}

#[test]
fn declarations_that_the_grammar_alone_would_refuse() {
    for source in ["class A { enum E { } ; }", "class A { int \\u0061\u{200d}b; }", "", "// only"] {
        assert_eq!(tree(source).root().text(), source);
    }
}

#[test]
fn an_idle_semicolon_ends_its_declaration() {
    for declaration in
        ["enum E { };", "class A { } /**/ ;", "record R(int X) { };", "namespace M { };"]
    {
        let tree = tree(&format!("namespace N {{ {declaration} class Next {{ }} }}"));
        let semicolon = tree.root().descendants().find(|it| it.kind() == ";");
        let parent = semicolon.and_then(|it| it.parent());
        assert_eq!(parent.map(|it| it.text()), Some(declaration));
        assert!(parent.unwrap().field("body").unwrap().text().ends_with('}'));
    }
}

#[test]
fn a_child_is_found_by_the_span_of_whatever_it_holds() {
    let tree = tree(include_str!("constructs.cs"));
    for node in tree.root().descendants() {
        for outer in node.ancestors().chain([node]) {
            let first = outer.children().find(|child| child.span().contains(node.span()));
            assert_eq!(outer.child_around(node.span()), first);
        }
    }
}
