//! Ten times the usual size. Each cap on time is several times what a debug build takes.

use crate::project::Project;

const USING: &str = "using SharpProof.Attributes;\n";

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
#[ignore = "nightly: it judges 5,000 cases twice"]
fn a_corpus_of_five_thousand_cases() {
    let project = Project::with_seeds();
    let seed = project.text_of("corpus/seeds/Good.cs");
    for number in 0..700 {
        project.write(&format!("corpus/seeds/S{number}.cs"), format!("{seed}// {number}\n"));
    }
    let names = repeat(700, |number| format!("S{number} "));
    project.corpus(&format!("label {names} --verdict Proven --reason tested")).exits(0);
    project.capped(240, 1280, "corpus --update").exits(0);
    let report = project.capped(240, 1280, "corpus --format json").exits(0).json();
    assert!(report["cases"]["synthetic"].as_u64() >= Some(5000), "{}", report["cases"]);
}

#[test]
#[ignore = "nightly: it verifies 300,000 lines"]
fn a_project_of_three_hundred_thousand_lines() {
    let project = Project::new();
    for file in 0..1500 {
        let methods = repeat(20, |number| {
            let steps = repeat(6, |step| format!("x ^= C{}.Key + {step};\n", file / 2));
            format!("[EnforcePure] public static int M{number}(int x)\n{{\n{steps}return x;\n}}\n")
        });
        let class = format!("class C{file} {{ public const int Key = {file};\n{methods}}}\n");
        project.write(&format!("src/C{file}.cs"), format!("{USING}{class}"));
    }
    project
        .capped(300, 2048, "check src")
        .exits(0)
        .says("30000 claims in 1500 files: 30000 proven");
}

#[test]
#[ignore = "nightly: it takes ten seconds"]
fn a_class_of_twelve_thousand_initializers() {
    let constants = repeat(6000, |number| format!("static int a{number} = 1;\n"));
    let calls = repeat(6000, |number| format!("static int b{number} = Positive(1);\n"));
    let callee = "static int Positive(int x) { Contract.Requires(x > 0); return x; }";
    let project = Project::new();
    project.write("A.cs", format!("{USING}class C {{ {callee} {constants} {calls} }}"));
    project.capped(40, 1024, "check A.cs").exits(0).says("6000 proven");
}

#[test]
#[ignore = "nightly: it takes ten seconds"]
fn a_file_of_twelve_thousand_pragmas() {
    let methods = repeat(6000, |number| {
        let method = format!("[EnforcePure] int M{number}() => Unseen.Call();");
        format!("#pragma warning disable CS0618\n{method}\n#pragma warning restore CS0618\n")
    });
    let project = Project::new();
    project.write("A.cs", format!("{USING}class C {{\n{methods}}}"));
    project.capped(40, 1024, "check A.cs").exits(0).says("6000 unknown");
}
