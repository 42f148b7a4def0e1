//! Calls: their operands, their preconditions, and the body or specification that they reach.

use sharpgate_csharp::bind::{Call, ExpressionId, ExpressionKind, Receiver};
use sharpgate_csharp::symbols::{MODEL_NAMESPACE, MethodId, MethodKind, Passing, Type, TypeKind};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::instances::Instance;
use crate::references::Address;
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

#[derive(Clone)]
pub(crate) enum Operand {
    Value(Register),
    /// With a value, the call must leave that in the variable.
    Reference(Address, Option<Register>),
}

pub(crate) fn registers(operands: &[Operand]) -> Vec<Register> {
    let of = |operand: &Operand| match operand {
        Operand::Value(register) => vec![*register],
        Operand::Reference(address, _) => address.base.clone(),
    };
    operands.iter().flat_map(of).collect()
}

impl Builder<'_, '_> {
    pub(crate) fn call(&mut self, call: &Call, ty: &Type, span: Span) -> Register {
        if call.is_erased {
            return self.temporary(Sort::Opaque);
        }
        let operands = self.operands_and_precondition(call, span);
        self.modelled_call(call, &operands, ty, span)
            .unwrap_or_else(|| self.invoke(call.into(), &operands, ty, span))
    }

    pub(crate) fn new_object(&mut self, call: &Call, ty: &Type, span: Span) -> Register {
        let operands = self.operands_and_precondition(call, span);
        if *ty == Type::String {
            let made = self.modelled_call(call, &operands[1..], ty, span);
            return made.unwrap_or_else(|| self.missing_value("a new string", ty, span));
        }
        self.construct(call.into(), operands, ty, span)
    }

    /// The first operand stands for the object.
    pub(crate) fn construct(
        &mut self,
        target: Target<'_>,
        mut operands: Vec<Operand>,
        ty: &Type,
        span: Span,
    ) -> Register {
        let code = self.code;
        let classes: Vec<_> = code.base_chain(ty).filter_map(|ty| code.definition(&ty)).collect();
        if let Operand::Reference(address, _) = &operands[0] {
            self.initialize_for_call(target.method, span);
            self.invoke(target, &operands, &Type::Void, span);
            return self.load_at(address, span);
        }
        if code.kind_of(ty) != Some(TypeKind::Class) {
            return self.missing_value("a new struct", ty, span);
        }
        let interned = self.intern(ty);
        self.initialize_for_call(target.method, span);
        // What a model makes for itself, .NET may keep ready or never put on the heap.
        let is_ours = code[classes[0]].full_name.starts_with(MODEL_NAMESPACE)
            && code.grid_element(ty).is_none();
        let operation = if is_ours {
            self.may_allocate("the library", None, span);
            Operation::Reserve(interned)
        } else {
            Operation::New { ty: interned, length: None }
        };
        let object = self.compute(Sort::Reference, operation, span);
        if classes.iter().any(|&class| code[class].has_finalizer) {
            self.gap(GapKind::Construct, "an object with a finalizer", span);
        }
        operands[0] = Operand::Value(object);
        self.invoke(target, &operands, &Type::Void, span);
        object
    }

    pub(crate) fn accessor(
        &mut self,
        target: Target<'_>,
        object: Option<Operand>,
        values: Vec<Operand>,
        ty: &Type,
        span: Span,
    ) -> Register {
        self.check_callee(target.method, span);
        let operands: Vec<Operand> = object.into_iter().chain(values).collect();
        self.check_receiver_and_precondition(target, &operands, span);
        self.invoke(target, &operands, ty, span)
    }

    /// Evaluates what a member is called on. A property's getter decides for its setter too.
    pub(crate) fn receiver(
        &mut self,
        receiver: &Receiver,
        member: Option<MethodId>,
    ) -> Option<Operand> {
        let instance = receiver.instance?;
        if !self.has_record(instance) {
            return Some(Operand::Value(self.expression(instance)));
        }
        let is_readonly = member.is_some_and(|id| self.code.is_readonly_member(id));
        let (address, kept) = self.receiver_address(instance, is_readonly);
        Some(Operand::Reference(address, kept))
    }

    /// A number is a struct too, so its method sees what the arguments have done to its variable.
    fn number_and_arguments(
        &mut self,
        number: ExpressionId,
        call: &Call,
        span: Span,
    ) -> (Operand, Vec<Operand>) {
        let (place, ty) = (self.place(number), &self.body[number].ty);
        let before = self.load(&place, ty, span);
        let values = self.arguments(call);
        let after = self.load(&place, ty, span);
        self.require_same([before, after], "a number that its own method's arguments change", span);
        (Operand::Value(before), values)
    }

    fn require_same(&mut self, [before, after]: [Register; 2], otherwise: &str, span: Span) {
        let (is_same, kept) =
            (self.compare(Comparison::Equal, before, after, span), self.new_block());
        self.jump_if(is_same, true, kept, span);
        self.gap(GapKind::Construct, otherwise, span);
        self.enter(kept, span);
    }

    /// Evaluates the receiver and the arguments, and puts them in the order of the parameters.
    /// An object that does not exist yet is null.
    pub(crate) fn operands_and_precondition(&mut self, call: &Call, span: Span) -> Vec<Operand> {
        self.check_callee(call.method, span);
        let is_number = |id: &ExpressionId| {
            matches!(self.sort_of(&self.body[*id].ty), Sort::Integer(_)) && self.is_variable(*id)
        };
        let (object, values) = match call.receiver.instance.filter(is_number) {
            Some(number) => {
                let (object, values) = self.number_and_arguments(number, call, span);
                (Some(object), values)
            }
            None => (self.receiver(&call.receiver, Some(call.method)), self.arguments(call)),
        };
        let is_new = object.is_none() && !self.code[call.method].is_static;
        let unborn = is_new.then(|| self.unborn(&call.receiver.owner, span));
        let operands: Vec<Operand> = object.or(unborn).into_iter().chain(values).collect();
        self.check_receiver_and_precondition(call.into(), &operands, span);
        operands
    }

    pub(crate) fn unborn(&mut self, ty: &Type, span: Span) -> Operand {
        match self.lowerer.is_record(&self.actual(ty)) {
            true => Operand::Reference(self.cell(ty, None, false, span), None),
            false => Operand::Value(self.compute(Sort::Reference, Operation::Default, span)),
        }
    }

    pub(crate) fn arguments(&mut self, call: &Call) -> Vec<Operand> {
        let mut values = Vec::new();
        for &(at, value) in &call.arguments {
            let parameter = &self.code[call.method].parameters[at];
            let span = self.body[value].span;
            values.push((
                at,
                match self.body[value].kind {
                    ExpressionKind::Reference(variable) => Operand::Reference(
                        self.address(variable, parameter.passing != Passing::In),
                        None,
                    ),
                    // It is unsupported, so nothing comes after it.
                    _ if parameter.is_by_reference() => {
                        self.expression(value);
                        Operand::Reference(self.cell(&Type::Unknown, None, false, span), None)
                    }
                    _ => Operand::Value(self.expression(value)),
                },
            ));
        }
        values.sort_by_key(|value| value.0);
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

    /// `None` if the operands are not what the method takes, as a struct is not for an interface.
    pub(crate) fn instance_of(
        &self,
        method: MethodId,
        owner: &Type,
        own: &[Type],
        operands: &[Operand],
    ) -> Option<Instance> {
        let symbol = &self.code[method];
        let takes_reference = !symbol.is_static && self.lowerer.is_record(owner);
        let has_reference = !symbol.is_static && matches!(operands[0], Operand::Reference(..));
        let routes = operands.iter().filter_map(|operand| match operand {
            Operand::Reference(address, _) => Some(address.route.clone()),
            Operand::Value(_) => None,
        });
        let type_arguments =
            owner.arguments().iter().cloned().chain(own.iter().map(|ty| self.actual(ty)));
        let instance =
            Instance { method, type_arguments: type_arguments.collect(), routes: routes.collect() };
        (takes_reference == has_reference && !instance.is_too_large()).then_some(instance)
    }

    fn check_receiver_and_precondition(
        &mut self,
        target: Target<'_>,
        operands: &[Operand],
        span: Span,
    ) {
        if let (Some(_), Some(&Operand::Value(object))) =
            (target.receiver.instance, operands.first())
        {
            match self.sort(object) {
                Sort::Reference => self.check_not_null(object, span),
                Sort::Opaque => self.gap(
                    GapKind::Unseen,
                    "a member of a type parameter or an unseen struct",
                    span,
                ),
                Sort::Bool | Sort::Integer(_) => {}
            }
        }
        if self.role == Role::Clause || !self.lowerer.contracts.of(target.method).has_precondition()
        {
            return;
        }
        let owner = self.actual(&target.receiver.owner);
        let Some(instance) =
            self.instance_of(target.method, &owner, target.type_arguments, operands)
        else {
            return self.gap(GapKind::Construct, "a precondition of this call", span);
        };
        let clauses = self.lowerer.preconditions(&instance);
        let require =
            || Instruction::Require { clauses: clauses.clone(), arguments: registers(operands) };
        self.emit(require(), span);
        // The clauses must hold both if the callee's type has been started and if it starts now.
        if self.initialize_for_call(target.method, span) {
            self.emit(require(), span);
        }
        if self.role == Role::Method {
            let number = self.pass_site();
            self.lowerer
                .lowered_sites
                .entry(self.instance.clone())
                .or_default()
                .insert(span, number);
        }
    }

    pub(crate) fn invoke(
        &mut self,
        target: Target<'_>,
        operands: &[Operand],
        ty: &Type,
        span: Span,
    ) -> Register {
        let register = self.temporary(self.sort_of(ty));
        let result = (*ty != Type::Void).then_some(register);
        let owner = self.actual(&target.receiver.owner);
        if self.code[target.method].is_overridable && !self.is_direct(target) {
            self.dispatch(target, operands, result, span);
        } else {
            // `new` has already started the type of the object, but not its base classes.
            let is_new = self.code[target.method].kind == MethodKind::Constructor
                && target.receiver.instance.is_none();
            if !is_new {
                self.initialize_for_call(target.method, span);
            }
            self.enter_body((target.method, &owner), target.type_arguments, operands, result, span);
        }
        if let Some(Operand::Reference(address, Some(before))) = operands.first() {
            let after = self.load_at(address, span);
            self.require_same(
                [*before, after],
                "a change to a struct that the compiler may have copied",
                span,
            );
        }
        register
    }

    /// An interface's member is never the body, even on a sealed class.
    fn is_direct(&self, target: Target<'_>) -> bool {
        target.receiver.is_exact
            && self.code.kind_of(&target.receiver.owner) != Some(TypeKind::Interface)
    }

    pub(crate) fn enter_body(
        &mut self,
        (method, owner): (MethodId, &Type),
        type_arguments: &[Type],
        operands: &[Operand],
        result: Option<Register>,
        span: Span,
    ) {
        let (symbol, arguments) = (&self.code[method], registers(operands));
        let name = format!("`{}.{}`", self.code[symbol.owner].name, symbol.name);
        if self.code[symbol.owner].is_library && symbol.body.is_none() {
            let receiver = arguments.first().copied().filter(|_| !symbol.is_static);
            return match (self.lowerer.specification(method), receiver.zip(result)) {
                (Some(Specification::External(behaviour)), _) => {
                    self.external(behaviour, result, receiver, span)
                }
                (Some(Specification::Length), Some((receiver, result))) => {
                    self.emit(Instruction::Assign(result, Operation::Length(receiver)), span);
                }
                _ => self.gap(GapKind::Unseen, format!("{name}, which has no specification"), span),
            };
        }
        match self.instance_of(method, owner, type_arguments, operands) {
            Some(instance) => {
                let function = self.lowerer.function(&instance);
                self.emit(
                    Instruction::Call { result, function, arguments, reach: self.reach },
                    span,
                );
            }
            None => self.gap(GapKind::Construct, format!("this instantiation of {name}"), span),
        }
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

    pub(crate) fn may_allocate(&mut self, what: &str, result: Option<Register>, span: Span) {
        let effects = [Effect::Allocates].into();
        self.external(
            Behaviour { what: what.to_owned(), effects, ..Behaviour::default() },
            result,
            None,
            span,
        );
    }

    /// A value of which nothing is known, and that it has no effect to compute.
    pub(crate) fn any_value(&mut self, sort: Sort, span: Span) -> Register {
        let result = self.temporary(sort);
        self.external(Behaviour::default(), Some(result), None, span);
        result
    }
}
