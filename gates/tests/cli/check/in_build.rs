//! `gates check` as the package's targets call it. `msbuild.rs` runs the real targets.

use super::class;
use super::policies::{BAD_CALL, PROVEN, REFUTED, UNKNOWN};
use crate::project::{Project, Run};

/// `properties` has spaces between its entries.
fn build_in(project: &Project, members: &str, properties: &str) -> Run {
    let (folder, file) = (project.path(""), project.path("A.cs"));
    let (folder, file, properties) =
        (folder.display(), file.display(), properties.replace(' ', "\n"));
    project.write("A.cs", class("A", members));
    project.write("obj/build", format!("Version=1\nFolder={folder}\nCompile={file}\n{properties}"));
    project.gates(&["check", "--msbuild", "obj/build"])
}

fn build(members: &str, properties: &str) -> Run {
    build_in(&Project::new(), members, properties)
}

#[test]
fn claims_fail_a_build_only_when_it_verifies() {
    build(REFUTED, "").exits(0).says("/A.cs(2,2): info SG0001: The does-not-throw claim");
    build(REFUTED, "SharpProofVerify=True")
        .exits(5)
        .says("/A.cs(2,2): error SG0001: ")
        .says("x = 0");
    build(UNKNOWN, "SharpProofVerifyPolicy=require-proven").exits(0);
    build(UNKNOWN, "SharpProofProfile=STRICT").exits(6).says("/A.cs(2,28): error SP0047: ");
    build(UNKNOWN, "SharpProofVerify=true SharpProofVerifyPolicy=warn-on-unknown")
        .exits(0)
        .says("warning SP0047: ");
    build(REFUTED, "SharpProofVerify=true SharpProofMode=contracts").exits(0).says("No claims");
    build(BAD_CALL, "SharpProofProfile=strict").exits(0).says("warning SP0027: ");
    build(BAD_CALL, "SharpProofProfile=strict SharpgateCallSites=enforce").exits(5);
}

#[test]
fn a_bad_property_fails_the_build_and_is_named() {
    for (properties, words) in [
        ("SharpProofProfile=strikt", "SharpProofProfile is 'strikt': expected one of advisory,"),
        ("SharpProofVerifyQueryRlimit=-1", "SharpProofVerifyQueryRlimit is '-1': "),
        ("SharpProofVerify=true SharpProofVerifySarifFile=A.cs", "SharpProofVerifySarifFile is"),
        ("SharpProofVerify=1", "SharpProofVerify is '1': expected true or false"),
        ("SharpProofProfile=strict SharpProofVerify=false", "the strict profile always verifies"),
        ("SharpProofMode=off SharpProofProfile=strict", "SharpProofMode is 'off': a mode cannot"),
    ] {
        build(PROVEN, properties).exits(2).says(&format!("error SP0025: {words}"));
    }
    let project = Project::new();
    project
        .write("build", "Version=2\n")
        .gates(&["check", "--msbuild", "build"])
        .exits(2)
        .says("build:1:");
}

#[test]
fn the_options_on_warnings_apply_as_to_the_compilers_own() {
    build(BAD_CALL, "TreatWarningsAsErrors=true").exits(6).says("error SP0027");
    build(BAD_CALL, "WarningsAsErrors=CS0168,SP0027").exits(6).says("error SP0027");
    build(BAD_CALL, "TreatWarningsAsErrors=true WarningsNotAsErrors=SP0027")
        .exits(0)
        .says("warning SP0027");
    let silenced = build(BAD_CALL, "WarningsAsErrors=SP0027 NoWarn=SP0027").exits(0);
    assert!(!silenced.stdout.contains("SP0027"), "{}", silenced.stdout);
}

#[test]
fn code_that_cannot_be_read_as_the_compiler_did_is_never_verified() {
    for (members, properties) in
        [("int ;", ""), (PROVEN, "CodePage=1252"), (PROVEN, "CompilerResponseFile=a.rsp")]
    {
        build(members, properties).exits(0).says("warning SP0049: ");
        build(members, &format!("SharpProofVerify=true {properties}"))
            .exits(2)
            .says("error SP0049: ");
    }
}

#[test]
fn a_line_directive_moves_a_report_as_it_does_the_compilers() {
    build(&format!("#line 40 \"Page.razor\"\n{BAD_CALL}"), "")
        .says("/Page.razor(40,61): warning SP0027");
}

#[test]
fn only_a_build_that_verifies_publishes_and_caches() {
    let files = "SharpProofCompilerManifestFile=m SharpProofVerifyRequestFile=q \
                 SharpProofVerifyResultFile=r SharpProofVerifySarifFile=s \
                 SharpProofVerifyCacheDirectory=obj\\cache";
    let written = |properties| {
        let project = Project::new();
        build_in(&project, &super::ensuring("false"), &format!("{files} {properties}"));
        ["r", "s", "obj/cache"].map(|name| project.path(name).exists())
    };
    assert_eq!(written(""), [false; 3]);
    assert_eq!(written("SharpProofVerify=true"), [true; 3]);
    assert_eq!(
        written("SharpProofVerify=true SharpProofVerifyCacheEnabled=false"),
        [true, true, false]
    );
}

/// A name that only one side knows would be a setting that does nothing.
#[test]
fn the_targets_describe_each_property_that_is_read() {
    let targets = include_str!("../../../src/package/Sharpgate.targets");
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/check");
    let name = regex::Regex::new(r#""((?:SharpProof|Sharpgate)[A-Z]\w+)""#).unwrap();
    let mut count = 0;
    for file in ["choices.rs", "outputs.rs", "resources.rs"] {
        for found in name.captures_iter(&std::fs::read_to_string(folder.join(file)).unwrap()) {
            let name = &found[1];
            let forms =
                [format!(" {name}=$({name}.Trim())"), format!("$({name})\" Property=\"{name}\"")];
            assert!(forms.iter().any(|form| targets.contains(form)), "{name} is not described");
            count += 1;
        }
    }
    assert!(count > 20, "only {count} names were found");
}
