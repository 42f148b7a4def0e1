//! Everything that reaches the user. Commands return an [`Answer`] and never print it themselves,
//! so standard output holds one document, whose `status` always agrees with the exit code.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::cli::Format;
use crate::error::Error;
use crate::exit::{Exit, Status};

const SCHEMA_VERSION: u32 = 1;

/// What a command found, in both formats.
pub(crate) struct Answer {
    pub exit: Exit,
    json: String,
    text: String,
}

#[derive(Serialize)]
struct Document<'a, Fields> {
    schema_version: u32,
    status: Status,
    #[serde(flatten)]
    fields: &'a Fields,
}

impl Answer {
    /// `fields` is a struct or map. The JSON document gains `schema_version` and `status`.
    pub(crate) fn new(exit: Exit, fields: &impl Serialize, text: impl Display) -> Self {
        let document = Document { schema_version: SCHEMA_VERSION, status: exit.status(), fields };
        let json = serde_json::to_string_pretty(&document).expect("the fields form a JSON object");
        Self { exit, json: escape_controls(&json), text: printable(&text.to_string()) }
    }

    /// The message itself goes to standard error, through [`note`].
    pub(crate) fn of_error(error: &Error, exit: Exit) -> Self {
        let fields = json!({ "error": { "kind": error.kind(), "message": error.to_string() } });
        Self::new(exit, &fields, "")
    }

    pub(crate) fn print(&self, format: Format) -> io::Result<()> {
        let body = match format {
            Format::Text => &self.text,
            Format::Json => &self.json,
        };
        let end = if body.is_empty() || body.ends_with('\n') { "" } else { "\n" };
        let mut stdout = io::stdout().lock();
        match write!(stdout, "{body}{end}").and_then(|()| stdout.flush()) {
            // The reader has seen enough, as `head` does. The verdict stands.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// One word of a command that the user may paste into a shell.
pub(crate) fn quote(word: &str) -> Cow<'_, str> {
    match word.chars().all(|it| it.is_ascii_alphanumeric() || "-_./=+".contains(it)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")).into(),
    }
}

/// Whether a terminal would obey the character, or reorder the line around it.
fn steers_terminal(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (c.is_control() && c != '\n' && c != '\t')
}

/// One character stands in for each control, so that columns stay put.
pub(crate) fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(steers_terminal, "\u{fffd}")
}

/// `serde_json` escapes only ASCII's controls. The others can occur only inside strings.
pub(crate) fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match steers_terminal(c) {
            true => escaped += &format!("\\u{:04x}", u32::from(c)),
            false => escaped.push(c),
        }
    }
    escaped
}
