//! Lifts C# out of the string literals of an analyzer's tests.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use sharpgate_csharp::syntax::{Node, SyntaxTree, parse};
use sharpgate_oracles::subject::SourceFile;

use super::strings::{Evaluation, Row, is_piece, rows};
use super::{Case, markup, parent, text_of};
use crate::check::csharp_files;
use crate::error::{Error, Result};
use crate::output::note;

/// The name under which every snippet is compiled. Roslyn's testing library uses the same.
const FILE_NAME: &str = "Test0.cs";

#[derive(Default)]
struct Lifted {
    /// Each text with its line.
    snippets: Vec<(u32, String)>,
    /// How many strings hold C# and a part that only running the test would tell.
    computed: usize,
}

/// Never empty. A text that several tests share counts once.
pub(super) fn read(tests: &Path) -> Result<Vec<Case>> {
    let files = csharp_files(&[tests.to_owned()])?;
    let lift_file = |file: &Path| {
        let tree = parse(&file.to_string_lossy(), &text_of(file)?, &[]).map_err(Error::input)?;
        Ok(lift(&tree))
    };
    let lifted: Vec<Result<Lifted>> = files.par_iter().map(|file| lift_file(file)).collect();
    let (mut cases, mut texts, mut computed) = (Vec::new(), BTreeSet::new(), 0);
    for (file, lifted) in files.iter().zip(lifted) {
        let mut lifted = lifted?;
        computed += lifted.computed;
        lifted.snippets.retain(|(_, text)| texts.insert(text.clone()));
        for on_one_line in lifted.snippets.chunk_by(|a, b| a.0 == b.0) {
            for (index, (line, text)) in on_one_line.iter().enumerate() {
                let suffix = if index == 0 { String::new() } else { format!("#{}", index + 1) };
                let name = format!("{}:{line}{suffix}", file.display());
                let source = SourceFile { path: FILE_NAME.to_owned(), text: text.clone() };
                cases.push(Case::new(name, parent(file), vec![source])?);
            }
        }
    }
    let tests = tests.display();
    if computed > 0 {
        note(format_args!(
            "note: {tests}: snippets left out because a test computes them: {computed}"
        ));
    }
    match cases.is_empty() {
        true => Err(Error::input(format!("{tests}: no string literal holds a C# snippet"))),
        false => Ok(cases),
    }
}

/// Whether some string literal of this file holds C#.
pub(crate) fn has_snippets(tree: &SyntaxTree) -> bool {
    !lift(tree).snippets.is_empty()
}

fn lift(tree: &SyntaxTree) -> Lifted {
    let is_whole = |node: &Node<'_>| {
        is_piece(*node)
            && !node.parent().is_some_and(|it| is_piece(it) || it.kind() == "interpolation")
    };
    let (mut lifted, mut found, mut parts) = (Lifted::default(), Vec::new(), BTreeSet::new());
    for node in tree.root().descendants().filter(is_whole) {
        let mut text_in = |row: &Row<'_>| {
            let mut evaluation = Evaluation::new(row);
            let text = evaluation.text(node)?;
            parts.extend(evaluation.parts);
            Some(text)
        };
        let texts = match text_in(&Row::new()) {
            Some(text) => vec![text],
            None => rows(node).iter().filter_map(text_in).collect(),
        };
        lifted.computed += usize::from(texts.is_empty() && declares_type(node.text()));
        found.extend(texts.into_iter().map(|text| (node.span(), text)));
    }
    for (span, marked) in found {
        let marked = marked.replace("\r\n", "\n");
        let (text, is_piece) = (markup::removed(&marked), parts.contains(&span));
        let is_snippet = match parse(FILE_NAME, &text, &[]) {
            Ok(snippet) => {
                has_type(&snippet) || (!is_piece && is_program(&snippet, text != marked))
            }
            // The compiler will say what is wrong with it.
            Err(_) => !is_piece && declares_type(&text),
        };
        if is_snippet && !is_template(&text) {
            lifted.snippets.push((tree.position(span.start).line, text));
        }
    }
    lifted
}

/// One bare statement with no mark is more likely an argument of a helper than a program.
fn is_program(tree: &SyntaxTree, was_marked: bool) -> bool {
    let root = tree.root();
    root.child_of_kind("global_statement").is_some() && (was_marked || root.children().count() > 1)
}

fn has_type(tree: &SyntaxTree) -> bool {
    let mut keywords =
        tree.root().descendants().filter_map(|it| it.kind().strip_suffix("_declaration"));
    keywords.any(|it| TYPE_KEYWORDS.contains(&it) || it == "delegate")
}

const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "interface", "record", "enum"];

/// Prose has such words too, but not with a brace soon after them.
fn declares_type(text: &str) -> bool {
    let words = Vec::from_iter(text.split(|it: char| it.is_whitespace() || it == '"'));
    let words = Vec::from_iter(words.into_iter().filter(|word| !word.is_empty()));
    words.iter().enumerate().any(|(at, word)| {
        let mut next = words[at + 1..].iter().take(6);
        TYPE_KEYWORDS.contains(word) && next.any(|it| it.starts_with('{') || it.ends_with('{'))
    })
}

/// For `string.Format`, which doubles its braces.
fn is_template(text: &str) -> bool {
    text.contains("{0}") && text.contains("{{") && parse(FILE_NAME, text, &[]).is_err()
}
