//! Reviews of games that were played badly on purpose.

use stop_thief::engine::{
    Client, Command, Event, MomentKind, Request, Review, ReviewScope, View, Viewer,
};
use stop_thief::save::{Mode, Setup};

use crate::hot_seat::HotSeat;

fn game(players: &str, seed: u64) -> HotSeat {
    let mut setup = Setup::new(Mode::Play(None), seed);
    setup.players = players.parse().unwrap();
    let mut engine = HotSeat::new(setup).unwrap();
    engine.assist();
    let_bots_play(&mut engine);
    engine
}

fn let_bots_play(engine: &mut HotSeat) {
    while engine.is_bots_turn() {
        engine.step_bot().unwrap();
    }
}

fn say(engine: &mut HotSeat, line: &str) -> bool {
    let Ok(Request::Run(command)) = engine.parse(line).remove(0) else { panic!("{line}") };
    let is_done = engine.run(command).is_ok();
    let_bots_play(engine);
    is_done
}

fn kinds(reviews: &[Review]) -> Vec<MomentKind> {
    reviews.iter().flat_map(|review| &review.moments).map(|moment| moment.kind).collect()
}

/// Ann marks the wrong space, plays no card, and when he is in reach arrests elsewhere or walks off.
fn blunder(engine: &mut HotSeat, turn: usize) {
    let View::Chase(view) = engine.view(engine.actor()) else { unreachable!() };
    let likeliest = view.chances[0].space;
    say(engine, "mark 709");
    let far = engine.setup().board.get(likeliest).unwrap().neighbours()[0];
    if turn.is_multiple_of(4) && say(engine, &format!("arrest {far}")) {
        return;
    }
    say(
        engine,
        &if view.arrests.is_empty() { format!("walk {likeliest}") } else { "walk agency".into() },
    );
    say(engine, "end");
}

#[test]
fn each_kind_of_mistake_is_named_and_only_once_the_thief_is_caught() {
    let mut found = Vec::new();
    for seed in 0..4 {
        let mut engine = game("Ann,medium", seed);
        for turn in 0.. {
            let View::Chase(view) = engine.view(Viewer::Table) else { unreachable!() };
            if turn % 5 == 0 {
                assert_eq!(
                    engine.reviews(ReviewScope::All, |_| {}).unwrap().len() as u64,
                    view.caught
                );
            }
            if !View::Chase(view).is_under_way() {
                break;
            }
            blunder(&mut engine, turn);
        }
        let reviews = engine.reviews(ReviewScope::All, |_| {}).unwrap();
        assert!(kinds(&reviews).len() <= 5);
        assert_eq!(kinds(&engine.reviews(ReviewScope::Last, |_| {}).unwrap()), kinds(&reviews));
        for review in &reviews {
            assert!(
                review.clues.iter().all(|clue| clue.p > 0.0 && clue.spaces.contains(&clue.space))
            );
            assert!(review.moments.iter().all(|moment| moment.text.starts_with("Ann")));
        }
        found.extend(kinds(&reviews));
    }
    for kind in [
        MomentKind::MissedArrest,
        MomentKind::ImpossibleArrest,
        MomentKind::LostMarks,
        MomentKind::Walk,
        MomentKind::Card,
    ] {
        assert!(found.contains(&kind), "{kind:?} in {found:?}");
    }
}

#[test]
fn a_rivals_cards_and_marks_stay_out_of_it_while_the_game_goes_on() {
    let (mut engine, mut checked) = (game("Ann,Bob,hard", 1), 0);
    for turn in 0.. {
        if !engine.view(Viewer::Table).is_under_way() {
            break;
        }
        let reviews = engine.reviews(ReviewScope::All, |_| {}).unwrap();
        assert!(
            !kinds(&reviews)
                .iter()
                .any(|kind| matches!(kind, MomentKind::Card | MomentKind::LostMarks))
        );
        assert!(reviews.iter().flat_map(|review| &review.clues).all(|clue| clue.marks.is_empty()));
        checked += reviews.len();
        blunder(&mut engine, turn);
    }
    assert!(
        checked > 0
            && kinds(&engine.reviews(ReviewScope::All, |_| {}).unwrap())
                .contains(&MomentKind::LostMarks)
    );
}

#[test]
fn the_hard_bot_gets_no_remarks_and_the_easy_one_does() {
    let count = |players| {
        (0..3)
            .map(|seed| {
                kinds(&game(players, seed).reviews(ReviewScope::All, |_| {}).unwrap()).len()
            })
            .sum::<usize>()
    };
    assert_eq!(count("hard,hard"), 0);
    assert!(count("easy,easy") > 15);
}

#[test]
fn whoever_obeys_every_hint_gives_no_command_out_of_turn_and_gets_no_blame() {
    let mut rides = 0;
    for (seed, at_prompt) in (20..32).zip([false, true].into_iter().cycle()) {
        let mut engine = game("Ann,medium", seed);
        let ann =
            Client { assist: Some(true), at_prompt, ..Client::owner().held_by(engine.actor()) };
        while engine.view(Viewer::Table).is_under_way() {
            let hint = engine.session.run(ann, Command::Hint).unwrap().events(ann.viewer).next();
            let Some(Event::Hint(hint)) = hint else { panic!() };
            for (at, line) in hint.commands.iter().enumerate() {
                let Ok(Request::Run(command)) = engine.session.parse(ann, line).remove(0) else {
                    panic!()
                };
                let ends = |event| matches!(event, Event::End { .. } | Event::Arrest { .. });
                let has_ended =
                    engine.session.run(ann, command).unwrap().events(ann.viewer).any(ends);
                assert!(!has_ended || at + 1 == hint.commands.len(), "{seed}: {hint:?}");
                rides += usize::from(has_ended && line.starts_with("ride"));
            }
            let_bots_play(&mut engine);
        }
        assert_eq!(kinds(&engine.reviews(ReviewScope::All, |_| {}).unwrap()), [], "{seed}");
    }
    assert!(rides > 0);
}

/// The remarks on the cards of an easy and a medium bot, who often play a poor one.
fn remarks_on_cards(rules: &str, seeds: std::ops::Range<u64>) -> Vec<String> {
    let mut remarks = Vec::new();
    for seed in seeds {
        let mut setup = Setup::new(Mode::Play(None), seed);
        setup.players = "easy,medium".parse().unwrap();
        setup.choose(|key| (key == "rules").then_some(rules)).unwrap();
        let mut engine = HotSeat::new(setup).unwrap();
        let_bots_play(&mut engine);
        for review in engine.reviews(ReviewScope::All, |_| {}).unwrap() {
            let on_cards =
                review.moments.into_iter().filter(|moment| moment.kind == MomentKind::Card);
            remarks.extend(on_cards.map(|moment| moment.text));
        }
    }
    remarks
}

#[test]
fn the_reason_for_a_sleuth_card_is_what_that_card_does() {
    // A phrase of each reason, and the card that the remark must then name.
    let reasons = [
        ("to take money from", "have played \"Collect"),
        ("to win the game at once", "have played \"Collect"),
        ("to learn which space", " tip"),
        ("to move again", "have played \"Take another turn"),
        ("with the extra steps", "extra squares\", to"),
        ("to make the thief move on", "extra clues\", to"),
        ("to go straight to", "have played \"Move anywhere"),
        ("from reaching the thief first", "have played \"Lose a turn"),
        ("as a shortcut", "have played \"Back to the agency"),
        ("away from the thief", "have played \"Back to the agency"),
        ("to draw a new card", "played no card"),
        ("mainly to keep", "\". The hard bot would have played"),
        ("the extra clues let the thief move on", "extra clues\". The hard bot"),
        ("the tip was not worth", "played \"Buy a tip"),
        ("a worse square than a walk", "\"Move anywhere\". The hard bot"),
        ("because the agency", "\"Back to the agency\". The hard bot"),
        ("because going back", "\"Back to the agency\". The hard bot"),
    ];
    let remarks = remarks_on_cards("1979", 0..12);
    for remark in &remarks {
        let (_, card) = reasons.iter().find(|(reason, _)| remark.contains(reason)).expect(remark);
        assert!(remark.contains(card), "{remark}");
    }
    for reason in ["to take money from", "to learn which space", "to draw a new card"] {
        assert!(remarks.iter().any(|remark| remark.contains(reason)), "{reason}");
    }
}

#[test]
fn the_reason_for_a_movement_card_fits_both_cards() {
    let remarks = remarks_on_cards("modern", 0..8);
    for remark in &remarks {
        let played = remark.split_once("played the card ").unwrap().1.split_once('.').unwrap().0;
        let fits = remark.ends_with(&format!("The card {played} could not get there."))
            || remark.ends_with(&format!("That keeps {played} for a later turn."))
                && played != "regroup"
            || remark.contains("have played ask") && remark.contains("gets a tip")
            || remark.contains("have played regroup") && remark.contains("takes back");
        assert!(fits, "{remark}");
    }
    for reason in ["could not get there", "gets a tip", "takes back"] {
        assert!(remarks.iter().any(|remark| remark.contains(reason)), "{reason}");
    }
}
