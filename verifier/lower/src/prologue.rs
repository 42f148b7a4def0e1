//! Finds the calls to `Contract`, and checks that each stands where it may.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, ExpressionId};
use sharpgate_csharp::symbols::{CONTRACT_NAMESPACE, MethodId, Type, TypeId};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_ir::Site;

use crate::annotations::Api;
use crate::contract::Form;
use crate::{Clause, ClauseKind, Problem, Spellings, called_name};

pub(crate) const MISPLACED: &str =
    "A clause must be a statement of its own, with only other clauses before it in the body.";

/// An invocation that has the name of a member of `Contract`, and is not known to be another's.
struct Mention<'c> {
    node: Node<'c>,
    api: Api,
    /// Its argument, if it is bound and has one.
    argument: Option<ExpressionId>,
    ty: Type,
}

/// The mentions in one method, or those outside all methods.
struct Mentions<'c> {
    code: &'c Compilation,
    method: Option<MethodId>,
    by_span: BTreeMap<Span, Mention<'c>>,
}

/// The written clauses of a file's methods. Those of other callables are only checked.
pub(crate) fn clauses(
    code: &Compilation,
    spellings: &Spellings,
    file: usize,
    problems: &mut BTreeSet<Problem>,
) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for (method, nodes) in spelled_by_method(code, file) {
        let mentions = Mentions::resolve(code, spellings, file, method, &nodes);
        for mention in mentions.by_span.values() {
            let site = Site { file, span: mention.node.span() };
            let mut report = |message| problems.insert(Problem::new("SP0024", site, message));
            let Some(kind) = ClauseKind::spelled_by(mention.node) else {
                mentions.misuse(mention).map(report);
                continue;
            };
            match (mentions.owner(mention.node), mentions.form(mention)) {
                (Some(source), form) => {
                    clauses.push(Clause { kind, site, source, form, is_attribute: false })
                }
                (None, form) => _ = (form == Form::Misplaced).then(|| report(MISPLACED)),
            }
        }
    }
    clauses
}

fn spelled_by_method(code: &Compilation, file: usize) -> BTreeMap<Option<MethodId>, Vec<Node<'_>>> {
    let with_body = code.methods_in(file).iter().filter(|&&id| code[id].body.is_some());
    let methods: BTreeMap<Span, MethodId> =
        with_body.filter_map(|&id| Some((code.node(code[id].declaration?).span(), id))).collect();
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for node in code.trees()[file].root().descendants() {
        if node.kind() == "invocation_expression"
            && (ClauseKind::spelled_by(node).is_some()
                || calls(node, "Result")
                || calls(node, "Old"))
        {
            let mut around = std::iter::once(node).chain(node.ancestors());
            let method = around.find_map(|outer| methods.get(&outer.span()).copied());
            found.entry(method).or_default().push(node);
        }
    }
    found
}

fn calls(invocation: Node<'_>, name: &str) -> bool {
    invocation.field("function").is_some_and(|function| called_name(function) == name)
}

impl<'c> Mentions<'c> {
    fn resolve(
        code: &'c Compilation,
        spellings: &Spellings,
        file: usize,
        method: Option<MethodId>,
        nodes: &[Node<'c>],
    ) -> Self {
        let body = method.map_or_else(Body::default, |method| code.bind(method));
        let bound: BTreeMap<Span, _> = body.calls().map(|it| (body[it.0].span, it)).collect();
        let api_of = |class: TypeId| match code.is_contract_type(class) {
            true => Some(Api::Genuine),
            false => {
                code[class].full_name.starts_with(CONTRACT_NAMESPACE).then_some(Api::LookAlike)
            }
        };
        let mention = |&node: &Node<'c>| {
            let (api, argument, ty) = match bound.get(&node.span()) {
                Some(&(id, call)) => {
                    let argument = call.arguments.first().map(|argument| argument.1);
                    (api_of(code[call.method].owner)?, argument, body[id].ty.clone())
                }
                None if spellings.may_call_contract(node) => {
                    let receiver = node.field("function")?.field("expression");
                    let ty =
                        receiver.map(|it| code.resolve_type(code.scope_around(file, node), it));
                    let class = ty.and_then(|ty| code.definition(&ty));
                    (class.map_or(Some(Api::Unresolved), api_of)?, None, Type::Unknown)
                }
                None => return None,
            };
            Some((node.span(), Mention { node, api, argument, ty }))
        };
        Self { code, method, by_span: nodes.iter().filter_map(mention).collect() }
    }

    /// The method, unless the node is in a function of its own.
    fn owner(&self, node: Node<'_>) -> Option<MethodId> {
        self.method.filter(|_| !node.ancestors().any(Node::is_nested_function))
    }

    fn form(&self, clause: &Mention<'_>) -> Form {
        let as_clause = |statement: Node<'_>| {
            let call = statement.children().next().filter(|_| is_expression(statement))?;
            ClauseKind::spelled_by(call).and(self.by_span.get(&call.span()))
        };
        let earlier: Option<Vec<&Mention<'_>>> =
            statements_before(clause.node).and_then(|all| all.into_iter().map(as_clause).collect());
        match (clause.api, earlier, clause.argument) {
            (Api::LookAlike, ..) => Form::LookAlike,
            (Api::Genuine, None, _) => Form::Misplaced,
            // A call that is not SharpProof's is not erased, and may change what the clause reads.
            (Api::Genuine, Some(earlier), Some(condition))
                if earlier.iter().all(|it| it.api == Api::Genuine) =>
            {
                Form::Condition(condition)
            }
            _ => Form::Unusable("a `Contract` that is not known to be SharpProof's"),
        }
    }

    /// What is wrong with a call to `Result` or `Old`.
    fn misuse(&self, ghost: &Mention<'_>) -> Option<&'static str> {
        let is_inside = |name: &str| {
            let mut around = ghost.node.ancestors().filter_map(|it| self.by_span.get(&it.span()));
            around.any(|outer| calls(outer.node, name))
        };
        let returned = self.owner(ghost.node).map(|method| &self.code[method].return_type);
        let is_mistyped = |ty: &Type| ty.is_known() && ghost.ty.is_known() && *ty != ghost.ty;
        if ghost.api != Api::Genuine {
            None
        } else if !is_inside("Ensures") {
            Some("'Result' and 'Old' may only be used inside 'Ensures'.")
        } else if is_inside("Old") {
            Some("'Result' and 'Old' may not be used inside 'Old'.")
        } else if calls(ghost.node, "Result") && returned.is_some_and(is_mistyped) {
            Some("The type argument of 'Result' must be the type that the callable returns.")
        } else {
            None
        }
    }
}

fn is_expression(statement: Node<'_>) -> bool {
    statement.kind() == "expression_statement"
}

/// `None` unless the call is one of the outermost statements of a function.
fn statements_before(call: Node<'_>) -> Option<Vec<Node<'_>>> {
    let statement = call.parent()?;
    if matches!(statement.kind(), "arrow_expression_clause" | "lambda_expression") {
        return Some(Vec::new());
    }
    let holder = statement.parent().filter(|_| is_expression(statement))?;
    let outer = holder.parent()?;
    let all: Vec<Node<'_>> = match holder.kind() {
        "global_statement" => {
            outer.children_of_kind("global_statement").flat_map(Node::named_children).collect()
        }
        "block" if outer.is_nested_function() || outer.kind().ends_with("_declaration") => {
            holder.named_children().take_while(|&other| other != statement).collect()
        }
        _ => return None,
    };
    Some(all.into_iter().take_while(|&other| other != statement).collect())
}
