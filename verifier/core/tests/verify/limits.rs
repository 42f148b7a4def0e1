//! Large and deep input ends with a verdict, and a spent budget is never a proof.

use sharpgate_verifier::{Outcome, Reason};

use crate::{only_claim, verify_members};

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn a_hard_query_runs_out_of_budget() {
    let claim = only_claim(
        "void M(uint a, uint b) { Contract.Ensures((ulong)a * b != 4093082899UL * 3628273133UL); }",
    );
    assert_eq!(claim.reason, Reason::ResourceLimit);
}

#[test]
fn a_pile_of_wide_products_is_not_built_as_circuits() {
    let products = repeat(60, |_| "x = x * y ^ 5;".into());
    let claim =
        only_claim(&format!("void M(long x, long y) {{ Contract.Ensures(x != 77); {products} }}"));
    assert_eq!((claim.reason, claim.solver_queries), (Reason::ResourceLimit, 1));
}

/// Flattened, these would be a trillion multipliers. No square of an even number is odd.
#[test]
fn repeated_squares_keep_their_size() {
    let claim =
        "Contract.Requires((x0 & 1) == 0); Contract.Ensures(Contract.Result<byte>() != 77);";
    let by_equations = |ty: &str| {
        let parameters = repeat(40, |n| format!("{ty} x{n}, "));
        let equations =
            repeat(40, |n| format!("Contract.Requires(x{} == ({ty})(x{n} * x{n}));", n + 1));
        format!("byte M({parameters} {ty} x40) {{ {equations} {claim} return (byte)x40; }}")
    };
    for method in [
        format!("byte M(byte x0) {{ {claim} {} return x0; }}", "x0 *= x0;".repeat(40)),
        format!("byte M(int x0) {{ {claim} {} return (byte)x0; }}", "x0 *= x0 + 0;".repeat(40)),
        by_equations("byte"),
        by_equations("int"),
    ] {
        assert_eq!(only_claim(&method).outcome, Outcome::Proven, "{method}");
    }
}

#[test]
fn exponential_inlining_runs_out_of_budget() {
    let calls =
        repeat(40, |n| format!("static int F{n}(int x) => F{0}(x) + F{0}(x + 1);\n", n + 1));
    let claim = only_claim(&format!(
        "{calls} static int F40(int x) => x; [return: Positive] static int M(int x) => F0(x);"
    ));
    assert_eq!(claim.reason, Reason::ResourceLimit);
}

#[test]
fn a_search_that_is_cut_short_blames_the_budget_for_a_false_model() {
    let loops = repeat(4, |n| format!("for (int i{n} = 0; i{n} < 60; i{n}++) "));
    let claim = only_claim(&format!(
        r#"[DoesNotThrow] void M(int x) {{
            int n = 0;
            for (int i = 0; i < 2; i++) n ^= i;
            if (n == 5 || (x > 0 ? "bb" : "a").Length == 7) throw null;
            if (x == 12345) {loops} n++;
        }}"#
    ));
    assert_eq!(claim.reason, Reason::ResourceLimit);
}

/// Unrolled, both products are one term. With an invariant for `n`, they are two circuits.
const HARD_TO_PROVE: &str = "uint n = 0; while (n < 2) n++; same = a * (b ^ n) == a * (b ^ 2);";

#[test]
fn an_induction_that_is_cut_short_blames_the_budget() {
    let header = "void M(ulong a, ulong b, bool same)";
    for method in [
        format!("{header} {{ Contract.Ensures(same); {HARD_TO_PROVE} }}"),
        format!("[DoesNotThrow] {header} {{ {HARD_TO_PROVE} if (!same) throw null; }}"),
    ] {
        let claim = only_claim(&method);
        assert_eq!(claim.reason, Reason::ResourceLimit, "the spent budget is not named");
    }
}

#[test]
fn a_callees_contract_that_is_cut_short_blames_the_budget() {
    let report = verify_members(&format!(
        "static bool Callee(int depth, ulong a, ulong b) {{
            Contract.Ensures(Contract.Result<bool>());
            if (depth > 0) return Callee(depth - 1, a, b);
            bool same; {HARD_TO_PROVE} return same;
        }}
        static bool Caller(int depth) {{
            Contract.Ensures(Contract.Result<bool>());
            return Callee(depth, 0, 0);
        }}"
    ));
    let reasons: Vec<_> = report.claims.iter().map(|claim| claim.reason).collect();
    assert_eq!(reasons, [Reason::ResourceLimit; 2], "the callee's spent budget is not named");
}

#[test]
fn the_query_of_one_claim_is_not_blamed_for_another() {
    let report = verify_members(&format!(
        "void M(ulong a, ulong b, bool same, int odd) {{
            Contract.Ensures(same);
            Contract.Ensures(odd % 3 != 0);
            odd = 1;
            for (int i = 0; i < 5; i++) odd *= 2;
            {HARD_TO_PROVE}
        }}"
    ));
    let reasons: Vec<_> = report.claims.iter().map(|claim| claim.reason).collect();
    assert_eq!(reasons, [Reason::ResourceLimit, Reason::CounterexampleNotReplayable]);
}

#[test]
fn long_chains_of_calls_and_constants() {
    let calls = repeat(3000, |n| {
        format!("static int F{n}() => F{}();\nconst int K{n} = K{0} + 1;\n", n + 1)
    });
    let members = format!("{calls} static int F3000() => 1; const int K3000 = 0;");
    assert_eq!(
        only_claim(&format!("{members} [EnforcePure] int M() => F0();")).outcome,
        Outcome::Proven
    );
    assert_eq!(
        only_claim(&format!("{members} [return: InRange(3000, 3000)] int M() => K0;")).outcome,
        Outcome::Proven
    );
}

#[test]
fn deep_nesting_below_the_parsers_limit() {
    let sum = repeat(1500, |_| " + x".into());
    assert_eq!(
        only_claim(&format!("[return: Positive] int M(int x) => x{sum};")).outcome,
        Outcome::Refuted
    );
    let chain = repeat(900, |n| format!("if (x == {n}) return {}; else ", n + 1));
    assert_eq!(
        only_claim(&format!("[return: Positive] int M(int x) {{ {chain} return 1; }}")).outcome,
        Outcome::Proven
    );
}

#[test]
fn cycles_that_no_compiler_accepts_still_end() {
    let cycles = "class A : B { } class B : A { } class G<T> : G<G<T>> { } const int X = Y, Y = X;
                  static int D(int x = D()) => x;";
    for body in ["X", "new A().F", "new G<int>().F", "D()"] {
        assert_eq!(
            only_claim(&format!("{cycles} [return: Positive] int M() => {body};")).outcome,
            Outcome::Unknown
        );
    }
}
