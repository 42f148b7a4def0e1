//! The `differential` mode. A fault is planted by giving the other legs a source that the
//! evaluator's tree does not print to.

use sharpgate_generators::program::tree::{Method, Tree};
use sharpgate_generators::program::{Input, Origin, Program};
use sharpgate_oracles::differential::Differential;
use sharpgate_oracles::dotnet::Host;
use sharpgate_oracles::fuzz::{Judgement, Mode, Tools, Trial, Verdict};
use sharpgate_oracles::subject::BuiltIn;

const MODE: Differential = Differential { solves: true };
const THROW: &str = "throw new System.InvalidOperationException();";

fn judge(mode: &Differential, trials: &[Trial], host: Option<&mut Host>) -> Vec<Judgement> {
    mode.judge(trials, &mut Tools { subject: &BuiltIn, host }).unwrap()
}

fn generated() -> Vec<Trial> {
    (0..12).map(|case| Trial::generate(&MODE, 1, case, 600)).collect()
}

/// The evaluator runs an empty method, and the other legs this.
fn planted(body: &str, members: &str) -> [Trial; 1] {
    let empty = Program::new(Tree { methods: vec![Method::default()], ..Tree::default() }).unwrap();
    let origin = Origin { seed: 0, stream: 0, case: 0 };
    let mut trial = Trial::restore(&MODE, origin, empty, &[Input::default()]);
    trial.case.source =
        format!("public static class P {{ public static void Run() {{ {body} }} {members} }}");
    [trial]
}

fn signatures(judgements: &[Judgement]) -> Vec<&str> {
    judgements.iter().flat_map(Judgement::findings).map(|finding| &*finding.signature).collect()
}

fn total(judgements: &[Judgement], counter: &str) -> u64 {
    judgements.iter().filter_map(|judgement| judgement.counters.get(counter)).sum()
}

#[test]
fn every_leg_decides_generated_programs_and_they_agree() {
    let judgements = judge(&MODE, &generated(), Some(&mut crate::host()));
    assert_eq!(signatures(&judgements), [""; 0]);
    for leg in ["dotnet", "interpreter", "z3"] {
        assert!(total(&judgements, &format!("{leg}/agreed")) >= 20, "{leg}");
    }
}

#[test]
fn a_wrong_value_is_found_by_each_of_the_verifiers_legs() {
    let mut trials = generated();
    for trial in &mut trials {
        trial.case.source = trial.case.source.replace(" ^ ", " | ").replace(" + ", " ^ ");
    }
    let judgements = judge(&MODE, &trials, None);
    let found = signatures(&judgements);
    assert!(found.contains(&"interpreter/outcome") && found.contains(&"z3/outcome"), "{found:?}");
}

#[test]
fn a_write_that_should_not_happen_is_found_in_the_final_state() {
    let mut trials = (0..).map(|case| Trial::generate(&MODE, 1, case, 600));
    let is_integer =
        |(_, ty): &(usize, sharpgate_generators::program::Type)| ty.integer().is_some();
    let (mut trial, (id, _)) = trials
        .find_map(|trial| {
            let field = trial.case.program.mutable_statics().find(is_integer)?;
            let plain = judge(&MODE, std::slice::from_ref(&trial), None);
            (total(&plain, "z3/agreed") > 0 && trial.case.returned == trial.case.inputs.len())
                .then_some((trial, field))
        })
        .unwrap();
    // The entry becomes a wrapper, which writes once the result is known.
    let entry = trial.case.program.entry();
    let names: Vec<_> = entry.parameters.iter().map(|it| format!("v{}", it.variable)).collect();
    let head = trial.case.source.lines().find(|line| line.contains(" Run(")).unwrap();
    let head = &head[..=head.find(')').unwrap()];
    let wrapper = format!("{head} {{ var r = Old({}); S{id}++; return r; }}\n", names.join(", "));
    trial.case.source = trial.case.source.replace(head, &(wrapper + &head.replace("Run(", "Old(")));
    let judgements = judge(&MODE, &[trial], None);
    assert_eq!(signatures(&judgements)[..2], ["interpreter/state", "z3/state"]);
}

#[test]
fn a_loop_is_searched_and_its_proof_must_cover_the_real_run() {
    let judged = |body: &str| judge(&MODE, &planted(body, ""), None);
    let looping = "for (int i = 0; i < 3; i++) { }";
    let sound = judged(looping);
    assert_eq!((total(&sound, "z3/agreed"), total(&sound, "z3-covers/agreed")), (1, 1));
    assert_eq!(
        signatures(&judged(&format!("{looping} {THROW}"))),
        ["interpreter/outcome", "z3/outcome", "z3-covers/excluded"]
    );
    let long = judged("for (int i = 0; i < 1000; i++) { }");
    assert_eq!((total(&long, "z3/undecided-cut"), total(&long, "z3/agreed")), (1, 0));
}

#[test]
fn the_z3_leg_can_be_left_out() {
    let judgements = judge(&Differential { solves: false }, &planted(THROW, ""), None);
    assert_eq!(signatures(&judgements), ["interpreter/outcome"]);
}

#[test]
fn what_no_leg_decides_is_neither_agreement_nor_a_finding() {
    let judgements = judge(&MODE, &planted("System.Action a = null; a();", ""), None);
    assert_eq!(judgements[0].verdict, Verdict::Discarded("undecided".to_owned()));
    assert_eq!(total(&judgements, "interpreter/undecided-stuck"), 1);
    assert_eq!(total(&judgements, "z3/undecided-gap"), 1);
}

#[test]
fn a_difference_that_only_the_jit_makes_is_listed_and_is_no_finding() {
    let when_optimised = format!(
        "if (!System.Reflection.CustomAttributeExtensions.GetCustomAttribute\
         <System.Diagnostics.DebuggableAttribute>(typeof(P).Assembly).IsJITOptimizerDisabled) {THROW}"
    );
    let judgements = judge(&MODE, &planted(&when_optimised, ""), Some(&mut crate::host()));
    assert_eq!((signatures(&judgements), total(&judgements, "jit-bugs/case-0")), (vec![], 1));
}

#[test]
fn a_difference_from_dotnet_names_its_suspect() {
    // Only the debug build's IL starts with a `nop`.
    let in_release = format!(
        "if (typeof(P).GetMethod(\"Run\").GetMethodBody().GetILAsByteArray()[0] != 0) {THROW}"
    );
    // The interpreter starts at the method's body, so only .NET meets this.
    let initializer = format!("static P() {{ {THROW} }}");
    let rows = [
        (THROW, "", "evaluator/outcome"),
        (&in_release, "", "dotnet/builds-differ"),
        ("", &initializer, "dotnet/against-specification/outcome"),
        ("missing();", "", "dotnet/does-not-compile/CS0103"),
    ];
    for (body, members, expected) in rows {
        let judgements = judge(&MODE, &planted(body, members), Some(&mut crate::host()));
        assert_eq!(signatures(&judgements), [expected]);
        assert!(judgements[0].findings()[0].needs_dotnet);
    }
}
