//! The predefined operators on integers, `bool`, enums, strings and references.

use super::*;
use crate::Integer;

const PROMOTED: [Integer; 4] = [Integer::Int, Integer::UInt, Integer::Long, Integer::ULong];

impl Binder<'_> {
    pub(super) fn prefix(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let (token, syntax) = (node.children().next()?.kind(), node.children().nth(1));
        let span = node.span();
        match token {
            "++" | "--" => return Some(self.step(syntax, token, false, span)),
            "+" | "-" | "~" | "!" => {}
            _ => return None,
        }
        let operand = self.expression(syntax);
        let ty = self.type_of(operand);
        if let Some(minimum) = syntax.filter(|_| token == "-").and_then(negated_minimum) {
            let value = Constant::Integer(minimum.minimum());
            return Some(self.constant(value, Type::Integer(minimum), span));
        }
        let candidates: &[Integer] = match token {
            "-" => &[Integer::Int, Integer::Long],
            _ => &PROMOTED,
        };
        Some(match (token, self.code.enum_underlying(&ty), self.promote(candidates, &[operand])) {
            ("!", ..) if ty == Type::Bool => self.not(operand, span),
            ("-" | "+", ..) if self.constant_of(operand) == Some(&Constant::Real) => {
                self.constant(Constant::Real, ty, span)
            }
            ("-" | "+", ..) if super::reals::is_binary(&ty) => {
                self.add(ExpressionKind::Real(vec![operand]), ty, span)
            }
            ("~", Some(underlying), _) => {
                let operand = self.apply_conversion(operand, &promoted(underlying), span);
                let complement = self.unary(UnaryOperator::Complement, operand, span);
                let outer = std::mem::replace(&mut self.checked, false);
                let result = self.apply_conversion(complement, &ty, span);
                self.checked = outer;
                result
            }
            ("+" | "-" | "~", None, Some(promoted)) => {
                let operand = self.convert(operand, &promoted);
                match token {
                    "+" => self.cast(operand, &promoted, span),
                    "-" => self.unary(UnaryOperator::Negate, operand, span),
                    _ => self.unary(UnaryOperator::Complement, operand, span),
                }
            }
            _ => self.unsupported_operator(token, &[operand], span),
        })
    }

    pub(super) fn not(&mut self, operand: ExpressionId, span: Span) -> ExpressionId {
        self.unary(UnaryOperator::Not, operand, span)
    }

    fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        let ty = self.type_of(operand);
        match self.constant_of(operand).and_then(|value| fold::unary(operator, value, &ty)) {
            Some(value) => self.constant(value, ty, span),
            None => self.add(
                ExpressionKind::Unary { operator, operand, checked: self.checked },
                ty,
                span,
            ),
        }
    }

    /// `++` and `--`.
    pub(super) fn step(
        &mut self,
        target: Option<Node<'_>>,
        token: &str,
        yields_old: bool,
        span: Span,
    ) -> ExpressionId {
        let target = self.expression(target);
        let one = self.constant(Constant::Integer(1), Type::INT, span);
        self.update(target, &token[1..], one, yields_old, span)
    }

    /// `target token= right`.
    pub(super) fn update(
        &mut self,
        target: ExpressionId,
        token: &str,
        right: ExpressionId,
        yields_old: bool,
        span: Span,
    ) -> ExpressionId {
        let ty = self.type_of(target);
        if ty == Type::Unknown {
            return self.give_up(&[target, right], |_| String::new(), span);
        }
        let (current, read) = self.hidden_variable(ty.clone(), span);
        let result = self.binary(token, read, right, span);
        let value = self.cast(result, &ty, span);
        if self.body[value].ty == Type::Unknown {
            return value;
        }
        self.add(ExpressionKind::Update { target, current, value, yields_old }, ty, span)
    }

    pub(super) fn binary(
        &mut self,
        token: &str,
        left: ExpressionId,
        right: ExpressionId,
        span: Span,
    ) -> ExpressionId {
        binary_operator(token)
            .and_then(|operator| self.predefined(operator, [left, right], span))
            .unwrap_or_else(|| self.unsupported_operator(token, &[left, right], span))
    }

    fn unsupported_operator(
        &mut self,
        token: &str,
        operands: &[ExpressionId],
        span: Span,
    ) -> ExpressionId {
        let describe = |binder: &Self| {
            let types = operands.iter().map(|&id| binder.code.display(&binder.body[id].ty));
            format!("`{token}` on `{}`", types.collect::<Vec<_>>().join("` and `"))
        };
        self.give_up(operands, describe, span)
    }

    fn predefined(
        &mut self,
        operator: BinaryOperator,
        mut operands: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        use BinaryOperator::*;
        let code = self.code;
        let is_equality = matches!(operator, Equal | NotEqual);
        for (this, other) in [(0, 1), (1, 0)] {
            let expression = &self.body[operands[this]];
            if is_equality && matches!(expression.kind, ExpressionKind::Default) {
                operands[this] = self.convert(operands[this], &self.type_of(operands[other]));
            }
        }
        let types = operands.map(|id| self.type_of(id));
        for (this, other) in [(0, 1), (1, 0)] {
            let is_null =
                types[other] == Type::Typeless && self.constant_of(operands[other]).is_some();
            let has_no_operator = || {
                let bounds = code.supertypes(&types[this]);
                bounds
                    .iter()
                    .all(|it| matches!(it, Type::Parameter(_)) || !code.may_have_operators(it))
            };
            if is_equality
                && is_null
                && matches!(types[this], Type::Parameter(_))
                && has_no_operator()
            {
                self.forget_conversions(&operands);
                let test = self.is_null(operands[this], span)?;
                return Some(if operator == Equal { test } else { self.not(test, span) });
            }
        }
        if types.iter().any(|ty| code.may_have_operators(ty)) {
            return None;
        }
        let all = |test: &dyn Fn(&Type) -> bool| types.iter().all(test);
        let is_text = all(&|ty| matches!(ty, Type::String | Type::Typeless));
        match operator {
            And | Or | Xor | Equal | NotEqual | AndAlso | OrElse
                if all(&|ty| *ty == Type::Bool) =>
            {
                self.operate(operator, operands, span)
            }
            AndAlso | OrElse => None,
            _ if all(&|ty| *ty == Type::Typeless) => None,
            Add if !is_text && types.contains(&Type::String) => self.appended(operands, span),
            _ if types.iter().any(super::reals::is_binary) => {
                self.on_reals(operator, operands, span)
            }
            _ if types.iter().any(|ty| code.enum_underlying(ty).is_some()) => {
                self.on_enums(operator, operands, span)
            }
            Add if is_text => {
                let operands = operands.map(|id| self.convert(id, &Type::String));
                self.operate(Add, operands, span).or_else(|| self.concatenate(operands, span))
            }
            _ if is_equality && all(&|ty| code.is_reference(ty) || *ty == Type::Typeless) => {
                let ty = if is_text { Type::String } else { Type::Object };
                let operands = operands.map(|id| self.convert(id, &ty));
                let has_null =
                    operands.iter().any(|&id| self.constant_of(id) == Some(&Constant::Null));
                if !is_text || has_null {
                    return self.operate(operator, operands, span);
                }
                let equal = self.operate(TextEqual, operands, span)?;
                Some(if operator == Equal { equal } else { self.not(equal, span) })
            }
            ShiftLeft | ShiftRight | ShiftRightUnsigned => {
                let ty = self.promote(&PROMOTED, &operands[..1])?;
                self.promote(&[Integer::Int], &operands[1..])?;
                let operands =
                    [self.convert(operands[0], &ty), self.convert(operands[1], &Type::INT)];
                self.operate(operator, operands, span)
            }
            _ => {
                let ty = self.promote(&PROMOTED, &operands)?;
                let operands = operands.map(|id| self.convert(id, &ty));
                self.operate(operator, operands, span)
            }
        }
    }

    /// The first of the candidate types that takes all operands. For integer operands, that is
    /// the one that overload resolution finds best.
    fn promote(&self, candidates: &[Integer], operands: &[ExpressionId]) -> Option<Type> {
        operands.iter().all(|&id| matches!(self.body[id].ty, Type::Integer(_))).then_some(())?;
        let types = candidates.iter().map(|&integer| Type::Integer(integer));
        let takes_all = |ty: &Type| operands.iter().all(|&id| self.accepts(ty, id) == Some(true));
        types.into_iter().find(takes_all)
    }

    /// An enum operator works on the underlying values and converts the result back.
    fn on_enums(
        &mut self,
        operator: BinaryOperator,
        operands: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        use BinaryOperator::*;
        let types = operands.map(|id| self.type_of(id));
        let (ty, integer) =
            types.iter().find_map(|ty| Some((ty, self.code.enum_underlying(ty)?)))?;
        let underlying = Type::Integer(integer);
        let takes = |first: &Type, second: &Type| {
            self.accepts(first, operands[0]) == Some(true)
                && self.accepts(second, operands[1]) == Some(true)
        };
        let result = match operator {
            And | Or | Xor if takes(ty, ty) => ty,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual if takes(ty, ty) => {
                &Type::Bool
            }
            Add if takes(ty, &underlying) || takes(&underlying, ty) => ty,
            Subtract if types[0] == types[1] => &underlying,
            Subtract if types[1] == underlying || (takes(ty, &underlying) && !takes(ty, ty)) => ty,
            _ => return None,
        };
        self.forget_conversions(&operands);
        let operands = operands.map(|id| self.apply_conversion(id, &promoted(integer), span));
        let value = self.operate(operator, operands, span)?;
        Some(self.apply_conversion(value, result, span))
    }

    /// Applies an operator to converted operands. `None` for `+` on strings that are not both
    /// constant, and for a constant division by zero.
    pub(super) fn operate(
        &mut self,
        operator: BinaryOperator,
        [left, right]: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        use BinaryOperator::*;
        let operand_type = self.type_of(left);
        let ty = match operator {
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | TextEqual => {
                Type::Bool
            }
            _ => operand_type.clone(),
        };
        if let (Some(a), Some(b)) = (self.constant_of(left), self.constant_of(right)) {
            let value = fold::binary(operator, a, b, &operand_type)?;
            return Some(self.constant(value, ty, span));
        }
        let kind = ExpressionKind::Binary { operator, left, right, checked: self.checked };
        (ty != Type::String).then(|| self.add(kind, ty, span))
    }
}

fn promoted(integer: Integer) -> Type {
    Type::Integer(if integer.bits() < 32 { Integer::Int } else { integer })
}

/// `-2147483648` is an `int`, although the literal alone is a `uint`. Likewise for `long`.
fn negated_minimum(operand: Node<'_>) -> Option<Integer> {
    if operand.kind() != "integer_literal" || operand.text().contains(['u', 'U']) {
        return None;
    }
    let (value, ty) = crate::syntax::integer_literal(operand)?;
    let signed = match ty {
        Integer::UInt => Integer::Int,
        Integer::ULong => Integer::Long,
        _ => return None,
    };
    (-value == signed.minimum()).then_some(signed)
}

fn binary_operator(token: &str) -> Option<BinaryOperator> {
    use BinaryOperator::*;
    Some(match token {
        "+" => Add,
        "-" => Subtract,
        "*" => Multiply,
        "/" => Divide,
        "%" => Remainder,
        "&" => And,
        "|" => Or,
        "^" => Xor,
        "<<" => ShiftLeft,
        ">>" => ShiftRight,
        ">>>" => ShiftRightUnsigned,
        "==" => Equal,
        "!=" => NotEqual,
        "<" => Less,
        "<=" => LessOrEqual,
        ">" => Greater,
        ">=" => GreaterOrEqual,
        "&&" => AndAlso,
        "||" => OrElse,
        _ => return None,
    })
}
