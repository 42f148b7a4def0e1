//! Which members may change a struct or a read-only field.

use super::*;

#[doc(hidden)]
impl Compilation {
    /// Whether a struct's member cannot assign to `this`.
    pub fn is_readonly_member(&self, id: MethodId) -> bool {
        let (method, owner) = (&self[id], &self[self[id].owner]);
        let declarations = owner.declarations.iter().map(|part| part.0).chain(method.declaration);
        let mut heads =
            declarations.map(|it| self.node(it)).chain(self.node(method.name_token).parent());
        let is_automatic_getter = method.backing_field.is_some() && method.parameters.is_empty();
        !self.initializes(id)
            && (is_automatic_getter || heads.any(|it| it.has_modifier("readonly")))
    }

    /// Whether it may assign to the read-only fields of its type.
    pub fn initializes(&self, id: MethodId) -> bool {
        let keyword = self[id].declaration.and_then(|it| self.node(it).field("name"));
        match self[id].kind {
            MethodKind::Constructor
            | MethodKind::StaticConstructor
            | MethodKind::Initializer(_) => true,
            MethodKind::Accessor => keyword.is_some_and(|it| it.text() == "init"),
            _ => false,
        }
    }
}
