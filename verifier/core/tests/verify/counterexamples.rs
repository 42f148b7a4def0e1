//! How a refuted claim's inputs are spelled.

use crate::only_claim;

/// The counterexample to "this condition is never true".
fn input_for(parameters: &str, condition: &str) -> String {
    let claim = only_claim(&format!(
        "public enum Mode {{ Off }} public int Size; public C Next; public static int Total;
         public void M({parameters}) {{ Contract.Ensures(!({condition})); }}"
    ));
    let inputs: Vec<String> =
        claim.model.iter().map(|(name, value)| format!("{name}={value}")).collect();
    inputs.join("; ").replace("; this=new C()", "")
}

#[test]
fn scalars() {
    assert_eq!(
        input_for("long a, bool b", "a == long.MinValue && b"),
        "a=-9223372036854775808; b=true"
    );
    assert_eq!(input_for("ulong a", "a == ulong.MaxValue"), "a=18446744073709551615");
    assert_eq!(input_for("char a, char b", r"a == '\'' && b == 27"), r"a='\''; b='\u001B'");
    assert_eq!(input_for("Mode m", "(int)m == -2"), "m=(C.Mode)(-2)");
    assert_eq!(input_for("double unused", "true"), "unused=default");
}

#[test]
fn strings_and_arrays() {
    assert_eq!(input_for("string s, string t", "s == null && t.Length == 2"), r#"s=null; t="aa""#);
    assert_eq!(input_for("string s", r#"s == "x\n""#), r#"s="x\u000A""#);
    assert_eq!(input_for("string s", "s.Length == 99"), "s=new string('a', 99)");
    assert_eq!(input_for("int[] a", "a.Length == 2 && a[1] == 7"), "a=new int[] { 0, 7 }");
    assert_eq!(input_for("int[][] a", "a.Length == 500"), "a=new int[500][]");
}

#[test]
fn a_short_array_is_preferred() {
    assert_eq!(input_for("int[] a", "a.Length % 1000 == 8"), "a=new int[8]");
}

#[test]
fn objects_with_sharing_and_statics() {
    assert_eq!(
        input_for("C a, C b", "a == b && a != this && a.Size == 3"),
        "a=new C { Size = 3 }; b=a"
    );
    assert_eq!(
        input_for("", "Next == this && Total == 4"),
        "this=new C { Next = this }; C.Total=4"
    );
}
