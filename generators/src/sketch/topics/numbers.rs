//! The values of enum members and of constants, and arithmetic at the ends of each type.

use super::Writer;
use crate::program::{Integer, Type};

pub(super) fn enumeration(w: &mut Writer) {
    let name = w.name("E");
    let underlying = w.choose.pick(&["", " : byte", " : short", " : uint", " : long"]);
    let member = |position: usize| {
        let value = match w.choose.below(5) {
            0 => format!(" = {}", w.choose.below(100)),
            1 if position > 0 => format!(" = K{} + 2", w.choose.below(position)),
            2 if position > 0 => format!(" = K{} | 8", w.choose.below(position)),
            _ => String::new(),
        };
        format!("K{position}{value},")
    };
    let members = (0..4).map(member).collect();
    w.declare(format!("public enum {name}{underlying}"), members);
    let usage = |position| {
        w.one_of([
            format!("r = (r << 8) + (long){name}.K{position};"),
            format!("r += (long)({name}.K{position} - ({name})a);"),
            format!("if (({name})b >= {name}.K{position}) r++;"),
        ])
    };
    let statements = (1..4).map(usage).collect();
    w.probe(statements);
}

/// The compiler folds these, and each may use those before it.
pub(super) fn constants(w: &mut Writer) {
    let name = w.name("G");
    let member = |position| {
        format!("public const long K{position} = unchecked((long)({}));", constant(w, position, 2))
    };
    let members = (0..3).map(member).collect();
    w.declare(format!("public static class {name}"), members);
    w.probe((0..3).map(|position| format!("r ^= {name}.K{position};")).collect());
}

/// Its type is `int`, `uint` or `long`, which any operator can mix.
fn constant(w: &mut Writer, earlier: usize, depth: u8) -> String {
    if depth == 0 {
        let literals = ["1", "7", "33", "-5", "3u", "2L", "0x8000_0000", "int.MinValue", "+'a'"];
        return match earlier > 0 && w.choose.percent(15) {
            true => format!("K{}", w.choose.below(earlier)),
            false => w.choose.pick(&literals).to_owned(),
        };
    }
    let [x, y] = [(); 2].map(|()| constant(w, earlier, depth - 1));
    let operator = w.choose.pick(&["+", "-", "*", "&", "|", "^"]);
    let (shift, count) = (w.choose.pick(&["<<", ">>", ">>>"]), w.choose.pick(&[1, 31, 33, 65, -1]));
    let (unary, narrow) = (w.choose.pick(&["-", "~"]), w.choose.pick(&["sbyte", "ushort", "uint"]));
    w.one_of([
        format!("{x} {operator} {y}"),
        format!("({x}) {operator} ({y})"),
        format!("({x} {shift} {count})"),
        format!("(({x}) < ({y}) ? {x} : (long)({y}))"),
        format!("{unary}({x})"),
        format!("+({narrow})({x})"),
    ])
}

/// One or two operators, where a small slip in an overflow rule decides the outcome.
pub(super) fn extremes(w: &mut Writer) {
    use Integer::*;
    for _ in 0..6 {
        let ty = w.choose.pick(&[Int, Int, Long, Long, UInt, ULong, ULong]);
        let operator = w.choose.pick(&["*", "*", "*", "/", "%", "%", "+", "-"]);
        let constant = match extreme(w, ty) {
            // Dividing by a constant zero does not compile.
            0 => "3".to_owned(),
            value => format!("({})({value})", ty.keyword()),
        };
        let expression = w.one_of([
            format!("a {operator} b"),
            format!("a {operator} b"),
            format!("a {operator} {constant}"),
            format!("a {operator} {constant}"),
            format!("a {operator} b + a"),
            format!("(a >> (int)(b & 7)) {operator} b"),
        ]);
        let context = w.choose.pick(&["checked", "checked", "unchecked"]);
        let statement = format!("r += (long){context}({expression});");
        w.probe_on(ty, vec![statement], |w| match w.choose.below(10) {
            // The one pair whose quotient overflows.
            0 | 1 => [ty.range().0, ty.truncate(-1)],
            // The pair whose sum and product are farthest out.
            2 | 3 => [ty.range().1; 2],
            _ => [extreme(w, ty), extreme(w, ty)],
        });
    }
}

fn extreme(w: &mut Writer, ty: Integer) -> i128 {
    let ((least, greatest), any) = (ty.range(), w.choose.value(Type::Integer(ty)));
    let root = 1 << (ty.width() / 2);
    ty.truncate(w.choose.pick(&[least, greatest, greatest, -1, -1, -3, 1, 2, root, any, any]))
}
