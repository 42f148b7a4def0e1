use sharpgate_oracles::dotnet::Allocation::{Allocated, Nothing, Undecided};
use sharpgate_oracles::dotnet::{Options, Value};

use crate::{call, returned, run};

#[test]
fn only_the_programs_own_allocations_count() {
    let cases = [
        ("long", "return x + 1L;", Nothing),
        ("S", "return new S();", Nothing),
        ("string", "return \"literal\";", Nothing),
        ("int", "System.Func<int> cached = () => 1; return cached();", Nothing),
        ("int", "Contract.Requires(new int[1].Length > 0); return x;", Nothing),
        ("int", "return Late.One;", Nothing),
        ("void", "new object();", Allocated),
        ("int", "object box = x; return (int)box;", Allocated),
        ("int", "System.Func<int> closure = () => x; return closure();", Allocated),
        ("int", "return (once ??= new int[1]).Length;", Allocated),
        ("int", "return 1 / x;", Undecided),
        ("int", "try { return 1 / x; } catch { return 0; }", Undecided),
    ];
    let methods = cases.iter().enumerate();
    let methods: String = methods
        .map(|(index, (result, body, _))| format!("static {result} M{index}(int x) {{ {body} }}\n"))
        .collect();
    let source = format!(
        "using SharpProof.Attributes; struct S {{ long a, b, c; }}
         class Late {{ public static int One; static Late() {{ One = new int[1].Length; }} }}
         class C {{ static int[] once; {methods} }}"
    );
    let calls = (0..cases.len()).map(|index| call(&format!("M{index}"), [Value::int(0)])).collect();
    assert_eq!(run(&source, calls, Options::CLAIMS).allocations, cases.map(|case| case.2));
}

/// Only the optimising JIT keeps a box that does not escape off the heap.
#[test]
fn the_release_build_is_optimised_from_its_first_call() {
    let source = "class C { static bool Boxes(int x) {
        long before = System.GC.GetAllocatedBytesForCurrentThread();
        object box = x;
        return (int)box + (int)box == 2 && System.GC.GetAllocatedBytesForCurrentThread() > before; } }";
    let ran = run(source, vec![call("Boxes", [Value::int(1)])], Options::BOTH_BUILDS);
    assert_eq!([&ran.debug[0], &ran.release[0]].map(returned), [true, false].map(Value::Bool));
}
