//! The two kinds of subject whose cost can be measured.

use sharpgate_oracles::dotnet::{Analyzers, Settings, Unit};
use sharpgate_oracles::subject::{BuiltIn, Input, Observation, RoslynAnalyzers, Subject};
use sharpgate_support::interrupt;

use crate::config::{Config, load_analyzers};
use crate::error::{Error, Result};

pub(super) const FILE: &str = "Workload.cs";

pub(super) enum Measurable {
    BuiltIn,
    Roslyn { loaded: RoslynAnalyzers, chosen: Analyzers, settings: Settings },
}

impl Measurable {
    pub(super) fn of(config: &Config) -> Result<Self> {
        if config.has_command_subject() {
            let path = config.path.display();
            return Err(Error::input(format!(
                "{path}: a command has no place in a build or an editor, so it cannot be measured"
            )));
        }
        let Some(chosen) = config.analyzers()? else { return Ok(Self::BuiltIn) };
        let settings = config.compiler_settings()?;
        Ok(Self::Roslyn {
            loaded: load_analyzers(chosen.clone(), settings.clone())?,
            chosen,
            settings,
        })
    }

    pub(super) fn subject(&self) -> &dyn Subject {
        match self {
            Self::BuiltIn => &BuiltIn,
            Self::Roslyn { loaded, .. } => loaded,
        }
    }

    /// A subject that fails would be quick.
    pub(super) fn observe(&self, text: String) -> Result<Observation> {
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        let observed = self.subject().observe(&Input::single(FILE, text));
        observed.map_err(|cause| Error::infrastructure(format!("on the workload: {cause}")))
    }
}

pub(super) fn unit(settings: &Settings, text: String) -> Unit {
    Unit { files: Input::single(FILE, text).files, settings: settings.clone() }
}
