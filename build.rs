//! The theme is embedded from these folders, which Cargo does not otherwise watch.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=static");

    // Windows gives the main thread 1 MiB of stack, where Linux and macOS give 8.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    } else if target.ends_with("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{}", 8 << 20);
    }
}
