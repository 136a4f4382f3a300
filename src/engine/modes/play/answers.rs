//! The full game's answers to questions.

use itertools::Itertools;

use super::ChaseHandler;
use super::events::hand;
use crate::board::Space;
use crate::chase::Move;
use crate::engine::handler::{Context, ThiefMode, not_here};
use crate::engine::modes::thief::{closed, replay, why_in};
use crate::engine::{CardView, Chances, Command, Event, Hint, Partner, Player, Seat, Why};
use crate::error::{Result, refuse};
use crate::table::Level;

impl ChaseHandler {
    pub(super) fn answer(&self, command: &Command, context: Context<'_>) -> Result<Event> {
        let game = self.game();
        let board = &context.setup.board;
        Ok(match *command {
            Command::Why(space) => self.why(space, context)?,
            Command::Where(presses) => self.whereabouts(presses, context)?,
            Command::Hint => self.hint(context)?,
            Command::Hand => self.hands(context.sender()?),
            Command::History => Event::history(board, game.history_from(0), context.undos),
            Command::Replay(back) => replay(board, back, game.recent_clues().nth(back))?,
            Command::Rules => self.seated.settings(context),
            Command::Review => match self.last_review(context, &mut |_| {})? {
                Some(review) => Event::Review(review.into()),
                None => refuse!(Illegal, "there is nothing to review until a thief is caught"),
            },
            Command::Trail => match game.closed_case() {
                Some(case) => Event::trail(board, &case),
                None => {
                    refuse!(Illegal, "there is no trail yet: it is shown once a thief is caught")
                }
            },
            _ => return not_here(),
        })
    }

    fn why(&self, space: Space, context: Context<'_>) -> Result<Event> {
        let game = self.game();
        if self.is_over() {
            let tracker = closed(game.chain()?.clone(), &game.history_from(0).collect_vec());
            return Ok(Event::why(&tracker, space, Some("at the end")));
        }
        if !context.client.is_assisted() && self.solo.is_none() && self.closed_cases() > 0 {
            return why_in(Some(self), space, self.closed_cases(), None);
        }
        self.needs_assistance("why", context)?;
        if game.case().space().is_none() {
            refuse!(Illegal, "the thief has yet to appear");
        }
        let owner = self.tipped_subject(context);
        let mut why = Why::new(&*self.tracker(owner)?, space, None);
        if game.is_team() && game.has_unknown_tips(owner) {
            why.text += " These chances do not use the team's tip.";
        }
        Ok(Event::Why { why, owner })
    }

    fn whereabouts(&self, presses: usize, context: Context<'_>) -> Result<Event> {
        if !self.is_over() {
            self.needs_assistance("where", context)?;
        }
        let mut chances = Chances::new(&*self.tracker(None)?, presses);
        if let Some(seat) = self.tipped_subject(context) {
            let own = Chances::new(&*self.tracker(Some(seat))?, presses);
            chances = Chances { without_tips: Some((seat, chances.spaces)), ..own };
        }
        let approximate = self.game().settings().thief.is_some();
        Ok(Event::Where(Chances { approximate, ..chances }))
    }

    fn hint(&self, context: Context<'_>) -> Result<Event> {
        let game = self.game();
        let seat = context.sender()?;
        let moves = self.interpreter(context).truncate_at_automatic_end(self.advice(context)?);
        let with_card = |&step: &Move| match step {
            Move::Card(slot, _) => (step, game.card(slot).ok()),
            _ => (step, None),
        };
        Ok(Event::Hint(Hint {
            commands: moves.iter().map(Move::to_string).collect(),
            owner: (!game.is_open()).then_some(seat),
            moves: moves.iter().map(with_card).collect(),
        }))
    }

    /// What the hard bot, or alone the careful detective, would do for the detective to act.
    pub(super) fn advice(&self, context: Context<'_>) -> Result<Vec<Move>> {
        self.needs_assistance("hint", context)?;
        self.game().chain()?;
        if self.solo.is_some() {
            return self.game().careful_turn();
        }
        self.table().advice(Level::Hard)
    }

    fn hands(&self, own: Seat) -> Event {
        let game = self.game();
        let players = self.table().players();
        let partners = game.scene().seats().filter(|&seat| seat != own && game.is_team());
        let held = |seat: Seat| {
            let mut hand = hand(game, seat);
            hand.cards.extend(game.scene().detectives[seat.0].cards.iter().map(CardView::named));
            hand
        };
        let partner = |seat| Partner { player: Player::new(players, seat), cards: held(seat) };
        Event::Hand { cards: held(own), partners: partners.map(partner).collect() }
    }
}
