//! A host with analyzers loaded. It keeps one compilation open, so that a variant of it costs only
//! the files that change, and puts all that back after the process is lost.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::Span;

use super::host::{Reply, Request};
use super::{
    Analysis, Analyzer, Analyzers, Cause, Changes, Crash, Equivalence, EquivalenceKind, Error,
    Host, Portable, Retention, RetentionProbe, Sdk, Settings, Unit, Usage, facts,
};

/// The time limit of an analysis is this, and a second more for each [`BYTES_PER_SECOND`].
const BASE_LIMIT: Duration = Duration::from_secs(10);
const BYTES_PER_SECOND: u64 = 1_000;
/// A project's syntax trees, symbols and bound bodies are far larger than a test program's.
const MEMORY_BYTES: u64 = 6 << 30;

/// The cases of `Analyst.cs`.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question<'a> {
    Load { paths: &'a [PathBuf], rules: &'a [String] },
    Open { files: Vec<[&'a str; 2]>, settings: &'a Settings },
    Analyze { changes: &'a Changes<'a>, only: Option<&'a [usize]>, scope: Option<[usize; 3]> },
    Facts(usize),
    Compare(&'a Changes<'a>),
    Portable {},
    Retention { texts: &'a [String], warmups: usize, analyzed: bool, held: bool },
    Cancellation {},
}

/// What an analysis is narrowed to. The default is everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus<'a> {
    /// Positions in [`Analyst::analyzers`].
    pub analyzers: Option<&'a [usize]>,
    /// A file and a span of its changed text. Only what is reported inside it is given, and rules
    /// that wait for the end of the compilation say nothing.
    pub scope: Option<(usize, Span)>,
}

pub struct Analyst {
    /// The CPU time after which an analysis is a hang. `None` sets it by the size of the unit.
    pub time_limit: Option<Duration>,
    host: Host,
    paths: Vec<PathBuf>,
    rules: Vec<String>,
    analyzers: Vec<Analyzer>,
    is_loaded: bool,
    /// With its preprocessor symbols.
    open: Option<(Unit, Vec<String>)>,
}

impl Analyst {
    pub fn start(sdk: &Sdk, analyzers: &Analyzers) -> Result<Self, Error> {
        let (paths, rules) = (analyzers.paths(sdk)?, analyzers.rules.clone());
        let mut host = Host::start(sdk)?;
        host.limits.memory_bytes = MEMORY_BYTES;
        let (time_limit, analyzers) = (None, Vec::new());
        let mut analyst =
            Self { time_limit, host, paths, rules, analyzers, is_loaded: false, open: None };
        analyst.load()?;
        Ok(analyst)
    }

    /// Those that have a rule that was asked for. Never empty.
    pub fn analyzers(&self) -> &[Analyzer] {
        &self.analyzers
    }

    pub fn usage(&mut self) -> Result<Usage, Error> {
        self.host.usage()
    }

    /// The preprocessor symbols that the unit's settings define.
    pub fn defines(&mut self, unit: &Unit) -> Result<Vec<String>, Error> {
        self.open(unit)?;
        Ok(self.open.iter().flat_map(|(_, defines)| defines.clone()).collect())
    }

    /// Roslyn's facts about one file of a unit that compiles.
    pub fn facts(&mut self, unit: &Unit, file: usize) -> Result<Facts, Error> {
        self.open(unit)?;
        Ok(self.ask::<facts::File>(Question::Facts(file))?.map_err(lost)?.into_facts().facts)
    }

    /// The best evidence that the changes keep the unit's meaning. It may run both.
    pub fn compare(&mut self, unit: &Unit, changes: &Changes) -> Result<Equivalence, Error> {
        self.open(unit)?;
        Ok(self.ask(Question::Compare(changes))?.unwrap_or_else(|cause| Equivalence {
            kind: EquivalenceKind::Guard,
            detail: format!("a run {cause}"),
        }))
    }

    pub fn portable(&mut self, unit: &Unit) -> Result<Portable, Error> {
        self.open(unit)?;
        self.ask(Question::Portable {})?.map_err(lost)
    }

    /// Compiles each text in place of the unit's first file. The first `warmups` are not counted.
    #[doc(hidden)]
    pub fn retention(
        &mut self,
        unit: &Unit,
        texts: &[String],
        probe: RetentionProbe,
    ) -> Result<Retention, Error> {
        let RetentionProbe { warmups, analyzed, held } = probe;
        self.measure(unit, Question::Retention { texts, warmups, analyzed, held })
    }

    /// Cancels an analysis once it has reached the code, and gives the milliseconds to its end.
    #[doc(hidden)]
    pub fn cancellation(&mut self, unit: &Unit) -> Result<f64, Error> {
        self.measure(unit, Question::Cancellation {})
    }

    fn measure<T: DeserializeOwned>(&mut self, unit: &Unit, what: Question) -> Result<T, Error> {
        self.prepare(unit)?;
        self.ask(what)?.map_err(|cause| Error::Tool(format!("the analysis {cause}")))
    }

    /// An analyzer that takes the host down is a crash in the answer, and the others still answer.
    pub fn analyze(
        &mut self,
        unit: &Unit,
        changes: &Changes,
        focus: Focus,
    ) -> Result<Analysis, Error> {
        let analysis = match self.attempt(unit, changes, focus)? {
            Ok(analysis) => analysis,
            Err(cause) => {
                // Whatever the compiler cannot survive by itself is no analyzer's fault.
                let alone = Focus { analyzers: Some(&[]), ..focus };
                let compiled = self.attempt(unit, changes, alone)?.map_err(lost)?;
                let all = Vec::from_iter(0..self.analyzers.len());
                let suspects = focus.analyzers.unwrap_or(&all);
                let found = self.isolate(unit, changes, focus, suspects, &cause)?;
                Analysis { errors: compiled.errors, ..found }
            }
        };
        Ok(analysis.sorted())
    }

    /// Halves a set of analyzers that lost the host, until each culprit is alone.
    fn isolate(
        &mut self,
        unit: &Unit,
        changes: &Changes,
        focus: Focus,
        suspects: &[usize],
        cause: &Cause,
    ) -> Result<Analysis, Error> {
        let mut whole = Analysis::default();
        if let [culprit] = suspects {
            whole.crashes.push(Crash::fatal(&self.analyzers[*culprit].name, cause));
            return Ok(whole);
        }
        let (first, second) = suspects.split_at(suspects.len() / 2);
        for half in [first, second].into_iter().filter(|half| !half.is_empty()) {
            let part =
                match self.attempt(unit, changes, Focus { analyzers: Some(half), ..focus })? {
                    Ok(part) => part,
                    Err(cause) => self.isolate(unit, changes, focus, half, &cause)?,
                };
            whole.diagnostics.extend(part.diagnostics);
            whole.crashes.extend(part.crashes);
        }
        Ok(whole)
    }

    /// As [`Self::analyze`], but if the host is lost it gives only the cause.
    #[doc(hidden)]
    pub fn attempt(
        &mut self,
        unit: &Unit,
        changes: &Changes,
        focus: Focus,
    ) -> Result<Result<Analysis, Cause>, Error> {
        self.prepare(unit)?;
        let scope = focus.scope.map(|(file, span)| [file, span.start as usize, span.end as usize]);
        self.ask(Question::Analyze { changes, only: focus.analyzers, scope })
    }

    fn prepare(&mut self, unit: &Unit) -> Result<(), Error> {
        self.open(unit)?;
        let by_size = BASE_LIMIT + Duration::from_secs(unit.bytes() as u64 / BYTES_PER_SECOND);
        self.host.limits.analysis_cpu_ms = self.time_limit.unwrap_or(by_size).as_millis() as u64;
        Ok(())
    }

    fn load(&mut self) -> Result<(), Error> {
        if !self.is_loaded {
            self.host.limits.analysis_cpu_ms = self.host.limits.compile_cpu_ms;
            let (paths, rules) = (self.paths.clone(), self.rules.clone());
            let loaded: Result<_, String> =
                self.ask(Question::Load { paths: &paths, rules: &rules })?.map_err(|cause| {
                    Error::Rejected(format!("an analyzer failed to load: it {cause}"))
                })?;
            self.analyzers = loaded.map_err(Error::Rejected)?;
            self.is_loaded = true;
        }
        Ok(())
    }

    fn open(&mut self, unit: &Unit) -> Result<(), Error> {
        self.load()?;
        if self.open.as_ref().is_none_or(|(open, _)| open != unit) {
            self.open = None;
            let files = unit.files.iter().map(|file| [&*file.path, &*file.text]).collect();
            let opened: Result<_, String> =
                self.ask(Question::Open { files, settings: &unit.settings })?.map_err(lost)?;
            self.open = Some((unit.clone(), opened.map_err(Error::Rejected)?));
        }
        Ok(())
    }

    fn ask<T: DeserializeOwned>(&mut self, question: Question) -> Result<Result<T, Cause>, Error> {
        let reply = self.host.ask(&Request::Analyst(question));
        if !matches!(reply, Ok(Reply { death: None, .. })) {
            (self.is_loaded, self.open) = (false, None);
        }
        match reply? {
            Reply { death: Some(death), .. } => Ok(Err(death.cause)),
            Reply { mut items, .. } => {
                items.pop().map(Ok).ok_or(Error::Tool("the .NET host's reply is empty".to_owned()))
            }
        }
    }
}

fn lost(cause: Cause) -> Error {
    Error::Tool(format!("the compiler {cause}"))
}
