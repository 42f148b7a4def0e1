//! The `[subject]` table.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use sharpgate_oracles::dotnet::{AnalyzerSource, Analyzers, Sdk, Settings};
use sharpgate_oracles::subject::{
    BuiltIn, ClaimKind, Meaning, Outcome, Outcomes, RoslynAnalyzers, SarifCommand, Subject,
};

use super::Config;
use crate::error::{Error, Result};
use crate::inputs::built;

const DEFAULT_TIMEOUT_SECONDS: u32 = 300;
const DEFAULT_MEMORY_MIB: u32 = 6 << 10;

#[derive(Default, Deserialize)]
#[serde(try_from = "Table")]
pub(super) struct SubjectConfig(Table);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Table {
    kind: Kind,
    analyzers: Vec<AnalyzerSource>,
    rules: Vec<String>,
    command: Vec<String>,
    exit_codes: Option<Vec<i32>>,
    timeout_seconds: Option<NonZeroU32>,
    memory_mib: Option<NonZeroU32>,
    outcomes: BTreeMap<String, RuleMeaning>,
    unreported: Option<Outcome>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    BuiltIn,
    Analyzer,
    Command,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected \"Proven\", \"Refuted\" or \"Unknown\", \
                 or a table such as { outcome = \"Refuted\", kinds = [\"postcondition\"] }"
)]
enum RuleMeaning {
    Any(Outcome),
    Narrowed { outcome: Outcome, kinds: Vec<ClaimKind> },
}

impl TryFrom<Table> for SubjectConfig {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let keys = [
            ("analyzers", !table.analyzers.is_empty(), Kind::Analyzer),
            ("rules", !table.rules.is_empty(), Kind::Analyzer),
            ("command", !table.command.is_empty(), Kind::Command),
            ("exit-codes", table.exit_codes.is_some(), Kind::Command),
            ("timeout-seconds", table.timeout_seconds.is_some(), Kind::Command),
            ("memory-mib", table.memory_mib.is_some(), Kind::Command),
            ("outcomes", !table.outcomes.is_empty(), Kind::Command),
            ("unreported", table.unreported.is_some(), Kind::Command),
        ];
        if let Some((key, _, kind)) = keys.into_iter().find(|it| it.1 && it.2 != table.kind) {
            let kind = if kind == Kind::Analyzer { "analyzer" } else { "command" };
            return Err(format!("`{key}` needs kind = \"{kind}\""));
        }
        let complaint = match table.kind {
            Kind::Command if table.command.is_empty() => {
                "`command` must name a program and its arguments"
            }
            Kind::Command if table.unreported.is_some() && table.outcomes.is_empty() => {
                "`unreported` needs a rule in [subject.outcomes]"
            }
            Kind::Analyzer if table.analyzers.is_empty() => {
                "`analyzers` must name a DLL, a .csproj or \"sdk\""
            }
            _ => return Ok(Self(table)),
        };
        Err(complaint.to_owned())
    }
}

impl Table {
    fn outcomes(&self) -> Option<Outcomes> {
        let meaning = |meaning: &RuleMeaning| match meaning {
            RuleMeaning::Any(outcome) => Meaning { outcome: *outcome, kinds: Vec::new() },
            RuleMeaning::Narrowed { outcome, kinds } => {
                Meaning { outcome: *outcome, kinds: kinds.clone() }
            }
        };
        let rules = self.outcomes.iter().map(|(id, it)| (id.clone(), meaning(it))).collect();
        let unreported = self.unreported.unwrap_or(Outcome::Unknown);
        (!self.outcomes.is_empty()).then_some(Outcomes { rules, unreported })
    }
}

impl Config {
    pub(crate) fn subject(&self) -> Result<Box<dyn Subject>> {
        let table = &self.subject.0;
        let root = self.absolute_root();
        if let Some(analyzers) = self.analyzers()? {
            return Ok(Box::new(load_analyzers(analyzers, self.compiler_settings()?)?));
        }
        let seconds = table.timeout_seconds.map_or(DEFAULT_TIMEOUT_SECONDS, u32::from);
        let mebibytes = table.memory_mib.map_or(DEFAULT_MEMORY_MIB, u32::from);
        Ok(match table.kind {
            Kind::Command => Box::new(SarifCommand {
                words: table.command.clone(),
                root,
                exit_codes: table.exit_codes.clone().unwrap_or(vec![0]),
                timeout: Duration::from_secs(seconds.into()),
                memory_bytes: u64::from(mebibytes) << 20,
                outcomes: table.outcomes(),
            }),
            _ => Box::new(BuiltIn),
        })
    }

    pub(crate) fn compiler_settings(&self) -> Result<Settings> {
        Ok(Settings {
            folder: self.absolute_root(),
            arguments: self.compiler.arguments(self.root())?,
        })
    }

    pub(crate) fn absolute_root(&self) -> PathBuf {
        Path::new(".").join(self.root()).canonicalize().unwrap_or(self.root().into())
    }

    pub(crate) fn has_command_subject(&self) -> bool {
        self.subject.0.kind == Kind::Command
    }

    pub(crate) fn has_analyzer_subject(&self) -> bool {
        self.subject.0.kind == Kind::Analyzer
    }

    /// `None` for the other kinds of subject. Projects among them are built.
    pub(crate) fn analyzers(&self) -> Result<Option<Analyzers>> {
        let Table { kind, analyzers, rules, .. } = &self.subject.0;
        let rooted = analyzers.iter().map(|source| match source {
            AnalyzerSource::Dll(path) => AnalyzerSource::Dll(self.root().join(path)),
            AnalyzerSource::Sdk => AnalyzerSource::Sdk,
        });
        let sources = built(rooted.collect())?;
        Ok((*kind == Kind::Analyzer).then(|| Analyzers { sources, rules: rules.clone() }))
    }
}

pub(crate) fn load_analyzers(analyzers: Analyzers, settings: Settings) -> Result<RoslynAnalyzers> {
    let sdk = Sdk::find().map_err(Error::infrastructure)?;
    Ok(RoslynAnalyzers::load(&sdk, analyzers, settings)?)
}
