//! The second pass: using directives, base lists, the types of members, and attribute classes.

use super::*;
use crate::syntax::Node;

impl Compilation {
    pub(super) fn resolve_signatures(&mut self) {
        self.resolve_usings();
        self.resolve_bases();
        self.resolve_constraints();
        for id in (self.table.resolved.fields..self.table.fields.len()).map(FieldId) {
            let field = &self[id];
            let ty = match self[field.owner].kind {
                TypeKind::Enum => self.own_type(field.owner),
                _ => self.written_type(field.scope, field.type_syntax, Type::Unknown),
            };
            let attributes = self.resolved(field.scope, &field.attributes);
            (self.table[id].ty, self.table[id].attributes) = (ty, attributes);
        }
        for id in (self.table.resolved.properties..self.table.properties.len()).map(PropertyId) {
            self.table[id].ty =
                self.written_type(self[id].scope, self[id].type_syntax, Type::Unknown);
        }
        for id in (self.table.resolved.methods..self.table.methods.len()).map(MethodId) {
            let scope = self[id].scope;
            self.table[id].return_type =
                self.written_type(scope, self[id].return_syntax, Type::Void);
            self.table[id].attributes = self.resolved(scope, &self[id].attributes);
            self.table[id].implements = self[id].implements.as_ref().map(|_| {
                let head = self.node(self[id].name_token).parent();
                let specifier =
                    head.and_then(|it| it.child_of_kind("explicit_interface_specifier"));
                let name = specifier.and_then(|it| it.named_children().next());
                name.map_or(Type::Unknown, |name| self.resolve_type(scope, name))
            });
            for index in 0..self[id].parameters.len() {
                let parameter = &self[id].parameters[index];
                let ty = self.written_type(scope, parameter.type_syntax, Type::Unknown);
                let attributes = self.resolved(scope, &parameter.attributes);
                let parameter = &mut self.table[id].parameters[index];
                (parameter.ty, parameter.attributes) = (ty, attributes);
            }
        }
    }

    fn written_type(&self, scope: Scope, syntax: Option<NodeRef>, otherwise: Type) -> Type {
        syntax.map_or(otherwise, |syntax| self.resolve_type(scope, self.node(syntax)))
    }

    /// Directives do not see others of their own level, so each level is resolved while it is
    /// still empty, and outer levels first.
    fn resolve_usings(&mut self) {
        let resolve = |this: &Self, directive: NodeRef, imports: ImportsId| {
            let scope = Scope::new(directive.file, imports);
            this.resolve_using(scope, this.node(directive))
        };
        let global = self.table.global_directives.iter();
        let mut global = Some(global.map(|&(node, id)| resolve(self, node, id)).collect());
        let (files, namespaces): (Vec<usize>, Vec<usize>) = (self.table.resolved.imports
            ..self.table.imports.len())
            .partition(|&id| self.table.imports[id].parent.is_none());
        for level in [files, namespaces] {
            for id in level {
                let directives = self.table.imports[id].directives.iter();
                self.table.imports[id].usings =
                    directives.map(|&node| resolve(self, node, ImportsId(id))).collect();
            }
            self.table.global_usings.extend(global.take().into_iter().flat_map(Vec::into_iter));
        }
    }

    fn resolve_using(&self, scope: Scope, directive: Node<'_>) -> Using {
        let target = directive.named_children().next_back().unwrap_or(directive);
        let named = match self.resolve_name(scope, target) {
            _ if directive.kind() == "extern_alias_directive" => Named::Type(Type::Unknown),
            Named::Type(_) => Named::Type(self.resolve_type(scope, target)),
            namespace => namespace,
        };
        match (directive.field("name"), named) {
            (Some(alias), named) => Using::Alias(alias.identifier().into_owned(), named),
            (None, Named::Namespace(id)) => Using::Namespace(Some(id)),
            (None, Named::Type(ty)) if directive.child_of_kind("static").is_some() => {
                Using::Static(ty)
            }
            (None, Named::Type(_)) => Using::Namespace(None),
        }
    }

    /// One base list can name a type that another type inherits, so lists with unresolved names
    /// are tried again for as long as that helps. The order of files then makes no difference.
    fn resolve_bases(&mut self) {
        let mut pending: Vec<TypeId> =
            (self.table.resolved.types..self.table.types.len()).map(TypeId).collect();
        for &id in &pending {
            let mut parts = self[id].declarations.iter();
            self.table[id].base_is_pending =
                parts.any(|part| self.node(part.0).child_of_kind("base_list").is_some());
        }
        loop {
            let mut progressed = false;
            pending.retain(|&id| {
                let (base, interfaces) = self.resolve_base_lists(id);
                let symbol = &mut self.table[id];
                progressed |= symbol.base != base && base != Some(Type::Unknown);
                progressed |= symbol.base_is_pending && base.is_none();
                let is_open = !base.iter().chain(&interfaces).all(Type::is_known);
                (symbol.base, symbol.interfaces) = (base, interfaces);
                symbol.base_is_pending = false;
                is_open
            });
            if !progressed {
                return;
            }
        }
    }

    fn resolve_base_lists(&self, id: TypeId) -> (Option<Type>, Vec<Type>) {
        let symbol = &self[id];
        let (mut base, mut interfaces) = (None, Vec::new());
        for &(declaration, outer) in &symbol.declarations {
            for (index, entry) in base_entries(self.node(declaration)).enumerate() {
                let ty = self.resolve_type(Scope { base_list_of: Some(id), ..outer }, entry);
                let may_be_class = symbol.kind == TypeKind::Class
                    && index == 0
                    && self.kind_of(&ty) != Some(TypeKind::Interface);
                if !may_be_class && symbol.kind != TypeKind::Enum {
                    interfaces.push(ty);
                } else if ty == Type::Unknown {
                    // If another part names the base class, this is an interface.
                    interfaces.push(Type::Unknown);
                    base.get_or_insert(ty);
                } else {
                    base = Some(ty);
                }
            }
        }
        if symbol.kind == TypeKind::Enum {
            return (base.or(Some(Type::INT)), Vec::new());
        }
        (base, interfaces)
    }

    fn resolved(&self, scope: Scope, attributes: &[Attribute]) -> Vec<Attribute> {
        let resolve = |attribute: &Attribute| Attribute {
            class: self.attribute_class(scope, self.node(attribute.node)),
            ..attribute.clone()
        };
        attributes.iter().map(resolve).collect()
    }

    /// `[Name]` means whichever of `Name` and `NameAttribute` is an attribute class.
    pub(crate) fn attribute_class(&self, scope: Scope, attribute: Node<'_>) -> Option<TypeId> {
        let name = attribute.field("name")?;
        let root = self.library_type("System.Attribute")?;
        let last = name.field("name").unwrap_or(name);
        let suffixes: &[&str] =
            if last.text().starts_with('@') { &["", "Attribute"] } else { &["Attribute", ""] };
        suffixes.iter().find_map(|suffix| match self.resolve_suffixed(scope, name, suffix) {
            Named::Type(ty) if self.derives_from(&ty, root)? => self.definition(&ty),
            _ => None,
        })
    }
}

/// The types in a declaration's base list.
pub(crate) fn base_entries(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let entries = declaration.children_of_kind("base_list").flat_map(Node::named_children);
    entries.filter(|entry| entry.kind() != "argument_list").map(|entry| match entry.kind() {
        "primary_constructor_base_type" => entry.field("type").unwrap_or(entry),
        _ => entry,
    })
}
