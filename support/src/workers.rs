//! The thread pool on which analysis runs.

use std::io;

/// Analysis recurses over trees as deep as the parser admits, and debug frames are large. Only
/// the pages really touched cost memory.
const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a new rayon pool of `count` threads with big stacks. Zero means one per core.
pub fn with_workers<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
    Ok(pool.map_err(io::Error::other)?.install(work))
}
