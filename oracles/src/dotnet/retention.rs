//! What a series of compilations leaves in memory.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub struct RetentionProbe {
    /// How many compilations come before the first measurement.
    pub warmups: usize,
    /// Whether the subject sees them, or only the compiler.
    pub analyzed: bool,
    /// Whether the probe keeps them alive.
    pub held: bool,
}

/// Both are taken after a full collection.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Retention {
    pub increase_bytes: i64,
    pub reachable: usize,
}
