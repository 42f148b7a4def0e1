use crate::{Check, FILE, MEMBERS, rewrite, with_source};

const RENAME: Check = Check { key: "rename", frame: FILE };
const MEMBER: Check = Check { key: "rename", frame: MEMBERS };
const ALPHA: Check = Check { key: "alpha-rename-contract-formals", frame: MEMBERS };

#[test]
fn renames_types_members_parameters_and_locals() {
    RENAME.gives(
        "class A { int n; A(int m) { n = m; } [EnforcePure] A F() { A a = new A(m: n); return a; } }",
        "class ARenamed { int nRenamed; ARenamed(int mRenamed) { nRenamed = mRenamed; } \
         [EnforcePure] ARenamed FRenamed() { ARenamed aRenamed = new ARenamed(mRenamed: nRenamed); \
         return aRenamed; } }",
    );
}

#[test]
fn keeps_overloads_together_and_avoids_collisions() {
    MEMBER.gives(
        "int F(int a) => a; int F(long a) => F(1); int FRenamed;",
        "int FRenamed2(int aRenamed) => aRenamed; int FRenamed2(long aRenamed) => FRenamed2(1); \
         int FRenamedRenamed;",
    );
}

#[test]
fn keeps_names_that_the_program_can_read() {
    MEMBER.gives(
        "object F(int a, int b) => «nameof»(a);",
        "object FRenamed(int a, int bRenamed) => nameof(a);",
    );
    MEMBER.gives(
        "object F(int a, int b, int c) => (a, new { b });",
        "object FRenamed(int a, int b, int cRenamed) => (a, new { b });",
    );
    MEMBER.gives(r#"string F(int a) => "F";"#, r#"string F(int aRenamed) => "F";"#);
}

#[test]
fn keeps_names_that_a_callee_may_be_told() {
    MEMBER.gives(
        "void F(int a, int b) { Log.Check(a); }",
        "void F(int a, int bRenamed) { Log.Check(a); }",
    );
    MEMBER.gives(
        r#"int E() => F(); int F() => G(); int G([CallerMemberName] string n = "") => 0;"#,
        r#"int ERenamed() => F(); int F() => G(); int G([CallerMemberName] string n = "") => 0;"#,
    );
}

#[test]
fn keeps_members_that_are_matched_by_name() {
    MEMBER.leaves("static void Main() { } void Dispose() { } static extern int Native();");
    MEMBER.leaves(r#"public override string ToString() => ""; public virtual void F() { }"#);
    MEMBER.leaves("[Test] void F() { }");
    RENAME.gives(
        "interface I { void F(); } class A { public void F() { } void G() { } } class B : A, I { }",
        "interface IRenamed { void F(); } class ARenamed { public void F() { } void GRenamed() { } } \
         class BRenamed : ARenamed, IRenamed { }",
    );
}

#[test]
fn keeps_implementations_that_are_declared_apart_from_the_interface() {
    let parts = "partial class A { public void F() { } } partial class A : IElsewhere { }";
    RENAME.leaves(parts);
    RENAME.leaves("using B = A; class A { public void F() { } } class D : B, IElsewhere { }");
}

#[test]
fn keeps_names_that_printing_would_show() {
    RENAME.leaves("record R(int X) { public int Y; }");
    RENAME.gives("enum E { A }", "enum ERenamed { A }");
    RENAME.leaves("class A { public int N; void Main() { Console.WriteLine(this); } }");
}

#[test]
fn keeps_names_in_inactive_text() {
    MEMBER.gives(
        "int a, b;\n#if NEVER\nint c = a;\n#endif\n",
        "int a, bRenamed;\n#if NEVER\nint c = a;\n#endif\n",
    );
}

#[test]
fn keeps_a_name_that_is_mentioned_without_facts() {
    MEMBER.gives(
        "int n, m; int F(dynamic d) => d.n;",
        "int n, mRenamed; int FRenamed(dynamic dRenamed) => dRenamed.n;",
    );
}

#[test]
fn keeps_what_other_files_can_see() {
    let text = "class A { public int F(int a) { int b = G(a); return b; } int G(int c) => c; }";
    let variant = with_source(text, false, |source| rewrite("rename").variant(source)).unwrap();
    assert_eq!(
        variant.text(),
        "class A { public int F(int a) { int bRenamed = GRenamed(a); return bRenamed; } \
         int GRenamed(int cRenamed) => cRenamed; }"
    );
}

#[test]
fn renames_formals_in_clauses_bodies_and_callers() {
    ALPHA.gives(
        "int F(int a, int b) { Contract.Requires(a < b); return a; } int G(int a) => F(a, b: 1);",
        "int F(int formal, int formal2) { Contract.Requires(formal < formal2); return formal; } \
         int G(int a) => F(a, formal2: 1);",
    );
    ALPHA.gives("int F([Positive] int a) => a;", "int F([Positive] int formal) => formal;");
    ALPHA.leaves("[EnforcePure] int F(int a) => a;");
}

#[test]
fn gives_different_formals_different_names() {
    ALPHA.gives(
        "int F([Positive] int a) => F(b: 1); int F([Positive] long b) => 0;",
        "int F([Positive] int formal) => F(formal2: 1); int F([Positive] long formal2) => 0;",
    );
}
