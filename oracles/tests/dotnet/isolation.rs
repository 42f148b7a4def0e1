//! A program's result is what it would be if it were compiled alone.

use sharpgate_csharp::syntax::Position;
use sharpgate_oracles::dotnet::{Failure, Options, Value};

use crate::{call, host, program, returned};

#[test]
fn neighbours_in_a_batch_cannot_be_told_from_none() {
    let giving = |expression: &str| format!("class C {{ static object M() => {expression}; }}");
    let (int, text) = (|n| Ok(Value::int(n)), |s| Ok(Value::string(s)));
    let cases = [
        (giving("++D.n") + "class D { public static int n; }", int(1)),
        (giving("++D.n") + "class D { public static int n = 5; }", int(6)),
        (giving("D.n"), Err("CS0103")),
        (giving("__Sharpgate0.D.n"), Err("CS0103")),
        (giving(r"_\u005fSharpgate0.D.n"), Err("CS0103")),
        (giving("1") + "class E : Missing { }", Err("CS0246")),
        (giving("1") + "} namespace Other {", Err("CS1022")),
        (giving("1") + "/*", Err("CS1035")),
        (giving("\"\" + new C()"), text("C")),
        (giving("$\"{new C()}\""), text("C")),
        (giving("string.Concat(new C(), 1)"), text("C1")),
        (giving("(new C(), 1).ToString()"), text("(C, 1)")),
        (giving("typeof(C).FullName"), text("C")),
        (giving("new R().ToString()") + "record R { public C c = new(); }", text("R { c = C }")),
        (giving("global::D.n") + "class D { public const int n = 2; }", int(2)),
        (
            giving("global::System.Math.Abs(1)")
                + "namespace System { class Math { public static int Abs(int x) => 3; } }",
            int(3),
        ),
        ("#define A\n#if A\n".to_owned() + &giving("4") + "\n#endif", int(4)),
        ("global using static System.Math;".to_owned() + &giving("Abs(-5)"), int(5)),
        (
            giving("D.P()")
                + "class D { public static string P([System.Runtime.CompilerServices.CallerFilePath] string p = null) => p; }",
            text("program.cs"),
        ),
        (giving("Abs(-5)"), Err("CS0103")),
        (
            giving("D.L()")
                + "class D { public static int L([System.Runtime.CompilerServices.CallerLineNumber] int l = 0) => l; }",
            int(1),
        ),
        (
            "class C { static int M() { System.Console.WriteLine(\"{\"); System.Console.ReadLine();
                System.Console.OpenStandardOutput().Write(\"]\\n\"u8);
                return System.Console.OpenStandardInput().ReadByte(); } }"
                .to_owned(),
            int(-1),
        ),
        ("System.Console.Write(1);".to_owned() + &giving("7"), int(7)),
    ];
    let programs: Vec<_> = cases.iter().map(|case| program(&case.0, vec![call("M", [])])).collect();
    let results = host().run(&programs, Options::BOTH_BUILDS).unwrap();
    for ((source, expected), result) in cases.iter().zip(&results) {
        let seen = match result {
            Ok(ran) if ran.debug == ran.release => Ok(returned(&ran.debug[0])),
            Err(Failure::DoesNotCompile { errors }) => Err(errors[0].id.as_str()),
            other => panic!("{source}: {other:?}"),
        };
        assert_eq!(&seen, expected, "{source}");
    }
}

#[test]
fn a_module_initializer_runs_for_its_own_program_only() {
    let source = "class C { static int n; static int M() => n++;
        [System.Runtime.CompilerServices.ModuleInitializer] internal static void I() { n = 8; } }";
    let plain = program("class C { static int M() => 8; }", vec![call("M", [])]);
    let programs = [
        program(&source.replace("n = 8;", "throw null;"), vec![]),
        program(source, vec![call("M", []); 2]),
        plain,
    ];
    let results = host().run(&programs, Options::BOTH_BUILDS).unwrap();
    let executions = results.iter().flat_map(|result| &result.as_ref().unwrap().debug);
    assert_eq!(executions.map(returned).collect::<Vec<_>>(), vec![Value::int(8); 3]);
}

#[test]
fn compile_errors_point_into_the_programs_own_text() {
    let results = host().compile(&["class A { }", "class B {\r\n  int é = \"x\"; }"]).unwrap();
    let [Ok(()), Err(Failure::DoesNotCompile { errors })] = &results[..] else {
        panic!("{results:?}");
    };
    assert_eq!(errors[0].position, Some(Position { line: 2, column: 11 }));
    assert_eq!(errors[0].message, "Cannot implicitly convert type 'string' to 'int'");
}
