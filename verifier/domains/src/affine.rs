//! Systems of linear equalities, each a form that is zero. A row that overflows is dropped.

use crate::linear::{Linear, Variable, gcd};

/// In reduced echelon form: the first variable of a row occurs in no other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Equalities(Vec<Linear>);

impl FromIterator<Linear> for Equalities {
    fn from_iter<I: IntoIterator<Item = Linear>>(rows: I) -> Self {
        let mut system = Self::default();
        rows.into_iter().for_each(|row| system.add(row));
        system
    }
}

/// With the least coefficients, of which the first is positive. `None` without a variable.
fn normal(mut row: Linear) -> Option<Linear> {
    let divisor = row.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1));
    let divisor = gcd(row.constant, divisor) * row.terms.first()?.1.signum();
    row.terms.iter_mut().for_each(|term| term.1 /= divisor);
    row.constant /= divisor;
    Some(row)
}

fn without(row: Linear, variable: Variable, pivot: &Linear) -> Option<Linear> {
    if row.coefficient(variable) == 0 { Some(row) } else { normal(row.cancel(variable, pivot)?) }
}

impl Equalities {
    pub(crate) fn rows(&self) -> &[Linear] {
        &self.0
    }

    pub(crate) fn add(&mut self, row: Linear) {
        let reduce = |row, pivot: &Linear| without(row, pivot.terms[0].0, pivot);
        let Some(row) = self.0.iter().try_fold(row, reduce).and_then(normal) else { return };
        self.substitute(row.terms[0].0, &row);
        self.0.insert(self.0.partition_point(|it| *it < row), row);
    }

    fn substitute(&mut self, variable: Variable, pivot: &Linear) {
        let rows = std::mem::take(&mut self.0).into_iter();
        self.0 = rows.filter_map(|row| without(row, variable, pivot)).collect();
    }

    pub(crate) fn project(&mut self, variable: Variable) {
        // With the last such row as the pivot, the others keep their first variables.
        if let Some(at) = self.0.iter().rposition(|row| row.coefficient(variable) != 0) {
            let pivot = self.0.remove(at);
            self.substitute(variable, &pivot);
        }
    }

    /// The equalities that follow from each of the two, by Zassenhaus's method.
    pub(crate) fn join(&self, other: &Self) -> Self {
        if self == other {
            return self.clone();
        }
        // A sum of rows of both systems, and the part of it that is from `self`.
        let mut sums: Vec<(Linear, Linear)> =
            other.0.iter().map(|row| (row.clone(), Linear::default())).collect();
        let mut common = Self::default();
        for row in &self.0 {
            let reduce = |(sum, part): (Linear, Linear), pivot: &(Linear, Linear)| {
                let (own, others) = match pivot.0.terms.first() {
                    Some(&(variable, factor)) => (sum.coefficient(variable), factor),
                    None => (sum.constant, pivot.0.constant),
                };
                if own == 0 {
                    return Some((sum, part));
                }
                let [own, others] = [own, others].map(|it| it / gcd(own, others));
                Some((sum.combine(others, &pivot.0, -own)?, part.combine(others, &pivot.1, -own)?))
            };
            // A constant pivot comes last, since the others may bring a constant back.
            sums.sort_by_key(|sum| sum.0.terms.is_empty());
            match sums.iter().try_fold((row.clone(), row.clone()), reduce) {
                Some((sum, part)) if sum == Linear::default() => common.add(part),
                reduced => sums.extend(reduced),
            }
        }
        common
    }
}
