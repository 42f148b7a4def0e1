//! `gates fuzz` and `gates merge`. The oracles meet planted faults in the command's unit tests.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::{Project, Run};

/// Small programs and no .NET, to be quick.
fn fuzz(project: &Project, flags: &str) -> Run {
    let line = format!("fuzz --size 300 --no-dotnet --format json {flags}");
    project.gates(&Vec::from_iter(line.split(' ')))
}

fn read(project: &Project, file: &str) -> Value {
    serde_json::from_slice(&fs::read(project.path(file)).unwrap()).unwrap()
}

#[test]
fn a_campaign_needs_no_configuration_and_gives_the_same_bytes_on_any_number_of_workers() {
    let project = Project::new();
    for mode in ["positive", "negative", "metamorphic"] {
        let run =
            |jobs| fuzz(&project, &format!("--mode {mode} --seed 5 --cases 10 --jobs {jobs}"));
        let one = run(1).exits(0);
        assert_eq!(one.stdout, run(3).stdout);
        let json = one.json();
        assert_eq!((&json["cases"], &json["distinct"]), (&json!(10), &json!(10)));
        assert_eq!((&json["findings"], &json["dotnet"]), (&json!([]), &json!(false)));
        assert!(json["counters"]["claims/reached-solver"].as_u64() > Some(5), "{json}");
        let evidence = read(&project, &format!("target/gates/fuzz-{mode}.json"));
        assert_eq!((&evidence["status"], &evidence["cases"]), (&json!("passed"), &json!(10)));
    }
}

#[test]
fn generate_and_repro_make_the_very_programs_of_a_campaign() {
    let project = Project::new();
    let seed = u64::MAX;
    let source = |command: &str, case: u64| {
        let line = format!("{command} --mode negative --seed {seed} --case {case} --size 300");
        let run = project.gates(&Vec::from_iter(line.split(' ').chain(["--format", "json"])));
        run.exits(0).json()["source"].as_str().unwrap().to_owned()
    };
    let campaign = fuzz(&project, &format!("--mode negative --seed {seed} --cases 3")).json();
    let bytes: usize = (0..3).map(|case| source("generate", case).len()).sum();
    assert_eq!(campaign["source_bytes"], bytes);
    assert_eq!(source("repro --no-dotnet", 2), source("generate", 2));
}

#[test]
fn the_report_says_whether_dotnet_took_part() {
    let project = Project::new();
    let flags = ["fuzz", "--mode", "negative", "--seed", "5", "--cases", "4", "--size", "300"];
    project.gates(&[&flags[..], &["--no-dotnet"]].concat()).exits(0).says("Without .NET");
    let mut with_users_cache = project.command(&flags);
    with_users_cache.env("SHARPGATE_CACHE", sharpgate_support::cache_dir().unwrap());
    Run::from(with_users_cache.output().unwrap()).exits(0).says("With .NET SDK");
    let evidence = read(&project, "target/gates/fuzz-negative.json");
    assert_eq!(evidence["counters"]["dotnet/cases"], 1);
}

#[test]
fn a_plan_without_cases_is_refused() {
    let project = Project::new();
    for flags in ["--cases 0", "--seconds 0", "--cases 2 --shard 3/3", "--cases 9 --shard 0/3"] {
        let json = fuzz(&project, &format!("--mode positive --seed 1 {flags}")).exits(2).json();
        assert_eq!(json["status"], "incomplete");
    }
    fuzz(&project, "--mode positive --seed 1").exits(2).says("--cases");
}

#[test]
fn a_run_that_cannot_start_withdraws_the_earlier_pass() {
    let project = Project::new();
    fuzz(&project, "--mode negative --seed 5 --cases 4 --out out").exits(0);
    project.write("fuzz/regressions/broken/finding.json", "{");
    fuzz(&project, "--mode negative --seed 5 --cases 4 --out out").exits(2).says("finding.json:1");
    assert_eq!(read(&project, "out/fuzz-negative.json")["status"], "incomplete");
}

#[test]
fn merged_shards_are_one_run_and_nothing_else_merges() {
    let project = Project::new();
    let plan = "--mode negative --seed 5 --cases 11";
    let whole = fuzz(&project, plan).exits(0);
    fuzz(&project, &format!("{plan} --shard 1/2 --out a")).exits(0);
    let second = fuzz(&project, &format!("{plan} --shard 2/2 --out b")).exits(0);
    let merge = |shards: &[&str]| project.gates(&[&["merge", "--format", "json"], shards].concat());
    assert_eq!(merge(&["b", "a"]).exits(0).stdout, whole.stdout);
    project.write("saved.json", format!("\u{feff}{}", second.stdout.replace('\n', "\r\n")));
    assert_eq!(merge(&["a", "saved.json"]).exits(0).stdout, whole.stdout);

    merge(&["a"]).exits(3).says("shard 2/2 is missing");
    assert_eq!(read(&project, "target/gates/fuzz-negative.json")["status"], "incomplete");
    merge(&["a", "b", "saved.json"]).exits(2).says("are both shard 2/2");
    fuzz(&project, "--mode negative --seed 6 --cases 11 --shard 2/2 --out other");
    merge(&["a", "other"]).exits(2).says("differ in seed");
    merge(&["a", "target"]).exits(2).says("no shard's evidence");
    let edits = [
        ("/cases", json!(6), "altered"),
        ("/status", json!("failed"), "altered"),
        ("/shard/part", json!("1/2"), "altered"),
        ("/shard/tally/programs", json!([]), "altered"),
        ("/binary/sha256", json!("0"), "differ in the gates binary"),
    ];
    for (field, value, refusal) in edits {
        let mut shard = read(&project, "b/fuzz-negative-shard-2-of-2.json");
        *shard.pointer_mut(field).unwrap() = value;
        project.write("edited.json", shard.to_string());
        merge(&["a", "edited.json"]).exits(2).says(refusal);
    }
}

/// The processes that are running, with their parents.
fn processes() -> Vec<(u32, u32)> {
    let parented = fs::read_dir("/proc").unwrap().filter_map(|entry| {
        let stat = fs::read_to_string(entry.ok()?.path().join("stat")).ok()?;
        let parent = stat.rsplit(") ").next()?.split(' ').nth(1)?;
        Some((stat.split(' ').next()?.parse().ok()?, parent.parse().ok()?))
    });
    parented.collect()
}

#[test]
fn ctrl_c_leaves_a_report_and_no_child() {
    let project = Project::new();
    let line = "fuzz --mode negative --seed 5 --seconds 900 --size 300 --jobs 1 --format json";
    let mut command = project.command(&Vec::from_iter(line.split(' ')));
    command.env("SHARPGATE_CACHE", sharpgate_support::cache_dir().unwrap());
    let mut gates = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let is_host = |id: &u32| {
        fs::read(format!("/proc/{id}/cmdline"))
            .is_ok_and(|it| String::from_utf8_lossy(&it).contains("Microsoft.NETCore.App.Ref"))
    };
    let children = loop {
        assert!(gates.try_wait().unwrap().is_none(), "it ended without starting a .NET host");
        let own = processes().into_iter().filter(|&(_, parent)| parent == gates.id());
        let children = Vec::from_iter(own.map(|(id, _)| id));
        if children.iter().any(is_host) {
            break children;
        }
        std::thread::sleep(Duration::from_millis(50));
    };
    let interrupt = format!("kill -s INT {}", gates.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let json = Run::from(gates.wait_with_output().unwrap()).exits(130).json();
    assert_eq!((&json["status"], &json["stopped"]), (&json!("incomplete"), &json!("interrupted")));
    assert_eq!(read(&project, "target/gates/fuzz-negative.json")["stopped"], "interrupted");
    assert!(processes().iter().all(|(id, _)| !children.contains(id)));
}

#[test]
fn frontend_judges_a_source_without_what_is_excluded() {
    let project = Project::new();
    let pin = "path = 'code'\nlicense = 'MIT'\nlicense-file = 'LICENSE'";
    project.write("gates.toml", format!("schema-version = 1\n[sources.own]\n{pin}\n"));
    project.write("code/LICENSE", "MIT");
    project.write("code/A.cs", "class A { int M(byte x) => x + 1; }");
    project.write("code/old/B.cs", "class B {");
    let without = |path: &str| {
        let line = "fuzz --mode frontend --seed 1 --cases 1 --format json --source own --exclude";
        let mut command = project.command(&Vec::from_iter(line.split(' ').chain([path])));
        command.env("SHARPGATE_CACHE", sharpgate_support::cache_dir().unwrap());
        Run::from(command.output().unwrap())
    };
    assert_eq!(without("old").exits(0).json()["counters"]["files/judged"], 1);
    without("A.cs").exits(2).says("old/B.cs:1:");
    without("odl").exits(2).says("--exclude odl");
}

#[test]
fn a_merge_that_can_read_no_shard_withdraws_an_earlier_merge_and_nothing_else() {
    let project = Project::new();
    for flags in ["--mode positive", "--mode negative --shard 1/1 --out a"] {
        fuzz(&project, &format!("{flags} --seed 5 --cases 4")).exits(0);
    }
    let status = |mode| read(&project, &format!("target/gates/fuzz-{mode}.json"))["status"].clone();
    for (shards, negative) in [
        ("missing.json", "incomplete"),
        ("a target", "incomplete"),
        ("b/fuzz-negative-shard-1-of-1.json", "incomplete"),
        ("b/mutations-shard-1-of-1.json", "passed"),
    ] {
        project.gates(&["merge", "a"]).exits(0);
        project.gates(&Vec::from_iter(["merge"].into_iter().chain(shards.split(' ')))).exits(2);
        assert_eq!([status("negative"), status("positive")], [negative, "passed"], "{shards}");
    }
}
