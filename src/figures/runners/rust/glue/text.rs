//! The text that the caller reads once the call has ended, or has trapped.

use std::cell::Cell;

thread_local! {
    static TEXT: Cell<(*const u8, usize)> = const { Cell::new((std::ptr::null(), 0)) };
}

#[no_mangle]
extern "C" fn kaisetsu_text() -> *const u8 {
    TEXT.get().0
}

#[no_mangle]
extern "C" fn kaisetsu_length() -> usize {
    TEXT.get().1
}

/// The text must stay where it is.
pub fn leave(text: &str) {
    TEXT.set((text.as_ptr(), text.len()));
}

pub fn stop() -> ! {
    std::process::abort()
}

/// Ends the call with a message of our own.
pub fn fail(message: String) -> ! {
    leave(message.leak());
    stop()
}

/// A type's name as people write it: `Vec<u8>` for `alloc::vec::Vec<u8>`.
pub fn name_of<T: ?Sized>() -> String {
    let is_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut parts: Vec<_> = std::any::type_name::<T>().split("::").collect();
    let last = parts.pop();
    parts.into_iter().map(|part| part.trim_end_matches(is_name)).chain(last).collect()
}
