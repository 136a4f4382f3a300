//! The engine, as a front end uses it.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::Index;
use stop_thief::board::Space;
use stop_thief::engine::{Client, Command, ErrorKind, Event, Playback, Request, Seat, Viewer};
use stop_thief::save::{Bookmark, Difficulty, Mode, Record, Setup};

use crate::common::{sealed, seeded, unsealed};
use crate::hot_seat::HotSeat;

/// Each mode that is saved, with commands to choose from beside the legal ones.
fn modes() -> Vec<(Mode, &'static str)> {
    vec![
        (Mode::Scanner, "clue,clue,clue 3,tip,arrest 148,trail,new,undo"),
        (Mode::Track, "1Cr,?,?,dr,stay,not 148,new,undo,undo"),
        (Mode::Play(None), "end,go a,card 1,card 2,new,undo,undo"),
        (Mode::Play(Some(Difficulty::Hard.into())), "end,go a,undo"),
        (Mode::Connect4(Default::default()), "new,undo"),
        (Mode::Sos(Default::default()), "new,undo"),
        (Mode::Cartagena("shared".parse().unwrap()), "new,undo"),
        (Mode::Tiles("5x12".parse().unwrap()), "new,undo"),
    ]
}

fn json(events: impl Iterator<Item = Event>) -> Vec<String> {
    events.map(|event| serde_json::to_string(&event).unwrap()).collect()
}

fn command(engine: &HotSeat, line: &str) -> Command {
    let Ok(Request::Run(command)) = engine.parse(line).remove(0) else { panic!("{line}") };
    command
}

fn state(engine: &HotSeat) -> String {
    format!("{:?}", (engine.view(Viewer::All), engine.standing(Viewer::All)))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn live_play_restoring_and_playback_agree(
        (mode, words) in prop::sample::select(modes()),
        seed: u64,
        picks in prop::collection::vec(any::<(bool, Index)>(), 60),
    ) {
        let mut engine = HotSeat::new(Setup::new(mode, seed)).unwrap();
        engine.assist();
        let mut told = json(engine.opening(Client::owner().held_by(Viewer::All)).into_iter());
        let (mut stored, mut bookmark, mut before) = (String::new(), Bookmark::default(), Vec::new());
        for (legal, pick) in picks {
            while engine.is_bots_turn() {
                told.extend(json(engine.step_bot().unwrap().events(Viewer::All)));
            }
            let line = match engine.standing(engine.actor()) {
                Some(Event::Turn { legal: lines, .. }) if legal => pick.get(&lines).clone(),
                _ => pick.get(&words.split(',').collect::<Vec<_>>()).to_string(),
            };
            let (now, command) = (state(&engine), command(&engine, &line));
            match engine.run(command).map(|reply| json(reply.events(Viewer::All))) {
                Err(_) => prop_assert_eq!(state(&engine), now),
                Ok(events) => {
                    told.extend(events);
                    match line.as_str() {
                        "undo" => prop_assert_eq!(Some(state(&engine)), before.pop()),
                        "tip" | "trail" => {}
                        _ => before.push(now),
                    }
                }
            }
            let (more, next) = engine.record().text_after(bookmark);
            (stored, bookmark) = (stored + &more, next);
        }
        prop_assert_eq!(&stored, &engine.record().text());

        let record = Record::from_bytes(stored.as_bytes()).unwrap();
        let mut playback = Playback::new(&record).unwrap();
        let mut watched = json(playback.session().opening(Client::owner().held_by(Viewer::All)).into_iter());
        while let Some(reply) = playback.step() {
            watched.extend(json(reply.events(Viewer::All)));
        }
        prop_assert_eq!(watched, told);
        let mut restored = HotSeat::restore(record.clone()).unwrap();
        restored.assist();
        prop_assert_eq!(state(&restored), state(&engine));
    }
}

#[test]
fn thieves_who_sound_alike_look_alike_to_the_table() {
    let mut seen: HashMap<String, (String, String)> = HashMap::new();
    let mut twins = 0;
    for seed in 0..300 {
        let mut engine = HotSeat::new(Setup::new(Mode::Scanner, seed)).unwrap();
        engine.assist();
        let [mut table, mut all] = [String::new(), String::new()];
        for line in ["clue", "clue 2", "tip", "replay 1", "where", "history", "undo"] {
            let Ok(reply) = engine.run(command(&engine, line)) else { continue };
            table += &format!("{:?}", reply.events(Viewer::Table).collect::<Vec<_>>());
            table += &format!("{:?}", reply.events(Viewer::Seat(Seat(1))).collect::<Vec<_>>());
            all += &json(reply.events(Viewer::All)).concat();
            table +=
                &format!("{:?}", [Viewer::Table, engine.actor()].map(|viewer| engine.view(viewer)));
        }
        let twin =
            seen.entry(unsealed(&engine.record().text()).1).or_insert((table.clone(), all.clone()));
        assert_eq!(twin.0, table);
        twins += usize::from(twin.1 != all);
    }
    assert!(twins > 50, "{twins}");
}

#[test]
fn a_puzzle_keeps_its_answer_until_it_is_solved() {
    let mut engine = HotSeat::new(Setup::new(Mode::Puzzle(4), 7)).unwrap();
    let mut seen = format!(
        "{:?} {}",
        json(engine.opening(Client::owner().held_by(Viewer::Table)).into_iter()),
        state(&engine)
    );
    for line in ["history", "rules", "arrest 113"] {
        seen += &json(engine.run(command(&engine, line)).unwrap().events(Viewer::Table)).concat();
    }
    let solved = json(engine.run(Command::Solve).unwrap().events(Viewer::Table)).concat();
    assert!(solved.contains(r#""space":126"#) && !seen.contains("126"));
}

#[test]
fn errors_have_kinds() {
    let started = |mode| HotSeat::new(Setup::new(mode, 1)).unwrap();
    let run = |mode, command| started(mode).run(command).err().unwrap().kind();
    assert_eq!(
        started(Mode::Scanner).parse("fly").remove(0).unwrap_err().kind(),
        ErrorKind::Syntax
    );
    assert_eq!(run(Mode::Scanner, Command::Tip), ErrorKind::Illegal);
    assert_eq!(run(Mode::Track, Command::Hand), ErrorKind::Illegal);
    let nowhere = Command::Arrest(Space::new(100).unwrap());
    for command in [
        Command::Clue(usize::MAX),
        Command::Card(0, String::new()),
        Command::Observe([].into(), 0),
        nowhere,
    ] {
        assert_eq!(run(Mode::Play(None), command), ErrorKind::Syntax);
    }

    let mut setup = Setup::new(Mode::Play(None), 1);
    setup.players = "Ann".parse().unwrap();
    assert_eq!(HotSeat::new(setup.clone()).err().unwrap().kind(), ErrorKind::Settings);
    setup.board = crate::common::tangled_board(20, 1).parse().unwrap();
    assert_eq!(HotSeat::new(setup).err().unwrap().kind(), ErrorKind::Board);

    let mut full = started(Mode::Scanner);
    full.limit_line(100);
    assert_eq!(full.run(Command::Clue(100)).err().unwrap().kind(), ErrorKind::SaveFull);

    let (head, body) = unsealed(&full.record().text());
    for (text, kind) in [
        ("Dear diary".into(), ErrorKind::NotASave),
        (head.replace("save 1", "save 2"), ErrorKind::NewerSave),
        (sealed(&head, &(body + "tip\n")), ErrorKind::DamagedSave),
    ] {
        let opened = Record::from_bytes(text.as_bytes()).and_then(HotSeat::restore);
        assert_eq!(opened.err().unwrap().kind(), kind);
    }
}
