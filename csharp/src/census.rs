//! Counts the large objects of analyses that are alive, so that a leak can be measured.

#![expect(clippy::disallowed_types, reason = "no analysis reads the count")]

use std::sync::atomic::{AtomicUsize, Ordering};

static ALIVE: AtomicUsize = AtomicUsize::new(0);

/// A field that makes its owner count.
#[derive(Debug, PartialEq, Eq)]
pub struct Counted(());

impl Default for Counted {
    fn default() -> Self {
        ALIVE.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Ordering::SeqCst);
    }
}

/// In the whole process.
pub fn alive() -> usize {
    ALIVE.load(Ordering::SeqCst)
}
