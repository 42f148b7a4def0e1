//! The `[qualify]` table.

use std::num::NonZeroU64;

use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct QualifyConfig {
    /// The names of their evidence. `None` stands for the usual ones.
    pub gates: Option<Spanned<Vec<String>>>,
    /// Distinct programs in each campaign.
    pub minimum_fuzz_cases: NonZeroU64,
}

impl Default for QualifyConfig {
    fn default() -> Self {
        Self { gates: None, minimum_fuzz_cases: NonZeroU64::new(500).expect("it is not zero") }
    }
}
