//! Diffs of several files. Takes the chapters, and replaces each `excerpt-diff` of a commit or of folders
//! with one excerpt for each changed file.
//!
//! This runs between parsing and the review, since only the sources can say how many files there are.

mod notes;
mod patch;

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, shorten};
use crate::base::site_path;
use crate::chapters::parse::{Node, ParsedChapter, ParsedEdition, Scope};
use crate::sources::excerpt::{Excerpt, ExcerptBlock, Finished, Mark, Request, file_diff};
use crate::sources::files::{FileChange, Folder, Sources, Unshown, compare};

/// How many unchanged lines stay unfolded around a change, unless the fence says.
const CONTEXT: usize = 3;

pub fn expand(parsed_editions: &mut [ParsedEdition], scope: Scope, sources: &Sources, report: &Report) {
    let chapters = parsed_editions.par_iter_mut().flat_map(|edition| &mut edition.chapters);
    chapters
        .filter(|it| scope.includes(it))
        .filter_map(Arc::get_mut)
        .for_each(|chapter| expand_chapter(chapter, sources, report));
}

fn expand_chapter(chapter: &mut ParsedChapter, sources: &Sources, report: &Report) {
    for index in 0..chapter.excerpts.len() {
        let block = &chapter.excerpts[index];
        let files = changed_files(block, sources).transpose();
        match files.map(|files| finish(block, files?, sources.cache, report)) {
            None => {}
            Some(Ok(finished)) => put_in(chapter, index, finished),
            Some(Err(problem)) => {
                report.add(problem);
                chapter.excerpts[index].finished = Some(Finished::default());
            }
        }
    }
}

/// The two sides that were compared, and what differs between them.
struct Compared<'a> {
    sources: [Option<Sources<'a>>; 2],
    folders: [String; 2],
    /// Each side's revision, as the caption names it.
    labels: [Option<String>; 2],
    files: Vec<FileChange>,
}

/// `None` unless the block is a diff of a commit or of folders.
fn changed_files<'a>(
    block: &ExcerptBlock,
    sources: &Sources<'a>,
) -> Result<Option<Compared<'a>>, Diagnostic> {
    let (request, label) = (&block.quote, Request::revision);
    let (sides, folders, labels) = match (&block.commit_paths, &block.before) {
        (Some(_), _) => {
            let after = sources.at(request.at.as_ref())?;
            let before = after.before_its_commit().map_err(|problem| problem.at(&request.path.place))?;
            ([before, Some(after)], Default::default(), [None, label(request)])
        }
        (None, Some(before)) if is_folder(before, sources) || is_folder(request, sources) => {
            let open = |side: &Request| match sources.at(side.at.as_ref())? {
                view if is_folder(side, sources) => Ok(Some(view)),
                _ => Err(invalid(
                    format!(
                        "`{}` is no folder, and the other side of this diff is",
                        shorten(&side.path.value)
                    ),
                    side,
                )
                .hint("give both sides a folder and no selector, or both a file")),
            };
            let folders = [before, request].map(|side| site_path::join("", &side.path.value));
            ([open(before)?, open(request)?], folders, [label(before), label(request)])
        }
        _ => return Ok(None),
    };
    let paths: Vec<_> = block
        .commit_paths
        .iter()
        .flatten()
        .map(|it| site_path::composed(&site_path::join("", &it.value)))
        .collect();
    let is_below = |name: &str, path: &String| {
        path.is_empty() || name.strip_prefix(path).is_some_and(|it| it.is_empty() || it.starts_with('/'))
    };
    let both = [0, 1].map(|side| Folder { sources: sides[side].as_ref(), path: &folders[side] });
    // Compare all files if the limit allows, since a rename is found only by looking at both its names.
    let all = compare(both, &|_| true, &request.place);
    let mut files = all.or_else(|problem| match paths.is_empty() {
        true => Err(problem),
        false => compare(both, &|name| paths.iter().any(|path| is_below(name, path)), &request.place),
    })?;
    let position =
        |file: &FileChange| paths.iter().position(|path| file.sides().any(|side| is_below(&side.name, path)));
    for (written, path) in block.commit_paths.iter().flatten().zip(&paths) {
        if !files.iter().flat_map(FileChange::sides).any(|side| is_below(&side.name, path)) {
            let problem = Diagnostic::error(
                "diff-empty",
                format!("this commit does not change `{}`", shorten(&written.value)),
            );
            return Err(problem
                .at(&written.place)
                .hint(did_you_mean(path, files.iter().map(|it| &*it.latest().name))));
        }
    }
    files.retain(|file| paths.is_empty() || position(file).is_some());
    files.sort_by_key(position);
    files.iter_mut().for_each(|file| withhold_if_hidden(file, &paths, &sides));
    Ok(Some(Compared { sources: sides, folders, labels, files }))
}

/// Takes the text out of a file with a hidden name, such as `.env` or `.aws/config`, unless one of the fence's
/// `paths` spells that name out.
fn withhold_if_hidden(file: &mut FileChange, paths: &[String], sides: &[Option<Sources>; 2]) {
    let is_named = |name: &str| {
        let rests = paths.iter().filter_map(|path| name.strip_prefix(path));
        rests.filter(|rest| rest.is_empty() || rest.starts_with('/')).any(|rest| !site_path::is_hidden(rest))
    };
    if file.sides().all(|side| !site_path::is_hidden(&side.name) || is_named(&side.name)) {
        return;
    }
    for (version, sources) in [&mut file.before, &mut file.after].into_iter().zip(sides) {
        if let (Some(version), Some(sources)) = (version, sources) {
            version.source = sources.stand_in(&version.source.path);
            // A hash in the lock would let anyone test guesses at a short secret.
            (version.unshown, version.hash) = (Some(Unshown::Hidden), "hidden".into());
        }
    }
}

fn is_folder(request: &Request, sources: &Sources) -> bool {
    request.selector.to_string().is_empty()
        && sources.at(request.at.as_ref()).is_ok_and(|view| view.is_folder(&request.path.value))
}

fn finish(
    block: &ExcerptBlock,
    compared: Compared,
    cache: &Cache,
    report: &Report,
) -> Result<Vec<Finished>, Diagnostic> {
    let Compared { sources, folders, labels, files } = compared;
    if files.is_empty() {
        return Err(Diagnostic::error("diff-empty", "no file below `source_root` differs in this change")
            .at(&block.quote.place)
            .hint("check the revision or the folders; on the disk, line endings and file modes count as no change"));
    }
    if let Some(mark) =
        block.marks.iter().find_map(|mark| if let Mark::Numbers(it) = mark { Some(it) } else { None })
    {
        return Err(Diagnostic::error(
            "excerpt-invalid",
            "a diff of a commit or of folders takes no numbered mark",
        )
        .at(&mark.place)
        .hint("name the line by its text: `mark=\"let width\"`"));
    }
    let excerpt = |file: &FileChange| {
        let absent = |side: usize| {
            let view = sources[side].as_ref().or(sources[1].as_ref()).expect("the later side has sources");
            view.stand_in(&site_path::join(&folders[side], &file.latest().name))
        };
        file_diff(file, absent, &labels, block.language)
    };
    let mut excerpts: Vec<_> = files.iter().map(excerpt).collect();
    let folded = |mut excerpts: Vec<Excerpt>| {
        excerpts.iter_mut().for_each(|excerpt| excerpt.fold(block.context.unwrap_or(CONTEXT), cache));
        excerpts
    };
    // Make the patch before placing notes. A note unfolds its line, and adding one must not count as a
    // change.
    let mut patch = Some(patch::of(block, &files, &folded(excerpts.clone())));
    notes::place(block, &mut excerpts, report);
    excerpts[0].title = block.title.clone();
    excerpts[1..].iter_mut().for_each(|excerpt| excerpt.continues = true);
    let excerpts = folded(excerpts);
    Ok(excerpts.into_iter().map(|excerpt| Finished { excerpt: Some(excerpt), patch: patch.take() }).collect())
}

/// Puts a diff's files into the chapter. The first takes the fence's entry in `chapter.excerpts` and the
/// others are appended, so that no index changes.
fn put_in(chapter: &mut ParsedChapter, index: usize, finished: Vec<Finished>) {
    let (mut finished, start) = (finished.into_iter(), chapter.excerpts.len());
    chapter.excerpts[index].finished = finished.next();
    let request = chapter.excerpts[index].quote.clone();
    chapter
        .excerpts
        .extend(finished.map(|it| ExcerptBlock { finished: Some(it), ..ExcerptBlock::new(request.clone()) }));
    for nodes in [&mut chapter.body].into_iter().chain(chapter.footnotes.iter_mut().map(|it| &mut it.content))
    {
        if let Some(at) = nodes.iter().position(|node| matches!(node, Node::Excerpt(it) if *it == index)) {
            nodes.splice(at + 1..at + 1, (start..chapter.excerpts.len()).map(Node::Excerpt));
        }
    }
}

fn invalid(message: String, request: &Request) -> Diagnostic {
    Diagnostic::error("excerpt-invalid", message).at(&request.path.place)
}
