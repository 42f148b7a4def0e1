//! The first pass over a type's body: its methods, fields and properties, still without types.

use super::declare_types::declared_access;
use super::*;
use crate::syntax::Node;

impl Table {
    pub(super) fn declare_members(&mut self, scope: Scope, owner: TypeId, declaration: Node<'_>) {
        let is_delegate = self[owner].kind == TypeKind::Delegate;
        if !is_delegate && declaration.child_of_kind("parameter_list").is_some() {
            self.declare_primary_constructor(scope, owner, declaration);
        }
        for member in declaration.field("body").into_iter().flat_map(Node::named_children) {
            match member.kind() {
                "method_declaration"
                | "constructor_declaration"
                | "destructor_declaration"
                | "operator_declaration"
                | "conversion_operator_declaration" => self.declare_method(scope, owner, member),
                "extension_declaration" => self.has_extension_blocks = true,
                "field_declaration" => self.declare_fields(scope, owner, member),
                "event_field_declaration" => self.declare_event_fields(owner, member),
                "enum_member_declaration" => self.declare_enum_member(scope, owner, member),
                "property_declaration" | "indexer_declaration" | "event_declaration" => {
                    self.declare_property(scope, owner, member);
                }
                _ => self.declare_type(scope, member),
            }
        }
    }

    pub(super) fn add_default_constructors(&mut self, trees: &[SyntaxTree]) {
        for owner in (0..self.types.len()).map(TypeId) {
            let symbol = &self[owner];
            if symbol.kind != TypeKind::Class || symbol.is_library {
                continue;
            }
            let (declaration, scope) = symbol.declarations[0];
            let declaration = node_in(trees, declaration);
            if let (true, Some(name)) = (symbol.constructors.is_empty(), declaration.field("name"))
            {
                let scope = Scope { ty: Some(owner), ..scope };
                let mut method = self.new_method(scope, owner, MethodKind::Constructor, name);
                method.access = Access::Public;
                self.methods.push(method);
                let id = MethodId(self.methods.len() - 1);
                self[owner].constructors.push(id);
            }
        }
    }

    /// A method with nothing but a name. It must be the next one to be added.
    fn new_method(
        &self,
        scope: Scope,
        owner: TypeId,
        kind: MethodKind,
        name: Node<'_>,
    ) -> MethodSymbol {
        MethodSymbol {
            name: name.identifier().into_owned(),
            kind,
            owner,
            access: self[owner].default_access(),
            declaration: None,
            name_token: scope.refer(name),
            body: None,
            scope: Scope { method: Some(MethodId(self.methods.len())), ..scope },
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            return_type: Type::Void,
            return_syntax: None,
            attributes: Vec::new(),
            backing_field: None,
            setter: None,
            implements: None,
            is_static: false,
            is_extension: false,
            is_overridable: false,
            is_override: false,
            is_async: false,
            is_partial: false,
        }
    }

    fn add_method(&mut self, method: MethodSymbol) -> MethodId {
        let id = MethodId(self.methods.len());
        if let Some(file) = method.scope.file {
            self.files[file].methods.push(id);
        }
        self[method.owner].methods.push(id);
        self.methods.push(method);
        id
    }

    /// Takes what a method, or the property of an accessor, says in its head.
    fn apply_head(&self, method: &mut MethodSymbol, head: Node<'_>) {
        method.access = declared_access(head).unwrap_or(method.access);
        method.is_static = head.has_modifier("static");
        method.is_override = head.has_modifier("override");
        method.is_async = head.has_modifier("async");
        method.is_partial = head.has_modifier("partial");
        let in_interface = self[method.owner].kind == TypeKind::Interface && !method.is_static;
        method.is_overridable = !head.has_modifier("sealed")
            && (in_interface
                || method.is_override
                || head.has_modifier("virtual")
                || head.has_modifier("abstract"));
        method.attributes = attributes(method.scope, head, "method");
        method.parameters = parameters(method.scope, head.field("parameters"));
        let first = head.field("parameters").and_then(|list| list.child_of_kind("parameter"));
        method.is_extension = first.is_some_and(|first| first.has_modifier("this"));
        method.implements = implements_explicitly(head).then_some(Type::Unknown);
    }

    fn declare_method(&mut self, scope: Scope, owner: TypeId, node: Node<'_>) {
        let kind = match node.kind() {
            "method_declaration" => MethodKind::Ordinary,
            "destructor_declaration" => MethodKind::Finalizer,
            "constructor_declaration" if node.has_modifier("static") => {
                MethodKind::StaticConstructor
            }
            "constructor_declaration" => MethodKind::Constructor,
            _ => MethodKind::Operator,
        };
        let conversion = || node.child_of_kind("implicit").or(node.child_of_kind("explicit"));
        let Some(name) = node.field("name").or(node.field("operator")).or_else(conversion) else {
            return;
        };
        let mut method = self.new_method(scope, owner, kind, name);
        self.apply_head(&mut method, node);
        method.declaration = Some(scope.refer(node));
        method.body = node.field("body").map(|body| scope.refer(body));
        method.type_parameters = self.declare_type_parameters(scope, node);
        method.return_syntax =
            node.field("returns").or(node.field("type")).map(|ty| scope.refer(ty));
        if method.is_extension {
            let namespace = self.imports[scope.imports.0].namespace;
            let next = MethodId(self.methods.len());
            self.extensions.entry((namespace, method.name.clone())).or_default().push(next);
        }
        let id = self.add_method(method);
        match kind {
            MethodKind::Ordinary if !implements_explicitly(node) => {
                self.add_member(owner, &name.identifier(), Member::Method(id));
            }
            MethodKind::Constructor => self[owner].constructors.push(id),
            MethodKind::StaticConstructor => self[owner].static_constructor = Some(id),
            MethodKind::Finalizer => self[owner].has_finalizer = true,
            MethodKind::Operator => self[owner].has_operators = true,
            _ => {}
        }
    }

    fn declare_primary_constructor(&mut self, scope: Scope, owner: TypeId, node: Node<'_>) {
        let Some(name) = node.field("name") else { return };
        let mut method = self.new_method(scope, owner, MethodKind::Constructor, name);
        method.access = Access::Public;
        method.declaration = Some(scope.refer(node));
        method.parameters = parameters(scope, node.child_of_kind("parameter_list"));
        let id = self.add_method(method);
        self[owner].constructors.push(id);
    }

    /// Adds a field without making its name visible. `head` has the modifiers and attributes.
    fn add_field(
        &mut self,
        scope: Scope,
        owner: TypeId,
        head: Node<'_>,
        name: Node<'_>,
    ) -> FieldId {
        let id = FieldId(self.fields.len());
        let access = declared_access(head).unwrap_or(self[owner].default_access());
        let ty = head.child_of_kind("variable_declaration").unwrap_or(head).field("type");
        self.fields.push(FieldSymbol {
            name: name.identifier().into_owned(),
            owner,
            access,
            name_token: scope.refer(name),
            scope,
            ty: Type::Unknown,
            type_syntax: ty.map(|ty| scope.refer(ty)),
            attributes: attributes(scope, head, "field"),
            initializer: None,
            constant: None,
            is_static: head.has_modifier("static"),
            is_readonly: head.has_modifier("readonly"),
            is_freely_assignable: access == Access::Public && !head.has_modifier("readonly"),
            is_init_only: (head.field("accessors").into_iter().flat_map(Node::named_children))
                .any(|accessor| accessor.field("name").is_some_and(|word| word.text() == "init")),
        });
        self[owner].fields.push(id);
        id
    }

    fn add_named_field(
        &mut self,
        scope: Scope,
        owner: TypeId,
        head: Node<'_>,
        name: Node<'_>,
    ) -> FieldId {
        let id = self.add_field(scope, owner, head, name);
        self.add_member(owner, &name.identifier(), Member::Field(id));
        if let Some(file) = scope.file {
            self.files[file].fields.push(id);
        }
        id
    }

    fn make_constant(&mut self, field: FieldId, definition: ConstantDefinition) {
        self[field].is_static = true;
        self[field].constant = Some(ConstantField { definition, state: Evaluation::Pending });
    }

    fn add_initializer(&mut self, scope: Scope, field: FieldId, name: Node<'_>, value: Node<'_>) {
        let kind = MethodKind::Initializer(field);
        let mut method = self.new_method(scope, self[field].owner, kind, name);
        method.is_static = self[field].is_static;
        method.declaration = Some(scope.refer(value));
        method.body = method.declaration;
        self[field].initializer = Some(self.add_method(method));
    }

    fn declare_fields(&mut self, scope: Scope, owner: TypeId, node: Node<'_>) {
        for (name, value) in declarators(node) {
            let id = self.add_named_field(scope, owner, node, name);
            match value {
                Some(value) if node.has_modifier("const") => {
                    self.make_constant(id, ConstantDefinition::Expression(scope.refer(value)));
                }
                Some(value) => self.add_initializer(scope, id, name, value),
                None => {}
            }
        }
    }

    fn declare_event_fields(&mut self, owner: TypeId, node: Node<'_>) {
        let access = declared_access(node).unwrap_or(self[owner].default_access());
        for (name, value) in declarators(node) {
            self.add_member(owner, &name.identifier(), Member::Unmodelled(access));
            self[owner].has_event_initializer |= value.is_some();
        }
    }

    fn declare_enum_member(&mut self, scope: Scope, owner: TypeId, node: Node<'_>) {
        let Some(name) = node.field("name") else { return };
        let definition = match node.field("value") {
            Some(value) => ConstantDefinition::Expression(scope.refer(value)),
            None => ConstantDefinition::After(self[owner].fields.last().copied()),
        };
        let id = self.add_named_field(scope, owner, node, name);
        self.make_constant(id, definition);
    }

    /// Declares a property, an indexer or an event, with its accessors.
    fn declare_property(&mut self, scope: Scope, owner: TypeId, node: Node<'_>) {
        let Some(name) = node.field("name").or(node.child_of_kind("this")) else { return };
        let accessors: Vec<Node<'_>> = match node.field("accessors") {
            Some(list) => list.named_children().collect(),
            None => node.field("value").into_iter().collect(),
        };
        let is_property = node.kind() == "property_declaration";
        let access = declared_access(node).unwrap_or(self[owner].default_access());
        let is_static = node.has_modifier("static");
        let has_storage = is_property
            && scope.file.is_some()
            && (is_static || self[owner].kind != TypeKind::Interface)
            && !["abstract", "extern", "partial"].iter().any(|word| node.has_modifier(word));
        let initializer = node.field("accessors").and(node.field("value"));
        let is_automatic = accessors.iter().any(|&accessor| accessor_body(accessor).is_none());
        let backing_field = (initializer.is_some() || (has_storage && is_automatic))
            .then(|| self.add_field(scope, owner, node, name));
        let (mut getter, mut setter) = (None, None);
        for accessor in accessors {
            let id = self.declare_accessor(scope, owner, node, name, accessor);
            self[id].backing_field = backing_field.filter(|_| self[id].body.is_none());
            *(if self[id].return_syntax.is_some() { &mut getter } else { &mut setter }) = Some(id);
        }
        if let Some(field) = backing_field {
            self[field].is_readonly = setter.is_none();
            self[field].is_freely_assignable = setter.is_some_and(|setter| {
                self[setter].access == Access::Public
                    && self[setter].body.is_none()
                    && !self[setter].is_overridable
            });
            if let Some(value) = initializer {
                self.add_initializer(scope, field, name, value);
            }
        }
        if implements_explicitly(node) {
            return;
        }
        if node.kind() == "indexer_declaration" {
            let getter = getter.filter(|&id| self[id].access == access);
            getter.into_iter().for_each(|id| self[id].setter = setter);
            let member = getter.map_or(Member::Unmodelled(access), Member::Method);
            return self.add_member(owner, INDEXER, member);
        }
        if !is_property {
            return self.add_member(owner, &name.identifier(), Member::Unmodelled(access));
        }
        let id = PropertyId(self.properties.len());
        self.properties.push(PropertySymbol {
            name: name.identifier().into_owned(),
            owner,
            access,
            name_token: scope.refer(name),
            scope,
            type_syntax: node.field("type").map(|ty| scope.refer(ty)),
            ty: Type::Unknown,
            getter,
            setter,
            backing_field,
            is_static,
        });
        self.add_member(owner, &name.identifier(), Member::Property(id));
        if let Some(file) = scope.file {
            self.files[file].properties.push(id);
        }
    }

    fn declare_accessor(
        &mut self,
        scope: Scope,
        owner: TypeId,
        property: Node<'_>,
        name: Node<'_>,
        accessor: Node<'_>,
    ) -> MethodId {
        let mut method = self.new_method(scope, owner, MethodKind::Accessor, name);
        self.apply_head(&mut method, property);
        method.access = declared_access(accessor).unwrap_or(method.access);
        method.attributes.extend(attributes(scope, accessor, "method"));
        method.declaration = Some(scope.refer(accessor));
        method.body = accessor_body(accessor).map(|body| scope.refer(body));
        let type_syntax = property.field("type").map(|ty| scope.refer(ty));
        if accessor.field("name").is_none_or(|keyword| keyword.text() == "get") {
            method.return_syntax = type_syntax;
        } else {
            method.parameters.push(Parameter {
                name: "value".to_owned(),
                name_token: None,
                ty: Type::Unknown,
                type_syntax,
                passing: Passing::Value,
                is_params: false,
                default: None,
                attributes: attributes(scope, accessor, "value"),
            });
        }
        self.add_method(method)
    }
}

fn accessor_body(accessor: Node<'_>) -> Option<Node<'_>> {
    if accessor.kind() == "arrow_expression_clause" {
        Some(accessor)
    } else {
        accessor.field("body")
    }
}

fn implements_explicitly(member: Node<'_>) -> bool {
    member.child_of_kind("explicit_interface_specifier").is_some()
}

/// The name and initial value of each variable that a field declaration declares.
fn declarators(node: Node<'_>) -> impl Iterator<Item = (Node<'_>, Option<Node<'_>>)> {
    node.children_of_kind("variable_declaration")
        .flat_map(|declaration| declaration.children_of_kind("variable_declarator"))
        .filter_map(|declarator| Some((declarator.field("name")?, declarator.child_after("="))))
}

/// The attributes of `node` that land on `symbol`: "method", "field", "param" or a setter's "value".
fn attributes(scope: Scope, node: Node<'_>, symbol: &str) -> Vec<Attribute> {
    let mut found = Vec::new();
    for list in node.children_of_kind("attribute_list") {
        let specifier = list.child_of_kind("attribute_target_specifier");
        let target = specifier.and_then(|node| node.children().next()).map(Node::text);
        let applies = match (symbol, target) {
            ("field", None) => node.kind() != "property_declaration",
            ("method", Some(target)) => matches!(target, "method" | "property" | "return"),
            ("value", target) => target == Some("param"),
            (_, target) => target.is_none_or(|target| target == symbol),
        };
        found.extend(list.children_of_kind("attribute").filter(|_| applies).map(|node| {
            Attribute { node: scope.refer(node), class: None, on_return: target == Some("return") }
        }));
    }
    found
}

fn parameters(scope: Scope, list: Option<Node<'_>>) -> Vec<Parameter> {
    let Some(list) = list else { return Vec::new() };
    // The grammar puts the parts of a `params` parameter straight into the list.
    let unwrapped = Some(list).filter(|list| list.child_of_kind("params").is_some());
    list.children_of_kind("parameter")
        .chain(unwrapped)
        .filter_map(|node| {
            let name = node.field("name")?;
            Some(Parameter {
                name: name.identifier().into_owned(),
                name_token: Some(scope.refer(name)),
                ty: Type::Unknown,
                type_syntax: node.field("type").map(|ty| scope.refer(ty)),
                passing: match ["ref", "readonly", "out", "in"].map(|word| node.has_modifier(word))
                {
                    [true, true, ..] => Passing::RefReadonly,
                    [true, ..] => Passing::Ref,
                    [.., true, _] => Passing::Out,
                    [.., true] => Passing::In,
                    _ => Passing::Value,
                },
                is_params: node == list,
                default: node.child_after("=").map(|value| scope.refer(value)),
                attributes: attributes(scope, node, "param"),
            })
        })
        .collect()
}
