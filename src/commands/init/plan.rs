//! Plans a new site for `init`. Takes a folder, and returns the files to write, or why that folder will not
//! do.
//!
//! `site/` is the sample as it stands outside a repository. Inside one, its paths are rewritten.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::chapters::load::{LOCK_FILE, SETTINGS_FILE, load};
use crate::chapters::mdbook::BOOK_FILE;

const SAMPLE: &str = "sample/braking.js";
const WORKFLOW: &str = ".github/workflows/kaisetsu.yml";

/// Names that a site gives a meaning to. `init` refuses a folder that has one, with the reason beside it.
const TAKEN_OVER: &[(&str, &str)] = &[
    (BOOK_FILE, "has a book.toml, and `kaisetsu serve` takes an mdBook book as it is"),
    ("content", "has a `content` folder, and a site would publish all of it"),
    ("static", "has a `static` folder, and a site would publish all of it"),
    ("templates", "has a `templates` folder, which a site would take for its theme"),
    ("public", "has a `public` folder, which is where a site is built"),
];

pub struct NewSite {
    pub folder: PathBuf,
    /// None of them exists yet.
    pub files: Vec<(PathBuf, String)>,
    /// The top of the git repository that holds the folder.
    pub repository: Option<PathBuf>,
    pub workflow: Option<PathBuf>,
    /// The site exists already, so only the workflow is written.
    pub is_only_workflow: bool,
    /// The site is an mdBook book that names preprocessors.
    pub has_preprocessors: bool,
    /// The site only guards documents, so its workflow has nothing to publish.
    pub only_guards: bool,
}

/// `folder` is absolute and without links. It need not exist.
pub fn plan(folder: PathBuf, has_workflow: bool) -> Result<NewSite, Diagnostic> {
    let is_only_workflow =
        has_workflow && [SETTINGS_FILE, BOOK_FILE].iter().any(|name| exists(&folder.join(name)));
    if !is_only_workflow {
        refuse_occupied(&folder)?;
    }
    let repository = folder.ancestors().find(|above| above.join(".git").exists()).map(Path::to_path_buf);
    let top = repository.as_deref().unwrap_or(&folder);
    let way_down = site_path::relative_name(&folder, top);
    let way_up = vec![".."; way_down.split_terminator('/').count()].join("/");
    let or_here = |path: String| if path.is_empty() { ".".into() } else { path };
    let (way_down, way_up) = (or_here(way_down), or_here(way_up));

    let files = if is_only_workflow { Vec::new() } else { sample_files(&way_down, &way_up) };
    let mut files: Vec<_> = files.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    let book = std::fs::read_to_string(folder.join(BOOK_FILE)).unwrap_or_default();
    let has_preprocessors = book
        .trim_start_matches('\u{feff}')
        .parse::<toml::Table>()
        .is_ok_and(|it| it.contains_key("preprocessor"));
    let workflow = has_workflow.then(|| top.join(WORKFLOW));
    let only_guards = is_only_workflow && only_guards(&folder);
    let text = workflow_for(&way_down, exists(&folder.join(BOOK_FILE)), only_guards);
    files.extend(workflow.clone().map(|path| (path, text)));
    match files.iter().find(|(path, _)| exists(path)) {
        Some((path, _)) => Err(refusal(format!("`{}` already exists", path.display()))
            .hint("`init` overwrites nothing: move that file away, then run it again")),
        None => Ok(NewSite {
            folder,
            files,
            repository,
            workflow,
            is_only_workflow,
            has_preprocessors,
            only_guards,
        }),
    }
}

/// `way_down` is the path from the top of the repository to the site, and `way_up` the path back.
fn sample_files(way_down: &str, way_up: &str) -> Vec<(&'static str, String)> {
    let sample = site_path::join(way_down, SAMPLE);
    let settings = include_str!("site/kaisetsu.toml")
        .replace(&quoted(SAMPLE), &quoted(&globset::escape(&sample)))
        .replace("source_root = \".\"", &format!("source_root = {}", quoted(way_up)));
    let is_plain = sample.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    let written = if is_plain { sample.clone() } else { quoted(&sample) };
    // In the calculator, the path has quotation marks already.
    let parts = include_str!("site/content/index.md")
        .split(&*quoted(SAMPLE))
        .map(|it| it.replace(SAMPLE, &written))
        .collect::<Vec<_>>();
    let chapter = parts.join(&quoted(&sample));
    vec![
        (SETTINGS_FILE, settings),
        ("content/SUMMARY.md", include_str!("site/content/SUMMARY.md").into()),
        ("content/index.md", chapter),
        ("content/next.md", include_str!("site/content/next.md").into()),
        (SAMPLE, include_str!("site/sample/braking.js").into()),
    ]
}

fn refuse_occupied(folder: &Path) -> Result<(), Diagnostic> {
    let refuse = |why: &str, hint: &str| Err(refusal(format!("`{}` {why}", folder.display())).hint(hint));
    if folder.exists() && !folder.is_dir() {
        return refuse("is a file", "name a folder for the site");
    }
    if let Some(name) = [SETTINGS_FILE, LOCK_FILE].into_iter().find(|name| exists(&folder.join(name))) {
        let hint = "preview that site with `kaisetsu serve`, or name another folder for a new one";
        return refuse(&format!("already has a {name}"), hint);
    }
    let is_empty_folder = |path: &Path| path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    match TAKEN_OVER
        .iter()
        .find(|(name, _)| exists(&folder.join(name)) && !is_empty_folder(&folder.join(name)))
    {
        Some((_, why)) => refuse(why, "give a new site a subfolder of its own: `kaisetsu init walkthrough`"),
        None => Ok(()),
    }
}

fn only_guards(folder: &Path) -> bool {
    let site = Disk::open(folder).ok().and_then(|disk| load(&disk, &Report::default()));
    site.is_some_and(|site| site.editions[0].chapters.is_empty() && !site.settings.guard.patterns.is_empty())
}

fn workflow_for(site_folder: &str, is_book: bool, only_guards: bool) -> String {
    let flags = if is_book { "--locked --preprocess" } else { "--locked" };
    let mut workflow =
        include_str!("github-pages.yml").replace("--strict --locked", &format!("--strict {flags}"));
    if only_guards {
        let [start, end] = ["name: Kaisetsu", "      - name: Run the commands"]
            .map(|line| workflow.find(line).expect("the workflow has this line"));
        workflow = format!("# Checks the guarded documents in each pull request.\n{}", &workflow[start..end]);
    }
    workflow.replace("SITE: \".\"", &format!("SITE: {}", quoted(site_folder)))
}

/// A JSON string means the same in TOML, in YAML and on a fence's first line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Also true of a link that leads nowhere.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn refusal(why: String) -> Diagnostic {
    Diagnostic::error("init-refused", why)
}
