//! The first pass over a file: namespaces, using directives and types. Nothing is resolved yet.

use std::collections::BTreeMap;

use super::*;
use crate::syntax::Node;

impl Table {
    pub(super) fn declare_file(&mut self, file: Option<usize>, tree: &SyntaxTree) {
        let imports = self.add_imports(None, GLOBAL);
        self.names_dynamic |= tree.text().contains("dynamic")
            && tree.root().descendants().any(|node| node.text() == "dynamic");
        let scope = Scope::new(file, imports);
        if let Some(file) = file {
            self.files[file].scope = Some(scope);
        }
        self.declare_namespace_body(scope, tree.root());
    }

    fn add_imports(&mut self, parent: Option<ImportsId>, namespace: NamespaceId) -> ImportsId {
        let (directives, usings) = (Vec::new(), Vec::new());
        self.imports.push(Imports { parent, namespace, directives, usings });
        ImportsId(self.imports.len() - 1)
    }

    fn declare_namespace_body(&mut self, scope: Scope, body: Node<'_>) {
        for child in body.named_children() {
            match child.kind() {
                "using_directive" if child.child_of_kind("global").is_some() => {
                    self.global_directives.push((scope.refer(child), scope.imports));
                }
                "using_directive" | "extern_alias_directive" => {
                    self.imports[scope.imports.0].directives.push(scope.refer(child));
                }
                "namespace_declaration" | "file_scoped_namespace_declaration" => {
                    let inner = self.enter_namespace(scope, child);
                    self.declare_namespace_body(inner, child.field("body").unwrap_or(child));
                }
                _ => self.declare_type(scope, child),
            }
        }
    }

    fn enter_namespace(&mut self, mut scope: Scope, declaration: Node<'_>) -> Scope {
        let name = declaration.field("name").into_iter().flat_map(Node::descendants);
        for part in name.filter(|node| node.kind() == "identifier") {
            let part = part.identifier().into_owned();
            let outer = self.imports[scope.imports.0].namespace;
            let full_name = qualify(&self.namespaces[outer.0].full_name, &part);
            let next = NamespaceId(self.namespaces.len());
            let id = *self.namespaces[outer.0].namespaces.entry(part).or_insert(next);
            if id == next {
                self.namespaces.push(Namespace { full_name, ..Namespace::default() });
            }
            scope.imports = self.add_imports(Some(scope.imports), id);
        }
        scope
    }

    /// Declares a type or one part of it. Does nothing if `node` is something else.
    pub(super) fn declare_type(&mut self, scope: Scope, node: Node<'_>) {
        let (Some(kind), Some(name)) = (type_kind(node), node.field("name")) else { return };
        let name = name.identifier().into_owned();
        let id = self
            .earlier_part(scope, node, &name)
            .unwrap_or_else(|| self.add_type(scope, node, name, kind));
        let is_generated = matches!(node.kind(), "record_declaration" | "union_declaration");
        let symbol = &mut self[id];
        symbol.declarations.push((scope.refer(node), scope));
        symbol.access = declared_access(node).unwrap_or(symbol.access);
        symbol.is_sealed |= node.has_modifier("sealed");
        symbol.is_abstract |= node.has_modifier("abstract") || node.has_modifier("static");
        symbol.has_unlisted_members |= is_generated;
        symbol.is_record_class =
            node.kind() == "record_declaration" && symbol.kind == TypeKind::Class;
        symbol.has_operators |= is_generated;
        if let Some(file) = scope.file {
            self.files[file].types.push(id);
        }
        self.declare_members(Scope { ty: Some(id), ..scope }, id, node);
    }

    fn earlier_part(&self, scope: Scope, node: Node<'_>, name: &str) -> Option<TypeId> {
        if !node.has_modifier("partial") {
            return None;
        }
        let namespace = &self.namespaces[self.imports[scope.imports.0].namespace.0];
        let namesakes: Vec<TypeId> = match scope.ty {
            Some(outer) => self[outer].nested_types(name).collect(),
            None => namespace.types.get(name)?.clone(),
        };
        namesakes.into_iter().find(|&id| {
            let symbol = &self[id];
            let is_file_local = node.has_modifier("file");
            !symbol.is_library
                && symbol.arity == type_parameter_names(node).count()
                && symbol.is_file_local == is_file_local
                && (!is_file_local || symbol.declarations[0].0.file == scope.file)
        })
    }

    fn add_type(&mut self, scope: Scope, node: Node<'_>, name: String, kind: TypeKind) -> TypeId {
        let id = TypeId(self.types.len());
        let namespace = self.imports[scope.imports.0].namespace;
        let own_parameters = self.declare_type_parameters(scope, node);
        let arity = own_parameters.len();
        let (full_name, mut type_parameters, access) = match scope.ty {
            Some(outer) => {
                self.add_member(outer, &name, Member::Type(id));
                let outer = &self[outer];
                let access = outer.default_access();
                (qualify(&outer.full_name, &name), outer.type_parameters.clone(), access)
            }
            None => {
                let namespace = &mut self.namespaces[namespace.0];
                namespace.types.entry(name.clone()).or_default().push(id);
                (qualify(&namespace.full_name, &name), Vec::new(), Access::Internal)
            }
        };
        type_parameters.extend(own_parameters);
        let is_library = scope.file.is_none();
        if is_library {
            let suffix = if arity > 0 { format!("`{arity}") } else { String::new() };
            self.library_types.insert(format!("{full_name}{suffix}"), id);
        }
        let listed = |attribute| listed_names(node, attribute).filter(|_| is_library);
        let (whole, whole_but) = (listed("Whole"), listed("WholeBut"));
        let is_listed_whole = whole_but.is_some() || full_name.starts_with(CONTRACT_NAMESPACE);
        self.types.push(TypeSymbol {
            name,
            full_name,
            kind,
            access,
            container: scope.ty,
            declarations: Vec::new(),
            type_parameters,
            arity,
            base: None,
            base_is_pending: true,
            interfaces: Vec::new(),
            members: BTreeMap::new(),
            constructors: Vec::new(),
            methods: Vec::new(),
            fields: Vec::new(),
            is_sealed: !matches!(kind, TypeKind::Class | TypeKind::Interface),
            is_abstract: kind == TypeKind::Interface,
            is_library,
            is_file_local: node.has_modifier("file"),
            has_unlisted_members: kind == TypeKind::Delegate || (is_library && !is_listed_whole),
            exceptional_names: whole.or(whole_but).unwrap_or_default(),
            has_operators: kind == TypeKind::Delegate,
            has_finalizer: false,
            static_constructor: None,
            is_record_class: false,
            has_event_initializer: false,
        });
        id
    }

    pub(super) fn declare_type_parameters(
        &mut self,
        scope: Scope,
        declaration: Node<'_>,
    ) -> Vec<TypeParameterId> {
        type_parameter_names(declaration)
            .map(|token| {
                let name = token.identifier().into_owned();
                self.type_parameters.push(TypeParameter {
                    name,
                    declaration: scope.refer(token),
                    bounds: Vec::new(),
                    is_class: false,
                    is_struct: false,
                    has_other_constraint: false,
                });
                TypeParameterId(self.type_parameters.len() - 1)
            })
            .collect()
    }

    pub(super) fn add_member(&mut self, owner: TypeId, name: &str, member: Member) {
        self[owner].members.entry(name.to_owned()).or_default().push(member);
    }
}

/// The words in the strings of one of the library's own attributes, if the type has it.
fn listed_names(declaration: Node<'_>, attribute: &str) -> Option<BTreeSet<String>> {
    let mut all = declaration.children_of_kind("attribute_list").flat_map(Node::named_children);
    let found = all.find(|it| it.field("name").is_some_and(|name| name.text() == attribute))?;
    let texts = found.text().split('"').skip(1).step_by(2);
    Some(texts.flat_map(str::split_whitespace).map(str::to_owned).collect())
}

impl TypeSymbol {
    /// Whether it may have members of this name that are not listed.
    pub(crate) fn may_hide(&self, name: &str) -> bool {
        self.has_unlisted_members != self.exceptional_names.contains(name)
    }

    pub(super) fn default_access(&self) -> Access {
        match self.kind {
            TypeKind::Interface | TypeKind::Enum => Access::Public,
            _ => Access::Private,
        }
    }

    fn nested_types(&self, name: &str) -> impl Iterator<Item = TypeId> {
        self.members.get(name).into_iter().flatten().filter_map(|member| match member {
            Member::Type(id) => Some(*id),
            _ => None,
        })
    }
}

pub(super) fn type_kind(node: Node<'_>) -> Option<TypeKind> {
    Some(match node.kind() {
        "record_declaration" if node.child_of_kind("struct").is_some() => TypeKind::Struct,
        "class_declaration" | "record_declaration" => TypeKind::Class,
        "struct_declaration" | "union_declaration" => TypeKind::Struct,
        "interface_declaration" => TypeKind::Interface,
        "enum_declaration" => TypeKind::Enum,
        "delegate_declaration" => TypeKind::Delegate,
        _ => return None,
    })
}

fn type_parameter_names(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let list = declaration.child_of_kind("type_parameter_list");
    list.into_iter().flat_map(Node::named_children).filter_map(|parameter| parameter.field("name"))
}

/// All source is one assembly, so `protected internal` is internal and `private protected` is
/// protected.
pub(super) fn declared_access(declaration: Node<'_>) -> Option<Access> {
    [
        ("public", Access::Public),
        ("internal", Access::Internal),
        ("protected", Access::Protected),
        ("private", Access::Private),
    ]
    .into_iter()
    .find_map(|(keyword, access)| declaration.has_modifier(keyword).then_some(access))
}

fn qualify(outer: &str, name: &str) -> String {
    if outer.is_empty() { name.to_owned() } else { format!("{outer}.{name}") }
}
