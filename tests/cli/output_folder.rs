use crate::driver::Site;

const MANIFEST: &str = "public/.kaisetsu-manifest.json";

fn built() -> Site {
    let site = Site::with_chapter("# A\n");
    site.write("content/x/b.md", "# B\n").built();
    site
}

#[test]
fn a_folder_that_is_not_ours_or_holds_an_input_is_refused() {
    let site = built();
    site.write("notes/keep.txt", "mine");
    let before = site.files("");
    for out in ["notes", "notes/keep.txt", "content", "content/new", "static", ".", "..", "new/../content"] {
        site.fails(&format!("build --out {out}")).says(&["output-refused"]);
    }
    assert!(site.files("") == before);
    site.write("content/a.md", "```excerpt public/a.html\n```\n").fails("build").says(&["the site reads"]);
}

#[test]
fn a_rebuild_removes_its_own_old_files_and_nothing_else() {
    let site = built();
    site.write("public/CNAME", "mine").remove("content/x/b.md").built();
    assert!(site.has("public/CNAME") && !site.has("public/x"));
    site.write("content/CNAME", "other").fails("build").says(&["CNAME", "did not put"]);
    assert_eq!(site.read("public/CNAME"), "mine");
}

#[test]
fn an_error_or_a_strict_warning_leaves_the_old_output_whole() {
    let site = built();
    let before = site.files("public");
    site.write("content/a.md", "# New\n\n```excerpt gone.js\n```\n").fails("build");
    site.write("content/a.md", "# New\n\n[x](gone.md)\n").fails("build --strict");
    assert!(site.files("public") == before);
}

#[test]
fn only_files_that_changed_are_written() {
    let site = built();
    site.passes("build").says(&["(0 of "]);
    let modified = || site.path("public/x/b.html").metadata().unwrap().modified().unwrap();
    let before = modified();
    site.write("content/a.md", "# A\n\nMore.\n").built().shows("More.");
    assert_eq!(modified(), before);
}

#[test]
fn a_file_may_become_a_folder_and_back() {
    let site = built();
    site.write("content/data", "1").built();
    site.remove("content/data").write("content/data/inner", "2").built();
    std::fs::remove_dir_all(site.path("content/data")).unwrap();
    site.write("content/data", "3").built();
    assert_eq!(site.read("public/data"), "3");
}

#[test]
fn two_inputs_for_one_path_are_an_error_in_any_letter_case() {
    for (first, second) in [
        ("content/x/index.md", "content/x/README.md"),
        ("content/x/c.md", "static/X/C.html"),
        ("static/y", "content/y/c.md"),
        ("static/D/c.txt", "content/d/e.md"),
    ] {
        built().write(first, "# 1\n").write(second, "# 2\n").fails("check").says(&[
            "output-collision",
            first,
            second,
        ]);
    }
}

#[test]
fn a_manifest_of_version_1_opens_and_a_tampered_one_deletes_nothing() {
    let site = built();
    site.write("keep.txt", "mine");
    for listed in
        ["../keep.txt", &site.path("keep.txt").display().to_string().replace('\\', "/"), "x/../../keep.txt"]
    {
        site.write(MANIFEST, format!(r#"{{"version": 1, "files": ["{listed}"]}}"#))
            .fails("build")
            .says(&["manifest-invalid"]);
    }
    assert!(site.has("keep.txt"));
    site.write("public/old.html", "").write(MANIFEST, r#"{"version": 1, "files": ["old.html"]}"#).built();
    assert!(!site.has("public/old.html"));
}

#[cfg(unix)]
#[test]
fn links_neither_lead_out_of_the_output_nor_loop() {
    use std::os::unix::fs::symlink;
    let site = built();
    site.write("mine/keep.txt", "mine").write(MANIFEST, r#"{"version": 1, "files": ["door/keep.txt"]}"#);
    symlink(site.path("mine"), site.path("public/door")).unwrap();
    site.fails("build").says(&["a link"]);
    assert!(site.has("mine/keep.txt"));
    symlink("..", site.path("content/x/again")).unwrap();
    site.fails("check").says(&["content/x/again", "loop"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_output_whole() {
    let site = built();
    let before = site.files("public");
    site.write("content/a.md", "# New\n").write("content/large.bin", vec![0; 1 << 20]);
    let script = format!("trap '' XFSZ; ulimit -f 512; exec '{}' build", env!("CARGO_BIN_EXE_kaisetsu"));
    let output =
        std::process::Command::new("sh").args(["-c", &script]).current_dir(site.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("free some space"), "{output:?}");
    assert!(site.files("public") == before);
    site.built().shows("New");
}

#[test]
fn builds_that_race_or_are_killed_end_in_the_bytes_of_a_clean_one() {
    let site = built();
    for round in 0..6 {
        for page in 0..40 {
            site.write(&format!("content/p{}.md", page + round * 10), format!("# Page {round}\n"));
        }
        let start = || site.command("build").stderr(std::process::Stdio::null()).spawn().unwrap();
        let (mut killed, mut first, mut second) = (start(), start(), start());
        std::thread::sleep(std::time::Duration::from_millis(round * round * 8));
        killed.kill().and_then(|()| killed.wait()).unwrap();
        assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    }
    site.passes("build");
    site.passes("build --out clean");
    assert!(site.files("public") == site.files("clean"));
}

#[cfg(unix)]
#[test]
fn an_unwritable_folder_is_found_before_anything_changes() {
    use std::os::unix::fs::{PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    const NOBODY: u32 = 65534;
    let site = built();
    site.write("content/gone.md", "# Gone\n").built();
    let before = site.files("public");
    site.write("content/a.md", "# New\n").write("content/x/y/c.md", "# New\n").remove("content/gone.md");
    // The build runs as another user, who may not be able to read the checkout, so copy the binary. Use `cp`:
    // a file that this process wrote could still be busy when it is run.
    let binary = site.path("../kaisetsu");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_kaisetsu")).arg(&binary).status().unwrap().success());
    // Root ignores permissions. If `chown` works then we are root, and the site now belongs to another user.
    let mut entries = walkdir::WalkDir::new(site.path("..")).into_iter().flatten();
    let is_root = entries.all(|entry| chown(entry.path(), Some(NOBODY), None).is_ok());
    let set_mode = |mode| std::fs::set_permissions(site.path("public/x"), PermissionsExt::from_mode(mode));
    set_mode(0o555).unwrap();
    let mut build = Command::new(binary);
    build.arg("build").current_dir(site.path(""));
    let output = if is_root { build.uid(NOBODY).output() } else { build.output() }.unwrap();
    set_mode(0o755).unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("public/x`"), "{output:?}");
    assert!(site.files("public") == before);
    site.built().shows("New");
}

#[test]
fn a_folder_in_the_way_of_a_file_is_found_before_anything_changes() {
    let site = built();
    site.write("content/data/inner", "").built();
    std::fs::remove_dir_all(site.path("content/data")).unwrap();
    site.write("content/data", "").write("public/data/mine", "");
    let before = site.files("public");
    site.write("content/a.md", "# New\n").fails("build").says(&["data`: a folder of that name"]);
    assert!(site.files("public") == before);
}

#[cfg(unix)]
#[test]
fn two_sites_take_turns_at_one_output_folder() {
    let site = Site::empty();
    for round in 0..4 {
        for page in 0..60 {
            site.write(&format!("s{}/content/p{page}.md", page % 2), format!("# Page {round}\n"));
        }
        let start = |name| site.command(&format!("build -q {name} --out out")).spawn().unwrap();
        assert_eq!(["s0", "s1"].map(start).map(|mut build| build.wait().unwrap().success()), [true; 2]);
        assert_ne!(site.has("out/p0.html"), site.has("out/p1.html"));
    }
}
