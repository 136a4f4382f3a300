//! Lessons and cases on the full screen, and the record that they leave.

use super::*;
use crate::solo::solution;

fn record(sandbox: &Sandbox) -> String {
    sandbox.text("state/stop-thief/record.txt")
}

#[test]
fn the_lesson_about_arresting_has_the_button_that_its_task_names() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "solo lesson-7", (100, 30));
    terminal.ready().command("cab").ready().click("$123").says("[Arrest at 123]");
}

#[test]
fn a_newcomer_clicks_through_a_lesson_and_goes_on_with_the_next() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "solo", (80, 24));
    terminal
        .ready()
        .says("Question 1 of 4")
        .click("$242")
        .says("[He is on 242]")
        .click("[He is on");
    terminal.ready().says("Not 242. The last clue was an alarm on Bow Road").says("no/");
    terminal.click("$651").says("[He is on 651]").click("[He is on");
    for (question, answer) in [(2, "136"), (3, "125"), (4, "115")] {
        terminal.ready().says(&format!("Question {question} of 4")).command(answer);
    }
    terminal.says("You earned 1 of 3 stars").says("[Next]").press(ENTER).says("Lesson 2");
    terminal.ready().command("quit").ends();
    assert!(record(&sandbox).contains("case lesson-1 try 1 stars 1\n"));

    let mut terminal = open(&sandbox, "solo", (80, 24));
    terminal.says("Lessons: 1 of 8 done").press(ENTER).says("Lesson 2").click("[Skip lessons]");
    terminal.says("One star: catch the thief").press(ENTER).ready().command("quit").ends();
    open(&sandbox, "solo", (80, 24)).says("Next: The classic thief, case 1");
}

#[test]
fn a_case_that_was_left_half_way_is_resumed_and_another_try_has_a_new_route() {
    let sandbox = Sandbox::new();
    let commands = solution("classic-2");
    let (first, rest) = commands.split_at(2);
    let mut terminal = open(&sandbox, "solo classic-2", (100, 30));
    terminal.says("One star: catch the thief").press(ENTER);
    for line in first {
        terminal.ready().command(line);
    }
    terminal.ready().command("quit").shows("Continue with: stop-thief solo classic-2").ends();

    let mut terminal = open(&sandbox, "solo", (100, 30));
    terminal.says("resumed");
    for line in rest {
        terminal.ready().command(line);
    }
    terminal.says("You earned 3 of 3 stars").says("poster is stamped");
    terminal.says("[Review]").click("[Review]").says("1 of ").escape_from("1 of ");
    terminal.says("[Try again]").click("[Try again]").says("Turn 1 of 7").ready().command("retry");
    terminal.shows("That gives up this try").press("y").until("the third try", |_| {
        record(&sandbox).contains("case classic-2 try 1 stars 3\ncase classic-2 try 2 stars 0\n")
    });
}

#[test]
fn help_says_what_it_costs_before_it_is_given() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "solo classic-2", (100, 30));
    terminal.says("One star: catch the thief").press(ENTER);
    terminal.ready().command("where").shows("limits this try to one star").press("n");
    terminal.ready().command("hint").shows("limits this try to one star");
    assert!(!terminal.words().contains("At most") && !terminal.has_ever_shown("%"));
    terminal.press("y").says("At most 1 star").says("Enter: play ");
}

#[test]
fn a_thiefs_first_case_opens_with_an_example_and_the_solution_is_drawn() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "solo lou-1", (100, 30));
    terminal.says("One star: catch the thief").press(ENTER);
    terminal.says("never breaks glass").press(ENTER).says("Clue 1: An alarm");
    assert!(!terminal.signed('?').is_empty());
    terminal.escape_from("2 of 5").ready().command("solve").shows("gives up").press("y");
    terminal.says("A way to three stars").press("\x1b[F").says("and arrest at");
    terminal.escape_from("A way to three").says("You gave up").says("[Try again]");
    assert!(!terminal.words().contains("[Next]"));
}

#[test]
fn a_daily_case_ends_with_a_line_to_share_and_counts_for_the_streak() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("solo daily --plain --mute");
    for line in solution("daily") {
        terminal.prompt().enter(&line);
    }
    terminal.shows("Your streak is now 1 day").shows("stop-thief solo daily --date 20").leave();
    assert!(record(&sandbox).contains("\nday 20"));
}

#[test]
fn only_the_first_full_game_offers_the_lessons() {
    let sandbox = Sandbox::new();
    open(&sandbox, "play --seed 7", (80, 24)).ready().says("run stop-thief solo");
    assert!(!open(&sandbox, "play --seed 7", (80, 24)).ready().has_ever_shown("solo"));
}

#[test]
fn a_puzzle_that_is_solved_at_a_terminal_goes_into_the_record() {
    let sandbox = Sandbox::new();
    let answer = &sandbox.run("puzzle --seed 8 --json", "solve\n").last()["space"];
    let mut terminal = sandbox.terminal("puzzle --seed 7");
    terminal.prompt().enter("new").prompt().enter("arrest 899").prompt();
    terminal.enter(&format!("arrest {answer}")).shows("Caught").leave();
    assert!(record(&sandbox).contains("puzzle mode=puzzle&seed=8&clues=7 guesses 2\n"));
}
