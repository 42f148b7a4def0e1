//! The `[mutations]` table of `gates.toml`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

use serde::Deserialize;

use crate::results::Format;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    #[serde(default = "default_catalog")]
    pub(crate) catalog: String,
    pub(crate) build: CommandLine,
    pub(crate) test: CommandLine,
    pub(crate) results: Format,
    /// What `{suite}` stands for, by name.
    #[serde(default)]
    pub(crate) suites: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) workspace: Option<PathBuf>,
    /// Names of the folders in which builds leave their output among the sources.
    #[serde(default)]
    pub(crate) keep: Vec<String>,
    /// What a new build folder starts with.
    #[serde(default)]
    pub(crate) reuse: Vec<String>,
    #[serde(default = "number::<20>")]
    pub(crate) minimum_test_seconds: NonZeroU32,
    #[serde(default = "number::<3600>")]
    pub(crate) maximum_seconds: NonZeroU32,
    #[serde(default = "number::<4096>")]
    pub(crate) test_memory_mib: NonZeroU32,
    pub fuzz: Option<FuzzSettings>,
}

/// For `--detect-with fuzz`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct FuzzSettings {
    /// Builds whatever `gates fuzz` needs of the mutated sources.
    pub build: CommandLine,
    /// Starts `gates`.
    pub gates: CommandLine,
    pub modes: Vec<String>,
    #[serde(default = "number::<60>")]
    pub seconds: NonZeroU32,
    #[serde(default)]
    pub seed: u32,
    #[serde(default = "number::<90>")]
    pub minimum_percent: NonZeroU32,
}

fn default_catalog() -> String {
    "mutations/catalog".to_owned()
}

fn number<const N: u32>() -> NonZeroU32 {
    const { NonZeroU32::new(N).expect("no default is zero") }
}

/// A program and its arguments. No shell reads it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct CommandLine(pub(crate) Vec<String>);

impl TryFrom<Vec<String>> for CommandLine {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        match words.first() {
            Some(program) if !program.is_empty() && program != SUITE => Ok(Self(words)),
            _ => Err("a command starts with its program"),
        }
    }
}

/// As a whole word, it stands for any number of words.
pub(crate) const SUITE: &str = "{suite}";

impl CommandLine {
    pub fn with(&self, arguments: impl IntoIterator<Item = String>) -> Self {
        Self(self.0.iter().cloned().chain(arguments).collect())
    }
}

/// Replaces placeholders in one pass, so that a value which looks like one stays as it is.
pub(crate) fn fill(mut text: &str, values: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    while let Some(first) = text.chars().next() {
        let found = values.iter().find(|(placeholder, _)| text.starts_with(placeholder));
        let first = &text[..first.len_utf8()];
        let (read, written) = found.copied().unwrap_or((first, first));
        filled += written;
        text = &text[read.len()..];
    }
    filled
}
