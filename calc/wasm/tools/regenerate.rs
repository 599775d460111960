//! Rebuilds `static/wasm/` and records what it was built from:
//! `cargo run -p kaisetsu-wasm --example regenerate`

mod compile;
mod sources;

use compile::{Outcome, compile, repository};

fn main() -> Outcome {
    let calc = repository().join("calc");
    let hash = sources::hash(&calc)?;
    compile(&repository().join("static/wasm"))?;
    std::fs::write(calc.join(sources::RECORD), hash)?;
    println!("Regenerated static/wasm/. Commit it with calc/{}.", sources::RECORD);
    Ok(())
}
