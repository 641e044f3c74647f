use crate::Sandbox;

#[test]
fn each_variant_is_a_scenario_and_the_questions_give_nothing_away() {
    let sandbox = Sandbox::new();
    sandbox.run(r#"exercise --count 2 --trap early-goal --title <b>"x\</b> -o class/a"#).exits(0);
    let cost = sandbox.run("solve class/a/variant-002.goap --json").exits(0).json()["cost"].clone();
    let [questions, answers] =
        ["questions", "answers"].map(|it| sandbox.read(&format!("class/a/{it}.html")));
    assert!(answers.contains(&format!("<b>Cost:</b> {cost}<")) && answers.contains("Trap"));
    assert!(!questions.to_lowercase().contains("trap") && !questions.contains("seed"));
    assert!([questions, answers].iter().all(|page| page.contains(r#"&lt;b&gt;"x\&lt;/b&gt;"#)));
    let key = sandbox.run("trace class/a/variant-002.goap --format markdown").exits(0);
    key.prints(r#"# Answer key: \<b\>"x\\\</b\>, variant 2"#);
}

#[test]
fn a_file_that_holds_something_else_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("class/variant-002.goap", "mine");
    sandbox.run("exercise --count 2 -o class").exits(2).complains("--force");
    assert_eq!(sandbox.read("class/variant-002.goap"), "mine");
    assert!(!sandbox.path("class/questions.html").exists());

    sandbox.run("exercise --count 2 -o class --force").exits(0);
    sandbox.run("exercise --count 2 -o class").exits(0);
    sandbox.run("exercise --count 1 -o class --force").exits(0).complains("1 variant from before");
}
