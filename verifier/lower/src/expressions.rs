//! Expressions, in C#'s order of evaluation.
//!
//! Each one leaves its value in a temporary, so that a later side effect cannot change it.

use sharpgate_csharp::Constant;
use sharpgate_csharp::bind::{ExpressionId, ExpressionKind};
use sharpgate_csharp::symbols::Type;
use sharpgate_ir::*;

use crate::builder::{Builder, Role};

impl Builder<'_, '_> {
    pub(crate) fn expression(&mut self, id: ExpressionId) -> Register {
        let expression = &self.body[id];
        let (ty, span) = (&expression.ty, expression.span);
        let sort = self.sort_of(ty);
        if let Some(&ghost) = self.ghosts.get(&id) {
            return self.compute(sort, Operation::Copy(ghost), span);
        }
        if let (&ExpressionKind::Variable(local), Role::IsolatedCall) =
            (&expression.kind, self.role)
            && !self.shared.contains(&local)
            && let Some(value) = self.fixed_value(local)
        {
            return self.expression(value);
        }
        match &expression.kind {
            ExpressionKind::Constant(constant) => {
                let operation = match constant {
                    Constant::Null | Constant::Real => Operation::Default,
                    Constant::Bool(value) => Operation::Bool(*value),
                    Constant::Integer(value) => Operation::Integer(*value),
                    Constant::String(units) => Operation::String(self.lowerer.intern_string(units)),
                };
                self.compute(sort, operation, span)
            }
            ExpressionKind::Default => self.compute(sort, Operation::Default, span),
            ExpressionKind::This
            | ExpressionKind::Variable(_)
            | ExpressionKind::Field { .. }
            | ExpressionKind::Property { .. }
            | ExpressionKind::Indexer(_)
            | ExpressionKind::Element { .. } => {
                let place = self.place(id);
                self.load(&place, ty, span)
            }
            ExpressionKind::ArrayLength(array) => {
                let array = self.expression(*array);
                self.check_not_null(array, span);
                self.compute(sort, Operation::Length(array), span)
            }
            ExpressionKind::Unary { operator, operand, checked } => {
                let operand = self.expression(*operand);
                self.unary(*operator, operand, *checked, span)
            }
            ExpressionKind::Binary { operator, left, right, checked } => {
                self.binary(*operator, [*left, *right], *checked, span)
            }
            ExpressionKind::Convert { operand, conversion } => {
                self.conversion(*operand, *conversion, ty, span)
            }
            ExpressionKind::IsInstance { operand, class } => {
                self.is_instance(*operand, class, span)
            }
            ExpressionKind::IsNull(operand) => {
                let value = self.tested_value(*operand);
                self.is_null_of(value, &self.actual(&self.body[*operand].ty), span)
            }
            ExpressionKind::Real(operands) => {
                operands.iter().for_each(|&operand| _ = self.expression(operand));
                self.any_value(sort, span)
            }
            ExpressionKind::Text(parts) => {
                parts.iter().for_each(|&part| _ = self.expression(part));
                // A number is written as the current culture has it.
                let has_number =
                    parts.iter().any(|&part| matches!(self.body[part].ty, Type::Integer(_)));
                let effects = [Effect::Allocates]
                    .into_iter()
                    .chain(has_number.then_some(Effect::ReadsStatic));
                self.new_text(effects.collect(), span)
            }
            ExpressionKind::NoMatch => {
                let ty = self
                    .lowerer
                    .library_type("System.Runtime.CompilerServices.SwitchExpressionException");
                self.leave(Terminator::Throw(Thrown { ty, is_exact: true }, None), span);
                self.temporary(sort)
            }
            ExpressionKind::Reference(_) => {
                self.missing_value("a reference that is no argument", ty, span)
            }
            ExpressionKind::Conditional { condition, then, otherwise } => {
                let result = self.temporary(sort);
                let (other, end) = (self.new_block(), self.new_block());
                self.test(*condition, other);
                self.evaluate_into(result, *then);
                self.end_block(Terminator::Jump(end), other, span);
                self.evaluate_into(result, *otherwise);
                self.enter(end, span);
                result
            }
            ExpressionKind::Assign { target, value } => {
                let place = self.assignable_place(*target);
                let value = self.expression(*value);
                self.store(&place, value, span);
                value
            }
            ExpressionKind::Update { target, current, value, yields_old } => {
                let place = self.assignable_place(*target);
                let (old, current) = (self.load(&place, ty, span), self.variable(*current));
                self.store(&current, old, span);
                let new = self.expression(*value);
                self.store(&place, new, span);
                if *yields_old { old } else { new }
            }
            ExpressionKind::AssignIfNull { target, value } => {
                let place = self.assignable_place(*target);
                let (result, end) = (self.load(&place, ty, span), self.new_block());
                let is_null = self.is_null(result, span);
                self.jump_if(is_null, false, end, span);
                self.evaluate_into(result, *value);
                self.store(&place, result, span);
                self.enter(end, span);
                result
            }
            ExpressionKind::Sequence(steps) => {
                let last = steps.iter().map(|&step| self.expression(step)).reduce(|_, next| next);
                last.unwrap_or_else(|| self.temporary(sort))
            }
            ExpressionKind::Call(call) => self.call(call, ty, span),
            ExpressionKind::New(call) => self.new_object(call, ty, span),
            ExpressionKind::NewArray { length, elements } => {
                self.new_array(*length, elements, ty, span)
            }
            ExpressionKind::Throw(exception) => {
                self.throw(*exception, span);
                self.temporary(sort)
            }
            ExpressionKind::Unsupported(cause) => {
                let kind = if cause.is_unseen { GapKind::Unseen } else { GapKind::Construct };
                self.gap(kind, &cause.what, span);
                self.temporary(sort)
            }
        }
    }

    pub(crate) fn evaluate_into(&mut self, destination: Register, id: ExpressionId) {
        self.with_temporaries(|builder| {
            let value = builder.expression(id);
            builder.copy(destination, value, builder.body[id].span);
        });
    }

    fn new_array(
        &mut self,
        length: ExpressionId,
        elements: &[ExpressionId],
        ty: &Type,
        span: Span,
    ) -> Register {
        let length = self.expression(length);
        let zero = self.integer(Integer::Int, 0, span);
        let is_negative = self.compare(Comparison::Less, length, zero, span);
        self.throw_if(is_negative, true, "System.OverflowException", span);
        let ty = self.intern(ty);
        let array =
            self.compute(Sort::Reference, Operation::New { ty, length: Some(length) }, span);
        for (index, &element) in elements.iter().enumerate() {
            self.with_temporaries(|builder| {
                let value = builder.expression(element);
                let index = builder.integer(Integer::Int, index as i128, span);
                builder.emit(Instruction::StoreElement { array, index, value }, span);
            });
        }
        array
    }
}
