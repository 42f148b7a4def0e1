//! Other orders of files and members, which mean the same in C#.
//!
//! Members move as whole lines, so a place in the shuffled text leads back to exactly one place in
//! the original.

use std::collections::BTreeMap;
use std::ops::Range;

use sharpgate_csharp::syntax::{Node, Span, SyntaxError, SyntaxTree, parse};
use sharpgate_oracles::subject::{Input, Observation};
use sharpgate_support::sha256_hex;

use super::projection::relocate;

/// Fields, properties and events stay, since their order is that of initializers and of layout.
const MOVABLE: [&str; 6] = [
    "method_declaration",
    "constructor_declaration",
    "destructor_declaration",
    "operator_declaration",
    "conversion_operator_declaration",
    "indexer_declaration",
];

/// With these, the line or the order of a method is part of its meaning.
const POSITIONAL: [&str; 2] = ["CallerLineNumber", "ModuleInitializer"];

pub(super) struct Shuffled {
    pub input: Input,
    /// By path, the original index of each line.
    origins: BTreeMap<String, Vec<usize>>,
}

impl Shuffled {
    pub(super) fn restore(&self, observation: &mut Observation) {
        relocate(observation, |location| {
            let Some(origins) = self.origins.get(&location.file) else { return };
            let back = |line: u32| {
                let origin = line.checked_sub(1).and_then(|index| origins.get(index as usize));
                origin.map_or(line, |&index| index as u32 + 1)
            };
            // A span that takes in a line end stops at the start of a line that is not its own.
            let (start, end) = (location.start, location.end);
            let overhang = u32::from(end.column == 1 && end.line > start.line);
            location.start.line = back(start.line);
            location.end.line = back(end.line - overhang) + overhang;
        });
    }
}

/// The numbers below `count`, and never in order if there are two.
pub(super) fn permutation(count: usize, seed: &str) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by_cached_key(|index| sha256_hex(format!("{seed} {index}")));
    if count > 1 && order.is_sorted() {
        order.rotate_left(1);
    }
    order
}

/// `None` if there is only one.
pub(super) fn files(original: &Input, seed: &str) -> Option<Shuffled> {
    let order = permutation(original.files.len(), seed);
    let mut input = original.clone();
    input.files = order.iter().map(|&old| original.files[old].clone()).collect();
    let new_index = inverse(&order);
    input.implied.iter_mut().for_each(|claim| claim.file = new_index[claim.file]);
    (order.len() > 1).then(|| Shuffled { input, origins: BTreeMap::new() })
}

/// `None` if none can move.
pub(super) fn members(original: &Input, seed: &str) -> Result<Option<Shuffled>, SyntaxError> {
    if original.files.iter().any(|file| POSITIONAL.iter().any(|it| file.text.contains(it))) {
        return Ok(None);
    }
    let mut shuffled = Shuffled { input: original.clone(), origins: BTreeMap::new() };
    for (index, file) in original.files.iter().enumerate() {
        let tree = parse(&file.path, &file.text, &original.defines)?;
        let lines = lines(&tree);
        let order = line_order(&tree, &lines, seed);
        let (mut text, mut shifts) = (String::new(), vec![0; lines.len()]);
        for &old in &order {
            shifts[old] = text.len() as i32 - lines[old].start as i32;
            text += &file.text[lines[old].clone()];
        }
        for claim in shuffled.input.implied.iter_mut().filter(|claim| claim.file == index) {
            let shift = shifts[line_of(&tree, claim.name.start)];
            let moved = |offset: u32| offset.saturating_add_signed(shift);
            claim.name = Span { start: moved(claim.name.start), end: moved(claim.name.end) };
        }
        shuffled.input.files[index].text = text;
        shuffled.origins.insert(file.path.clone(), order);
    }
    Ok((shuffled.input != *original).then_some(shuffled))
}

fn inverse(order: &[usize]) -> Vec<usize> {
    let mut inverse = Vec::from_iter(0..order.len());
    inverse.sort_by_key(|&index| order[index]);
    inverse
}

fn line_of(tree: &SyntaxTree, offset: u32) -> usize {
    tree.position(offset).line as usize - 1
}

/// The bytes of each line, as the compiler counts lines.
fn lines(tree: &SyntaxTree) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    for (offset, end) in tree.text().match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        let next = offset + end.len();
        if line_of(tree, next as u32) == starts.len() {
            starts.push(next);
        }
    }
    starts.push(tree.text().len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The original index of each line of the shuffled file.
fn line_order(tree: &SyntaxTree, lines: &[Range<usize>], seed: &str) -> Vec<usize> {
    let is_directive = |line: usize| tree.text()[lines[line].clone()].trim_start().starts_with('#');
    let mut replacements = BTreeMap::new();
    for list in tree.root().descendants().filter(|node| node.kind() == "declaration_list") {
        let children = Vec::from_iter(list.children());
        let mut members = Vec::from_iter(children.windows(3).filter_map(|it| own_lines(it, lines)));
        members.retain(|member| !member.clone().any(is_directive));
        // What a directive says holds from its line on, so no member may cross one.
        for run in members.chunk_by(|a, b| !(a.end..b.start).any(is_directive)) {
            let order = permutation(run.len(), &format!("{seed} {} {}", tree.path(), run[0].start));
            for (slot, source) in run.iter().zip(order) {
                replacements.insert(slot.start, (slot.end, run[source].clone()));
            }
        }
    }
    let (mut order, mut next) = (Vec::new(), 0);
    for (start, (end, source)) in replacements {
        order.extend((next..start).chain(source));
        next = end;
    }
    order.extend(next..lines.len());
    order
}

/// The lines of the middle node and the comments above it, if it can move and shares none of them.
fn own_lines(nodes: &[Node<'_>], lines: &[Range<usize>]) -> Option<Range<usize>> {
    let &[before, member, after] = nodes else { return None };
    let tree = member.tree();
    let ends_its_line = |node: Node<'_>, next: Node<'_>| {
        let (end, line) = (node.span().end, line_of(tree, node.span().end));
        line < line_of(tree, next.span().start)
            && !tree.text()[end as usize..lines[line].end].contains("/*")
    };
    let is_free = ends_its_line(before, member) && ends_its_line(member, after);
    (is_free && MOVABLE.contains(&member.kind()))
        .then(|| line_of(tree, before.span().end) + 1..line_of(tree, member.span().end) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shuffled(body: &str) -> Option<String> {
        let input = Input::single("A.cs", format!("class A {{\n{body}}}"));
        let text = members(&input, "seed").unwrap()?.input.files.remove(0).text;
        Some(text["class A {\n".len()..text.len() - 1].to_owned())
    }

    #[test]
    fn methods_move_with_their_comments_and_fields_stay() {
        assert_eq!(
            shuffled("// one\r\nvoid F() {\n}\nint x = 1;\nint y = x;\n[X] void G() {} // é\n")
                .unwrap(),
            "[X] void G() {} // é\nint x = 1;\nint y = x;\n// one\r\nvoid F() {\n}\n"
        );
    }

    #[test]
    fn nothing_moves_where_that_could_change_the_meaning() {
        for body in [
            "int X { get; } = 1;\nint Y { get; } = 2;\n",
            "void F() {} void G() {}\nvoid H() {}\n",
            "void F() {} /* a\n*/\nvoid G() {}\n",
            "void F() {}\n#nullable enable\nvoid G() {}\n",
            "void F() {}\n#pragma warning disable\nint x;\nvoid G() {}\n",
            "void F() {}\nvoid G([CallerLineNumber] int line = 0) {}\n",
        ] {
            assert_eq!(shuffled(body), None, "{body}");
        }
    }
}
