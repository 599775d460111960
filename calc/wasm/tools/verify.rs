//! Proves that the committed wasm, and one rebuilt from source, answer as the native code does, and that
//! both are within their size budgets: `cargo run -p kaisetsu-wasm --example verify`
//!
//! It builds `sample/`, makes seeded edits to each page's calculators natively, and has `replay.mjs`
//! repeat them in each wasm. Every character of every answer must be the same.

mod compile;

use std::fs;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use compile::{Outcome, cargo, compile, repository, run};
use fastrand::Rng;
use kaisetsu_calc::builds::{BUILDS, Build};
use kaisetsu_calc::live::Page;
use kaisetsu_calc::model::{Calculator, Input, InputKind};
use kaisetsu_calc::span::Span;
use serde_json::{Value, json};

const EDITS_PER_FIGURE: usize = 200;
const BAD_VALUES: [&str; 8] = ["", "0", "-1", "1e999", "abc", "1,5", "６０", "1e-320"];

fn main() -> Outcome {
    let (here, scratch) = (repository().join("calc/wasm"), repository().join("target/wasm-verify"));
    compile(&scratch.join("rebuilt"))?;
    let mut build = cargo();
    build.args(["run", "--quiet", "--", "build", "--strict"]).arg(here.join("sample"));
    run(build.arg("--out").arg(scratch.join("site")), "the sample site did not build")?;

    let (html, mut calls) = (fs::read_to_string(scratch.join("site/index.html"))?, serde_json::Map::new());
    for build in BUILDS {
        calls.insert(build.name.into(), native_calls(&html, build)?.into());
    }
    fs::write(scratch.join("calls.json"), serde_json::to_vec(&calls)?)?;
    let mut replay = Command::new("node");
    replay.arg(here.join("tools/replay.mjs")).arg(scratch.join("calls.json")).arg(scratch.join("site"));
    replay.arg(repository().join("static/wasm")).arg(scratch.join("rebuilt"));
    run(&mut replay, "the wasm failed verification")
}

/// The values of every attribute of that name.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    html.split(&format!(" {name}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// Each call is `[method, arguments, answer]`.
fn native_calls(html: &str, build: Build) -> Outcome<Vec<Value>> {
    let (mut page, mut calls, mut figures) = (Page::new(build.find, None), Vec::new(), Vec::new());
    for (index, definition) in attributes(html, "data-index").iter().zip(attributes(html, "data-definition"))
    {
        let (index, bytes): (usize, _) = (index.parse()?, decoded(definition)?);
        let is_known = page.add_figure(index, &bytes);
        calls.push(json!(["add_figure", [index, bytes], is_known]));
        if !is_known {
            continue;
        }
        calls.push(json!(["compute", [index], page.figure(index).compute()]));
        figures.push((index, postcard::from_bytes::<Calculator>(&bytes).map_err(|error| error.to_string())?));
    }
    let mut spans = 0;
    for span in attributes(html, "data-calc-span") {
        let bytes = decoded(span)?;
        let span: Span = postcard::from_bytes(&bytes).map_err(|error| error.to_string())?;
        if !build.has_values && span.references.iter().any(|it| it.what_if.is_some()) {
            continue;
        }
        let is_known = page.add_span(&bytes);
        calls.push(json!(["add_span", [bytes], is_known]));
        spans += usize::from(is_known);
    }
    if figures.is_empty() || spans == 0 {
        return Err("the sample page has no live calculators or spans".into());
    }
    let mut random = Rng::with_seed(1);
    for (index, calculator) in figures.iter().flat_map(|figure| [figure; EDITS_PER_FIGURE]) {
        let figure = page.figure(*index);
        let input = random.usize(..calculator.inputs.len());
        let text = random_text(&calculator.inputs[input], &mut random);
        figure.type_into(input, &text);
        calls.push(json!(["type_into", [index, input, text], null]));
        let is_good = figure.compute();
        calls.push(json!(["compute", [index], is_good]));
        calls.push(json!(["announcement", [index], figure.announcement()]));
        calls.extend(
            ["lead", "outputs", "rest"].map(|part| json!(["part", [index, part], figure.part(part)])),
        );
        calls.extend((0..spans).map(|span| json!(["span_text", [span], page.span_text(span)])));
        if !is_good {
            page.figure(*index).apply_preset(None);
            calls.push(json!(["apply_preset", [index], null]));
            calls.push(json!(["compute", [index], page.figure(*index).compute()]));
        }
    }
    Ok(calls)
}

fn random_text(input: &Input, random: &mut Rng) -> String {
    match &input.kind {
        _ if random.u8(..10) == 0 => BAD_VALUES[random.usize(..BAD_VALUES.len())].into(),
        InputKind::Number(range) => {
            let [from, to] = range.slider.unwrap_or([0.0, 12.0]);
            format!("{:.*}", random.usize(..9), from + random.f64() * (to - from))
        }
        InputKind::Choice(choices) => choices[random.usize(..choices.len())].name.clone(),
        InputKind::Switch => random.bool().to_string(),
        InputKind::Text { .. } | InputKind::List(_) => {
            let (mut time, gap) = (0.0, 2.0 + random.f64() * 60.0);
            let word = |_| {
                time += gap + random.f64();
                if random.u8(..20) == 0 { "reset ".into() } else { format!("{time:.3} ") }
            };
            (0..60).map(word).collect()
        }
    }
}

fn decoded(base64: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())
}
