//! How much each domain finds.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use crate::linear::Linear;
use crate::octagon::LARGEST_USEFUL_BOUND;
use crate::polyhedron::Polyhedron;
use crate::simplex;
use crate::state::State;

/// A point counts for a domain only if it has a fact that the types and the weaker domains lack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The starts of blocks that can be reached and have an instruction.
    pub points: u64,
    pub with_intervals: u64,
    pub with_octagons: u64,
    pub with_polyhedra: u64,
    /// Inequalities over three or more variables, summed over the points.
    pub facts_over_three_variables: u64,
    /// With subtractions.
    pub additions: u64,
    pub additions_without_wrap: u64,
}

impl AddAssign for Census {
    fn add_assign(&mut self, other: Self) {
        self.points += other.points;
        self.with_intervals += other.with_intervals;
        self.with_octagons += other.with_octagons;
        self.with_polyhedra += other.with_polyhedra;
        self.facts_over_three_variables += other.facts_over_three_variables;
        self.additions += other.additions;
        self.additions_without_wrap += other.additions_without_wrap;
    }
}

impl Census {
    pub(crate) fn count_point(&mut self, states: &[State]) {
        let without_copies = |state: &State| {
            // That a temporary equals the variable it was read from is no finding.
            let (mut state, mut seen) = (state.clone(), BTreeSet::new());
            state.forms.retain(|_, form| seen.insert(form.clone()));
            state.settled()
        };
        let known = states.iter().map(without_copies).fold(Polyhedron::empty(), |a, b| a.join(&b));
        let relations: Vec<Linear> = known.octagon.relations().collect();
        let weaker: Vec<&Linear> = relations.iter().collect();
        let is_useful = |form: &&Linear| form.constant.abs() <= LARGEST_USEFUL_BOUND;
        let is_news = |row: &&Linear| simplex::maximum(row, &weaker, &known.octagon.intervals) > 0;
        let rows: Vec<&Linear> = known.rows().iter().filter(is_useful).filter(is_news).collect();
        self.points += 1;
        self.with_intervals += u64::from(known.octagon.bounds().next().is_some());
        self.with_octagons += u64::from(weaker.iter().any(is_useful));
        self.with_polyhedra += u64::from(!rows.is_empty());
        self.facts_over_three_variables +=
            rows.iter().filter(|it| it.terms.len() > 2).count() as u64;
    }
}
