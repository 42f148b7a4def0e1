//! Raw text as each of the files that Sharpgate stores and reads back.

use gates::stored_formats::{FORMATS, Format};
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::program::Program;
use sharpgate_oracles::truth::Case;

use crate::Reached;

/// Each reader refuses the text at one of its lines, or reads something that survives being
/// written and read again. All are tried, so that any real file is a starting input.
pub fn files(bytes: &[u8]) -> Reached {
    let Ok(text) = str::from_utf8(bytes) else { return false };
    FORMATS.iter().filter(|format| accepts(format, text)).count() > 0
}

pub(crate) fn accepts(Format { name, rewrite }: &Format, text: &str) -> bool {
    match rewrite(text) {
        Ok(written) => {
            assert_eq!(rewrite(&written).as_ref(), Ok(&written), "{name} does not survive");
            true
        }
        Err(line) => {
            let lines = 1..=text.split('\n').count();
            assert!(lines.contains(&line), "{name} blames the missing line {line}");
            false
        }
    }
}

/// A stored program that passes the check on reading is as good as a generated one: it prints as
/// C#, runs to its end, and is stored again without loss.
pub fn program(bytes: &[u8]) -> Reached {
    let Ok(program) = serde_json::from_slice::<Program>(bytes) else { return false };
    let stored = serde_json::to_string(&program).expect("a program can be stored");
    assert_eq!(serde_json::from_str::<Program>(&stored).expect("it can be read again"), program);
    let source = Case::establish(program, &[]).source;
    if let Err(error) = parse("input.cs", &source, &[]) {
        panic!("{error}\n{source}");
    }
    true
}
