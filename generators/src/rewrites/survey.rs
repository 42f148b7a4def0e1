//! Questions about a file's nodes that several rewrites ask of its facts.

use std::collections::BTreeMap;

use sharpgate_csharp::Constant;
use sharpgate_csharp::details::{Details, Mark, TypeKind, Value, Variable};
use sharpgate_csharp::facts::{Call, Declaration, Facts, Symbol, SymbolKind};
use sharpgate_csharp::syntax::{Node, Span, SyntaxTree};

use super::Source;
use super::names::is_listed;
use super::regions::Regions;

pub(super) struct Survey<'a> {
    pub tree: &'a SyntaxTree,
    pub details: Option<&'a Details>,
    facts: &'a Facts,
    /// The node that holds the name of each symbol that this file declares.
    declarations: BTreeMap<Declaration, Node<'a>>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let declarations = source.tree.root().descendants().filter_map(|name| {
            let owner = name.parent().filter(|&owner| declares(owner, name))?;
            let declaration = source.facts.symbols.get(&name.span())?.declaration?;
            (declaration.name == name.span()).then_some((declaration, owner))
        });
        let Source { tree, facts, .. } = source;
        Self { tree, details: facts.details.as_ref(), facts, declarations: declarations.collect() }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.tree.root().descendants()
    }

    pub(super) fn identifiers(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.nodes().filter(|&node| is_identifier(node))
    }

    /// The symbol that a simple, generic or dotted name ends in.
    pub(super) fn symbol(&self, name: Node<'_>) -> Option<&'a Symbol> {
        self.facts.symbols.get(&last_identifier(name)?.span())
    }

    pub(super) fn symbol_kind(&self, name: Node<'_>) -> Option<SymbolKind> {
        self.symbol(name).map(|symbol| symbol.kind)
    }

    /// `None` for a symbol from another file or a library.
    pub(super) fn declaration(&self, symbol: &Symbol) -> Option<Node<'a>> {
        self.declarations.get(&symbol.declaration?).copied()
    }

    pub(super) fn call(&self, node: Node<'_>) -> Option<&'a Call> {
        self.facts.calls.get(&node.span()).filter(|_| is_call(node))
    }

    /// The declaration of one of the target's parameters, if it is in this file.
    pub(super) fn parameter(&self, call: &Call, position: usize) -> Option<Node<'a>> {
        let name = call.parameters.get(position)?;
        let list = self.declaration(&call.target)?.field("parameters")?;
        let named = |node: &Node<'_>| node.field("name").is_some_and(|it| it.identifier() == *name);
        list.children_of_kind("parameter").find(named)
    }

    pub(super) fn natural_type(&self, expression: Node<'_>) -> Option<&'a str> {
        self.facts.expressions.get(&expression.span())?.natural_type.as_deref()
    }

    pub(super) fn converted_type(&self, expression: Node<'_>) -> Option<&'a str> {
        self.facts.expressions.get(&expression.span())?.converted_type.as_deref()
    }

    pub(super) fn constant(&self, expression: Node<'_>) -> Option<&'a Constant> {
        self.facts.expressions.get(&expression.span())?.constant.as_ref()
    }

    /// Whether the expression is a number, `char` or `bool`, before and after its conversion.
    pub(super) fn is_scalar(&self, expression: Node<'_>) -> bool {
        const SCALARS: &str = "bool char sbyte byte short ushort int uint long ulong float double";
        let types = [self.natural_type(expression), self.converted_type(expression)];
        types.iter().all(|name| name.is_some_and(|name| is_listed(SCALARS, name)))
    }

    /// Without details, the language is taken to be the newest.
    pub(super) fn has_version(&self, version: u32) -> bool {
        self.details.is_none_or(|details| details.language_version >= version)
    }

    pub(super) fn value(&self, expression: Node<'_>) -> Option<&'a Value> {
        self.details?.values.get(&expression.span())
    }

    pub(super) fn type_kind(&self, expression: Node<'_>) -> Option<TypeKind> {
        Some(self.value(expression)?.natural.as_ref()?.kind)
    }

    /// The expression's own type, if it can be written there.
    pub(super) fn spelled_type(&self, expression: Node<'_>) -> Option<&'a str> {
        self.value(expression)?.natural.as_ref()?.spelling.as_deref()
    }

    /// By the name in its declaration.
    pub(super) fn variable(&self, name: Span) -> Option<&'a Variable> {
        self.details?.variables.get(&name)
    }

    pub(super) fn is_marked(&self, node: Node<'_>, mark: Mark) -> bool {
        self.details.is_some_and(|details| details.marks.contains(&(node.span(), mark)))
    }

    /// Where arithmetic may be checked for overflow.
    pub(super) fn checked_code(&self) -> Regions {
        let everywhere = self.details.is_some_and(|details| details.checks_overflow);
        Regions::of_nodes(self.tree, |node| match node.kind() {
            "checked_statement" | "checked_expression" => node.child_of_kind("checked").is_some(),
            kind => everywhere && kind == "compilation_unit",
        })
    }

    /// Whether the name resolves to a part of SharpProof's API.
    pub(super) fn is_contract_api(&self, name: Node<'_>) -> bool {
        self.symbol(name).is_some_and(|symbol| {
            symbol.declaration.is_none() && symbol.full_name.starts_with("SharpProof.Attributes.")
        })
    }
}

fn declares(owner: Node<'_>, name: Node<'_>) -> bool {
    let kind = owner.kind();
    name.field_name() == Some("name")
        && (kind.ends_with("_declaration")
            || matches!(kind, "parameter" | "variable_declarator" | "local_function_statement"))
}

pub(super) fn is_variable(symbol: &Symbol) -> bool {
    matches!(symbol.kind, SymbolKind::Local | SymbolKind::Parameter)
}

pub(super) fn is_identifier(node: Node<'_>) -> bool {
    matches!(node.kind(), "identifier" | "implicit_parameter")
}

pub(super) fn is_call(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "invocation_expression"
            | "object_creation_expression"
            | "implicit_object_creation_expression"
            | "constructor_initializer"
            | "primary_constructor_base_type"
    )
}

pub(super) fn is_type_declaration(node: Node<'_>) -> bool {
    let kind = node.kind().strip_suffix("_declaration");
    kind.is_some_and(|kind| is_listed("class struct record interface enum delegate union", kind))
}

/// A method, field or other member that is not a type.
pub(super) fn is_member(node: Node<'_>) -> bool {
    node.is_named()
        && node.parent().is_some_and(|list| list.kind() == "declaration_list")
        && node.kind() != "namespace_declaration"
        && !is_type_declaration(node)
}

pub(super) fn is_nameof(node: Node<'_>) -> bool {
    node.kind() == "invocation_expression"
        && node.field("function").is_some_and(|function| function.text() == "nameof")
}

/// `c` in `a.b.c<T>` and in `a?.c`.
pub(super) fn last_identifier(name: Node<'_>) -> Option<Node<'_>> {
    match name.kind() {
        "identifier" | "implicit_parameter" => Some(name),
        "generic_name" => name.child_of_kind("identifier"),
        "member_access_expression"
        | "member_binding_expression"
        | "conditional_access_expression"
        | "qualified_name"
        | "alias_qualified_name" => last_identifier(name.children().next_back()?),
        _ => None,
    }
}

/// The written arguments of a call.
pub(super) fn arguments(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    call.child_of_kind("argument_list").into_iter().flat_map(|it| it.children_of_kind("argument"))
}

/// The expression of an argument, unless it is passed with `ref`, `out` or `in`.
pub(super) fn plain_value(argument: Node<'_>) -> Option<Node<'_>> {
    let by_reference = argument.children().any(|it| matches!(it.kind(), "ref" | "out" | "in"));
    argument.children().next_back().filter(|_| !by_reference)
}

/// What the node assigns or declares.
pub(super) fn written_target(node: Node<'_>) -> Option<Node<'_>> {
    let is_step = |child: &Node<'_>| matches!(child.kind(), "++" | "--");
    match node.kind() {
        "assignment_expression" => node.field("left"),
        "variable_declarator" => node.field("name"),
        "declaration_expression" => Some(node),
        "is_pattern_expression" => node.field("pattern"),
        "prefix_unary_expression" | "postfix_unary_expression" => {
            node.children().find(is_step).and(node.children().find(|it| !is_step(it)))
        }
        _ => None,
    }
}
