//! Binds bodies: resolves names, picks overloads and operators, and folds constants.
//!
//! The binder is total. What it does not model, or cannot be sure of, becomes an `Unsupported`
//! node of unknown type, and that spreads to everything whose meaning depends on it.

mod arguments;
mod attributes;
mod calls;
mod conditional_access;
mod constants;
mod conversions;
mod creation;
mod exceptions;
mod expressions;
mod extensions;
mod facts;
mod fold;
mod foreach;
mod inference;
mod names;
mod operators;
mod overloads;
mod patterns;
mod reals;
mod statements;
mod switches;
mod text;
mod tree;
mod unsupported;

use std::collections::{BTreeMap, BTreeSet};

pub use tree::*;

use crate::Constant;
use crate::symbols::{Compilation, FieldId, MethodId, MethodKind, Scope, Type};
use crate::syntax::{Node, Span};

struct Binder<'c> {
    code: &'c Compilation,
    scope: Scope,
    body: Body,
    /// The locals and parameters in scope, innermost last, and the order to retire them in.
    visible: BTreeMap<String, Vec<VariableId>>,
    declared: Vec<VariableId>,
    /// Names that anything but a plain declaration declares, anywhere in the member. Unless it has
    /// been bound, its scope is not known, so such a name means a visible variable or nothing.
    unsure_names: BTreeSet<String>,
    /// Inside a lambda or a local function, where a name can hide a visible variable.
    in_function: bool,
    /// What the `.` of the nearest `?.` applies to.
    tested_receiver: Option<ExpressionId>,
    checked: bool,
    has_this: bool,
    /// In an enum member's value, enum constants have their underlying type.
    in_enum_member: bool,
    /// In a constant, a default value or an attribute's argument.
    in_declaration: bool,
    return_type: Type,
    switch_type: Type,
    /// Constants that were needed before they had been evaluated.
    awaited: Vec<FieldId>,
}

#[doc(hidden)]
impl Compilation {
    pub fn bind(&self, method: MethodId) -> Body {
        let symbol = &self[method];
        let mut binder = Binder::new(self, symbol.scope);
        binder.has_this = !symbol.is_static;
        binder.return_type = symbol.return_type.clone();
        for parameter in &symbol.parameters {
            let token = parameter.name_token.map(|token| self.node(token).span());
            binder.declare(parameter.name.clone(), parameter.ty.clone(), token);
        }
        if let Some(declaration) = symbol.declaration {
            binder.find_unsure_names(method, self.node(declaration));
        }
        if symbol.kind == MethodKind::Constructor {
            binder.body.constructor_call = binder.constructor_call(method);
        }
        if let Some(body) = symbol.body.map(|body| self.node(body)) {
            binder.body.statements = match symbol.kind {
                MethodKind::Initializer(field) => vec![binder.field_initializer(field, body)],
                _ => binder.function_body(body),
            };
        }
        binder.body
    }
}

impl<'c> Binder<'c> {
    fn new(code: &'c Compilation, scope: Scope) -> Self {
        Self {
            code,
            scope,
            body: Body::default(),
            visible: BTreeMap::new(),
            declared: Vec::new(),
            unsure_names: BTreeSet::new(),
            in_function: false,
            tested_receiver: None,
            checked: code.is_checked && scope.file.is_some(),
            has_this: false,
            in_enum_member: false,
            in_declaration: false,
            return_type: Type::Unknown,
            switch_type: Type::Unknown,
            awaited: Vec::new(),
        }
    }

    fn for_declaration(code: &'c Compilation, scope: Scope) -> Self {
        Self { in_declaration: true, ..Self::new(code, scope) }
    }

    fn add(&mut self, kind: ExpressionKind, ty: Type, span: Span) -> ExpressionId {
        self.body.expressions.push(Expression { kind, ty, span });
        ExpressionId(self.body.expressions.len() - 1)
    }

    fn constant(&mut self, value: Constant, ty: Type, span: Span) -> ExpressionId {
        self.add(ExpressionKind::Constant(value), ty, span)
    }

    fn type_of(&self, id: ExpressionId) -> Type {
        self.body[id].ty.clone()
    }

    fn constant_of(&self, id: ExpressionId) -> Option<&Constant> {
        match &self.body[id].kind {
            ExpressionKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    fn written_type(&mut self, node: Option<Node<'_>>) -> Type {
        let Some(node) = node else { return Type::Unknown };
        self.body.notes.type_syntax.push(self.scope.refer(node));
        let mut names = node.descendants().filter(|part| part.kind() == "identifier");
        if names.any(|name| self.unsure_names.contains(&*name.identifier())) {
            self.body.notes.type_syntax.pop();
            return Type::Unknown;
        }
        self.code.resolve_type(self.scope, node)
    }

    fn refer(&mut self, token: Node<'_>, referent: Referent) {
        self.body.notes.references.push((token.span(), referent));
    }

    fn declare(&mut self, name: String, ty: Type, declaration: Option<Span>) -> VariableId {
        let id = VariableId(self.body.variables.len());
        self.visible.entry(name.clone()).or_default().push(id);
        self.declared.push(id);
        self.body.variables.push(Variable {
            name,
            ty,
            declaration,
            is_readonly: false,
            constant: None,
        });
        id
    }

    /// Declares the variable that a token names, and gives an expression for it.
    fn declare_named(&mut self, name: Node<'_>, ty: Type) -> (VariableId, ExpressionId) {
        let id = self.declare(name.identifier().into_owned(), ty.clone(), Some(name.span()));
        self.refer(name, Referent::Variable(id));
        (id, self.add(ExpressionKind::Variable(id), ty, name.span()))
    }

    /// Evaluates a value into a hidden variable. Gives the assignment, and then the variable.
    fn hold(&mut self, value: ExpressionId, span: Span) -> (ExpressionId, ExpressionId) {
        let (_, held) = self.hidden_variable(self.type_of(value), span);
        (self.assign(held, value, span), held)
    }

    /// Has the value of the last step. Unlike its parts, it is never a constant or a variable.
    fn sequence(&mut self, steps: Vec<ExpressionId>, span: Span) -> ExpressionId {
        let ty = steps.last().map_or(Type::Void, |&last| self.type_of(last));
        match steps.iter().all(|&step| self.body[step].ty != Type::Unknown) {
            true => self.add(ExpressionKind::Sequence(steps), ty, span),
            false => self.give_up(&steps, |_| String::new(), span),
        }
    }

    /// An operator on two `bool`s or a comparison, which the compiler adds and never folds.
    fn test(
        &mut self,
        operator: BinaryOperator,
        [left, right]: [ExpressionId; 2],
        span: Span,
    ) -> ExpressionId {
        self.add(ExpressionKind::Binary { operator, left, right, checked: false }, Type::Bool, span)
    }

    /// A variable that no source name can reach, and an expression that reads it.
    fn hidden_variable(&mut self, ty: Type, span: Span) -> (VariableId, ExpressionId) {
        let id = self.declare(String::new(), ty.clone(), None);
        (id, self.add(ExpressionKind::Variable(id), ty, span))
    }

    fn in_new_scope<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.declared.len();
        let result = bind(self);
        for id in self.declared.split_off(outer) {
            self.visible.get_mut(&self.body.variables[id.0].name).and_then(Vec::pop);
        }
        result
    }

    /// Binds in the overflow context that a `checked` or `unchecked` construct opens.
    fn in_context_of<T>(&mut self, node: Node<'_>, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.checked, node.child_of_kind("checked").is_some());
        let result = bind(self);
        self.checked = outer;
        result
    }
}
