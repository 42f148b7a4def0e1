use crate::{Check, MEMBERS, STATEMENTS};

const STATEMENT: Check = Check { key: "temporary", frame: STATEMENTS };
const MEMBER: Check = Check { key: "temporary", frame: MEMBERS };

#[test]
fn hoists_the_value_of_a_statement() {
    STATEMENT.gives("return a + b;", "int temporary3 = a + b; return temporary3;");
    STATEMENT.gives("long n = a;", "int temporary3 = a; long n = temporary3;");
    STATEMENT.gives("count = Id(a);", "int temporary3 = Id(a); count = temporary3;");
    STATEMENT.gives("Id(a * b);", "int temporary3 = a * b; Id(temporary3);");
    STATEMENT.gives("return-a;", "int temporary3 = -a; return temporary3;");
}

#[test]
fn adds_braces_where_a_declaration_needs_them() {
    STATEMENT.gives("while (c) a = b;", "while (c) { int temporary3 = b; a = temporary3; }");
    MEMBER.gives("int F(int a) => a;", "int F(int a) { int temporary = a; return temporary; }");
}

#[test]
fn picks_an_unused_name() {
    MEMBER.gives(
        r"int F(int tempor\u0061ry) => -temporary;",
        r"int F(int tempor\u0061ry) { int temporary2 = -temporary; return temporary2; }",
    );
}

#[test]
fn keeps_a_constant_constant() {
    STATEMENT.gives("byte n = 1 + 2;", "const int temporary3 = 1 + 2; byte n = temporary3;");
}

#[test]
fn keeps_the_order_of_evaluation() {
    STATEMENT.leaves("a += Id(a++); next.count = Id(b); items[a] = Id(b);");
    STATEMENT.leaves("next.M(Id(a), b, c, s);");
    STATEMENT.leaves("while (Id(a) > 0) { }");
}

#[test]
fn stays_inside_a_checked_expression() {
    STATEMENT
        .gives("return checked(a + b);", "int temporary3 = checked(a + b); return temporary3;");
}

#[test]
fn leaves_the_prologue_and_erased_calls() {
    STATEMENT.leaves("Contract.Requires(a > 0); Contract.Ensures(b > 0);");
    MEMBER.leaves(r#"[Conditional("NEVER")] void Log(int n) { Log(n / 0); }"#);
    MEMBER.gives(
        "void Log(int n) { Log(n / n); }",
        "void Log(int n) { int temporary = n / n; Log(temporary); }",
    );
}

#[test]
fn keeps_what_a_condition_says_about_assignment() {
    STATEMENT.gives(
        "int n; if (c && (n = a) > 0) n++;",
        "int n; bool temporary3 = c; if (temporary3 && (n = a) > 0) n++;",
    );
}

#[test]
fn does_not_use_a_variable_before_its_declaration() {
    STATEMENT.gives("int n = (n = a) + 1;", "int temporary3 = a; int n = (n = temporary3) + 1;");
}

#[test]
fn leaves_what_takes_its_type_from_the_context() {
    STATEMENT.leaves("s = null; a = default; next = new(); items = [a];");
    STATEMENT.gives("long n = c ? a : b;", "bool temporary3 = c; long n = temporary3 ? a : b;");
}

#[test]
fn leaves_references() {
    MEMBER.leaves("int n; «ref» int F() => «ref» n; void G(«in» int v) { G(n); }");
}

#[test]
fn leaves_what_has_no_known_type() {
    STATEMENT.leaves("return Elsewhere.Count;");
}
