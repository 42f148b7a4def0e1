//! Bounds on `±x ± y`, on top of intervals.
//!
//! It is sparse: a pair is stored only where the intervals say less. Each new bound is closed over
//! the others at once, so a projection only has to delete.

use std::collections::{BTreeMap, BTreeSet};

use crate::intervals::{Intervals, Literal};
use crate::linear::{Linear, Variable};

const MAXIMUM_PAIRS: usize = 160;
/// A relation with a larger bound says little more than the types, so a join does not invent one.
pub(crate) const LARGEST_USEFUL_BOUND: i128 = 1 << 29;

#[derive(Clone, Debug, Default)]
pub(crate) struct Octagon {
    pub intervals: Intervals,
    /// The bound on the sum of two literals, in both orders.
    pairs: BTreeMap<(Literal, Literal), i128>,
    pub is_empty: bool,
}

fn pair_at_most(first: Literal, second: Literal, bound: i128) -> Linear {
    Linear { terms: vec![first.min(second).term(), first.max(second).term()], constant: -bound }
}

impl Octagon {
    pub(crate) fn size(&self) -> usize {
        self.intervals.bounds().len() + self.pairs.len() / 2
    }

    fn upper_apart(&self, first: Literal, second: Literal) -> i128 {
        self.intervals.upper(first) + self.intervals.upper(second)
    }

    fn upper(&self, first: Literal, second: Literal) -> i128 {
        let apart = self.upper_apart(first, second);
        self.pairs.get(&(first, second)).map_or(apart, |&bound| bound.min(apart))
    }

    pub(crate) fn maximum(&self, form: &Linear) -> i128 {
        match form.terms[..] {
            [first, second] if form.is_octagonal() => {
                self.upper(Literal::of(first), Literal::of(second)) + form.constant
            }
            _ => self.intervals.maximum(form),
        }
    }

    /// Each literal whose sum with this one has a stored bound.
    fn partners(&self, literal: Literal) -> impl Iterator<Item = (Literal, i128)> {
        let before = self.pairs.range(..(literal, literal)).rev();
        let after = self.pairs.range((literal, literal)..);
        let is_own = move |entry: &(&(Literal, Literal), &i128)| entry.0.0 == literal;
        let entries = before.take_while(is_own).chain(after.take_while(is_own));
        entries.map(|(pair, &bound)| (pair.1, bound))
    }

    fn stored(&self) -> impl Iterator<Item = (Literal, Literal, i128)> {
        let ordered = self.pairs.iter().filter(|(pair, _)| pair.0 < pair.1);
        ordered.map(|(pair, &bound)| (pair.0, pair.1, bound))
    }

    pub(crate) fn bounds(&self) -> impl Iterator<Item = Linear> {
        self.intervals.bounds().map(|(literal, bound)| literal.at_most(bound))
    }

    /// The pairs of which the intervals say less.
    pub(crate) fn relations(&self) -> impl Iterator<Item = Linear> {
        self.relations_among(|_| true)
    }

    pub(crate) fn relations_among(
        &self,
        is_wanted: impl Fn(Variable) -> bool,
    ) -> impl Iterator<Item = Linear> {
        let stored = self.stored();
        let wanted = stored.filter(move |it| is_wanted(it.0.variable) && is_wanted(it.1.variable));
        let news = wanted.filter(|&(first, second, bound)| bound < self.upper_apart(first, second));
        news.map(|(first, second, bound)| pair_at_most(first, second, bound))
    }

    pub(crate) fn constraints_on(&self, variable: Variable) -> Vec<Linear> {
        let bounds = self.intervals.bounds().filter(|it| it.0.variable == variable);
        let mut all: Vec<Linear> = bounds.map(|(literal, bound)| literal.at_most(bound)).collect();
        for literal in Literal::both(variable) {
            let news = self.partners(literal).filter(|it| it.1 < self.upper_apart(literal, it.0));
            all.extend(news.map(|(partner, bound)| pair_at_most(literal, partner, bound)));
        }
        all
    }

    /// Forms that are zero.
    pub(crate) fn equalities(&self) -> impl Iterator<Item = Linear> {
        let all = self.bounds().chain(self.relations());
        all.filter(|form| self.maximum(&form.negated()) <= 0)
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = Variable> {
        let literals = self.intervals.bounds().map(|it| it.0);
        literals.chain(self.pairs.keys().map(|pair| pair.0)).map(|literal| literal.variable)
    }

    /// A constraint of another shape is ignored.
    pub(crate) fn assume(&mut self, form: &Linear) {
        if self.is_empty || !form.is_octagonal() || self.maximum(form) <= 0 {
            return;
        }
        self.is_empty = self.maximum(&form.negated()) < 0;
        match form.terms[..] {
            _ if self.is_empty => {}
            [only] => self.bound(Literal::of(only), -form.constant),
            [first, second] => self.relate(Literal::of(first), Literal::of(second), -form.constant),
            _ => {}
        }
    }

    fn bound(&mut self, literal: Literal, bound: i128) {
        if self.tighten(literal, bound) {
            for (partner, sum) in self.partners(-literal).collect::<Vec<_>>() {
                self.tighten(partner, sum + bound);
            }
        }
    }

    fn tighten(&mut self, literal: Literal, bound: i128) -> bool {
        self.is_empty |= bound + self.intervals.upper(-literal) < 0;
        !self.is_empty && self.intervals.tighten(literal, bound)
    }

    fn relate(&mut self, first: Literal, second: Literal, bound: i128) {
        // Each literal that exceeds this one by at most a known amount.
        let near = |literal: Literal| self.partners(-literal).chain([(literal, 0)]).collect();
        let (lefts, rights): (Vec<_>, Vec<_>) = (near(first), near(second));
        self.bound(first, bound + self.intervals.upper(-second));
        self.bound(second, bound + self.intervals.upper(-first));
        let mut doubled = Vec::new();
        for &(left, left_excess) in lefts.iter().rev() {
            for &(right, right_excess) in rights.iter().rev() {
                let sum = left_excess + bound + right_excess;
                if left == right {
                    doubled.push((left, sum.div_euclid(2)));
                } else if left == -right {
                    self.is_empty |= sum < 0;
                } else {
                    self.store(left, right, sum);
                }
            }
        }
        doubled.into_iter().for_each(|(literal, bound)| self.bound(literal, bound));
    }

    fn store(&mut self, first: Literal, second: Literal, bound: i128) {
        if bound < self.upper(first, second)
            && (self.pairs.len() < 2 * MAXIMUM_PAIRS || self.pairs.contains_key(&(first, second)))
        {
            self.pairs.extend([((first, second), bound), ((second, first), bound)]);
        }
    }

    pub(crate) fn project(&mut self, variable: Variable) {
        self.intervals.project(variable);
        self.pairs.retain(|pair, _| pair.0.variable != variable && pair.1.variable != variable);
    }

    pub(crate) fn drop_relations(&mut self) {
        self.pairs.clear();
    }

    /// Variables without a new name are projected.
    pub(crate) fn renamed(&self, names: &BTreeMap<Variable, Variable>) -> Self {
        let mut renamed =
            Self { is_empty: self.is_empty, ..Self::of(self.intervals.renamed(names)) };
        let rename = |it: Literal| Some(Literal { variable: *names.get(&it.variable)?, ..it });
        for (first, second, bound) in self.stored() {
            if let Some((first, second)) = rename(first).zip(rename(second)) {
                renamed.store(first, second, bound);
            }
        }
        renamed
    }

    fn of(intervals: Intervals) -> Self {
        Self { intervals, ..Self::default() }
    }

    /// The literals whose bound is looser in `other`, with the difference.
    pub(crate) fn loosened_by(&self, other: &Self) -> Vec<(Literal, i128)> {
        let bounds = self.intervals.bounds();
        let steps =
            bounds.map(|(literal, bound)| (literal, other.intervals.upper(literal) - bound));
        steps.filter(|step| step.1 > 0).collect()
    }

    fn stored_in_either(&self, other: &Self) -> BTreeSet<(Literal, Literal)> {
        self.stored().chain(other.stored()).map(|it| (it.0, it.1)).collect()
    }

    /// Neither is empty.
    pub(crate) fn join(&self, other: &Self) -> Self {
        let mut joined = Self::of(self.intervals.join(&other.intervals));
        // Two bounds that move in opposite directions give a relation that neither side stores.
        let (rising, falling) = (self.loosened_by(other), other.loosened_by(self));
        let crossing = rising.iter().flat_map(|up| falling.iter().map(|down| (up.0, down.0)));
        let crossing = crossing.filter(|pair| pair.0.variable != pair.1.variable);
        for (first, second) in self.stored_in_either(other).into_iter().chain(crossing) {
            let sum = self.upper(first, second).max(other.upper(first, second));
            let is_shared = [self, other].iter().all(|it| it.pairs.contains_key(&(first, second)));
            if is_shared || sum.abs() <= LARGEST_USEFUL_BOUND {
                joined.store(first, second, sum);
            }
        }
        joined
    }

    /// The result is not closed, since closing could undo the widening.
    pub(crate) fn widen(&self, next: &Self) -> Self {
        let mut widened = Self::of(self.intervals.widen(&next.intervals));
        for (first, second) in self.stored_in_either(next) {
            let old = self.upper(first, second);
            let needed = old.max(next.upper(first, second));
            if let Some(stop) = [old, -1, 0, 1].into_iter().find(|&stop| stop >= needed) {
                widened.store(first, second, stop);
            }
        }
        widened
    }
}
