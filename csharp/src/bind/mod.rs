//! Binds bodies: resolves names, picks overloads and operators, and folds constants.
//!
//! The binder is total. What it does not model, or cannot be sure of, becomes an `Unsupported`
//! node of unknown type, and that spreads to everything whose meaning depends on it.

mod attributes;
mod calls;
mod constants;
mod conversions;
mod creation;
mod expressions;
mod facts;
mod fold;
mod names;
mod operators;
mod overloads;
mod statements;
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
    /// Names declared by unsupported constructs anywhere in the member. Their scopes are not
    /// tracked, so no use of such a name is resolved.
    unsure_names: BTreeSet<String>,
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
            let ty = if parameter.by_reference { Type::Unknown } else { parameter.ty.clone() };
            binder.declare(parameter.name.clone(), ty, token);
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
            checked: code.is_checked,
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
        self.body.variables.push(Variable { name, ty, declaration, constant: None });
        id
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
