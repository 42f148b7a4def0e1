//! The file of limits, and the protocols that it may name.

use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use toml::{Spanned, Value};

use super::STARTING_LIMITS;
use crate::config::{error_at, parse_toml};
use crate::error::{Error, Result};
use crate::schema::SchemaVersion;

const RELEASE: Protocol = Protocol { warmups: 5, samples: 30, edits: 200 };
/// Keeps a slip of the pen from starting a run that would last for days.
const LARGEST_COUNT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Protocol {
    pub warmups: usize,
    pub samples: usize,
    pub edits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
pub(super) struct Limit(pub f64);

impl<'de> Deserialize<'de> for Limit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let limit = match Value::deserialize(deserializer)? {
            Value::Integer(limit) => limit as f64,
            Value::Float(limit) => limit,
            _ => return Err(D::Error::custom("a limit is a number, written without quotes")),
        };
        match limit.is_finite() && limit >= 0.0 {
            true => Ok(Self(limit)),
            false => Err(D::Error::custom(format!("{limit} is no limit: give 0 or more"))),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Maximum {
    pub build_median_ratio: Limit,
    pub build_p95_ratio: Limit,
    pub held_memory_ratio: Limit,
    pub held_memory_increase_mib: Limit,
    pub released_reachable: Limit,
    pub released_memory_increase_mib: Limit,
    pub edit_p95_ms: Limit,
    pub edit_ms: Limit,
    pub cancel_p95_ms: Limit,
    pub forced_termination_ms: Limit,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Smoke {
    warmups: usize,
    samples: usize,
    edits: usize,
    maximum_ratio: Limit,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Document {
    #[serde(rename = "schema-version")]
    _version: SchemaVersion<1>,
    protocol: Spanned<Protocol>,
    smoke: Spanned<Smoke>,
    maximum: Maximum,
}

pub(super) struct Limits {
    pub protocol: Protocol,
    pub maximum: Maximum,
    /// Of the file.
    pub text: String,
}

impl Limits {
    pub(super) fn read(path: &Path, is_smoke: bool) -> Result<Self> {
        if !path.exists() {
            let why = format!("there is no {}. Start with this:", path.display());
            return Err(Error::input(format!("{why}\n\n{STARTING_LIMITS}")));
        }
        let (Document { protocol, smoke, mut maximum, .. }, text) = parse_toml(path)?;
        if *protocol.get_ref() != RELEASE {
            let why = "the release protocol is 5 warmups, 30 samples and 200 edits; \
                       for a quick run use --smoke";
            return Err(error_at(path, &text, protocol.span().start, why));
        }
        let Smoke { warmups, samples, edits, maximum_ratio } = *smoke.get_ref();
        let counts = 1..=LARGEST_COUNT;
        if !(samples % 2 == 0
            && [samples, edits, warmups.max(1)].iter().all(|it| counts.contains(it)))
        {
            let why = format!(
                "the smoke protocol needs an edit and an even number of samples, \
                 and at most {LARGEST_COUNT} of anything"
            );
            return Err(error_at(path, &text, smoke.span().start, why));
        }
        if !is_smoke {
            return Ok(Self { protocol: RELEASE, maximum, text });
        }
        (maximum.build_median_ratio, maximum.build_p95_ratio) = (maximum_ratio, maximum_ratio);
        Ok(Self { protocol: Protocol { warmups, samples, edits }, maximum, text })
    }
}
