use super::{check_table, first, grouped, in_method, tree};

fn first_statement(source: &str) -> String {
    grouped(first(&tree(source), "block").named_children().next().unwrap())
}

#[test]
fn declaration_or_expression() {
    check_table(
        "a * b;             ⟶ declare‹type‹a *› b›;
         a < b > c;         ⟶ declare‹name‹a < b >› c›;
         a < b > (c);       ⟶ call‹name‹a < b >› (c)›;
         a ? b = c;         ⟶ declare‹type‹a ?› b = c›;
         (a, b) c;          ⟶ declare‹(a, b) c›;
         (a, b) = c;        ⟶ ‹(a, b) = c›;
         var (a, b) = c;    ⟶ ‹declare‹var (a, b)› = c›;
         var = 1;           ⟶ ‹var = 1›;
         (x)++;             ⟶ ‹(x)++›;
         (x) = 1;           ⟶ ‹(x) = 1›;
         async async;       ⟶ declare‹async async›;
         using (a ? b : c) ; ⟶ ‹using (‹a ? b : c›) ‹;››
         if (a) if (b) x++; else y++; ⟶ ‹if (a) ‹if (b) ‹x++›; else ‹y++›;››",
        |source| first_statement(&in_method(source)),
    );
}

#[test]
fn await_is_a_keyword_in_async_functions() {
    check_table(
        "void M() { await (x); }         ⟶ call‹await (x)›;
         void M(bool async) { await x; } ⟶ declare‹await x›;
         async Task M() { await (x); }   ⟶ ‹await (x)›;
         async Task M() { await x; }     ⟶ ‹await x›;",
        |member| first_statement(&format!("class C {{ {member} }}")),
    );
}

#[test]
fn case_labels() {
    check_table(
        "1 + 2              ⟶ constant_pattern ‹1 + 2›
         (byte)1            ⟶ constant_pattern cast‹(byte)1›
         A | B              ⟶ constant_pattern ‹A | B›
         (A) - 1            ⟶ constant_pattern ‹(A) - 1›
         ((1))              ⟶ constant_pattern ((1))
         (a ? 1 : 2)        ⟶ constant_pattern (‹a ? 1 : 2›)
         E.A                ⟶ constant_pattern ‹E.A›
         nameof(a)          ⟶ constant_pattern call‹nameof(a)›
         _                  ⟶ constant_pattern _
         (A) when b         ⟶ constant_pattern (A)
         A a when b         ⟶ declaration_pattern ‹A a›
         var a              ⟶ var_pattern ‹var a›
         int                ⟶ type_pattern ‹int›
         (> 1)              ⟶ parenthesized_pattern ‹(‹> 1›)›
         (A, B) c           ⟶ recursive_pattern ‹(A, B) c›",
        |label| {
            let tree = tree(&in_method(&format!("switch (x) {{ case {label}: break; }}")));
            let pattern = first(&tree, "switch_section").child_after("case").unwrap();
            format!("{} {}", pattern.kind(), grouped(pattern))
        },
    );
}
