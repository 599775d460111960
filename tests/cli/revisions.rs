//! Code at a revision. The modules below have diffs, and the check of a tutorial.

mod diffs;
mod tutorials;

use crate::driver::Site;

const BALL: &str = "const SPEED = 1;\nfunction draw() {\n  ball();\n}\n";

/// Three commits of `g.js`, of which the first is tagged `start`. The site's own files are in none.
fn history() -> Site {
    let site = Site::new();
    site.write(".gitignore", "content\npublic\nkaisetsu.*\n")
        .write("g.js", BALL)
        .commit("Draw a ball")
        .git("tag start");
    site.replace("g.js", "  ball();\n", "  ball();\n  paddle();\n")
        .replace("g.js", "= 1", "= 2")
        .commit("Add the paddle");
    site.replace("g.js", "  paddle();\n", "  paddle();\n  score();\n")
        .replace("g.js", "= 2", "= 3")
        .commit("Keep score");
    site
}

fn quoting(site: Site, fences: &[&str]) -> Site {
    site.write(
        "content/a.md",
        fences.iter().map(|fence| format!("Now:\n\n```{fence}\n```\n\n")).collect::<String>(),
    );
    site
}

/// Rewrites every commit, as mending the first one would.
fn mend_history(site: &Site, old: &str, new: &str) {
    let steps = ["start", "main~1", "main"]
        .map(|step| site.try_git(&format!("show {step}:g.js")).1.replace(old, new) + "\n");
    site.git("checkout -q --orphan mended");
    for (code, subject) in steps.iter().zip(["Draw a ball", "Add the paddle", "Keep score"]) {
        site.write("g.js", code).commit(subject);
    }
    site.git("branch -qM main").git("tag -f start main~2");
}

#[test]
fn a_revision_is_a_tag_a_branch_a_hash_or_a_subject() {
    let site = history();
    let hash = site.try_git("rev-parse --short main~1").1;
    let names = ["start", "main", &hash, "main~1", "\":/Add the\"", "\":/Keep score$\""];
    let site = quoting(
        site,
        &names.map(|at| format!("excerpt g.js symbol=draw at={at}")).each_ref().map(String::as_str),
    );
    let page = site.write("g.js", "").built();
    assert_eq!(page.attributes("data-lines"), ["2-4", "2-6", "2-5", "2-5", "2-5", "2-6"]);
    assert_eq!(page.attributes("data-at"), names.map(|it| it.trim_matches('"')));
    page.shows("L2–4 · start").shows("L2–5 · Add the paddle");
}

#[test]
fn front_matter_sets_the_revision_of_excerpts_links_values_and_code() {
    let site = history();
    site.write("g.js", "export const speed = () => 7;\n")
        .commit("Seven")
        .git("tag seven")
        .write("g.js", BALL.replace('1', "9"));
    site.write("kaisetsu.toml", "source_pages = true\nrepository = \"https://github.com/o/r\"\n");
    let calculator = "[code]\nspeed = { file = \"g.js\", symbol = \"speed\", at = \"seven\" }\n[let]\nold = { file = \"g.js\", symbol = \"SPEED\" }\nnew = { file = \"g.js\", symbol = \"SPEED\", at = \".\" }\n[outputs]\nsum = \"100 * speed() + 10 * new + old\"";
    let body = format!(
        "[Draw](symbol:draw), [later](symbol:g.js?at=main~1#draw).\n\n```excerpt g.js lines=1\n```\n\n```excerpt g.js lines=1 at=.\n```\n\n```calc\n{calculator}\n```\n"
    );
    let page = site.write("content/a.md", format!("---\nat: start\n---\n{body}")).built();
    assert_eq!(page.code(), "const SPEED = 1;\nconst SPEED = 9;");
    let (start, later) = (site.try_git("rev-parse start").1, site.try_git("rev-parse main~1").1);
    page.shows("791")
        .has(&format!("source/@{}/g.js.html#L2-L4", &start[..10]))
        .has(&format!("/blob/{later}/g.js#L2-L6"));
    site.page(&format!("source/@{}/g.js.html", &start[..10]))
        .shows("SPEED = 1")
        .shows("Draw a ball")
        .has(&format!("/blob/{start}/g.js"));
    site.page("source/g.js.html").shows("SPEED = 9");
}

#[test]
fn after_a_rebase_only_the_steps_whose_shown_code_changed_stop() {
    let site = quoting(
        history(),
        &["excerpt g.js lines=4 at=\":/Add the paddle\"", "excerpt-diff commit=\":/Keep score\" context=0"],
    );
    site.passes("pin");
    mend_history(&site, "function", "// Draws.\nfunction");
    site.passes("check --strict --locked").says(&["excerpt-moved"]);
    mend_history(&site, "score()", "points()");
    site.fails("check")
        .says(&["excerpt-changed", "a.md:8:", "+  points();"])
        .omits("error[excerpt-changed]: the quoted code in `g.js`");
    site.passes("pin --accept=g.js");
    mend_history(&site, "paddle()", "bat()");
    site.fails("check").says(&["a.md:3:", "+ bat();"]).omits("a.md:8:");
}

#[test]
fn a_name_that_means_no_commit_or_several_lists_what_there_is() {
    for (at, parts) in [
        ("strat", &["revision-missing", "did you mean `start`?"][..]),
        ("\":/Add a paddle\"", &["revision-missing", "Add the paddle"]),
        ("\":/\"", &["revision-ambiguous", "Keep score", "Draw a ball"]),
        ("--output=written", &["revision-missing"]),
        ("@{upstream}", &["revision-missing"]),
        ("main:g.js", &["revision-missing"]),
    ] {
        let site = quoting(history(), &[&format!("excerpt g.js at={at}"), "excerpt g.js at=start"]);
        site.fails("build").says(parts).says(&["a.md:3:"]).omits("a.md:8:");
        assert!(!site.has("written"));
    }
}

#[test]
fn each_thing_that_a_revision_cannot_give_is_named_with_its_cure() {
    let site = history();
    std::os::unix::fs::symlink("g.js", site.path("link.js")).unwrap();
    site.write("new.js", "")
        .commit("More")
        .git(&format!("update-index --add --cacheinfo 160000,{},lib", "1".repeat(40)));
    site.git("commit -qm Submodule");
    for (excerpt, parts) in [
        ("new.js at=start", ["source-missing", "Draw a ball"]),
        ("link.js at=main", ["symbolic link", "`g.js`"]),
        ("lib/a.js at=main", ["submodule", "source_root"]),
        ("../site/g.js at=main", ["source-outside-root", "source_root"]),
    ] {
        site.write("content/a.md", format!("```excerpt {excerpt}\n```\n")).fails("build").says(&parts);
    }
    site.write("content/a.md", "```excerpt g.js at=start\n```\n")
        .git("add -f content kaisetsu.toml")
        .git("commit -qm Site");
    site.git(&format!("clone -q --depth 1 file://{} ../clone", site.path("").display()));
    site.fails("build ../clone").says(&["shallow", "fetch-depth: 0"]);
    let output = site.command("build").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("git-missing"));
    std::fs::remove_dir_all(site.path(".git")).unwrap();
    site.fails("build").says(&["repository-missing"]);
    assert!(
        site.write("content/a.md", "```excerpt g.js\n```\n")
            .command("build")
            .env("PATH", "")
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn an_old_tree_is_confined_to_source_root_and_only_quoted_lines_are_published() {
    let site = Site::new();
    site.write("secret.js", "outside();\n").write("code/g.js", "shown();\nhidden();\n").commit("One");
    site.write("kaisetsu.toml", "source_root = \"code\"\n");
    let site = quoting(site, &["excerpt g.js lines=1 at=main"]);
    let before = site.files(".git");
    site.built().shows("shown()");
    assert!(site.files("public").values().all(|file| !String::from_utf8_lossy(file).contains("hidden()")));
    let site = quoting(site, &["excerpt-diff commit=main"]);
    site.built().shows("hidden()").lacks("outside").lacks("secret");
    assert!(site.files(".git") == before);
}

#[test]
fn a_mistyped_revision_in_front_matter_is_an_error_even_for_a_pinned_chapter() {
    let site = Site::with_chapter("```excerpt g.js\n```\n");
    site.write("g.js", BALL).commit("Start").git("tag v1").passes("pin");
    for at in ["v11", "[v1]"] {
        site.write("content/a.md", format!("---\nat: {at}\n---\n```excerpt g.js\n```\n"));
        site.fails("build").says(&["error[", "content/a.md:2:"]);
    }
}

#[test]
fn a_subject_is_read_in_its_commit_s_encoding() {
    let site = Site::with_chapter("```excerpt g.js at=\":/Café\"\n```\n");
    site.write("g.js", BALL).commit("Start").write("../message", b"Caf\xe9 au lait\n");
    site.git("-c i18n.commitEncoding=ISO-8859-1 commit -q --allow-empty -F ../message")
        .built()
        .shows("Café au lait");
}
