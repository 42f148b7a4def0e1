//! Reads all that a run needs, and refuses what is missing, damaged or not as pinned.

use std::path::Path;

use super::gate::Gate;
use super::real::{self, Mismatch, RealSuite};
use super::store::{Part, Stored};
use super::suite::Suite;
use super::{Action, seeds, update, with_lf};
use crate::config::{Config, SEEDS};
use crate::error::{Error, Result};
use crate::evidence::Evidence;

pub(super) struct Planned {
    pub suite: Suite,
    pub stored: Stored,
}

/// The suites that `--suite` stands for: the seeds, and then real code. Never empty.
pub(super) fn chosen_suites<'c>(config: &'c Config, suite: Option<&str>) -> Result<Vec<&'c str>> {
    let seeds = config.corpus.seeds.enabled.then_some(SEEDS);
    let real = config.corpus.suites().filter(|(name, settings)| match suite {
        Some(suite) => *name == suite,
        None => !settings.opt_in,
    });
    let chosen = Vec::from_iter(seeds.into_iter().chain(real.map(|(name, _)| name)));
    let problem = match suite {
        Some(suite) if !chosen.contains(&suite) => format!("there is no suite {suite:?}"),
        None if chosen.is_empty() => "no suite runs by default".into(),
        _ => return Ok(chosen),
    };
    let all = Vec::from_iter(seeds.into_iter().chain(config.corpus.suites().map(|it| it.0)));
    let choice = match all.is_empty() {
        true => "Add a suite".into(),
        false => format!("Choose from {} with --suite, or add a suite", all.join(", ")),
    };
    Err(no_suite(config, &problem, &choice))
}

fn no_suite(config: &Config, problem: &str, remedy: &str) -> Error {
    Error::input(format!(
        "{}: {problem}\n{remedy} like this and run `gates corpus import --suite mine`:\n\n  \
         [sources.mine]\n  path = \"src\"\n\n  [corpus.suites.mine]\n  source = \"mine\"",
        config.path.display()
    ))
}

impl Gate<'_> {
    pub(super) fn plan(&self, evidence: &mut Evidence) -> Result<Vec<Planned>> {
        let config = self.config;
        evidence.bind_file(&config.path, &with_lf(&config.text));
        let mut names = chosen_suites(config, self.commands.suite.as_deref())?;
        names.retain(|name| self.action != Action::Import || *name != SEEDS);
        if names.is_empty() {
            return Err(no_suite(config, "there is no real code to import", "Add a suite"));
        }
        self.check_local_copies(&names)?;
        // Every stored file is read before anything slow is fetched.
        let all_stored = names.iter().map(|name| self.load(name, evidence));
        let all_stored = all_stored.collect::<Result<Vec<_>>>()?;
        let mut plan = Vec::new();
        for mut stored in all_stored {
            let suite = match stored.suite.as_str() {
                SEEDS => self.seeds(evidence)?,
                _ => self.real_code(&mut stored, evidence)?,
            };
            plan.push(Planned { suite, stored });
        }
        Ok(plan)
    }

    /// A copy that nothing reads would leave the user thinking that it had been judged.
    fn check_local_copies(&self, suites: &[&str]) -> Result<()> {
        let chosen = self.config.corpus.suites().filter(|(name, _)| suites.contains(name));
        let mut unclaimed = Vec::from_iter(chosen.map(|(_, it)| it.source.get_ref().as_str()));
        for copy in self.local_copies {
            if !unclaimed.contains(&copy.name.as_str()) {
                return Err(Error::input(format!(
                    "--source {}: no suite of this run reads that source, or it is given twice\n\
                     Check the name against {}, and choose the suite with --suite.",
                    copy.name,
                    self.config.path.display()
                )));
            }
            unclaimed.retain(|name| *name != copy.name);
        }
        Ok(())
    }

    fn load(&self, suite: &str, evidence: &mut Evidence) -> Result<Stored> {
        let stored = self.store.load(suite)?;
        for (part, text) in &stored.texts {
            evidence.bind_file(&self.store.path(suite, *part), text);
        }
        let Self { action, commands, .. } = *self;
        let needs_ratchet = self.subject.makes_claims()
            && matches!(action, Action::Check | Action::Update)
            && !stored.is_new();
        let (part, remedy) =
            if suite != SEEDS && stored.manifest.is_none() && action != Action::Import {
                (Part::Labels, commands.import(suite))
            } else if stored.ratchet.is_none() && needs_ratchet {
                (Part::Ratchet, commands.loosen())
            } else if stored.snapshot.is_none() && !stored.is_new() && action == Action::Check {
                (Part::Snapshot, commands.update())
            } else {
                return Ok(stored);
            };
        let path = self.store.path(suite, part);
        Err(Error::input(format!("{} does not exist\nTo make it, run `{remedy}`.", path.display())))
    }

    fn seeds(&self, evidence: &mut Evidence) -> Result<Suite> {
        let seeds = seeds::find(self.config)?;
        seeds.iter().for_each(|seed| evidence.bind_file(&seed.path, &seed.source.text));
        evidence.stage("variants", || seeds::suite(&seeds, &self.config.corpus.seeds))
    }

    fn real_code(&self, stored: &mut Stored, evidence: &mut Evidence) -> Result<Suite> {
        let found = self.config.corpus.suites().find(|(name, _)| *name == stored.suite);
        let (name, settings) = found.expect("only configured suites are chosen");
        let source = settings.source.get_ref();
        let local = self.local_copies.iter().find(|copy| copy.name == *source);
        let local = local.map(|copy| copy.path.as_path());
        let RealSuite { suite, manifest, matches_pin } =
            evidence.stage("sources", || real::read(self.config, name, settings, local))?;
        for file in suite.units.iter().flat_map(|unit| &unit.input.files) {
            evidence.bind_input(format!("{source}:{}", file.path), &file.text);
        }
        let mismatch = stored.manifest.as_ref().map(|pinned| real::mismatch(pinned, &manifest));
        match mismatch {
            Some(None) => {}
            _ if self.action == Action::Import && matches_pin => update::repin(stored, manifest),
            Some(Some(mismatch)) => return Err(self.not_as_pinned(stored, &mismatch, local)),
            None => {
                return Err(Error::input(format!(
                    "--source {source}: nothing shows that this is the pinned source\n\
                     Import from a clone that holds the commit, or from the package's archive."
                )));
            }
        }
        Ok(suite)
    }

    fn not_as_pinned(&self, stored: &Stored, mismatch: &Mismatch, local: Option<&Path>) -> Error {
        let marker = serde_json::Value::from(mismatch.marker.as_str()).to_string();
        let mut lines = stored.texts[&Part::Labels].lines();
        let line = 1 + lines.position(|line| line.contains(&marker)).unwrap_or(0);
        let remedy = match local {
            Some(copy) => format!("Check that {} is an exact copy. ", copy.display()),
            None => String::new(),
        };
        Error::input(format!(
            "{}:{line}: {}\n{remedy}If the suite has changed on purpose, run `{}`.",
            self.store.path(&stored.suite, Part::Labels).display(),
            mismatch.message,
            self.commands.import(&stored.suite)
        ))
    }
}
