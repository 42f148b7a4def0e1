//! The program's tables of types, fields and strings.

use std::collections::BTreeSet;

use sharpgate_csharp::symbols::{self, Access, Type};
use sharpgate_csharp::syntax::Node;
use sharpgate_ir::*;

use crate::initializers::Initializer;
use crate::{Lowerer, called_name};

impl Lowerer<'_> {
    pub(crate) fn sort(&self, ty: &Type) -> Sort {
        match self.code.integer_of(ty) {
            Some(integer) => Sort::Integer(integer),
            None if *ty == Type::Bool => Sort::Bool,
            None if self.code.is_reference(ty) => Sort::Reference,
            None => Sort::Opaque,
        }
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
            _ => Shape::Plain,
        };
        let id = TypeId(self.program.types.len());
        let (name, sort) = (self.code.display(ty), self.sort(ty));
        self.program.types.push(TypeInfo {
            name,
            sort,
            shape,
            bases: Vec::new(),
            has_unseen_base: false,
        });
        if ty.is_known() {
            self.types.insert(ty.clone(), id);
        }
        // Only exceptions are asked for their bases, and no `typeof` that we read is generic.
        for base in self.code.base_chain(ty).skip(1) {
            match base {
                Type::Unknown => self.program.types[id.0].has_unseen_base = true,
                _ if !base.arguments().is_empty() => {}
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

    pub fn intern_field(&mut self, field: symbols::FieldId) -> FieldId {
        if let Some(&id) = self.fields.get(&field) {
            return id;
        }
        let symbol = &self.code[field];
        let name = match symbol.is_static {
            true => format!("{}.{}", self.code[symbol.owner].name, symbol.name),
            false => symbol.name.clone(),
        };
        let (ty, at_entry) = (self.intern_type(&symbol.ty), self.entry_value(field));
        self.program.fields.push(Field {
            name,
            ty,
            is_static: symbol.is_static,
            is_readonly: symbol.is_readonly,
            at_entry,
        });
        let id = FieldId(self.program.fields.len() - 1);
        self.fields.insert(field, id);
        id
    }

    fn entry_value(&mut self, field: symbols::FieldId) -> EntryValue {
        let (code, symbol) = (self.code, &self.code[field]);
        // A public field of a private class is still that class's own business.
        let mut owners = std::iter::successors(Some(symbol.owner), |&id| code[id].container);
        let is_exposed =
            owners.all(|id| matches!(code[id].access, Access::Public | Access::Internal));
        // `init` needs a constructor to go with it, and cannot close a cycle of objects.
        let can_initialize = (symbol.ty == Type::String || !code.is_reference(&symbol.ty))
            && code[symbol.owner].constructors.iter().any(|&id| code[id].access == Access::Public);
        if symbol.is_freely_assignable && is_exposed && (can_initialize || !symbol.is_init_only) {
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

/// An element access assigns to no name. Anything else, a tuple say, may assign to all of its.
fn assigned_parts(target: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_element = target.kind() == "element_access_expression";
    target.descendants().filter(move |node| !is_element && node.kind() == "identifier")
}
