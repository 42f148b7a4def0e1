//! The C# analyzer in `mutations/example`, with the real `dotnet build` and `dotnet test`.

use std::env;
use std::path::Path;

use sharpgate_oracles::dotnet::Sdk;

use super::*;

#[test]
#[ignore = "it builds many times, so workflows/nightly runs it"]
fn a_mutant_of_a_roslyn_analyzer_is_killed_through_trx() {
    let project = Project::new();
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../mutations/example");
    let entries = walkdir::WalkDir::new(&example).into_iter();
    let entries = entries
        .filter_entry(|it| !["bin", "obj", "target"].iter().any(|name| it.file_name() == *name));
    for file in entries.map(Result::unwrap).filter(|it| it.file_type().is_file()) {
        let name = file.path().strip_prefix(&example).unwrap();
        project.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    project.mutations("--list").exits(0);
    let sdk = Sdk::find().unwrap_or_else(|missing| panic!("{missing}")).root;
    let path = format!("{}:{}", sdk.display(), env::var("PATH").unwrap());
    let flags =
        format!("{} --name empty-catch/ignores-the-filter --format json", project.committed());
    let output = project.mutations_command(&flags).env("PATH", path).output().unwrap();
    Run::from(output).exits(0).says("Expected that a filtered catch is spared, but found 1.");
}
