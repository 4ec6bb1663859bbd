//! Telling from the reference's answer that an input may break a promise which nothing checks.
//!
//! On such an input a right program often crashes. It may also print nothing, `None` or `-1`.

use crate::input::words;
use crate::spec::Sample;

/// Whether `answer` is of a form that the answer to no sample has.
pub fn is_odd(answer: &[u8], samples: &[Sample]) -> bool {
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok();
    let forms: [&dyn Fn(&[u8]) -> bool; 3] = [
        &|text| text.trim_ascii().is_empty(),
        &|text| words(text).any(|word| number(word).is_none_or(|number| !number.is_finite())),
        &|text| words(text).any(|word| number(word).is_some_and(|number| number < 0.0)),
    ];
    let answers: Vec<&[u8]> = samples
        .iter()
        .filter_map(|sample| sample.answer.as_deref())
        .collect();
    !answers.is_empty()
        && forms
            .iter()
            .any(|has| has(answer) && !answers.iter().any(|known| has(known)))
}

#[cfg(test)]
mod tests {
    use super::is_odd;
    use crate::spec::Spec;

    #[test]
    fn an_answer_is_odd_only_in_a_way_that_no_sample_shows() {
        let odd_ones = |known: &str| {
            let text = format!("n\n1 <= n <= 9\nsample:\n  1\nanswer:\n  {known}");
            let samples = Spec::parse("a.spec", &text).unwrap().settings.samples;
            ["7 8\n", "\n", "None\n", "inf\n", "-1\n"]
                .map(|answer| is_odd(answer.as_bytes(), &samples))
        };
        assert_eq!(odd_ones("2.5"), [false, true, true, true, true]);
        assert_eq!(odd_ones("No -1"), [false, true, false, false, false]);
    }
}
