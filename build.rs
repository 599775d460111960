//! The theme and the runtime of figures are embedded from these folders, which Cargo does not otherwise watch.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");
    println!("cargo::rerun-if-changed=src/figures/runners/runtime");
}
