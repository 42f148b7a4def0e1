//! Supplies the library behind the `z3` crate. A package that uses `z3` depends on this one too.
//!
//! That is enough under `cargo run` and `cargo test`. A binary that must run by itself also needs
//! an rpath, which only its own build script can set: see `gates/build.rs`.

/// The version of the Z3 that this process really loaded, such as `5.4.0.0`.
pub fn loaded_version() -> &'static str {
    z3::full_version().trim_start_matches("Z3 ")
}
