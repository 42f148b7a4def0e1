//! The stages of a run: what an earlier one left, the baseline, and then one mutant at a time.

use std::path::PathBuf;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use sharpgate_mutations::{Mutant, Runner, Verdict, Workspace};

use super::detect::Fuzzer;
use super::project::Project;
use super::report::{Effort, Judged, Report, Scope};
use super::{Args, text};
use crate::error::{Error, Result};
use crate::evidence::{self, Evidence};
use crate::json::read_json;
use crate::output::note;
use crate::schema::SchemaVersion;

const PROGRESS: &str = "progress.json";
/// No mutant's log has this name, since theirs are in a folder for each boundary.
const BASELINE_LOG: &str = "baseline.log";

/// It is saved after each mutant, so that even `kill -9` loses only one.
#[derive(Serialize, Deserialize)]
struct Progress<R> {
    schema_version: SchemaVersion<1>,
    report: R,
}

struct Campaign<'a> {
    project: &'a Project,
    report: Report,
    /// Holds the logs and the progress.
    folder: PathBuf,
}

/// Whatever stops it once it has begun, there is a report of what was done.
pub(super) fn run(
    project: &Project,
    args: &Args,
    scope: Scope,
    evidence: &Evidence,
) -> Result<Report> {
    let fuzz = scope.detect_with.map(|_| Fuzzer::settings(project)).transpose()?;
    let report = Report::new(project, scope, &args.names, evidence.binary_sha256())?;
    let mut campaign = Campaign { project, report, folder: evidence.path().with_extension("") };
    if args.resume {
        campaign.resume();
    }
    campaign.save()?;
    let mut mutants = project.select(&args.names, scope)?;
    mutants.retain(|it| campaign.report.pending.contains(&it.name));
    let workspace =
        Workspace::open(&project.tree, &project.settings, project.config.root(), |it| {
            note(format_args!("waiting for the run that is using {}", it.display()));
        })?;
    let judged = match fuzz {
        Some(settings) => campaign.fuzz(Fuzzer::new(workspace, settings), &mutants),
        None => campaign.test(workspace, &mutants),
    };
    campaign.report.stopped = judged.err().map(|error| error.to_string());
    Ok(campaign.report)
}

impl Campaign<'_> {
    /// Only what was caught is kept. Anything else may have been the machine's fault.
    fn resume(&mut self) {
        let path = self.folder.join(PROGRESS);
        let earlier =
            read_json::<Progress<Report>>(&path).and_then(|Progress { mut report, .. }| {
                match (report.seal(), report.mismatch(&self.report)) {
                    (false, _) => Err(Error::input(format!("{} was altered", path.display()))),
                    (_, Some(what)) => {
                        Err(Error::input(format!("the last run had another {what}")))
                    }
                    _ => Ok(report),
                }
            });
        let earlier = earlier.inspect_err(|why| note(format_args!("nothing to resume: {why}")));
        for judged in earlier.into_iter().flat_map(|it| it.mutations) {
            if judged.is_caught() && self.report.pending.contains(&judged.name) {
                self.report.add(Judged { resumed: true, ..judged });
            }
        }
    }

    fn test(&mut self, workspace: Workspace, mutants: &[&Mutant]) -> Result<()> {
        let mut plantable = mutants.to_vec();
        plantable.retain(|it| it.edit(&self.project.tree).is_ok());
        let mut runner = Runner::after_baseline(workspace, &plantable, |step| {
            note(format_args!("baseline: {step}"));
        })?;
        evidence::write(&self.folder.join(BASELINE_LOG), &runner.workspace.take_log())?;
        mutants.iter().try_for_each(|mutant| {
            let started = Instant::now();
            let verdict = runner.judge(mutant)?;
            self.record(mutant, verdict, None, started, &mut runner.workspace)
        })
    }

    fn fuzz(&mut self, mut fuzzer: Fuzzer, mutants: &[&Mutant]) -> Result<()> {
        let Some(first) = mutants.first() else { return Ok(()) };
        let baseline = fuzzer.baseline(first);
        evidence::write(&self.folder.join(BASELINE_LOG), &fuzzer.workspace.take_log())?;
        let baseline = baseline?;
        mutants.iter().try_for_each(|mutant| {
            let (started, mut effort) = (Instant::now(), Effort::default());
            let verdict = match &baseline {
                Ok(rounds) => fuzzer.judge(mutant, rounds, &mut effort)?,
                Err(verdict) => verdict.clone(),
            };
            self.record(mutant, verdict, Some(effort), started, &mut fuzzer.workspace)
        })
    }

    fn record(
        &mut self,
        mutant: &Mutant,
        Verdict { outcome, detail }: Verdict,
        fuzz: Option<Effort>,
        started: Instant,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let log = self.folder.join(format!("{}.log", mutant.name));
        let heading = format!("{}: {outcome}\n{detail}\n\n", mutant.declared);
        evidence::write(&log, &(heading + &workspace.take_log()))?;
        let judged = Judged {
            name: mutant.name.clone(),
            file: mutant.file.clone(),
            outcome,
            detail,
            test: fuzz.is_none().then(|| mutant.test.clone()),
            fuzz,
            milliseconds: started.elapsed().as_millis() as u64,
            resumed: false,
            log: log.to_string_lossy().into_owned(),
            repro: self.project.repro(mutant, self.report.scope),
        };
        let (done, left) = (self.report.mutations.len(), self.report.pending.len());
        note(format_args!("[{}/{}] {}", done + 1, done + left, text::headline(&judged)));
        self.report.add(judged);
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        self.report.seal();
        let progress = Progress { schema_version: SchemaVersion, report: &self.report };
        let json = serde_json::to_string_pretty(&progress).map_err(Error::infrastructure)?;
        evidence::write(&self.folder.join(PROGRESS), &(json + "\n"))
    }
}
