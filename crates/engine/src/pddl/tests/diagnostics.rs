//! Each mistake is one edit to the example, and the snapshots show what its author is told.

use std::fmt::Write;

use super::{DOMAIN, PROBLEM, read};

/// `from` becomes `to`, where it first occurs in the domain or else in the problem.
fn edited(edits: &[(&str, &str)]) -> Vec<crate::source::Diagnostic> {
    edited_in(DOMAIN, edits)
}

fn edited_in(domain: &str, edits: &[(&str, &str)]) -> Vec<crate::source::Diagnostic> {
    let mut files = [domain.to_owned(), PROBLEM.to_owned()];
    for (from, to) in edits {
        let file = files.iter_mut().find(|file| file.contains(from)).expect(from);
        *file = file.replacen(from, to, 1);
    }
    read(&files[0], &files[1]).map_or_else(|error| error.diagnostics, |task| task.warnings)
}

/// Each edit must raise exactly one diagnostic: the cause, and no knock-on.
fn gallery(edits: &[(&str, &str)]) -> String {
    gallery_of(DOMAIN, edits)
}

pub(super) fn gallery_of(domain: &str, edits: &[(&str, &str)]) -> String {
    let mut text = String::new();
    for &(from, to) in edits {
        let found = edited_in(domain, &[(from, to)]);
        let [only] = &found[..] else { panic!("{from} => {to} gives {found:#?}") };
        let (place, help) = (only.span.as_ref().unwrap(), only.help.as_deref().unwrap());
        let (from, to, severity) = (from.escape_debug(), to.escape_debug(), only.severity.word());
        writeln!(text, "{from}  =>  {to}\n  {place:?}: {severity}: {}", only.message).unwrap();
        for (span, label) in &only.labels {
            writeln!(text, "  {span:?}: {label}").unwrap();
        }
        writeln!(text, "  help: {help}\n").unwrap();
    }
    text
}

#[test]
fn parentheses() {
    let told = gallery(&[
        ("(>= (fuel ?v) 1))", "(>= (fuel ?v) 1)"),
        ("(road ?from ?to)\n", "(road ?from ?to\n"),
        ("(not (parked ?v ?from))", "(not (parked ?v ?from)"),
        ("(fuel ?v) 1)))", "(fuel ?v) 1))"),
        ("(aboard ?p ?v))))", "(aboard ?p ?v))"),
        ("?to - town)\n    :pre", "?to - town\n    :pre"),
        ("(road ?from ?to)\n", "(or (road ?from ?to) (road ?to ?from)\n"),
        ("(:types van town parcel)", "(:types van town parcel"),
        ("(road ash elm)", "(road ash elm"),
        ("(domain courier)", "(domain courier"),
        ("(road ?from ?to)\n", "(road ?from ?to))\n"),
        ("(>= (fuel ?v) 1))", "(>= (fuel ?v) 1)))"),
        ("(road ash elm)", "road ash elm)"),
        ("(aboard gift blue)))", "(aboard gift blue))))"),
        ("(:action load", ":action load"),
        ("(aboard ?p ?v))))", "(aboard ?p ?v) ; done)))"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn any_one_lost_parenthesis_is_one_error() {
    for (at, _) in DOMAIN.match_indices(['(', ')']) {
        let domain = [&DOMAIN[..at], " ", &DOMAIN[at + 1..]].concat();
        assert_eq!(read(&domain, PROBLEM).unwrap_err().diagnostics.len(), 1, "{domain}");
    }
}

#[test]
fn characters() {
    let told = gallery(&[
        ("blue - van", "blue – van"),
        ("ash elm - town", "“ash” elm - town"),
        ("ash elm - town", "\"ash\" elm - town"),
        ("ash elm - town", "ash, elm - town"),
        ("(:action load", "// loads (one) parcel\n(:action load"),
        ("(:action load", "# loads a parcel\n(:action load"),
        ("(>= (fuel", "(≥ (fuel"),
        ("(road ash", "(ro\u{200b}ad ash"),
        ("(road ash", "(r\u{fffd}ad ash"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn names_and_types() {
    let told = gallery(&[
        ("(road ash", "(raod ash"),
        ("(parked ?v - van", "(parkd ?v - van"),
        ("(fuel blue)", "(feul blue)"),
        ("gift elm", "gift elms"),
        ("elm - town", "elm - towns"),
        ("elm - town", "elm-town"),
        ("gift - parcel", "gift"),
        ("gift - parcel", "gift - parcel ash - van"),
        ("(road ash elm)", "(road ash)"),
        ("(parked blue ash)", "(parked gift ash)"),
        ("(waiting ?p ?t))\n", "(waiting ?v ?t))\n"),
        ("(road ?from ?to)\n", "(road ?from - town ?to)\n"),
        ("(>= (fuel ?v) 1)", "(fuel ?v)"),
        ("(>= (fuel ?v) 1)", "(>= (parked ?v ?to) 1)"),
        ("van town parcel", "van - town town - van parcel"),
        (":typing", ":typeing"),
        ("blue - van ash elm - town", "van - blue town - ash elm"),
        ("ash elm - town", "?ash ?elm - town"),
        ("(parked ?v - van ?t - town)", "parked ?v - van ?t - town"),
        ("(?v - van ?from ?to - town)", "(?v : van ?from ?to : town)"),
        ("(road ash elm)", "road(ash elm)"),
        ("(road ash elm)", "(road(ash elm))"),
        ("(>= (fuel ?v) 1)", "((fuel ?v) >= 1)"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn variables() {
    let told = gallery(&[
        ("(?v - van ?from", "(?v - van from"),
        ("(road ?from ?to)\n", "(road ?from to)\n"),
        ("(road ?from ?to)\n", "(road ?form ?to)\n"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van ?t-town)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van ?t- town)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p-parcel ?v - van ?t - town)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van ? t - town)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van ?t ?t - town)"),
        ("(?p - parcel ?v - van ?t - town)", "(?p - parcel ?v - van ?t -)"),
        ("(aboard gift blue)", "(aboard ?gift blue)"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn structure() {
    let told = gallery(&[
        (":precondition (and (parked ?v ?t)", ":preconditions (and (parked ?v ?t)"),
        (":effect (and (not (waiting", "effect (and (not (waiting"),
        ("(and (parked ?v ?t) (waiting ?p ?t))", "(parked ?v ?t) (waiting ?p ?t)"),
        ("(and (parked ?v ?t) (waiting ?p ?t))", "((parked ?v ?t) (waiting ?p ?t))"),
        ("(and (parked ?v ?t) (waiting ?p ?t))", "((parked ?v ?t) and (waiting ?p ?t))"),
        ("(and (parked ?v ?t) (w", "(adn (parked ?v ?t) (w"),
        ("(not (waiting ?p ?t)) (aboard ?p ?v)", "(not (waiting ?p ?t) (aboard ?p ?v))"),
        ("(not (waiting ?p ?t))", "not (waiting ?p ?t)"),
        ("(aboard ?p ?v)", "(or (aboard ?p ?v))"),
        ("(decrease (fuel ?v) 1)", "(= (fuel ?v) 1)"),
        ("(>= (fuel ?v) 1)", "(!= ?from ?to)"),
        ("(:predicates", "(:predicate"),
        ("(:action load", "(:action"),
        ("(:objects", "(:constants"),
        ("(:goal (aboard gift blue))", ""),
        ("(aboard gift blue)", "(aboard gift blue) (parked blue ash)"),
        ("(= (fuel blue) 3)", "(= (fuel blue) 3) (= (fuel blue) 4)"),
        ("(define (problem", "(defin (problem"),
        ("(:action load", "(:derived (odd) (not (odd)))\n(:action load"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn unsupported_features_are_refused_by_name() {
    let told = gallery(&[
        ("(:action load", "(:process load"),
        ("(:action load", "(:event load"),
        ("(:action load", "(:method load"),
        ("(road ash elm)", "(at 10 (= (fuel blue) 3))"),
        ("(aboard gift blue)", "(preference early (aboard gift blue))"),
        ("(:goal", "(:constraints (always (road ash elm))) (:goal"),
        ("(fuel ?v - van)", "(fuel ?v - van) - number (home ?v - van) - town"),
        ("(aboard ?p ?v)", "(probabilistic 0.5 (aboard ?p ?v))"),
        ("(aboard ?p ?v)", "(oneof (aboard ?p ?v) (and))"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn several_mistakes_are_drawn_in_one_run() {
    let runs = [
        edited(&[
            ("(road ash", "(raod ash"),
            ("?v ?to)", "?v)"),
            ("(aboard ?p ?v)", "(aboard ?q ?v)"),
        ]),
        // These two cancel out, so counting would find neither.
        edited(&[("(>= (fuel ?v) 1))", "(>= (fuel ?v) 1)"), ("(aboard ?p ?v)", "(aboard ?p ?v))")]),
        // The wrong domain file is one mistake, however badly the problem fits.
        edited(&[
            ("(:domain courier", "(:domain rail"),
            ("(road ash", "(track ash"),
            ("gift - parcel", "gift - cargo"),
        ]),
    ];
    let drawn = runs.map(|run| run.iter().map(ToString::to_string).collect::<String>());
    insta::assert_snapshot!(drawn.join("----\n"));
}

#[test]
fn words_from_other_languages() {
    let told = gallery(&[
        ("(road ?from ?to)\n", "(implies (road ?from ?to) (road ?to ?from))\n"),
        ("(decrease (fuel ?v) 1)", "(set (fuel ?v) 1)"),
        ("(decrease (fuel ?v) 1)", "(decf (fuel ?v) 1)"),
        ("(not (waiting ?p ?t))", "(delete (waiting ?p ?t))"),
        ("(road ?from ?to)\n", "(equal ?from ?to)\n"),
        ("(?v - van ?from ?to - town)", "(?v - van ?from ?to - town ?n - int)"),
    ]);
    insta::assert_snapshot!(told);
}

#[test]
fn one_cause_gives_one_message() {
    let only = |domain: &str, problem: &str| {
        let found = read(domain, problem).unwrap_err().diagnostics;
        assert_eq!(found.len(), 1, "{found:#?}");
        format!("{}\n  {}\n", found[0].message, found[0].help.as_deref().unwrap())
    };
    let without = |text: &str, from: &str, to: &str| {
        [&text[..text.find(from).unwrap()], &text[text.find(to).unwrap()..]].concat()
    };
    let numeric = DOMAIN.replace("(?v - van ?from", "(?n - number ?v - van ?from");
    let told = [
        only(&DOMAIN.replace('\n', " // note\n"), PROBLEM),
        only(&DOMAIN.replace(" ?t)", ", ?t)"), PROBLEM),
        only(&DOMAIN.replace(" - ", " – "), PROBLEM),
        only(&DOMAIN.replace('?', ""), PROBLEM),
        only(&numeric.replace("?v) 1)", "?v) ?n)"), PROBLEM),
        only(&DOMAIN.replace(":effect", ":effects"), PROBLEM),
        only(&without(DOMAIN, "(:types", "(:predicates"), PROBLEM),
        only(&without(DOMAIN, "(:predicates", "(:functions"), PROBLEM),
        only(DOMAIN, &without(PROBLEM, "(:objects", "(:init")),
    ];
    insta::assert_snapshot!(told.concat());
}

#[test]
fn a_syntax_error_hides_no_mistake_in_another_action() {
    let typo = ("(aboard ?p ?v)", "(abord ?p ?v)");
    let cases = [
        [("(>= (fuel ?v) 1))", "(>= (fuel ?v) 1)"), typo],
        [("(road ?from ?to)\n", "(road ?from ?to))\n"), typo],
        [("(road ?from ?to)\n", "(road ?from, ?to)\n"), typo],
        [("(:action drive", "(:acton drive"), typo],
        [("(:types", "// (kinds\n(:types"), typo],
        [("(road ash elm)", "(road ash elm"), typo],
        [("(aboard ?p ?v))))", "(aboard ?p ?v))"), ("(parked ?v ?to)", "(abord ?v ?to)")],
    ];
    for edits in cases {
        let found = edited(&edits);
        assert!(
            found.len() == 2 && found.iter().any(|it| it.message.contains("`abord`")),
            "{found:#?}"
        );
    }
}

#[test]
fn advice_fits_the_mistake() {
    let told = gallery(&[
        ("(parked blue ash)", "(parked ash blue)"),
        ("gift - parcel", "gift - parcel oak - elm"),
        ("(:action load", "(define (action load)"),
        ("(:action load", "(define (:action load"),
        ("(:types van town parcel)", "(:types van\n parcel - town)"),
    ]);
    let sound = DOMAIN.replace("town parcel)", "town - object parcel - cargo)");
    let sound = sound.replace("(aboard ?p - parcel", "(urgent ?p - parcel) (aboard ?p - cargo");
    let about_types = gallery_of(
        &sound,
        &[
            ("- object parcel - cargo", "parcel cargo"),
            ("(?p - parcel ?v - van ?t", "(?p - urgent ?v - van ?t"),
        ],
    );
    insta::assert_snapshot!(told + &about_types);
}

#[test]
fn a_subtype_that_is_used_as_one_may_stand_on_an_earlier_line() {
    let domain = "(:requirements :typing) (:types crate\n pallet - surface)
        (:predicates (on ?c - crate ?s - surface) (clear ?s - surface))";
    let warnings = |init: &str| {
        let problem = format!("(:objects c - crate p - pallet) (:init {init}) (:goal (on c p))");
        super::from_sections(domain, &problem).unwrap().warnings.len()
    };
    assert_eq!([warnings("(clear c)"), warnings("(clear p)")], [0, 1]);
}

#[test]
fn a_slip_in_a_typed_list_is_blamed_on_the_list() {
    for (from, to, advice) in [
        ("elm - town gift", "elm ; two-way\n gift", "end line 2 with `- town`"),
        ("elm - town gift", "elm gift", "write `ash - town`"),
        ("(?v - van ?from", "(?v ?from", "write `?v - van`"),
        ("elm - town", "elm- town", "put a space before the dash"),
        ("(road ?from ?to)\n", "(parked ?from ?to)\n", "write `town - van` in `:types`"),
    ] {
        let found = edited(&[(from, to)]);
        let [only] = &found[..] else { panic!("{to} gives {found:#?}") };
        assert!(only.help.as_ref().unwrap().ends_with(advice), "{to} gives {only:#?}");
    }
}
