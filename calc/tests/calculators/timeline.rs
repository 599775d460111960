//! What the viewer makes of a trace, whichever language recorded it.

use kaisetsu_calc::trace::{Stride, Viewer};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn subject(loops: &str, watches: &str, extension: &str) -> String {
    let statements = "[[1,9],[2,2],[3,3],[4,4],[5,5],[6,6]]";
    format!(
        r#"{{"lines":[[1,9]],"outline":{{"statements":{statements},"loops":{loops}}},"watches":{watches},"extension":"{extension}",
        "words":{{"step":"{{0}}/{{1}}","turn":"turn {{0}}/{{1}}","cut":"cut after {{0}}"}}}}"#
    )
}

fn viewer(loops: &str, watches: &str, events: &str) -> Viewer {
    Viewer::new(&subject(loops, watches, "js"), &format!("[{events}]")).unwrap()
}

/// Each line that shows something at a step.
fn lines(viewer: &mut Viewer, step: usize) -> Vec<String> {
    viewer.choose(step);
    let lines = (1..=9).map(|line| (line, viewer.beside(line, false)));
    let shown = lines.filter(|(_, it)| !it.text.is_empty() || !it.state.is_empty());
    shown
        .map(|(line, it)| format!("{line} {} {}", it.state, it.text).replace("  ", " ").trim().into())
        .collect()
}

/// What line 2 shows when it takes a variable from one value to another.
fn change(old: &str, wrote: &str, new: &str) -> String {
    viewer("[]", "[]", &format!(r#"["call","f",1],{{"v":{old}}},2,{wrote}{{"v":{new}}}"#))
        .beside(2, false)
        .text
}

const NESTED: &str = r#"["call","f",1],2,{"i":0},3,{"j":0},4,{"n":1},3,{"j":1},4,{"n":2},3,
    2,{"i":1},3,{"j":0},4,{"n":3},3,2,5,{"k":0},6,{"n":4},5,["return",4]"#;

#[test]
fn a_step_shows_its_own_turn_and_nothing_later() {
    let viewer = &mut viewer("[[2,4],[3,4],[5,6]]", "[]", NESTED);
    assert_eq!(lines(viewer, 0)[..3], ["2 i = 0, 1", "3 j = 0, 1, 0", "4 n = 1, 2, 3"]);
    assert_eq!(lines(viewer, 5), ["2 i = 0", "3 current j = 1"]);
    assert_eq!(viewer.position(), "5/15 · turn 2/2");
    assert_eq!(lines(viewer, 8), ["2 current i = 1"]);
    assert_eq!(lines(viewer, 10), ["2 i = 1", "3 j = 0", "4 current n = 3"]);
    assert_eq!(viewer.position(), "10/15 · turn 1/1");
}

#[test]
fn going_by_turns_stops_where_each_ends_in_both_directions() {
    let mut viewer = viewer("[[2,4],[3,4],[5,6]]", "[]", NESTED);
    let mut stops = |is_forwards| {
        [(); 7].map(|()| {
            let next = viewer.after(Stride::Turn, is_forwards);
            viewer.choose(next);
            next
        })
    };
    assert_eq!(stops(true), [4, 6, 7, 10, 11, 14, 15]);
    assert_eq!(stops(false), [14, 11, 10, 7, 6, 4, 0]);
}

#[test]
fn a_recursion_pairs_each_result_with_its_call() {
    let call = |n| format!(r#"["call","fact",1],{{"n":{n}}},2,["test",{},{n},"<",2],"#, n < 2);
    let events = format!(r#"{}4,{}4,{}3,["return",1],["return",2],["return",6]"#, call(3), call(2), call(1));
    let viewer = &mut viewer("[]", "[]", &events);
    let whole = ["1 n = 3, 2, 1", "2 false, false, true", "3 return 1", "4 fact(2) → 2, fact(3) → 6"];
    assert_eq!(lines(viewer, 0)[..4], whole);
    assert_eq!(lines(viewer, 4)[..3], ["1 n = 2", "2 current 2 < 2 → false", "4 waiting"]);
    assert_eq!(viewer.context(), "fact(3) › fact(2)");
    assert_eq!(viewer.after(Stride::OverCall, true), 8);
    assert_eq!(lines(viewer, 8)[..4], ["1 n = 2", "2 2 < 2 → false", "3 idle", "4 current return 2"]);
    assert_eq!(viewer.after(Stride::OverCall, false), 4);
}

#[test]
fn a_helper_keeps_its_values_until_the_next_turn() {
    let events = r#"["call","f",4],5,6,["call","g",1],{"x":1},2,["return",2],{"y":2},5,6,["return"]"#;
    let viewer = &mut viewer("[[5,6]]", "[]", events);
    assert_eq!(lines(viewer, 5), ["1 x = 1", "2 return 2", "3 skipped skipped", "6 current y = 2"]);
    assert_eq!(lines(viewer, 6), ["3 skipped skipped", "5 current"]);
}

#[test]
fn a_change_in_place_names_its_part() {
    let map = |pairs| format!(r#"{{"$":"Map","pairs":[{pairs}]}}"#);
    assert_eq!(change("[1]", "", "[1,2]"), "v = [1, 2]");
    assert_eq!(change("[1,2]", "", "[1]"), "v = [1]");
    assert_eq!(change("[1,2,3]", "", "[3,2,1]"), "v[0] = 3 · v[2] = 1");
    assert_eq!(change("[[0],[0,0]]", "", "[[0],[0,7]]"), "v[1][1] = 7");
    assert_eq!(change("[[0],[0,0]]", r#"["wrote","v",1,0],"#, "[[0],[0,0]]"), "v[1][0] = 0");
    assert_eq!(change(r#"{"a":1}"#, "", r#"{"a":2}"#), "v.a = 2");
    assert_eq!(change(r#"{"a":1}"#, r#"["wrote","v"],"#, r#"{"a":2}"#), "v = {a: 2}");
    assert_eq!(change(&map(r#"["a",1]"#), "", &map(r#"["a",2]"#)), r#"v["a"] = 2"#);
    assert_eq!(change(&map("[1,1],[2,2]"), "", &map("[2,2],[1,1]")), "v = Map {2: 2, 1: 1}");
    assert_eq!(change("1", "", "18446744073709551615"), "v = 18446744073709551615");
    assert_eq!(change("1", "", r#""\ud83d\ude00\ud83d\n""#), "v = \"😀\u{fffd}\\n\"");
}

#[test]
fn whatever_is_abridged_can_be_opened() {
    let long = (0..99).map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    let turns: String = (0..99).map(|it| format!(r#",3,{{"i":{it}}}"#)).collect();
    let viewer =
        viewer("[]", "[]", &format!(r#"["call","f",1],{{"v":[{long}]}},2,{{"x":0.1234567}}{turns}"#));
    for (line, whole) in
        [(1, format!("v = [{long}]")), (2, "x = 0.1234567".into()), (3, format!("i = {long}"))]
    {
        let short = viewer.beside(line, false);
        assert!(short.is_abridged && short.text.len() < whole.len().min(80), "{}", short.text);
        assert_eq!(viewer.beside(line, true).text, whole);
    }
}

#[test]
fn a_cut_run_says_where_it_stops_and_calls_no_line_skipped() {
    let viewer = &mut viewer("[]", "[]", r#"["call","f",1],2,{"a":1},3,["cut"]"#);
    assert_eq!(lines(viewer, 0), ["2 a = 1"]);
    assert_eq!(viewer.context(), "cut after 2");
}

#[test]
fn a_pointer_counts_as_its_language_does() {
    for (extension, index) in [("js", 3), ("py", 2), ("rs", 7)] {
        let events = format!(r#"[["call","f",1],{{"s":"😀あ<","i":{index}}},2,{{"ok":true}}]"#);
        let viewer = Viewer::new(&subject("[]", r#"[["s",["i"]]]"#, extension), &events).unwrap();
        let cell =
            format!(r#"<li data-cell="{index}"><span class="trace-value">&lt;</span><b data-pointer="i""#);
        assert!(viewer.pictures().contains(&cell), "{}", viewer.pictures());
        assert_eq!(viewer.beside(2, false).text, if extension == "py" { "ok = True" } else { "ok = true" });
    }
}

#[test]
fn a_failure_is_worded_as_its_language_does() {
    for (extension, text) in [("js", r#"throw "E: no""#), ("py", "raise E: no"), ("rs", "E: no")] {
        let events = r#"[["call","f",1],2,["throw","E: no"]]"#;
        assert_eq!(Viewer::new(&subject("[]", "[]", extension), events).unwrap().beside(2, false).text, text);
    }
}

#[test]
fn a_tree_is_one_from_its_first_node() {
    let mut viewer = viewer("[]", r#"[["v",[]]]"#, r#"["call","f",1],{"v":{"a":null}},2,{"v":{"a":{}}}"#);
    viewer.choose(1);
    assert!(viewer.pictures().contains("trace-tree"));
}

#[test]
fn a_large_grid_has_elements_only_for_its_marked_cells() {
    let full = format!("[{}]", vec![format!("{:?}", [7; 20]); 20].join(","));
    let events = format!(r#"["call","f",1],{{"v":[[1,2]]}},2,{{"v":[[1,30]]}},3,{{"v":{full}}}"#);
    let mut viewer = viewer("[]", r#"[["v",[]]]"#, &events);
    viewer.choose(2);
    let row = r#"<td>  1 <span data-cell="0,1" class="trace-value trace-fresh">30</span></td>"#;
    assert!(viewer.pictures().contains(row), "{}", viewer.pictures());
}

#[test]
fn each_shape_has_its_picture_which_marks_what_the_step_changed() {
    for (old, new, shape, fresh) in [
        ("[1,2]", "[1,7]", "trace-cells", r#"<li data-cell="1"><span class="trace-value trace-fresh">7"#),
        (
            "[[1],null]",
            "[[7],null]",
            "trace-grid",
            r#"<td data-cell="0,0" class="trace-value trace-fresh">7"#,
        ),
        ("[[1],[2]]", "[[1],[7]]", "trace-grid", r#"<td data-cell="1,0" class="trace-value trace-fresh">7"#),
        (
            r#"{"a":1}"#,
            r#"{"a":1,"b":7}"#,
            "trace-rows",
            r#"<th>b</th><td class="trace-value trace-fresh">7"#,
        ),
        (
            r#"{"a":null}"#,
            r#"{"a":{"k":7}}"#,
            "trace-tree",
            r#"<i>a</i><div class="trace-value trace-fresh">"#,
        ),
    ] {
        let events = format!(r#"["call","f",1],{{"v":{old}}},2,{{"v":{new}}},3"#);
        let mut viewer = viewer("[]", r#"[["v",[]]]"#, &events);
        viewer.choose(2);
        let html = viewer.pictures();
        assert!(html.contains(shape) && html.contains(fresh), "{html}");
        viewer.choose(3);
        assert!(!viewer.pictures().contains("trace-fresh"));
    }
}

const EVENTS: [&str; 20] = [
    "0",
    "2",
    "3",
    "4",
    "77",
    r#"["call","f",1]"#,
    r#"["call","g",3]"#,
    r#"["return",[]]"#,
    r#"["throw"]"#,
    r#"["test",false]"#,
    r#"["also",1,"a"]"#,
    r#"["part",5]"#,
    r#"["wrote","v",0]"#,
    r#"["drop","i"]"#,
    r#"["cut"]"#,
    r#"{"v":[[1],[]],"i":1}"#,
    r#"{"v":"ab","i":-1}"#,
    r#"{"v":{"$":"","pairs":[[[1],{"a":{}}]],"more":1}}"#,
    r#"{"v":[{"a":1}],"i":9e99}"#,
    "[",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A recording is a file, which a merge may have mangled.
    #[test]
    fn any_events_are_refused_or_show_one_current_line_at_each_step(
        events in prop::collection::vec(prop::sample::select(&EVENTS[..]), 0..16),
    ) {
        let subject = subject("[[2,4],[3,3]]", r#"[["v",["i","i"]]]"#, "js");
        let Some(mut viewer) = Viewer::new(&subject, &format!("[{}]", events.join(","))) else { return Ok(()) };
        for step in 0..=viewer.step_count() {
            let current = lines(&mut viewer, step).iter().filter(|it| it.contains("current")).count();
            prop_assert_eq!(current, step.min(1));
            prop_assert!(viewer.pictures().ends_with("</div>") && viewer.context().len() < 500);
            prop_assert!(viewer.after(Stride::OverCall, true) >= step && viewer.after(Stride::Turn, false) <= step);
        }
    }
}
