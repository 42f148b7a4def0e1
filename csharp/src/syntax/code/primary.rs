//! Primary expressions and their suffixes.

use super::operators::{Precedence, infix_precedence};
use super::types::is_predefined_type;
use super::{Parsed, Parser};
use crate::syntax::builder::Mark;
use crate::syntax::lex::{CLOSING_QUOTE, HOLE_CLOSE, HOLE_OPEN};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Parsed {
        let mark = self.tree.mark();
        self.atom()?;
        self.suffixes(mark)
    }

    fn atom(&mut self) -> Parsed {
        match self.kind(0) {
            "identifier" if self.kind(1) == "::" => {
                return self.alias_qualified_name(Self::name_in_expression);
            }
            "identifier" if self.at_deconstruction(&["=", "in"]) => return self.deconstruction(),
            "identifier" | "static" | "delegate" if self.at_anonymous_method() => {
                return self.anonymous_method();
            }
            "identifier" if self.at_identifier() => return self.name_in_expression(),
            "(" => return self.parenthesized_or_tuple(),
            "[" => return self.collection(),
            "new" => return self.creation(),
            "stackalloc" => return self.stack_allocation(),
            "interpolation_start" => return self.interpolated_string(),
            value @ ("true" | "false") => return self.token_node("boolean_literal", value),
            "null" => self.leaf("null_literal"),
            "this" | "base" => self.take(),
            kind if kind.ends_with("_literal") => self.leaf(kind),
            kind if is_predefined_type(kind) && self.kind(1) == "." => self.leaf("predefined_type"),
            _ => return self.keyword_operator(),
        }
        Ok(())
    }

    /// `typeof(T)` and its like.
    fn keyword_operator(&mut self) -> Parsed {
        let (kind, inside): (_, fn(&mut Self) -> Parsed) = match self.kind(0) {
            "default" if self.kind(1) != "(" => {
                return self.token_node("default_expression", "default");
            }
            "default" => ("default_expression", Self::type_field),
            "typeof" => ("typeof_expression", Self::type_field),
            "sizeof" => ("sizeof_expression", Self::type_field),
            "checked" | "unchecked" => ("checked_expression", Self::expression),
            "__makeref" => ("makeref_expression", Self::expression),
            "__reftype" => ("reftype_expression", Self::expression),
            "__refvalue" => ("refvalue_expression", |p| {
                p.field("value", Self::expression)?;
                p.expect(",")?;
                p.type_field()
            }),
            _ => return Err(self.expected("an expression")),
        };
        self.node(kind, |p| {
            p.take();
            p.in_parentheses(inside)
        })
    }

    fn suffixes(&mut self, mark: Mark) -> Parsed {
        loop {
            match self.kind(0) {
                "++" | "--" | "!" => self.postfix_operator(mark)?,
                "->" => self.member_access(mark)?,
                _ if self.access(mark)? => {}
                _ => return Ok(()),
            }
        }
    }

    /// Reads a suffix of the kinds that a `?.` before them skips, if one comes next.
    fn access(&mut self, mark: Mark) -> Parsed<bool> {
        match self.kind(0) {
            "." => self.member_access(mark),
            "(" => self.extend(mark, "invocation_expression", |p| {
                p.tree.label("function");
                p.field("arguments", Self::argument_list)
            }),
            "[" => self.extend(mark, "element_access_expression", |p| {
                p.tree.label("expression");
                p.field("subscript", Self::bracketed_argument_list)
            }),
            "?" if self.at_conditional_access()? => {
                self.extend(mark, "conditional_access_expression", |p| {
                    p.tree.label("condition");
                    p.take();
                    p.binding()
                })
            }
            _ => return Ok(false),
        }?;
        Ok(true)
    }

    fn postfix_operator(&mut self, mark: Mark) -> Parsed {
        self.take();
        self.wrap(mark, "postfix_unary_expression")
    }

    fn member_access(&mut self, mark: Mark) -> Parsed {
        self.tree.label("expression");
        self.extend(mark, "member_access_expression", Self::member_name)
    }

    fn member_name(&mut self) -> Parsed {
        self.take();
        self.field("name", Self::name_in_expression)
    }

    /// All that is skipped when the operand before a `?` is null, an assignment included.
    fn binding(&mut self) -> Parsed {
        let mark = self.tree.mark();
        if self.at(".") {
            self.node("member_binding_expression", Self::member_name)?;
        } else {
            self.node("element_binding_expression", Self::bracketed_arguments)?;
        }
        while self.access(mark)? || self.inner_suppressions(mark)? {}
        let operator = self.operator();
        if infix_precedence(operator.0) == Some(Precedence::Assignment) {
            self.binary(mark, operator, Precedence::Assignment)?;
        }
        Ok(())
    }

    /// Reads the `!` of `a?.b!.c`. One at the end of the chain applies to the whole of it.
    fn inner_suppressions(&mut self, mark: Mark) -> Parsed<bool> {
        let is_inner = self.at("!")
            && self.look_ahead(|p| {
                p.skip((0..).take_while(|&ahead| p.kind(ahead) == "!").count());
                Ok(matches!(p.kind(0), "." | "(" | "[") || p.at_conditional_access()?)
            })?;
        while is_inner && self.at("!") {
            self.postfix_operator(mark)?;
        }
        Ok(is_inner)
    }

    fn interpolated_string(&mut self) -> Parsed {
        self.node("interpolated_string_expression", |p| {
            p.leaf("interpolation_start");
            let quote = p.kind(0);
            let take_quote = |p: &mut Self| match quote {
                "\"" => p.take_as(quote, 1),
                _ => p.leaf(quote),
            };
            take_quote(p);
            loop {
                match p.kind(0) {
                    HOLE_OPEN => p.node("interpolation", Self::interpolation)?,
                    kind @ ("string_content" | "escape_sequence") => p.leaf(kind),
                    CLOSING_QUOTE => break,
                    _ => return Err(p.missing(CLOSING_QUOTE)),
                }
            }
            take_quote(p);
            Ok(())
        })
    }

    fn interpolation(&mut self) -> Parsed {
        self.leaf("interpolation_brace");
        // The keywords of a query around the string are names again.
        let in_query = std::mem::replace(&mut self.in_query, false);
        let value = self.expression();
        self.in_query = in_query;
        value?;
        if self.at(",") {
            self.node("interpolation_alignment_clause", |p| {
                p.take();
                p.expression()
            })?;
        }
        if self.at("interpolation_format_clause") {
            self.leaf("interpolation_format_clause");
        }
        if !self.at(HOLE_CLOSE) {
            return Err(self.missing(HOLE_CLOSE));
        }
        self.leaf("interpolation_brace");
        Ok(())
    }
}
