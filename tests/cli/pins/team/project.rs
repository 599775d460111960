//! A small project in which every line and every excerpt has an identity that kaisetsu cannot see.

use std::collections::BTreeMap;

use super::dice::{Dice, Id};
use super::figures::{self, Figures};

/// Most lines are one of these, so that equal text is everywhere.
const COMMON_LINES: [&str; 5] = ["hp -= 1;", "flash();", "x += vx * dt;", "draw();", "score += 10;"];
const COMMON_PROSE: [&str; 2] = ["For example:", ""];

pub const KINDS_OF_EDIT: usize = 24;

impl Dice {
    fn line(&mut self) -> Line {
        let text = if self.below(2) == 0 {
            self.pick(&COMMON_LINES).to_string()
        } else {
            format!("{}();", self.word())
        };
        Line { id: self.id(), text: format!("  {text}") }
    }

    fn function(&mut self) -> Function {
        let head = Line { id: self.id(), text: format!("function {}() {{", self.word()) };
        let body: Vec<_> = (0..4).map(|_| self.line()).collect();
        Function([vec![head], body, vec![Line { id: self.id(), text: "}".into() }]].concat())
    }

    fn prose(&mut self) -> String {
        match self.below(4) {
            0 => self.pick(&COMMON_PROSE).to_string(),
            _ => format!("The {} of {} is {}.", self.word(), self.word(), self.word()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub id: Id,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Function(pub Vec<Line>);

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub id: Id,
    pub prose: String,
    pub is_by_symbol: bool,
    /// The lines that its prose is about, with the text that its author last read.
    pub lines: Vec<Line>,
    pub mark: Option<Id>,
    /// What follows the word `excerpt`. `pin` edits it too.
    pub fence: String,
}

#[derive(Clone, Default)]
pub struct Project {
    /// Keyed by a number that a file keeps when it is renamed.
    pub files: BTreeMap<usize, (String, Vec<Function>)>,
    pub chapters: BTreeMap<usize, (String, Vec<Excerpt>)>,
    pub figures: Figures,
}

/// Edits name their targets by identity, so that one branch's can be replayed on the other's work.
#[derive(Clone, Debug)]
pub enum Edit {
    Figure(figures::Edit),
    InsertLine {
        after: Id,
        line: Line,
    },
    ChangeLine {
        id: Id,
        text: String,
    },
    DeleteLine(Id),
    /// Adds a function, or moves the one that has this first line.
    PlaceFunction {
        file: usize,
        index: usize,
        function: Function,
        is_new: bool,
    },
    DeleteFunction(Id),
    RenameFile {
        file: usize,
        name: String,
    },
    /// Adds an excerpt, or cuts and pastes the one that has this id.
    PlaceExcerpt {
        chapter: usize,
        index: usize,
        excerpt: Excerpt,
        is_new: bool,
    },
    DeleteExcerpt(Id),
    RewriteProse {
        id: Id,
        prose: String,
    },
    RenameChapter {
        chapter: usize,
        name: String,
    },
}

/// A file and line numbers in it.
#[derive(Debug, PartialEq)]
pub struct Position {
    pub file: String,
    pub first: usize,
    pub last: usize,
    pub mark: Option<usize>,
}

impl Project {
    pub fn new(dice: &mut Dice) -> Self {
        let mut project = Self { figures: Figures::new(dice), ..Self::default() };
        for number in 0..2 {
            project
                .files
                .insert(number, (format!("src/f{number}.js"), (0..5).map(|_| dice.function()).collect()));
        }
        for number in 0..3 {
            let excerpts = (0..3).map(|_| project.new_excerpt(dice)).collect();
            project.chapters.insert(number, (format!("content/c{number}.md"), excerpts));
        }
        project
    }

    pub fn functions(&self) -> Vec<&Function> {
        self.files.values().flat_map(|(_, functions)| functions).collect()
    }

    pub fn excerpts(&self) -> impl Iterator<Item = &Excerpt> {
        self.chapters.values().flat_map(|(_, excerpts)| excerpts)
    }

    pub fn excerpts_mut(&mut self) -> impl Iterator<Item = &mut Excerpt> {
        self.chapters.values_mut().flat_map(|(_, excerpts)| excerpts)
    }

    /// Written for the code as it is now.
    fn new_excerpt(&self, dice: &mut Dice) -> Excerpt {
        let Function(all) = dice.pick(&self.functions()).to_owned();
        let (kind, start) = (dice.below(4), 1 + dice.below(all.len() - 2));
        let lines =
            if kind < 2 { all.clone() } else { all[start..(start + kind - 1).min(all.len() - 1)].to_vec() };
        let mark = (dice.below(4) == 0).then(|| dice.pick(&lines).id);
        let excerpt = Excerpt {
            id: dice.id(),
            prose: dice.prose(),
            is_by_symbol: kind == 0,
            lines,
            mark,
            fence: String::new(),
        };
        Excerpt { fence: self.fence(&excerpt), ..excerpt }
    }

    pub fn fence(&self, excerpt: &Excerpt) -> String {
        let Position { file, first, last, mark } = self.position(excerpt).unwrap();
        let name = excerpt.lines[0].text.trim_start_matches("function ").trim_end_matches("() {");
        let selector = match excerpt.is_by_symbol {
            true => format!("symbol={name}"),
            false if first == last => format!("lines={first}"),
            false => format!("lines={first}-{last}"),
        };
        format!("{file} {selector}{}", mark.map(|line| format!(" mark={line}")).unwrap_or_default())
    }

    /// Where the excerpt's lines are, if they are all there, unchanged and together.
    pub fn position(&self, excerpt: &Excerpt) -> Option<Position> {
        self.files.values().find_map(|(file, functions)| {
            let lines: Vec<_> = functions.iter().flat_map(|function| function.0.clone()).collect();
            let first = lines.windows(excerpt.lines.len()).position(|it| *it == excerpt.lines)? + 1;
            let mark = excerpt.mark.and_then(|id| Some(lines.iter().position(|it| it.id == id)? + 1));
            Some(Position { file: file.clone(), first, last: first + excerpt.lines.len() - 1, mark })
        })
    }

    /// A low `kind` edits code, and a high one edits chapters.
    pub fn random_edit(&self, kind: usize, dice: &mut Dice) -> Edit {
        let function = (*dice.pick(&self.functions())).clone();
        let line = dice.pick(&function.0[1..function.0.len() - 1]).id;
        let excerpts: Vec<_> = self.excerpts().collect();
        let excerpt = (*dice.pick(&excerpts)).clone();
        let (file, chapter, index) = (dice.below(2), dice.below(3), dice.below(5));
        match kind {
            0..3 => Edit::InsertLine { after: line, line: dice.line() },
            3..5 => Edit::ChangeLine { id: line, text: dice.line().text },
            5 if function.0.len() > 4 => Edit::DeleteLine(line),
            5..10 => Edit::PlaceFunction { file, index, function: dice.function(), is_new: true },
            10..12 => Edit::PlaceFunction { file, index, function, is_new: false },
            12 => Edit::DeleteFunction(function.0[0].id),
            13 => Edit::RenameFile { file, name: format!("lib/{}.js", dice.word()) },
            14 => Edit::PlaceExcerpt { chapter, index, excerpt, is_new: false },
            15 => Edit::DeleteExcerpt(excerpt.id),
            16 => Edit::RewriteProse { id: excerpt.id, prose: excerpt.prose.replacen("The", "That", 1) },
            17 => Edit::RewriteProse { id: excerpt.id, prose: dice.prose() },
            18 => Edit::RenameChapter { chapter, name: format!("content/{}.md", dice.word()) },
            _ => Edit::PlaceExcerpt { chapter, index, excerpt: self.new_excerpt(dice), is_new: true },
        }
    }

    /// An edit whose target is gone does nothing.
    pub fn apply(&mut self, edit: Edit) {
        let mut bodies = self.files.values_mut().flat_map(|(_, functions)| functions).map(|it| &mut it.0);
        let mut locate =
            |id| bodies.find_map(|lines| Some((lines.iter().position(|it| it.id == id)?, lines)));
        match edit {
            Edit::Figure(edit) => self.figures.apply(edit),
            Edit::InsertLine { after, line } => {
                locate(after).into_iter().for_each(|(at, lines)| lines.insert(at + 1, line.clone()))
            }
            Edit::ChangeLine { id, text } => {
                locate(id).into_iter().for_each(|(at, lines)| lines[at].text = text.clone())
            }
            Edit::DeleteLine(id) => drop(locate(id).map(|(at, lines)| lines.remove(at))),
            Edit::PlaceFunction { file, index, function, is_new } => {
                let function = self.take_function(function.0[0].id).or(is_new.then_some(function));
                let functions = &mut self.files.get_mut(&file).unwrap().1;
                functions.splice(index.min(functions.len())..index.min(functions.len()), function);
            }
            Edit::DeleteFunction(id) => drop(self.take_function(id)),
            Edit::RenameFile { file, name } => self.files.get_mut(&file).unwrap().0 = name,
            Edit::PlaceExcerpt { chapter, index, excerpt, is_new } => {
                let excerpt = self.take_excerpt(excerpt.id).or(is_new.then_some(excerpt));
                let excerpts = &mut self.chapters.get_mut(&chapter).unwrap().1;
                excerpts.splice(index.min(excerpts.len())..index.min(excerpts.len()), excerpt);
            }
            Edit::DeleteExcerpt(id) => drop(self.take_excerpt(id)),
            Edit::RewriteProse { id, prose } => {
                self.excerpts_mut().filter(|it| it.id == id).for_each(|it| it.prose = prose.clone())
            }
            Edit::RenameChapter { chapter, name } => self.chapters.get_mut(&chapter).unwrap().0 = name,
        }
    }

    fn take_function(&mut self, head: Id) -> Option<Function> {
        self.files
            .values_mut()
            .find_map(|(_, all)| Some(all.remove(all.iter().position(|it| it.0[0].id == head)?)))
    }

    fn take_excerpt(&mut self, id: Id) -> Option<Excerpt> {
        self.chapters
            .values_mut()
            .find_map(|(_, all)| Some(all.remove(all.iter().position(|it| it.id == id)?)))
    }

    /// The name and the text of each source and chapter. A title tells the test which excerpt is which.
    pub fn texts(&self) -> BTreeMap<String, String> {
        let code = |functions: &[Function]| {
            functions.iter().flat_map(|it| &it.0).map(|it| it.text.clone() + "\n").collect()
        };
        let section =
            |it: &Excerpt| format!("\n{}\n\n```excerpt {} title={}\n```\n", it.prose, it.fence, it.id);
        let chapters = self.chapters.iter().map(|(number, (name, excerpts))| {
            (
                name.clone(),
                format!(
                    "# Chapter {number}\n{}{}",
                    excerpts.iter().map(section).collect::<String>(),
                    self.figures.of_chapter(*number)
                ),
            )
        });
        let files = self.files.values().map(|(name, functions)| (name.clone(), code(functions)));
        files.chain([("rules.js".into(), self.figures.code())]).chain(chapters).collect()
    }
}
