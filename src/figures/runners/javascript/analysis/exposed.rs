//! Finds the functions that code which we cannot see may call: exports of the named file, and a page's globals.

use rustc_hash::FxHashSet;

use super::heap::Objects;
use super::outline::{How, Site, Timing, Unit};
use super::program::{Linked, Program};
use super::target::{Shape, Target, Variable};

impl Program {
    /// Notes that someone else may call what is exposed. A result may hold whatever its unit has handed over.
    pub fn expose(&mut self, linked: &[Linked], units: &[Unit]) {
        let (mut pending, mut seen) =
            (Vec::from_iter(self.heap.inside(self.exposed(linked))), FxHashSet::default());
        while let Some(object) = pending.pop() {
            let Variable::Made(unit, shape, _) = object else { continue };
            self.add_caller(&object, Site { unit, timing: Timing::Exposed, ..Site::default() });
            let uses = units
                .get(unit)
                .filter(|_| shape == Shape::Unknown && seen.insert(unit))
                .map_or(&[][..], |it| &it.uses);
            for each in uses.iter().filter(|it| it.site.timing == Timing::Now) {
                let handed = self
                    .heap
                    .spelled_out(each)
                    .into_iter()
                    .filter(|it| each.site.is_handed || it.1 != How::Call);
                pending.extend(handed.flat_map(|it| self.heap.reached(&it.0, &it.1)).map(|it| it.0));
            }
        }
    }

    /// A global is exposed if it is put on `window`, or nothing here names it. If the page has scripts that we
    /// cannot read, those may call any global function.
    fn exposed(&self, linked: &[Linked]) -> Objects {
        let objects = |it: &Variable| self.heap.objects(&Target::of(it.clone()));
        let is_open = linked.iter().any(|file| file.is_exposed && file.is_global);
        let is_private = |it: &Variable| self.declarations.contains_key(it) && self.named.contains(it);
        let globals =
            self.heap.slots.0.keys().filter(|it| matches!(it, Variable::Global(_)) && !it.is_built_in());
        let globals =
            globals.filter(|it| !is_private(it) || is_open && objects(it).iter().any(Variable::is_function));
        let exports = (0..linked.len()).filter(|it| linked[*it].is_exposed).map(Variable::Exports);
        exports.chain(globals.cloned()).flat_map(|it| objects(&it)).collect()
    }
}
