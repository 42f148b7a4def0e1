//! Which cases a campaign judges.

use std::fmt;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::{PossibleValue, RangedU64ValueParser};
use serde::{Deserialize, Serialize};
use sharpgate_generators::program::{GENERATOR_VERSION, Origin, Settings};
use sharpgate_oracles::fuzz::{MODES, Mode, Trial};

use crate::error::{Error, Result};

/// How many candidates a reduction may judge, unless the user says otherwise.
pub(super) const ATTEMPTS: usize = 2000;

pub(super) fn default_size() -> usize {
    Settings::default().size
}

pub(super) fn size_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(..=Settings::LARGEST as u64)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub generation: Generation,
    pub extent: Extent,
    pub reduce_attempts: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub until_finding: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Extent {
    Cases(u64),
    Seconds(u32),
}

/// With a case's number, all that its program depends on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Generation {
    pub mode: ModeName,
    pub seed: u64,
    pub size: usize,
    pub generator_version: u32,
}

impl Generation {
    pub(super) fn new(mode: ModeName, seed: u64, size: usize) -> Self {
        Self { mode, seed, size, generator_version: GENERATOR_VERSION }
    }

    pub(super) fn origin(self, case: u64) -> Origin {
        Origin { seed: self.seed, stream: self.mode.stream(), case }
    }

    pub(super) fn trial(self, case: u64) -> Result<Trial> {
        let generate = || Trial::generate(&*self.mode, self.seed, case, self.size);
        catch_unwind(AssertUnwindSafe(generate)).map_err(|_| {
            let flags = self.flags(case);
            Error::infrastructure(format!("the generator has a bug: `gates generate {flags}`"))
        })
    }

    /// What names the case to `gates repro` and `gates generate`.
    pub(super) fn flags(self, case: u64) -> String {
        let Self { mode, seed, size, .. } = self;
        let size = if size == default_size() { String::new() } else { format!(" --size {size}") };
        format!("--mode {mode} --seed {seed} --case {case}{size}")
    }
}

/// One of [`MODES`], which goes by its name on the command line and in files.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ModeName(usize);

impl Deref for ModeName {
    type Target = dyn Mode;

    fn deref(&self) -> &Self::Target {
        MODES[self.0]
    }
}

impl ValueEnum for ModeName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<ModeName>> =
            LazyLock::new(|| (0..MODES.len()).map(ModeName).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name().into())
    }
}

impl TryFrom<String> for ModeName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::from_str(&name, false).map_err(|_| format!("this build has no mode {name:?}"))
    }
}

impl From<ModeName> for String {
    fn from(mode: ModeName) -> Self {
        mode.name().to_owned()
    }
}

impl fmt::Display for ModeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Shard K of N has every Nth case, from case K - 1 on, so it needs no end to be known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub number: u32,
    pub of: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };

    pub(super) fn case(self, position: u64) -> u64 {
        position * u64::from(self.of) + u64::from(self.number - 1)
    }

    /// How many of the campaign's cases are this shard's, if that is fixed.
    pub(super) fn share(self, extent: Extent) -> Option<u64> {
        let Extent::Cases(cases) = extent else { return None };
        Some(cases.saturating_sub(u64::from(self.number - 1)).div_ceil(self.of.into()))
    }

    /// Keeps apart the files of shards that share a folder.
    pub(crate) fn suffix(shard: Option<Self>) -> String {
        shard.map(|Self { number, of }| format!("-shard-{number}-of-{of}")).unwrap_or_default()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/');
        let shard = parts.and_then(|(k, n)| Some((k.parse().ok()?, n.parse().ok()?)));
        let shard = shard.filter(|&(number, of)| (1..=of).contains(&number));
        shard.map(|(number, of)| Self { number, of }).ok_or("expected K/N, with K from 1 to N")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
