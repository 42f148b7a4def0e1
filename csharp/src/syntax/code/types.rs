//! Names and types.

use super::{Parsed, Parser};
use crate::syntax::builder::Mark;
use crate::syntax::lex::{END, HOLE_CLOSE};

/// Where a type stands, which decides whether a `?`, `*`, `[` or `<` after it belongs to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    /// Nothing but a type can be meant.
    Declaration,
    /// After `as`, where a `?` may be an operator.
    Conversion,
    /// In a pattern, where `?`, `*` and `<` may be operators.
    Pattern,
    /// At the start of a tuple's element, where `a * b` is a product.
    Element,
    /// After `new` or `stackalloc`, where brackets may hold sizes.
    Creation,
}

pub(super) fn is_predefined_type(kind: &str) -> bool {
    matches!(kind, "int" | "uint" | "long" | "ulong" | "short" | "ushort" | "byte" | "sbyte")
        || matches!(kind, "bool" | "char" | "string" | "object" | "void")
        || matches!(kind, "float" | "double" | "decimal")
}

/// The tokens after which `a<b>` in an expression is a generic name.
fn may_follow_type_arguments(kind: &str) -> bool {
    matches!(kind, "(" | ")" | "]" | "}" | ":" | ";" | "," | "." | "?" | "==" | "!=" | "|" | "^")
        || matches!(kind, "&&" | "||" | "&" | "[" | "<" | "<=" | ">=" | "is" | "as" | "{" | "=>")
        || matches!(kind, END | HOLE_CLOSE | "interpolation_format_clause")
}

impl Parser<'_> {
    pub(super) fn at_identifier(&self) -> bool {
        self.at("identifier") && !self.at_query_keyword()
    }

    pub(super) fn identifier(&mut self) -> Parsed {
        if !self.at_identifier() {
            return Err(self.expected("a name"));
        }
        self.leaf("identifier");
        Ok(())
    }

    /// The name that is being declared.
    pub(super) fn declared_name(&mut self) -> Parsed {
        self.field("name", Self::identifier)
    }

    /// An identifier, with type arguments if they cannot be comparisons.
    pub(super) fn name_in_expression(&mut self) -> Parsed {
        self.simple_name(|p| may_follow_type_arguments(p.kind(0)))
    }

    fn simple_name(&mut self, ends_generic_name: fn(&Self) -> bool) -> Parsed {
        let mark = self.tree.mark();
        self.identifier()?;
        if self.at("<")
            && self
                .attempt(|p| Ok(p.type_brackets(Self::type_arguments)? && ends_generic_name(p)))?
        {
            self.wrap(mark, "generic_name")?;
        }
        Ok(())
    }

    /// Reads the bracketed part of a type, and remembers a failure.
    fn type_brackets(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed<bool> {
        let start = self.next;
        let found = !self.not_types.contains(&start) && self.attempt(|p| read(p).map(|()| true))?;
        if !found {
            self.not_types.insert(start);
        }
        Ok(found)
    }

    fn type_arguments(&mut self) -> Parsed {
        self.node("type_argument_list", |p| {
            p.take();
            if p.at(",") || p.at(">") {
                while p.eat(",") {}
            } else {
                p.separated(Self::ty)?;
            }
            p.expect(">")
        })
    }

    pub(super) fn alias_qualified_name(
        &mut self,
        name: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        self.node("alias_qualified_name", |p| {
            p.field("alias", Self::identifier)?;
            p.take();
            p.field("name", name)
        })
    }

    pub(super) fn type_name(&mut self, context: Context) -> Parsed {
        let part = |p: &mut Self| match context {
            Context::Pattern => p.simple_name(|p| {
                may_follow_type_arguments(p.kind(0))
                    || p.at("identifier")
                    || (p.at(">") && p.kind(1) != ">")
                    || (!p.at(">") && !p.at_expression())
            }),
            _ => p.simple_name(|_| true),
        };
        let mark = self.tree.mark();
        if self.kind(1) == "::" {
            self.alias_qualified_name(part)?;
        } else {
            part(self)?;
        }
        while self.at(".") {
            self.tree.label("qualifier");
            self.take();
            self.field("name", part)?;
            self.wrap(mark, "qualified_name")?;
        }
        Ok(())
    }

    pub(super) fn ty(&mut self) -> Parsed {
        self.type_in(Context::Declaration)
    }

    pub(super) fn type_field(&mut self) -> Parsed {
        self.field("type", Self::ty)
    }

    /// The type of a local or of a function's result, which may be `scoped` or `ref`.
    pub(super) fn variable_type(&mut self) -> Parsed {
        if self.at_scoped_modifier()? {
            return self.node("scoped_type", |p| {
                p.take_as("scoped", 1);
                p.field("type", Self::variable_type)
            });
        }
        if !self.at("ref") {
            return self.ty();
        }
        self.node("ref_type", |p| {
            p.take();
            p.eat("readonly");
            p.type_field()
        })
    }

    pub(super) fn at_scoped_modifier(&mut self) -> Parsed<bool> {
        Ok(self.word(0) == "scoped"
            && (matches!(self.kind(1), "ref" | "in" | "out")
                || self.look_ahead(|p| {
                    p.skip(1);
                    p.ty()?;
                    Ok(p.at_identifier())
                })?))
    }

    /// Whether a type comes next, then a name, then one of `followers`.
    pub(super) fn at_typed_name(&mut self, followers: &[&str]) -> Parsed<bool> {
        self.look_ahead(|p| {
            p.variable_type()?;
            Ok(p.at_identifier() && followers.contains(&p.kind(1)))
        })
    }

    pub(super) fn type_in(&mut self, context: Context) -> Parsed {
        let mark = self.tree.mark();
        self.element_type(context)?;
        while let Some(kind) = self.type_suffix(context)? {
            self.tree.label("type");
            self.add_type_suffix(mark, kind)?;
        }
        Ok(())
    }

    fn element_type(&mut self, context: Context) -> Parsed {
        let stands_alone = || !matches!(self.kind(1), "." | "<" | "::");
        match self.kind(0) {
            "identifier" => match self.word(0) {
                "var" if stands_alone() => return self.token_node("implicit_type", "var"),
                "nint" | "nuint" if stands_alone() => self.leaf("predefined_type"),
                _ => return self.type_name(context),
            },
            "(" => {
                // Ruling out `((a) + b)` here keeps it from counting as two levels of nesting.
                let may_be_tuple = self.kind(1) != "("
                    || matches!(
                        self.kind(self.past_brackets(1)),
                        "," | "?" | "[" | "*" | "identifier"
                    );
                if !may_be_tuple || !self.type_brackets(Self::tuple_type)? {
                    return Err(self.expected("a type"));
                }
            }
            "delegate" if self.kind(1) == "*" => return self.function_pointer_type(),
            kind if is_predefined_type(kind) => self.leaf("predefined_type"),
            _ => return Err(self.expected("a type")),
        }
        Ok(())
    }

    /// The kind of type that the next token makes of the one just read, if any.
    fn type_suffix(&mut self, context: Context) -> Parsed<Option<&'static str>> {
        Ok(match self.kind(0) {
            "?" if self.at_nullable_suffix(context)? => Some("nullable_type"),
            "*" if matches!(
                context,
                Context::Declaration | Context::Creation | Context::Conversion
            ) =>
            {
                Some("pointer_type")
            }
            "*" => {
                let stars = (0..).take_while(|&ahead| self.kind(ahead) == "*").take(8).count();
                self.is_empty_rank(stars).then_some("pointer_type")
            }
            "[" if context == Context::Creation || self.is_empty_rank(0) => Some("array_type"),
            _ => None,
        })
    }

    fn is_empty_rank(&self, ahead: usize) -> bool {
        self.kind(ahead) == "[" && matches!(self.kind(ahead + 1), "," | "]")
    }

    fn at_nullable_suffix(&mut self, context: Context) -> Parsed<bool> {
        if matches!(self.previous_kind(), "?" | "*") {
            return Ok(false);
        }
        match context {
            Context::Declaration | Context::Element => Ok(true),
            Context::Creation => Ok(matches!(self.kind(1), "(" | "[" | "{")),
            Context::Pattern | Context::Conversion if self.is_empty_rank(1) => Ok(!self
                .look_ahead(|p| {
                    p.skip(1);
                    p.nested(Self::expression)?;
                    Ok(p.at(":"))
                })?),
            Context::Pattern | Context::Conversion => Ok(!self.after_next(|p| p.at_expression())),
        }
    }

    fn add_type_suffix(&mut self, mark: Mark, kind: &'static str) -> Parsed {
        if kind == "array_type" {
            self.node("array_rank_specifier", |p| {
                p.take();
                p.separated(|p| if p.at(",") || p.at("]") { Ok(()) } else { p.expression() })?;
                p.expect("]")
            })?;
            self.tree.label("rank");
        } else {
            self.take();
        }
        self.wrap(mark, kind)
    }

    fn tuple_type(&mut self) -> Parsed {
        let element = |p: &mut Self| {
            p.node("tuple_element", |p| {
                p.type_field()?;
                if p.at_identifier() { p.declared_name() } else { Ok(()) }
            })
        };
        self.node("tuple_type", |p| {
            p.take();
            element(p)?;
            p.expect(",")?;
            p.separated(element)?;
            p.expect(")")
        })
    }

    fn function_pointer_type(&mut self) -> Parsed {
        self.node("function_pointer_type", |p| {
            p.take();
            p.take();
            if p.at("identifier") {
                p.node("calling_convention", |p| {
                    if !p.eat_word("managed") {
                        p.expect("unmanaged")?;
                    }
                    if p.at("[") { p.list(["[", "]"], Self::identifier) } else { Ok(()) }
                })?;
            }
            p.expect("<")?;
            p.separated(|p| {
                let mark = p.tree.mark();
                let mut is_by_reference = false;
                while matches!(p.kind(0), "ref" | "readonly" | "in" | "out") {
                    is_by_reference = true;
                    p.take();
                }
                p.type_field()?;
                if p.at(",") {
                    return p.wrap(mark, "function_pointer_parameter");
                }
                if is_by_reference {
                    p.wrap(mark, "ref_type")?;
                }
                p.tree.label("returns");
                Ok(())
            })?;
            p.expect(">")
        })
    }
}
