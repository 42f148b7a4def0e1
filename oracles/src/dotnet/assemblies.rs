//! Our C# assemblies: embedded as source, compiled on first use, and cached by content.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use sharpgate_support::{Scratch, process, sha256_hex};

use super::install::{dotnet_cache, lock};
use super::{Error, Sdk};

type Sources = &'static [(&'static str, &'static str)];

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../dotnet/", $path)))),*] };
}

const ATTRIBUTES: Sources =
    embed!["attributes/Attributes.cs", "attributes/Contract.cs", "attributes/Flags.cs",];

const HOST: Sources = embed![
    "host/Analyzing/Analysis.cs",
    "host/Analyzing/Analyst.cs",
    "host/Analyzing/AnalyzerLoader.cs",
    "host/Analyzing/AnalyzerSet.cs",
    "host/Analyzing/Configuration.cs",
    "host/Analyzing/Costs.cs",
    "host/Analyzing/Portable.cs",
    "host/Analyzing/Settings.cs",
    "host/Analyzing/Unit.cs",
    "host/Channel.cs",
    "host/Comparing/Behaviour.cs",
    "host/Comparing/Equivalence.cs",
    "host/Comparing/Harmless.cs",
    "host/Comparing/Listing.cs",
    "host/Comparing/TokenNames.cs",
    "host/Compiler.cs",
    "host/Confirming/Attempt.cs",
    "host/Confirming/Builder.cs",
    "host/Confirming/Callable.cs",
    "host/Confirming/Confirmer.cs",
    "host/Confirming/Scope.cs",
    "host/Facts/ByteSpans.cs",
    "host/Facts/Details/CallFacts.cs",
    "host/Facts/Details/DetailsWriter.cs",
    "host/Facts/Details/NameFacts.cs",
    "host/Facts/Details/ObservedCode.cs",
    "host/Facts/Details/OperatorFacts.cs",
    "host/Facts/Details/SyntaxQueries.cs",
    "host/Facts/Details/TypeSpeller.cs",
    "host/Facts/Details/ValueFacts.cs",
    "host/Facts/Details/VariableUses.cs",
    "host/Facts/ExpressionShapes.cs",
    "host/Facts/FactsRequest.cs",
    "host/Facts/SemanticFacts.cs",
    "host/Instrumenting/BodyBuilder.cs",
    "host/Instrumenting/Contracts.cs",
    "host/Instrumenting/Editor.cs",
    "host/Instrumenting/EffectMarker.cs",
    "host/Instrumenting/Effects.cs",
    "host/Instrumenting/Instrumented.cs",
    "host/Instrumenting/Instrumenter.cs",
    "host/Instrumenting/Probe.cs",
    "host/Instrumenting/Recording.cs",
    "host/Json.cs",
    "host/Running/Batch.cs",
    "host/Running/Build.cs",
    "host/Running/Case.cs",
    "host/Running/InertLibrary.cs",
    "host/Running/Invocation.cs",
    "host/Running/Layouts.cs",
    "host/Running/Runner.cs",
    "host/Running/Sandbox.cs",
    "host/Running/Snapshot.cs",
    "host/Running/Statics.cs",
    "host/Running/TextArguments.cs",
    "host/Running/Thunk.cs",
    "host/Running/TypeNames.cs",
    "host/Running/ValueReader.cs",
    "host/Running/ValueWriter.cs",
    "host/Server.cs",
    "host/Spelling.cs",
    "host/Usings.cs",
    "host/Watchdog.cs",
];

const ATTRIBUTES_FILE: &str = "SharpProof.Attributes.dll";
const HOST_FILE: &str = "Sharpgate.Host.dll";
const FLAGS: [&str; 7] = [
    "-nologo",
    "-noconfig",
    "-nullable:enable",
    "-warnaserror",
    "-optimize",
    "-deterministic",
    "-utf8output",
];

/// The host's assembly, with `SharpProof.Attributes.dll` beside it.
pub(super) fn host(sdk: &Sdk) -> Result<PathBuf, Error> {
    let configuration = runtime_configuration(sdk);
    let inputs = json!([ATTRIBUTES, HOST, FLAGS, configuration]).to_string();
    let folder =
        dotnet_cache()?.join(format!("host-{}-{}", sdk.version, &sha256_hex(inputs)[..16]));
    let configuration_file = Path::new(HOST_FILE).with_extension("runtimeconfig.json");
    let parts = [Path::new(HOST_FILE), Path::new(ATTRIBUTES_FILE), &configuration_file];
    let is_built = || parts.iter().all(|part| folder.join(part).is_file());
    if !is_built() {
        let _lock = lock(&folder)?;
        if !is_built() {
            // The lock makes one name enough, so the next attempt clears what a killed one left.
            let staging = folder
                .with_file_name(format!(".{}", folder.file_name().unwrap_or_default().display()));
            for stale in [&staging, &folder].into_iter().filter(|stale| stale.exists()) {
                fs::remove_dir_all(stale).map_err(Error::at(stale))?;
            }
            write(&staging.join(&configuration_file), &configuration.to_string())?;
            compile_all(sdk, &staging)?;
            fs::rename(&staging, &folder).map_err(Error::at(&folder))?;
        }
    }
    Ok(folder.join(HOST_FILE))
}

/// `SharpProof.Attributes.dll` for .NET Standard 2.0, which a project of any framework can use.
pub fn portable_attributes(sdk: &Sdk) -> Result<Vec<u8>, Error> {
    let folder = Scratch::new().map_err(Error::at(&std::env::temp_dir()))?;
    // MSBuild compiles inline tasks against this, so every SDK has it.
    let standard = sdk.root.join("sdk").join(&sdk.version).join("ref/netstandard.dll");
    compile(sdk, folder.path(), ATTRIBUTES, &[standard], "library", ATTRIBUTES_FILE)?;
    let assembly = folder.path().join(ATTRIBUTES_FILE);
    fs::read(&assembly).map_err(Error::at(&assembly))
}

fn runtime_configuration(sdk: &Sdk) -> serde_json::Value {
    json!({ "runtimeOptions": {
        "tfm": format!("net{}.0", sdk.major),
        "framework": { "name": "Microsoft.NETCore.App", "version": format!("{}.0.0-0", sdk.major) },
        "configProperties": {
            "System.GC.Concurrent": false,
            "System.GC.Server": false,
            // Analyzers run on the thread pool, whose idle threads would spin after each analysis.
            "System.Threading.ThreadPool.UnfairSemaphoreSpinLimit": 0,
            // Otherwise the second call of each method compiles a stub for it.
            "Switch.System.Reflection.ForceInterpretedInvoke": true,
        },
    }})
}

fn compile_all(sdk: &Sdk, folder: &Path) -> Result<(), Error> {
    let entries = fs::read_dir(&sdk.references).map_err(Error::at(&sdk.references))?;
    let mut references: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    references.retain(|path| path.extension().is_some_and(|extension| extension == "dll"));
    references.sort();
    compile(sdk, folder, ATTRIBUTES, &references, "library", ATTRIBUTES_FILE)?;
    references.push(ATTRIBUTES_FILE.into());
    let roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
    references.extend(roslyn.map(|file| sdk.roslyn().join(file)));
    compile(sdk, folder, HOST, &references, "exe", HOST_FILE)
}

fn compile(
    sdk: &Sdk,
    folder: &Path,
    sources: Sources,
    references: &[PathBuf],
    target: &str,
    output: &str,
) -> Result<(), Error> {
    let mut command = sdk.exec(&sdk.roslyn().join("csc.dll"));
    command.current_dir(folder).env("DOTNET_gcServer", "0").args(FLAGS);
    command.args([format!("-target:{target}"), format!("-out:{output}")]);
    // The quotes are for the compiler, which would split a path at a comma.
    command.args(references.iter().map(|path| format!("-reference:\"{}\"", path.display())));
    for (path, text) in sources {
        write(&folder.join(path), text)?;
        command.arg(path);
    }
    let run = process::run(&mut command, b"", Duration::from_secs(600), process::Limits::default());
    Error::unless_succeeded(&format!("the compiler, building {output},"), run).map(drop)
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.map_err(Error::at(path))
}
