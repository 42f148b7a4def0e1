//! A baseline and a variant that show a symptom when each is analysed whole, as `csc` would.

use sharpgate_generators::rewrites::Site;
use sharpgate_oracles::dotnet::{Analysis, Analyst, Changes, Error, Focus, Unit};

use super::edit::Edit;
use super::matching::{Difference, Direction, Symptom, differences};
use super::rules::Rules;
use super::search::Lead;

#[derive(Clone)]
pub(super) struct Pair {
    pub unit: Unit,
    pub edit: Edit,
    pub difference: Difference,
}

/// Asks for one symptom, of only the analyzers behind it.
pub(super) struct Probe<'a> {
    pub analyst: &'a mut Analyst,
    pub symptom: &'a Symptom,
    rules: Rules<'a>,
    analyzers: Vec<usize>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(analyst: &'a mut Analyst, symptom: &'a Symptom, rules: Rules<'a>) -> Self {
        Self { analyst, symptom, rules, analyzers: rules.behind(&symptom.rule) }
    }

    pub(super) fn analyze(&mut self, unit: &Unit, changes: &Changes) -> Result<Analysis, Error> {
        self.analyst.analyze(unit, changes, Focus { analyzers: Some(&self.analyzers), scope: None })
    }

    /// `before` is the unit's own analysis.
    pub(super) fn pair(
        &mut self,
        unit: &Unit,
        before: &Analysis,
        edit: Edit,
    ) -> Result<Option<Pair>, Error> {
        let rewritten = edit.apply(unit);
        let found = if edit.rewrite.is_none() {
            before.crashes.iter().map(|crash| Difference::of_crash(crash, &self.rules)).collect()
        } else {
            match self.analyze(unit, &rewritten.changes())? {
                after if after.errors.is_empty() => {
                    differences(before, &after, &rewritten, &self.rules)
                }
                _ => Vec::new(),
            }
        };
        let difference = found.into_iter().find(|it| it.symptom == *self.symptom);
        Ok(difference.map(|difference| Pair { unit: unit.clone(), edit, difference }))
    }

    /// The pair with as few of the lead's sites as are found to be enough. `None` if the lead
    /// does not hold for the whole compilation.
    pub(super) fn confirm(
        &mut self,
        unit: &Unit,
        before: &Analysis,
        lead: &Lead,
    ) -> Result<Option<Pair>, Error> {
        let Lead { edit, difference, suspects, file } = lead;
        if difference.fatal && edit.sites.len() <= 1 {
            let (unit, edit) = (unit.clone(), Edit::clone(edit));
            return Ok(Some(Pair { unit, edit, difference: difference.clone() }));
        }
        let mut with = |sites: &[(usize, Site)]| self.pair(unit, before, edit.with(sites));
        for &at in suspects.iter().filter(|_| edit.sites.len() > 1) {
            if let Some(pair) = with(&edit.sites[at..=at])? {
                return Ok(Some(pair));
            }
        }
        let beside = Vec::from_iter(edit.sites.iter().filter(|it| Some(it.0) == *file).cloned());
        let is_part = (1..edit.sites.len()).contains(&beside.len());
        let mut best = match if is_part { with(&beside)? } else { None } {
            None => with(&edit.sites)?,
            found => found,
        };
        while let Some(Pair { edit: Edit { sites, .. }, .. }) = best.as_ref() {
            let (first, second) = sites.split_at(sites.len() / 2);
            if first.is_empty() {
                break;
            }
            match with(first)?.map_or_else(|| with(second), |pair| Ok(Some(pair)))? {
                None => break,
                smaller => best = smaller,
            }
        }
        Ok(best)
    }

    /// How often the rule fires on each side, or `None` if that changes from one run to the next.
    pub(super) fn counts(&mut self, pair: &Pair) -> Result<Option<[usize; 2]>, Error> {
        // A crash is a bug even if it happens only now and then.
        if self.symptom.direction == Direction::Crash {
            return Ok(Some([0, 0]));
        }
        let rewritten = pair.edit.apply(&pair.unit);
        let mut counts = [0; 2];
        for (count, changes) in counts.iter_mut().zip([Changes::new(), rewritten.changes()]) {
            let mut places = || -> Result<Vec<_>, Error> {
                let all = self.analyze(&pair.unit, &changes)?.diagnostics.into_iter();
                let own = all.filter(|it| it.id == self.symptom.rule && !it.suppressed);
                Ok(own.map(|it| it.place).collect())
            };
            let first = places()?;
            if first != places()? {
                return Ok(None);
            }
            *count = first.len();
        }
        Ok(Some(counts))
    }
}
