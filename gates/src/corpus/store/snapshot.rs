//! `expected.canonical.snapshot`, in SharpProof's schema 3.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::corpus::record::{Diagnostic, Record};
use crate::error::Damage;

const HEADER: [&str; 3] = [
    "# SharpProof analyzer corpus snapshot schema 3",
    "# case-id|verdict|semantic-outcome|sorted-diagnostics",
    "# diagnostic=id@effective-severity@normalized-location@base64-invariant-message",
];

/// Records by case ID.
pub(in crate::corpus) type Snapshot = BTreeMap<String, Record>;

pub(super) fn render(snapshot: &Snapshot) -> String {
    let mut lines: Vec<String> = snapshot
        .iter()
        .map(|(id, record)| {
            let diagnostics: Vec<_> = record.diagnostics.iter().map(Diagnostic::encoded).collect();
            format!("{id}|{}|{:?}|{}", record.verdict, record.outcome, diagnostics.join(","))
        })
        .collect();
    // Whole lines sort differently from IDs wherever one ID is a prefix of another.
    lines.sort();
    format!("{}\n{}", HEADER.join("\n"), lines.into_iter().map(|it| it + "\n").collect::<String>())
}

pub(super) fn parse(text: &str) -> Result<Snapshot, Damage> {
    let lines: Vec<&str> = text.lines().collect();
    let damage = |index: usize, message: String| Damage { line: index + 1, message };
    if let Some(index) = (0..HEADER.len()).find(|&index| lines.get(index) != Some(&HEADER[index])) {
        let (wanted, found) = (HEADER[index], lines.get(index).unwrap_or(&""));
        let hint = if found.trim() == wanted { ", without the spaces around it" } else { "" };
        return Err(damage(index, format!("expected the header line `{wanted}`{hint}")));
    }
    let mut snapshot = Snapshot::new();
    for (index, line) in lines.iter().enumerate().skip(HEADER.len()) {
        let (id, record) = parse_line(line).map_err(|message| damage(index, message))?;
        if snapshot.insert(id.to_owned(), record).is_some() {
            return Err(damage(index, format!("case {id} occurs twice")));
        }
        if index > HEADER.len() && lines[index - 1] > *line {
            return Err(damage(index, format!("case {id} is out of order")));
        }
    }
    if !text.ends_with('\n') {
        return Err(damage(lines.len() - 1, "the last line has no end, as if cut short".into()));
    }
    Ok(snapshot)
}

fn parse_line(line: &str) -> Result<(&str, Record), String> {
    if line.trim().is_empty() {
        return Err("a blank line, which a snapshot never has".into());
    }
    let fields: Vec<&str> = line.split('|').collect();
    let &[id, verdict, outcome, diagnostics] = fields.as_slice() else {
        return Err("expected four fields, as in `case-id|verdict|outcome|diagnostics`".into());
    };
    if id.is_empty() || id.starts_with('#') || id.trim() != id {
        return Err(format!("{id:?} is not a case ID"));
    }
    let encoded: Vec<&str> = diagnostics.split(',').filter(|_| !diagnostics.is_empty()).collect();
    let record = Record {
        verdict: word(verdict, "verdict")?,
        outcome: word(outcome, "outcome")?,
        diagnostics: encoded.iter().copied().map(parse_diagnostic).collect::<Result<_, _>>()?,
    };
    match encoded.is_sorted() {
        true => Ok((id, record)),
        false => Err(format!("the diagnostics of {id} are out of order")),
    }
}

fn parse_diagnostic(text: &str) -> Result<Diagnostic, String> {
    let parts: Vec<&str> = text.split('@').collect();
    let &[id, severity, location, message] = parts.as_slice() else {
        return Err("expected a diagnostic, as in `id@severity@location@message`".into());
    };
    if !is_location(location) {
        return Err(format!("{location:?} is not `none` or a location such as `A.cs:1:2-1:5`"));
    }
    let message = BASE64_STANDARD
        .decode(message)
        .ok()
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .ok_or_else(|| format!("the message of {id} is not Base64 of UTF-8 text"))?;
    let severity = word(severity, "severity")?;
    Ok(Diagnostic { id: id.to_owned(), severity, location: location.to_owned(), message })
}

fn is_location(text: &str) -> bool {
    let before_numbers = [':', '-', ':', ':'].into_iter().try_fold(text, |rest, separator| {
        let (rest, number) = rest.rsplit_once(separator)?;
        number.parse::<u32>().ok().map(|_| rest)
    });
    text == "none" || before_numbers.is_some()
}

fn word<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, String> {
    T::deserialize(text.into_deserializer())
        .map_err(|error: value::Error| format!("bad {what}: {error}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use sharpgate_csharp::syntax::Position;
    use sharpgate_oracles::subject::{self, Location, Severity};

    use super::*;

    fn awkward() -> impl Strategy<Value = String> {
        let characters = prop::sample::select("aZ1 é|@,%:-#/\r\n".chars().collect::<Vec<_>>());
        prop::collection::vec(characters, 0..8).prop_map(String::from_iter)
    }

    fn diagnostic() -> impl Strategy<Value = subject::Diagnostic> {
        let at = Position { line: 3, column: 14 };
        (awkward(), prop::option::of(awkward()), awkward()).prop_map(move |(id, file, message)| {
            let location = file.map(|file| Location { file, start: at, end: at });
            subject::Diagnostic { location, id, severity: Severity::Info, message }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_reader_accepts_whatever_the_writer_emits(
            diagnostics in prop::collection::vec(diagnostic(), 0..4),
        ) {
            let record = Record::new(&[], &Vec::from_iter(&diagnostics));
            let ids = ["A.rename", "A.rename.baseline", "a é.baseline"];
            let snapshot: Snapshot = ids.iter().map(|id| (id.to_string(), record.clone())).collect();
            prop_assert_eq!(parse(&render(&snapshot)), Ok(snapshot));
        }
    }
}
