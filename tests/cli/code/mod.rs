//! Calculators that run the source.

mod hints;
mod imports;
mod javascript;
mod loading;
mod publishing;
mod recorded;
mod rust;
mod traces;
mod wasm;

use crate::driver::Site;

/// A site whose one calculator has the function `f`, and shows `formula`.
fn site(entry: &str, formula: &str) -> Site {
    Site::with_chapter(&format!(
        "# A\n\n```calc id=c\n[code]\nf = {entry}\n[inputs]\nx = 3\n[outputs]\ny = \"{formula}\"\n```\n"
    ))
}

/// A site whose calculator calls the function `f` of this file with 3.
fn calling(file: &str, text: &str) -> Site {
    let site = site(&format!("{{ file = \"{file}\", symbol = \"f\" }}"), "f(x)");
    site.write(file, text);
    site
}

impl Site {
    #[track_caller]
    fn output(&self) -> String {
        self.built().elements(|element| element.name == "output").remove(0).text
    }

    /// All the text that the last build published.
    fn published(&self) -> String {
        self.files("public").values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
    }
}
