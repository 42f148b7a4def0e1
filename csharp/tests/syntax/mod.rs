//! The syntax layer, through its public interface. Expected values are the C# compiler's.

mod errors;
mod expressions;
mod grammar;
mod limits;
mod literals;
mod positions;
mod preprocessor;
mod statements;

use sharpgate_csharp::syntax::{Node, SyntaxTree, parse};

#[track_caller]
fn tree(source: &str) -> SyntaxTree {
    parse("input.cs", source, &[]).unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// The error, as `line:column: message`.
#[track_caller]
fn refusal(source: &str) -> String {
    match parse("input.cs", source, &[]) {
        Ok(_) => panic!("accepted: {source}"),
        Err(error) => error.to_string().strip_prefix("input.cs:").unwrap().to_owned(),
    }
}

fn in_method(statements: &str) -> String {
    format!("class C {{ void M() {{ {statements} }} }}")
}

fn in_field(expression: &str) -> String {
    format!("class C {{ object f = {expression}; }}")
}

fn first<'t>(tree: &'t SyntaxTree, kind: &str) -> Node<'t> {
    tree.root().descendants().find(|node| node.kind() == kind).expect("a node of this kind")
}

fn field_value(tree: &SyntaxTree) -> Node<'_> {
    first(tree, "variable_declarator").child_after("=").unwrap()
}

/// The source text with the grouping made visible: `‹…›` around operations, patterns and
/// statements, and a label on those that could be taken for something else.
fn grouped(node: Node<'_>) -> String {
    let mut text = String::new();
    let mut at = node.span().start as usize;
    for child in node.children() {
        text += &node.tree().text()[at..child.span().start as usize];
        text += &grouped(child);
        at = child.span().end as usize;
    }
    text += &node.tree().text()[at..node.span().end as usize];
    match node.kind() {
        "cast_expression" => format!("cast‹{text}›"),
        "generic_name" => format!("name‹{text}›"),
        "nullable_type" | "pointer_type" => format!("type‹{text}›"),
        "declaration_expression" | "variable_declaration" => format!("declare‹{text}›"),
        "invocation_expression" => format!("call‹{text}›"),
        "parenthesized_expression" | "tuple_expression" | "constant_pattern" => text,
        "collection_expression" | "expression_statement" | "local_declaration_statement" => text,
        kind if ["_expression", "_pattern", "_statement"].iter().any(|end| kind.ends_with(end)) => {
            format!("‹{text}›")
        }
        _ => text,
    }
}

/// Checks a table whose lines are `source ⟶ grouped source`.
#[track_caller]
fn check_table(table: &str, read: impl Fn(&str) -> String) {
    let rows: Vec<_> = table.trim().lines().map(|row| row.split_once('⟶').unwrap()).collect();
    let wrong: Vec<_> = rows
        .iter()
        .map(|(source, expected)| (read(source.trim()), expected.trim()))
        .filter(|(actual, expected)| actual != expected)
        .collect();
    assert!(wrong.is_empty(), "actual and expected: {wrong:#?}");
}
