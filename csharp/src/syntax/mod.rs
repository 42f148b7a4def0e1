//! Source text to syntax tree.
//!
//! Node kinds and field names are those of the `tree-sitter-c-sharp` grammar. Comments,
//! directives and inactive `#if` text are not in the tree, and every span points into the
//! original text.
//!
//! tree-sitter reads the declarations. Statements and expressions are read in `code`, because C#
//! settles their ambiguities by rules that the grammar only approximates: it takes `(a) - b` for a
//! cast. `outline` divides the tokens between the two.

mod builder;
mod code;
mod declarations;
mod error;
mod lex;
mod lines;
mod literal;
mod outline;
mod parse;
mod tree;

pub use error::SyntaxError;
pub use literal::{integer_literal, text_literal, unescape};
pub use parse::parse;
pub use tree::{Node, NodeId, Position, Span, SyntaxTree};

/// The longest text that [`parse`] accepts, in UTF-8 bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// The most nodes on a path from a tree's root to a leaf. It also bounds the nesting of `#if`.
pub const MAX_DEPTH: usize = 2_000;
