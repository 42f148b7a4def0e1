//! The `[subject]` table.

use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use sharpgate_oracles::subject::{BuiltIn, SarifCommand, Subject};

const DEFAULT_TIMEOUT_SECONDS: u32 = 300;

#[derive(Default, Deserialize)]
#[serde(try_from = "Table")]
pub(super) struct SubjectConfig(Table);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Table {
    kind: Kind,
    command: Vec<String>,
    exit_codes: Option<Vec<i32>>,
    timeout_seconds: Option<NonZeroU32>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    BuiltIn,
    Command,
}

impl TryFrom<Table> for SubjectConfig {
    type Error = &'static str;

    fn try_from(table: Table) -> Result<Self, Self::Error> {
        let has_options = table.exit_codes.is_some() || table.timeout_seconds.is_some();
        match (&table.kind, table.command.is_empty()) {
            (Kind::Command, true) => Err("`command` must name a program and its arguments"),
            (Kind::BuiltIn, is_empty) if has_options || !is_empty => {
                Err("`command`, `exit-codes` and `timeout-seconds` need kind = \"command\"")
            }
            _ => Ok(Self(table)),
        }
    }
}

impl SubjectConfig {
    pub(super) fn make(&self, root: &Path) -> Box<dyn Subject> {
        let Table { kind, command, exit_codes, timeout_seconds } = &self.0;
        let seconds = timeout_seconds.map_or(DEFAULT_TIMEOUT_SECONDS, u32::from);
        match kind {
            Kind::BuiltIn => Box::new(BuiltIn),
            Kind::Command => Box::new(SarifCommand {
                words: command.clone(),
                root: Path::new(".").join(root).canonicalize().unwrap_or(root.to_owned()),
                exit_codes: exit_codes.clone().unwrap_or(vec![0]),
                timeout: Duration::from_secs(seconds.into()),
            }),
        }
    }
}
