//! Which body a virtual or interface call reaches on an object of a given class.
//!
//! `None` always means that unseen code, variance or an ambiguity could decide.

use super::*;

/// A method, with the constructed type that declares it.
type Slot = (MethodId, Type);

#[doc(hidden)]
impl Compilation {
    pub fn implementation(&self, class: &Type, method: MethodId, owner: &Type) -> Option<Slot> {
        let levels: Vec<Type> = self.base_chain(class).collect();
        let mut slot = (method, owner.clone());
        if self.kind_of(owner) == Some(TypeKind::Interface) {
            slot = self.mapped(&levels, &slot)?;
        }
        let found = self.overridden(&levels, slot)?;
        // `ValueType` and `Enum`, which we leave out of the hierarchy, override `object`'s methods.
        (found.1 != Type::Object || self.is_reference(class)).then_some(found)
    }

    /// Those of the library, and then those of the source.
    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        (0..self.table.types.len()).map(TypeId)
    }

    /// The nearest class that lists the interface decides, and looks from itself upwards.
    fn mapped(&self, levels: &[Type], slot: &Slot) -> Option<Slot> {
        let interface = &slot.1;
        let lists = |level: &Type| {
            self.definition(level).is_some()
                && self.interfaces_above(vec![level.clone()]).contains(interface)
        };
        let all = self.interfaces_of(levels.first()?);
        let is_rival = |other: &Type| {
            !other.is_known()
                || (other != interface && self.definition(other) == self.definition(interface))
        };
        (!all.iter().any(is_rival)).then_some(())?;
        let first = levels.iter().position(lists)?;
        for level in &levels[first..] {
            let matches = self.matching(level, slot)?;
            let returned = |id: MethodId, owner: &Type| self.signature(id, owner, slot.0).0;
            let explicit = |&id: &MethodId| {
                self[id]
                    .implements
                    .as_ref()
                    .is_some_and(|it| self.member_type(level, it) == *interface)
            };
            let implicit = |&id: &MethodId| {
                self[id].implements.is_none()
                    && self[id].access == Access::Public
                    && returned(id, level) == returned(slot.0, interface)
            };
            let fitting = |test: &dyn Fn(&MethodId) -> bool| -> Vec<MethodId> {
                matches.iter().copied().filter(test).collect()
            };
            match (&fitting(&explicit)[..], &fitting(&implicit)[..]) {
                // The language maps to an inherited override, but .NET may keep the base's mapping.
                ([], &[only]) if self[only].is_override && *level != levels[first] => {
                    let (found, bases) = ((only, level.clone()), &levels[first + 1..]);
                    let agrees = !bases.iter().any(lists)
                        || self.overridden(levels, self.mapped(bases, slot)?)?
                            == self.overridden(levels, found.clone())?;
                    return agrees.then_some(found);
                }
                (&[only], _) | ([], &[only]) => return Some((only, level.clone())),
                // An override inherits the accessor that it leaves out, and so does a class.
                ([], []) if !self[self.definition(level)?].may_hide(&self[slot.0].name) => {}
                _ => return None,
            }
        }
        None
    }

    /// Follows the overrides from the slot's class down to the first of `levels`.
    fn overridden(&self, levels: &[Type], mut slot: Slot) -> Option<Slot> {
        let declared = levels.iter().position(|level| *level == slot.1)?;
        if !self[slot.0].is_overridable {
            return Some(slot);
        }
        let plain = |level: &Type, slot: &Slot| -> Option<Vec<MethodId>> {
            let mut found = self.matching(level, slot)?;
            found.retain(|&id| self[id].implements.is_none());
            Some(found)
        };
        (plain(&slot.1, &slot)?.len() == 1).then_some(())?;
        let mut is_hidden = false;
        for level in levels[..declared].iter().rev() {
            let symbol = &self[self.definition(level)?];
            let found = plain(level, &slot)?;
            match found[..] {
                [only] if self[only].is_override && !is_hidden => slot = (only, level.clone()),
                _ if symbol.may_hide(&self[slot.0].name) => return None,
                _ if found.iter().any(|&id| self[id].is_override) => return None,
                _ => {}
            }
            // A property hides all accessors of its namesake, whichever it has itself.
            let is_new = |&id: &MethodId| {
                let method = &self[id];
                let is_namesake =
                    method.name == self[slot.0].name && method.kind == MethodKind::Accessor;
                !method.is_override
                    && method.implements.is_none()
                    && (is_namesake || found.contains(&id))
            };
            is_hidden |= symbol.methods.iter().any(is_new);
        }
        Some(slot)
    }

    /// The instance methods of one type that have the slot's name and parameters.
    fn matching(&self, level: &Type, (method, owner): &Slot) -> Option<Vec<MethodId>> {
        let (wanted, mut found) = (&self[*method], Vec::new());
        // The compiler has matched them in the type as it is written, whatever its arguments.
        let written = self.own_type(self.definition(level)?);
        let mut ancestors = self.supertypes(&written).into_iter();
        let ancestor = ancestors.find(|it| self.definition(it) == self.definition(owner));
        let (level, owner) = ancestor.as_ref().map_or((level, owner), |it| (&written, it));
        let parameters = self.signature(*method, owner, *method).1;
        for &id in &self[self.definition(level)?].methods {
            let other = &self[id];
            let is_getter =
                |it: &MethodSymbol| it.kind == MethodKind::Accessor && it.return_type != Type::Void;
            if other.name != wanted.name
                || other.kind != wanted.kind
                || other.is_static
                || is_getter(other) != is_getter(wanted)
                || other.type_parameters.len() != wanted.type_parameters.len()
                || other.parameters.len() != wanted.parameters.len()
            {
                continue;
            }
            let (returned, own) = self.signature(id, level, *method);
            let types = own.iter().chain(&parameters).map(|it| &it.0).chain(&other.implements);
            types.chain([&returned]).all(Type::is_known).then_some(())?;
            let mut pairs = other.parameters.iter().zip(&wanted.parameters);
            (own != parameters || pairs.all(|pair| pair.0.passing == pair.1.passing))
                .then_some(())?;
            found.extend((own == parameters).then_some(id));
        }
        Some(found)
    }

    /// The result and the parameters, in the type parameters of `like`.
    fn signature(&self, id: MethodId, owner: &Type, like: MethodId) -> (Type, Vec<(Type, bool)>) {
        let renamed: Vec<Type> =
            self[like].type_parameters.iter().copied().map(Type::Parameter).collect();
        let own = |ty: &Type| {
            self.member_type(owner, &ty.substitute(&self[id].type_parameters, &renamed))
        };
        let parameters = self[id].parameters.iter().map(|it| (own(&it.ty), it.is_by_reference()));
        (own(&self[id].return_type), parameters.collect())
    }
}
