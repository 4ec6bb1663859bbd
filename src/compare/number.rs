//! Tokens that are numbers, and how near two of them must be.

use super::Dialect;

/// The error allowed in a number. One that is within either bound passes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self {
            absolute: Some(error),
            relative: Some(error),
        }
    }

    /// [`either`](Self::either), of a number that a user typed. A relative error of 1 would pass 0
    /// for any answer, so that can only be a slip.
    pub fn checked(error: f64) -> Result<Self, &'static str> {
        match (0.0..1.0).contains(&error) {
            true => Ok(Self::either(error)),
            false => Err("give a small number, such as 1e-6"),
        }
    }

    /// The one number that stands for both bounds, if they are the same.
    pub fn as_either(self) -> Option<f64> {
        self.absolute.filter(|_| self.absolute == self.relative)
    }

    /// `None` if `expected` is no number.
    pub(super) fn passes(self, expected: &[u8], actual: &[u8], dialect: Dialect) -> Option<bool> {
        /// From here on, different integers can round to one `f64`.
        const INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let wanted = parse(expected, dialect)?;
        let Some(got) = parse(actual, dialect) else {
            return Some(false);
        };
        let (size, mut error) = (wanted.abs(), (wanted - got).abs());
        if dialect == Dialect::Own && size >= INEXACT {
            error += size * f64::EPSILON;
        }
        let bounds = [self.absolute, self.relative.map(|share| share * size)];
        Some(bounds.into_iter().flatten().any(|bound| error <= bound))
    }
}

pub(super) fn parse(token: &[u8], dialect: Dialect) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    let value = match text.parse() {
        Err(_) if dialect == Dialect::KattisLegacy => as_scanf_reads(&text.to_ascii_lowercase()),
        parsed => parsed.ok(),
    };
    value.filter(|value: &f64| value.is_finite())
}

/// What glibc's `scanf` takes besides decimals: an exponent without digits, and hexadecimal.
fn as_scanf_reads(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let Some(hex) = unsigned.strip_prefix("0x") else {
        let (digits, exponent) = text.split_once('e')?;
        return digits.parse().ok().filter(|_| is_bare(exponent));
    };
    let (digits, exponent) = hex.split_once('p').unwrap_or((hex, ""));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        // It reads the 0, and swallows the rest.
        return (hex == ".").then_some(0.0);
    }
    let mut all = whole.chars().chain(fraction.chars());
    let value = all.try_fold(0.0, |sum, digit| {
        Some(sum * 16.0 + f64::from(digit.to_digit(16)?))
    })?;
    let exponent: i32 = if is_bare(exponent) {
        0
    } else {
        exponent.parse().ok()?
    };
    let scale = (f64::from(exponent) - 4.0 * fraction.len() as f64).exp2();
    Some(if value == 0.0 {
        0.0
    } else {
        sign * value * scale
    })
}

fn is_bare(exponent: &str) -> bool {
    matches!(exponent, "" | "+" | "-")
}
