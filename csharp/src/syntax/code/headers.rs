//! What the outline needs to know about the beginning of a declaration.

use super::{Parsed, Parser};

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
            (_, "extension", "(" | "<") => ahead == 0,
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
    pub(in crate::syntax) fn may_be_declaration_keyword(&self) -> bool {
        let (previous, next) = (self.previous_kind(), self.kind(1));
        match self.word(0) {
            "async" => self.at_async_modifier(),
            "partial" | "file" | "required" | "scoped" | "record" => self.at_type_after_modifier(),
            "extension" => matches!(previous, "{" | "}" | ";" | "]"),
            "get" | "set" | "init" | "add" | "remove" => matches!(next, ";" | "{" | "=>"),
            "where" => self.at_constraints(),
            "global" => next == "using",
            "alias" => previous == "extern",
            "nint" | "nuint" => !matches!(next, "." | "<" | "::"),
            "notnull" | "allows" | "managed" | "unmanaged" => true,
            _ => false,
        }
    }

    pub(in crate::syntax) fn at_async_modifier(&self) -> bool {
        self.word(0) == "async" && self.kind(1) != "(" && self.at_type_after_modifier()
    }

    /// A contextual modifier is followed by a word, or by a tuple type and a name.
    fn at_type_after_modifier(&self) -> bool {
        match self.kind(1) {
            "(" => matches!(self.kind(self.past_brackets(1)), "identifier" | "?" | "[" | "this"),
            kind => kind.starts_with(char::is_alphabetic),
        }
    }

    pub(in crate::syntax) fn at_constraints(&self) -> bool {
        self.word(0) == "where" && self.kind(1) == "identifier" && self.kind(2) == ":"
    }

    pub(in crate::syntax) fn at_global_attribute(&self) -> bool {
        self.at("[") && matches!(self.word(1), "assembly" | "module") && self.kind(2) == ":"
    }
}
