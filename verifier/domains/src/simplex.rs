//! An upper bound of a linear form under linear constraints, by the dual simplex method.
//!
//! It starts from the bound that the intervals give, and each pivot leaves a valid one. So it can
//! stop at any time: when a number overflows, or when it has pivoted enough.

use crate::intervals::{Intervals, Literal};
use crate::linear::{Linear, Variable, gcd};

const MAXIMUM_PIVOTS: usize = 40;
/// The maximum over no point at all. It is below any value of a form.
pub(crate) const OF_NOTHING: i128 = -(1 << 110);

/// A factor for each slack, none of which is negative, and then a constant.
type Row = Vec<i128>;

pub(crate) fn maximum(form: &Linear, constraints: &[&Linear], intervals: &Intervals) -> i128 {
    let all = constraints.iter().copied().chain([form]);
    let mut variables: Vec<Variable> = all.flat_map(Linear::variables).collect();
    variables.sort_unstable();
    variables.dedup();
    // A slack is the distance from the end of an interval at which the form is largest.
    let end = |&variable: &Variable| {
        let literal = Literal::of((variable, form.coefficient(variable)));
        (literal, intervals.upper(literal))
    };
    let ends: Vec<(Literal, i128)> = variables.iter().map(end).collect();
    let width = ends.len();
    let negated = |form: &Linear| {
        let mut row = vec![0; width + 1];
        row[width] = -form.constant;
        for &(variable, coefficient) in &form.terms {
            let column = variables.partition_point(|&it| it < variable);
            row[column] = coefficient * ends[column].0.term().1;
            row[width] -= row[column] * ends[column].1;
        }
        row
    };
    let far_ends = ends.iter().map(|end| negated(&(-end.0).at_most(intervals.upper(-end.0))));
    let mut rows: Vec<Row> = constraints.iter().map(|it| negated(it)).chain(far_ends).collect();
    // The negated form, and after its constant a denominator.
    let mut objective = negated(form);
    objective.push(1);
    let mut best = intervals.maximum(form);
    for _ in 0..MAXIMUM_PIVOTS {
        let broken = (0..rows.len()).filter(|&at| rows[at][width] < 0);
        let Some(leaving) = broken.min_by_key(|&at| rows[at][width]) else { break };
        if rows[leaving][..width].iter().all(|&factor| factor <= 0) {
            return OF_NOTHING;
        }
        if pivot(&mut rows, &mut objective, leaving).is_none() {
            break;
        }
        best = best.min((-objective[width]).div_euclid(objective[width + 1]));
    }
    best.max(OF_NOTHING)
}

/// Makes the broken row a slack, in place of the one that keeps the objective's factors positive.
fn pivot(rows: &mut [Row], objective: &mut Row, leaving: usize) -> Option<()> {
    let broken = rows[leaving].clone();
    let mut columns = (0..broken.len() - 1).filter(|&column| broken[column] > 0);
    let mut entering = columns.next()?;
    for column in columns {
        let cost = objective[column].checked_mul(broken[entering])?;
        if cost < objective[entering].checked_mul(broken[column])? {
            entering = column;
        }
    }
    rows[leaving].fill(0);
    rows[leaving][entering] = 1;
    let scale = broken[entering];
    for row in rows.iter_mut().chain([objective]).filter(|row| row[entering] != 0) {
        let factor = row[entering];
        for (column, cell) in row.iter_mut().enumerate().filter(|it| it.0 != entering) {
            let removed = factor.checked_mul(broken.get(column).copied().unwrap_or(0))?;
            *cell = cell.checked_mul(scale)?.checked_sub(removed).filter(|&it| it != i128::MIN)?;
        }
        if scale != 1 {
            let common = |divisor, &cell| Some(gcd(divisor, cell)).filter(|&it| it != 1);
            if let Some(divisor) = row.iter().try_fold(0, common) {
                row.iter_mut().for_each(|cell| *cell /= divisor);
            }
        }
    }
    Some(())
}
