//! How code is compiled for a Roslyn analyzer: the `[compiler]` table, and the same as options.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::absolute;
use crate::check::symbol;
use crate::config::symbols;
use crate::error::Result;

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CompilerOptions {
    /// An assembly to compile against, beside the SDK's (repeatable)
    #[arg(long = "reference", value_name = "DLL")]
    references: Vec<PathBuf>,
    /// Define a preprocessor symbol (repeatable, or separated by commas)
    #[arg(long = "define", value_name = "SYMBOL", value_delimiter = ',', value_parser = symbol)]
    #[serde(deserialize_with = "symbols")]
    defines: Vec<String>,
    /// The version of C#, such as 7.3 or preview
    #[arg(long, visible_alias = "langversion", value_name = "VERSION")]
    language_version: Option<String>,
    /// An .editorconfig or .globalconfig file (repeatable)
    #[arg(long = "analyzer-config", value_name = "FILE")]
    analyzer_configs: Vec<PathBuf>,
    /// A file that analyzers may read (repeatable)
    #[arg(long = "additional-file", value_name = "FILE")]
    additional_files: Vec<PathBuf>,
    /// Any other argument of csc, such as -nullable:enable (repeatable)
    #[arg(long = "csc", value_name = "ARGUMENT", allow_hyphen_values = true)]
    arguments: Vec<String>,
}

impl CompilerOptions {
    /// As csc takes them. Relative paths start from `root`, and must exist.
    pub(crate) fn arguments(&self, root: &Path) -> Result<Vec<String>> {
        let mut arguments = Vec::new();
        for (switch, path) in self.files(root) {
            // A link keeps its own place, since an .editorconfig governs the folder that it is in.
            absolute(&path)?;
            let path = absolute(super::parent(&path))?.join(super::file_name(&path));
            arguments.push(with_path(switch, path.display()));
        }
        arguments.extend(self.defines.iter().map(|it| format!("-define:{it}")));
        arguments.extend(self.language_version.iter().map(|it| format!("-langversion:{it}")));
        arguments.extend(self.arguments.iter().cloned());
        Ok(arguments)
    }

    fn files(&self, root: &Path) -> Vec<(&'static str, PathBuf)> {
        let lists = [
            ("reference", &self.references),
            ("analyzerconfig", &self.analyzer_configs),
            ("additionalfile", &self.additional_files),
        ];
        let rooted = |(switch, paths): (_, &Vec<PathBuf>)| {
            Vec::from_iter(paths.iter().map(|path| (switch, root.join(path))))
        };
        lists.into_iter().flat_map(rooted).collect()
    }
}

/// The quotes are for the compiler, which would split a path at a comma.
pub(super) fn with_path(switch: &str, path: impl Display) -> String {
    format!("-{switch}:\"{path}\"")
}
