//! Which analyzers to load, and what they turn out to hold.

use std::convert::Infallible;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Error, Sdk};

const SDK: &str = "sdk";
const SDK_FILES: [&str; 2] =
    ["Microsoft.CodeAnalysis.NetAnalyzers.dll", "Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analyzers {
    pub sources: Vec<AnalyzerSource>,
    /// Empty for all. Each is switched on, unless the settings switch it off by its ID.
    pub rules: Vec<String>,
}

/// Written as `sdk`, or as the path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum AnalyzerSource {
    /// The SDK's CA rules.
    Sdk,
    Dll(PathBuf),
}

/// One analyzer class.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Analyzer {
    /// With its namespace.
    pub name: String,
    /// Whether it is useless, or no cheaper, on a part of a compilation.
    pub needs_everything: bool,
    /// Those that were asked for, by ID. Never empty.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Rule {
    pub id: String,
    pub title: String,
    pub category: String,
}

impl Analyzers {
    /// Each assembly once, by its absolute path.
    pub fn paths(&self, sdk: &Sdk) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for source in &self.sources {
            for path in source.paths(sdk)? {
                if !paths.contains(&path) {
                    paths.push(path);
                }
            }
        }
        Ok(paths)
    }
}

impl AnalyzerSource {
    fn paths(&self, sdk: &Sdk) -> Result<Vec<PathBuf>, Error> {
        match self {
            Self::Dll(path) => Ok(vec![path.canonicalize().map_err(|cause| {
                Error::Rejected(format!("the analyzer {} cannot be read: {cause}", path.display()))
            })?]),
            Self::Sdk => {
                let paths = SDK_FILES.map(|file| sdk.analyzers().join(file));
                match paths.iter().find(|path| !path.is_file()) {
                    Some(path) => Err(Error::Tool(format!("the SDK lacks {}", path.display()))),
                    None => Ok(paths.into()),
                }
            }
        }
    }
}

impl From<String> for AnalyzerSource {
    fn from(word: String) -> Self {
        if word == SDK { Self::Sdk } else { Self::Dll(word.into()) }
    }
}

impl From<AnalyzerSource> for String {
    fn from(source: AnalyzerSource) -> Self {
        source.to_string()
    }
}

impl FromStr for AnalyzerSource {
    type Err = Infallible;

    fn from_str(word: &str) -> Result<Self, Infallible> {
        Ok(word.to_owned().into())
    }
}

impl fmt::Display for AnalyzerSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sdk => f.write_str(SDK),
            Self::Dll(path) => path.display().fmt(f),
        }
    }
}
