//! The .NET host's speed and memory: `cargo bench -p sharpgate-oracles --bench dotnet [-- MIB]`.
//!
//! It reports the host's CPU time, which criterion cannot measure. Batches of one set of programs
//! go in turn through "compile twice" and through "compile twice and run", so that a change in the
//! machine's load falls on both alike.

use std::error::Error;
use std::fmt::Write;
use std::time::Duration;

use sharpgate_csharp::Integer;
use sharpgate_oracles::dotnet::{Call, Host, Options, Program, Sdk, Value};

const ROUND_BYTES: usize = 512 << 10;
const MIB: f64 = (1 << 20) as f64;

fn main() -> Result<(), Box<dyn Error>> {
    let mebibytes = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(5);
    let mut host = Host::start(&Sdk::find()?)?;
    let mut writer = Writer { state: 1 };
    println!("program   run KiB/s   compile KiB/s   run/compile   resident MiB at 10% and 100%");
    // The first row pays for Roslyn's own JIT compilation, as the start of a campaign does.
    for (label, methods) in [("cold", 2), ("small", 2), ("large", 16)] {
        let rounds = mebibytes * (1 << 20) / ROUND_BYTES;
        let (mut running, mut compiling) = (Duration::ZERO, Duration::ZERO);
        let (mut bytes, mut count, mut resident) = (0, 0, Vec::new());
        for _ in 0..rounds {
            let programs = writer.programs(methods);
            let sources: Vec<_> = programs.iter().map(|program| program.source.as_str()).collect();
            let start = host.usage()?.cpu;
            host.compile(&sources)?.into_iter().collect::<Result<(), _>>()?;
            let middle = host.usage()?.cpu;
            for result in host.run(&programs, Options::BOTH_BUILDS)? {
                let ran = result?;
                assert_eq!(ran.debug, ran.release);
            }
            let end = host.usage()?;
            compiling += middle - start;
            running += end.cpu - middle;
            resident.push(end.resident_bytes as f64 / MIB);
            bytes += sources.iter().map(|source| source.len()).sum::<usize>();
            count += programs.len();
        }
        let speed = |time: Duration| bytes as f64 / 1024.0 / time.as_secs_f64();
        println!(
            "{label:5} {:5} B {:7.0} {:15.0} {:13.2} {:14.0} {:5.0}",
            bytes / count,
            speed(running),
            speed(compiling),
            running.div_duration_f64(compiling),
            resident[rounds / 10],
            resident[rounds - 1],
        );
    }
    Ok(())
}

/// Integer code with branches, loops, arrays and statics, all of which is reached.
struct Writer {
    state: u64,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn programs(&mut self, methods: usize) -> Vec<Program> {
        let (mut programs, mut bytes) = (Vec::<Program>::new(), 0);
        while bytes < ROUND_BYTES {
            programs.push(self.program(methods));
            bytes += programs[programs.len() - 1].source.len();
        }
        programs
    }

    fn program(&mut self, methods: usize) -> Program {
        let mut source = "using System;\n\npublic static class Program\n{\n".to_owned();
        source += "    static long total = 3;\n    static int[] cells = new int[4];\n";
        for method in 0..methods {
            writeln!(
                source,
                "\n    public static long Method{method}(int first, long second)\n    {{"
            )
            .unwrap();
            source += "        long result = second;\n";
            for _ in 0..6 {
                source += &self.statement();
            }
            let rest = if method == 0 {
                "0".into()
            } else {
                format!("Method{}(first, result)", method - 1)
            };
            writeln!(source, "        return result + {rest};\n    }}").unwrap();
        }
        let call = |_| {
            let second = Value::Integer(Integer::Long, self.below(1 << 30) as i128);
            let arguments = vec![Value::int(self.below(100) as i32), second];
            Call::with_values("Program", &format!("Method{}", methods - 1), arguments)
        };
        Program { source: source + "}\n", calls: (0..4).map(call).collect() }
    }

    fn statement(&mut self) -> String {
        let (a, b) = (self.expression(2), self.expression(2));
        let block = |head: String| {
            format!("        {head}\n        {{\n            result += {b};\n        }}\n")
        };
        match self.below(5) {
            0 => block(format!("if (result > {a})")),
            1 => block("for (int index = 0; index < 3; index++)".to_owned()),
            2 => format!("        cells[first & 3] = (int)(result + {a});\n"),
            _ => format!("        {} = {a} ^ {b};\n", self.pick(&["result", "second", "total"])),
        }
    }

    fn expression(&mut self, depth: usize) -> String {
        let variable = self.pick(&["first", "second", "result", "total", "cells[1]"]);
        match self.below(if depth == 0 { 1 } else { 4 }) {
            0 => variable.to_owned(),
            1 => format!(
                "({})({variable} + {})",
                self.pick(&["byte", "short", "uint"]),
                self.below(999)
            ),
            _ => {
                let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
                format!("({left} {} {right})", self.pick(&["+", "-", "*", "&", "^"]))
            }
        }
    }
}
