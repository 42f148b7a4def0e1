//! An upper bound for each variable and for its negation.

use std::collections::BTreeMap;
use std::ops::Neg;

use crate::linear::{Linear, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal {
    pub variable: Variable,
    pub is_negated: bool,
}

impl Neg for Literal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl Literal {
    pub(crate) fn of((variable, coefficient): (Variable, i128)) -> Self {
        Self { variable, is_negated: coefficient < 0 }
    }

    pub(crate) fn both(variable: Variable) -> [Self; 2] {
        [false, true].map(|is_negated| Self { variable, is_negated })
    }

    pub(crate) fn term(self) -> (Variable, i128) {
        (self.variable, if self.is_negated { -1 } else { 1 })
    }

    pub(crate) fn at_most(self, bound: i128) -> Linear {
        Linear { terms: vec![self.term()], constant: -bound }
    }

    /// The upper bound that its type gives.
    fn limit(self) -> i128 {
        let (minimum, maximum) = self.variable.range();
        if self.is_negated { -minimum } else { maximum }
    }
}

/// Only bounds that are tighter than the type's are stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intervals(BTreeMap<Literal, i128>);

impl Intervals {
    pub(crate) fn upper(&self, literal: Literal) -> i128 {
        self.0.get(&literal).copied().unwrap_or_else(|| literal.limit())
    }

    pub(crate) fn maximum(&self, form: &Linear) -> i128 {
        let terms = form.terms.iter().map(|&term| term.1.abs() * self.upper(Literal::of(term)));
        terms.sum::<i128>() + form.constant
    }

    pub(crate) fn constant(&self, variable: Variable) -> Option<i128> {
        let [positive, negative] = Literal::both(variable).map(|literal| self.upper(literal));
        (positive == -negative).then_some(positive)
    }

    pub(crate) fn bounds(&self) -> impl ExactSizeIterator<Item = (Literal, i128)> {
        self.0.iter().map(|(&literal, &bound)| (literal, bound))
    }

    /// Whether the bound is news.
    pub(crate) fn tighten(&mut self, literal: Literal, bound: i128) -> bool {
        let is_tighter = bound < self.upper(literal);
        if is_tighter {
            self.0.insert(literal, bound);
        }
        is_tighter
    }

    pub(crate) fn project(&mut self, variable: Variable) {
        for literal in Literal::both(variable) {
            self.0.remove(&literal);
        }
    }

    /// Variables without a new name are projected.
    pub(crate) fn renamed(&self, names: &BTreeMap<Variable, Variable>) -> Self {
        let mut renamed = Self::default();
        for (&old, &variable) in names {
            for literal in Literal::both(old) {
                renamed.tighten(Literal { variable, ..literal }, self.upper(literal));
            }
        }
        renamed
    }

    pub(crate) fn join(&self, other: &Self) -> Self {
        self.loosened(|literal, bound| bound.max(other.upper(literal)))
    }

    /// A bound that moves stops near zero, and then where one more step cannot wrap.
    pub(crate) fn widen(&self, next: &Self) -> Self {
        self.loosened(|literal, bound| {
            let (needed, limit) = (next.upper(literal), literal.limit());
            let stops = [bound, 0, 1, limit - 1];
            stops.into_iter().find(|&stop| stop >= needed.max(bound)).unwrap_or(limit)
        })
    }

    fn loosened(&self, loosen: impl Fn(Literal, i128) -> i128) -> Self {
        let bounds = self.bounds().map(|(literal, bound)| (literal, loosen(literal, bound)));
        Self(bounds.filter(|(literal, bound)| *bound < literal.limit()).collect())
    }
}
