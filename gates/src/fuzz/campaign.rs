//! The stages of a campaign: pinned findings, plain files, generated cases, and reduction.

use std::path::PathBuf;
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use sharpgate_oracles::fuzz::{Finding, Judgement, Tools, Trial};
use sharpgate_oracles::subject::Input;

use super::finding::{Record, Stored, folder_name};
use super::plan::{Plan, Shard};
use super::report::Report;
use super::setting::Setting;
use super::tally::{Group, Listed, Tally, add_up};
use super::{files, workers};
use crate::error::{Error, Result};
use crate::output::note;

pub(super) struct Campaign<'a> {
    setting: &'a Setting,
    plan: &'a Plan,
    shard: Option<Shard>,
    /// Holds a folder for each finding.
    folder: PathBuf,
}

impl<'a> Campaign<'a> {
    pub(super) fn new(setting: &'a Setting, plan: &'a Plan, shard: Option<Shard>) -> Self {
        let (mode, seed) = (plan.generation.mode, plan.generation.seed);
        let name = format!("{mode}-{seed}{}", Shard::suffix(shard));
        Self { setting, plan, shard, folder: setting.out.join("findings").join(name) }
    }

    /// Whatever stops it, but for a faulty input file, there is a report of what was done.
    pub(super) fn run(&self, pinned: &[Stored], files: Option<&Input>) -> Result<Report> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        if shard.share(self.plan.extent) == Some(0) {
            return Err(Error::input(format!("shard {shard} has no case; use fewer shards")));
        }
        let mut tally = Tally::default();
        let judged = match shard.number {
            1 => self.judge_fixed(pinned, files, &mut tally),
            _ => Ok(()),
        };
        if let Err(fault @ Error::Input(_)) = judged {
            return Err(fault);
        }
        let stop = judged.and_then(|()| self.judge_generated(shard, &mut tally)).err();
        self.conclude(tally, stop)
    }

    fn judge_fixed(
        &self,
        pinned: &[Stored],
        files: Option<&Input>,
        tally: &mut Tally,
    ) -> Result<()> {
        let mode = self.plan.generation.mode;
        let can_replay =
            |it: &&Stored| self.setting.sdk.is_some() || !it.record.finding.needs_dotnet;
        let (pinned, left_out): (Vec<_>, Vec<_>) =
            pinned.iter().filter(|it| it.record.generation.mode == mode).partition(can_replay);
        add_up(
            &mut tally.counters,
            left_out.iter().map(|_| ("without-dotnet/pinned-left-out".to_owned(), 1)),
        );
        if pinned.is_empty() && files.is_none() {
            return Ok(());
        }
        self.setting.with_tools(|tools| {
            for stored in pinned {
                let returned = stored.replay(tools)?.into_iter();
                tally.standing.extend(returned.map(|it| Listed { pinned: true, ..it }));
                tally.regressions += 1;
            }
            files.map_or(Ok(()), |files| files::judge(mode, files, tools, tally))
        })
    }

    fn judge_generated(&self, shard: Shard, tally: &mut Tally) -> Result<()> {
        let (bar, template) = match shard.share(self.plan.extent) {
            Some(cases) => (ProgressBar::new(cases), "{wide_bar} {pos}/{len} cases {msg}"),
            None => (ProgressBar::no_length(), "{spinner} {elapsed}, {pos} cases {msg}"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        let tally = Mutex::new(tally);
        let judged = |trial: &Trial, judgement: &Judgement| {
            // Held while saving, so that a larger example cannot overwrite a smaller one.
            let mut tally = tally.lock().expect("nothing panics while it holds the tally");
            for finding in tally.add(trial, judgement) {
                self.stored(trial, finding).save()?;
                if tally.groups[&finding.signature].count == 1 {
                    let (signature, case) = (&finding.signature, trial.origin.case);
                    bar.suspend(|| note(format_args!("found {signature} in case {case}")));
                    bar.set_message(format!("({} found)", tally.groups.len()));
                }
            }
            bar.inc(1);
            Ok(())
        };
        let result = workers::judge_all(self.setting, self.plan, shard, judged);
        bar.finish_and_clear();
        result
    }

    fn stored(&self, trial: &Trial, finding: &Finding) -> Stored {
        let record = Record::new(self.plan.generation, self.setting.versions(), trial, finding);
        Stored { folder: self.folder.join(folder_name(&finding.signature)), record }
    }

    /// Makes each group's smallest case again, and reduces it unless the campaign was stopped.
    /// It needs nothing but the tally, so merged shards end just as one run does.
    pub(super) fn conclude(&self, tally: Tally, mut stop: Option<Error>) -> Result<Report> {
        let example = |group: &Group| {
            let stored = self.stored(&self.plan.generation.trial(group.case)?, &group.finding);
            stored.save().map(|()| (stored, false))
        };
        let mut examples = tally.groups.values().map(example).collect::<Result<Vec<_>>>()?;
        let reduce_all = |tools: &mut Tools| {
            examples.iter_mut().try_for_each(|(stored, unstable)| {
                note(format_args!("reducing {}", stored.record.finding.signature));
                *unstable = !stored.reduce(self.plan.reduce_attempts, self.setting, tools)?;
                Ok(())
            })
        };
        if stop.is_none() && !tally.groups.is_empty() {
            stop = self.setting.with_tools(reduce_all).err();
        }
        let found =
            examples.iter().zip(tally.groups.values()).map(|((stored, unstable), group)| Listed {
                count: group.count,
                unstable: *unstable,
                ..stored.list(&stored.record.finding)
            });
        let findings = tally.standing.iter().cloned().chain(found).collect();
        Ok(Report::new(self.plan, self.shard, self.setting.versions(), tally, findings, stop))
    }
}
