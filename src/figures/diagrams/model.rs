//! What a diagram of any kind says: its boxes, its arrows and, in a sequence, their order. All text is plain.

#[derive(Default)]
pub struct Model {
    pub direction: Direction,
    /// Boxes, and the groups around them. Elsewhere a node is known by its index here.
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
    /// Only a sequence has them.
    pub steps: Option<Vec<Step>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Direction {
    #[default]
    Down,
    Up,
    Right,
    Left,
}

#[derive(Default)]
pub struct Node {
    pub id: String,
    pub label: String,
    /// Below the label and set apart by rules: a class's fields and methods, or an entity's attributes.
    pub sections: Vec<Vec<Row>>,
    pub shape: Shape,
    pub paint: Paint,
    pub parent: Option<usize>,
    /// A group's own.
    pub direction: Option<Direction>,
    /// The index of its `click`.
    pub link: Option<usize>,
}

/// The cells of one line of a section.
pub type Row = Vec<String>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Rounded,
    Stadium,
    Subroutine,
    Cylinder,
    Circle,
    DoubleCircle,
    Diamond,
    Hexagon,
    Flag,
    /// How far the corners stand in, in steps, clockwise from the top left.
    Slanted([u8; 4]),
    Note,
    /// Text with no outline.
    Bare,
    Start,
    End,
    /// Where a flow forks or joins.
    Bar,
    Group,
    /// One of the parts of a state that run side by side.
    Region,
}

/// The author's own colours and lines, as values of SVG's attributes.
#[derive(Default)]
pub struct Paint {
    pub fill: Option<String>,
    pub stroke: Option<String>,
    pub width: Option<String>,
    pub dashes: Option<String>,
}

/// Each pair is for the start, and then for the end.
#[derive(Default)]
pub struct Arrow {
    pub ends: [usize; 2],
    pub heads: [Head; 2],
    pub label: String,
    /// Such as `0..*`.
    pub end_labels: [String; 2],
    pub line: Line,
    pub paint: Paint,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Head {
    #[default]
    None,
    Point,
    OpenPoint,
    Triangle,
    Diamond,
    FilledDiamond,
    Circle,
    Cross,
    One,
    ZeroOrOne,
    OneOrMore,
    ZeroOrMore,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Line {
    #[default]
    Solid,
    Dotted,
    Thick,
    /// It only steers the layout.
    Invisible,
}

pub enum Step {
    Message(Message),
    Note {
        nodes: [usize; 2],
        side: Side,
        text: String,
    },
    /// Such as `loop` or `alt`. A frame with no word is a patch of colour.
    Frame {
        word: &'static str,
        label: String,
    },
    /// Such as `else`.
    Section {
        word: &'static str,
        label: String,
    },
    FrameEnd,
    Activate(usize),
    Deactivate(usize),
}

pub struct Message {
    pub arrow: usize,
    pub number: Option<f64>,
    /// Whether it brings its receiver into being.
    pub creates: bool,
    /// For its start and its end: whether that participant is gone afterwards, and whether `()` marks it.
    pub destroys: [bool; 2],
    pub is_ringed: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
    Over,
}

impl Direction {
    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }
}

impl Model {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.id == id)
    }

    /// From the innermost group outwards. The limit ends a ring of groups that hold each other.
    pub fn groups_around(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[node].parent, |&group| self.nodes[group].parent)
            .take(self.nodes.len())
    }

    pub fn holds(&self, group: usize, node: usize) -> bool {
        self.groups_around(node).any(|it| it == group)
    }

    /// An empty group counts as a box.
    pub fn is_group(&self, node: usize) -> bool {
        self.nodes.iter().any(|it| it.parent == Some(node))
    }

    /// Whether it is a group that no arrow leads into or out of. Such a group is laid out by itself.
    pub fn is_closed(&self, group: usize) -> bool {
        let crosses = |arrow: &Arrow| self.holds(group, arrow.ends[0]) != self.holds(group, arrow.ends[1]);
        self.is_group(group) && !self.arrows.iter().any(crosses)
    }

    pub fn closed_group_around(&self, node: usize) -> Option<usize> {
        self.groups_around(node).find(|&group| self.is_closed(group))
    }

    /// The direction of the layers in which a node stands.
    pub fn direction_at(&self, node: usize) -> Direction {
        let mut closed = self.groups_around(node).filter(|&group| self.is_closed(group));
        closed.find_map(|group| self.nodes[group].direction).unwrap_or(self.direction)
    }

    /// The groups that ask for a direction of their own, and cannot have it.
    pub fn ignored_directions(&self) -> impl Iterator<Item = &Node> {
        let is_ignored = |&(index, node): &(usize, &Node)| {
            let is_other = node.direction.is_some_and(|own| own != self.direction_at(index));
            is_other && self.is_group(index) && !self.is_closed(index)
        };
        self.nodes.iter().enumerate().filter(is_ignored).map(|(_, node)| node)
    }
}
