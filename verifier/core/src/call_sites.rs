//! Finds the calls to methods with preconditions. Each is a claim, so silence is never a proof.

use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, ExpressionId, ExpressionKind};
use sharpgate_csharp::symbols::{MethodId, MethodKind, Parameter};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_lower::{ClauseKind, Contracts, called_name, is_nested_function};

use crate::claim::{Claim, Question};
use crate::{ClaimKind, Reason};

/// The names under which an unresolved call might reach a precondition.
pub(crate) struct Guarded {
    names: BTreeSet<String>,
    has_constructor: bool,
    /// Those of the names that can be called without arguments.
    nullary_names: BTreeSet<String>,
}

impl Guarded {
    pub(crate) fn new(code: &Compilation, contracts: &Contracts) -> Self {
        let methods = || contracts.with_preconditions().map(|id| &code[id]);
        let nodes = code.trees().iter().flat_map(|tree| tree.root().descendants());
        let local_functions =
            nodes.filter(|&node| is_precondition_by_name(node)).filter_map(|node| {
                node.ancestors().find(|&outer| is_nested_function(outer))?.field("name")
            });
        let local_names = local_functions.map(|name| name.identifier().into_owned());
        Self {
            names: methods().map(|method| method.name.clone()).chain(local_names).collect(),
            nullary_names: methods()
                .filter(|method| method.parameters.iter().all(Parameter::is_optional))
                .map(|method| method.name.clone())
                .collect(),
            has_constructor: methods().any(|method| method.kind == MethodKind::Constructor),
        }
    }
}

fn is_precondition_by_name(node: Node<'_>) -> bool {
    match node.kind() {
        "invocation_expression" => ClauseKind::spelled_by(node) == Some(ClauseKind::Requires),
        "attribute" => node
            .field("name")
            .is_some_and(|name| matches!(&*called_name(name), "NotNull" | "Positive" | "InRange")),
        _ => false,
    }
}

/// The call sites of one file.
pub(crate) struct CallSites<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    guarded: &'c Guarded,
    resolved: BTreeSet<Span>,
    /// Calls that the compiler drops, with all the calls in their arguments. None overlap.
    erased: BTreeSet<Span>,
}

impl<'c> CallSites<'c> {
    pub(crate) fn new(
        code: &'c Compilation,
        contracts: &'c Contracts,
        guarded: &'c Guarded,
    ) -> Self {
        Self { code, contracts, guarded, resolved: BTreeSet::new(), erased: BTreeSet::new() }
    }

    fn is_erased(&self, span: Span) -> bool {
        let latest = self.erased.range(..=Span { start: span.start, end: u32::MAX }).next_back();
        latest.is_some_and(|call| call.contains(span))
    }

    pub(crate) fn in_method(&mut self, method: MethodId) -> Vec<Claim> {
        if self.guarded.names.is_empty() {
            return Vec::new();
        }
        let (code, body) = (self.code, self.code.bind(method));
        // An outer call is bound after those inside it.
        for (id, call) in body.calls().collect::<Vec<_>>().into_iter().rev() {
            self.resolved.insert(body[id].span);
            if call.is_erased && !self.is_erased(body[id].span) {
                self.erased.insert(body[id].span);
            }
        }
        let syntax =
            code[method].declaration.into_iter().flat_map(|node| code.node(node).descendants());
        let quotable =
            syntax.filter(|node| matches!(node.kind(), "lambda_expression" | "query_expression"));
        let quotable: Vec<Span> = quotable.map(Node::span).collect();
        let mut spans = BTreeSet::new();
        let mut claims = Vec::new();
        for (call, callee) in callees(code, &body) {
            let span = body[call].span;
            if self.contracts.of(callee).has_precondition()
                && !self.is_erased(span)
                && spans.insert(span)
            {
                let may_be_quoted = quotable.iter().any(|outer| outer.contains(span));
                let question = Question::Precondition {
                    callee: code[callee].name.clone(),
                    call,
                    may_be_quoted,
                };
                claims.push(Claim { kind: ClaimKind::Precondition, span, question });
            }
        }
        claims
    }

    /// The claim of a call that was not resolved, if its name says that it may have one.
    pub(crate) fn unresolved(&self, node: Node<'_>) -> Option<Claim> {
        let is_guarded = |name: Node<'_>| self.guarded.names.contains(&*called_name(name));
        let may_be_guarded = match node.kind() {
            "invocation_expression" => is_guarded(node.field("function")?),
            "object_creation_expression" if !has_arguments(node) => {
                self.guarded.nullary_names.contains(&*called_name(node.field("type")?))
            }
            "object_creation_expression" => is_guarded(node.field("type")?),
            "implicit_object_creation_expression" => {
                self.guarded.has_constructor
                    && (has_arguments(node) || !self.guarded.nullary_names.is_empty())
            }
            "constructor_initializer" if node.child_of_kind("this").is_some() => {
                is_guarded(node.parent()?)
            }
            "constructor_initializer" => {
                let bases = node.ancestors().find_map(|outer| outer.child_of_kind("base_list"));
                bases?.named_children().any(is_guarded)
            }
            "base_list" => {
                let first = node.named_children().next()?;
                node.descendants().any(|part| part.kind() == "argument_list")
                    && is_guarded(first.field("type").unwrap_or(first))
            }
            _ => false,
        };
        let span = node.span();
        (may_be_guarded && !self.resolved.contains(&span) && !self.is_erased(span)).then(|| {
            let why = "The call does not resolve, and a method of its name has a precondition.";
            Claim {
                kind: ClaimKind::Precondition,
                span,
                question: Question::Unanswerable(Reason::UnsupportedExpression, why.to_owned()),
            }
        })
    }
}

fn has_arguments(creation: Node<'_>) -> bool {
    creation
        .child_of_kind("argument_list")
        .is_some_and(|list| list.named_children().next().is_some())
}

/// Every method, constructor and property accessor that a body calls.
fn callees(code: &Compilation, body: &Body) -> Vec<(ExpressionId, MethodId)> {
    let (mut assigned, mut updated) = (BTreeSet::new(), BTreeSet::new());
    for (_, expression) in body.expressions() {
        match expression.kind {
            ExpressionKind::Assign { target, .. } => assigned.insert(target),
            ExpressionKind::Update { target, .. } | ExpressionKind::AssignIfNull { target, .. } => {
                updated.insert(target)
            }
            _ => continue,
        };
    }
    let mut callees: Vec<(ExpressionId, MethodId)> =
        body.calls().map(|(id, call)| (id, call.method)).collect();
    for (id, expression) in body.expressions() {
        if let ExpressionKind::Property { property, .. } = expression.kind {
            let getter = code[property].getter.filter(|_| !assigned.contains(&id));
            let setter =
                code[property].setter.filter(|_| assigned.contains(&id) || updated.contains(&id));
            callees.extend(getter.into_iter().chain(setter).map(|accessor| (id, accessor)));
        }
    }
    callees
}
