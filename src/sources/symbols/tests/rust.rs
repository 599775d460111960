use super::assert_outline;

#[test]
fn finds_items() {
    let text = "\
pub const MAX: f64 = 1.0 / 20.0;
mod time {
    pub struct Ms(u32);
    enum Rate { Low = 30, High }
    trait Tick { fn tick(&self); }
}
macro_rules! twice { () => {} }
fn main() {
    const N: u8 = 1;
    fn helper() {}
}
";
    let expected = [
        "Constant MAX 1 = 1.0 / 20.0",
        "Module time 2-6",
        "Type time.Ms 3",
        "Type time.Rate 4",
        "Constant time.Rate.Low 4 = 30",
        "Constant time.Rate.High 4",
        "Type time.Tick 5",
        "Method time.Tick.tick 5 declaration",
        "Function twice 7",
        "Function main 8-11",
        "Constant main.N 9 = 1 local",
        "Function main.helper 10 local",
    ];
    assert_outline("a.rs", text, &expected);
}

#[test]
fn methods_go_by_the_type_of_their_impl() {
    let text = "\
impl<T> Stack<T> { const CAP: usize = 8; fn r#pop() {} }
impl<'a> fmt::Display for &'a mut time::Clock<Vec<u8>> { fn fmt() {} }
impl dyn Tick { fn boxed() {} }
impl Tick for (u8, u8) { fn tick() {} }
";
    let expected = [
        "Constant Stack.CAP 1 = 8",
        "Method Stack.pop 1",
        "Method time.Clock.fmt 2",
        "Method Tick.boxed 3",
        "Method Tick.tick 4",
    ];
    assert_outline("a.rs", text, &expected);
}

#[test]
fn attributes_belong_to_the_item_even_across_a_blank_line() {
    let text = "/// Doc.\n#[derive(\n  Debug,\n)] // Why.\n\n/// More.\nstruct A;\nstruct B;";
    assert_outline("a.rs", text, &["Type A 1-7", "Type B 8"]);
}

#[test]
fn inner_docs_and_attributes_belong_to_the_module() {
    for inner in ["//! Module.", "/*! Module. */", "#![no_std]"] {
        assert_outline("a.rs", &format!("{inner}\n/// Doc.\nfn f() {{}}"), &["Function f 2-3"]);
    }
}

#[test]
fn a_doc_comment_above_a_blank_line_is_left_out() {
    assert_outline("a.rs", "/// Stray.\n\nfn f() {}", &["Function f 3"]);
}
