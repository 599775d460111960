//! Changes the copy of the crate. Takes what a calculator wants, and writes the export, the probes and the glue into
//! it. Takes the compiler's errors too, and gives up what it objects to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use kaisetsu_calc::trace::Outline;
use tree_sitter::Node;

use super::additions::Additions;
use super::cargo::Error;
use super::crates::{Crates, folder_of};
use super::entry::Entry;
use super::inputs::name_from;
use super::mirror::{Ignored, Mirror};
use super::shim::GLUE;
use super::wanted::Wanted;
use super::{fields, probes, syntax};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Text;
use crate::figures::runners::content_hash;
use crate::sources::files::Source;

const GLUE_FILES: [(&str, &str); 7] = [
    ("lib.rs", include_str!("glue/lib.rs")),
    ("arguments.rs", include_str!("glue/arguments.rs")),
    ("frame.rs", include_str!("glue/frame.rs")),
    ("json.rs", include_str!("glue/json.rs")),
    ("show.rs", include_str!("glue/show.rs")),
    ("text.rs", include_str!("glue/text.rs")),
    ("trace.rs", include_str!("glue/trace.rs")),
];

pub struct Edited {
    /// By the name that the compiler's errors have, which starts at `source_root`.
    files: BTreeMap<String, File>,
    pub traces: BTreeMap<String, Outline>,
}

struct File {
    original: PathBuf,
    text: String,
    additions: Additions,
}

impl Edited {
    /// `path_of` says where a source is.
    pub fn new(
        wanted: &Wanted,
        entry: &Entry,
        crates: &Crates,
        root: &Path,
        path_of: &dyn Fn(&Source) -> PathBuf,
        mirror: &mut Mirror,
    ) -> Result<Self, Diagnostic> {
        // The offsets are those of the text that was read before the copy was made, so that is what we compile.
        for source in wanted.files() {
            let (original, text) = (path_of(source), source.text.body.as_bytes());
            mirror.add(&original, Ignored::Taken)?;
            mirror.write(&original, text)?;
            mirror.files.entry(original).and_modify(|copied| copied.hash = content_hash(text));
        }
        let folders: Vec<_> = crates.linked.iter().map(folder_of).collect();
        let is_linked = |file: &&PathBuf| {
            file.extension().is_some_and(|it| it == "rs")
                && folders.iter().any(|folder| file.starts_with(folder))
        };
        let quoted = wanted.files().map(|it| path_of(it));
        let read = |original: PathBuf| {
            let text = Text::new("", &mirror.text(&original)?).body.clone();
            Some((name_from(root, &original), File { original, text, additions: Additions::default() }))
        };
        let all = mirror.files.keys().filter(is_linked).cloned().chain(quoted);
        let (mut files, mut traces) = (all.filter_map(read).collect::<BTreeMap<_, _>>(), BTreeMap::new());

        for File { original, text, additions } in files.values_mut() {
            let traced = wanted.traced.iter().find(|it| path_of(&it.source) == *original);
            if traced.is_some() || ["struct", "enum", "used"].iter().any(|word| text.contains(word)) {
                syntax::with_tree(text, |root| {
                    fields::add(root, text, additions);
                    release_statics(root, text, additions);
                    if let Some(traced) = traced {
                        let path = &traced.source.path;
                        let index = wanted.files().take_while(|it| it.path != *path).count();
                        traces.insert(path.clone(), probes::add(root, traced, index, additions));
                    }
                });
            }
            if *original == path_of(&wanted.source) {
                let export = additions.start_required();
                additions.insert(export, entry.offset, &entry.code);
            }
        }
        files.retain(|_, file| !file.additions.is_empty());
        add_glue(crates, !traces.is_empty(), mirror)?;
        Ok(Self { files, traces })
    }

    pub fn write(&mut self, mirror: &Mirror) -> Result<(), Diagnostic> {
        self.files
            .values_mut()
            .try_for_each(|it| mirror.write(&it.original, it.additions.apply(&it.text).as_bytes()))
    }

    pub fn is_in_export(&self, error: &Error) -> bool {
        let first = error.spans.first();
        first.is_some_and(|(name, span)| {
            self.files.get(name).is_some_and(|it| it.additions.is_required_at(span))
        })
    }

    /// Takes out what may have caused the errors. False if nothing is left that could have.
    pub fn give_way(&mut self, errors: &[Error]) -> bool {
        let mut has_changed = false;
        for error in errors.iter().filter(|error| !error.spans.is_empty()) {
            let (start, is_moved) = (error.spans[0].1.start, matches!(&*error.code, "E0381" | "E0382"));
            // If a probe is not the error itself but what it points at, then that probe has kept a borrow alive.
            has_changed |= error.spans.iter().enumerate().any(|(index, (name, span))| {
                let onwards = (is_moved || index > 0).then_some(start);
                self.files.get_mut(name).is_some_and(|it| it.additions.take_out_at(span, onwards))
            });
        }
        // The other errors may only have followed from those.
        let mut each = |take_out: &dyn Fn(&mut Additions, &std::ops::Range<usize>) -> bool| {
            let spans = errors.iter().filter_map(|error| error.spans.first());
            spans
                .filter(|(name, span)| {
                    self.files.get_mut(name).is_some_and(|it| take_out(&mut it.additions, span))
                })
                .count()
                > 0
        };
        has_changed || each(&Additions::take_out_around) || self.take_out_all()
    }

    pub fn take_out_all(&mut self) -> bool {
        self.files.values_mut().map(|it| it.additions.take_out_all()).filter(|had_some| *had_some).count() > 0
    }
}

/// Writes the glue into the workspace, and makes each linked package depend on it.
fn add_glue(crates: &Crates, is_traced: bool, mirror: &Mirror) -> Result<(), Diagnostic> {
    let folder = crates.workspace.join(".kaisetsu-glue");
    let features = if is_traced { "'trace'" } else { "" };
    let manifest = format!(
        "[package]\nname = '{GLUE}'\nversion = '0.0.0'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n\
         [features]\ntrace = []\ndefault = [{features}]\n"
    );
    for (name, text) in GLUE_FILES.into_iter().chain([("Cargo.toml", manifest.as_str())]) {
        mirror.write(&folder.join(name), text.as_bytes())?;
    }
    for package in &crates.linked {
        let file = package.manifest_path.as_std_path();
        let mut manifest: toml::Table =
            mirror.text(file).and_then(|text| text.parse().ok()).unwrap_or_default();
        let path = name_from(folder_of(package), &folder);
        if let toml::Value::Table(all) = manifest.entry("dependencies").or_insert(toml::Table::new().into()) {
            all.insert(GLUE.into(), toml::toml! { path = path }.into());
        }
        mirror.write(file, manifest.to_string().as_bytes())?;
    }
    Ok(())
}

/// `#[used]` keeps a static that nothing reads, such as a licence key, and the page would publish it. With a
/// `link_section` it is a way to register something at start-up, and stays.
fn release_statics(root: Node, text: &str, additions: &mut Additions) {
    for item in syntax::descendants(root).into_iter().filter(|it| it.kind() == "static_item") {
        let attributes: Vec<_> =
            syntax::attributes(item).map(|it| (it, syntax::on_one_line(it, text))).collect();
        if let Some((used, _)) = attributes.iter().find(|(_, words)| words == "# [ used ]")
            && !attributes.iter().any(|(_, words)| words.contains("link_section"))
        {
            let addition = additions.start_required();
            additions.replace(addition, used.byte_range(), "");
        }
    }
}
