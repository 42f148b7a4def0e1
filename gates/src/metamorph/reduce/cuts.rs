//! The ways to make a baseline smaller.

use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_oracles::dotnet::Unit;

use super::Round;
use crate::metamorph::edit::{Spot, overlaps};

/// Nodes whose children can go one by one.
const LISTS: [&str; 4] = ["compilation_unit", "declaration_list", "block", "switch_body"];
const OPTIONAL: [&str; 6] = [
    "attribute_list",
    "base_list",
    "catch_clause",
    "finally_clause",
    "constructor_initializer",
    "type_parameter_constraints_clause",
];

#[derive(Clone)]
pub(super) struct Cut {
    file: usize,
    span: Span,
    replacement: String,
}

/// Cuts must not overlap. A file that is left blank is dropped, and the spots are followed.
pub(super) fn apply(
    unit: &Unit,
    mut cuts: Vec<Cut>,
    spots: impl Iterator<Item = Spot>,
) -> (Unit, Vec<Spot>) {
    cuts.sort_by_key(|cut| (cut.file, cut.span));
    let (mut smaller, mut spots) = (unit.clone(), Vec::from_iter(spots));
    for Cut { file, span, replacement } in cuts.iter().rev() {
        smaller.files[*file].text.replace_range(span.range(), replacement);
        let moved = |at: u32| match at >= span.end {
            true => at - span.end + span.start + replacement.len() as u32,
            false => at.min(span.start),
        };
        for (_, spot) in spots.iter_mut().filter(|(own, _)| own == file) {
            *spot = Span { start: moved(spot.start), end: moved(spot.end) };
        }
    }
    let stays = Vec::from_iter(smaller.files.iter().map(|file| !file.text.trim().is_empty()));
    smaller.files.retain(|file| !file.text.trim().is_empty());
    spots.retain(|&(file, _)| stays[file]);
    for (file, _) in &mut spots {
        *file = stays[..*file].iter().filter(|&&stays| stays).count();
    }
    (smaller, spots)
}

/// The largest nodes below `node` that the grammar can do without.
pub(super) fn pieces_in(file: usize, node: Node<'_>) -> Vec<(usize, Node<'_>)> {
    let is_piece = |child: Node| {
        LISTS.contains(&node.kind())
            || OPTIONAL.contains(&child.kind())
            || (node.kind() == "switch_section" && child.kind().ends_with("_statement"))
    };
    let below = |child| if is_piece(child) { vec![(file, child)] } else { pieces_in(file, child) };
    node.named_children().flat_map(below).collect()
}

/// With the white space in front of it. The root takes its whole file.
pub(super) fn of_piece(file: usize, node: Node) -> Cut {
    let (text, Span { start, end }) = (node.tree().text(), node.span());
    let before = text[..start as usize].trim_end();
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    let span = match node.parent() {
        None => Span { start: 0, end: text.len() as u32 },
        // What follows the piece must not join the line of a comment or a directive.
        Some(_) if last_line.contains("//") || last_line.contains('#') => node.span(),
        Some(_) => Span { start: before.len() as u32, end },
    };
    Cut { file, span, replacement: String::new() }
}

/// Leaves a function that compiles whatever its signature.
pub(super) fn of_body(file: usize, function: Node) -> Option<Cut> {
    let is_function = function.kind().ends_with("_declaration");
    let (body, replacement) = match function.child_of_kind("block") {
        Some(block) => (block, "{ throw null; }"),
        None => (function.child_of_kind("arrow_expression_clause")?, "=> throw null"),
    };
    (is_function && body.text().len() > replacement.len()).then(|| Cut {
        file,
        span: body.span(),
        replacement: replacement.to_owned(),
    })
}

/// Every body that has nothing to do with an anchor.
pub(super) fn of_bodies(round: &Round) -> Vec<Cut> {
    let mut cuts = Vec::<Cut>::new();
    for (file, tree) in &round.trees {
        let is_loose = |node: &Node| {
            !round.anchors.iter().any(|&(own, it)| own == *file && overlaps(it, node.span()))
        };
        let functions = tree.root().descendants().filter(is_loose);
        cuts.extend(functions.filter_map(|node| of_body(*file, node)));
    }
    cuts
}

/// Comments, directives, inactive text, and the blank lines that other cuts leave behind.
pub(super) fn of_comments(round: &Round) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for (file, tree) in &round.trees {
        let (text, mut tokens) = (tree.text(), Vec::new());
        tokens_of(tree.root(), &mut tokens);
        let ends = [0].into_iter().chain(tokens.iter().map(|token| token.end));
        let starts = tokens.iter().map(|token| token.start).chain([text.len() as u32]);
        for span in ends.zip(starts).map(|(start, end)| Span { start, end }) {
            let gap = &text[span.range()];
            let is_plain = gap.trim().is_empty() && !text[..span.start as usize].ends_with('{');
            let replacement = match gap.rsplit_once('\n') {
                _ if span.start == 0 => String::new(),
                _ if span.end as usize == text.len() => "\n".to_owned(),
                _ if is_plain || gap.is_empty() => continue,
                Some((_, line)) => format!("\n{}", &line[..line.len() - line.trim_start().len()]),
                None => " ".to_owned(),
            };
            if replacement != gap {
                cuts.push(Cut { file: *file, span, replacement });
            }
        }
    }
    cuts
}

/// A string counts as one token.
fn tokens_of(node: Node, tokens: &mut Vec<Span>) {
    let is_text = node.kind().contains("string") || node.kind() == "character_literal";
    if node.parent().is_some() && (is_text || node.children().next().is_none()) {
        tokens.push(node.span());
    } else {
        node.children().for_each(|child| tokens_of(child, tokens));
    }
}
