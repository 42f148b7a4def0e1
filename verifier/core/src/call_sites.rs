//! Finds the calls to methods with preconditions. Each is a claim, so silence is never a proof.

use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, ExpressionId, ExpressionKind};
use sharpgate_csharp::symbols::MethodId;
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_ir::Site;
use sharpgate_lower::Contracts;

use crate::claim::{Claim, Question};
use crate::execution::{Execution, doubtful_parts};
use crate::guarded::{Guarded, is_assigned};
use crate::unwritten_calls::UnwrittenCalls;
use crate::{ClaimKind, Reason};

const UNRESOLVED: &str = "The call does not resolve, and a method of its name has a precondition.";
const UNWRITTEN: &str =
    "This may call a method that has a precondition, in a way that is not modelled.";

/// The call sites of one file.
pub(crate) struct CallSites<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    guarded: &'c Guarded<'c>,
    unwritten: UnwrittenCalls<'c>,
    file: usize,
    /// The calls and reads, and the targets of assignments, whose meaning is known.
    resolved: BTreeSet<Span>,
    resolved_targets: BTreeSet<Span>,
    /// The tokens of the statements and initializers that are bound whole.
    desugared: BTreeSet<Span>,
    /// Calls that the compiler drops and lambdas that it quotes, with all in them. None overlap.
    erased: BTreeSet<Span>,
    /// Where an Unknown has been claimed already.
    open: BTreeSet<Span>,
    /// Values of delegate types that have a precondition.
    delegates: BTreeSet<Span>,
}

impl<'c> CallSites<'c> {
    pub(crate) fn new(
        code: &'c Compilation,
        contracts: &'c Contracts,
        guarded: &'c Guarded<'c>,
        file: usize,
    ) -> Self {
        let [resolved, resolved_targets, desugared, erased, open, delegates] = Default::default();
        let unwritten = UnwrittenCalls::new(code, contracts);
        Self {
            code,
            contracts,
            guarded,
            unwritten,
            file,
            resolved,
            resolved_targets,
            desugared,
            erased,
            open,
            delegates,
        }
    }

    fn is_erased(&self, span: Span) -> bool {
        let latest = self.erased.range(..=Span { start: span.start, end: u32::MAX }).next_back();
        latest.is_some_and(|call| call.contains(span))
    }

    pub(crate) fn in_method(&mut self, method: MethodId) -> Vec<Claim> {
        if self.guarded.is_empty() {
            return Vec::new();
        }
        let (code, body) = (self.code, self.code.bind(method));
        let settled =
            body.calls().filter(|(_, call)| !self.guarded.may_be_guarded_elsewhere(call.method));
        self.resolved.extend(settled.map(|(id, _)| body[id].span));
        self.desugared.extend(body.desugared());
        let delegates = body.expressions().filter(|it| self.guarded.is_guarded_delegate(&it.1.ty));
        self.delegates.extend(delegates.map(|it| it.1.span));
        let mut unsure = Vec::new();
        for (span, execution) in doubtful_parts(code, &self.contracts.spellings, method, &body) {
            if execution == Execution::Unsure {
                unsure.push(span);
            } else if !self.is_erased(span) {
                self.erased.insert(span);
            }
        }
        let mut spans = BTreeSet::new();
        let mut claims = Vec::new();
        for (call, callee) in self.callees(&body) {
            let span = body[call].span;
            if self.contracts.of(callee).has_precondition()
                && !self.is_erased(span)
                && spans.insert(span)
            {
                let may_not_run = unsure.iter().any(|outer| outer.contains(span));
                let callee = code[callee].name.clone();
                claims.push(self.claim(span, Question::Precondition { callee, call, may_not_run }));
            }
        }
        let conversions = self.unwritten.read(&body);
        claims.extend(conversions.into_iter().filter_map(|span| self.open_claim(span, UNWRITTEN)));
        claims
    }

    /// The claim of a call that was not resolved, if its name or form says that it may have one.
    pub(crate) fn unresolved(&mut self, node: Node<'_>) -> Option<Claim> {
        let span = node.span();
        // The calls that the compiler adds stand at a token.
        let token = match node.kind() {
            "foreach_statement" => node.child_of_kind("in"),
            "initializer_expression" => node.child_of_kind("{"),
            _ => None,
        };
        if token.is_some_and(|token| self.desugared.contains(&token.span())) {
            return None;
        }
        if (self.guarded.may_be_called_by(node) && !self.resolved.contains(&span))
            || (self.guarded.may_be_set_by(node) && !self.resolved_targets.contains(&span))
        {
            return self.open_claim(span, UNRESOLVED);
        }
        let invoked = node.field("function").filter(|_| node.kind() == "invocation_expression");
        if invoked.is_some_and(|function| self.delegates.contains(&function.span())) {
            return self.open_claim(span, UNWRITTEN);
        }
        let known = if is_assigned(node) { &self.resolved_targets } else { &self.resolved };
        if node.kind() == "element_access_expression" && known.contains(&span) {
            return None;
        }
        self.open_claim(self.unwritten.in_node(node)?, UNWRITTEN)
    }

    fn open_claim(&mut self, span: Span, why: &str) -> Option<Claim> {
        let question = Question::Unanswerable(Reason::UnsupportedExpression, why.to_owned());
        (!self.is_erased(span) && self.open.insert(span)).then(|| self.claim(span, question))
    }

    fn claim(&self, span: Span, question: Question) -> Claim {
        Claim { kind: ClaimKind::Precondition, site: Site { file: self.file, span }, question }
    }

    /// Every method, constructor and accessor that a body is known to call.
    fn callees(&mut self, body: &Body) -> Vec<(ExpressionId, MethodId)> {
        let (mut assigned, mut updated) = (BTreeSet::new(), BTreeSet::new());
        for (_, expression) in body.expressions() {
            match expression.kind {
                ExpressionKind::Assign { target, .. } => assigned.insert(target),
                ExpressionKind::Update { target, .. }
                | ExpressionKind::AssignIfNull { target, .. } => updated.insert(target),
                _ => continue,
            };
        }
        let mut callees: Vec<(ExpressionId, MethodId)> =
            body.calls().map(|(id, call)| (id, call.method)).collect();
        for (id, expression) in body.expressions() {
            let is_assigned = assigned.contains(&id);
            let is_written = is_assigned || updated.contains(&id);
            // An override inherits the accessor that it leaves out.
            let mut accessors =
                |getter: Option<MethodId>, setter: Option<MethodId>, has_field: bool| {
                    callees.extend(getter.filter(|_| !is_assigned).map(|get| (id, get)));
                    callees.extend(setter.filter(|_| is_written).map(|set| (id, set)));
                    (getter.is_some() || is_assigned, is_written && (setter.is_some() || has_field))
                };
            let (is_read_known, is_write_known) = match expression.kind {
                ExpressionKind::Property { property, .. } => {
                    let symbol = &self.code[property];
                    accessors(symbol.getter, symbol.setter, symbol.backing_field.is_some())
                }
                ExpressionKind::Indexer(ref call) => {
                    accessors(Some(call.method), self.code[call.method].setter, false)
                }
                ExpressionKind::Field { .. }
                | ExpressionKind::Variable(_)
                | ExpressionKind::Constant(_)
                | ExpressionKind::ArrayLength(_) => (true, true),
                _ => continue,
            };
            // The variable that holds a new object has the span of the creation.
            let is_named = !matches!(expression.kind, ExpressionKind::Variable(_));
            self.resolved.extend((is_read_known && is_named).then_some(expression.span));
            self.resolved_targets.extend(is_write_known.then_some(expression.span));
        }
        callees
    }
}
