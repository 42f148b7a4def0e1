//! C#'s keywords and words, and names that a file does not use yet.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::syntax::SyntaxTree;

const RESERVED: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while __arglist __makeref __reftype \
    __refvalue";

/// Words that the grammar may call identifiers where the compiler takes them for keywords.
const CONTEXTUAL: &str = "_ allows and async await dynamic extension field file global managed \
    nameof nint not notnull nuint or partial record required scoped unmanaged var when with yield \
    __arglist";

pub(super) const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

pub(super) fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

pub(super) fn is_contextual_keyword(name: &str) -> bool {
    is_listed(CONTEXTUAL, name)
}

/// The name as it has to be written in source.
pub(super) fn spell(name: &str) -> String {
    let escape = if is_listed(RESERVED, name) || is_contextual_keyword(name) { "@" } else { "" };
    format!("{escape}{name}")
}

pub(super) fn is_word_character(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_word_character(character)).filter(|word| !word.is_empty())
}

/// Hands out names that occur nowhere in a file, so that none can capture a reference.
pub(super) struct FreshNames {
    used: BTreeSet<String>,
    last_numbers: BTreeMap<String, usize>,
}

impl FreshNames {
    pub(super) fn new(tree: &SyntaxTree) -> Self {
        let identifiers = tree.root().descendants().filter(|node| node.kind() == "identifier");
        let decoded = identifiers.map(|node| node.identifier().into_owned());
        let used = words(tree.text()).map(str::to_owned).chain(decoded).collect();
        Self { used, last_numbers: BTreeMap::new() }
    }

    /// The stem itself, or else the stem with a number from 2 upwards.
    pub(super) fn take(&mut self, stem: &str) -> String {
        let number = self.last_numbers.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { stem.to_owned() } else { format!("{stem}{number}") };
            if self.used.insert(name.clone()) {
                return name;
            }
        }
    }
}
