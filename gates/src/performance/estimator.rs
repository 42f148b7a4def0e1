//! From raw times to the figures that are enforced. Nothing is retried or left out.

use serde::Serialize;

/// Names the method in evidence. A change to any figure below needs a new one.
const VERSION: &str = "balanced-pairs-1";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum First {
    Baseline,
    Subject,
}

impl First {
    pub(super) fn in_pair(position: usize) -> Self {
        if position.is_multiple_of(2) { Self::Baseline } else { Self::Subject }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Pair {
    pub first: First,
    pub baseline_ms: f64,
    pub subject_ms: f64,
}

#[derive(Debug, Serialize)]
pub(super) struct Estimate {
    estimator: &'static str,
    /// In the order in which they ran.
    pairs: Vec<Pair>,
    ratios: Vec<f64>,
    /// The geometric mean of each two neighbours, in which the gain of going first cancels.
    balanced_ratios: Vec<f64>,
    raw_median: f64,
    baseline_first_median: f64,
    subject_first_median: f64,
    /// Of the balanced ratios.
    pub median: f64,
    /// Of the raw ratios.
    pub p95: f64,
}

impl Estimate {
    /// `None` unless the pairs alternate, are even in number, and all took some time.
    pub(super) fn of(pairs: Vec<Pair>) -> Option<Self> {
        let is_sound = |(position, pair): (usize, &Pair)| {
            let times = [pair.baseline_ms, pair.subject_ms];
            pair.first == First::in_pair(position)
                && times.iter().all(|it| it.is_normal() && *it > 0.0)
        };
        if !pairs.len().is_multiple_of(2) || !pairs.iter().enumerate().all(is_sound) {
            return None;
        }
        let ratios = Vec::from_iter(pairs.iter().map(|it| it.subject_ms / it.baseline_ms));
        let balanced_ratios = Vec::from_iter(ratios.chunks(2).map(|it| (it[0] * it[1]).sqrt()));
        let in_order =
            |offset| median(&Vec::from_iter(ratios.chunks(2).map(|it: &[f64]| it[offset])));
        Some(Self {
            estimator: VERSION,
            raw_median: median(&ratios)?,
            baseline_first_median: in_order(0)?,
            subject_first_median: in_order(1)?,
            median: median(&balanced_ratios)?,
            p95: percentile(&ratios, 95)?,
            pairs,
            ratios,
            balanced_ratios,
        })
    }
}

/// The mean of the two in the middle, if there are two.
fn median(values: &[f64]) -> Option<f64> {
    let sorted = sorted(values);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

/// By nearest rank: the least value that so many percent do not exceed.
pub(super) fn percentile(values: &[f64], percent: usize) -> Option<f64> {
    let rank = (values.len() * percent).div_ceil(100);
    sorted(values).get(rank.checked_sub(1)?).copied()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(ratios: &[f64]) -> Vec<Pair> {
        let pair = |(position, ratio)| Pair {
            first: First::in_pair(position),
            baseline_ms: 100.0,
            subject_ms: 100.0 * ratio,
        };
        ratios.iter().enumerate().map(pair).collect()
    }

    #[test]
    fn the_gain_of_going_first_cancels_in_the_median_and_stays_in_the_p95() {
        let estimate = Estimate::of(pairs(&[2.0, 0.5, 4.0, 1.0, 8.0, 2.0, 0.25, 0.25])).unwrap();
        assert_eq!(estimate.balanced_ratios, [1.0, 2.0, 4.0, 0.25], "the balanced ratios");
        assert_eq!((estimate.median, estimate.p95), (1.5, 8.0), "the enforced figures");
        assert_eq!((estimate.baseline_first_median, estimate.subject_first_median), (3.0, 0.75));
        let skewed = Estimate::of(pairs(&[1.0, 4.0, 1.0, 4.0, 1.0, 1.0])).unwrap();
        assert_eq!((skewed.median, skewed.raw_median), (2.0, 1.0), "the balanced median");
    }

    #[test]
    fn a_percentile_is_a_value_that_was_measured() {
        for (count, rank) in [(1, 1), (4, 4), (20, 19), (21, 20), (30, 29), (200, 190)] {
            let values = Vec::from_iter((1..=count).rev().map(f64::from));
            assert_eq!(percentile(&values, 95), Some(f64::from(rank)), "the rank among {count}");
            assert_eq!(percentile(&values, 100), Some(f64::from(count)));
        }
        assert_eq!(percentile(&[], 95), None);
    }

    #[test]
    fn samples_that_cannot_be_balanced_give_no_estimate() {
        let mut repeated = pairs(&[1.0, 1.0]);
        repeated[1].first = First::Baseline;
        let unusable = [0.0, -1.0, f64::NAN, f64::INFINITY].map(|ratio| pairs(&[1.0, ratio]));
        for samples in [repeated, pairs(&[]), pairs(&[1.0; 3])].into_iter().chain(unusable) {
            assert!(Estimate::of(samples.clone()).is_none(), "{samples:?}");
        }
    }
}
