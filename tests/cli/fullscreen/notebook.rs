//! The notebook on the full screen.

use super::*;

/// Marks Bank's crime spaces 463 and 467 for the first clue. The second is a floorboard there.
fn mark_first_clue(terminal: &mut Terminal) {
    terminal.click("[Notebook]").says(">1:Bank").says("A crime is a good start");
    terminal.click("$463").says("463?").click("$467").says("467?");
    terminal.click("[Next clue]").says("Each space with <");
}

#[test]
fn marks_move_on_by_clicks_and_the_notebook_asks_again_after_each_new_clue() {
    let sandbox = Sandbox::new();
    let mut terminal =
        play(&sandbox, "--seed 41 --rules modern --players You --coop easy --stay 0");
    mark_first_clue(&mut terminal);
    // Doors are among them, although the clue is a floorboard: the deduction is the player's.
    assert_eq!(terminal.signed('<'), [452, 456, 464, 466, 468, 472, 477]);
    terminal.click("452<").says("452?").click("472<").says("472?").click("466<").says("466?");
    terminal.click("466?").says("466<").click("[Done]").says("Marks: 452 472");
    assert_eq!((terminal.signed('?'), terminal.signed('<')), (vec![452, 472], vec![]));

    terminal.ready().command("cab 503").ready().says("Clue 3: ").says("Each space with <");
    assert_eq!(terminal.signed('\''), [452, 472]);
    assert!(terminal.signed('<').contains(&482));
    terminal.click("[Close notebook]").says("[Catch up marks]");
    assert_eq!(terminal.signed('\''), [452, 472]);
    terminal.command("ask 501").ready();
    assert!(
        !terminal.words().contains("Each space with <"),
        "it does not ask twice about these marks"
    );
}

#[test]
fn the_keys_alone_mark_and_move_along_the_clues() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --rules modern");
    terminal.press("[").says(">2:Bank").press("[").says(">1:Bank");
    terminal.press("  ").until("a mark", |it| it.is_drawn() && it.signed('?').len() == 1);
    let first = terminal.signed('?');
    terminal.press(ENTER).says("Each space with <");
    let next = terminal.signed('<');
    terminal.press("  ").says("You have picked 1 space").press(ENTER).says("[Menu]");
    terminal.until("the new mark", |it| it.is_drawn() && it.signed('?').len() == 1);
    assert!(next.contains(&terminal.signed('?')[0]));
    // The strip shows what was marked for an earlier clue.
    terminal.press("[[").says(">1:Bank");
    assert_eq!(terminal.signed('?'), first);
}

#[test]
fn a_right_click_marks_a_space_and_removes_the_mark() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    let spot = terminal.find("443");
    terminal.mouse(2, spot).says("443?").mouse(2, spot);
    terminal.until("no mark", |it| it.is_drawn() && it.signed('?').is_empty());
}

#[test]
fn spaces_that_were_picked_are_kept_by_somebody_who_just_moves_on() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    mark_first_clue(&mut terminal);
    terminal.click("452<").says("452?").click("507").says("Marks: 452").says("[Walk to 507]");
}

#[test]
fn a_tip_offers_itself_as_the_new_start() {
    let sandbox = Sandbox::new();
    let mut terminal =
        play(&sandbox, "--seed 41 --rules modern --players You --coop easy --stay 0");
    terminal.command("ask 507").ready().says("Your tip put the thief on");
    assert!(
        terminal.signed('?').is_empty() && terminal.signed('<').is_empty(),
        "it waits to be asked"
    );
    let words = terminal.words();
    let space: u16 = words.split_once("put the thief on ").unwrap().1[..3].parse().unwrap();
    terminal.click("[Start from the tip]").says("Each space with <");
    assert_eq!(terminal.signed('\''), [space]);
    assert!(!terminal.words().contains("[Start from the tip]"));
}

#[test]
fn an_escape_offers_itself_as_the_new_start() {
    let sandbox = Sandbox::new();
    let flags =
        "--seed 41 --players You --coop easy --rules modern --escape 100 --max-escapes 1 --reveal";
    let clues = sandbox.run(&format!("play {flags} --json"), "").objects();
    let space = clues.iter().rfind(|event| event["event"] == "clue").unwrap()["space"].to_string();
    let mut terminal = play(&sandbox, flags);
    terminal.command(&format!("cab arrest {space}")).ready();
    terminal.says(&format!("The thief escaped from {space}"));
    terminal.click("[Follow the escape]").says("Each space with <");
    assert_eq!(terminal.signed('\''), [space.parse::<u16>().unwrap()]);
}

#[test]
fn numbers_that_are_typed_in_the_notebook_are_marks_for_the_open_clue() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --rules modern");
    terminal.command("notebook").says(">1:Bank");
    terminal.command("mark 463 467").says("Each space with <").says("Marks for clue 1:");
    assert_eq!(terminal.signed('\''), [463, 467]);
    terminal.command("123").says("123 is not one move from your marks");
    terminal.press("452").says("Enter: mark 452 for this clue").press(ENTER).says("Marks: 452");
    assert_eq!(terminal.signed('?'), [452]);
}
