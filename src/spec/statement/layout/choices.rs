//! Trying the readings of an ambiguous text, likeliest first.

use std::collections::VecDeque;

/// More would only find a reading that fits the samples by chance.
const MOST_DEPARTURES: usize = 3;
const MOST_READINGS: usize = 400;

/// Answers a reader's questions. Answer 0 is the likeliest.
pub struct Choices {
    given: Vec<usize>,
    /// How many answers each question had.
    asked: Vec<usize>,
}

impl Choices {
    pub fn pick(&mut self, among: usize) -> usize {
        self.asked.push(among);
        self.given.get(self.asked.len() - 1).copied().unwrap_or(0)
    }

    /// `likely`, or else its opposite.
    pub fn usually(&mut self, likely: bool) -> bool {
        likely == (self.pick(2) == 0)
    }
}

/// The first reading that `read` gives, by how few of its answers are unlikely ones.
pub fn first<T>(mut read: impl FnMut(&mut Choices) -> Option<T>) -> Option<T> {
    let mut queue = VecDeque::from([Vec::new()]);
    for _ in 0..MOST_READINGS {
        let mut choices = Choices {
            given: queue.pop_front()?,
            asked: Vec::new(),
        };
        if let Some(reading) = read(&mut choices) {
            return Some(reading);
        }
        let Choices { given, asked } = choices;
        if given.iter().filter(|&&answer| answer > 0).count() == MOST_DEPARTURES {
            continue;
        }
        for (question, &among) in asked.iter().enumerate().skip(given.len()) {
            for answer in (1..among).take(MOST_READINGS.saturating_sub(queue.len())) {
                let mut next = given.clone();
                next.resize(question, 0);
                next.push(answer);
                queue.push_back(next);
            }
        }
    }
    None
}
