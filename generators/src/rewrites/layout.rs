//! What lies between tokens: lines, directives and documentation comments.

use sharpgate_csharp::syntax::{Node, Span};

use super::Site;
use super::names::LINE_ENDS;

pub(super) fn is_one_line(text: &str) -> bool {
    !text.contains(LINE_ENDS)
}

/// A line of a string or a comment may look like one too.
pub(super) fn has_directive(text: &str) -> bool {
    text.split(LINE_ENDS).any(|line| line.trim_start().starts_with('#'))
}

/// Removes a stretch of `text` but for its line breaks, so that all other code keeps its line.
pub(super) fn erase(site: Site, text: &str, span: Span) -> Site {
    site.replace(span, text[span.range()].matches(LINE_ENDS).collect::<String>())
}

pub(super) fn between(start: u32, end: u32) -> Span {
    Span { start, end }
}

/// A declaration with its `///` comment. `None` where it is unclear what belongs to it.
pub(super) fn with_documentation(declaration: Node<'_>) -> Option<Span> {
    let span = declaration.span();
    let earlier = declaration.parent()?.children().take_while(|&it| it != declaration).last();
    let gap_start = earlier.map_or(0, |it| it.span().end);
    let gap = &declaration.tree().text()[between(gap_start, span.start).range()];
    let starts_a_comment =
        |&at: &usize| gap[..at].rsplit(LINE_ENDS).next().is_some_and(|line| line.trim().is_empty());
    let Some(at) = gap.match_indices("///").map(|it| it.0).find(starts_a_comment) else {
        return (!gap.contains("/**")).then_some(span);
    };
    let is_in_comment = gap[..at].rfind("/*") > gap[..at].rfind("*/");
    let is_clear = !is_in_comment && !gap.contains("/**") && !has_directive(&gap[at..]);
    is_clear.then(|| between(gap_start + at as u32, span.end))
}
