//! What a name, an operator or a call refers to, and which text the compiler reads at all.

use super::Writer;

const INTEGERS: [&str; 8] = ["sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong"];

/// Among integer types there is always a best overload, and `object` takes what none does.
pub(super) fn overloads(w: &mut Writer) {
    let name = w.name("O");
    let mut members = vec!["public static int Pick(object x) => 0;".to_owned()];
    for ty in INTEGERS {
        if w.choose.percent(45) {
            members.push(format!("public static int Pick({ty} x) => {};", w.mark()));
        }
    }
    w.declare(format!("public static class {name}"), members);
    let call = |w: &mut Writer| {
        let (ty, constant) = (w.choose.pick(&INTEGERS), w.choose.pick(&[1, 200, 40_000, -1]));
        let argument = w.one_of([format!("({ty})a"), "(char)b".to_owned(), constant.to_string()]);
        format!("r = (r << 8) + {name}.Pick({argument});")
    };
    let calls = Vec::from_iter((0..5).map(|_| call(w)));
    w.probe(calls);
}

/// A member of an outer class, which a local or an inherited member may hide.
pub(super) fn scopes(w: &mut Writer) {
    let (outer, x) = (w.name("N"), w.choose.pick(&["Count", "Capacity", "Limit"]));
    let mut members = vec![format!("public const long {x} = {};", 100 * w.mark())];
    for method in ["First", "Second", "Third"] {
        let body = w.one_of([
            format!("int {x} = a; return {x};"),
            format!("again: int {x} = a++; if (a < 0) goto again; return {x};"),
            format!("start: int {x} = a; return {x};"),
            format!("{{ int {x} = a; a += {x}; }} return a + {x};"),
            format!("if (!((object)a is int {x})) return 0; return {x};"),
            format!("int.TryParse(\"7\", out int {x}); return {x};"),
            format!("var ({x}, y) = (a, 1); return {x} + y;"),
            format!("for (int {x} = 0; {x} < 2; {x}++) a++; return a + {x};"),
            format!(
                "switch (a) {{ case 0: int {x}; break; case 1: {x} = 2; return {x}; }} return {x};"
            ),
        ]);
        members.push(format!("public static long {method}(int a) {{ {body} }}"));
        w.probe(vec![format!("r += {outer}.{method}(a);")]);
    }
    let bases = ["System.Collections.ArrayList", "System.IO.MemoryStream", "object"];
    let base = w.choose.pick(&bases);
    members.push(format!("public class Inner : {base} {{ public long Get() => {x}; }}"));
    w.probe(vec![format!("r += new {outer}.Inner().Get();")]);
    w.declare(format!("public static class {outer}"), members);
}

/// Equality and conversions that a type may define for itself, inherit, or get as a record.
pub(super) fn operators(w: &mut Writer) {
    let name = w.name("V");
    let kind = w.choose.pick(&["class", "class", "record", "record", "struct", "record struct"]);
    let mut members = vec!["public int Value;".to_owned()];
    if kind == "struct" || kind == "class" && w.choose.percent(75) {
        members.push(format!(
            "public static bool operator ==({name} x, {name} y) => true;\n\
             public static bool operator !=({name} x, {name} y) => false;"
        ));
    }
    let converts = w.choose.percent(30);
    if converts {
        members.push(format!("public static implicit operator long({name} x) => {};", w.mark()));
    }
    w.declare(format!("public {kind} {name}"), members);
    let mut used = name.clone();
    if !kind.ends_with("struct") && w.choose.percent(40) {
        used = w.name("V");
        w.declare(format!("public {kind} {used} : {name}"), Vec::new());
    }
    for _ in 0..2 {
        let operator = w.choose.pick(&["==", "!="]);
        let usage = w.one_of([
            format!("r += x {operator} y ? 1 : 2;"),
            format!("if (x {operator} y) r++;"),
            format!("r += (object)x {operator} (object)y ? 1 : 2;"),
            (if converts { "r += x;" } else { "y = x; y.Value++; r += x.Value;" }).to_owned(),
        ]);
        let create = |value| format!("new {used} {{ Value = {value} }}");
        w.probe(vec![format!("{{ {used} x = {}, y = {}; {usage} }}", create("a"), create("b"))]);
    }
}

const SYMBOLS: [&str; 3] = ["RED", "GREEN", "BLUE"];

pub(super) fn directives(w: &mut Writer) {
    if w.sketch.symbols.is_empty() {
        let defined = SYMBOLS.iter().filter(|_| w.choose.percent(55));
        w.sketch.symbols = defined.map(|&it| it.to_owned()).collect();
    }
    for _ in 0..2 {
        let group = group(w, 1);
        w.probe(vec![group]);
    }
    let (name, symbol) = (w.name("D"), w.choose.pick(&SYMBOLS));
    let method = format!("[System.Diagnostics.Conditional(\"{symbol}\")]");
    w.declare(
        format!("public static class {name}"),
        vec![format!("{method} public static void Note(long x) {{ }}")],
    );
    w.probe(vec![format!("{name}.Note(r += a + 5);")]);
}

fn group(w: &mut Writer, depth: u8) -> String {
    let branch = |w: &mut Writer, directive: String| match depth > 0 && w.choose.percent(20) {
        true => format!("#{directive}\n{}\n", group(w, depth - 1)),
        false => format!("#{directive}\nr += {};\n", w.mark()),
    };
    let mut text = String::new();
    for keyword in &["if", "elif", "elif"][..w.choose.between(1, 3)] {
        let directive = format!("{keyword} {}", symbol_test(w, 2));
        text += &branch(w, directive);
    }
    if w.choose.percent(60) {
        text += &branch(w, "else".to_owned());
    }
    text + "#endif"
}

fn symbol_test(w: &mut Writer, depth: u8) -> String {
    if depth == 0 || w.choose.percent(25) {
        let [red, green, blue] = SYMBOLS;
        let atom = w.choose.pick(&[red, green, blue, red, green, blue, "true", "false"]);
        return format!("{}{atom}", w.maybe(25, "!"));
    }
    let operator = w.choose.pick(&["&&", "&&", "||", "||", "==", "!="]);
    let text = format!("{} {operator} {}", symbol_test(w, depth - 1), symbol_test(w, depth - 1));
    if w.choose.percent(30) { format!("({text})") } else { text }
}
