//! Which files a section of an `.editorconfig` governs, as the C# compiler decides it.

use std::ops::RangeInclusive;

use regex::Regex;

pub(super) struct Pattern {
    form: Regex,
    /// One for each group of `form`.
    ranges: Vec<RangeInclusive<i32>>,
}

impl Pattern {
    /// `None` for a malformed name, whose section governs nothing.
    pub(super) fn new(name: &str) -> Option<Self> {
        let mut form = String::from(match name.find('/') {
            None => "^.*/",
            Some(0) => "^",
            Some(_) => "^/",
        });
        let (mut ranges, mut open_choices) = (Vec::new(), 0_usize);
        let mut rest = name.chars();
        while let Some(next) = rest.next() {
            match next {
                '*' if rest.as_str().starts_with('*') => {
                    rest.next();
                    form += ".*";
                }
                '*' => form += "[^/]*",
                '?' => form += ".",
                '[' => form += &class(&mut rest)?,
                '{' => match range(rest.as_str()) {
                    Some((range, after)) => {
                        ranges.push(range);
                        rest = after.chars();
                        form += "(-?[0-9]+)";
                    }
                    None => {
                        open_choices += 1;
                        form += "(?:";
                    }
                },
                ',' => form += (open_choices > 0).then_some("|")?,
                '}' => {
                    open_choices = open_choices.checked_sub(1)?;
                    form += ")";
                }
                '\\' => form += &literal(rest.next()?),
                other => form += &literal(other),
            }
        }
        Some(Self { form: Regex::new(&(form + "$")).ok()?, ranges })
    }

    /// `path` starts with `/`, at the folder of the `.editorconfig`.
    pub(super) fn matches(&self, path: &str) -> bool {
        self.form.captures(path).is_some_and(|groups| {
            groups.iter().skip(1).zip(&self.ranges).all(|(digits, range)| {
                digits.and_then(|it| it.as_str().parse().ok()).is_some_and(|n| range.contains(&n))
            })
        })
    }
}

/// Reads `3..5}`, and returns what follows.
fn range(text: &str) -> Option<(RangeInclusive<i32>, &str)> {
    let (inside, after) = text.split_once('}').filter(|(inside, _)| !inside.contains('+'))?;
    let (first, second) = inside.split_once("..")?;
    let [first, second]: [i32; 2] = [first.parse().ok()?, second.parse().ok()?];
    Some((first.min(second)..=first.max(second), after))
}

/// Reads what follows `[`.
fn class(rest: &mut std::str::Chars<'_>) -> Option<String> {
    let mut form = String::from("[");
    loop {
        match rest.next()? {
            '!' if form == "[" => form += "^",
            ']' => return Some(form + "]"),
            '-' => form += "-",
            '\\' => form += &literal(rest.next()?),
            other => form += &literal(other),
        }
    }
}

fn literal(character: char) -> String {
    regex::escape(&character.to_string())
}
