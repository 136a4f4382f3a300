//! Whole games through the session, with a separate client for each seat.

use serde_json::{Value, json};
use stop_thief::board::Space;
use stop_thief::engine::{Client, Command, Event, Request, Seat, Session, Viewer};
use stop_thief::page::{Log, PickTarget, Picked, Settings, Started, Step};
use stop_thief::save::{Record, Setup};
use stop_thief::tracker::{Chain, Observation, Tracker};

use crate::hot_seat::HotSeat;

fn setup(settings: &str) -> Setup {
    let words: Vec<_> = settings.split(' ').collect();
    Settings::setup(|key| Some(words.chunks(2).find(|pair| pair[0] == key)?[1]), 0).unwrap()
}

fn space(json: &Value) -> Space {
    json.to_string().parse().unwrap()
}

/// A person who goes only by what their own device was sent.
struct Person {
    client: Client,
    step: Value,
    /// What they have been told of the present thief.
    tracker: Tracker,
    tips: usize,
}

impl Person {
    fn hear(&mut self, event: &Value) {
        let board = self.tracker.chain().board();
        let known = match (event["event"].as_str().unwrap(), event["outcome"].as_str()) {
            ("poster", _) => return self.tracker.rewind(0),
            ("clue", _) => Observation::parse_all(event["display"].as_str().unwrap(), board)
                .next()
                .unwrap()
                .ok(),
            ("tip", _) if event["space"].is_u64() => {
                self.tips += 1;
                Some(Observation::At(space(&event["space"])))
            }
            ("arrest", Some("wrong")) => Some(Observation::NotAt(space(&event["space"]))),
            ("arrest", _) => Some(Observation::At(space(&event["space"]))),
            _ => None,
        };
        known.into_iter().for_each(|known| self.tracker.observe(known).unwrap());
        event["clues"].as_array().into_iter().flatten().for_each(|clue| self.hear(clue));
    }

    fn take(&mut self, step: Value) {
        step["events"].as_array().unwrap().iter().for_each(|event| self.hear(event));
        if step["under_way"] == true {
            let sent = step["chances"].as_array().unwrap().iter();
            let sent: Vec<_> =
                sent.map(|it| (space(&it["space"]), it["p"].as_f64().unwrap())).collect();
            let own: Vec<_> = self.tracker.chances().iter().map(|it| (it.space, it.p)).collect();
            assert_eq!(sent, own, "the chances of {:?}", self.client.viewer);
        }
        self.step = step;
    }

    /// Their move, if they have one: a tip, or else what their likeliest space offers.
    fn decide(&self, session: &mut Session) -> Option<Command> {
        if let Some(way) = self.step["thief_turn"]["secrets"]["ways"][0]["command"].as_str() {
            return Some(Command::Move(way.into()));
        }
        let Viewer::Seat(Seat(own)) = self.client.viewer else { return None };
        let holdings = self.step["state"]["holdings"].as_array().unwrap();
        let cards = holdings.iter().find(|holding| holding["seat"] == own)?["cards"].as_array();
        let is_tip = |card: &Value| card["title"].to_string().contains(" tip");
        let card = cards.unwrap().iter().position(is_tip).unwrap_or(0) + 1;
        let place = Some(self.step["chances"][0]["space"].to_string());
        let pointed = [
            PickTarget::At { place: None, card: Some(card) },
            PickTarget::At { place, card: None },
            PickTarget::End,
        ];
        pointed.iter().find_map(|pointed| {
            let picked = json!(Picked::new(session, self.client, pointed).ok()?);
            Some(Command::Move(picked["choices"][0]["moves"].as_str()?.into()))
        })
    }
}

/// Plays to the end. Gives how many tips each person was told, and last the watcher.
fn play(settings: &str) -> Vec<usize> {
    let setup = setup(settings);
    let (mut session, seats) = (Session::new(setup.clone()).unwrap(), setup.seats());
    let viewers = seats.seats().filter(|&seat| !seats.is_bot(seat)).map(Viewer::Seat);
    let mut people = Vec::from_iter(viewers.chain([Viewer::Table]).map(|viewer| Person {
        client: Client { assist: Some(true), ..Client::guest(viewer) },
        step: Value::Null,
        tracker: Tracker::new(Chain::new(&setup.board, setup.rules).unwrap()),
        tips: 0,
    }));
    for person in &mut people {
        let started = json!(Started::new(&mut session, person.client));
        assert_eq!(started["settings"]["seed"], Value::Null);
        person.take(started["opening"].clone());
    }
    while people[0].step["under_way"] == true {
        assert!(session.version() < 2000, "it does not end");
        let (version, mut moves) = (session.version(), Vec::new());
        for person in &people {
            moves.extend(person.decide(&mut session).map(|command| (person.client, command)));
        }
        assert_eq!(moves.len(), usize::from(!session.is_bots_turn()), "one seat at a time can act");
        match moves.pop() {
            None => drop(session.step_bot().unwrap()),
            Some((client, command)) => {
                let mut others = people.iter().filter(|other| other.client != client);
                assert!(others.all(|other| session.run(other.client, command.clone()).is_err()));
                session.run(client, command).unwrap();
            }
        }
        assert_eq!(session.version(), version + 1);
        for person in &mut people {
            let events = session.events_after(version, person.client).collect();
            person.take(json!(Step::new(&mut session, person.client, events)));
        }
    }
    let restored = Session::restore(session.record().text().parse().unwrap()).unwrap();
    for person in &people {
        let history = |of: &Session| json!(Vec::from_iter(of.events_after(0, person.client)));
        assert_eq!(history(&restored), history(&session));
    }
    for person in &people {
        assert!(person.step["state"]["ending"].is_array());
        let log = json!(Log::new(&session, person.client.viewer, &[]).into_lines()).to_string();
        assert_eq!(log.matches("The tip: ").count(), person.tips);
    }
    people.iter().map(|person| person.tips).collect()
}

#[test]
fn each_rival_knows_their_own_tips_and_a_watcher_none() {
    let tips = play("mode play players Ann,Bob,medium seed 16");
    assert!(matches!(tips[..], [(1..), (1..), 0]), "{tips:?}");
}

#[test]
fn a_team_shares_its_tips_with_everybody_but_a_thief_who_is_a_person() {
    let tips = play("mode play players Ann,Bob thief Tom seed 11");
    assert!(matches!(tips[..], [ann @ (1..), bob, 0, 0] if ann == bob), "{tips:?}");
    let tips = play("mode play players Ann,Bob coop easy wanted moss seed 3");
    assert!(tips[0] > 0 && tips.iter().all(|&count| count == tips[0]), "{tips:?}");
}

fn typed(engine: &mut HotSeat, seat: usize, line: &str) -> Result<Vec<Value>, String> {
    let client = Client { assist: Some(true), ..Client::guest(Viewer::Seat(Seat(seat))) };
    let Request::Run(command) = engine.session.parse(client, line).remove(0).unwrap() else {
        panic!()
    };
    let reply = engine.session.run(client, command).map_err(|error| error.to_string())?;
    Ok(reply.events(client.viewer).map(|event| json!(event)).collect())
}

/// A game in which the person to act has just taken a tip, with their seat and its space.
fn after_a_tip(settings: &str) -> (HotSeat, usize, Space) {
    let tipped = (0..200).find_map(|seed| {
        let mut engine = HotSeat::new(setup(&format!("mode play {settings} seed {seed}"))).unwrap();
        while engine.is_thiefs_turn() {
            let ways = engine.thief_view(engine.actor()).unwrap().choices;
            let vaguest = ways.into_iter().max_by_key(|way| way.suspects).unwrap();
            engine.run(Command::Move(vaguest.command)).unwrap();
        }
        let Viewer::Seat(Seat(seat)) = engine.actor() else { panic!() };
        let is_open = typed(&mut engine, seat, "where").unwrap()[0]["spaces"][1].is_object();
        let events = typed(&mut engine, seat, "card 1").ok().filter(|_| is_open)?;
        let tip = events.iter().find(|event| event["event"] == "tip")?;
        Some((engine, seat, space(&tip["space"])))
    });
    tipped.unwrap()
}

#[test]
fn a_waiting_seat_has_its_hand_its_notebook_and_its_own_tips() {
    let (mut engine, first, tip) = after_a_tip("players Ann,Bob");
    let (version, other) = (engine.version(), 1 - first);
    let ask = |engine: &mut HotSeat, seat, line: &str| typed(engine, seat, line).unwrap().remove(0);
    assert_eq!(ask(&mut engine, first, &format!("why {tip}"))["p"], 1.0);
    assert_ne!(ask(&mut engine, other, &format!("why {tip}"))["p"], 1.0);
    let held = engine.inventory(Viewer::All, Seat(other)).unwrap().hand;
    assert_eq!(ask(&mut engine, other, "hand")["cards"], json!(held));
    ask(&mut engine, other, "mark 148");
    assert_eq!(ask(&mut engine, other, "near")["space"], 148);
    assert_eq!(ask(&mut engine, first, "mark")["spaces"], json!([]));
    assert!(typed(&mut engine, other, "end").unwrap_err().contains("the turn is with"));
    assert_eq!(ask(&mut engine, other, "rules")["seed"], Value::Null);
    assert_eq!(engine.version(), version);

    let restored = HotSeat::restore(engine.record().text().parse().unwrap()).unwrap();
    assert_eq!(
        json!(restored.notes(Client::guest(Viewer::Seat(Seat(other)))).spaces()),
        json!([148])
    );
}

#[test]
fn a_tip_adds_to_a_rivals_suggestions_and_leaves_the_tables_letters_alone() {
    let (engine, seat, tip) = after_a_tip("players Ann,Bob");
    let [own, common] = [Viewer::Seat(Seat(seat)), Viewer::Table]
        .map(|viewer| json!(engine.standing(viewer))["suggestions"].as_array().unwrap().clone());
    assert_eq!((&own[0]["lead"], space(&own[0]["space"])), (&json!("tip"), tip));
    for (one, other) in own.iter().flat_map(|one| common.iter().map(move |other| (one, other))) {
        assert_eq!(one["letter"] == other["letter"], one["square"] == other["square"]);
    }
}

/// What the page tells the thief, who is to choose.
fn thiefs_situation(engine: &mut HotSeat) -> String {
    let client = Client::owner().held_by(engine.actor());
    let step = json!(Step::new(engine, client, Vec::new()));
    step["thief_turn"]["secrets"]["text"].as_str().unwrap().into()
}

#[test]
fn a_partner_shares_a_tip_and_the_thief_is_told_what_it_gave_away() {
    let (mut engine, seat, tip) = after_a_tip("players Ann,Bob thief Tom stay 0");
    assert_eq!(
        typed(&mut engine, 1 - seat, "where").unwrap()[0]["spaces"],
        json!([{"space": tip, "p": 1.0}])
    );
    assert!(typed(&mut engine, 2, "hand").is_err());
    let public = typed(&mut engine, 2, &format!("why {tip}")).unwrap();
    assert!(public[0]["text"].to_string().contains("do not use the team's tip"));
    typed(&mut engine, seat, "end").unwrap();
    let hideout = engine.thief_view(engine.actor()).unwrap();
    assert_eq!(hideout.suspects, [tip]);
    assert!(thiefs_situation(&mut engine).contains("A tip has just shown them"));
}

#[test]
fn the_scanners_thief_is_told_of_a_tip_too() {
    let mut engine = HotSeat::new(setup("thief Tom stay 0")).unwrap();
    for (seat, line) in [(0, "clue"), (1, "123"), (0, "tip"), (0, "clue")] {
        typed(&mut engine, seat, line).unwrap();
    }
    assert_eq!(json!(engine.thief_view(engine.actor()).unwrap().suspects), json!([123]));
    for (seat, line) in [(1, "113"), (0, "clue")] {
        typed(&mut engine, seat, line).unwrap();
    }
    let words = thiefs_situation(&mut engine);
    assert!(words.contains("113, 124. They had a tip 1 move ago"), "{words}");
}

/// Has the thief wander through a game. After each move that was shown with a forced line, his next
/// turns must offer that line and nothing else. Returns how many forced moves were checked.
fn check_forced_lines(settings: &str) -> usize {
    let mut engine = HotSeat::new(setup(settings)).unwrap();
    let is_scanner = !settings.contains("mode play");
    let mut promised: Vec<Value> = Vec::new();
    let mut is_free_next = false;
    let mut checked = 0;
    for turn in 0..150 {
        let client = Client::owner().held_by(engine.actor());
        let step = json!(Step::new(&mut engine, client, Vec::new()));
        let Some(ways) = step["thief_turn"]["secrets"]["ways"].as_array() else {
            if turn > 0 && step["under_way"] == false {
                break;
            }
            let pass = if is_scanner { Command::Clue(1) } else { Command::Move("end".into()) };
            Session::run(&mut engine, client, pass).unwrap();
            continue;
        };
        let way = &ways[turn / 2 % ways.len()];
        let line = way["forced"].as_array().unwrap();
        if let Some((next, rest)) = promised.split_first() {
            assert_eq!((ways.len(), &way["space"]), (1, next), "{settings}, turn {turn}");
            assert_eq!(line, rest, "{settings}, turn {turn}");
            checked += 1;
        } else if is_free_next {
            assert!(ways.len() > 1, "{settings}, turn {turn}: a forced move was not announced");
        }
        let text = way["forced_text"].as_str().unwrap_or_default();
        let named = text.split([' ', ',', '.']).filter_map(|word| word.parse::<u16>().ok());
        assert_eq!(json!(Vec::from_iter(named)), way["forced"], "{text}");
        (promised, is_free_next) = (line.clone(), line.is_empty());
        let command = Command::Move(way["command"].as_str().unwrap().into());
        Session::run(&mut engine, client, command).unwrap();
    }
    checked
}

#[test]
fn the_thief_is_offered_exactly_the_forced_line_that_he_was_shown() {
    let tricks = "abe crowbar dunn finch lou moss nash quill tansy vera".split(' ');
    let games = ["town 7-small", "mode play players Ann"].map(String::from);
    for game in games.into_iter().chain(tricks.map(|thief| format!("wanted {thief}"))) {
        let with_seed = |seed| check_forced_lines(&format!("{game} thief Tom stay 0 seed {seed}"));
        assert!((1..=3).map(with_seed).sum::<usize>() > 0, "{game}: no move was ever forced");
    }
}

#[test]
fn a_puzzle_is_saved_as_any_game_is_and_its_seed_is_the_owners() {
    let mut engine = HotSeat::new(setup("mode puzzle seed 7")).unwrap();
    for line in ["arrest 148", "mark 123", "solve"] {
        typed(&mut engine, 0, line).unwrap();
    }
    let record: Record = include_str!("../samples/format-1-seats/puzzle.save").parse().unwrap();
    assert!(engine.record().text().ends_with(record.text().split_once("\nbegin").unwrap().1));
    let mut restored = HotSeat::restore(record).unwrap();
    assert_eq!(restored.view(Viewer::Table), engine.view(Viewer::Table));
    assert_eq!(json!(Step::new(&mut restored, Client::owner(), Vec::new()))["how_far"], "given up");
    assert_eq!(typed(&mut engine, 0, "new").unwrap()[0]["seed"], "");
    let posed = engine.opening(Client::owner().held_by(Viewer::Table)).into_iter().next();
    assert!(matches!(posed, Some(Event::Puzzle { seed, .. }) if seed == "8"));
}
