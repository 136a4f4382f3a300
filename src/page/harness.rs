//! Plays games at random, and checks that nobody is told a secret or acts for another.
//!
//! At each position, every viewer is shown the game and its twin, and must not be able to tell them
//! apart. Every command is sent from every seat, in turn and out of turn.

use std::collections::BTreeMap;
use std::fmt::Debug;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Log, PickTarget, Picked, Started, Step, playback};
use crate::dice::{Dice, Stream};
use crate::engine::harness::may_know;
use crate::engine::wire::Wire;
use crate::engine::{
    Client, Command, Error, Event, MomentKind, OfferQuery, OfferTarget, Request, Review,
    ReviewScope, Screen, Seat, Session, View, Viewer,
};
use crate::save::{Mode, Setup};
use crate::thief::Crook;

/// A long seed, so that its digits are in no answer by chance.
pub const SEED: u64 = 8_642_097_531_000;
/// `#` stands for a space near the thief. Each mode's own commands are added, without arguments.
pub const PROBES: &str = "where 2,why #,near #,near # 148,mark #,mark # at 1,why # case 1,unmark #,step #,step back,\
    card 1,card 2 1,card 3 #,card 1 nobody,go #,walk #,go a,go c,go f,go 1.1,ride a,ride 500,arrest #,\
    run #,cab arrest #,ask a,climb ride 500,use run,use muffle,use dash,use slip,\
    move a,move #,move 500 via 501,forward jail key,forward 1 hat,back jail,drop 1,help cards";

/// What was reached, so that a check that never ran fails too.
type Coverage = BTreeMap<String, usize>;

struct Trial {
    real: Session,
    dice: Dice,
    assist: Option<bool>,
    probes: Vec<String>,
    coverage: Coverage,
}

fn command(session: &Session, client: Client, line: &str) -> Result<Option<Command>, Error> {
    let request = session.parse(client, line).remove(0)?;
    Ok(if let Request::Run(command) = request { Some(command) } else { None })
}

/// A terminal that has joined must get exactly what one beside the session would.
fn assert_survives_the_wire<T: Wire + Debug>(sent: &T, setup: &Setup) {
    let received = T::read(&sent.write(), &Setup { seed: 0, ..setup.clone() });
    assert_eq!(format!("{received:?}"), format!("{:?}", Some(sent)));
}

/// All that a client can ask for without a command.
fn everything_seen(session: &Session, client: Client, place: &str) -> String {
    let viewer = client.viewer;
    let seats = session.setup().seats();
    let own = (session.view(client), session.thief_view(viewer), session.notes(client));
    let held = seats.seats().map(|seat| session.inventory(viewer, seat)).collect_vec();
    let offers = [OfferTarget::Card(1, None), OfferTarget::Card(2, Some(place))]
        .map(|it| session.offers(client, it));
    // A shared terminal shows the person to act these offers while this viewer looks on.
    let square = session
        .setup()
        .board
        .find(place)
        .ok()
        .and_then(|space| session.setup().board.squares()?.of_space(space));
    let commands =
        [Command::Go("a".into()), Command::Use("run c".into()), Command::Card(1, place.into())];
    let queries =
        commands.map(OfferQuery::Command).into_iter().chain(square.map(OfferQuery::Square));
    let previews = queries.map(|query| {
        let offers = session.offers_for(client.held_by(session.actor()), viewer, &query);
        offers.map_err(|error| session.reason(&error, viewer))
    });
    let previews = previews.collect_vec();
    if session.setup().mode.has_thief() {
        previews.iter().flatten().for_each(|it| assert_survives_the_wire(it, session.setup()));
        assert_survives_the_wire(&held, session.setup());
        assert_survives_the_wire(&own.0, session.setup());
        assert_survives_the_wire(&own.1, session.setup());
        assert_survives_the_wire(&session.own_standing(client), session.setup());
    }
    let mut copy = session.copy();
    let at = |card| PickTarget::At { place: Some(place.into()), card };
    let picks = [at(None), at(Some(3)), PickTarget::End];
    let picks = picks.map(|target| json!(Picked::new(&mut copy, client, &target)));
    let shown = json!([Step::new(&mut copy, client, Vec::new()), picks, copy.version()]);
    format!(
        "{:?} {shown}",
        (session.standing(client), own, held, offers, previews, session.completions(client))
    )
}

/// What one viewer makes of a command.
#[derive(Debug, PartialEq)]
enum Seen {
    Refusal(String),
    Answer(String),
    /// Chance decides what a move gives, so only the move itself can be compared.
    Move(String),
}

impl Trial {
    fn count(&mut self, what: impl ToString) -> usize {
        let count = self.coverage.entry(what.to_string()).or_default();
        *count += 1;
        *count
    }

    fn guest(&self, viewer: Viewer) -> Client {
        Client { assist: self.assist, ..Client::guest(viewer) }
    }

    fn viewers(&self) -> Vec<Viewer> {
        let setup = self.real.setup();
        let seats = setup.seats();
        let count = if setup.mode.has_seats() || setup.thief.is_some() { seats.count() } else { 1 };
        let people = seats.seats().take(count).filter(|&seat| !seats.is_bot(seat));
        people.map(Viewer::Seat).chain([Viewer::Table]).collect()
    }

    /// Any space that the table may suspect.
    fn suspect(&mut self) -> String {
        let chances = match self.real.view(Client { assist: Some(true), ..Client::owner() }) {
            View::Case(case) => case.chances,
            View::Chase(chase) => chase.chances,
            _ => Vec::new(),
        };
        self.dice.pick(&chances).map_or("123".into(), |chance| chance.space.to_string())
    }

    fn check_review(&mut self, review: &Review, viewer: Viewer) {
        let setup = self.real.setup().clone();
        let view = self.real.view(Client::owner().held_by(Viewer::Table));
        let is_over = setup.mode.has_seats() && !view.is_under_way();
        if let View::Chase(chase) = view {
            assert!(is_over || review.case as u64 <= chase.caught, "he is still at large");
        }
        let knows = |seat| is_over || may_know(&setup, viewer, seat);
        let secrets = review
            .moments
            .iter()
            .filter(|it| matches!(it.kind, MomentKind::Card | MomentKind::LostMarks));
        assert!(secrets.clone().all(|moment| knows(moment.seat)), "{viewer:?}: {review:?}");
        if review.clues.iter().any(|clue| !clue.marks.is_empty()) {
            assert!(setup.players.seats().any(knows), "{viewer:?}: {review:?}");
            self.count("a review with marks");
        }
    }

    /// Searches events for what the twins have in common, or cannot be compared in.
    fn check_events(&mut self, events: &[Event], viewer: Viewer) {
        for event in events {
            if self.real.setup().mode.has_thief() {
                assert_survives_the_wire(event, self.real.setup());
            }
            let json = json!(event);
            let text = json.to_string();
            let seat = json["seat"].as_u64().map(|seat| Seat(seat as usize));
            assert!(!text.contains(&SEED.to_string()[..10]), "{viewer:?} gets the seed: {json}");
            let inner =
                json["clues"].as_array().into_iter().flatten().chain([&json, &json["clue"]]);
            for clue in inner.filter(|it| it["event"] == "clue") {
                assert_eq!(
                    (&clue["space"], &clue["kind"]),
                    (&Value::Null, &Value::Null),
                    "{viewer:?}"
                );
            }
            let is_known = |seat| may_know(self.real.setup(), viewer, seat);
            assert!(event.owner().is_none_or(is_known), "{viewer:?}: {json}");
            match event {
                Event::Review(review) => self.check_review(review, viewer),
                Event::Tip { space, .. } => {
                    let is_theirs = seat.map_or(viewer == Viewer::Seat(Seat(0)), is_known);
                    assert_eq!(space.is_some(), is_theirs, "{viewer:?}: {json}");
                    self.count(if is_theirs { "a tip that is known" } else { "a tip that is not" });
                }
                _ => {}
            }
        }
    }

    /// Panics if a sender has changed what is not theirs to change.
    fn check_right(&self, sender: Viewer, line: &str, is_note: bool) {
        let setup = self.real.setup();
        let seat = sender.seat().expect("a watcher changed the game");
        let is_thief = setup.thief_seat() == Some(seat);
        let (owner, deed) = match line.split_once(' ') {
            Some((owner, deed)) if setup.mode.has_seats() => (owner.to_owned(), deed),
            _ => (seat.to_string(), line),
        };
        assert_eq!(owner, seat.to_string(), "{line}");
        let is_allowed = match deed {
            "undo" => true,
            "new" if setup.mode.has_seats() => true,
            _ if is_note => !is_thief,
            _ => {
                self.real.actor() == sender
                    && is_thief
                        == ["move ", "use muffle", "use dash"].iter().any(|it| deed.starts_with(it))
            }
        };
        assert!(is_allowed, "{sender:?} gave {line}");
    }

    fn probe(&mut self, session: &Session, sender: Viewer, viewer: Viewer, line: &str) -> Seen {
        let mut session = session.copy();
        let client = self.guest(sender);
        let before = (session.version(), session.record().lines().count());
        let given = command(&session, client, line).map(|it| it.unwrap_or(Command::Continue));
        let is_note = given.as_ref().is_ok_and(Command::is_note);
        let reply = given.and_then(|command| session.run(client, command));
        let events = reply.map(|reply| (reply.changed(), reply.events(viewer).collect_vec()));
        let (changed, events) = match events {
            Ok(done) => done,
            Err(error) => {
                assert_eq!((session.version(), session.record().lines().count()), before, "{line}");
                return Seen::Refusal(format!(
                    "{error:?} {error} {}",
                    session.reason(&error, viewer)
                ));
            }
        };
        self.check_events(&events, viewer);
        // Twins give the same neighbours, but whom they were for shows what that person suspects.
        let setup = self.real.setup();
        if setup.seats().people() > 1
            && sender.seat().is_some_and(|it| !may_know(setup, viewer, it))
        {
            assert!(!events.iter().any(|event| matches!(event, Event::Near { .. })), "{line}");
        }
        assert_eq!(session.version() > before.0, changed && !is_note, "{line}");
        if changed && let Some(saved) = session.record().lines().last() {
            self.check_right(sender, saved.command, is_note);
            if !is_note {
                return Seen::Move(saved.command.into());
            }
        }
        Seen::Answer(format!("{events:?}"))
    }

    fn compare(&mut self, twin: &Session, sender: Viewer, viewer: Viewer, line: &str) {
        let real = self.real.copy();
        let [real, other] = [&real, twin].map(|session| self.probe(session, sender, viewer, line));
        let setup = self.real.setup();
        let is_others =
            sender.seat().is_some_and(|seat| sender != viewer && !may_know(setup, viewer, seat));
        // That somebody else's command was taken shows in the game, and so does where it led.
        let is_plain_walk = line.starts_with("go ") && line.len() > 4 && setup.seats().people() > 1;
        let is_alike = std::mem::discriminant(&real) == std::mem::discriminant(&other);
        if !is_others || is_alike && (is_plain_walk || !matches!(real, Seen::Move(_))) {
            assert_eq!(real, other, "{line} from {sender:?} for {viewer:?}");
        }
    }

    fn check_position(&mut self) {
        let actor = self.real.actor();
        for viewer in self.viewers() {
            let twin = self.real.twin(viewer, &mut self.dice);
            let place = self.suspect();
            let [real, other] =
                [&self.real, &twin].map(|it| everything_seen(it, self.guest(viewer), &place));
            assert_eq!(real, other, "{viewer:?}");
            if self.real.view(Client::owner().held_by(Viewer::All))
                != twin.view(Client::owner().held_by(Viewer::All))
            {
                self.count("twins that differ");
            }
            // Each part goes through the probes in their order, a few at each position.
            let part =
                format!("{viewer:?} {}", if viewer == actor { "in turn" } else { "waiting" });
            for _ in 0..PROBES_PER_POSITION {
                let at = self.count(&part) % self.probes.len();
                let line = self.probes[at].replace('#', &place);
                self.compare(&twin, viewer, viewer, &line);
                if actor != viewer && actor != Viewer::Table {
                    self.compare(&twin, actor, viewer, &line);
                }
            }
        }
    }

    /// A legal line for the person to act. Tips and captures are favoured, as the secrets are there.
    fn next_line(&mut self) -> String {
        let standing = self.real.standing(Client::owner().held_by(self.real.actor()));
        let view = self.real.view(Client::owner().held_by(Viewer::All));
        let legal = match standing {
            Some(Event::Turn { legal, .. } | Event::ThiefTurn { legal, .. }) => legal,
            _ => Vec::new(),
        };
        let wishes = match view {
            _ if self.real.is_thiefs_turn() => Vec::new(),
            View::Chase(chase) => {
                let mut cards = chase.hand.iter().flat_map(|hand| &hand.cards);
                let tip =
                    cards.position(|card| card.id.starts_with("tip")).unwrap_or(self.dice.below(3));
                let card = format!("card {}", tip + 1);
                let thief = chase.thief_space.unwrap();
                let chase = ["ask arrest", "ask", "run arrest", "arrest", "cab", "go"]
                    .map(|it| format!("{it} {thief}"));
                [card].into_iter().chain(chase).collect()
            }
            View::Case(case)
                if case.at_large
                    && let Some(last) = case.last_move =>
            {
                let arrest = format!("arrest {}", last.space.unwrap());
                let lines = ["clue", "clue", "clue", "tip", "arrest 148", &arrest];
                return (*self.dice.pick(&lines).unwrap()).into();
            }
            View::Case(_) => return "clue".into(),
            _ => Vec::new(),
        };
        let is_taken = |line: &String| {
            let mut copy = self.real.copy();
            command(&copy, Client::guest(copy.actor()), line).is_ok_and(|it| {
                copy.run(Client::owner().held_by(copy.actor()), it.unwrap()).is_ok()
            })
        };
        match wishes.into_iter().find(is_taken) {
            Some(line) if self.dice.percent(80) => line,
            _ => self.dice.pick(&legal).unwrap().clone(),
        }
    }

    fn play(&mut self) {
        for viewer in self.viewers() {
            let client = self.guest(viewer);
            let line = format!("mark {}", self.suspect());
            if let Ok(Some(mark)) = command(&self.real, client, &line) {
                let _ = self.real.run(client, mark);
            }
        }
        let version = self.real.version();
        if self.real.is_bots_turn() {
            self.real.step_bot().unwrap();
        } else {
            let line = self.next_line();
            let client = self.guest(self.real.actor());
            let given = command(&self.real, client, &line).unwrap().unwrap();
            self.real.run(client, given).expect(&line);
        }
        for viewer in self.viewers() {
            let events = self.real.events_after(version, self.guest(viewer)).collect_vec();
            self.check_events(&events, viewer);
        }
    }

    /// Checks the log, the playback and the reviews. These replay the game, so they are checked rarely.
    fn check_papers(&mut self) {
        for viewer in self.viewers() {
            let client = self.guest(viewer);
            let twin = self.real.twin(viewer, &mut self.dice);
            let [real, other] = [self.real.copy(), twin].map(|mut session| {
                let is_hidden = session.view(Client::owner().held_by(Viewer::Table)).is_under_way();
                assert!(!is_hidden || playback::frames(&session).is_err());
                let log = Log::new(&session, viewer, &[]).into_lines();
                json!([Started::new(&mut session, client), log]).to_string()
            });
            assert!(real == other && !real.contains(&SEED.to_string()[..10]), "{viewer:?}: {real}");
            for review in
                self.real.reviews(client, ReviewScope::All, &mut |_| {}).unwrap_or_default()
            {
                self.check_review(&review, viewer);
            }
        }
        // Whoever owns a game with opponents shows its review to all of them.
        if self.real.setup().mode.has_seats() && Screen::shared(&self.real).has_secrets() {
            for review in self
                .real
                .reviews(Client::owner(), ReviewScope::All, &mut |_| {})
                .unwrap_or_default()
            {
                self.check_review(&review, Viewer::Table);
            }
        }
    }
}

/// A legal line for the person to act in a game, of the kind that reaches its secrets.
pub fn next_line(session: &Session, dice: &mut Dice) -> String {
    let dice = Dice::new(dice.below(1 << 30) as u64, Stream::Bot, u64::MAX);
    Trial {
        real: session.copy(),
        dice,
        assist: None,
        probes: Vec::new(),
        coverage: Coverage::new(),
    }
    .next_line()
}

const PROBES_PER_POSITION: usize = 6;

/// Checks `positions` positions of games with these settings, and returns what was reached.
fn check(mode: &str, settings: &str, positions: usize) -> Coverage {
    let settings: BTreeMap<_, _> = settings.split_whitespace().tuples().collect();
    let mut coverage = Coverage::new();
    let mut played = 0;
    let mut probes = Vec::new();
    for game in 0.. {
        let mut setup = Setup::new(Mode::named(mode).unwrap(), SEED + game);
        setup.choose(|key| settings.get(key).copied()).unwrap();
        let real = Session::new(setup).unwrap();
        let known =
            |line: &&str| real.usages().iter().any(|it| line.split(' ').next() == Some(it.name()));
        let bare = real.usages().iter().map(|usage| usage.name());
        // A search for a parlor game's best move takes too long.
        let bare = bare.filter(|&name| name != "hint" || real.setup().mode.has_thief());
        probes = PROBES.split(',').filter(known).chain(bare).map(String::from).collect();
        let dice = Dice::new(game, Stream::Bot, u64::MAX);
        let assist = if game == 1 { None } else { Some(true) };
        let mut trial = Trial { real, dice, assist, probes: probes.clone(), coverage };
        for position in 0..positions.min(40) {
            trial.check_position();
            played += 1;
            if position % 13 == 0 {
                trial.check_papers();
            }
            if trial.real.setup().mode.has_seats()
                && !trial.real.view(Client::owner().held_by(Viewer::Table)).is_under_way()
            {
                break;
            }
            trial.play();
        }
        coverage = trial.coverage;
        if played >= positions {
            break;
        }
    }
    let parts =
        coverage.iter().filter(|(part, _)| part.starts_with("Seat") || part == &"Table waiting");
    let is_short = parts.clone().any(|(_, &count)| count < probes.len());
    assert!(positions < 80 || !is_short, "not every command was sent: {coverage:?}");
    coverage
}

#[track_caller]
fn assert_reaches(coverage: &Coverage, things: &[&str]) {
    assert!(things.iter().all(|thing| coverage.contains_key(*thing)), "{coverage:?}");
}

const TWINS: &str = "twins that differ";
const ALL: [&str; 4] = [TWINS, "a tip that is known", "a tip that is not", "a review with marks"];

#[test]
fn rivals_are_told_none_of_each_others_secrets() {
    assert_reaches(&check("play", "players Ann,Bob,Cy escape 20", 120), &ALL);
    assert_reaches(&check("play", "players Ann,easy escape 20", 80), &ALL);
}

#[test]
fn a_team_shares_its_secrets_and_keeps_them_from_the_thief() {
    assert_reaches(&check("play", "thief Tom players Ann,Bob escape 20", 160), &ALL);
    assert_reaches(&check("play", "thief Tom players easy,medium", 80), &[TWINS, ALL[2]]);
    assert_reaches(&check("play", "thief easy players Ann,Bob", 40), &ALL[..2]);
}

#[test]
fn the_scanner_keeps_its_thief_and_its_marks_from_each_other() {
    assert_reaches(&check("scanner", "thief Tom escape 30", 120), &ALL);
    assert_reaches(&check("scanner", "escape 30", 80), &ALL);
}

#[test]
fn the_modern_rules_give_nothing_away() {
    assert_reaches(&check("play", "rules modern players Ann,Bob", 80), &ALL);
    assert_reaches(&check("play", "rules modern thief Tom players Ann,Bob", 120), &ALL[..3]);
    assert_reaches(&check("scanner", "rules modern thief Tom wanted gang", 60), &[TWINS]);
}

#[test]
fn no_trick_gives_the_thief_away() {
    for crook in Crook::all() {
        let sides = ["players Ann,Bob", "thief Tom players Ann"][crook.index() % 2];
        assert_reaches(&check("play", &format!("wanted {crook} {sides}"), 12), &[TWINS]);
        assert_reaches(&check("scanner", &format!("wanted {crook} thief Tom"), 12), &[TWINS]);
    }
}

#[test]
fn no_viewer_of_a_parlor_game_is_told_a_secret() {
    for players in ["players Ann,Bob,Cy", "players Ann,easy"] {
        assert_reaches(&check("cartagena", players, 80), &[TWINS]);
    }
    for (mode, players) in
        [("connect4", "players Ann,Bob"), ("sos", "players Ann,Bob"), ("tiles", "")]
    {
        assert!(!check(mode, players, 10).contains_key(TWINS), "{mode} has nothing to hide");
    }
}
