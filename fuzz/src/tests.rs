//! Each check gets through to its code on its starting inputs, and goes red on a planted fault.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use gates::stored_formats::{FORMATS, Format};
use sharpgate_generators::program::{Origin, Settings};
use sharpgate_oracles::fuzz::NEGATIVE;
use sharpgate_oracles::subject::{BuiltIn, Failure, Identity, Input, Observation, Subject};
use sharpgate_verifier::{Outcome, Reason, Report};

use crate::{generated, run, source, stored};

fn starting_inputs(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(folder);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(!inputs.is_empty());
    inputs
}

fn choices() -> impl Iterator<Item = Vec<u8>> {
    (0..12).map(|case| Origin { seed: 1, stream: 0, case }.bytes(Settings::default()))
}

#[track_caller]
fn assert_finds(expected: &str, check: impl FnOnce()) {
    let panic = catch_unwind(AssertUnwindSafe(check)).expect_err("the fault goes unnoticed");
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn the_starting_inputs_get_through() {
    for text in starting_inputs("source") {
        for check in [source::parse, source::verify, source::rewrite] {
            assert!(run(check, text.as_bytes()), "{text}");
        }
    }
    assert!(starting_inputs("program").iter().all(|it| run(stored::program, it.as_bytes())));
    let files = starting_inputs("files");
    for format in FORMATS {
        assert!(files.iter().any(|it| stored::accepts(format, it)), "no {} is given", format.name);
    }
}

#[test]
fn most_choices_give_a_case_that_is_judged() {
    for check in [generated::soundness, generated::metamorphic] {
        assert!(choices().filter(|bytes| run(check, bytes)).count() >= 4);
    }
}

#[test]
fn a_missing_repeated_or_fatal_result_is_found() {
    let code = source::compile(b"class C { static int M(int x) => x; }").unwrap();
    let plant = |expected, fault: fn(&mut Report)| {
        let mut report = source::report(&code);
        fault(&mut report);
        assert_finds(expected, || source::check_report(&code, &report));
    };
    plant("no result for M", |it| it.claims.truncate(1));
    plant("two results", |it| it.claims.push(it.claims[0].clone()));
    plant("a fatal reason", |it| it.claims[0].reason = Reason::CounterexampleReplayFailed);
    plant("a wrong reason", |it| it.claims[0].outcome = Outcome::Unknown);
}

#[test]
fn an_idle_or_broken_rewrite_is_found() {
    assert_finds("changes nothing", || source::check_variant("idle", "class C {}", "class C {}"));
    assert_finds("does not parse", || source::check_variant("broken", "class C {}", "class C {"));
}

#[test]
fn a_lossy_or_vague_reader_is_found() {
    let lossy = Format { name: "lossy", rewrite: |text| Ok(text[1..].to_owned()) };
    assert_finds("does not survive", || _ = stored::accepts(&lossy, "text"));
    let vague = Format { name: "vague", rewrite: |_| Err(0) };
    assert_finds("missing line 0", || _ = stored::accepts(&vague, "text"));
}

#[test]
fn a_verifier_that_proves_everything_is_found() {
    struct Credulous;

    impl Subject for Credulous {
        fn identity(&self) -> Identity {
            BuiltIn.identity()
        }

        fn makes_claims(&self) -> bool {
            true
        }

        fn observe(&self, input: &Input) -> Result<Observation, Failure> {
            let mut observation = BuiltIn.observe(input)?;
            observation.claims.iter_mut().for_each(|claim| claim.outcome = Outcome::Proven);
            Ok(observation)
        }
    }

    assert_finds("wrong-proven", || {
        choices().for_each(|bytes| _ = generated::judge(NEGATIVE, &Credulous, &bytes));
    });
}
