//! Quantities as people write them in flags and TOML files.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, de};

/// An inclusive range, written `3`, `1..20`, or `1..` where the top is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    pub low: T,
    pub high: T,
}

/// What a [`Span`] can range over.
pub trait Bounded: Copy + Ord + Display {
    const MAX: Self;
    fn parse(text: &str) -> Result<Self, String>;
}

impl Bounded for usize {
    const MAX: Self = usize::MAX;

    fn parse(text: &str) -> Result<Self, String> {
        text.parse()
            .map_err(|_| format!("{text:?} is not a whole number or a range like 1..20"))
    }
}

impl<T: Bounded> Span<T> {
    pub const fn new(low: T, high: T) -> Self {
        Self { low, high }
    }

    pub const fn exactly(value: T) -> Self {
        Self::new(value, value)
    }

    pub fn contains(self, value: T) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The part of this span inside `bounds`, or else the nearest end of `bounds`.
    pub fn clamped(self, bounds: Self) -> Self {
        let clamp = |value: T| value.clamp(bounds.low, bounds.high);
        Self::new(clamp(self.low), clamp(self.high))
    }
}

impl<T: Bounded> FromStr for Span<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((low, high)) = text.split_once("..") else {
            return T::parse(text.trim()).map(Self::exactly);
        };
        let high = high.trim_start_matches('=').trim();
        let high = if high.is_empty() {
            T::MAX
        } else {
            T::parse(high)?
        };
        let low = T::parse(low.trim())?;
        if low > high {
            return Err(format!(
                "the range {text:?} is empty: put the smaller end first"
            ));
        }
        Ok(Self::new(low, high))
    }
}

impl<T: Bounded> Display for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.high {
            high if high == self.low => write!(f, "{high}"),
            high if high == T::MAX => write!(f, "{}..", self.low),
            high => write!(f, "{}..{high}", self.low),
        }
    }
}

/// A share of a map's cells, from none to all. It is a whole number of billionths, so that it
/// rounds alike on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u32);

impl Share {
    pub const PARTS: usize = 1_000_000_000;

    pub const fn percent(percent: u32) -> Self {
        assert!(percent <= 100);
        Self(percent * 10_000_000)
    }

    pub fn from_parts(parts: usize) -> Self {
        Self(parts.min(Self::PARTS) as u32)
    }

    pub fn parts(self) -> usize {
        self.0 as usize
    }

    /// This share of `total`, after adding `round_up` billionths.
    pub fn of(self, total: usize, round_up: usize) -> usize {
        ((u64::from(self.0) * total as u64 + round_up as u64) / Self::PARTS as u64) as usize
    }
}

impl Bounded for Share {
    const MAX: Self = Self::percent(100);

    fn parse(text: &str) -> Result<Self, String> {
        let (number, whole) = text
            .strip_suffix('%')
            .map_or((text, 1.0), |n| (n.trim(), 100.0));
        match number.parse::<f64>().map(|number| number / whole) {
            Ok(share) if (0.0..=1.0).contains(&share) => {
                Ok(Self((share * Self::PARTS as f64).round() as u32))
            }
            _ => Err(format!(
                "{text:?} is not a share from 0 to 1: write 0.3, 30% or 0.1..0.5"
            )),
        }
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", f64::from(self.0) / 1e7)
    }
}

/// An amount of memory, written `256M` or `1G`. A bare number counts megabytes, as judges do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory(pub u64);

impl FromStr for Memory {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit: u64 = match text[number.len()..].to_lowercase().as_str() {
            "k" | "kb" | "kib" => 1 << 10,
            "" | "m" | "mb" | "mib" => 1 << 20,
            "g" | "gb" | "gib" => 1 << 30,
            _ => 0,
        };
        match number
            .trim()
            .parse::<f64>()
            .map(|number| (number * unit as f64) as u64)
        {
            Ok(bytes) if (1 << 20..=1 << 40).contains(&bytes) => Ok(Self(bytes)),
            _ => Err(format!(
                "{text:?} is not a size from 1M to 1024G, such as 256M"
            )),
        }
    }
}

/// A length of time, written `2s`, `500ms` or `5m`. A bare number counts seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time(pub Duration);

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        let bare = text.ends_with(|c: char| c.is_ascii_digit());
        match humantime::parse_duration(&format!("{text}{}", if bare { "s" } else { "" })) {
            Ok(time) if !time.is_zero() && time <= YEAR => Ok(Self(time)),
            _ => Err(format!("{text:?} is not a time such as 500ms, 2s or 5m")),
        }
    }
}

/// One of several disjoint parts of a job, written `2/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    parts: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, parts: 1 }
    }
}

impl Shard {
    /// How many of `total` items fall to this part.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.parts)
    }

    /// Which of all items is this part's item `nth`.
    pub fn item(self, nth: u64) -> u64 {
        nth * self.parts + self.index
    }

    /// The same part, for a list that goes on where `items` others end.
    #[must_use]
    pub fn after(self, items: u64) -> Self {
        Self {
            index: (self.index + self.parts - items % self.parts) % self.parts,
            ..self
        }
    }

    pub fn is_whole(self) -> bool {
        self.parts == 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .map(|(part, parts)| (part.parse::<u32>(), parts.parse::<u32>()));
        match numbers {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok(Self {
                index: u64::from(part) - 1,
                parts: parts.into(),
            }),
            _ => Err(format!(
                "{text:?} is not K/N with K from 1 to N, such as 2/4"
            )),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.parts)
    }
}

/// Reads a TOML string or number the way the same flag is read.
fn from_text<'de, T: FromStr<Err = String>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let text = match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    text.parse().map_err(de::Error::custom)
}

impl<'de, T: Bounded> Deserialize<'de> for Span<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

/// A number with its thousands set apart: `184,220`.
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A number with its noun: `1 case`, `1,200 cases`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        thousands(number),
        if number == 1 { "" } else { "s" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_write() {
        assert_eq!("1..20".parse(), Ok(Span::new(1, 20)));
        assert_eq!("2..".parse(), Ok(Span::new(2, usize::MAX)));
        assert_eq!("30%".parse(), Ok(Span::exactly(Share::percent(30))));
        assert_eq!(
            "0.1..0.5".parse(),
            Ok(Span::new(Share::percent(10), Share::percent(50)))
        );
        assert_eq!("256".parse(), Ok(Memory(256 << 20)));
        assert_eq!("1.5 GiB".parse(), Ok(Memory(3 << 29)));
        assert_eq!("1.5".parse(), Ok(Time(Duration::from_millis(1500))));
    }

    #[test]
    fn refuses_nonsense() {
        for share in ["30", "-0.1", "NaN", "0.5..0.1", ""] {
            assert!(share.parse::<Span<Share>>().is_err(), "{share}");
        }
        assert!("256X".parse::<Memory>().is_err());
        assert!("0s".parse::<Time>().is_err());
    }
}
