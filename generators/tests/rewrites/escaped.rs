use crate::{Check, MEMBERS};

const ESCAPED: Check = Check { key: "escaped", frame: MEMBERS };

#[test]
fn escapes_declarations_and_references_once() {
    ESCAPED.gives("int F(int a, int @b) => a + @b;", "int @F(int @a, int @b) => @a + @b;");
}

#[test]
fn keeps_contextual_keywords() {
    ESCAPED.gives(
        "void F(dynamic d, nint n) { var s = nameof(d); _ = global::System.Math.E; }",
        "void @F(dynamic @d, nint @n) { var @s = nameof(@d); _ = global::@System.@Math.@E; }",
    );
    ESCAPED.gives("int P { get => field; }", "int @P { get => field; }");
}

#[test]
fn keeps_attribute_names_which_would_lose_their_suffix() {
    ESCAPED.gives("[EnforcePure] void F() { }", "[EnforcePure] void @F() { }");
}

#[test]
fn keeps_text_that_a_callee_may_be_given() {
    ESCAPED.gives(
        "void F(string s) { Debug.Assert(s != null); s?.Should().Be(); }",
        "void @F(string @s) { Debug.@Assert(s != null); s?.Should().Be(); }",
    );
    ESCAPED.gives(
        r#"string T(int v, [CallerArgumentExpression("v")] string t = "") => T(v) + T(v, t);"#,
        r#"string @T(int @v, [CallerArgumentExpression("v")] string @t = "") => @T(v) + @T(@v, @t);"#,
    );
}

#[test]
fn keeps_inactive_text() {
    ESCAPED.gives(
        "\n#if NEVER\nint a;\n#else\nint b;\n#endif\n",
        "\n#if NEVER\nint a;\n#else\nint @b;\n#endif\n",
    );
}
