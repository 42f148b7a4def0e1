//! Expressions. Any kind that is not listed here is unsupported.

use super::*;
use crate::symbols::Real;
use crate::{Integer, syntax};

impl Binder<'_> {
    /// Binds an expression and converts it implicitly.
    pub(super) fn converted(&mut self, node: Option<Node<'_>>, ty: &Type) -> ExpressionId {
        let value = match node {
            Some(node) if node.kind() == "implicit_object_creation_expression" => {
                self.object_creation(node, ty.clone())
            }
            Some(node) if node.kind() == "switch_expression" => {
                self.switch_expression(node, Some(ty))
            }
            _ => self.expression(node),
        };
        self.convert(value, ty)
    }

    /// What follows the `=` of a declaration.
    pub(super) fn initial_value(&mut self, node: Node<'_>, ty: &Type) -> ExpressionId {
        match node.kind() {
            "initializer_expression" => self.array_of(ty.clone(), node),
            _ => self.converted(Some(node), ty),
        }
    }

    /// Takes an `Option` since the grammar, not the type system, promises that operands exist.
    pub(super) fn expression(&mut self, node: Option<Node<'_>>) -> ExpressionId {
        let Some(node) = node else {
            return self.unsupported("a malformed expression", Span::default());
        };
        let id = self.listed_expression(node).unwrap_or_else(|| self.unsupported_expression(node));
        self.body.notes.written.push((node.span(), id));
        id
    }

    /// `None` must come before anything inside the expression has been bound.
    fn listed_expression(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let span = node.span();
        Some(match node.kind() {
            kind if kind.ends_with("_literal") => {
                let (value, ty) = literal(node)?;
                self.constant(value, ty, span)
            }
            "this" => self.this(span)?,
            "identifier"
            | "generic_name"
            | "member_access_expression"
            | "member_binding_expression"
            | "qualified_name" => self.name_as_value(node),
            "parenthesized_expression" => self.expression(node.child_after("(")),
            "checked_expression" => {
                self.in_context_of(node, |binder| binder.expression(node.child_after("(")))
            }
            "default_expression" => match node.field("type") {
                None => self.add(ExpressionKind::Default, Type::Typeless, span),
                written => {
                    let ty = self.written_type(written);
                    self.default_of(ty, span)
                }
            },
            "sizeof_expression" => {
                let size = match self.written_type(node.field("type")) {
                    Type::Bool => 1,
                    ty => self.code.integer_of(&ty)?.bits() / 8,
                };
                self.constant(Constant::Integer(size.into()), Type::INT, span)
            }
            "cast_expression" => {
                let ty = self.written_type(node.field("type"));
                let operand = self.expression(node.field("value"));
                self.cast(operand, &ty, span)
            }
            "prefix_unary_expression" => self.prefix(node)?,
            "postfix_unary_expression" => match node.children().next_back()?.kind() {
                "!" => self.expression(node.children().next()),
                operator => self.step(node.children().next(), operator, true, span),
            },
            "binary_expression" => {
                let operator = node.field("operator")?.text();
                if let Some(value) = self.access_with_fallback(node) {
                    return Some(value);
                }
                let left = self.expression(node.field("left"));
                let right = self.expression(node.field("right"));
                match operator {
                    "??" => self.coalesce(left, right, span),
                    _ => self.binary(operator, left, right, span),
                }
            }
            "assignment_expression" => self.assignment(node)?,
            "conditional_expression" => self.conditional(node),
            "is_pattern_expression" | "is_expression" => self.is_expression(node)?,
            "as_expression" => self.as_expression(node),
            "switch_expression" => self.switch_expression(node, None),
            "conditional_access_expression" => self.conditional_access(node)?,
            "interpolated_string_expression" => self.interpolated(node)?,
            "element_access_expression" => {
                let subscript = node.field("subscript")?;
                let array = self.expression(node.field("expression"));
                self.element(array, subscript, span)
            }
            "element_binding_expression" => self.element(self.tested_receiver?, node, span),
            "invocation_expression" => self.invocation(node)?,
            "object_creation_expression" => {
                let ty = self.written_type(node.field("type"));
                self.object_creation(node, ty)
            }
            "array_creation_expression" => self.array_creation(node)?,
            "implicit_array_creation_expression" => self.inferred_array(node)?,
            "throw_expression" => self.throw(node.child_after("throw"), span),
            _ => return None,
        })
    }

    pub(super) fn this(&mut self, span: Span) -> Option<ExpressionId> {
        let ty = self.code.own_type(self.scope.ty.filter(|_| self.has_this)?);
        Some(self.add(ExpressionKind::This, ty, span))
    }

    pub(super) fn default_of(&mut self, ty: Type, span: Span) -> ExpressionId {
        match &ty {
            Type::Unknown => self.unsupported("the default of an unresolved type", span),
            Type::Bool => self.constant(Constant::Bool(false), ty, span),
            Type::Real(_) => self.constant(Constant::Real, ty, span),
            _ if self.code.integer_of(&ty).is_some() => {
                self.constant(Constant::Integer(0), ty, span)
            }
            _ if self.code.is_reference(&ty) => self.constant(Constant::Null, ty, span),
            _ => self.add(ExpressionKind::Default, ty, span),
        }
    }

    pub(super) fn throw(&mut self, thrown: Option<Node<'_>>, span: Span) -> ExpressionId {
        let mut thrown = self.expression(thrown);
        let exception = self.code.library_type("System.Exception");
        let ty = self.type_of(thrown);
        if let Some(id) = exception {
            let exception = self.code.own_type(id);
            // An exception keeps its own class in the tree.
            match self.code.derives_from(&ty, id) {
                Some(true) => self.body.notes.converted.push((thrown, exception)),
                _ => thrown = self.convert(thrown, &exception),
            }
        }
        self.add(ExpressionKind::Throw(thrown), Type::Typeless, span)
    }

    pub(super) fn assign(
        &mut self,
        target: ExpressionId,
        value: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        match self.type_of(target) {
            Type::Unknown => self.give_up(&[target, value], |_| String::new(), span),
            ty => self.add(ExpressionKind::Assign { target, value }, ty, span),
        }
    }

    fn assignment(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let (left, span) = (node.field("left")?, node.span());
        let operator = node.field("operator")?.text().strip_suffix('=')?;
        if operator.is_empty() && self.is_discard(left) {
            let first = self.body.expressions.len();
            let value = self.expression(node.field("right"));
            let is_box = |each: &Expression| {
                matches!(each.kind, ExpressionKind::Convert { conversion: Conversion::Boxing, .. })
            };
            // The compiler leaves out a box whose value is not used.
            if self.body.expressions[first..].iter().any(is_box)
                && !matches!(
                    self.body[value].kind,
                    ExpressionKind::Call(_) | ExpressionKind::New(_)
                )
            {
                return Some(self.unsupported("a discarded box", span));
            }
            let ty = self.type_of(value);
            return Some(self.add(ExpressionKind::Sequence(vec![value]), ty, span));
        }
        let target = self.expression(Some(left));
        if operator.is_empty() {
            let value = self.converted(node.field("right"), &self.type_of(target));
            return Some(self.assign(target, value, span));
        }
        let (right, ty) = (self.expression(node.field("right")), self.type_of(target));
        if operator == "??" && self.code.is_reference(&ty) {
            let value = self.convert(right, &ty);
            return Some(self.add(ExpressionKind::AssignIfNull { target, value }, ty, span));
        }
        Some(self.update(target, operator, right, false, span))
    }

    fn conditional(&mut self, node: Node<'_>) -> ExpressionId {
        let condition = self.converted(node.field("condition"), &Type::Bool);
        let then = self.expression(node.field("consequence"));
        let otherwise = self.expression(node.field("alternative"));
        match self.common_type(then, otherwise) {
            Some(ty) => self.choose(condition, [then, otherwise], ty, node.span()),
            None => self.give_up(
                &[condition, then, otherwise],
                |_| "a conditional whose arms have no common type".to_owned(),
                node.span(),
            ),
        }
    }

    /// `condition ? arms[0] : arms[1]`, with both arms converted to `ty`.
    pub(super) fn choose(
        &mut self,
        condition: ExpressionId,
        arms: [ExpressionId; 2],
        ty: Type,
        span: Span,
    ) -> ExpressionId {
        let [then, otherwise] = arms.map(|arm| self.convert(arm, &ty));
        // An unsupported condition might be a constant, which would make the whole one too.
        if [condition, then, otherwise].iter().any(|&id| self.body[id].ty == Type::Unknown) {
            return self.give_up(&[condition, then, otherwise], |_| String::new(), span);
        }
        match [condition, then, otherwise].map(|id| self.constant_of(id).cloned()) {
            [Some(Constant::Bool(test)), Some(first), Some(second)] => {
                self.constant(if test { first } else { second }, ty, span)
            }
            _ => self.add(ExpressionKind::Conditional { condition, then, otherwise }, ty, span),
        }
    }

    pub(super) fn coalesce(
        &mut self,
        left: ExpressionId,
        right: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        let (first, second) = (self.type_of(left), self.type_of(right));
        let ty = match (self.accepts(&first, right), self.accepts(&second, left)) {
            (Some(true), _) if self.code.is_reference(&first) => first.clone(),
            (Some(false), Some(true)) if self.code.is_reference(&first) => second,
            _ => return self.give_up(&[left, right], |_| "`??` on these types".to_owned(), span),
        };
        let (_, held) = self.hidden_variable(first, span);
        let hold = self.assign(held, left, span);
        let is_null = self.compare_with_null(held, span);
        let choice = self.choose(is_null, [right, held], ty, span);
        self.add(ExpressionKind::Sequence(vec![hold, choice]), self.type_of(choice), span)
    }

    fn compare_with_null(&mut self, left: ExpressionId, span: Span) -> ExpressionId {
        let right = self.constant(Constant::Null, self.type_of(left), span);
        self.test(BinaryOperator::Equal, [left, right], span)
    }

    /// By identity, whatever operators the type has. `None` if it cannot be null.
    pub(super) fn is_null(&mut self, value: ExpressionId, span: Span) -> Option<ExpressionId> {
        match self.type_of(value) {
            Type::Parameter(_) => Some(self.add(ExpressionKind::IsNull(value), Type::Bool, span)),
            ty => self.code.is_reference(&ty).then(|| self.compare_with_null(value, span)),
        }
    }

    fn element(&mut self, array: ExpressionId, subscript: Node<'_>, span: Span) -> ExpressionId {
        let arguments = self.arguments(subscript);
        let (Type::Array(element), [argument]) = (self.type_of(array), arguments.as_slice()) else {
            return self.indexer(array, &arguments, span).unwrap_or_else(|| {
                let indexer = self.give_up(&[array], |_| "an indexer".to_owned(), span);
                self.forget_arguments(&arguments, indexer)
            });
        };
        let index_types =
            [Integer::Int, Integer::UInt, Integer::Long, Integer::ULong].map(Type::Integer);
        let answers = index_types.iter().map(|ty| (ty, self.accepts(ty, argument.value)));
        match answers.into_iter().find(|(_, answer)| *answer != Some(false)) {
            Some((ty, Some(true))) => {
                let index = self.convert(argument.value, ty);
                self.add(ExpressionKind::Element { array, index }, *element, span)
            }
            _ => self.give_up(&[argument.value], |_| "an index of this type".to_owned(), span),
        }
    }
}

fn literal(node: Node<'_>) -> Option<(Constant, Type)> {
    Some(match node.kind() {
        "null_literal" => (Constant::Null, Type::Typeless),
        "boolean_literal" => (Constant::Bool(node.text() == "true"), Type::Bool),
        "integer_literal" => {
            let (value, ty) = syntax::integer_literal(node)?;
            (Constant::Integer(value), Type::Integer(ty))
        }
        "character_literal" => {
            let unit = *syntax::text_literal(node)?.first()?;
            (Constant::Integer(unit.into()), Type::Integer(Integer::Char))
        }
        "real_literal" => {
            let real = match node.text().chars().next_back()? {
                'f' | 'F' => Real::Float,
                'm' | 'M' => Real::Decimal,
                _ => Real::Double,
            };
            (Constant::Real, Type::Real(real))
        }
        _ => (Constant::String(syntax::text_literal(node)?), Type::String),
    })
}
