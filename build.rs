//! The theme is embedded from these folders, which Cargo does not otherwise watch.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");
}
