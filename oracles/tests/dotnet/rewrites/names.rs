//! The forms that change how something is named.

use super::{in_a_class, in_a_file, in_a_method};

#[test]
fn qualifies_a_type_or_namespace() {
    let check = in_a_method("global-qualified");
    check.gives("Console.Beep();", &["global::System.Console.Beep();"]);
    check.gives("System.Console.Beep();", &["global::System.Console.Beep();"]);
    check.leaves(r#"s = nameof(Console) + $"{Math.PI}"; var n = a;"#);
}

#[test]
fn names_a_type_by_an_alias() {
    let check = in_a_file("using-alias");
    check.gives(
        "using System; class C { Uri u; }",
        &["using System; using UriAlias = global::System.Uri; class C { UriAlias u; }"],
    );
    check.gives(
        "\n/// C\nclass C { C c; }",
        &["using CAlias = global::C; /// C class C { CAlias c; }"],
    );
    check.leaves("class C<T> { C<T> c; } class D { class Hidden { } Hidden h; }");
}

#[test]
fn imports_a_static_member() {
    let check = in_a_file("using-static");
    check.gives(
        "using System; class C { int n = Math.Abs(1); }",
        &["using System; using static global::System.Math; class C { int n = Abs(1); }"],
    );
    check.leaves("using System; class C { int Abs() => Math.Abs(1); }");
    check.leaves("using System; class E { } class C { E e; int n = Math.Abs(1); }");
}

#[test]
fn adds_and_drops_this() {
    let check = in_a_class("add-this");
    check.gives("int n; C F() => new C { n = n };", &["int n; C F() => new C { n = this.n };"]);
    check.leaves("static int k; int n; string F() => k + nameof(n);");
    let check = in_a_class("drop-this");
    check.gives("int n; int F() => this.n;", &["int n; int F() => n;"]);
    check.leaves("int n; int F(int n) => this.n;");
    check.leaves("void F(long n) => this.F(1); static void F(int n) { }");
}

#[test]
fn calls_an_extension_through_its_class() {
    let check = in_a_method("static-extension-call");
    check.gives("items.Take(2);", &["global::System.Linq.Enumerable.Take(items, 2);"]);
    check.gives("items.Cast<int>();", &["global::System.Linq.Enumerable.Cast<int>(items);"]);
    check.leaves("items?.Take(2); s.Trim();");
}

#[test]
fn escapes_a_letter() {
    in_a_method("unicode-escapes").gives("var n = a;", &[r"var \u006e = a;", r"var n = \u0061;"]);
}
