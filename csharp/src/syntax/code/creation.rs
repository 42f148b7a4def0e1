//! `new`, `stackalloc`, `with`, collections and initializers.

use super::types::Context;
use super::{Parsed, Parser};

impl Parser<'_> {
    pub(super) fn creation(&mut self) -> Parsed {
        let mark = self.tree.mark();
        self.take();
        let kind = self.nested(|p| match p.kind(0) {
            "{" => {
                p.list(["{", "}"], Self::anonymous_member)?;
                Ok("anonymous_object_creation_expression")
            }
            "[" => {
                p.implicit_array()?;
                Ok("implicit_array_creation_expression")
            }
            "(" if !p.at_created_tuple_type()? => {
                p.argument_list()?;
                p.optional_initializer()?;
                Ok("implicit_object_creation_expression")
            }
            _ => p.typed_creation(),
        })?;
        self.wrap(mark, kind)
    }

    /// Tells `new (int, int)[3]` from `new(a, b)`.
    fn at_created_tuple_type(&mut self) -> Parsed<bool> {
        Ok(matches!(self.kind(self.past_brackets(0)), "?" | "[" | "(")
            && self.look_ahead(|p| p.ty().map(|()| true))?)
    }

    fn typed_creation(&mut self) -> Parsed<&'static str> {
        self.field("type", |p| p.type_in(Context::Creation))?;
        if self.tree.newest_kind() == "array_type" {
            self.optional_initializer()?;
            return Ok("array_creation_expression");
        }
        if !self.at("{") {
            self.field("arguments", Self::argument_list)?;
        }
        self.field("initializer", Self::optional_initializer)?;
        Ok("object_creation_expression")
    }

    fn anonymous_member(&mut self) -> Parsed {
        if self.kind(1) == "=" {
            self.identifier()?;
            self.take();
        }
        self.expression()
    }

    fn implicit_array(&mut self) -> Parsed {
        self.take();
        while self.eat(",") {}
        self.expect("]")?;
        self.initializer()
    }

    pub(super) fn stack_allocation(&mut self) -> Parsed {
        if self.kind(1) == "[" {
            return self.node("implicit_stackalloc_expression", |p| {
                p.take();
                p.implicit_array()
            });
        }
        self.node("stackalloc_expression", |p| {
            p.take();
            p.field("type", |p| p.type_in(Context::Creation))?;
            p.optional_initializer()
        })
    }

    /// What may follow the `=` of a variable or a member: an expression or `{ ... }`.
    pub(in crate::syntax) fn initial_value(&mut self) -> Parsed {
        if self.at("{") { self.initializer() } else { self.expression() }
    }

    fn optional_initializer(&mut self) -> Parsed {
        if self.at("{") { self.initializer() } else { Ok(()) }
    }

    fn initializer(&mut self) -> Parsed {
        self.node("initializer_expression", |p| p.list(["{", "}"], Self::initializer_item))
    }

    fn initializer_item(&mut self) -> Parsed {
        let target: fn(&mut Self) -> Parsed = match self.kind(0) {
            "identifier" if self.kind(1) == "=" => Self::identifier,
            "[" if self.kind(self.past_brackets(0)) == "=" => {
                |p| p.node("element_binding_expression", Self::bracketed_arguments)
            }
            _ => return self.initial_value(),
        };
        self.node("assignment_expression", |p| {
            p.field("left", target)?;
            p.field("operator", |p| p.expect("="))?;
            p.field("right", Self::initial_value)
        })
    }

    pub(super) fn with_initializers(&mut self) -> Parsed {
        self.take_as("with", 1);
        self.list(["{", "}"], |p| {
            p.node("with_initializer", |p| {
                p.identifier()?;
                p.expect("=")?;
                p.expression()
            })
        })
    }

    pub(super) fn collection(&mut self) -> Parsed {
        let element = |p: &mut Self| {
            let kind = if p.at("..") { "spread_element" } else { "expression_element" };
            p.node(kind, |p| {
                p.eat("..");
                p.expression()
            })
        };
        self.node("collection_expression", |p| {
            p.list(["[", "]"], |p| p.node("collection_element", element))
        })
    }
}
