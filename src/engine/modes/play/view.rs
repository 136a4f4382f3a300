//! How a full game stands.

use itertools::Itertools;

use super::ChaseHandler;
use super::events::{hand, place};
use crate::board::Square;
use crate::chase::{self, Chase, Dollars, Interpreter, MovePhase};
use crate::engine::handler::{Context, ThiefMode};
use crate::engine::notebook::MAX_OPEN_MOVES;
use crate::engine::{
    CaptureView, CardView, ChaseView, DetectiveView, Event, MarkedClue, Notes, SuggestionBasis,
    SuggestionView,
};
use crate::table::{GameTable, Seat, SeatedGame};

fn capture(&chase::Capture { seat, poster, reward }: &chase::Capture) -> CaptureView {
    CaptureView { seat, thief: poster.name, wanted: poster.trick, face: poster.face, reward }
}

fn detective(table: &GameTable<Chase>, seat: Seat) -> DetectiveView {
    let game = table.game();
    let detective = &game.scene().detectives[seat.0];
    let fines = game.ledger().fines.iter().filter(|(payer, _)| *payer == seat);
    DetectiveView {
        player: table.players().name(seat),
        is_bot: table.players().is_bot(seat),
        money: detective.money,
        place: place(game, detective.square),
        fined: detective.fined,
        lost_turns: detective.lost_turns,
        cards: detective.cards.iter().map(CardView::named).collect(),
        movements: detective.cards,
        debt: detective.debt,
        fines: Dollars(fines.map(|(_, paid)| paid.0).sum()),
    }
}

impl ChaseHandler {
    pub(super) fn chase_view(&self, context: Context<'_>) -> ChaseView {
        let table = self.table();
        let game = self.game();
        let paths = game.paths();
        let scene = game.scene();
        let subject = self.subject(context);
        let is_under_way = !self.is_over();
        let is_detectives_turn = is_under_way && game.thief_to_act().is_none();
        let has_chooser = game.settings().thief.is_some();
        let chances = if is_under_way { self.chances(subject, context) } else { Vec::new() };
        let is_persons_turn =
            is_detectives_turn && table.bot_to_act().is_none() && !game.names_from_afar();
        let interpreter = is_persons_turn.then(|| self.interpreter(context));
        let subway_helps = interpreter.as_ref().is_some_and(|it| it.subway_helps());
        let suggestion = |chase::Suggestion { letter, square, steps, lead }| SuggestionView {
            letter,
            lead,
            is_detour: lead == chase::Lead::Station && !subway_helps,
            place: place(game, square),
            steps,
        };
        let suspects =
            interpreter.iter().flat_map(|interpreter| interpreter.suspects.iter().copied());
        let here = scene.active().square;
        let rides = paths.stations().iter().filter(|&&to| to != here && scene.can_ride(paths));
        let clues = game.recent_clues().take(8).map(|report| report.clue).collect_vec();
        let mut numbered_clues = Vec::new();
        for (behind, report) in (0..MAX_OPEN_MOVES).zip(game.recent_clues()) {
            numbered_clues.push(MarkedClue { n: report.number, display: report.clue, behind });
        }
        numbered_clues.reverse();
        let mut story = Vec::new();
        if has_chooser && !is_under_way {
            for case in game.closed_cases(true) {
                if let Event::Trail { spaces, close_calls, .. } = Event::trail(paths.board(), &case)
                {
                    story.push((spaces, close_calls));
                }
            }
        }
        let notes = match subject {
            Some(seat) if is_under_way => self.notes(seat),
            _ => Notes::default(),
        };
        let cards = if is_detectives_turn { scene.after_movements().collect() } else { Vec::new() };
        let card_reach =
            cards.iter().map(|(card, after)| (*card, after.reach(paths))).collect_vec();
        let arrests = suspects.filter(|&space| scene.can_name(paths, space)).collect_vec();
        let card_to = |square: Square| {
            let space = paths.ground(square).space().filter(|space| arrests.contains(space));
            let card = match space {
                Some(space) => {
                    cards.iter().find(|(_, after)| after.approach(paths, space).is_some())?.0
                }
                None => card_reach.iter().find(|(_, reach)| reach.contains(&square))?.0,
            };
            Some((square, card))
        };
        let mut suggestions = Vec::new();
        let mut shortcuts = Vec::new();
        if let Some(interpreter) = &interpreter {
            for lead in interpreter.suggestions() {
                let can_walk = interpreter.can_walk_toward(lead.square);
                let space = paths.ground(lead.square).space();
                if can_walk {
                    suggestions.push(lead);
                }
                if can_walk || space.is_some_and(|space| arrests.contains(&space)) {
                    shortcuts.push(suggestion(lead));
                }
            }
        }
        let arrest_squares = arrests.iter().map(|&space| paths.square_of(space));
        let goals = suggestions.iter().map(|lead| lead.square).chain(arrest_squares);
        let ruses = game.case().ruses(game.owed()).into_iter().map(CardView::named);
        ChaseView {
            thief_cards: (is_under_way && game.case().has_ruses).then(|| ruses.collect()),
            awaits_movement: !cards.is_empty(),
            movement: scene.turn.movement,
            cards_to: goals.filter_map(card_to).collect(),
            thief_space: if context.access.sees_thief() { game.case().space() } else { None },
            moves_left: has_chooser.then(|| game.case().moves_left()),
            story,
            solo: self.solo.as_ref().map(|solo| solo.view(game, !is_under_way)),
            steps: scene.turn.steps,
            hand: subject
                .or(game.is_open().then_some(scene.turn.seat))
                .map(|seat| hand(game, seat)),
            suggestions: suggestions.into_iter().map(suggestion).collect(),
            shortcuts,
            detectives: scene.seats().map(|seat| detective(table, seat)).collect(),
            thief: scene.poster.name,
            face: scene.poster.face,
            wanted: scene.poster.trick,
            reward: scene.reward(),
            caught: scene.caught,
            crimes: scene.all_crimes(),
            crime_limit: game.settings().crime_limit,
            notes,
            is_close: interpreter.as_ref().is_some_and(Interpreter::is_close),
            basis: match &interpreter {
                Some(interpreter) if interpreter.tipped => SuggestionBasis::Tip,
                _ if chances.is_empty() => SuggestionBasis::LastClue,
                _ => SuggestionBasis::Chances,
            },
            captures: game.ledger().captures.iter().map(capture).collect(),
            omits_tips: !chances.is_empty() && game.is_team() && game.has_unknown_tips(subject),
            chances,
            reach: if is_detectives_turn && cards.is_empty() {
                scene.reach(paths)
            } else {
                card_reach.iter().flat_map(|(_, reach)| reach).copied().unique().collect()
            },
            card_reach,
            status: game.status(),
            active: scene.turn.seat,
            dice: scene.turn.roll,
            clues: clues.into_iter().rev().collect(),
            numbered_clues,
            last_clue: game.last_clue(),
            latest: game.recent_clues().next().map_or(0, |report| report.number),
            fitting: scene.suspects(paths),
            arrests,
            rides: rides.map(|&station| paths.name(station)).collect(),
            has_moved: scene.turn.phase != MovePhase::NotMoved,
        }
    }
}
