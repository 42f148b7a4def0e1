//! The preprocessor.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::condition::{BadCondition, evaluate};
use super::{Lexer, is_blank, words};
use crate::syntax::error::{Fault, quoted};
use crate::syntax::lines::{LineDirective, Numbering, is_line_end};
use crate::syntax::literal::identifier;
use crate::syntax::{MAX_DEPTH, Position};

/// The compiler ignores a `#line` with a larger number.
const LARGEST_LINE: u32 = 16_707_565;

impl Lexer<'_> {
    /// Reads the directive at a `#`, and all the inactive text that follows it.
    pub(super) fn directives(&mut self) -> Result<(), Fault> {
        let before = self.text[..self.at].trim_end_matches(is_blank);
        if !before.is_empty() && !before.ends_with(is_line_end) {
            return Err(self.fault("a directive must be the first thing on its line"));
        }
        loop {
            let line = self.rest_of_line();
            let end = self.at + line.len();
            self.at = end
                + match &self.text[end..] {
                    ending if ending.starts_with("\r\n") => 2,
                    ending => ending.chars().next().map_or(0, char::len_utf8),
                };
            if let Some(text) = line.trim_start_matches(is_blank).strip_prefix('#') {
                self.preprocessor.apply(&Directive::new(
                    text,
                    end - text.len() - 1,
                    self.at,
                    !self.tokens.is_empty(),
                ))?;
            }
            if self.preprocessor.is_active() || self.rest().is_empty() {
                return Ok(());
            }
        }
    }
}

struct Directive<'s> {
    name: &'s str,
    argument: &'s str,
    start: usize,
    next_line: usize,
    follows_code: bool,
}

impl<'s> Directive<'s> {
    fn new(text: &'s str, start: usize, next_line: usize, follows_code: bool) -> Self {
        let text = text.trim_start_matches(is_blank);
        let name = words::word(text).unwrap_or_default();
        let argument = text[name.len()..].trim_matches(is_blank);
        Self { name, argument, start, next_line, follows_code }
    }

    fn fault(&self, problem: &str) -> Fault {
        Fault::new(self.start, format!("{} {problem}", quoted(&format!("#{}", self.name))))
    }

    fn expect_end(&self, rest: &str) -> Result<(), Fault> {
        let rest = rest.trim_start_matches(is_blank);
        if rest.is_empty() || rest.starts_with("//") {
            return Ok(());
        }
        Err(self.fault(&format!("is followed by unexpected {}", quoted(rest))))
    }
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    start: usize,
    is_active: bool,
    /// No later branch can be active: one has been, or the whole `#if` is in inactive text.
    is_settled: bool,
    has_else: bool,
}

pub(super) struct Preprocessor {
    pub defines: BTreeSet<String>,
    pub line_directives: Vec<LineDirective>,
    pub pragmas: Vec<(u32, String)>,
    open: Vec<Conditional>,
    recursion_limit: usize,
}

impl Preprocessor {
    pub(super) fn new(defines: &[String], recursion_limit: usize) -> Self {
        let defines = defines.iter().cloned().collect();
        let (line_directives, pragmas) = (Vec::new(), Vec::new());
        Self { defines, line_directives, pragmas, open: Vec::new(), recursion_limit }
    }

    pub(super) fn finish(&self) -> Result<(), Fault> {
        match self.open.last() {
            Some(conditional) => Err(Fault::new(conditional.start, "`#if` has no `#endif`")),
            None => Ok(()),
        }
    }

    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.is_active)
    }

    fn apply(&mut self, directive: &Directive<'_>) -> Result<(), Fault> {
        match directive.name {
            "if" if self.open.len() >= MAX_DEPTH => Err(Fault::too_deep(directive.start)),
            "if" => {
                let is_settled = !self.is_active();
                let start = directive.start;
                self.open.push(Conditional {
                    start,
                    is_active: false,
                    is_settled,
                    has_else: false,
                });
                self.branch(directive)
            }
            "elif" | "else" => self.branch(directive),
            "endif" => {
                self.open.pop().ok_or_else(|| directive.fault("has no `#if`"))?;
                directive.expect_end(directive.argument)
            }
            _ if !self.is_active() => Ok(()),
            "define" | "undef" => self.define(directive),
            "line" => self.renumber(directive),
            "error" => Err(directive.fault(&format!("is active: {}", directive.argument))),
            "pragma" => {
                self.pragmas.push((directive.start as u32, directive.argument.to_owned()));
                Ok(())
            }
            "region" | "endregion" | "nullable" | "warning" => Ok(()),
            // The `#!` and `#:` lines of a file-based program.
            "" if directive.argument.starts_with(['!', ':']) => Ok(()),
            _ => Err(directive.fault("is not a directive")),
        }
    }

    fn branch(&mut self, directive: &Directive<'_>) -> Result<(), Fault> {
        let conditional = self.open.last_mut().ok_or_else(|| directive.fault("has no `#if`"))?;
        if conditional.has_else {
            return Err(directive.fault("comes after `#else`"));
        }
        conditional.has_else = directive.name == "else";
        let (holds, rest) = if conditional.has_else {
            (true, directive.argument)
        } else {
            evaluate(directive.argument, &self.defines, self.recursion_limit).map_err(
                |problem| match problem {
                    BadCondition::Malformed => directive.fault("has a malformed condition"),
                    BadCondition::TooDeep => Fault::too_deep(directive.start),
                },
            )?
        };
        conditional.is_active = holds && !conditional.is_settled;
        conditional.is_settled |= holds;
        directive.expect_end(rest)
    }

    fn define(&mut self, directive: &Directive<'_>) -> Result<(), Fault> {
        if directive.follows_code {
            return Err(directive.fault("must come before all code"));
        }
        let word =
            words::word(directive.argument).ok_or_else(|| directive.fault("needs a symbol"))?;
        let symbol = identifier(word).into_owned();
        if directive.name == "define" {
            self.defines.insert(symbol);
        } else {
            self.defines.remove(&symbol);
        }
        directive.expect_end(&directive.argument[word.len()..])
    }

    fn renumber(&mut self, directive: &Directive<'_>) -> Result<(), Fault> {
        let malformed = || directive.fault("needs a line number, a span, `default` or `hidden`");
        let (head, tail) = directive.argument.split_once('"').unwrap_or((directive.argument, ""));
        let (head, path) = match head.split_once("//") {
            Some((head, _)) => (head, None),
            None => (head, tail.split_once('"').map(|(path, _)| Arc::from(path))),
        };
        let previous = self.line_directives.last();
        let follows_span =
            previous.is_some_and(|it| matches!(it.numbering, Numbering::Span { .. }));
        let numbering = match head.trim_end_matches(is_blank) {
            // Hidden lines keep the numbering that is in force, unless a span set it.
            "hidden" if !follows_span => return Ok(()),
            "hidden" | "default" => Numbering::Default,
            head => match line_numbers(head).ok_or_else(malformed)?[..] {
                [line] if line > LARGEST_LINE => return Ok(()),
                [line] => Numbering::Line(line),
                [line, column, _, _, ref skipped @ ..] if skipped.len() <= 1 => Numbering::Span {
                    start: Position { line, column },
                    skipped: skipped.first().copied().unwrap_or(0),
                },
                _ => return Err(malformed()),
            },
        };
        let path = match numbering {
            Numbering::Default => None,
            _ if follows_span => path,
            _ => path.or_else(|| previous?.path.clone()),
        };
        let from = directive.next_line as u32;
        self.line_directives.push(LineDirective { from, path, numbering });
        Ok(())
    }
}

fn line_numbers(text: &str) -> Option<Vec<u32>> {
    text.split(|c| is_blank(c) || "(),-".contains(c))
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().ok().filter(|number| (1..=i32::MAX as u32).contains(number)))
        .collect()
}
