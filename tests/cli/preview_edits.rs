//! After any edit, the preview comes to show what a build would.

use std::fs;

use proptest::prelude::*;

use crate::driver::Site;
use crate::preview::Preview;
use crate::seeded::seeded;

const HIT: &str = "function hit(player) {\n  player.health -= DAMAGE;\n  player.shield = SAFE_SECONDS;\n}\n";
const CHAPTER: &str = "# A\n\nA hit:\n\n```excerpt src/game.js symbol=hit\n```\n\n[Next](b.md)\n";

#[derive(Clone, Debug)]
enum Edit {
    /// Cuts the quoted function, waits for the preview to notice, and pastes it into a new file.
    MoveFunction {
        depth: usize,
    },
    AddLine,
    AddProse,
    Retitle,
    AddChapter,
    RemoveChapter,
    AddImage,
    SetTitle,
}

fn edit() -> impl Strategy<Value = Edit> {
    use Edit::*;
    prop_oneof![
        1 => (0..3_usize).prop_map(|depth| MoveFunction { depth }),
        3 => prop::sample::select(vec![AddLine, AddProse, Retitle, AddChapter, RemoveChapter, AddImage, SetTitle]),
    ]
}

#[track_caller]
fn comes_to_equal_a_build(preview: &Preview, site: &Site, gone: &[String]) {
    site.passes("build --out ../built");
    for (name, bytes) in site.files("../built") {
        let (name, text) = (name.to_string_lossy().replace('\\', "/"), String::from_utf8_lossy(&bytes));
        if !name.starts_with('.') {
            // The preview adds its script to the end of a page.
            preview.until(&name, || preview.get(&format!("/{name}")).body.starts_with(&*text));
        }
    }
    gone.iter().for_each(|page| preview.until(page, || preview.get(page).status != 200));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(3) })]

    #[test]
    fn after_each_of_some_random_edits_the_preview_equals_a_build(edits in prop::collection::vec(edit(), 7)) {
        let site = Site::with_chapter(CHAPTER);
        site.write("src/game.js", format!("let level;\n{HIT}")).write("content/b.md", "# B\n").passes("pin");
        let preview = Preview::start(&site);
        let (mut home, mut added, mut gone) = ("src/game.js".to_owned(), Vec::new(), Vec::new());
        for (step, edit) in edits.iter().enumerate() {
            let append = |name: &str, text: String| _ = site.write(name, site.read(name) + &text);
            match edit {
                Edit::MoveFunction { depth } => {
                    site.replace(&home, HIT, "");
                    preview.until("the loss", || !preview.get("/a.html").body.contains("data-lines=\"2-5\"") || preview.status()["errors"][0].is_string());
                    home = format!("{}moved{step}.js", format!("new{step}/").repeat(*depth));
                    fs::create_dir_all(site.path(&home).parent().unwrap()).unwrap();
                    site.write(&home, format!("let level;\n{HIT}"));
                }
                Edit::AddLine => append(&home, format!("let added{step};\n")),
                Edit::AddProse => append("content/a.md", format!("\nProse {step}.\n")),
                Edit::Retitle => _ = site.write("content/b.md", format!("# Title {step}\n")),
                Edit::AddChapter => {
                    site.write(&format!("content/c{step}.md"), format!("# Chapter {step}\n"));
                    added.push(step);
                }
                Edit::RemoveChapter => gone.extend(added.pop().map(|step| {
                    site.remove(&format!("content/c{step}.md"));
                    format!("/c{step}.html")
                })),
                Edit::AddImage => {
                    append("content/a.md", format!("\n![](new{step}/a.svg)\n"));
                    site.write(&format!("content/new{step}/a.svg"), "<svg/>");
                }
                Edit::SetTitle => _ = site.write("kaisetsu.toml", format!("title = \"Site {step}\"\n")),
            }
            comes_to_equal_a_build(&preview, &site, &gone);
        }
    }
}

#[test]
fn hidden_files_count_where_a_build_reads_them() {
    let site = Site::with_chapter(CHAPTER);
    site.write("src/game.js", format!("let level;\n{HIT}")).write("content/b.md", "# B\n");
    site.write("content/part/c.md", "# C\n").passes("pin");
    site.replace("src/game.js", HIT, "");
    let preview = Preview::start(&site);
    site.write(".config/moved.js", HIT);
    comes_to_equal_a_build(&preview, &site, &[]);
    site.passes("pin");
    comes_to_equal_a_build(&preview, &site, &[]);
    site.write("content/part/.gitignore", "c.md\n");
    comes_to_equal_a_build(&preview, &site, &["/part/c.html".into()]);
}

#[test]
fn an_open_page_follows_a_rename_and_a_new_base_however_many_pages_were_loaded_since() {
    let site = Site::with_chapter("# A\n\nSome words.\n\nAnd more.\n");
    (0..6).for_each(|number| _ = site.write(&format!("content/p{number}.md"), "# Other\n"));
    site.write("kaisetsu.toml", "base_url = \"/old/\"\n");
    let preview = Preview::start(&site);
    for page in ["a", "p0", "p1", "p2", "p3", "p4", "p5"] {
        assert_eq!(preview.get(&format!("/old/{page}.html")).status, 200);
    }
    let leads_to =
        |new: &str| preview.until(new, || preview.get("/old/a.html").header("Location") == Some(new));
    fs::rename(site.path("content/a.md"), site.path("content/z.md")).unwrap();
    leads_to("/old/z.html");
    site.write("kaisetsu.toml", "base_url = \"/new/\"\n");
    leads_to("/new/z.html");
}
