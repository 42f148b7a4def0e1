//! Plants a mutant in a file's bytes, leaving its encoding and line ends as they are.

use crate::{Mutant, Outcome, Tree, Verdict};

/// No language accepts this, in code or across the end of a string.
const WRECKAGE: &str = "\n)]}\"'\n)]}\"'\n";

/// A file's new contents.
pub struct Edit {
    pub(crate) file: String,
    pub(crate) bytes: Vec<u8>,
}

impl Mutant {
    /// Fails unless its target occurs exactly once.
    pub fn edit(&self, tree: &Tree) -> Result<Edit, Verdict> {
        self.put(&self.replace, tree)
    }

    /// An edit that whatever really uses the target must notice.
    pub(crate) fn wreck(&self, tree: &Tree) -> Result<Edit, Verdict> {
        self.put(WRECKAGE, tree)
    }

    fn put(&self, replacement: &str, tree: &Tree) -> Result<Edit, Verdict> {
        let file = &self.file;
        let Some(bytes) = tree.file(file) else {
            return Err(Outcome::TargetMissing.because(format!("no file {file} is {tree}")));
        };
        let line_ends: &[&str] = if self.find.contains('\n') { &["\n", "\r\n"] } else { &["\n"] };
        let mut places = Vec::new();
        for line_end in line_ends {
            let spell = |text: &str| encode_like(bytes, &text.replace('\n', line_end));
            let (target, unit) = (spell(&self.find), spell(" ").len());
            let starts =
                (0..bytes.len()).step_by(unit).filter(|&at| bytes[at..].starts_with(&target));
            places.extend(starts.map(|start| (start..start + target.len(), spell(replacement))));
        }
        // A target that starts with a line end matches CRLF in both spellings.
        places.sort_by_key(|(range, _)| (range.end, range.start));
        places.dedup_by_key(|(range, _)| range.end);
        match &places[..] {
            [] => Err(Outcome::TargetMissing.because(format!("{file} lacks {:?}", self.find))),
            [(range, new)] => {
                let bytes = [&bytes[..range.start], new, &bytes[range.end..]].concat();
                Ok(Edit { file: file.clone(), bytes })
            }
            _ => Err(Outcome::TargetAmbiguous.because(format!(
                "{file} has {:?} {} times",
                self.find,
                places.len()
            ))),
        }
    }
}

fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    match file {
        [0xFF, 0xFE, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}
