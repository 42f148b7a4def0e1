use super::{check_table, field_value, grouped, in_field, tree};

#[track_caller]
fn check(table: &str) {
    check_table(table, |source| grouped(field_value(&tree(&in_field(source)))));
}

#[test]
fn a_parenthesized_operand_is_not_a_cast() {
    check(
        "(a) - b * c        ⟶ ‹(a) - ‹b * c››
         a * (b) - c        ⟶ ‹‹a * (b)› - c›
         (a) & b == c       ⟶ ‹(a) & ‹b == c››
         (a) ^ b            ⟶ ‹(a) ^ b›
         (a) * b            ⟶ ‹(a) * b›
         (a.b) + 1          ⟶ ‹(‹a.b›) + 1›
         (a[0]) - 1         ⟶ ‹(‹a[0]›) - 1›
         (nint) - 1         ⟶ ‹(nint) - 1›
         (var) - 1          ⟶ ‹(var) - 1›
         (a)[0]             ⟶ ‹(a)[0]›
         (a)++ + b          ⟶ ‹‹(a)++› + b›
         (a)..b             ⟶ ‹(a)..b›
         (a) is T           ⟶ ‹(a) is T›
         (a) with { }       ⟶ ‹(a) with { }›
         (a) switch { }     ⟶ ‹(a) switch { }›
         (x) = 1            ⟶ ‹(x) = 1›
         ((a))(b)           ⟶ call‹((a))(b)›
         (a * b) - c        ⟶ ‹(‹a * b›) - c›
         from x in (a) select x ⟶ ‹from x in (a) select x›",
    );
}

#[test]
fn a_cast_is_a_cast() {
    check(
        "(a)(b)             ⟶ cast‹(a)(b)›
         (int)-x * y        ⟶ ‹cast‹(int)‹-x›› * y›
         (A.B)~x            ⟶ cast‹(A.B)‹~x››
         (A)!x              ⟶ cast‹(A)‹!x››
         (A?)-x             ⟶ cast‹(type‹A?›)‹-x››
         (A*)&x             ⟶ cast‹(type‹A*›)‹&x››
         (A[])[1]           ⟶ cast‹(A[])[1]›
         (A<B>)[1]          ⟶ cast‹(name‹A<B>›)[1]›
         (global::A)-x      ⟶ cast‹(global::A)‹-x››
         (A)a.b()           ⟶ cast‹(A)call‹‹a.b›()››
         (A)(b) - c         ⟶ ‹cast‹(A)(b)› - c›
         (A)x switch { }    ⟶ ‹cast‹(A)x› switch { }›",
    );
}

#[test]
fn angle_brackets() {
    check(
        "a < b > (c)        ⟶ call‹name‹a < b >› (c)›
         a < b > c          ⟶ ‹‹a < b› > c›
         a < b > -c         ⟶ ‹‹a < b› > ‹-c››
         a < b >> c         ⟶ ‹a < ‹b >> c››
         a < b >> (c)       ⟶ ‹a < ‹b >> (c)››
         a >>>= b >>> c     ⟶ ‹a >>>= ‹b >>> c››
         F(a < b, c > d)    ⟶ call‹F(‹a < b›, ‹c > d›)›
         F(a < b, c > (d))  ⟶ call‹F(call‹name‹a < b, c >› (d)›)›
         (a < b, c > d)     ⟶ (‹a < b›, ‹c > d›)
         A<B<C>>.d          ⟶ ‹name‹A<name‹B<C>›>›.d›
         x is A<B> y        ⟶ ‹x is ‹name‹A<B>› y››",
    );
}

#[test]
fn declarations_in_expressions() {
    check(
        "F(a * b)           ⟶ call‹F(‹a * b›)›
         (a * b, c * d)     ⟶ (‹a * b›, ‹c * d›)
         F(out a * b)       ⟶ call‹F(out declare‹type‹a *› b›)›
         F(out var b, out c) ⟶ call‹F(out declare‹var b›, out c)›
         (A a, var b) = c   ⟶ ‹(declare‹A a›, declare‹var b›) = c›",
    );
}

#[test]
fn precedence_and_grouping() {
    check(
        "a - b - c          ⟶ ‹‹a - b› - c›
         a || b && c | d ^ e & f == g < h << i + j * k ⟶ \
             ‹a || ‹b && ‹c | ‹d ^ ‹e & ‹f == ‹g < ‹h << ‹i + ‹j * k››››››››››
         a ?? b ?? c        ⟶ ‹a ?? ‹b ?? c››
         a + b ?? throw c   ⟶ ‹‹a + b› ?? ‹throw c››
         a = b += c         ⟶ ‹a = ‹b += c››
         a ? b = 1 : c = 2  ⟶ ‹a ? ‹b = 1› : ‹c = 2››
         c ? x : y += 1     ⟶ ‹c ? x : ‹y += 1››
         a ? b : c ? d : e  ⟶ ‹a ? b : ‹c ? d : e››
         - -x               ⟶ ‹- ‹-x››
         a - -b             ⟶ ‹a - ‹-b››
         a+++b              ⟶ ‹‹a++›+b›
         a & &b             ⟶ ‹a & ‹&b››
         a ^ ^b             ⟶ ‹a ^ ‹^b››
         -x switch { }      ⟶ ‹‹-x› switch { }›
         a * b switch { }   ⟶ ‹a * ‹b switch { }››
         1..^2              ⟶ ‹1..‹^2››
         a + b as C ?? d    ⟶ ‹‹‹a + b› as C› ?? d›",
    );
}

#[test]
fn question_marks() {
    check(
        "a ? [b] : [..c]    ⟶ ‹a ? [b] : [..c]›
         a?[b]              ⟶ ‹a?‹[b]››
         a ? b?[c] : d      ⟶ ‹a ? ‹b?‹[c]›› : d›
         a ?.5 : 1          ⟶ ‹a ?.5 : 1›
         a?.b.c + d         ⟶ ‹‹a?‹‹.b›.c›› + d›
         a?.b!.c!           ⟶ ‹‹a?‹‹‹.b›!›.c››!›
         a?.b = c           ⟶ ‹a?‹‹.b› = c››
         a ? () => b : c    ⟶ ‹a ? ‹() => b› : c›
         a as B? ?? c       ⟶ ‹‹a as type‹B?›› ?? c›
         a is B ? c : d     ⟶ ‹‹a is B› ? c : d›
         a is int ? -c : d  ⟶ ‹‹a is int› ? ‹-c› : d›",
    );
}

#[test]
fn patterns_end_where_the_compiler_ends_them() {
    check(
        "x is null ? a : b  ⟶ ‹‹x is null› ? a : b›
         x is A && y        ⟶ ‹‹x is A› && y›
         x is 1 | y         ⟶ ‹‹x is 1› | y›
         x is 1 + 2 == y    ⟶ ‹‹x is ‹1 + 2›› == y›
         x is (1 + 2) * 3   ⟶ ‹x is ‹(‹1 + 2›) * 3››
         x is (A)1          ⟶ ‹x is cast‹(A)1››
         x is (A) or B      ⟶ ‹x is ‹(A) or B››
         x is not null and > 1 or 2 ⟶ ‹x is ‹‹‹not null› and ‹> 1›› or 2››
         a || x is A.B or C ⟶ ‹a || ‹x is ‹‹A.B› or C›››
         x switch { A when b => c, _ => d } ⟶ ‹x switch { A when b => c, _ => d }›",
    );
}

#[test]
fn contextual_keywords_are_names() {
    let words = "var await async value nint record when and or not with from select nameof \
                 scoped yield file where get partial required extension global field _";
    for word in words.split(' ') {
        let source = format!("class C {{ int {word}; int M(int {word}) => ({word}) - {word}; }}");
        let tree = tree(&source);
        let names = tree.root().descendants().filter(|node| node.text() == word);
        let kinds: Vec<_> = names.map(|node| node.kind()).collect();
        assert_eq!(kinds.iter().filter(|kind| **kind == "identifier").count(), 4, "{word}");
        assert_eq!(super::first(&tree, "binary_expression").text(), format!("({word}) - {word}"));
    }
    check(r#"from a in b select $"{group}" ⟶ ‹from a in b select ‹$"{group}"››"#);
}

/// Every pair of binary operators, with each operand bare and parenthesized.
#[test]
fn redundant_parentheses_change_nothing() {
    let operators = "* / % + - << >> >>> < > <= >= == != & ^ | && || ??";
    let read = |source: &str| grouped(field_value(&tree(&in_field(source))));
    for left in operators.split(' ') {
        for right in operators.split(' ') {
            let bare = read(&format!("a {left} b {right} c"));
            for wrapped in [["(a)", "b", "c"], ["a", "(b)", "c"], ["(a)", "((b))", "(c)"]] {
                let [a, b, c] = wrapped;
                let source = format!("{a} {left} {b} {right} {c}");
                assert_eq!(read(&source).replace(['(', ')'], ""), bare, "{source}");
            }
        }
    }
}
