//! The inputs of `gates metamorph` and `gates diff`, as a subject receives them.

use std::collections::BTreeMap;

use serde_json::json;

use crate::project::{Project, Run};

/// Reports the files of each compilation, with their text and the symbols.
const ECHO: &str = r#"import json, sys
defines, *files = sys.argv[1:] if sys.argv[1].startswith("-") else ["", *sys.argv[1:]]
text = defines + "".join(f"{file[2:]}={open(file, newline='', encoding='utf-8').read()};" for file in files)
result = {"ruleId": "ECHO", "message": {"text": text}}
print(json.dumps({"version": "2.1.0", "runs": [{"results": [result]}]}))"#;

fn project(configuration: &str) -> Project {
    let project = Project::new();
    let subject = "[subject]\nkind = 'command'\n\
                   command = ['python3', '{root}/echo.py', '-{defines}:', '{files}']\n";
    project.write("echo.py", ECHO).write("gates.toml", format!("{subject}{configuration}"));
    let log = json!({ "version": "2.1.0", "runs": [{ "results": [] }] });
    project
        .write("silent.toml", format!("[subject]\nkind = 'command'\ncommand = ['echo', '{log}']"));
    project
}

fn diff(project: &Project, arguments: &[&str]) -> Run {
    project
        .with_dotnet(&[&["diff", "--old", "silent.toml", "--format", "json"], arguments].concat())
}

/// What each case holds, by its name.
fn cases(project: &Project, arguments: &[&str]) -> BTreeMap<String, String> {
    let document = diff(project, arguments).exits(1).json();
    let case = |finding: &serde_json::Value| {
        let text = finding["new"].as_str().unwrap().strip_prefix("Warning: ").unwrap();
        (finding["file"].as_str().unwrap().to_owned(), text.to_owned())
    };
    document["findings"].as_array().unwrap().iter().map(case).collect()
}

fn expected<const N: usize>(cases: [(&str, &str); N]) -> BTreeMap<String, String> {
    cases.map(|(name, text)| (name.to_owned(), text.to_owned())).into()
}

#[test]
fn files_are_cases_of_their_own_and_a_folder_is_one() {
    let project = project("[compiler]\ndefines = ['A']");
    let utf16 = Vec::from_iter("\u{feff}two\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    project.write("é b/One.cs", "\u{feff}one").write("é b/in/Two.CS", utf16);
    project.write("é b/obj/Made.cs", "made").write("é b/notes.txt", "");
    let (one, two) = (("é b/One.cs", "-A:One.cs=one;"), ("é b/in/Two.CS", "-A:Two.CS=two\n;"));
    assert_eq!(cases(&project, &[two.0, one.0, "é b/in/../One.cs"]), expected([one, two]));
    assert_eq!(cases(&project, &["--each-file", "é b"]), expected([one, two]));
    let whole = ("é b", "-A,B:One.cs=one;in/Two.CS=two\n;");
    assert_eq!(cases(&project, &["é b", "--define", "B"]), expected([whole]));
}

#[test]
fn without_arguments_the_configuration_names_the_inputs() {
    let seeds = project("[corpus.seeds]\ndefines = ['SEED']");
    seeds.write("corpus/seeds/S.cs", "seed");
    assert_eq!(cases(&seeds, &[]), expected([("corpus/seeds/S.cs", "-SEED:S.cs=seed;")]));

    let project = project(
        "[inputs]\npaths = ['P.cs']\nsuites = ['mine']\n[sources.mine]\npath = 'src'\n\
         [corpus.suites.mine]\nsource = 'mine'\nexclude = ['old']\ndefines = ['D']",
    );
    project
        .write("P.cs", "p")
        .write("src/A.cs", "class A { void F() {} }")
        .write("src/old/B.cs", "");
    let suite = ("suite mine", "-D:A.cs=class A { void F() {} };");
    assert_eq!(cases(&project, &[]), expected([("P.cs", "P.cs=p;"), suite]));
}

#[test]
fn snippets_are_lifted_from_every_kind_of_string() {
    let tests = r#"class Tests {
    const string Head = "using System;\n", Open = "class Open { ";
    void Kinds(string unknown) {
        Verify("class A { int x = [|1|]; }", "The class A is not sealed");
        Verify(Head + @"class B { string s = {|X1:""b""|}; }");
        Verify("""
            class C
            {

                int {|#0:c|};
            }
            """);
        var type = "long";
        Verify($@"class D {{ {type} d; }}", $"class E {{\t{type} e; }}");
        Verify($$"""
            class F { {{type}} f; }
            """);
        Verify(Open + "}", "class A { int x = 1; }", "Class V\nEnd Class", "Call();");
        Verify($"class G {{ {unknown} }}", "class Broken { int }");
    }
    [Theory, InlineData("int", 1), InlineData("byte", 2)]
    void Rows(string type, int value) => Verify($"class H {{ {type} h = {value}; }}");
    void Grown() { var text = "int i;"; text += "int j;"; Verify("class I { " + text + "}"); }
    void TopLevel() => Verify("_ = [|1|];", "int k = 1; k++;");
}"#;
    let project = project("");
    let lifted = [
        ("4", "class A { int x = 1; }"),
        ("5", "using System;\nclass B { string s = \"b\"; }"),
        ("6", "class C\n{\n\n    int c;\n}"),
        ("14", "class D { long d; }"),
        ("14#2", "class E {\tlong e; }"),
        ("15", "class F { long f; }"),
        ("18", "class Open { }"),
        ("19", "class Broken { int }"),
        ("22", "class H { int h = 1; }"),
        ("22#2", "class H { byte h = 2; }"),
        ("24", "_ = 1;"),
        ("24#2", "int k = 1; k++;"),
    ];
    let lifted = lifted.map(|(line, text)| (format!("t/T.cs:{line}"), format!("Test0.cs={text};")));
    for line_end in ["\r\n", "\r"] {
        project.write("t/T.cs", tests.replace('\n', line_end));
        assert_eq!(cases(&project, &["--from-tests", "t"]), lifted.clone().into());
    }
    project.write("t/T.cs", "class T { string a = a + b, b = $\"class A {{ {a} }}\"; }");
    diff(&project, &["--from-tests", "t"]).exits(2).says("a test computes them: 1");
}

#[test]
fn an_input_that_gives_nothing_is_refused() {
    let project = project("");
    project.write("empty/notes.txt", "").write("A.cs", "class A { string s = \"text\"; }");
    project.write("Bad.cs", "class A {\n int }");
    for (arguments, words) in [
        ("", "corpus/seeds: No such file"),
        ("A.cs Gone.cs", "Gone.cs: No such file"),
        ("A.cs empty", "empty: no C# file"),
        ("empty/notes.txt", "not a .cs file, a folder or a .csproj"),
        ("--from-tests A.cs", "no string literal holds a C# snippet"),
        ("--from-tests Bad.cs", "Bad.cs:2:"),
        ("--suite other", "there is no [corpus.suites.other]"),
        ("A.cs --source a=b", "no suite of this run reads that source"),
        ("A.cs --reference Gone.dll", "Gone.dll: No such file"),
    ] {
        diff(&project, &Vec::from_iter(arguments.split_whitespace())).exits(2).says(words);
    }
}

#[test]
#[ignore = "it builds a project, so workflows/nightly runs it"]
fn a_project_is_compiled_as_msbuild_would() {
    let project = Project::new();
    let settings = "<TargetFrameworks>net10.0</TargetFrameworks><ImplicitUsings>enable</ImplicitUsings>\
                    <DefineConstants>MINE</DefineConstants>";
    let items = r#"<Compile Remove="Old.cs" /><Compile Include="../Linked.cs" />"#;
    let csproj = format!(
        "<Project Sdk=\"Microsoft.NET.Sdk\"><PropertyGroup>{settings}</PropertyGroup>\
         <ItemGroup>{items}</ItemGroup></Project>"
    );
    let empty = |name| format!("class {name} {{\n#if MINE\nArray F() => new int[0];\n#endif\n}}");
    project
        .write("é b/App.csproj", csproj)
        .write("é b/Old.cs", "not C#")
        .write("Linked.cs", empty("L"));
    project.write("é b/A.cs", empty("A")).write("é b/quiet/Q.cs", empty("Q"));
    project.write("é b/quiet/.editorconfig", "[*.cs]\ndotnet_diagnostic.CA1825.severity = none");
    project.write("nuget.config", include_str!("../../../examples/clamp/nuget.config"));
    project
        .write("old.toml", "[subject]\nkind = 'analyzer'\nanalyzers = ['sdk']\nrules = ['CA1200']");
    project.write(
        "gates.toml",
        "[subject]\nkind = 'analyzer'\nanalyzers = ['sdk']\nrules = ['CA1825']",
    );
    let run = project.with_dotnet(&["diff", "--old", "old.toml", "é b/App.csproj"]).exits(1);
    run.says("CA1825 in é b/App.csproj, at A.cs:3:14")
        .says("at ../Linked.cs:3:14")
        .says("2 appeared");
}
