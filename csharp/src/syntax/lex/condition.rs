//! The conditions of `#if` and `#elif`.

use std::collections::BTreeSet;

use super::{is_blank, words};
use crate::syntax::literal::identifier;

type Operator = (&'static str, fn(bool, bool) -> bool);

/// Loosest first.
const LEVELS: [&[Operator]; 3] = [
    &[("||", |left, right| left || right)],
    &[("&&", |left, right| left && right)],
    &[("==", |left, right| left == right), ("!=", |left, right| left != right)],
];

pub(super) enum BadCondition {
    Malformed,
    TooDeep,
}

/// Evaluates the condition that `text` starts with, and returns the text after it too.
pub(super) fn evaluate<'s>(
    text: &'s str,
    defines: &BTreeSet<String>,
    recursion_limit: usize,
) -> Result<(bool, &'s str), BadCondition> {
    let mut condition = Condition { rest: text, defines };
    Ok((condition.binary(0, recursion_limit)?, condition.rest))
}

struct Condition<'s, 'd> {
    rest: &'s str,
    defines: &'d BTreeSet<String>,
}

impl Condition<'_, '_> {
    fn binary(&mut self, level: usize, levels_left: usize) -> Result<bool, BadCondition> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand(levels_left);
        };
        let mut value = self.binary(level + 1, levels_left)?;
        while let Some((_, apply)) = operators.iter().find(|(token, _)| self.eat(token)) {
            value = apply(value, self.binary(level + 1, levels_left)?);
        }
        Ok(value)
    }

    fn operand(&mut self, levels_left: usize) -> Result<bool, BadCondition> {
        if levels_left == 0 {
            return Err(BadCondition::TooDeep);
        }
        if self.eat("!") {
            return Ok(!self.operand(levels_left - 1)?);
        }
        if self.eat("(") {
            let value = self.binary(0, levels_left - 1)?;
            return if self.eat(")") { Ok(value) } else { Err(BadCondition::Malformed) };
        }
        let word = words::word(self.rest).ok_or(BadCondition::Malformed)?;
        self.rest = &self.rest[word.len()..];
        let symbol = identifier(word);
        // The compiler takes `true` and `false` in any case.
        Ok(symbol.to_ascii_lowercase().parse().unwrap_or_else(|_| self.defines.contains(&*symbol)))
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches(is_blank);
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}
