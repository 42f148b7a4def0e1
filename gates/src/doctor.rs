//! `gates doctor`: tries each thing that the gates rely on, and says what is missing.

use std::fs;
use std::process::Command;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use sharpgate_oracles::dotnet::{Call, Host, Options, Outcome, Program, Sdk, Value};
use sharpgate_support::{CACHE_VARIABLE, cache_dir, process};

use crate::exit::Exit;
use crate::output::Answer;

/// What was found, or what is wrong and how to mend it.
type Finding = Result<String, String>;

#[derive(Serialize)]
struct Component {
    name: &'static str,
    ok: bool,
    detail: String,
}

pub(crate) fn run() -> Answer {
    let sdk = Sdk::find();
    let findings = [
        ("z3", Ok(sharpgate_z3::loaded_version().to_owned())),
        ("pip", pip()),
        ("cache", cache()),
        ("sdk", sdk.as_ref().map(describe).map_err(ToString::to_string)),
        ("host", sdk.as_ref().map_or_else(|_| Err("it needs the SDK".to_owned()), host)),
    ];
    let components = findings.map(|(name, finding)| {
        let ok = finding.is_ok();
        let (Ok(detail) | Err(detail)) = finding;
        Component { name, ok, detail }
    });
    let line = |Component { name, ok, detail }: &Component| {
        let detail = detail.replace('\n', &format!("\n{:15}", ""));
        format!("{name:6} {:7} {detail}\n", if *ok { "ok" } else { "missing" })
    };
    let all_ok = components.iter().all(|component| component.ok);
    let exit = if all_ok { Exit::Passed } else { Exit::Incomplete };
    let text: String = components.iter().map(line).collect();
    Answer::new(exit, &json!({ "components": components }), text)
}

fn pip() -> Finding {
    let mut command = Command::new("python3");
    command.args(["-m", "pip", "--version"]);
    let problem = match process::run(&mut command, b"", Duration::from_secs(60), Default::default())
    {
        Ok(output) if output.succeeded() => return Ok(output.stdout.text().trim().to_owned()),
        Ok(output) => format!("`python3 -m pip` {}", output.ending),
        Err(cause) => cause.to_string(),
    };
    Err(format!("{problem}; install Python 3 and pip, which obtain Z3 and pinned sources"))
}

fn cache() -> Finding {
    let folder = cache_dir().map_err(|cause| cause.to_string())?;
    match fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)) {
        Ok(_) => Ok(folder.display().to_string()),
        Err(cause) => {
            Err(format!("cannot write in {}: {cause}; set {CACHE_VARIABLE}", folder.display()))
        }
    }
}

fn describe(sdk: &Sdk) -> String {
    let passed_over: String =
        sdk.passed_over.iter().map(|unusable| format!("\n  passed over: {unusable}")).collect();
    format!("{} in {}, from {}{passed_over}", sdk.version, sdk.root.display(), sdk.origin)
}

fn host(sdk: &Sdk) -> Finding {
    let mut host = Host::start(sdk).map_err(|error| error.to_string())?;
    let trial = Program {
        source: "class C { static int Twice(int x) => 2 * x; }".to_owned(),
        calls: vec![Call::with_values("C", "Twice", vec![Value::int(21)])],
    };
    let result =
        host.run(&[trial], Options::BOTH_BUILDS).map_err(|error| error.to_string())?.remove(0);
    match result.map(|mut ran| ran.release.remove(0).outcome) {
        Ok(outcome) if outcome == Outcome::Returned(Some(Value::int(42))) => {
            Ok(host.assembly().display().to_string())
        }
        Ok(outcome) => Err(format!("a trial program gave {outcome:?}")),
        Err(failure) => Err(format!("a trial program {failure}")),
    }
}
