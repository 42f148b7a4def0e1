//! What is found, in which order, and what comes with it.

use std::process::Command;

use serde_json::json;

use super::{class, listed, metamorph, read};
use crate::planted::PLANTED;
use crate::project::Project;

const FAULTY: &str = r#"using System;
using System.Threading;

// Nothing here is needed to show a fault.
class Bystander { public int Count; }

class C
{
    static int Crash(int x) => Math.Sign(x);

    static int Appear(int x)
    {
        Console.WriteLine("```");
        return Math.Abs(x);
    }

    static void Vanish()
    {
        GC.Collect(0);
        Thread.Sleep(5);
    }

    static double Style(double x) => Math.Floor(x);
}
"#;

#[test]
fn faults_are_ranked_reduced_and_shown_by_plain_csc_and_by_repro() {
    let project = Project::new();
    project.write("my é.cs", format!("\u{feff}{}", FAULTY.replace('\n', "\r\n")));
    project.write("gates.toml", "[inputs]\npaths = [\"my é.cs\"]");
    let report = metamorph(&project, "--rewrites parentheses,temporary,trivia").exits(1).json();
    let expected = [
        "crash PL004 parentheses my é.cs",
        "appeared PL003 parentheses my é.cs",
        "vanished PL002 parentheses my é.cs",
    ];
    assert_eq!(listed(&report["findings"]), expected);
    assert_eq!([&report["folded"], &report["style"]], [1, 1]);
    assert_eq!(
        report["rules_never_fired"],
        json!(["PL004", "PL005", "PL006", "PL008", "PL009", "PL010", "PL011"])
    );
    assert_eq!(report["rewrite_faults"], json!([]));

    let vanished = &report["findings"][2];
    assert_eq!(vanished["line"], 20);
    assert_eq!(vanished["equivalence"]["kind"], "identical-assembly");
    let reduced = "using System.Threading;\n\nclass C\n{\n    static void Vanish()\n    {\n        Thread.Sleep(5);\n    }\n}\n";
    assert_eq!(read(&project, vanished, "baseline/my é.cs"), reduced);
    assert_eq!(read(&project, vanished, "variant/my é.cs"), reduced.replace("(5)", "((5))"));
    let markdown = read(&project, vanished, "report.md");
    assert!(markdown.contains("\n+        Thread.Sleep((5));\n"), "{markdown}");

    let csc = |side: &str| {
        let command = vanished["csc"][side].as_str().unwrap();
        let output = Command::new("sh").args(["-c", command]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).contains("warning PL002")
    };
    assert_eq!([csc("baseline"), csc("variant")], [true, false]);

    let folder = vanished["path"].as_str().unwrap();
    project.with_dotnet(&["repro", folder]).exits(1).says("It reproduces");
    project.write(&format!("{folder}/variant/my é.cs"), reduced);
    project.with_dotnet(&["repro", folder]).exits(0).says("No finding");
}

#[test]
fn a_sound_rule_passes_under_every_rewrite_though_lines_and_messages_change() {
    let project = Project::new();
    project.write("a.cs", class("int y = x + 1; int z = x; GC.Collect(y); GC.Collect(z + 1);"));
    let report = metamorph(&project, "a.cs --all --rules PL001").exits(0).json();
    assert!(report["variants"].as_u64() > Some(30), "{report}");
    assert_eq!(report["rewrite_faults"], json!([]));
    let idle = report["rewrites_never_applied"].as_array().unwrap();
    assert!(
        idle.contains(&json!("alpha-rename-contract-formals")) && !idle.contains(&json!("trivia"))
    );
    let evidence = std::fs::read_to_string(project.path("target/gates/metamorph.json")).unwrap();
    let evidence: serde_json::Value = serde_json::from_str(&evidence).unwrap();
    assert_eq!([&evidence["status"], &evidence["subject"]["name"]], ["passed", "roslyn"]);
    assert!(evidence["inputs"]["a.cs"].is_string(), "{evidence}");
}

#[test]
fn limitations_and_style_rules_show_on_request_and_exemptions_spare_crashes() {
    let project = Project::new();
    project.write("a.cs", FAULTY).write("b.cs", class("Math.Sign((x));"));
    let exemption = |rule| {
        format!(
            "[[metamorph.exemptions]]\nrule = \"{rule}\"\nrewrite = \"paren*\"\nreason = \"by design\"\n"
        )
    };
    project.write("gates.toml", ["PL002", "PL003", "PL004"].map(exemption).concat());
    let arguments = "a.cs b.cs --all --style-rules --rewrites parentheses,temporary";
    let report = metamorph(&project, arguments).exits(1).json();
    let expected = [
        "crash PL004 baseline b.cs",
        "crash PL004 parentheses a.cs",
        "appeared PL007 parentheses a.cs",
        "vanished PL002 temporary a.cs",
    ];
    assert_eq!(listed(&report["findings"]), expected);
    let used = Vec::from_iter((0..3).map(|at| &report["exemptions"][at]["differences"]));
    assert_eq!(used, [1, 1, 0]);
}

#[test]
fn a_rule_that_answers_differently_each_time_fails_and_is_not_blamed_on_a_rewrite() {
    let project = Project::new();
    project.write("a.cs", class("Math.Tan(x);"));
    let report =
        metamorph(&project, "a.cs --rules PL010 --rewrites parentheses,trivia").exits(1).json();
    assert_eq!([&report["unsteady_rules"], &report["findings"]], [&json!(["PL010"]), &json!([])]);
}

#[test]
fn an_analyzer_that_takes_the_host_down_is_a_finding() {
    let project = Project::new();
    project.write("a.cs", "class C { double M(double x) => System.Math.Cbrt(x); }");
    let report = metamorph(&project, "a.cs --rules PL006 --rewrites parentheses").exits(1).json();
    assert_eq!(listed(&report["findings"]), ["crash PL006 parentheses a.cs"]);
    assert_eq!(report["findings"][0]["message"], "Planted.Overflows: it overflowed the stack");
}

#[test]
fn a_variant_that_differs_or_does_not_compile_is_never_blamed_on_the_analyzer() {
    let project = Project::new();
    project.write("a.cs", class("Console.Write(Made.Length); Math.Abs(x);"));
    project.write("b.cs", class("int refused = 0; x = refused;"));
    project.write("csc.rsp", format!("-analyzer:\"{}\"", PLANTED.display()));
    let arguments = "a.cs b.cs --csc @csc.rsp --rewrites parentheses";
    let report = metamorph(&project, arguments).exits(0).json();
    let problem = |at: usize| report["rewrite_faults"][at]["problem"].as_str().unwrap();
    assert!(problem(0).starts_with("C.M gives "), "{report}");
    assert!(problem(1).contains("does not compile") && problem(1).contains("CS1029"), "{report}");
    assert_eq!(report["variants"].as_u64().unwrap() + 1, report["sites"]);
}
