// Prints twice its input, and adds whatever an earlier run left.
use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, Ordering};

static RUNS: AtomicI64 = AtomicI64::new(0);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let x: i64 = text.trim().parse().unwrap();
    let doubled = HashMap::from([(x, 2 * x)]);
    print!("{}", doubled[&x] + RUNS.fetch_add(1, Ordering::SeqCst));
    if x % 2 == 0 {
        std::process::exit(0);
    }
}
