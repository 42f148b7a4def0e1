//! Each of a suite's files as a [`Format`].

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::formats::{Allowances, Decisions, Manifest, Ratchet, SeedLabels};
use super::snapshot;
use crate::corpus::with_lf;
use crate::json;
use crate::stored_formats::Format;

pub(crate) const SNAPSHOT: Format = Format {
    name: "snapshot",
    rewrite: |text| Ok(snapshot::render(&snapshot::parse(&with_lf(text)).map_err(|it| it.line)?)),
};
pub(crate) const LABELS: Format = of_json::<SeedLabels>("labels");
pub(crate) const MANIFEST: Format = of_json::<Manifest>("manifest");
pub(crate) const RATCHET: Format = of_json::<Ratchet>("ratchet");
pub(crate) const ALLOWANCES: Format = of_json::<Allowances>("allowances");
pub(crate) const DECISIONS: Format = of_json::<Decisions>("decisions");

const fn of_json<T: Serialize + DeserializeOwned>(name: &'static str) -> Format {
    let rewrite = |text: &str| Ok(json::render(&json::parse::<T>(text).map_err(|it| it.line)?));
    Format { name, rewrite }
}
