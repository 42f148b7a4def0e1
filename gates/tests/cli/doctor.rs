//! `gates doctor`, and with it the search for an SDK.

use serde_json::Value;
use sharpgate_oracles::dotnet::Sdk;

use crate::project::Run;
use crate::setup::Bare;

/// The names of the components that are not in order.
fn missing(run: &Run) -> Vec<Value> {
    let document = run.json();
    let components = document["components"].as_array().unwrap().iter();
    components.filter(|it| it["ok"] == false).map(|it| it["name"].clone()).collect()
}

#[test]
fn it_names_everything_that_is_missing() {
    let machine = Bare::new();
    let mut command = machine.command(&["doctor", "--format", "json"]);
    command.env("SHARPGATE_CACHE", machine.0.write("file", "").path("file"));
    let run = Run::from(command.output().unwrap()).exits(3).says("gates setup");
    assert_eq!(missing(&run), ["pip", "cache", "sdk", "host"]);
    assert_eq!(run.json()["components"][0]["detail"], sharpgate_z3::loaded_version());
}

#[test]
fn it_says_why_an_sdk_is_unusable() {
    let machine = Bare::new();
    let cases = [
        (
            "echo '9.0.300 [/nowhere/sdk]'; echo '8.0.1000 [/nowhere/sdk]'",
            "too old: its newest SDK is 9.0.300",
        ),
        (
            "echo '9.0.300 [/nowhere/sdk]'; echo '10.0.100 [/nowhere/sdk]'",
            "is broken: /nowhere/shared",
        ),
        ("true", "has no SDK"),
        ("echo no libhostfxr >&2; exit 1", "no libhostfxr"),
    ];
    for (script, problem) in cases {
        machine.tool("bin/dotnet", script);
        machine.gates(&["doctor"]).exits(3).says("(from PATH)").says(problem);
    }
}

#[test]
fn it_passes_over_a_stale_dotnet_root_and_ignores_the_users_runtime_settings() {
    let machine = Bare::new();
    machine.tool("bin/dotnet", r#"exec "$sdk/dotnet" "$@""#);
    machine.tool("bin/python3", "echo pip 25");
    let mut command = machine.command(&["doctor", "--format", "json"]);
    // The shared cache saves compiling the host once more.
    command.env("SHARPGATE_CACHE", sharpgate_support::cache_dir().unwrap());
    command.env("DOTNET_ROOT", machine.0.path("gone")).env("DOTNET_STARTUP_HOOKS", "missing.dll");
    let run =
        Run::from(command.output().unwrap()).exits(0).says("(from DOTNET_ROOT) does not exist");
    assert!(missing(&run.says(&Sdk::find().unwrap().version).says("from PATH")).is_empty());
}
