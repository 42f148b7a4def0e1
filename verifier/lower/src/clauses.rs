//! Each contract clause as a function of its own, which returns whether the clause holds.

use sharpgate_csharp::bind::{Call, ExpressionId, ExpressionKind};
use sharpgate_csharp::symbols::{MethodKind, Type};
use sharpgate_ir::*;

use crate::builder::{Builder, Role};
use crate::contract::Form;
use crate::instances::Instance;
use crate::{Clause, ClauseKind, Lowerer};

impl<'c> Lowerer<'c> {
    pub(crate) fn entry_clause(&mut self, clause: &'c Clause, instance: &Instance) -> FunctionId {
        let id = self.add_function(Function::default());
        self.pending_clauses.push((clause, instance.clone(), id));
        id
    }

    pub(crate) fn preconditions(&mut self, instance: &Instance) -> Vec<FunctionId> {
        if let Some(clauses) = self.preconditions.get(instance) {
            return clauses.clone();
        }
        let required = self.contracts.of(instance.method).of_kind(ClauseKind::Requires);
        let clauses: Vec<FunctionId> =
            required.map(|each| self.entry_clause(each, instance)).collect();
        self.preconditions.insert(instance.clone(), clauses.clone());
        clauses
    }

    pub(crate) fn postconditions(&mut self, instance: &Instance) -> Vec<Postcondition> {
        let clauses: Vec<&Clause> =
            self.contracts.of(instance.method).of_kind(ClauseKind::Ensures).collect();
        let runs = clauses.chunk_by(|a, b| a.source == b.source);
        runs.flat_map(|clauses| {
            self.postconditions_in(&instance.in_source(clauses[0].source), clauses)
        })
        .collect()
    }

    /// Clauses that are all written in one method.
    fn postconditions_in(
        &mut self,
        instance: &Instance,
        clauses: &[&Clause],
    ) -> Vec<Postcondition> {
        let (code, body) = (self.code, self.bind(instance.method));
        let ghosts = |name: &str| -> Vec<(ExpressionId, &Call)> {
            let is_ghost = |call: &Call| {
                code.is_contract_type(code[call.method].owner) && code[call.method].name == name
            };
            body.calls().filter(|(_, call)| is_ghost(call)).collect()
        };
        let (all_results, all_olds) = (ghosts("Result"), ghosts("Old"));
        let lower = |clause: &Clause| {
            let is_inside =
                |ghost: &&(ExpressionId, &Call)| clause.site.span.contains(body[ghost.0].span);
            let mut olds = Vec::new();
            for (_, call) in all_olds.iter().filter(is_inside) {
                let function = Builder::new(self, instance, &body).old_value(call.arguments[0].1);
                olds.push(self.add_function(function));
            }
            let [results, old_calls] = [&all_results, &all_olds]
                .map(|all| all.iter().filter(is_inside).map(|ghost| ghost.0).collect::<Vec<_>>());
            let function =
                Builder::new(self, instance, &body).postcondition(clause, &results, &old_calls);
            Postcondition { olds, condition: self.add_function(function) }
        };
        clauses.iter().copied().map(lower).collect()
    }
}

impl Builder<'_, '_> {
    pub(crate) fn entry_clause(mut self, clause: &Clause) -> Function {
        let parameters = self.inputs_at_entry();
        self.clause(clause, &parameters, None)
    }

    /// A constructor's clauses stand after its initializers, but the model's entry is before them.
    fn inputs_at_entry(&mut self) -> Vec<Option<Register>> {
        let parameters = self.declare_inputs();
        self.this.take_if(|_| self.code[self.method].kind == MethodKind::Constructor);
        parameters
    }

    fn old_value(mut self, value: ExpressionId) -> Function {
        self.role = Role::Clause;
        self.inputs_at_entry();
        let (register, span) = (self.expression(value), self.body[value].span);
        self.finish(Some(register), span)
    }

    fn postcondition(
        mut self,
        clause: &Clause,
        results: &[ExpressionId],
        olds: &[ExpressionId],
    ) -> Function {
        let (body, return_type) = (self.body, &self.code[self.method].return_type);
        let parameters = self.declare_inputs();
        let result = (*return_type != Type::Void).then(|| self.input("result", return_type));
        for &call in results.iter().filter(|&&call| body[call].ty == *return_type) {
            self.ghosts.extend(result.map(|register| (call, register)));
        }
        for &call in olds {
            let register = self.input("old", &body[call].ty);
            self.ghosts.insert(call, register);
        }
        self.clause(clause, &parameters, result)
    }

    fn clause(
        mut self,
        clause: &Clause,
        parameters: &[Option<Register>],
        result: Option<Register>,
    ) -> Function {
        self.role = Role::Clause;
        let span = clause.site.span;
        let value_of = |subject: Option<usize>| subject.map_or(result, |at| parameters[at]);
        let holds = match clause.form {
            Form::Condition(condition) => Some(self.expression(condition)),
            Form::NotNull(subject) => value_of(subject).and_then(|value| {
                (self.sort(value) == Sort::Reference).then(|| {
                    let is_null = self.is_null(value, span);
                    self.compute(Sort::Bool, Operation::Not(is_null), span)
                })
            }),
            Form::Range { subject, minimum, maximum } => {
                value_of(subject).and_then(|value| self.is_within(value, minimum, maximum, span))
            }
            Form::Misplaced => self.unusable("a clause outside the method's prologue", span),
            Form::LookAlike => self.unusable("a look-alike of SharpProof's API", span),
            Form::Unusable(what) => self.unusable(what, span),
        };
        let holds = holds.unwrap_or_else(|| {
            self.missing_value("a value attribute on a reference parameter", &Type::Bool, span)
        });
        self.finish(Some(holds), span)
    }

    fn unusable(&mut self, what: &str, span: Span) -> Option<Register> {
        Some(self.missing_value(what, &Type::Bool, span))
    }

    fn is_within(
        &mut self,
        value: Register,
        minimum: i128,
        maximum: i128,
        span: Span,
    ) -> Option<Register> {
        let Sort::Integer(ty) = self.sort(value) else { return None };
        let (minimum, maximum) = (minimum.max(ty.minimum()), maximum.min(ty.maximum()));
        if minimum > maximum {
            return Some(self.compute(Sort::Bool, Operation::Bool(false), span));
        }
        let [minimum, maximum] = [minimum, maximum].map(|bound| self.integer(ty, bound, span));
        let below = self.compare(Comparison::Less, value, minimum, span);
        let above = self.compare(Comparison::Less, maximum, value, span);
        let outside =
            self.compute(Sort::Bool, Operation::Arithmetic(Arithmetic::Or, below, above), span);
        Some(self.compute(Sort::Bool, Operation::Not(outside), span))
    }

    /// Whether assigning to this expression would be a side effect of an erased clause.
    pub(crate) fn is_visible_variable(&self, target: ExpressionId) -> bool {
        matches!(self.body[target].kind,
            ExpressionKind::Variable(id) if !self.body.variables[id.0].name.is_empty())
    }
}
