//! One analysis of one case, with the hash of each stage.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sharpgate_oracles::subject::{Failure, Input, Observation, Stage, Subject};
use sharpgate_support::{interrupt, sha256_hex};

use super::cases::Case;
use super::projection::{self, Scope};
use crate::error::{Error, Result};

/// Stands in for every stage after the first when the subject crashes.
pub(super) const CRASH: &str = "crash";

/// By stage.
pub(super) type Hashes = BTreeMap<String, String>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Digest {
    pub stage: String,
    pub hash: String,
    pub text: String,
}

impl Digest {
    pub(super) fn new(stage: &str, text: String) -> Self {
        Self { stage: stage.to_owned(), hash: short_hash(&text), text }
    }
}

/// Sixty-four bits tell accidents apart, and keep a case on one line.
pub(super) fn short_hash(text: &str) -> String {
    sha256_hex(text)[..16].to_owned()
}

pub(super) fn hashes(stages: &[Digest]) -> Hashes {
    stages.iter().map(|it| (it.stage.clone(), it.hash.clone())).collect()
}

pub(super) struct Sample {
    /// From the case's origin to its result.
    pub stages: Vec<Digest>,
    /// `None` after a crash.
    pub observation: Option<Observation>,
}

impl Sample {
    /// `input` is the case's own, or one made from it. `restore` undoes in the observation what
    /// that changed.
    pub(super) fn take(
        subject: &dyn Subject,
        id: &str,
        (origin, input): (&Stage, &Input),
        restore: impl FnOnce(&mut Observation),
    ) -> Result<Self> {
        let traced = (!interrupt::requested()).then(|| subject.trace(input));
        let mut stages = vec![Digest::new(origin.name, origin.text.clone())];
        match traced.filter(|_| !interrupt::requested()).ok_or(Error::Interrupted)? {
            Ok((mut observation, own)) => {
                restore(&mut observation);
                stages.extend(own.into_iter().map(|it| Digest::new(it.name, it.text)));
                stages.push(Digest::new("result", projection::text(&observation, Scope::Result)));
                Ok(Self { stages, observation: Some(observation) })
            }
            Err(Failure::Crashed(how)) => {
                stages.push(Digest::new(CRASH, how));
                Ok(Self { stages, observation: None })
            }
            Err(Failure::InvalidSource(error)) => Err(Error::input(format!("{id}: {error}"))),
            Err(failure) => Err(Error::infrastructure(format!("{id}: {failure}"))),
        }
    }

    /// With the case's files moved below `folder`, which is empty or ends in `/`.
    pub(super) fn of(subject: &dyn Subject, case: &Case, folder: &str) -> Result<Self> {
        let mut input = case.input.clone();
        input.files.iter_mut().for_each(|file| file.path.insert_str(0, folder));
        Self::take(subject, &case.id, (&case.origin, &input), |observation| {
            projection::relocate(observation, |it| it.file = it.file.replace(folder, ""));
            let details = observation.claims.iter_mut().map(|it| &mut it.detail);
            let messages = observation.diagnostics.iter_mut().map(|it| &mut it.message);
            details.chain(messages).for_each(|text| *text = text.replace(folder, ""));
        })
    }

    pub(super) fn of_all(subject: &dyn Subject, cases: &[Case], folder: &str) -> Result<Vec<Self>> {
        // Collected whole, so that the error reported does not depend on which thread won.
        let samples: Vec<_> =
            cases.par_iter().map(|case| Self::of(subject, case, folder)).collect();
        samples.into_iter().collect()
    }

    /// The crash, if there is nothing to project.
    pub(super) fn projection(&self, scope: Scope) -> Digest {
        match &self.observation {
            Some(observation) => Digest::new("projection", projection::text(observation, scope)),
            None => self.stages[self.stages.len() - 1].clone(),
        }
    }
}
