//! Calculators, spans and claims that build.

use crate::driver::{Page, Site};

pub const JUMP: &str = r#"[inputs]
speed = { value = 600, min = 0, max = 1200, unit = "px/s", label = { en = "Launch speed", ja = "初速" } }
gravity = 1800

[outputs]
peak = "speed * airtime / 4"
airtime = { formula = "2 * speed / gravity", unit = "s", digits = 2 }
"#;

const EULER: &str = r#"[inputs]
fps = { value = 30, min = 10, max = 240 }
[simulation]
state = { t = 0, y = 0, v = 600 }
update = ["v -= 1800 / fps", "y = y + v / fps", "t = t + 1 / fps"]
until = "y < -0.001"
[outputs]
peak = "max(y)"
"#;

/// A site whose chapter has one fence, which starts on line 3, and then some prose.
pub fn site(options: &str, body: &str, prose: &str) -> Site {
    Site::with_chapter(&format!("# A\n\n```calc {options}\n{body}\n```\n\n{prose}\n"))
}

fn output(page: &Page, name: &str) -> String {
    let is_it = |name_here: Option<&String>| name_here.is_some_and(|here| here == name);
    page.elements(|element| element.name == "output" && is_it(element.attributes.get("name")))[0].text.clone()
}

fn cells(page: &Page) -> Vec<String> {
    let cells = page.elements(|element| element.name == "td" || element.name == "th");
    cells.into_iter().map(|cell| cell.text.trim().to_owned()).collect()
}

#[test]
fn outputs_come_in_any_order_with_their_digits() {
    let page = site("id=jump", JUMP, "It peaks at `{calc} jump.peak` px.").built();
    assert_eq!([output(&page, "peak"), output(&page, "airtime")], ["100", "0.67"]);
    page.has("data-calc=\"jump\"").shows("Launch speed").shows("It peaks at 100 px.");
}

#[test]
fn spans_take_digits_and_other_inputs_and_can_be_shown_literally() {
    let prose = "`{calc} jump.airtime`, `{calc} jump.airtime digits=1`, `{calc} jump.peak(speed = 2 * 150)`, \
                 `{calc} max(1, 7, 3) + pi digits=0`, `\\{calc} 1 + 1`.";
    site("id=jump", JUMP, prose).built().shows("0.6667, 0.7, 25, 10, {calc} 1 + 1.");
}

#[test]
fn a_built_in_calculator_answers_with_or_without_a_fence() {
    let prose = "`{calc} d.distance`, `{calc} d.distance(fps = 60)`, `{calc} frame_skip.fps(hz = 112)`.";
    site("frame-distance fps=１０ id=d", "claims = [\"per_frame == 6\"]", prose)
        .built()
        .shows("60, 120, 56.");
}

#[test]
fn a_simulation_can_be_run_again_with_other_inputs() {
    let body = format!(
        "{EULER}steps = \"final(step)\"\naloft = \"sum(y > 50)\"\n[[table]]\nvary = {{ fps = [30, 60, 144] }}\nshow = [\"peak\"]"
    );
    let page = site("", &body, "").built();
    assert_eq!(cells(&page), ["fps", "peak", "30", "90", "60", "95", "144", "97.92"]);
    assert_eq!([output(&page, "steps"), output(&page, "aloft")], ["20", "12"]);
}

#[test]
fn a_table_lists_the_steps_and_cuts_a_long_run_short() {
    let body = |steps| {
        format!(
            "[simulation]\nstate = {{ n = 1 }}\nupdate = [\"n += 2\"]\nsteps = {steps}\n[[table]]\nshow = [\"step\", \"n\"]"
        )
    };
    assert_eq!(cells(&site("", &body(2), "").built()), ["step", "n", "0", "1", "1", "3", "2", "5"]);
    let long = cells(&site("", &body(10_000), "").built());
    assert_eq!(long[long.len() - 6..], ["198", "397", "…", "…", "10,000", "20,001"]);
}

#[test]
fn a_plot_labels_its_lines_and_bands_and_leaves_gaps() {
    let plot = r#"[[plot]]
x = { name = "t", label = "Time" }
y = [{ formula = "y", set = { fps = 60 } }, { formula = "1 / t", label = "<Steep>" }]
bands = [{ x = [0.1, 0.2], label = "Wall" }, { y = "peak", label = "Top" }]"#;
    let page = site("", &format!("{EULER}{plot}"), "").built();
    page.shows("fps = 60").shows("<Steep>").shows("Wall").shows("Top").lacks("<Steep>").lacks("NaN");
}

#[test]
fn choices_and_switches_are_numbers_to_formulas_and_words_in_tables() {
    let body = r#"[inputs]
g = { value = 10, choices = [{ value = 10, label = "Earth" }, { value = 2, label = "Moon" }] }
twice = false
[outputs]
weight = "g * if(twice, 2, 1)"
[[table]]
vary = { g = [10, 2], twice = [false, true], n = [1, 5] }
show = ["n * weight"]"#;
    let page = site("g=2 twice=true", body, "").built();
    assert_eq!(output(&page, "weight"), "4");
    assert_eq!(cells(&page)[4..], ["Earth", "off", "1", "10", "Moon", "on", "5", "20"]);
}

#[test]
fn names_and_digits_may_be_typed_in_japanese() {
    let body = "[inputs]\nスピード = { value = ６０, min = 0, max = １２０ }\n\"時間\" = 2\n[outputs]\n距離 = \"スピード×時間＋１\"";
    site("id=走り 時間=３", body, "距離は`{calc} 走り.距離`です。").built().shows("距離は181です。");
}

#[test]
fn a_constant_follows_the_source_and_links_to_its_line() {
    let body = "[inputs]\ngap = { value = { file = \"g.js\", symbol = \"GAP\" }, min = 1, max = 99 }\n\
                [let]\nwhole = { file = \"g.rs\", symbol = \"GAP\" }\nport = { file = \"a.ini\", after = \"port\", occurrence = 2 }";
    let site = site("id=c", body, "`{calc} c.gap * 3 digits=6`, `{calc} c.whole`, `{calc} c.port`.");
    site.write("kaisetsu.toml", "source_pages = true\n")
        .write("g.js", "// Pacing.\nconst GAP = 1000 / 60;\n");
    site.write("g.rs", "const GAP: u32 = 1_000 / 60u32;\n")
        .write("a.ini", "port = 80\r\n# port\r\nport: \"8080\"\r\n");
    site.built().shows("50.000000, 16, 8080.").has("source/g.js.html#L2");
    site.replace("g.js", "60", "50").built().shows("60.000000, 16");
}

#[test]
fn a_fence_of_constants_and_claims_shows_nothing_and_loads_no_wasm() {
    let site = site("id=c", "claims = [\"c.n == 4\"]\n[let]\nn = \"2 + 2\"", "It is `{calc} c.n`.");
    site.built().shows("It is 4.").lacks("data-calc").lacks("wasm");
}

#[test]
fn one_file_serves_several_chapters_and_languages() {
    let site = site("shared/jump.toml id=j", "", "Peak `{calc} j.peak`.");
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n").write("content/shared/jump.toml", JUMP);
    site.write("content/ja/a.md", "# あ\n\n```calc shared/jump.toml id=j\n```\n\n高さ`{calc} j.peak`。\n");
    site.write("content/x/b.md", "# B\n\n```calc ../shared/jump.toml speed=300\n```\n");
    site.built().shows("Launch speed").shows("Peak 100.");
    site.page("ja/a.html").shows("初速").shows("高さ100。");
    assert_eq!(output(&site.page("x/b.html"), "peak"), "25");
}

#[test]
fn a_translation_may_change_words_but_not_values() {
    let site = site("id=j title=Jump", JUMP, "`{calc} j.peak * 2`");
    let translated =
        site.read("content/a.md").replace("Jump", "跳躍").replace("px/s", "px/秒").replace(" * 2", "×２");
    site.write("kaisetsu.toml", "translations = [\"ja\"]\n").write("content/ja/a.md", translated);
    site.passes("check --strict");
    site.replace("content/ja/a.md", "1800", "1900").fails("check --strict").says(&["content/ja/a.md:3:"]);
}

#[test]
fn an_input_may_start_from_arithmetic() {
    site("id=a", "[inputs]\ngap = \"1000 / 60\"", "`{calc} a.gap * 3 digits=6`").built().shows("50.000000");
}

#[test]
fn the_summary_counts_only_calculators_that_show() {
    site("", "claims = ['1 < 2']", "```calc frame-skip\n```").passes("build").says(&["and 1 calculator"]);
}

#[test]
fn long_results_have_digit_groups_and_an_axis_keeps_one_notation() {
    let chapter = "```calc\n[inputs]\nn = { value = 3, min = 0, max = 18 }\n[outputs]\nbig = \"-1234567.8\"\n\
        year = \"2026\"\n[[plot]]\nx = \"n\"\ny = \"10^n\"\ny_axis = { log = true }\n```\n";
    let page = Site::with_chapter(chapter).built();
    page.has(">-1,234,568</output>").has(">2026</output>").has(">1e12<").has(">1e15<").lacks(">1T<");
}

#[test]
fn a_count_refuses_a_fraction() {
    let chapter =
        "```calc\n[inputs]\nn = { value = 3, min = 1, max = 8, whole = true }\n[outputs]\nx = \"n\"\n```\n";
    let site = Site::with_chapter(chapter);
    site.built().has("step=\"1\"");
    site.replace("content/a.md", "value = 3", "value = 2.5")
        .fails("check")
        .says(&["a.md:3:", "whole number"]);
}

#[test]
fn a_page_loads_the_smallest_wasm_that_can_run_it() {
    let own = |rest: &str| {
        format!("```calc id=own\n[inputs]\nx = {{ value = 2, min = 1, max = 9 }}\n{rest}\n```\n\n")
    };
    let plain = own("[outputs]\ny = \"sqrt(x) ^ 3\"");
    let plot = own("[outputs]\ny = \"x\"\n[[plot]]\nx = { name = \"x\" }\ny = [\"y\"]");
    let rates = "```calc frame-skip id=skip\n```\n\n";
    let cases = [
        ("calc-plain", plain.clone()),
        ("calc-values", "```calc\n[inputs]\nword = { text = 'a' }\n```\n".into()),
        ("calc-values", format!("{plain}```calc\n[inputs]\nn = 1\n[outputs]\nm = '[4, 5][n]'\n```\n")),
        ("calc-rates", format!("{plain}{rates}")),
        (
            "calc-rates",
            format!("```calc id=fixed\n[let]\na = \"sin(1)\"\n```\n\n{rates}`{{calc}} fixed.a * skip.fps`"),
        ),
        ("calc-formulas", own("[outputs]\ny = \"1 + if(x > 5, sin(x), 0)\"")),
        ("calc-formulas", format!("{plain}`{{calc}} own.y(x = ln(own.x) + 1)`")),
        (
            "calc-formulas",
            own(
                "[simulation]\nstate = { n = 0 }\nupdate = [\"n += x\"]\nsteps = 2\n[outputs]\ny = \"final(n)\"",
            ),
        ),
        ("calc-formulas", own("[outputs]\ny = \"x\"\n[[table]]\nvary = { x = [1, 2] }\nshow = [\"y\"]")),
        ("calc-formulas", plot.clone()),
        ("calc", format!("{plot}{rates}")),
        ("calc-built-in", "```calc resume-graph\n```\n".into()),
    ];
    let site = Site::with_chapter("# A\n");
    for (index, (_, markdown)) in cases.iter().enumerate() {
        site.write(&format!("content/{index}.md"), format!("# B\n\n{markdown}"));
    }
    site.built();
    for (index, (build, markdown)) in cases.iter().enumerate() {
        let url = site.page(&format!("{index}.html")).attributes("data-wasm").remove(0);
        assert_eq!(url.rsplit_once('-').unwrap().0, format!("assets/{build}"), "{markdown}");
    }
}
