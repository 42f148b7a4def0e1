//! The SARIF log against its official schema.

use std::fs;

use clap::Parser;
use serde_json::Value;

use crate::check::tests::schema_faults;
use crate::cli::Cli;
use crate::exit::Exit;

/// It calls every claim Proven.
const CREDULOUS: &str = r#"[subject]
kind = 'command'
command = ['echo', '{"version": "2.1.0", "runs": [{"results": []}]}']
unreported = 'Proven'
outcomes = { never = 'Refuted' }"#;

#[test]
fn the_log_passes_the_official_schema_with_and_without_findings() {
    let folder = tempfile::Builder::new().prefix("é [a] #").tempdir().unwrap();
    let config = folder.path().join("gates.toml");
    fs::write(&config, CREDULOUS).unwrap();
    fs::create_dir_all(folder.path().join("corpus/seeds")).unwrap();
    fs::write(folder.path().join("corpus/seeds/A.cs"), "class A { }").unwrap();
    let fails = |line: &str| {
        let words =
            ["gates", "--config", config.to_str().unwrap()].into_iter().chain(line.split(' '));
        let Cli { command, globals } = Cli::try_parse_from(words).unwrap();
        let answer = sharpgate_support::with_workers(1, || command.run(&globals)).unwrap();
        assert_eq!(answer.unwrap().exit, Exit::Failed, "{line}");
    };
    let log = || {
        fails("report");
        let text = fs::read_to_string(folder.path().join("target/gates/findings.sarif")).unwrap();
        serde_json::from_str::<Value>(&text).unwrap()
    };
    let empty = log();
    fails("corpus");
    fails("fuzz --mode negative --seed 1 --cases 1 --size 50 --reduce-attempts 0 --no-dotnet");
    let full = log();
    let results = full["runs"][0]["results"].as_array().unwrap();
    let has_line = |it: &Value| it["locations"][0]["physicalLocation"]["region"].is_object();
    assert!(results.iter().any(has_line) && !results.iter().all(has_line), "{results:?}");
    assert_eq!(schema_faults(vec![empty, full]), [""; 2]);
}
