//! What the libFuzzer targets check. It is a library so that ordinary tests can run it too, and
//! promises nothing.
//!
//! A check takes any bytes and panics on a finding.

pub mod generated;
pub mod source;
pub mod stored;
#[cfg(test)]
mod tests;

/// Whether the input got as far as the code under test, or was properly refused before that.
pub type Reached = bool;

/// Runs a check with the stack that `gates` would give it, on one thread so that coverage repeats.
pub fn run(check: fn(&[u8]) -> Reached, bytes: &[u8]) -> Reached {
    // An overflow of the stack kills libFuzzer before it can save the input.
    if let Some(file) = std::env::var_os("SHARPGATE_LAST_INPUT") {
        std::fs::write(file, bytes).expect("the input is saved");
    }
    sharpgate_support::with_workers(1, || check(bytes)).expect("a thread starts")
}
