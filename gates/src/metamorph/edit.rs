//! One rewrite at some of its sites in a compilation, and where the code has gone afterwards.

use std::collections::BTreeMap;

use sharpgate_csharp::syntax::Span;
use sharpgate_generators::rewrites::{BASELINE, Rewrite, Site, Variant, apply};
use sharpgate_oracles::dotnet::{Changes, Unit};

/// A file's position in its unit, and a span of it.
pub(super) type Spot = (usize, Span);

#[derive(Clone, Default)]
pub(super) struct Edit {
    /// `None` leaves the code as it is, for an analyzer that crashes even on that.
    pub rewrite: Option<&'static dyn Rewrite>,
    pub sites: Vec<(usize, Site)>,
}

pub(super) struct Rewritten(BTreeMap<usize, File>);

struct File {
    variant: Variant,
    sites: Vec<Span>,
    /// The least stretch that holds every change and every site, before and after.
    old: Span,
    new: Span,
}

impl Edit {
    pub(super) fn key(&self) -> &'static str {
        self.rewrite.map_or(BASELINE, Rewrite::key)
    }

    pub(super) fn with(&self, sites: &[(usize, Site)]) -> Self {
        Self { rewrite: self.rewrite, sites: sites.to_vec() }
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.sites.iter().map(|(file, site)| (*file, site.span()))
    }

    pub(super) fn apply(&self, unit: &Unit) -> Rewritten {
        let mut by_file = BTreeMap::<usize, Vec<&Site>>::new();
        for (file, site) in &self.sites {
            by_file.entry(*file).or_default().push(site);
        }
        let rewrite = |(file, sites): (usize, Vec<&Site>)| {
            let text = &unit.files[file].text;
            let variant = apply(text, sites.iter().copied())?;
            Some((file, File::new(text, variant, sites.iter().map(|it| it.span()).collect())))
        };
        Rewritten(by_file.into_iter().filter_map(rewrite).collect())
    }
}

impl File {
    fn new(text: &str, variant: Variant, sites: Vec<Span>) -> Self {
        let (before, after) = (text.as_bytes(), variant.text().as_bytes());
        let head = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let tails = before[head..].iter().rev().zip(after[head..].iter().rev());
        let tail = tails.take_while(|(a, b)| a == b).count();
        let changed = Span { start: head as u32, end: (before.len() - tail) as u32 };
        let old = sites.iter().fold(changed, |all, site| Span {
            start: all.start.min(site.start),
            end: all.end.max(site.end),
        });
        let new = Span { end: old.end + after.len() as u32 - before.len() as u32, ..old };
        Self { variant, sites, old, new }
    }
}

impl Rewritten {
    pub(super) fn changes(&self) -> Changes<'_> {
        self.0.iter().map(|(&file, it)| (file, it.variant.text())).collect()
    }

    /// The stretch of a file that was worked on, in the baseline and in the variant.
    pub(super) fn stretch(&self, file: usize) -> Option<(Span, Span)> {
        self.0.get(&file).map(|it| (it.old, it.new))
    }

    /// Whether code of the baseline and code of the variant both touch what one site worked on.
    pub(super) fn are_at_one_site(&self, (file, before): Spot, after: Span) -> bool {
        let Some(File { variant, sites, old, new }) = self.0.get(&file) else { return false };
        if sites.len() == 1 {
            return overlaps(*old, before) && overlaps(*new, after);
        }
        let touched = sites.iter().filter(|&&site| overlaps(site, before));
        touched.flat_map(|&site| variant.places(site)).any(|place| overlaps(place, after))
    }

    /// Where code of the baseline is now. Hoisted code is in two places.
    pub(super) fn places(&self, (file, span): Spot) -> Vec<Span> {
        let Some(File { variant, old, new, .. }) = self.0.get(&file) else { return vec![span] };
        match variant.places(widened(span)) {
            // An empty span at the very end has no character to follow.
            places if places.is_empty() => vec![shifted(span, *old, *new)],
            places => places,
        }
    }

    /// Roughly where code of the variant came from.
    pub(super) fn origin(&self, (file, span): Spot) -> Spot {
        (file, self.stretch(file).map_or(span, |(old, new)| shifted(span, new, old)))
    }

    /// Whether the rewrite wrote all of a span of the variant.
    pub(super) fn wrote(&self, (file, span): Spot) -> bool {
        let Some(File { variant, sites, old, new }) = self.0.get(&file) else { return false };
        let bytes = (old.start..old.end).map(|start| Span { start, end: start + 1 });
        let kept = bytes.filter_map(|byte| variant.map(byte));
        let mut known = sites.iter().flat_map(|&site| variant.places(site)).chain(kept);
        new.contains(span) && !known.any(|it| overlaps(it, span))
    }
}

/// Follows a span across a stretch that was replaced by another. What is inside takes all of it.
fn shifted(span: Span, from: Span, to: Span) -> Span {
    let moved = |at: u32, inside| match at {
        _ if at <= from.start => at,
        _ if at >= from.end => at - from.end + to.end,
        _ => inside,
    };
    Span { start: moved(span.start, to.start), end: moved(span.end, to.end) }
}

fn widened(span: Span) -> Span {
    Span { end: span.end.max(span.start + 1), ..span }
}

/// An empty span counts as the character that follows it.
pub(super) fn overlaps(a: Span, b: Span) -> bool {
    a.start < widened(b).end && b.start < widened(a).end
}

/// Zero for spans that overlap or touch.
pub(super) fn distance(a: Span, b: Span) -> u32 {
    a.start.saturating_sub(b.end).max(b.start.saturating_sub(a.end))
}
