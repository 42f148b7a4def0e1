//! The forms that change an expression.

use super::{Bound, in_a_class, in_a_method};

#[test]
fn named_arguments_reach_overloads_and_change_places() {
    in_a_method("named-arguments")
        .gives("s.IndexOf('x', a);", &["s.IndexOf(value: 'x', startIndex: a);"]);
    let check = in_a_method("reordered-named-arguments");
    check.gives("s.IndexOf('x', Next());", &["s.IndexOf(startIndex: Next(), value: 'x');"]);
    check.gives("int.TryParse(s, out var n);", &["int.TryParse(result: out var n, s: s);"]);
    check.gives(
        "Math.Clamp(Next(), count, max: b);",
        &[
            "Math.Clamp(max: b, value: Next(), min: count);",
            "Math.Clamp(value: Next(), max: b, min: count);",
        ],
    );
}

#[test]
fn arguments_keep_their_places_where_order_matters() {
    let check = in_a_method("reordered-named-arguments");
    check.leaves("Use(Next(), Next()); Use(count, Next());");
    check.leaves("Use(a, a++);");
    check.leaves("Action change = () => b++; Use(b, Next());");
    check.leaves(r#"System.Diagnostics.Debug.Assert(c, $"{a}");"#);
    in_a_class("reordered-named-arguments")
        .leaves(r#"int F(int a, string b) => F(1, ""); int F(string b, int a) => 0;"#);
}

#[test]
fn casts_a_value_to_its_own_type() {
    let check = in_a_method("identity-cast");
    check.gives("o = s.Trim();", &["o = (string)s.Trim();", "o = ((string)s).Trim();"]);
    check.gives("o = -1;", &["o = (int)(-1);"]);
    check.leaves("o = null; o = new { }; FormattableString f = $\"\"; Action g = () => { };");
    in_a_class("identity-cast").leaves("void F(in int n) { F(n); }");
}

#[test]
fn wraps_a_value() {
    in_a_method("parentheses")
        .gives("s.Insert(0, s);", &["(s).Insert(0, s);", "s.Insert((0), s);", "s.Insert(0, (s));"]);
    in_a_method("null-forgiving")
        .gives("c = s==o; a = b;", &["c = s! ==o; a = b;", "c = s==o!; a = b;"]);
    in_a_method("unchecked").gives("checked { a = -b; }", &["checked { a = -unchecked(b); }"]);
}

#[test]
fn leaves_text_that_the_program_is_given() {
    for key in ["parentheses", "identity-cast", "null-forgiving", "unchecked", "temporary"] {
        in_a_method(key).leaves("ArgumentNullException.ThrowIfNull(s);");
    }
    in_a_method("swapped-operands")
        .leaves("System.Linq.Expressions.Expression<Func<bool>> e = () => a < b;");
}

#[test]
fn swaps_operands() {
    let check = in_a_method("swapped-operands");
    check.gives("c = Next() >= 0;", &["c = 0 <= Next();"]);
    check.gives("a = a - b + 1;", &["a = 1 + (a - b);"]);
    check.leaves("c = Next() < count; s = s + o; d = d + 1; c = c && a is 1;");
    check.leaves("c = DateTime.Now > DateTime.MinValue;");
    // `b < a, count > (b)` would call a generic method.
    check.leaves("Use(a > b, count > (b));");
}

#[test]
fn turns_a_comparison_into_a_pattern() {
    let check = in_a_method("is-pattern");
    check.gives(
        "c = a == -1 || s != null;",
        &["c = a is -1 || s != null;", "c = a == -1 || s is not null;"],
    );
    check.gives("c = d >= 0;", &["c = d is >= 0;"]);
    check.gives("c = a == int.MaxValue;", &["c = a is int.MaxValue;"]);
    check.leaves("c = d == double.NaN;");
    check.leaves(r#"c = o == "a"; c = a == 1L; c = a == b; c = a < int.MinValue; c = 1 == 1;"#);
    check.leaves("c = o.GetType() == null;");
}

#[test]
fn turns_a_null_check_into_a_conditional_access() {
    let check = in_a_method("conditional-access");
    check.gives("if (s != null) { s.Trim().Clone(); }", &["s?.Trim().Clone();"]);
    check.gives("s = o is null ? null : o.ToString();", &["s = o?.ToString();"]);
    check.gives("Action f = null; if (f != null) f();", &["Action f = null; f?.Invoke();"]);
    check.leaves("if (s != null) s.Trim(); else Next(); if (s == null) s.Trim();");
    in_a_class("conditional-access")
        .leaves("string P => null; void F() { if (P != null) P.Trim(); }");
}

#[test]
fn a_span_follows_moved_code() {
    let text = "class C { static int F(int a, int b) { return F(a + 1, 2) * b; } int G() => 3; }";
    let bound = Bound::new(text, None);
    let places = |key: &str, site: usize, code: &str| -> Vec<String> {
        let variant = bound.variants(key).remove(site);
        let places = variant.places(bound.span_of(code));
        places.iter().map(|span| variant.text()[span.range()].to_owned()).collect()
    };
    assert_eq!(places("reordered-named-arguments", 0, "a + 1"), ["a + 1"]);
    assert_eq!(places("reordered-named-arguments", 0, "F(a + 1, 2)"), ["F(b: 2, a: a + 1)"]);
    assert_eq!(places("swapped-operands", 0, "F(a + 1, 2)"), ["F(a + 1, 2)"]);
    assert_eq!(places("member-order", 0, "G()"), ["G()"]);
    assert_eq!(places("partial-split", 0, "G()"), ["G()"]);
    assert_eq!(places("const-local", 1, "2"), ["2", "constant2"]);
    assert_eq!(places("const-local", 1, "F(a + 1, 2)")[1], "F(a + 1, constant2)");
}
