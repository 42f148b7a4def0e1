//! What differs between the analyses of a baseline and of its variant.
//!
//! Diagnostics are matched by rule and by the code that they are on, followed through the edit.
//! Lines move and messages quote the code, so neither counts.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sharpgate_csharp::syntax::Span;
use sharpgate_oracles::dotnet::{Analysis, Crash, Reported};

use super::edit::{Rewritten, Spot, overlaps};
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    Crash,
    Appeared,
    Vanished,
}

/// What must stay the same while a finding is reduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symptom {
    pub rule: String,
    pub direction: Direction,
    /// For a crash, the exception's type or the like.
    pub cause: Option<String>,
    /// The diagnostic is on code that the rewrite itself wrote, of which it may well be true.
    pub on_new_code: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Difference {
    pub symptom: Symptom,
    /// On the side that has the diagnostic.
    pub spot: Option<Spot>,
    /// For a crash, with the stack trace.
    pub message: String,
    /// The host was lost, so every repeat is slow.
    pub fatal: bool,
}

pub(super) fn differences(
    before: &Analysis,
    after: &Analysis,
    rewritten: &Rewritten,
    rules: &Rules,
) -> Vec<Difference> {
    let is_in = |side: &Analysis, crash: &Crash| {
        side.crashes.iter().any(|it| it.analyzer == crash.analyzer && it.cause == crash.cause)
    };
    let new_crashes = after.crashes.iter().filter(|crash| !is_in(before, crash));
    // An exception ends only one callback. If both sides have it, the rest can still be compared.
    let crashes = before.crashes.iter().chain(&after.crashes);
    let spoiling =
        Vec::from_iter(crashes.filter(|it| it.fatal || !is_in(before, it) || !is_in(after, it)));
    let mut found = Vec::from_iter(new_crashes.map(|crash| Difference::of_crash(crash, rules)));
    let mut groups = BTreeMap::<(&str, Option<usize>), [Vec<&Reported>; 2]>::new();
    for (side, analysis) in [before, after].into_iter().enumerate() {
        for it in &analysis.diagnostics {
            groups.entry((&it.id, it.place.map(|place| place.file))).or_default()[side].push(it);
        }
    }
    for ((rule, _), [mut old, mut new]) in groups {
        if spoiling.iter().any(|it| rules.has(&it.analyzer, rule)) {
            continue;
        }
        let places = old.iter().filter_map(|it| spot(it)).map(|it| rewritten.places(it));
        let hoisted = Vec::from_iter(places.filter(|places| places.len() > 1).flatten());
        strike_matches(&mut old, &mut new, rewritten);
        let sides = [(Direction::Appeared, new), (Direction::Vanished, old)];
        for (direction, unmatched) in sides {
            // A suppressed diagnostic can match one that has moved out of the pragma's reach.
            let shown = unmatched.into_iter().filter(|it| !it.suppressed);
            found.extend(shown.map(|it| Difference::of(it, direction, rewritten, &hoisted)));
        }
    }
    found
}

/// Leaves what has no partner, among the diagnostics of one rule in one file.
fn strike_matches(old: &mut Vec<&Reported>, new: &mut Vec<&Reported>, rewritten: &Rewritten) {
    // From the surest. The last allows for a rule that picks one of several like places, such as
    // the parts of a partial class.
    for round in 0..3 {
        old.retain(|before| {
            let places = spot(before).map(|it| (it, rewritten.places(it)));
            let misfit = |after: &Reported| {
                let (Some((before, places)), Some((_, after))) = (&places, spot(after)) else {
                    return Some(0);
                };
                let fits = places.iter().filter(|&&place| match round {
                    0 => place == after,
                    1 => overlaps(place, after),
                    _ => rewritten.are_at_one_site(*before, after),
                });
                fits.map(|it| it.start.abs_diff(after.start) + it.end.abs_diff(after.end)).min()
            };
            let partner = (0..new.len()).filter_map(|at| Some((misfit(new[at])?, at))).min();
            partner.map(|(_, at)| new.remove(at)).is_none()
        });
    }
}

pub(super) fn spot(diagnostic: &Reported) -> Option<Spot> {
    diagnostic.place.map(|place| (place.file, place.span))
}

impl Difference {
    /// `hoisted` has both places of each value that the rule disliked and the rewrite has named.
    /// The rule may now dislike the value and the name.
    fn of(
        diagnostic: &Reported,
        direction: Direction,
        rewritten: &Rewritten,
        hoisted: &[Span],
    ) -> Self {
        let spot = spot(diagnostic);
        let on_new_code = direction == Direction::Appeared
            && spot.is_some_and(|it| {
                rewritten.wrote(it) || hoisted.iter().any(|&place| overlaps(place, it.1))
            });
        let symptom = Symptom { rule: diagnostic.id.clone(), direction, cause: None, on_new_code };
        Self { symptom, spot, message: diagnostic.message.clone(), fatal: false }
    }

    pub(super) fn of_crash(crash: &Crash, rules: &Rules) -> Self {
        let symptom = Symptom {
            rule: rules.first_of(&crash.analyzer).to_owned(),
            direction: Direction::Crash,
            cause: Some(crash.cause.clone()),
            on_new_code: false,
        };
        let message = format!("{}: {}", crash.analyzer, crash.detail);
        Self { symptom, spot: None, message, fatal: crash.fatal }
    }

    /// The code that it is about, in the baseline and in the variant.
    pub(super) fn spots(&self, rewritten: &Rewritten) -> Option<[Spot; 2]> {
        let spot = self.spot?;
        Some(match self.symptom.direction {
            Direction::Vanished => [spot, (spot.0, rewritten.places(spot)[0])],
            _ => [rewritten.origin(spot), spot],
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Crash => "crash",
            Self::Appeared => "appeared",
            Self::Vanished => "vanished",
        })
    }
}
