//! Tells by names alone whether syntax that the binder did not resolve may reach a precondition.

use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodKind, MethodSymbol, Parameter, Type, TypeKind};
use sharpgate_csharp::syntax::Node;
use sharpgate_lower::{ClauseKind, Contracts, Spellings, called_name};

type Names = BTreeSet<String>;

/// The names of what has a precondition.
pub(crate) struct Guarded<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    spellings: &'c Spellings,
    names: Names,
    constructors: Names,
    /// Those that can be called without arguments.
    nullary_constructors: Names,
    getters: Names,
    setters: Names,
}

impl<'c> Guarded<'c> {
    pub(crate) fn new(code: &'c Compilation, contracts: &'c Contracts) -> Self {
        let spellings = &contracts.spellings;
        let named = |keep: &dyn Fn(&MethodSymbol) -> bool| -> Names {
            let methods = contracts.with_preconditions().map(|id| &code[id]);
            methods.filter(|method| keep(method)).map(|method| method.name.clone()).collect()
        };
        let constructs = |method: &MethodSymbol| method.kind == MethodKind::Constructor;
        let accesses = |method: &MethodSymbol| method.kind == MethodKind::Accessor;
        let nodes = code.trees().iter().flat_map(|tree| tree.root().descendants());
        let preconditions = nodes.filter(|&node| match node.kind() {
            "invocation_expression" => ClauseKind::spelled_by(node) == Some(ClauseKind::Requires),
            kind => kind == "attribute" && is_value_attribute(spellings, node),
        });
        let unlisted = preconditions
            .filter_map(|node| node.ancestors().find(|&outer| has_no_symbol(outer))?.field("name"));
        let mut names = named(&|_| true);
        for name in unlisted {
            let is_delegate = name.parent().is_some_and(|it| it.kind() == "delegate_declaration");
            names.insert(name.identifier().into_owned());
            names.extend(is_delegate.then(|| "Invoke".to_owned()));
        }
        Self {
            code,
            contracts,
            spellings,
            names,
            constructors: named(&constructs),
            nullary_constructors: named(&|method| {
                constructs(method) && method.parameters.iter().all(Parameter::is_optional)
            }),
            getters: named(&|method| accesses(method) && method.return_type != Type::Void),
            setters: named(&|method| accesses(method) && method.return_type == Type::Void),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The precondition of a partial method can be on its other part, and that of a library
    /// method in a companion.
    pub(crate) fn may_be_guarded_elsewhere(&self, method: MethodId) -> bool {
        let (code, contracts, symbol) = (self.code, self.contracts, &self.code[method]);
        let mut stand_ins = contracts.in_companions.iter();
        let stands_in = |&id: &MethodId| {
            code[id].name == symbol.name && contracts.of(id).has_unusable_precondition()
        };
        !contracts.of(method).has_precondition()
            && (symbol.is_partial || (code[symbol.owner].is_library && stand_ins.any(stands_in)))
    }

    pub(crate) fn is_guarded_delegate(&self, ty: &Type) -> bool {
        let Type::Named(id, _) = *ty else { return false };
        self.code[id].kind == TypeKind::Delegate && self.names.contains(&self.code[id].name)
    }

    /// Whether a node calls a guarded method or constructor, or reads a guarded property.
    pub(crate) fn may_be_called_by(&self, node: Node<'_>) -> bool {
        let creates = |ty: Option<Node<'_>>, has_arguments: bool| {
            let names = if has_arguments { &self.constructors } else { &self.nullary_constructors };
            ty.map_or(!names.is_empty(), |ty| {
                self.spellings.meanings(ty).iter().any(|name| names.contains(name))
            })
        };
        let calls_base = |list: Option<Node<'_>>, has_arguments: bool| {
            let first = list.and_then(|list| list.named_children().next());
            first.is_some_and(|first| creates(first.field("type").or(Some(first)), has_arguments))
        };
        match node.kind() {
            "invocation_expression" => {
                node.field("function").is_some_and(|name| self.names.contains(&*called_name(name)))
            }
            "member_access_expression" | "member_binding_expression" => {
                !self.getters.is_empty() && self.getters.contains(&*called_name(node))
            }
            "object_creation_expression" | "implicit_object_creation_expression" => {
                creates(node.field("type"), has_arguments(node))
            }
            "constructor_initializer" if node.child_of_kind("this").is_some() => {
                creates(node.parent(), has_arguments(node))
            }
            "constructor_initializer" => {
                let bases = node.ancestors().find_map(|outer| outer.child_of_kind("base_list"));
                calls_base(bases, has_arguments(node))
            }
            "base_list" if node.descendants().any(|part| part.kind() == "argument_list") => {
                calls_base(Some(node), true)
            }
            "base_list" => calls_base(Some(node), false) && node.parent().is_some_and(implies_base),
            "collection_expression" => {
                let adds = self.names.contains("Add") && node.named_children().next().is_some();
                (adds || creates(None, false)) && !is_surely_array(node)
            }
            "initializer_expression" => self.names.contains("Add") && adds_elements(node),
            _ => false,
        }
    }

    /// Whether a node is the target of an assignment, and names a guarded setter.
    pub(crate) fn may_be_set_by(&self, node: Node<'_>) -> bool {
        let is_name = matches!(
            node.kind(),
            "identifier" | "member_access_expression" | "member_binding_expression"
        );
        is_name && self.setters.contains(&*called_name(node)) && is_assigned(node)
    }
}

pub(crate) fn is_value_attribute(spellings: &Spellings, attribute: Node<'_>) -> bool {
    let names = spellings.attribute_meanings(attribute);
    names.iter().any(|name| matches!(name.as_str(), "NotNull" | "Positive" | "InRange"))
}

fn has_no_symbol(callable: Node<'_>) -> bool {
    callable.is_nested_function()
        || callable.kind() == "delegate_declaration"
        || (callable.kind() == "method_declaration"
            && callable.ancestors().any(|outer| outer.kind() == "extension_declaration"))
}

fn has_arguments(call: Node<'_>) -> bool {
    call.child_of_kind("argument_list").is_some_and(|list| list.named_children().next().is_some())
}

/// Whether a class has a primary or default constructor, which calls `base()` with no syntax.
fn implies_base(class: Node<'_>) -> bool {
    let mut members = class.field("body").into_iter().flat_map(Node::named_children);
    class.child_of_kind("parameter_list").is_some()
        || !members.any(|it| it.kind() == "constructor_declaration" && !it.has_modifier("static"))
}

fn is_surely_array(collection: Node<'_>) -> bool {
    collection.parent().is_some_and(|holder| {
        let declaration = holder.parent().filter(|_| holder.kind() == "variable_declarator");
        holder.kind() == "attribute_argument"
            || declaration
                .and_then(|it| it.field("type"))
                .is_some_and(|ty| ty.kind() == "array_type")
    })
}

fn adds_elements(initializer: Node<'_>) -> bool {
    let is_of_object = |owner: Node<'_>| {
        owner.kind().ends_with("object_creation_expression")
            || owner.kind() == "assignment_expression"
    };
    initializer.parent().is_some_and(is_of_object)
        && initializer.named_children().any(|entry| entry.kind() != "assignment_expression")
}

pub(crate) fn is_assigned(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "assignment_expression" => node.field_name() == Some("left"),
        "with_initializer" => parent.named_children().next().map(Node::span) == Some(node.span()),
        "prefix_unary_expression" | "postfix_unary_expression" => {
            parent.child_of_kind("++").or(parent.child_of_kind("--")).is_some()
        }
        "conditional_access_expression" => node.field_name().is_none() && is_assigned(parent),
        "argument" | "tuple_expression" | "parenthesized_expression" => is_assigned(parent),
        _ => false,
    })
}
