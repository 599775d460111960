//! Whose pin is whose. Every request and the lock in; those that an author renumbered by hand out.
//!
//! The lock knows a `lines=` excerpt by its numbers, and an author who renumbers by hand may give one the
//! numbers that another was pinned with. That shows as lines which hold the text of some other pin, or as
//! one excerpt more than the pin was made for.

use std::collections::{BTreeSet, HashMap, HashSet};

use rayon::prelude::*;

use super::file::{Key, Lock, Pin, key_of};
use crate::excerpt::{Request, Scope, dedented, select};
use crate::parse::Chapter;
use crate::source::{Fingerprint, Sources};

/// What to make of a request whose numbers are those of a pin that may not be its own.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    /// Another excerpt now quotes that pin's code, so this one is new.
    Renumbered,
    /// Either untouched, or renumbered to quote the code of this other pin.
    Doubtful(&'a Pin),
    /// Newer than the pin: either a copy of its excerpt, or written for the file as it is now.
    Newcomer,
}

/// By the file and offset of the request.
pub struct Claims<'a>(HashMap<(&'a str, usize), Claim<'a>>);

type Users<'a> = HashMap<Key, Vec<(&'a Chapter, &'a Request)>>;

/// A file, and the text of each part.
type Quoted = (String, Vec<String>);

/// A request, and what its selector names if taken as written.
struct AsWritten<'a> {
    request: &'a Request,
    own: Option<&'a Pin>,
    quoted: Quoted,
}

impl<'a> Claims<'a> {
    /// Each request comes with its chapter.
    pub fn new(requests: &[(&'a Chapter, &'a Request)], lock: &'a Lock, sources: &Sources) -> Self {
        let (displaced, unpinned): (Vec<_>, Vec<_>) =
            (requests.par_iter().filter_map(|(_, request)| unlike_its_pin(request, lock, sources)))
                .partition(|it| it.own.is_some());
        if displaced.is_empty() {
            return Self(HashMap::new());
        }
        let mut users: Users = HashMap::new();
        for &(chapter, request) in requests {
            users.entry(key_of(request)).or_default().push((chapter, request));
        }
        let suspects = suspects(&displaced, &users, lock);
        let moved: BTreeSet<_> = displaced.iter().map(|it| key_of(it.request)).collect();
        let newcomers = moved.iter().flat_map(|key| newcomers(&users[key], &lock.0[key]));
        let quoted_anew: HashSet<&Quoted> =
            unpinned.iter().chain(suspects.iter().map(|(it, _)| *it)).map(|it| &it.quoted).collect();
        let claims = suspects.iter().map(|(suspect, other)| {
            let is_taken_over = suspect.own.is_some_and(|own| quoted_anew.contains(&quoted_by(own)));
            (id(suspect.request), if is_taken_over { Claim::Renumbered } else { Claim::Doubtful(other) })
        });
        Self(newcomers.map(|request| (id(request), Claim::Newcomer)).chain(claims).collect())
    }

    pub fn of(&self, request: &'a Request) -> Option<Claim<'a>> {
        self.0.get(&id(request)).copied()
    }
}

/// A hash of the line that leads up to an excerpt in its chapter, which goes where the excerpt goes.
pub fn lead_of(request: &Request) -> String {
    let opens_a_fence = |line: &str| line.starts_with(['`', '~']) && line.contains(char::is_alphanumeric);
    let above = (1..request.place.line()).rev().map(|number| request.place.text.line(number).trim());
    let lead = above.take(3).find(|line| !line.is_empty() && !opens_a_fence(line));
    Fingerprint::of(lead.unwrap_or_default()).to_string()
}

/// The displaced requests that may have been renumbered, each with the pin whose text its lines hold.
fn suspects<'a, 'w>(
    displaced: &'w [AsWritten<'a>],
    users: &Users,
    lock: &'a Lock,
) -> Vec<(&'w AsWritten<'a>, &'a Pin)> {
    let mut by_text: HashMap<&Quoted, Vec<&AsWritten>> = HashMap::new();
    displaced.iter().for_each(|it| by_text.entry(&it.quoted).or_default().push(it));
    // A pin is vacant if no excerpt has its selector, or one that has is a suspect itself.
    let mut others: Vec<_> = lock.0.iter().map(|(key, pin)| (pin, !users.contains_key(key))).collect();
    let mut suspects = Vec::new();
    while let Some((other, is_vacant)) = others.pop() {
        let is_suspect = |it: &mut &AsWritten| {
            let lead = lead_of(it.request);
            let is_own = it.own.is_some_and(|own| own.leads.contains(&lead));
            if is_own == other.leads.contains(&lead) { is_vacant } else { !is_own }
        };
        let Some(holders) = by_text.get_mut(&quoted_by(other)) else { continue };
        for suspect in holders.extract_if(.., is_suspect) {
            others.extend(suspect.own.map(|own| (own, true)));
            suspects.push((suspect, other));
        }
    }
    suspects
}

/// The requests beyond those that a pin was made for, if all of those are still there. A translation of
/// one of them is no stranger.
fn newcomers<'a>(users: &[(&Chapter, &'a Request)], pin: &Pin) -> Vec<&'a Request> {
    let leads: HashSet<_> = pin.leads.iter().collect();
    let (known, others): (Vec<_>, Vec<_>) =
        users.iter().copied().partition(|(_, it)| leads.contains(&lead_of(it)));
    if known.is_empty() || known.len() < pin.leads.len() {
        return Vec::new();
    }
    let names: HashMap<_, _> = known.iter().map(|(chapter, _)| (&chapter.path, &chapter.name)).collect();
    let is_translation =
        |chapter: &Chapter| names.get(&chapter.path).is_some_and(|name| **name != chapter.name);
    others.into_iter().filter(|(chapter, _)| !is_translation(chapter)).map(|(_, request)| request).collect()
}

/// For a request with no pin, or with line numbers that do not hold its pin's text.
fn unlike_its_pin<'a>(request: &'a Request, lock: &'a Lock, sources: &Sources) -> Option<AsWritten<'a>> {
    let key = key_of(request);
    let own = lock.0.get(&key);
    if own.is_some() && !matches!(request.selector.scope, Scope::Lines(_)) {
        return None;
    }
    let source = sources.get(&request.path.value, &request.path.place).ok()?;
    let parts = select(&request.selector, &source, sources.cache).ok()?;
    if own.is_some_and(|own| own.has_text_of(&parts, &source.text)) {
        return None;
    }
    let texts = parts.iter().map(|part| dedented(&source.text, part)).collect();
    Some(AsWritten { request, own, quoted: (key.0, texts) })
}

fn quoted_by(pin: &Pin) -> Quoted {
    (pin.file.clone(), pin.parts.iter().map(|part| part.text.clone()).collect())
}

fn id(request: &Request) -> (&str, usize) {
    (&request.place.text.name, request.place.span.start)
}
