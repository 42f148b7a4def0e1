//! Ctrl-C as a flag, so that long work can stop at a point of its choosing and save what it has.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit code of an interrupted process.
pub const EXIT_CODE: u8 = 130;

// Global because signals are.
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C and `SIGTERM` raise the flag. A second one exits at once.
pub fn install() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, EXIT_CODE.into(), Arc::clone(&REQUESTED))?;
        flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    Ok(())
}

/// Whether the user has asked to stop. The process runner polls this by itself.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
