//! A diff as rows with two sides.

use serde::Serialize;
use similar::TextDiff;

/// The evidence has them all.
const MOST_ROWS: usize = 200;

#[derive(Serialize)]
pub(super) struct Diff {
    sides: [&'static str; 2],
    rows: Vec<Row>,
    hidden_rows: usize,
    /// For the formats that have only one column.
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Row {
    Heading { heading: String },
    Lines { is_changed: bool, lines: [Option<Line>; 2] },
}

#[derive(Debug, PartialEq, Serialize)]
struct Line {
    number: Option<usize>,
    /// The middle one is what the other side does not have.
    parts: [String; 3],
}

#[derive(Default)]
struct Rows<'t> {
    rows: Vec<Row>,
    /// The removed and the added lines that have no row yet.
    changed: [Vec<&'t str>; 2],
    /// Of the next line of each side.
    numbers: [Option<usize>; 2],
}

impl Diff {
    pub(super) fn between(sides: [&'static str; 2], old: &str, new: &str) -> Self {
        Self::of_unified(sides, &TextDiff::from_lines(old, new).unified_diff().to_string())
    }

    pub(super) fn of_unified(sides: [&'static str; 2], text: &str) -> Self {
        let (mut rows, mut file, mut ends) = (Rows::default(), "", [None; 2]);
        for line in lines(text) {
            // Only a hunk's length tells a file's header from a line that starts with `--`.
            let is_in_hunk = (0..2).any(|side| rows.position(side) < ends[side]);
            if is_in_hunk {
                rows.add(line, 1);
            } else if let Some(name) = line.strip_prefix("+++ ") {
                file = name.strip_prefix("variant/").unwrap_or(name);
            } else if let Some(spans) = hunk(line) {
                rows.heading(format!("{file} from line {}", spans[0].0).trim_start());
                rows.numbers = spans.map(|(start, _)| Some(start));
                ends = spans.map(|(start, length)| start.checked_add(length));
            }
        }
        rows.finish(sides, text)
    }

    /// As the corpus gate writes it: `@@ CASE`, and then a space after each line's sign.
    pub(super) fn of_records(sides: [&'static str; 2], text: &str) -> Self {
        let mut rows = Rows::default();
        for line in lines(text) {
            match line.strip_prefix("@@ ") {
                Some(case) => rows.heading(case),
                None => rows.add(line, 2),
            }
        }
        rows.finish(sides, text)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty())
}

/// The start and the length of each side of `@@ -3,2 +3 @@`.
fn hunk(line: &str) -> Option<[(usize, usize); 2]> {
    let (old, new) = line.strip_prefix("@@ -")?.strip_suffix(" @@")?.split_once(" +")?;
    let span = |text: &str| {
        let (start, length) = text.split_once(',').unwrap_or((text, "1"));
        start.parse().ok().zip(length.parse().ok())
    };
    Some([span(old)?, span(new)?])
}

impl<'t> Rows<'t> {
    fn position(&self, side: usize) -> Option<usize> {
        self.numbers[side]?.checked_add(self.changed[side].len())
    }

    fn heading(&mut self, text: &str) {
        self.pair_changes();
        self.rows.push(Row::Heading { heading: text.to_owned() });
    }

    fn add(&mut self, line: &'t str, sign_width: usize) {
        let text = line.get(sign_width..).unwrap_or_default();
        match line.chars().next() {
            Some('-') => self.changed[0].push(text),
            Some('+') => self.changed[1].push(text),
            Some(' ') => {
                self.pair_changes();
                self.push([Some(text); 2], false);
            }
            // The note that a file does not end with a line break.
            _ => {}
        }
    }

    fn pair_changes(&mut self) {
        let [old, new] = std::mem::take(&mut self.changed);
        for at in 0..old.len().max(new.len()) {
            self.push([old.get(at).copied(), new.get(at).copied()], true);
        }
    }

    fn push(&mut self, texts: [Option<&str>; 2], is_changed: bool) {
        let lines = [0, 1].map(|side| {
            let (text, number) = (texts[side]?, self.numbers[side]);
            self.numbers[side] = number.and_then(|it| it.checked_add(1));
            Some(Line { number, parts: parts(text, texts[1 - side].unwrap_or(text)) })
        });
        self.rows.push(Row::Lines { is_changed, lines });
    }

    fn finish(mut self, sides: [&'static str; 2], text: &str) -> Diff {
        self.pair_changes();
        let hidden_rows = self.rows.len().saturating_sub(MOST_ROWS);
        self.rows.truncate(MOST_ROWS);
        Diff { sides, rows: self.rows, hidden_rows, text: text.to_owned() }
    }
}

/// The words that it shares with the other line at its start, the rest, and those at its end.
fn parts(text: &str, other: &str) -> [String; 3] {
    fn shared<'t>(pairs: impl Iterator<Item = (&'t str, &'t str)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(it, _)| it.len()).sum()
    }
    let (start, rest) = text.split_at(shared(words(text).zip(words(other))));
    let end = shared(words(rest).rev().zip(words(&other[start.len()..]).rev()));
    let (middle, end) = rest.split_at(rest.len() - end);
    [start, middle, end].map(str::to_owned)
}

/// Any character that is no letter or digit is a word by itself.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive(|it: char| !it.is_alphanumeric()).flat_map(|piece| {
        let (word, sign) =
            piece.split_at(piece.trim_end_matches(|it: char| !it.is_alphanumeric()).len());
        [word, sign].into_iter().filter(|it| !it.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(diff: &Diff) -> Vec<String> {
        let side = |line: &Option<Line>| match line {
            Some(Line { number, parts: [start, middle, end] }) => {
                format!("{} {start}[{middle}]{end}", number.unwrap_or(0))
            }
            None => String::new(),
        };
        Vec::from_iter(diff.rows.iter().map(|row| match row {
            Row::Heading { heading } => heading.clone(),
            Row::Lines { lines: [old, new], .. } => format!("{} | {}", side(old), side(new)),
        }))
    }

    #[test]
    fn changed_lines_face_each_other_whatever_they_start_with() {
        let diff = Diff::between(["", ""], "a\n-- é;\nz", "a\n-- (é);\n++ b\nz");
        let expected = [
            "from line 1",
            "1 a[] | 1 a[]",
            "2 -- [é]; | 2 -- [(é)];",
            " | 3 ++ b[]",
            "3 z[] | 4 z[]",
        ];
        assert_eq!(shown(&diff), expected);
    }

    #[test]
    fn a_long_diff_says_how_much_it_leaves_out() {
        let diff = Diff::of_records(
            ["", ""],
            &"@@ A.baseline\n- is Proven\n+ is Unknown\n".repeat(MOST_ROWS),
        );
        assert_eq!(shown(&diff)[..2], ["A.baseline", "0 is [Proven] | 0 is [Unknown]"]);
        assert_eq!((diff.rows.len(), diff.hidden_rows), (MOST_ROWS, MOST_ROWS));
    }
}
