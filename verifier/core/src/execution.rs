//! Tells code that runs from code that is only quoted in an expression tree, that the compiler
//! may drop with a conditional call, or that a branch may keep from ever being reached.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, Call, ExpressionKind};
use sharpgate_csharp::symbols::{MethodId, Type};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_lower::{Spellings, called_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Execution {
    Runs,
    Unsure,
    Never,
}

/// The parts of a method that may not run, outer ones first.
pub(crate) fn doubtful_parts(
    code: &Compilation,
    spellings: &Spellings,
    method: MethodId,
    body: &Body,
) -> Vec<(Span, Execution)> {
    let calls = body.calls().map(|(id, call)| (body[id].span, call)).collect();
    let reader = Reader { code, spellings, method, body, calls };
    let nodes = code[method].declaration.into_iter().flat_map(|it| code.node(it).descendants());
    let parts = nodes.map(|node| {
        let execution = match node.kind() {
            "lambda_expression" => reader.lambda(node).unwrap_or(Execution::Unsure),
            "query_expression" => Execution::Unsure,
            "invocation_expression" => reader.invocation(node),
            _ => Execution::Runs,
        };
        match node.kind() {
            "return_statement" | "throw_statement" | "goto_statement" | "break_statement"
            | "continue_statement" | "yield_statement" => {
                let function = node.ancestors().find(|outer| outer.is_nested_function());
                let end = function.map_or(u32::MAX, |function| function.span().end);
                (Span { start: node.span().end, end }, Execution::Unsure)
            }
            _ if execution == Execution::Runs && is_branch(node) => {
                (node.span(), Execution::Unsure)
            }
            _ => (node.span(), execution),
        }
    });
    parts.filter(|part| part.1 != Execution::Runs).collect()
}

fn is_branch(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match (parent.kind(), node.field_name()) {
        ("if_statement", Some("consequence")) => {
            parent.field("condition").is_some_and(|it| it.text() != "true")
        }
        ("if_statement" | "conditional_expression", Some("consequence" | "alternative"))
        | ("while_statement" | "for_statement" | "foreach_statement", Some("body" | "update"))
        | ("conditional_access_expression", None)
        | ("switch_section" | "switch_expression_arm" | "catch_clause", _) => true,
        ("binary_expression" | "assignment_expression", Some("right")) => parent
            .field("operator")
            .is_some_and(|it| matches!(it.text(), "&&" | "||" | "??" | "??=")),
        _ => false,
    })
}

struct Reader<'r> {
    code: &'r Compilation,
    spellings: &'r Spellings,
    method: MethodId,
    body: &'r Body,
    calls: BTreeMap<Span, &'r Call>,
}

impl<'r> Reader<'r> {
    /// A method that we cannot see may be `[Conditional]`, unless its result is used.
    fn invocation(&self, node: Node<'_>) -> Execution {
        let is_seen = match self.calls.get(&node.span()) {
            Some(call) if call.is_erased => return Execution::Never,
            Some(call) => {
                !self.code[call.method].is_partial
                    && !self.code.has_unmodelled_attribute(call.method)
            }
            None => false,
        };
        let holder = node.ancestors().find(|it| it.kind() != "conditional_access_expression");
        let may_be_void = holder.is_some_and(|holder| match holder.kind() {
            "arrow_expression_clause" => {
                let function = holder.parent().filter(|function| !function.has_modifier("async"));
                let result = function.and_then(|it| it.field("returns").or(it.field("type")));
                result.is_none_or(|ty| ty.text() == "void")
            }
            kind => matches!(kind, "expression_statement" | "lambda_expression" | "for_statement"),
        });
        let receiver = node.field("function").and_then(|function| function.field("expression"));
        let is_kept = receiver.is_some_and(|receiver| match &*called_name(receiver) {
            "Console" | "Task" => true,
            "Debug" => node.tree().is_defined("DEBUG"),
            "Trace" => node.tree().is_defined("TRACE"),
            _ => false,
        });
        if is_seen || !may_be_void || is_kept { Execution::Runs } else { Execution::Unsure }
    }

    /// By the type that the lambda is converted to, where the source says it.
    fn lambda(&self, lambda: Node<'r>) -> Option<Execution> {
        if lambda.field("body")?.kind() == "block" || lambda.has_modifier("async") {
            return Some(Execution::Runs);
        }
        let is_transparent = |it: &Node<'_>| {
            matches!(it.kind(), "parenthesized_expression" | "conditional_expression")
        };
        let holder = lambda.ancestors().find(|outer| !is_transparent(outer))?;
        let ty = match holder.kind() {
            "variable_declarator" => match declared_type(holder)? {
                inferred if inferred.text() == "var" => return Some(Execution::Runs),
                written => written,
            },
            "cast_expression" | "property_declaration" => holder.field("type")?,
            "arrow_expression_clause" | "return_statement" => returned_type(holder)?,
            "assignment_expression" if holder.field("operator")?.text() == "+=" => {
                return Some(Execution::Runs);
            }
            "assignment_expression" => declared_type(self.assigned(holder.field("left")?)?)?,
            "argument" => declared_type(self.parameter(holder, lambda)?)?,
            _ => return None,
        };
        self.as_type(ty)
    }

    fn as_type(&self, written: Node<'_>) -> Option<Execution> {
        let names_tree = |name: Node<'_>| {
            let meanings = self.spellings.meanings(name);
            meanings.iter().any(|name| name == "Expression" || name == "LambdaExpression")
        };
        let head = written.field("type").unwrap_or(written);
        let mut parts = written.descendants().filter(|part| part.kind() == "identifier");
        if names_tree(head) {
            let resolved = self.code.resolve_type(self.code[self.method].scope, head);
            (resolved == Type::Unknown).then_some(Execution::Never)
        } else {
            (written.text() != "var" && !parts.any(names_tree)).then_some(Execution::Runs)
        }
    }

    /// The declaration of the variable, field or property that an assignment sets.
    fn assigned(&self, target: Node<'r>) -> Option<Node<'r>> {
        let (code, body) = (self.code, self.body);
        let &(_, id) = body.written().iter().find(|written| written.0 == target.span())?;
        let token = match &body[id].kind {
            ExpressionKind::Variable(variable) => {
                let span = body.variables[variable.0].declaration?;
                let mut nodes = code.node(code[self.method].declaration?).descendants();
                nodes.find(|node| node.span() == span && node.kind() == "identifier")?
            }
            ExpressionKind::Field { field, .. } if is_fixed(&code[*field].ty) => {
                code.node(code[*field].name_token)
            }
            ExpressionKind::Property { property, .. } if is_fixed(&code[*property].ty) => {
                code.node(code[*property].name_token)
            }
            _ => return None,
        };
        token.parent()
    }

    /// The declaration of the parameter that takes a lambda.
    fn parameter(&self, argument: Node<'_>, lambda: Node<'_>) -> Option<Node<'r>> {
        let call = self.calls.get(&argument.parent()?.parent()?.span())?;
        let (at, _) = call.arguments.iter().find(|it| self.body[it.1].span == lambda.span())?;
        let parameter = &self.code[call.method].parameters[*at];
        self.code.node(parameter.name_token.filter(|_| is_fixed(&parameter.ty))?).parent()
    }
}

/// A type parameter can stand for a delegate or for a tree.
fn is_fixed(ty: &Type) -> bool {
    !matches!(ty, Type::Parameter(_))
}

fn declared_type(declaration: Node<'_>) -> Option<Node<'_>> {
    match declaration.kind() {
        "variable_declarator" => declaration.parent()?.field("type"),
        _ => declaration.field("type"),
    }
}

fn returned_type(inner: Node<'_>) -> Option<Node<'_>> {
    let is_function = |outer: &Node<'_>| {
        outer.is_nested_function()
            || (outer.kind().ends_with("_declaration") && outer.kind() != "accessor_declaration")
    };
    let function = inner.ancestors().find(is_function)?;
    function.field("returns").or(function.field("type"))
}
