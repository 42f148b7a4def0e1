//! `--confirm`: each counterexample on real .NET.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sharpgate_csharp::Compilation;
use sharpgate_oracles::confirm::{self, Confirmation, Verdict};
use sharpgate_oracles::dotnet::{self, Host, Sdk, Sources};
use sharpgate_verifier::Outcome;
use sharpgate_worker::{FailureReason, Run, RunStatus};

use super::build::Build;
use super::input::Input;
use crate::error::{Error, Result};

pub(super) struct Confirmer {
    sdk: Sdk,
    references: Vec<PathBuf>,
}

impl Confirmer {
    pub(super) fn new(build: &Build) -> Result<Self> {
        let sdk = Sdk::find()
            .map_err(|missing| Error::infrastructure(format!("--confirm needs .NET: {missing}")))?;
        let references =
            ["Reference", "ProjectReference"].into_iter().flat_map(|it| build.files(it));
        Ok(Self { sdk, references: references.collect() })
    }

    /// By the claim's `id`. A counterexample that .NET contradicts fails the run.
    pub(super) fn confirm(
        self,
        input: &Input,
        compilation: &Compilation,
        run: &mut Run,
    ) -> Result<BTreeMap<String, Confirmation>> {
        let sources = Sources {
            files: compilation.trees().iter().map(|tree| (tree.path(), tree.text())).collect(),
            defines: &input.defines,
            is_checked: input.is_checked,
            references: &self.references,
        };
        let refuted =
            Vec::from_iter(run.report.claims.iter().filter(|it| it.outcome == Outcome::Refuted));
        let ran =
            Host::start(&self.sdk).and_then(|mut host| confirm::all(&mut host, &sources, &refuted));
        let all = match ran {
            Ok(all) => all,
            Err(dotnet::Error::Interrupted) => {
                run.status = RunStatus::Canceled;
                vec![Confirmation::not_run("the run was interrupted"); refuted.len()]
            }
            Err(cause) => return Err(Error::infrastructure(format!("--confirm: {cause}"))),
        };
        let is_contradicted = all.iter().any(|it| it.verdict == Verdict::Contradicted);
        if is_contradicted && run.status == RunStatus::Complete {
            (run.status, run.failure) =
                (RunStatus::Failed, FailureReason::CounterexampleReplayFailed);
        }
        Ok(refuted.iter().map(|claim| claim.id.clone()).zip(all).collect())
    }
}
