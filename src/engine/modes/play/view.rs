//! How a full game stands.

use itertools::Itertools;

use super::ChaseHandler;
use super::events::{hand, place};
use crate::chase::{self, Dollars, Interpreter, MovePhase};
use crate::engine::handler::{Context, Hunt};
use crate::engine::{Basis, Capture, ChaseView, Detective, Event, Suggestion};
use crate::table::{Game, Seat};

fn capture(&chase::Capture { seat, poster, reward }: &chase::Capture) -> Capture {
    Capture { seat, thief: poster.name, wanted: poster.trick, face: poster.face, reward }
}

impl ChaseHandler {
    pub(super) fn chase_view(&self, context: Context<'_>) -> ChaseView {
        let (table, game, subject) = (self.table(), self.game(), self.subject(context));
        let (paths, scene) = (game.paths(), game.scene());
        let (on, here) = (!self.is_over(), scene.active().square);
        let chances = if on { self.chances(subject, context) } else { Vec::new() };
        let is_persons_turn = on && game.thief_to_act().is_none() && table.bot_to_act().is_none();
        let interpreter = is_persons_turn.then(|| self.interpreter(context));
        let detective = |(seat, detective): (Seat, &chase::Detective)| Detective {
            player: table.players().name(seat),
            money: detective.money,
            place: place(game, detective.square),
            fined: detective.fined,
            lost_turns: detective.lost_turns,
            fines: Dollars(
                game.ledger()
                    .fines
                    .iter()
                    .filter(|(payer, _)| *payer == seat)
                    .map(|(_, paid)| paid.0)
                    .sum(),
            ),
        };
        let suggestion = |chase::Suggestion { letter, square, steps, lead }| Suggestion {
            letter,
            lead,
            place: place(game, square),
            steps,
        };
        let suspects =
            interpreter.iter().flat_map(|interpreter| interpreter.suspects.iter().copied());
        let rides = paths.stations().iter().filter(|&&to| to != here && scene.can_ride(paths));
        let clues = game.recent_clues().take(8).map(|report| report.clue).collect_vec();
        let (has_chooser, board) = (game.settings().thief.is_some(), paths.board());
        let chapter = |case: Vec<_>| match Event::trail(board, &case) {
            Event::Trail { spaces, close_calls, .. } => Some((spaces, close_calls)),
            _ => None,
        };
        let cases = if has_chooser && !on { game.closed_cases(true) } else { Vec::new() };
        let notes = subject.filter(|_| on).map(|seat| self.notes(seat)).unwrap_or_default();
        ChaseView {
            hideout: game.case().space().filter(|_| context.access.sees_thief()),
            moves_left: has_chooser.then(|| game.case().moves_left()),
            story: cases.into_iter().filter_map(chapter).collect(),
            steps: scene.turn.steps,
            hand: subject
                .or(game.is_open().then_some(scene.turn.seat))
                .map(|seat| hand(game, seat)),
            suggestions: interpreter
                .iter()
                .flat_map(Interpreter::suggestions)
                .map(suggestion)
                .collect(),
            detectives: scene.seats().zip(&scene.detectives).map(detective).collect(),
            thief: scene.poster.name,
            face: scene.poster.face,
            wanted: scene.poster.trick,
            reward: scene.reward(),
            caught: scene.caught,
            crimes: scene.all_crimes(),
            crime_limit: game.settings().crime_limit,
            marks: notes.spaces(),
            notes,
            is_close: interpreter.as_ref().is_some_and(Interpreter::is_close),
            basis: match &interpreter {
                Some(interpreter) if interpreter.tipped => Basis::Tip,
                _ if chances.is_empty() => Basis::LastClue,
                _ => Basis::Chances,
            },
            captures: game.ledger().captures.iter().map(capture).collect(),
            omits_tips: !chances.is_empty() && game.is_team() && game.has_unknown_tips(subject),
            chances,
            reach: if on && game.thief_to_act().is_none() {
                scene.reach(paths)
            } else {
                Vec::new()
            },
            status: game.status(),
            active: scene.turn.seat,
            dice: scene.turn.roll,
            clues: clues.into_iter().rev().collect(),
            last_clue: game.last_clue(),
            latest: game.recent_clues().next().map_or(0, |report| report.number),
            fitting: scene.suspects(paths),
            arrests: suspects.filter(|&space| scene.approach(paths, space).is_some()).collect(),
            rides: rides.map(|&station| paths.name(station)).collect(),
            has_moved: scene.turn.phase != MovePhase::NotMoved,
        }
    }
}
