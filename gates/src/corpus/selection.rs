//! Chooses the real methods of a suite. It sees only syntax, so no verdict can sway it.

use std::collections::BTreeSet;

use sharpgate_csharp::syntax::{Node, Position, Span, SyntaxTree};
use sharpgate_support::sha256_hex;

#[derive(Clone, Debug)]
pub(super) struct Method {
    pub name: String,
    pub name_span: Span,
    pub start: Position,
    pub end: Position,
    pub sha256: String,
}

/// The methods of one file that may be chosen, in source order.
pub(super) fn candidates(tree: &SyntaxTree) -> Vec<Method> {
    let mut methods = Vec::new();
    let mut last_token_end = 0;
    for node in tree.root().descendants() {
        if is_token(node) {
            last_token_end = node.span().end;
        } else if is_plain_method(node) && !holds_directive(node, last_token_end) {
            methods.extend(node.field("name").map(|name| Method {
                name: name.identifier().into_owned(),
                name_span: name.span(),
                start: tree.position(node.span().start),
                end: tree.position(node.span().end),
                sha256: sha256_hex(node.text()),
            }));
        }
    }
    methods
}

fn is_token(node: Node<'_>) -> bool {
    node.children().next().is_none()
}

fn is_plain_method(node: Node<'_>) -> bool {
    node.kind() == "method_declaration"
        && node.field("body").is_some()
        && !["unsafe", "extern", "abstract", "partial"].iter().any(|it| node.has_modifier(it))
}

/// Directives are not in the tree, so this looks at the text before each token. As in Roslyn, that
/// includes the text before the first, so a method that opens a `#region` is not chosen.
fn holds_directive(method: Node<'_>, mut last_token_end: u32) -> bool {
    method.descendants().filter(|node| is_token(*node)).any(|token| {
        let start = std::mem::replace(&mut last_token_end, token.span().end);
        let trivia = method.tree().text().get(start as usize..token.span().start as usize);
        trivia.is_some_and(trivia_holds_directive)
    })
}

fn trivia_holds_directive(mut trivia: &str) -> bool {
    loop {
        trivia = trivia.trim_start();
        let comment_end = match trivia.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return trivia.starts_with('#'),
        };
        trivia = trivia[2..].split_once(comment_end).map_or("", |(_, rest)| rest);
    }
}

/// Takes each file's first method, then each file's second, and so on. A declaration that occurs
/// more than once counts where it first occurs. Each result comes with the index of its file.
pub(super) fn select(files: Vec<Vec<Method>>, count: usize) -> Vec<(usize, Method)> {
    let mut seen = BTreeSet::new();
    let mut ranked = Vec::new();
    for (file, methods) in files.into_iter().enumerate() {
        let fresh = methods.into_iter().filter(|method| seen.insert(method.sha256.clone()));
        ranked.extend(fresh.enumerate().map(|(round, method)| (round, file, method)));
    }
    ranked.sort_by_key(|&(round, file, _)| (round, file));
    ranked.into_iter().take(count).map(|(_, file, method)| (file, method)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(files: &[&str], count: usize) -> Vec<String> {
        let parse = |text| sharpgate_csharp::syntax::parse("a.cs", text, &[]).unwrap();
        let files = files.iter().map(|text| candidates(&parse(text))).collect();
        select(files, count).into_iter().map(|(_, method)| method.name).collect()
    }

    #[test]
    fn files_take_turns_and_repeats_are_dropped() {
        let files = [
            "class A { void A1() {} void Same() {} void A3() {} }",
            "class B { void Same() {} int B2() => 1; }",
        ];
        assert_eq!(chosen(&files, 9), ["A1", "B2", "Same", "A3"]);
        assert_eq!(chosen(&files, 2), ["A1", "B2"]);
    }

    #[test]
    fn only_plain_methods_with_a_body_are_chosen() {
        let file = r##"abstract partial class A {
            A() {}
            int Property => 1;
            public abstract void Abstract();
            static extern void Extern();
            unsafe void Unsafe() {}
            partial void Partial() {}
            void Directive() { // why
#if NEVER
                Unsafe();
#endif
            }
#region before
            /// <summary/>
            void OpensRegion() {}
            string Lookalikes() { /*
#if */ void Local() {} return @"
#if"; }
#endregion
        }"##;
        assert_eq!(chosen(&[file], 9), ["Lookalikes"]);
    }
}
