//! Byte offsets to lines and columns, with and without `#line`.

use std::sync::Arc;

use super::Position;

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The offset of the first character. A byte order mark is not one.
pub(super) fn text_start(text: &str) -> usize {
    if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
}

pub(super) struct Lines {
    starts: Vec<u32>,
    /// For each character outside ASCII: where it ends, and by how much bytes outnumber UTF-16
    /// units up to there. With it a column costs a search, however long the line is.
    surplus: Vec<(u32, u32)>,
}

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        let mut lines = Self { starts: vec![text_start(text) as u32], surplus: Vec::new() };
        let mut surplus = 0;
        let bytes = text.as_bytes();
        for (at, &byte) in bytes.iter().enumerate() {
            match byte {
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => lines.starts.push(at as u32 + 1),
                0xc0.. => {
                    let c = text[at..].chars().next().unwrap_or_default();
                    let end = (at + c.len_utf8()) as u32;
                    surplus += (c.len_utf8() - c.len_utf16()) as u32;
                    lines.surplus.push((end, surplus));
                    if is_line_end(c) {
                        lines.starts.push(end);
                    }
                }
                _ => {}
            }
        }
        lines
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let offset = offset.max(self.starts[0]);
        let line = self.starts.partition_point(|&start| start <= offset);
        let column = self.units_before(offset) - self.units_before(self.starts[line - 1]);
        Position { line: line as u32, column: column + 1 }
    }

    fn units_before(&self, offset: u32) -> u32 {
        let count = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - self.surplus[..count].last().map_or(0, |&(_, surplus)| surplus)
    }
}

/// A `#line` directive that changes the numbering of the lines after it.
pub(super) struct LineDirective {
    /// The offset of the first line that it governs.
    pub from: u32,
    pub path: Option<Arc<str>>,
    pub numbering: Numbering,
}

#[derive(Clone, Copy)]
pub(super) enum Numbering {
    Default,
    /// `#line 7`
    Line(u32),
    /// `#line (7, 3) - (7, 9) 4 "file"`: `start` is where the text is after `skipped` columns.
    Span {
        start: Position,
        skipped: u32,
    },
}

impl LineDirective {
    pub(super) fn apply(&self, lines: &Lines, position: Position) -> Position {
        let below = position.line - lines.position(self.from).line;
        match self.numbering {
            Numbering::Default => position,
            Numbering::Span { start, skipped } if below == 0 => Position {
                line: start.line,
                column: start.column + (position.column - 1).saturating_sub(skipped),
            },
            Numbering::Line(line) | Numbering::Span { start: Position { line, .. }, .. } => {
                Position { line: line + below, column: position.column }
            }
        }
    }
}
