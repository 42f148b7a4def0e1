use crate::{Check, MEMBERS, STATEMENTS};

const KEY: &str = "reorder-independent-statements";
const STATEMENT: Check = Check { key: KEY, frame: STATEMENTS };
const MEMBER: Check = Check { key: KEY, frame: MEMBERS };

#[test]
fn swaps_statements_that_cannot_see_each_other() {
    STATEMENT.gives("int x = a + 1; bool y = s == null;", "bool y = s == null; int x = a + 1;");
    STATEMENT.gives("a++; b /= 2;", "b /= 2; a++;");
    STATEMENT.gives("int x = Id(a); int y = a;", "int y = a; int x = Id(a);");
}

#[test]
fn swaps_each_statement_at_most_once() {
    STATEMENT.gives("a++; b++; c = !c;", "b++; a++; c = !c;");
}

#[test]
fn leaves_dependent_statements() {
    STATEMENT.leaves("int x = a; int y = x;");
    STATEMENT.leaves("int x = a; a = 1;");
    STATEMENT.leaves("Id(s is var t ? 1 : 0); string y = nameof(t);");
    STATEMENT.leaves("int x = Id(a++); int y = a;");
    STATEMENT.leaves(r"int x = a; int y = \u0078;");
}

#[test]
fn keeps_the_order_of_exceptions_and_effects() {
    STATEMENT.leaves("int x = a / b; int y = items[0];");
    STATEMENT.leaves("a = a / b; c = true;");
    STATEMENT.leaves("a = a / -1; c = true;");
    STATEMENT.leaves("checked { a++; b++; }");
    STATEMENT.leaves("Id(a); int y = count;");
}

#[test]
fn leaves_variables_that_other_code_can_reach() {
    MEMBER.leaves("void F(«ref» int a, «ref» int b) { a = 1; b = 2; }");
    MEMBER.leaves("void F(int a) { «ref» int r = «ref» a; r = 1; int b = a; }");
    MEMBER.leaves("void F(int a) { F(0); int b = a; void G() => a++; }");
    MEMBER.gives("void F(int a) { F(0); int b = a; }", "void F(int a) { int b = a; F(0); }");
}

#[test]
fn leaves_the_prologue_and_directives() {
    STATEMENT.leaves("Contract.Requires(c); Contract.Assume(a > 0); int x = b;");
    STATEMENT.leaves("a++;\n#pragma warning disable\nb++;");
}
