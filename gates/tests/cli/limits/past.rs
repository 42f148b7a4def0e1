//! Each kind of file, just past its limit. The caps leave no room to read a large one.

use std::fs::File;

use crate::project::{Project, Run};

const SNAPSHOT: &str = "corpus/seeds/expected.canonical.snapshot";
const RATCHET: &str = "ratchets/seeds/unknown-reason-ratchet.json";
const MANIFEST: &str = "corpus/determinism/manifest.toml";
const CONFIG: &str = "[sources.a]\npath = 'a.tar.gz'\n[corpus.suites.a]\nsource = 'a'\nopt-in = true\n\
    [mutations]\nbuild = ['true']\ntest = ['true', '{test}']\nresults = 'libtest'";

fn project() -> Project {
    let project = Project::new();
    project.write("gates.toml", CONFIG).write("corpus/seeds/A.cs", "class A { }");
    project.write(MANIFEST, "[scenarios.a]\ncompilation = 'corpus/seeds'");
    project
}

fn refusal(project: &Project, arguments: &str) -> Run {
    project.capped(20, 640, arguments).exits(2)
}

/// It takes no room on the disk.
fn write_zeros(project: &Project, path: &str, length: u64) {
    File::create(project.write(path, "").path(path)).unwrap().set_len(length).unwrap();
}

#[test]
fn a_file_that_is_one_byte_too_large_is_named_with_its_limit() {
    for (path, mebibytes, arguments) in [
        ("corpus/seeds/A.cs", 16, "check corpus/seeds"),
        ("corpus/seeds/A.cs", 64, "corpus"),
        (".editorconfig", 64, "check corpus/seeds"),
        ("gates.toml", 16, "corpus"),
        (MANIFEST, 16, "determinism record"),
        ("mutations/catalog/a.toml", 16, "mutations --list"),
        (SNAPSHOT, 512, "corpus"),
        (RATCHET, 512, "corpus"),
        ("a.tar.gz", 512, "corpus import --suite a"),
        ("shard.json", 512, "merge shard.json"),
        ("found/finding.json", 512, "repro found"),
    ] {
        let project = project();
        write_zeros(&project, path, (mebibytes << 20) + 1);
        let limit = format!("the file is too large: the limit is {mebibytes} MiB");
        refusal(&project, arguments).says(path.rsplit('/').next().unwrap()).says(&limit);
    }
}

#[test]
#[ignore = "nightly: it reads 448 MiB"]
fn files_that_are_too_large_together_are_refused() {
    let project = project();
    for number in 1..=8 {
        write_zeros(&project, &format!("corpus/seeds/B{number}.cs"), 64 << 20);
    }
    let run = project.capped(20, 1024, "corpus").exits(2);
    run.says("B8.cs: the files up to here pass the limit of 512 MiB");
}

#[test]
fn a_log_that_is_too_large_is_no_crash_of_the_subject() {
    let project = project();
    let command = "['truncate', '--size=536870913', '{sarif}']";
    project.write("gates.toml", format!("[subject]\nkind = 'command'\ncommand = {command}"));
    project.capped(20, 640, "corpus").exits(3).says("the limit is 512 MiB");
}

#[test]
fn endless_nesting_is_refused_with_its_line() {
    let deep = |open: &str| open.repeat(200_000);
    for (path, text, arguments) in [
        ("gates.toml", format!("\na = {}", deep("[")), "corpus"),
        ("gates.toml", format!("\n{}a = 1", deep("a.")), "corpus"),
        (RATCHET, format!("{{\n\"maximumByReason\": {}", deep("{\"a\":")), "corpus"),
        ("shard.json", format!("{{\n\"commit\": {}", deep("[")), "merge shard.json"),
    ] {
        let project = project();
        refusal(project.write(path, text), arguments).says(&format!("{path}:2: "));
    }
}
