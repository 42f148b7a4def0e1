//! Plumbing that several crates share. It knows nothing of C# or of gates.

mod files;
pub mod interrupt;
pub mod process;
mod text;
mod workers;

pub use files::{
    CACHE_VARIABLE, cache_dir, is_executable, set_executable, sha256_hex, symlink, write_atomically,
};
pub use text::{Decoded, ReadError, decode, read_lossy, read_text};
pub use workers::with_workers;
