//! Paths that part and meet on the same few conditions, and jumps that no loop statement makes.

use super::Writer;

pub(super) fn conditions(w: &mut Writer) {
    for _ in 0..3 {
        let flags = format!("bool p = {}, q = {};", w.condition(), w.condition());
        let statements = vec![flags, branch(w, 2), format!("r += {};", w.mark())];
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
