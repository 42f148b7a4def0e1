//! Written arguments, and how each is passed.

use super::*;
use crate::symbols::{Parameter, Passing};

#[derive(Clone, Copy)]
pub(super) struct Argument<'t> {
    pub name: Option<Node<'t>>,
    pub value: ExpressionId,
    pub passing: Passing,
    /// An `out var` or a discard, which takes its parameter's type.
    pub inferred: Option<VariableId>,
}

impl Argument<'_> {
    pub(super) fn plain(value: ExpressionId) -> Self {
        Self { name: None, value, passing: Passing::Value, inferred: None }
    }
}

impl Binder<'_> {
    pub(super) fn arguments<'t>(&mut self, list: Node<'t>) -> Vec<Argument<'t>> {
        list.children_of_kind("argument").map(|argument| self.argument(argument)).collect()
    }

    fn argument<'t>(&mut self, node: Node<'t>) -> Argument<'t> {
        let words = [("ref", Passing::Ref), ("out", Passing::Out), ("in", Passing::In)];
        let word = words.into_iter().find(|word| node.child_of_kind(word.0).is_some());
        let (passing, written) =
            (word.map_or(Passing::Value, |it| it.1), node.children().next_back());
        let (inferred, value) = match written.filter(|_| passing == Passing::Out) {
            Some(it) if it.kind() == "declaration_expression" => self.out_variable(it),
            Some(it) if self.is_discard(it) => {
                let (id, value) = self.hidden_variable(Type::Unknown, it.span());
                (Some(id), value)
            }
            _ => (None, self.expression(written)),
        };
        Argument { name: node.field("name"), value, passing, inferred }
    }

    fn out_variable(&mut self, node: Node<'_>) -> (Option<VariableId>, ExpressionId) {
        let is_inferred = node.field("type").is_some_and(|ty| self.means_var(ty));
        let ty = if is_inferred { Type::Unknown } else { self.written_type(node.field("type")) };
        let (id, value) = match node.field("name").filter(|name| name.text() != "_") {
            Some(name) => self.declare_named(name, ty),
            None => self.hidden_variable(ty, node.span()),
        };
        (is_inferred.then_some(id), value)
    }

    /// Whether a parameter of this type takes the argument.
    pub(super) fn takes(
        &self,
        parameter: &Parameter,
        ty: &Type,
        argument: &Argument<'_>,
    ) -> Option<bool> {
        let own = &self.body[argument.value].ty;
        match (parameter.passing, argument.passing) {
            (Passing::Value | Passing::In, Passing::Value) => {
                match self.accepts(ty, argument.value) {
                    Some(false) if self.arms_may_convert(ty, argument.value) => None,
                    answer => answer,
                }
            }
            (Passing::RefReadonly, _) | (Passing::In, Passing::Ref) => None,
            (wanted, given) if wanted != given => Some(false),
            _ if argument.inferred.is_some() => ty.is_known().then_some(true),
            _ => (ty.is_known() && own.is_known()).then(|| ty == own),
        }
    }

    /// The argument as its parameter gets it.
    pub(super) fn pass(
        &mut self,
        parameter: &Parameter,
        ty: &Type,
        argument: &Argument<'_>,
    ) -> ExpressionId {
        let (mut value, span) = (argument.value, self.body[argument.value].span);
        if let Some(variable) = argument.inferred {
            self.body.variables[variable.0].ty = ty.clone();
            self.body.expressions[value.0].ty = ty.clone();
        }
        match (parameter.passing, argument.passing) {
            (Passing::Value, Passing::Value) => return self.convert(value, ty),
            (Passing::In, Passing::Value) => value = self.convert(value, ty),
            _ if self.takes(parameter, ty, argument) == Some(true) => {}
            _ => return self.give_up(&[value], |_| "this argument by reference".to_owned(), span),
        }
        match self.body[value].ty {
            Type::Unknown => value,
            _ => self.add(ExpressionKind::Reference(value), ty.clone(), span),
        }
    }
}
