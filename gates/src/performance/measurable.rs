//! The two kinds of subject whose cost can be measured.

use sharpgate_oracles::dotnet::{Analyzers, Changes, Focus, Settings, Unit};
use sharpgate_oracles::subject::{BuiltIn, Input, Observation, RoslynAnalyzers, Subject};
use sharpgate_support::interrupt;

use super::workload;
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

    /// An editor's Roslyn has long been through the JIT. A new one takes several times as long
    /// for its first edits, which is no analyzer's doing. No analyzer runs here.
    pub(super) fn warm_compiler(&self, rounds: usize) -> Result<()> {
        let Self::Roslyn { loaded, settings, .. } = self else { return Ok(()) };
        let alone = Focus { analyzers: Some(&[]), ..Focus::default() };
        for edit in 0..rounds {
            let unit = unit(settings, workload::source(true, edit));
            loaded.with_analyst(|analyst| analyst.analyze(&unit, &Changes::new(), alone))?;
        }
        Ok(())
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
