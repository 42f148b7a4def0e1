//! The launcher and the worker, each with the other played by the test. A shell script stands in
//! for the worker's process, so that what passes between them can be altered on the way.

mod artifacts;
mod cache;
mod containment;
mod cores;
mod identifiers;
mod publication;
mod responses;

use std::fs;
use std::path::Path;

use serde_json::Value;
use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_support::{sha256_hex, with_workers};
use sharpgate_verifier::{Options, Outcome};
use sharpgate_worker::{Resources, Run, Settings, serve};

/// A Proven claim, a Refuted one, and one that cannot be judged.
const MIXED: &str = "
    [return: Positive] static int One() => 1;
    [return: Positive] static int Same(int x) => x;
    static async void Later() { [return: Positive] int Local() => 1; }";

fn compile(members: &str) -> Compilation {
    let source =
        format!("using System; using SharpProof.Attributes;\npublic class C {{\n{members}\n}}");
    Compilation::new(vec![parse("input.cs", &source, &[]).unwrap()])
}

/// The script has `file` as `$0`.
fn scripted(script: &str, file: &Path) -> Settings {
    let mut settings = Settings::new("sh");
    settings.worker.1 = vec!["-c".into(), script.into(), file.into()];
    settings.effort.proof_cores = true;
    settings
}

fn launch(members: &str, settings: &Settings) -> Run {
    let verify = || sharpgate_worker::verify(&compile(members), &Options::default(), settings);
    with_workers(1, verify).unwrap()
}

/// What the launcher sends.
fn artifact(members: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    launch(members, &scripted(r#"cat > "$0""#, file.path()));
    fs::read(file).unwrap()
}

fn response(members: &str) -> Vec<u8> {
    serve(&artifact(members), Resources::default()).unwrap()
}

/// What the launcher makes of a worker that writes this, and then runs `ending`.
fn answered(members: &str, response: &[u8], ending: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, response).unwrap();
    launch(members, &scripted(&format!(r#"cat "$0"; {ending}"#), file.path()))
}

fn run(members: &str) -> Run {
    answered(members, &response(members), "exit 0")
}

fn outcomes(run: &Run) -> Vec<Outcome> {
    run.report.claims.iter().map(|claim| claim.outcome).collect()
}

fn json(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

/// Edits a sealed document and gives it a good seal again.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = json(bytes);
    edit(&mut document);
    let [format, version, _] = ["format", "version", "sha256"]
        .map(|key| document.as_object_mut().unwrap().remove(key).unwrap());
    let members = &document.to_string()[1..];
    let sha256 = sha256_hex(members);
    format!("{{\"format\":{format},\"version\":{version},\"sha256\":\"{sha256}\",\n{members}")
        .into()
}

/// The document cut short at many places, and with one bit changed at many others.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let places = (0..bytes.len()).step_by(bytes.len() / 12).chain([bytes.len() - 1]);
    places.flat_map(|at| {
        let mut altered = bytes.to_vec();
        altered[at] ^= 1;
        [bytes[..at].to_vec(), altered]
    })
}

#[track_caller]
fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let text = str::from_utf8(bytes).unwrap();
    assert!(text.contains(old), "no {old} in {text}");
    text.replacen(old, new, 1).into()
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

/// A name for a fault, and how to plant it in a document.
type Planted = (&'static str, fn(&mut Value));
