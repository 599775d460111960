//! The files of the search index. What they find is tested in the browser.

use crate::driver::Site;

#[test]
fn search_can_be_turned_off() {
    let site = Site::with_chapter("# A\n");
    site.built().has("type=\"search\"");
    assert!(site.has("public/search-index/entry.js"));

    site.write("kaisetsu.toml", "search = false\n");
    site.built().lacks("type=\"search\"");
    assert!(site.files("public/search-index").is_empty());
}

#[test]
fn the_index_is_the_same_on_any_number_of_threads() {
    let site = Site::new();
    for number in 0..7 {
        site.write(
            &format!("content/{number}.md"),
            format!("# Page {number}\n\nCommon words, 時間{number}\n"),
        );
    }
    let index_on = |threads: &str| {
        assert!(site.command("build").env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        site.files("public/search-index")
    };
    let alone = index_on("1");
    assert!(alone.len() > 7);
    assert_eq!(index_on("3"), alone);
}
