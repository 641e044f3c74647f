//! Why time rules out a start or an end.

use crate::explain::{Phrase, Tone};
use crate::ground::OperatorId;
use crate::source::Span;
use crate::source::text::number;
use crate::space::timed::{ActivityId, Obstruction, TimedTask};

/// It follows the step's name, and comes with the place where its cause is written.
pub fn show_obstruction(task: &TimedTask, step: OperatorId, why: &Obstruction) -> (Phrase, Span) {
    let (ground, own) = (&task.ground, task.halves[step].0);
    let action = |id: ActivityId| &task.whole.task.actions[task.activities[id].call.action];
    let invariant =
        |id| action(id).timing.as_ref().map_or(&action(id).span, |it| &it.invariant.span).clone();
    let end_of = |id: ActivityId| match task.activities[id].fixed_time {
        Some(time) => format!("time {}", number(time)),
        None => format!("the end of {}", task.name(id)),
    };
    match why {
        Obstruction::AlreadyRunning => {
            (Tone::Faint.of("is already running"), action(own).span.clone())
        }
        Obstruction::EndsFirst(id) => {
            (Tone::Faint.of(format!("must wait for {}", end_of(*id))), action(*id).span.clone())
        }
        Obstruction::Invariant(id, part) => {
            let part = Tone::Bad.of(ground.show_cond(part));
            let text = match *id == own {
                true => Phrase::from("needs ") + part + " over all",
                false => {
                    Phrase::from("would break ")
                        + part
                        + format!(", which {} needs over all", task.name(*id))
                }
            };
            (text, invariant(*id))
        }
        Obstruction::Outlasts(id, spoiler, (fact, holds)) => {
            let fact = Tone::Bad.of(ground.variables.show_literal(&ground.task, *fact, *holds));
            let lead = if *id == own {
                String::new()
            } else {
                format!("is ruled out, as {} ", task.name(*id))
            };
            (
                Phrase::from(lead + "needs ")
                    + fact
                    + format!(" over all, past {}", end_of(*spoiler)),
                invariant(*id),
            )
        }
        Obstruction::Interferes(other, variable) => {
            let variable =
                Tone::Bad.of(ground.task.show_variable(&task.variables[*variable as usize]));
            let other = ground.task.show_call(&ground.operators[*other].call);
            (
                Phrase::from(format!("would coincide with {other}, and they interfere over "))
                    + variable,
                action(own).span.clone(),
            )
        }
    }
}
