//! The `[metamorph]` table of `gates.toml`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sharpgate_generators::rewrites::{ALL_REWRITES, BASELINE};

use super::known::Key;
use super::matching::Direction;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Settings {
    pub(super) baseline: Option<PathBuf>,
    pub(super) budget: Option<NonZeroU32>,
    pub(super) style_rules: bool,
    pub(super) exemptions: Vec<Exemption>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Table")]
pub(super) struct Exemption(Table);

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    rule: String,
    rewrite: String,
    direction: Option<Direction>,
    reason: String,
}

impl TryFrom<Table> for Exemption {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let mut keys = ALL_REWRITES.iter().map(|it| it.key()).chain([BASELINE]);
        if table.reason.trim().is_empty() {
            Err("an exemption needs a reason".to_owned())
        } else if table.rule == "*" && table.rewrite == "*" {
            Err("an exemption of every rule under every rewrite leaves nothing to check".to_owned())
        } else if !keys.any(|key| fits(&table.rewrite, key)) {
            Err(format!("there is no rewrite {:?}", table.rewrite))
        } else {
            Ok(Self(table))
        }
    }
}

impl Exemption {
    /// A crash is covered only where the exemption says so.
    pub(super) fn covers(&self, key: &Key) -> bool {
        let Table { rule, rewrite, direction, .. } = &self.0;
        fits(&rule.to_uppercase(), &key.rule.to_uppercase())
            && fits(rewrite, &key.rewrite)
            && direction.map_or(key.direction != Direction::Crash, |it| it == key.direction)
    }

    pub(super) fn describe(&self) -> String {
        let Table { rule, rewrite, reason, .. } = &self.0;
        format!("{rule} under {rewrite} ({reason})")
    }
}

/// A pattern may end in `*`.
fn fits(pattern: &str, word: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == word, |start| word.starts_with(start))
}
