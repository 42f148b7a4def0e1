//! Bad input is exit 2 with a file and a line. Files as Windows saves them are not bad input.

use super::fixture::*;
use crate::project::Project;

#[test]
fn a_bad_configuration_names_its_line() {
    let project = Project::new();
    let pin = "[sources.a]\nlicense = 'MIT'\nlicense-file = 'L'\n";
    let hash = "0".repeat(64);
    for (config, words) in [
        ("\n[corpus.seeds]\nminimum-varients = 3", "3: unknown field `minimum-varients`"),
        ("[corpus.seeds]\nenabled = true\nenabled = false", "3: duplicate key"),
        ("[corpus.seeds]\nenabled = 'false'", "2: invalid type"),
        ("[corpus.seeds]\nminimum-variants = -1", "2: invalid value"),
        ("[corpus.seeds]\nminimum-variants = 99999999999999999999", "2: "),
        ("[corpus.seeds]\ndefines = ['A;B']", "2: \"A;B\""),
        ("\n[corpus.seeds]\npath = 'nowhere'", "3: nowhere is not a folder"),
        ("schema-version = 2", "1: schema version 2"),
        ("[subject]\nkind = 'oracle'", "2: unknown variant"),
        ("[corpus.suites.a]\nsource = 'b'", "2: there is no [sources.b]"),
        ("\n[corpus.suites.'../a']\nsource = 'b'", "2: \"../a\" is not a name"),
        ("[corpus.suites.seeds]\nsource = 'b'", "2: the name `seeds` is taken"),
        ("[corpus.seeds]\nenabled = false", " no suite runs by default"),
        (&format!("{pin}git = 'here'"), "1: a source has"),
        (&format!("{pin}git = 'here'\ncommit = 'main'"), "1: `commit` must be"),
        (&format!("{pin}npm = '--x'\nversion = '1'\nsha256 = '{hash}'"), "1: \"--x\""),
        (&format!("[sources.a]\ngit = 'here'\ncommit = '{}'", &hash[..40]), "1: give both"),
    ] {
        project
            .write("gates.toml", config)
            .corpus("")
            .exits(2)
            .says(&format!("gates.toml:{words}"));
    }
    project.corpus("--config other.toml").exits(2).says("other.toml");
    project.write("gates.toml", "").corpus("--suite nope").exits(2).says("Choose from seeds");
    project.corpus("import").exits(2).says("[corpus.suites.mine]");
    project.corpus("--source nope=here").exits(2).says("--source nope");
}

#[test]
fn a_damaged_file_names_its_line_and_is_not_overwritten() {
    let project = Project::with_seeds();
    let first = project.text_of(SNAPSHOT).lines().nth(3).unwrap().to_owned() + "\n";
    let hard = 1 + project.text_of(SNAPSHOT).lines().position(|it| it.starts_with("Hard")).unwrap();
    for (path, old, new, line, words) in [
        (SNAPSHOT, "schema 3", "schema 2", 1, "expected the header"),
        (SNAPSHOT, "|Proven|Proven|", "|Proven|Proven", 4, "expected four fields"),
        (SNAPSHOT, "|Proven|", "|Proved|", 4, "bad verdict"),
        (SNAPSHOT, &first, &format!("{first}\n"), 5, "a blank line"),
        (SNAPSHOT, &first, &format!("<<<<<<< HEAD\n{first}"), 4, "expected four fields"),
        (SNAPSHOT, &first, &first.repeat(2), 5, "occurs twice"),
        (SNAPSHOT, "\nGood.", "\nZ.", 5, "out of order"),
        (SNAPSHOT, "@Info@", "@Loud@", hard, "bad severity"),
        (SNAPSHOT, "@input.cs:5", "@input.cs:x", hard, "is not `none` or a location"),
        (SNAPSHOT, ":27@", ":27@!", hard, "not Base64"),
        (RATCHET, "Version\": 2", "Version\": 3", 2, "schema version 3"),
        (RATCHET, "minimumSupportedCases", "minimumCases", 3, "unknown field"),
        (RATCHET, "Methods\": 0", "Methods\": -1", 4, "invalid value"),
        (RATCHET, "Methods\": 0", "Methods\": \"0\"", 4, "invalid type"),
        (RATCHET, "Methods\": 0", "Methods\": 1e999", 4, "out of range"),
        (RATCHET, "0,\n", "0, \"maximumTotalUnknown\": 99,\n", 5, "duplicate field"),
        (RATCHET, "Reason\": {", "Reason\": {\"X\": 1, \"X\": 2,", 6, "duplicate key `X`"),
        (LABELS, "\"Hard\"", "\"Good\"", 8, "duplicate key `Good`"),
        (LABELS, "\"Supported\"", "\"Maybe\"", 6, "unknown variant"),
        (ALLOWANCES, "[]", "[{\"case\": 1}]", 3, "unknown field"),
        (DECISIONS, "\"reason\"", "reason", 5, "key must be a string"),
    ] {
        let sound = project.text_of(path);
        let damaged = project.replace(path, old, new).stored_files();
        project.corpus("--update").exits(2).says(&format!("{path}:{line}: ")).says(words);
        assert_eq!(project.stored_files(), damaged);
        project.write(path, sound);
    }
    let snapshot = project.text_of(SNAPSHOT);
    project.write(SNAPSHOT, snapshot.trim_end()).corpus("").exits(2).says("cut short");
    project.write(SNAPSHOT, "").corpus("").exits(2).says(&format!("{SNAPSHOT}:1: "));
    project.remove(SNAPSHOT).corpus("").exits(2).says(SNAPSHOT).says("gates corpus --update");
    project.corpus("--update").exits(0);
    assert_eq!(project.text_of(SNAPSHOT), snapshot);
}

#[test]
fn a_bad_seed_is_named() {
    let project = Project::with_seeds();
    project.write_seed("Bad", "return a +;").corpus("").exits(2).says("corpus/seeds/Bad.cs:8:");
    let deep = format!("return {}a{};", "(".repeat(100_000), ")".repeat(100_000));
    project.write_seed("Bad", &deep).corpus("").exits(2).says("corpus/seeds/Bad.cs:8:");
    project.write("corpus/seeds/Bad.cs", b"class A {\n char c = '\xe9'; }");
    project.corpus("").exits(2).says("corpus/seeds/Bad.cs:2:").says("UTF-8");
    project.remove("corpus/seeds/Bad.cs");
    for (name, words) in [
        ("more/good", "corpus/seeds/Good.cs and corpus/seeds/more/good.cs"),
        ("a|b", "cannot begin a case ID"),
        ("a\nb", "cannot begin a case ID"),
        ("#a", "cannot begin a case ID"),
    ] {
        project.write_seed(name, PROVEN).corpus("").exits(2).says(words);
        project.remove(&format!("corpus/seeds/{name}.cs"));
    }
    for litter in ["._Good", "obj/Generated"] {
        project.write_seed(litter, "not C#");
    }
    project.corpus("").exits(0);
}

#[test]
fn files_saved_on_windows_give_the_same_result_and_are_rewritten_canonically() {
    let project = Project::with_seeds();
    let config = real_config("path = 'library'").replace("enabled = false", "");
    project.write("gates.toml", config).write_library("library").corpus("import").exits(0);
    let clean = project.corpus("--format json").exits(0);
    let inputs = project.json_of(EVIDENCE)["inputs"].clone();
    let stored = project.stored_files();
    let others = ["gates.toml", "library/LICENSE", "library/src/A.cs"].map(str::to_owned);
    let paths = stored.keys().cloned().chain(others);
    let texts = Vec::from_iter(paths.map(|path| (project.text_of(&path), path)));
    let savers: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in savers {
        for (text, path) in &texts {
            project.write(path, save(&text.replace('\n', "\r\n")));
        }
        assert_eq!(project.corpus("--format json"), clean);
        assert_eq!(project.json_of(EVIDENCE)["inputs"], inputs);
    }
    project.corpus("--update").exits(0);
    for path in [SNAPSHOT, RATCHET] {
        assert_eq!(project.stored_files()[path], stored[path]);
    }
}
