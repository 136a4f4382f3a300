//! Implements [`SeatedGame`] for the full game: its start, its moves and each seat's view.

use itertools::Itertools;

use super::bot::{BotView, Pursuit, SeatView, ThiefKnowledge, Tuning};
use super::card::HAND_SIZE;
use super::{
    Chase, ChaseEvent, ChaseRules, Detective, Dollars, Move, Needs, Poster, STARTING_MONEY, Scene,
    Task, TurnState, bot,
};
use crate::dice::{Dice, Stream};
use crate::error::{Error, Result, refuse};
use crate::table::{Level, Seat, SeatedGame, Status};
use crate::thief::{Case, Clue, Owed, Sound};
use crate::tracker::Observation;

/// The seat with the highest roll, and that roll. Those who tie roll again.
pub(super) fn roll_off(seed: u64, mut seats: Vec<Seat>) -> (Seat, u8) {
    let mut dice = Dice::new(seed, Stream::Rolls, 1);
    loop {
        let rolls: Vec<(Seat, u8)> =
            seats.iter().map(|&seat| (seat, dice.pair().iter().sum())).collect();
        let highest = rolls.iter().map(|&(_, sum)| sum).max().unwrap_or(0);
        seats =
            rolls.into_iter().filter(|&(_, sum)| sum == highest).map(|(seat, _)| seat).collect();
        if let [seat] = seats[..] {
            return (seat, highest);
        }
    }
}

impl Chase {
    pub(super) fn detectives_view(&self) -> BotView {
        let seat = self.scene.turn.seat;
        let known = self.known_to(seat);
        BotView {
            rules: self.rules.clone(),
            scene: self.scene.clone(),
            hand: self.hand(seat).into(),
            heard: if self.is_team() { known.clone() } else { self.heard_from(0) },
            known,
        }
    }
}

impl SeatedGame for Chase {
    type Rules = ChaseRules;
    type Move = Move;
    type Event = ChaseEvent;
    type View = SeatView;

    fn rules_for_match(mut rules: ChaseRules) -> ChaseRules {
        rules.roll_off = false;
        rules
    }

    fn start(rules: &ChaseRules, seed: u64, events: &mut Vec<ChaseEvent>) -> Self {
        let edition = rules.house.edition();
        let mut deck = edition.sleuth_cards();
        // A lone detective has no use for cards against a rival. The classic game keeps them all the
        // same, because its seeds must go on dealing the same cards.
        if rules.detectives == 1 && (rules.thief.is_some() || !rules.house.wanted().is_classic()) {
            deck.retain(|card| card.needs(2) != Needs::Rival);
        }
        Dice::new(seed, Stream::Deck, 0).shuffle(&mut deck);
        let hands = deck.as_chunks().0.iter().copied().take(rules.detectives).collect_vec();
        let mut case = Case::new(rules.paths.board().clone(), rules.house, seed);
        case.has_ruses = rules.has_ruses();
        let detective = Detective {
            square: rules.paths.agency(),
            money: STARTING_MONEY,
            fined: false,
            lost_turns: 0,
            cards: edition.movements(),
            debt: Dollars(0),
        };
        let scene = Scene {
            detectives: vec![detective; rules.detectives],
            turn: TurnState::default(),
            poster: Poster::turned_up(rules.house.wanted(), seed, 0),
            // A placeholder: the opening crime replaces it before any detective acts.
            last_clue: Clue::new(rules.paths.board().crime_spaces()[0].area(), Sound::Crime),
            crimes: 0,
            escapes: 0,
            caught: 0,
            earlier_crimes: 0,
        };

        let mut first_seat = Seat(0);
        if rules.roll_off && rules.detectives > 1 {
            let (seat, roll) = roll_off(seed, scene.seats().collect());
            events.push(ChaseEvent::Starts { seat, roll });
            first_seat = seat;
        }
        let mut chase = Self {
            rules: rules.clone(),
            scene,
            case,
            deck: deck.split_off(hands.len() * HAND_SIZE).into(),
            hands,
            rolls: Dice::new(seed, Stream::Rolls, 0),
            history: Default::default(),
            tips: Default::default(),
            heard: Default::default(),
            ledger: Default::default(),
            owed: Owed { presses: 1, ..Owed::default() },
            next: Some(Task::Begin(first_seat)),
            attempt: Default::default(),
            winners: None,
        };
        if rules.mission.is_some() {
            chase.brief_detective();
        }
        events.push(ChaseEvent::Poster(chase.scene.poster));
        chase.advance(events);
        chase
    }

    fn status(&self) -> Status {
        let seat = self.thief_to_act().unwrap_or(self.scene.turn.seat);
        self.winners.clone().map_or(Status::Turn(seat), Status::Over)
    }

    fn legal(&self) -> Vec<Move> {
        if self.thief_to_act().is_some() {
            let options = self.case.options_with(self.owed.ruse);
            let ruses = self.case.playable(self.owed).into_iter().map(Move::Ruse);
            return options.allowed().map(|(name, _)| Move::Thief(name)).chain(ruses).collect();
        } else if self.names_from_afar() {
            return self.paths().board().locations().map(|it| Move::Arrest(it.space())).collect();
        } else if self.scene.awaits_movement() {
            return self.scene.active().cards.iter().map(Move::Use).collect();
        }
        let paths = self.paths();
        let scene = &self.scene;
        let here = scene.active().square;
        let mut moves: Vec<Move> = scene.reach(paths).into_iter().map(Move::Walk).collect();
        if scene.can_ride(paths) {
            let exits = paths.stations().iter().copied().filter(|&station| station != here);
            moves.extend(exits.map(Move::Ride));
        }
        for (slot, &card) in self.hand(scene.turn.seat).iter().enumerate() {
            moves.extend(scene.uses(paths, slot, card));
        }
        moves.extend(paths.spaces_beside(here).map(Move::Arrest).chain([Move::End]));
        moves
    }

    fn read(&self, text: &str) -> Result<Move> {
        Move::read(self.paths(), text)
    }

    fn play(&mut self, step: Move, events: &mut Vec<ChaseEvent>) -> Result<()> {
        let seat = self.scene.turn.seat;
        match step {
            Move::Thief(name) if self.thief_to_act().is_some() => self.move_thief(name, events)?,
            Move::Ruse(ruse) if self.thief_to_act().is_some() => self.play_ruse(ruse, events)?,
            Move::Thief(_) | Move::Ruse(_) => {
                refuse!(Illegal, "it is not the thief's turn to choose")
            }
            _ if self.thief_to_act().is_some() => refuse!(Illegal, "the thief must move first"),
            Move::Arrest(space) if self.names_from_afar() => self.arrest(space, events)?,
            _ if self.names_from_afar() => {
                refuse!(Illegal, "you have no pawn in this lesson: just name the thief's space")
            }
            Move::Use(card) => {
                self.scene.use_movement(card)?;
                events.push(ChaseEvent::Use { seat, card });
            }
            _ if self.scene.awaits_movement() => self.scene.check_movement()?,
            Move::Walk(to) => {
                let from = self.scene.active().square;
                let steps = self.scene.walk(&self.rules.paths, to)?;
                let walk_mode = self.scene.walk_mode();
                events.push(ChaseEvent::Walk { seat, walk_mode, from, to, steps });
            }
            Move::Ride(to) => {
                self.scene.ride(&self.rules.paths, to)?;
                events.push(ChaseEvent::Ride { seat, to });
            }
            Move::Card(slot, target) => {
                self.play_card(slot, target, events).map_err(Error::about_a_hand)?
            }
            Move::Arrest(space) => self.arrest(space, events)?,
            Move::End => {
                events.push(ChaseEvent::End { seat });
                self.end_turn(events);
            }
        }
        self.advance(events);
        Ok(())
    }

    fn view(&self) -> SeatView {
        if self.thief_to_act().is_none() {
            return SeatView::Detective(self.detectives_view());
        }
        let (moves, next) = self.next_to_act();
        let pursuit = Pursuit { rules: self.rules.clone(), scene: self.scene.clone(), moves, next };
        // The thief sees each tip being taken. The detectives are a team, so any seat knows them all.
        let heard = if Tuning::of(&self.rules).counts_tips {
            self.known_to(Seat(0))
        } else {
            self.history_from(0).map(Observation::from).collect()
        };
        SeatView::Thief(
            ThiefKnowledge::new(&self.case, self.owed, self.chain().ok(), &heard),
            pursuit,
        )
    }

    fn choose(sight: &SeatView, level: Level, dice: &mut Dice) -> Vec<Move> {
        match sight {
            SeatView::Detective(view) => bot::choose(view, level, dice),
            SeatView::Thief(knowledge, pursuit) => {
                vec![knowledge.choose(Some(pursuit), level, dice).into()]
            }
        }
    }

    fn turns(events: &[ChaseEvent]) -> u64 {
        let starts_turn =
            |event: &&ChaseEvent| matches!(event, ChaseEvent::Roll { .. } | ChaseEvent::Use { .. });
        events.iter().filter(starts_turn).count() as u64
    }

    fn chance_results(events: &[ChaseEvent]) -> String {
        let shown = |event: &ChaseEvent| match event {
            ChaseEvent::Clue(report) => Some(report.clue.to_string()),
            ChaseEvent::Roll { dice: [one, other], .. } => Some(format!("{one}+{other}")),
            ChaseEvent::Card { card, .. } => Some(card.id()),
            ChaseEvent::Arrest { arrest, .. } => Some(arrest.heard()),
            _ => None,
        };
        events.iter().filter_map(shown).join(" ")
    }
}
