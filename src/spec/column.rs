//! The values of one variable, in as few bytes as they need.

use super::expr::Int;
use super::interval::Interval;

#[derive(Clone, Debug)]
pub enum Column {
    Bytes(Vec<u8>),
    Narrow(Vec<i64>),
    Wide(Vec<Int>),
}

impl Default for Column {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Column {
    /// An empty column with room for `rows` values in `range`.
    pub fn for_values(rows: usize, range: Interval) -> Self {
        match [range.low, range.high] {
            [0..=255, 0..=255] => Self::Bytes(Vec::with_capacity(rows)),
            ends if ends.iter().all(|&end| i64::try_from(end).is_ok()) => {
                Self::Narrow(Vec::with_capacity(rows))
            }
            _ => Self::Wide(Vec::with_capacity(rows)),
        }
    }

    /// The first row whose value is not in `range`.
    pub fn first_outside(&self, range: Interval) -> Option<usize> {
        fn among<T: Copy + Into<Int>>(values: &[T], range: Interval) -> Option<usize> {
            values
                .iter()
                .position(|&value| !range.contains(value.into()))
        }
        match self {
            Self::Bytes(values) => among(values, range),
            Self::Narrow(values) => among(values, range),
            Self::Wide(values) => among(values, range),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(values) => values.len(),
            Self::Narrow(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<Int> {
        match self {
            Self::Bytes(values) => values.get(row).map(|&value| value.into()),
            Self::Narrow(values) => values.get(row).map(|&value| value.into()),
            Self::Wide(values) => values.get(row).copied(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Int> + Clone {
        (0..self.len()).filter_map(|row| self.get(row))
    }

    #[inline]
    pub fn push(&mut self, value: Int) {
        match self {
            Self::Bytes(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::Narrow(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::Wide(values) => values.push(value),
            _ => {
                self.widen();
                self.push(value);
            }
        }
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: Int) {
        match self {
            Self::Bytes(values) if let Ok(value) = value.try_into() => values[row] = value,
            Self::Narrow(values) if let Ok(value) = value.try_into() => values[row] = value,
            Self::Wide(values) => values[row] = value,
            _ => {
                self.widen();
                self.set(row, value);
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        *self = match &*self {
            Self::Bytes(values) => Self::Narrow(values.iter().map(|&value| value.into()).collect()),
            wider => Self::Wide(wider.iter().collect()),
        };
    }
}

impl FromIterator<Int> for Column {
    fn from_iter<I: IntoIterator<Item = Int>>(values: I) -> Self {
        let mut column = Self::default();
        values.into_iter().for_each(|value| column.push(value));
        column
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl Eq for Column {}

impl std::hash::Hash for Column {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|value| value.hash(state));
    }
}
