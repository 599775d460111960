//! Which objects each place may hold once the files have loaded. Takes a target, and returns the places and
//! the objects that it may stand for. A number, a string or the like is no object, so nothing can change it.

use std::collections::BTreeSet;

use super::index::Index;
use super::outline::Getters;
use super::target::{ANY_KEY, Shape, Target, Variable};
use crate::figures::runners::javascript::globals::{self, is_in};

pub type Objects = BTreeSet<Variable>;

#[derive(Default)]
pub struct Heap {
    pub slots: Index<Variable>,
    /// How many objects the slots hold in all.
    pub size: usize,
    /// The built-in functions, or all those of a built-in object, in whose place the program puts its own.
    pub replaced: BTreeSet<Target>,
    /// The globals that code may reach as keys of the window.
    pub globals: BTreeSet<Target>,
    pub getters: Getters,
}

impl Heap {
    pub fn put(&mut self, place: &Target, objects: &Objects) {
        let is_given = |name: &str| place.variable.is_built_in() || globals::is_global_object(name);
        if matches!(&place.variable, Variable::Global(name) if is_given(name)) && !objects.is_empty() {
            let path = place.path.iter().filter(|it| *it != ANY_KEY).cloned().collect();
            self.replaced.insert(Target { path, ..place.clone() });
        }
        if !place.variable.is_unknown() && place.variable != Variable::AnyClass {
            let slot = self.slots.entry(place.clone());
            self.size += objects.iter().filter(|it| slot.insert((*it).clone())).count();
        }
    }

    pub fn places(&self, target: &Target) -> Vec<Target> {
        let Some((holder, key)) = target.split() else { return vec![target.clone()] };
        self.objects(&holder).iter().flat_map(|it| self.places_in(it, key)).collect()
    }

    pub fn places_in(&self, object: &Variable, key: &str) -> Vec<Target> {
        let is_one_place = matches!(object.shape(), Some(Shape::List | Shape::Pattern | Shape::Unknown));
        let key = if is_one_place && !is_default_of_list(object, key) { ANY_KEY } else { key };
        let globals = (*object == Variable::Window && key == ANY_KEY).then_some(&self.globals);
        let is_class =
            |it: &&Variable| (it.is_function() || it.is_built_in()) && self.slots.exactly(it, key).is_some();
        let classes = (*object == Variable::AnyClass && !is_in("* prototype", key))
            .then(|| self.slots.0.keys().filter(is_class));
        let keys = classes.into_iter().flatten().chain([object]).map(|it| Target::of(it.clone()).with(key));
        globals.into_iter().flatten().cloned().chain(keys).collect()
    }

    pub fn objects(&self, target: &Target) -> Objects {
        let step = |all: Objects, key: &String| all.iter().flat_map(|it| self.objects_in(it, key)).collect();
        target.path.iter().fold(self.held(&Target::of(target.variable.clone())).collect(), step)
    }

    fn held(&self, place: &Target) -> impl Iterator<Item = Variable> + use<'_> {
        let is_object = place.path.is_empty() && place.variable.shape().is_some();
        // A global that no code here sets may have been put on the window, as by `Object.assign(window, all)`.
        let is_loose = matches!(&place.variable, Variable::Global(it) if !globals::is_of_host(it))
            && !self.slots.0.contains_key(&place.variable);
        let place_or_window = if is_loose { &Variable::Window.inside() } else { place };
        self.slots.at(place_or_window).into_iter().cloned().chain(is_object.then(|| place.variable.clone()))
    }

    fn objects_in(&self, object: &Variable, key: &str) -> Vec<Variable> {
        let own = self.slots.exactly(object, key);
        let is_itself = match (object.shape(), key) {
            (Some(Shape::List), "length") => return Vec::new(),
            _ if is_default_of_list(object, key) => return own.into_iter().flatten().cloned().collect(),
            // Whoever holds the buffer of a typed array holds all of it.
            (Some(Shape::List), "buffer") | (Some(Shape::Unknown), _) => true,
            (_, "prototype") if object.is_function() => {
                return own.into_iter().flatten().chain([object]).cloned().collect();
            }
            (_, "prototype") if let Variable::Global(class) = object => {
                return vec![Variable::Prototype(class.clone())];
            }
            _ => object.is_function() && own.is_none(),
        };
        let places = self.places_in(object, key);
        places.iter().flat_map(|it| self.held(it)).chain(is_itself.then(|| object.clone())).collect()
    }

    /// These objects, and all that can be reached from them.
    pub fn inside(&self, objects: Objects) -> Objects {
        let (mut pending, mut all) = (Vec::from_iter(objects.clone()), objects);
        while let Some(object) = pending.pop() {
            pending.extend(self.objects_in(&object, ANY_KEY).into_iter().filter(|it| all.insert(it.clone())));
        }
        all
    }
}

/// `import LEVELS from "./levels.json"` reads the key `default` of an array, and must not get its items.
pub fn is_default_of_list(object: &Variable, key: &str) -> bool {
    object.shape() == Some(Shape::List) && key == "default"
}
