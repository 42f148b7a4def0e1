//! Why a text was refused.

use super::{MAX_DEPTH, Position};

/// Text that is not C#, or that is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{}:{}: {message}", position.line, position.column)]
pub struct SyntaxError {
    pub path: String,
    pub position: Position,
    pub message: String,
}

/// An error at a byte offset, before it is given a file and a line.
pub(super) struct Fault {
    pub offset: usize,
    pub message: String,
    pub is_too_deep: bool,
}

impl Fault {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into(), is_too_deep: false }
    }

    pub(super) fn too_deep(offset: usize) -> Self {
        let message = format!("nested too deeply: the limit is {MAX_DEPTH} levels");
        Self { offset, message, is_too_deep: true }
    }
}

/// Quotes source text for a message, on one short line.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take_while(|c| !c.is_control()).take(40).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("`{shown}{ellipsis}`")
}
