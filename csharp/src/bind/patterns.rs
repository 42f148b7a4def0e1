//! `is`, `as` and the simple patterns, as tests of a value that has been evaluated once.

use super::names::Bound;
use super::*;
use crate::symbols::Named;

impl Binder<'_> {
    pub(super) fn is_expression(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let (pattern, span) = (node.field("pattern").or(node.field("right"))?, node.span());
        let value = self.expression(node.field("expression").or(node.field("left")));
        let (hold, held) = self.hold(value, span);
        let test = match node.kind() {
            "is_expression" => self.type_or_constant(held, pattern),
            _ => self.pattern(held, pattern),
        };
        Some(self.sequence(vec![hold, test], span))
    }

    pub(super) fn as_expression(&mut self, node: Node<'_>) -> ExpressionId {
        let (value, span) = (self.expression(node.field("left")), node.span());
        let ty = self.written_type(node.field("right"));
        self.forget_conversions(&[value]);
        if !ty.is_known()
            || !self.code.is_reference(&ty)
            || !self.code.is_reference(&self.body[value].ty)
        {
            return self.give_up(&[value], |_| "`as` on these types".to_owned(), span);
        }
        let (hold, held) = self.hold(value, span);
        let (condition, then) = (self.type_test(held, &ty, span), self.tested(held, &ty, span));
        let otherwise = self.constant(Constant::Null, ty.clone(), span);
        let choice = self.add(ExpressionKind::Conditional { condition, then, otherwise }, ty, span);
        let choice = self.sequence(vec![choice], span);
        self.sequence(vec![hold, choice], span)
    }

    /// Whether the variable `value` matches.
    pub(super) fn pattern(&mut self, value: ExpressionId, node: Node<'_>) -> ExpressionId {
        self.listed_pattern(value, node).unwrap_or_else(|| {
            let what = format!("this {}", node.kind().replace('_', " "));
            self.give_up(&[value], |_| what, node.span())
        })
    }

    fn listed_pattern(&mut self, value: ExpressionId, node: Node<'_>) -> Option<ExpressionId> {
        let span = node.span();
        self.body[value].ty.is_known().then_some(())?;
        Some(match node.kind() {
            "discard" => self.always(span),
            "parenthesized_pattern" => self.pattern(value, node.child_after("(")?),
            "negated_pattern" => {
                let test = self.pattern(value, node.child_after("not")?);
                let opposite = self.not(test, span);
                self.unless_unsupported(&[test], opposite, span)
            }
            kind @ ("and_pattern" | "or_pattern") => {
                let tests =
                    [node.field("left")?, node.field("right")?].map(|it| self.pattern(value, it));
                let operator = if kind == "or_pattern" {
                    BinaryOperator::OrElse
                } else {
                    BinaryOperator::AndAlso
                };
                let both = self.test(operator, tests, span);
                self.unless_unsupported(&tests, both, span)
            }
            "constant_pattern" => match node.children().next()? {
                name if matches!(
                    name.kind(),
                    "identifier" | "member_access_expression" | "qualified_name"
                ) =>
                {
                    match self.name(name) {
                        Bound::Named(Named::Type(ty)) if ty.is_known() => {
                            self.type_test(value, &ty, span)
                        }
                        Bound::Value(constant) => {
                            self.body.notes.written.push((name.span(), constant));
                            self.compared(value, "==", constant, span)?
                        }
                        _ => return None,
                    }
                }
                written => {
                    let constant = self.expression(Some(written));
                    self.compared(value, "==", constant, span)?
                }
            },
            "relational_pattern" => {
                let constant = self.expression(node.children().nth(1));
                self.compared(value, node.children().next()?.text(), constant, span)?
            }
            "type_pattern" | "declaration_pattern" => {
                let ty = Some(self.written_type(node.field("type"))).filter(Type::is_known)?;
                let test = self.type_test(value, &ty, span);
                let Some(name) = node.field("name") else { return Some(test) };
                let narrowed = self.tested(value, &ty, span);
                let named = self.named_as(name, narrowed, span);
                self.test(BinaryOperator::AndAlso, [test, named], span)
            }
            // After `and`, it would have the type that the left side has tested for.
            "var_pattern" if node.parent().is_some_and(|it| !it.kind().ends_with("_pattern")) => {
                self.named_as(node.field("name")?, value, span)
            }
            _ => return None,
        })
    }

    /// After `is`, a name is a type if it can be one.
    fn type_or_constant(&mut self, value: ExpressionId, name: Node<'_>) -> ExpressionId {
        let (ty, span) = (self.written_type(Some(name)), name.span());
        let test = match name.kind() {
            _ if !self.body[value].ty.is_known() => None,
            _ if ty.is_known() => Some(self.type_test(value, &ty, span)),
            "identifier" | "qualified_name" => {
                let constant = self.name_as_value(name);
                self.compared(value, "==", constant, span)
            }
            _ => None,
        };
        test.unwrap_or_else(|| {
            self.give_up(&[value], |_| "a test for an unresolved type".to_owned(), span)
        })
    }

    fn unless_unsupported(
        &mut self,
        parts: &[ExpressionId],
        whole: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        match parts.iter().all(|&part| self.body[part].ty == Type::Bool) {
            true => whole,
            false => self.give_up(parts, |_| String::new(), span),
        }
    }

    fn always(&mut self, span: Span) -> ExpressionId {
        let truth = self.constant(Constant::Bool(true), Type::Bool, span);
        self.sequence(vec![truth], span)
    }

    /// Assigns to a new variable, and is true.
    fn named_as(&mut self, name: Node<'_>, value: ExpressionId, span: Span) -> ExpressionId {
        let (_, variable) = self.declare_named(name, self.type_of(value));
        let steps = vec![self.assign(variable, value, span), self.always(span)];
        self.sequence(steps, span)
    }

    fn type_test(&mut self, operand: ExpressionId, class: &Type, span: Span) -> ExpressionId {
        self.add(ExpressionKind::IsInstance { operand, class: class.clone() }, Type::Bool, span)
    }

    fn tested(&mut self, operand: ExpressionId, ty: &Type, span: Span) -> ExpressionId {
        self.add(
            ExpressionKind::Convert { operand, conversion: Conversion::Tested },
            ty.clone(),
            span,
        )
    }

    fn compared(
        &mut self,
        value: ExpressionId,
        token: &str,
        constant: ExpressionId,
        span: Span,
    ) -> Option<ExpressionId> {
        let ty = self.type_of(value);
        self.forget_conversions(&[constant]);
        if *self.constant_of(constant)? == Constant::Null {
            return self.is_null(value, span);
        }
        let is_simple =
            matches!(ty, Type::Bool | Type::String) || self.code.integer_of(&ty).is_some();
        (is_simple && self.accepts(&ty, constant) == Some(true)).then_some(())?;
        let converted = self.apply_conversion(constant, &ty, span);
        let test = self.binary(token, value, converted, span);
        self.forget_conversions(&[constant]);
        Some(test)
    }
}
