//! `--confirm`.

use serde_json::json;

use super::{JSON, MATH, class, each};
use crate::project::{Project, Run};
use crate::setup::Bare;

fn confirm(source: &str, options: &[&str]) -> Run {
    let project = Project::new();
    project.write("A.cs", source).with_dotnet(&[&["check", "A.cs", "--confirm"], options].concat())
}

#[test]
fn a_counterexample_is_run_only_on_request() {
    let run = confirm(MATH, JSON).exits(5);
    assert_eq!(each("confirmation", &run), [json!(null), json!("confirmed")]);
    assert_eq!(each("confirmation", &super::check(MATH, JSON)), [json!(null), json!(null)]);
}

#[test]
fn without_dotnet_the_run_is_incomplete() {
    let machine = Bare::new();
    machine.0.write("A.cs", class("A", ""));
    machine.gates(&["check", "A.cs", "--confirm"]).exits(3).says("--confirm needs .NET");
}

#[test]
fn sources_that_do_not_compile_make_the_run_incomplete() {
    let source = class("A", "static int M() => \"text\";");
    confirm(&source, &[])
        .exits(3)
        .says("the sources do not compile")
        .says("A.cs(2,19): error CS0029");
}
