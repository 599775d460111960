//! Makes built-in calculators with the shipped words, and runs them.

use std::collections::BTreeMap;
use std::fs;

use kaisetsu_calc::built_in;
use kaisetsu_calc::model::{Calculator, Results};
use kaisetsu_calc::render::{self, Placement};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn words(language: &str) -> BTreeMap<String, String> {
    fn flatten(prefix: &str, table: toml::Table, words: &mut BTreeMap<String, String>) {
        for (key, value) in table {
            match value {
                toml::Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner, words),
                text => drop(words.insert(format!("{prefix}{key}"), text.as_str().unwrap().into())),
            }
        }
    }
    let path = format!("{}/../templates/words/{language}/calculators.toml", env!("CARGO_MANIFEST_DIR"));
    let mut words = BTreeMap::new();
    flatten("", fs::read_to_string(path).unwrap().parse().unwrap(), &mut words);
    words
}

pub fn calculator(name: &str, options: &[(&str, &str)]) -> Calculator {
    let mut calculator = built_in::calculator(name, &words("en")).unwrap();
    for (key, text) in options {
        built_in::set_option(&mut calculator, key, text).unwrap();
    }
    calculator
}

pub fn results(calculator: &Calculator) -> Results {
    calculator.compute(&calculator.defaults(), &Default::default()).unwrap()
}

pub fn outputs(name: &str, options: &[(&str, &str)]) -> Vec<f64> {
    results(&calculator(name, options)).outputs.iter().map(|output| output.number().unwrap()).collect()
}

pub fn figure(calculator: &Calculator, results: &Results, is_live: bool) -> String {
    render::figure(
        calculator,
        results,
        &Placement { index: 0, id_prefix: "p-", is_live, words: &words("en") },
    )
}
