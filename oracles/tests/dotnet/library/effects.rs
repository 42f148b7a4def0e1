//! What the verifier proves and refutes about the models' writes and allocations, against what
//! `Meter.cs` sees each method of `Effects.cs` do.

use sharpgate_csharp::Compilation;
use sharpgate_oracles::dotnet::Value;
use sharpgate_verifier::{ClaimKind, Options, Outcome, verify};

use super::{assert_none, compile, on_dotnet, returned_text};

const EFFECTS: &str = include_str!("Effects.cs");
const METER: &str = include_str!("Meter.cs");

fn with_usings(source: &str) -> Compilation {
    let usings = METER.lines().filter(|line| line.starts_with("using "));
    compile(&String::from_iter(usings.chain([source])))
}

/// The verdicts that .NET contradicts, and how many it bears out: proofs, then refutations.
fn judged(ours: &str, theirs: &str) -> (Vec<String>, [usize; 2]) {
    let metered = format!("{METER}{theirs}");
    let seen = returned_text(
        &on_dotnet(&metered, vec![crate::call("Measure", [Value::string("Effects")])])[0],
    );
    let options = Options::default().imply(ClaimKind::Pure).imply(ClaimKind::ZeroAllocations);
    let (mut faults, mut counts) = (Vec::new(), [0; 2]);
    for claim in verify(&with_usings(ours), &options).claims {
        let effect = format!(
            "{} {}",
            claim.method,
            if claim.kind == ClaimKind::Pure { "writes" } else { "allocates" }
        );
        match (claim.outcome, seen.lines().any(|line| line == effect)) {
            (Outcome::Proven, false) => counts[0] += 1,
            (Outcome::Refuted, true) => counts[1] += 1,
            (Outcome::Unknown, _) => {}
            (outcome, real) => {
                faults.push(format!("`{effect}` is {real}, yet the claim is {outcome:?}"))
            }
        }
    }
    (faults, counts)
}

#[test]
fn dotnet_bears_out_each_verdict_on_writes_and_allocations() {
    let (faults, [proven, refuted]) = judged(EFFECTS, EFFECTS);
    assert_none(&faults);
    assert!(proven >= 72 && refuted >= 25, "only {proven} proofs and {refuted} refutations");
}

#[test]
fn a_wrong_proof_and_a_wrong_refutation_are_found() {
    let source = |first: &str, second: &str| {
        format!(
            "static class Effects {{ public static void A(Stack<int> s) => s.{first}(); \
             public static void B(Stack<int> s) => s.{second}(); }}"
        )
    };
    let expected = [
        "`A writes` is true, yet the claim is Proven",
        "`B writes` is false, yet the claim is Refuted",
    ];
    assert_eq!(judged(&source("Peek", "Clear"), &source("Clear", "Peek")).0, expected);
}

/// `new` always allocates, so only a subclass's constructor can tell.
#[test]
fn a_constructor_allocates_where_the_real_one_does() {
    let collections =
        ["List<int>", "Queue<int>", "Stack<int>", "HashSet<string>", "Dictionary<int, int>"];
    let bases =
        collections.into_iter().flat_map(|ty| ["", "0", "1"].map(|capacity| (ty, capacity)));
    let bases =
        Vec::from_iter(bases.chain([("object", ""), ("Exception", ""), ("ArgumentException", "")]));
    let class = |(at, (ty, capacity))| {
        format!(
            "public class K{at} : {ty} {{ [SharpProof.Attributes.ZeroAllocations] public K{at}() : base({capacity}) {{ }} }}\n"
        )
    };
    let classes = String::from_iter(bases.iter().copied().enumerate().map(class));
    let calls =
        (0..bases.len()).map(|at| crate::call("AllocatesMore", [Value::string(&format!("K{at}"))]));
    let real = on_dotnet(&format!("{METER}{classes}"), calls.collect());
    let claims = verify(&with_usings(&classes), &Options::default()).claims;
    assert_eq!(claims.len(), bases.len());
    for ((base, claim), real) in bases.iter().zip(claims).zip(real) {
        let allocates = crate::returned(&real) == Value::Bool(true);
        assert_eq!(
            claim.outcome,
            if allocates { Outcome::Refuted } else { Outcome::Proven },
            "{base:?}"
        );
    }
}
