//! Applies several rewrites, one on top of the other, and follows the original through them.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::{Node, Position, Span, SyntaxError, SyntaxTree, parse};
use sharpgate_generators::program::{Origin, Settings};
use sharpgate_generators::rewrites::{REWRITES, Source, Variant, apply};

use super::answers::FILE;

/// Keeps the choice of rewrites apart from the choices that made the program.
const STREAM: u32 = 1 << 16;

pub(super) struct Stack {
    original: Compilation,
    pub layers: Vec<Layer>,
}

pub(super) struct Layer {
    /// The rewrite's key.
    pub rewrite: &'static str,
    variant: Variant,
    parsed: Compilation,
}

/// Text that our own parser refuses.
pub(super) struct Unreadable {
    pub error: SyntaxError,
    /// With the key of the rewrite that made it, unless it is the original.
    pub variant: Option<(&'static str, String)>,
}

impl Stack {
    /// Two to five rewrites, of which those that do not apply are left out. The choices hang on
    /// the origin and on each site's own text, so they outlast most steps of a reduction.
    pub(super) fn of(source: &str, origin: Origin) -> Result<Self, Box<Unreadable>> {
        let read = |text: &str| parse(FILE, text, &[]).map(|tree| Compilation::new(vec![tree]));
        let original = read(source).map_err(|error| Unreadable { error, variant: None })?;
        let mut stack = Self { original, layers: Vec::new() };
        let bytes = Origin { stream: origin.stream | STREAM, ..origin }.bytes(Settings::default());
        for choice in bytes[1..].chunks(2).take(2 + usize::from(bytes[0] % 4)) {
            let rewrite = REWRITES[usize::from(choice[0]) % REWRITES.len()];
            let below = stack.layers.last().map_or(&stack.original, |layer| &layer.parsed);
            let (tree, facts) = (&below.trees()[0], &below.facts(0));
            let sites = rewrite.sites(Source { tree, facts, standalone: true });
            let chosen = sites.iter().filter(|site| {
                let text = &tree.text()[site.span().range()];
                let toss = text.bytes().fold(choice[1] >> 1, u8::wrapping_add);
                choice[1] % 2 == 0 || toss % 2 == 0
            });
            let Some(variant) = apply(tree.text(), chosen) else { continue };
            let rewrite = rewrite.key();
            let parsed = read(variant.text()).map_err(|error| Unreadable {
                error,
                variant: Some((rewrite, variant.text().to_owned())),
            })?;
            stack.layers.push(Layer { rewrite, variant, parsed });
        }
        Ok(stack)
    }

    /// The text after this many layers.
    pub(super) fn text(&self, layers: usize) -> &str {
        self.tree(layers).text()
    }

    fn tree(&self, layers: usize) -> &SyntaxTree {
        &self.layers[..layers].last().map_or(&self.original, |layer| &layer.parsed).trees()[0]
    }

    fn map(&self, span: Span, layers: usize) -> Option<Span> {
        self.layers[..layers].iter().try_fold(span, |span, layer| layer.variant.map(span))
    }

    /// Where code that ends at `end` in the original ends after this many layers. Its start would
    /// not do: a rewrite may wrap a call's receiver, or move it away.
    pub(super) fn follow_end(&self, end: Position, layers: usize) -> Option<Position> {
        // A generated program is ASCII, so its columns are bytes.
        let lines = self.text(0).split_inclusive('\n').take(end.line.checked_sub(1)? as usize);
        let end = (lines.map(str::len).sum::<usize>() as u32 + end.column).checked_sub(1)?;
        let last = self.map(Span { start: end.checked_sub(1)?, end }, layers)?;
        Some(self.tree(layers).position(last.end))
    }

    /// The last variant, with its types and members named as in the original.
    pub(super) fn with_original_names(&self) -> String {
        let last = self.tree(self.layers.len());
        // By their ends, since an escape adds to the start.
        let by_end: BTreeMap<_, _> = identifiers(last).map(|it| (it.span().end, it)).collect();
        let mut originals = BTreeMap::new();
        for old in identifiers(self.tree(0)).filter(|it| it.text().starts_with(char::is_uppercase))
        {
            let new = self.map(old.span(), self.layers.len()).and_then(|it| by_end.get(&it.end));
            originals.extend(new.map(|new| (new.identifier(), old.text())));
        }
        let mut text = last.text().to_owned();
        for name in by_end.values().rev() {
            if let Some(original) = originals.get(&name.identifier()) {
                text.replace_range(name.span().range(), original);
            }
        }
        text
    }
}

fn identifiers(tree: &SyntaxTree) -> impl Iterator<Item = Node<'_>> {
    tree.root().descendants().filter(|node| node.kind() == "identifier")
}
