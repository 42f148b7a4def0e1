//! What an opening parenthesis begins: a cast, a tuple, a parenthesized expression or arguments.

use super::operators::Precedence;
use super::types::{Context, is_predefined_type};
use super::{Parsed, Parser};

impl Parser<'_> {
    /// The cast rule. `(x)` is a cast if `x` is a type and cannot be an expression, or if it is a
    /// type and what follows can only begin an operand.
    pub(super) fn at_cast(&mut self, in_pattern: bool) -> Parsed<bool> {
        if matches!(self.kind(self.past_brackets(0)), ")" | "," | ";" | ".") {
            return Ok(false);
        }
        self.look_ahead(|p| {
            p.skip(1);
            let start = p.next;
            p.ty()?;
            let kind = p.tree.newest_kind();
            let inside = &p.tokens[start..p.next];
            p.expect(")")?;
            if in_pattern && p.at("identifier") {
                return Ok(kind != "tuple_type" && p.at_identifier() && !p.at_pattern_keyword());
            }
            let is_only_a_type = match kind {
                "array_type" | "nullable_type" | "pointer_type" | "function_pointer_type" => true,
                "alias_qualified_name" => true,
                // `nint` is not reserved, so it may be a variable.
                _ => is_predefined_type(inside[0].kind),
            };
            Ok(match p.kind(0) {
                _ if is_only_a_type && !in_pattern => true,
                "+" | "-" | "&" | "*" | ".." => is_only_a_type,
                // No generic name or tuple can be indexed, and an index is never empty.
                "[" => p.kind(1) == "]" || matches!(inside[inside.len() - 1].kind, ">" | ")"),
                "++" | "--" | "^" => false,
                "!" => p.after_next(|p| p.at_expression()),
                _ => p.at_expression() && p.operator().0 != "with",
            })
        })
    }

    pub(super) fn cast(&mut self) -> Parsed {
        self.node("cast_expression", |p| {
            p.in_parentheses(Self::type_field)?;
            p.field("value", |p| p.operand(Precedence::Unary))
        })
    }

    pub(super) fn parenthesized_or_tuple(&mut self) -> Parsed {
        let mark = self.tree.mark();
        let kind = self.nested(|p| {
            p.take();
            let first = p.tree.mark();
            let is_named = p.argument_name()?;
            p.tuple_element(&[","])?;
            if !is_named && !p.at(",") {
                return Ok("parenthesized_expression");
            }
            p.wrap(first, "argument")?;
            p.expect(",")?;
            p.separated(|p| {
                p.node("argument", |p| {
                    p.argument_name()?;
                    p.tuple_element(&[",", ")"])
                })
            })?;
            Ok("tuple_expression")
        })?;
        self.expect(")")?;
        self.wrap(mark, kind)
    }

    /// An expression, or a declaration if one of `followers` comes after it.
    fn tuple_element(&mut self, followers: &[&str]) -> Parsed {
        if self.at_deconstruction(followers) {
            return self.deconstruction();
        }
        let is_declaration = !self.at_await_keyword()
            && self.attempt(|p| {
                p.declaration_expression(|p| p.type_in(Context::Element))?;
                Ok(followers.contains(&p.kind(0)))
            })?;
        if is_declaration { Ok(()) } else { self.expression() }
    }

    fn declaration_expression(&mut self, ty: fn(&mut Self) -> Parsed) -> Parsed {
        let mark = self.tree.mark();
        self.field("type", ty)?;
        self.declared_name()?;
        self.wrap(mark, "declaration_expression")
    }

    /// Whether `var (a, b)` comes next, and then one of `followers`.
    pub(super) fn at_deconstruction(&self, followers: &[&str]) -> bool {
        self.word(0) == "var"
            && self.kind(1) == "("
            && followers.contains(&self.kind(self.past_brackets(1)))
            && (2..self.past_brackets(1))
                .all(|ahead| matches!(self.kind(ahead), "identifier" | "," | "(" | ")"))
    }

    pub(super) fn deconstruction(&mut self) -> Parsed {
        self.node("declaration_expression", |p| {
            p.type_field()?;
            p.designation()
        })
    }

    pub(in crate::syntax) fn argument_list(&mut self) -> Parsed {
        self.node("argument_list", |p| p.list(["(", ")"], Self::argument))
    }

    pub(in crate::syntax) fn bracketed_argument_list(&mut self) -> Parsed {
        self.node("bracketed_argument_list", Self::bracketed_arguments)
    }

    pub(super) fn bracketed_arguments(&mut self) -> Parsed {
        self.expect("[")?;
        self.separated(Self::argument)?;
        self.expect("]")
    }

    fn argument(&mut self) -> Parsed {
        self.node("argument", |p| {
            p.argument_name()?;
            if p.eat("out") {
                if p.attempt(|p| {
                    p.declaration_expression(Self::variable_type)?;
                    Ok(matches!(p.kind(0), "," | ")" | "]"))
                })? {
                    return Ok(());
                }
            } else if p.at("in") || (p.at("ref") && !p.at_lambda()?) {
                p.take();
            }
            p.expression()
        })
    }

    fn argument_name(&mut self) -> Parsed<bool> {
        let is_named = self.kind(1) == ":" && self.at("identifier");
        if is_named {
            self.declared_name()?;
            self.take();
        }
        Ok(is_named)
    }
}
