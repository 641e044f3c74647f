//! What a board or a map shows of one node: its figures, its path and the search around it.

use rustc_hash::FxHashMap;

use super::survey::Survey;
use super::visits::{PlaceStatus, Visits, place_of};
use super::{PictureRenderer, tone};
use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::model::{Binding, Figure, ObjectId, Places, Shape, Task, Values, Whereabouts, World};
use crate::search::NodeId;

/// The lines that show what is at a place, given the columns and rows that they may take.
pub type Contents<'a> = &'a dyn Fn(ObjectId, (usize, usize)) -> Vec<Phrase>;

pub struct NodePicture<'a> {
    pub view_model: &'a SearchViewModel,
    pub places: &'a Places,
    /// The places that the plan has passed through, ending where it is now.
    pub path: Vec<ObjectId>,
    /// Whether places may show their f.
    pub shows_f: bool,
    pub survey: &'a Survey,
    /// An inferred picture has these instead of figures.
    pub contents: Option<Contents<'a>>,
    /// The places to highlight where there is no path to follow. The first is kept in view.
    pub highlights: Vec<ObjectId>,
    world: &'a World,
    visits: &'a Visits,
    is_ascii: bool,
    /// The figures whose place a formula gives, by that place and their rank.
    placed: FxHashMap<(ObjectId, usize), ObjectId>,
}

/// A figure, as drawn at one place.
pub struct PlacedFigure {
    pub face: Phrase,
    pub tone: Tone,
    /// Which of the picture's figures it is.
    pub rank: usize,
}

/// The place that a state occupies in the picture.
pub fn trail(task: &Task, places: &Places, values: &impl Values) -> Option<ObjectId> {
    match places.trail.as_ref()? {
        Whereabouts::At(place) => ObjectId::from_value(task.value(place, values)),
        Whereabouts::Wherever(test) => {
            let mut members = task.types[places.grid.ty].members.iter().copied();
            members.find(|&place| task.holds(test, values, &mut Binding::of(&[place])))
        }
    }
}

impl<'a> NodePicture<'a> {
    pub fn new(
        view_model: &'a SearchViewModel,
        places: &'a Places,
        world: &'a World,
        renderer: &'a PictureRenderer,
        path: &[NodeId],
        is_ascii: bool,
    ) -> Self {
        let mut path: Vec<_> =
            path.iter().filter_map(|&node| place_of(view_model, places, node)).collect();
        path.dedup();
        let mut shown = Self {
            view_model,
            places,
            path,
            shows_f: view_model.has_f(),
            world,
            visits: &renderer.visits,
            survey: &renderer.survey,
            contents: None,
            highlights: Vec::new(),
            is_ascii,
            placed: FxHashMap::default(),
        };
        for (rank, figure) in places.figures.iter().enumerate() {
            let Whereabouts::At(place) = &figure.whereabouts else { continue };
            for &member in shown.members(figure) {
                let place = view_model.task().eval(place, world, &mut Binding::of(&[member; 2]));
                shown
                    .placed
                    .extend(ObjectId::from_value(place).map(|place| ((place, rank), member)));
            }
        }
        shown
    }

    pub fn with(self, contents: Option<Contents<'a>>, highlights: Vec<ObjectId>) -> Self {
        Self { contents, highlights, ..self }
    }

    /// The objects that a figure is drawn for. A symbol is drawn once, so it gets a dummy.
    fn members(&self, figure: &Figure) -> &'a [ObjectId] {
        match figure.shape {
            Shape::Symbol(_) => &[ObjectId(0)],
            Shape::Tiles(ty) => &self.view_model.task().types[ty].members,
        }
    }

    pub fn name(&self, place: ObjectId) -> &'a str {
        &self.view_model.task().objects[place].name
    }

    pub fn here(&self) -> Option<ObjectId> {
        self.path.last().copied()
    }

    pub fn visit(&self, place: ObjectId) -> Option<PlaceStatus> {
        let visit = self.visits.at(&self.view_model.timeline, place)?;
        Some(PlaceStatus { f: visit.f.filter(|_| self.shows_f), ..visit })
    }

    pub fn h(&self, place: ObjectId) -> Option<f64> {
        let given = *self.survey.estimates.get(&place)?;
        Some(self.visits.learned_h(&self.view_model.timeline, place).unwrap_or(given))
    }

    pub fn has_wall(&self, one: ObjectId, other: ObjectId) -> bool {
        let parts = |ends: [ObjectId; 2]| {
            let holds =
                |test| self.view_model.task().holds(test, self.world, &mut Binding::of(&ends));
            self.places.grid.walls.contains(&ends)
                || self.places.barrier.as_ref().is_some_and(holds)
        };
        parts([one, other]) || parts([other, one])
    }

    /// The figures at a place, the topmost first.
    pub fn pieces(&self, place: ObjectId) -> impl Iterator<Item = PlacedFigure> {
        self.places.figures.iter().enumerate().filter_map(move |(rank, figure)| {
            let member = match &figure.whereabouts {
                Whereabouts::At(_) => self.placed.get(&(place, rank))?,
                Whereabouts::Wherever(test) => self.members(figure).iter().find(|&&member| {
                    self.view_model.task().holds(
                        test,
                        self.world,
                        &mut Binding::of(&[place, member]),
                    )
                })?,
            };
            let tone = tone(figure.colour);
            Some(PlacedFigure { face: tone.of(self.face(figure, self.name(*member))), tone, rank })
        })
    }

    /// Without its symbol, a figure goes by the first letter of its caption.
    fn face(&self, figure: &Figure, member: &str) -> String {
        match &figure.shape {
            Shape::Tiles(_) => member.into(),
            Shape::Symbol(symbol) if symbol.is_ascii() || !self.is_ascii => symbol.clone(),
            Shape::Symbol(_) => figure.caption.as_deref().unwrap_or("?").chars().take(1).collect(),
        }
    }

    /// The figures that have captions, and then `marks` if there is a trail to mark.
    pub fn legend(&self, marks: &[(Tone, &str, &str)]) -> Vec<Phrase> {
        let entry = |sign: Phrase, meaning: &str| sign + " " + Tone::Faint.of(meaning);
        let figures = self.places.figures.iter().filter_map(|figure| {
            Some(entry(tone(figure.colour).of(self.face(figure, "■")), figure.caption.as_ref()?))
        });
        let marks = marks.iter().filter(|_| self.places.trail.is_some());
        figures.chain(marks.map(|(tone, sign, meaning)| entry(tone.of(sign), meaning))).collect()
    }
}
