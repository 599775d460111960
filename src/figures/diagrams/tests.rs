use proptest::prelude::*;

use super::*;
use crate::base::seeded::seeded;
use crate::base::text::{Passage, Text};
use crate::chapters::parse::diagram::label;

fn drawn(source: &str) -> Result<Drawing, Diagnostic> {
    let text = Text::new("a.md", source);
    draw(&Diagram::read(&text.place(0..0), &Passage::whole(&text)), &Cache::default())
}

#[track_caller]
fn assert_says(source: &str, expected: &[&str]) {
    assert_eq!(drawn(source).unwrap().sentences, expected);
}

fn markup(source: &str) -> String {
    let piece = |piece| if let Piece::Markup(markup) = piece { markup } else { String::new() };
    drawn(source).unwrap().pieces.into_iter().map(piece).collect()
}

#[test]
fn reads_every_form_of_arrow_in_a_flowchart() {
    assert_says(
        "graph LR\n my-node--go-->Redo-->|a|B{x-->y}-. \"b|c\" .->C & D; D ~~~ E\n E <==> F --x G",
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
        &["● → Idle", "Idle → Idle: a --> b", "Idle — One two"],
    );
    assert_says(
        "classDiagram\n class Box~T~ {\n +List~T~ all\n +get(a..b) T\n }\n Box \"1\" *-- \"0..*\" Item\n Crate --|> Box",
        &["Box<T>: +List<T> all; +get(a..b) T", "Box<T> 1 ◆— 0..* Item", "Crate —▷ Box<T>"],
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
fn a_member_named_title_is_no_caption() {
    assert_says("classDiagram\n class Book {\n title: String\n }", &["Book: title: String"]);
}

#[test]
fn labels_and_styles_stay_text() {
    let markup = markup(
        "graph TD\n A[\"<script>a #quot;b#quot; &amp; <b>c</b></script>\"]\n style A fill:\"><img>,stroke:#f00",
    );
    assert!(markup.contains("&lt;script&gt;a &quot;b&quot;") && markup.contains("#f00"), "{markup}");
    assert!(["<script", "<img", "style=", "role-"].iter().all(|part| !markup.contains(part)), "{markup}");
}

#[test]
fn a_long_japanese_label_wraps_and_no_line_starts_with_a_comma() {
    assert_eq!(wrap::wrapped("あいうえおかきく、けこさしすせ"), "あいうえおかきく、\nけこさしすせ");
    // Each of ten characters needs the width of its 14 pixels.
    assert!(drawn("graph TD\n A[あいうえおかきくけこ]").unwrap().width > 140 + 16);
}

#[test]
fn japanese_wraps_between_words_and_a_long_key_anywhere() {
    for expected in [
        "1. ユーザーが\nデータにアクセス",
        "顧客レコード作成\n(API Call) の実行",
        "未参照テーブルリスト\n(変更なし)",
    ] {
        assert_eq!(wrap::wrapped(&expected.replace("\n(", " (").replace('\n', "")), expected);
    }
    assert!(drawn(&format!("sequenceDiagram\n A->>B: {}", "k".repeat(400))).unwrap().width < 900);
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

fn placed(source: &str) -> place::Placed {
    let restated = restate::restate(source, &[]).unwrap();
    place::place(&restated, &paint::style(restated.graph.kind)).unwrap()
}

#[test]
fn the_corners_of_a_text_are_inside_its_diamond() {
    let placed = placed("graph TD\n A{帳票としての実体が必要か<br>物理要件<br>帳票としての実体が必要か}");
    let node = placed.layout.nodes.values().next().unwrap();
    assert!(12.0 * 14.0 / node.width + 3.0 * 19.0 / node.height < 1.0, "{node:?}");
}

#[test]
fn a_title_steps_aside_for_an_arrow() {
    let placed = placed("graph TD\n A --> B\n subgraph S [In]\n B[A rather wide box]\n end");
    let arrow = placed.layout.edges[0].points[0].0;
    assert!((placed.captions[0].centre.0 - arrow).abs() > 10.0);
}

#[test]
fn the_labels_of_loops_stand_clear_of_them_and_inside_the_picture() {
    let placed = placed("stateDiagram\n A --> A: once more\n A --> A: again");
    let (node, edge) = (placed.layout.nodes.values().next().unwrap(), &placed.layout.edges[0]);
    let (label, (centre, _)) = (edge.label.as_ref().unwrap(), edge.label_anchor.unwrap());
    assert_eq!(label.lines, ["once more", "again"]);
    assert!(centre - label.width / 2.0 > node.x + node.width + 26.0);
    assert!(centre + label.width / 2.0 < placed.view[0] + placed.view[2]);
}

#[test]
fn a_refusal_names_its_line() {
    let many: String = (0..=limits::DIAGRAM_BOXES).map(|number| format!("a{number}\n")).collect();
    for (source, line, reason) in [
        ("%% c\ngantt\n", 2, "`gantt` is not a kind"),
        ("graph TD\n A --> B\n A -> B\n", 3, "cannot read"),
        ("graph TD\n A[open --> B\n", 2, "cannot read"),
        ("graph TD\n A\n subgraph S\n B\n", 3, "never closed"),
        ("graph TD\n A\n click Z \"x\"\n", 3, "no node `Z`"),
        ("graph TD\n A\n click A call go()\n", 3, "cannot read"),
        ("sequenceDiagram\n A->>B: x\n end\n", 3, "cannot read"),
        ("stateDiagram\n state A {\n B\n }\n A --> A\n", 1, "joins a group to itself"),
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
