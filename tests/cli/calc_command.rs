//! The `calc` command.

use serde_json::{Value, json};

use crate::driver::Site;

fn run_as_json(arguments: &str) -> Value {
    serde_json::from_str(&Site::empty().passes(&format!("calc {arguments} --json")).stdout).unwrap()
}

#[test]
fn results_read_as_a_list_with_units() {
    let said = Site::empty().passes("calc frame-distance fps=10");
    let line = said.stdout.lines().find(|line| line.contains("per_frame")).unwrap();
    assert_eq!(line.split_whitespace().collect::<Vec<_>>(), ["per_frame", "6", "px", "Per", "frame"]);
}

#[test]
fn json_is_unrounded() {
    let json = run_as_json("frame-distance ｆｐｓ＝３０");
    assert_eq!((&json["inputs"]["fps"], &json["outputs"]["dt"]), (&json!(30.0), &json!(1.0 / 30.0)));
}

#[test]
fn a_skipped_callback_has_a_row_with_no_dt() {
    let json = run_as_json("frame-trace timestamps=0,4,16 policy=throttle");
    let steps: Vec<_> = json["rows"].as_array().unwrap().iter().map(|row| row["dt"].as_f64()).collect();
    assert_eq!(steps, [Some(0.0), None, Some(0.016)]);
    assert_eq!(json["inputs"]["policy"], "throttle");
}

#[test]
fn every_bad_input_is_named() {
    let site = Site::empty();
    site.fails("calc frame-distance fps=0 sped=2").says(&["`fps` cannot be `0`", "`speed`?"]);
    site.fails("calc resume-graph hide_at=7 show_at=2").says(&["`hide_at=7` conflicts with `show_at=2`"]);
    site.fails("calc resume-graph hide_at=9").says(&["`hide_at=9` conflicts with `show_at=7`"]);
    site.fails("calc frame-distanse").says(&["`frame-distance`?"]);
    site.exits(2, "calc frame-distance 60").says(&["key=value"]);
}
