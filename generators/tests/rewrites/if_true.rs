use crate::{Check, MEMBERS};

const IF_TRUE: Check = Check { key: "if-true", frame: MEMBERS };

#[test]
fn wraps_what_follows_the_prologue() {
    IF_TRUE.gives(
        "int F(int a) { Contract.Requires(a > 0); Contract.Assume(a < 9); int b = a; return b; }",
        "int F(int a) { Contract.Requires(a > 0); Contract.Assume(a < 9); \
         if (true) { int b = a; if (true) { return b; } } }",
    );
    IF_TRUE.leaves("void F(int a) { Contract.Requires(a > 0); }");
    IF_TRUE.leaves("void F(int a) => Contract.Requires(a > 0);");
}

#[test]
fn turns_an_expression_body_into_a_block() {
    IF_TRUE.gives("int F() => 1;", "int F() { if (true) { return 1; } }");
    IF_TRUE.gives("void F() => F();", "void F() { if (true) { F(); } }");
    IF_TRUE.gives("int F() => throw null;", "int F() { if (true) { throw null; } }");
    IF_TRUE.leaves("async Task F() => await F();");
}

#[test]
fn does_not_steal_an_else() {
    IF_TRUE.gives(
        "void F(bool c) { if (c) F(c); else return; }",
        "void F(bool c) { if (true) { if (c) F(c); else return; } }",
    );
}

#[test]
fn keeps_variables_in_scope() {
    IF_TRUE.gives(
        "int F(object o) { G(out var a); if (o is not int b) return 0; return a + b; }",
        "int F(object o) { if (true) { G(out var a); if (o is not int b) return 0; \
         if (true) { return a + b; } } }",
    );
}

#[test]
fn keeps_a_local_function_visible_to_the_prologue() {
    IF_TRUE.gives(
        "int F() { Contract.Requires(Ok()); return 1; bool Ok() => true; }",
        "int F() { Contract.Requires(Ok()); if (true) { return 1; } bool Ok() => true; }",
    );
}

#[test]
fn keeps_labels_reachable() {
    IF_TRUE.gives(
        "void F() { goto end; end: return; }",
        "void F() { if (true) { if (true) { goto end; } end: return; } }",
    );
}

#[test]
fn keeps_a_local_as_long_lived_as_a_scoped_parameter() {
    IF_TRUE.gives(
        "void F(scoped Span<int> s) { int n = 0; s = new(ref n); }",
        "void F(scoped Span<int> s) { int n = 0; if (true) { s = new(ref n); } }",
    );
}
