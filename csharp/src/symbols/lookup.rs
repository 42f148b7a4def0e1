//! What a simple or dotted name means in a scope, locals aside.
//!
//! A name found in an outer scope is only trusted if no unseen code could hide it on the way.

use super::referenced::Declared;
use super::*;
use crate::syntax::Node;

pub(crate) use super::hierarchy::{Members, Wanted};

const UNKNOWN: Named = Named::Type(Type::Unknown);

pub(crate) enum Meaning {
    Named(Named),
    Members(Members),
    /// Nothing that we can see has this name.
    Missing,
}

/// An identifier with its type arguments.
pub(crate) struct SimpleName<'t> {
    pub token: Node<'t>,
    pub text: String,
    pub arguments: Vec<Type>,
}

impl SimpleName<'_> {
    pub(crate) fn key(&self) -> (&str, usize) {
        (&self.text, self.arguments.len())
    }
}

impl Compilation {
    pub(crate) fn simple_name<'t>(&self, scope: Scope, node: Node<'t>) -> SimpleName<'t> {
        let token = node.child_of_kind("identifier").unwrap_or(node);
        let arguments = node.child_of_kind("type_argument_list").map_or_else(Vec::new, |list| {
            let count = 1 + list.children_of_kind(",").count();
            let mut written = list.named_children().map(|ty| self.resolve_type(scope, ty));
            (0..count).map(|_| written.next().unwrap_or(Type::Unknown)).collect()
        });
        SimpleName { token, text: token.identifier().into_owned(), arguments }
    }

    #[doc(hidden)]
    pub fn resolve_type(&self, scope: Scope, node: Node<'_>) -> Type {
        let inner = || node.field("type").map_or(Type::Unknown, |ty| self.resolve_type(scope, ty));
        match node.kind() {
            "predefined_type" => Type::from_keyword(node.text()),
            "array_type" if is_grid(node) => self.grid_of(inner()),
            "array_type" if has_wide_rank(node) => Type::Unknown,
            "array_type" => Type::Array(Box::new(inner())),
            "nullable_type" => {
                Some(inner()).filter(|ty| self.is_reference(ty)).unwrap_or(Type::Unknown)
            }
            _ => match self.resolve_name(scope, node) {
                Named::Type(ty) => ty,
                Named::Namespace(_) => Type::Unknown,
            },
        }
    }

    pub(crate) fn resolve_name(&self, scope: Scope, node: Node<'_>) -> Named {
        self.resolve_suffixed(scope, node, "")
    }

    /// Resolves a name with `suffix` added to its last identifier.
    pub(super) fn resolve_suffixed(&self, scope: Scope, node: Node<'_>, suffix: &str) -> Named {
        let last = |node| {
            let mut name = self.simple_name(scope, node);
            name.text += suffix;
            name
        };
        match (node.kind(), node.field("name")) {
            ("identifier" | "generic_name", _) => {
                match self.lookup(scope, &last(node), Wanted::Types) {
                    Meaning::Named(named) => named,
                    _ => UNKNOWN,
                }
            }
            ("qualified_name", Some(name)) => node.field("qualifier").map_or(UNKNOWN, |outer| {
                self.lookup_inside(scope, &self.resolve_name(scope, outer), &last(name))
            }),
            ("alias_qualified_name", Some(name))
                if node.field("alias").is_some_and(|alias| alias.text() == "global") =>
            {
                self.lookup_inside(scope, &Named::Namespace(GLOBAL), &last(name))
            }
            _ => UNKNOWN,
        }
    }

    pub(crate) fn lookup_inside(
        &self,
        scope: Scope,
        outer: &Named,
        name: &SimpleName<'_>,
    ) -> Named {
        match outer {
            Named::Namespace(id) => self.namespace_member(scope, *id, name).unwrap_or(UNKNOWN),
            Named::Type(ty) => {
                let members = self.lookup_member(scope, ty, name.key(), Wanted::Types, None);
                self.nested_type(&members, name).unwrap_or(UNKNOWN)
            }
        }
    }

    pub(crate) fn nested_type(&self, members: &Members, name: &SimpleName<'_>) -> Option<Named> {
        let (Member::Type(id), owner) = members.found.first()? else { return None };
        Some(Named::Type(Type::Named(*id, [owner.arguments(), &name.arguments].concat())))
    }

    pub(crate) fn lookup(&self, scope: Scope, name: &SimpleName<'_>, wanted: Wanted) -> Meaning {
        let mut may_be_hidden = false;
        let meaning = self
            .lookup_in_types(scope, name, wanted, &mut may_be_hidden)
            .or_else(|| self.lookup_in_namespaces(scope, name, wanted, &mut may_be_hidden));
        match meaning {
            None => Meaning::Missing,
            // The library's own file names nothing that it does not declare.
            Some(meaning) if !may_be_hidden || scope.file.is_none() => meaning,
            Some(meaning) if self.is_contract_api(&meaning) => meaning,
            Some(_) => Meaning::Named(UNKNOWN),
        }
    }

    /// Unseen code is assumed not to reuse SharpProof's names. Without that, no claim inside a
    /// class with an unseen base could even be found.
    fn is_contract_api(&self, meaning: &Meaning) -> bool {
        match meaning {
            Meaning::Named(Named::Namespace(id)) => {
                self.table.namespaces[id.0].full_name == "SharpProof"
            }
            Meaning::Named(Named::Type(Type::Named(id, _))) => self.is_contract_type(*id),
            Meaning::Members(members) => self.are_contract_members(members),
            _ => false,
        }
    }

    fn are_contract_members(&self, members: &Members) -> bool {
        let mut owners = members.found.iter().map(|found| self.definition(&found.1));
        owners.all(|owner| owner.is_some_and(|id| self.is_contract_type(id)))
    }

    /// Whether a type is SharpProof's own, rather than a look-alike from source.
    #[doc(hidden)]
    pub fn is_contract_type(&self, id: TypeId) -> bool {
        self[id].is_library && self[id].full_name.starts_with(CONTRACT_NAMESPACE)
    }

    fn lookup_in_types(
        &self,
        scope: Scope,
        name: &SimpleName<'_>,
        wanted: Wanted,
        may_be_hidden: &mut bool,
    ) -> Option<Meaning> {
        let among = |parameters: &[TypeParameterId]| {
            let found = parameters.iter().find(|id| {
                name.arguments.is_empty() && self.table.type_parameters[id.0].name == name.text
            });
            found.map(|&id| Meaning::Named(Named::Type(Type::Parameter(id))))
        };
        if let Some(parameter) = scope.method.and_then(|id| among(&self[id].type_parameters)) {
            return Some(parameter);
        }
        if let Some(symbol) = scope.base_list_of.map(|id| &self[id]) {
            let all = &symbol.type_parameters;
            if let Some(parameter) = among(&all[all.len() - symbol.arity..]) {
                return Some(parameter);
            }
        }
        for id in self.enclosing_types(scope) {
            let all = &self[id].type_parameters;
            if let Some(parameter) = among(&all[all.len() - self[id].arity..]) {
                return Some(parameter);
            }
            let members = self.lookup_member(scope, &self.own_type(id), name.key(), wanted, None);
            if let Some(nested) = self.nested_type(&members, name) {
                return Some(Meaning::Named(nested));
            }
            if !members.found.is_empty() {
                return Some(Meaning::Members(members));
            }
            *may_be_hidden |= members.unseen_from.is_some();
        }
        None
    }

    fn lookup_in_namespaces(
        &self,
        scope: Scope,
        name: &SimpleName<'_>,
        wanted: Wanted,
        may_be_hidden: &mut bool,
    ) -> Option<Meaning> {
        let mut next = Some(scope.imports);
        while let Some(imports) = next.map(|id| &self.table.imports[id.0]) {
            next = imports.parent;
            if let Some(named) = self.namespace_member(scope, imports.namespace, name) {
                return Some(Meaning::Named(named));
            }
            *may_be_hidden |= self.is_shared(imports.namespace);
            let global = match (next, scope.file) {
                (None, Some(_)) => self.table.global_usings.as_slice(),
                _ => &[],
            };
            let usings = imports.usings.iter().chain(global);
            if let Some(meaning) = self.imported(scope, usings, name, wanted, may_be_hidden) {
                return Some(meaning);
            }
        }
        None
    }

    /// What one level of using directives makes of a name. A type that an unseen namespace of
    /// the same level also had would be ambiguous, so it cannot have one.
    fn imported<'u>(
        &self,
        scope: Scope,
        usings: impl Iterator<Item = &'u Using>,
        name: &SimpleName<'_>,
        wanted: Wanted,
        may_be_hidden: &mut bool,
    ) -> Option<Meaning> {
        let mut types: Vec<Type> = Vec::new();
        let mut groups: Vec<Members> = Vec::new();
        let (mut unseen_types, mut unseen_members) = (false, false);
        for using in usings {
            match using {
                Using::Alias(alias, target) if name.key() == (alias, 0) => {
                    return Some(Meaning::Named(target.clone()));
                }
                Using::Alias(..) => {}
                Using::Namespace(id) => {
                    unseen_types |= id.is_none_or(|id| self.is_shared(id));
                    types.extend(id.and_then(|id| self.namespace_type(scope, id, name)));
                }
                Using::Static(ty) => {
                    let members = self.lookup_member(scope, ty, name.key(), wanted, None);
                    unseen_members |= members.found.is_empty() && members.unseen_from.is_some();
                    // The rules for inherited, instance and extension members are left unmodelled.
                    let is_plain = |(member, owner): &(Member, Type)| {
                        owner == ty && self.is_plain_static(*member)
                    };
                    match self.nested_type(&members, name) {
                        _ if !members.found.iter().all(is_plain) => types.push(Type::Unknown),
                        Some(Named::Type(nested)) => types.push(nested),
                        _ if members.found.is_empty() => {}
                        _ => groups.push(members),
                    }
                }
            }
        }
        types.sort();
        types.dedup();
        match (types.len(), groups.len()) {
            (0, 0) => {
                *may_be_hidden |= unseen_types || unseen_members;
                None
            }
            (1, 0) => types.pop().map(|ty| Meaning::Named(Named::Type(ty))),
            (0, 1) if !unseen_members || self.are_contract_members(&groups[0]) => {
                groups.pop().map(Meaning::Members)
            }
            _ => Some(Meaning::Named(UNKNOWN)),
        }
    }

    fn is_plain_static(&self, member: Member) -> bool {
        self.is_static(member) && !matches!(member, Member::Method(id) if self[id].is_extension)
    }

    pub(super) fn is_shared(&self, id: NamespaceId) -> bool {
        is_shared(&self.table.namespaces[id.0].full_name)
    }

    /// The library's own file sees no reference.
    fn referenced(&self, scope: Scope, id: NamespaceId, name: &SimpleName<'_>) -> Option<Declared> {
        scope.file?;
        self.table.referenced.member(&self.table.namespaces[id.0].full_name, &name.text)
    }

    fn namespace_member(
        &self,
        scope: Scope,
        id: NamespaceId,
        name: &SimpleName<'_>,
    ) -> Option<Named> {
        let inner = self.table.namespaces[id.0].namespaces.get(&name.text);
        let namespace = inner.filter(|_| name.arguments.is_empty()).copied().map(Named::Namespace);
        let unseen = || self.referenced(scope, id, name).map(|_| UNKNOWN);
        self.namespace_type(scope, id, name).map(Named::Type).or(namespace).or_else(unseen)
    }

    /// Source wins over a reference and the library, and of several source types the one in this file.
    fn namespace_type(&self, scope: Scope, id: NamespaceId, name: &SimpleName<'_>) -> Option<Type> {
        let is_here = |id: &TypeId| self[*id].declarations.iter().any(|d| d.0.file == scope.file);
        let declared = self.table.namespaces[id.0].types.get(&name.text);
        let mut candidates = declared.cloned().unwrap_or_default();
        let is_referenced = self.referenced(scope, id, name) == Some(Declared::Type);
        candidates.retain(|id| {
            self[*id].arity == name.arguments.len()
                && (is_here(id) || !(self[*id].is_file_local || scope.file.is_none()))
        });
        let preferences: [&dyn Fn(&TypeId) -> bool; 3] =
            [&|id| self[*id].is_file_local, &is_here, &|id| !self[*id].is_library];
        for preferred in preferences {
            if candidates.len() > 1 && candidates.iter().any(preferred) {
                candidates.retain(preferred);
            }
        }
        match candidates.as_slice() {
            all if is_referenced && all.iter().all(|id| self[*id].is_library) => {
                Some(Type::Unknown)
            }
            [] => None,
            [only] => Some(self.construct(*only, name.arguments.clone())),
            _ => Some(Type::Unknown),
        }
    }
}

/// Whether unseen assemblies declare types in this namespace too.
pub(super) fn is_shared(namespace: &str) -> bool {
    matches!(namespace.split('.').next(), Some("System" | "Microsoft"))
}

/// `T[,]`, where `T` is no array.
fn is_grid(array: Node<'_>) -> bool {
    let mut inner = std::iter::successors(array.field("type"), |node| node.field("type"));
    array.field("rank").is_some_and(|rank| rank.children_of_kind(",").count() == 1)
        && inner.all(|node| node.field("rank").is_none())
}

fn has_wide_rank(array: Node<'_>) -> bool {
    std::iter::successors(Some(array), |node| node.field("type"))
        .filter_map(|node| node.field("rank"))
        .any(|rank| rank.child_of_kind(",").is_some())
}
