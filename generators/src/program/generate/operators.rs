//! Operators and conversions on scalars.

use super::table::OVERFLOWS;
use super::{Generator, Goal};
use crate::program::tree::{Binary, Expression, Fit, Kind, Limit, Overflow, Unary};
use crate::program::typing::converts;
use crate::program::{Integer, Type};

const SHIFT_COUNTS: [i128; 16] = [1, 1, 2, 3, 4, 7, 8, 16, 31, 32, 33, 35, 63, 64, 66, -1];

impl Generator<'_, '_> {
    pub(super) fn arithmetic(&mut self, operator: Binary, goal: Goal) -> Option<Expression> {
        let ty = self.operand_type(goal);
        self.afford(operator, ty)?;
        let left = self.operand(goal.inner(ty));
        let right = self.right_operand(operator, &left, goal)?;
        self.node(Kind::binary(operator, left, right))
    }

    fn operand_type(&mut self, goal: Goal) -> Type {
        let keeps = matches!(goal.ty, Type::Integer(_)) && self.choices.percent(70);
        if keeps { goal.ty } else { self.integer_type() }
    }

    /// An integer expression, half of the time of whatever type it comes in.
    fn operand(&mut self, goal: Goal) -> Expression {
        let operand = self.loose(goal);
        let fine = operand.ty == goal.ty
            || matches!(operand.ty, Type::Integer(_)) && self.choices.percent(50);
        if fine { operand } else { self.cast(operand, goal.ty) }
    }

    pub(super) fn afford(&mut self, operator: Binary, ty: Type) -> Option<()> {
        if matches!(operator, Binary::Multiply | Binary::Divide | Binary::Remainder) {
            let cost = ty.integer().map_or(1, |integer| integer.width().div_ceil(32));
            self.products = self.products.checked_sub(cost as usize)?;
        }
        Some(())
    }

    /// A right operand that some predefined operator takes together with `left`.
    pub(super) fn right_operand(
        &mut self,
        operator: Binary,
        left: &Expression,
        goal: Goal,
    ) -> Option<Expression> {
        if operator.is_shift() {
            if self.choices.percent(55) {
                return Some(self.expression(goal.inner(Type::INT)));
            }
            let count = self.choices.pick(&SHIFT_COUNTS);
            return Some(self.literal_of(Type::INT, count));
        }
        let ty = if self.choices.percent(30) { self.integer_type() } else { left.ty };
        let mut right = match self.choices.below(8) {
            // An int constant changes type to suit the other operand, as in `u + 1`.
            0 if left.constant.is_none() => self.literal(Type::INT),
            _ => self.operand(goal.inner(ty)),
        };
        if matches!(operator, Binary::Divide | Binary::Remainder)
            && right.constant.is_none()
            && !self.takes_risk(60)
        {
            right = self.coerce(right, left.ty);
            let one = self.literal_of(Type::INT, 1);
            right = self.node(Kind::binary(Binary::Or, right, one))?;
        }
        let both_convert =
            |ty| converts(left, Type::Integer(ty)) && converts(&right, Type::Integer(ty));
        Some(if both_convert(Integer::Long) || both_convert(Integer::ULong) {
            right
        } else {
            self.cast(right, left.ty)
        })
    }

    pub(super) fn unary(&mut self, operator: Unary, goal: Goal) -> Option<Expression> {
        let operand = self.exact(goal.inner(goal.ty));
        self.node(Kind::Unary(operator, Box::new(operand)))
    }

    pub(super) fn comparison(&mut self, operators: &[Binary], goal: Goal) -> Option<Expression> {
        let operator = self.choices.pick(operators);
        let ty = self.integer_type();
        let left = self.operand(goal.inner(ty));
        if left.constant.is_none() && self.choices.percent(45) {
            return self.threshold(operator, left, Fit::Median);
        }
        let right = self.right_operand(operator, &left, goal)?;
        self.node(Kind::binary(operator, left, right))
    }

    /// A small condition that, once fitted, holds for about half of the inputs.
    pub(super) fn even_odds(&mut self, goal: Goal) -> Expression {
        use Binary::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let operator = self.choices.pick(&[Less, LessOrEqual, Greater, GreaterOrEqual]);
        let operand = self.variable(Type::INT);
        let condition = operand.and_then(|operand| self.threshold(operator, operand, Fit::Median));
        condition.unwrap_or_else(|| self.literal(goal.ty))
    }

    pub(super) fn threshold(
        &mut self,
        operator: Binary,
        operand: Expression,
        fit: Fit,
    ) -> Option<Expression> {
        let limit = Limit::new(self.value(operand.ty), Some(fit));
        self.node(Kind::Threshold(operator, Box::new(operand), Box::new(limit)))
    }

    pub(super) fn logical(&mut self, operators: &[Binary], goal: Goal) -> Option<Expression> {
        let operator = self.choices.pick(operators);
        let (left, right) =
            (self.loose(goal.inner(Type::Bool)), self.loose(goal.inner(Type::Bool)));
        self.node(Kind::binary(operator, left, right))
    }

    pub(super) fn enum_operator(&mut self, goal: Goal) -> Option<Expression> {
        use Binary::*;
        let ty = if let Type::Enum(..) = goal.ty { goal.ty } else { self.enum_type()? };
        let underlying = Type::Integer(ty.integer()?);
        let (operator, left, right) = match goal.ty {
            Type::Bool => (
                self.choices.pick(&[Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual]),
                ty,
                ty,
            ),
            Type::Integer(_) if self.choices.percent(50) => (Subtract, ty, ty),
            _ => self.choices.pick(&[
                (And, ty, ty),
                (Or, ty, ty),
                (Xor, ty, ty),
                (Add, ty, underlying),
                (Add, underlying, ty),
                (Subtract, ty, underlying),
            ]),
        };
        let (left, right) = (self.exact(goal.inner(left)), self.expression(goal.inner(right)));
        self.node(Kind::binary(operator, left, right))
    }

    pub(super) fn conditional(&mut self, goal: Goal) -> Option<Expression> {
        let condition = self.loose(goal.inner(Type::Bool));
        let branch = Goal { safe: goal.safe, ..goal.inner(goal.ty) };
        let (then, otherwise) = match goal.ty {
            // The branches differ in type and the narrower is converted, as in `c ? 1 : aByte`.
            Type::Integer(_) => {
                let then = self.exact(branch);
                let otherwise = self.expression(branch);
                if self.choices.percent(50) { (then, otherwise) } else { (otherwise, then) }
            }
            _ => (self.exact(branch), self.exact(branch)),
        };
        self.node(Kind::Conditional(Box::new(condition), Box::new(then), Box::new(otherwise)))
    }

    pub(super) fn conversion(&mut self, goal: Goal) -> Option<Expression> {
        let (source, through) = (self.integer_type(), Type::Integer(self.choices.integer()));
        let operand = self.loose(goal.inner(source));
        let target = if self.choices.percent(40) { through } else { goal.ty };
        Some(self.cast(operand, target))
    }

    /// One operation on plain operands, since a whole checked tree would nearly always overflow.
    pub(super) fn checked(&mut self, goal: Goal) -> Option<Expression> {
        if !self.takes_risk(100) {
            return None;
        }
        let depth = if self.choices.percent(20) { goal.depth.min(2) } else { 1 };
        let operand = self.within(Overflow::Checked, |generator| {
            generator.row(OVERFLOWS, Goal::new(goal.ty, depth))
        })?;
        self.node(Kind::Context(Overflow::Checked, Box::new(operand)))
    }

    pub(super) fn unchecked(&mut self, goal: Goal) -> Option<Expression> {
        let inner = Goal::new(
            goal.ty,
            goal.depth.min(2) - u8::from(self.scope.overflow != Some(Overflow::Checked)),
        );
        let operand = self.within(Overflow::Unchecked, |generator| generator.loose(inner));
        self.node(Kind::Context(Overflow::Unchecked, Box::new(operand)))
    }
}
