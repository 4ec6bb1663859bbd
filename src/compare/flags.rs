//! A comparison as the flags of Kattis's default output validator.

use super::{Comparison, Dialect, Tolerance, number};
use crate::escape;

impl Comparison {
    pub fn from_kattis_flags(flags: &[String], dialect: Dialect) -> Result<Self, String> {
        let mut comparison = Self {
            ignore_case: true,
            dialect,
            ..Self::default()
        };
        let mut tolerance = Tolerance::default();
        let mut words = flags.iter();
        while let Some(flag) = words.next() {
            let mut error = || {
                let given = words.next();
                let error = given.and_then(|word| number::parse(word.as_bytes(), dialect));
                // The validator takes a negative bound for none.
                error
                    .map(|error| Some(error).filter(|&error| error >= 0.0))
                    .ok_or(format!("{flag} needs a number after it"))
            };
            match flag.as_str() {
                "case_sensitive" => comparison.ignore_case = false,
                "space_change_sensitive" => comparison.same_spaces = true,
                "float_absolute_tolerance" => tolerance.absolute = error()?,
                "float_relative_tolerance" => tolerance.relative = error()?,
                "float_tolerance" => {
                    tolerance = error()?.map(Tolerance::either).unwrap_or_default()
                }
                _ => {
                    let flag = escape::clipped(flag.as_bytes(), 60);
                    return Err(format!("the default output validator has no flag {flag}"));
                }
            }
        }
        comparison.tolerance = Some(tolerance).filter(|&given| given != Tolerance::default());
        Ok(comparison)
    }

    pub fn kattis_flags(&self) -> Vec<String> {
        let switches = [
            ("case_sensitive", self.exact || !self.ignore_case),
            ("space_change_sensitive", self.minds_spaces()),
        ];
        let switches = switches.into_iter().filter(|&(_, on)| on);
        let mut flags: Vec<String> = switches.map(|(flag, _)| flag.to_owned()).collect();
        let tolerance = self.tolerance.filter(|_| !self.exact).unwrap_or_default();
        let bounds = match tolerance.as_either() {
            Some(error) => vec![("float_tolerance", Some(error))],
            None => vec![
                ("float_absolute_tolerance", tolerance.absolute),
                ("float_relative_tolerance", tolerance.relative),
            ],
        };
        for (flag, error) in bounds {
            flags.extend(
                error
                    .iter()
                    .flat_map(|e| [flag.to_owned(), format!("{e:e}")]),
            );
        }
        flags
    }
}
