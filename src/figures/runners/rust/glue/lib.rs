//! The crate that `kaisetsu compile` adds to its copy of the author's. It takes a figure's arguments as bytes, and
//! leaves the result, a panic's message or a trace as text. `wasm/module.rs` and `runtime/wasm.js` are its callers.
//!
//! To show a value of any type, even inside a generic function, it needs specialization. `shim.rs` allows unstable
//! features in this crate alone.

#![allow(incomplete_features, internal_features)]
#![feature(specialization)]
#![cfg_attr(feature = "trace", feature(core_intrinsics, const_eval_select))]

mod arguments;
#[cfg(feature = "trace")]
mod frame;
mod json;
mod show;
mod text;
#[cfg(feature = "trace")]
mod trace;

pub use arguments::{field, variant, Argument, Arguments, Read, Value};
#[cfg(feature = "trace")]
pub use frame::enter;
pub use json::{Json, Show};
pub use show::Fields;

/// Defines the one export that calls the author's code. Lines from `$added` on were written in a chapter.
#[macro_export]
macro_rules! export {
    ($added:expr, $arguments:ident => $body:block) => {
        #[no_mangle]
        unsafe extern "C" fn kaisetsu_call(start: *const u8, length: usize, traced_file: i32) {
            let mut $arguments = unsafe { $crate::begin(start, length, traced_file, (file!(), $added)) };
            $body
        }
    };
}

/// Memory for the arguments. Nothing is ever freed, since each call has an instance of its own.
#[no_mangle]
extern "C" fn kaisetsu_room(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// # Safety
/// `start` and `length` must be those of `kaisetsu_room`.
pub unsafe fn begin(start: *const u8, length: usize, _traced: i32, added: (&'static str, u32)) -> Arguments {
    std::panic::set_hook(Box::new(move |panic| {
        let payload = panic.payload();
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        #[cfg(feature = "trace")]
        if trace::end(Some(message)) {
            return;
        }
        let place = panic.location().filter(|place| place.file() != added.0 || place.line() < added.1);
        let place = place.map(|place| format!(", at {}:{}", place.file(), place.line())).unwrap_or_default();
        text::leave(format!("panic: {message}{place}").leak());
    }));
    let arguments = Arguments::decode(std::slice::from_raw_parts(start, length));
    #[cfg(feature = "trace")]
    trace::begin(_traced);
    arguments
}

/// Runs the author's code, and leaves its result as JSON.
pub fn answer<T>(work: impl FnOnce() -> T) {
    let mut json = Json::default();
    work().write(&mut json);
    text::leave(json.text.leak());
}

trait Answer {
    fn write(self, json: &mut Json);
}

impl<T> Answer for T {
    default fn write(self, json: &mut Json) {
        #[cfg(feature = "trace")]
        if trace::end(None) {
            text::stop();
        }
        self.show(json);
    }
}

impl<T: Iterator> Answer for T {
    fn write(self, json: &mut Json) {
        self.collect::<Vec<_>>().write(json);
    }
}
