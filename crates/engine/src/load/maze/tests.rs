use super::*;
use crate::testing;

fn maze(text: &str) -> Result<Arc<Task>, Error> {
    read(&Source::new("test.lay", text), &[]).map(Arc::new)
}

fn moves(text: &str) -> String {
    let task = maze(text).unwrap();
    let mut run = testing::start(&testing::ground_task(&task), "manhattan");
    testing::solve(&mut run).unwrap();
    let Some(crate::planner::Termination::Solved(goal)) = run.ending() else { panic!() };
    run.plan(goal).iter().map(|call| &task.actions[call.action].name[..1]).collect()
}

#[test]
fn one_piece_of_food_is_reached_and_several_are_all_eaten() {
    assert_eq!(moves("%%%%%\n%P%.%\n%   %\n%%%%%\n"), "SEEN");
    assert_eq!(moves("%%%%%%%\n%.P  .%\n%%%%%%%\n"), "WEEEE");
}

#[test]
fn a_maze_reads_the_same_however_it_was_saved() {
    assert_eq!(moves("\u{feff}\r\n  %%%%% \r\n\t%p%.%\r\n%\u{a0}  %\t\r\n%%%%%\r\n\r\n"), "SEEN");
}

#[test]
fn a_row_is_cut_to_the_width_of_the_first() {
    for (end, warnings) in [("%%", 0), (" .P", 1)] {
        let text = format!("%%%%%\n%P%.%{end}\n%   %\n%%%%%%\n");
        assert_eq!((maze(&text).unwrap().warnings.len(), moves(&text)), (warnings, "SEEN".into()));
    }
}

#[test]
fn ghosts_are_floor_and_get_one_warning() {
    let text = "%%%%%%\n%PGo.%\n%%%%%%";
    assert_eq!((maze(text).unwrap().warnings.len(), moves(text)), (1, "EEE".into()));
}

#[test]
fn a_mistake_is_named_at_its_place() {
    for (text, place, message) in [
        ("", "1:1", "no start"),
        ("%P %", "1:1", "no food"),
        ("%P.%\n%%%", "2:1", "3 cells, and the first has 4"),
        ("%P.%\n% P%", "2:3", "second start"),
        ("%P\t.%", "1:3", "a tab"),
        ("%Pé\".%", "1:3", "`é` means nothing"),
        (&"%".repeat(MOST_SQUARES + 1), "1:1", "at most 250 000"),
    ] {
        let error = maze(text).unwrap_err().to_string();
        assert!(error.contains(&format!("test.lay:{place}")) && error.contains(message), "{error}");
    }
}
