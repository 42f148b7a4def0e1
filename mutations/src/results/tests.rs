//! The corners of each format. The tests of `gates` read what libtest and `dotnet test` really write.

use super::{State, TestResult, libtest, xml};

fn rows(results: &[TestResult]) -> Vec<(&str, State, &str)> {
    results.iter().map(|it| (&*it.names[0], it.state, &*it.message)).collect()
}

const NESTED: &str = "
running 0 tests

test result: ok. 0 passed

running 4 tests
test a::passes ... a child's noise
ok
test b ... ignored, too slow
test c - should panic ... FAILED
test d ... FAILED

failures:

---- c stdout ----
note: test did not panic as expected
---- d stdout ----
printed first

thread 'd' (7) panicked at lib.rs:1:1:
running 1 test
test inner ... FAILED

failures:
    inner

test result: FAILED. 0 passed

failures:
    c
    d

test result: FAILED. 1 passed
";

#[test]
fn a_message_that_quotes_another_harness_stays_a_message() {
    let results = libtest::read(NESTED).unwrap();
    let [a, b, c, d] = rows(&results)[..] else { panic!("{results:?}") };
    assert_eq!([a, b], [("a::passes", State::Passed, ""), ("b", State::Skipped, "")]);
    assert_eq!(c, ("c", State::Failed, "note: test did not panic as expected"));
    assert!(d.2.starts_with("panicked at lib.rs") && d.2.ends_with("0 passed"), "{d:?}");
    assert_eq!(libtest::read(&NESTED.replace('\n', "\r\n")).unwrap(), results);
}

#[test]
fn output_that_is_cut_anywhere_in_a_binary_has_no_results() {
    let (start, end) = (NESTED.find("test a::").unwrap(), NESTED.rfind("test result").unwrap());
    assert!((start..end).all(|cut| libtest::read(&NESTED[..cut]).is_err()));
}

#[test]
fn junit_tells_failures_from_errors_and_leaves_out_the_stack() {
    let report = r#"<testsuites><testsuite>
        <testcase classname="N.C" name="Row(x: &quot;a&#10;b&quot;)"/>
        <testcase classname="N.C" name="N.C.Fails"><failure message="1 &lt; 2"><![CDATA[why
   at N.C.Fails() in C.cs:line 3]]></failure></testcase>
        <testcase name="throws"><error message="null"/></testcase>
        <testcase name="py"><failure>    assert x, 'passed'
E   NameError</failure></testcase>
        <testcase name="later"><skipped/></testcase>
    </testsuite></testsuites>"#;
    let results = xml::read_junit(report).unwrap();
    let expected = [
        ("N.C.Row(x: \"a\nb\")", State::Passed, ""),
        ("N.C.Fails", State::Failed, "1 < 2\nwhy"),
        ("throws", State::Broke, "null"),
        ("py", State::Failed, "E   NameError"),
        ("later", State::Skipped, ""),
    ];
    assert_eq!(rows(&results), expected);
    let names = ["N.C.Row", "Row", "Ro", "N.C"].map(|name| results[0].is_named(name));
    assert_eq!(names, [true, true, false, false]);
    assert!(xml::read_junit(&report[..report.len() - 1]).is_err());
    assert!(xml::read_trx(report).unwrap_err().contains("not a <TestRun>"));
}

#[test]
fn a_trx_run_whose_host_died_has_no_results() {
    let report = |outcome: &str| {
        xml::read_trx(&format!(
            r#"<TestRun xmlns="urn:any"><UnitTestResult testId="1" testName="T" outcome="{outcome}"/>
            <UnitTest id="1"><TestMethod className="N.C, Tests, Version=1.0"/></UnitTest>
            <RunInfo outcome="Error"><Text>the host crashed</Text></RunInfo></TestRun>"#
        ))
    };
    assert!(report("Passed").unwrap_err().contains("the host crashed"));
    // xUnit logs each failed test as an error of the run too.
    assert_eq!(rows(&report("Failed").unwrap()), [("N.C.T", State::Failed, "")]);
    assert_eq!(rows(&report("Timeout").unwrap()), [("N.C.T", State::Broke, "")]);
    let aborted = r#"<TestRun><UnitTestResult testName="T" outcome="Failed"/>
        <RunInfo outcome="Error"><Text>T [FAIL]</Text></RunInfo>
        <RunInfo outcome="Error"><Text>The active test run was aborted.</Text></RunInfo></TestRun>"#;
    assert!(xml::read_trx(aborted).unwrap_err().contains("aborted"));
}
