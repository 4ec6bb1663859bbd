//! A minute for each cell, in a compact form. `unpack_map.js` reads it back.

use minijinja::Value;

use crate::fire::grid::Grid;
use crate::fire::problem::timeline::NEVER;
use crate::pack;

/// A number for each cell in reading order: 0 for never, and else one more than the zigzag code of
/// its difference from a guess.
///
/// The guess is the minute on the left, or else above, or else the last one. A search gives
/// neighbours nearly the same minute, so the numbers stay tiny however long a corridor winds.
pub fn pack_minutes(map: &Grid, minutes: &[u32]) -> Value {
    let mut codes = Vec::with_capacity(map.area());
    let mut last = 0;
    for row in 0..map.rows() {
        for spot in map.spot(row, 0)..map.spot(row, map.cols()) {
            if minutes[spot] == NEVER {
                codes.push(0);
                continue;
            }
            let [above, _, left, _] = map.neighbours(spot).map(|next| minutes[next]);
            let guess = [left, above].into_iter().find(|&minute| minute != NEVER);
            let difference = minutes[spot].wrapping_sub(guess.unwrap_or(last)) as i32;
            let zigzag = (difference << 1) ^ (difference >> 31);
            push_varint(&mut codes, zigzag as u32 + 1);
            last = minutes[spot];
        }
    }
    pack::bytes(&codes)
}

fn push_varint(codes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        codes.push(number as u8 | 0x80);
        number >>= 7;
    }
    codes.push(number as u8);
}
