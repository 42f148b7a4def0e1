//! Concrete runs lie inside the abstract state at every program point.

use std::collections::BTreeSet;

use sharpgate_ir::*;

use super::programs::program;
use super::{LOOPS, Method, Points, Random, method, methods, value_of};
use crate::flow::is_dead_end;
use crate::linear::{Linear, Variable};
use crate::state::State;
use crate::{Domain, Fact, Relation, Symbol};

const STEPS: usize = 500;

/// A `bool` is 0 or 1, and a reference is the length of an array.
type Registers = [Option<i128>];

fn any_value(sort: Sort, random: &mut Random) -> i128 {
    let near = random.below(12) as i128;
    match sort {
        Sort::Integer(ty) => ty.wrap(random.pick(&[
            near,
            near,
            near,
            near,
            -near,
            ty.maximum() - near / 4,
            ty.minimum() + near / 4,
        ])),
        Sort::Bool => near % 2,
        _ => random.pick(&[near, near, near, MAXIMUM_ARRAY_LENGTH]),
    }
}

/// `None` for a value that the heap decides.
fn evaluate(
    function: &Function,
    registers: &Registers,
    operation: &Operation,
    sort: Sort,
) -> Option<i128> {
    let read = |register: Register| {
        registers[register.0].expect("a register is read before it is written")
    };
    let type_of = |sort| if let Sort::Integer(ty) = sort { ty } else { Integer::Int };
    Some(match *operation {
        Operation::Bool(value) => value.into(),
        Operation::Integer(value) => value,
        Operation::Default if sort != Sort::Reference => 0,
        Operation::Copy(it) | Operation::Length(it) | Operation::Bound(it) => read(it),
        Operation::New { length: Some(length), .. } => read(length),
        Operation::Not(it) if sort == Sort::Bool => 1 - read(it),
        Operation::Not(it) => type_of(sort).wrap(!read(it)),
        Operation::Convert(it) => type_of(sort).wrap(read(it)),
        Operation::Fits(it, ty) => ty.contains(read(it)).into(),
        Operation::Arithmetic(how, a, b) => {
            scalar::apply(how, type_of(sort), read(a), read(b)).unwrap()
        }
        Operation::Overflows(how, a, b) => {
            scalar::overflows(how, type_of(function.sort(a)), read(a), read(b)).into()
        }
        // These programs compare a reference only with null, which no array here is.
        Operation::Compare(_, a, _) if function.sort(a) == Sort::Reference => 0,
        Operation::Compare(Comparison::Equal, a, b) => (read(a) == read(b)).into(),
        Operation::Compare(Comparison::Less, a, b) => (read(a) < read(b)).into(),
        _ => return None,
    })
}

/// The result, if the run returns one in time.
fn run(
    function: &Function,
    inputs: &[i128],
    random: &mut Random,
    mut visit: impl FnMut(BlockId, usize, &Registers),
) -> Option<i128> {
    let mut registers = vec![None; function.registers.len()];
    function
        .inputs
        .iter()
        .zip(inputs)
        .for_each(|(input, &value)| registers[input.register.0] = Some(value));
    let (mut id, mut index) = (BlockId(0), 0);
    for _ in 0..STEPS {
        let block = &function.blocks[id.0];
        visit(id, index, &registers);
        if let Some((instruction, _)) = block.instructions.get(index) {
            if let Some(destination) = instruction.destination() {
                let sort = function.sort(destination);
                let value = match instruction {
                    Instruction::Assign(_, operation) => {
                        evaluate(function, &registers, operation, sort)
                    }
                    _ => None,
                };
                registers[destination.0] = value.or_else(|| Some(any_value(sort, random)));
            }
            index += 1;
            continue;
        }
        index = 0;
        id = match block.terminator.0 {
            Terminator::Jump(target) => target,
            Terminator::Branch { condition, then, .. } if registers[condition.0] == Some(1) => then,
            Terminator::Branch { otherwise, .. } => otherwise,
            Terminator::Return(result) => return registers[result?.0],
            _ => return None,
        };
    }
    None
}

/// Solves the registers' forms for the values that they are about. One that stays open may be
/// anything in its type.
fn contains(state: &State, constraints: &[Linear], registers: &Registers) -> bool {
    let mut values: Vec<(Variable, i128)> = Vec::new();
    let split = |form: &Linear, values: &[(Variable, i128)]| {
        let (known, open): (Vec<_>, Vec<_>) =
            form.terms.iter().partition(|term| values.iter().any(|it| it.0 == term.0));
        (value_of(&Linear { terms: known, constant: form.constant }, values), open)
    };
    let equation = |(register, form): (&Variable, &Linear)| match *register {
        Variable::Value(index, _) | Variable::Length(index) => {
            Some(form.clone().offset(-registers[index as usize]?))
        }
        _ => panic!("{register:?} is no register"),
    };
    let mut equations: Vec<Linear> = state.forms.iter().filter_map(equation).collect();
    while let Some(at) = equations.iter().position(|it| split(it, &values).1.len() < 2) {
        let (rest, open) = split(&equations.swap_remove(at), &values);
        match open[..] {
            [(value, factor)] if rest % factor == 0 => values.push((value, -rest / factor)),
            [] if rest == 0 => {}
            _ => return false,
        }
    }
    let may_hold = |form: &Linear| {
        let (rest, open) = split(form, &values);
        let least = |&(value, factor): &(Variable, i128)| {
            (factor * value.range().0).min(factor * value.range().1)
        };
        rest + open.iter().map(least).sum::<i128>() <= 0
    };
    let is_in_type =
        |&(value, number): &(Variable, i128)| (value.range().0..=value.range().1).contains(&number);
    values.iter().all(is_in_type) && constraints.iter().all(may_hold)
}

fn holds(fact: &Fact, registers: &Registers) -> bool {
    let term = |&(factor, symbol): &(i128, Symbol)| match symbol {
        Symbol::Value(it) | Symbol::Length(it) => factor * registers[it.0].unwrap(),
        Symbol::AtEntry(_) => panic!("only a guess speaks of the entry"),
    };
    let sum: i128 = fact.terms.iter().map(term).sum();
    sum == fact.bound || (sum < fact.bound && fact.relation == Relation::AtMost)
}

#[derive(Debug, Default)]
struct Coverage {
    points: usize,
    points_with_rows: usize,
    facts: usize,
}

/// Runs `concrete`, which has the blocks of the analysed method, and gives the first escape.
fn escape(
    analysed: &Method,
    concrete: &Function,
    runs: usize,
    coverage: &mut Coverage,
) -> Option<String> {
    let (Points(points), loops) = (analysed.points(), analysed.analysis().loops);
    let (mut random, mut escape, mut seen) = (Random(1), None, BTreeSet::new());
    for _ in 0..runs {
        let inputs =
            concrete.inputs.iter().map(|it| any_value(concrete.sort(it.register), &mut random));
        let inputs: Vec<i128> = inputs.collect();
        let mut clauses = analysed.callable.assumptions.iter();
        if !clauses
            .all(|&it| run(&analysed.program[it], &inputs, &mut random, |_, _, _| {}) == Some(1))
        {
            continue;
        }
        run(concrete, &inputs, &mut random, |block, index, registers| {
            if escape.is_some() || is_dead_end(&concrete.blocks[block.0]) {
                return;
            }
            let mut report = |what: &str| {
                escape.get_or_insert(format!(
                    "{what} at {block:?}:{index} on {inputs:?}: {registers:?}"
                ));
            };
            let Some(states) = points.get(&(block, index)) else { return report("no state") };
            if !states
                .iter()
                .any(|it| contains(it, &it.values.constraints().collect::<Vec<_>>(), registers))
            {
                report("outside the state");
            }
            let facts = loops.get(&block).filter(|_| index == 0).into_iter().flatten();
            let facts: Vec<&Fact> = facts.filter(|fact| fact.domain != Domain::Wrapping).collect();
            if !facts.iter().all(|fact| holds(fact, registers)) {
                report("a false fact");
            }
            if seen.insert((block, index)) {
                coverage.points += 1;
                coverage.points_with_rows += usize::from(!states[0].values.rows().is_empty());
                coverage.facts += facts.len();
            }
        });
    }
    escape
}

pub(super) fn assert_inside(method: &Method, runs: usize) {
    let mut coverage = Coverage::default();
    if let Some(escape) = escape(method, method.function(), runs, &mut coverage) {
        panic!("{}: a run escapes: {escape}", method.name);
    }
    assert!(coverage.points > 0, "{} never ran", method.name);
}

#[test]
fn runs_of_the_fixtures_stay_inside() {
    methods(LOOPS).iter().for_each(|method| assert_inside(method, 16));
}

#[test]
fn both_sides_of_a_merge_stay_inside() {
    assert_inside(
        &method("int Merge(int a) { int b; if (a < 3) b = 1; else b = 9; return b + 1; }"),
        20,
    );
}

#[test]
fn later_rounds_of_a_loop_stay_inside() {
    assert_inside(&method("int Count(int n) { int i = 0; while (i < n) i++; return i; }"), 20);
}

#[test]
fn both_edges_of_a_guard_stay_inside() {
    assert_inside(&method("int Guard(int a, int b) { if (a < b) return a; return b; }"), 20);
}

#[test]
fn a_write_that_is_not_modelled_stays_inside() {
    assert_inside(&method("int Mix(int a, int b) { int c = a & 1; c = a ^ b; return c; }"), 20);
}

#[test]
fn each_estimate_stays_inside() {
    let operations = [
        "a / 3", "a / b", "a % b", "a % 5", "a >> 1", "a >> b", "a & b", "a | b", "a ^ b", "a * b",
        "a << 2", "~a",
    ];
    for operation in operations {
        for signs in ["true", "a >= 0", "b >= 0", "a >= 0 && b >= 0"] {
            let body = format!("Contract.Requires({signs}); return {operation};");
            assert_inside(&method(&format!("int Estimate(sbyte a, sbyte b) {{ {body} }}")), 150);
            assert_inside(&method(&format!("int Estimate(int a, int b) {{ {body} }}")), 150);
        }
    }
}

fn random_programs(seeds: std::ops::Range<u64>) -> Coverage {
    let mut coverage = Coverage::default();
    for seed in seeds {
        let source = program(seed);
        let method = method(&source);
        if let Some(escape) = escape(&method, method.function(), 10, &mut coverage) {
            panic!("seed {seed}: a run escapes: {escape}\n{source}");
        }
    }
    coverage
}

#[test]
fn runs_of_random_programs_stay_inside() {
    let seen = random_programs(0..60);
    assert!(seen.points > 2000 && seen.points_with_rows > 100 && seen.facts > 40, "{seen:?}");
}

#[test]
#[ignore = "takes a minute"]
fn runs_of_many_random_programs_stay_inside() {
    let seen = random_programs(60..3000);
    assert!(seen.points > 150_000, "{seen:?}");
}

#[test]
fn the_oracle_sees_a_planted_fault() {
    let with = |step: &str, limit: &str| {
        method(&format!(
            "int M() {{ int i = 0; while (i < 9) i += {step}; if (i > {limit}) return 1; return 0; }}"
        ))
    };
    let escape_of =
        |other: Method| escape(&with("1", "20"), other.function(), 1, &mut Coverage::default());
    assert_eq!(escape_of(with("1", "20")), None);
    assert!(escape_of(with("2", "20")).unwrap().starts_with("outside the state"));
    let mut swapped = with("1", "20");
    for block in &mut swapped.program.functions[swapped.callable.body.0].blocks[2..] {
        if let Terminator::Branch { then, otherwise, .. } = &mut block.terminator.0 {
            std::mem::swap(then, otherwise);
        }
    }
    assert!(escape_of(swapped).unwrap().starts_with("no state"));
}
