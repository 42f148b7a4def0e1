//! Reads a file's facts off its declarations and bound bodies.

use super::attributes::written_arguments;
use super::*;
use crate::facts::{self, Declaration, Facts, Symbol, SymbolKind};
use crate::symbols::{
    Attribute, ConstantDefinition, MODEL_NAMESPACE, NodeRef, TypeId, base_entries,
};

struct Collector<'c> {
    code: &'c Compilation,
    facts: Facts,
}

impl Compilation {
    /// Binds everything in the file at this position. Like `new`, it needs a large stack.
    pub fn facts(&self, file: usize) -> Facts {
        let mut collector = Collector { code: self, facts: Facts::default() };
        let declared = &self.table.files[file];
        for &id in &declared.types {
            collector.type_declaration(id, file);
        }
        for &id in &declared.fields {
            collector.field(id);
        }
        for &id in &declared.properties {
            let symbol = &self[id];
            collector.declare(symbol.name_token, &Referent::Property(id));
            symbol.type_syntax.into_iter().for_each(|ty| collector.type_syntax(symbol.scope, ty));
        }
        for &id in &declared.methods {
            collector.method(id);
        }
        collector.facts
    }
}

impl Collector<'_> {
    fn declare(&mut self, token: NodeRef, referent: &Referent) {
        self.record(self.code.node(token).span(), referent);
    }

    fn record(&mut self, span: Span, referent: &Referent) {
        self.facts.symbols.extend(self.symbol(referent).map(|symbol| (span, symbol)));
    }

    fn type_declaration(&mut self, id: TypeId, file: usize) {
        let code = self.code;
        for &(part, outer) in code[id].declarations.iter().filter(|part| part.0.file == Some(file))
        {
            let node = code.node(part);
            if let Some(name) = node.field("name") {
                self.record(name.span(), &Referent::Type(code.own_type(id)));
            }
            let scope = Scope { base_list_of: Some(id), ..outer };
            let parameters = node.child_of_kind("type_parameter_list");
            for syntax in base_entries(node).chain(parameters) {
                self.type_syntax(scope, scope.refer(syntax));
            }
        }
    }

    fn field(&mut self, id: FieldId) {
        let symbol = &self.code[id];
        self.declare(symbol.name_token, &Referent::Field(id));
        symbol.type_syntax.into_iter().for_each(|ty| self.type_syntax(symbol.scope, ty));
        self.attributes(symbol.scope, &symbol.attributes);
        let definition = symbol.constant.as_ref().map(|constant| constant.definition);
        if let Some(ConstantDefinition::Expression(syntax)) = definition {
            let (mut binder, _) = self.code.bind_constant(id, self.code.node(syntax));
            // There we give enum constants their underlying type at once, with no conversion.
            if binder.in_enum_member {
                binder.body.notes.written.clear();
            }
            self.body(symbol.scope, &binder.body);
        }
    }

    fn method(&mut self, id: MethodId) {
        let (code, symbol) = (self.code, &self.code[id]);
        match symbol.kind {
            MethodKind::Ordinary => self.declare(symbol.name_token, &Referent::Method(id)),
            MethodKind::Constructor | MethodKind::StaticConstructor | MethodKind::Finalizer => {
                self.declare(symbol.name_token, &Referent::Type(code.own_type(symbol.owner)));
            }
            _ => {}
        }
        for &parameter in &symbol.type_parameters {
            let token = code.table.type_parameters[parameter.0].declaration;
            self.declare(token, &Referent::Type(Type::Parameter(parameter)));
        }
        symbol.return_syntax.into_iter().for_each(|ty| self.type_syntax(symbol.scope, ty));
        self.attributes(symbol.scope, &symbol.attributes);
        for (at, parameter) in symbol.parameters.iter().enumerate() {
            parameter
                .name_token
                .into_iter()
                .for_each(|t| self.declare(t, &Referent::Parameter(id, at)));
            parameter.type_syntax.into_iter().for_each(|ty| self.type_syntax(symbol.scope, ty));
            self.attributes(symbol.scope, &parameter.attributes);
            if let Some(default) = parameter.default {
                let mut binder = Binder::for_declaration(code, symbol.scope);
                binder.converted(Some(code.node(default)), &parameter.ty);
                self.body(symbol.scope, &binder.body);
            }
        }
        self.body(symbol.scope, &code.bind(id));
    }

    fn attributes(&mut self, scope: Scope, attributes: &[Attribute]) {
        for attribute in attributes {
            let name = self.code.node(attribute.node).field("name");
            let last = name.map(|name| name.field("name").unwrap_or(name));
            if let Some((last, class)) = last.zip(attribute.class) {
                self.record(last.span(), &Referent::Type(self.code.own_type(class)));
            }
        }
        let mut binder = Binder::for_declaration(self.code, scope);
        let nodes = attributes.iter().map(|attribute| self.code.node(attribute.node));
        for value in nodes.flat_map(written_arguments).filter_map(|a| a.children().next_back()) {
            binder.attribute_value(value);
        }
        self.body(scope, &binder.body);
    }

    /// Resolves each identifier of a written type as the end of the name that leads up to it.
    fn type_syntax(&mut self, scope: Scope, syntax: NodeRef) {
        let mut pending = vec![self.code.node(syntax)];
        while let Some(node) = pending.pop() {
            let is_value = matches!(node.kind(), "array_rank_specifier" | "attribute_list");
            pending.extend(node.named_children().filter(|_| !is_value));
            let parent_kind = node.parent().map(Node::kind);
            let names_element =
                parent_kind == Some("tuple_element") && node.field_name() == Some("name");
            if node.kind() != "identifier" || names_element || node.field_name() == Some("alias") {
                continue;
            }
            let mut name =
                node.parent().filter(|_| parent_kind == Some("generic_name")).unwrap_or(node);
            let is_last_part = name.field_name() == Some("name");
            if let Some(whole) =
                name.parent().filter(|p| is_last_part && p.kind().ends_with("qualified_name"))
            {
                name = whole;
            }
            self.record(node.span(), &self.code.resolve_name(scope, name).into());
        }
    }

    fn body(&mut self, scope: Scope, body: &Body) {
        let code = self.code;
        for (span, referent) in &body.notes.references {
            let symbol = match referent {
                Referent::Variable(id) => Some(self.variable(scope, body, *id)),
                _ => self.symbol(referent),
            };
            self.facts.symbols.extend(symbol.map(|symbol| (*span, symbol)));
        }
        for &syntax in &body.notes.type_syntax {
            self.type_syntax(scope, syntax);
        }
        let converted: BTreeMap<ExpressionId, &Type> =
            body.notes.converted.iter().map(|(id, ty)| (*id, ty)).collect();
        for &(span, id) in &body.notes.written {
            let expression = &body[id];
            // Its constraints decide whether a type parameter's default is a constant.
            let may_be_constant = matches!(
                (&expression.kind, &expression.ty),
                (ExpressionKind::Default, Type::Parameter(_))
            );
            if !expression.ty.is_known() || may_be_constant {
                continue;
            }
            let fact = facts::Expression {
                natural_type: code.spell(&expression.ty),
                converted_type: code.spell(converted.get(&id).copied().unwrap_or(&expression.ty)),
                constant: match &expression.kind {
                    ExpressionKind::Constant(value) => Some(value.clone()),
                    _ => None,
                },
            };
            self.facts.expressions.insert(span, fact);
        }
        for (id, call) in body.calls().filter(|(_, call)| call.is_written) {
            let symbol = &code[call.method];
            let Some(target) = self.symbol(&Referent::Method(call.method)) else { continue };
            let fact = facts::Call {
                target,
                parameters: symbol.parameters.iter().map(|each| each.name.clone()).collect(),
                arguments: call.written.clone(),
                expanded: call.is_expanded,
                overloaded: call.is_overloaded,
                erasable: symbol.is_partial
                    || symbol.is_override
                    || !code.conditions(call.method).is_empty()
                    || code.has_unmodelled_attribute(call.method),
            };
            self.facts.calls.insert(body[id].span, fact);
        }
    }

    fn variable(&self, scope: Scope, body: &Body, id: VariableId) -> Symbol {
        let variable = &body.variables[id.0];
        let parameters = scope.method.map_or(0, |method| self.code[method].parameters.len());
        Symbol {
            kind: if id.0 < parameters { SymbolKind::Parameter } else { SymbolKind::Local },
            full_name: variable.name.clone(),
            declaration: scope
                .file
                .zip(variable.declaration)
                .map(|(file, name)| Declaration { file, name }),
        }
    }

    fn symbol(&self, referent: &Referent) -> Option<Symbol> {
        let code = self.code;
        let member = |owner: TypeId, name: &str| format!("{}.{name}", code[owner].full_name);
        let (kind, full_name, token) = match *referent {
            Referent::Namespace(id) => {
                (SymbolKind::Namespace, code.table.namespaces[id.0].full_name.clone(), None)
            }
            Referent::Type(Type::Parameter(id)) => {
                let symbol = &code.table.type_parameters[id.0];
                (SymbolKind::TypeParameter, symbol.name.clone(), Some(symbol.declaration))
            }
            Referent::Type(ref ty) => {
                let symbol = &code[code.definition(ty)?];
                let (part, scope) = symbol.declarations[0];
                let token = code.node(part).field("name").map(|name| scope.refer(name));
                (SymbolKind::Type, symbol.full_name.clone(), token)
            }
            Referent::Method(id) => {
                let symbol = &code[id];
                let kind = match symbol.kind {
                    MethodKind::Constructor => SymbolKind::Constructor,
                    _ => SymbolKind::Method,
                };
                (
                    kind,
                    member(symbol.owner, &symbol.name),
                    symbol.declaration.map(|_| symbol.name_token),
                )
            }
            Referent::Field(id) => (
                SymbolKind::Field,
                member(code[id].owner, &code[id].name),
                Some(code[id].name_token),
            ),
            Referent::Property(id) => {
                let symbol = &code[id];
                (SymbolKind::Property, member(symbol.owner, &symbol.name), Some(symbol.name_token))
            }
            Referent::Parameter(method, at) => {
                let parameter = &code[method].parameters[at];
                (SymbolKind::Parameter, parameter.name.clone(), parameter.name_token)
            }
            Referent::Variable(_) => return None,
        };
        (!full_name.starts_with(MODEL_NAMESPACE)).then_some(())?;
        let declaration = token.and_then(|token| {
            Some(Declaration { file: token.file?, name: code.node(token).span() })
        });
        Some(Symbol { kind, full_name, declaration })
    }
}
