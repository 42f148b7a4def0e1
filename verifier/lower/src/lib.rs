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
mod expressions;
mod fixed_locals;
mod functions;
mod initializers;
mod likeness;
mod operators;
mod permission;
mod places;
mod prologue;
mod specifications;
mod spelling;
mod statements;
mod storage;
mod values;

use std::collections::{BTreeMap, BTreeSet};

pub use contract::{Clause, ClauseKind, Contract, Contracts, Problem, name_of};
pub use controls::{Controls, Cover};
pub use permission::{Permission, SYNCHRONIZATION};
use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::ExpressionId;
use sharpgate_csharp::symbols::{self, MethodId, MethodKind, Type};
use sharpgate_ir::{self as ir, Callable, Function, FunctionId, Postcondition, Program, Span};
pub use spelling::{Spellings, called_name, is_nested_function};

/// Collects the functions that some claim needs into one program.
pub struct Lowerer<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    program: Program,
    functions: BTreeMap<MethodId, FunctionId>,
    /// Methods that have a function but no blocks yet. Calls may chain without limit.
    pending: Vec<MethodId>,
    preconditions: BTreeMap<MethodId, Vec<FunctionId>>,
    pending_clauses: Vec<(&'c Clause, FunctionId)>,
    /// For each method, the call sites that have a `Require`, with their numbers.
    lowered_sites: BTreeMap<MethodId, BTreeMap<Span, usize>>,
    types: BTreeMap<Type, ir::TypeId>,
    fields: BTreeMap<symbols::FieldId, ir::FieldId>,
    strings: BTreeMap<Vec<u16>, ir::StringId>,
    type_initializers: BTreeMap<symbols::TypeId, Option<ir::Behaviour>>,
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
            strings: BTreeMap::new(),
            type_initializers: BTreeMap::new(),
            assigned_names: BTreeMap::new(),
        }
    }

    /// A method under its own preconditions and assumptions, and each of its postconditions.
    pub fn callable(&mut self, method: MethodId) -> (Callable, Vec<Postcondition>) {
        let symbol = &self.code[method];
        let contract = self.contracts.of(method);
        let is_initializer = matches!(symbol.kind, MethodKind::Initializer(_));
        let constructs =
            !symbol.is_static && (is_initializer || symbol.kind == MethodKind::Constructor);
        let is_type_initializer =
            symbol.is_static && (is_initializer || symbol.kind == MethodKind::StaticConstructor);
        let (static_constructor, before_entry) = self.started_by(method).unzip();
        let assumed = contract.clauses.iter().filter(|clause| clause.kind != ClauseKind::Ensures);
        let callable = Callable {
            body: self.function(method),
            name: name_of(self.code, method),
            constructs,
            is_type_initializer,
            starts_midway: is_initializer && self.starts_midway(method),
            before_entry,
            static_constructor: static_constructor.map(|id| self.function(id)),
            assumptions: assumed.map(|clause| self.entry_clause(clause)).collect(),
        };
        let postconditions = self.postconditions(method);
        self.lower_pending();
        (callable, postconditions)
    }

    /// `None` unless the body of a method that `callable` has lowered checks this call site.
    pub fn site_number(&self, method: MethodId, site: Span) -> Option<usize> {
        self.lowered_sites.get(&method)?.get(&site).copied()
    }

    /// Each of these calls by itself, with the variables that it reads as inputs.
    pub fn isolated_calls(&mut self, method: MethodId, calls: &[ExpressionId]) -> Vec<Callable> {
        let body = self.code.bind(method);
        let isolate = |&call: &ExpressionId| {
            let function = builder::Builder::new(self, method, &body).isolated_call(call);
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

    fn function(&mut self, method: MethodId) -> FunctionId {
        if let Some(&id) = self.functions.get(&method) {
            return id;
        }
        let id = self.add_function(Function::default());
        self.functions.insert(method, id);
        self.pending.push(method);
        id
    }

    fn lower_pending(&mut self) {
        loop {
            if let Some(method) = self.pending.pop() {
                let body = self.code.bind(method);
                let function = builder::Builder::new(self, method, &body).method();
                self.program.functions[self.functions[&method].0] = function;
            } else if let Some(method) = self.pending_clauses.last().map(|next| next.0.source) {
                let body = self.code.bind(method);
                while let Some((clause, id)) =
                    self.pending_clauses.pop_if(|next| next.0.source == method)
                {
                    let builder = builder::Builder::new(self, method, &body);
                    self.program.functions[id.0] = builder.entry_clause(clause);
                }
            } else {
                return;
            }
        }
    }
}
