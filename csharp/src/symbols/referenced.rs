//! The names that referenced assemblies declare. Nothing else is known of those types.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Referenced(BTreeMap<String, BTreeMap<String, Declared>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Namespace,
    Type,
}

impl Referenced {
    /// The name has no arity, and the global namespace is the empty text.
    pub fn add(&mut self, namespace: &str, name: &str) {
        // Any name that these could hide is unresolved already, and they declare our library too.
        if super::lookup::is_shared(namespace) {
            return;
        }
        self.0.entry(namespace.to_owned()).or_default().insert(name.to_owned(), Declared::Type);
        let mut inner = namespace;
        while !inner.is_empty() {
            let (outer, last) = inner.rsplit_once('.').unwrap_or(("", inner));
            let members = self.0.entry(outer.to_owned()).or_default();
            members.entry(last.to_owned()).or_insert(Declared::Namespace);
            inner = outer;
        }
    }

    pub(super) fn member(&self, namespace: &str, name: &str) -> Option<Declared> {
        self.0.get(namespace)?.get(name).copied()
    }
}
