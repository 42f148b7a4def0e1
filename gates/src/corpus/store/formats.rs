//! The shapes of a suite's JSON files. The ratchet, the allowances and the manifest are
//! SharpProof's.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::corpus::record::Verdict;
use crate::json::unique_keys;
use crate::schema::SchemaVersion;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Ratchet {
    pub schema_version: SchemaVersion<2>,
    pub minimum_supported_cases: usize,
    pub minimum_supported_open_source_methods: usize,
    pub maximum_total_unknown: usize,
    #[serde(deserialize_with = "unique_keys")]
    pub maximum_by_reason: BTreeMap<String, usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Allowances {
    schema_version: SchemaVersion<1>,
    pub allowances: Vec<Allowance>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Allowance {
    pub case_id: String,
    /// An absent reason is not damage: it fails the gate as unexplained.
    #[serde(default)]
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[value(rename_all = "verbatim")]
pub(crate) enum Support {
    /// Must be Proven or Refuted, in every form
    Supported,
    /// May be Unknown, within the ratchet's caps
    #[value(alias = "intentionally-unsupported")]
    IntentionallyUnsupported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Label {
    pub expected_verdict: Verdict,
    pub support: Support,
}

impl Label {
    /// The label that takes a verdict at its word.
    pub(in crate::corpus) fn of(verdict: Verdict) -> Self {
        let support = match verdict.is_decided() {
            true => Support::Supported,
            false => Support::IntentionallyUnsupported,
        };
        Self { expected_verdict: verdict, support }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {:?}", self.expected_verdict, self.support)
    }
}

/// By the name of a seed or the ID of a method.
pub(in crate::corpus) type Labels = BTreeMap<String, Label>;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct SeedLabels {
    pub schema_version: SchemaVersion<1>,
    #[serde(deserialize_with = "unique_keys")]
    pub labels: Labels,
}

/// Pins real code by hashes, and holds none of its text.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Manifest {
    pub schema_version: SchemaVersion<2>,
    pub sources: Vec<ManifestSource>,
    pub files: Vec<ManifestFile>,
    pub methods: Vec<ManifestMethod>,
}

impl Manifest {
    pub(in crate::corpus) fn labels(&self) -> Labels {
        self.methods.iter().filter_map(|it| Some((it.id.clone(), it.label()?))).collect()
    }

    pub(in crate::corpus) fn with_labels(&self, labels: &Labels) -> Self {
        let mut manifest = self.clone();
        for method in &mut manifest.methods {
            let label = labels.get(&method.id);
            method.expected_verdict = label.map(|it| it.expected_verdict);
            method.support = label.map(|it| it.support);
        }
        manifest
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct ManifestSource {
    pub id: String,
    pub repository: String,
    /// For a package, the hash of its archive. Null for a path.
    pub commit: Option<String>,
    pub license_spdx: Option<String>,
    pub license_file: Option<String>,
    pub license_sha256: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct ManifestFile {
    pub source_id: String,
    pub path: String,
    pub content_sha256: String,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct ManifestMethod {
    pub id: String,
    pub source_id: String,
    pub path: String,
    pub start_line: u32,
    pub end_line: u32,
    pub declaration_sha256: String,
    pub method_name: String,
    pub mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<Support>,
}

impl ManifestMethod {
    pub(in crate::corpus) fn label(&self) -> Option<Label> {
        Some(Label { expected_verdict: self.expected_verdict?, support: self.support? })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::corpus) enum Mode {
    Effects,
}

/// Why each label is what it is, and why a ratchet was ever loosened. Oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Decisions {
    schema_version: SchemaVersion<1>,
    pub decisions: Vec<Decision>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::corpus) struct Decision {
    pub reason: String,
    pub changes: Vec<String>,
}
