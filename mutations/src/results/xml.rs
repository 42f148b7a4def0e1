//! JUnit XML, and the TRX files of `dotnet test`.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::{State, TestResult};

pub(super) fn read_junit(text: &str) -> Result<Vec<TestResult>, String> {
    let document = parse(text, &["testsuites", "testsuite"])?;
    let results = all(document.root(), "testcase").map(|case| {
        let marks =
            [("error", State::Broke), ("failure", State::Failed), ("skipped", State::Skipped)];
        let marked = marks.iter().find_map(|&(tag, state)| Some((all(case, tag).next()?, state)));
        let message = marked.map(|(mark, _)| {
            format!("{}\n{}", attribute(mark, "message"), without_stack(mark.text().unwrap_or("")))
        });
        TestResult {
            names: names(attribute(case, "classname"), attribute(case, "name")),
            state: marked.map_or(State::Passed, |(_, state)| state),
            message: message.unwrap_or_default().trim().to_owned(),
        }
    });
    Ok(results.collect())
}

pub(super) fn read_trx(text: &str) -> Result<Vec<TestResult>, String> {
    let document = parse(text, &["TestRun"])?;
    let classes: BTreeMap<&str, &str> = all(document.root(), "UnitTest")
        .filter_map(|test| Some((test.attribute("id")?, all(test, "TestMethod").next()?)))
        // The assembly may follow the class, after a comma.
        .map(|(id, method)| (id, attribute(method, "className").split(", ").next().unwrap_or("")))
        .collect();
    let results = Vec::from_iter(all(document.root(), "UnitTestResult").map(|result| {
        let class = classes.get(attribute(result, "testId")).copied().unwrap_or("");
        let messages = all(result, "ErrorInfo").flat_map(|error| all(error, "Message"));
        TestResult {
            names: names(class, attribute(result, "testName")),
            state: match attribute(result, "outcome") {
                "Passed" => State::Passed,
                "Failed" => State::Failed,
                "NotExecuted" | "Inconclusive" => State::Skipped,
                _ => State::Broke,
            },
            message: Vec::from_iter(messages.filter_map(|it| it.text())).join("\n"),
        }
    }));
    // When the test host dies, its tests have no result and the run has an error.
    let errors = all(document.root(), "RunInfo").filter(|it| attribute(*it, "outcome") == "Error");
    let mut errors = errors
        .map(|error| all(error, "Text").find_map(|it| it.text()).unwrap_or("no reason given"));
    let none_failed = results.iter().all(|it| it.state < State::Failed);
    match errors.find(|why| none_failed || why.contains("test run was aborted")) {
        Some(why) => Err(format!("the run broke: {why}")),
        None => Ok(results),
    }
}

fn parse<'t>(text: &'t str, roots: &[&str]) -> Result<Document<'t>, String> {
    let document =
        Document::parse(text).map_err(|cause| format!("the report is not XML: {cause}"))?;
    match document.root_element().tag_name().name() {
        root if roots.contains(&root) => Ok(document),
        root => Err(format!("the report is a <{root}>, and not a <{}>", roots[0])),
    }
}

fn all<'a, 't>(node: Node<'a, 't>, tag: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    node.descendants().filter(move |it| it.tag_name().name() == tag)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or("")
}

/// Runners differ in whether a test's name includes its class.
fn names(class: &str, name: &str) -> Vec<String> {
    match name.strip_prefix(class).and_then(|rest| rest.strip_prefix('.')) {
        Some(short) => vec![name.to_owned(), short.to_owned()],
        None if class.is_empty() => vec![name.to_owned()],
        None => vec![format!("{class}.{name}"), name.to_owned()],
    }
}

/// The frames of .NET and Java, and the source that pytest quotes around its `E` lines.
fn without_stack(text: &str) -> String {
    let is_marked = |line: &str| line.starts_with("E   ");
    let is_pytest = text.lines().any(is_marked);
    let is_frame = |line: &str| match is_pytest {
        true => !is_marked(line),
        false => line.trim_start().starts_with("at ") && line.contains('('),
    };
    Vec::from_iter(text.lines().filter(|line| !is_frame(line))).join("\n")
}
