//! Hands out a shard's cases in batches, to workers that each have their own .NET host.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use sharpgate_oracles::fuzz::{self, Judgement, Tools, Trial};
use sharpgate_support::{interrupt, with_workers};

use super::plan::{Extent, Plan, Shard};
use super::setting::{Setting, broken};
use crate::error::{Error, Result};

/// Every batch that is handed out is finished, so a timed run judges its cases from the first on
/// without a gap.
struct Queue {
    batch: u64,
    next: AtomicU64,
    end: u64,
    deadline: Option<Instant>,
    abandoned: AtomicBool,
}

impl Queue {
    /// Positions among the shard's cases.
    fn take(&self) -> Option<Range<u64>> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        // However long the tools took to start, one batch is judged.
        if is_late && self.next.load(Ordering::SeqCst) > 0 || self.abandoned.load(Ordering::SeqCst)
        {
            return None;
        }
        let start = self.next.fetch_add(self.batch, Ordering::SeqCst);
        (start < self.end).then(|| start..self.end.min(start + self.batch))
    }
}

/// Uses as many workers as the current rayon pool has threads. The first error stops them all.
pub(super) fn judge_all(
    setting: &Setting,
    plan: &Plan,
    shard: Shard,
    judged: impl Fn(&Trial, &Judgement) -> Result<()> + Sync,
) -> Result<()> {
    let generation = plan.generation;
    let deadline = match plan.extent {
        Extent::Cases(_) => None,
        Extent::Seconds(seconds) => Some(Instant::now() + Duration::from_secs(seconds.into())),
    };
    let (batch, end) =
        (generation.mode.batch() as u64, shard.share(plan.extent).unwrap_or(u64::MAX));
    let queue = Queue { batch, next: 0.into(), end, deadline, abandoned: false.into() };
    let work = |tools: &mut Tools| {
        while let Some(positions) = queue.take() {
            let trials = positions.map(|position| match interrupt::requested() {
                true => Err(Error::Interrupted),
                false => generation.trial(shard.case(position)),
            });
            let trials = trials.collect::<Result<Vec<_>>>()?;
            let judgements = fuzz::judge(&*generation.mode, &trials, tools).map_err(broken)?;
            trials.iter().zip(&judgements).try_for_each(|(trial, it)| judged(trial, it))?;
            if plan.until_finding && judgements.iter().any(|it| !it.findings().is_empty()) {
                queue.abandoned.store(true, Ordering::SeqCst);
            }
        }
        Ok(())
    };
    // A pool for each worker keeps the subject's own parallel work on that worker's thread.
    let worker = || {
        let result = with_workers(1, || setting.with_tools(work));
        let result = result.unwrap_or_else(|cause| Err(Error::infrastructure(cause)));
        result.inspect_err(|_| queue.abandoned.store(true, Ordering::SeqCst))
    };
    let count = end.div_ceil(batch).min(rayon::current_num_threads() as u64);
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..count).map(|_| scope.spawn(worker)));
        workers.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
