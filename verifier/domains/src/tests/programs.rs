//! Seeded methods with loops over integers of every width.

use super::Random;

const TYPES: [&str; 10] =
    ["int", "int", "int", "int", "sbyte", "byte", "short", "uint", "long", "ulong"];
const CONSTANTS: [&str; 12] =
    ["1", "1", "1", "2", "2", "3", "7", "-1", "-3", "100", "127", "2147483647"];
const OPERATORS: [&str; 16] =
    ["+", "+", "+", "+", "-", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"];

struct Writer {
    random: Random,
    types: [&'static str; 5],
}

pub(super) fn program(seed: u64) -> String {
    let mut random = Random(seed);
    let is_plain = seed.is_multiple_of(3);
    let types = [(); 5].map(|()| if is_plain { "int" } else { random.pick(&TYPES) });
    let mut writer = Writer { random, types };
    let [a, b, c, d, e] = types;
    let range = writer.random.pick(&["", "[InRange(0, 9)]", "[InRange(2, 100)]"]);
    let required = writer.random.pick(&[
        "true",
        "(long)v1 <= (long)v0",
        "v1 < 9 || v1 == 11",
        "items.Length > 2",
    ]);
    let (before, repeated, after) = (writer.statement(0), writer.repeat(2), writer.statement(1));
    format!(
        "long M({range} {a} v0, {b} v1, int[] items) {{ Contract.Requires({required});
            {c} v2 = 0; {d} v3 = 1; {e} v4 = 5; bool flag = false;
            {before} {repeated} {after} return (long)v2 + (long)v3 + (long)v4; }}"
    )
}

impl Writer {
    fn variable(&mut self) -> String {
        let index = self.random.below(5);
        if self.types[index] == "ulong" { format!("(long)v{index}") } else { format!("v{index}") }
    }

    fn operand(&mut self) -> String {
        match self.random.below(10) {
            0..4 => self.random.pick(&CONSTANTS).to_owned(),
            4 => "items.Length".to_owned(),
            _ => self.variable(),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        let left = if depth > 0 && self.random.below(3) == 0 {
            self.expression(depth - 1)
        } else {
            self.variable()
        };
        let (operator, right) = (self.random.pick(&OPERATORS), self.operand());
        match self.random.below(12) {
            0 => format!("items[{left}]"),
            1 => format!("(~{left})"),
            2 => format!("(({}){left})", self.random.pick(&TYPES[..9])),
            3 => format!("checked({left} + {right})"),
            4 => format!("({} ? (long){left} : {right})", self.condition(0)),
            _ if operator.len() > 1 => format!("({left} {operator} (int)({right}))"),
            _ => format!("({left} {operator} {right})"),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.random.below(12) {
            0..3 if depth > 0 => {
                let (left, right) = (self.condition(depth - 1), self.condition(depth - 1));
                format!("({left} {} {right})", self.random.pick(&["&&", "||", "&", "|", "^"]))
            }
            3 if depth > 0 => format!("!({})", self.condition(depth - 1)),
            4 if depth > 0 => format!("({} < {})", self.expression(0), self.operand()),
            5 => format!("((uint){} < (uint){})", self.variable(), self.variable()),
            6 => "flag".to_owned(),
            _ => {
                let how = self.random.pick(&["<", "<", "<=", ">", ">=", "==", "!="]);
                format!("({} {how} {})", self.variable(), self.operand())
            }
        }
    }

    fn block(&mut self, depth: u32) -> String {
        (0..=self.random.below(3)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn repeat(&mut self, depth: u32) -> String {
        let (counter, body) = (self.random.below(5), self.block(depth - 1));
        let (limit, condition) = (self.operand(), self.condition(1));
        match self.random.below(5) {
            0 => format!("while ({condition}) {{ {body} }}"),
            1 => format!("do {{ {body} v{counter}++; }} while ({condition});"),
            2 => format!("while ((long)v{counter}-- > 0) {{ if ({condition}) continue; {body} }}"),
            3 => format!("for (;; v{counter} += 2) {{ {body} if ({condition}) break; }}"),
            _ => format!(
                "for (v{counter} = 0; (long)v{counter} < {limit}; v{counter}++) {{ {body} }}"
            ),
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        let target = self.random.below(5);
        let ty = self.types[target];
        match self.random.below(14) {
            0..3 if depth > 0 => {
                let (then, otherwise) = (self.block(depth - 1), self.block(depth - 1));
                format!("if ({}) {{ {then} }} else {{ {otherwise} }}", self.condition(2))
            }
            3 | 4 if depth > 0 => self.repeat(depth),
            5..8 => format!("v{target}{};", self.random.pick(&["++", "--", " += 3"])),
            8 => format!("flag = {};", self.condition(1)),
            9 => format!("items = new int[(int){} & 7];", self.variable()),
            10 => format!("v{target} = checked(({ty}){});", self.variable()),
            _ => format!("v{target} = ({ty}){};", self.expression(1)),
        }
    }
}
