//! Syntax that calls a method without naming it: indexers, operators, `foreach` and the like.
//!
//! Where it is not modelled, each use that may reach a precondition is an Unknown claim.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::Body;
use sharpgate_csharp::symbols::{MethodKind, MethodSymbol, Type, TypeKind};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_lower::Contracts;

use crate::guarded::is_assigned;

const ON_COLLECTION: [&str; 2] = ["GetEnumerator", "GetAsyncEnumerator"];
const ON_ENUMERATOR: [&str; 3] = ["MoveNext", "MoveNextAsync", "Current"];
const DISPOSAL: [&str; 2] = ["Dispose", "DisposeAsync"];
const AWAITING: [&str; 3] = ["GetAwaiter", "IsCompleted", "GetResult"];
const DECONSTRUCTION: [&str; 1] = ["Deconstruct"];

/// The methods with a precondition that such syntax can call, and the types in one file.
pub(crate) struct UnwrittenCalls<'c> {
    code: &'c Compilation,
    guarded: Vec<&'c MethodSymbol>,
    types: BTreeMap<Span, Type>,
}

impl<'c> UnwrittenCalls<'c> {
    pub(crate) fn new(code: &'c Compilation, contracts: &Contracts) -> Self {
        let patterns = [&ON_COLLECTION[..], &ON_ENUMERATOR, &DISPOSAL, &AWAITING, &DECONSTRUCTION];
        let guarded = contracts.with_preconditions().map(|id| &code[id]).filter(|method| {
            method.kind == MethodKind::Operator
                || method.name == "this"
                || patterns.iter().any(|names| names.contains(&method.name.as_str()))
        });
        Self { code, guarded: guarded.collect(), types: BTreeMap::new() }
    }

    /// Notes the types in a body, and gives its conversions that may reach a precondition.
    pub(crate) fn read(&mut self, body: &Body) -> Vec<Span> {
        if self.guarded.is_empty() {
            return Vec::new();
        }
        self.types.extend(body.written().iter().map(|&(span, id)| (span, body[id].ty.clone())));
        let converts = |from: &Type, to: &Type| {
            let mut operators = self.named(&["implicit", "explicit"]);
            operators.any(|it| [from, to].iter().any(|ty| ty.is_known() && self.may_have(ty, it)))
        };
        let conversions = body.unresolved_conversions().iter();
        conversions.filter(|(_, from, to)| converts(from, to)).map(|it| it.0).collect()
    }

    /// Where a node may call a method that has a precondition.
    pub(crate) fn in_node(&self, node: Node<'_>) -> Option<Span> {
        if self.guarded.is_empty() {
            return None;
        }
        let has_any = |names: &[&str]| self.named(names).next().is_some();
        let may_call = match node.kind() {
            "element_access_expression" | "element_binding_expression" => {
                let mut accessors = self.named(&["this"]);
                accessors.any(|accessor| {
                    (accessor.return_type != Type::Void || is_assigned(node))
                        && self.may_have(self.type_of(node.field("expression")), accessor)
                })
            }
            "assignment_expression" if node.field("operator")?.text() == "=" => {
                matches!(node.field("left")?.kind(), "tuple_expression" | "declaration_expression")
                    && node.field("right")?.kind() != "tuple_expression"
                    && has_any(&DECONSTRUCTION)
            }
            "binary_expression"
            | "assignment_expression"
            | "prefix_unary_expression"
            | "postfix_unary_expression" => self.may_call_operator(node),
            "foreach_statement" => {
                let collection = node.field("right")?;
                let ty = self.type_of(Some(collection));
                let may_call = self.named(&ON_COLLECTION).any(|it| self.may_have(ty, it))
                    || has_any(&ON_ENUMERATOR)
                    || has_any(&DISPOSAL);
                let is_built_in = matches!(ty, Type::Array(_) | Type::String);
                return (may_call && !is_built_in).then_some(collection.span());
            }
            "using_statement" | "local_declaration_statement" => {
                return node.child_of_kind("using").filter(|_| has_any(&DISPOSAL)).map(Node::span);
            }
            "await_expression" => has_any(&AWAITING),
            _ => false,
        };
        may_call.then_some(node.span())
    }

    fn may_call_operator(&self, node: Node<'_>) -> bool {
        let is_token =
            |child: &Node<'_>| child.kind().starts_with(|it: char| it.is_ascii_punctuation());
        let (tokens, operands): (Vec<_>, Vec<_>) = node.children().partition(is_token);
        let Some(token) = tokens.first().map(|token| token.text()) else { return false };
        let plain = match (node.kind(), token) {
            ("assignment_expression", _) => token.trim_end_matches('='),
            ("postfix_unary_expression", "!") => return false,
            (_, "&&" | "||") => &token[1..],
            _ => token,
        };
        self.named(&[token, plain]).any(|operator| {
            operator.parameters.len() + usize::from(!operator.is_static) == operands.len()
                && operands.iter().any(|&it| self.may_have(self.type_of(Some(it)), operator))
        })
    }

    fn named<'s>(&'s self, names: &'s [&str]) -> impl Iterator<Item = &'c MethodSymbol> + 's {
        self.guarded.iter().copied().filter(|method| names.contains(&method.name.as_str()))
    }

    fn type_of(&self, node: Option<Node<'_>>) -> &Type {
        node.and_then(|node| self.types.get(&node.span())).unwrap_or(&Type::Unknown)
    }

    /// Whether a value of this type may have the method as a member.
    fn may_have(&self, ty: &Type, method: &MethodSymbol) -> bool {
        let is_extension = method.is_static && method.kind == MethodKind::Ordinary;
        let is_inherited_interface = self.code[method.owner].kind == TypeKind::Interface
            && self.code.kind_of(ty) == Some(TypeKind::Interface);
        match ty {
            Type::Array(_) | Type::Typeless => false,
            _ if is_extension || is_inherited_interface => true,
            _ => self.code.derives_from(ty, method.owner) != Some(false),
        }
    }
}
