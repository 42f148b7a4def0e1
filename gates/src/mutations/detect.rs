//! `--detect-with fuzz`: how soon `gates fuzz` finds a mutant by itself.
//!
//! The unchanged tree spends the whole time limit first, and must be quiet. A mutant is then given
//! those very cases, so a finding can only be the mutant's doing.

use std::time::{Duration, Instant};

use serde::Deserialize;
use sharpgate_mutations::{FuzzSettings, Mutant, Outcome, Verdict, Workspace};
use sharpgate_support::process::Ending;

use super::project::Project;
use super::report::Effort;
use crate::error::{Error, Result};
use crate::output::note;

/// A mutant's turn may take this many times as long as the baseline's, and then the slack.
const PATIENCE: u32 = 3;
const SLACK: Duration = Duration::from_secs(30);

pub(super) struct Fuzzer<'a> {
    pub workspace: Workspace<'a>,
    settings: &'a FuzzSettings,
}

/// A turn of one mode, as the baseline took it.
pub(super) struct Round<'a> {
    mode: &'a str,
    seed: u64,
    cases: u64,
    took: Duration,
}

/// What is needed of the answer of `gates fuzz`.
#[derive(Deserialize)]
struct Answer {
    cases: u64,
    findings: Vec<Finding>,
}

#[derive(Deserialize)]
struct Finding {
    signature: String,
    case: Option<u64>,
}

impl<'a> Fuzzer<'a> {
    pub(super) fn settings(project: &Project) -> Result<&FuzzSettings> {
        project.settings.fuzz.as_ref().filter(|it| !it.modes.is_empty()).ok_or_else(|| {
            let path = project.config.path.display();
            Error::input(format!("{path}: --detect-with fuzz needs [mutations.fuzz], with a mode"))
        })
    }

    pub(super) fn new(workspace: Workspace<'a>, settings: &'a FuzzSettings) -> Self {
        Self { workspace, settings }
    }

    /// `any` only fills in the commands' placeholders.
    pub(super) fn baseline(&mut self, any: &Mutant) -> Result<Result<Vec<Round<'a>>, Verdict>> {
        let failed = |why: String| Ok(Err(Outcome::BaselineFailed.because(why)));
        let FuzzSettings { build, modes, seconds, seed, .. } = self.settings;
        note("baseline: building");
        self.workspace.plant(None)?;
        if let Err(verdict) = self.workspace.build(build, any)? {
            return failed(verdict.detail);
        }
        let mut rounds = Vec::new();
        // One turn each, since every turn has to warm .NET up again.
        for repeated in modes.chunk_by(|a, b| a == b) {
            let mode = &repeated[0];
            let share = (seconds.get() as usize * repeated.len() / modes.len()).max(1);
            note(format_args!("baseline: {mode} for {share} s"));
            let mut round = Round { mode, seed: u64::from(*seed), cases: 0, took: Duration::ZERO };
            let (started, wait) = (Instant::now(), self.workspace.longest_wait());
            match self.fuzz(any, &round, ["--seconds".into(), share.to_string()], wait)? {
                Ok(answer) if answer.findings.is_empty() => round.cases = answer.cases,
                Ok(answer) => return failed(describe(&round, &answer.findings[0])),
                Err(verdict) => return failed(verdict.detail),
            }
            rounds.push(Round { took: started.elapsed(), ..round });
        }
        Ok(Ok(rounds))
    }

    pub(super) fn judge(
        &mut self,
        mutant: &Mutant,
        rounds: &[Round],
        effort: &mut Effort,
    ) -> Result<Verdict> {
        match mutant.edit(self.workspace.tree) {
            Ok(edit) => self.workspace.plant(Some(&edit))?,
            Err(verdict) => return Ok(verdict),
        }
        if let Err(verdict) = self.workspace.build(&self.settings.build, mutant)? {
            return Ok(verdict);
        }
        let (started, seconds) = (Instant::now(), self.settings.seconds);
        let is_late = || started.elapsed().as_secs() >= seconds.get().into();
        for round in rounds.iter().take_while(|_| !is_late()) {
            let extent = ["--cases".into(), round.cases.to_string()];
            let answer = self.fuzz(mutant, round, extent, PATIENCE * round.took + SLACK)?;
            effort.milliseconds = started.elapsed().as_millis() as u64;
            let answer = match answer {
                Ok(answer) => answer,
                Err(verdict) => return Ok(verdict),
            };
            effort.cases += answer.cases;
            if let Some(finding) = answer.findings.first() {
                let found = describe(round, finding);
                return Ok(match is_late() {
                    true => Outcome::Survived.because(format!("only after {seconds} s: {found}")),
                    false => Outcome::Detected.because(found),
                });
            }
        }
        Ok(Outcome::Survived.because(format!("no finding in {} cases", effort.cases)))
    }

    fn fuzz(
        &mut self,
        mutant: &Mutant,
        round: &Round,
        extent: [String; 2],
        timeout: Duration,
    ) -> Result<Result<Answer, Verdict>> {
        let scratch = self.workspace.scratch()?;
        // It stays empty, so that no pinned finding helps.
        let pinned = scratch.join("pinned");
        std::fs::create_dir(&pinned).map_err(Error::infrastructure)?;
        let (scratch, pinned) = (scratch.to_string_lossy(), pinned.to_string_lossy());
        let arguments = [
            ["fuzz", "--until-finding"],
            ["--mode", round.mode],
            ["--seed", &round.seed.to_string()],
            [&extent[0], &extent[1]],
            ["--reduce-attempts", "0"],
            ["--regressions", &pinned],
            ["--out", &scratch],
            ["--format", "json"],
        ];
        let line =
            self.settings.gates.with(arguments.as_flattened().iter().map(|it| it.to_string()));
        let output = self.workspace.run(&line, mutant, timeout, self.workspace.limits())?;
        Ok(match (output.ending, serde_json::from_slice::<Answer>(&output.stdout.bytes)) {
            (Ending::Exited(0), Ok(answer)) if answer.findings.is_empty() => Ok(answer),
            (Ending::Exited(1), Ok(answer)) if !answer.findings.is_empty() => Ok(answer),
            _ => Err(Workspace::mishap("the fuzzer", &output)),
        })
    }
}

fn describe(Round { mode, seed, .. }: &Round, finding: &Finding) -> String {
    let case = finding.case.map(|case| format!(" --case {case}")).unwrap_or_default();
    format!("{} with --mode {mode} --seed {seed}{case}", finding.signature)
}
