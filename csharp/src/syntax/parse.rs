//! The stages of parsing, in order.

use std::{panic, thread};

use super::error::{Fault, SyntaxError};
use super::lines::Lines;
use super::tree::{Span, SyntaxTree};
use super::{MAX_DEPTH, MAX_FILE_BYTES, declarations, lex, outline};

/// How deep the parser recurses on its caller's stack. Most files stay well within it.
const SHALLOW_RECURSION: usize = 100;

/// Several times what [`MAX_DEPTH`] levels of recursion take in a debug build.
const DEEP_STACK_BYTES: usize = 32 << 20;

/// Parses one file. `path` is only a label; `defines` are the preprocessor symbols.
///
/// Deeply nested text is read on a stack of its own, so the caller's may be small.
pub fn parse(path: &str, text: &str, defines: &[String]) -> Result<SyntaxTree, SyntaxError> {
    let outcome = match read(path, text, defines, SHALLOW_RECURSION) {
        Err(fault) if fault.is_too_deep => on_deep_stack(|| read(path, text, defines, MAX_DEPTH)),
        outcome => outcome,
    };
    outcome.map_err(|fault| {
        let position = Lines::new(&text[..fault.offset]).position(fault.offset as u32);
        SyntaxError { path: path.to_owned(), position, message: fault.message }
    })
}

fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(DEEP_STACK_BYTES)
            .spawn_scoped(scope, work)
            .expect("the system can start a thread")
            .join()
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn read(
    path: &str,
    text: &str,
    defines: &[String],
    recursion_limit: usize,
) -> Result<SyntaxTree, Fault> {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is too large: the limit is {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Fault::new(0, message));
    }
    let lexed = lex::lex(text, defines, recursion_limit);
    let tree = declarations::read(outline::outline(text, &lexed.tokens, recursion_limit));
    // The tokens stop at a lexical error, so only an error before their end comes first.
    let builder = match (tree, lexed.fault) {
        (Err(early), Some(late)) if early.offset < lexed.tokens_end.min(late.offset) => Err(early),
        (_, Some(fault)) => Err(fault),
        (tree, None) => tree,
    }?;
    Ok(SyntaxTree {
        path: path.to_owned(),
        text: text.to_owned(),
        defines: lexed.defines,
        nodes: builder.finish(Span { start: 0, end: text.len() as u32 }),
        lines: Lines::new(text),
        line_directives: lexed.line_directives,
        pragmas: lexed.pragmas,
    })
}
