//! Inheritance, accessibility and the lookup of a member in a type.

use super::*;

/// Deeper or wider hierarchies count as unresolved. This also ends cycles in broken input.
const MAXIMUM_BASES: usize = 256;
const MAXIMUM_TYPE_SIZE: usize = 256;

/// The members of one name, each with the constructed type that declares it, most derived first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub found: Vec<(Member, Type)>,
    /// The position in `found` from which unseen members could join in, if they can.
    pub unseen_from: Option<usize>,
}

impl Members {
    pub(crate) fn retain(&mut self, keep: impl Fn(Member) -> bool) {
        let kept_before = |from: usize| self.found[..from].iter().filter(|m| keep(m.0)).count();
        self.unseen_from = self.unseen_from.map(kept_before);
        self.found.retain(|found| keep(found.0));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Types,
    Anything,
}

#[doc(hidden)]
impl Compilation {
    /// A type and then its base classes. It ends with `object`, or with `Type::Unknown`.
    pub fn base_chain(&self, ty: &Type) -> impl Iterator<Item = Type> {
        let mut length = 0;
        std::iter::successors(Some(ty.clone()), move |ty| {
            length += 1;
            let symbol = &self[self.definition(ty)?];
            match (symbol.kind, &symbol.base) {
                _ if *ty == Type::Object => None,
                (TypeKind::Enum, _) => Some(Type::Object),
                _ if symbol.base_is_pending || length > MAXIMUM_BASES => Some(Type::Unknown),
                (_, Some(base)) => Some(self.member_type(ty, base)),
                (_, None) => Some(Type::Object),
            }
        })
    }

    /// A type from the signature of a member of `owner`, with the owner's type arguments put in.
    pub fn member_type(&self, owner: &Type, declared: &Type) -> Type {
        let Type::Named(id, arguments) = owner else { return declared.clone() };
        let ty = declared.substitute(&self[*id].type_parameters, arguments);
        if ty.size() > MAXIMUM_TYPE_SIZE { Type::Unknown } else { ty }
    }

    /// Whether one class is, or derives from, another. `None` if an unseen base class decides.
    pub fn derives_from(&self, ty: &Type, base: TypeId) -> Option<bool> {
        for ancestor in self.base_chain(ty) {
            if self.definition(&ancestor)? == base {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Every interface that a type is known to implement, with `Type::Unknown` for unseen ones.
    pub fn interfaces_of(&self, ty: &Type) -> Vec<Type> {
        self.interfaces_above(self.base_chain(ty).collect())
    }

    pub(super) fn interfaces_above(&self, mut all: Vec<Type>) -> Vec<Type> {
        let mut next = 0;
        while let Some(current) = all.get(next).cloned() {
            next += 1;
            let Some(id) = self.definition(&current) else { continue };
            for declared in &self[id].interfaces {
                let interface = match all.len() {
                    0..MAXIMUM_BASES => self.member_type(&current, declared),
                    _ => Type::Unknown,
                };
                if !all.contains(&interface) {
                    all.push(interface);
                }
            }
        }
        all.retain(|ty| self.kind_of(ty).is_none_or(|kind| kind == TypeKind::Interface));
        all
    }

    /// Whether a user-defined operator or conversion could apply to a value of this type.
    pub(crate) fn may_have_operators(&self, ty: &Type) -> bool {
        match ty {
            Type::Array(_) | Type::Typeless => false,
            _ => self
                .base_chain(ty)
                .any(|ty| self.definition(&ty).is_none_or(|id| self[id].has_operators)),
        }
    }

    pub(crate) fn enclosing_types(&self, scope: Scope) -> impl Iterator<Item = TypeId> {
        std::iter::successors(scope.ty, |&id| self[id].container)
    }

    /// Whether code in `scope` can see a member of `owner`. `through` is the type of the instance
    /// by which it is reached. `None` if an unseen base class decides.
    pub(crate) fn is_accessible(
        &self,
        scope: Scope,
        owner: TypeId,
        access: Access,
        through: Option<&Type>,
    ) -> Option<bool> {
        if matches!(access, Access::Public | Access::Internal)
            || self.enclosing_types(scope).any(|id| id == owner)
        {
            return Some(true);
        }
        let mut answer = Some(false);
        for enclosing in self.enclosing_types(scope).filter(|_| access == Access::Protected) {
            let inherits = self.derives_from(&self.own_type(enclosing), owner);
            let is_own_kind = through.map_or(Some(true), |ty| self.derives_from(ty, enclosing));
            match (inherits, is_own_kind) {
                (Some(true), Some(true)) => return Some(true),
                (Some(false), _) | (_, Some(false)) => {}
                _ => answer = None,
            }
        }
        answer
    }

    /// Finds what `name` means in a type: one non-method member, or a group of methods.
    pub(crate) fn lookup_member(
        &self,
        scope: Scope,
        ty: &Type,
        (name, arity): (&str, usize),
        wanted: Wanted,
        through: Option<&Type>,
    ) -> Members {
        let mut members = Members::default();
        let levels = match wanted {
            Wanted::Types => self.base_chain(ty).collect(),
            Wanted::Anything => self.member_levels(ty, name),
        };
        for level in levels {
            let before = members.found.len();
            let Some(owner) = self.definition(&level) else {
                return Members { unseen_from: Some(before), ..members };
            };
            let symbol = &self[owner];
            for &member in symbol.members.get(name).into_iter().flatten() {
                let Some(access) = self.candidate(member, arity, wanted) else {
                    continue;
                };
                match self.is_accessible(
                    scope,
                    owner,
                    access,
                    through.filter(|_| !self.is_static(member)),
                ) {
                    Some(false) => {}
                    Some(true) if matches!(member, Member::Method(_)) => {
                        members.found.push((member, level.clone()));
                    }
                    Some(true) if members.found.is_empty() => {
                        return Members { found: vec![(member, level)], unseen_from: None };
                    }
                    _ => {
                        members.found.truncate(before);
                        return Members { unseen_from: Some(before), ..members };
                    }
                }
            }
            if symbol.may_hide(name) && wanted == Wanted::Anything {
                return Members { unseen_from: Some(before), ..members };
            }
            let inherits = symbol.kind == TypeKind::Interface && !symbol.interfaces.is_empty();
            if inherits && wanted == Wanted::Types {
                return Members { unseen_from: Some(members.found.len()), ..members };
            }
        }
        members
    }

    /// The types in which a name is looked up, each hiding those after it. `Type::Unknown` stands
    /// where there is no such order.
    fn member_levels(&self, ty: &Type, name: &str) -> Vec<Type> {
        if !matches!(ty, Type::Parameter(_)) && self.kind_of(ty) != Some(TypeKind::Interface) {
            return self.base_chain(ty).collect();
        }
        let (mut interfaces, mut levels): (Vec<Type>, Vec<Type>) =
            (self.supertypes(ty).into_iter())
                .filter(|it| *it != Type::Object && !matches!(it, Type::Parameter(_)))
                .partition(|it| self.kind_of(it) == Some(TypeKind::Interface));
        let may_declare = |it: &Type| {
            let symbol = self.definition(it).map(|id| &self[id]);
            symbol.is_none_or(|it| it.members.contains_key(name) || it.may_hide(name))
        };
        interfaces.retain(may_declare);
        levels.retain(may_declare);
        interfaces.sort_by_cached_key(|it| std::cmp::Reverse(self.interfaces_of(it).len()));
        let is_chain = |types: &[Type]| {
            types.windows(2).all(|pair| self.supertypes(&pair[0]).contains(&pair[1]))
        };
        if !is_chain(&levels) || !is_chain(&interfaces) || levels.contains(&Type::Unknown) {
            return vec![Type::Unknown];
        }
        // A class's method hides an interface's only if their signatures agree.
        if !levels.is_empty() && !interfaces.is_empty() {
            return vec![Type::Unknown];
        }
        levels.into_iter().chain(interfaces).chain([Type::Object]).collect()
    }

    /// A member's accessibility, if the name's arity fits it.
    fn candidate(&self, member: Member, arity: usize, wanted: Wanted) -> Option<Access> {
        match member {
            Member::Type(id) => (self[id].arity == arity).then_some(self[id].access),
            _ if wanted == Wanted::Types => None,
            Member::Method(id) => {
                (arity == 0 || self[id].type_parameters.len() == arity).then_some(self[id].access)
            }
            _ if arity > 0 => None,
            Member::Field(id) => Some(self[id].access),
            Member::Property(id) => Some(self[id].access),
            Member::Unmodelled(access) => Some(access),
        }
    }

    pub(crate) fn is_static(&self, member: Member) -> bool {
        match member {
            Member::Type(_) => true,
            Member::Method(id) => self[id].is_static,
            Member::Field(id) => self[id].is_static,
            Member::Property(id) => self[id].is_static,
            Member::Unmodelled(_) => false,
        }
    }
}
