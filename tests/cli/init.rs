//! `init`: a site that works at once, and no harm to the folder that it is put in.

use crate::driver::Site;

#[cfg(unix)]
fn git(site: &Site, arguments: &str) -> String {
    let output = std::process::Command::new("git")
        .args(arguments.split(' '))
        .current_dir(site.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Under Wine there is no git, and `init` only looks for the folder.
fn repository() -> Site {
    let site = Site::empty();
    #[cfg(unix)]
    git(&site, "init");
    std::fs::create_dir_all(site.path(".git")).unwrap();
    site
}

#[test]
fn the_sample_is_pinned_and_builds_strictly_with_a_note_and_a_calculator() {
    let site = Site::empty();
    site.passes("init").says(&["kaisetsu serve"]).omits("cd ");
    site.passes("pin").says(&["1 excerpt and 1 figure: no change"]);
    site.passes("build --strict").omits("notice");
    let page = site.page("index.html");
    assert!(page.code().contains("function stoppingDistance"));
    page.shows("The speed is squared").shows("At 80 km/h the car needs 62 m").has("data-calc=");
    assert!(site.has("public/source/sample/braking.js.html") && !site.has(".github"));
}

#[test]
fn the_sample_does_what_its_second_chapter_says() {
    let site = Site::empty();
    site.passes("init");
    site.replace("sample/braking.js", "= 1.2", "= 2").replace("sample/braking.js", "/**", "\n\n/**");
    site.passes("build");
    site.page("index.html").shows("the car needs 80 m").has("data-lines=\"8-21\"");
    site.replace("sample/braking.js", "thinking + braking", "braking");
    site.fails("build").says(&["excerpt-changed", "figure-changed"]);
    site.passes("pin --accept");
    site.passes("build --strict");
    site.page("index.html").shows("the car needs 35 m");
}

#[cfg(unix)]
#[test]
fn in_a_repository_any_file_can_be_quoted_but_only_the_sample_is_published_whole() {
    let site = repository();
    site.write("src/own.rs", "fn own() {}\n");
    site.passes("init docs/tour").says(&["cd docs/tour"]);
    assert!(site.read("docs/tour/kaisetsu.toml").contains("source_root = \"../..\""));
    site.write("docs/tour/content/next.md", "# Own\n\n```excerpt src/own.rs\n```\n").passes("pin docs/tour");
    site.passes("build docs/tour --strict").says(&["1 file whole: docs/tour/sample/braking.js"]);
    let untracked = git(&site, "status --porcelain --untracked-files=all");
    assert!(untracked.contains("docs/tour/kaisetsu.lock"));
    assert!(!untracked.contains("public") && !untracked.contains(".kaisetsu/"), "{untracked}");
}

#[test]
fn the_folder_may_have_any_name() {
    for name in ["my notes", "解説", "[a]{b}", "it's #1", "a=b", "@2"] {
        let site = repository();
        for command in ["init", "build --strict"] {
            let output = site.command(command).arg(name).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{name}: {said}");
            assert!(command == "init" || said.contains("1 file whole"), "{name}: {said}");
        }
    }
}

#[test]
fn the_workflow_goes_to_the_top_of_the_repository_and_names_the_site() {
    let site = repository();
    site.passes("init docs/tour --github-pages").says(&["KAISETSU_GIT", "Settings > Pages"]);
    assert!(site.read(".github/workflows/kaisetsu.yml").contains("SITE: \"docs/tour\""));

    let site = Site::empty();
    site.passes("init tour --github-pages");
    assert!(site.read("tour/.github/workflows/kaisetsu.yml").contains("SITE: \".\""));
}

#[test]
fn a_site_that_exists_gains_the_workflow_alone() {
    let site = repository();
    site.passes("init tour");
    let before = site.write("tour/content/index.md", "mine").files("tour");
    site.passes("init tour --github-pages").says(&["KAISETSU_GIT"]);
    assert!(site.has(".github/workflows/kaisetsu.yml") && site.files("tour") == before);
}

#[test]
fn a_site_that_only_guards_gets_a_workflow_that_only_checks() {
    let site = repository();
    site.write("kaisetsu.toml", "guard = ['README.md']\n").write("README.md", "# A\n");
    site.passes("init --github-pages").says(&["only checks", "kaisetsu pin"]).omits("Settings > Pages");
    let workflow = site.read(".github/workflows/kaisetsu.yml");
    assert!(workflow.ends_with("check --strict --locked --github -- \"$SITE\"\n"), "{workflow}");
    assert!(!workflow.to_lowercase().contains("pages"), "{workflow}");
}

#[test]
fn writes_nothing_when_anything_is_in_the_way() {
    let subfolder = "kaisetsu init walkthrough";
    for (file, advice) in [
        ("kaisetsu.toml", "kaisetsu serve"),
        ("kaisetsu.lock", "kaisetsu serve"),
        ("sample/braking.js", "overwrites nothing"),
        (".github/workflows/kaisetsu.yml", "overwrites nothing"),
        ("sample", "cannot write"),
        ("content/post.md", subfolder),
        ("static/app.js", subfolder),
        ("templates/base.html", subfolder),
        ("public/index.html", subfolder),
        ("book.toml", subfolder),
    ] {
        let site = repository();
        let before = site.write(file, "mine").files("");
        let commands: &[&str] = match file {
            ".github/workflows/kaisetsu.yml" => &["init --github-pages"],
            // A site that exists may gain the workflow.
            "kaisetsu.toml" | "book.toml" => &["init"],
            _ => &["init", "init --github-pages"],
        };
        for command in commands {
            site.fails(command).says(&[file.split('/').next().unwrap(), advice]);
            assert_eq!(site.files(""), before, "{file}");
        }
    }
}

#[test]
fn a_file_is_not_a_folder_for_a_site() {
    Site::empty().write("notes", "mine").fails("init notes").says(&["is a file"]);
}

#[test]
fn an_existing_gitignore_keeps_its_lines_and_gains_at_most_one() {
    for (before, after) in [
        ("target", "target\n/public/\n"),
        ("a\r\nb\r\n", "a\r\nb\r\n/public/\r\n"),
        ("public/\n", "public/\n"),
    ] {
        let site = repository();
        site.write(".gitignore", before).passes("init");
        assert_eq!(site.read(".gitignore"), after);
    }
}

/// Runs the workflow's own script, with functions that stand in for the network and the compiler.
#[cfg(unix)]
#[test]
fn the_workflow_takes_a_released_binary_or_else_compiles() {
    let site = repository();
    site.passes("init tour --github-pages");
    let workflow = site.read(".github/workflows/kaisetsu.yml");
    let script = workflow.split_once("run: |\n").unwrap().1.split_once("- name:").unwrap().0;
    let install = |tag: &str, download: &str| {
        let stand_ins = format!("curl() {{ echo \"$@\"; {download}; }}; cargo() {{ echo cargo \"$@\"; }}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-ec", &format!("{stand_ins}\n{script}")]).current_dir(site.path(""));
        shell.envs([("KAISETSU_GIT", "https://example.org/k.git"), ("KAISETSU_TAG", tag)]);
        let output = shell.envs([("RUNNER_TEMP", "temp"), ("GITHUB_PATH", "path")]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    site.write("kaisetsu", "binary").write("temp/.keep", "");
    let said = install("v2", "false");
    assert!(
        said.contains("k/releases/download/v2/kaisetsu-") && said.contains("k.git --tag v2 kaisetsu"),
        "{said}"
    );
    let said = install("", "tar -czf temp/kaisetsu.tar.gz kaisetsu");
    assert!(said.contains("k/releases/latest/download/kaisetsu-") && !said.contains("cargo"), "{said}");
    assert_eq!([site.read("temp/kaisetsu"), site.read("path")], ["binary", "temp\n"]);
}
