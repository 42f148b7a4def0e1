//! The program's tables of types, fields and strings.

use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{self, Access, MODEL_NAMESPACE, Type, TypeKind};
use sharpgate_csharp::syntax::Node;
use sharpgate_ir::*;

use crate::initializers::Initializer;
use crate::{Lowerer, called_name};

/// Each assignment to a field copies them all.
const MAXIMUM_RECORD_FIELDS: usize = 32;

impl Lowerer<'_> {
    pub(crate) fn sort(&self, ty: &Type) -> Sort {
        match self.code.integer_of(ty) {
            Some(integer) => Sort::Integer(integer),
            None if *ty == Type::Bool => Sort::Bool,
            None if self.code.is_reference(ty) || self.is_record(ty) => Sort::Reference,
            None => Sort::Opaque,
        }
    }

    /// Whether it is a struct of the source that is no more than its fields, and starts as zeros.
    pub(crate) fn is_record(&self, ty: &Type) -> bool {
        let Type::Named(id, _) = *ty else { return false };
        let (code, symbol) = (self.code, &self.code[id]);
        let is_plain = |&id: &symbols::FieldId| {
            let field = &code[id];
            field.is_static
                || (field.initializer.is_none()
                    && field.attributes.iter().all(|it| it.class.is_some()))
        };
        symbol.kind == TypeKind::Struct
            && !symbol.is_library
            && ty.is_known()
            && symbol.fields.len() <= MAXIMUM_RECORD_FIELDS
            && !symbol.has_event_initializer
            && symbol.fields.iter().all(is_plain)
    }

    pub(crate) fn record_fields(&mut self, ty: &Type) -> Vec<FieldId> {
        let code = self.code;
        let fields = code.definition(ty).into_iter().flat_map(|id| &code[id].fields);
        fields.filter(|&&id| !code[id].is_static).map(|&id| self.instance_field(id, ty)).collect()
    }

    /// The type of a variable that is passed by reference, and the field that has its value.
    pub(crate) fn cell(&mut self, ty: &Type) -> (TypeId, FieldId) {
        if let Some(&known) = self.cells.get(ty) {
            return known;
        }
        let (content, field) = (self.intern_type(ty), FieldId(self.program.fields.len()));
        self.program.fields.push(Field {
            name: "value".to_owned(),
            ty: content,
            is_static: false,
            is_readonly: false,
            at_entry: EntryValue::Free,
            home: Home::Cell,
            template: None,
            is_open: !ty.is_closed(),
        });
        self.program.types.push(TypeInfo {
            name: format!("ref {}", self.program[content].name),
            sort: Sort::Reference,
            shape: Shape::Cell(field),
            bases: Vec::new(),
            has_unseen_base: false,
            is_definite: false,
            is_abstract: false,
        });
        let cell = TypeId(self.program.types.len() - 1);
        self.cell_types.insert(field, cell);
        *self.cells.entry(ty.clone()).or_insert((cell, field))
    }

    /// Types with an unknown part may differ, so each gets an entry of its own.
    pub fn intern_type(&mut self, ty: &Type) -> TypeId {
        if let Some(&id) = self.types.get(ty) {
            return id;
        }
        let shape = match ty {
            Type::String => Shape::String,
            Type::Array(element) => Shape::Array(self.intern_type(element)),
            _ if self.code.enum_underlying(ty).is_some() => Shape::Enum,
            _ if self.is_record(ty) => Shape::Record,
            _ => Shape::Plain,
        };
        let id = TypeId(self.program.types.len());
        let (name, sort) = (self.code.display(ty), self.sort(ty));
        let symbol = self.code.definition(ty).map(|id| &self.code[id]);
        let is_model = symbol.is_some_and(|it| it.full_name.starts_with(MODEL_NAMESPACE));
        // The runtime converts among arrays and among delegates in ways that we do not follow.
        let is_class =
            symbol.is_some_and(|it| !matches!(it.kind, TypeKind::Interface | TypeKind::Delegate));
        self.program.types.push(TypeInfo {
            is_definite: is_class && ty.is_closed() && !is_model,
            is_abstract: symbol.is_some_and(|it| it.is_abstract),
            name,
            sort,
            shape,
            bases: Vec::new(),
            has_unseen_base: false,
        });
        if ty.is_known() {
            self.types.insert(ty.clone(), id);
        }
        // A generic interface can name ever larger types.
        let interfaces = self
            .code
            .interfaces_of(ty)
            .into_iter()
            .filter(|it| it.is_known() && it.arguments().is_empty());
        for base in self
            .code
            .base_chain(ty)
            .skip(1)
            .chain(interfaces)
            .filter(|it| it != ty || !ty.is_known())
        {
            match base {
                _ if !base.is_known() => self.program.types[id.0].has_unseen_base = true,
                _ => {
                    let base = self.intern_type(&base);
                    self.program.types[id.0].bases.push(base);
                }
            }
        }
        id
    }

    pub(crate) fn library_type(&mut self, full_name: &str) -> TypeId {
        let id = self.code.library_type(full_name).expect("the library declares this class");
        self.intern_type(&self.code.own_type(id))
    }

    pub(crate) fn intern_string(&mut self, units: &[u16]) -> StringId {
        *self.strings.entry(units.to_vec()).or_insert_with(|| {
            self.program.strings.push(units.to_vec());
            StringId(self.program.strings.len() - 1)
        })
    }

    /// As it is declared.
    pub fn intern_field(&mut self, field: symbols::FieldId) -> FieldId {
        self.instance_field(field, &self.code.own_type(self.code[field].owner))
    }

    pub(crate) fn instance_field(&mut self, field: symbols::FieldId, owner: &Type) -> FieldId {
        let symbol = &self.code[field];
        let actual = self.code.member_type(owner, &symbol.ty);
        let key = (field, if symbol.is_static { owner.clone() } else { actual.clone() });
        if let Some(&id) = self.fields.get(&key) {
            return id;
        }
        let is_generic =
            !symbol.is_static && !owner.arguments().is_empty() && !symbol.ty.is_closed();
        let declared = (is_generic && actual != symbol.ty).then(|| self.intern_field(field));
        let name = match symbol.is_static {
            true if owner.arguments().is_empty() => {
                format!("{}.{}", self.code[symbol.owner].name, symbol.name)
            }
            true => format!("{}.{}", self.code.display(owner), symbol.name),
            false => symbol.name.clone(),
        };
        let (ty, at_entry) = (self.intern_type(&actual), self.entry_value(field));
        let id = FieldId(self.program.fields.len());
        self.program.fields.push(Field {
            name,
            ty,
            is_static: symbol.is_static,
            is_readonly: symbol.is_readonly,
            at_entry,
            home: if !symbol.is_static && self.code[symbol.owner].kind == TypeKind::Struct {
                Home::Record
            } else {
                Home::Shared
            },
            template: is_generic.then_some(declared.unwrap_or(id)),
            is_open: !actual.is_closed(),
        });
        self.fields.insert(key, id);
        id
    }

    fn entry_value(&mut self, field: symbols::FieldId) -> EntryValue {
        let (code, symbol) = (self.code, &self.code[field]);
        let is_exposed = is_exposed(code, symbol.owner);
        // `init` needs a constructor to go with it, and cannot close a cycle of objects.
        let can_initialize = (symbol.ty == Type::String || !code.is_reference(&symbol.ty))
            && code[symbol.owner].constructors.iter().any(|&id| code[id].access == Access::Public);
        if symbol.is_freely_assignable
            && is_exposed
            && !code[symbol.owner].is_library
            && (can_initialize || !symbol.is_init_only)
        {
            return EntryValue::Free;
        }
        let is_confined = symbol.is_readonly || symbol.access == Access::Private;
        match symbol.initializer.map(|initializer| self.classify(initializer)) {
            Some(Initializer::Allocation(length))
                if is_confined && !self.assigned_names(symbol.owner).contains(&symbol.name) =>
            {
                EntryValue::Created { length }
            }
            _ => EntryValue::Hidden,
        }
    }

    /// Every name that a type's source may assign to, by syntax alone.
    fn assigned_names(&mut self, owner: symbols::TypeId) -> &BTreeSet<String> {
        let code = self.code;
        self.assigned_names.entry(owner).or_insert_with(|| {
            let nodes =
                code[owner].declarations.iter().flat_map(|part| code.node(part.0).descendants());
            let targets = nodes.filter_map(|node| match node.kind() {
                "assignment_expression" => node.field("left"),
                _ => node.child_after("ref").or(node.child_after("out")),
            });
            targets.flat_map(assigned_parts).map(|name| called_name(name).into_owned()).collect()
        })
    }
}

/// A public member of a private class is still that class's own business.
pub(crate) fn is_exposed(code: &Compilation, ty: symbols::TypeId) -> bool {
    let mut owners = std::iter::successors(Some(ty), |&id| code[id].container);
    owners.all(|id| matches!(code[id].access, Access::Public | Access::Internal))
}

/// An element access assigns to no name. Anything else, a tuple say, may assign to all of its.
fn assigned_parts(target: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_element = target.kind() == "element_access_expression";
    target.descendants().filter(move |node| !is_element && node.kind() == "identifier")
}
