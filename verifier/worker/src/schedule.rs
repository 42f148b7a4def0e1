//! Runs jobs on threads, and stops waiting for those that overstay.
//!
//! A thread inside the solver cannot be stopped. It is left behind, and ends with the process.

#![expect(clippy::disallowed_types, reason = "time limits need the clock, and are reported")]
#![expect(clippy::disallowed_methods, reason = "results are kept by index, not by arrival")]

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use sharpgate_support::with_workers;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    Panicked(String),
    /// It ran past the limit of one job.
    Overdue,
    /// The limit of the whole came first.
    OutOfTime,
}

pub(crate) struct Schedule {
    pub lanes: usize,
    pub each: Duration,
    pub all: Duration,
}

enum Event<T> {
    Started(usize, Instant),
    Ended(usize, Result<T, Unfinished>),
    NoThread(io::Error),
}

impl Schedule {
    /// What `job` gives for each index below `count`.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        count: usize,
        job: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> io::Result<Vec<Result<T, Unfinished>>> {
        let (began, shared) = (Instant::now(), Arc::new((job, AtomicUsize::new(0))));
        let (sender, events) = mpsc::channel();
        let add_lane = || {
            let (shared, sender) = (Arc::clone(&shared), sender.clone());
            thread::Builder::new().spawn(move || {
                if let Err(cause) = with_workers(1, || lane(count, &shared.1, &shared.0, &sender)) {
                    let _ = sender.send(Event::NoThread(cause));
                }
            })
        };
        (0..self.lanes.min(count)).try_for_each(|_| add_lane().map(drop))?;
        let mut running: BTreeMap<usize, Instant> = BTreeMap::new();
        let mut ended = BTreeMap::new();
        while ended.len() < count && began.elapsed() < self.all {
            let oldest = running.iter().min_by_key(|job| job.1).map(|(&at, &since)| (at, since));
            let due = oldest.map_or(Duration::MAX, |job| self.each.saturating_sub(job.1.elapsed()));
            match events.recv_timeout(due.min(self.all.saturating_sub(began.elapsed()))) {
                Ok(Event::Started(index, since)) => drop(running.insert(index, since)),
                Ok(Event::Ended(index, result)) => {
                    ended.extend(running.remove(&index).map(|_| (index, result)));
                }
                Ok(Event::NoThread(cause)) => return Err(cause),
                Err(_) => {
                    if let Some((index, _)) = oldest.filter(|job| job.1.elapsed() >= self.each) {
                        running.remove(&index);
                        ended.insert(index, Err(Unfinished::Overdue));
                        add_lane()?;
                    }
                }
            }
        }
        Ok((0..count).map(|at| ended.remove(&at).unwrap_or(Err(Unfinished::OutOfTime))).collect())
    }
}

fn lane<T>(
    count: usize,
    next: &AtomicUsize,
    job: impl Fn(usize) -> T,
    events: &mpsc::Sender<Event<T>>,
) {
    loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if index >= count || events.send(Event::Started(index, Instant::now())).is_err() {
            return;
        }
        let result = catch_unwind(AssertUnwindSafe(|| job(index))).map_err(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied());
            Unfinished::Panicked(message.unwrap_or_default().to_owned())
        });
        let _ = events.send(Event::Ended(index, result));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Job 1 never ends, and job 2 panics.
    fn run(lanes: usize, each: Duration, all: Duration) -> Vec<Result<usize, Unfinished>> {
        let job = |index| match index {
            1 => loop {
                thread::park();
            },
            2 => panic!("planted"),
            _ => index,
        };
        Schedule { lanes, each, all }.run(4, job).unwrap()
    }

    #[test]
    fn a_job_that_hangs_or_panics_costs_only_its_own_result() {
        let (overdue, panicked) = (Unfinished::Overdue, Unfinished::Panicked("planted".into()));
        let results = run(1, Duration::from_secs(3), Duration::from_secs(15));
        assert_eq!(results, [Ok(0), Err(overdue), Err(panicked), Ok(3)]);
    }

    #[test]
    fn the_limit_of_the_whole_leaves_the_rest_unfinished() {
        let results = run(1, Duration::MAX, Duration::from_millis(20));
        assert!(results[1..].iter().all(|it| *it == Err(Unfinished::OutOfTime)), "{results:?}");
    }
}
