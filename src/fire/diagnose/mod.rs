//! From what a program did to why. Only behaviour is looked at, never a name or a source text.
//!
//! A fault that shows on small maps is named by a `diagnosis`, from the program's answers to a few
//! hundred of them. One that needs a large map is named by the experiments in `scale`.

mod causes;
mod diagnoser;
mod diagnosis;
mod fit;
mod observe;
mod scale;
mod solved_map;

pub use self::diagnoser::MapDiagnoser;

#[cfg(test)]
mod tests;
