mod planted;

use super::why_no_plan;
use crate::testing::{explored_tasks, ground_task, seeds, solve, start, task};

fn told(text: &str, config: &str) -> String {
    let mut run = start(&ground_task(&task(text)), config);
    assert_eq!(solve(&mut run), None);
    why_no_plan(&run).lines().iter().map(|line| format!("{line}\n")).collect()
}

fn castle(start: &str, goal: &str) -> String {
    format!(
        "(define (domain castle)
  (:predicates (in ?r) (hall ?a ?b) (door ?a ?b) (key-in ?r) (has-key) (lit ?r) (lamp ?r))
  (:functions (oil))
  (:action walk :parameters (?a ?b) :precondition (and (in ?a) (hall ?a ?b))
    :effect (and (not (in ?a)) (in ?b)))
  (:action unlock :parameters (?a ?b) :precondition (and (in ?a) (door ?a ?b) (has-key))
    :effect (and (not (in ?a)) (in ?b) (not (has-key))))
  (:action take :parameters (?r) :precondition (and (in ?r) (key-in ?r))
    :effect (and (has-key) (not (key-in ?r))))
  (:action light :parameters (?r) :precondition (and (in ?r) (>= (oil) 2))
    :effect (and (lit ?r) (decrease (oil) 2))))
(define (problem night) (:objects gate yard keep vault)
  (:init (in gate) (hall gate yard) (hall yard gate) {start})
  (:goal {goal}))"
    )
}

#[test]
fn a_goal_out_of_reach_comes_with_its_chain() {
    let tasks = [
        castle("(door yard keep) (= (oil) 9)", "(lit keep)"),
        castle("(hall keep vault) (hall vault keep)", "(in vault)"),
        castle("(= (oil) 1)", "(and (lit gate) (lit yard))"),
        castle("", "(lit gate)"),
        castle("(lamp keep) (= (oil) 9)", "(forall (?r) (imply (lamp ?r) (lit ?r)))"),
        castle("", "(not (hall gate yard))"),
        "var water = 0 in 0..5\naction Fill { then water += 2 }\ngoal water >= 6".into(),
        "var rank = low of low, mid, top\nvar sworn = false\n\
         action Serve { when sworn; then rank = top }\naction Idle { then rank = mid }\n\
         goal rank == top"
            .into(),
    ];
    let told = tasks.map(|text| told(&text, "lmcut")).join("\n");
    insta::assert_snapshot!(told);
}

#[test]
fn a_search_that_ran_dry_shows_its_closest_state() {
    let tasks = [
        castle("(= (oil) 3)", "(and (lit gate) (lit yard))"),
        castle("", "(and (in gate) (in yard))"),
        castle("(key-in gate) (door yard keep) (door keep vault)", "(and (in vault))"),
        "var coins = 5\nvar bread = 0\n\
         action Buy { when coins >= 2; then coins -= 2, bread += 1 }\ngoal bread >= 3"
            .into(),
    ];
    let told = tasks.map(|text| {
        let story = told(&text, "zero");
        assert_eq!(told(&text, "lmcut"), story, "the story does not depend on the heuristic");
        story
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_backward_search_tells_the_same_story() {
    let text = castle("", "(and (in gate) (in yard))")
        .replace("(>= (oil) 2)", "")
        .replace("(decrease (oil) 2)", "");
    assert_eq!(told(&text, "zero:backward"), told(&text, "zero"));
}

#[test]
fn a_goal_said_never_to_hold_holds_in_no_reachable_state() {
    let mut checked = 0;
    for (text, task, truth) in
        explored_tasks(seeds(40)).filter(|(.., t)| t.optimal_cost().is_none())
    {
        let mut run = start(&ground_task(&task), "zero");
        assert_eq!(solve(&mut run), None);
        let why = why_no_plan(&run);
        assert!(!why.causes.is_empty(), "{text}");
        for goal in task.goal.conjuncts() {
            let claim = format!("the goal {} can never", task.show_expr(goal, &Default::default()));
            if why.to_string().starts_with(&claim) {
                assert!(truth.worlds.iter().all(|world| task.value(goal, world) != 1.0), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}

#[test]
fn a_loss_further_back_than_the_last_action_is_named() {
    let delivery = |refund: &str, way_back: &str| {
        let text = format!(
            "(define (domain d) (:predicates (in ?r) (at ?b ?r) (holding ?b) (free) (door ?a ?b))
  (:action move :parameters (?a ?b) :precondition (and (in ?a) (door ?a ?b))
    :effect (and (in ?b) (not (in ?a))))
  (:action pick :parameters (?b ?r) :precondition (and (in ?r) (at ?b ?r) (free))
    :effect (and (holding ?b) (not (at ?b ?r)) (not (free))))
  (:action drop :parameters (?b ?r) :precondition (and (in ?r) (holding ?b))
    :effect (and (at ?b ?r) (not (holding ?b)) {refund})))
(define (problem p) (:objects lab office b1 b2)
  (:init (in lab) (free) (at b1 lab) (at b2 lab) (door lab office) {way_back})
  (:goal (and (at b1 office) (at b2 office))))"
        );
        told(&text, "lmcut")
    };
    let forgotten_effect = delivery("", "(door office lab)");
    let lost = "lab) makes (free) false, and nothing makes it true again; if something did, there";
    assert!(forgotten_effect.lines().nth(1).unwrap().contains(lost), "{forgotten_effect}");
    let one_way = delivery("(free)", "");
    let way_back = "(door lab office) leads one way only: with (door office lab) there would be";
    assert!(one_way.lines().nth(1).unwrap().contains(way_back), "{one_way}");
}

#[test]
fn only_what_would_bring_the_goal_back_is_blamed() {
    let ferry = |start: &str| {
        let text = format!(
            "(define (domain ferry) (:predicates (at ?p) (route ?p ?q) (called ?p) (pump ?p))
  (:functions (diesel))
  (:action sail :parameters (?p ?q) :precondition (and (at ?p) (route ?p ?q) (>= (diesel) 1))
    :effect (and (at ?q) (not (at ?p)) (called ?q) (decrease (diesel) 1)))
  (:action refuel :parameters (?p) :precondition (and (at ?p) (pump ?p)) :effect (assign (diesel) 2)))
(define (problem p) (:objects port isle reef)
  (:init (at port) (= (diesel) 2) (route port isle) (route port reef) {start})
  (:goal (and (called isle) (called reef) (at port))))"
        );
        told(&text, "lmcut")
    };
    let one_way = ferry("(pump port) (route isle port)");
    assert!(one_way.contains("with (route reef port)") && !one_way.contains("diesel"), "{one_way}");
    let no_pump = ferry("(route isle port) (route reef port)");
    assert!(no_pump.lines().nth(1).unwrap().contains("(diesel) falls too low"), "{no_pump}");
    assert!(
        no_pump.contains("refuel could put it back") && no_pump.contains("(pump "),
        "{no_pump}"
    );
    let both = ferry("(route isle port)");
    assert!(!both.contains("there would be a plan"), "{both}");
}

#[test]
fn a_number_that_is_conserved_is_not_put_back() {
    let text = "var here = 4\nvar there = 0
        action Go { when here >= 2; then here -= 2, there += 2 }
        action Come { when there >= 2; then here += 2, there -= 2 }\ngoal there >= 6";
    assert!(!told(text, "zero").contains("there would be a plan"));
}

fn shop(coin: &str, has_coin: &str, pay: &str) -> String {
    format!(
        "var wood = 0\nvar stone = 0\nvar axe = false\nvar rope = false\nvar raft = false\n{coin}
         action Chop {{ then wood += 1 }}\naction Dig {{ when wood > 1; then stone += 2, wood -= 1 }}
         action BuyAxe {{ when {has_coin}; then axe; {pay} }}
         action BuyRope {{ when {has_coin}; then rope; {pay} }}
         action Build {{ when axe and rope and wood + stone >= 900; then raft }}\ngoal raft"
    )
}

#[test]
fn a_number_that_cannot_matter_does_not_keep_a_search_going() {
    let flag = shop("var coin = true", "coin", "then not coin");
    for text in [flag.clone(), shop("var coin = 3", "coin >= 2", "then coin -= 2")] {
        for config in ["lmcut", "zero", "hff:greedy", "goal-count:dfs", "zero:bfs", "zero:beam=3"] {
            let told = told(&text, config);
            assert!(told.contains("whatever values wood and stone have"), "{config}: {told}");
            assert!(told.contains("coin"), "{config}: {told}");
        }
    }
    assert!(told(&flag, "perfect").contains("makes coin false, and nothing"));
    let warnings = crate::analysis::check(&ground_task(&task(&flag)).ground);
    assert!(warnings[0].message.starts_with("there is no plan, whatever"));
}

#[test]
fn an_effect_that_depends_on_a_forgotten_number_may_go_either_way() {
    for pay in ["if wood < 800 then not coin", "then coin = wood >= 800"] {
        let space = start(&ground_task(&task(&shop("var coin = true", "coin", pay))), "zero").space;
        assert_eq!(space.disproof(), None);
    }
}

#[test]
fn a_circular_route_is_not_blamed() {
    let port = |way_home: &str| {
        let text = format!(
            "var docked = false\nvar afloat = false\nvar at_sea = false\nvar pilot = false
             var signal = false\nvar fished = false
             action Launch {{ when docked; then afloat, not docked }}
             action Sail {{ when afloat; then at_sea }}\naction Wave {{ when pilot; then signal }}
             action Fish {{ when afloat; then fished }}
             action Return {{ when {way_home}; then docked }}\ngoal fished"
        );
        told(&text, "lmcut")
    };
    for way_home in
        ["pilot and afloat", "signal and afloat", "pilot and at_sea", "signal and at_sea"]
    {
        let told = port(way_home);
        assert!(told.contains("needs docked") && told.contains("in a circle"), "{told}");
        assert!(!told.contains("pilot"), "{told}");
    }
    assert!(port("signal").contains("pilot is false at the start"));
}

#[test]
fn each_alternative_of_an_or_is_explained() {
    let gate = |test: &str| {
        let text = format!(
            "type guard = a, b, c, d, e\nvar bribed(guard) = false\nvar key = false\nvar skill = 1
             var rope = false\nvar inside = false\naction Braid {{ when skill > 2; then rope }}
             action Enter {{ when {test}; then inside }}\ngoal inside"
        );
        told(&text, "lmcut")
    };
    let told = ["key or skill > 3", "any(g in guard: bribed(g))", "key or rope"].map(gate);
    insta::assert_snapshot!(told.join("\n"));
}
