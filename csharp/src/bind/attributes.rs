//! The arguments of attributes, and the attributes that change what code means.

use std::collections::BTreeSet;

use super::*;
use crate::symbols::Attribute;

const SYNCHRONIZED: i128 = 32;

#[doc(hidden)]
impl Compilation {
    /// Each argument's name, if it has one, and its value, if that is known. The elements of an
    /// array count as separate arguments.
    pub fn attribute_values(
        &self,
        scope: Scope,
        attribute: &Attribute,
    ) -> Vec<(Option<String>, Option<AttributeValue>)> {
        let mut binder = Binder::for_declaration(self, scope);
        let mut values = Vec::new();
        for argument in written_arguments(self.node(attribute.node)) {
            let name = argument.field("name").map(|name| name.identifier().into_owned());
            for element in argument.children().next_back().into_iter().flat_map(elements) {
                values.push((name.clone(), binder.attribute_value(element)));
            }
        }
        values
    }

    /// The same, or `None` if some value is not known.
    pub fn attribute_arguments(
        &self,
        scope: Scope,
        attribute: &Attribute,
    ) -> Option<Vec<(Option<String>, AttributeValue)>> {
        let values = self.attribute_values(scope, attribute).into_iter();
        values.map(|(name, value)| Some((name, value?))).collect()
    }

    /// The parameter counts of the methods that replace calls. Their attribute may be written
    /// through an alias, or be declared in unseen code.
    pub(crate) fn interceptors(&self) -> BTreeSet<usize> {
        let intercepts = |attribute: &Attribute| {
            let written = || self.node(attribute.node).field("name").map_or("", Node::text);
            attribute
                .class
                .map_or_else(written, |id| &self[id].full_name)
                .contains("InterceptsLocation")
        };
        let methods = self.table.methods.iter().filter(|it| it.attributes.iter().any(intercepts));
        methods.map(|it| it.parameters.len()).collect()
    }

    /// Which calls are replaced is not read, so it may be any whose parameters could fit.
    pub(super) fn may_be_intercepted(&self, method: MethodId) -> bool {
        let (symbol, counts) = (&self[method], &self.table.interceptors);
        let count = symbol.parameters.len();
        let fits = counts.contains(&count) || !symbol.is_static && counts.contains(&(count + 1));
        fits && !self.is_contract_type(symbol.owner)
    }

    /// The symbols of a method's `[Conditional]` attributes.
    pub(super) fn conditions(&self, method: MethodId) -> Vec<String> {
        let symbol = &self[method];
        let attributes = symbol.attributes.iter().filter(|each| self.is_conditional(each));
        attributes.filter_map(|attribute| self.condition(symbol.scope, attribute)).collect()
    }

    fn is_conditional(&self, attribute: &Attribute) -> bool {
        attribute
            .class
            .is_some_and(|id| self[id].full_name == "System.Diagnostics.ConditionalAttribute")
    }

    fn condition(&self, scope: Scope, attribute: &Attribute) -> Option<String> {
        match self.attribute_arguments(scope, attribute)?.as_slice() {
            [(_, AttributeValue::Constant(Constant::String(units)))] => {
                String::from_utf16(units).ok()
            }
            _ => None,
        }
    }

    /// Whether an attribute on a method or its parameters may change what calling it does.
    pub fn has_unmodelled_attribute(&self, method: MethodId) -> bool {
        let symbol = &self[method];
        let on_parameters = symbol.parameters.iter().flat_map(|parameter| &parameter.attributes);
        symbol.attributes.iter().chain(on_parameters).any(|attribute| {
            let Some(class) = attribute.class.map(|id| &self[id]) else { return true };
            if self.is_conditional(attribute) {
                self.condition(symbol.scope, attribute).is_none()
            } else if class.full_name == "System.Runtime.CompilerServices.MethodImplAttribute" {
                let options = self.attribute_arguments(symbol.scope, attribute);
                !matches!(options.as_deref(), Some([(None, AttributeValue::Constant(Constant::Integer(bits)))])
                    if bits & SYNCHRONIZED == 0)
            } else {
                // The compiler knows its attributes by name, so a copy in the source works too.
                !class.is_library && class.full_name.starts_with("System.")
            }
        })
    }
}

impl Binder<'_> {
    pub(super) fn attribute_value(&mut self, node: Node<'_>) -> Option<AttributeValue> {
        if node.kind() == "typeof_expression" {
            let ty = self.written_type(node.field("type"));
            return ty.is_known().then_some(AttributeValue::Type(ty));
        }
        // A valid argument holds no call, and binding one could come back to this attribute.
        let mut calls = node.descendants().filter(|part| part.kind() == "argument_list");
        if calls.any(|list| list.parent().is_some_and(|call| !call.text().starts_with("nameof"))) {
            return None;
        }
        let value = self.expression(Some(node));
        self.body.notes.converted.push((value, Type::Unknown));
        self.constant_of(value).cloned().map(AttributeValue::Constant)
    }
}

pub(super) fn written_arguments(attribute: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    attribute.children_of_kind("attribute_argument_list").flat_map(Node::named_children)
}

/// The elements of an array, however it is written. Anything else is its own only element.
fn elements(value: Node<'_>) -> Vec<Node<'_>> {
    match value.child_of_kind("initializer_expression") {
        Some(initializer) => initializer.named_children().collect(),
        None if value.kind() == "collection_expression" => {
            let is_wrapper = |node: &Node<'_>| node.kind().ends_with("_element");
            let inner = |element| Node::descendants(element).find(|node| !is_wrapper(node));
            value.named_children().filter_map(inner).collect()
        }
        None => vec![value],
    }
}
