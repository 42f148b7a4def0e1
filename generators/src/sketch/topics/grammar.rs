//! Topics that are written as grammars. `docs/generator.md` gives their notation.

use std::collections::BTreeMap;

use super::Writer;

const COMMON: &str = include_str!("grammars/common.txt");

/// What can be wrong in these shows in a run.
pub(super) const OF_RUNS: [&str; 17] = [
    include_str!("grammars/allocations.txt"),
    include_str!("grammars/arithmetic.txt"),
    include_str!("grammars/arrays.txt"),
    include_str!("grammars/collections.txt"),
    include_str!("grammars/dispatch.txt"),
    include_str!("grammars/disposal.txt"),
    include_str!("grammars/enumeration.txt"),
    include_str!("grammars/extensions.txt"),
    include_str!("grammars/generics.txt"),
    include_str!("grammars/handlers.txt"),
    include_str!("grammars/indexers.txt"),
    include_str!("grammars/lists.txt"),
    include_str!("grammars/patterns.txt"),
    include_str!("grammars/reals.txt"),
    include_str!("grammars/references.txt"),
    include_str!("grammars/strings.txt"),
    include_str!("grammars/structs.txt"),
];

/// What can be wrong in these shows only in a proof.
pub(super) const OF_PROOFS: [&str; 5] = [
    include_str!("grammars/aliases.txt"),
    include_str!("grammars/contracts.txt"),
    include_str!("grammars/invariants.txt"),
    include_str!("grammars/subclasses.txt"),
    include_str!("grammars/unreplayable.txt"),
];

/// Below this many rules, each gives its first option, which must not lead back to it.
const DEEPEST: usize = 6;

/// Every way in which a grammar spells a static field, a library's static state or a lock.
const SHARED: [&str; 4] = ["private static", "Clock.", ".Default", "lock ("];

#[derive(Default)]
struct Grammar {
    /// Each head with its members.
    types: Vec<(&'static str, Vec<String>)>,
    rules: BTreeMap<&'static str, Vec<String>>,
    /// Keeps apart the types of two uses of one grammar.
    suffix: usize,
}

pub(super) fn write(w: &mut Writer, text: &'static str) {
    let mut grammar = Grammar { suffix: w.mark(), ..Grammar::default() };
    grammar.read(COMMON);
    grammar.read(text);
    let is_closed =
        |lines: &[String]| !lines.iter().any(|it| SHARED.iter().any(|s| it.contains(s)));
    let mut types_are_closed = true;
    for (head, members) in &grammar.types {
        let (head, members) = (grammar.expand(w, head, 0), grammar.lines(w, &members.join("¶")));
        types_are_closed &= is_closed(&members);
        w.declare(head, members);
    }
    for _ in 0..w.plan.probes {
        let statements = grammar.lines(w, "@open ¶ @steps ¶ @close");
        let is_closed = types_are_closed && is_closed(&statements);
        w.probe(statements);
        w.sketch.probes.last_mut().expect("one was just added").is_closed = is_closed;
    }
}

impl Grammar {
    fn read(&mut self, text: &'static str) {
        let mut lines = text.lines().filter(|line| !line.starts_with("//")).peekable();
        while let Some(head) = lines.next() {
            let mut entries = Vec::<String>::new();
            while let Some(line) = lines.next_if(|line| line.starts_with(' ')) {
                match entries.last_mut().filter(|_| line.starts_with("    ")) {
                    Some(entry) => entry.extend([" ", line.trim()]),
                    None => entries.push(line.trim().to_owned()),
                }
            }
            match head.strip_prefix("= ") {
                Some(name) => drop(self.rules.insert(name, entries)),
                None => self.types.push((head, entries)),
            }
        }
    }

    fn lines(&self, w: &mut Writer, template: &str) -> Vec<String> {
        let text = self.expand(w, template, 0);
        text.split('¶').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
    }

    fn expand(&self, w: &mut Writer, template: &str, depth: usize) -> String {
        let (mut text, mut rest) = (String::new(), template);
        while let Some(next) = rest.chars().next() {
            rest = &rest[next.len_utf8()..];
            match next {
                '#' => text += &w.mark().to_string(),
                '$' if !rest.starts_with('"') => text += &self.suffix.to_string(),
                '«' => {
                    let options = take_options(&mut rest);
                    let option = w.choose.pick(&options);
                    text += &self.expand(w, option, depth);
                }
                '@' => {
                    let end = rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len());
                    text += &self.rule(w, &rest[..end], depth);
                    rest = &rest[end..];
                }
                plain => text.push(plain),
            }
        }
        text
    }

    fn rule(&self, w: &mut Writer, name: &str, depth: usize) -> String {
        if name == "tick" {
            return w.tick().to_owned();
        }
        let options = &self.rules[name];
        let at = if depth < DEEPEST { w.choose.below(options.len()) } else { 0 };
        self.expand(w, &options[at], depth + 1)
    }
}

/// Reads up to and past the `»` that closes a choice.
fn take_options<'t>(rest: &mut &'t str) -> Vec<&'t str> {
    let (text, mut options, mut start, mut open) = (*rest, Vec::new(), 0, 0);
    for (at, next) in text.char_indices() {
        match next {
            '«' => open += 1,
            '»' if open > 0 => open -= 1,
            '¦' | '»' if open == 0 => {
                options.push(&text[start..at]);
                start = at + next.len_utf8();
                if next == '»' {
                    break;
                }
            }
            _ => {}
        }
    }
    *rest = &text[start..];
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_is_closed_and_every_rule_is_defined_and_used() {
        for text in OF_RUNS.into_iter().chain(OF_PROOFS) {
            let mut grammar = Grammar::default();
            grammar.read(COMMON);
            grammar.read(text);
            let members = grammar.types.iter().flat_map(|(_, members)| members);
            for entry in grammar.rules.values().flatten().chain(members) {
                assert_eq!(entry.matches('«').count(), entry.matches('»').count(), "{entry}");
                for after in entry.split('@').skip(1) {
                    let name = after.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
                    assert!(name == "tick" || grammar.rules.contains_key(name), "{entry}");
                }
            }
            for name in text.lines().filter_map(|line| line.strip_prefix("= ")) {
                let all = format!("@open @steps @close {COMMON} {text}");
                assert!(all.contains(&format!("@{name}")), "{name} is not used");
            }
        }
    }
}
