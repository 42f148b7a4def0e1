//! Paths that part and meet on the same few conditions, short loops, and cycles of jumps.

use super::Writer;

pub(super) fn conditions(w: &mut Writer) {
    for _ in 0..3 {
        let flags = format!("bool p = {}, q = {};", w.condition(), w.condition());
        let branches = if w.choose.percent(40) { crossed(w) } else { branch(w, 2) };
        let statements = vec![flags, branches, format!("r += {};", w.mark())];
        w.probe(statements);
    }
}

fn branch(w: &mut Writer, depth: u8) -> String {
    let test = formula(w);
    let arm = |w: &mut Writer| match depth > 1 {
        true => branch(w, depth - 1),
        false => {
            let mark = w.mark();
            w.one_of([format!("return {mark};"), format!("r += {mark};"), String::new()])
        }
    };
    format!("if ({test}) {{ {} }} else {{ {} }}", arm(w), arm(w))
}

/// Each arm leaves on the other's opposite, so the paths that meet have no condition in common.
fn crossed(w: &mut Writer) -> String {
    let [x, y] = w.choose.pick(&[["q", "!q"], ["!q", "q"]]);
    format!("if (p) {{ if ({x}) return {}; }} else {{ if ({y}) return {}; }}", w.mark(), w.mark())
}

/// The test counts the rounds, so a loop ends whichever of its parts a jump leaves out.
pub(super) fn loops(w: &mut Writer) {
    for _ in 0..3 {
        let (jump, rounds) =
            (w.choose.pick(&["continue", "continue", "break"]), w.choose.between(1, 2));
        let body = format!("{{ if ({}) {jump}; r += {}; }}", w.condition(), w.mark());
        let (test, step) = (format!("round++ < {rounds}"), format!("r += {}", w.mark()));
        let statement = w.one_of([
            format!("for (; {test}; {step}) {body}"),
            format!("for (r++; {test}; r <<= 1, {step}) {body}"),
            format!("while ({test}) {body}"),
            format!("do {body} while ({test});"),
        ]);
        w.probe(vec!["int round = 0;".to_owned(), statement]);
    }
}

fn formula(w: &mut Writer) -> String {
    let [x, y, z] = [(); 3].map(|()| w.choose.pick(&["p", "q", "!p", "!q"]));
    w.one_of([
        x.to_owned(),
        x.to_owned(),
        x.to_owned(),
        format!("{x} && {y} || {z}"),
        format!("{x} ? {y} : {z}"),
    ])
}

/// Each section spends fuel before it jumps, so a cycle ends.
pub(super) fn jumps(w: &mut Writer) {
    for _ in 0..3 {
        let uses_labels = w.choose.percent(25);
        let count = w.choose.between(2, 3);
        let section = |at| {
            let (to, mark) = (w.choose.below(count), w.mark());
            match uses_labels {
                true => format!("L{at}: r += {mark}; if (fuel-- > 0 && a != {at}) goto L{to};"),
                false => format!("case {at}: r += {mark}; if (fuel-- <= 0) break; goto case {to};"),
            }
        };
        let sections = Vec::from_iter((0..count).map(section)).join(" ");
        let body = if uses_labels { sections } else { format!("switch (a) {{ {sections} }}") };
        w.probe(vec!["int fuel = b;".to_owned(), body]);
    }
}
