use super::{JSON, MATH, check, class, each};
use crate::project::Project;

#[test]
fn every_file_with_a_syntax_error_is_named_with_its_line() {
    let project = Project::new();
    project.write("A.cs", class("A", "int x = ;")).write("B.cs", MATH);
    project.write("C.cs", class("C", "\n\nvoid M() { if }"));
    assert_eq!(project.gates(&["check", "."]).exits(2).says("A.cs:2:").says("C.cs:4:").stdout, "");
}

#[test]
fn a_path_that_gives_no_source_is_refused() {
    let project = Project::new();
    project.write("A.cs", MATH).write("docs/notes.txt", "").write("links/B.cs", "");
    std::os::unix::fs::symlink("gone", project.path("links/C.cs")).unwrap();
    for (path, message) in [
        ("Missing.cs", "Missing.cs: No such file"),
        ("docs", "docs: no C# file"),
        ("docs/notes.txt", "docs/notes.txt: not a C# file"),
        ("links", "links/C.cs: No such file"),
    ] {
        project.gates(&["check", "A.cs", path]).exits(2).says(message);
    }
}

#[test]
fn a_bad_option_says_what_is_allowed() {
    check(MATH, &["--claim", "postcondition"]).exits(2).says("pure, zero-allocations");
    check(MATH, &["--define", "A;B"]).exits(2).says("separate several with commas");
}

fn nested(depth: usize) -> [String; 3] {
    let many = |text: &str| text.repeat(depth);
    [
        format!("return {}x{};", many("("), many(")")),
        format!("return x{};", many(" + x")),
        format!("{}return x;{}", many("{"), many("}")),
    ]
    .map(|body| class("A", &format!("[DoesNotThrow] static int M(int x) {{ {body} }}")))
}

#[test]
fn deep_nesting_is_judged_below_the_limit_and_refused_above_it() {
    for source in nested(950) {
        assert_eq!(each("method", &check(source, JSON).exits(0)), ["M"]);
    }
    for source in nested(100_000) {
        check(source, &[]).exits(2).says("A.cs:2:").says("nest");
    }
}
