//! What each calculator asks of its code and data. Takes a page's fences once its spans are worked out, and returns
//! the questions with their answers, for the lock to guard.

use std::collections::HashSet;
use std::rc::Rc;

use kaisetsu_calc::formula::Budget;
use kaisetsu_calc::value::Value;

use super::code::Named;
use super::fence::Fence;
use super::path::{self, Path, Step};
use super::reader::Reader;
use crate::figures::runners::Call;

#[derive(Clone)]
pub struct Question {
    /// The key under `[code]` or `[data]`.
    pub name: String,
    /// `None` for data.
    pub arguments: Option<Vec<Value>>,
    /// The part of the result that is read.
    pub path: Path,
    pub answer: Value,
}

impl Question {
    /// Such as `delay(3)`, `step(3).y` or `bench[*].ns`.
    pub fn text(&self) -> String {
        let listed =
            |arguments: &Vec<Value>| arguments.iter().map(Value::literal).collect::<Vec<_>>().join(", ");
        let arguments = self.arguments.as_ref().map(|arguments| format!("({})", listed(arguments)));
        format!("{}{}{}", self.name, arguments.unwrap_or_default(), path::text(&self.path))
    }
}

/// For each fence, the questions of its defaults, claims, spans and presets, without repeats.
pub fn of_page(reader: &Reader, fences: &[Fence]) -> Vec<Vec<Question>> {
    for figure in
        fences.iter().filter(|fence| !fence.functions.is_empty()).filter_map(|fence| fence.figure.as_ref())
    {
        for preset in &figure.calculator.presets {
            let mut values = figure.calculator.defaults();
            preset.values.iter().for_each(|(slot, value)| values[*slot] = value.clone());
            // A preset may well show what makes the code fail.
            let _ = figure.calculator.compute(&values, &Budget::new(Some(Rc::clone(&reader.library) as _)));
        }
    }
    let (mut questions, mut seen) = (vec![Vec::new(); fences.len()], HashSet::new());
    let mut add =
        |fence: usize, name: &str, arguments: Option<&Vec<Value>>, paths: &[&Path], whole: &Value| {
            // A value that is only named under `[let]` counts as a whole, unless its parts are read.
            let is_read = |path: &&&Path| path.last() != Some(&Step::Presence);
            let are_parts_read = paths.iter().any(|path| is_read(&path));
            for path in paths.iter().filter(|path| is_read(path) || !are_parts_read && arguments.is_some()) {
                let path: Path = path.iter().filter(|step| **step != Step::Presence).cloned().collect();
                if seen.insert(serde_json::to_string(&(fence, name, arguments, &path)).unwrap_or_default()) {
                    let answer = path::part(whole, &path);
                    questions[fence].push(Question {
                        name: name.into(),
                        arguments: arguments.cloned(),
                        path,
                        answer,
                    });
                }
            }
        };
    let site_paths = reader.site_paths.borrow();
    for (Call(index, arguments), answer) in reader.library.take_answered() {
        let site = reader.library.site(index);
        let has_function = |fence: &Fence| find(&fence.functions, &site.name) == Some(site.function);
        let own = fences.iter().position(|fence| fence.sites.contains(&index));
        if let Some(fence) = own.or_else(|| fences.iter().position(has_function)) {
            let paths: Vec<_> = site_paths.get(&index).into_iter().flatten().collect();
            add(fence, &site.name, Some(&arguments), &paths, &answer);
        }
    }
    let data = reader.data.borrow();
    for (index, fence) in fences.iter().enumerate() {
        for (name, file) in fence.data.iter().filter_map(|(name, file)| Some((name, (*file)?))) {
            let paths: Vec<_> =
                data.reads.iter().filter(|(of, _)| *of == file).map(|(_, path)| path).collect();
            add(index, name, None, &paths, &data.files[file].value);
        }
    }
    questions
}

pub fn find(known: &[Named], name: &str) -> Option<usize> {
    known.iter().find(|(known, _)| known == name)?.1
}
