//! Plumbing that several crates share. It knows nothing of C# or of gates.

mod files;
pub mod interrupt;
pub mod process;
mod scratch;
mod text;
mod workers;

pub use files::{
    CACHE_VARIABLE, cache_dir, is_executable, set_executable, sha256_hex, symlink, write_atomically,
};
pub use scratch::Scratch;
pub use text::{
    Decoded, MAX_DATA_BYTES, MAX_TEXT_BYTES, MAX_TOML_BYTES, ReadError, decode, read_bytes,
    read_lossy, read_stored, read_text, read_toml_text,
};
pub use workers::with_workers;
