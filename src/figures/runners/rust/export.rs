//! Writes a small crate that exports one of the author's functions to wasm. Takes its signature, and returns
//! that crate's manifest and source.

use super::cargo::{CRATE, Crate};
use super::signature::Signature;

pub const CALL: &str = "kaisetsu_call";
/// An export that gives the function's full path, as the compiler knows it, so that we can check what we
/// called.
pub const NAME: &str = "kaisetsu_name";

/// `patches` is the `[patch]` table of the author's workspace.
pub fn manifest(library: &Crate, mut patches: Option<toml::Table>) -> String {
    let entries = patches
        .iter_mut()
        .flat_map(|all| all.iter_mut())
        .filter_map(|(_, it)| it.as_table_mut())
        .flat_map(|it| it.iter_mut());
    for path in entries.filter_map(|(_, patch)| patch.get_mut("path")) {
        *path = library.workspace.join(path.as_str().unwrap_or_default()).to_string_lossy().as_ref().into();
    }
    let (package, path) = (&*library.package, library.folder.to_string_lossy());
    let path = &*path;
    // Arithmetic that overflows should stop the figure, as it stops a debug build.
    let mut manifest = toml::toml! {
        [package]
        name = CRATE
        version = "0.0.0"
        edition = "2021"

        [lib]
        path = "lib.rs"
        crate-type = ["cdylib"]

        [dependencies]
        author = { package = package, path = path }

        [workspace]

        [profile.release]
        opt-level = "s"
        lto = true
        codegen-units = 1
        panic = "abort"
        strip = true
        overflow-checks = true
    };
    manifest.extend(patches.map(|patches| ("patch".into(), patches.into())));
    manifest.to_string()
}

/// `modules` lead from the crate's top to where the items of the function's file can be named.
pub fn source(signature: &Signature, modules: &[String]) -> String {
    let home: String = modules.iter().map(|module| format!("r#{module}::")).collect();
    let function = format!("author::{home}{}", signature.path.join("::"));
    let parameters = signature.parameters.iter().enumerate();
    let declared: String = parameters.clone().map(|(index, _)| format!("number_{index}: f64, ")).collect();
    let passed: String =
        parameters.map(|(index, name)| format!("Argument::read(number_{index}, {name:?}), ")).collect();
    let mut source = include_str!("glue.rs.txt").to_owned();
    for (name, fields) in &signature.structs {
        let fields: String = fields
            .iter()
            .map(|field| format!("({:?}, &self.{field}), ", field.trim_start_matches("r#")))
            .collect();
        source += &format!(
            "\nimpl Answer for author::{home}{name} {{ fn write(&self, json: &mut String) {{ object(json, &[{fields}]); }} }}\n"
        );
    }
    source += &format!(
        "\n#[no_mangle]\npub extern \"C\" fn {CALL}({declared}) {{ answer(|json| Answer::write(&{function}({passed}), json)); }}\n"
    );
    source
        + &format!(
            "\n#[no_mangle]\npub extern \"C\" fn {NAME}() {{ answer(|text| text.push_str(std::any::type_name_of_val(&{function}))); }}\n"
        )
}
