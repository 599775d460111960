//! What the script can call. Each method hands over to its namesake in `kaisetsu_calc::live`.

// The standard library's allocator and its panic messages would add much to what every reader downloads.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use kaisetsu_calc::builds::{self, Build};
use kaisetsu_calc::formula::{Code, Fault, Reply};
use kaisetsu_calc::value::Value;
use kaisetsu_calc::{embedded, live};
use wasm_bindgen::prelude::wasm_bindgen;

const BUILD: Build = match (cfg!(feature = "formulas"), cfg!(feature = "rates")) {
    (true, true) => builds::ALL,
    (true, false) => builds::FORMULAS,
    (false, true) if cfg!(feature = "built-in") => builds::BUILT_IN,
    (false, true) => builds::RATES,
    (false, false) if cfg!(feature = "values") => builds::VALUES,
    (false, false) => builds::PLAIN,
};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The script sees a panic as an exception. Since this ignores the message, the compiler drops all such text.
#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

// A page whose calculators call code loads a script that defines this. See `src/figures/runners/runtime/packed.js`.
#[wasm_bindgen(js_namespace = kaisetsuCode)]
extern "C" {
    #[wasm_bindgen(js_name = callPacked)]
    fn call_packed(site: u32, arguments: &[u8]) -> Vec<u8>;
}

struct Browser;

impl Code for Browser {
    fn call(&self, site: u32, arguments: &[Value]) -> Reply {
        let reply = call_packed(site, &postcard::to_allocvec(arguments).unwrap_or_default());
        let (status, work, value) = Some(&reply)
            .filter(|it| !it.is_empty())
            .and_then(|it| embedded::read(it))
            .unwrap_or((1_usize, 0, Value::Nothing));
        let fault = match status {
            0 => return Reply { work, value: Ok(value) },
            1 => Fault::CodeFailed,
            2 => Fault::CodeEndless,
            _ => Fault::Pending,
        };
        Reply { work, value: Err((fault, value.text().unwrap_or_default().into())) }
    }
}

#[wasm_bindgen]
pub struct Page(live::Page);

#[wasm_bindgen(getter_with_clone)]
pub struct Probe {
    #[wasm_bindgen(readonly)]
    pub fraction: f64,
    #[wasm_bindgen(readonly)]
    pub html: String,
    #[wasm_bindgen(readonly)]
    pub text: String,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(has_code: bool) -> Self {
        Self(live::Page::new(BUILD.find, has_code.then(|| Rc::new(Browser) as _)))
    }

    pub fn add_figure(&mut self, figure: usize, definition: &[u8]) -> bool {
        self.0.add_figure(figure, definition)
    }

    pub fn add_span(&mut self, definition: &[u8]) -> bool {
        self.0.add_span(definition)
    }

    pub fn span_text(&self, span: usize) -> Option<String> {
        self.0.span_text(span)
    }

    pub fn type_into(&mut self, figure: usize, input: usize, text: &str) {
        self.0.figure(figure).type_into(input, text);
    }

    pub fn slide(&mut self, figure: usize, input: usize, position: f64) {
        self.0.figure(figure).slide(input, position);
    }

    pub fn apply_preset(&mut self, figure: usize, preset: Option<usize>) {
        self.0.figure(figure).apply_preset(preset);
    }

    pub fn drag(&mut self, figure: usize, input: usize, fraction: Option<f64>, steps: i32) {
        self.0.figure(figure).drag(input, fraction, steps);
    }

    pub fn compute(&mut self, figure: usize) -> bool {
        self.0.figure(figure).compute()
    }

    pub fn work_out(&mut self, figure: usize, slot: usize) {
        self.0.figure(figure).work_out(slot);
    }

    pub fn text(&mut self, figure: usize, input: usize) -> String {
        self.0.figure(figure).text(input).into()
    }

    pub fn message(&mut self, figure: usize, input: usize) -> String {
        self.0.figure(figure).message(input).into()
    }

    pub fn slider_position(&mut self, figure: usize, input: usize) -> Option<f64> {
        self.0.figure(figure).slider_position(input)
    }

    pub fn spoken(&mut self, figure: usize, input: usize) -> String {
        self.0.figure(figure).spoken(input)
    }

    pub fn matches_preset(&mut self, figure: usize, preset: Option<usize>, input: usize) -> bool {
        self.0.figure(figure).matches_preset(preset, input)
    }

    pub fn part(&mut self, figure: usize, name: &str) -> Option<String> {
        self.0.figure(figure).part(name)
    }

    pub fn announcement(&mut self, figure: usize) -> String {
        self.0.figure(figure).announcement()
    }

    pub fn probe(&mut self, figure: usize, chart: usize, fraction: f64, steps: i32) -> Option<Probe> {
        let probe = self.0.figure(figure).probe(chart, fraction, steps)?;
        Some(Probe { fraction: probe.fraction, html: probe.html, text: probe.text })
    }

    pub fn race(&mut self, figure: usize, progress: f64) -> Option<f64> {
        self.0.figure(figure).race(progress)
    }
}
