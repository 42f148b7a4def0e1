//! Lowers bound C# and its contracts to the IR.
//!
//! It accepts a closed list of bound nodes. Anything else ends the model with a `Gap`, so no
//! proof can pass through it and no replay can get past it.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod annotations;
mod boundaries;
mod builder;
mod calls;
mod clauses;
mod companions;
mod contract;
mod controls;
mod dispatch;
mod exceptions;
mod expressions;
mod fixed_locals;
mod functions;
mod initializers;
mod instances;
mod likeness;
mod models;
mod operators;
mod permission;
mod places;
mod prologue;
mod recipes;
mod references;
mod specifications;
mod spelling;
mod statements;
mod storage;
mod type_tests;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use contract::{Clause, ClauseKind, Contract, Contracts, Problem, name_of};
pub use controls::{Controls, Cover};
pub use permission::{Permission, SYNCHRONIZATION};
use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, ExpressionId};
use sharpgate_csharp::symbols::{self, MethodId, MethodKind, Type};
use sharpgate_ir::{self as ir, Callable, Function, FunctionId, Postcondition, Program, Span};
pub use spelling::{Spellings, called_name};

use crate::instances::Instance;

/// Collects the functions that some claim needs into one program.
pub struct Lowerer<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    program: Program,
    functions: BTreeMap<Instance, FunctionId>,
    /// Methods that have a function but no blocks yet. Calls may chain without limit.
    pending: Vec<Instance>,
    preconditions: BTreeMap<Instance, Vec<FunctionId>>,
    pending_clauses: Vec<(&'c Clause, Instance, FunctionId)>,
    /// For each method, the call sites that have a `Require`, with their numbers.
    lowered_sites: BTreeMap<Instance, BTreeMap<Span, usize>>,
    types: BTreeMap<Type, ir::TypeId>,
    /// By the field's type, or for a static one by its owner.
    fields: BTreeMap<(symbols::FieldId, Type), ir::FieldId>,
    cells: BTreeMap<Type, (ir::TypeId, ir::FieldId)>,
    cell_types: BTreeMap<ir::FieldId, ir::TypeId>,
    /// The bodies of generic methods, which are lowered again and again.
    generic_bodies: BTreeMap<MethodId, Rc<Body>>,
    /// The classes that derive from each type, made when first needed.
    heirs: Option<BTreeMap<symbols::TypeId, Vec<(symbols::TypeId, Type)>>>,
    recipes: BTreeMap<(Type, bool), Vec<recipes::Known>>,
    strings: BTreeMap<Vec<u16>, ir::StringId>,
    type_initializers: BTreeMap<symbols::TypeId, Option<ir::Behaviour>>,
    /// The initializers that run code, by their type and whether they are static.
    running_initializers: BTreeMap<(symbols::TypeId, bool), Vec<MethodId>>,
    assigned_names: BTreeMap<symbols::TypeId, BTreeSet<String>>,
}

impl<'c> Lowerer<'c> {
    pub fn new(code: &'c Compilation, contracts: &'c Contracts) -> Self {
        Self {
            code,
            contracts,
            program: Program::default(),
            functions: BTreeMap::new(),
            pending: Vec::new(),
            preconditions: BTreeMap::new(),
            pending_clauses: Vec::new(),
            lowered_sites: BTreeMap::new(),
            types: BTreeMap::new(),
            fields: BTreeMap::new(),
            cells: BTreeMap::new(),
            cell_types: BTreeMap::new(),
            generic_bodies: BTreeMap::new(),
            heirs: None,
            recipes: BTreeMap::new(),
            strings: BTreeMap::new(),
            type_initializers: BTreeMap::new(),
            running_initializers: BTreeMap::new(),
            assigned_names: BTreeMap::new(),
        }
    }

    /// A method under its own preconditions and assumptions, and each of its postconditions.
    pub fn callable(&mut self, method: MethodId) -> (Callable, Vec<Postcondition>) {
        let instance = self.generic_instance(method);
        let callable = self.callable_of(&instance);
        self.lower_pending();
        callable
    }

    fn callable_of(&mut self, instance: &Instance) -> (Callable, Vec<Postcondition>) {
        let body = self.function(instance);
        if let Some(known) = &self.program.functions[body.0].contract {
            return (**known).clone();
        }
        let (method, symbol) = (instance.method, &self.code[instance.method]);
        let contract = self.contracts.of(method);
        let is_initializer = matches!(symbol.kind, MethodKind::Initializer(_));
        let constructs =
            !symbol.is_static && (is_initializer || symbol.kind == MethodKind::Constructor);
        let is_type_initializer =
            symbol.is_static && (is_initializer || symbol.kind == MethodKind::StaticConstructor);
        let (static_constructor, before_entry) = self.started_by(method).unzip();
        let assumed = contract.clauses.iter().filter(|clause| clause.kind != ClauseKind::Ensures);
        let callable = Callable {
            body,
            name: name_of(self.code, method),
            constructs,
            is_type_initializer,
            starts_midway: is_initializer && self.starts_midway(method),
            before_entry,
            static_constructor: static_constructor.map(|id| self.sibling(instance, id)),
            assumptions: assumed.map(|clause| self.entry_clause(clause, instance)).collect(),
        };
        let promise = (callable, self.postconditions(instance));
        if !promise.1.is_empty() {
            self.program.functions[body.0].contract = Some(Box::new(promise.clone()));
        }
        promise
    }

    /// `None` unless the body of a method that `callable` has lowered checks this call site.
    pub fn site_number(&mut self, method: MethodId, site: Span) -> Option<usize> {
        let instance = self.generic_instance(method);
        self.lowered_sites.get(&instance)?.get(&site).copied()
    }

    /// Each of these calls by itself, with the variables that it reads as inputs.
    pub fn isolated_calls(&mut self, method: MethodId, calls: &[ExpressionId]) -> Vec<Callable> {
        let (body, instance) = (self.bind(method), self.generic_instance(method));
        let isolate = |&call: &ExpressionId| {
            let function = builder::Builder::new(self, &instance, &body).isolated_call(call);
            Callable {
                body: self.add_function(function),
                name: name_of(self.code, method),
                constructs: false,
                is_type_initializer: false,
                starts_midway: false,
                before_entry: None,
                static_constructor: None,
                assumptions: Vec::new(),
            }
        };
        let callables = calls.iter().map(isolate).collect();
        self.lower_pending();
        callables
    }

    pub fn finish(self) -> Program {
        self.program
    }

    fn add_function(&mut self, function: Function) -> FunctionId {
        self.program.functions.push(function);
        FunctionId(self.program.functions.len() - 1)
    }

    fn function(&mut self, instance: &Instance) -> FunctionId {
        if let Some(&id) = self.functions.get(instance) {
            return id;
        }
        let id = self.add_function(Function::default());
        self.functions.insert(instance.clone(), id);
        self.pending.push(instance.clone());
        id
    }

    /// An initializer or the static constructor of the same instance of a type.
    fn sibling(&mut self, instance: &Instance, method: MethodId) -> FunctionId {
        let instance = self.entry_instance(method, instance.owner(self.code).arguments().to_vec());
        self.function(&instance)
    }

    fn bind(&mut self, method: MethodId) -> Rc<Body> {
        let bind = || Rc::new(self.code.bind(method));
        match instances::type_parameters(self.code, method).is_empty() {
            true => bind(),
            false => self.generic_bodies.entry(method).or_insert_with(bind).clone(),
        }
    }

    fn lower_pending(&mut self) {
        loop {
            if let Some(instance) = self.pending.pop() {
                let (body, id) = (self.bind(instance.method), self.functions[&instance]);
                let function = builder::Builder::new(self, &instance, &body).method();
                let stored = &mut self.program.functions[id.0];
                *stored = Function { contract: stored.contract.take(), ..function };
                if self.contracts.of(instance.method).of_kind(ClauseKind::Ensures).next().is_some()
                {
                    self.callable_of(&instance);
                }
            } else if let Some(method) = self.pending_clauses.last().map(|next| next.0.source) {
                let body = self.bind(method);
                while let Some((clause, instance, id)) =
                    self.pending_clauses.pop_if(|next| next.0.source == method)
                {
                    let instance = instance.in_source(method);
                    let builder = builder::Builder::new(self, &instance, &body);
                    self.program.functions[id.0] = builder.entry_clause(clause);
                }
            } else {
                return;
            }
        }
    }
}
