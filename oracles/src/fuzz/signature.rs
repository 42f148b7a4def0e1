//! Signatures for failures that are only known by a message.

const MOST_WORDS: usize = 10;

/// Keeps the plain words of the first line. Names, numbers and quoted code differ from one
/// occurrence of a failure to the next.
pub(super) fn of_message(class: &str, message: &str) -> String {
    let line = message.lines().next().unwrap_or_default();
    let unquoted = line.split(['`', '\'', '"']).step_by(2);
    let words = unquoted.flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
    let plain = words.filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic));
    format!("{class}/{}", plain.take(MOST_WORDS).collect::<Vec<_>>().join("-"))
}
