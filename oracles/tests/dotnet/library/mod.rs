//! `csharp/library` against the library that it describes.

mod behaviour;
mod effects;
mod shape;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_oracles::dotnet::{Call, Execution, Options, Value};

fn compile(source: &str) -> Compilation {
    Compilation::new(vec![parse("Rows.cs", source, &[]).unwrap()])
}

fn on_dotnet(source: &str, calls: Vec<Call>) -> Vec<Execution> {
    crate::run(source, calls, Options { debug: true, ..Options::default() }).debug
}

fn returned_text(execution: &Execution) -> String {
    match crate::returned(execution) {
        Value::String(units) => String::from_utf16(&units).unwrap(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
