//! Variables, fields, properties, indexers and array elements: what can be read and assigned.
//!
//! Finding a place evaluates its operands. Null and bounds checks wait for the access, as they
//! do at run time: `a.f = g()` calls `g` even when `a` is null.

use sharpgate_csharp::bind::{ExpressionId, ExpressionKind, Receiver};
use sharpgate_csharp::symbols::{self, MethodId, Type};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::calls::Target;

pub(crate) enum Place {
    Variable(Register),
    Field {
        object: Option<Register>,
        field: symbols::FieldId,
    },
    /// A property, or with indices an indexer.
    Accessors {
        object: Option<Register>,
        indices: Vec<Register>,
        receiver: Receiver,
        getter: Option<MethodId>,
        setter: Option<MethodId>,
        backing_field: Option<symbols::FieldId>,
        span: Span,
    },
    Element {
        array: Register,
        index: Register,
        array_type: Type,
    },
    /// A gap has been passed.
    Unreachable,
}

impl Builder<'_, '_> {
    pub(crate) fn assignable_place(&mut self, id: ExpressionId) -> Place {
        if self.role == Role::Clause && self.is_visible_variable(id) {
            self.gap(GapKind::Contract, "an assignment inside a clause", self.body[id].span);
        }
        self.place(id)
    }

    pub(crate) fn place(&mut self, id: ExpressionId) -> Place {
        let span = self.body[id].span;
        match &self.body[id].kind {
            ExpressionKind::Variable(variable) => Place::Variable(self.variable(*variable)),
            ExpressionKind::Field { receiver, field } => {
                let object = receiver.instance.map(|instance| self.expression(instance));
                self.field_place(object, receiver, *field, span)
            }
            ExpressionKind::Property { receiver, property } => {
                let object = receiver.instance.map(|instance| self.expression(instance));
                let &symbols::PropertySymbol { getter, setter, backing_field, .. } =
                    &self.code[*property];
                let (receiver, indices) = (receiver.clone(), Vec::new());
                Place::Accessors { object, indices, receiver, getter, setter, backing_field, span }
            }
            ExpressionKind::Indexer(call) => {
                let object = call.receiver.instance.map(|instance| self.expression(instance));
                Place::Accessors {
                    object,
                    indices: self.arguments(call),
                    receiver: call.receiver.clone(),
                    getter: Some(call.method),
                    setter: self.code[call.method].setter,
                    backing_field: None,
                    span,
                }
            }
            ExpressionKind::Element { array, index } => {
                let array_type = self.body[*array].ty.clone();
                let (array, mut index) = (self.expression(*array), self.expression(*index));
                if self.sort(index) == Sort::Integer(Integer::ULong) {
                    index = self.convert(index, Integer::Long, true, span);
                }
                Place::Element { array, index, array_type }
            }
            _ => {
                self.gap(GapKind::Construct, "an assignment to this kind of target", span);
                Place::Unreachable
            }
        }
    }

    pub(crate) fn field_place(
        &mut self,
        object: Option<Register>,
        receiver: &Receiver,
        field: symbols::FieldId,
        span: Span,
    ) -> Place {
        let symbol = &self.code[field];
        let is_instantiated = self.code.member_type(&receiver.owner, &symbol.ty) != symbol.ty
            && !receiver.owner.arguments().iter().all(|ty| matches!(ty, Type::Parameter(_)));
        let causes = [
            (
                object.is_some_and(|object| self.sort(object) != Sort::Reference),
                "a field of a struct",
            ),
            // Such a field is one location for each instantiation, which we cannot tell apart.
            (
                symbol.is_static && !receiver.owner.arguments().is_empty(),
                "a static field of a generic type",
            ),
            (is_instantiated, "a generic field of an instantiated type"),
            (
                symbol.attributes.iter().any(|each| each.class.is_none()),
                "a field with an unresolved attribute",
            ),
        ];
        match causes.into_iter().find(|cause| cause.0) {
            Some((_, what)) => {
                self.gap(GapKind::Construct, what, span);
                Place::Unreachable
            }
            None => Place::Field { object, field },
        }
    }

    pub(crate) fn load(&mut self, place: &Place, ty: &Type, span: Span) -> Register {
        let operation = match *place {
            Place::Variable(register) => Operation::Copy(register),
            Place::Field { object, field } => {
                Operation::LoadField { object, field: self.reach_field(object, field, span) }
            }
            Place::Element { array, index, .. } => {
                Operation::LoadElement { array, index: self.checked_index(array, index, span) }
            }
            Place::Accessors { object, ref indices, ref receiver, getter, span, .. } => {
                let Some(method) = getter else {
                    return self.missing_value("a property without a getter", ty, span);
                };
                let target = Target { method, receiver, type_arguments: &[] };
                return self.accessor(target, object, indices, ty, span);
            }
            Place::Unreachable => Operation::Default,
        };
        self.compute(self.sort_of(ty), operation, span)
    }

    pub(crate) fn store(&mut self, place: &Place, value: Register, span: Span) {
        match *place {
            Place::Variable(register) => self.copy(register, value, span),
            Place::Field { object, field } => {
                let field = self.reach_field(object, field, span);
                self.emit(Instruction::StoreField { object, field, value }, span);
            }
            Place::Element { array, index, ref array_type } => {
                let index = self.checked_index(array, index, span);
                if self.may_be_covariant(array_type) {
                    let ty = self.lowerer.intern_type(array_type);
                    let exception = self.lowerer.library_type("System.ArrayTypeMismatchException");
                    self.emit(Instruction::CheckStore { array, value, ty, exception }, span);
                }
                self.emit(Instruction::StoreElement { array, index, value }, span);
            }
            Place::Accessors {
                object,
                ref indices,
                ref receiver,
                setter,
                backing_field,
                span: written,
                ..
            } => {
                match (setter, backing_field) {
                    (Some(method), _) => {
                        let target = Target { method, receiver, type_arguments: &[] };
                        let values = [indices.as_slice(), &[value]].concat();
                        self.accessor(target, object, &values, &Type::Void, written);
                    }
                    // A constructor assigns a getter-only property's field.
                    (None, Some(field)) => {
                        let place = self.field_place(object, receiver, field, span);
                        self.store(&place, value, span);
                    }
                    (None, None) => {
                        self.gap(GapKind::Construct, "a property without a setter", span)
                    }
                }
            }
            Place::Unreachable => {}
        }
    }

    /// Whether an array of this type may really hold only some subtype of its element type.
    fn may_be_covariant(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(element) => self.may_be_covariant(element),
            // A generic delegate is sealed, yet variant.
            _ => self.code.definition(ty).is_none_or(|id| {
                !self.code[id].is_sealed
                    || (self.code.is_reference(ty) && !ty.arguments().is_empty())
            }),
        }
    }

    fn reach_field(
        &mut self,
        object: Option<Register>,
        field: symbols::FieldId,
        span: Span,
    ) -> FieldId {
        match object {
            Some(object) => self.check_not_null(object, span),
            None => self.initialize_for_field(self.code[field].owner, span),
        }
        self.lowerer.intern_field(field)
    }

    /// Checks the array and the index, and gives the index as an `int`.
    fn checked_index(&mut self, array: Register, index: Register, span: Span) -> Register {
        self.check_not_null(array, span);
        let length = self.compute(Sort::Integer(Integer::Int), Operation::Bound(array), span);
        let is_long = self.sort(index) == Sort::Integer(Integer::Long);
        let unsigned = if is_long { Integer::ULong } else { Integer::UInt };
        let [position, length] =
            [index, length].map(|value| self.convert(value, unsigned, false, span));
        let is_inside = self.compare(Comparison::Less, position, length, span);
        self.throw_if(is_inside, false, "System.IndexOutOfRangeException", span);
        self.convert(index, Integer::Int, false, span)
    }
}
