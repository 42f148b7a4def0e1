use sharpgate_oracles::dotnet::{Call, Execution, Outcome, Value};

use crate::{call, execute, fields, ints, object, returned};

fn changes(execution: &Execution) -> [bool; 3] {
    let state = execution.state.as_ref().unwrap();
    [state.receiver_changed, state.arguments_changed, state.statics_changed]
}

#[test]
fn changes_are_seen_wherever_they_are_reachable() {
    let source = "struct S { public int n; }
        class C { static int count = 3; static readonly S[] deep = new S[1]; C inner; S s;
            int Own() => inner.s.n++;
            static int Element(int[] a) => a[0]++;
            static int Static() => count++;
            static int Deep() => deep[0].n++;
            static int Fresh(S copy) => copy.n++ + new C().s.n++;
            static void Swap(ref int x) { x = 9; throw null; } }";
    let receiver = Some(object(0, "C", [("inner", object(1, "C", []))]));
    let calls = vec![
        Call { receiver, ..call("Own", []) },
        call("Element", [ints(0, [1])]),
        call("Static", []),
        call("Deep", []),
        call("Fresh", [Value::Struct { type_name: "S".into(), fields: fields([]) }]),
        call("Swap", [Value::int(1)]),
    ];
    let ran = execute(source, calls);
    let (none, own, argument, statics) =
        ([false; 3], [true, false, false], [false, true, false], [false, false, true]);
    let seen: Vec<_> = ran.iter().map(changes).collect();
    assert_eq!(seen, [own, argument, statics, statics, none, argument]);
    let state = |index: usize| ran[index].state.as_ref().unwrap();
    assert_eq!(state(1).arguments, [ints(0, [2])]);
    assert_eq!(state(2).statics["C.count"], Value::int(4));
    assert_eq!(state(5).arguments, [Value::int(9)]);
    assert!(state(4).complete);
}

#[test]
fn every_call_starts_from_fresh_statics() {
    let holders = [
        ("static int n; static int Next() => n++;", true),
        ("static int N { get; set; } = 0; static int Next() => N++;", true),
        ("static readonly int[][] a = { new int[1] }; static int Next() => a[0][0]++;", true),
        ("[System.ThreadStatic] static int n; static int Next() => n++;", true),
        (
            "static readonly System.Collections.Generic.List<int> l = new();
             static int Next() { l.Add(1); return l.Count - 1; }",
            true,
        ),
        (
            "static System.Func<int> Make() { int n = 0; return () => n++; }
             static readonly System.Func<int> f = Make(); static int Next() => f();",
            true,
        ),
        ("static int n; static C() { } static int Next() => n++;", false),
        ("class G<T> { public static int n; } static int Next() => G<long>.n++;", false),
        (
            "static readonly System.IO.MemoryStream s = new();
             static int Next() { s.WriteByte(1); return (int)s.Length - 1; }",
            false,
        ),
    ];
    for (members, complete) in holders {
        for execution in execute(&format!("class C {{ {members} }}"), vec![call("Next", []); 3]) {
            assert_eq!(returned(&execution), Value::int(0), "{members}");
            let state = execution.state.unwrap();
            assert_eq!((state.complete, state.statics_changed), (complete, complete), "{members}");
        }
    }
}

#[test]
fn a_static_constructor_runs_at_first_use_in_every_call() {
    let source = "class Late { public static int seen; static Late() { seen = C.n; } }
        class Broken { static int zero; public static int seen = 1 / zero; }
        class C { public static int n; static int Use() { n = 10; return Late.seen++; } }";
    for execution in execute(source, vec![call("Use", []); 2]) {
        assert_eq!(returned(&execution), Value::int(10));
    }
    let failing = source.replace("Late.seen", "Broken.seen");
    for execution in execute(&failing, vec![call("Use", []); 2]) {
        assert!(matches!(execution.outcome, Outcome::Threw { type_name, .. }
            if type_name == "System.TypeInitializationException"));
    }
}

#[test]
fn a_preset_static_is_no_change_and_does_not_last() {
    let source = "class C { static int[] a = { 1 }; static bool Is(int[] b) => a == b; }";
    let preset =
        Call { statics: fields([("C.a", Value::Shared(5))]), ..call("Is", [ints(5, [2])]) };
    let ran = execute(source, vec![preset, call("Is", [Value::Null])]);
    assert_eq!((returned(&ran[0]), changes(&ran[0])), (Value::Bool(true), [false; 3]));
    assert_eq!(ran[1].state.as_ref().unwrap().statics, fields([("C.a", ints(0, [1]))]));
}
