//! The package, in real builds of `examples/contracts`.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::planted::SDK;
use crate::project::{Project, Run};

/// Its name would trouble a shell.
const FOLDER: &str = "é 'a' $b";

struct Examples(Project);

impl Examples {
    fn new() -> Self {
        let examples = Self(Project::new());
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/contracts");
        let is_built = |name: &std::ffi::OsStr| {
            ["bin", "obj", "feed", "packages"].map(AsRef::as_ref).contains(&name)
        };
        let entries =
            WalkDir::new(&source).into_iter().filter_entry(|it| !is_built(it.file_name()));
        for entry in entries.map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let name = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
            examples.write(name, &fs::read_to_string(entry.path()).unwrap());
        }
        examples.0.with_dotnet(&["pack", &format!("{FOLDER}/feed"), "--stand-ins"]).exits(0);
        examples
    }

    fn write(&self, name: &str, text: &str) {
        self.0.write(&format!("{FOLDER}/{name}"), text);
    }

    fn has(&self, name: &str) -> bool {
        self.0.path(FOLDER).join(name).exists()
    }

    fn build(&self, arguments: &str) -> Run {
        let mut command = SDK.cli();
        command.args(["msbuild", "-nologo", "-nodeReuse:false", "-p:UseSharedCompilation=false"]);
        command.args(arguments.split(' ')).current_dir(self.0.path(FOLDER));
        command.env("SharpgatePath", env!("CARGO_BIN_EXE_gates")).env_remove("NUGET_PACKAGES");
        command.envs([("DOTNET_TieredPGO", "0"), ("DOTNET_gcServer", "0")]);
        command.output().unwrap().into()
    }
}

const RESULT: &str = "Strict/obj/Debug/net10.0/SharpProof/result.json";

const UNPROVABLE: &str = "static class Extra {
    [SharpProof.Attributes.DoesNotThrow] static void Call(System.Action work) => work();
}";

#[test]
fn the_examples_build_from_the_local_feed_and_strict_needs_proof() {
    let examples = Examples::new();
    examples
        .build("Advisory -restore -verbosity:normal")
        .exits(0)
        .says("Sharpgate: 4 claims in 3 files: 4 proven")
        .says("Advisory/Tickets.cs(11,24): warning SP0002: ")
        .says("Advisory/Tickets.cs(16,33): warning SP0027: ")
        .says("2 Warning(s)");
    assert!(examples.has("Strict/obj/contracts.sarif"), "the strict example has no log");
    assert!(examples.has(RESULT));

    examples.write("Strict/Extra.cs", UNPROVABLE);
    examples.build("Strict").exits(1).says("Strict/Extra.cs(2,54): error SP0047: ").says("code 6");
}

#[test]
#[ignore = "it builds many times, so workflows/nightly runs it"]
fn a_failure_lasts_until_the_profile_is_off() {
    let examples = Examples::new();
    examples.build("Strict -restore -p:SharpProofProfile=Off -p:SharpgatePath=missing").exits(0);
    assert!(!examples.has("Strict/obj/Debug/net10.0/SharpProof"));
    examples.build("Strict -p:SharpgatePath=missing").exits(1).says("Cannot run `missing`");

    examples.write("Strict/Extra.cs", UNPROVABLE);
    examples.build("Strict").exits(1);
    let again = examples.build("Strict -verbosity:normal").exits(1);
    again.says("Skipping target \"CoreCompile\"").says("error SP0047");
    examples
        .build("Strict -p:SharpProofVerifyPolicy=warn-on-unknown")
        .exits(0)
        .says("warning SP0047");
    examples.build("Strict -p:SharpProofProfile=strikt").exits(1).says("error SP0025");

    examples.build("Strict").exits(1);
    assert!(examples.has(RESULT));
    examples.write("Strict/Extra.cs", "not C#");
    examples.build("Strict").exits(1).says("error CS");
    assert!(!examples.has(RESULT) && !examples.has("Strict/obj/contracts.sarif"));
}

#[test]
#[ignore = "it builds many times, so workflows/nightly runs it"]
fn generated_sources_are_checked_for_as_long_as_they_are_generated() {
    let examples = Examples::new();
    examples.write("Maker/Maker.csproj", include_str!("msbuild/Maker.csproj"));
    examples.write("Maker/Maker.cs", include_str!("msbuild/Maker.cs"));
    examples.write("App/App.csproj", include_str!("msbuild/App.csproj"));
    examples.write("App/App.cs", "static partial class App;");
    let making = |name: &str, body: &str| {
        let method =
            format!("[SharpProof.Attributes.DoesNotThrow] static int {name}(int x) => {body};");
        examples
            .write(&format!("App/{name}.txt"), &format!("static partial class App {{ {method} }}"));
    };
    making("Kept", "x");
    making("Dropped", "\n#if MINE\n1 / x\n#else\n1\n#endif\n");
    let project = &format!("{FOLDER}/App/App.csproj");
    let run = examples.0.with_dotnet(&["check", project]).exits(5);
    run.says("1 proven, 1 refuted").says(&format!("{FOLDER}/App/obj/")).says("Dropped.g.cs");
    examples
        .0
        .with_dotnet(&["check", project, "-p", "DefineConstants=OTHER"])
        .exits(0)
        .says("2 proven");
    examples
        .build("App -p:SharpProofVerify=true")
        .exits(1)
        .says("Dropped.g.cs(1,29): error SG0001");

    fs::remove_file(examples.0.path(FOLDER).join("App/Dropped.txt")).unwrap();
    // MSBuild does not notice that an additional file is gone.
    examples.write("App/App.cs", "static partial class App { }");
    let run = examples.build("App -p:SharpProofVerify=true -verbosity:normal").exits(0);
    run.says("1 proven, 0 refuted");
    assert!(examples.has("App/out/net10.0/result.json"));
}

#[test]
#[ignore = "it builds many times, so workflows/nightly runs it"]
fn a_referenced_project_can_hide_a_name_and_a_check_withdraws_the_result_of_a_build() {
    let examples = Examples::new();
    examples.build("Strict -restore").exits(0);
    let project = |name: &str| format!("{FOLDER}/{name}/{name}.csproj");
    examples.0.with_dotnet(&["check", &project("Strict")]).exits(0);
    assert!(!examples.has(RESULT), "the check has built the project again");

    let start = "<Project Sdk='Microsoft.NET.Sdk'>\
                 <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>";
    let references = "<ProjectReference Include='../Lib/Lib.csproj' />\
                      <PackageReference Include='Sharpgate.Attributes' Version='*' />";
    examples.write("Lib/Lib.csproj", &format!("{start}</Project>"));
    examples.write(
        "Lib/Lib.cs",
        "namespace App; public class Math { public static int Abs(int x) => -1; }",
    );
    examples
        .write("App/App.csproj", &format!("{start}<ItemGroup>{references}</ItemGroup></Project>"));
    examples.write(
        "App/App.cs",
        "using System; using SharpProof.Attributes; namespace App; class A {
         [return: InRange(0, int.MaxValue)] int Hidden(int x) => Math.Abs(x);
         [return: InRange(0, int.MaxValue)] int Named(int x) => global::System.Math.Abs(x); }",
    );
    examples.0.with_dotnet(&["check", &project("App")]).says("1 proven, 0 refuted, 1 unknown");
}
