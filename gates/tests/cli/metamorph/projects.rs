//! Compilations that are too large to analyse whole for each variant.

use super::{class, listed, metamorph, read};
use crate::project::Project;

fn filler(number: usize) -> String {
    let method = |at| format!("    public static int F{at}(int x) {{ return x + {at}; }}\n");
    format!("class Filler{number}\n{{\n{}}}\n", String::from_iter((0..60).map(method)))
}

#[test]
fn sweeps_find_what_the_budget_and_the_member_do_not_reach() {
    let project = Project::new();
    for number in 0..4 {
        project.write(&format!("lib/Filler{number}.cs"), filler(number));
    }
    project.write("lib/Store.cs", "class Store { public static int Spare = 1; }\n");
    project.write("lib/Reader.cs", "class Reader { int Get() { return Store.Spare; } }\n");
    project.write("lib/Quiet.cs", class("Math.Abs(Filler2.F7(x));"));
    let report = metamorph(&project, "lib --budget 1 --rewrites parentheses").exits(1).json();
    let expected =
        ["appeared PL003 parentheses lib/Quiet.cs", "appeared PL009 parentheses lib/Store.cs"];
    assert_eq!(listed(&report["findings"]), expected);
    assert_eq!([&report["variants"], &report["sweeps"]], [2, 1]);
    let (near, far) = (&report["findings"][0], &report["findings"][1]);
    assert_eq!(read(&project, near, "baseline/Filler2.cs").matches("static").count(), 1);
    assert!(read(&project, far, "variant/Reader.cs").contains("return (Store.Spare);"));
    assert!(near["lines"].as_u64() < Some(16) && far["lines"] == 2, "{report}");
}

#[test]
fn a_member_alone_shows_a_fault_and_the_pair_keeps_its_options() {
    let project = Project::new();
    project.write("lib/.editorconfig", "[deep/*.cs]\nplanted.word = only");
    project.write("literals.txt", "literals");
    let padding = format!("// {}\n", "é".repeat(5000));
    let source =
        "class C { void A() { Beep(1); } void B() { Beep(2); } void Beep(int odd) { _ = odd; } }";
    project.write("lib/deep/C.cs", padding + source);
    let arguments =
        "lib --additional-file literals.txt --rules PL008,PL011 --rewrites parentheses,escaped";
    let report = metamorph(&project, arguments).exits(1).json();
    assert_eq!(
        listed(&report["findings"]),
        ["appeared PL011 escaped lib/deep/C.cs", "vanished PL008 parentheses lib/deep/C.cs"]
    );
    assert_eq!(report["findings"][1]["stands_alone"], true);
}
