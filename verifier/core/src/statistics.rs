//! What stands in the verifier's way on some code, and what its numeric domains really do there.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_domains::{Census, analyse};

use crate::stages::Discovered;
use crate::{Aid, ClaimResult, Options, Outcome, Report};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// How many Unknown claims each construct or reason accounts for, the most first.
    pub unknown_by_blocker: Vec<(String, u64)>,
    /// The proofs that needed more than to execute the code once.
    pub proofs_by_aid: BTreeMap<Aid, u64>,
    /// In the bodies of the callables that make claims.
    pub points: u64,
    /// Those with a fact that the types and the weaker domains do not give.
    pub points_with_intervals: u64,
    pub points_with_octagons: u64,
    pub points_with_polyhedra: u64,
    pub facts_over_three_variables: u64,
    pub additions: u64,
    pub additions_without_wrap: u64,
}

impl Statistics {
    /// `report` is what these options gave on this code.
    pub fn of(code: &Compilation, options: &Options, report: &Report) -> Self {
        let lowered = Discovered::new(code, options).lower();
        let mut census = Census::default();
        for callable in lowered.plans.iter().filter_map(|plan| plan.callable.as_ref()) {
            census += analyse(&lowered.program, callable.body, &callable.assumptions).census;
        }
        let unknown = report.claims.iter().filter(|claim| claim.outcome == Outcome::Unknown);
        let mut unknown_by_blocker = Vec::from_iter(tally(unknown.map(blocker)));
        unknown_by_blocker.sort_by_key(|entry| std::cmp::Reverse(entry.1));
        Self {
            unknown_by_blocker,
            proofs_by_aid: tally(report.claims.iter().filter_map(|claim| claim.aid)),
            points: census.points,
            points_with_intervals: census.with_intervals,
            points_with_octagons: census.with_octagons,
            points_with_polyhedra: census.with_polyhedra,
            facts_over_three_variables: census.facts_over_three_variables,
            additions: census.additions,
            additions_without_wrap: census.additions_without_wrap,
        }
    }
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, u64> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// The construct that is not modelled, without its names, or else the reason.
fn blocker(claim: &ClaimResult) -> String {
    let construct = claim.detail.strip_prefix("Not modelled").and_then(|it| it.split_once(": "));
    construct.map_or(format!("{:?}", claim.reason), |(_, what)| {
        what.trim_end_matches('.').split('`').step_by(2).collect::<Vec<_>>().join("`_`")
    })
}
