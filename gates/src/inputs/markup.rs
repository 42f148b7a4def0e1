//! Removes the marks by which analyzer tests say where diagnostics belong.

/// Without `[|…|]`, `{|Name:…|}`, `{|Name:…|#0}`, `$$` and `↓`. Brackets that do not pair up are
/// part of the code, and stay.
pub(super) fn removed(text: &str) -> String {
    let (mut marks, mut open) = (Vec::new(), Vec::new());
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = next.len_utf8();
        if let Some((opening, closer)) = opening(rest) {
            open.push((at..at + opening, closer));
            length = opening;
        } else if let Some((closing, closer)) = closing(rest)
            && let Some(innermost) = open.iter().rposition(|it| it.1 == closer)
        {
            marks.extend([open.remove(innermost).0, at..at + closing]);
            length = closing;
        } else if next == '$' {
            length = rest.len() - rest.trim_start_matches('$').len();
            // Before three quotes, the dollars begin a raw interpolated string.
            if length >= 2 && !rest[length..].starts_with("\"\"\"") {
                marks.push(at..at + 2);
            }
        } else if next == '↓' {
            marks.push(at..at + length);
        }
        at += length;
    }
    marks.sort_by_key(|mark| mark.start);
    let (mut kept, mut from) = (String::new(), 0);
    for mark in marks {
        kept += &text[from..mark.start];
        from = mark.end;
    }
    kept + &text[from..]
}

/// The length of the mark that the text starts with, and the bracket that closes it.
fn opening(text: &str) -> Option<(usize, char)> {
    if text.starts_with("[|") {
        return Some((2, ']'));
    }
    let name = text.strip_prefix("{|")?;
    let length = name.find([':', '\n', '{', '|'])?;
    name[length..].starts_with(':').then_some((length + 3, '}'))
}

fn closing(text: &str) -> Option<(usize, char)> {
    let rest = text.strip_prefix('|')?;
    let rest = match rest.strip_prefix('#') {
        Some(number) => number.trim_start_matches(|it: char| it.is_ascii_digit()),
        None => rest,
    };
    let closer = rest.chars().next().filter(|it| matches!(it, ']' | '}'))?;
    Some((text.len() - rest.len() + 1, closer))
}

#[cfg(test)]
mod tests {
    use super::removed;

    #[test]
    fn marks_go_and_code_that_resembles_them_stays() {
        for (marked, plain) in [
            ("[|a[[|0|]]|] + {|CA1:{|#0:b|}|}", "a[0] + b"),
            ("{|CA1:[|a|#12}|] ? ↓b : $$c", "a ? b : c"),
            ("a || b[c | d] | e", "a || b[c | d] | e"),
            (r#"F("[|", "{|", x ? 1 : 2)"#, r#"F("[|", "{|", x ? 1 : 2)"#),
            (r#"$$"""{{é}}""" + $$$"{a}""#, r#"$$"""{{é}}""" + $"{a}""#),
        ] {
            assert_eq!(removed(marked), plain);
        }
    }
}
