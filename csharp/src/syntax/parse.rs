//! The stages of parsing, in order.

use std::{panic, thread};

use super::error::{Fault, SyntaxError};
use super::lines::Lines;
use super::tree::{Span, SyntaxTree};
use super::{MAX_FILE_BYTES, declarations, lex, outline};

/// Several times what [`super::MAX_DEPTH`] levels of recursion take in a debug build.
const STACK_BYTES: usize = 24 << 20;

/// Parses one file. `path` is only a label; `defines` are the preprocessor symbols.
///
/// The work is done on a stack of its own, so the caller's may be small.
pub fn parse(path: &str, text: &str, defines: &[String]) -> Result<SyntaxTree, SyntaxError> {
    let outcome = thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || read(path, text, defines))
            .expect("the system can start a thread")
            .join()
    });
    outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)).map_err(|fault| {
        let position = Lines::new(&text[..fault.offset]).position(fault.offset as u32);
        SyntaxError { path: path.to_owned(), position, message: fault.message }
    })
}

fn read(path: &str, text: &str, defines: &[String]) -> Result<SyntaxTree, Fault> {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is too large: the limit is {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Fault::new(0, message));
    }
    let lexed = lex::lex(text, defines);
    let tree = declarations::read(outline::outline(text, &lexed.tokens));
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
    })
}
