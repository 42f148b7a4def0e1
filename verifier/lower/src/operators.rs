//! Operators and integer conversions, with the checks that the runtime makes.

use sharpgate_csharp::bind::{BinaryOperator, ExpressionId, UnaryOperator};
use sharpgate_ir::*;

use crate::builder::Builder;

const OVERFLOW: &str = "System.OverflowException";

impl Builder<'_, '_> {
    pub(crate) fn integer(&mut self, ty: Integer, value: i128, span: Span) -> Register {
        self.compute(Sort::Integer(ty), Operation::Integer(value), span)
    }

    pub(crate) fn compare(
        &mut self,
        how: Comparison,
        left: Register,
        right: Register,
        span: Span,
    ) -> Register {
        self.compute(Sort::Bool, Operation::Compare(how, left, right), span)
    }

    pub(crate) fn is_null(&mut self, value: Register, span: Span) -> Register {
        let null = self.compute(Sort::Reference, Operation::Default, span);
        self.compare(Comparison::Equal, value, null, span)
    }

    pub(crate) fn check_not_null(&mut self, value: Register, span: Span) {
        let is_null = self.is_null(value, span);
        self.throw_if(is_null, true, "System.NullReferenceException", span);
    }

    pub(crate) fn convert(
        &mut self,
        value: Register,
        to: Integer,
        checked: bool,
        span: Span,
    ) -> Register {
        let is_widening = matches!(self.sort(value),
            Sort::Integer(from) if to.contains(from.minimum()) && to.contains(from.maximum()));
        if checked && !is_widening {
            let fits = self.compute(Sort::Bool, Operation::Fits(value, to), span);
            self.throw_if(fits, false, OVERFLOW, span);
        }
        self.compute(Sort::Integer(to), Operation::Convert(value), span)
    }

    pub(crate) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: Register,
        checked: bool,
        span: Span,
    ) -> Register {
        match (operator, self.sort(operand)) {
            (UnaryOperator::Negate, Sort::Integer(ty)) => {
                let zero = self.integer(ty, 0, span);
                self.arithmetic(Arithmetic::Subtract, zero, operand, checked, span)
            }
            (_, sort) => self.compute(sort, Operation::Not(operand), span),
        }
    }

    pub(crate) fn binary(
        &mut self,
        operator: BinaryOperator,
        operands: [ExpressionId; 2],
        checked: bool,
        span: Span,
    ) -> Register {
        use BinaryOperator::*;
        let left = self.expression(operands[0]);
        if matches!(operator, AndAlso | OrElse) {
            let end = self.new_block();
            self.jump_if(left, operator == OrElse, end, span);
            self.evaluate_into(left, operands[1]);
            self.enter(end, span);
            return left;
        }
        let right = self.expression(operands[1]);
        let (how, first, second, is_negated) = match operator {
            Add => return self.arithmetic(Arithmetic::Add, left, right, checked, span),
            Subtract => return self.arithmetic(Arithmetic::Subtract, left, right, checked, span),
            Multiply => return self.arithmetic(Arithmetic::Multiply, left, right, checked, span),
            Divide => return self.divide(Arithmetic::Divide, left, right, span),
            Remainder => return self.divide(Arithmetic::Remainder, left, right, span),
            And | AndAlso => return self.arithmetic(Arithmetic::And, left, right, false, span),
            Or | OrElse => return self.arithmetic(Arithmetic::Or, left, right, false, span),
            Xor => return self.arithmetic(Arithmetic::Xor, left, right, false, span),
            ShiftLeft | ShiftRight | ShiftRightUnsigned => {
                return self.shift(operator, left, right, span);
            }
            TextEqual => return self.text_equal(left, right, span),
            Equal => (Comparison::Equal, left, right, false),
            NotEqual => (Comparison::Equal, left, right, true),
            Less => (Comparison::Less, left, right, false),
            GreaterOrEqual => (Comparison::Less, left, right, true),
            Greater => (Comparison::Less, right, left, false),
            LessOrEqual => (Comparison::Less, right, left, true),
        };
        let result = self.compare(how, first, second, span);
        if is_negated { self.compute(Sort::Bool, Operation::Not(result), span) } else { result }
    }

    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Register,
        right: Register,
        checked: bool,
        span: Span,
    ) -> Register {
        if checked {
            let overflows =
                self.compute(Sort::Bool, Operation::Overflows(operator, left, right), span);
            self.throw_if(overflows, true, OVERFLOW, span);
        }
        self.compute(self.sort(left), Operation::Arithmetic(operator, left, right), span)
    }

    /// The least value divided by -1 overflows in every context, for `%` as well as `/`.
    fn divide(
        &mut self,
        operator: Arithmetic,
        left: Register,
        right: Register,
        span: Span,
    ) -> Register {
        let zero = self.compute(self.sort(right), Operation::Default, span);
        let is_zero = self.compare(Comparison::Equal, right, zero, span);
        self.throw_if(is_zero, true, "System.DivideByZeroException", span);
        let is_signed = matches!(self.sort(left), Sort::Integer(ty) if ty.is_signed());
        self.arithmetic(operator, left, right, is_signed, span)
    }

    fn shift(
        &mut self,
        operator: BinaryOperator,
        value: Register,
        count: Register,
        span: Span,
    ) -> Register {
        let Sort::Integer(ty) = self.sort(value) else { return value };
        let mask = self.integer(Integer::Int, i128::from(ty.bits() - 1), span);
        let count = self.arithmetic(Arithmetic::And, count, mask, false, span);
        match operator {
            BinaryOperator::ShiftLeft => {
                self.arithmetic(Arithmetic::ShiftLeft, value, count, false, span)
            }
            BinaryOperator::ShiftRight => {
                self.arithmetic(Arithmetic::ShiftRight, value, count, false, span)
            }
            _ => {
                let unsigned = if ty.bits() == 64 { Integer::ULong } else { Integer::UInt };
                let bits = self.convert(value, unsigned, false, span);
                let shifted = self.arithmetic(Arithmetic::ShiftRight, bits, count, false, span);
                self.convert(shifted, ty, false, span)
            }
        }
    }

    /// Characters are not modelled, so only identity, null and length can settle it.
    fn text_equal(&mut self, left: Register, right: Register, span: Span) -> Register {
        let end = self.new_block();
        let result = self.compare(Comparison::Equal, left, right, span);
        self.jump_if(result, true, end, span);
        let lengths = [left, right].map(|text| {
            let is_null = self.is_null(text, span);
            self.jump_if(is_null, true, end, span);
            self.compute(Sort::Integer(Integer::Int), Operation::Length(text), span)
        });
        let have_one_length = self.compare(Comparison::Equal, lengths[0], lengths[1], span);
        self.jump_if(have_one_length, false, end, span);
        let what = "a comparison of two strings' characters".to_owned();
        self.external(Behaviour { what, ..Behaviour::default() }, Some(result), None, span);
        self.enter(end, span);
        result
    }
}
