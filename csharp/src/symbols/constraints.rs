//! The constraints of type parameters, and the types that a type is known to convert to.

use super::*;

/// Bounds that are followed from one type parameter. This also ends cycles in broken input.
const MAXIMUM_BOUNDS: usize = 32;

impl Compilation {
    pub(super) fn resolve_constraints(&mut self) {
        for id in (self.table.resolved.types..self.table.types.len()).map(TypeId) {
            let symbol = &self[id];
            let own =
                symbol.type_parameters[symbol.type_parameters.len() - symbol.arity..].to_vec();
            for (part, outer) in symbol.declarations.clone() {
                self.read_constraints(Scope { base_list_of: Some(id), ..outer }, part, &own);
            }
        }
        for id in (self.table.resolved.methods..self.table.methods.len()).map(MethodId) {
            let method = &self[id];
            let (own, scope) = (method.type_parameters.clone(), method.scope);
            let inherits = method.is_override || method.implements.is_some();
            if let Some(declaration) = method.declaration {
                self.read_constraints(scope, declaration, &own);
            }
            for parameter in own.into_iter().filter(|_| inherits) {
                self.table.type_parameters[parameter.0].bounds.push(Type::Unknown);
            }
        }
    }

    fn read_constraints(&mut self, scope: Scope, declaration: NodeRef, own: &[TypeParameterId]) {
        let mut found = Vec::new();
        let clauses = self.node(declaration).children_of_kind("type_parameter_constraints_clause");
        for clause in clauses.filter(|_| !own.is_empty()) {
            let name = clause.child_of_kind("identifier").map(Node::identifier);
            let is_meant = |id: &&TypeParameterId| name.as_deref() == Some(&self[**id].name);
            let Some(&parameter) = own.iter().find(is_meant) else { continue };
            for constraint in clause.children_of_kind("type_parameter_constraint") {
                let bound = constraint.field("type").map(|ty| self.resolve_type(scope, ty));
                found.push((parameter, constraint.text().trim_end_matches('?').to_owned(), bound));
            }
        }
        for (parameter, text, bound) in found {
            let symbol = &mut self.table.type_parameters[parameter.0];
            match (text.as_str(), bound) {
                ("class", _) => symbol.is_class = true,
                ("struct", _) => symbol.is_struct = true,
                ("notnull", None) => {}
                (_, Some(bound)) => symbol.bounds.push(bound),
                (_, None) => symbol.has_other_constraint = true,
            }
        }
    }
}

#[doc(hidden)]
impl Compilation {
    /// The type itself, and its base classes and interfaces, or those of its constraints.
    /// `Type::Unknown` stands for any that we cannot see.
    pub fn supertypes(&self, ty: &Type) -> Vec<Type> {
        let mut roots = vec![ty.clone()];
        let mut next = 0;
        while let Some(root) = roots.get(next).cloned() {
            next += 1;
            match root {
                _ if next > MAXIMUM_BOUNDS => return vec![Type::Unknown],
                Type::Parameter(id) => roots.extend(self[id].bounds.iter().cloned()),
                Type::Array(element) => {
                    let named =
                        |name, arguments| Some(Type::Named(self.library_type(name)?, arguments));
                    roots.extend(named("System.Array", Vec::new()));
                    for name in [
                        "System.Collections.Generic.IList`1",
                        "System.Collections.Generic.IReadOnlyList`1",
                    ] {
                        roots.extend(named(name, vec![(*element).clone()]));
                    }
                }
                _ => {}
            }
        }
        let is_plain = |root: &&Type| !matches!(root, Type::Parameter(_) | Type::Array(_));
        let classes: Vec<Type> =
            roots.iter().filter(is_plain).flat_map(|root| self.base_chain(root)).collect();
        let mut all = Vec::new();
        for ty in [roots, classes.clone(), self.interfaces_above(classes)].concat() {
            if !all.contains(&ty) {
                all.push(ty);
            }
        }
        all
    }

    /// Whether `supertypes` has every type that the source or the library declares and that this
    /// one converts to, variance aside.
    pub(crate) fn has_known_supertypes(&self, supertypes: &[Type]) -> bool {
        supertypes.iter().all(|ty| match self.definition(ty) {
            Some(id) => !self[id].has_unlisted_members && self[id].kind != TypeKind::Enum,
            None => matches!(ty, Type::Parameter(_)),
        })
    }

    /// Whether the arguments surely keep to the constraints. `owner` has the outer ones.
    pub fn satisfies(
        &self,
        owner: &Type,
        parameters: &[TypeParameterId],
        arguments: &[Type],
    ) -> bool {
        parameters.iter().all(|&parameter| self.admits(parameter, parameters, arguments, owner))
    }

    /// The same for one of the parameters.
    pub fn admits(
        &self,
        parameter: TypeParameterId,
        parameters: &[TypeParameterId],
        arguments: &[Type],
        owner: &Type,
    ) -> bool {
        let (symbol, argument) =
            (&self[parameter], &Type::Parameter(parameter).substitute(parameters, arguments));
        let (is_class, is_struct) = match argument {
            Type::Parameter(id) => (self[*id].is_class, self[*id].is_struct),
            ty => (self.is_reference(ty), !self.is_reference(ty)),
        };
        let is_within = |bound: &Type| {
            let bound = self.member_type(owner, &bound.substitute(parameters, arguments));
            bound.is_known() && self.supertypes(argument).contains(&bound)
        };
        argument.is_known()
            && !symbol.has_other_constraint
            && (is_class || !symbol.is_class)
            && (is_struct || !symbol.is_struct)
            && symbol.bounds.iter().all(is_within)
    }
}
