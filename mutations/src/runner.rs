//! Shows that a designated test passes, and then that its mutant makes it fail.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use sharpgate_support::process::Ending;

use crate::edit::Edit;
use crate::results::{State, TestResult};
use crate::{Mutant, Outcome, Result, Verdict, Workspace};

/// A test may take this many times as long as it did without the mutant.
const PATIENCE: u32 = 5;
/// How much of an unexpected failure a verdict quotes.
const QUOTED_CHARACTERS: usize = 2000;
/// How a shell reports that a signal ended its command.
const KILLED_BELOW_A_SHELL: Range<i32> = 129..160;

pub struct Runner<'a> {
    pub workspace: Workspace<'a>,
    /// How long each test takes without a mutant, by suite and name.
    baselines: BTreeMap<(Option<String>, String), Result<Duration, Verdict>>,
}

impl<'a> Runner<'a> {
    /// Builds each suite and runs each designated test on the unchanged tree. `starting` hears of
    /// each step.
    pub fn after_baseline(
        workspace: Workspace<'a>,
        mutants: &[&Mutant],
        mut starting: impl FnMut(&str),
    ) -> Result<Self> {
        let mut runner = Self { workspace, baselines: BTreeMap::new() };
        for suite in mutants.chunk_by(|a, b| a.suite == b.suite) {
            starting(format!("building {}", suite[0].suite.as_deref().unwrap_or("")).trim_end());
            let built = runner.build(suite[0], None)?;
            for mutant in suite {
                if runner.baselines.contains_key(&key(mutant)) {
                    continue;
                }
                starting(&mutant.test);
                let baseline = match &built {
                    Ok(()) => runner.baseline(mutant)?,
                    Err(verdict) => Err(Outcome::BaselineFailed.because(verdict.detail.clone())),
                };
                runner.baselines.insert(key(mutant), baseline);
            }
        }
        Ok(runner)
    }

    /// It runs twice, since a test that trips over what it left behind would kill any mutant.
    fn baseline(&mut self, mutant: &Mutant) -> Result<Result<Duration, Verdict>> {
        let started = Instant::now();
        for when in ["", "on its second run: "] {
            self.workspace.plant(None)?;
            let verdict = self.test(mutant, self.workspace.longest_wait())?;
            match verdict.outcome {
                Outcome::Survived => {}
                Outcome::NoTest => return Ok(Err(verdict)),
                _ => {
                    let why = format!("{when}{}", verdict.detail);
                    return Ok(Err(Outcome::BaselineFailed.because(why)));
                }
            }
        }
        Ok(Ok(started.elapsed() / 2))
    }

    /// # Panics
    /// If the mutant has a target and was not among those of the baseline.
    pub fn judge(&mut self, mutant: &Mutant) -> Result<Verdict> {
        let tree = self.workspace.tree;
        let ready =
            mutant.edit(tree).and_then(|edit| Ok((edit, self.baselines[&key(mutant)].clone()?)));
        let (edit, usual) = match ready {
            Ok(ready) => ready,
            Err(verdict) => return Ok(verdict),
        };
        if let Err(verdict) = self.build(mutant, Some(&edit))? {
            return Ok(verdict);
        }
        let least = Duration::from_secs(self.workspace.settings.minimum_test_seconds.get().into());
        let limit = least.max(PATIENCE * usual);
        let mut verdict = self.test(mutant, limit)?;
        // The machine may have been busy.
        if verdict.outcome == Outcome::TimedOut {
            verdict = self.test(mutant, 2 * limit)?;
        }
        if verdict.outcome == Outcome::Survived
            && self.build(mutant, mutant.wreck(tree).ok().as_ref())?.is_ok()
            && self.test(mutant, limit)?.outcome == Outcome::Survived
        {
            let why = "it builds and passes even with nonsense in place of the target";
            verdict = Outcome::NotExercised.because(format!("{}: {why}", mutant.test));
        }
        Ok(verdict)
    }

    fn build(&mut self, mutant: &Mutant, edit: Option<&Edit>) -> Result<Result<(), Verdict>> {
        self.workspace.plant(edit)?;
        self.workspace.build(&self.workspace.settings.build, mutant)
    }

    fn test(&mut self, mutant: &Mutant, timeout: Duration) -> Result<Verdict> {
        let workspace = &mut self.workspace;
        let settings = workspace.settings;
        // An earlier report must not pass for this run's.
        workspace.scratch()?;
        let output = workspace.run(&settings.test, mutant, timeout, workspace.limits())?;
        let mut mishap = Workspace::mishap("the test command", &output);
        let Ending::Exited(code) = output.ending else { return Ok(mishap) };
        if KILLED_BELOW_A_SHELL.contains(&code) {
            return Ok(mishap);
        }
        Ok(match settings.results.read(&output.stdout, &workspace.report()) {
            Ok(results) => classify(mutant, &results, code == 0).unwrap_or(mishap),
            Err(why) => {
                mishap.detail = format!("{why}; {}", mishap.detail);
                mishap
            }
        })
    }
}

fn key(mutant: &Mutant) -> (Option<String>, String) {
    (mutant.suite.clone(), mutant.test.clone())
}

/// `None` if the command failed although no test did.
fn classify(mutant: &Mutant, results: &[TestResult], succeeded: bool) -> Option<Verdict> {
    let test = &mutant.test;
    let (own, others): (Vec<_>, Vec<_>) = results.iter().partition(|it| it.is_named(test));
    let kills = |it: &&&TestResult| it.state == State::Failed && mutant.is_killed_by(&it.message);
    let quote = |it: &TestResult| {
        let message = String::from_iter(it.message.trim().chars().take(QUOTED_CHARACTERS));
        format!("{} failed:\n{message}", it.names[0])
    };
    let mut failures = own.iter().chain(&others).filter(|it| it.state >= State::Failed);
    let tests = BTreeSet::from_iter(own.iter().map(|it| it.without_arguments()));
    if tests.len() > 1 {
        let tests = Vec::from_iter(tests).join(" and ");
        Some(Outcome::NoTest.because(format!("{test} is ambiguous: it names {tests}")))
    } else if let Some(killer) = own.iter().find(kills) {
        Some(Outcome::Killed.because(quote(killer)))
    } else if let Some(failure) = failures.next() {
        Some(Outcome::WrongFailure.because(quote(failure)))
    } else if own.iter().any(|it| it.state == State::Passed) {
        succeeded.then(|| Outcome::Survived.because(format!("{test} passed")))
    } else {
        // Some runners fail when their filter selects nothing.
        Some(Outcome::NoTest.because(format!("no test named {test} ran")))
    }
}
