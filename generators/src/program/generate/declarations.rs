//! Types, fields and methods.

use super::contracts::Plan;
use super::statements::MOST_MIXED;
use super::{Callee, Generator, Goal, Nesting};
use crate::program::tree::{
    Binary, Block, Enumeration, Expression, Field, Fit, Kind, Method, Parameter, Record,
    RecordKind, Role, Statement,
};
use crate::program::typing::{Local, Scope, record_type};
use crate::program::{Construct, Integer, Type};

/// A program with more nodes than this has helper methods whether or not calls were switched on.
const LONGEST_METHOD: usize = 400;

impl Generator<'_, '_> {
    pub(super) fn program(&mut self, plan: Option<&Plan>) {
        self.types();
        self.statics();
        for id in 0..self.tree.records.len() as u8 {
            if self.sometimes(Construct::Constructor, 70) {
                self.helper(Role::Constructor(id), 12);
            }
        }
        if self.has(Construct::Call) || self.budget > LONGEST_METHOD {
            self.helpers();
        }
        self.entry(plan);
    }

    fn types(&mut self) {
        for _ in 0..if self.has(Construct::Enum) { self.choices.between(1, 2) } else { 0 } {
            let underlying = Some(self.choices.integer())
                .filter(|&ty| ty != Integer::Char)
                .unwrap_or(Integer::Int);
            let members = (0..self.choices.between(2, 4))
                .map(|_| self.choices.value(Type::Integer(underlying)))
                .collect();
            self.tree.enums.push(Enumeration { underlying, members });
        }
        if self.has(Construct::Struct) {
            self.record(RecordKind::Struct);
        }
        for _ in 0..if self.has(Construct::Class) { self.choices.pick(&[1, 1, 2]) } else { 0 } {
            let kind = self.choices.pick(&[RecordKind::SealedClass, RecordKind::Class]);
            self.record(kind);
        }
    }

    fn record(&mut self, kind: RecordKind) {
        let mut fields = Vec::new();
        for _ in 0..self.choices.between(1, 3) {
            let ty = self.scalar_type();
            let initialized =
                kind != RecordKind::Struct && self.sometimes(Construct::FieldInitializer, 50);
            fields.push(Field { ty, value: initialized.then(|| self.value(ty)) });
        }
        if kind != RecordKind::Struct && self.choices.percent(35) {
            fields.push(Field { ty: Type::Class(self.tree.records.len() as u8), value: None });
        }
        self.tree.records.push(Record { kind, fields });
    }

    /// There is always a mutable static, for a guarded effect to use. Unused, it is not printed.
    fn statics(&mut self) {
        let ty = self.integer_type();
        self.tree.statics.push(Field { ty, value: None });
        for construct in [Construct::StaticField, Construct::ConstField, Construct::ConstField] {
            if self.sometimes(construct, 70) {
                let ty = self.scalar_type();
                let value = (construct == Construct::ConstField).then(|| self.value(ty));
                self.tree.statics.push(Field { ty, value });
            }
        }
    }

    fn helpers(&mut self) {
        let for_entry = (self.budget * 3 / 5).min(LONGEST_METHOD / 2);
        while self.nodes + for_entry < self.budget {
            let share = self.choices.between(15, (self.budget / 4).clamp(16, 150));
            if self.sometimes(Construct::Overload, 40) {
                self.overloads();
                continue;
            }
            let id = self.choices.below(self.tree.records.len()) as u8;
            let on_class = record_type(&self.tree, id) == Ok(Type::Class(id))
                && self.sometimes(Construct::InstanceCall, 40);
            self.helper(if on_class { Role::Instance(id) } else { Role::Static }, share);
        }
    }

    fn begin(&mut self, role: Role, returns: Type) -> Method {
        self.scope = Scope::new(role, returns);
        self.bindings.clear();
        (self.next_variable, self.callee_cost, self.nesting) = (0, 0, Nesting::default());
        Method { role, returns, ..Method::default() }
    }

    fn parameter(&mut self, ty: Type, safe: bool) -> Parameter {
        Parameter::new(self.bind(Local { ty, constant: None, writable: true }, safe), ty)
    }

    /// The first is an integer, so that there is always something to compute with.
    fn parameters(&mut self, count: usize) -> Vec<Parameter> {
        let first = self.integer_type();
        let mut parameters = vec![self.parameter(first, false)];
        let mut previous = first;
        for _ in 1..count {
            // Two references of one type may be the same object.
            let repeats = previous.is_reference() && self.choices.percent(50);
            let reference = if repeats {
                Some(previous)
            } else {
                self.choices.percent(45).then(|| self.reference_type()).flatten()
            };
            // The entry's inputs are enumerated, which takes a flat heap.
            let flat = |ty: &Type| !matches!(*ty, Type::Array(element) if !Type::from(element).is_scalar());
            previous = reference
                .filter(|ty| !self.in_entry || flat(ty))
                .unwrap_or_else(|| self.scalar_type());
            let safe = previous.is_reference() && self.choices.percent(65);
            parameters.push(self.parameter(previous, safe));
        }
        parameters
    }

    fn helper(&mut self, role: Role, share: usize) {
        let returns = match self.choices.below(8) {
            _ if matches!(role, Role::Constructor(_)) => Type::Void,
            7 if self.has(Construct::StaticField) || role != Role::Static => Type::Void,
            6 => self
                .reference_type()
                .filter(|&ty| ty != Type::Object && self.has(Construct::New))
                .unwrap_or(Type::INT),
            _ => self.scalar_type(),
        };
        let (start, mut method) = (self.nodes, self.begin(role, returns));
        let count = self.choices.between(1, 3);
        method.parameters = self.parameters(count);
        for parameter in method.parameters.iter_mut().skip(1).rev() {
            if !parameter.ty.is_scalar() || !self.sometimes(Construct::OptionalArgument, 40) {
                break;
            }
            parameter.default = Some(self.value(parameter.ty));
        }
        method.parameters[0].by_ref =
            role == Role::Static && self.sometimes(Construct::RefArgument, 70);
        let safe_parameters = self.bindings.iter().map(|binding| binding.safe).collect();

        self.statements_until(start + share / 2, &mut method.body);
        self.conclude(&mut method.body);
        self.tree.methods.push(method);
        self.finish(start, safe_parameters);
    }

    fn finish(&mut self, start: usize, safe_parameters: Vec<bool>) {
        let cost = self.nodes - start + self.callee_cost;
        self.callees.push(Callee {
            cost,
            safe_parameters,
            calls_from_entry: 0,
            called_from_helper: false,
        });
    }

    fn overloads(&mut self) {
        let (start, family) = (self.nodes, self.tree.methods.len());
        for _ in 0..self.choices.between(2, 4) {
            let (ty, returns) = (Type::Integer(self.choices.integer()), self.integer_type());
            if self.tree.methods[family..].iter().all(|rival| rival.parameters[0].ty != ty) {
                let mut method = self.begin(Role::Overload(family), returns);
                method.parameters.push(self.parameter(ty, false));
                method.body.push(Statement::Return(Some(self.expression(Goal::new(returns, 1)))));
                self.tree.methods.push(method);
            }
        }
        while self.callees.len() < self.tree.methods.len() {
            self.finish(start, vec![false]);
        }
    }

    fn entry(&mut self, plan: Option<&Plan>) {
        let returns = match self.choices.below(20) {
            19 if self.has(Construct::StaticField) => Type::Void,
            17 | 18 => self.reference_type().filter(|&ty| ty != Type::Object).unwrap_or(Type::Bool),
            12..=16 => self.scalar_type(),
            _ => Type::Integer(self.choices.pick(&[
                Integer::Int,
                Integer::Long,
                Integer::Long,
                Integer::ULong,
                Integer::UInt,
            ])),
        };
        let mut method = self.begin(Role::Static, returns);
        self.in_entry = true;
        let count = self.choices.between(2, 4);
        method.parameters = self.parameters(count);

        self.statements_until(self.budget.max(self.nodes + 20), &mut method.body);
        self.call_the_rest(&mut method.body);
        if let Some(plan) = plan {
            self.guards(plan, &mut method.body);
        }
        // A wrong value anywhere should show in the result, even if what read it threw it away.
        for binding in &mut self.bindings {
            binding.unread |= binding.local.writable;
        }
        self.conclude(&mut method.body);
        self.bindings.truncate(count);
        self.contract(plan, &mut method);
        self.tree.methods.push(method);
    }

    fn statements_until(&mut self, nodes: usize, body: &mut Block) {
        while self.nodes < nodes {
            body.push(self.statement());
        }
    }

    fn call_the_rest(&mut self, body: &mut Block) {
        for method in (0..self.callees.len()).rev() {
            let is_constructor = matches!(self.tree.methods[method].role, Role::Constructor(_));
            if self.callees[method].is_called() || is_constructor && !self.has(Construct::New) {
                continue;
            }
            match (0..3).find_map(|_| self.call_of(method, Goal::new(Type::Void, 1))) {
                Some(call) if call.ty == Type::Void => body.push(Statement::Expression(call)),
                Some(call) => {
                    body.push(self.declare(call.ty, call.clone(), call.ty.is_reference()))
                }
                None => {}
            }
        }
    }

    /// Ends a method in a way that depends on everything it has computed.
    fn conclude(&mut self, body: &mut Block) {
        while self.bindings.iter().filter(|binding| binding.unread).count() > MOST_MIXED {
            body.extend(self.spill(1));
        }
        let (returns, role) = (self.scope.returns, self.scope.role);
        let mixed = self.mix(0, returns);
        let value = match (returns, mixed) {
            (Type::Integer(_) | Type::Enum(..), Some(mixed)) => self.coerce(mixed, returns),
            (Type::Void, mixed) => {
                let target = if role == Role::Static {
                    self.static_field(Type::INT, true)
                } else {
                    self.own_field()
                };
                return body.extend(target.zip(mixed).and_then(|(target, mixed)| {
                    let mixed = self.coerce(mixed, target.ty);
                    self.assign(
                        Some(Binary::Add).filter(|_| matches!(target.ty, Type::Integer(_))),
                        target,
                        mixed,
                    )
                    .map(Statement::Expression)
                }));
            }
            (_, mixed) => {
                let goal = Goal {
                    safe: returns.is_reference() && !self.in_entry,
                    ..Goal::new(returns, 1)
                };
                let test = mixed.and_then(|mixed| self.threshold(Binary::Less, mixed, Fit::Median));
                match test {
                    Some(test) if returns == Type::Bool => test,
                    Some(test) => {
                        let [then, otherwise] = [(); 2].map(|()| Box::new(self.exact(goal)));
                        self.sure(Kind::Conditional(Box::new(test), then, otherwise))
                    }
                    None => self.expression(goal),
                }
            }
        };
        body.push(Statement::Return(Some(value)));
    }

    fn own_field(&mut self) -> Option<Expression> {
        let this = self.this()?;
        let fields = self.tree.records[this.ty.record()?].fields.iter().enumerate();
        let (index, _) =
            self.choices.one_of(fields.filter(|(_, field)| field.ty.integer().is_some()))?;
        self.node(Kind::Field(Box::new(this), index))
    }
}
