//! Calls to source methods and to specified library methods.

use sharpgate_csharp::bind::{Call, Receiver};
use sharpgate_csharp::symbols::{MethodId, MethodKind, Type, TypeKind};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::specifications::Specification;

#[derive(Clone, Copy)]
pub(crate) struct Target<'t> {
    pub method: MethodId,
    pub receiver: &'t Receiver,
    pub type_arguments: &'t [Type],
}

impl<'t> From<&'t Call> for Target<'t> {
    fn from(call: &'t Call) -> Self {
        Self { method: call.method, receiver: &call.receiver, type_arguments: &call.type_arguments }
    }
}

impl Builder<'_, '_> {
    pub(crate) fn call(&mut self, call: &Call, ty: &Type, span: Span) -> Register {
        if call.is_erased {
            return self.temporary(Sort::Opaque);
        }
        let arguments = self.arguments_and_precondition(call, span);
        self.invoke(call.into(), arguments, ty, span)
    }

    pub(crate) fn new_object(&mut self, call: &Call, ty: &Type, span: Span) -> Register {
        let mut arguments = self.arguments_and_precondition(call, span);
        let code = self.code;
        let mut classes = code.base_chain(ty).filter_map(|ty| code.definition(&ty));
        if code.kind_of(ty) != Some(TypeKind::Class) {
            return self.missing_value("a new struct", ty, span);
        }
        let interned = self.lowerer.intern_type(ty);
        self.initialize_for_call(call.method, span);
        arguments[0] =
            self.compute(Sort::Reference, Operation::New { ty: interned, length: None }, span);
        if classes.any(|class| code[class].has_finalizer) {
            self.gap(GapKind::Construct, "an object with a finalizer", span);
        }
        let object = arguments[0];
        self.invoke(call.into(), arguments, &Type::Void, span);
        object
    }

    /// Of an indexer, only the precondition is modelled.
    pub(crate) fn accessor(
        &mut self,
        target: Target<'_>,
        object: Option<Register>,
        values: &[Register],
        ty: &Type,
        span: Span,
    ) -> Register {
        self.check_callee(target.method, span);
        let arguments: Vec<Register> = object.into_iter().chain(values.iter().copied()).collect();
        self.check_receiver_and_precondition(target, &arguments, object, span);
        if self.code[target.method].name == "this" {
            return self.missing_value("an indexer", ty, span);
        }
        self.invoke(target, arguments, ty, span)
    }

    /// Evaluates the receiver and the arguments, and puts them in the order of the parameters.
    /// An object that does not exist yet has an unset register.
    pub(crate) fn arguments_and_precondition(&mut self, call: &Call, span: Span) -> Vec<Register> {
        self.check_callee(call.method, span);
        let object = call.receiver.instance.map(|instance| self.expression(instance));
        let values = self.arguments(call);
        let is_new = object.is_none() && !self.code[call.method].is_static;
        let unborn = is_new.then(|| self.compute(Sort::Reference, Operation::Default, span));
        let arguments: Vec<Register> = object.or(unborn).into_iter().chain(values).collect();
        self.check_receiver_and_precondition(call.into(), &arguments, object, span);
        arguments
    }

    pub(crate) fn arguments(&mut self, call: &Call) -> Vec<Register> {
        let mut values: Vec<(usize, Register)> =
            call.arguments.iter().map(|&(at, value)| (at, self.expression(value))).collect();
        values.sort();
        values.into_iter().map(|value| value.1).collect()
    }

    /// Comes before the arguments, since a call to such a method may be erased with them.
    fn check_callee(&mut self, method: MethodId, span: Span) {
        let symbol = &self.code[method];
        if symbol.is_partial || self.code.has_unmodelled_attribute(method) {
            let what = format!("`{}`, which is partial or has an unknown attribute", symbol.name);
            self.gap(GapKind::Unseen, what, span);
        }
    }

    fn check_receiver_and_precondition(
        &mut self,
        target: Target<'_>,
        arguments: &[Register],
        object: Option<Register>,
        span: Span,
    ) {
        let symbol = &self.code[target.method];
        match object.map(|object| (object, self.sort(object))) {
            Some((object, Sort::Reference)) => self.check_not_null(object, span),
            Some(_) => self.gap(GapKind::Construct, "a member of a value type", span),
            None => {}
        }
        // A generic body is lowered once, with opaque values for its type parameters.
        let mut type_arguments =
            target.receiver.owner.arguments().iter().chain(target.type_arguments);
        let is_source = !self.code[symbol.owner].is_library;
        if is_source && !type_arguments.all(|ty| matches!(ty, Type::Parameter(_))) {
            self.gap(GapKind::Construct, "an instantiation of generic code", span);
        }
        let clauses = self.lowerer.preconditions(target.method);
        if !clauses.is_empty() && self.role != Role::Clause {
            let require =
                || Instruction::Require { clauses: clauses.clone(), arguments: arguments.to_vec() };
            self.emit(require(), span);
            // The clauses must hold both if the callee's type has been started and if it starts now.
            if self.initialize_for_call(target.method, span) {
                self.emit(require(), span);
            }
            if self.role == Role::Method {
                let number = self.pass_site();
                self.lowerer.lowered_sites.entry(self.method).or_default().insert(span, number);
            }
        }
    }

    fn invoke(
        &mut self,
        target: Target<'_>,
        arguments: Vec<Register>,
        ty: &Type,
        span: Span,
    ) -> Register {
        let symbol = &self.code[target.method];
        let register = self.temporary(self.sort_of(ty));
        let result = (*ty != Type::Void).then_some(register);
        let name = format!("`{}.{}`", self.code[symbol.owner].name, symbol.name);
        if symbol.is_overridable && !target.receiver.is_exact {
            self.gap(GapKind::Unseen, format!("a virtual call to {name}"), span);
        } else if self.code[symbol.owner].is_library {
            let receiver = arguments.first().copied().filter(|_| !symbol.is_static);
            match (self.lowerer.specification(target.method), receiver) {
                (Some(Specification::External(behaviour)), _) => {
                    self.external(behaviour, result, receiver, span)
                }
                (Some(Specification::Length), Some(receiver)) => {
                    self.emit(Instruction::Assign(register, Operation::Length(receiver)), span);
                }
                _ => self.gap(GapKind::Unseen, format!("{name}, which has no specification"), span),
            }
        } else {
            // `new` has already started the type of the object, but not its base classes.
            if symbol.kind != MethodKind::Constructor || target.receiver.instance.is_some() {
                self.initialize_for_call(target.method, span);
            }
            let function = self.lowerer.function(target.method);
            self.emit(Instruction::Call { result, function, arguments, reach: self.reach }, span);
        }
        register
    }

    pub(crate) fn external(
        &mut self,
        behaviour: Behaviour,
        result: Option<Register>,
        receiver: Option<Register>,
        span: Span,
    ) {
        self.emit(Instruction::External { result, receiver, behaviour: Box::new(behaviour) }, span);
    }
}
