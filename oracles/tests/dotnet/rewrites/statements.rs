//! The forms that change statements and declarations.

use super::{Bound, in_a_class, in_a_file, in_a_method};

#[test]
fn hoists_what_can_be_evaluated_first() {
    let check = in_a_method("temporary");
    check.gives(
        "await Start(a);",
        &[
            "global::System.Threading.Tasks.Task temporary = Start(a); await temporary;",
            "int temporary2 = a; await Start(temporary2);",
        ],
    );
    check.gives("Use(count, Next());", &["int temporary = count; Use(temporary, Next());"]);
    check.leaves("System.Diagnostics.Debug.WriteLine(Next()); o = new { };");
}

#[test]
fn hoists_a_constant_from_anywhere_in_a_statement() {
    let check = in_a_method("const-local");
    check.gives(
        r#"while (c) Use(Next(), "a");"#,
        &[r#"const string constant = "a"; while (c) Use(Next(), constant);"#],
    );
    check.gives("a = -2147483648;", &["const int constant = -2147483648; a = constant;"]);
    check.leaves("o = null; switch (a) { case 1: break; }");
}

#[test]
fn splits_a_declaration() {
    let check = in_a_method("split-declaration");
    check.gives("var t = Start(a);", &["global::System.Threading.Tasks.Task t; t = Start(a);"]);
    check.gives("long x = 1, y = x;", &["long x = 1, y; y = x;"]);
    check.leaves("const int k = 1; using var t = Start(a); int[] n = { 1 }; var v = new { };");
}

#[test]
fn adds_and_drops_the_type_of_a_local() {
    let check = in_a_method("var");
    check.gives("int n = a; long m = a;", &["var n = a; long m = a;"]);
    check.gives("foreach (int n in items) { }", &["foreach (var n in items) { }"]);
    check.leaves(
        "string t = null; object p = new(); const int k = 1; foreach (long n in items) { }",
    );
    let check = in_a_method("explicit-type");
    check.gives("int.TryParse(s, out var n);", &["int.TryParse(s, out int n);"]);
    check.gives("\n#nullable enable\nvar t = s;", &["#nullable enable string? t = s;"]);
    check.leaves("var v = new { }; var (x, y) = (a, b);");
}

#[test]
fn adds_and_drops_the_type_of_a_creation() {
    let check = in_a_method("target-typed-new");
    check.gives("Random r = new Random { };", &["Random r = new () { };"]);
    check.leaves(
        "var r = new Random(); o = new Random(); _ = new Random(); Console.Write(new object());",
    );
    in_a_method("explicit-new").gives("o = new();", &["o = new object();"]);
}

#[test]
fn adds_and_drops_braces() {
    in_a_method("add-braces").gives("while (c) a++;", &["while (c) { a++; }"]);
    in_a_method("nested-block").gives("int n; n = a;", &["{ int n; n = a; }", "int n; { n = a; }"]);
    let check = in_a_method("drop-braces");
    check.gives(
        "if (c) { a++; } else{b++;}",
        &["if (c) a++; else{b++;}", "if (c) { a++; } else b++;"],
    );
    check.leaves("if (c) while (c) { if (c) a++; } else b++;");
    check.leaves("if (c) { int n = a; } if (c) { a++; b++; } try { a++; } finally { }");
}

#[test]
fn changes_the_form_of_a_body() {
    let check = in_a_class("expression-body");
    check.gives("int P { get { return 1; } }", &["int P { get => 1; }"]);
    check.leaves("void F() { return; } Action a = () => { Console.Beep(); };");
    let check = in_a_class("block-body");
    check.gives("int P => 1;", &["int P { get { return 1; } }"]);
    check.gives("async Task F() => await F();", &["async Task F() { await F(); }"]);
}

#[test]
fn moves_code_into_a_local_function() {
    let check = in_a_class("local-function");
    check.gives(
        "int F(int n) { return n; }",
        &["int F(int n) { return Local(); int Local() { return n; } }"],
    );
    check.gives("async void F() { F(); }", &["async void F() { void Local() { F(); } Local(); }"]);
    check.leaves("void F(ref int n) { F(ref n); } struct S { void G() { G(); } }");
}

#[test]
fn exchanges_a_local_and_a_field() {
    let check = in_a_file("local-to-field");
    check.gives(
        "class C { int F() { var n = 3; return n; } }",
        &["class C { private static readonly int nField = 3; int F() { return nField; } }"],
    );
    check.leaves("class C { int F(int a) { int n = 3, m; int k = a; int j = 0; return j++; } }");
    let check = in_a_class("field-to-local");
    check.gives(
        "const int N = 3; int F() { return N; }",
        &["int F() { const int N = 3; return N; }"],
    );
    check
        .leaves("int n = 3; int F() { return n++; } public const int K = 1; int G() { return K; }");
    check.leaves("static int early = F(); static readonly int n = 3; static int F() { return n; }");
}

#[test]
fn reorders_members_with_their_documentation() {
    let check = in_a_class("member-order");
    check.gives("int a;\n/// F\nvoid F() { }", &["/// F void F() { } int a;"]);
    check.leaves("int a = 1; int B { get; } = 2;");
    check.gives(
        "void F() { } enum E { }; void G() { }",
        &["enum E { }; void F() { } void G() { }", "void F() { } void G() { } enum E { };"],
    );
    check.leaves("void F() { }\n#pragma warning disable\nvoid G() { }");
}

#[test]
fn splits_a_type_in_two() {
    let check = in_a_file("partial-split");
    check.gives(
        "public static class C<T> { static int a; static int b; }",
        &["public static partial class C<T> { static int a; } static partial class C<T> { static int b; }"],
    );
    check.leaves("struct S { int a; int b; }");
    check.gives(
        "class C { enum E { }; int b; }",
        &["partial class C { enum E { }; } partial class C { int b; }"],
    );
}

#[test]
fn a_compilation_that_checks_overflow_keeps_its_arithmetic() {
    let text = "class C { void F(int a) { int x = a + a; int y = F2(); } int F2() => 0; }";
    let mut bound = Bound::new(text, None);
    let counts = |bound: &Bound| {
        ["unchecked", "reorder-independent-statements"].map(|key| bound.sites(key).len())
    };
    assert_eq!(counts(&bound), [5, 1]);
    bound.facts.details.as_mut().unwrap().checks_overflow = true;
    assert_eq!(counts(&bound), [3, 0]);
}
