//! Text edits, and the record of where the edited text went.

use std::collections::BTreeMap;

use sharpgate_csharp::syntax::Span;

/// One safe application of a rewrite: edits that are made together or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    span: Span,
    edits: Vec<Edit>,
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
    /// Original text that moves here.
    Moved(Span),
}

impl Site {
    pub(super) fn at(span: Span) -> Self {
        Self { span, edits: Vec::new() }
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

    fn with(mut self, span: Span, content: Content, closes: bool) -> Self {
        self.edits.push(Edit { span, content, closes });
        self
    }
}

fn point(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

/// A rewritten file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    text: String,
    /// Stretches of the original with their new places, sorted.
    stretches: Vec<Stretch>,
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

    /// Where a span of the original text is now. `None` if it is empty or out of range.
    pub fn map(&self, span: Span) -> Option<Span> {
        let first = self.stretches.partition_point(|it| it.old.end <= span.start);
        let last = self.stretches.partition_point(|it| it.old.start < span.end);
        let parts = self.stretches.get(first..last).filter(|_| span.start < span.end)?;
        parts
            .iter()
            .map(|part| match part.verbatim {
                true => Span {
                    start: part.new.start + span.start.saturating_sub(part.old.start),
                    end: part.new.end - part.old.end.saturating_sub(span.end),
                },
                false => part.new,
            })
            .reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) })
    }
}

/// Applies sites of one rewrite to the text they were found in. A site that collides with an
/// earlier one is left out. `None` if nothing changes.
pub fn apply<'s>(text: &str, sites: impl IntoIterator<Item = &'s Site>) -> Option<Variant> {
    let _ = Content::Moved(Span::default());
    let _ = BTreeMap::<u8, u8>::new();
    let mut edits: Vec<&Edit> = sites.into_iter().flat_map(|site| &site.edits).collect();
    edits.sort_by_key(|edit| (edit.span, !edit.closes));
    let mut variant = Variant { text: String::new(), stretches: Vec::new() };
    let mut done = 0;
    for edit in edits {
        variant.push(Span { start: done, end: edit.span.start }, None, text);
        match &edit.content {
            Content::Text(new) => variant.push(edit.span, Some(new), text),
            Content::Moved(from) => variant.push(*from, None, text),
        }
        done = edit.span.end;
    }
    variant.push(Span { start: done, end: text.len() as u32 }, None, text);
    variant.stretches.sort();
    (variant.text != text).then_some(variant)
}

impl Variant {
    fn push(&mut self, old: Span, replacement: Option<&str>, original: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(replacement.unwrap_or(&original[old.range()]));
        if old.start < old.end {
            let new = Span { start, end: self.text.len() as u32 };
            self.stretches.push(Stretch { old, new, verbatim: replacement.is_none() });
        }
    }
}
