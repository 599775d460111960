//! Resolves links and images. Takes each URL as written, and returns the file and fragment that it leads to,
//! or warns that it is broken.

use std::collections::HashMap;

use rayon::prelude::*;

use super::symbol_links::symbol_target;
use super::{Chapter, Edition, Site, Target};
use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, nearest, shorten};
use crate::base::site_path;
use crate::base::text::Written;
use crate::chapters::parse::Scope;
use crate::sources::files::{Source, Sources};

/// Pages that rendering makes for each edition.
const GENERATED: [&str; 4] = ["index.html", "print.html", "contents.html", "404.html"];

pub fn resolve_links(site: &mut Site, scope: Scope, sources: &Sources, report: &Report) {
    let map = Map::of(site);
    for (from, to) in &site.settings.redirects {
        report.keep(map.check_redirect(from, to));
    }
    let resolve_chapter = |edition: &Edition, chapter: &Chapter| -> Vec<Target> {
        let target = |link: &Written<String>| {
            let target = match link.value.strip_prefix("symbol:") {
                Some(symbol) => symbol_target(symbol, &link.place, chapter, sources),
                None => map.target(&link.value, edition, chapter),
            };
            let target = target.map_err(|problem| problem.into_warning().at(&link.place));
            report.keep(target).unwrap_or_else(|| unresolved(&link.value))
        };
        chapter.parsed.links.iter().map(target).collect()
    };
    let resolve_edition = |edition: &Edition| -> Vec<_> {
        let chapters = edition.chapters.par_iter().filter(|chapter| scope.includes(&chapter.parsed));
        chapters.map(|chapter| resolve_chapter(edition, chapter)).collect()
    };
    let links: Vec<_> = site.editions.iter().map(resolve_edition).collect();
    let chapters = site.editions.iter_mut().flat_map(|edition| &mut edition.chapters);
    let chapters = chapters.filter(|chapter| scope.includes(&chapter.parsed));
    for (chapter, links) in chapters.zip(links.into_iter().flatten()) {
        chapter.links = links;
    }
}

/// What to write for a broken link. It may lead to a page of another site, so `.md` still becomes `.html`.
fn unresolved(url: &str) -> Target {
    let (path, rest) = site_path::split_url(url);
    Target::Verbatim(match path {
        _ if url.starts_with("symbol:") => "#".into(),
        _ if site_path::is_markdown(path) => site_path::page_of(path) + rest,
        _ => url.into(),
    })
}

enum Destination<'a> {
    Chapter(&'a Chapter),
    Source(&'a Source),
    /// Its fragments are not known.
    Other,
}

struct Map<'a> {
    /// Keyed by `site_path::composed` of the output path. The value has that path as the output spells it.
    files: HashMap<String, (String, Destination<'a>)>,
    paths: Vec<String>,
    /// The path of `base_url`.
    base: String,
}

impl<'a> Map<'a> {
    fn of(site: &'a Site) -> Self {
        let redirects =
            site.settings.redirects.iter().map(|(from, _)| from.value.split('#').next().unwrap_or_default());
        let others = redirects.chain(site.copied_files.iter().map(|file| &*file.path));
        let mut all: Vec<_> = others.map(|path| (path.to_owned(), Destination::Other)).collect();
        let mut aliases = Vec::new();
        for Edition { prefix, chapters, .. } in &site.editions {
            let source_index = (!site.published_sources.is_empty()).then_some("source/index.html");
            for name in GENERATED.into_iter().chain(source_index) {
                all.push((format!("{prefix}{name}"), Destination::Other));
            }
            for (path, source) in &site.published_sources {
                let page = prefix.clone() + &site_path::source_page(path);
                // An author need not know which names get another address.
                let plain = site_path::composed(&format!("{prefix}source/{path}.html"));
                aliases.push((plain, (page.clone(), Destination::Source(source))));
                all.push((page, Destination::Source(source)));
            }
            all.extend(chapters.iter().map(|it| (format!("{prefix}{}", it.path), Destination::Chapter(it))));
        }
        let mut paths: Vec<_> = all.iter().map(|(path, _)| path.clone()).collect();
        paths.sort_unstable();
        let named = all.into_iter().map(|entry| (site_path::composed(&entry.0), entry));
        let files = aliases.into_iter().chain(named).collect();
        Self { files, paths, base: site_path::decode(site.settings.base_path().unwrap_or("/")) }
    }

    fn target(&self, url: &str, edition: &Edition, chapter: &Chapter) -> Result<Target, Diagnostic> {
        if url.is_empty() || url.starts_with("//") || has_scheme(url) {
            return Ok(Target::Verbatim(url.into()));
        }
        let (rest, fragment) = url
            .split_once('#')
            .map_or((url, None), |(rest, fragment)| (rest, Some(site_path::decode(fragment))));
        let (written, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
        let candidates = self.candidates(&site_path::decode(written), edition, chapter);
        let found = candidates.iter().find_map(|path| self.files.get(&site_path::composed(path)));
        let (path, destination) =
            found.ok_or_else(|| self.broken(written, &candidates[0], edition, chapter))?;
        let (path, fragment) = match (fragment, destination) {
            (Some(fragment), Destination::Chapter(to)) if !has_id(to, &fragment) => {
                self.in_original(path, to, fragment, chapter)?
            }
            (Some(fragment), Destination::Source(source)) if !names_lines(&fragment, source) => {
                let message = format!("`{}` has no lines `#{}`", source.path, shorten(&fragment));
                let problem = Diagnostic::warning("link-broken", message);
                return Err(problem.hint("write `#L10` or `#L10-L20`, or better, link to a symbol"));
            }
            (fragment, _) => (path.clone(), fragment),
        };
        Ok(Target::Internal { path, query: query.into(), fragment })
    }

    /// Checks that a redirect leads to a file of this site. A path from the domain's root is not checked,
    /// since it may belong to another site there.
    fn check_redirect(&self, from: &Written<String>, to: &str) -> Result<(), Diagnostic> {
        let written = site_path::decode(site_path::split_url(to).0);
        let path = site_path::join(site_path::folder(site_path::split_url(&from.value).0), &written);
        let exists = |path: &str| self.files.contains_key(&site_path::composed(path));
        if to.starts_with(['/', '#'])
            || has_scheme(to)
            || exists(&path)
            || exists(&site_path::join(&path, "index.html"))
        {
            return Ok(());
        }
        let message =
            format!("this redirect leads to `{}`, which is not a file of this site", shorten(&path));
        let hint = "the URL starts at the folder of the old path, and names the `.html` file";
        Err(Diagnostic::warning("link-broken", message).at(&from.place).hint(hint))
    }

    /// The output paths that a link may mean. A translation's own file comes before the original's, so that a
    /// translation can write the same links.
    fn candidates(&self, written: &str, edition: &Edition, chapter: &Chapter) -> Vec<String> {
        let (folder, written) = match written {
            "" => return vec![format!("{}{}", edition.prefix, chapter.path)],
            _ if written.starts_with('/') => ("", written.strip_prefix(&self.base).unwrap_or(written)),
            _ => (site_path::folder(&chapter.path), written),
        };
        let paths = [
            site_path::join(&format!("{}{folder}", edition.prefix), written),
            site_path::join(folder, written),
        ];
        let forms = |path: String| match site_path::file_name(&path) {
            name if site_path::is_markdown(name) => vec![site_path::page_of(&path)],
            name if name.eq_ignore_ascii_case("readme.html") => vec![path.clone(), site_path::page_of(&path)],
            _ => vec![path.clone(), site_path::join(&path, "index.html")],
        };
        paths.into_iter().flat_map(forms).collect()
    }

    /// A fragment of the original leads to the heading in the same position of its translation.
    fn in_original(
        &self,
        path: &str,
        to: &Chapter,
        fragment: String,
        from: &Chapter,
    ) -> Result<(String, Option<String>), Diagnostic> {
        if let Some((_, Destination::Chapter(original))) = self.files.get(&site_path::composed(&to.path))
            && has_id(original, &fragment)
        {
            let (theirs, ours) = (&original.parsed.headings, &to.parsed.headings);
            match theirs.iter().position(|heading| heading.id == fragment) {
                Some(index) if theirs.len() == ours.len() => {
                    return Ok((path.into(), Some(ours[index].id.clone())));
                }
                _ if from.is_fallback => return Ok((original.path.clone(), Some(fragment))),
                _ => {}
            }
        }
        let message = format!("{} has no heading or id `{}`", to.parsed.name, shorten(&fragment));
        Err(Diagnostic::warning("link-broken", message)
            .hint(did_you_mean(&fragment, to.parsed.ids.iter().map(String::as_str))))
    }

    fn broken(&self, written: &str, wanted: &str, edition: &Edition, chapter: &Chapter) -> Diagnostic {
        let name = site_path::file_name(wanted);
        let folder = &wanted[..wanted.len() - name.len()];
        let neighbours = self.paths[self.paths.partition_point(|path| path.as_str() < folder)..].iter();
        let near = nearest(name, neighbours.map_while(|path| path.strip_prefix(folder)));
        let hint = match near {
            _ if site_path::leaves_root(wanted) => {
                "it leads out of the site; write a full URL for a page elsewhere".into()
            }
            Some(near) => {
                let page = format!("{}{}", edition.prefix, chapter.path);
                let url = site_path::between(&page, &format!("{folder}{near}"));
                let stem = url.strip_suffix(".html").filter(|_| site_path::is_markdown(written));
                format!("did you mean `{}`?", stem.map_or(url.clone(), |stem| format!("{stem}.md")))
            }
            None => "the path starts at the folder of this chapter".into(),
        };
        let message = format!("`{}` is not a file of this site", shorten(written));
        let problem = Diagnostic::warning("link-broken", message).hint(hint);
        if site_path::leaves_root(wanted) { problem.cause("a link leads out of the site") } else { problem }
    }
}

fn has_scheme(url: &str) -> bool {
    let is_scheme = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_alphabetic())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    url.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

/// Browsers know the top of a page, and `:~:` starts a search for text.
fn has_id(chapter: &Chapter, id: &str) -> bool {
    let id = id.split(":~:").next().unwrap_or_default();
    id.is_empty()
        || id.eq_ignore_ascii_case("top")
        || chapter.parsed.ids.binary_search_by(|known| known.as_str().cmp(id)).is_ok()
}

fn names_lines(fragment: &str, source: &Source) -> bool {
    let is_line = |number: &str| {
        number.parse::<usize>().is_ok_and(|number| (1..=source.text.line_count()).contains(&number))
    };
    fragment.is_empty()
        || fragment.starts_with('L')
            && fragment.split([',', '-']).all(|end| is_line(end.trim_start_matches('L')))
}
