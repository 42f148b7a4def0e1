//! The symbolic heap: one log of guarded writes, over initial contents that are read lazily.
//!
//! A reference is a 32-bit number. Null is 0, the string literals follow, other objects that
//! exist at entry lie below `FIRST_FRESH`, and each allocation takes the next number from there.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::{Field, FieldId, Home, Sort, Store, StringId, TypeId};

use crate::term::{BOOL, Purpose, Term, Terms};

pub(crate) const REFERENCE_WIDTH: u32 = 32;
pub(crate) const FIRST_FRESH: u128 = 1 << 31;

/// Locations of different regions never overlap. The runtime lets an `int[]` pass for a `uint[]`,
/// so integer elements are told apart by width alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Region {
    Field(FieldId),
    Scalars(u32),
    References,
    Length,
}

/// Statics have the object 0, and fields the index 0.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub region: Region,
    pub object: Term,
    pub index: Term,
}

enum Entry {
    Write {
        guard: Term,
        location: Location,
        value: Term,
    },
    Allocate {
        object: Term,
    },
    /// The contents become arbitrary.
    Forget {
        guard: Term,
        stores: BTreeSet<Store>,
        era: usize,
    },
}

/// A read that may have seen the heap as it was at entry.
pub(crate) struct EntryRead {
    pub guard: Term,
    pub location: Location,
    pub value: Term,
}

#[derive(Default)]
pub(crate) struct Memory {
    log: Vec<Entry>,
    /// What has been read of each era's arbitrary contents. Era 0 is the entry.
    contents: BTreeMap<(usize, Region), Vec<(Location, Term)>>,
    eras: usize,
    pub entry_reads: Vec<EntryRead>,
    pub literals: Vec<StringId>,
    /// The type and length of each allocation.
    pub allocations: Vec<(TypeId, Option<Term>)>,
    /// What decides which stores reach each field that has been used.
    fields: BTreeMap<FieldId, (Home, Option<FieldId>, bool)>,
    /// A read has met a store that may or may not have been to its location.
    pub has_guessed: bool,
    /// Log entries and earlier reads that reads have looked at.
    pub work: usize,
}

impl Region {
    pub(crate) fn of_elements(sort: Sort) -> Option<Self> {
        match sort {
            Sort::Reference => Some(Self::References),
            _ => width_of(sort).map(Self::Scalars),
        }
    }
}

/// `None` for an opaque value, which has no term.
pub(crate) fn width_of(sort: Sort) -> Option<u32> {
    match sort {
        Sort::Bool => Some(BOOL),
        Sort::Integer(ty) => Some(ty.bits()),
        Sort::Reference => Some(REFERENCE_WIDTH),
        Sort::Opaque => None,
    }
}

impl Terms {
    pub(crate) fn reference(&mut self, number: u128) -> Term {
        self.constant(number, REFERENCE_WIDTH)
    }

    /// Any value that can exist at entry.
    pub(crate) fn entry_value(&mut self, sort: Sort, is_hidden: bool) -> Option<Term> {
        Some(match sort {
            Sort::Reference => self.below_sign_bit(Purpose::Reference, is_hidden),
            _ => self.variable(width_of(sort)?, Purpose::Scalar, is_hidden),
        })
    }

    /// Any value at all, fresh objects included. No replay can choose it.
    pub(crate) fn any_value(&mut self, sort: Sort) -> Option<Term> {
        let purpose = if sort == Sort::Reference { Purpose::Reference } else { Purpose::Scalar };
        Some(self.variable(width_of(sort)?, purpose, true))
    }

    fn below_sign_bit(&mut self, purpose: Purpose, is_hidden: bool) -> Term {
        let variable = self.variable(31, purpose, is_hidden);
        self.resize(variable, 32, false)
    }

    fn is_same_location(&mut self, a: Location, b: Location) -> Term {
        let (object, index) = (self.equal(a.object, b.object), self.equal(a.index, b.index));
        self.and(object, index)
    }
}

impl Memory {
    pub(crate) fn declare(&mut self, id: FieldId, field: &Field) {
        self.fields.insert(id, (field.home, field.template, field.is_open));
    }

    fn is_reached(&self, region: Region, stores: &BTreeSet<Store>) -> bool {
        let Region::Field(field) = region else {
            return [Store::Elements, Store::Shared, Store::Anything]
                .iter()
                .any(|it| stores.contains(it));
        };
        let (home, template, is_open) =
            self.fields.get(&field).copied().unwrap_or((Home::Shared, None, false));
        stores.iter().any(|store| match *store {
            Store::Field(written) => written == field,
            Store::Twins(written) => {
                let (_, other, is_other_open) = self.fields[&written];
                written != field && other == template && (is_open || is_other_open)
            }
            Store::Shared => home == Home::Shared,
            Store::Elements => false,
            Store::Anything => true,
        })
    }

    pub(crate) fn next_fresh(&self) -> u128 {
        FIRST_FRESH + self.allocations.len() as u128
    }

    pub(crate) fn allocate(&mut self, terms: &mut Terms, ty: TypeId, length: Option<Term>) -> Term {
        let object = terms.reference(self.next_fresh());
        self.allocations.push((ty, length));
        self.log.push(Entry::Allocate { object });
        object
    }

    /// The allocation that a reference surely is.
    pub(crate) fn allocation(&self, terms: &Terms, object: Term) -> Option<(TypeId, Option<Term>)> {
        self.allocations.get(terms.value(object)?.checked_sub(FIRST_FRESH)? as usize).copied()
    }

    /// Literals are numbered by first use, so that a query does not depend on other methods.
    pub(crate) fn literal(&mut self, terms: &mut Terms, id: StringId) -> Term {
        self.work += self.literals.len() / 16;
        let position = self.literals.iter().position(|&known| known == id).unwrap_or_else(|| {
            self.literals.push(id);
            self.literals.len() - 1
        });
        terms.reference(position as u128 + 1)
    }

    pub(crate) fn literal_numbered(&self, number: u128) -> Option<StringId> {
        self.literals.get(number.checked_sub(1)? as usize).copied()
    }

    pub(crate) fn write(&mut self, guard: Term, location: Location, value: Term) {
        self.log.push(Entry::Write { guard, location, value });
    }

    pub(crate) fn forget(&mut self, guard: Term, stores: BTreeSet<Store>) {
        self.eras += 1;
        self.log.push(Entry::Forget { guard, stores, era: self.eras });
    }

    pub(crate) fn mark(&self) -> usize {
        self.log.len()
    }

    /// Takes back what happened since `mark`, and says whether anything had.
    pub(crate) fn undo(&mut self, mark: usize) -> bool {
        !self.log.split_off(mark).is_empty()
    }

    /// The value at a location on the path `guard`. The sort is not opaque.
    pub(crate) fn read(
        &mut self,
        terms: &mut Terms,
        guard: Term,
        location: Location,
        sort: Sort,
        is_hidden: bool,
    ) -> Option<Term> {
        let mut newest_first: Vec<(Term, Term)> = Vec::new();
        for position in (0..self.log.len()).rev() {
            self.work += 1;
            let on_path =
                |terms: &Terms, then| if terms.extends(guard, then) { Terms::TRUE } else { then };
            let (applies, value) = match &self.log[position] {
                Entry::Write { guard, location: written, value }
                    if written.region == location.region =>
                {
                    let is_same = terms.is_same_location(*written, location);
                    (terms.and(on_path(terms, *guard), is_same), *value)
                }
                Entry::Allocate { object } => {
                    (terms.equal(*object, location.object), terms.constant(0, width_of(sort)?))
                }
                &Entry::Forget { guard, ref stores, era }
                    if self.is_reached(location.region, stores) =>
                {
                    self.has_guessed = true;
                    let fresh = terms.any_value(sort)?;
                    (on_path(terms, guard), self.content(terms, era, location, fresh))
                }
                _ => continue,
            };
            newest_first.push((applies, value));
            if applies == Terms::TRUE {
                break;
            }
        }
        let oldest = match newest_first.pop_if(|entry| entry.0 == Terms::TRUE) {
            Some((_, value)) => value,
            None => {
                let fresh = terms.entry_value(sort, is_hidden)?;
                self.entry_content(terms, guard, location, fresh)
            }
        };
        let entries = newest_first.into_iter().rev();
        Some(entries.fold(oldest, |older, (applies, value)| terms.choose(applies, value, older)))
    }

    /// Lengths never change, so they are not in the log.
    pub(crate) fn length(&mut self, terms: &mut Terms, guard: Term, object: Term) -> Term {
        if let Some((_, Some(length))) = self.allocation(terms, object) {
            return length;
        }
        let location = Location { region: Region::Length, object, index: terms.constant(0, 32) };
        let fresh = terms.below_sign_bit(Purpose::Length, false);
        let mut length = self.entry_content(terms, guard, location, fresh);
        self.work += self.allocations.len();
        for (position, allocation) in self.allocations.iter().enumerate() {
            if let Some(allocated) = allocation.1 {
                let array = terms.reference(FIRST_FRESH + position as u128);
                let is_it = terms.equal(array, object);
                length = terms.choose(is_it, allocated, length);
            }
        }
        length
    }

    fn entry_content(
        &mut self,
        terms: &mut Terms,
        guard: Term,
        location: Location,
        fresh: Term,
    ) -> Term {
        let value = self.content(terms, 0, location, fresh);
        self.entry_reads.push(EntryRead { guard, location, value });
        value
    }

    /// `fresh`, unless this is a location that has been read before.
    fn content(&mut self, terms: &mut Terms, era: usize, location: Location, fresh: Term) -> Term {
        let earlier = self.contents.entry((era, location.region)).or_default();
        self.work += earlier.len();
        let is_repeat = |(read, _): &&(Location, Term)| {
            (read.object, read.index) == (location.object, location.index)
        };
        if let Some(&(_, value)) = earlier.iter().find(is_repeat) {
            return value;
        }
        let value = earlier.iter().fold(fresh, |otherwise, &(read, value)| {
            let is_same = terms.is_same_location(read, location);
            terms.choose(is_same, value, otherwise)
        });
        earlier.push((location, value));
        value
    }
}
