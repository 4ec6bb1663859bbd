//! The value of a count, such as `n*(n-1)/2`.

pub fn evaluate(formula: &str, value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    // Split at the last of the loosest signs outside brackets.
    for signs in ["+-", "*/", "^"] {
        let mut depth = 0;
        for (at, sign) in formula.char_indices().rev() {
            depth += i32::from(sign == ')') - i32::from(sign == '(');
            if depth == 0 && signs.contains(sign) {
                let a = evaluate(&formula[..at], value_of)?;
                let b = evaluate(&formula[at + 1..], value_of)?;
                return match sign {
                    '+' => a.checked_add(b),
                    '-' => a.checked_sub(b),
                    '*' => a.checked_mul(b),
                    '/' => a.checked_div(b),
                    _ => a.checked_pow(b.try_into().ok()?),
                };
            }
        }
    }
    if let Some(quotient) = formula.strip_prefix("ceil") {
        let (top, bottom) = quotient.trim_matches(['(', ')']).rsplit_once('/')?;
        return evaluate(&format!("({top}+{bottom}-1)/{bottom}"), value_of);
    }
    let formula = formula.strip_prefix("floor").unwrap_or(formula);
    match formula
        .strip_prefix('(')
        .and_then(|inner| inner.strip_suffix(')'))
    {
        Some(inner) => evaluate(inner, value_of),
        None => formula.parse().ok().or_else(|| value_of(formula)),
    }
}
