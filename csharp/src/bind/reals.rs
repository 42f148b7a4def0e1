//! `float` and `double`. Their operators never throw, and their values are not modelled.

use super::*;
use crate::symbols::Real;

pub(super) fn is_binary(ty: &Type) -> bool {
    matches!(ty, Type::Real(Real::Float | Real::Double))
}

impl Binder<'_> {
    pub(super) fn on_reals(
        &mut self,
        operator: BinaryOperator,
        operands: [ExpressionId; 2],
        span: Span,
    ) -> Option<ExpressionId> {
        use BinaryOperator::*;
        let types = operands.map(|id| self.type_of(id));
        types.iter().all(|ty| is_binary(ty) || matches!(ty, Type::Integer(_))).then_some(())?;
        let common = types.iter().filter(|ty| is_binary(ty)).max()?;
        let are_constant = operands.iter().all(|&id| self.constant_of(id).is_some());
        let ty = match operator {
            Add | Subtract | Multiply | Divide | Remainder => common.clone(),
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual if !are_constant => {
                Type::Bool
            }
            _ => return None,
        };
        let operands = operands.map(|id| self.convert(id, common));
        Some(match are_constant {
            true => self.constant(Constant::Real, ty, span),
            false => self.add(ExpressionKind::Real(operands.into()), ty, span),
        })
    }

    /// A checked cast to an integer throws, and that of a constant is one whose value we lack.
    pub(super) fn real_cast(
        &mut self,
        value: ExpressionId,
        to: &Type,
        span: Span,
    ) -> Option<ExpressionId> {
        let is_possible = is_binary(to) || (matches!(to, Type::Integer(_)) && !self.checked);
        (is_binary(&self.body[value].ty) && is_possible && self.constant_of(value).is_none())
            .then(|| self.add(ExpressionKind::Real(vec![value]), to.clone(), span))
    }
}
