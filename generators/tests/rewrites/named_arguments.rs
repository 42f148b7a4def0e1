use crate::{Check, MEMBERS};

const NAMED: Check = Check { key: "named-arguments", frame: MEMBERS };

#[test]
fn names_every_positional_argument() {
    NAMED.gives(
        "int F(int a, int b = 0) => F(F(1), b: 2);",
        "int F(int a, int b = 0) => F(a: F(a: 1), b: 2);",
    );
    NAMED.gives("C(int size) { new C(3); }", "C(int size) { new C(size: 3); }");
    NAMED.gives(
        "void F(bool c) { Contract.Requires(c); }",
        "void F(bool c) { Contract.Requires(condition: c); }",
    );
}

#[test]
fn escapes_a_keyword() {
    NAMED.gives("int F(int @class) => F(1);", "int F(int @class) => F(@class: 1);");
}

#[test]
fn leaves_overloads_which_names_could_make_ambiguous() {
    NAMED.leaves(r#"int F(int a, string b) => F(1, ""); int F(string b, int a) => 0;"#);
}

#[test]
fn leaves_expanded_params_and_unresolved_calls() {
    NAMED.leaves("int F(params int[] all) => F(1, 2);");
    NAMED.leaves("int F(int a) => Elsewhere.G(F(a));");
}
