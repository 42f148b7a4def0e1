//! Tests of a value's type, and the conversions that depend on one.

use sharpgate_csharp::bind::{Conversion, ExpressionId};
use sharpgate_csharp::symbols::Type;
use sharpgate_ir::*;

use crate::builder::Builder;

impl Builder<'_, '_> {
    pub(crate) fn conversion(
        &mut self,
        operand: ExpressionId,
        conversion: Conversion,
        ty: &Type,
        span: Span,
    ) -> Register {
        let (from, to) = (self.actual(&self.body[operand].ty), self.actual(ty));
        let (value, sort) = (self.expression(operand), self.sort_of(ty));
        let is_object = self.code.is_reference(&from);
        match (conversion, sort) {
            (Conversion::Integer { checked }, Sort::Integer(to)) => {
                return self.convert(value, to, checked, span);
            }
            _ if from == to && from.is_known() => {}
            (Conversion::Downcast, _) => {
                let (is_null, end) = (self.is_null(value, span), self.new_block());
                self.jump_if(is_null, true, end, span);
                let is_instance = self.has_class(value, &to, span);
                self.throw_if(is_instance, false, "System.InvalidCastException", span);
                self.enter(end, span);
            }
            _ if is_object && self.code.is_reference(&to) => {}
            // What a box holds is not modelled.
            (Conversion::Tested, _) if !self.code.is_reference(&to) => {
                return self.any_value(sort, span);
            }
            _ if self.code.definition(&from).is_none() => {
                let boxed = self.temporary(sort);
                self.may_allocate("boxing a type parameter's value", Some(boxed), span);
                return boxed;
            }
            _ => {
                let ty = self.lowerer.intern_type(&from);
                return self.compute(sort, Operation::New { ty, length: None }, span);
            }
        }
        self.compute(sort, Operation::Copy(value), span)
    }

    pub(crate) fn is_instance(
        &mut self,
        operand: ExpressionId,
        class: &Type,
        span: Span,
    ) -> Register {
        let (code, from, class) =
            (self.code, self.actual(&self.body[operand].ty), self.actual(class));
        let value = self.tested_value(operand);
        if from.is_known() && code.supertypes(&from).contains(&class) {
            let is_null = self.is_null_of(value, &from, span);
            self.compute(Sort::Bool, Operation::Not(is_null), span)
        } else if code.is_reference(&from) {
            self.has_class(value, &class, span)
        } else {
            self.any_value(Sort::Bool, span)
        }
    }

    pub(crate) fn has_class(&mut self, value: Register, class: &Type, span: Span) -> Register {
        let [ty, string] = [class, &Type::String].map(|it| self.lowerer.intern_type(it));
        self.compute(Sort::Bool, Operation::IsInstance { value, ty, string }, span)
    }

    pub(crate) fn is_null_of(&mut self, value: Register, ty: &Type, span: Span) -> Register {
        match ty {
            _ if self.code.is_reference(ty) => self.is_null(value, span),
            Type::Parameter(id) if !self.code[*id].is_struct => self.any_value(Sort::Bool, span),
            Type::Unknown => self.any_value(Sort::Bool, span),
            _ => self.compute(Sort::Bool, Operation::Bool(false), span),
        }
    }

    /// The compiler boxes a type parameter's value to test it, and only the JIT's optimiser, which
    /// the library has been through, takes that back.
    pub(crate) fn tested_value(&mut self, operand: ExpressionId) -> Register {
        let (value, written) = (self.expression(operand), &self.body[operand].ty);
        let is_object = match self.actual(written) {
            Type::Parameter(id) => self.code[id].is_class,
            ty => self.code.is_reference(&ty),
        };
        if !is_object
            && !self.code[self.code[self.method].owner].is_library
            && self.code.integer_of(written).is_none()
        {
            self.may_allocate("testing a value that is no object", None, self.body[operand].span);
        }
        value
    }
}
