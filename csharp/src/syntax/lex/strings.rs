//! Character, string and interpolated string literals.

use super::{CLOSING_QUOTE, HOLE_CLOSE, HOLE_OPEN, Lexer, is_blank};
use crate::syntax::error::Fault;
use crate::syntax::lines::is_line_end;
use crate::syntax::literal::{escape, unescape};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Regular,
    Verbatim,
    Raw { quotes: usize, multi_line: bool },
}

/// What ends a stretch of plain text in a string.
enum Break {
    Quotes(usize),
    Escape(usize),
    Hole,
}

#[derive(Clone, Copy)]
pub(super) struct Interpolated {
    start: usize,
    style: Style,
    /// How many braces open and close a hole.
    braces: usize,
    /// How many brackets were open where the string began.
    outer_brackets: usize,
}

impl Interpolated {
    pub(super) fn unclosed(&self) -> Fault {
        unclosed(self.start)
    }
}

impl Lexer<'_> {
    /// Reads a literal that starts with a quote, `@` or `$`.
    pub(super) fn quoted(&mut self) -> Result<(), Fault> {
        let start = self.at;
        let rest = self.rest();
        if rest.starts_with('\'') {
            return self.character();
        }
        let opening = rest.trim_start_matches(['@', '$']);
        let prefix = &rest[..rest.len() - opening.len()];
        let (style, quotes) = match (prefix, run_of(b'"', opening)) {
            ("@" | "@$" | "$@", 1..) => (Style::Verbatim, 1),
            ("" | "$", 1 | 2) => (Style::Regular, 1),
            (_, quotes @ 3..) if !prefix.contains('@') => {
                let multi_line =
                    opening[quotes..].trim_start_matches(is_blank).starts_with(is_line_end);
                (Style::Raw { quotes, multi_line }, quotes)
            }
            _ => return Err(self.fault("this does not begin a valid string")),
        };
        let braces = prefix.matches('$').count();
        if braces == 0 {
            self.at += prefix.len() + quotes;
            return self.plain_string(start, style);
        }
        self.push("interpolation_start", prefix.len());
        self.push(if quotes == 1 { "\"" } else { "interpolation_quote" }, quotes);
        let string = Interpolated { start, style, braces, outer_brackets: self.brackets.len() };
        self.interpolated_text(string)
    }

    fn character(&mut self) -> Result<(), Fault> {
        let content = &self.rest()[1..];
        let length = match content.chars().next() {
            Some('\\') => self.escape_length(self.at + 1)?,
            Some(c) if c != '\'' && !is_line_end(c) => c.len_utf8(),
            _ => 0,
        };
        let is_one_unit = unescape(&content[..length]).is_some_and(|units| units.len() == 1);
        if !is_one_unit || !content[length..].starts_with('\'') {
            return Err(self.fault("a character literal must hold exactly one character"));
        }
        self.push("character_literal", length + 2);
        Ok(())
    }

    fn plain_string(&mut self, start: usize, style: Style) -> Result<(), Fault> {
        loop {
            match self.skip_text(start, style, 0)? {
                Break::Escape(length) => self.at += length,
                Break::Quotes(length) => {
                    self.at += length;
                    break;
                }
                Break::Hole => unreachable!("only an interpolated string has holes"),
            }
        }
        let suffix = if let [b'u' | b'U', b'8', ..] = self.rest().as_bytes() { 2 } else { 0 };
        let length = self.at + suffix - start;
        let kind = match style {
            Style::Regular => "string_literal",
            Style::Verbatim => "verbatim_string_literal",
            Style::Raw { .. } => "raw_string_literal",
        };
        self.at = start;
        self.push(kind, length);
        Ok(())
    }

    /// Reads up to the end of the string, or into its next hole.
    fn interpolated_text(&mut self, string: Interpolated) -> Result<(), Fault> {
        loop {
            let from = self.at;
            let next = self.skip_text(string.start, string.style, string.braces)?;
            let length = std::mem::replace(&mut self.at, from) - from;
            if length > 0 {
                self.push("string_content", length);
            }
            match next {
                Break::Escape(length) => self.push("escape_sequence", length),
                Break::Quotes(length) => {
                    self.push(CLOSING_QUOTE, length);
                    return Ok(());
                }
                Break::Hole => {
                    self.push(HOLE_OPEN, string.braces);
                    self.interpolated.push(string);
                    return Ok(());
                }
            }
        }
    }

    /// Whether the lexer is in a hole and outside any bracket within it.
    pub(super) fn is_directly_in_hole(&self) -> bool {
        self.interpolated.last().is_some_and(|string| string.outer_brackets == self.brackets.len())
    }

    /// Reads a hole's format and closing braces, and the text after them.
    pub(super) fn end_hole(&mut self) -> Result<(), Fault> {
        let string = self.interpolated.pop().expect("a hole is open");
        let format = self.rest().find(['}', '"']).ok_or_else(|| string.unclosed())?;
        let format = match string.style {
            Style::Regular if !self.rest()[..format].ends_with('\\') => format,
            _ => self.rest().find('}').ok_or_else(|| string.unclosed())?,
        };
        if format > 0 {
            self.push("interpolation_format_clause", format);
        }
        if run_of(b'}', self.rest()) < string.braces {
            return Err(self.fault("this interpolation lacks a closing `}`"));
        }
        self.push(HOLE_CLOSE, string.braces);
        self.interpolated_text(string)
    }

    /// Moves over plain text. `braces` is zero in a string that is not interpolated.
    fn skip_text(&mut self, start: usize, style: Style, braces: usize) -> Result<Break, Fault> {
        let is_raw = matches!(style, Style::Raw { .. });
        let spans_lines = matches!(style, Style::Verbatim | Style::Raw { multi_line: true, .. });
        loop {
            let rest = self.rest();
            self.at += match rest.chars().next().ok_or_else(|| unclosed(start))? {
                '"' => match style {
                    Style::Verbatim if rest.starts_with("\"\"") => 2,
                    Style::Raw { quotes, .. } => match run_of(b'"', rest) {
                        run if run < quotes => run,
                        run if run == quotes => return Ok(Break::Quotes(run)),
                        _ => return Err(self.fault("too many quotes for this raw string")),
                    },
                    _ => return Ok(Break::Quotes(1)),
                },
                '\\' if style == Style::Regular => {
                    return self.escape_length(self.at).map(Break::Escape);
                }
                '{' if braces > 0 && is_raw => match run_of(b'{', rest) {
                    run if run < braces => run,
                    run => {
                        self.at += run - braces;
                        return Ok(Break::Hole);
                    }
                },
                '{' if braces > 0 && rest.starts_with("{{") => 2,
                '{' if braces > 0 => return Ok(Break::Hole),
                c if is_line_end(c) && !spans_lines => return Err(unclosed(start)),
                c => c.len_utf8(),
            };
        }
    }

    fn escape_length(&self, at: usize) -> Result<usize, Fault> {
        let (_, length) = escape(&self.text[at..])
            .ok_or_else(|| Fault::new(at, "this is not a valid escape sequence"))?;
        Ok(length)
    }
}

fn run_of(byte: u8, text: &str) -> usize {
    text.bytes().take_while(|&next| next == byte).count()
}

fn unclosed(start: usize) -> Fault {
    Fault::new(start, "this string is never closed")
}
