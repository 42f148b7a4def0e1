//! Text edits, and the record of where the edited text went.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::Span;

use super::names::is_word_character;

/// One safe application of a rewrite: edits that are made together or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    span: Span,
    edits: Vec<Edit>,
    /// Whether it is safe only while no other site is applied.
    solitary: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Edit {
    span: Span,
    content: Content,
    /// Whether an insertion belongs to the text before it, like a closing bracket.
    closes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Text(String),
    /// Text that takes the place of code which has moved elsewhere.
    StandIn(String),
    /// Original text that moves here.
    Moved(Span),
}

impl Site {
    pub(super) fn at(span: Span) -> Self {
        Self { span, edits: Vec::new(), solitary: false }
    }

    /// The code that the site is about, in the original text.
    pub fn span(&self) -> Span {
        self.span
    }

    pub(super) fn before(self, span: Span, text: impl Into<String>) -> Self {
        self.with(point(span.start), Content::Text(text.into()), false)
    }

    pub(super) fn after(self, span: Span, text: impl Into<String>) -> Self {
        self.with(point(span.end), Content::Text(text.into()), true)
    }

    pub(super) fn replace(self, span: Span, text: impl Into<String>) -> Self {
        self.with(span, Content::Text(text.into()), false)
    }

    /// Moves `code` in front of `target`, and leaves `stand_in` where it was.
    pub(super) fn hoist(self, code: Span, target: Span, stand_in: &str) -> Self {
        let site = self.with(point(target.start), Content::Moved(code), false);
        site.with(code, Content::StandIn(stand_in.to_owned()), false)
    }

    pub(super) fn swap(self, first: Span, second: Span) -> Self {
        self.put(first, second).put(second, first)
    }

    /// Replaces `slot` with `code`, whose own place another edit must fill.
    pub(super) fn put(self, slot: Span, code: Span) -> Self {
        self.with(slot, Content::Moved(code), false)
    }

    pub(super) fn solitary(self) -> Self {
        Self { solitary: true, ..self }
    }

    fn with(mut self, span: Span, content: Content, closes: bool) -> Self {
        self.edits.push(Edit { span, content, closes });
        self
    }
}

fn point(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

/// Drops the sites that lie inside too many others, so that wrapping all the rest nests the file
/// only a little deeper. Outer sites must come before inner ones.
pub(super) fn outermost(sites: impl Iterator<Item = Site>) -> Vec<Site> {
    const MOST_LAYERS: usize = 4;
    let mut around: Vec<Span> = Vec::new();
    sites
        .filter(|site| {
            around.retain(|outer| outer.end > site.span.start);
            let fits =
                around.iter().filter(|outer| outer.contains(site.span)).count() < MOST_LAYERS;
            if fits {
                around.push(site.span);
            }
            fits
        })
        .collect()
}

/// A rewritten file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    text: String,
    /// Stretches of the original with their new places, sorted.
    stretches: Vec<Stretch>,
    /// Code that was hoisted, and the name that took its place.
    stand_ins: Vec<Stretch>,
    left_out: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    old: Span,
    new: Span,
    verbatim: bool,
}

impl Variant {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The positions, among the sites that were given, of those that were not applied.
    pub fn left_out(&self) -> &[usize] {
        &self.left_out
    }

    /// Where a span of the original text is now. `None` if it is empty or out of range.
    pub fn map(&self, span: Span) -> Option<Span> {
        let first = self.stretches.partition_point(|it| it.old.end <= span.start);
        let last = self.stretches.partition_point(|it| it.old.start < span.end);
        let parts = self.stretches.get(first..last).filter(|_| span.start < span.end)?;
        hull(span, parts.iter())
    }

    /// [`Self::map`], and then where the span is if hoisted code counts as the name that took its
    /// place. A diagnostic about a value may be at either.
    pub fn places(&self, span: Span) -> Vec<Span> {
        let stand_ins = || self.stand_ins.iter().filter(|it| span.contains(it.old));
        let stayed = self.stretches.iter().filter(|it| {
            let overlaps = it.old.start < span.end && span.start < it.old.end;
            overlaps && !stand_ins().any(|hoisted| hoisted.old.contains(it.old))
        });
        let in_place = stand_ins().next().and_then(|_| hull(span, stayed.chain(stand_ins())));
        self.map(span).into_iter().chain(in_place).collect()
    }

    fn copy(&mut self, original: &str, span: Span) {
        self.append(&original[span.range()], span, true);
    }

    fn append(&mut self, piece: &str, old: Span, verbatim: bool) {
        // Edits fall between tokens, so two words that meet here, as after `return`, are two.
        if self.text.ends_with(is_word_character) && piece.starts_with(is_word_character) {
            self.text.push(' ');
        }
        let start = self.text.len() as u32;
        self.text.push_str(piece);
        if old.start < old.end {
            let new = Span { start, end: self.text.len() as u32 };
            self.stretches.push(Stretch { old, new, verbatim });
        }
    }
}

fn hull<'s>(span: Span, parts: impl Iterator<Item = &'s Stretch>) -> Option<Span> {
    parts
        .map(|part| match part.verbatim {
            true => Span {
                start: part.new.start + span.start.saturating_sub(part.old.start),
                end: part.new.end - part.old.end.saturating_sub(span.end),
            },
            false => part.new,
        })
        .reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) })
}

/// Applies sites of one rewrite to the text they were found in. A site that collides with an
/// earlier one, or cannot be combined with it, is left out. `None` if nothing changes.
pub fn apply<'s>(text: &str, sites: impl IntoIterator<Item = &'s Site>) -> Option<Variant> {
    let (edits, left_out) = edits_in_order(sites);
    let (stretches, stand_ins) = (Vec::new(), Vec::new());
    let mut variant = Variant { text: String::new(), stretches, stand_ins, left_out };
    let mut done = 0;
    for edit in edits {
        variant.copy(text, Span { start: done, end: edit.span.start });
        match &edit.content {
            Content::Text(new) => variant.append(new, edit.span, false),
            Content::StandIn(name) => {
                variant.append(name, Span::default(), false);
                let end = variant.text.len() as u32;
                let new = Span { start: end - name.len() as u32, end };
                variant.stand_ins.push(Stretch { old: edit.span, new, verbatim: false });
            }
            Content::Moved(code) => variant.copy(text, *code),
        }
        done = edit.span.end;
    }
    variant.copy(text, Span { start: done, end: text.len() as u32 });
    variant.stretches.sort();
    (variant.text != text).then_some(variant)
}

fn edits_in_order<'s>(sites: impl IntoIterator<Item = &'s Site>) -> (Vec<&'s Edit>, Vec<usize>) {
    let mut taken = BTreeSet::new();
    let (mut edits, mut left_out) = (Vec::new(), Vec::new());
    let mut has_solitary = false;
    for (position, site) in sites.into_iter().enumerate() {
        let is_excluded = has_solitary || (site.solitary && !edits.is_empty());
        if is_excluded || site.edits.iter().any(|edit| collides(&taken, edit.span)) {
            left_out.push(position);
            continue;
        }
        has_solitary = site.solitary;
        taken.extend(site.edits.iter().map(|edit| edit.span));
        let size = i64::from(site.span.end - site.span.start);
        edits.extend(site.edits.iter().map(|edit| (edit, size)));
    }
    // At one offset, inner sites close before outer ones, and then outer sites open first.
    edits.sort_by_key(|&(edit, size)| {
        (edit.span, !edit.closes, if edit.closes { size } else { -size })
    });
    (edits.into_iter().map(|(edit, _)| edit).collect(), left_out)
}

/// Spans that only touch do not collide, so insertions may share an offset.
fn collides(taken: &BTreeSet<Span>, span: Span) -> bool {
    let nearest = taken.range(..point(span.end)).next_back();
    nearest.is_some_and(|other| other.end > span.start)
}
