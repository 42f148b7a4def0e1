//! Finds which analyzers have nothing to say about any variant of a small file.
//!
//! Starting hundreds of analyzers costs far more than running them on a snippet. So many variants
//! are analysed as one compilation, each in a namespace of its own. No difference is taken from
//! there: each variant is then analysed alone, by the analyzers that were not silent.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::{Node, SyntaxTree, parse};
use sharpgate_oracles::dotnet::{Analysis, Analyst, Changes, Error, Focus, Unit};
use sharpgate_oracles::subject::SourceFile;

use super::edit::Edit;
use super::rules::Rules;

/// Fewer analyzers start so quickly that a pack would only add work.
const FEWEST_ANALYZERS: usize = 32;
/// The time limit grows with the size, and a pack that hangs uses all of it.
const PACK_BYTES: usize = 32 << 10;

const TYPES: [&str; 6] = [
    "class_declaration",
    "struct_declaration",
    "record_declaration",
    "interface_declaration",
    "enum_declaration",
    "delegate_declaration",
];

pub(super) struct Packer<'a> {
    pub unit: &'a Unit,
    pub baseline: &'a Analysis,
    pub rules: Rules<'a>,
    /// Those that may take part.
    pub analyzers: &'a [usize],
}

/// The analyzers that a variant needs. `None` if no pack has narrowed them.
pub(super) type Needed = Option<BTreeSet<usize>>;

impl Packer<'_> {
    /// One for each of the `edits` of the file whose tree is given.
    pub(super) fn narrow(
        &self,
        analyst: &mut Analyst,
        tree: &SyntaxTree,
        edits: &[Edit],
    ) -> Result<Vec<Needed>, Error> {
        if self.analyzers.len() < FEWEST_ANALYZERS || self.unit.files.len() > 1 || !can_move(tree) {
            return Ok(vec![None; edits.len()]);
        }
        let defines = analyst.defines(self.unit)?;
        let mut needed = Vec::new();
        for pack in edits.chunks((PACK_BYTES / tree.text().len().max(1)).max(1)) {
            let copies = pack.iter().enumerate().map(|(number, edit)| {
                let rewritten = edit.apply(self.unit);
                let text = rewritten.changes().into_values().next().unwrap_or(tree.text());
                let text = moved(&parse(tree.path(), text, &defines).ok()?, number);
                Some(SourceFile { path: tree.path().to_owned(), text })
            });
            needed.extend(match copies.collect() {
                Some(files) => self.analyze(analyst, files)?,
                None => vec![None; pack.len()],
            });
        }
        Ok(needed)
    }

    fn analyze(&self, analyst: &mut Analyst, files: Vec<SourceFile>) -> Result<Vec<Needed>, Error> {
        let pack = Unit { files, settings: self.unit.settings.clone() };
        let focus = Focus { analyzers: Some(self.analyzers), scope: None };
        let Ok(analysis) = analyst.attempt(&pack, &Changes::new(), focus)? else {
            return Ok(vec![None; pack.files.len()]);
        };
        let heard = BTreeSet::from_iter(
            [self.baseline, &analysis].into_iter().flat_map(|it| self.speakers(it)),
        );
        // A copy that names its old namespace does not compile, so silence about it means nothing.
        let compiles =
            |copy| analysis.errors.iter().all(|it| it.place.is_some_and(|it| it.file != copy));
        Ok((0..pack.files.len()).map(|copy| compiles(copy).then(|| heard.clone())).collect())
    }

    fn speakers(&self, analysis: &Analysis) -> Vec<usize> {
        let ids = BTreeSet::from_iter(analysis.diagnostics.iter().map(|it| &it.id));
        self.rules.positions(|analyzer| {
            analyzer.rules.iter().any(|rule| ids.contains(&rule.id))
                || analysis.crashes.iter().any(|crash| crash.analyzer == analyzer.name)
        })
    }
}

/// An analyzer may know a type by its full name, which a pack changes. Tests declare such
/// stand-ins for a library beside the code that uses them, so only a file's lone type is moved.
fn can_move(tree: &SyntaxTree) -> bool {
    let is_type = |node: &Node| TYPES.contains(&node.kind());
    let types = tree.root().descendants().filter(is_type);
    types.filter(|it| !it.ancestors().any(|outer| outer.id() != it.id() && is_type(&outer))).count()
        == 1
}

/// Into a namespace inside its own, where it still sees all that it saw.
fn moved(tree: &SyntaxTree, number: usize) -> String {
    let (root, text) = (tree.root(), tree.text());
    let namespace = root.children().find(|it| it.kind().ends_with("namespace_declaration"));
    match namespace.and_then(|it| it.field("name")) {
        Some(name) => {
            let (head, tail) = text.split_at(name.span().end as usize);
            format!("{head}.Variant{number}{tail}")
        }
        None => {
            let usings = root.children_of_kind("using_directive").last();
            let (head, tail) = text.split_at(usings.map_or(0, |it| it.span().end as usize));
            format!("{head} namespace Variant{number} {{\n{tail}\n}}\n")
        }
    }
}
