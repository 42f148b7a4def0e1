//! The extension methods that a call can see, from the nearest scope outwards.

use super::*;

/// The names of .NET's own extension methods, and of the methods of its primitives and arrays.
static TAKEN: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../library/taken-names.txt").lines();
    lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
});

/// The candidates of one scope.
pub(crate) struct Extensions {
    pub methods: Vec<MethodId>,
    /// An unseen one could be among them.
    pub may_be_more: bool,
}

impl Compilation {
    pub(crate) fn is_taken(name: &str) -> bool {
        TAKEN.contains(name)
    }

    pub(crate) fn extensions(&self, scope: Scope, name: &str) -> Vec<Extensions> {
        let declared = |namespace: NamespaceId| {
            let all = self.table.extensions.get(&(namespace, name.to_owned()));
            all.into_iter().flatten().copied()
        };
        let (mut levels, mut next) = (Vec::new(), Some(scope.imports));
        while let Some(imports) = next.map(|id| &self.table.imports[id.0]) {
            next = imports.parent;
            let methods = declared(imports.namespace).collect();
            let may_be_more = self.is_shared(imports.namespace) && Self::is_taken(name);
            levels.push(Extensions { methods, may_be_more });
            let global = if next.is_none() { self.table.global_usings.as_slice() } else { &[] };
            let mut imported = Extensions { methods: Vec::new(), may_be_more: false };
            for using in imports.usings.iter().chain(global) {
                match using {
                    Using::Alias(..) => {}
                    &Using::Namespace(Some(id)) => {
                        imported.methods.extend(declared(id));
                        imported.may_be_more |= self.is_shared(id) && Self::is_taken(name);
                    }
                    Using::Static(Type::Named(id, _)) if !self[*id].is_library => {
                        let is_meant =
                            |id: &MethodId| self[*id].is_extension && self[*id].name == name;
                        imported.methods.extend(self[*id].methods.iter().copied().filter(is_meant));
                    }
                    Using::Static(ty) if ty.is_known() => {
                        imported.may_be_more |= Self::is_taken(name)
                    }
                    Using::Namespace(None) | Using::Static(_) => imported.may_be_more = true,
                }
            }
            imported.methods.sort();
            imported.methods.dedup();
            levels.push(imported);
        }
        for level in &mut levels {
            let is_hidden = |id: &MethodId| {
                let (method, owner) = (&self[*id], &self[self[*id].owner]);
                self.is_accessible(scope, method.owner, method.access, None) != Some(true)
                    || (owner.is_file_local && method.scope.file != scope.file)
            };
            level.methods.retain(|id| !is_hidden(id));
            level.may_be_more |= self.table.has_extension_blocks;
        }
        levels
    }
}
