//! Files each use under the places that it may change, and under the code that it may run.

use super::effects::Effect;
use super::outline::{How, Site, Timing, Use};
use super::program::Program;
use super::target::{ANY_KEY, Shape, Target, Variable};

impl Program {
    pub fn add_use(&mut self, each @ &Use { site, .. }: &Use) {
        for (target, how) in self.heap.spelled_out(each) {
            for place in if how == How::Set { self.heap.places(&target) } else { Vec::new() } {
                self.changes.entry(place).insert((site, Effect::Sets));
            }
            let mut reached = self.heap.reached(&target, &how);
            // In a plain call, `this` may be the window.
            let is_unbound = each.how == How::Call && each.target.path.is_empty();
            if is_unbound && reached.iter().any(|it| it.0.shape() == Some(Shape::Method)) {
                reached.push((Variable::Window, Some(Effect::HandsOver)));
            }
            for (object, effect) in reached {
                self.add_caller(&object, Site { is_handed: site.is_handed || how != How::Call, ..site });
                let places = self.heap.places_in(&object, ANY_KEY).into_iter();
                places.for_each(|it| self.changes.entry(it).extend(effect.map(|it| (site, it))));
            }
            if let How::Link(holder) = &how {
                self.add_link(&target, &self.heap.places(holder), site);
            }
        }
    }

    fn add_link(&mut self, value: &Target, places: &[Target], site: Site) {
        for it in places.iter().chain([value]).filter(|it| it.variable.is_unknown()) {
            let effect = if it == value { Effect::Makes } else { Effect::HandsOver };
            self.changes.entry(it.variable.clone().inside()).insert((site, effect));
        }
        let is_own = |class: &String| self.declarations.contains_key(&Variable::Global(class.clone()));
        let is_shared =
            places.iter().any(|it| matches!(&it.variable, Variable::Prototype(class) if !is_own(class)));
        let site = Site { timing: Timing::Later, ..site };
        // Any code may call `Array.prototype.sum` as `list.sum()`, and a promise may call a `then`.
        if is_shared || places.iter().any(|it| it.path == ["then"]) {
            self.heap.objects(value).iter().for_each(|it| self.add_caller(it, site));
        }
        // Any code may change `Array.prototype.config` as `list.config`.
        if is_shared {
            let mut data = self.heap.objects(value);
            data.retain(|it| matches!(it.shape(), Some(Shape::Record | Shape::List)));
            for object in self.heap.inside(data) {
                self.changes.entry(object.inside()).insert((site, Effect::HandsOver));
            }
        }
    }

    pub fn add_caller(&mut self, object: &Variable, mut site: Site) {
        site.offset = if site.timing == Timing::Later { site.offset } else { 0 };
        if let Variable::Made(unit, shape @ (Shape::Function | Shape::Method | Shape::Unknown), _) = object {
            self.callers.entry((*unit, *shape == Shape::Unknown)).or_default().insert(site);
        }
    }
}
