//! Field initializers and static constructors: when they run, and what they may do.

use sharpgate_csharp::bind::{Body, ExpressionId, ExpressionKind, StatementKind};
use sharpgate_csharp::symbols::{self, MODEL_NAMESPACE, MethodId, MethodKind, Type, TypeKind};
use sharpgate_csharp::{Compilation, Constant};
use sharpgate_ir::*;

use crate::Lowerer;
use crate::builder::Builder;
use crate::contract::ClauseKind;

/// What evaluating a field's initializer can do, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Initializer {
    Constant,
    /// It makes a plain object, or an array of this length, and cannot fail.
    Allocation(Option<i128>),
    Anything,
}

impl Lowerer<'_> {
    /// The static constructor that a call to this method may start, with what it may do.
    pub(crate) fn started_by(&mut self, method: MethodId) -> Option<(MethodId, Behaviour)> {
        let (symbol, owner) = (&self.code[method], &self.code[self.code[method].owner]);
        let starts_type = match symbol.kind {
            MethodKind::StaticConstructor => false,
            MethodKind::Initializer(_) => !symbol.is_static,
            MethodKind::Constructor => true,
            // Only an instance of a class shows that a constructor has run.
            _ => symbol.is_static || owner.kind != TypeKind::Class,
        };
        owner.static_constructor.filter(|_| starts_type).zip(self.static_constructor(symbol.owner))
    }

    fn static_constructor(&mut self, owner: symbols::TypeId) -> Option<Behaviour> {
        let symbol = &self.code[owner];
        let what = || format!("the static constructor of `{}`", symbol.name);
        symbol.static_constructor.map(|_| self.any_behaviour(what()))
    }

    /// `None` if all of a type's static fields start as constants.
    fn static_initializers(&mut self, owner: symbols::TypeId) -> Option<Behaviour> {
        if let Some(known) = self.type_initializers.get(&owner) {
            return known.clone();
        }
        let (code, symbol) = (self.code, &self.code[owner]);
        let statics = symbol.fields.iter().map(|&id| &code[id]).filter(|field| field.is_static);
        let initializers =
            statics.filter_map(|field| field.initializer).map(|id| self.classify(id));
        let events = symbol.has_event_initializer.then_some(Initializer::Anything);
        let what = format!("the static initializers of `{}`", symbol.name);
        let behaviour = match initializers.chain(events).max() {
            None | Some(Initializer::Constant) => None,
            Some(Initializer::Allocation(_)) => Some(Behaviour {
                what,
                effects: [Effect::Allocates].into(),
                ..Behaviour::default()
            }),
            Some(Initializer::Anything) => Some(self.any_behaviour(what)),
        };
        self.type_initializers.insert(owner, behaviour.clone());
        behaviour
    }

    /// Whether an initializer may follow one that runs code, or a constructor's preconditions.
    pub(crate) fn starts_midway(&mut self, initializer: MethodId) -> bool {
        let (code, symbol) = (self.code, &self.code[initializer]);
        let owner = &code[symbol.owner];
        let is_guarded = |&id: &MethodId| {
            self.contracts.of(id).clauses.iter().any(|it| it.kind != ClauseKind::Ensures)
        };
        if owner.has_event_initializer
            || (!symbol.is_static && owner.constructors.iter().any(is_guarded))
        {
            return true;
        }
        let key = (symbol.owner, symbol.is_static);
        if !self.running_initializers.contains_key(&key) {
            let fields = owner.fields.iter().map(|&id| &code[id]);
            let peers =
                fields.filter(|it| it.is_static == symbol.is_static).flat_map(|it| it.initializer);
            let running = peers.filter(|&id| self.classify(id) == Initializer::Anything);
            self.running_initializers.insert(key, running.collect());
        }
        let place = |id: MethodId| (code[id].scope.file(), code.node(code[id].name_token).span());
        let (file, span) = place(initializer);
        self.running_initializers[&key].iter().any(|&id| place(id).0 != file || place(id).1 < span)
    }

    pub(crate) fn classify(&self, initializer: MethodId) -> Initializer {
        let body = self.code.bind(initializer);
        let statement = body.statements.first().map(|statement| &statement.kind);
        match statement {
            Some(StatementKind::Expression(id)) => match body[*id].kind {
                ExpressionKind::Assign { value, .. } => classify_value(self.code, &body, value),
                _ => Initializer::Anything,
            },
            _ => Initializer::Anything,
        }
    }
}

fn classify_value(code: &Compilation, body: &Body, value: ExpressionId) -> Initializer {
    let is_constant = |id: &ExpressionId| matches!(body[*id].kind, ExpressionKind::Constant(_));
    match &body[value].kind {
        ExpressionKind::Constant(_) | ExpressionKind::Default => Initializer::Constant,
        ExpressionKind::New(call)
            if body[value].ty == Type::Object
                || code[code[call.method].owner].full_name.starts_with(MODEL_NAMESPACE)
                    && call.arguments.is_empty() =>
        {
            Initializer::Allocation(None)
        }
        ExpressionKind::NewArray { length, elements } if elements.iter().all(is_constant) => {
            match body[*length].kind {
                ExpressionKind::Constant(Constant::Integer(length @ 0..=0xFF_FFFF)) => {
                    Initializer::Allocation(Some(length))
                }
                _ => Initializer::Anything,
            }
        }
        _ => Initializer::Anything,
    }
}

impl Builder<'_, '_> {
    /// Code of a type only runs once its static constructor has been started.
    fn is_started(&self, owner: symbols::TypeId) -> bool {
        owner == self.code[self.method].owner && self.code[owner].type_parameters.is_empty()
    }

    /// Says whether a static constructor may run here.
    pub(crate) fn initialize_for_call(&mut self, callee: MethodId, span: Span) -> bool {
        let is_started = self.is_started(self.code[callee].owner);
        let started = self.lowerer.started_by(callee).filter(|_| !is_started);
        started.map(|(_, behaviour)| self.external(behaviour, None, None, span)).is_some()
    }

    /// Without a static constructor, initializers run when a static field is first touched.
    pub(crate) fn initialize_for_field(&mut self, owner: symbols::TypeId, span: Span) {
        let behaviour = match self.lowerer.static_constructor(owner) {
            Some(behaviour) => Some(behaviour).filter(|_| !self.is_started(owner)),
            None => self.lowerer.static_initializers(owner),
        };
        if let Some(behaviour) = behaviour {
            self.external(behaviour, None, None, span);
        }
    }

    /// Field initializers run before the base constructor, and not at all before a sibling or
    /// when a record is copied.
    pub(crate) fn start_construction(&mut self, call: ExpressionId) {
        let (code, symbol) = (self.code, &self.code[self.method]);
        let calls_sibling = matches!(&self.body[call].kind,
            ExpressionKind::Call(call) if code[call.method].owner == symbol.owner);
        let is_copy = code[symbol.owner].is_record_class
            && matches!(&symbol.parameters[..], [only] if only.ty == code.own_type(symbol.owner));
        if !calls_sibling && !is_copy {
            self.initialize_fields(self.body[call].span);
        }
        self.with_temporaries(|builder| {
            builder.expression(call);
        });
    }

    /// Runs the initializers that belong to this constructor, static or not.
    pub(crate) fn initialize_fields(&mut self, span: Span) {
        let (code, symbol) = (self.code, &self.code[self.method]);
        if code[symbol.owner].has_event_initializer {
            self.gap(GapKind::Construct, "an event with an initializer", span);
        }
        let fields = code[symbol.owner].fields.iter().map(|&id| &code[id]);
        let fields = fields.filter(|field| field.is_static == symbol.is_static);
        let initializers: Vec<MethodId> = fields.filter_map(|field| field.initializer).collect();
        let files = || initializers.iter().map(|&id| code[id].scope.file());
        if files().min() != files().max() {
            self.gap(GapKind::Construct, "initializers in several files, in no set order", span);
        }
        for initializer in initializers {
            let function = self.lowerer.sibling(self.instance, initializer);
            let arguments =
                self.inputs.iter().filter(|it| it.is_receiver).map(|it| it.register).collect();
            let call = Instruction::Call { result: None, function, arguments, reach: self.reach };
            self.emit(call, span);
        }
    }
}
