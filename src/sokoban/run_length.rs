//! Run-length encoding, which boards and move lists share: a count repeats the next symbol or
//! bracketed group, so `2(3(#-)#)` is `#-#-#-##-#-#-#`. It is read, and never written.

/// How deep groups may nest.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadEncoding {
    #[error("a count has nothing after it to repeat")]
    DanglingCount,
    #[error("the brackets do not match")]
    Unbalanced,
    #[error("groups are nested more than {MAX_NESTING} deep")]
    TooDeep,
}

/// The length of the expansion, found without making it.
pub fn expanded_len(encoded: &[u8]) -> Result<usize, BadEncoding> {
    let mut total = 0usize;
    walk(encoded, |_, times| total = total.saturating_add(times))?;
    Ok(total)
}

/// Calls `visit` with each written symbol and the number of times that the expansion holds it.
pub fn walk(encoded: &[u8], mut visit: impl FnMut(u8, usize)) -> Result<(), BadEncoding> {
    let mut outer = Vec::new();
    let mut times = 1usize;
    for (count, symbol) in counted(encoded) {
        let repeated = times.saturating_mul(count.unwrap_or(1));
        match (symbol, count) {
            (None, _) | (Some(b')'), Some(_)) => return Err(BadEncoding::DanglingCount),
            (Some(b'('), _) if outer.len() == MAX_NESTING => return Err(BadEncoding::TooDeep),
            (Some(b'('), _) => outer.push(std::mem::replace(&mut times, repeated)),
            (Some(b')'), _) => times = outer.pop().ok_or(BadEncoding::Unbalanced)?,
            (Some(symbol), _) => visit(symbol, repeated),
        }
    }
    outer
        .is_empty()
        .then_some(())
        .ok_or(BadEncoding::Unbalanced)
}

/// The expansion, or `None` if it would be longer than `limit`.
pub fn expand(encoded: &[u8], limit: usize) -> Result<Option<Vec<u8>>, BadEncoding> {
    let length = expanded_len(encoded)?;
    if length > limit {
        return Ok(None);
    }
    let mut plain = Vec::with_capacity(length);
    // Each open group's start in `plain`, and its count: 0 if it lies within a group counted 0.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    for (count, symbol) in counted(encoded) {
        let skipped = matches!(groups.last(), Some((_, 0)));
        let count = if skipped { 0 } else { count.unwrap_or(1) };
        match symbol.ok_or(BadEncoding::DanglingCount)? {
            b'(' => groups.push((plain.len(), count)),
            b')' => {
                let (start, count) = groups.pop().ok_or(BadEncoding::Unbalanced)?;
                let group = start..plain.len();
                if !group.is_empty() {
                    (1..count).for_each(|_| plain.extend_from_within(group.clone()));
                }
            }
            symbol => plain.resize(plain.len() + count, symbol),
        }
    }
    Ok(Some(plain))
}

/// Each symbol with the count before it. Only a count at the very end has no symbol.
fn counted(encoded: &[u8]) -> impl Iterator<Item = (Option<usize>, Option<u8>)> {
    let mut bytes = encoded.iter();
    std::iter::from_fn(move || {
        let mut count: Option<usize> = None;
        for &byte in bytes.by_ref() {
            if !byte.is_ascii_digit() {
                return Some((count, Some(byte)));
            }
            let tens = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add(usize::from(byte - b'0')));
        }
        count.map(|_| (count, None))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_repeat_symbols_and_nested_groups() {
        for (encoded, plain) in [
            ("2(3(#-)#)", "#-#-#-##-#-#-#"),
            ("12ab", "aaaaaaaaaaaab"),
            ("a0(99999999999(99999999999b))c", "ac"),
            ("99999999999999999999()a", "a"),
        ] {
            assert_eq!(expand(encoded.as_bytes(), 20), Ok(Some(plain.into())));
        }
    }

    #[test]
    fn bad_encodings_and_bombs_are_refused() {
        let deep = format!("{}a{}", "(".repeat(33), ")".repeat(33));
        for (encoded, result) in [
            ("a3", Err(BadEncoding::DanglingCount)),
            ("(a3)", Err(BadEncoding::DanglingCount)),
            ("(a", Err(BadEncoding::Unbalanced)),
            ("a)", Err(BadEncoding::Unbalanced)),
            (&deep, Err(BadEncoding::TooDeep)),
            (&deep[1..deep.len() - 1], Ok(Some(b"a".into()))),
            ("99999999999(99999999999(99999999999a))", Ok(None)),
        ] {
            assert_eq!(expand(encoded.as_bytes(), 20), result, "{encoded}");
        }
    }
}
