//! The catalog and the settings are read strictly, and `--list` checks the targets.

use super::*;

#[test]
fn a_fault_in_the_catalog_is_named_with_its_line() {
    let faults = [
        ("version = 1", "version = 2", "sums.toml:1: this build reads only schema version 1"),
        ("mutant.b", "mutant.a", "sums.toml:10: duplicate key"),
        ("mutant.b", "mutant.'../B'", "sums.toml:10: \"../B\" is not a name"),
        ("semantic", "semantics", "sums.toml:14: unknown field"),
        ("= true", "= 'true'", "sums.toml:14: invalid type"),
        ("b=2", "b=1", "sums.toml:10: `find` must not be empty, and `replace` must differ"),
        ("b=1", "", "sums.toml:10: `find` must not be empty"),
        (" is 2", " ", "sums.toml:6: it needs `assertion`"),
        (" is 2", " ... ", "sums.toml:6: `assertion` must hold some text"),
        ("test = \"b\"", "suite = 'b'", "sums.toml:10: `suite` must be one of"),
        ("b=1\"\nreplace = \"b=2", "a=1\"\nreplace = \"a=2", "sums/b is the same change as sums/a"),
        (&MUTANTS[19..], "", "no .toml file with a mutant"),
    ];
    for (old, new, words) in faults {
        let project = Project::with_mutants();
        project.replace(CATALOG, old, new).mutations("--list").exits(2).says(words);
    }
}

#[test]
fn a_fault_in_the_settings_is_named() {
    let project = Project::with_mutants();
    let faults = [
        (String::new(), "no [mutations] table"),
        (CONFIG.replace("junit", "tap"), "gates.toml:4: unknown variant"),
        (CONFIG.replace(r#""sh", "-n", "code.sh""#, ""), "gates.toml:2: a command starts with"),
        (format!("{CONFIG}test-memory-mib = 0"), "gates.toml:5: invalid value"),
        (format!("{CONFIG}reuse = ['../x']"), "not below the project"),
        (format!("{CONFIG}workspace = 'mutations'"), "holds other files"),
    ];
    for (config, words) in faults {
        project.write("gates.toml", config).mutations("--working-tree").exits(2).says(words);
    }
}

#[test]
fn a_selection_of_nothing_is_refused() {
    let project = Project::with_mutants();
    let flags = project.committed();
    project.mutations("").exits(2).says("--expected-commit");
    project.mutations(&format!("{flags} --name sums/a --name sum")).exits(2).says("named \"sum\"");
    project.mutations(&format!("{flags} --shard 1/4")).exits(2).says("4 shards are more");
}

#[test]
fn listing_checks_every_target_and_builds_nothing() {
    let project = Project::with_mutants();
    let answer = project.mutations("--list --format json").exits(0).json();
    assert_eq!(column(&answer, "file"), ["a code.sh", "b code.sh", "c code.sh"]);
    assert!(answer["mutations"][0].get("outcome").is_none());
    project.write("code.sh", "a=1\nc=1\nc=1\n");
    let run = project.mutations("--list").exits(1).says("1 of 3 targets");
    run.says("sums.toml:10: sums/b: target-missing").says("sums.toml:16: sums/c: target-ambiguous");
    assert!(project.take_calls().is_empty() && !project.path("target").exists());
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends_however_the_catalog_is_saved() {
    type Save = fn(&str) -> Vec<u8>;
    fn utf16(text: &str) -> Vec<u16> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().collect()
    }
    let forms: [Save; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| utf16(text).into_iter().flat_map(u16::to_le_bytes).collect(),
        |text| utf16(text).into_iter().flat_map(u16::to_be_bytes).collect(),
    ];
    let mutant = "[mutant.d]\nfile = 'é.cs'\nfind = '''\n\né\ny'''\nreplace = \"\\nz\"\n";
    for (index, save) in forms.iter().enumerate() {
        let project = Project::with_mutants();
        project.write(CATALOG, forms[(index + 1) % 4](&format!("{MUTANTS}{mutant}")));
        project.write("é.cs", save("x\né\ny\n")).write("expected", save("x\nz\n"));
        project.write("code.sh", "a=1; ! cmp -s é.cs expected || a=2");
        project.mutations("--working-tree --name sums/d").exits(0);
    }
}

#[test]
fn no_file_of_the_catalog_is_passed_over() {
    let project = Project::with_mutants();
    project.write("mutations/catalog/more.TOML", MUTANTS.replace("=2", "=4"));
    project.mutations("--list").exits(0).says("6 of 6");
    project.write("mutations/catalog/deeper/x.toml", MUTANTS);
    project.mutations("--list").exits(2).says("deeper/x.toml: a boundary is a file directly in");
}

#[test]
fn the_workspace_is_not_copied_into_itself() {
    let project = Project::with_mutants();
    project.write("gates.toml", format!("{CONFIG}workspace = 'out/work'\nreuse = ['out']"));
    project.mutations("--working-tree").exits(2).says("which holds the workspace");
}
