//! The author's own wasm modules.

use wasm_encoder::{
    BlockType, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    Instruction, Module, TypeSection, ValType,
};

use super::site;
use crate::driver::Site;

/// A module that exports `go`, from one `i32` to another.
fn module(body: &[Instruction], import: Option<&str>) -> Vec<u8> {
    let (mut types, mut imports, mut functions) =
        (TypeSection::new(), ImportSection::new(), FunctionSection::new());
    let (mut exports, mut code, mut function) = (ExportSection::new(), CodeSection::new(), Function::new([]));
    types.ty().function([ValType::I32], [ValType::I32]);
    import.iter().for_each(|name| _ = imports.import("env", name, EntityType::Function(0)));
    functions.function(0);
    exports.export("go", ExportKind::Func, imports.len());
    body.iter().chain([&Instruction::End]).for_each(|instruction| _ = function.instruction(instruction));
    code.function(&function);
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    module.finish()
}

fn adding(amount: i32) -> Vec<u8> {
    module(&[Instruction::LocalGet(0), Instruction::I32Const(amount), Instruction::I32Add], None)
}

fn with_module(formula: &str, bytes: Vec<u8>) -> Site {
    let site = site("{ wasm = 'm.wasm', export = 'go', sources = ['m.c'] }", formula);
    site.write("m.wasm", bytes).write("m.c", "int go(int n) { return n + 4; }\n");
    site
}

#[test]
fn an_export_is_called() {
    assert_eq!(with_module("f(x)", adding(4)).output(), "7");
    let site = with_module("f(x)", adding(-4));
    assert_eq!(site.output(), "-1");
    assert_eq!(site.replace("content/a.md", "'go'", "'go', unsigned = true").output(), "4,294,967,295");
}

#[test]
fn what_does_not_fit_is_named() {
    use Instruction::{Br, End, I32Const, Loop, Unreachable};
    with_module("f(x)", adding(4))
        .replace("content/a.md", "'go'", "'goo'")
        .fails("check")
        .says(&["no function `goo`", "`go`"]);
    with_module("f(x)", module(&[I32Const(1)], Some("sin"))).fails("check").says(&["imports `env.sin`"]);
    with_module("f(x)", b"(module)".into()).fails("check").says(&["is not a wasm module"]);
    with_module("f(x, 1)", adding(4)).fails("check").says(&["takes 1 value, not 2"]);
    with_module("f(x / 2)", adding(4)).fails("check").says(&["whole number", "1.5"]);
    with_module("f(x)", module(&[Unreachable], None)).fails("check").says(&["code-failed", "unreachable"]);
    let endless = module(&[Loop(BlockType::Empty), Br(0), End, I32Const(1)], None);
    with_module("f(x)", endless).fails("check").says(&["code-failed", "does not finish"]);
    let site = with_module("f(x)", adding(4));
    site.write("../m.wasm", adding(4)).replace("content/a.md", "'m.wasm'", "'../m.wasm'");
    site.fails("check").says(&["source-outside-root"]);
}

#[test]
fn a_module_is_stale_once_its_source_changes_without_it() {
    let site = with_module("f(x)", adding(4));
    site.passes("pin");
    site.write("m.c", "int go(int n) { return n + 4; }\r\n").passes("check --strict");
    site.replace("m.c", "4", "5").fails("check").says(&["code-stale", "m.c"]);
    site.fails("pin").says(&["code-stale"]);
    site.write("m.wasm", adding(5)).fails("pin").says(&["figure-changed"]).omits("code-stale");
    site.passes("pin --accept=m.wasm");
    assert_eq!(site.output(), "8");
}

#[test]
fn a_module_has_to_be_pinned_and_one_that_comes_out_the_same_is_accepted() {
    let site = with_module("f(x)", adding(4));
    site.passes("check --strict").says(&["code-unpinned"]);
    site.fails("check --locked").says(&["code-unpinned"]);
    site.passes("pin");
    site.replace("m.c", "n + 4", "4 + n").fails("check").says(&["--accept=m.wasm"]);
    site.passes("pin --accept=m.wasm");
    site.passes("check --strict --locked");
}

#[test]
fn a_stored_lock_guards_its_module_and_its_counted_value() {
    let site = with_module("f(x)", adding(4));
    let calculator = "```calc\n[code]\nf = { wasm = 'm.wasm', export = 'go', sources = ['m.c'] }\n[let]\n\
        v = { file = 'g.js', after = 'speed:', occurrence = 2 }\n[outputs]\nx = 'f(v)'\n```\n";
    let units = "const player = {\n  speed: 1,\n};\nconst enemy = {\n  speed: 2,\n};\n";
    site.write("content/a.md", calculator).write("g.js", units);
    site.write("kaisetsu.lock", include_str!("../stored/lock-2-calculators.toml"));
    site.passes("check").says(&["figure-unpinned"]).omits("code-");
    site.write("g.js", format!("const boss = {{\n  speed: 3,\n}};\n{units}")).replace("m.c", "4", "5");
    site.fails("check").says(&["code-stale", "value-moved"]);
}
