//! Takes the units of a program, and fills the heap with what their code may store while the files load.

use std::mem::replace;

use super::effects::Effect;
use super::heap::{Heap, Objects, is_default_of_list};
use super::outline::{Form, How, Timing, Unit, Use};
use super::target::{ANY_KEY, Shape, Target, Variable};

/// Marks an unknown object that holds the callbacks of no unit.
const NO_UNIT: usize = usize::MAX;

impl Heap {
    /// Goes through the top-level code, and the functions that this may call, until it adds nothing.
    pub fn fill(&mut self, units: &[Unit]) {
        let mut is_run: Vec<_> = units.iter().map(|it| it.form != Form::Body).collect();
        let mut order: Vec<_> = (0..units.len()).filter(|it| is_run[*it]).collect();
        let uses = |unit: usize| units[unit].uses.iter().filter(|it| it.site.timing == Timing::Now);
        // The links come first, since what a call does depends on the objects that it finds.
        for only_links in [true, false] {
            let (mut next, mut size) = (0, self.size);
            while let Some(&unit) = order.get(next) {
                for each in uses(unit) {
                    self.link(each);
                    let bodies = if only_links { Vec::new() } else { self.act(each) };
                    order.extend(bodies.into_iter().filter(|it| !replace(&mut is_run[*it], true)));
                }
                let is_again = next + 1 == order.len() && replace(&mut size, self.size) < self.size;
                next = if is_again { 0 } else { next + 1 };
            }
        }
    }

    fn link(&mut self, Use { target, how, .. }: &Use) {
        let (holder, objects) = match how {
            How::Link(holder) => (holder, self.objects(target)),
            How::Set => (target, Objects::new()),
            _ => return,
        };
        // An array that is a file's default export does not become one of its own items.
        let is_itself = |Target { variable, path }: &Target| {
            objects.contains(variable) && path.iter().any(|key| is_default_of_list(variable, key))
        };
        self.places(holder).iter().filter(|it| !is_itself(it)).for_each(|place| self.put(place, &objects));
    }

    /// Notes that code which is handed an object may put anything in it. Returns the bodies that the use may run.
    fn act(&mut self, each: &Use) -> Vec<usize> {
        let (named, all) = (self.objects(&each.target), self.spelled_out(each));
        let reached: Vec<_> = all.iter().flat_map(|(target, how)| self.reached(target, how)).collect();
        for (object, _) in reached.iter().filter(|it| it.1 == Some(Effect::HandsOver)) {
            // That includes the unit's own callbacks, if it names the object.
            let is_named = named.contains(object);
            let unit = if is_named && each.target.path.is_empty() && !each.site.is_handed {
                each.site.unit
            } else {
                NO_UNIT
            };
            for place in self.places_in(object, ANY_KEY).iter().filter(|_| is_named || !object.is_function())
            {
                self.put(place, &[Variable::Made(unit, Shape::Unknown, place.named().into())].into());
            }
        }
        reached.iter().filter_map(|it| it.0.body()).collect()
    }
}
