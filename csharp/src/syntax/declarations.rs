//! Runs tree-sitter on the outline, and puts the parsed code in place of the stand-ins.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use tree_sitter::{Language, LogType, ParseOptions, ParseState, Parser, Tree};

use super::builder::{Builder, TooDeep};
use super::error::Fault;
use super::lex::Token;
use super::lines::is_line_end;
use super::outline::{Outline, Row};

/// The grammar's names, by id.
struct Grammar {
    kinds: Vec<&'static str>,
    fields: Vec<&'static str>,
}

static LANGUAGE: LazyLock<Language> = LazyLock::new(|| tree_sitter_c_sharp::LANGUAGE.into());

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    kinds: (0..LANGUAGE.node_kind_count() as u16)
        .map(|id| LANGUAGE.node_kind_for_id(id).unwrap_or_default())
        .collect(),
    fields: (0..=LANGUAGE.field_count() as u16)
        .map(|id| LANGUAGE.field_name_for_id(id).unwrap_or_default())
        .collect(),
});

/// Gives the whole file's tree, or its first error.
pub(super) fn read(mut outline: Outline<'_>) -> Result<Builder, Fault> {
    let tree =
        run(&mut parser(), &outline.text, || false).filter(|tree| !tree.root_node().has_error());
    match (tree, outline.fault.take()) {
        (Some(tree), None) => copy(&tree, outline),
        (Some(_), Some(fault)) => Err(fault),
        (None, fault) => {
            let (row, state) = first_rejected_row(&outline.text);
            // An outline that was cut short is bound to be rejected at its end.
            let fault = fault.filter(|_| row >= outline.rows.len());
            Err(fault.unwrap_or_else(|| rejection(&outline, row, state)))
        }
    }
}

fn parser() -> Parser {
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE).expect("the grammar matches the tree-sitter version");
    parser
}

/// Gives up soon after an error, since recovery can take minutes and its result is not used.
fn run(parser: &mut Parser, text: &str, has_failed: impl Fn() -> bool) -> Option<Tree> {
    let mut stop_on_error = |state: &ParseState| {
        if state.has_error() || has_failed() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    parser.parse_with_options(
        &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
        None,
        Some(ParseOptions::new().progress_callback(&mut stop_on_error)),
    )
}

/// The first row that no reading of the outline can take, and the parse state before it.
///
/// A recovered tree does not tell: its error node may span the whole file. The parser's log does.
fn first_rejected_row(text: &str) -> (usize, u16) {
    #[derive(Default)]
    struct Progress {
        furthest: (usize, u16),
        is_recovering: bool,
    }
    #[expect(clippy::disallowed_types, reason = "only this call and its logger share it")]
    let shared = Arc::new(std::sync::Mutex::new(Progress::default()));
    let progress = Arc::clone(&shared);
    let mut parser = parser();
    parser.set_logger(Some(Box::new(move |log, line| {
        let (LogType::Parse, Ok(mut progress)) = (log, progress.lock()) else { return };
        progress.is_recovering |= line.starts_with("resume version");
        if !progress.is_recovering && line.starts_with("process version") {
            let number = |key| line.split_once(key)?.1.split(',').next()?.parse::<usize>().ok();
            // The position is the end of the last piece taken.
            let row = number("row:").unwrap_or(0) + usize::from(number("col:") != Some(0));
            if row >= progress.furthest.0 {
                progress.furthest = (row, number("state:").unwrap_or(0) as u16);
            }
        }
    })));
    run(&mut parser, text, || shared.lock().is_ok_and(|progress| progress.is_recovering));
    shared.lock().map_or((0, 0), |progress| progress.furthest)
}

fn rejection(outline: &Outline<'_>, row: usize, state: u16) -> Fault {
    let allows = |token| {
        let symbols = LANGUAGE.lookahead_iterator(state);
        symbols.into_iter().flatten().any(|id| GRAMMAR.kinds.get(usize::from(id)) == Some(&token))
    };
    let previous_end = outline.rows[..row.min(outline.rows.len())].last().map_or(0, |row| row.end);
    let Some(Row { token, .. }) = outline.rows.get(row) else {
        return Fault::new(previous_end as usize, "unexpected end of file");
    };
    let found = token.describe(outline.source);
    let gap = &outline.source[previous_end as usize..token.span.start as usize];
    if row > 0 && allows(";") && (token.kind == "}" || gap.contains(is_line_end)) {
        return Fault::new(previous_end as usize, format!("expected `;`, found {found}"));
    }
    Fault::new(token.span.start as usize, format!("unexpected {found}"))
}

fn copy(tree: &Tree, outline: Outline<'_>) -> Result<Builder, Fault> {
    let Outline { source, rows, mut builder, .. } = outline;
    let too_deep = |TooDeep(offset)| Fault::too_deep(offset as usize);
    let mut cursor = tree.walk();
    let mut marks = Vec::new();
    if rows.is_empty() {
        builder.wrap(builder.mark(), "compilation_unit").map_err(too_deep)?;
        return Ok(builder);
    }
    loop {
        let node = cursor.node();
        let kind = GRAMMAR.kinds[usize::from(node.kind_id())];
        let row = &rows[node.start_position().row];
        match row.code {
            Some((stand_in, code)) if stand_in == kind => builder.attach(code),
            _ if kind != "identifier" && cursor.goto_first_child() => {
                marks.push((builder.mark(), kind));
                continue;
            }
            None if is_read_as(row.token, kind) => {
                builder.leaf(kind, node.is_named(), row.token.span);
            }
            _ => {
                let message = format!("unexpected {}", row.token.describe(source));
                return Err(Fault::new(row.token.span.start as usize, message));
            }
        }
        let mut semicolon = row.semicolon;
        loop {
            if let Some(field) = cursor.field_id() {
                builder.label(GRAMMAR.fields[usize::from(field.get())]);
            }
            // It belongs to the declaration, after the body that the brace has closed.
            if let Some(span) = semicolon.take_if(|_| cursor.node() != node) {
                builder.leaf(";", false, span);
            }
            if cursor.goto_next_sibling() {
                break;
            }
            let Some((mark, kind)) = marks.pop() else { return Ok(builder) };
            cursor.goto_parent();
            builder.wrap(mark, kind).map_err(too_deep)?;
        }
    }
}

/// The grammar takes a reserved word for a name where no keyword fits. And a literal is code, so
/// the outline and tree-sitter disagree if one is left in it.
fn is_read_as(token: Token, kind: &str) -> bool {
    token.kind == "identifier" || (kind != "identifier" && !token.kind.ends_with("_literal"))
}
