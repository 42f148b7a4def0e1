//! What became of each mutant, and the verdict that follows.

use serde::{Deserialize, Serialize};
use sharpgate_mutations::Outcome;
use sharpgate_support::sha256_hex;

use super::project::Project;
use super::{Detector, text};
use crate::cli::Globals;
use crate::config;
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::exit::Exit;
use crate::fuzz::plan::Shard;
use crate::output::{Answer, note};

/// How a run differs from the one that qualifies a release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Scope {
    /// It is of chosen mutants, or of the working tree.
    pub partial: bool,
    pub shard: Option<Shard>,
    pub detect_with: Option<Detector>,
}

impl Scope {
    /// The name of its evidence. Only the whole catalog on a commit is plain `mutations`.
    pub(super) fn gate(self) -> String {
        let detect = if self.detect_with.is_some() { "-detection" } else { "" };
        let partial = if self.partial { "-partial" } else { "" };
        format!("mutations{detect}{partial}{}", Shard::suffix(self.shard))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Report {
    pub scope: Scope,
    /// The commit that was exported.
    pub exported: Option<String>,
    pub config_sha256: String,
    /// Of the `gates` that judged the mutants.
    pub runner_sha256: String,
    /// How many of the mutants must be caught.
    pub minimum_percent: u32,
    pub mutations: Vec<Judged>,
    /// The mutants that are still to be judged.
    pub pending: Vec<String>,
    /// Why it did not run to its end.
    pub stopped: Option<String>,
    /// Of the whole report, with this field empty.
    report_sha256: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Judged {
    pub name: String,
    pub file: String,
    pub outcome: Outcome,
    pub detail: String,
    /// The designated test, or else what the fuzzer took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuzz: Option<Effort>,
    pub milliseconds: u64,
    /// It was judged by an earlier run.
    pub resumed: bool,
    pub log: String,
    pub repro: String,
}

/// Up to the first finding, if there was one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Effort {
    pub cases: u64,
    pub milliseconds: u64,
}

impl Judged {
    pub(crate) fn is_caught(&self) -> bool {
        matches!(self.outcome, Outcome::Killed | Outcome::Detected)
    }

    /// Whether the test or the fuzzer ran on it at all.
    fn was_tried(&self) -> bool {
        use Outcome::*;
        !matches!(self.outcome, BuildFailed | TargetMissing | TargetAmbiguous | BaselineFailed)
    }
}

impl Report {
    /// Every mutant of the selection is pending.
    pub(super) fn new(
        project: &Project,
        scope: Scope,
        names: &[String],
        runner: &str,
    ) -> Result<Self> {
        let fuzz = project.settings.fuzz.as_ref().filter(|_| scope.detect_with.is_some());
        Ok(Self {
            scope,
            exported: project.tree.commit.clone(),
            config_sha256: project.config_sha256(),
            runner_sha256: runner.to_owned(),
            minimum_percent: fuzz.map_or(100, |it| it.minimum_percent.get()),
            mutations: Vec::new(),
            pending: project.select(names, scope)?.iter().map(|it| it.name.clone()).collect(),
            stopped: None,
            report_sha256: String::new(),
        })
    }

    pub(super) fn add(&mut self, judged: Judged) {
        self.pending.retain(|name| *name != judged.name);
        let place = self.mutations.partition_point(|it| it.name < judged.name);
        self.mutations.insert(place, judged);
    }

    /// Sets the checksum, and says whether it was right already.
    pub(super) fn seal(&mut self) -> bool {
        let old = std::mem::take(&mut self.report_sha256);
        self.report_sha256 = sha256_hex(serde_json::to_vec(self).expect("every key is a string"));
        old == self.report_sha256
    }

    /// What keeps the results of the two from being put together.
    pub(super) fn mismatch(&self, other: &Self) -> Option<&'static str> {
        let aspects = [
            (self.exported != other.exported, "commit"),
            (self.config_sha256 != other.config_sha256, "configuration"),
            (self.runner_sha256 != other.runner_sha256, "gates binary"),
            (self.scope.detect_with != other.scope.detect_with, "--detect-with"),
        ];
        aspects.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }

    pub(super) fn caught(&self) -> usize {
        self.mutations.iter().filter(|it| it.is_caught()).count()
    }

    pub(super) fn exit(&self) -> Exit {
        let enough = 100 * self.caught() >= self.minimum_percent as usize * self.mutations.len();
        match &self.stopped {
            Some(why) if *why == Error::Interrupted.to_string() => Exit::Interrupted,
            Some(_) => Exit::Incomplete,
            None if self.mutations.is_empty() || !self.pending.is_empty() => Exit::Incomplete,
            None if enough && self.mutations.iter().all(Judged::was_tried) => Exit::Passed,
            None => Exit::Failed,
        }
    }
}

/// Evidence has a `commit` of its own, so only the answer gains one.
#[derive(Serialize)]
struct Document<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'a Option<String>>,
    qualifies: bool,
    #[serde(flatten)]
    report: &'a Report,
}

/// Withdraws the earlier evidence of this scope, does the work, and records how that ended.
pub(super) fn with_evidence(
    scope: Scope,
    globals: &Globals,
    work: impl FnOnce(&mut Evidence) -> Result<Report>,
) -> Result<Answer> {
    let config = config::locate(globals.config.as_deref());
    // Without a project, only `--out` says where earlier evidence is.
    let config = config
        .or_else(|error| globals.out.as_ref().map(|_| config::FILE_NAME.into()).ok_or(error))?;
    let root = config::root_of(&config);
    Evidence::begin(&scope.gate(), globals.out.as_deref(), root)?.record(|evidence| {
        let is_whole = scope == Scope::default();
        if let Some(problem) = evidence.tree_problem().filter(|_| is_whole) {
            note(format_args!("warning: this run cannot qualify a release, as {problem}"));
        }
        let mut report = work(evidence)?;
        report.seal();
        let (report, exit) = (&report, report.exit());
        let qualifies = exit == Exit::Passed && is_whole && evidence.tree_problem().is_none();
        let document = Document { commit: Some(&report.exported), qualifies, report };
        let answer = Answer::new(exit, &document, text::report(report, evidence.path()));
        let fields = serde_json::to_value(Document { commit: None, ..document });
        Ok((answer, fields.map_err(Error::infrastructure)?))
    })
}
