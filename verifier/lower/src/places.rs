//! Variables, fields, properties, indexers and array elements: what can be read and assigned.
//!
//! Finding a place evaluates its operands. Null and bounds checks wait for the access, as they
//! do at run time: `a.f = g()` calls `g` even when `a` is null.

use sharpgate_csharp::bind::{ExpressionId, ExpressionKind, Receiver};
use sharpgate_csharp::symbols::{self, MethodId, Type};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::calls::{Operand, Target};
use crate::instances::{Root, Route};
use crate::references::Address;

#[derive(Clone)]
pub(crate) enum Place {
    Variable(Register),
    At(Address),
    Field {
        object: Option<Register>,
        field: symbols::FieldId,
        owner: Type,
    },
    /// A field of the struct that is in a variable.
    Part {
        whole: Box<Place>,
        ty: Type,
        field: FieldId,
    },
    /// A property, or with indices an indexer.
    Accessors {
        object: Option<Operand>,
        indices: Vec<Operand>,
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
        let span = self.body[id].span;
        let whole = self.parts(id).last().unwrap_or(id);
        if self.role == Role::Clause && self.is_visible_variable(whole) {
            self.gap(GapKind::Contract, "an assignment inside a clause", span);
        }
        let is_copy = !matches!(
            self.body[whole].kind,
            ExpressionKind::Variable(_)
                | ExpressionKind::This
                | ExpressionKind::Field { .. }
                | ExpressionKind::Element { .. }
        );
        if whole != id && is_copy {
            self.gap(GapKind::Construct, "a field of a struct that is returned by reference", span);
        }
        self.place(id)
    }

    pub(crate) fn place(&mut self, id: ExpressionId) -> Place {
        let span = self.body[id].span;
        match &self.body[id].kind {
            _ if self.ghosts.contains_key(&id) => Place::Variable(self.expression(id)),
            ExpressionKind::Variable(variable) => self.variable(*variable),
            ExpressionKind::This => self.this.clone().unwrap_or_else(|| {
                self.gap(GapKind::Construct, "`this` before the object is made", span);
                Place::Unreachable
            }),
            ExpressionKind::Field { receiver, field } => {
                let holder = receiver.instance.map(|instance| match self.has_record(instance) {
                    true => self.holder_of_parts(instance),
                    false => Place::Variable(self.expression(instance)),
                });
                self.field_place(holder, &receiver.owner, *field, span)
            }
            ExpressionKind::Property { receiver, property } => {
                let &symbols::PropertySymbol { getter, setter, backing_field, .. } =
                    &self.code[*property];
                let object = self.receiver(receiver, getter.or(setter));
                let (receiver, indices) = (receiver.clone(), Vec::new());
                Place::Accessors { object, indices, receiver, getter, setter, backing_field, span }
            }
            ExpressionKind::Indexer(call) => {
                let (getter, setter) = (Some(call.method), self.code[call.method].setter);
                let object = self.receiver(&call.receiver, getter.or(setter));
                let (indices, receiver) = (self.arguments(call), call.receiver.clone());
                Place::Accessors {
                    object,
                    indices,
                    receiver,
                    getter,
                    setter,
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

    /// The way to a struct's field is checked at once, before any value that is assigned to it.
    fn holder_of_parts(&mut self, id: ExpressionId) -> Place {
        use ExpressionKind::{Element, Field, This, Variable};
        if !matches!(self.body[id].kind, Variable(_) | This | Field { .. } | Element { .. }) {
            return Place::Variable(self.expression(id));
        }
        let place = self.place(id);
        self.locate(&place, self.body[id].span).map_or(place, Place::At)
    }

    /// `holder` has the object or the struct.
    pub(crate) fn field_place(
        &mut self,
        holder: Option<Place>,
        owner: &Type,
        field: symbols::FieldId,
        span: Span,
    ) -> Place {
        let (symbol, owner) = (&self.code[field], self.actual(owner));
        let cause = match holder {
            _ if symbol.attributes.iter().any(|each| each.class.is_none()) => {
                "a field with an unresolved attribute"
            }
            // Such a field is one location for each instantiation, which we cannot tell apart.
            None if !owner.is_closed() => "a static field of a generic type",
            None => return Place::Field { object: None, field, owner },
            Some(whole) if self.lowerer.is_record(&owner) => {
                let field = self.lowerer.instance_field(field, &owner);
                return Place::Part { whole: Box::new(whole), ty: owner, field };
            }
            Some(Place::Variable(object)) if self.sort(object) == Sort::Reference => {
                return Place::Field { object: Some(object), field, owner };
            }
            Some(_) => "a field of this type",
        };
        self.gap(GapKind::Construct, cause, span);
        Place::Unreachable
    }

    /// Makes the checks that an access would. `None` for what is not in memory.
    pub(crate) fn locate(&mut self, place: &Place, span: Span) -> Option<Address> {
        let (root, base) = match *place {
            Place::At(ref address) => return Some(address.clone()),
            Place::Part { ref whole, ref ty, field } => {
                let mut address = self.locate(whole, span)?;
                address.route.path.push((ty.clone(), field));
                return Some(address);
            }
            Place::Field { object: Some(object), field, ref owner } => {
                self.check_not_null(object, span);
                (Root::Field(self.lowerer.instance_field(field, owner)), vec![object])
            }
            Place::Field { object: None, field, ref owner } => {
                self.initialize_for_field(self.code[field].owner, span);
                (Root::Static(self.lowerer.instance_field(field, owner)), Vec::new())
            }
            Place::Element { array, index, ref array_type } => {
                let Type::Array(element) = array_type else { return None };
                (
                    Root::Element(self.sort_of(element)),
                    vec![array, self.checked_index(array, index, span)],
                )
            }
            Place::Variable(_) | Place::Accessors { .. } | Place::Unreachable => return None,
        };
        Some(Address { route: Route { root, path: Vec::new() }, base })
    }

    pub(crate) fn load(&mut self, place: &Place, ty: &Type, span: Span) -> Register {
        match *place {
            Place::Variable(register) => {
                self.compute(self.sort(register), Operation::Copy(register), span)
            }
            Place::Part { ref whole, field, .. } => {
                let record = self.load(whole, &Type::Object, span);
                self.load_part(record, field, span)
            }
            Place::Accessors { ref object, ref indices, ref receiver, getter, span, .. } => {
                let Some(method) = getter else {
                    return self.missing_value("a property without a getter", ty, span);
                };
                let target = Target { method, receiver, type_arguments: &[] };
                self.accessor(target, object.clone(), indices.clone(), ty, span)
            }
            _ => match self.locate(place, span) {
                Some(address) => self.load_at(&address, span),
                None => self.compute(self.sort_of(ty), Operation::Default, span),
            },
        }
    }

    pub(crate) fn store(&mut self, place: &Place, value: Register, span: Span) {
        match *place {
            Place::Variable(register) => self.copy(register, value, span),
            Place::Part { ref whole, ref ty, field } => {
                let old = self.load(whole, &Type::Object, span);
                let new = self.with_part(old, (ty, field), value, span);
                self.store(whole, new, span);
            }
            Place::Accessors {
                ref object,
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
                        let values = [indices.as_slice(), &[Operand::Value(value)]].concat();
                        self.accessor(target, object.clone(), values, &Type::Void, written);
                    }
                    // A constructor assigns a getter-only property's field.
                    (None, Some(field)) => {
                        let holder = object.as_ref().and(self.this.clone());
                        let place = self.field_place(holder, &receiver.owner, field, span);
                        self.store(&place, value, span);
                    }
                    (None, None) => {
                        self.gap(GapKind::Construct, "a property without a setter", span)
                    }
                }
            }
            _ => {
                let Some(address) = self.locate(place, span) else { return };
                if let Place::Element { array, ref array_type, .. } = *place {
                    self.check_store(array, value, array_type, span);
                }
                self.store_at(&address, value, span);
            }
        }
    }

    pub(crate) fn check_store(&mut self, array: Register, value: Register, ty: &Type, span: Span) {
        if self.may_be_covariant(&self.actual(ty)) {
            let ty = self.intern(ty);
            let exception = self.lowerer.library_type("System.ArrayTypeMismatchException");
            self.emit(Instruction::CheckStore { array, value, ty, exception }, span);
        }
    }

    /// Whether an array of this type may really hold only some subtype of its element type.
    pub(crate) fn may_be_covariant(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(element) => self.may_be_covariant(element),
            Type::Parameter(id) => !self.code[*id].is_struct,
            // A generic delegate is sealed, yet variant.
            _ => self.code.definition(ty).is_none_or(|id| {
                !self.code[id].is_sealed
                    || (self.code.is_reference(ty) && !ty.arguments().is_empty())
            }),
        }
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
