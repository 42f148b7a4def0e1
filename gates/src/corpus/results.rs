//! Shares an observation out among the cases of its compilation.

use std::collections::BTreeMap;

use sharpgate_oracles::subject::{Claim, Diagnostic, Location, Observation, Outcome};

use super::record::Record;
use super::store::Snapshot;
use super::suite::{CaseId, Cases, Unit};

/// The snapshot line for whatever is said outside the chosen methods. It is compared like a case,
/// but is neither labelled nor counted.
const REMAINDER: &str = "remainder.baseline";

#[derive(Default)]
pub(super) struct Results {
    /// By case ID.
    pub cases: BTreeMap<String, Case>,
    remainder: Option<Record>,
}

pub(super) struct Case {
    pub id: CaseId,
    pub record: Record,
    /// Where the case is, and what the subject said of its worst claim.
    pub explanation: String,
}

#[derive(Default)]
struct Share<'o> {
    claims: Vec<&'o Claim>,
    diagnostics: Vec<&'o Diagnostic>,
}

impl Results {
    pub(super) fn of(unit: &Unit, observation: &Observation) -> Self {
        let mut results = Self::default();
        results.add(unit, observation);
        results
    }

    pub(super) fn add(&mut self, unit: &Unit, observation: &Observation) {
        let methods = match &unit.cases {
            Cases::Methods(methods) => methods,
            Cases::Variant(id) => {
                let claims = observation.claims.iter().collect();
                let diagnostics = observation.diagnostics.iter().collect();
                return self.insert(id, &unit.origin, &Share { claims, diagnostics });
            }
        };
        let path = |file: usize| unit.input.files[file].path.as_str();
        let by_start: BTreeMap<_, usize> = (0..)
            .zip(methods)
            .map(|(index, (_, file, method))| ((path(*file), method.start), index))
            .collect();
        let owner = |location: &Location| {
            let (&(file, _), &index) =
                by_start.range(..=(location.file.as_str(), location.start)).next_back()?;
            (file == location.file && location.start < methods[index].2.end).then_some(index)
        };
        let mut shares: BTreeMap<Option<usize>, Share<'_>> = BTreeMap::new();
        for claim in &observation.claims {
            shares.entry(owner(&claim.callable)).or_default().claims.push(claim);
        }
        for diagnostic in &observation.diagnostics {
            let owner = diagnostic.location.as_ref().and_then(owner);
            shares.entry(owner).or_default().diagnostics.push(diagnostic);
        }
        for (index, (id, file, method)) in methods.iter().enumerate() {
            let place = format!("{} at {}:{}", method.name, path(*file), method.start.line);
            self.insert(id, &place, &shares.remove(&Some(index)).unwrap_or_default());
        }
        self.remainder = shares.get(&None).map(|it| Record::new(&it.claims, &it.diagnostics));
    }

    fn insert(&mut self, id: &CaseId, place: &str, share: &Share<'_>) {
        let explanation = match share.claims.iter().rev().max_by_key(|claim| claim.outcome) {
            None => format!("{place}: no claim"),
            Some(claim) if claim.outcome == Outcome::Proven => place.to_owned(),
            Some(Claim { reason: Some(reason), detail, .. }) => {
                format!("{place}: {reason}: {detail}")
            }
            Some(claim) => format!("{place}: {}", claim.detail),
        };
        let record = Record::new(&share.claims, &share.diagnostics);
        self.cases.insert(id.to_string(), Case { id: id.clone(), record, explanation });
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let cases = self.cases.iter().map(|(id, case)| (id.clone(), case.record.clone()));
        cases.chain(self.remainder.clone().map(|record| (REMAINDER.to_owned(), record))).collect()
    }
}
