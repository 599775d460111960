//! What `static/js/trace` can call. Each method hands over to its namesake in `kaisetsu_calc::trace`. It is apart from
//! the calculators' wasm, so that only a page with a trace loads it.

#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

use alloc::string::String;

use kaisetsu_calc::trace::{self, Stride};
use wasm_bindgen::prelude::wasm_bindgen;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[wasm_bindgen]
pub struct Viewer(trace::Viewer);

fn stride(is_turn: bool) -> Stride {
    if is_turn { Stride::Turn } else { Stride::OverCall }
}

#[wasm_bindgen]
impl Viewer {
    pub fn open(subject: &str, trace: &str) -> Option<Viewer> {
        trace::Viewer::new(subject, trace).map(Self)
    }

    pub fn step_count(&self) -> usize {
        self.0.step_count()
    }

    pub fn choose(&mut self, step: usize) {
        self.0.choose(step);
    }

    /// The line's state, the kind of its text, and the text, with a line break between them.
    pub fn beside(&self, line: usize, is_open: bool) -> String {
        let beside = self.0.beside(line, is_open);
        let kind = if beside.is_abridged { "abridged" } else { "" };
        [beside.state, "\n", if beside.is_remark { "remark" } else { kind }, "\n", &beside.text].concat()
    }

    pub fn pictures(&self) -> String {
        if cfg!(feature = "pictures") { self.0.pictures() } else { String::new() }
    }

    pub fn position(&self) -> String {
        self.0.position()
    }

    pub fn context(&self) -> String {
        self.0.context()
    }

    pub fn has(&self, is_turn: bool) -> bool {
        self.0.has(stride(is_turn))
    }

    pub fn after(&self, is_turn: bool, is_forwards: bool) -> usize {
        self.0.after(stride(is_turn), is_forwards)
    }
}
