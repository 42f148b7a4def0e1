//! Statements and expressions, read by recursive descent with the lookahead rules of the C#
//! specification. Where those leave a choice, the C# compiler's choice is followed.
//!
//! This file is the machinery; each of the others is one part of the grammar. A method named after
//! a construct reads it and leaves one node on the builder's stack. One named `at_...` only looks.

mod creation;
mod functions;
mod headers;
mod locals;
mod operators;
mod parentheses;
mod patterns;
mod primary;
mod queries;
mod statements;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use super::Span;
use super::builder::{Builder, Checkpoint, Mark, TooDeep};
use super::error::Fault;
use super::lex::{CLOSING_QUOTE, HOLE_CLOSE, Token};
use super::lines::is_line_end;

/// How many tokens may be read again after looking ahead: a fixed part, and a part for each token
/// of the file. Real code needs less than one for each.
const REREAD_ALLOWANCE: (usize, usize) = (1_000_000, 8);

pub(super) type Parsed<T = ()> = Result<T, Stop>;

/// Why reading stopped. It is cheap to make, because lookahead fails all the time.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// The token at this index is not the punctuation or keyword that had to come.
    Missing(usize, &'static str),
    /// The token at this index does not begin the construct described.
    Expected(usize, &'static str),
    TooDeep(u32),
    TooAmbiguous(u32),
}

pub(super) struct Parser<'s> {
    text: &'s str,
    tokens: &'s [Token],
    next: usize,
    pub tree: Builder,
    levels_left: usize,
    rereads_left: usize,
    /// `await` is a keyword.
    pub in_async: bool,
    /// `select` and its like are keywords.
    in_query: bool,
    /// The `(` and `<` tokens known not to begin a tuple type or type arguments. Without this,
    /// each level of `((((a))))` would scan all those inside it.
    not_types: BTreeSet<usize>,
    /// For each `?` before a `[` that has been looked at, whether it is the conditional operator.
    bracket_questions: BTreeMap<usize, bool>,
    /// Every `?[` is an element access, because a `:` is needed by an outer conditional.
    forces_element_access: bool,
}

impl<'s> Parser<'s> {
    pub(super) fn new(text: &'s str, tokens: &'s [Token], recursion_limit: usize) -> Self {
        Self {
            text,
            tokens,
            next: 0,
            tree: Builder::new(),
            levels_left: recursion_limit,
            rereads_left: REREAD_ALLOWANCE.0 + REREAD_ALLOWANCE.1 * tokens.len(),
            in_async: false,
            in_query: false,
            not_types: BTreeSet::new(),
            bracket_questions: BTreeMap::new(),
            forces_element_access: false,
        }
    }

    fn peek(&self, ahead: usize) -> &'s Token {
        let index = self.next + ahead;
        &self.tokens[if index < self.tokens.len() { index } else { self.tokens.len() - 1 }]
    }

    pub(super) fn token(&self) -> Token {
        *self.peek(0)
    }

    pub(super) fn kind(&self, ahead: usize) -> &'static str {
        self.peek(ahead).kind
    }

    pub(super) fn at(&self, kind: &str) -> bool {
        self.peek(0).kind == kind
    }

    /// An identifier as it is written, so that `@var` is not taken for `var`. Otherwise empty.
    pub(super) fn word(&self, ahead: usize) -> &'s str {
        let token = self.peek(ahead);
        if token.kind == "identifier" { &self.text[token.span.range()] } else { "" }
    }

    pub(super) fn previous_kind(&self) -> &'static str {
        self.tokens[..self.next].last().map_or("", |token| token.kind)
    }

    pub(super) fn previous_end(&self) -> u32 {
        self.tokens[..self.next].last().map_or(0, |token| token.span.end)
    }

    /// How far ahead the token is that follows the brackets which open at `ahead`.
    fn past_brackets(&self, ahead: usize) -> usize {
        self.peek(ahead).closer.map_or(self.tokens.len(), |closer| closer as usize + 1) - self.next
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.next += count;
    }

    /// Takes the next token as a named leaf.
    fn leaf(&mut self, kind: &'static str) {
        self.tree.leaf(kind, true, self.peek(0).span);
        self.next += 1;
    }

    /// Takes the next token as punctuation or a keyword.
    fn take(&mut self) {
        self.take_as(self.kind(0), 1);
    }

    fn take_as(&mut self, kind: &'static str, count: usize) {
        let span = Span { start: self.peek(0).span.start, end: self.peek(count - 1).span.end };
        self.tree.leaf(kind, false, span);
        self.next += count;
    }

    /// Takes the next token if it is this punctuation or reserved word.
    fn eat(&mut self, kind: &'static str) -> bool {
        let found = self.at(kind);
        if found {
            self.take();
        }
        found
    }

    /// Takes the next token if it is this contextual keyword.
    fn eat_word(&mut self, word: &'static str) -> bool {
        let found = self.word(0) == word;
        if found {
            self.take_as(word, 1);
        }
        found
    }

    fn expect(&mut self, kind: &'static str) -> Parsed {
        if self.eat(kind) || self.eat_word(kind) { Ok(()) } else { Err(self.missing(kind)) }
    }

    pub(super) fn missing(&self, kind: &'static str) -> Stop {
        Stop::Missing(self.next, kind)
    }

    fn expected(&self, construct: &'static str) -> Stop {
        Stop::Expected(self.next, construct)
    }

    fn wrap(&mut self, mark: Mark, kind: &'static str) -> Parsed {
        self.tree.wrap(mark, kind).map_err(|TooDeep(offset)| Stop::TooDeep(offset))
    }

    /// Makes a node of whatever `read` reads.
    fn node(&mut self, kind: &'static str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.extend(self.tree.mark(), kind, read)
    }

    /// Makes a node of what has been read since `mark`, and of whatever `read` adds.
    fn extend(
        &mut self,
        mark: Mark,
        kind: &'static str,
        read: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        self.nested(read)?;
        self.wrap(mark, kind)
    }

    /// Reads the children of a node. All recursion passes through here, which bounds it.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.levels_left == 0 {
            return Err(Stop::TooDeep(self.peek(0).span.start));
        }
        self.levels_left -= 1;
        let outcome = read(self);
        self.levels_left += 1;
        outcome
    }

    /// Makes a node that holds just the next token.
    fn token_node(&mut self, kind: &'static str, token: &'static str) -> Parsed {
        let mark = self.tree.mark();
        self.take_as(token, 1);
        self.wrap(mark, kind)
    }

    fn field(&mut self, name: &'static str, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let mark = self.tree.mark();
        read(self)?;
        self.tree.label_since(mark, name);
        Ok(())
    }

    /// One item or more, with commas between.
    fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        while self.eat(",") {
            item(self)?;
        }
        Ok(())
    }

    /// Brackets around any number of items. Only parentheses refuse a trailing comma.
    fn list(
        &mut self,
        [open, close]: [&'static str; 2],
        mut item: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        self.expect(open)?;
        let mut is_done = self.at(close);
        while !is_done {
            item(self)?;
            is_done = !self.eat(",") || (close != ")" && self.at(close));
        }
        self.expect(close)
    }

    fn in_parentheses(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.expect("(")?;
        read(self)?;
        self.expect(")")
    }

    /// Keeps what `read` reads if it says yes. If it says no, or meets a syntax error, goes back.
    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Parsed<bool>) -> Parsed<bool> {
        let (start, checkpoint) = (self.next, self.tree.checkpoint());
        match read(self) {
            Ok(true) => return Ok(true),
            Ok(false) | Err(Stop::Missing(..) | Stop::Expected(..)) => {}
            Err(limit) => return Err(limit),
        }
        self.rewind(start, checkpoint)?;
        Ok(false)
    }

    fn rewind(&mut self, start: usize, checkpoint: Checkpoint) -> Parsed {
        let reread = self.next - start;
        self.next = start;
        self.tree.rewind(checkpoint);
        let exhausted = Stop::TooAmbiguous(self.peek(0).span.start);
        self.rereads_left = self.rereads_left.checked_sub(reread).ok_or(exhausted)?;
        Ok(())
    }

    /// Asks `read` about what comes next, and goes back whatever it says.
    fn look_ahead(&mut self, read: impl FnOnce(&mut Self) -> Parsed<bool>) -> Parsed<bool> {
        let mut answer = false;
        self.attempt(|p| {
            answer = read(p)?;
            Ok(false)
        })?;
        Ok(answer)
    }

    /// Asks `question` about the token after the next.
    fn after_next(&mut self, question: impl FnOnce(&mut Self) -> bool) -> bool {
        self.next += 1;
        let answer = question(self);
        self.next -= 1;
        answer
    }

    pub(super) fn explain(&self, stop: Stop) -> Fault {
        let (index, wanted) = match stop {
            Stop::TooDeep(offset) => return Fault::too_deep(offset as usize),
            Stop::TooAmbiguous(offset) => {
                let message = "ambiguous syntax is nested too deeply to read: simplify it";
                return Fault::new(offset as usize, message);
            }
            Stop::Missing(index, HOLE_CLOSE) => (index, "`}`".to_owned()),
            Stop::Missing(index, CLOSING_QUOTE) => (index, "`\"`".to_owned()),
            Stop::Missing(index, token) => (index, format!("`{token}`")),
            Stop::Expected(index, construct) => (index, construct.to_owned()),
        };
        let found = self.tokens[index];
        let mut offset = found.span.start as usize;
        // What is missing at the end of a line is reported there, not at the next line's token.
        if let (Stop::Missing(..), Some(previous)) = (stop, self.tokens[..index].last())
            && self.text[previous.span.end as usize..offset].contains(is_line_end)
        {
            offset = previous.span.end as usize;
        }
        Fault::new(offset, format!("expected {wanted}, found {}", found.describe(self.text)))
    }
}
