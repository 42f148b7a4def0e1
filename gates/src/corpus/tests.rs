//! The gate on planted subjects, for the faults that the built-in verifier cannot be made to have.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use sharpgate_oracles::subject::{
    BuiltIn, Diagnostic, Failure, Identity, Input, Observation, Outcome, Severity, Subject,
};
use tempfile::TempDir;

use super::failure::Rule;
use super::store::{Label, Labels};
use super::*;
use crate::corpus::record::Verdict;
use crate::exit::Exit;

const CONFIG: &str = "[sources.own]\npath = 'src'\n[corpus.suites.own]\nsource = 'own'\n";
const SEED: &str = "using SharpProof.Attributes;
public static class Sums { [EnforcePure] public static int Add(int a, int b) { return a + b; } }";

/// The built-in verifier, with a fault added to its answers.
struct Planted<F> {
    makes_claims: bool,
    fault: F,
}

impl<F: Fn(&Input, &mut Observation) -> Result<(), Failure> + Sync> Subject for Planted<F> {
    fn identity(&self) -> Identity {
        BuiltIn.identity()
    }

    fn makes_claims(&self) -> bool {
        self.makes_claims
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let mut observation = BuiltIn.observe(input)?;
        observation.claims.retain(|_| self.makes_claims);
        (self.fault)(input, &mut observation).map(|()| observation)
    }
}

fn planted(fault: impl Fn(&Input, &mut Observation) + Sync) -> impl Subject {
    let fault = move |input: &Input, observation: &mut Observation| {
        fault(input, observation);
        Ok(())
    };
    Planted { makes_claims: true, fault }
}

fn failing(failure: Failure) -> impl Subject {
    Planted {
        makes_claims: true,
        fault: move |_: &Input, _: &mut Observation| Err(failure.clone()),
    }
}

fn stray(message: &str) -> Diagnostic {
    let (id, message) = ("XX01".into(), message.into());
    Diagnostic { location: None, id, severity: Severity::Warning, message }
}

struct Project(TempDir);

impl Project {
    fn unlabelled() -> Self {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("gates.toml", CONFIG),
            ("corpus/seeds/Add.cs", SEED),
            ("src/A.cs", "static class A { public static int One() => B.Two() - 1; }"),
            ("src/B.cs", "static class B { public static int Two() => 2; }"),
        ] {
            sharpgate_support::write_atomically(&root.path().join(path), text).unwrap();
        }
        Self(root)
    }

    fn passing() -> Self {
        let project = Self::unlabelled();
        let config = project.config();
        let store = Store::open(&config, Access::Write).unwrap();
        let mut changes = store::Changes::default();
        let labels = Labels::from([("Add".into(), Label::of(Verdict::Proven))]);
        changes.labels(&store.load("seeds").unwrap(), &labels);
        store.commit(changes).unwrap();
        drop(store);
        for action in [Action::Import, Action::Update, Action::Check] {
            assert_eq!(project.broken(&BuiltIn, action), []);
        }
        project
    }

    fn config(&self) -> Config {
        Config::load(&self.0.path().join("gates.toml")).unwrap()
    }

    /// With one worker, so that only the concurrent replay overlaps two analyses.
    fn run(&self, subject: &dyn Subject, action: Action<'_>) -> Result<Report> {
        let run = || {
            let (config, commands) = (&self.config(), &Commands::default());
            let store = &Store::open(config, Access::Write)?;
            let mut evidence = Evidence::begin(GATE, None, config.root())?;
            Gate { config, store, subject, action, commands, local_copies: &[] }.run(&mut evidence)
        };
        sharpgate_support::with_workers(1, run).unwrap()
    }

    /// Each failure's rule and cases.
    fn broken(&self, subject: &dyn Subject, action: Action<'_>) -> Vec<(Rule, String)> {
        let failures = self.run(subject, action).unwrap().failures;
        failures.into_iter().map(|it| (it.rule, it.cases.join(" "))).collect()
    }

    fn snapshot(&self, suite: &str) -> String {
        let folder = self.0.path().join("corpus").join(suite);
        fs::read_to_string(folder.join("expected.canonical.snapshot")).unwrap()
    }
}

#[test]
fn a_subject_that_changes_its_mind_about_real_code_fails_and_is_not_recorded() {
    let project = Project::passing();
    let calls = AtomicUsize::new(0);
    let flaky = planted(|input, observation| {
        if input.files.len() > 1 && calls.fetch_add(1, SeqCst) == 1 {
            observation.claims[1].outcome = Outcome::Unknown;
        }
        observation.diagnostics.push(stray("steady"));
    });
    let before = project.snapshot("own");
    let report = project.run(&flaky, Action::Update).unwrap();
    let [failure] = report.failures.as_slice() else { panic!("{:?}", report.failures) };
    assert_eq!(report.exit(), Exit::Failed);
    assert_eq!(failure.message, "repeated analysis of source `own` disagrees with the first");
    assert_eq!(failure.cases, ["OSS0002.baseline"]);
    assert!(failure.details.contains("+ B.cs:1:36-1:39 pure of Two: Unknown"), "{failure}");
    assert_eq!(project.snapshot("own"), before);
}

#[test]
fn a_subject_that_is_only_wrong_beside_itself_fails_the_concurrent_replay() {
    let (active, overlapped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let calls = AtomicUsize::new(0);
    let racy = planted(|input, observation| {
        // The first two analyses of the real code are alone by design, so they need not wait.
        if input.files.len() == 1 || calls.fetch_add(1, SeqCst) < 2 {
            return;
        }
        overlapped.fetch_or(active.fetch_add(1, SeqCst) > 0, SeqCst);
        for _ in (0..6000).take_while(|_| !overlapped.load(SeqCst)) {
            std::thread::sleep(Duration::from_millis(10));
        }
        active.fetch_sub(1, SeqCst);
        observation.diagnostics.extend(overlapped.load(SeqCst).then(|| stray("raced")));
    });
    let failures = Project::passing().run(&racy, Action::Check).unwrap().failures;
    let [failure] = failures.as_slice() else { panic!("{failures:?}") };
    assert_eq!(failure.message, "concurrent analysis of source `own` disagrees with the first");
}

#[test]
fn a_counterexample_that_varies_fails_although_the_snapshot_cannot_see_it() {
    let calls = AtomicUsize::new(0);
    let flaky = planted(|input, observation| {
        if input.files[0].text == SEED {
            observation.claims[0].model =
                vec![("a".into(), calls.fetch_add(1, SeqCst).to_string())];
        }
    });
    let replay = (Rule::Replay, "Add.baseline".to_owned());
    assert_eq!(Project::passing().broken(&flaky, Action::Check), [replay.clone(), replay]);
}

#[test]
fn a_variant_must_agree_with_its_baseline_even_in_an_update() {
    let project = Project::passing();
    let is_wrapped = |input: &Input| input.files[0].text.contains("if (true)");
    let noisy =
        planted(|input, it| it.diagnostics.extend(is_wrapped(input).then(|| stray("dead"))));
    assert_eq!(project.broken(&noisy, Action::Update), [(Rule::Variant, "Add.if-true".into())]);

    let fickle = planted(|input, observation| {
        if is_wrapped(input) {
            observation.claims[0].outcome = Outcome::Refuted;
        }
    });
    let rules = [Rule::Variant, Rule::ExpectedVerdict].map(|it| (it, "Add.if-true".into()));
    assert_eq!(project.broken(&fickle, Action::Update), rules);
}

#[test]
fn silence_is_not_proof() {
    let mute = planted(|input, observation| observation.claims.retain(|_| input.files.len() == 1));
    let broken = Project::passing().broken(&mute, Action::Check);
    assert_eq!(broken[0], (Rule::SupportedUnknown, "OSS0001.baseline OSS0002.baseline".into()));
}

#[test]
fn a_diagnostic_outside_every_method_is_compared_as_the_remainder() {
    let project = Project::passing();
    let noisy = planted(|input, observation| {
        observation.diagnostics.extend((input.files.len() > 1).then(|| stray("hi")));
    });
    let moved = [(Rule::Snapshot, "remainder.baseline".into())];
    assert_eq!(project.broken(&noisy, Action::Check), moved);
    assert_eq!(project.broken(&noisy, Action::Update), []);
    let line = "remainder.baseline|Unknown|NotApplicable|XX01@Warning@none@aGk=\n";
    assert!(project.snapshot("own").ends_with(line));
    assert_eq!(project.broken(&BuiltIn, Action::Check), moved);
}

#[test]
fn a_crash_fails_the_gate_and_an_absent_subject_leaves_it_incomplete() {
    let project = Project::passing();
    let before = project.snapshot("seeds");
    let broken = project.broken(&failing(Failure::Crashed("boom".into())), Action::Update);
    assert_eq!(Vec::from_iter(broken.iter().map(|it| it.0)), [Rule::Crash, Rule::Crash]);
    let absent = project.run(&failing(Failure::Unavailable("no runtime".into())), Action::Update);
    assert!(matches!(absent, Err(Error::Infrastructure(why)) if why.contains("no runtime")));
    assert_eq!(project.snapshot("seeds"), before);
}

#[test]
fn a_subject_without_claims_needs_no_labels_and_no_ratchet() {
    let project = Project::unlabelled();
    let analyzer = |message: &'static str| Planted {
        makes_claims: false,
        fault: move |_: &Input, observation: &mut Observation| {
            observation.diagnostics.push(stray(message));
            Ok(())
        },
    };
    for action in [Action::Import, Action::Update, Action::Check] {
        assert_eq!(project.broken(&analyzer("hi"), action), []);
    }
    assert!(project.snapshot("seeds").contains("Add.baseline|Unknown|NotApplicable|XX01@"));
    assert!(project.snapshot("own").contains("OSS0001.baseline|SilentUnknown|NotApplicable|\n"));
    assert!(!project.0.path().join("ratchets").exists());
    assert_eq!(project.broken(&analyzer("ho"), Action::Check)[0].0, Rule::Snapshot);
}
