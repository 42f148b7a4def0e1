//! The `[corpus]` table.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use super::{Config, Name};
use crate::check::symbol;
use crate::error::Result;
use crate::sources::Subtree;

/// The name of the suite that the seeds make.
pub(crate) const SEEDS: &str = "seeds";

#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CorpusConfig {
    /// Holds a folder per suite, with its snapshot and labels.
    pub folder: PathBuf,
    /// Holds a folder per suite, with its ratchet and allowances.
    pub ratchets: PathBuf,
    pub seeds: SeedsConfig,
    suites: BTreeMap<Name, SuiteConfig>,
}

impl Default for CorpusConfig {
    fn default() -> Self {
        Self {
            folder: "corpus".into(),
            ratchets: "ratchets".into(),
            seeds: SeedsConfig::default(),
            suites: BTreeMap::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct SeedsConfig {
    pub enabled: bool,
    pub path: Option<Spanned<PathBuf>>,
    #[serde(deserialize_with = "symbols")]
    pub defines: Vec<String>,
    pub minimum_variants: usize,
}

impl Default for SeedsConfig {
    fn default() -> Self {
        Self { enabled: true, path: None, defines: Vec::new(), minimum_variants: 0 }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct SuiteConfig {
    pub source: Spanned<String>,
    /// Empty for the whole source.
    #[serde(default)]
    pub include: Vec<Spanned<Subtree>>,
    #[serde(default)]
    pub exclude: Vec<Subtree>,
    #[serde(default, deserialize_with = "symbols")]
    pub defines: Vec<String>,
    #[serde(default)]
    pub opt_in: bool,
    #[serde(default = "sharpproof_method_count")]
    pub methods: usize,
    #[serde(default)]
    pub minimum_methods: usize,
    #[serde(default)]
    pub minimum_files: usize,
    #[serde(default)]
    pub minimum_decided: usize,
}

pub(crate) fn symbols<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let checked = |text: &String| symbol(text).map_err(|why| format!("{text:?}: {why}"));
    let texts = Vec::<String>::deserialize(deserializer)?;
    texts.iter().map(checked).collect::<Result<_, _>>().map_err(de::Error::custom)
}

fn sharpproof_method_count() -> usize {
    200
}

impl CorpusConfig {
    /// The suites of real code, by name.
    pub(crate) fn suites(&self) -> impl Iterator<Item = (&str, &SuiteConfig)> {
        self.suites.iter().map(|(Name(name), suite)| (name.as_str(), suite))
    }

    pub(super) fn check(&self, config: &Config) -> Result<()> {
        for (name, SuiteConfig { source, .. }) in self.suites() {
            if name == SEEDS {
                let message = format!("the name `{SEEDS}` is taken by the seeds; rename the suite");
                return Err(config.error_at(source, message));
            }
            if !config.sources.contains_key(source.get_ref()) {
                return Err(config.error_at(source, format!("there is no [sources.{source}]")));
            }
        }
        Ok(())
    }
}
