//! Whatever takes the host down costs one program, and is named.

use sharpgate_oracles::dotnet::{Cause, Failure, Limits, Options, Program, Stage, Value};

use crate::{call, program, returned, start};

/// Calls `M(0)`, which is harmless, and then `M(1)`, which runs `statement`.
fn doing(statement: &str) -> Program {
    let source =
        format!("class C {{ static int M(int x) {{ if (x > 0) {{ {statement} }} return x; }} }}");
    program(&source, vec![call("M", [Value::int(0)]), call("M", [Value::int(1)])])
}

/// The cause of each program's loss. It has a host of its own, since it restarts it.
fn causes(limits: Limits, statements: &[&str]) -> Vec<Option<Cause>> {
    let mut host = start();
    host.limits = limits;
    let programs: Vec<_> = statements.iter().map(|statement| doing(statement)).collect();
    let results = host.run(&programs, Options::BOTH_BUILDS).unwrap();
    let cause = |result| match result {
        Err(Failure::Lost { cause, stage: Stage::Debug, call: Some(1) }) => Some(cause),
        Err(other) => panic!("{other:?}"),
        Ok(sharpgate_oracles::dotnet::Ran { release, .. }) => {
            assert_eq!(returned(&release[1]), Value::int(1));
            None
        }
    };
    results.into_iter().map(cause).collect()
}

#[test]
fn a_hang_a_stack_overflow_and_an_exit_each_cost_one_program() {
    let limits = Limits { call_cpu_ms: 1000, ..Limits::default() };
    let statements = ["", "while (true) { }", "", "x += M(x);", "System.Environment.Exit(0);", ""];
    assert_eq!(
        causes(limits, &statements),
        [None, Some(Cause::Hang), None, Some(Cause::StackOverflow), Some(Cause::Exit(0)), None]
    );
}

#[test]
fn runaway_memory_cannot_be_caught_and_passed_off_as_a_result() {
    let limits = Limits { memory_bytes: 400 << 20, call_cpu_ms: 60_000, ..Limits::default() };
    let hoard =
        "try { object[] all = null; while (true) { all = new object[] { all, new byte[1 << 20] };
        System.Array.Fill((byte[])all[1], (byte)1); } } catch { }";
    assert_eq!(causes(limits, &[hoard, ""]), [Some(Cause::Memory), None]);
}

#[test]
fn a_crash_is_not_blamed_on_a_bystander() {
    // The first leaves a thread that aborts the process as soon as the second is running.
    let mine = "new System.Threading.Thread(() => {
        while (System.AppContext.GetData(\"go\") == null) System.Threading.Thread.Sleep(1);
        throw null; }).Start(); System.AppContext.SetData(\"mined\", 1);";
    let bystander = "if (System.AppContext.GetData(\"mined\") != null) {
        System.AppContext.SetData(\"go\", 1); System.Threading.Thread.Sleep(-1); }";
    let causes =
        causes(Limits::default(), &[mine, bystander, "System.Environment.FailFast(\"why\");"]);
    assert!(
        matches!(&causes[..], [None, None, Some(Cause::Crash { message, .. })] if message.contains("why")),
        "{causes:?}"
    );
}

#[test]
fn a_program_that_brings_the_compiler_down_is_singled_out() {
    let nested = format!("namespace N{} {{ class C {{ }} }}", ".N".repeat(50_000));
    let results = start().compile(&["class A { }", &nested]).unwrap();
    let lost = Failure::Lost { cause: Cause::StackOverflow, stage: Stage::Compilation, call: None };
    assert_eq!(results, [Ok(()), Err(lost)]);
}
