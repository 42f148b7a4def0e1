//! Text to tokens. Comments, directives and inactive text are passed over here.

mod condition;
mod directives;
mod strings;
mod words;

use std::collections::BTreeSet;

use self::directives::Preprocessor;
use self::strings::Interpolated;
use super::Span;
use super::error::{Fault, quoted};
use super::lines::{LineDirective, is_line_end, text_start};

/// The kind of the last token.
pub(super) const END: &str = "end of file";
/// The kinds of the braces around an interpolation, and of the quotes that end its string.
pub(super) const HOLE_OPEN: &str = "interpolation {";
pub(super) const HOLE_CLOSE: &str = "interpolation }";
pub(super) const CLOSING_QUOTE: &str = "interpolation \"";

#[derive(Clone, Copy)]
pub(super) struct Token {
    /// The text of a reserved word or of punctuation, otherwise a node kind. Contextual keywords
    /// are identifiers, and `>>` is two tokens, as it may close two lists of type arguments.
    pub kind: &'static str,
    pub span: Span,
    /// For an opening bracket that is closed, the index of the token that closes it.
    pub closer: Option<u32>,
}

impl Token {
    /// How a message refers to the token.
    pub(super) fn describe(self, text: &str) -> String {
        if self.kind == END { END.to_owned() } else { quoted(&text[self.span.range()]) }
    }
}

pub(super) struct Lexed {
    /// The tokens before the fault, if there is one, and then [`END`].
    pub tokens: Vec<Token>,
    /// Where the last token before [`END`] ends.
    pub tokens_end: usize,
    pub fault: Option<Fault>,
    pub defines: BTreeSet<String>,
    pub line_directives: Vec<LineDirective>,
    pub pragmas: Vec<(u32, String)>,
}

pub(super) fn lex(text: &str, defines: &[String], recursion_limit: usize) -> Lexed {
    let mut lexer = Lexer {
        text,
        at: text_start(text),
        tokens: Vec::new(),
        brackets: Vec::new(),
        interpolated: Vec::new(),
        preprocessor: Preprocessor::new(defines, recursion_limit),
    };
    let fault = lexer.run().err();
    let end = lexer.tokens.last().map_or(0, |token| token.span.end);
    lexer.tokens.push(Token { kind: END, span: Span { start: end, end }, closer: None });
    Lexed {
        tokens: lexer.tokens,
        tokens_end: end as usize,
        fault,
        defines: lexer.preprocessor.defines,
        line_directives: lexer.preprocessor.line_directives,
        pragmas: lexer.preprocessor.pragmas,
    }
}

struct Lexer<'s> {
    text: &'s str,
    at: usize,
    tokens: Vec<Token>,
    /// The tokens of the brackets that are open.
    brackets: Vec<usize>,
    /// The interpolated strings that are open, innermost last.
    interpolated: Vec<Interpolated>,
    preprocessor: Preprocessor,
}

impl<'s> Lexer<'s> {
    fn run(&mut self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() {
            match bytes[self.at..] {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => self.at += 1,
                [b'/', b'/', ..] => self.at += self.rest_of_line().len(),
                [b'/', b'*', ..] => match self.text[self.at + 2..].find("*/") {
                    Some(length) => self.at += length + 4,
                    None => return Err(self.fault("this comment is never closed with `*/`")),
                },
                [b'#', ..] if self.interpolated.is_empty() => self.directives()?,
                [b'"' | b'\'' | b'$', ..] | [b'@', b'"' | b'$', ..] => self.quoted()?,
                [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                    let (kind, length) = words::number(self.rest())
                        .ok_or_else(|| self.fault("this is not a valid number"))?;
                    self.push(kind, length);
                }
                [b'}' | b':', ..] if self.is_directly_in_hole() => self.end_hole()?,
                _ => self.word_or_punctuation()?,
            }
        }
        match self.interpolated.last() {
            Some(string) => Err(string.unclosed()),
            None => self.preprocessor.finish(),
        }
    }

    fn word_or_punctuation(&mut self) -> Result<(), Fault> {
        let rest = self.rest();
        if let Some(kind) = words::punctuation(rest) {
            self.match_brackets(kind);
            self.push(kind, kind.len());
        } else if let Some(word) = words::word(rest) {
            self.push(words::reserved(word).unwrap_or("identifier"), word.len());
        } else {
            match rest.chars().next().unwrap_or_default() {
                c if is_blank(c) || is_line_end(c) => self.at += c.len_utf8(),
                c => return Err(self.fault(stray_character(c))),
            }
        }
        Ok(())
    }

    fn match_brackets(&mut self, kind: &str) {
        match kind.as_bytes()[0] {
            b'(' | b'[' | b'{' => self.brackets.push(self.tokens.len()),
            b')' | b']' | b'}' if !self.is_directly_in_hole() => {
                if let Some(opener) = self.brackets.pop() {
                    self.tokens[opener].closer = Some(self.tokens.len() as u32);
                }
            }
            _ => {}
        }
    }

    fn push(&mut self, kind: &'static str, length: usize) {
        let span = Span { start: self.at as u32, end: (self.at + length) as u32 };
        self.tokens.push(Token { kind, span, closer: None });
        self.at += length;
    }

    fn rest(&self) -> &'s str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'s str {
        let rest = self.rest();
        &rest[..rest.find(is_line_end).unwrap_or(rest.len())]
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }
}

/// White space within a line. The compiler also passes over byte order marks and Ctrl-Z.
fn is_blank(c: char) -> bool {
    (c.is_whitespace() && !is_line_end(c)) || matches!(c, '\u{feff}' | '\u{1a}')
}

fn stray_character(c: char) -> String {
    let code = u32::from(c);
    if c.is_control() || c == char::REPLACEMENT_CHARACTER {
        format!(
            "unexpected character U+{code:04X}: the file is binary or in another encoding; \
             save it as UTF-8"
        )
    } else {
        format!("unexpected character `{c}` (U+{code:04X})")
    }
}
