//! A graph that has no room to be drawn truly, as a list of its edges, from the search outwards.

use indexmap::IndexSet;
use ratatui::layout::Rect;
use rustc_hash::FxHashMap;

use super::NodePicture;
use super::map::{label, scores};
use crate::explain::{Phrase, Tone};
use crate::model::{Link, ObjectId};
use crate::source::text::number;
use crate::tui::widgets::Canvas;

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, shown: &NodePicture<'_>, links: &[Link]) {
    let mut leaving = FxHashMap::<ObjectId, Vec<&Link>>::default();
    links.iter().for_each(|link| leaving.entry(link.from).or_default().push(link));
    let from = |place: ObjectId| leaving.get(&place).into_iter().flatten();
    let mut places = IndexSet::<ObjectId>::from_iter(shown.path.iter().rev().copied());
    places.extend(links.first().map(|link| link.from).filter(|_| places.is_empty()));
    let (mut listed, mut next) = (Vec::new(), 0);
    while let Some(&place) = places.get_index(next).filter(|_| listed.len() < area.height.into()) {
        for &link in from(place) {
            let is_mutual = from(link.to).any(|back| back.to == place && back.cost == link.cost);
            let is_listed = is_mutual && places.insert_full(link.to).0 < next;
            places.insert(link.to);
            listed.extend((!is_listed).then_some((link, is_mutual)));
        }
        next += 1;
    }
    let is_cut = listed.len() >= area.height.into();
    listed.truncate(usize::from(area.height).saturating_sub(is_cut.into()));

    let name = |place: ObjectId| {
        let star = if shown.survey.goals.contains(&place) { "★" } else { "" };
        label(shown, place, shown.name(place)) + Tone::Accent.of(star)
    };
    let cost = |link: &Link| link.cost.map(number).unwrap_or_default();
    let widest = |width: &dyn Fn(&Link) -> usize| listed.iter().map(|it| width(it.0)).max();
    let left = widest(&|link| name(link.from).width()).unwrap_or(0);
    let road = widest(&|link| cost(link).len()).unwrap_or(0) + 1;
    let row = |(at, &(link, is_mutual)): (usize, &(&Link, bool))| {
        let is_taken = |step: &[ObjectId]| step.contains(&link.from) && step.contains(&link.to);
        let (tone, rule) = match shown.path.windows(2).any(is_taken) {
            true => (Tone::Notice, if canvas.is_ascii() { "*" } else { "━" }),
            false => (Tone::Faint, "─"),
        };
        let is_first = at == 0 || listed[at - 1].0.from != link.from;
        let start = if is_first { name(link.from) } else { Phrase::default() };
        let line = start.padded(left)
            + tone.of(rule.repeat(road - cost(link).len()))
            + Tone::G.of(cost(link))
            + tone.of(if is_mutual { rule } else { "▶" })
            + name(link.to);
        let room = i32::from(area.width) - line.width() as i32 - 1;
        let scores = Some(scores(shown, link.to, room)).filter(|it| it.width() as i32 <= room);
        scores.map_or(line.clone(), |scores| line + " " + scores)
    };
    let mut lines = Vec::from_iter(listed.iter().enumerate().map(row));
    lines.extend(is_cut.then(|| Tone::Faint.of("… the edges nearest to the search")));
    canvas.lines(area, &lines);
}
