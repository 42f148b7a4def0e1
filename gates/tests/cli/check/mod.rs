//! `gates check`.

mod analyzer_config;
mod bad_input;
mod confirm;
mod discovery;
mod encodings;
mod in_build;
mod policies;
mod resources;
mod sarif;
mod statistics;
mod verdicts;

use serde_json::Value;

use crate::project::{Project, Run};

/// `Abs` is wrong for exactly one input.
const MATH: &str = "\
using SharpProof.Attributes;

public static class Numbers
{
    public static int Max(int a, int b)
    {
        Contract.Ensures(Contract.Result<int>() >= a);
        return a > b ? a : b;
    }

    public static int Abs(int x)
    {
        Contract.Ensures(Contract.Result<int>() >= 0);
        return x < 0 ? -x : x;
    }
}
";

/// A file with one class, which has `members` on its second line.
fn class(name: &str, members: &str) -> String {
    format!("using SharpProof.Attributes; public static class {name} {{\n{members}\n}}\n")
}

/// A method that claims `condition`.
fn ensuring(condition: &str) -> String {
    format!("public static void M() {{ Contract.Ensures({condition}); }}")
}

/// Checks a lone `A.cs`.
fn check(source: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Project::new().write("A.cs", source).gates(&[&["check", "A.cs"], options].concat())
}

const JSON: &[&str] = &["--format", "json"];

/// One field of every claim.
fn each(field: &str, run: &Run) -> Vec<Value> {
    run.json()["claims"].as_array().unwrap().iter().map(|claim| claim[field].clone()).collect()
}

/// Each as `ID:Severity:line`.
fn diagnostics(run: &Run) -> String {
    let shown =
        |it: &Value| format!("{}:{}:{}", it["id"], it["severity"], it["line"]).replace('"', "");
    Vec::from_iter(run.json()["diagnostics"].as_array().unwrap().iter().map(shown)).join(" ")
}
