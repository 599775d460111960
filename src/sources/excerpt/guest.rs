//! What is special about an excerpt in a guarded document: how that document spells a path, and where it keeps a
//! copy of the code. `pin` needs both to bring the document up to date.

use super::written_range::WrittenRange;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::text::{LineRange, Place};

#[derive(Debug)]
pub struct Guest {
    /// The lines of the document that the quote takes up, with its fence or its options.
    pub lines: LineRange,
    /// How many quotes stand before it on its line, as links can.
    pub earlier_on_line: usize,
    /// The words that lead up to it, without anything that `pin` rewrites.
    pub prose: String,
    /// The same line numbers in the words of a link, as in `[a.py:10-20](a.py#L10-L20)`.
    pub echo: Option<WrittenRange>,
    /// The other tool highlights some of its lines by counting from its top, as `hl_lines="2"` does.
    pub highlights_by_number: bool,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    /// A fence that holds a copy of the code. Its path is spelled as in a chapter.
    Copy(MarkedFence),
    /// A link or an include.
    Reference(PathStyle),
}

#[derive(Debug)]
pub struct MarkedFence {
    /// The backticks or tildes that open it, and those that close it.
    pub marks: [Place; 2],
    /// The whole lines between them.
    pub body: Place,
    /// What each of those lines starts with, such as a list's indentation or `> `.
    pub margin: String,
}

#[derive(Clone, Debug)]
pub struct PathStyle {
    /// The folders at which a path may start, relative to the site's folder. The first that fits is used.
    pub bases: Vec<String>,
    /// What stands before the path, such as `./` or `<rootDir>/`.
    pub prefix: &'static str,
    /// Whether the tool follows a `../` out of the base.
    pub may_climb: bool,
    pub escape: Escape,
}

#[derive(Clone, Copy, Debug)]
pub enum Escape {
    Nothing,
    Url,
    /// A backslash before each space.
    Spaces,
}

impl PathStyle {
    pub fn from_folder(folder: &str, prefix: &'static str, escape: Escape) -> Self {
        Self { bases: vec![folder.into()], prefix, may_climb: true, escape }
    }

    /// The name of the file that the document means by `written`. If no base has it, it is the name with the
    /// most folders that exist, since that is where a file which has moved most likely was.
    pub fn read(&self, written: &str, disk: &Disk) -> String {
        let path = written.strip_prefix(self.prefix).unwrap_or(written);
        let path = match self.escape {
            Escape::Nothing => path.into(),
            Escape::Url => site_path::decode(path),
            Escape::Spaces => path.replace("\\ ", " "),
        };
        let fit = |base: &&String| {
            let folders =
                site_path::folders_of(&path).filter(|it| disk.is_folder(&site_path::join(base, it)));
            (disk.is_file(&site_path::join(base, &path)), disk.is_folder(base), folders.count())
        };
        let base = self.bases.iter().rev().max_by_key(fit);
        disk.name_of(&site_path::join(base.map_or("", String::as_str), &path))
    }

    /// The reverse of `read`. `None` if the tool cannot reach that file.
    pub fn spell(&self, name: &str, disk: &Disk) -> Option<String> {
        let from_base = |base: &String| {
            let path = disk.path_between(base, name);
            let climbs = site_path::leaves_root(&path);
            let prefix = if climbs && self.prefix == "./" { "" } else { self.prefix };
            let path = match self.escape {
                Escape::Nothing => path,
                Escape::Url => site_path::encode(&path).replace('(', "%28").replace(')', "%29"),
                Escape::Spaces => path.replace(' ', "\\ "),
            };
            Some(format!("{prefix}{path}"))
                .filter(|it| (self.may_climb || !climbs) && self.read(it, disk) == name)
        };
        self.bases.iter().find_map(from_base)
    }
}
