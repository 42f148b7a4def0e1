use crate::{Check, MEMBERS, STATEMENTS};

const STATEMENT: Check = Check { key: "parentheses", frame: STATEMENTS };
const MEMBER: Check = Check { key: "parentheses", frame: MEMBERS };

#[test]
fn wraps_operands_arguments_and_values() {
    STATEMENT.gives("a = a - b * 2;", "a = ((a) - ((b) * (2)));");
    STATEMENT.gives("if (!c) return Id(a);", "if ((!(c))) return (Id((a)));");
    STATEMENT.gives("long n = (long)a;", "long n = ((long)(a));");
}

#[test]
fn keeps_statements_targets_and_callees_bare() {
    STATEMENT.leaves("a++; --b; next.count++; items = default;");
    STATEMENT.gives("Contract.Requires(c);", "Contract.Requires((c));");
    MEMBER.gives("void F(ref int a) => F(ref a);", "void F(ref int a) => F(ref a);");
    MEMBER.gives("int F() => F();", "int F() => (F());");
}

#[test]
fn keeps_the_smallest_integer_a_literal() {
    STATEMENT.gives("var n = -2147483648;", "var n = (-2147483648);");
}

#[test]
fn does_not_turn_comparisons_into_type_arguments() {
    STATEMENT.gives("Both(a < b, b > a + 1);", "Both(((a) < (b)), ((b) > a + (1)));");
}

#[test]
fn does_not_turn_an_operand_into_a_cast() {
    STATEMENT.leaves("var r = (R)a with { };");
}

#[test]
fn keeps_names_that_are_read_as_names() {
    STATEMENT.leaves("s = nameof(a);");
    STATEMENT.leaves("var t = (a, b); var o = new { a };");
}

#[test]
fn keeps_patterns_and_possible_expression_trees() {
    STATEMENT.leaves("switch (default(int)) { case 1 + 1 when a == b: break; }");
    STATEMENT.leaves("Tree t = x => x + a;");
}

#[test]
fn nests_a_long_chain_only_a_little() {
    STATEMENT.gives("a = 1 + 2 + 3 + 4 + 5 + 6;", "a = ((((1 + 2 + 3) + (4)) + (5)) + (6));");
}
