//! The `[inputs]` table: what `gates metamorph` and `gates diff` take when they are given nothing.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct InputsConfig {
    pub paths: Vec<PathBuf>,
    pub each_file: Vec<PathBuf>,
    pub from_tests: Vec<PathBuf>,
    pub suites: Vec<String>,
}
