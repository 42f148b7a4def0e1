//! Messages, paths and source stay text in every format.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::*;
use crate::planted::PLANTED;

/// A name that a seed's file may have.
const SEED: &str = "<img src=x>&`'\"";

/// In each file the words are there, and no markup has come of them.
#[track_caller]
fn stays_text(files: &Files, words: &str) {
    let (page, tests) = (files.page(), files.tests());
    assert!(all(page.root(), "script").is_empty() && all(page.root(), "img").is_empty());
    assert!(text(by_id(&page, "findings")).contains(words), "in HTML");
    assert!(text(tests.root()).contains(words), "in XML");

    let mut literal = String::new();
    for event in Parser::new_ext(&files.markdown, Options::all()) {
        match event {
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                panic!("markup in Markdown: {event:?}")
            }
            Event::Text(text) | Event::Code(text) => literal += &text,
            _ => {}
        }
    }
    assert!(literal.contains(words), "in Markdown:\n{}", files.markdown);
    for text in [&files.html, &files.junit, &files.sarif, &files.markdown] {
        assert!(!text.contains(['\u{1}', '\u{1b}', '\u{9b}', '\u{202e}']), "a control is left");
    }
}

#[test]
fn what_a_subject_says_stays_text() {
    let project = Project::new();
    let log = |text: &str| {
        let results = json!([{ "ruleId": "R", "message": { "text": text } }]);
        json!({ "version": "2.1.0", "runs": [{ "results": results }] }).to_string()
    };
    project.write("gates.toml", "[subject]\nkind = 'command'\ncommand = ['sh', '{root}/tool']");
    project
        .write("tool", "cat \"$0.says\"")
        .write(&format!("corpus/seeds/{SEED}.cs"), "class A { }");
    project.write("tool.says", log("old")).corpus("--update").exits(0);
    project.write("tool.says", log(HOSTILE)).corpus("").exits(1);
    gates(&project, "report").exits(1);
    let files = Files::of(&project);
    stays_text(&files, HOSTILE);
    stays_text(&files, SEED);
    assert!(rows(by_id(&files.page(), "grid"))[1].starts_with(&format!("{SEED}|1 ✗|")));

    project.remove("target").write("tool", "cat \"$0.says\" >&2; exit 9");
    project.write("tool.says", format!("{HOSTILE} {CONTROLS}"));
    gates(
        &project,
        "fuzz --mode metamorphic --seed 1 --cases 1 --size 50 --reduce-attempts 0 --no-dotnet",
    )
    .exits(1);
    gates(&project, "report").exits(1);
    let files = Files::of(&project);
    stays_text(&files, HOSTILE);
    let message = files.run()["results"][0]["message"]["text"].take();
    let escaped =
        format!(r#"</script> \]\]> &amp; "' ``` | \\| \[a\](b) {{{{0}}}} *c* {CONTROLS}"#);
    assert!(message.as_str().unwrap().contains(&escaped), "in SARIF: {message}");
}

#[test]
fn a_reason_stays_in_its_cell() {
    let project = Project::new();
    project.write("gates.toml", "").gates(&["corpus", "--suite", HOSTILE]).exits(2);
    gates(&project, "report").exits(1);
    let markdown = Files::of(&project).markdown;
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES);
    let mut cells = events.skip_while(|it| *it != Event::Start(Tag::TableRow));
    let is_whole = |it| matches!(it, Event::Code(text) if text.contains("| [a](b) {0} *c*"));
    assert!(cells.any(is_whole), "the cell is cut short:\n{markdown}");
}

/// One finding, with [`HOSTILE`] in the line that is rewritten.
pub(super) fn find_analyzer_bug(project: &Project) {
    let literal = HOSTILE.replace('\\', "\\\\").replace('"', "\\\"");
    let source =
        format!("class C\n{{\n    int M() => System.Math.Abs(\"{literal}\".Length);\n}}\n");
    let (file, analyzer) = (format!("out/{SEED}.cs"), PLANTED.to_str().unwrap());
    let options = ["--rewrites=parentheses", "--rules=PL003", "--jobs=1", "--analyzer", analyzer];
    project
        .write(&file, source)
        .with_dotnet(&[&["metamorph", &file], &options[..]].concat())
        .exits(1);
}

#[test]
fn source_and_paths_stay_text_on_both_sides_of_a_diff() {
    let project = Project::new();
    find_analyzer_bug(&project);
    gates(&project, "report").exits(1);
    let files = Files::of(&project);
    stays_text(&files, "<script>alert(1)</script> ]]> &amp; \\\"' ``` | \\\\| [a](b)");
    stays_text(&files, SEED);
    let page = files.page();
    let marked = Vec::from_iter(all(by_id(&page, "findings"), "mark").into_iter().map(text));
    assert_eq!(marked[1], format!("({})", marked[0]));
    let place = files.run()["results"][0]["locations"][0]["physicalLocation"].take();
    let uri = "out/%3Cimg%20src%3Dx%3E%26%60%27%22.cs";
    assert_eq!(place, json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": 3 } }));
}
