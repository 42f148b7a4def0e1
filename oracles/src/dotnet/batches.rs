//! Running programs in batches, so that one that takes the host down costs only itself.

use super::host::{Reply, Request};
use super::{Error, Failure, Host, Options, Program, Ran};

/// Source bytes per request: enough to hide Roslyn's fixed cost, and little to redo after a crash.
const BATCH_BYTES: usize = 128 << 10;

impl Host {
    /// One result for each program, in order. It does not depend on the other programs, but
    /// passing a hundred or more at a time is several times faster.
    pub fn run(
        &mut self,
        programs: &[Program],
        options: Options,
    ) -> Result<Vec<Result<Ran, Failure>>, Error> {
        let mut results = vec![None; programs.len()];
        let mut pending = batches(programs);
        while let Some(mut batch) = pending.pop() {
            let members = batch.iter().map(|&index| &programs[index]).collect();
            let Reply { items, death } =
                self.ask::<(usize, _)>(&Request::Run { programs: members, options })?;
            for (position, result) in items {
                results[batch[position]] = Some(result);
            }
            let Some(death) = death else { continue };
            let suspect = death.program.or((batch.len() == 1).then_some(0));
            let suspect = suspect.map(|position| batch[position]);
            batch.retain(|&index| results[index].is_none() && Some(index) != suspect);
            match suspect {
                // It died in work that they share, so each half gets its own try.
                None => pending.extend([batch.split_off(batch.len() / 2), batch]),
                // It goes first in the new host, where nobody else can be to blame.
                Some(index) if death.doubtful => pending.extend([batch, vec![index]]),
                Some(index) => {
                    results[index] = Some(Err(death.into_failure()));
                    pending.push(batch);
                }
            }
            pending.retain(|batch| !batch.is_empty());
        }
        Ok(results.into_iter().map(|result| result.expect("the host answers for each")).collect())
    }

    /// Only compiles each source in debug and release: the floor under the cost of [`Host::run`].
    pub fn compile(&mut self, sources: &[&str]) -> Result<Vec<Result<(), Failure>>, Error> {
        let program = |&source: &&str| Program { source: source.to_owned(), calls: Vec::new() };
        let programs: Vec<_> = sources.iter().map(program).collect();
        let results = self.run(&programs, Options::BOTH_BUILDS)?;
        Ok(results.into_iter().map(|result| result.map(drop)).collect())
    }
}

/// The programs' positions in groups, the first group last.
fn batches(programs: &[Program]) -> Vec<Vec<usize>> {
    let mut batches: Vec<Vec<usize>> = Vec::new();
    let mut bytes = 0;
    for (index, program) in programs.iter().enumerate() {
        match batches.last_mut() {
            Some(batch) if bytes < BATCH_BYTES => batch.push(index),
            _ => {
                batches.push(vec![index]);
                bytes = 0;
            }
        }
        bytes += program.source.len();
    }
    batches.reverse();
    batches
}
