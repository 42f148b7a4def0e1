//! Scopes and attributes by their place in the syntax, for those that no symbol lists.

use super::*;

#[doc(hidden)]
impl Compilation {
    /// The type of which a node of this file declares a part.
    pub fn type_declared_by(&self, file: usize, node: Node<'_>) -> Option<(TypeId, Scope)> {
        let wanted = NodeRef { file: Some(file), id: node.id() };
        let types = super::declare_types::type_kind(node).map(|_| &self.table.files[file].types)?;
        types.iter().find_map(|&id| {
            let part = self[id].declarations.iter().find(|part| part.0 == wanted)?;
            Some((id, Scope { ty: Some(id), ..part.1 }))
        })
    }

    /// Inside the nearest type around a node, or else at the top of its file.
    pub fn scope_around(&self, file: usize, node: Node<'_>) -> Scope {
        let inside = node.ancestors().find_map(|outer| self.type_declared_by(file, outer));
        inside.map(|found| found.1).or(self.table.files[file].scope).expect("a file has a scope")
    }

    /// Any `attribute` node, with the scope of its arguments.
    pub fn attribute_at(&self, file: usize, node: Node<'_>) -> (Scope, Attribute) {
        let scope = self.scope_around(file, node);
        let target =
            node.parent().and_then(|list| list.child_of_kind("attribute_target_specifier"));
        let on_return = target.is_some_and(|target| target.text().starts_with("return"));
        let class = self.attribute_class(scope, node);
        (scope, Attribute { node: scope.refer(node), class, on_return })
    }
}
