//! Names for values that their own line does not name.

use super::variables::Shape;
use crate::spec::statement::text::formula::{Name, formulas, names};
use crate::spec::statement::text::notation::Sentence;

/// Gives nameless values the names that the bounds near them use: "The $j$-th of them is $a_{i,j}$ ($0<=a_{i,j}<=9$)".
pub fn adopt_names(shape: &mut Shape, input: &[Sentence]) {
    for (at, own) in shape.declarations.clone().iter().enumerate() {
        let until = shape
            .declarations
            .get(at + 1)
            .map_or(input.len(), |next| next.sentence.max(own.sentence + 1));
        let bounds = input[own.sentence..until]
            .iter()
            .flat_map(|sentence| formulas(&sentence.text))
            .filter(|(_, formula)| formula.contains('<') || formula.contains("_{i,j}="));
        let mut unknown: Vec<Name> = Vec::new();
        for name in bounds.flat_map(|(_, formula)| names(formula)) {
            if !name.is_index()
                && shape.count(&name.base).is_none()
                && unknown.iter().all(|other| other.base != name.base)
            {
                unknown.push(name);
            }
        }
        let nameless: Vec<_> = own
            .ids
            .iter()
            .copied()
            .filter(|&id| {
                shape.variables[id].written.base.is_empty() && !shape.variables[id].is_text
            })
            .collect();
        if nameless.len() == unknown.len() {
            for (id, name) in nameless.into_iter().zip(unknown) {
                let name = Name::new(&name.base, if name.subscript.is_empty() { "" } else { "i" });
                shape.layout.names[id] = shape.free_name(&name);
                shape.variables[id].written = name;
            }
        }
    }
}
