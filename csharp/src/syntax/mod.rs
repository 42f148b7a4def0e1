//! Source text to syntax tree.
//!
//! Node kinds and field names are those of the `tree-sitter-c-sharp` grammar. Comments,
//! directives and inactive `#if` text are not in the tree, and every span points into the
//! original text.

mod literal;
mod parse;
mod tree;

pub use literal::{integer_literal, text_literal};
pub use parse::{SyntaxError, parse};
pub use tree::{Node, NodeId, Position, Span, SyntaxTree};
