//! Each public method of `Rows.cs` runs on boundary inputs, in the verifier and on .NET.

use std::collections::BTreeSet;

use sharpgate_csharp::bind::ExpressionKind;
use sharpgate_csharp::symbols::*;
use sharpgate_csharp::{Compilation, Integer};
use sharpgate_oracles::dotnet::{Call, Outcome, Value};
use sharpgate_verifier::execute::{Datum, Executable, Root, Run, State, Step};

use super::{assert_none, compile, on_dotnet};

const ROWS: &str = include_str!("Rows.cs");
const RESULT: (Root, Step) = (Root::Result, Step::Whole);

/// A `byte` or `ushort` picks a case or a small size, and an `sbyte` is a size that may be negative.
fn boundaries(ty: &Type) -> Vec<Value> {
    let Type::Integer(integer) = *ty else { panic!("{ty:?}") };
    let values: &[i128] = match integer {
        Integer::Byte => &[0, 1, 2, 3],
        Integer::SByte => &[-128, -1, 0, 1, 3],
        Integer::Char => {
            &[0, 8, 9, 13, 14, 31, 32, 47, 48, 57, 58, 64, 65, 90, 91, 96, 97, 122, 123, 127]
        }
        Integer::Short => &[-32768, -1, 0, 32767],
        Integer::UShort => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        Integer::Int => &[-(1 << 31), -1, 0, 1, 2, 3, (1 << 31) - 1],
        Integer::UInt => &[0, 1, 32767, 32768, (1 << 31) - 1, 1 << 31, (1 << 32) - 1],
        Integer::Long => &[-(1 << 63), -(1 << 31) - 1, -32769, -1, 0, 1, 1 << 31, (1 << 63) - 1],
        Integer::ULong => &[0, 1, 1 << 63, (1 << 64) - 1],
    };
    values.iter().map(|&value| Value::Integer(integer, value)).collect()
}

fn inputs(method: &MethodSymbol) -> Vec<Vec<Value>> {
    method.parameters.iter().fold(vec![Vec::new()], |starts, parameter| {
        let lasts = boundaries(&parameter.ty);
        let longer =
            |start: &Vec<Value>, last: &Value| [&start[..], std::slice::from_ref(last)].concat();
        starts.iter().flat_map(|start| lasts.iter().map(|last| longer(start, last))).collect()
    })
}

fn rows(code: &Compilation) -> impl Iterator<Item = &MethodSymbol> {
    let methods = code.methods_in(0).iter().map(|&id| &code[id]);
    methods.filter(|it| it.is_static && it.access == Access::Public)
}

fn number(value: &Value) -> i128 {
    match *value {
        Value::Integer(_, value) => value,
        Value::Bool(value) => value.into(),
        _ => panic!("{value:?}"),
    }
}

fn returning(value: i128) -> Run {
    Run { thrown: None, state: [(RESULT, Datum::Scalar(value))].into() }
}

fn as_run(outcome: &Outcome) -> Run {
    match outcome {
        Outcome::Returned(value) => returning(number(value.as_ref().unwrap())),
        Outcome::Threw { type_name, .. } => {
            Run { thrown: type_name.rsplit('.').next().map(str::to_owned), state: State::new() }
        }
    }
}

fn show(run: &Run) -> String {
    run.thrown
        .clone()
        .unwrap_or_else(|| format!("{:?}", run.state.get(&RESULT).unwrap_or(&Datum::Unknown)))
}

/// What is wrong with the verifier's idea of one run. The classes of `Rows.cs` say what is asked.
fn fault(class: &str, model: &mut Executable, start: &State, real: &Run) -> Option<String> {
    let seen = model.interpret(start, &real.state);
    let is_open =
        |run: &Run| run.thrown.is_none() && run.state.get(&RESULT) == Some(&Datum::Unknown);
    match seen {
        Ok(run) if run == *real => return None,
        Ok(run) if class == "Exact" || !is_open(&run) => return Some(show(&run)),
        Err(why) if class == "Exact" => return Some(format!("{why:?}")),
        _ => {}
    }
    let other = match real.state.get(&RESULT) {
        Some(Datum::Scalar(value)) => returning(value ^ 1),
        _ => returning(0),
    };
    match (class, model.admits(start, real)) {
        (_, Ok(false)) => Some("a proof would rule that out".to_owned()),
        ("Bounded", Ok(true)) if model.admits(start, &other) == Ok(false) => None,
        ("Bounded", _) => Some("a proof does not know that".to_owned()),
        _ => None,
    }
}

/// The first difference of each row, where the verifier reads `ours` and .NET runs `theirs`.
fn differences(ours: &str, theirs: &str) -> Vec<String> {
    let code = compile(ours);
    let calls = rows(&code).flat_map(|row| {
        inputs(row).into_iter().map(|it| Call::with_values(&code[row.owner].name, &row.name, it))
    });
    let mut real = on_dotnet(theirs, calls.collect()).into_iter();
    let (mut faults, mut names) = (Vec::new(), BTreeSet::new());
    for row in rows(&code) {
        assert!(names.insert(&row.name), "two rows are named {}", row.name);
        let mut model = Executable::lower(&code, &row.name).unwrap();
        let runs = Vec::from_iter(inputs(row).into_iter().zip(real.by_ref()));
        faults.extend(runs.iter().find_map(|(input, execution)| {
            let (input, real) =
                (Vec::from_iter(input.iter().map(number)), as_run(&execution.outcome));
            let place = |(at, &value)| ((Root::Argument(at), Step::Whole), Datum::Scalar(value));
            let start = input.iter().enumerate().map(place).collect();
            let fault = fault(&code[row.owner].name, &mut model, &start, &real)?;
            Some(format!("{}{input:?}: {} on .NET, but {fault}", row.name, show(&real)))
        }));
    }
    faults
}

/// The library's members that some method of the source names.
fn called(code: &Compilation) -> BTreeSet<MethodId> {
    let mut called = BTreeSet::new();
    for body in code.methods_in(0).iter().map(|&id| code.bind(id)) {
        for (_, expression) in body.expressions() {
            called.extend(match &expression.kind {
                ExpressionKind::Call(call)
                | ExpressionKind::New(call)
                | ExpressionKind::Indexer(call) => Some(call.method),
                &ExpressionKind::Property { property, .. } => code[property].getter,
                &ExpressionKind::Assign { target, .. } => match &body[target].kind {
                    ExpressionKind::Indexer(call) => code[call.method].setter,
                    &ExpressionKind::Property { property, .. } => code[property].setter,
                    _ => None,
                },
                _ => None,
            });
        }
    }
    called
}

/// The models and specifications that no row calls.
fn unexercised(source: &str) -> Vec<String> {
    let code = compile(source);
    let called = called(&code);
    let signature = |method: &MethodSymbol| {
        let types = Vec::from_iter(method.parameters.iter().map(|it| code.display(&it.ty)));
        format!("{}.{}({})", code[method.owner].full_name, method.name, types.join(", "))
    };
    let is_called = |id: MethodId| {
        let method = &code[id];
        let stands_for = |other: &MethodSymbol| {
            let is_sibling = method.name.strip_suffix("Of") == Some(&other.name);
            let is_ours = code[method.owner].full_name.starts_with(MODEL_NAMESPACE);
            let is_dispatched = (is_ours || method.implements.is_some()) && other.is_overridable;
            other.parameters.len() == method.parameters.len()
                && (is_sibling && other.owner == method.owner
                    || is_dispatched && other.name == method.name)
        };
        called.contains(&id) || called.iter().any(|&other| stands_for(&code[other]))
    };
    let is_model = |method: &MethodSymbol| {
        let owner = &code[method.owner];
        // Only other models call these, and the private helpers.
        let is_inner = owner.name == "Model"
            || matches!(method.kind, MethodKind::Initializer(_))
            || owner.full_name.starts_with(MODEL_NAMESPACE)
                && owner.name != "Grid"
                && method.kind == MethodKind::Constructor;
        let is_reachable = matches!(method.access, Access::Public | Access::Protected)
            || method.implements.is_some()
            || method.name.ends_with("Of");
        method.body.is_some() && is_reachable && !is_inner
    };
    let library = code.types().filter(|&id| code[id].is_library);
    let models = library.flat_map(|id| &code[id].methods).filter(|&&id| is_model(&code[id]));
    let models = models.filter(|&&id| !is_called(id)).map(|&id| signature(&code[id]));
    let table = include_str!("../../../../verifier/lower/src/specifications.toml").lines();
    let specified =
        table.filter_map(|line| line.strip_prefix("signature = ")).map(|it| it.trim_matches('"'));
    let specified = specified.filter(|&row| called.iter().all(|&id| signature(&code[id]) != row));
    models.chain(specified.map(str::to_owned)).collect()
}

#[test]
fn every_model_does_what_dotnet_does() {
    assert_none(&differences(ROWS, ROWS));
}

#[test]
fn every_constant_has_its_real_value() {
    let library = compile("");
    let fields = library.types().flat_map(|id| &library[id].fields).map(|&id| &library[id]);
    let constants = fields.filter(|it| it.is_static && library.integer_of(&it.ty).is_some());
    let rows = Vec::from_iter(constants.enumerate().map(|(at, it)| {
        let (owner, name) = (&library[it.owner].full_name, &it.name);
        format!("public static long {name}{at}() => unchecked((long){owner}.{name});\n")
    }));
    assert!(rows.len() > 40, "{rows:?}");
    let source = format!("static class Exact {{ {} }}", rows.concat());
    assert_none(&differences(&source, &source));
}

#[test]
fn every_model_and_specification_has_a_row() {
    assert_none(&unexercised(ROWS));
}

#[test]
fn a_model_without_a_row_is_found() {
    let fewer = ROWS.replace(".Dequeue()", ".Peek()").replace("Enumerable.Empty<", "Array.Empty<");
    let expected = ["System.Collections.Generic.Queue.Dequeue()", "System.Linq.Enumerable.Empty()"];
    assert_eq!(unexercised(&fewer), expected);
}

/// Each fault is planted by giving .NET another member than the one whose model runs.
#[test]
fn a_wrong_value_class_or_length_is_found() {
    let source = |[value, class, length]: [&str; 3]| {
        format!(
            "static class Exact {{ public static int A(int a) => System.Math.{value}(a, 0); \
             public static int B() => new {class}<int>()[0]; }} \
             static class Bounded {{ public static int C() => \"abc\".{length}(1).Length; }}"
        )
    };
    let ours = source(["Max", "System.Collections.Generic.List", "Substring"]);
    let theirs = source(["Min", "System.ReadOnlySpan", "PadLeft"]);
    let expected = [
        "A[-2147483648]: Scalar(-2147483648) on .NET, but Scalar(0)",
        "B[]: IndexOutOfRangeException on .NET, but ArgumentOutOfRangeException",
        "C[]: Scalar(3) on .NET, but a proof would rule that out",
    ];
    assert_eq!(differences(&ours, &theirs), expected);
}
