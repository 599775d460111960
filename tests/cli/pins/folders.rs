//! Which files a diff of folders has.

use crate::driver::Site;

#[test]
fn a_diff_of_folders_has_all_that_git_would_show() {
    let site = Site::with_chapter("```excerpt-diff\nbefore steps/1\nafter steps/2\n```\n");
    site.write("steps/1/a.js", "one();\n").write("steps/2/a.js", "two();\n");
    site.write(".ignore", "searchless.js\n").write(".gitignore", "public\n*.log\n");
    let shown = ["src/dist/normal.js", "searchless.js", "level.save", "forced.log"];
    for (index, name) in shown.iter().chain(&["debug.log", "a.js.orig", "node_modules/x.js"]).enumerate() {
        site.write(&format!("steps/2/{name}"), format!("file{index}();\n"));
    }
    site.git("init -q").git("add -f steps/2/forced.log");
    let page = site.built();
    (0..4).for_each(|index| _ = page.shows(&format!("file{index}();")));
    (4..7).for_each(|index| _ = page.lacks(&format!("file{index}")));
}

#[test]
fn files_that_are_the_same_at_a_revision_and_on_the_disk_are_not_shown_as_deleted() {
    let site = Site::with_chapter("```excerpt-diff\nbefore app at=main\nafter app\n```\n");
    for name in ["a.js", "dist/kept.js", "node_modules/kept.js", "kept.js", "kept.js.orig"] {
        site.write(&format!("app/{name}"), "one();\n");
    }
    std::os::unix::fs::symlink("a.js", site.path("app/kept-link.js")).unwrap();
    site.write("app/.ignore", "kept.js\n").commit("Start");
    site.write("app/a.js", "two();\n").built().shows("two();").lacks("kept");
}
