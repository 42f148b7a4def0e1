//! Which sites get a variant of their own when there are more than the budget allows.

use std::cmp::Reverse;

use sharpgate_csharp::syntax::Span;
use sharpgate_generators::rewrites::Site;

use super::edit::distance;

/// One part in this many of a budget goes to sites that are picked without regard to diagnostics,
/// since a false positive appears where there was none.
const QUIET_PART: usize = 4;
/// A diagnostic earns its file as much of the budget as this many bytes do.
const BYTES_PER_DIAGNOSTIC: usize = 500;

/// Divides a compilation's budget among files, each given as its bytes and its diagnostics.
pub(super) fn shares(budget: usize, files: &[(usize, usize)]) -> Vec<usize> {
    let weight = |&(bytes, found): &(usize, usize)| (bytes + BYTES_PER_DIAGNOSTIC * found) as u128;
    let total = files.iter().map(weight).sum::<u128>().max(1);
    let (mut sum, mut given) = (0, 0);
    Vec::from_iter(files.iter().map(|file| {
        sum += weight(file);
        let due = (budget as u128 * sum / total) as usize;
        due - std::mem::replace(&mut given, due)
    }))
}

/// Pairs of a position in `sites` and a position in that list, the most promising first. The
/// rewrites take turns. `salt` keeps every file from favouring the same ones.
pub(super) fn choose(
    sites: &[Vec<Site>],
    diagnostics: &[Span],
    budget: usize,
    salt: usize,
) -> Vec<(usize, usize)> {
    let spans = Vec::from_iter(sites.iter().map(|it| it.iter().map(Site::span).collect()));
    choose_among(&spans, diagnostics, budget, salt)
}

fn choose_among(
    sites: &[Vec<Span>],
    diagnostics: &[Span],
    budget: usize,
    salt: usize,
) -> Vec<(usize, usize)> {
    let in_turns = |order: &dyn Fn(usize, Span) -> u64| {
        let mut all = Vec::new();
        for (rewrite, spans) in sites.iter().enumerate() {
            let mut own = Vec::from_iter(0..spans.len());
            own.sort_by_cached_key(|&at| order(at, spans[at]));
            let place = Reverse(scatter(salt * sites.len() + rewrite));
            all.extend(own.into_iter().enumerate().map(|(turn, at)| (turn, place, rewrite, at)));
        }
        all.sort();
        all.into_iter().map(|(_, _, rewrite, at)| (rewrite, at))
    };
    let nearness = |_, site: Span| {
        let gap = diagnostics.iter().map(|&it| distance(it, site)).min().unwrap_or(0);
        u64::from(gap) << 32 | u64::from(site.end - site.start)
    };
    let near_part = if diagnostics.is_empty() { 0 } else { budget - budget / QUIET_PART };
    let mut chosen = Vec::from_iter(in_turns(&nearness).take(near_part));
    let near = std::collections::BTreeSet::from_iter(chosen.clone());
    chosen.extend(in_turns(&|at, _| scatter(salt + at)).filter(|it| !near.contains(it)));
    chosen.truncate(budget);
    chosen
}

/// Fibonacci hashing: any first few of the order that it gives are evenly spread.
fn scatter(number: usize) -> u64 {
    (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sites(count: u32) -> Vec<Span> {
        (0..count).map(|at| Span { start: 100 * at, end: 100 * at + 10 }).collect()
    }

    #[test]
    fn most_of_a_budget_goes_near_a_diagnostic_and_some_far_from_it() {
        let chosen = choose_among(&[sites(100), sites(100)], &[Span { start: 0, end: 5 }], 16, 0);
        let (near, quiet) = chosen.split_at(12);
        assert!(near.iter().all(|&(_, at)| at < 6), "{near:?}");
        assert!(quiet.len() == 4 && quiet.iter().any(|&(_, at)| at > 50), "{quiet:?}");
        assert_eq!(chosen.iter().filter(|&&(rewrite, _)| rewrite == 0).count(), 8);
    }

    #[test]
    fn a_budget_that_suffices_takes_each_site_once() {
        let mut chosen = choose_among(&[sites(2), sites(1)], &sites(1), 3, 7);
        chosen.sort();
        assert_eq!(chosen, [(0, 0), (0, 1), (1, 0)]);
    }

    #[test]
    fn shares_add_up_and_favour_diagnostics() {
        assert_eq!(shares(10, &[(500, 0), (0, 0), (500, 2), (500, 0)]), [2, 0, 6, 2]);
    }
}
