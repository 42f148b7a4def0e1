use crate::{Check, FILE, STATEMENTS};

const TRIVIA: Check = Check { key: "trivia", frame: STATEMENTS };

#[test]
fn comments_statements_operators_and_calls() {
    TRIVIA.gives("a=Id(a)/b;", "// return; }\n\ta /* - */=\tId /* - */(a)\t /* - *//\tb;");
}

#[test]
fn adds_no_line_above_a_call_that_may_know_its_line() {
    TRIVIA.gives(
        "a++; Log.Here(); b++;",
        "/* return; } */ a++; /* return; } */ Log.Here(); // return; }\n\tb++;",
    );
}

#[test]
fn stays_out_of_interpolated_strings() {
    TRIVIA.gives(r#"Log.Write($"{a + b}");"#, r#"/* return; } */ Log.Write($"{a + b}");"#);
}

#[test]
fn uses_the_line_ends_of_the_file() {
    Check { key: "trivia", frame: FILE }
        .gives("class C { }\r\n", "// return; }\r\n\tclass C { }\r\n");
}
