use sharpgate_csharp::Integer;
use sharpgate_oracles::dotnet::{Call, Failure, Options, Outcome, Value};

use crate::{call, execute, fields, ints, object, returned, run, try_run};

#[test]
fn every_kind_of_value_comes_back_as_it_went() {
    let source = "enum Wide : ulong { A } enum Low : sbyte { A }
        struct Pair { int left; string right; }
        namespace Shop { class Box<T> { public T item; public class Lid { } } }
        static class C { static object Same(object value) => value; }";
    use Integer::*;
    let mut values: Vec<_> = [SByte, Byte, Short, UShort, Char, Int, UInt, Long, ULong]
        .into_iter()
        .flat_map(|kind| [kind.minimum(), kind.maximum()].map(|end| Value::Integer(kind, end)))
        .collect();
    let pair = fields([("left", Value::int(1)), ("right", Value::string(""))]);
    values.extend([
        Value::Null,
        Value::Bool(true),
        Value::Float(f32::MIN_POSITIVE.to_bits()),
        Value::Double((-0.0f64).to_bits()),
        Value::String(vec![0xD800, 0, 10, 0xE9]),
        Value::Enum { type_name: "Wide".into(), value: u64::MAX.into() },
        Value::Enum { type_name: "Low".into(), value: -128 },
        Value::Struct { type_name: "Pair".into(), fields: pair },
        Value::Array {
            id: 0,
            element_type: "int[]".into(),
            elements: vec![ints(1, [4]), Value::Null, Value::Shared(1)],
        },
        object(0, "object", []),
        object(0, "Shop.Box<int?>", [("item", Value::int(2))]),
        object(0, "Shop.Box<string[]>.Lid", []),
    ]);
    let calls = values.iter().map(|value| call("Same", [value.clone()])).collect();
    assert_eq!(execute(source, calls).iter().map(returned).collect::<Vec<_>>(), values);
}

#[test]
fn objects_are_built_without_a_constructor_and_keep_cycles() {
    let source = "class Base { int size = 5; }
        class Node : Base { readonly Node next; int size = 7; Node() { throw null; }
            Node Skip(Node other) => other == this ? next.next : null; }";
    let node = |id, size, next| {
        object(id, "Node", [("Base.size", Value::int(0)), ("next", next), ("size", size)])
    };
    let second = object(3, "Node", [("next", Value::Shared(9))]);
    let skip = Call {
        receiver: Some(node(9, Value::int(1), second)),
        ..Call::with_values("Node", "Skip", vec![Value::Shared(9)])
    };
    let execution = execute(source, vec![skip]).remove(0);
    assert_eq!(
        returned(&execution),
        node(0, Value::int(1), node(1, Value::int(0), Value::Shared(0)))
    );
    assert_eq!(execution.state.unwrap().receiver, Some(Value::Shared(0)));
}

#[test]
fn exceptions_constructors_overloads_and_void() {
    let source = "class Oops : System.ArgumentException { }
        class C { int n; C(int n) { this.n = n; }
            static void Fail() => throw new Oops(); static void Idle() { }
            static int F(int x) => 1; static int F(long x) => 2; }";
    let calls = vec![
        call("Fail", []),
        call("Idle", []),
        call(".ctor", [Value::int(4)]),
        call("F", [Value::Integer(Integer::Long, 0)]),
        Call::with_text("C", "F(int)", "0"),
        Call::with_text("C", "F", "1L << 40"),
    ];
    let bases = ["System.ArgumentException", "System.SystemException", "System.Exception"];
    let outcomes: Vec<_> = execute(source, calls).into_iter().map(|run| run.outcome).collect();
    let results =
        [object(0, "C", [("n", Value::int(4))]), Value::int(2), Value::int(1), Value::int(2)];
    assert_eq!(
        outcomes[..2],
        [
            Outcome::Threw { type_name: "Oops".into(), bases: bases.map(String::from).into() },
            Outcome::Returned(None)
        ]
    );
    assert_eq!(outcomes[2..], results.map(|value| Outcome::Returned(Some(value))));
}

#[test]
fn a_call_that_cannot_be_made_is_no_exception_of_the_program() {
    let source = "class C { static long F(long x) => x; int G() => 0; static T H<T>() => default;
        static int K(int x) => 0; static int K(long x) => 0; static int Boom() => throw null; }";
    let wrong = [
        (call("Missing", []), "no method Missing"),
        (Call::with_values("D", "F", vec![]), "no type D"),
        (call("F", [Value::int(1)]), "int is given where long is needed"),
        (call("F", [Value::Null]), "null is given"),
        (call("F", [Value::Integer(Integer::Byte, 256)]), "Overflow"),
        (call("F", [Value::Shared(4)]), "id 4"),
        (call("F", [object(0, "C", [("x", Value::Null)])]), "no field x"),
        (call("G", []), "needs a receiver"),
        (call("H", []), "generic"),
        (Call::with_text("C", "F", "nothing"), "CS0103"),
        (Call::with_text("C", "F", "1); } class X { void M() { M(1"), "not a list"),
        (Call::with_text("C", "F", "(new int[0])[0]"), "IndexOutOfRange"),
        (Call::with_text("C", "K", "1"), "ambiguous"),
    ];
    for (bad, expected) in wrong {
        match try_run(source, vec![call("Boom", []), bad], Options::BOTH_BUILDS) {
            Err(Failure::BadCall { call: 1, message }) if message.contains(expected) => {}
            other => panic!("expected '{expected}', got {other:?}"),
        }
    }
}

#[test]
fn huge_and_deep_results_are_cut_and_long_replies_arrive_whole() {
    let source = "class C { C next;
        static C Chain() { C c = null; for (int i = 0; i < 100000; i++) c = new C { next = c }; return c; }
        static int[] Make(int n) => new int[n]; }";
    let mut calls = vec![call("Chain", []), call("Make", [Value::int(1 << 20)])];
    calls.push(call("Make", [Value::int(250_000)]));
    let ran = run(source, calls, Options { debug: true, ..Options::default() });
    assert!(format!("{:?}", ran.debug[0]).contains("Opaque(\"C\")"));
    assert_eq!(returned(&ran.debug[1]), Value::Opaque("int[]".into()));
    assert!(
        matches!(returned(&ran.debug[2]), Value::Array { elements, .. } if elements.len() == 250_000)
    );
}
