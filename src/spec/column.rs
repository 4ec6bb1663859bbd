//! The values of one variable, in as few bytes as they need.

use std::ops::Range;

use super::expr::Int;
use super::interval::Interval;

#[derive(Clone, Debug)]
pub enum Column {
    Bytes(Vec<u8>),
    Short(Vec<i32>),
    Long(Vec<i64>),
    Wide(Vec<Int>),
}

/// What a column stores a value as.
pub trait Stored: Copy + Ord + Into<Int> + TryFrom<Int> + itoa::Integer {
    /// `value` must be in the range that the column was made for.
    fn of(value: Int) -> Self;
}

macro_rules! stored {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            #[inline]
            fn of(value: Int) -> Self {
                value as Self
            }
        }
    )*};
}
stored!(u8, i32, i64, Int);

/// Evaluates `$body` with `$values` as the column's own vector, whatever it stores.
macro_rules! with_values {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            Column::Bytes($values) => $body,
            Column::Short($values) => $body,
            Column::Long($values) => $body,
            Column::Wide($values) => $body,
        }
    };
}
pub(super) use with_values;

impl Default for Column {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

fn widened(value: &impl Stored) -> Int {
    (*value).into()
}

fn narrowed<T: Stored>(value: Int) -> Option<T> {
    value.try_into().ok()
}

impl Column {
    /// An empty column with room for `rows` values in `range`.
    pub fn for_values(rows: usize, range: Interval) -> Self {
        fn holds<T: Stored>(range: Interval) -> bool {
            narrowed::<T>(range.low)
                .and(narrowed::<T>(range.high))
                .is_some()
        }
        match range {
            _ if holds::<u8>(range) => Self::Bytes(Vec::with_capacity(rows)),
            _ if holds::<i32>(range) => Self::Short(Vec::with_capacity(rows)),
            _ if holds::<i64>(range) => Self::Long(Vec::with_capacity(rows)),
            _ => Self::Wide(Vec::with_capacity(rows)),
        }
    }

    /// A column of `values`, all of which are in `range`.
    #[inline]
    pub fn of(range: Interval, values: impl Iterator<Item = Int>) -> Self {
        fn extend<T: Stored>(own: &mut Vec<T>, values: impl Iterator<Item = Int>) {
            own.extend(values.map(T::of));
        }
        let mut column = Self::for_values(0, range);
        with_values!(&mut column, own => extend(own, values));
        column
    }

    /// The first row whose value is not in `range`.
    pub fn first_outside(&self, range: Interval) -> Option<usize> {
        with_values!(self, values => {
            // The ends alone are found many values at a time.
            let ends = [values.iter().copied().min()?, values.iter().copied().max()?];
            let is_outside = |value| !range.contains(widened(value));
            ends.iter().any(is_outside).then(|| values.iter().position(is_outside))?
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        with_values!(self, values => values.len())
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<Int> {
        with_values!(self, values => values.get(row).map(widened))
    }

    pub fn iter(&self) -> impl Iterator<Item = Int> + Clone {
        (0..self.len()).filter_map(|row| self.get(row))
    }

    #[inline]
    pub fn push(&mut self, value: Int) {
        while with_values!(&mut *self, values => narrowed(value).map(|it| values.push(it)))
            .is_none()
        {
            self.widen();
        }
    }

    #[inline]
    pub fn set(&mut self, row: usize, value: Int) {
        while with_values!(&mut *self, values => narrowed(value).map(|it| values[row] = it))
            .is_none()
        {
            self.widen();
        }
    }

    /// Lets `change` make anything of the values in `rows`.
    pub fn edit(&mut self, rows: Range<usize>, change: impl FnOnce(&mut [Int])) {
        let mut values: Vec<Int> = rows.clone().filter_map(|row| self.get(row)).collect();
        change(&mut values);
        rows.zip(values)
            .for_each(|(row, value)| self.set(row, value));
    }

    #[cold]
    fn widen(&mut self) {
        *self = match &*self {
            Self::Bytes(values) => Self::Short(values.iter().map(|&value| value.into()).collect()),
            Self::Short(values) => Self::Long(values.iter().map(|&value| value.into()).collect()),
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
