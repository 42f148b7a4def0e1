//! Linear inequalities of any shape, on top of an octagon: the product of all three domains.
//!
//! A join is not the exact convex hull, whose size can be exponential. It keeps the direction of
//! each constraint of either side, and the equalities that both imply.

use std::collections::{BTreeMap, BTreeSet};

use crate::affine::Equalities;
use crate::intervals::Literal;
use crate::linear::{Linear, Variable};
use crate::octagon::{LARGEST_USEFUL_BOUND, Octagon};
use crate::simplex;

const MAXIMUM_ROWS: usize = 12;
const MAXIMUM_TERMS: usize = 5;
/// Of the rows that one projection may try.
const MAXIMUM_COMBINATIONS: usize = 32;
const STEEPEST_SLOPE: i128 = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Polyhedron {
    pub octagon: Octagon,
    /// The constraints that are not octagonal.
    rows: Vec<Linear>,
}

impl Polyhedron {
    pub(crate) fn empty() -> Self {
        let mut empty = Self::default();
        empty.octagon.is_empty = true;
        empty
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.octagon.is_empty
    }

    pub(crate) fn rows(&self) -> &[Linear] {
        &self.rows
    }

    pub(crate) fn constraints(&self) -> impl Iterator<Item = Linear> {
        let octagonal = self.octagon.bounds().chain(self.octagon.relations());
        let absurdity = self.is_empty().then(|| Linear::from(1));
        absurdity.into_iter().chain(octagonal).chain(self.rows.iter().cloned())
    }

    pub(crate) fn variables(&self) -> BTreeSet<Variable> {
        self.octagon.variables().chain(self.rows.iter().flat_map(Linear::variables)).collect()
    }

    /// In proportion to the work of an operation.
    pub(crate) fn weight(&self) -> usize {
        (1 + self.octagon.size()) * (1 + self.rows.len())
    }

    /// The variables that rows tie to these, and those rows.
    fn reach(&self, mut variables: Vec<Variable>) -> (Vec<Variable>, Vec<&Linear>) {
        let (mut near, mut far) = (Vec::new(), self.rows.iter().collect::<Vec<_>>());
        while let Some(at) =
            far.iter().position(|it| it.variables().any(|v| variables.contains(&v)))
        {
            variables.extend(far[at].variables());
            near.push(far.swap_remove(at));
        }
        variables.sort_unstable();
        variables.dedup();
        (variables, near)
    }

    /// An upper bound.
    pub(crate) fn maximum(&self, form: &Linear) -> i128 {
        let simple = self.octagon.maximum(form);
        let (variables, mut rows) = self.reach(form.variables().collect());
        if rows.is_empty() && (form.is_octagonal() || form.terms.len() == 1) {
            return simple;
        }
        let relations: Vec<_> =
            self.octagon.relations_among(|it| variables.contains(&it)).collect();
        rows.extend(&relations);
        simple.min(simplex::maximum(form, &rows, &self.octagon.intervals))
    }

    pub(crate) fn minimum(&self, form: &Linear) -> i128 {
        -self.maximum(&form.negated())
    }

    pub(crate) fn implies(&self, form: &Linear) -> bool {
        self.is_empty()
            || self.octagon.maximum(form) <= 0
            || self.rows.iter().any(|row| row.terms == form.terms && row.constant >= form.constant)
            || self.maximum(form) <= 0
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        self.constraints().all(|form| other.implies(&form))
    }

    /// Adds a constraint, after a search for a contradiction.
    pub(crate) fn assume(&mut self, form: Linear) {
        if !self.implies(&form) {
            self.octagon.is_empty = self.minimum(&form) > 0;
            self.insert(form);
            self.trim();
        }
    }

    pub(crate) fn equate(&mut self, form: Linear) {
        self.insert(form.negated());
        self.insert(form);
        self.trim();
    }

    fn insert(&mut self, mut form: Linear) {
        let intervals = &self.octagon.intervals;
        form.terms.retain(|&(variable, coefficient)| {
            let value = intervals.constant(variable);
            form.constant += coefficient * value.unwrap_or(0);
            value.is_none()
        });
        let form = form.tightened();
        if form.is_octagonal() {
            return self.octagon.assume(&form);
        }
        let least = -intervals.maximum(&form.negated());
        self.octagon.is_empty |= least > 0;
        if self.is_empty() || self.octagon.maximum(&form) <= 0 {
            return;
        }
        // No term can exceed its least value by more than the whole may.
        let bound = |&term: &(Variable, i128)| {
            let literal = Literal::of(term);
            literal.at_most(-least / term.1.abs() - self.octagon.intervals.upper(-literal))
        };
        let bounds: Vec<Linear> = form.terms.iter().map(bound).collect();
        bounds.iter().for_each(|bound| self.octagon.assume(bound));
        match self.rows.iter_mut().find(|row| row.terms == form.terms) {
            Some(row) => row.constant = row.constant.max(form.constant),
            None if form.terms.len() <= MAXIMUM_TERMS => self.rows.push(form),
            None => {}
        }
    }

    fn is_equality(&self, row: &Linear) -> bool {
        self.rows.iter().any(|other| other.is_opposite_of(row))
    }

    /// Over the cap, equalities and then the simplest rows stay.
    fn trim(&mut self) {
        if self.rows.len() > MAXIMUM_ROWS {
            let mut rows = self.rows.clone();
            rows.sort_by_cached_key(|row| {
                (!self.is_equality(row), row.terms.len(), row.constant.abs())
            });
            rows.truncate(MAXIMUM_ROWS);
            self.rows = rows;
        }
    }

    /// Hands what the rows say of a variable down to the octagon.
    pub(crate) fn reduce(&mut self, variable: Variable) {
        let (tied, rows) = self.reach(vec![variable]);
        if rows.is_empty() {
            return;
        }
        let others = tied.into_iter().filter(|&it| it != variable).flat_map(Literal::both);
        let others = [Linear::default()].into_iter().chain(others.map(|it| it.at_most(0)));
        for other in others.collect::<Vec<_>>() {
            for own in Literal::both(variable) {
                let Some(form) = own.at_most(0).combine(1, &other, 1) else { continue };
                let bound = self.maximum(&form);
                if other.terms.is_empty() || bound.abs() <= LARGEST_USEFUL_BOUND {
                    self.octagon.assume(&form.offset(-bound));
                }
            }
        }
    }

    /// Forgets a variable and keeps what followed through it, by Fourier-Motzkin elimination.
    pub(crate) fn project(&mut self, variable: Variable) {
        let mut involved: Vec<Linear> =
            self.rows.extract_if(.., |row| row.coefficient(variable) != 0).collect();
        if !involved.is_empty() {
            involved.extend(self.octagon.constraints_on(variable));
        }
        self.octagon.project(variable);
        let is_equality = |row: &&Linear| involved.iter().any(|other| other.is_opposite_of(row));
        // The octagon is closed, so two of its constraints give nothing new.
        let cancel = |first: &Linear, second: &Linear| {
            let is_new = !(first.is_octagonal() && second.is_octagonal());
            is_new.then(|| first.cancel(variable, second)).flatten()
        };
        if let Some(equality) = involved.iter().filter(is_equality).min_by_key(|it| it.terms.len())
        {
            for row in involved.iter().filter_map(|row| cancel(row, equality)) {
                if equality.is_octagonal() || row.is_octagonal() || self.is_worth_adding(&row) {
                    self.insert(row);
                }
            }
        } else {
            let (above, below): (Vec<_>, Vec<_>) =
                involved.iter().partition(|row| row.coefficient(variable) > 0);
            let sums = above.iter().flat_map(|up| below.iter().filter_map(|down| cancel(up, down)));
            for row in sums.take(MAXIMUM_COMBINATIONS) {
                if row.is_octagonal() || self.is_worth_adding(&row) {
                    self.insert(row);
                }
            }
        }
        self.trim();
    }

    fn is_worth_adding(&self, row: &Linear) -> bool {
        row.constant.abs() <= LARGEST_USEFUL_BOUND && !self.implies(row)
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(Variable) -> bool) {
        let gone = self.variables().into_iter().rev().filter(|&variable| !is_kept(variable));
        gone.for_each(|variable| self.project(variable));
    }

    pub(crate) fn drop_relations(&mut self) {
        self.rows.clear();
        self.octagon.drop_relations();
    }

    /// Variables without a new name are projected.
    pub(crate) fn renamed(mut self, names: &BTreeMap<Variable, Variable>) -> Self {
        self.retain(|variable| names.contains_key(&variable));
        let rows = self.rows.iter().filter_map(|row| row.renamed(|it| names.get(&it).copied()));
        Self { octagon: self.octagon.renamed(names), rows: rows.collect() }
    }

    pub(crate) fn equalities(&self) -> Equalities {
        let general = self.rows.iter().filter(|row| self.is_equality(row));
        self.octagon.equalities().chain(general.cloned()).collect()
    }

    pub(crate) fn join(&self, other: &Self) -> Self {
        self.join_along(other, Vec::new())
    }

    /// A join that also tries the slope of each two bounds that move together, as `sum <= 9 * i`.
    pub(crate) fn join_with_slopes(&self, other: &Self) -> Self {
        let rising = self.octagon.loosened_by(&other.octagon);
        let falling = other.octagon.loosened_by(&self.octagon);
        let pairs = rising.iter().flat_map(|up| falling.iter().map(move |down| (up, down)));
        let slopes = pairs.filter(|(up, down)| {
            up.1.min(down.1) == 1 && (2..=STEEPEST_SLOPE).contains(&up.1.max(down.1))
        });
        let slopes = slopes
            .filter_map(|(up, down)| up.0.at_most(0).combine(down.1, &down.0.at_most(0), up.1));
        self.join_along(other, slopes.take(MAXIMUM_ROWS).collect())
    }

    fn join_along(&self, other: &Self, mut directions: Vec<Linear>) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self }.clone();
        }
        let mut joined = Self { octagon: self.octagon.join(&other.octagon), rows: Vec::new() };
        for equality in self.equalities().join(&other.equalities()).rows() {
            joined.equate(equality.clone());
        }
        for (side, opposite) in [(self, other), (other, self)] {
            directions.extend(side.rows.iter().cloned());
            // The other side may imply these only by its rows.
            if !opposite.rows.is_empty() {
                let octagonal = side.octagon.bounds().chain(side.octagon.relations());
                directions.extend(octagonal.filter(|it| joined.octagon.maximum(it) > 0));
            }
        }
        directions.sort_by(|a, b| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
        directions.dedup_by(|a, b| a.terms == b.terms);
        for direction in directions {
            let excess = self.maximum(&direction).max(other.maximum(&direction));
            let row = direction.offset(-excess);
            if row.terms.len() == 1 || joined.is_worth_adding(&row) {
                joined.insert(row);
            }
        }
        joined.trim();
        joined
    }

    /// Keeps what `other` does not break. Repeated without `admits_rows`, it comes to rest.
    pub(crate) fn widen(&self, other: &Self, admits_rows: bool) -> Self {
        if self.is_empty() || other.is_empty() {
            return self.join(other);
        }
        let next = self.join(other);
        let mut rows: Vec<_> = self.rows.iter().filter(|row| other.implies(row)).cloned().collect();
        for row in next.rows.iter().filter(|_| admits_rows) {
            if self.maximum(row) >= 0 && !rows.contains(row) {
                rows.push(row.clone());
            }
        }
        let mut widened = Self { octagon: self.octagon.widen(&next.octagon), rows };
        widened.trim();
        widened
    }

    /// The intersection, closed.
    pub(crate) fn meet(&self, other: &Self) -> Self {
        let mut met = Self::default();
        other.constraints().chain(self.constraints()).for_each(|form| met.insert(form));
        met.trim();
        met
    }

    pub(crate) fn closed(&self) -> Self {
        self.meet(&Self::default())
    }
}
