//! A finding as the text of a bug report.

use std::fmt::Write;

use super::matching::Direction;
use super::saved::{Record, SIDES, Saved};
use crate::markdown::{block, code};

/// Of a stack trace.
const MOST_LINES: usize = 20;

/// `title` is the rule's, and `options` are the files that configure it.
pub(super) fn report(saved: &Saved, title: &str, options: &[(&str, String)]) -> String {
    let Record { rule, rewrite, direction, message, equivalence, sdk, files, .. } = &saved.record;
    let is_pair = saved.texts[0] != saved.texts[1];
    let (rule, rewrite) = (code(rule), code(rewrite));
    let (heading, actual) = match direction {
        Direction::Crash if !is_pair => ("crashes".to_owned(), "The analyzer crashes"),
        Direction::Crash => (
            format!("crashes after the rewrite {rewrite}"),
            "The analyzer handles the baseline, and crashes on the variant",
        ),
        Direction::Appeared => {
            (format!("appears after the rewrite {rewrite}"), "Only the variant has this diagnostic")
        }
        Direction::Vanished => (
            format!("vanishes after the rewrite {rewrite}"),
            "Only the baseline has this diagnostic",
        ),
    };
    let message = Vec::from_iter(message.lines().take(MOST_LINES)).join("\n");
    let mut text = format!("# {rule} {heading}\n\nRule: {}. .NET SDK {sdk}.\n\n", code(title));
    let _ = writeln!(text, "{actual}:\n\n{}", block("text", &message));
    if is_pair {
        let evidence = code(&equivalence.to_string());
        let _ = writeln!(
            text,
            "The two mean the same, so they should be treated alike. Evidence: {evidence}.\n"
        );
        let _ = writeln!(text, "{}", block("diff", &saved.diff()));
    }
    text += "## Files\n\n";
    for (side, texts) in SIDES.iter().zip(&saved.texts).take(if is_pair { 2 } else { 1 }) {
        for (name, source) in files.iter().zip(texts) {
            let _ = writeln!(
                text,
                "{}\n\n{}",
                code(&format!("{side}/{name}")),
                block("csharp", source)
            );
        }
    }
    for (name, options) in options {
        let _ = writeln!(text, "{}\n\n{}", code(name), block("ini", options));
    }
    let command = |side: &str| {
        let files = Vec::from_iter(
            files.iter().map(|it| crate::output::quote(&format!("{side}/{it}")).into_owned()),
        );
        format!("csc -noconfig @csc.rsp {}\n", files.join(" "))
    };
    let commands =
        String::from_iter(SIDES.iter().take(if is_pair { 2 } else { 1 }).map(|it| command(it)));
    let switches = saved.record.arguments.iter().filter(|it| !it.starts_with("-reference:"));
    let switches = Vec::from_iter(switches.map(String::as_str)).join(" ");
    let _ = write!(
        text,
        "## To reproduce\n\n{}\n`csc.rsp` names the analyzer and the references, and has these options:\n\n{}",
        block("sh", &commands),
        block("text", &switches)
    );
    text
}
