//! The first stage at which a case is not as expected.

use serde::Serialize;

use super::sample::{CRASH, Digest, Hashes, hashes};

const GOLDEN: &str = "golden";

#[derive(Serialize)]
pub(super) struct Divergence {
    pub drill: String,
    pub case: String,
    pub stage: String,
    /// `None` for a stage that is not there.
    expected: Option<String>,
    actual: Option<String>,
    /// A golden hash has no text.
    #[serde(skip)]
    pub expected_text: Option<String>,
    #[serde(skip)]
    pub actual_text: String,
}

impl Divergence {
    pub(super) fn new(drill: &str, case: &str, expected: Option<&String>, actual: &Digest) -> Self {
        Self {
            drill: drill.to_owned(),
            case: case.to_owned(),
            stage: actual.stage.clone(),
            expected: expected.cloned(),
            actual: Some(actual.hash.clone()),
            expected_text: None,
            actual_text: actual.text.clone(),
        }
    }

    pub(super) fn from_golden(case: &str, expected: &Hashes, actual: &[Digest]) -> Option<Self> {
        Self::first(GOLDEN, case, expected, actual)
    }

    pub(super) fn between(
        drill: &str,
        case: &str,
        expected: &[Digest],
        actual: &[Digest],
    ) -> Option<Self> {
        let found = Self::first(drill, case, &hashes(expected), actual)?;
        let counterpart = expected.iter().find(|it| it.stage == found.stage);
        Some(Self { expected_text: counterpart.map(|it| it.text.clone()), ..found })
    }

    fn first(drill: &str, case: &str, expected: &Hashes, actual: &[Digest]) -> Option<Self> {
        if let Some(digest) = actual.iter().find(|it| expected.get(&it.stage) != Some(&it.hash)) {
            return Some(Self::new(drill, case, expected.get(&digest.stage), digest));
        }
        let (stage, hash) =
            expected.iter().find(|it| actual.iter().all(|own| own.stage != *it.0))?;
        let lost = Self::new(drill, case, Some(hash), &Digest::new(stage, String::new()));
        Some(Self { actual: None, ..lost })
    }

    pub(super) fn is_from_golden(&self) -> bool {
        self.drill == GOLDEN
    }
}

impl std::fmt::Display for Divergence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { drill, case, stage, expected, actual, .. } = self;
        if stage == CRASH {
            return write!(f, "{case} ({drill}): the subject crashed: {}", self.actual_text);
        }
        let [expected, actual] = [expected, actual].map(|it| it.as_deref().unwrap_or("none"));
        write!(f, "{case} ({drill}): stage `{stage}` is {actual}, and {expected} was expected")
    }
}
