//! Looks up the names in spans and claims, which can reach every calculator of the page. Takes a formula such
//! as `jump.peak`, and returns a `Span` that can follow the controls.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use kaisetsu_calc::authored::Program;
use kaisetsu_calc::built_in;
use kaisetsu_calc::formula::{FUNCTIONS, Formula, Syntax};
use kaisetsu_calc::model::{Calculator, Words};
use kaisetsu_calc::span::{Reference, Span};
use kaisetsu_calc::value::{Computed, Style};

use crate::base::diagnostic::{Diagnostic, nearest, shorten};
use crate::base::text::{Passage, Written};
use crate::figures::calculators::bind::{Binder, FoundFunction, Mention, STAND_IN, Scope, position};
use crate::figures::calculators::code::Named;
use crate::figures::calculators::fence::{Fence, find_built_in};
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::usage;
use crate::figures::calculators::wording::ENGLISH;

/// How many calculators a hint looks through.
const MOST_SEARCHED: usize = 50;

pub struct Figures<'a> {
    reader: &'a Reader<'a>,
    fences: &'a [Fence],
    by_id: HashMap<&'a str, usize>,
    /// That of each fence, unless it has a problem.
    pub calculators: Vec<Option<&'a Calculator>>,
    /// The named values of each fence, at its defaults.
    pub values: Vec<Vec<Computed>>,
}

/// The scope of one span or claim.
struct Prose<'a> {
    page: &'a Figures<'a>,
    /// For a claim, its own fence, whose names need no id in front.
    own: Option<usize>,
    references: RefCell<Vec<Reference>>,
    /// It names a fence that has a problem of its own.
    is_spoilt: Cell<bool>,
}

impl<'a> Figures<'a> {
    pub fn new(reader: &'a Reader<'a>, fences: &'a [Fence]) -> Self {
        let mut by_id = HashMap::new();
        for (index, id) in
            fences.iter().enumerate().filter_map(|(index, fence)| Some((index, fence.id.as_ref()?)))
        {
            let first = *by_id.entry(&*id.value).or_insert(index);
            if first != index {
                let message = format!("two calculators have the id `{}`", shorten(&id.value));
                let hint = format!("rename it, or the one on line {}", fences[first].place.line());
                reader.report(Diagnostic::error("calc-name", message).at(&id.place).hint(hint));
            }
        }
        let values = fences.iter().map(|fence| {
            let figure = fence.figure.as_ref()?;
            Some(figure.calculator.named_values(&figure.calculator.defaults(), &figure.results))
        });
        let calculators = fences.iter().map(|fence| Some(&*fence.figure.as_ref()?.calculator)).collect();
        Self { reader, fences, by_id, calculators, values: values.map(Option::unwrap_or_default).collect() }
    }

    pub fn bind(&self, syntax: &Syntax, text: &Passage, own: Option<usize>) -> Option<Span> {
        let scope = Prose { page: self, own, references: RefCell::default(), is_spoilt: Cell::new(false) };
        let (formula, data) = self.reader.flawless(|| {
            let formula = Binder { reader: self.reader, text }.bind(syntax, &scope);
            let data = usage::of_formula(self.reader, &formula);
            Some((formula, data))
        })?;
        let span = Span { formula, references: scope.references.take(), data, style: Style::default() };
        (!scope.is_spoilt.get()).then_some(span)
    }

    /// The index of the fence with this id.
    pub fn fence(&self, id: &Written<String>) -> Result<usize, Diagnostic> {
        self.by_id.get(&*id.value).copied().ok_or_else(|| self.unknown_id(id))
    }

    fn unknown_id(&self, id: &Written<String>) -> Diagnostic {
        let built_in = built_in::NAMES.map(|name| name.replace('-', "_"));
        let ids = self.fences.iter().take(MOST_SEARCHED).filter_map(|fence| Some(&*fence.id.as_ref()?.value));
        // `frame-skip.fps` reads as a subtraction.
        let hyphenated = built_in.iter().find(|name| name.split('_').next_back() == Some(&id.value));
        let near = nearest(&id.value, ids.chain(built_in.iter().map(String::as_str)));
        let hint = match near.or(hyphenated.map(String::as_str)) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("add `id={}` to a `calc` fence on this page", shorten(&id.value)),
        };
        let message = format!("no calculator on this page has the id `{}`", shorten(&id.value));
        Diagnostic::error("calc-name", message).at(&id.place).hint(hint)
    }

    fn lacks_id(&self, name: &Written<String>) -> Diagnostic {
        let owner = self.fences.iter().take(MOST_SEARCHED).find_map(|fence| {
            let is_owner = fence.figure.as_ref()?.calculator.names().any(|known| known == name.value);
            Some(&*fence.id.as_ref()?.value).filter(|_| is_owner)
        });
        let short = shorten(&name.value);
        let hint = match owner {
            Some(id) => format!("did you mean `{}.{short}`?", shorten(id)),
            None => format!(
                "give its calculator an id, such as `id=jump`, and write `jump.{short}`; a text goes in quotes: `'{short}'`"
            ),
        };
        Diagnostic::error("calc-name", format!("there is no name `{short}`")).at(&name.place).hint(hint)
    }
}

impl Scope for Prose<'_> {
    fn resolve(&self, mention: Mention) -> Result<Formula, Diagnostic> {
        let page = self.page;
        let index = match &mention.calculator {
            None => self.own.ok_or_else(|| page.lacks_id(&mention.name))?,
            Some(id) => match page.by_id.get(&*id.value) {
                Some(index) => *index,
                None => {
                    let found =
                        find_built_in(&id.value.replace('_', "-"), &ENGLISH).map_err(|_| page.unknown_id(id));
                    return self.refer(&found?, None, mention);
                }
            },
        };
        let Some(figure) = &page.fences[index].figure else {
            self.is_spoilt.set(true);
            return Ok(STAND_IN);
        };
        if figure.calculator.inputs.is_empty() && mention.set.is_empty() {
            let value = &page.values[index][position(&mention.name, "name", figure.calculator.names())?];
            return Ok(page.reader.data.borrow_mut().constant(value.clone(), &mention.name.place));
        }
        self.refer(&figure.calculator, Some(index), mention)
    }

    fn functions(&self) -> &[Named] {
        self.own.map_or(&[], |own| &self.page.fences[own].functions)
    }

    fn function(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> FoundFunction {
        let (page, short) = (self.page, shorten(&name.value));
        let among = |fence: &Fence| {
            fence.functions.iter().find(|(known, _)| *known == name.value).map(|(_, index)| *index)
        };
        let problem = |hint: String| {
            Err(Diagnostic::error("calc-name", format!("there is no function `{short}`"))
                .at(&name.place)
                .hint(hint))
        };
        let fence = match calculator.map(|id| page.by_id.get(&*id.value)) {
            Some(fence) => fence.copied(),
            None if self.own.is_some() => Some(self.own.filter(|own| among(&page.fences[*own]).is_some())?),
            None if FUNCTIONS.iter().any(|(known, ..)| *known == name.value) => return None,
            None => {
                let owner = page.fences.iter().take(MOST_SEARCHED).find(|fence| among(fence).is_some())?;
                let id = owner.id.as_ref().map_or("ID".into(), |id| shorten(&id.value));
                return Some(problem(format!("put the `id` of its calculator in front: `{id}.{short}(…)`")));
            }
        };
        let fence = fence.map(|index| &page.fences[index]);
        if fence.is_some_and(|fence| fence.figure.is_none()) {
            self.is_spoilt.set(true);
            return Some(Ok(None));
        }
        Some(match (fence.and_then(among), calculator) {
            (Some(function), _) => Ok(function),
            (None, Some(id))
                if fence.is_none() && find_built_in(&id.value.replace('_', "-"), &ENGLISH).is_err() =>
            {
                Err(page.unknown_id(id))
            }
            (None, _) => problem(format!(
                "name one under that calculator's [code]; for a value with an input changed, write `{short}(input = 30)`"
            )),
        })
    }

    fn data(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> Option<Option<usize>> {
        let fence = calculator.map_or(self.own, |id| self.page.by_id.get(&*id.value).copied())?;
        let (_, file) = self.page.fences[fence].data.iter().find(|(known, _)| *known == name.value)?;
        self.is_spoilt.set(self.is_spoilt.get() || file.is_none());
        Some(*file)
    }

    fn is_calculator(&self, first: &str, _: &str) -> bool {
        let is_own = |fence: &Fence| {
            fence.data.iter().any(|(name, _)| name == first)
                || fence
                    .figure
                    .as_ref()
                    .is_some_and(|figure| figure.calculator.names().any(|name| name == first))
        };
        self.page.by_id.contains_key(first) || !self.own.is_some_and(|own| is_own(&self.page.fences[own]))
    }

    fn row(&self) -> Result<Box<dyn Scope + '_>, &'static str> {
        Err("give it a name under [let] or [outputs], and use that here")
    }
}

impl Prose<'_> {
    fn refer(
        &self,
        calculator: &Calculator,
        figure: Option<usize>,
        mention: Mention,
    ) -> Result<Formula, Diagnostic> {
        let Mention { name, set, .. } = mention;
        let slot = position(&name, "name", calculator.names())?;
        let input_slot =
            |(name, _): &(_, _)| position(name, "input", calculator.names().take(calculator.inputs.len()));
        let slots = set.iter().map(input_slot).collect::<Result<Vec<_>, _>>()?;

        let what_if = (figure.is_none() || !set.is_empty()).then(|| (bare(calculator), slots));
        if let Some((carried, _)) = &what_if
            && self.page.reader.spend(weight(carried), &name.place).is_none()
        {
            self.is_spoilt.set(true);
            return Ok(STAND_IN);
        }
        let mut references = self.references.borrow_mut();
        references.push(Reference { figure, slot, what_if });
        Ok(Formula::Outside(references.len() - 1, set.into_iter().map(|(_, value)| value).collect()))
    }
}

/// A span such as `jump.peak(speed = 300)` holds a copy of its calculator. This charges the page's budget for
/// that copy, so that many such spans cannot make a page huge.
fn weight(calculator: &Calculator) -> usize {
    50 * (calculator.inputs.len() + calculator.outputs.len()) + 12 * calculator.engine.plan.len()
}

/// A copy of the calculator without its labels, plots and tables, which is all that a span needs to hold.
fn bare(calculator: &Calculator) -> Calculator {
    let mut bare = Calculator { presets: Vec::new(), words: Words::default(), ..calculator.clone() };
    bare.inputs.iter_mut().for_each(|input| input.label.clear());
    bare.outputs.iter_mut().for_each(|output| output.label.clear());
    if let Some(Program { sheet, .. }) = Program::read(&bare.engine.name, &bare.engine.plan) {
        bare.engine = Program { sheet, ..Program::default() }.pack();
    }
    bare
}
