//! Telling from the reference's answer that an input may break a promise which nothing checks.
//!
//! On such an input a right program often crashes. It may also print nothing, `None` or `-1`.

use crate::input::words;

/// Whether `answer` is of a form that none of the `answers` to legal inputs has.
pub fn is_odd(answer: &[u8], answers: &[Vec<u8>]) -> bool {
    let is_new = |form: usize| !answers.iter().any(|known| forms(known)[form]);
    let mut own = forms(answer).into_iter().enumerate();
    !answers.is_empty() && own.any(|(form, has)| has && is_new(form))
}

/// Whether `answer` is empty, has a word that is no number, and has a negative number.
fn forms(answer: &[u8]) -> [bool; 3] {
    let numbers = || words(answer).map(|word| str::from_utf8(word).ok()?.parse::<f64>().ok());
    [
        answer.trim_ascii().is_empty(),
        numbers().any(|number| number.is_none_or(|number| !number.is_finite())),
        numbers().flatten().any(|number| number < 0.0),
    ]
}

#[cfg(test)]
mod tests {
    use super::is_odd;

    #[test]
    fn an_answer_is_odd_only_in_a_way_that_no_sample_shows() {
        let odd_ones = |known: &str| {
            ["7 8\n", "\n", "None\n", "inf\n", "-1\n"]
                .map(|answer| is_odd(answer.as_bytes(), &[known.into()]))
        };
        assert_eq!(odd_ones("2.5"), [false, true, true, true, true]);
        assert_eq!(odd_ones("No -1"), [false, true, false, false, false]);
    }
}
