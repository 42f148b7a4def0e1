//! Whole campaigns against the real verifier with a fault planted in its answers.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use sharpgate_oracles::dotnet::Sdk;
use sharpgate_oracles::subject::{
    BuiltIn, Claim, ClaimKind, Failure, Identity, Input, Observation, Outcome, Subject,
};
use tempfile::TempDir;

use super::campaign::Campaign;
use super::finding::Stored;
use super::plan::{Extent, Generation, ModeName, Plan, Shard};
use super::report::Report;
use super::setting::Setting;
use super::tally::{Listed, Tally};
use crate::exit::Exit;

/// Spoils the answers to a source text.
type Fault = fn(&str, &mut Vec<Claim>) -> Result<(), Failure>;

struct Faulty(Fault);

impl Subject for Faulty {
    fn identity(&self) -> Identity {
        BuiltIn.identity()
    }

    fn makes_claims(&self) -> bool {
        true
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let mut observation = BuiltIn.observe(input)?;
        self.0(&input.files[0].text, &mut observation.claims)?;
        Ok(observation)
    }
}

const NO_FAULT: Fault = |_, _| Ok(());

/// It needs a `^`, so a reduction has something to keep.
const PROVES_WITH_XOR: Fault = |text, claims| {
    if text.contains('^') { answer(claims, Outcome::Proven, None) } else { Ok(()) }
};

fn answer(claims: &mut [Claim], outcome: Outcome, reason: Option<&str>) -> Result<(), Failure> {
    for claim in claims {
        (claim.outcome, claim.reason) = (outcome, reason.map(str::to_owned));
    }
    Ok(())
}

struct Rig {
    setting: Setting,
    plan: Plan,
    _out: TempDir,
}

impl Rig {
    fn new(mode: &str, fault: Fault) -> Self {
        let out = tempfile::tempdir().unwrap();
        let (root, subject) = (out.path().to_owned(), Box::new(Faulty(fault)));
        let setting = Setting { config: None, out: root.clone(), root, subject, sdk: None };
        let generation = Generation::new(ModeName::try_from(mode.to_owned()).unwrap(), 1, 300);
        let plan = Plan {
            generation,
            extent: Extent::Cases(12),
            reduce_attempts: 0,
            until_finding: false,
        };
        Self { setting, plan, _out: out }
    }

    fn run(&self) -> Report {
        Campaign::new(&self.setting, &self.plan, None).run(&[], None).unwrap()
    }

    fn replay(&self, finding: &Listed) -> Vec<Listed> {
        self.setting.with_tools(|tools| stored(finding).replay(tools)).unwrap()
    }
}

fn stored(finding: &Listed) -> Stored {
    Stored::read(Path::new(finding.path.as_ref().unwrap())).unwrap()
}

#[track_caller]
fn found<'r>(report: &'r Report, signature: &str) -> &'r Listed {
    assert_eq!(report.exit(), Exit::Failed, "looking for {signature} ({:?})", report.stopped);
    let finding = report.findings.iter().find(|it| it.signature.starts_with(signature));
    finding.unwrap_or_else(|| panic!("no {signature} among {:#?}", report.findings))
}

#[track_caller]
fn assert_finds(mode: &str, signature: &str, fault: Fault) {
    let report = Rig::new(mode, fault).run();
    assert!(!found(&report, signature).unstable);
    assert_eq!(report.cases, 12, "the campaign goes on");
}

#[test]
fn a_wrong_proven_is_reduced_replays_and_goes_with_its_fault() {
    let mut rig = Rig::new("negative", PROVES_WITH_XOR);
    rig.plan.reduce_attempts = 500;
    rig.setting.sdk = Some(Sdk::find().expect("`gates setup` has been run"));
    let report = rig.run();
    let finding = found(&report, "wrong-proven/postcondition");
    assert!(finding.reduced && finding.confirmed_on_dotnet, "{finding:?}");
    let source = stored(finding).source();
    assert!(source.contains('^') && source.lines().count() <= 15, "{source}");

    rig.setting.sdk = None;
    assert_eq!(rig.replay(finding)[0].signature, finding.signature);
    assert_eq!(Rig::new("negative", NO_FAULT).replay(finding), []);
}

#[test]
#[ignore = "it runs each candidate on .NET, so workflows/nightly runs it"]
fn a_sketch_is_reduced_stored_and_replayed() {
    let mut rig = Rig::new("observed", |_, claims| answer(claims, Outcome::Refuted, None));
    (rig.plan.extent, rig.plan.reduce_attempts) = (Extent::Cases(1), 40);
    rig.setting.sdk = Some(Sdk::find().expect("`gates setup` has been run"));
    let report = rig.run();
    let finding = found(&report, "wrong-refuted/postcondition");
    assert!(finding.reduced && finding.lines <= Some(10), "{}", stored(finding).source());
    assert!(rig.replay(finding).iter().any(|it| it.signature == finding.signature));
    rig.setting.subject = Box::new(BuiltIn);
    assert_eq!(rig.replay(finding), []);
}

#[test]
fn a_campaign_can_end_with_its_first_finding() {
    let mut rig = Rig::new("positive", |_, claims| answer(claims, Outcome::Refuted, None));
    rig.plan.until_finding = true;
    let report = sharpgate_support::with_workers(1, || rig.run()).unwrap();
    found(&report, "wrong-refuted/");
    assert_eq!(report.cases, rig.plan.generation.mode.batch() as u64);
}

#[test]
fn a_wrong_refuted_is_found() {
    assert_finds("positive", "wrong-refuted/", |_, claims| answer(claims, Outcome::Refuted, None));
}

#[test]
fn unknown_inside_the_subset_is_found() {
    assert_finds("positive", "imprecise/UnsupportedBody", |_, claims| {
        answer(claims, Outcome::Unknown, Some("UnsupportedBody"))
    });
}

#[test]
fn a_counterexample_that_breaks_nothing_is_found() {
    assert_finds("negative", "wrong-counterexample/", |_, claims| {
        claims.iter_mut().for_each(|claim| claim.model.clear());
        Ok(())
    });
}

#[test]
fn each_claim_needs_exactly_one_answer() {
    assert_finds("positive", "missing-claim/", |_, claims| {
        claims.pop();
        Ok(())
    });
    assert_finds("negative", "duplicate-claim/", |_, claims| {
        claims.extend(claims.last().cloned());
        Ok(())
    });
    assert_finds("metamorphic", "unexpected-claim/", |_, claims| {
        let kind = ClaimKind::EffectContract;
        claims.extend(claims.last().cloned().map(|claim| Claim { kind, ..claim }));
        Ok(())
    });
}

#[test]
fn crashes_are_grouped_whatever_numbers_they_name() {
    let crashes: Fault = |text, _| Err(Failure::Crashed(format!("bad index {}", text.len())));
    let report = Rig::new("positive", crashes).run();
    assert_eq!((found(&report, "crash/bad-index").count, report.findings.len()), (12, 1));
    assert_finds("negative", "panic/planted", |text, _| {
        assert!(!text.contains('^'), "planted");
        Ok(())
    });
}

#[test]
fn an_outcome_that_hangs_on_spelling_is_blamed_on_its_rewrite() {
    let rig = Rig::new("metamorphic", |text, claims| {
        if text.contains("Renamed") { answer(claims, Outcome::Unknown, None) } else { Ok(()) }
    });
    let report = rig.run();
    let finding = found(&report, "changed/");
    assert!(finding.signature.ends_with("-to-Unknown/rename"), "{finding:?}");
    let variant = stored(finding).folder.join("variant.cs");
    assert!(std::fs::read_to_string(variant).unwrap().contains("Renamed"));
}

#[test]
fn a_spent_budget_is_no_finding_and_no_pass() {
    for mode in ["positive", "negative", "metamorphic"] {
        let spends: Fault = |_, claims| answer(claims, Outcome::Unknown, Some("ResourceLimit"));
        let report = Rig::new(mode, spends).run();
        assert_eq!((report.exit(), report.discarded), (Exit::Failed, 12));
        assert_eq!(report.findings, []);
        assert!(report.discards["resource-limit"] > 6, "{:?}", report.discards);
    }
}

#[test]
fn too_few_useful_cases_fail_and_repeats_warn() {
    let report = |discarded: u64| {
        let tally = Tally {
            sizes: [(900, 100)].into(),
            programs: (0..60).collect(),
            discards: [("left-unknown".to_owned(), discarded)].into(),
            ..Tally::default()
        };
        Report::new(&Rig::new("positive", NO_FAULT).plan, None, [].into(), tally, Vec::new(), None)
    };
    assert_eq!((report(50).exit(), report(51).exit()), (Exit::Passed, Exit::Failed));
    assert!(report(0).warnings[0].contains("40 of 100 were repeats"));
}

#[test]
fn a_subject_that_goes_away_leaves_an_incomplete_report() {
    let report = Rig::new("positive", |_, _| Err(Failure::Unavailable("gone".to_owned()))).run();
    assert_eq!(report.exit(), Exit::Incomplete);
    assert!(report.stopped.unwrap().contains("gone"));
}

#[test]
fn a_pinned_finding_that_is_back_fails_the_campaign() {
    let mut rig = Rig::new("negative", PROVES_WITH_XOR);
    let pinned = [stored(found(&rig.run(), "wrong-proven/"))];
    rig.plan.extent = Extent::Cases(1);
    let report = Campaign::new(&rig.setting, &rig.plan, None).run(&pinned, None).unwrap();
    assert!(found(&report, "wrong-proven/").pinned);
    assert_eq!(report.regressions, 1);
}

#[test]
fn shards_keep_the_findings_that_one_run_keeps() {
    let rig = Rig::new("negative", PROVES_WITH_XOR);
    let mut tally = Tally::default();
    for number in [3, 1, 2] {
        let campaign = Campaign::new(&rig.setting, &rig.plan, Some(Shard { number, of: 3 }));
        let json = serde_json::to_string(&campaign.run(&[], None).unwrap()).unwrap();
        tally.merge(serde_json::from_str::<Report>(&json).unwrap().shard.unwrap().tally);
    }
    let merged = Campaign::new(&rig.setting, &rig.plan, None).conclude(tally, None).unwrap();
    assert!(found(&merged, "wrong-proven/postcondition").count > 1);
    assert_eq!(merged, rig.run());
}

#[test]
fn a_finding_that_does_not_come_again_is_labelled_unstable() {
    static HAS_CRASHED: AtomicBool = AtomicBool::new(false);
    let mut rig = Rig::new("positive", |_, _| match HAS_CRASHED.swap(true, SeqCst) {
        false => Err(Failure::Crashed("once".to_owned())),
        true => Ok(()),
    });
    rig.plan.extent = Extent::Cases(1);
    assert!(found(&rig.run(), "crash/once").unstable);
}

#[test]
fn a_reduction_that_is_cut_short_leaves_its_best_on_disk() {
    static ANSWERS_LEFT: AtomicUsize = AtomicUsize::new(usize::MAX);
    let mut rig = Rig::new("negative", |text, claims| {
        let spent = ANSWERS_LEFT.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1));
        spent.map_err(|_| Failure::Unavailable("gone".to_owned()))?;
        PROVES_WITH_XOR(text, claims)
    });
    rig.plan.extent = Extent::Cases(1);
    let report = rig.run();
    let finding = found(&report, "wrong-proven/postcondition");
    let whole = stored(finding).source();
    ANSWERS_LEFT.store(10, SeqCst);
    rig.setting.with_tools(|tools| stored(finding).reduce(500, &rig.setting, tools)).unwrap_err();
    let best = stored(finding).source();
    assert!(best.len() < whole.len() && best.contains('^'), "{best}");
}

#[test]
fn the_report_sets_expected_against_observed_verdicts() {
    let mut rig = Rig::new("negative", |_, claims| answer(claims, Outcome::Proven, None));
    rig.plan.extent = Extent::Cases(1);
    let counters = &serde_json::to_value(rig.run()).unwrap()["counters"];
    assert!(counters["verdicts/postcondition/false/Proven"].as_u64() > Some(0), "{counters}");
}
