//! Checks the contract and the statements of one method.

use std::mem::{replace, take};

use super::Usage;
use crate::program::tree::{
    Block, Constraint, Contract, Declaration, Effect, Expression, Kind, Limit, Loop, Method, Role,
    Section, Statement, Tree, Variable, ends_in_jump,
};
use crate::program::typing::{Local, Scope, annotate, converts, is_declared, require};
use crate::program::{Construct, Constructs, Exception, Invalid, Type};

/// Nesting is counted in levels of the stored JSON, of which `serde_json` reads 128. What is left
/// over is room for the document around a program.
const DEEPEST: usize = 112;

const MOST_VARIABLES: Variable = 4096;

/// What a contract clause must do without, as it is never executed.
const IMPURE: Constructs = Constructs::of(&[Construct::Concatenation, Construct::Boxing]);

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Requires,
    Ensures,
    Old,
    Body,
}

/// Where a jump from the current statement may go.
#[derive(Clone, Default)]
struct Exits {
    can_break: bool,
    can_continue: bool,
    in_finally: bool,
    later_labels: Vec<Option<i128>>,
}

struct Checker<'a> {
    tree: &'a Tree,
    usage: &'a mut Usage,
    method: usize,
    scope: Scope,
    part: Part,
    exits: Exits,
    /// By variable number, whether it has been declared anywhere in the method.
    declared: Vec<bool>,
    depth: usize,
}

pub(super) fn check(tree: &mut Tree, usage: &mut Usage, index: usize) -> Result<(), Invalid> {
    let method = &mut tree.methods[index];
    usage.has_contracts |= method.has_precondition() || method.contract != Contract::default();
    for constraint in method.constraints_mut() {
        if let Constraint::InRange(limits) = constraint {
            limits.iter_mut().for_each(|limit| number(usage, limit));
        }
    }
    let lists =
        |effect: &Effect| matches!(effect, Effect::AllowedExceptions(list) if !list.is_empty());
    usage.names_exceptions |= method.contract.effects.iter().any(lists);

    let (mut contract, mut body) = (take(&mut method.contract), take(&mut method.body));
    let mut checker = Checker {
        scope: Scope::new(method.role, method.returns),
        tree,
        usage,
        method: index,
        part: Part::Body,
        exits: Exits::default(),
        declared: Vec::new(),
        depth: 0,
    };
    checker.method(&tree.methods[index], &mut contract, &mut body)?;
    let variables = checker.declared.len();
    let method = &mut tree.methods[index];
    (method.contract, method.body, method.variables) = (contract, body, variables);
    Ok(())
}

fn number(usage: &mut Usage, limit: &mut Limit) {
    limit.number = usage.limits;
    usage.limits += 1;
}

impl Checker<'_> {
    fn method(
        &mut self,
        method: &Method,
        contract: &mut Contract,
        body: &mut Block,
    ) -> Result<(), Invalid> {
        for parameter in &method.parameters {
            self.declare(
                parameter.variable,
                Local { ty: parameter.ty, constant: None, writable: true },
            )?;
        }
        for (part, clauses) in
            [(Part::Requires, &mut contract.requires), (Part::Ensures, &mut contract.ensures)]
        {
            self.part = part;
            clauses.iter_mut().try_for_each(|clause| self.condition(clause))?;
        }
        self.part = Part::Body;
        self.block(body)?;
        require(
            method.returns == Type::Void || ends_in_jump(body),
            "a method may not return a value",
        )
    }

    fn declare(&mut self, variable: Variable, local: Local) -> Result<(), Invalid> {
        require(variable < MOST_VARIABLES, "there are too many variables")?;
        let index = usize::from(variable);
        if self.declared.len() <= index {
            self.declared.resize(index + 1, false);
        }
        require(!replace(&mut self.declared[index], true), "a variable is declared twice")?;
        self.scope.set(variable, Some(local));
        Ok(())
    }

    fn nested(
        &mut self,
        levels: usize,
        check: impl FnOnce(&mut Self) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        self.depth += levels;
        require(self.depth <= DEEPEST, "the program is nested too deeply")?;
        check(self)?;
        self.depth -= levels;
        Ok(())
    }

    fn block(&mut self, block: &mut Block) -> Result<(), Invalid> {
        for statement in block.iter_mut() {
            self.nested(5, |checker| checker.statement(statement))?;
            self.usage.executable |= Constructs::of_statement(statement);
        }
        for statement in block {
            if let Statement::Declare(_, _, variable, _) = statement {
                self.scope.set(*variable, None);
            }
        }
        Ok(())
    }

    fn block_with(&mut self, exits: Exits, block: &mut Block) -> Result<(), Invalid> {
        let outer = replace(&mut self.exits, exits);
        self.block(block)?;
        self.exits = outer;
        Ok(())
    }

    fn statement(&mut self, statement: &mut Statement) -> Result<(), Invalid> {
        match statement {
            Statement::Declare(declaration, ty, variable, value) => {
                self.expression(value)?;
                let legal = match declaration {
                    Declaration::Typed => true,
                    Declaration::Var => value.ty == *ty,
                    Declaration::Const => ty.is_scalar() && value.constant.is_some(),
                };
                require(
                    legal && is_declared(self.tree, *ty) && converts(value, *ty),
                    "an initializer does not fit",
                )?;
                self.usage.mark_type(*ty);
                let constant = value.constant.filter(|_| *declaration == Declaration::Const);
                self.declare(*variable, Local { ty: *ty, constant, writable: constant.is_none() })
            }
            Statement::Expression(expression) => {
                self.expression(expression)?;
                let acts = matches!(
                    expression.kind,
                    Kind::Assign(..) | Kind::Step(..) | Kind::Call(_) | Kind::New(_)
                );
                require(acts && !expression.parenthesized, "this expression cannot be a statement")
            }
            Statement::If(condition, then, otherwise) => {
                self.condition(condition)?;
                self.block(then)?;
                self.block(otherwise)
            }
            Statement::Switch(value, sections) => self.switch(value, sections),
            Statement::Loop(repeat) => self.repeat(repeat),
            Statement::Break => require(self.exits.can_break, "`break` has nothing to leave"),
            Statement::Continue => require(self.exits.can_continue, "`continue` is outside a loop"),
            Statement::Goto(label) => {
                require(self.exits.later_labels.contains(label), "`goto` names no later section")
            }
            Statement::Return(value) => {
                let returns = self.scope.returns;
                let fits = match value {
                    Some(value) => {
                        self.expression(value)?;
                        // Boxing is classified by node, and a `return` does not know its type.
                        converts(value, returns) && !value.is_boxed_as(returns)
                    }
                    None => returns == Type::Void,
                };
                require(fits && !self.exits.in_finally, "this `return` is not allowed")
            }
            Statement::Throw(_) => {
                self.usage.names_exceptions = true;
                Ok(())
            }
            Statement::Try(body, catches, finally) => {
                self.try_statement(body, catches, finally.as_mut())
            }
            Statement::Lock(gate, body) => {
                self.expression(gate)?;
                require(
                    gate.ty.is_reference() && gate.ty != Type::Null,
                    "`lock` needs a reference",
                )?;
                self.block(body)
            }
            Statement::Context(overflow, body) => {
                let outer = self.scope.overflow.replace(*overflow);
                self.block(body)?;
                self.scope.overflow = outer;
                Ok(())
            }
        }
    }

    fn switch(&mut self, value: &mut Expression, sections: &mut [Section]) -> Result<(), Invalid> {
        self.expression(value)?;
        require(value.ty.integer().is_some(), "a switch is not on an integer or an enum")?;
        let mut labels: Vec<_> =
            sections.iter().flat_map(|section| &section.labels).copied().collect();
        for (position, label) in labels.iter().enumerate() {
            require(
                label.is_none_or(|label| value.ty.holds(label)),
                "a label is outside its type",
            )?;
            require(!labels[..position].contains(label), "a label is repeated")?;
        }
        for section in sections {
            require(
                !section.labels.is_empty() && ends_in_jump(&section.body),
                "a section falls through",
            )?;
            labels.drain(..section.labels.len());
            let exits = Exits { can_break: true, later_labels: labels.clone(), ..self.exits };
            self.block_with(exits, &mut section.body)?;
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &mut Loop) -> Result<(), Invalid> {
        self.declare(repeat.counter, Local { ty: Type::INT, constant: None, writable: false })?;
        if let Some(condition) = &mut repeat.condition {
            self.condition(condition)?;
        }
        let exits = Exits { can_break: true, can_continue: true, ..self.exits.clone() };
        self.block_with(exits, &mut repeat.body)?;
        self.scope.set(repeat.counter, None);
        Ok(())
    }

    fn try_statement(
        &mut self,
        body: &mut Block,
        catches: &mut [(Exception, Block)],
        finally: Option<&mut Block>,
    ) -> Result<(), Invalid> {
        require(!catches.is_empty() || finally.is_some(), "a `try` has no handler")?;
        self.block(body)?;
        for position in 0..catches.len() {
            let hidden =
                catches[..position].iter().any(|(earlier, _)| catches[position].0.is_a(*earlier));
            require(!hidden, "an earlier `catch` takes this exception")?;
            self.usage.names_exceptions = true;
            self.usage.executable.insert(Construct::Catch);
            self.block(&mut catches[position].1)?;
        }
        let Some(finally) = finally else { return Ok(()) };
        self.usage.executable.insert(Construct::Finally);
        self.block_with(Exits { in_finally: true, ..Exits::default() }, finally)
    }

    fn condition(&mut self, condition: &mut Expression) -> Result<(), Invalid> {
        self.expression(condition)?;
        require(condition.ty == Type::Bool, "a condition is not a bool")
    }

    fn expression(&mut self, expression: &mut Expression) -> Result<(), Invalid> {
        let outer = (self.scope.overflow, self.part);
        let mut levels = 3;
        match &expression.kind {
            Kind::Context(overflow, _) => self.scope.overflow = Some(*overflow),
            Kind::Result => require(self.part == Part::Ensures, "`Result` is misplaced")?,
            Kind::Old(_) => {
                require(replace(&mut self.part, Part::Old) == Part::Ensures, "`Old` is misplaced")?
            }
            Kind::This => require(self.part == Part::Body, "a contract mentions `this`")?,
            Kind::Assign(..)
            | Kind::Step(..)
            | Kind::Call(_)
            | Kind::New(_)
            | Kind::NewArray(..)
            | Kind::ArrayOf(..) => {
                require(self.part == Part::Body, "a contract has a side effect")?;
                levels = if matches!(expression.kind, Kind::Call(_) | Kind::ArrayOf(..)) {
                    5
                } else {
                    3
                };
            }
            _ => {}
        }
        self.nested(levels, |checker| {
            let mut outcome = Ok(());
            expression.children_mut(&mut |child| {
                if outcome.is_ok() {
                    outcome = checker.expression(child);
                }
            });
            outcome
        })?;
        (self.scope.overflow, self.part) = outer;

        annotate(self.tree, &self.scope, expression)?;
        expression.constructs = Constructs::of_expression(self.tree, expression);
        if self.part == Part::Body {
            self.usage.executable |= expression.constructs;
        } else {
            require(!expression.constructs.intersects(IMPURE), "a contract allocates")?;
            self.usage.in_contracts |= expression.constructs;
        }
        self.note_usage(expression)
    }

    fn note_usage(&mut self, expression: &mut Expression) -> Result<(), Invalid> {
        self.usage.mark_type(expression.ty);
        match &mut expression.kind {
            Kind::Static(id) => self.usage.statics.mark(*id),
            Kind::Field(receiver, index) => {
                if let Some(id) = receiver.ty.record() {
                    self.usage.fields[id].mark(*index);
                }
            }
            Kind::Threshold(_, _, limit) => number(self.usage, limit),
            Kind::Call(call) => {
                let callee = &self.tree.methods[call.method];
                for (index, method) in self.tree.methods.iter().enumerate() {
                    let is_rival =
                        matches!(callee.role, Role::Overload(_)) && method.role == callee.role;
                    if index == call.method || is_rival {
                        require(index < self.method, "a method calls itself or a later one")?;
                        self.usage.methods[index] = true;
                    }
                }
                call.site = None;
                if callee.has_precondition() {
                    let in_entry = self.method + 1 == self.tree.methods.len();
                    require(in_entry, "only the entry calls a method that has a precondition")?;
                    call.site = Some(self.usage.call_sites);
                    self.usage.call_sites = (self.usage.call_sites.checked_add(1))
                        .ok_or(Invalid("there are too many calls"))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
