//! What the outline needs to know about the beginning of a declaration.

use super::{Parsed, Parser};
use crate::syntax::lex::END;

impl Parser<'_> {
    /// At the top of a file, whether this is a directive, a namespace or a type.
    pub(in crate::syntax) fn at_file_level_declaration(&mut self) -> Parsed<bool> {
        if self.at_global_attribute() {
            return Ok(false);
        }
        match (self.kind(0), self.kind(1)) {
            ("using", "static" | "unsafe") => return Ok(true),
            ("using", _) => return Ok(!self.at_using_statement()?),
            ("identifier", "using") => return Ok(self.word(0) == "global"),
            ("extern", _) if self.word(1) == "alias" => return Ok(true),
            _ => {}
        }
        self.look_ahead(|p| {
            while p.at("[") {
                p.skip(p.past_brackets(0));
            }
            let ahead = p.past_modifiers();
            let is_delegate = p.kind(ahead) == "delegate" && p.kind(ahead + 1) != "*";
            Ok(is_delegate || p.at_container_declaration())
        })
    }

    fn at_using_statement(&mut self) -> Parsed<bool> {
        self.look_ahead(|p| {
            p.skip(1);
            Ok(p.at("(") || p.at_typed_name(&["="])?)
        })
    }

    /// Whether the braces of this declaration hold members.
    pub(in crate::syntax) fn at_container_declaration(&self) -> bool {
        let ahead = self.past_modifiers();
        match (self.kind(ahead), self.word(ahead), self.kind(ahead + 1)) {
            ("namespace" | "class" | "struct" | "interface" | "enum", ..) => true,
            (_, "record", "identifier" | "class" | "struct") => true,
            (_, "extension", "(" | "<") => {
                ahead == 0 && matches!(self.previous_kind(), "{" | "}" | ";")
            }
            _ => false,
        }
    }

    fn past_modifiers(&self) -> usize {
        (0..).find(|&ahead| !self.is_declaration_modifier(ahead)).unwrap_or_default()
    }

    fn is_declaration_modifier(&self, ahead: usize) -> bool {
        matches!(self.word(ahead), "partial" | "file")
            || matches!(
                self.kind(ahead),
                "public" | "private" | "protected" | "internal" | "static" | "abstract" | "sealed"
            )
            || matches!(self.kind(ahead), "new" | "readonly" | "ref" | "unsafe")
    }

    /// Whether this identifier may be a contextual keyword of a declaration.
    pub(in crate::syntax) fn may_be_declaration_keyword(&mut self) -> Parsed<bool> {
        let (previous, next) = (self.previous_kind(), self.kind(1));
        Ok(match self.word(0) {
            "partial" if next == "identifier" && self.kind(2) == "(" => true,
            "async" | "partial" | "file" | "required" => self.at_contextual_modifier()?,
            "scoped" => self.at_scoped_modifier()?,
            "record" | "extension" => self.at_container_declaration(),
            "get" | "set" | "init" | "add" | "remove" => matches!(next, ";" | "{" | "=>"),
            "where" => self.at_constraints(),
            "global" => next == "using",
            "alias" => previous == "extern",
            "nint" | "nuint" => !matches!(next, "." | "<" | "::"),
            "notnull" | "unmanaged" | "managed" => matches!(previous, ":" | "*"),
            "allows" => next == "ref",
            _ => false,
        })
    }

    pub(in crate::syntax) fn at_async_modifier(&mut self) -> Parsed<bool> {
        Ok(self.word(0) == "async" && self.at_contextual_modifier()?)
    }

    /// A word is a modifier, and not a type, if a whole declaration follows it.
    fn at_contextual_modifier(&mut self) -> Parsed<bool> {
        self.look_ahead(|p| {
            p.skip(1);
            if matches!(p.kind(0), "this" | "operator" | "is" | "as" | "switch") {
                return Ok(false);
            }
            if p.at("identifier") || p.at("(") {
                p.ty()?;
            }
            Ok(p.kind(0) != END && p.kind(0).starts_with(char::is_alphabetic))
        })
    }

    pub(in crate::syntax) fn at_constraints(&self) -> bool {
        self.word(0) == "where" && self.kind(1) == "identifier" && self.kind(2) == ":"
    }

    pub(in crate::syntax) fn at_global_attribute(&self) -> bool {
        self.at("[") && matches!(self.word(1), "assembly" | "module") && self.kind(2) == ":"
    }
}
