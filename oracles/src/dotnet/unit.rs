//! One compilation as the compiler would be asked for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::subject::SourceFile;

/// Everything about a compilation but its sources.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Where the relative paths of arguments and sources start. Empty for the working directory.
    pub folder: PathBuf,
    /// Arguments of `csc`, one each. They follow `-target:library -unsafe+` and, unless one is
    /// `-nostdlib`, the SDK's reference assemblies and our attributes. Source files and outputs
    /// among them are ignored, and `-analyzer` gives source generators only.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    /// Their paths may be absolute, or lead out of the folder.
    pub files: Vec<SourceFile>,
    pub settings: Settings,
}

/// New text for some files of a [`Unit`], by position.
pub type Changes<'a> = BTreeMap<usize, &'a str>;

/// A unit's settings in a form that holds wherever its sources are copied to.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Portable {
    /// With absolute paths, and without `-analyzerconfig`.
    pub arguments: Vec<String>,
    /// The references that a host adds by itself, and `csc` does not.
    pub libraries: Vec<String>,
    /// Lines of a `.globalconfig`, without severities.
    pub global_options: Vec<String>,
    /// For each file, the body of an `.editorconfig` section. It may be empty.
    pub file_options: Vec<String>,
}

impl Unit {
    /// The length of all its sources.
    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }
}
