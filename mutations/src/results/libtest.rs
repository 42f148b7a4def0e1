//! The text that Rust's test harness prints, for any number of test binaries.

use super::{State, TestResult};

const SUMMARY: &str = "test result: ";
const FAILURES: &str = "failures:";

pub(super) fn read(text: &str) -> Result<Vec<TestResult>, String> {
    let lines = Vec::from_iter(text.lines());
    let is_start = |line: &&str| {
        matches!(Vec::from_iter(line.split(' '))[..], ["running", _, "test" | "tests"])
    };
    let mut rest = &lines[..];
    let mut results = None;
    while let Some(start) = rest.iter().position(is_start) {
        let (binary, after) = read_binary(&rest[start..]).ok_or("a test binary did not finish")?;
        results.get_or_insert_with(Vec::new).extend(binary);
        rest = after;
    }
    results.ok_or_else(|| "no test binary started".to_owned())
}

/// Also gives the lines after the binary's summary.
fn read_binary<'t>(lines: &'t [&'t str]) -> Option<(Vec<TestResult>, &'t [&'t str])> {
    let end = lines.iter().position(|line| *line == FAILURES || line.starts_with(SUMMARY))?;
    let started = lines[..end].iter().filter_map(|line| {
        let (name, status) = line.strip_prefix("test ")?.split_once(" ... ")?;
        // A test's children may write between its name and its status, so the list of failures
        // decides which ones failed.
        let state = if status.starts_with("ignored") { State::Skipped } else { State::Passed };
        let names = vec![name.trim_end_matches(" - should panic").to_owned()];
        Some(TestResult { names, state, message: String::new() })
    });
    let mut results = Vec::from_iter(started);
    let rest = &lines[end..];
    if rest[0] != FAILURES {
        return Some((results, &rest[1..]));
    }
    let index_of = |name: Option<&str>| results.iter().position(|it| Some(&*it.names[0]) == name);
    // A test's own output may look like a harness's, but does not list this binary's tests.
    let (list, failed) = (1..rest.len()).filter(|&at| rest[at] == FAILURES).find_map(|at| {
        let names = rest[at + 1..].iter().map_while(|line| index_of(line.strip_prefix("    ")));
        let failed = Vec::from_iter(names);
        let is_last = rest.get(at + failed.len() + 2)?.starts_with(SUMMARY);
        (is_last && !failed.is_empty()).then_some((at, failed))
    })?;
    let mut outputs = vec![String::new(); results.len()];
    let mut current = None;
    for line in &rest[1..list] {
        let heading = line.strip_prefix("---- ").and_then(|it| it.strip_suffix(" stdout ----"));
        match (index_of(heading), current) {
            (Some(next), _) => current = Some(next),
            (None, Some(index)) => outputs[index] += &format!("{line}\n"),
            (None, None) => {}
        }
    }
    for &index in &failed {
        results[index].state = State::Failed;
        results[index].message = panics_in(&outputs[index]);
    }
    Some((results, &rest[list + failed.len() + 3..]))
}

/// Leaves out what the test printed before it failed, and the names of threads, which are its own.
fn panics_in(output: &str) -> String {
    let place =
        |line: &str| line.starts_with("thread '").then(|| line.find("panicked at ")).flatten();
    let first = output.lines().position(|line| place(line).is_some()).unwrap_or(0);
    let lines =
        output.lines().skip(first).filter(|line| !line.starts_with("note: run with `RUST_"));
    Vec::from_iter(lines.map(|line| &line[place(line).unwrap_or(0)..])).join("\n").trim().to_owned()
}
