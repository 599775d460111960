//! Points and rectangles.

/// Also a width and a height.
pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Frame {
    /// Joined to any frame, it gives that frame.
    pub const NOTHING: Self = Self { left: f32::MAX, top: f32::MAX, right: f32::MIN, bottom: f32::MIN };

    pub fn at((left, top): Point, (width, height): Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around((x, y): Point, size: Point) -> Self {
        Self::at((x - size.0 / 2.0, y - size.1 / 2.0), size)
    }

    pub fn of(point: Point) -> Self {
        Self::at(point, (0.0, 0.0))
    }

    pub fn centre(self) -> Point {
        between((self.left, self.top), (self.right, self.bottom))
    }

    pub fn size(self) -> Point {
        (self.right - self.left, self.bottom - self.top)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self::around(self.centre(), (self.size().0 + 2.0 * margin, self.size().1 + 2.0 * margin))
    }

    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn holds(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn is_crossed_by(self, from: Point, to: Point) -> bool {
        // The part of the line, from 0 to 1, that lies between two sides.
        let part = |from: f32, to: f32, sides: [f32; 2]| {
            let [a, b] = sides.map(|side| (side - from) / (to - from));
            (a.min(b), a.max(b))
        };
        let across = part(from.0, to.0, [self.left, self.right]);
        let down = part(from.1, to.1, [self.top, self.bottom]);
        across.0.max(down.0).max(0.0) < across.1.min(down.1).min(1.0)
    }
}

pub fn between(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}

/// A step of length 1.
pub fn step_towards(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = (x * x + y * y).sqrt().max(f32::EPSILON);
    (x / length, y / length)
}

pub fn moved(point: Point, step: Point, times: f32) -> Point {
    (point.0 + step.0 * times, point.1 + step.1 * times)
}
