//! Keeps translations in step. Takes the editions, and warns wherever a translation quotes other lines or
//! calculates other values than its original.

use std::collections::{HashMap, HashSet};

use super::{Chapter, Edition};
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::Place;
use crate::sources::excerpt::Quote;

pub fn compare(editions: &[Edition], report: &Report) {
    let originals: HashMap<_, _> =
        editions[0].chapters.iter().map(|chapter| (&chapter.path, chapter)).collect();
    for chapter in
        editions[1..].iter().flat_map(|edition| &edition.chapters).filter(|chapter| !chapter.is_fallback)
    {
        let Some(original) = originals.get(&chapter.path) else {
            let message = "this chapter translates none of the original's";
            let problem = Diagnostic::warning("translation-orphan", message).in_file(&chapter.parsed.name);
            report.add(problem.hint("give it the same path and name as the chapter that it translates"));
            continue;
        };
        if let (Some(ours), Some(theirs)) = (quotes(chapter), quotes(original)) {
            report_differences("quote", (chapter, &ours), (original, &theirs), report);
        }
        let [ours, theirs] = [chapter, original].map(|it| it.calculators.substance());
        report_differences("calculate", (chapter, &ours), (original, &theirs), report);
    }
}

/// The place and lines of each excerpt. `None` if one failed, since its own error says enough.
fn quotes(chapter: &Chapter) -> Option<Vec<(Place, String)>> {
    let describe = |quote: &Quote| format!("{} lines={}", quote.source.address(), quote.lines);
    let quotes = chapter.parsed.excerpts.iter().zip(&chapter.excerpts).map(|(block, excerpt)| {
        let sides: Vec<_> = excerpt.quotes().map(describe).collect();
        (block.quote.place.clone(), sides.join(" against "))
    });
    (chapter.excerpts.len() == chapter.parsed.excerpts.len()).then(|| quotes.collect())
}

type Side<'a> = (&'a Chapter, &'a [(Place, String)]);

/// Order and repeats do not count: another language may arrange a sentence differently.
fn report_differences(verb: &str, (chapter, ours): Side, (original, theirs): Side, report: &Report) {
    let warning = |message| Diagnostic::warning("translation-differs", message);
    let (extra, mut missing) = (only_in(ours, theirs), only_in(theirs, ours).into_iter());
    for (place, substance) in extra {
        let counterpart =
            missing.next().map(|(place, substance)| format!("{place} has `{}`", shorten(substance)));
        let problem = warning(format!("{} does not {verb} `{}`", original.parsed.name, shorten(substance)));
        let hint = "bring the translation in step with its original";
        report.add(problem.at(place).detail(counterpart).hint(hint));
    }
    for (place, substance) in missing {
        let problem = warning(format!("{} does not {verb} `{}`", chapter.parsed.name, shorten(substance)));
        report.add(problem.at(place).hint("add it to that translation"));
    }
}

fn only_in<'a>(these: &'a [(Place, String)], those: &[(Place, String)]) -> Vec<&'a (Place, String)> {
    let known: HashSet<_> = those.iter().map(|(_, substance)| substance).collect();
    these.iter().filter(|(_, substance)| !known.contains(substance)).collect()
}
