//! The tests that go through the real binary. They are one program, which builds and runs sooner than many.

mod browser;
mod common;
mod isolated;

mod building;
mod causes;
mod checkers;
mod ci;
mod confinement;
mod diffing;
mod export;
mod fuzzing;
mod html;
mod judging;
mod languages;
mod maps;
mod own_problems;
mod packages;
mod readme;
mod sanitizers;
mod screen;
mod specs;
mod statements;
mod strangers;
mod suites;
mod upkeep;
mod verdicts;
mod warm;
