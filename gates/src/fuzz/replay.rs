//! Judges a stored finding again, and reduces it.

use std::time::{Duration, Instant};

use sharpgate_oracles::fuzz::{self, Finding, Tools, Trial, Verdict};

use super::finding::{Record, Stored};
use super::setting::{DotnetArgs, Setting, broken};
use super::tally::Listed;
use crate::cli::Globals;
use crate::error::{Error, Result};

/// How often a reduction's best so far goes to disk.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

impl Stored {
    pub(super) fn setting(&self, globals: &Globals, dotnet: DotnetArgs) -> Result<Setting> {
        let needs_dotnet = self.record.generation.mode.needs_dotnet();
        let needer = (needs_dotnet || self.record.finding.needs_dotnet).then_some("this finding");
        Setting::new(globals)?.with_sdk(needer, dotnet)
    }

    /// What its program shows now, which may be some other finding than the one it was kept for.
    pub(super) fn replay(&self, tools: &mut Tools) -> Result<Vec<Listed>> {
        let undecided = |why: &str| {
            let folder = self.folder.display();
            Err(Error::infrastructure(format!("{folder}: cannot tell whether it is gone: {why}")))
        };
        if self.record.finding.needs_dotnet && tools.host.is_none() {
            return undecided("it needs .NET, which `gates setup` installs");
        }
        let judgement = fuzz::judge_one(&*self.record.generation.mode, &self.record.trial(), tools);
        match judgement.map_err(broken)?.verdict {
            Verdict::Findings(findings) => Ok(findings.iter().map(|it| self.list(it)).collect()),
            Verdict::Discarded(cause) if !fuzz::is_gone_despite(&cause, &self.record.finding) => {
                undecided(&format!("the case is now discarded ({cause})"))
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Replaces the program with the smallest found, here and on disk. False if the program does
    /// not show the finding any more.
    pub(super) fn reduce(
        &mut self,
        attempts: usize,
        setting: &Setting,
        tools: &mut Tools,
    ) -> Result<bool> {
        let Record { generation, ref finding, .. } = self.record;
        let with = |trial: &Trial, finding: &Finding| Self {
            folder: self.folder.clone(),
            record: Record::new(generation, setting.versions(), trial, finding),
        };
        let (mut unsaved, mut saved_at) = (None, Instant::now());
        let improved = |trial: &Trial, finding: &Finding| {
            unsaved = Some(with(trial, finding));
            if saved_at.elapsed() >= SAVE_INTERVAL {
                // If it cannot be saved, the last attempt says so.
                let _ = unsaved.take().map(|best| best.save());
                saved_at = Instant::now();
            }
        };
        let (mode, trial) = (&*generation.mode, self.record.trial());
        match fuzz::shrink(mode, &trial, &finding.signature, attempts, tools, improved) {
            Ok(None) => Ok(false),
            Ok(Some(shrunk)) => {
                *self = with(&shrunk.trial, &shrunk.finding);
                self.record.reduced = shrunk.finished;
                self.save().map(|()| true)
            }
            Err(error) => {
                if let Some(best) = unsaved {
                    *self = best;
                    self.save()?;
                }
                Err(broken(error))
            }
        }
    }
}
