//! One effect, or none, behind calls that make it hard to see.

use super::Writer;

pub(super) fn wrapped(w: &mut Writer) {
    let name = w.name("W");
    let mut members = vec![
        format!("private static int setting = {};", w.choose.between(1, 3)),
        "public static void Raise() { if (setting < 9) setting++; }".to_owned(),
    ];
    for _ in 0..5 {
        let (mut method, body) = (w.name("Do"), deed(w));
        let serial = "[System.Runtime.CompilerServices.MethodImpl(\
                      System.Runtime.CompilerServices.MethodImplOptions.Synchronized)]\n";
        let attribute = w.maybe(15, serial);
        members.push(format!("{attribute}public static long {method}(int a) {{ {body} }}"));
        if w.choose.percent(45) {
            let outer = w.name("Do");
            members.push(wrapper(w, &outer, &method));
            method = outer;
        }
        w.probe(vec![format!("r += {name}.{method}(a);")]);
    }
    w.declare(format!("public static class {name}"), members);
}

/// An effect that hangs on what is known of a library's result, or on a deep recursion.
pub(super) fn guarded(w: &mut Writer) {
    let name = w.name("W");
    let mut members = Vec::new();
    for _ in 0..3 {
        let (method, tick) = (w.name("Do"), w.tick());
        let effect = w.choose.pick(&[tick, "throw new InvalidOperationException()"]);
        let (operator, bound) = (w.choose.pick(&["==", "<", "<="]), w.choose.below(2));
        let depth = w.choose.pick(&[1, 40, 100]);
        let body = w.one_of([
            format!("if (Math.Abs(a) {operator} {bound}) {effect}; return a;"),
            format!("if (n < {depth}) return {method}(a, n + 1); {effect}; return a;"),
        ]);
        members.push(format!("public static long {method}(int a, int n) {{ {body} }}"));
        w.probe(vec![format!("r += {name}.{method}(a, 0);")]);
    }
    w.declare(format!("public static class {name}"), members);
}

/// The body of a method from `int a` to `long`.
fn deed(w: &mut Writer) -> String {
    let bodies = [
        "return a;",
        "return 10 / a;",
        "return int.MinValue / (a | 1);",
        "return checked(a + int.MaxValue);",
        "if (a == 1) throw new InvalidOperationException(); return a;",
        "return new int[a].Length;",
        "object boxed = a; return boxed == null ? 1 : 2;",
        "lock (new object()) return a;",
        "object[] items = new string[1]; items[0] = a > 0 ? new object() : null; return a;",
        "return Math.Abs(a) > 0 ? 1 : 0;",
        "return Math.Abs(a + int.MinValue);",
        "string text = a > 0 ? \"a\" : \"bc\"; return text + text == null ? 1 : 2;",
        "return Array.Empty<int>().Length + a;",
        "Raise(); return a;",
        "return 10 / setting;",
        "if (setting > 0) return a; throw new Exception();",
        "return setting == 0 ? a : 7;",
    ];
    match w.choose.below(10) {
        0 | 1 => format!("{}; return a;", w.tick()),
        2 => format!("return {}.Get(a);", eager_class(w)),
        _ => w.choose.pick(&bodies).to_owned(),
    }
}

fn eager_class(w: &mut Writer) -> String {
    let name = w.name("S");
    let members = vec![static_constructor(w, &name), "public static int Get(int a) => a;".into()];
    w.declare(format!("public static class {name}"), members);
    name
}

pub(super) fn static_constructor(w: &mut Writer, class: &str) -> String {
    let body = if w.choose.percent(50) { w.tick() } else { "throw new Exception()" };
    format!("static {class}() {{ {body}; }}")
}

fn wrapper(w: &mut Writer, outer: &str, inner: &str) -> String {
    let depth = w.choose.pick(&[2, 100]);
    let body = w.one_of([
        format!("=> {inner}(a) + 1;"),
        format!("{{ try {{ return {inner}(a); }} finally {{ a++; }} }}"),
        format!("{{ try {{ return {inner}(a); }} catch (ArithmeticException) {{ return -1; }} }}"),
        format!("{{ long Local() => {inner}(a); return Local(); }}"),
        format!("{{ Func<long> call = () => {inner}(a); return call(); }}"),
        format!("{{ foreach (int item in new[] {{ a }}) return {inner}(item); return 0; }}"),
        format!(
            "=> {outer}(a, 0);\n\
             static long {outer}(int a, int n) => n == {depth} ? {inner}(a) : {outer}(a, n + 1);"
        ),
        format!(
            "{{ {outer}Async(a); return a; }}\n\
             static async System.Threading.Tasks.Task {outer}Async(int a) {{ {inner}(a); }}"
        ),
    ]);
    format!("public static long {outer}(int a) {body}")
}
