//! One of the two subjects, and what it says of a case.

use std::collections::BTreeSet;
use std::path::Path;

use sharpgate_oracles::dotnet::{AnalyzerSource, Analyzers, Settings, Unit};
use sharpgate_oracles::subject::{
    BuiltIn, Failure, Identity, Input, Observation, RoslynAnalyzers, Subject,
};

use crate::config::{Config, load_analyzers};
use crate::error::{Error, Result};
use crate::inputs::{Case, built};

const BUILT_IN: &str = "built-in";

pub(super) enum Side {
    /// With arguments of the compiler that only this side has.
    Analyzers(RoslynAnalyzers, Vec<String>),
    Other(Box<dyn Subject>),
}

#[derive(Default)]
pub(super) struct Said {
    pub observation: Observation,
    pub crashes: Vec<Crash>,
    /// Why the source is not valid.
    pub refusal: Option<String>,
}

pub(super) struct Crash {
    pub message: String,
    /// The rules whose diagnostics it puts in doubt. `None` for all.
    pub rules: Option<BTreeSet<String>>,
}

impl Side {
    pub(super) fn named(names: &[String]) -> Result<Self> {
        let is_config = |name: &str| name.to_ascii_lowercase().ends_with(".toml");
        match names {
            [name] if name == BUILT_IN => Ok(Self::Other(Box::new(BuiltIn))),
            [name] if is_config(name) => {
                let config = Config::load(Path::new(name))?;
                Self::of(&config, config.compiler.arguments(config.root())?)
            }
            _ if names.iter().any(|name| name == BUILT_IN || is_config(name)) => {
                Err(Error::input(format!("{}: only analyzers can share a side", names.join(", "))))
            }
            _ => {
                let sources = built(names.iter().cloned().map(AnalyzerSource::from).collect())?;
                Self::analyzers(Analyzers { sources, rules: Vec::new() }, Vec::new())
            }
        }
    }

    pub(super) fn of(config: &Config, arguments: Vec<String>) -> Result<Self> {
        match config.analyzers()? {
            Some(analyzers) => Self::analyzers(analyzers, arguments),
            None => config.subject().map(Self::Other),
        }
    }

    fn analyzers(analyzers: Analyzers, arguments: Vec<String>) -> Result<Self> {
        let settings = Settings { arguments: arguments.clone(), ..Settings::default() };
        Ok(Self::Analyzers(load_analyzers(analyzers, settings)?, arguments))
    }

    pub(super) fn identity(&self) -> Identity {
        match self {
            Self::Analyzers(analyzers, _) => analyzers.identity(),
            Self::Other(subject) => subject.identity(),
        }
    }

    /// Only analyzers list their rules.
    pub(super) fn may_have(&self, rule: &str) -> bool {
        match self {
            Self::Analyzers(all, _) => {
                all.rules().iter().any(|it| it.id.eq_ignore_ascii_case(rule))
            }
            Self::Other(_) => true,
        }
    }

    pub(super) fn ask(&self, case: &Case) -> Result<Said> {
        match self {
            Self::Analyzers(analyzers, arguments) => {
                let mut unit = case.unit.clone();
                unit.settings.arguments.extend_from_slice(arguments);
                analyze(analyzers, &unit)
            }
            Self::Other(subject) => observe(&**subject, case),
        }
    }
}

/// One analyzer's crash leaves the diagnostics of the others to compare.
fn analyze(analyzers: &RoslynAnalyzers, unit: &Unit) -> Result<Said> {
    let analysis = analyzers.analyze(unit)?;
    let shown = analysis.diagnostics.iter().filter(|it| !it.suppressed);
    let diagnostics = shown.map(|it| it.to_diagnostic(unit)).collect();
    let crashes = analysis.crashes.iter().map(|crash| {
        let culprit = analyzers.analyzers().iter().find(|it| it.name == crash.analyzer);
        let rules = culprit.map(|it| it.rules.iter().map(|rule| rule.id.clone()).collect());
        let message = format!("{} ({}): {}", crash.analyzer, crash.cause, crash.detail);
        Crash { message, rules: rules.filter(|_| !crash.fatal) }
    });
    Ok(Said {
        observation: Observation { claims: Vec::new(), diagnostics },
        crashes: crashes.collect(),
        refusal: analysis.error(unit).map(|error| error.to_string()),
    })
}

fn observe(subject: &dyn Subject, Case { name, unit, .. }: &Case) -> Result<Said> {
    let lists = unit.settings.arguments.iter().filter_map(|argument| {
        let (switch, symbols) = argument.strip_prefix(['-', '/'])?.split_once(':')?;
        matches!(switch, "define" | "d").then_some(symbols)
    });
    let symbols = lists.flat_map(|list| list.split([',', ';', '"'])).filter(|it| !it.is_empty());
    let defines = symbols.map(str::to_owned).collect();
    match subject.observe(&Input { files: unit.files.clone(), defines, implied: Vec::new() }) {
        Ok(observation) => Ok(Said { observation, ..Said::default() }),
        Err(Failure::Crashed(message)) => {
            Ok(Said { crashes: vec![Crash { message, rules: None }], ..Said::default() })
        }
        Err(Failure::InvalidSource(error)) => {
            Ok(Said { refusal: Some(error.to_string()), ..Said::default() })
        }
        Err(failure) => Err(Error::infrastructure(format!("{name}: {failure}"))),
    }
}
