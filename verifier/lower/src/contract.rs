//! Finds the clauses and value attributes that make up each method's contract.
//!
//! Anything that looks like a clause and cannot be used as one is kept as `Unusable`, so that it
//! shows up as an Unknown instead of vanishing.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::bind::{AttributeValue, Body, ExpressionId, ExpressionKind, StatementKind};
use sharpgate_csharp::symbols::{Attribute, CONTRACT_NAMESPACE, MethodId, Type};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_csharp::{Compilation, Constant};

use crate::{Spellings, called_name, is_nested_function};

#[derive(Default)]
pub struct Contract {
    /// Parameter attributes first, then clauses in source order, then return attributes.
    pub clauses: Vec<Clause>,
}

pub struct Clause {
    pub kind: ClauseKind,
    pub span: Span,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Requires,
    Assume,
    Ensures,
}

pub(crate) enum Form {
    Condition(ExpressionId),
    /// On the parameter at this position, or on the result.
    NotNull(Option<usize>),
    Range {
        subject: Option<usize>,
        minimum: i128,
        maximum: i128,
    },
    Unusable(&'static str),
}

/// The contracts of a whole compilation.
pub struct Contracts {
    by_method: BTreeMap<MethodId, Contract>,
    empty: Contract,
    pub spellings: Spellings,
}

impl Contracts {
    pub fn read(code: &Compilation) -> Self {
        let spellings = Spellings::read(code);
        let companions = companion_names(code, &spellings);
        let methods = (0..code.trees().len()).flat_map(|file| code.methods_in(file));
        let by_method = methods
            .map(|&method| (method, read_contract(code, method, &spellings, &companions)))
            .filter(|(_, contract)| !contract.clauses.is_empty());
        Self { by_method: by_method.collect(), empty: Contract::default(), spellings }
    }

    pub fn of(&self, method: MethodId) -> &Contract {
        self.by_method.get(&method).unwrap_or(&self.empty)
    }

    pub fn with_preconditions(&self) -> impl Iterator<Item = MethodId> {
        self.by_method.iter().filter(|(_, contract)| contract.has_precondition()).map(|(&id, _)| id)
    }
}

impl Contract {
    pub fn of_kind(&self, kind: ClauseKind) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(move |clause| clause.kind == kind)
    }

    pub fn has_precondition(&self) -> bool {
        self.of_kind(ClauseKind::Requires).next().is_some()
    }
}

impl ClauseKind {
    /// The clause that an invocation is by its name, whatever it resolves to.
    pub fn spelled_by(invocation: Node<'_>) -> Option<Self> {
        match &*called_name(invocation.field("function")?) {
            "Requires" => Some(Self::Requires),
            "Assume" => Some(Self::Assume),
            "Ensures" => Some(Self::Ensures),
            _ => None,
        }
    }
}

/// The simple names of `[ContractFor]` classes and of their targets.
fn companion_names(code: &Compilation, spellings: &Spellings) -> BTreeSet<String> {
    let nodes = code.trees().iter().flat_map(|tree| tree.root().descendants());
    let attributes = nodes.filter(|node| {
        node.kind() == "attribute"
            && spellings.attribute_meanings(*node).iter().any(|name| name == "ContractFor")
    });
    let names = attributes.flat_map(|attribute| {
        let targets = attribute.descendants().filter_map(|node| node.field("type"));
        targets.chain(attribute.ancestors().nth(1).and_then(|class| class.field("name")))
    });
    names.flat_map(|name| spellings.meanings(name)).collect()
}

fn read_contract(
    code: &Compilation,
    method: MethodId,
    spellings: &Spellings,
    companions: &BTreeSet<String>,
) -> Contract {
    let symbol = &code[method];
    let mut clauses = Vec::new();
    for (at, parameter) in symbol.parameters.iter().enumerate() {
        let attributes = parameter.attributes.iter();
        clauses.extend(attributes.filter_map(|a| value_attribute(code, method, a, Some(at))));
    }
    clauses.extend(written_clauses(code, method, spellings));
    let on_result = symbol.attributes.iter().filter(|attribute| attribute.on_return);
    clauses
        .extend(on_result.filter_map(|attribute| value_attribute(code, method, attribute, None)));
    if companions.contains(&code[symbol.owner].name) {
        const WHY: &str = "a `ContractFor` companion";
        clauses.iter_mut().for_each(|clause| clause.form = Form::Unusable(WHY));
        let span = code.node(symbol.name_token).span();
        clauses.push(Clause { kind: ClauseKind::Assume, span, form: Form::Unusable(WHY) });
    }
    Contract { clauses }
}

fn value_attribute(
    code: &Compilation,
    method: MethodId,
    attribute: &Attribute,
    subject: Option<usize>,
) -> Option<Clause> {
    let (symbol, class) = (&code[method], attribute.class?);
    let name = code[class].full_name.strip_prefix(CONTRACT_NAMESPACE)?;
    let ty = subject.map_or(&symbol.return_type, |at| &symbol.parameters[at].ty);
    let range = match name {
        ".NotNullAttribute" => None,
        ".PositiveAttribute" => Some(Some((1, i128::MAX))),
        ".InRangeAttribute" => Some(range_arguments(code, method, attribute)),
        _ => return None,
    };
    let form = match (range, ty) {
        _ if !code.is_contract_type(class) => Form::Unusable("a look-alike of SharpProof's API"),
        (None, _) if code.is_reference(ty) => Form::NotNull(subject),
        (Some(Some((minimum, maximum))), Type::Integer(_)) => {
            Form::Range { subject, minimum, maximum }
        }
        (Some(None), _) => Form::Unusable("a range that is empty or not constant"),
        _ => Form::Unusable("a value attribute on a type that it does not fit"),
    };
    let kind = if subject.is_some() { ClauseKind::Requires } else { ClauseKind::Ensures };
    Some(Clause { kind, span: code.node(attribute.node).span(), form })
}

fn range_arguments(
    code: &Compilation,
    method: MethodId,
    attribute: &Attribute,
) -> Option<(i128, i128)> {
    let arguments = code.attribute_arguments(code[method].scope, attribute)?;
    let value = |position: usize, name: &str| {
        let named = arguments.iter().find(|argument| argument.0.as_deref() == Some(name));
        match named.or(arguments.get(position))?.1 {
            AttributeValue::Constant(Constant::Integer(value)) => Some(value),
            _ => None,
        }
    };
    Some((value(0, "minimum")?, value(1, "maximum")?))
        .filter(|(minimum, maximum)| minimum <= maximum)
}

fn written_clauses(code: &Compilation, method: MethodId, spellings: &Spellings) -> Vec<Clause> {
    let Some(syntax) = code[method].body.map(|body| code.node(body)) else { return Vec::new() };
    let invocations = syntax.descendants().filter(|node| node.kind() == "invocation_expression");
    let spelled: Vec<(Node<'_>, ClauseKind)> = invocations
        .filter_map(|node| Some((node, ClauseKind::spelled_by(node)?)))
        .filter(|(node, _)| !node.ancestors().any(is_nested_function))
        .collect();
    if spelled.is_empty() {
        return Vec::new();
    }
    let body = code.bind(method);
    let calls: BTreeMap<Span, (ExpressionId, MethodId)> =
        body.calls().map(|(id, call)| (body[id].span, (id, call.method))).collect();
    let prologue: BTreeSet<ExpressionId> = (body.statements.iter())
        .map_while(|statement| match statement.kind {
            StatementKind::Expression(id) => condition_of(code, &body, id).map(|_| id),
            _ => None,
        })
        .collect();
    let clause = |(node, kind): (Node<'_>, ClauseKind)| {
        let call = calls.get(&node.span());
        let is_look_alike = || match call {
            Some(&(_, callee)) => {
                code[code[callee].owner].full_name.starts_with(CONTRACT_NAMESPACE)
            }
            None => spellings.may_call_contract(node) && !has_other_receiver(code, method, node),
        };
        let form = match call.and_then(|&(id, _)| Some((id, condition_of(code, &body, id)?))) {
            Some((id, condition)) if prologue.contains(&id) => Form::Condition(condition),
            Some(_) => Form::Unusable("a clause outside the method's prologue"),
            None if is_look_alike() => Form::Unusable("a `Contract` that is not SharpProof's"),
            None => return None,
        };
        Some(Clause { kind, span: node.span(), form })
    };
    spelled.into_iter().filter_map(clause).collect()
}

/// The argument, if the expression is a call to `Requires`, `Ensures` or `Assume`.
fn condition_of(code: &Compilation, body: &Body, id: ExpressionId) -> Option<ExpressionId> {
    let ExpressionKind::Call(call) = &body[id].kind else { return None };
    let target = &code[call.method];
    let is_clause = code.is_contract_type(target.owner) && target.return_type == Type::Void;
    call.arguments.first().filter(|_| is_clause).map(|argument| argument.1)
}

/// Whether the receiver is a type that we can see, and that does not pass for SharpProof's.
fn has_other_receiver(code: &Compilation, method: MethodId, invocation: Node<'_>) -> bool {
    let receiver = invocation.field("function").and_then(|function| function.field("expression"));
    let ty = receiver.map(|receiver| code.resolve_type(code[method].scope, receiver));
    ty.and_then(|ty| code.definition(&ty))
        .is_some_and(|id| !code[id].full_name.starts_with(CONTRACT_NAMESPACE))
}
