//! The worker as a real process, with the real solver in it.

mod agreement;
mod limits;
mod signals;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_support::with_workers;
use sharpgate_verifier::Options;
use sharpgate_worker::{Run, Settings};

/// To refute it is to factor a 64-bit number.
const HARD: &str = "using SharpProof.Attributes; public static class C {
    public static void M(uint a, uint b) { Contract.Ensures((ulong)a * b != 4093082899UL * 3628273133UL); }
}";

fn settings() -> Settings {
    Settings::new(env!("CARGO_BIN_EXE_gates"))
}

fn compile(source: &str) -> Compilation {
    Compilation::new(vec![parse("input.cs", source, &[]).unwrap()])
}

fn launch(source: &str, settings: &Settings) -> Run {
    let verify = || sharpgate_worker::verify(&compile(source), &Options::default(), settings);
    with_workers(1, verify).unwrap()
}
