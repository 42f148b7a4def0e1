//! Local variables and local functions, and telling them from expression statements.

use super::{Parsed, Parser};

impl Parser<'_> {
    /// A statement that can be read as a declaration is one: `a * b;` declares a pointer.
    pub(super) fn at_local_declaration(&mut self) -> Parsed<bool> {
        if self.at("[") {
            return self.look_ahead(|p| {
                p.attribute_lists()?;
                p.at_local_declaration()
            });
        }
        if self.at("using") || self.local_modifier()?.is_some() {
            return Ok(true);
        }
        if self.word(0) == "await" && (self.in_async || self.kind(1) == "using") {
            return Ok(self.kind(1) == "using");
        }
        self.look_ahead(|p| {
            p.variable_type()?;
            // `a ? b() : c()` is no statement, but as a declaration it gives a puzzling error.
            let may_be_operator = matches!(p.previous_kind(), "?" | "*");
            Ok(p.at_identifier()
                && (!may_be_operator || matches!(p.kind(1), "=" | "," | ";" | "(" | "<")))
        })
    }

    fn local_modifier(&mut self) -> Parsed<Option<&'static str>> {
        Ok(match self.kind(0) {
            kind @ ("const" | "static" | "unsafe" | "extern") => Some(kind),
            _ => self.at_async_modifier()?.then_some("async"),
        })
    }

    pub(super) fn local_declaration(&mut self) -> Parsed {
        let mark = self.tree.mark();
        let kind = self.nested(|p| {
            p.attribute_lists()?;
            if p.kind(1) == "using" {
                p.eat_word("await");
            }
            p.eat("using");
            let mut is_async = false;
            while let Some(modifier) = p.local_modifier()? {
                is_async |= modifier == "async";
                p.token_node("modifier", modifier)?;
            }
            let start = p.tree.mark();
            p.field("type", Self::variable_type)?;
            if matches!(p.kind(1), "(" | "<") {
                p.local_function_rest(is_async)?;
                return Ok("local_function_statement");
            }
            p.extend(start, "variable_declaration", Self::declarators)?;
            p.expect(";")?;
            Ok("local_declaration_statement")
        })?;
        self.wrap(mark, kind)
    }

    pub(super) fn variables(&mut self) -> Parsed {
        self.node("variable_declaration", |p| {
            p.field("type", Self::variable_type)?;
            p.declarators()
        })
    }

    fn declarators(&mut self) -> Parsed {
        self.separated(|p| {
            p.node("variable_declarator", |p| {
                p.declared_name()?;
                if p.eat("=") { p.initial_value() } else { Ok(()) }
            })
        })
    }
}
