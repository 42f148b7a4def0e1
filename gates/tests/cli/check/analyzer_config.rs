//! `.editorconfig` and `.globalconfig`.

use super::policies::{BAD_CALL, REFUTED, UNKNOWN};
use super::{class, diagnostics};
use crate::project::{Project, Run};

fn severity(word: &str) -> String {
    format!("dotnet_diagnostic.SP0027.severity = {word}\n")
}

/// Checks `src/A.cs`, with these other files.
fn configured(members: &str, files: &[(&str, &str)], options: &[&str]) -> Run {
    let project = Project::new();
    project.write("src/A.cs", class("A", members));
    for (path, text) in files {
        project.write(path, text);
    }
    let arguments = ["check", "src", "--format=json", "--call-sites=report"];
    project.gates(&[&arguments, options].concat())
}

#[test]
fn each_word_gives_its_severity_and_an_error_fails_the_run() {
    for (word, expected, code) in [
        ("ERROR # why", "SP0027:Error:2", 6),
        ("suggestion", "SP0027:Info:2", 0),
        ("silent", "SP0027:Hidden:2", 0),
        ("default", "SP0027:Warning:2", 0),
        ("none", "", 0),
        ("loud", "SP0025:Warning:2 SP0027:Warning:2", 0),
    ] {
        let text = format!("[*.cs]\n{}", severity(word));
        let run = configured(BAD_CALL, &[(".editorconfig", &text)], &[]);
        assert_eq!((&*diagnostics(&run), run.code), (expected, Some(code)), "for {word}");
    }
}

#[test]
fn the_nearest_setting_wins() {
    let (error, none) = (&*severity("error"), &*severity("none"));
    let (all_error, all_none) = (&*format!("[*]\n{error}"), &*format!("[*]\n{none}"));
    let bulk = "[*]\ndotnet_analyzer_diagnostic.severity = error";
    let (outer, inner, global) = (".editorconfig", "src/.editorconfig", ".globalconfig");
    let cases: [(&[(&str, &str)], &str); 12] = [
        (&[(outer, all_none), (inner, &format!("[*]\n{}", severity("unset")))], "SP0025:Warning:2"),
        (&[(outer, &format!("{all_error}[a\\#b] # c\n{none}"))], "SP0027:Error:2"),
        (&[(outer, all_none), (inner, all_error)], "SP0027:Error:2"),
        (&[(outer, all_none), (inner, "root = True")], "SP0027:Warning:2"),
        (&[(outer, &format!("{all_none}{all_error}"))], "SP0027:Error:2"),
        (&[(outer, none), ("other/.editorconfig", all_none)], "SP0027:Warning:2"),
        (&[(global, error)], "SP0027:Error:2"),
        (&[(global, error), (outer, all_none)], ""),
        (
            &[(global, &format!("global_level = 101\n{error}")), ("src/.globalconfig", none)],
            "SP0027:Error:2",
        ),
        (
            &[(global, error), ("src/.globalconfig", none)],
            "SP0025:Warning:1 SP0025:Warning:1 SP0027:Warning:2",
        ),
        (&[(outer, bulk)], "SP0027:Error:2"),
        (&[(outer, bulk), (global, none)], ""),
    ];
    for (files, expected) in cases {
        assert_eq!(diagnostics(&configured(BAD_CALL, files, &[])), expected, "with {files:?}");
    }
}

#[test]
fn a_section_governs_the_files_that_its_name_matches() {
    let project = Project::new();
    project.write("src/a b/A12.cs", class("A", BAD_CALL));
    let matching = ["*.{vb,{c,f}s}", "src/**.cs", "/src/*/A??.cs", "A{20..3}.cs", "[!B-Z]12\\.cs"];
    let others =
        ["*.CS", "src/*.cs", "a b/A12.cs", "A{1..9}.cs", "[!A]12.cs", "*.{cs", "*.cs,*.vb"];
    for name in matching.into_iter().chain(others) {
        project.write(".editorconfig", format!("[{name}]\n{}", severity("none")));
        let run = project.gates(&["check", "src/../src", "--format=json"]);
        assert_eq!(diagnostics(&run).is_empty(), matching.contains(&name), "section [{name}]");
    }
}

#[test]
fn a_configuration_is_read_however_it_was_saved() {
    let text = format!("\u{feff}[*.cs]\r\n\t{}", severity("none").to_uppercase().replace('=', ":"));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let legacy = [b"# caf\xe9\r[*]\r", severity("none").as_bytes()].concat();
    for bytes in [text.into_bytes(), utf16, legacy] {
        let project = Project::new();
        project.write("A.cs", class("A", BAD_CALL)).write(".editorconfig", bytes);
        assert_eq!(diagnostics(&project.gates(&["check", ".", "--format=json"])), "");
    }
}

#[test]
fn a_pragma_silences_the_lines_that_it_covers() {
    let members = "static void Take([Positive] int x) {} static void Give() {
        #pragma warning disable CS0168, SP0027 // on purpose
        Take(0);
        #pragma warning restore
        } static void Again() {
        #if NEVER
        #pragma warning disable
        #endif
        #pragma warning disable SP0002
        Take(0); }";
    assert_eq!(diagnostics(&configured(members, &[], &[])), "SP0027:Warning:11");
}

#[test]
fn silencing_a_diagnostic_excuses_no_claim() {
    let quiet = [(".globalconfig", "dotnet_analyzer_diagnostic.severity = none")];
    assert_eq!(diagnostics(&configured(REFUTED, &quiet, &[]).exits(5)), "");
    let run = configured(UNKNOWN, &quiet, &["--profile=strict"]).exits(6);
    assert_eq!(diagnostics(&run), "SP0047:Error:2");
}

#[test]
fn only_a_global_configuration_chooses_the_profile() {
    let global = |text| [(".globalconfig", text)];
    configured(UNKNOWN, &global("sharpproof_profile = Strict"), &[]).exits(6);
    configured(UNKNOWN, &global("sharpproof_profile = strict"), &["--profile=advisory"]).exits(0);
    configured(REFUTED, &global("sharpproof_mode = off"), &[]).exits(0);
    for (files, file, words) in [
        (global("\nsharpproof_profile = of"), ".globalconfig", "one of advisory, strict, off"),
        (global("sharpproof_mode = off\nsharpproof_features = all"), ".globalconfig", "combined"),
        ([(".editorconfig", "[*]\nsharpproof_profile = off")], "src/A.cs", "a single file"),
    ] {
        let run = configured(REFUTED, &files, &[]).exits(5).says(words);
        let first = &run.json()["diagnostics"][0];
        assert_eq!([&first["id"], &first["severity"], &first["file"]], ["SP0025", "Warning", file]);
    }
}
