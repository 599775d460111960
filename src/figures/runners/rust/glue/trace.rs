//! Records a trace. Takes what the probes report, and leaves the events that `kaisetsu_calc::trace` reads.
//!
//! The text is a whole list only if it ends with a line break and `]`. Otherwise the call was stopped, and the caller
//! closes the list.

use std::cell::Cell;

use super::json::{Json, Show};
use super::text;

const MOST_LINES: usize = 5000;
const MOST_BYTES: usize = 1 << 20;

thread_local! {
    /// The number of the file that is being traced. In an ordinary call it is negative, and probes do nothing.
    static FILE: Cell<i32> = const { Cell::new(-1) };
    /// Empty while an event is being noted, so that a `Debug` which calls a traced function adds no events.
    static RECORDER: Cell<Option<Box<Recorder>>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Enter(&'static str, u32),
    /// A line, and whether it is a new step even if it is running already.
    Line(u32, bool),
    Part(u32),
    Set(&'static str, &'a dyn Show),
    Changed(&'static str, &'a dyn Show),
    Forget(&'static str),
    Side(&'a dyn Show),
    Test(bool, &'static str),
    Give(&'a dyn Show),
    Try(&'a dyn Show),
    Leave,
}

#[inline(always)]
pub fn is_traced(file: i32) -> bool {
    FILE.get() == file
}

pub fn begin(file: i32) {
    if file >= 0 {
        // With room for all of it, the text never moves, so it can be read wherever the call is stopped.
        let events = String::with_capacity(MOST_BYTES + 8) + "[";
        text::leave(&events);
        RECORDER.set(Some(Box::new(Recorder { events, ..Recorder::default() })));
        FILE.set(file);
    }
}

/// Closes the list, after a panic if there is a message. False if this call is not traced.
pub fn end(panic: Option<&str>) -> bool {
    if let Some(recorder) = RECORDER.take().map(Box::leak) {
        for _ in 0..recorder.calls.len() {
            recorder.add(format!("[\"throw\",{}]", shown(&format!("panic: {}", panic.unwrap_or_default()))));
        }
        recorder.events.truncate(recorder.events.trim_end_matches(',').len());
        recorder.events.push_str("\n]");
        text::leave(&recorder.events);
    }
    FILE.get() >= 0
}

#[inline(never)]
pub fn note(event: Event) {
    if let Some(mut recorder) = RECORDER.take() {
        recorder.note(event);
        RECORDER.set(Some(recorder));
    }
}

/// Empty for a value that cannot be shown.
fn shown(value: &dyn Show) -> String {
    let mut json = Json::default();
    json.is_trace = true;
    value.show(&mut json);
    json.text
}

#[derive(Default)]
struct Recorder {
    /// Each is followed by a comma.
    events: String,
    /// The fields of the object that says what the running line has changed, until another event comes.
    changes: Vec<(&'static str, String)>,
    /// Of those, the variables that it assigned as a whole.
    assigned: Vec<&'static str>,
    calls: Vec<Call>,
    lines_run: usize,
}

#[derive(Default)]
struct Call {
    line: u32,
    variables: Vec<(&'static str, String)>,
    sides: Vec<String>,
    result: String,
}

impl Recorder {
    fn note(&mut self, event: Event) {
        if let Event::Enter(marked, line) = event {
            // The marker before the name tells the build that this function is in the module.
            let name = std::hint::black_box(marked).rsplit(':').next().unwrap_or_default();
            self.add(format!("[\"call\",\"{name}\",{line}]"));
            return self.calls.push(Call::default());
        }
        let Some(call) = self.calls.last_mut() else { return };
        match event {
            Event::Line(line, is_new) if is_new || line != call.line => {
                call.line = line;
                self.lines_run += 1;
                self.add(line.to_string());
            }
            Event::Part(line) if line != call.line => self.add(format!("[\"part\",{line}]")),
            Event::Set(name, value) | Event::Changed(name, value) => {
                let (now, before) = (shown(value), call.forget(name));
                if now.is_empty() {
                    return before.map_or((), |_| self.add(format!("[\"drop\",\"{name}\"]")));
                }
                let (field, is_same) = (format!("\"{name}\":{now}"), before.as_ref() == Some(&now));
                call.variables.push((name, now));
                match (event, before) {
                    (Event::Changed(..), None) => self.add(format!("[\"seen\",{{{field}}}]")),
                    (Event::Changed(..), _) if is_same => {}
                    _ => {
                        self.changes.retain(|(known, _)| *known != name);
                        self.changes.push((name, field));
                        // The first object of a call is its arguments, which no line has assigned.
                        if matches!(event, Event::Set(..)) && call.line > 0 && !self.assigned.contains(&name)
                        {
                            self.assigned.push(name);
                        }
                    }
                }
            }
            Event::Forget(name) if call.forget(name).is_some() => self.add(format!("[\"drop\",\"{name}\"]")),
            Event::Side(value) => call.sides.push(shown(value)),
            Event::Test(answer, sign) => {
                let mut side = || call.sides.pop().filter(|side| !side.is_empty());
                let sides = if sign.is_empty() { None } else { side().zip(side()) };
                let sides = sides.map(|(right, left)| format!(",{left},\"{sign}\",{right}"));
                self.add(format!("[\"test\",{answer}{}]", sides.unwrap_or_default()));
            }
            Event::Give(value) => call.result = shown(value),
            Event::Try(value) => {
                let value = shown(value);
                if value.starts_with("{\"$\":\"Err\"") || value == "{\"$\":\"None\"}" {
                    call.result = value;
                }
            }
            Event::Leave => {
                let is_bare = call.result.is_empty() || call.result == shown(&());
                let event =
                    if is_bare { "[\"return\"]".into() } else { format!("[\"return\",{}]", call.result) };
                self.calls.pop();
                self.add(event);
            }
            _ => {}
        }
    }

    fn add(&mut self, event: String) {
        for name in std::mem::take(&mut self.assigned) {
            self.push(&format!("[\"wrote\",\"{name}\"]"));
        }
        if !self.changes.is_empty() {
            let fields: Vec<_> = self.changes.drain(..).map(|(_, field)| field).collect();
            self.push(&format!("{{{}}}", fields.join(",")));
        }
        if self.lines_run > MOST_LINES {
            text::stop();
        }
        self.push(&event);
    }

    fn push(&mut self, event: &str) {
        if self.events.len() + event.len() > MOST_BYTES {
            text::stop();
        }
        self.events.extend([event, ","]);
        text::leave(&self.events);
    }
}

impl Call {
    fn forget(&mut self, name: &str) -> Option<String> {
        let index = self.variables.iter().position(|(known, _)| *known == name)?;
        Some(self.variables.swap_remove(index).1)
    }
}
