//! Git commits and packages. The only programs on the `PATH` of these runs are stand-ins, so no
//! other host is ever asked.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use flate2::{Compression, write::GzEncoder};
use sharpgate_support::sha256_hex;

use super::fixture::*;
use crate::project::{Project, Run};

fn offline(project: &Project, arguments: &str) -> Run {
    let mut command = project.command(&["corpus"]);
    command.args(arguments.split_whitespace()).env("PATH", project.path("bin"));
    command.output().unwrap().into()
}

/// The script sees the project as `$root` and its last argument as `$last`.
fn install(project: &Project, program: &str, script: &str) {
    let root = project.path("");
    let preamble = "PATH=/usr/bin:/bin\nfor last; do :; done\necho \"$*\" >> \"$root/calls\"";
    let path = format!("bin/{program}");
    project
        .write(&path, format!("#!/bin/sh -e\nroot='{}'\n{preamble}\n{script}\n", root.display()));
    fs::set_permissions(project.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The library under a top folder, and then `extra` under exactly that name.
fn archive(extra: &str) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let library = LIBRARY.map(|(path, text)| (format!("own-1.0/{path}"), text));
    for (path, text) in library.into_iter().chain([(extra.to_owned(), "")]) {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(text.len() as u64);
        header.set_cksum();
        builder.append(&header, text.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

/// Returns the project and the pinned hash. The package lies in it as `own.tar.gz`.
fn with_package(registry: &str) -> (Project, String) {
    let (project, bytes) = (Project::new(), archive("own-1.0/README"));
    let hash = sha256_hex(&bytes);
    let pin = format!("{registry} = 'own'\nversion = '1.0'\nsha256 = '{hash}'");
    project.write("gates.toml", real_config(&pin)).write("own.tar.gz", bytes);
    (project, hash)
}

/// The repository lies in the project as `upstream`, and has moved on since the pinned commit.
fn with_repository(url: &str) -> (Project, String) {
    let project = Project::new();
    let commit = project.write_library("upstream").commit_folder("upstream");
    project.write("upstream/src/B.cs", "not C#").commit_folder("upstream");
    project.write("gates.toml", real_config(&format!("git = '{url}'\ncommit = '{commit}'")));
    (project, commit)
}

const DELIVER: &str = r#"cp "$root/own.tar.gz" "$last""#;

#[test]
fn pip_is_given_the_hash_and_is_asked_only_once() {
    let (project, hash) = with_package("pypi");
    let script = format!("cat requirements.txt >> \"$root/calls\"\n{DELIVER}");
    install(&project, "python3", &script);
    offline(&project, "import").exits(0);
    offline(&project, "").exits(0);
    let calls = project.text_of("calls");
    let lines = Vec::from_iter(calls.lines());
    assert!(lines[0].starts_with("-m pip download"), "{calls}");
    assert!(lines[0].contains("--no-deps --no-binary own --require-hashes"), "{calls}");
    assert_eq!(lines[1..], [format!("own==1.0 --hash=sha256:{hash}")]);
}

#[test]
fn npm_runs_no_scripts_and_the_cache_is_checked_on_every_use() {
    let (project, hash) = with_package("npm");
    install(&project, "npm", DELIVER);
    offline(&project, "import").exits(0);
    assert!(project.text_of("calls").starts_with("pack --ignore-scripts own@1.0"));
    project.write(&format!(".cache/sources/{hash}.tar.gz"), archive("own-1.0/OTHER"));
    offline(project.remove("bin"), "").exits(3);
    install(&project, "npm", DELIVER);
    offline(&project, "").exits(0);
    assert_eq!(project.text_of("calls").lines().count(), 2);
}

#[test]
fn an_unreachable_package_is_incomplete_and_can_be_supplied() {
    let (project, _) = with_package("pypi");
    offline(&project, "import --source own=own.tar.gz").exits(0);
    offline(&project, "").exits(3).says("`python3` was not found").says("--source own=PATH");
    install(&project, "python3", "echo 'no route' >&2; exit 1");
    let run = offline(&project, "--format json").exits(3).says("no route");
    assert_eq!(run.json()["status"], "incomplete");
    assert_eq!(project.json_of(EVIDENCE)["status"], "incomplete");
    offline(&project, "--source own=own.tar.gz").exits(0);
    offline(project.write_library("copy"), "--source own=copy").exits(0);
}

#[test]
fn a_wrong_hash_never_passes() {
    let (project, hash) = with_package("pypi");
    project.write_library("copy");
    offline(&project, "import --source own=copy").exits(2).says("nothing shows");
    offline(&project, "import --source own=own.tar.gz").exits(0);

    project.replace("copy/src/B.cs", "2", "3");
    for arguments in ["--source own=copy", "import --source own=copy"] {
        offline(&project, arguments).exits(2).says("the SHA-256 of src/B.cs");
    }
    project.write("own.tar.gz", archive("own-1.0/OTHER"));
    offline(&project, "--source own=own.tar.gz").exits(2).says(&format!("the pin is {hash}"));
    install(&project, "python3", DELIVER);
    offline(&project, "").exits(3).says(&format!("the pin is {hash}"));
    assert_eq!(fs::read_dir(project.path(".cache/sources")).unwrap().count(), 0);
}

#[test]
fn the_evidence_is_unfinished_while_the_gate_runs() {
    let (project, _) = with_package("pypi");
    offline(&project, "import --source own=own.tar.gz").exits(0);
    install(&project, "python3", &format!("cp \"$root/{EVIDENCE}\" \"$root/seen\"\n{DELIVER}"));
    offline(&project, "").exits(0);
    assert_eq!(project.json_of("seen")["status"], "incomplete");
    assert_eq!(project.json_of("seen")["attempt"], project.json_of(EVIDENCE)["attempt"]);
}

#[test]
fn an_archive_that_is_damaged_or_reaches_outside_its_folder_is_refused() {
    let project = Project::new();
    project.write("gates.toml", real_config("path = 'own.tar.gz'"));
    project.write("own.tar.gz", archive("own-1.0/../../Out.cs"));
    offline(&project, "import").exits(2).says("lies outside the archive's folder");
    project.write("own.tar.gz", &archive("own-1.0/README")[..100]);
    offline(&project, "import").exits(2).says("source `own`: own.tar.gz: ");
}

#[test]
fn a_commit_is_read_whatever_is_checked_out_and_is_cached() {
    let (project, commit) = with_repository("upstream");
    offline(&project, "import").exits(0);
    assert_eq!(project.json_of(MANIFEST)["sources"][0]["commit"], commit);
    project.remove(&format!(".cache/sources/{commit}.git/objects/pack"));
    offline(&project, "").exits(0).says("Fetching");

    fs::rename(project.path("upstream"), project.path("clone")).unwrap();
    offline(&project, "").exits(0);
    offline(project.remove(".cache"), "").exits(3).says("--source own=PATH");
    offline(&project, "--source own=clone").exits(0);
    project.write_library("other").write("other/README", "").commit_folder("other");
    offline(&project, "--source own=other").exits(2).says(&format!("cannot read commit {commit}"));
    offline(&project, "--source own=nowhere").exits(2).says("source `own`: nowhere: ");
}

#[test]
fn a_repository_on_another_machine_is_left_to_git() {
    let url = "https://example.invalid/own";
    let (project, commit) = with_repository(url);
    offline(&project, "import").exits(3).says("`git` was not found").says("--source own=PATH");
    install(&project, "git", "");
    offline(&project, "import").exits(3).says("cannot read commit");
    install(&project, "git", r#"cp -R "$root/upstream/.git/objects" "$2""#);
    offline(&project, "import").exits(0);
    assert!(project.text_of("calls").ends_with(&format!("-- {url} {commit}\n")));
    offline(project.remove("bin"), "").exits(0);
}
