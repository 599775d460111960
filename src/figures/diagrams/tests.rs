use proptest::prelude::*;

use super::*;
use crate::base::seeded::seeded;
use crate::base::text::{Passage, Text};
use crate::chapters::parse::diagram::label;

fn problems(source: &str) -> (Option<Drawing>, Vec<Diagnostic>) {
    let (text, report) = (Text::new("a.md", source), Report::default());
    let drawing = draw(&Diagram::read(&text.place(0..0), &Passage::whole(&text)), &Cache::default(), &report);
    (drawing.ok(), report.into_sorted())
}

fn drawn(source: &str) -> Result<Drawing, Diagnostic> {
    let (drawing, mut problems) = problems(source);
    drawing.ok_or_else(|| problems.remove(0))
}

#[track_caller]
fn assert_says(source: &str, expected: &[&str]) {
    assert_eq!(drawn(source).unwrap().sentences, expected);
}

fn markup(source: &str) -> String {
    drawn(source).unwrap().pieces.into_iter().map(|piece| piece.markup).collect()
}

#[test]
fn reads_every_form_of_arrow_in_a_flowchart() {
    assert_says(
        "graph LR\n my-node-- go -->Redo-->|a|B{x-->y}-. \"b|c\" .->C & D; D ~~~ E\n E <==> F --x G",
        &["my-node → Redo: go", "Redo → x-->y: a", "x-->y → C: b|c", "x-->y → D: b|c", "E ←—→ F", "F —× G"],
    );
    assert_says(
        "flowchart\n subgraph s [In]\n A@{ shape: cyl, label: \"Disk\" }\n end\n B --> s",
        &["In: Disk", "Disk", "B → In"],
    );
}

#[test]
fn keeps_the_order_of_a_sequence() {
    let source = "sequenceDiagram\n actor A as Ann\n A-)B: x->y\n alt ok\n Note over B: in\n else\n B--xA: lost\n end\n Note over A: out";
    assert_says(
        source,
        &["Ann → B: x->y", "[alt] ok", "(B) in", "[else] ", "B —× Ann: lost", "[end]", "(Ann) out"],
    );
}

#[test]
fn reads_states_classes_and_entities() {
    assert_says(
        "stateDiagram-v2\n [*] --> 待機\n 待機 --> 待機: a --> b\n 待機 : Idle\n note left of 待機\n One\n two\n end note",
        &["● → Idle", "Idle → Idle: a --> b", "One two — Idle"],
    );
    assert_says(
        "classDiagram\n class Box~T~ {\n +List~T~ all\n +get(a..b) T\n }\n Box \"1\" *-- \"0..*\" Item\n Crate --|> Box",
        &["Box<T>: +List<T> all; +get(a..b) : T", "Box<T> 1 ◆— 0..* Item", "Crate —▷ Box<T>"],
    );
    assert_says("erDiagram\n A ||--o{ B : has\n B {\n int id PK\n }", &["B: int id PK", "A 1—0..* B: has"]);
}

#[test]
fn a_name_and_a_description_are_no_caption() {
    let text = Text::new("a.md", "graph TD\n accTitle: Name\n accDescr {\n Long\n }\n A");
    let Diagram { title, name, description, .. } = Diagram::read(&text.place(0..0), &Passage::whole(&text));
    assert_eq!((title, name.as_deref(), description.as_deref()), (None, Some("Name"), Some("Long")));
}

#[test]
fn only_the_outer_title_is_the_caption_and_a_click_may_share_its_line() {
    let text =
        Text::new("a.md", "---\nconfig:\n  title: No\ntitle: Yes\n---\ngraph TD\n A; click A \"b.md\"");
    let Diagram { title, clicks, .. } = Diagram::read(&text.place(0..0), &Passage::whole(&text));
    assert_eq!((title.as_deref(), &*clicks[0].url.value), (Some("Yes"), "b.md"));
}

#[test]
fn what_only_resembles_a_tag_is_shown() {
    assert_says("graph LR\n A[\"Vec<Span>\"] --> B[\"a <b and c> d\"]", &["Vec<Span> → a <b and c> d"]);
    assert_says("graph LR\n A[\"<SPAN class='x'>a</SPAN><Br/>b\"]", &["a b"]);
}

#[test]
fn a_member_named_title_is_no_caption() {
    assert_says("classDiagram\n class Book {\n title: String\n }", &["Book: title: String"]);
}

#[test]
fn labels_and_styles_stay_text() {
    let markup = markup(
        "graph TD\n A[\"<script>a #quot;b#quot; &amp; <b>c</b></script>\"]\n style A stroke:#f00,fill:red\"x\"",
    );
    assert!(markup.contains("&lt;script&gt;a &quot;b&quot;") && markup.contains("#f00"), "{markup}");
    assert!(["<script", "red\"x", "style=", "<b>"].iter().all(|part| !markup.contains(part)), "{markup}");
}

#[test]
fn a_long_japanese_label_wraps_and_no_line_starts_with_a_comma() {
    assert_eq!(wrap::wrapped("あいうえおかきく、けこさしすせ", 24), "あいうえおかきく、\nけこさしすせ");
    // Each of ten characters needs the width of its 14 pixels.
    assert!(drawn("graph TD\n A[あいうえおかきくけこ]").unwrap().view[2] > 140 + 16);
}

#[test]
fn japanese_wraps_between_words_and_a_long_key_anywhere() {
    for expected in [
        "1. ユーザーが\nデータにアクセス",
        "顧客レコード作成\n(API Call) の実行",
        "未参照テーブルリスト\n(変更なし)",
    ] {
        assert_eq!(wrap::wrapped(&expected.replace("\n(", " (").replace('\n', ""), 24), expected);
    }
    assert!(drawn(&format!("sequenceDiagram\n A->>B: {}", "k".repeat(400))).unwrap().view[2] < 900);
}

#[test]
fn type_arguments_and_entities_read_as_in_mermaid() {
    assert_says(
        "classDiagram\n A : Of~[K]~ a\n A : f(Of~K~[] b, Of~V~ c)",
        &["A: Of<[K]> a; f(Of<K>[] b, Of<V> c)"],
    );
    assert_eq!(label::plain("a&nbsp b&nbsp;c"), "a\u{a0} b\u{a0}c");
}

#[test]
fn a_start_with_two_arrows_is_no_fork_and_each_region_has_its_own() {
    let source = "stateDiagram\n state S {\n [*] --> A\n [*] --> B\n --\n [*] --> C\n C --> [*]\n }";
    assert_says(source, &["S: ●, A, B, ●, C, ◉", "● → A", "● → B", "● → C", "C → ◉"]);
}

#[test]
fn a_circle_has_one_ring_and_a_double_circle_two() {
    assert_eq!(
        ["A((a))", "A(((a)))"].map(|it| markup(&format!("graph TD\n {it}")).matches("<circle").count()),
        [1, 2]
    );
}

/// The middle of the first line that says `words`.
fn place_of(source: &str, words: &str) -> (f32, f32) {
    let pattern = regex::Regex::new(&format!(r#"<tspan x="([^"]*)" y="([^"]*)">{words}<"#)).unwrap();
    let markup = markup(source);
    let found = pattern.captures(&markup).unwrap();
    (found[1].parse().unwrap(), found[2].parse().unwrap())
}

#[test]
fn the_corners_of_a_text_are_inside_its_diamond() {
    let source = "graph TD\n A{帳票としての実体が必要か<br>物理要件<br>帳票としての実体が必要か}";
    let [_, _, width, height] = drawn(source).unwrap().view.map(|it| it as f32 - 16.0);
    assert!(12.0 * 14.0 / width + 3.0 * 19.0 / height < 1.0, "{width} by {height}");
}

#[test]
fn a_title_steps_aside_for_an_arrow() {
    let source = "graph TD\n A --> B\n subgraph S [In]\n B[A rather wide box]\n end";
    assert!((place_of(source, "In").0 - place_of(source, "A").0).abs() > 10.0);
}

#[test]
fn the_labels_of_loops_stand_clear_of_them_and_inside_the_picture() {
    let source = "stateDiagram\n A --> A: once more\n A --> A: again";
    let [state, first, second] = ["A", "once more", "again"].map(|words| place_of(source, words));
    let [left, _, width, _] = drawn(source).unwrap().view;
    assert!(first.0 == second.0 && first.1 < second.1);
    assert!(first.0 - 35.0 > state.0 + 45.0 && first.0 + 35.0 < (left + width) as f32);
}

#[test]
fn a_group_has_its_own_direction_unless_an_arrow_crosses_its_edge() {
    let source = |end| format!("graph TD\n subgraph S\n direction LR\n A --> B\n end\n C --> {end}");
    let [a, b, c] = ["A", "B", "C"].map(|words| place_of(&source("S"), words));
    assert!(a.1 == b.1 && a.0 < b.0 && c.1 < a.1);
    assert!(problems(&source("S")).1.is_empty());
    let notices = problems(&source("A")).1;
    assert_eq!((notices[0].code, notices[0].place().unwrap().line()), ("diagram-direction", 2));
}

#[test]
fn each_statement_means_what_it_means_in_mermaid() {
    for (source, expected) in [
        (
            "graph LR\n A -- x === 0 --> B\n C -. cargo --offline .-> D",
            &["A → B: x === 0", "C → D: cargo --offline"][..],
        ),
        ("graph LR\n A e1@--> B\n e1@{ animate: true }", &["A → B"]),
        ("graph LR\n A@{\n shape: cyl\n label: \"Disk\"\n }", &["Disk"]),
        ("graph LR\n A[\"Vec<T> or Box<B>, a<b\"] <--> B[__init__]", &["Vec<T> or Box<B>, a<b ←—→ __init__"]),
        (
            "sequenceDiagram\n A->>()B: one; B->>A: two\n destroy B\n A-xB: last",
            &["A → B: one", "B → A: two", "A —× B: last"],
        ),
        ("classDiagram\n class Pool {\n <<final>>\n +~Pool()\n }", &["«final» Pool: +~Pool()"]),
        (
            "erDiagram\n \"CAR\" ||--o{ B : has\n CAR |o..|{ C : is",
            &["CAR 1—0..* B: has", "CAR 0..1—1..* C: is"],
        ),
    ] {
        assert_says(source, expected);
    }
}

#[test]
fn hebrew_runs_right_to_left_and_does_not_turn_its_arrow() {
    let source = "graph LR\n A[\"שלום!\"] --> B[עולם] --> C";
    assert_eq!(markup(source).matches("direction=\"rtl\"").count(), 2);
    assert_eq!(drawn(source).unwrap().sentences[0], "\u{2067}שלום!\u{2069} → \u{2067}עולם\u{2069}");
}

#[test]
fn a_refusal_names_its_line() {
    let many: String = (0..=limits::DIAGRAM_BOXES).map(|number| format!("a{number}\n")).collect();
    for (source, line, reason) in [
        ("%% c\ngantt\n", 2, "`gantt` is not a kind"),
        ("graph TD\n A --> B\n A -> B\n", 3, "does not allow"),
        ("graph TD\n A[open --> B\n", 2, "does not allow"),
        ("graph TD\n A\n subgraph S\n B\n", 4, "expected \"end\""),
        ("graph TD\n A\n click Z \"x\"\n", 3, "no node `Z`"),
        ("graph TD\n A\n click A call go()\n", 3, "cannot call a script"),
        ("sequenceDiagram\n A->>B: x\n end\n", 3, "does not allow"),
        ("stateDiagram\n state A {\n B\n }\n A --> B\n", 5, "joins a group to itself"),
        (&format!("graph TD\n{many}"), 1, "101 boxes"),
    ] {
        let problem = drawn(source).unwrap_err();
        assert!(problem.message.contains(reason), "{}", problem.message);
        assert_eq!(problem.place().unwrap().line(), line, "{source}");
    }
}

#[test]
fn the_same_text_gives_the_same_bytes() {
    let source = "graph TD\n subgraph S\n A --> B & C\n end\n C --> D --> A\n E --> S";
    assert_eq!(drawn(source).unwrap(), drawn(source).unwrap());
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A panic on the drawing thread would end as "no layout".
    #[test]
    fn any_statements_are_drawn_or_refused_for_a_reason(
        kind in "graph LR|sequenceDiagram|stateDiagram|classDiagram|erDiagram",
        statements in r"(\n(A|速|\[\*\]|end|alt|state A \{|\}|subgraph 速|Note over A)( --> |->>|--|\|\|--o\{|:)?(B|速|A)?(: x|\[y\])?){0,5}",
    ) {
        let reason = drawn(&(kind + &statements)).err().map(|problem| problem.message.clone()).unwrap_or_default();
        prop_assert!(!reason.contains("no layout"), "{reason}");
    }
}
