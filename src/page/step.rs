//! What one viewer is told of a command, and how the game then stands for them.

use serde::Serialize;

use crate::board::{Area, Board, Space};
use crate::engine::{CaseView, Client, Command, Controller, Event, Notes, Session, View, Why};
use crate::render::{self, Cue};
use crate::save::Setup;
use crate::text::{percent, whole_percent};
use crate::thief::{Clue, Crook, Sound};
use crate::tracker::Chance;

use super::beat::{BeatMaker, PageBeat, Route, TimedSound};
use super::chase::{ChaseState, is_ours};
use super::hideout::ThiefTurn;
use super::puzzle::PuzzleState;
use super::solo::Slide;

/// A clue in words and sounds.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct DescribedClue {
    display: Clue,
    area: Area,
    is_move: bool,
    text: String,
    sounds: Vec<TimedSound>,
}

impl DescribedClue {
    pub(super) fn new(board: &Board, display: Clue, wanted: Option<Crook>) -> Self {
        Self {
            display,
            area: display.area(),
            is_move: display.sound() != Sound::Stay,
            text: render::meaning(board, display, wanted),
            sounds: Cue::for_clue(display.sound()).iter().map(TimedSound::from).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Odds {
    space: Space,
    p: f64,
    text: String,
    /// The chance as a whole percentage, to draw on the board.
    label: String,
}

impl From<&Chance> for Odds {
    fn from(chance: &Chance) -> Self {
        let &Chance { space, p, .. } = chance;
        Self { space, p, text: percent(p), label: whole_percent(p) }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// A question that must be answered first. If there is one, the command has not been run.
    pub(super) question: Option<String>,
    /// Who acted and where to are flattened into an event if it has them, which ts-rs cannot express.
    #[cfg_attr(feature = "typescript", ts(type = "Array<Event & Partial<Player & Place>>"))]
    pub(super) events: Vec<Event>,
    pub(super) beats: Vec<PageBeat>,
    /// The clues of a history among the events, or else a puzzle's, or else the thief's latest.
    pub(super) clues: Vec<DescribedClue>,
    /// The thief's last clue, if it was a stay.
    pub(super) stay: Option<DescribedClue>,
    /// The number of the clue of the thief's last move.
    pub(super) latest: u64,
    /// The member of the gang whose trick the thief has, if any.
    pub(super) wanted: Option<Crook>,
    /// The route of a trail among the events.
    pub(super) trail: Route,
    /// How far the game has come, for the list of games.
    pub(super) how_far: String,
    pub(super) chances: Vec<Odds>,
    /// Of these three, a game has the one for its mode.
    pub(super) case: Option<CaseView>,
    pub(super) state: Option<ChaseState>,
    pub(super) puzzle: Option<PuzzleState>,
    /// The marks in the scanner or a puzzle. In a full game, each holding has its own.
    pub(super) notes: Notes,
    /// The answer to `why`, if that is among the events.
    pub(super) why: Option<Why>,
    /// The steps of a solution or of a worked example, if that is among the events.
    pub(super) slides: Vec<Slide>,
    /// Present while a person is to choose the thief's move.
    pub(super) thief_turn: Option<ThiefTurn>,
    /// The scanner's score, against a thief who chooses.
    pub(super) score: Option<String>,
    /// The thieves whom people have caught in this game, and who are still in jail.
    pub(super) jailed: Vec<Crook>,
    pub(super) is_bots_turn: bool,
    pub(super) under_way: bool,
    pub(super) can_undo: bool,
}

fn jailed(setup: &Setup, view: &View) -> Vec<Crook> {
    match view {
        View::Case(case) => case.jailed.clone(),
        View::Puzzle(puzzle) if puzzle.is_caught => Vec::from_iter(puzzle.wanted),
        // The capture in a case goes on the record with its stars.
        View::Chase(chase) if chase.solo.is_some() => Vec::new(),
        View::Chase(chase) => {
            chase.captures.iter().filter(|it| is_ours(setup, it)).map(|it| it.face).collect()
        }
        View::Puzzle(_) | View::Parlor(_) => Vec::new(),
    }
}

impl Step {
    /// Tells some events, which are already only what the client may know, and how the game stands.
    pub fn new(session: &mut Session, client: Client, events: Vec<Event>) -> Self {
        let mut trail = Route::default();
        if events.iter().any(|event| matches!(event, Event::Arrest { by: Some(_), .. }))
            && let Ok(reply) = session.run(client, Command::Trail)
        {
            trail = Route::of(reply.events(client.viewer).next().as_ref());
        }
        let setup = session.setup();
        let beats = BeatMaker::new(setup).tell(&events, &trail);
        let view = session.view(client);
        let (mut clues, last_clue, chances) = match &view {
            View::Case(case) => {
                let last_move = case.last_move.map(|last| last.display);
                (Vec::from_iter(last_move), case.last_clue, &case.chances[..])
            }
            View::Chase(chase) => (chase.clues.clone(), chase.last_clue, &chase.chances[..]),
            View::Puzzle(puzzle) => (puzzle.clues.clone(), None, &[][..]),
            View::Parlor(_) => Default::default(),
        };
        if let [Event::History { clues: all, .. }] = &events[..] {
            clues = all.iter().map(|clue| clue.display).collect();
        }
        let described = |clue| DescribedClue::new(&setup.board, clue, view.wanted());
        Self {
            question: None,
            beats,
            clues: clues.into_iter().map(described).collect(),
            stay: last_clue.filter(|clue| clue.sound() == Sound::Stay).map(described),
            latest: match &view {
                View::Case(case) => case.last_move.map_or(0, |last| last.n),
                View::Chase(chase) => chase.latest,
                _ => 0,
            },
            wanted: view.wanted(),
            trail: Route::of(events.first()),
            how_far: render::how_far(&view),
            chances: chances.iter().map(Odds::from).collect(),
            state: match &view {
                View::Chase(chase) => Some(ChaseState::new(session, client.viewer, &view, chase)),
                _ => None,
            },
            puzzle: if let View::Puzzle(puzzle) = &view { Some(puzzle.into()) } else { None },
            notes: if setup.mode.has_seats() { Notes::default() } else { session.notes(client) },
            why: events.iter().find_map(|event| match event {
                Event::Why { why, .. } => Some(why.clone()),
                _ => None,
            }),
            slides: Slide::all_in(setup, &events),
            thief_turn: ThiefTurn::of(session, client.viewer),
            score: if let View::Case(case) = &view { case.score.map(render::score) } else { None },
            jailed: jailed(setup, &view),
            is_bots_turn: session.turn().is_some_and(|turn| turn.controller == Controller::Bot),
            under_way: view.is_under_way(),
            can_undo: session.can_undo(),
            events,
            case: if let View::Case(case) = view { Some(case) } else { None },
        }
    }
}
