//! The C# that is measured. It is the same for every subject and every run.

use std::fmt::Write;

const CLASS: &str = include_str!("workload.cs");
const LINES: usize = 1000;
/// Stands for the literal that an edit changes.
const TOKEN: &str = "7000";

/// A file of at least 1,000 lines. Those of two neighbouring edits differ in one token.
pub(super) fn source(is_annotated: bool, edit: usize) -> String {
    let lines = CLASS.lines().filter(|line| is_annotated || !line.trim_start().starts_with('['));
    let lines = Vec::from_iter(lines);
    let (class, count) = (lines.join("\n"), LINES.div_ceil(lines.len()));
    let mut text = "using System;\n".to_owned();
    text += if is_annotated { "using SharpProof.Attributes;\n" } else { "" };
    for position in 0..count {
        // The edits go round the classes, and each stays.
        let literal = 7 + (edit + count - 1 - position) / count;
        let class = class.replace("Ledger", &format!("Ledger{position}"));
        let _ = writeln!(text, "{}", class.replace(TOKEN, &literal.to_string()));
    }
    text
}

/// Keeps the solver busy for far longer than a cancellation may take: each claim is a factoring.
pub(super) fn endless() -> String {
    let method = |number: u64| {
        format!(
            "public static ulong F{number}(uint a, uint b) {{\n\
             Contract.Ensures(Contract.Result<ulong>() != {}UL);\n\
             return (ulong)(a ^ (b >> 3)) * (b ^ (a >> 5));\n}}\n",
            9_223_372_036_854_775_783 - 2 * number
        )
    };
    let methods = String::from_iter((0..200).map(method));
    format!("using SharpProof.Attributes;\npublic static class Hard {{\n{methods}}}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edit_changes_one_token_of_a_thousand_lines() {
        for edit in 0..210 {
            let [before, after] = [edit, edit + 1].map(|edit| source(true, edit));
            let words = before.split_whitespace().zip(after.split_whitespace());
            assert_eq!(words.filter(|(old, new)| old != new).count(), 1, "edit {edit}");
        }
        assert!([true, false].iter().all(|&it| source(it, 0).lines().count() >= LINES));
        assert!(!source(false, 0).contains("Pure") && source(true, 0).contains("[EnforcePure]"));
    }
}
