//! Seeded chance.

use xxhash_rust::xxh3::xxh3_64;

pub type Id = usize;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        (self.0 % limit as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn id(&mut self) -> Id {
        self.below(1 << 40)
    }

    pub fn word(&mut self) -> String {
        (0..6).map(|_| char::from(b'a' + self.below(26) as u8)).collect()
    }
}
