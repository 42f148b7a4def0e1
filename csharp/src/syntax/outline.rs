//! Divides a file between the two parsers.
//!
//! The outline is the file's declarations with each body, initializer, attribute list and argument
//! list already parsed, and replaced by a stand-in that tree-sitter cannot misread. It has one
//! piece to a row, so that a row number leads back to the source.

use super::builder::Builder;
use super::code::{Parsed, Parser, Stop};
use super::error::Fault;
use super::lex::{END, Token};
use super::{MAX_DEPTH, NodeId, Span};

pub(super) struct Outline<'s> {
    pub source: &'s str,
    pub text: String,
    pub rows: Vec<Row>,
    /// Holds the parsed code.
    pub builder: Builder,
    /// An error in the code, at which the outline stops.
    pub fault: Option<Fault>,
}

pub(super) struct Row {
    /// For a stand-in, the first token of the code.
    pub token: Token,
    /// Where the piece ends in the source.
    pub end: u32,
    /// The node kind of the stand-in, and the code that takes its place.
    pub code: Option<(&'static str, NodeId)>,
    /// For the `}` of a type or namespace, the idle `;` that follows it.
    pub semicolon: Option<Span>,
}

/// A node kind and the shortest text of that kind.
type StandIn = (&'static str, &'static str);

const EXPRESSION: StandIn = ("integer_literal", "0");
const BLOCK: StandIn = ("block", "{}");
const ARGUMENTS: StandIn = ("argument_list", "()");
const BUFFER_SIZE: StandIn = ("bracketed_argument_list", "[0]");
const ATTRIBUTES: StandIn = ("attribute_list", "[A]");
const GLOBAL_ATTRIBUTES: StandIn = ("global_attribute", "[module:A]");
const GLOBAL_STATEMENT: StandIn = ("global_statement", "return;");

pub(super) fn outline<'s>(
    source: &'s str,
    tokens: &'s [Token],
    recursion_limit: usize,
) -> Outline<'s> {
    let mut outliner = Outliner {
        parser: Parser::new(source, tokens, recursion_limit),
        text: String::new(),
        rows: Vec::new(),
        scopes: Vec::new(),
    };
    let fault = outliner.file().err().map(|stop| outliner.parser.explain(stop));
    let Outliner { parser, text, rows, .. } = outliner;
    Outline { source, text, rows, builder: parser.tree, fault }
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Members,
    Accessors,
}

/// What has been seen of a declaration so far, outside its brackets.
#[derive(Default)]
struct Header {
    declares_container: bool,
    is_using: bool,
    is_async: bool,
    is_fixed: bool,
    is_operator: bool,
    has_colon: bool,
    has_constraints: bool,
    open_brackets: usize,
}

struct Outliner<'s> {
    parser: Parser<'s>,
    text: String,
    rows: Vec<Row>,
    scopes: Vec<Scope>,
}

impl<'s> Outliner<'s> {
    fn file(&mut self) -> Parsed {
        while !self.parser.at(END) {
            if !self.scopes.is_empty() || self.parser.at_file_level_declaration()? {
                self.declaration()?;
            } else if self.parser.at_global_attribute() {
                self.code(GLOBAL_ATTRIBUTES, Parser::global_attribute)?;
            } else {
                self.code(GLOBAL_STATEMENT, Parser::global_statement)?;
            }
        }
        if self.scopes.is_empty() { Ok(()) } else { Err(self.parser.missing("}")) }
    }

    /// Goes as far as the next `;`, `{` or `}` that is not inside code.
    fn declaration(&mut self) -> Parsed {
        let mut header = Header::default();
        while self.parser.at("[") {
            self.code(ATTRIBUTES, Parser::attribute_list)?;
        }
        header.declares_container = self.parser.at_container_declaration();
        loop {
            match self.parser.kind(0) {
                END => return Ok(()),
                ";" => break,
                "{" => return self.open_brace(&header),
                "}" => {
                    let closed = self.scopes.pop();
                    self.copy()?;
                    // The grammar allows this idle `;` only where it touches the brace, and hides it.
                    if closed == Some(Scope::Members) && self.parser.at(";") {
                        let brace = self.rows.last_mut().expect("it has just been copied");
                        brace.semicolon = Some(self.parser.token().span);
                        brace.end = self.parser.token().span.end;
                        self.parser.skip(1);
                    }
                    return Ok(());
                }
                _ => self.header_part(&mut header)?,
            }
        }
        self.copy()
    }

    fn header_part(&mut self, header: &mut Header) -> Parsed {
        let previous = self.parser.previous_kind();
        let is_outside_brackets = header.open_brackets == 0;
        match self.parser.kind(0) {
            // tree-sitter would take `using System class` for the start of a declaration.
            kind if header.is_using
                && is_outside_brackets
                && previous == "identifier"
                && kind.starts_with(char::is_alphabetic) =>
            {
                return Err(self.parser.missing(";"));
            }
            "=" | "=>" if !header.is_using => {
                self.copy()?;
                self.parser.in_async = header.is_async;
                return self.code(EXPRESSION, Parser::initial_value);
            }
            "[" if matches!(previous, "(" | "[" | "<" | ",") || self.follows(ATTRIBUTES) => {
                return self.code(ATTRIBUTES, Parser::attribute_list);
            }
            "[" if header.is_fixed => {
                return self.code(BUFFER_SIZE, Parser::bracketed_argument_list);
            }
            "(" if is_outside_brackets
                && header.has_colon
                && !header.has_constraints
                && matches!(previous, "identifier" | ">" | "base" | "this") =>
            {
                self.parser.in_async = false;
                return self.code(ARGUMENTS, Parser::argument_list);
            }
            "<" | ">" if header.is_operator && matches!(previous, "operator" | "checked") => {
                self.copy_operator();
                return Ok(());
            }
            "(" | "[" | "<" => header.open_brackets += 1,
            ")" | "]" | ">" => header.open_brackets = header.open_brackets.saturating_sub(1),
            "using" => header.is_using = true,
            "fixed" => header.is_fixed = true,
            "operator" => header.is_operator = true,
            ":" => header.has_colon = true,
            "identifier" if is_outside_brackets => {
                header.has_constraints |= self.parser.at_constraints();
                header.is_async |= self.parser.at_async_modifier()?;
            }
            _ => {}
        }
        self.check_depth(header.open_brackets)?;
        self.copy()
    }

    fn open_brace(&mut self, header: &Header) -> Parsed {
        let is_body = self.scopes.last() == Some(&Scope::Accessors)
            || self.parser.previous_kind() == ")"
            || header.has_constraints;
        if is_body && !header.declares_container {
            self.parser.in_async = header.is_async;
            return self.code(BLOCK, Parser::block);
        }
        self.scopes.push(if header.declares_container { Scope::Members } else { Scope::Accessors });
        self.check_depth(0)?;
        self.copy()
    }

    /// Spares tree-sitter what is sure to be refused afterwards.
    fn check_depth(&self, open_brackets: usize) -> Parsed {
        if self.scopes.len() + open_brackets >= MAX_DEPTH {
            return Err(Stop::TooDeep(self.parser.token().span.start));
        }
        Ok(())
    }

    fn follows(&self, (kind, _): StandIn) -> bool {
        self.rows.last().and_then(|row| row.code).is_some_and(|(last, _)| last == kind)
    }

    fn code(&mut self, (kind, text): StandIn, read: fn(&mut Parser<'s>) -> Parsed) -> Parsed {
        let token = self.parser.token();
        read(&mut self.parser)?;
        let code = Some((kind, self.parser.tree.detach()));
        self.push(text, token, code);
        Ok(())
    }

    fn copy(&mut self) -> Parsed {
        let token = self.parser.token();
        let text = match token.kind {
            "identifier" if self.parser.may_be_declaration_keyword()? => self.parser.word(0),
            // The grammar reserves more words than C# does, and allows fewer characters.
            "identifier" => "A",
            kind if kind.ends_with("_literal") || kind.starts_with("interpolation") => "0",
            kind => kind,
        };
        self.parser.skip(1);
        self.push(text, token, None);
        Ok(())
    }

    /// Joins the tokens of the `>>` in `operator >>`.
    fn copy_operator(&mut self) {
        let (kind, count) = self.parser.operator();
        let start = self.parser.token().span.start;
        let span = Span { start, end: start + kind.len() as u32 };
        self.parser.skip(count);
        self.push(kind, Token { kind, span, closer: None }, None);
    }

    fn push(&mut self, text: &str, token: Token, code: Option<(&'static str, NodeId)>) {
        self.text.push_str(text);
        self.text.push('\n');
        self.rows.push(Row { token, end: self.parser.previous_end(), code, semicolon: None });
    }
}
