//! Whether two models of one problem behave alike.
//!
//! They do if their actions can be paired, each with an order of its parameters, so that after any
//! steps both allow the same next ones at the same costs, and both or neither meet the goal: a
//! bisimulation, which for deterministic models is equality of traces.

mod difference;
mod matching;
mod pairing;
mod walk;

use self::matching::Matcher;
use self::pairing::Pairings;
use self::walk::Model;
use super::{Grade, Status};
use crate::limits::Halt;
use crate::planner::GroundTask;
use crate::source::text::{number, plural};

pub fn compare_models(reference: &GroundTask, student: &GroundTask) -> Result<Grade, Halt> {
    let models = [Model::new(reference)?, Model::new(student)?];
    let pairings = match Pairings::between(reference.task(), student.task()) {
        Ok(pairings) => pairings,
        Err(why) => {
            return Ok(Grade::new(Status::Limit, format!("The actions cannot be matched: {why}.")));
        }
    };
    let mut matcher = Matcher::new(models, &pairings);
    match matcher.search() {
        Ok(Some((matching, states))) => {
            let reason =
                format!("The models behave alike in all {}.", plural(states, "reachable state"));
            let feedback = difference::matched(&matcher.models, &matching);
            Ok(Grade { feedback, ..Grade::new(Status::Correct, reason) })
        }
        Ok(None) => {
            Ok(matcher.best.as_ref().expect("every matching has failed").report(&matcher.models))
        }
        Err(Halt::Stopped(limit)) => {
            let steps = matcher.agreed.map(|it| {
                format!(" No list of up to {} steps shows a difference.", number(it as f64))
            });
            Ok(Grade::new(
                Status::Limit,
                format!("The comparison {limit}.{}", steps.unwrap_or_default()),
            ))
        }
        Err(halt) => Err(halt),
    }
}
