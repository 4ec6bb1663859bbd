//! The cases of a first recipe for a spec.

use toml::Value;

use crate::rng::Rng;
use crate::spec::{Request, Size, Spec};

/// Each group: its name and size, its files, the cases in each where a file holds many, and why.
#[rustfmt::skip]
const GROUPS: [(&str, Size, usize, usize, &str); 5] = [
    ("tiny", Size::Tiny, 6, 500, "The smallest inputs, in order."),
    ("small", Size::Small, 14, 1000, "Short lists of small values, in many styles."),
    ("boundary", Size::Boundary, 10, 1000, "Short lists of values at and near their bounds."),
    ("medium", Size::Medium, 6, 50, "Lists of tens or hundreds."),
    ("largest", Size::Largest, 12, 1, "As long as the bounds allow: even draws, then extreme values, then other shapes."),
];

/// `limits` are those that the reference needs.
pub fn starter_cases(spec: &Spec, limits: Request) -> String {
    let mut text = String::new();
    let string = |bytes: &[u8]| Value::from(String::from_utf8_lossy(bytes).into_owned());
    let samples = spec.settings.samples.iter();
    for (nth, sample) in (1..).zip(samples.filter(|sample| {
        spec.read(&sample.input, crate::input::Strictness::Lenient)
            .is_ok()
    })) {
        text += &format!(
            "\n[[case]]\nname = \"sample-{nth}\"\ninput = {}\n",
            string(&sample.input)
        );
        text.extend(
            sample
                .answer
                .as_deref()
                .map(|answer| format!("answer = {}\n", string(answer))),
        );
    }
    for (name, size, files, cases, why) in GROUPS {
        // Each case must keep room for some values, or all would be the smallest.
        let cases = cases.min(spec.roomy_cases(if size == Size::Medium { 200 } else { 10 }));
        let is_packed = cases > 1
            && spec
                .generate_file(
                    &mut Rng::new(0, 0),
                    Request {
                        size: Some(size),
                        cases: Some(cases),
                        ..limits
                    },
                    0,
                )
                .is_ok();
        let files = if is_packed && cases >= 20 {
            files.div_ceil(if size == Size::Tiny { 6 } else { 2 })
        } else {
            files
        };
        text += &format!(
            "\n# {why}\n[[case]]\nname = \"{name}\"\nsize = \"{name}\"\ncount = {files}\n"
        );
        let keys = [
            ("cases", is_packed.then_some(cases as u64)),
            (
                "max_length",
                limits
                    .max_length
                    .filter(|_| size != Size::Tiny)
                    .map(|length| length as u64),
            ),
            ("max_value", limits.max_value.filter(|_| size != Size::Tiny)),
        ];
        text.extend(
            keys.into_iter()
                .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
        );
    }
    text
}
