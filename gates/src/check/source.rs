//! From files to syntax trees.

use rayon::prelude::*;
use sharpgate_csharp::syntax::{Node, SyntaxError, SyntaxTree, parse};
use sharpgate_support::{Decoded, read_lossy};

use super::input::File;
use crate::error::{Error, Result};

const AMBIGUOUS: &str =
    "cannot tell which character this is, because the file is not Unicode; save it as UTF-8";

/// The error has a line for each bad file.
pub(super) fn parse_all(files: &[File], defines: &[String]) -> Result<Vec<SyntaxTree>> {
    let parsed: Vec<_> = files.par_iter().map(|file| parse_file(file, defines)).collect();
    let errors =
        Vec::from_iter(parsed.iter().filter_map(|it| Some(it.as_ref().err()?.to_string())));
    match errors.is_empty() {
        true => parsed.into_iter().collect(),
        false => Err(Error::input(errors.join("\n"))),
    }
}

fn parse_file(file: &File, defines: &[String]) -> Result<SyntaxTree> {
    let decoded = read_lossy(&file.path).map_err(Error::input)?;
    parse_decoded(&file.name, &decoded, defines).map_err(Error::input)
}

/// The compiler reads a file that is not Unicode in the machine's code page, which we cannot know.
/// Code pages agree on ASCII, so such a file has one meaning if all else lies outside its tokens.
pub(crate) fn parse_decoded(
    path: &str,
    Decoded { text, lossy }: &Decoded,
    defines: &[String],
) -> Result<SyntaxTree, SyntaxError> {
    let tree = parse(path, text, defines)?;
    let Some(offset) = lossy.then(|| first_non_ascii_in_code(&tree)).flatten() else {
        return Ok(tree);
    };
    let message = AMBIGUOUS.to_owned();
    Err(SyntaxError { path: path.to_owned(), position: tree.position(offset), message })
}

fn first_non_ascii_in_code(tree: &SyntaxTree) -> Option<u32> {
    // The grammar gives parts of some literals no node of their own.
    let is_token = |node: &Node| {
        let kind = node.kind();
        node.children().next().is_none() || kind.ends_with("_literal") || kind.contains("format")
    };
    let mut tokens = tree.root().descendants().skip(1).filter(is_token);
    tokens.find_map(|token| {
        Some(token.span().start + token.text().find(|c: char| !c.is_ascii())? as u32)
    })
}
