//! Writes, and the other locations that each of them may be.

use std::collections::BTreeSet;

use sharpgate_ir::*;

use crate::encoder::{Encoder, Slot};
use crate::encoding::{Happening, Mode};
use crate::memory::{Location, Region};
use crate::term::Term;

impl Encoder<'_> {
    /// Where `object` is not the run's own. A static field's object, 0, never is.
    pub(crate) fn is_foreign(&mut self, guard: Term, object: Term) -> Term {
        let first_own = self.terms.reference(self.first_own_object);
        let is_older = self.terms.less(false, object, first_own);
        self.terms.and(guard, is_older)
    }

    /// An opaque value has no term, and an element of that sort no region.
    pub(crate) fn store(
        &mut self,
        guard: Term,
        (region, object, index): (Option<Region>, Term, Term),
        value: Slot,
        site: Site,
    ) {
        let foreign = self.is_foreign(guard, object);
        self.record(Happening::Effect(Effect::Writes), foreign, site);
        if self.mode == Mode::Prove {
            self.blur(guard, region);
            self.blur_references(foreign, region);
        }
        if let Some((region, value)) = region.zip(value) {
            self.memory.write(guard, Location { region, object, index }, value);
        }
    }

    /// A `T[]` may be the very array that is read as an `int[]` elsewhere, and so with fields.
    fn blur(&mut self, guard: Term, region: Option<Region>) {
        match region {
            None => {
                self.is_exact = false;
                self.memory.forget(guard, [Store::Elements].into());
            }
            Some(Region::Field(id)) if self.program[id].template.is_some() => {
                self.memory.forget(guard, [Store::Twins(id)].into());
            }
            Some(_) => {}
        }
    }

    /// A caller's `ref` argument can be any field or element, or a part of another argument.
    fn blur_references(&mut self, foreign: Term, region: Option<Region>) {
        let program = self.program;
        let written = match region {
            Some(Region::Field(id)) => Some(id),
            _ => None,
        };
        let home = written.map_or(Home::Shared, |id| program[id].home);
        if self.references.is_empty() || home == Home::Record {
            return;
        }
        let may_have_parts = |id: FieldId| {
            let ty = &program[program[id].ty];
            ty.shape == Shape::Record || ty.sort == Sort::Opaque || program[id].is_open
        };
        // An `int[]` can pass for a `uint[]`, and then its elements have both types.
        let width = |id: FieldId| match program[program[id].ty].sort {
            Sort::Integer(ty) => Ok(ty.bits()),
            _ => Err(id),
        };
        let may_be_written = |id: FieldId| match written {
            Some(written) if home == Home::Cell => {
                written != id
                    && (may_have_parts(written)
                        || may_have_parts(id)
                        || width(written) == width(id))
            }
            _ => true,
        };
        if home == Home::Cell {
            self.memory.forget(foreign, [Store::Shared].into());
        }
        for (field, object) in self.references.clone() {
            if may_be_written(field)
                && let Some(value) = self.terms.any_value(program[program[field].ty].sort)
            {
                let (region, index) = (Region::Field(field), self.terms.reference(0));
                self.memory.write(foreign, Location { region, object, index }, value);
                self.is_exact &= foreign == crate::Terms::FALSE;
            }
        }
    }

    /// For code that is not executed, and may have made these stores.
    pub(crate) fn forget(&mut self, guard: Term, mut stores: BTreeSet<Store>) {
        for store in stores.clone() {
            if let Store::Field(id) = store {
                self.memory.declare(id, &self.program[id]);
                stores.extend(self.program[id].template.map(|_| Store::Twins(id)));
            }
        }
        if !self.references.is_empty() && !stores.is_empty() {
            stores.extend(self.references.iter().map(|reference| Store::Field(reference.0)));
            stores.insert(Store::Shared);
        }
        self.memory.forget(guard, stores);
    }
}
