//! Variables that are passed by reference, and the values of structs.
//!
//! A local that is ever passed so lives in a cell. A struct's value is a record that never
//! changes: to assign to one of its fields is to store a new record.

use sharpgate_csharp::bind::{ExpressionId, ExpressionKind, VariableId};
use sharpgate_csharp::symbols::{Passing, Type};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::instances::{Root, Route};
use crate::places::Place;

/// A variable that has been found, and can be used without any check.
#[derive(Clone)]
pub(crate) struct Address {
    pub route: Route,
    /// The object, and for an element the index.
    pub base: Vec<Register>,
}

impl Builder<'_, '_> {
    pub(crate) fn declare_receiver(&mut self) {
        let symbol = &self.code[self.method];
        if symbol.is_static {
            return;
        }
        let ty = self.code.own_type(symbol.owner);
        self.this = Some(match self.lowerer.is_record(&self.actual(&ty)) {
            true => self.reference_input("this", self.instance.routes[0].clone()),
            false => Place::Variable(self.input("this", &ty)),
        });
        self.inputs.first_mut().into_iter().for_each(|input| input.is_receiver = true);
    }

    /// Declares the receiver and the parameters, and gives the registers of those passed by value.
    pub(crate) fn declare_inputs(&mut self) -> Vec<Option<Register>> {
        self.declare_receiver();
        let (body, parameters) = (self.body, &self.code[self.method].parameters);
        let count = parameters.iter().filter(|each| each.is_by_reference()).count();
        let mut routes = self.instance.routes[self.instance.routes.len() - count..].iter();
        let mut registers = Vec::new();
        for (at, parameter) in parameters.iter().enumerate() {
            let place = match parameter.is_by_reference().then(|| routes.next()).flatten() {
                Some(route) => self.reference_input(&parameter.name, route.clone()),
                None => Place::Variable(self.input(&parameter.name, &parameter.ty)),
            };
            registers.push(if let Place::Variable(register) = place {
                Some(register)
            } else {
                None
            });
            self.variables.insert(VariableId(at), place);
        }
        self.find_shared_variables();
        let span = self.code.node(self.code[self.method].name_token).span();
        // A companion takes a struct by value, where its target has the variable.
        if self.instance.routes.len() > count && self.this.is_none() {
            self.gap(GapKind::Contract, "a struct's contract in a companion", span);
        }
        for id in self.shared.clone() {
            let parameter = registers.get(id.0).copied();
            if parameter != Some(None) {
                let cell = self.cell(&body.variables[id.0].ty, parameter.flatten(), true, span);
                self.variables.insert(id, Place::At(cell));
                self.shared_parameters.extend(parameter.flatten().map(|register| (id, register)));
            }
        }
        registers
    }

    fn reference_input(&mut self, name: &str, route: Route) -> Place {
        // The type says no more than whether the variable is in a cell, and so may be anywhere.
        let base = match route.root {
            Root::Field(id) => vec![match self.lowerer.cell_types.get(&id) {
                Some(&cell) => self.typed_input(name, cell),
                None => self.input(name, &Type::Object),
            }],
            Root::Static(_) => Vec::new(),
            Root::Element(_) => vec![self.input(name, &Type::Object), self.input(name, &Type::INT)],
        };
        Place::At(Address { route, base })
    }

    pub(crate) fn find_shared_variables(&mut self) {
        let body = self.body;
        for (_, expression) in body.expressions() {
            let receiver = match &expression.kind {
                ExpressionKind::Reference(operand) => {
                    self.shared.extend(self.root_variable(*operand));
                    continue;
                }
                ExpressionKind::Call(call) | ExpressionKind::Indexer(call) => &call.receiver,
                ExpressionKind::Property { receiver, .. } => receiver,
                _ => continue,
            };
            let by_reference = receiver.instance.filter(|&it| self.has_record(it));
            self.shared.extend(by_reference.and_then(|it| self.root_variable(it)));
        }
    }

    pub(crate) fn has_record(&self, id: ExpressionId) -> bool {
        self.lowerer.is_record(&self.actual(&self.body[id].ty))
    }

    /// An expression, and then each struct that it is a field of.
    pub(crate) fn parts(&self, id: ExpressionId) -> impl Iterator<Item = ExpressionId> {
        std::iter::successors(Some(id), |&part| match &self.body[part].kind {
            ExpressionKind::Field { receiver, .. } => {
                receiver.instance.filter(|&it| self.has_record(it))
            }
            _ => None,
        })
    }

    /// The local or parameter that an expression is, or is a part of.
    fn root_variable(&self, id: ExpressionId) -> Option<VariableId> {
        match self.body[self.parts(id).last()?].kind {
            ExpressionKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn variable(&mut self, id: VariableId) -> Place {
        if let Some(place) = self.variables.get(&id) {
            return place.clone();
        }
        let variable = &self.body.variables[id.0];
        let parameter = self.code[self.method].parameters.get(id.0);
        let place = match self.role {
            Role::IsolatedCall
                if self.shared.contains(&id)
                    || parameter.is_some_and(|it| it.is_by_reference()) =>
            {
                let root = Root::Field(self.lowerer.cell(&self.actual(&variable.ty)).1);
                self.reference_input(&variable.name, Route { root, path: Vec::new() })
            }
            Role::IsolatedCall => Place::Variable(self.input(&variable.name, &variable.ty)),
            _ => Place::Variable(self.register(self.sort_of(&variable.ty))),
        };
        self.variables.insert(id, place.clone());
        place
    }

    /// A new variable. Unless it lasts, it is as temporary as a register.
    pub(crate) fn cell(
        &mut self,
        ty: &Type,
        value: Option<Register>,
        lasts: bool,
        span: Span,
    ) -> Address {
        let (cell, field) = self.lowerer.cell(&self.actual(ty));
        let object =
            if lasts { self.register(Sort::Reference) } else { self.temporary(Sort::Reference) };
        self.emit(Instruction::Assign(object, Operation::Reserve(cell)), span);
        let address = Address {
            route: Route { root: Root::Field(field), path: Vec::new() },
            base: vec![object],
        };
        value.into_iter().for_each(|value| self.store_at(&address, value, span));
        address
    }

    /// Returns, whatever `finally` blocks lie around.
    pub(crate) fn return_now(&mut self, result: Option<Register>, span: Span) {
        for (id, register) in self.shared_parameters.clone() {
            let place = self.variable(id);
            let value = self.load(&place, &self.body.variables[id.0].ty, span);
            self.copy(register, value, span);
        }
        self.leave(Terminator::Return(result), span);
    }

    /// The variable that an expression is, or else a new one that holds its value.
    pub(crate) fn address(&mut self, id: ExpressionId, may_write: bool) -> Address {
        let (ty, span) = (&self.body[id].ty, self.body[id].span);
        let is_in_grid = |part| matches!(&self.body[part].kind, ExpressionKind::Indexer(call) if self.code.grid_element(&call.receiver.owner).is_some());
        if self.parts(id).any(is_in_grid) {
            self.gap(GapKind::Construct, "a reference into an array of two dimensions", span);
        }
        let place = self
            .is_variable(id)
            .then(|| if may_write { self.assignable_place(id) } else { self.place(id) });
        if let Some(Place::Element { array, array_type, .. }) = &place {
            let (array, array_type) = (*array, array_type.clone());
            let address = place.as_ref().and_then(|place| self.locate(place, span));
            // The runtime refuses the address of an element of a derived type's array.
            self.check_store(array, array, &array_type, span);
            return address.expect("an element has an address");
        }
        place.and_then(|place| self.locate(&place, span)).unwrap_or_else(|| {
            let value = self.expression(id);
            self.cell(ty, Some(value), false, span)
        })
    }

    pub(crate) fn is_variable(&self, id: ExpressionId) -> bool {
        match &self.body[id].kind {
            ExpressionKind::Variable(_) | ExpressionKind::Element { .. } => true,
            ExpressionKind::This => self.has_record(id),
            ExpressionKind::Field { receiver, .. } => {
                receiver.instance.is_none_or(|it| !self.has_record(it) || self.is_variable(it))
            }
            _ => false,
        }
    }

    /// What a struct's member gets as `this`. The compiler copies a read-only variable unless the
    /// member is read-only too, and has rules of its own for loop variables. So for
    /// these the model ends if the member changes the value, which is given to check that.
    pub(crate) fn receiver_address(
        &mut self,
        id: ExpressionId,
        is_readonly_member: bool,
    ) -> (Address, Option<Register>) {
        let (ty, span) = (&self.body[id].ty, self.body[id].span);
        let is_fixed = |part| matches!(self.body[part].kind, ExpressionKind::Variable(it) if self.body.variables[it.0].is_readonly);
        let must_stay = self.parts(id).any(is_fixed)
            || (self.role == Role::Clause && self.root_variable(id).is_some());
        if !must_stay && (is_readonly_member || !self.parts(id).any(|part| self.is_readonly(part)))
        {
            return (self.address(id, false), None);
        }
        let value = self.expression(id);
        (self.cell(ty, Some(value), false, span), must_stay.then_some(value))
    }

    fn is_readonly(&self, id: ExpressionId) -> bool {
        let (code, method) = (self.code, &self.code[self.method]);
        match &self.body[id].kind {
            ExpressionKind::Variable(it) => method
                .parameters
                .get(it.0)
                .is_some_and(|it| matches!(it.passing, Passing::In | Passing::RefReadonly)),
            ExpressionKind::This => code.is_readonly_member(self.method),
            ExpressionKind::Field { receiver, field } => {
                let is_own = receiver
                    .instance
                    .is_none_or(|it| matches!(self.body[it].kind, ExpressionKind::This));
                let initializes = code.initializes(self.method)
                    && method.owner == code[*field].owner
                    && method.is_static == code[*field].is_static;
                code[*field].is_readonly && !(is_own && initializes)
            }
            _ => false,
        }
    }

    pub(crate) fn load_at(&mut self, Address { route, base }: &Address, span: Span) -> Register {
        let program = &self.lowerer.program;
        let sort_of = |field: FieldId| program[program[field].ty].sort;
        let (sort, operation) = match route.root {
            Root::Field(field) => {
                (sort_of(field), Operation::LoadField { object: Some(base[0]), field })
            }
            Root::Static(field) => (sort_of(field), Operation::LoadField { object: None, field }),
            Root::Element(sort) => {
                (sort, Operation::LoadElement { array: base[0], index: base[1] })
            }
        };
        let whole = self.compute(sort, operation, span);
        route.path.iter().fold(whole, |record, part| self.load_part(record, part.1, span))
    }

    pub(crate) fn store_at(&mut self, address: &Address, value: Register, span: Span) {
        let mut outer = address.clone();
        if let Some((ty, field)) = outer.route.path.pop() {
            let old = self.load_at(&outer, span);
            let new = self.with_part(old, (&ty, field), value, span);
            return self.store_at(&outer, new, span);
        }
        let base = &address.base;
        self.emit(
            match address.route.root {
                Root::Field(field) => {
                    Instruction::StoreField { object: Some(base[0]), field, value }
                }
                Root::Static(field) => Instruction::StoreField { object: None, field, value },
                Root::Element(_) => {
                    Instruction::StoreElement { array: base[0], index: base[1], value }
                }
            },
            span,
        );
    }

    pub(crate) fn load_part(&mut self, record: Register, field: FieldId, span: Span) -> Register {
        let program = &self.lowerer.program;
        let sort = program[program[field].ty].sort;
        self.compute(sort, Operation::LoadField { object: Some(record), field }, span)
    }

    /// A new record that differs from `old` in one field.
    pub(crate) fn with_part(
        &mut self,
        old: Register,
        (ty, changed): (&Type, FieldId),
        new: Register,
        span: Span,
    ) -> Register {
        let interned = self.lowerer.intern_type(ty);
        let record = self.compute(Sort::Reference, Operation::Reserve(interned), span);
        for field in self.lowerer.record_fields(ty) {
            let value = if field == changed { new } else { self.load_part(old, field, span) };
            self.emit(Instruction::StoreField { object: Some(record), field, value }, span);
        }
        record
    }
}
