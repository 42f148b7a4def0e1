//! Runs tree-sitter and copies its answer into our own tree.

use std::sync::LazyLock;

use tree_sitter::{Language, Parser};

use super::tree::{NodeData, NodeId, Position, Span, SyntaxTree};

static LANGUAGE: LazyLock<Language> = LazyLock::new(|| tree_sitter_c_sharp::LANGUAGE.into());

/// Text that is not C#, or that is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{}:{}: {message}", position.line, position.column)]
pub struct SyntaxError {
    pub path: String,
    pub position: Position,
    pub message: String,
}

/// Parses one file. `path` is only a label; `defines` are the preprocessor symbols.
pub fn parse(path: &str, text: &str, defines: &[String]) -> Result<SyntaxTree, SyntaxError> {
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE).expect("the grammar matches the tree-sitter version");
    let parsed = parser.parse(text, None).expect("a parser with a language gives a tree");
    let line_starts =
        std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1));
    let mut tree = SyntaxTree {
        path: path.to_owned(),
        text: text.to_owned(),
        defines: defines.iter().cloned().collect(),
        nodes: Vec::new(),
        line_starts: line_starts.collect(),
    };
    let mut cursor = parsed.walk();
    let mut parents: Vec<NodeId> = Vec::new();
    loop {
        let node = cursor.node();
        if node.is_error() || node.is_missing() {
            let position = tree.position(node.start_byte() as u32);
            return Err(SyntaxError { path: tree.path, position, message: "syntax error".into() });
        }
        if !node.is_extra() {
            let id = NodeId(tree.nodes.len() as u32);
            tree.nodes.push(NodeData {
                kind: LANGUAGE.node_kind_for_id(node.kind_id()).unwrap_or_default(),
                field: cursor.field_id().and_then(|field| LANGUAGE.field_name_for_id(field.get())),
                named: node.is_named(),
                span: Span { start: node.start_byte() as u32, end: node.end_byte() as u32 },
                parent: parents.last().copied(),
                children: Vec::new(),
            });
            if let Some(parent) = parents.last() {
                tree.nodes[parent.0 as usize].children.push(id);
            }
            if cursor.goto_first_child() {
                parents.push(id);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Ok(tree);
            }
            parents.pop();
        }
    }
}
