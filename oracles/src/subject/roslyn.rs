//! Roslyn analyzers as a subject, in warm hosts: one for each thread that asks at the same time.

#![expect(clippy::disallowed_types, reason = "any idle host gives the same answer")]

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use sharpgate_support::sha256_hex;

use super::{Failure, Identity, Input, Observation, Subject};
use crate::dotnet::{
    Analysis, Analyst, Analyzer, Analyzers, Changes, Error, Focus, Rule, Sdk, Settings, Unit,
};

#[derive(Clone)]
pub struct RoslynAnalyzers {
    shared: Arc<Shared>,
    settings: Settings,
    time_limit: Option<Duration>,
}

struct Shared {
    sdk: Sdk,
    chosen: Analyzers,
    analyzers: Vec<Analyzer>,
    rules: Vec<Rule>,
    /// Of each assembly, by file name.
    hashes: BTreeMap<String, String>,
    idle: Mutex<Vec<Analyst>>,
}

impl RoslynAnalyzers {
    /// [`Error::Rejected`] if an analyzer does not load, or a rule or a setting is wrong.
    pub fn load(sdk: &Sdk, chosen: Analyzers, settings: Settings) -> Result<Self, Error> {
        let mut analyst = Analyst::start(sdk, &chosen)?;
        analyst.defines(&Unit { files: Vec::new(), settings: settings.clone() })?;
        let analyzers = analyst.analyzers().to_vec();
        let mut rules = Vec::from_iter(analyzers.iter().flat_map(|it| it.rules.clone()));
        rules.sort_by(|a, b| a.id.cmp(&b.id));
        rules.dedup_by(|a, b| a.id == b.id);
        let mut hashes = BTreeMap::<String, String>::new();
        for path in chosen.paths(sdk)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let bytes = fs::read(&path).map_err(|cause| Error::File { path, cause })?;
            hashes.entry(name).or_default().push_str(&sha256_hex(bytes));
        }
        let idle = Mutex::new(vec![analyst]);
        let shared = Shared { sdk: sdk.clone(), chosen, analyzers, rules, hashes, idle };
        Ok(Self { shared: Arc::new(shared), settings, time_limit: None })
    }

    /// The same analyzers in the same hosts.
    pub fn with_settings(&self, settings: Settings) -> Self {
        Self { settings, ..self.clone() }
    }

    /// See [`Analyst::time_limit`].
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    pub fn analyzers(&self) -> &[Analyzer] {
        &self.shared.analyzers
    }

    /// Sorted by ID.
    pub fn rules(&self) -> &[Rule] {
        &self.shared.rules
    }

    /// Under the unit's own settings.
    pub fn analyze(&self, unit: &Unit) -> Result<Analysis, Error> {
        self.with_analyst(|analyst| analyst.analyze(unit, &Changes::new(), Focus::default()))
    }

    /// Lends a host, which is started if all are in use.
    pub fn with_analyst<T>(
        &self,
        work: impl FnOnce(&mut Analyst) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Shared { sdk, chosen, idle, .. } = &*self.shared;
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut analyst = waiting.map_or_else(|| Analyst::start(sdk, chosen), Ok)?;
        analyst.time_limit = self.time_limit;
        let result = work(&mut analyst);
        idle().push(analyst);
        result
    }
}

impl Subject for RoslynAnalyzers {
    fn identity(&self) -> Identity {
        let mut versions = self.shared.hashes.clone();
        let lists = [("rules", &self.shared.chosen.rules), ("arguments", &self.settings.arguments)];
        let given = lists.into_iter().filter(|(_, list)| !list.is_empty());
        versions.extend(given.map(|(name, list)| (name.to_owned(), list.join(" "))));
        versions.insert("sdk".to_owned(), self.shared.sdk.version.clone());
        Identity { name: "roslyn".into(), versions }
    }

    fn makes_claims(&self) -> bool {
        false
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let mut unit = Unit { files: input.files.clone(), settings: self.settings.clone() };
        unit.settings.arguments.extend(input.defines.iter().map(|it| format!("-define:{it}")));
        let analysis = self.analyze(&unit).map_err(|it| Failure::Unavailable(it.to_string()))?;
        if let Some(error) = analysis.error(&unit) {
            return Err(error.into());
        }
        if let Some(crash) = analysis.crashes.first() {
            return Err(Failure::Crashed(format!("{}: {}", crash.analyzer, crash.detail)));
        }
        let shown = analysis.diagnostics.iter().filter(|it| !it.suppressed);
        let diagnostics = shown.map(|it| it.to_diagnostic(&unit)).collect();
        Ok(Observation { claims: Vec::new(), diagnostics })
    }
}
