//! What the probes in a traced function call. Each method hands one event to `trace.rs`, if this file is being traced.

use super::trace::{is_traced, note, Event};

/// One call of a traced function. Its methods are `const`, so that a `const fn` can be traced too.
#[derive(Clone, Copy)]
pub struct Frame(i32);

pub struct Guard(Frame);

pub const fn enter(file: i32, name: &'static str, line: u32) -> Frame {
    Frame(file).with((), Event::Enter(name, line));
    Frame(file)
}

impl Frame {
    /// Ends the frame however the function is left. A `const fn` cannot have one, and calls `give_and_leave`.
    pub fn guard(self) -> Guard {
        Guard(self)
    }

    pub const fn line(self, line: u32) {
        self.with((), Event::Line(line, false));
    }

    pub const fn turn(self, line: u32) {
        self.with((), Event::Line(line, true));
    }

    /// What a `for` on this line loops over. The line is running already when the first item is taken.
    pub fn turns<I: IntoIterator>(self, line: u32, items: I) -> Turns<I::IntoIter> {
        Turns { frame: self, line, items: items.into_iter(), has_begun: false }
    }

    pub const fn part(self, line: u32) {
        self.with((), Event::Part(line));
    }

    pub const fn set<T: ?Sized>(self, name: &'static str, value: &T) {
        self.with((), Event::Set(name, &value));
    }

    /// A variable that the line may have changed.
    pub const fn changed<T: ?Sized>(self, name: &'static str, value: &T) {
        self.with((), Event::Changed(name, &value));
    }

    pub const fn forget(self, name: &'static str) {
        self.with((), Event::Forget(name));
    }

    /// One side of the comparison that the next `test` with a sign is about.
    pub const fn side<T: ?Sized>(self, value: &T) -> &T {
        self.with(value, Event::Side(&value))
    }

    pub const fn test(self, sign: &'static str, answer: bool) -> bool {
        self.with(answer, Event::Test(answer, sign))
    }

    /// The second argument is a place for probes that run after the value has been worked out.
    pub const fn then<T>(self, value: T, (): ()) -> T {
        value
    }

    pub const fn give<T>(self, value: T, (): ()) -> T {
        self.with((), Event::Give(&value));
        value
    }

    pub const fn give_and_leave<T>(self, value: T, (): ()) -> T {
        self.with(self.give(value, ()), Event::Leave)
    }

    /// What stands before a `?`.
    pub fn tried<T>(self, value: T) -> T {
        self.with((), Event::Try(&value));
        value
    }

    #[inline(always)]
    const fn with<T>(self, value: T, event: Event) -> T {
        const fn while_compiling(_: i32, _: Event) {}
        #[inline(always)]
        fn while_running(file: i32, event: Event) {
            if is_traced(file) {
                note(event);
            }
        }
        std::intrinsics::const_eval_select((self.0, event), while_compiling, while_running);
        value
    }
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.with((), Event::Leave);
    }
}

pub struct Turns<I> {
    frame: Frame,
    line: u32,
    items: I,
    has_begun: bool,
}

impl<I: Iterator> Iterator for Turns<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.frame.with((), Event::Line(self.line, std::mem::replace(&mut self.has_begun, true)));
        self.items.next()
    }
}
