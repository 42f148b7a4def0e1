//! `gates report`, on evidence that the gates have really written.

mod browser;
mod contents;
mod foreign_text;
mod verdict;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::Value;

use crate::mutations::CATALOG;
use crate::project::{Project, Run};

/// It would break out of HTML, XML, a Markdown fence, table or link, a SARIF message and a terminal.
const HOSTILE: &str = "<script>alert(1)</script> ]]> &amp; \"' ``` | \\| [a](b) {0} *c*";
const CONTROLS: &str = "\u{1}\u{1b}\u{9b}\u{202e}\u{ffff}";

/// `arguments` are separated by spaces.
fn gates(project: &Project, arguments: &str) -> Run {
    project.gates(&Vec::from_iter(arguments.split_whitespace()))
}

/// It requires the corpus and the mutations, and has passing evidence of both.
fn shipping() -> Project {
    let project = Project::with_seeds();
    let config = project.write_mutants().text_of("gates.toml");
    project.write("gates.toml", config + "[qualify]\ngates = ['corpus', 'mutations']");
    project.mutations(&project.committed()).exits(0);
    project.corpus("").exits(0);
    project
}

/// The seed `Good` becomes Unknown, and the mutant `c` survives.
fn spoil(project: &Project) {
    project.replace("corpus/seeds/Good.cs", "return a;", "return Unseen.Library.Call(a);");
    project.replace(CATALOG, "c=3 a=2", "c=3");
    project.mutations(&project.committed()).exits(1);
    project.corpus("").exits(1);
}

#[derive(Debug, PartialEq)]
struct Files {
    html: String,
    junit: String,
    sarif: String,
    markdown: String,
}

impl Files {
    fn of(project: &Project) -> Self {
        let [html, junit, sarif, markdown] =
            ["report.html", "junit.xml", "findings.sarif", "summary.md"]
                .map(|name| project.text_of(&format!("target/gates/{name}")));
        Self { html, junit, sarif, markdown }
    }

    fn page(&self) -> Document<'_> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Document::parse_with_options(&self.html, options).expect("the page is not well-formed")
    }

    /// Its counts are checked against its cases.
    fn tests(&self) -> Document<'_> {
        let document = Document::parse(&self.junit).expect("the JUnit file is not well-formed");
        for suite in all(document.root(), "testsuite") {
            let counts = [
                ("tests", "testcase"),
                ("failures", "failure"),
                ("errors", "error"),
                ("skipped", "skipped"),
            ];
            for (count, tag) in counts {
                assert_eq!(
                    suite.attribute(count),
                    Some(&*all(suite, tag).len().to_string()),
                    "{count}"
                );
            }
        }
        document
    }

    fn run(&self) -> Value {
        serde_json::from_str::<Value>(&self.sarif).unwrap()["runs"][0].take()
    }
}

fn all<'a, 'i>(node: Node<'a, 'i>, tag: &str) -> Vec<Node<'a, 'i>> {
    node.descendants().filter(|it| it.has_tag_name(tag)).collect()
}

#[track_caller]
fn by_id<'a, 'i>(page: &'a Document<'i>, id: &str) -> Node<'a, 'i> {
    page.descendants()
        .find(|it| it.attribute("id") == Some(id))
        .unwrap_or_else(|| panic!("no #{id}"))
}

fn text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect()
}

/// Each table row below the node, with a bar between its cells.
fn rows(node: Node<'_, '_>) -> Vec<String> {
    let row = |it: Node<'_, '_>| {
        Vec::from_iter(it.children().filter(Node::is_element).map(|it| text(it).trim().to_owned()))
            .join("|")
    };
    all(node, "tr").into_iter().map(row).collect()
}
