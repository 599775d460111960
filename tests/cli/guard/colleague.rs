//! What someone is told who changed the code and never opened the docs, and what a program is told.

use crate::driver::Site;
use crate::pins::review::answer;
use crate::preview::Preview;

const CODE: &str = "function hit(hp) {\n  return hp - 1;\n}\nfunction heal(hp) {\n  return hp + 1;\n}\n";
const HIT: &str = "```excerpt g.js symbol=hit\n```\n\n";

fn changed(chapter: &str) -> Site {
    let site = Site::with_chapter(chapter);
    site.write("g.js", CODE).passes("pin");
    site.write("g.js", CODE.replace(" 1;", " 2;"));
    site
}

#[test]
fn the_prose_about_changed_code_is_shown_wherever_it_stands() {
    let retyped = "```calc\n[inputs]\nhp = 3\n[outputs]\nleft = \"hp - 1\"\n```\n";
    let site = Site::with_chapter(&format!(
        "---\nsummary: Hidden.\n---\n# Damage\n\n{HIT}One point goes.\n\n{retyped}"
    ));
    let running =
        "```calc\n[code]\nf = { file = \"g.js\", symbol = \"hit\" }\n[outputs]\ny = \"f(3)\"\n```\n";
    site.write(
        "content/b.md",
        format!("# B\n\nCall `hit` once.\n\nThe game was a hit.\n\nTry it.\n\n{running}"),
    );
    site.write("g.js", CODE).passes("pin");
    site.replace("g.js", "- 1", "- 2");
    for said in [site.fails("check").all, answer(&site, "q\n", "")] {
        for part in ["# Damage", "One point goes.", "b.md:3: Call `hit` once.", "b.md:9", "a.md:11"] {
            assert!(said.contains(part), "{part}: {said}");
        }
        assert!(!said.contains("Hidden.") && !said.contains("was a hit"), "{said}");
    }
}

#[test]
fn a_change_is_not_offered_or_accepted_while_a_note_has_lost_its_line() {
    let site = changed("```excerpt g.js symbol=hit\n- `hp - 1`: Ouch.\n```\n");
    let lock = site.read("kaisetsu.lock");
    let said = answer(&site, "a\ns\n", "");
    assert!(said.contains("cannot be accepted until") && !said.contains("a accept"), "{said}");
    site.fails("pin --accept").says(&["text-missing", "mend the note"]).omits("accepted");
    assert_eq!(site.read("kaisetsu.lock"), lock);
    site.replace("content/a.md", "hp - 1", "hp - 2").passes("pin --accept");
}

#[test]
fn the_printed_command_works_after_new_prose_and_accepts_nothing_else() {
    let site = changed(&format!("Hit:\n\n{HIT}"));
    site.fails("check").says(&["--accept=content/a.md:3`"]);
    site.replace("content/a.md", "Hit:", "New.\n\nHit:").passes("pin --accept=content/a.md:3");

    let site = changed(&format!("Hit:\n\n{HIT}Heal:\n\n{}", HIT.replace("hit", "heal")));
    let said = site.fails("check").all;
    let name = said.rsplit_once("--accept=").unwrap().1.split_once('`').unwrap().0;
    // The first excerpt now stands on the line that was printed for the second.
    site.replace("content/a.md", "Hit:", "1\n2\n3\n4\n\nHit:");
    site.fails("pin --accept=content/a.md:3").says(&["accept-unmatched"]);
    site.fails(&format!("pin --accept={name}")).says(&["1 accepted"]);
    site.fails(&format!("pin --accept={name}")).says(&["accept-unmatched"]);
    site.fails("check").says(&["hp - 2"]).omits("hp + 2");
}

#[test]
fn the_command_on_the_previews_page_has_the_sites_folder() {
    let site = changed(HIT);
    let mut command = site.command("serve site --port 0");
    command.current_dir(site.path(".."));
    Preview::run(&site, command).comes_to_show("/a.html", "kaisetsu pin site --accept=content/a.md:1");
}

#[test]
fn programs_are_told_the_source_and_a_pull_request_is_marked_at_its_changed_line() {
    let site = Site::empty();
    site.write(".git/HEAD", "").write("g.js", CODE).write("docs/kaisetsu.toml", "source_root = \"..\"\n");
    site.write("docs/content/a.md", format!("Hit:\n\n{HIT}")).passes("pin docs");
    site.fails("check").says(&["`docs`"]);
    site.write("g.js", format!("// Top.\n\n{}", CODE.replace("- 1", "- 2")));
    site.fails("check docs --github")
        .says(&["::error file=docs/content/a.md,line=3,", "::error file=g.js,line=4,endLine=4,"]);
    let problems: serde_json::Value = serde_json::from_str(&site.fails("check docs --json").stdout).unwrap();
    let [source, lines, pinned, current] =
        ["source", "source_lines", "pinned", "current"].map(|key| problems[0][key].as_str().unwrap());
    assert_eq!((source, lines, pinned), ("../g.js", "3-5", "function hit(hp) {\n  return hp - 1;\n}\n"));
    assert_eq!(current, pinned.replace('1', "2"));
}

#[test]
fn symbols_lists_the_names_that_an_excerpt_takes() {
    let site = Site::empty();
    site.write("a.py", "class A:\n    def f(self):\n        x = 1\ndef g(): pass\ndef g(): pass\n")
        .write("a.txt", "");
    assert_eq!(site.passes("symbols a.py").stdout, "1-3  A\n2-3  A.f\n4    g@1\n5    g@2\n");
    let all: serde_json::Value = serde_json::from_str(&site.passes("symbols a.py --json").stdout).unwrap();
    assert_eq!(all[1], serde_json::json!({ "name": "A.f", "lines": "2-3" }));
    site.fails("symbols a.txt").says(&["symbol-language"]);
    site.fails("symbols gone.py").says(&["gone.py"]);
}

#[test]
fn the_workflow_tests_transcripts_and_is_ready_for_a_book() {
    let site = Site::empty();
    site.write("book.toml", "[preprocessor.toc]\n");
    site.passes("init --github-pages").says(&["`kaisetsu pin --preprocess`", "installs the preprocessors"]);
    let workflow = site.read(".github/workflows/kaisetsu.yml");
    assert!(workflow.contains("kaisetsu test") && workflow.matches("--locked --preprocess").count() == 2);
}
