//! A suite that is ready to be analysed, whether it is made of seeds or of real code.

use std::collections::BTreeSet;

use serde::Serialize;
use sharpgate_generators::rewrites::BASELINE;
use sharpgate_oracles::subject::Input;
use sharpgate_support::{Decoded, decode};

use super::selection::Method;

#[derive(Default)]
pub(super) struct Suite {
    pub name: String,
    pub units: Vec<Unit>,
    pub floors: Floors,
    pub inapplicable: Vec<Inapplicable>,
}

/// From the configuration. Those of the other kind of suite are zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Floors {
    pub variants: usize,
    pub methods: usize,
    pub files: usize,
    pub decided: usize,
}

/// A source form that a seed does not have. It is not a case.
#[derive(Clone, Serialize)]
pub(super) struct Inapplicable {
    pub case: String,
    pub reason: String,
}

/// One compilation, and the cases that it holds.
pub(super) struct Unit {
    pub input: Input,
    /// The seed's file or the source's name, for messages.
    pub origin: String,
    pub cases: Cases,
}

pub(super) enum Cases {
    /// The whole compilation is one form of a seed.
    Variant(CaseId),
    /// Each comes with the index of its file.
    Methods(Vec<(CaseId, usize, Method)>),
}

impl Unit {
    pub(super) fn is_real(&self) -> bool {
        matches!(self.cases, Cases::Methods(_))
    }

    pub(super) fn case_ids(&self) -> Vec<&CaseId> {
        match &self.cases {
            Cases::Variant(id) => vec![id],
            Cases::Methods(methods) => methods.iter().map(|(id, ..)| id).collect(),
        }
    }
}

impl Suite {
    pub(super) fn is_real(&self) -> bool {
        self.name != crate::config::SEEDS
    }

    /// How many different texts the chosen seeds have among their forms.
    pub(super) fn distinct_variants(&self, chosen: impl Fn(&CaseId) -> bool) -> usize {
        let units = self.units.iter();
        let variants = units.filter(|it| matches!(&it.cases, Cases::Variant(id) if chosen(id)));
        BTreeSet::from_iter(variants.map(|unit| &unit.input.files[0].text)).len()
    }

    pub(super) fn files_with_methods(&self) -> usize {
        let files = |unit: &Unit| match &unit.cases {
            Cases::Methods(methods) => BTreeSet::from_iter(methods.iter().map(|it| it.1)).len(),
            Cases::Variant(_) => 0,
        };
        self.units.iter().map(files).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CaseId {
    /// The seed's name or the method's ID. Labels belong to it.
    pub base: String,
    pub form: &'static str,
}

impl CaseId {
    pub(super) fn baseline(base: &str) -> Self {
        Self { base: base.to_owned(), form: BASELINE }
    }

    pub(super) fn is_baseline(&self) -> bool {
        self.form == BASELINE
    }
}

impl std::fmt::Display for CaseId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.base, self.form)
    }
}

/// Whether a path names C# that somebody wrote, as against build output or an editor's litter.
pub(crate) fn is_csharp_source(path: &str) -> bool {
    let is_litter = |part: &str| part.starts_with('.') || part == "bin" || part == "obj";
    let path = path.to_ascii_lowercase();
    path.ends_with(".cs") && !path.split('/').any(is_litter)
}

/// Text as it is hashed and analysed.
pub(crate) fn source_text(bytes: &[u8]) -> Decoded {
    let Decoded { text, lossy } = decode(bytes);
    Decoded { text: super::with_lf(&text), lossy }
}
