//! Turns what a person types into exact moves.

use itertools::Itertools;

use super::{Chase, Move, Movement, Needs, Paths, Scene, Suggestion, Target};
use crate::board::{Ground, Space, Square};
use crate::error::{Error, Result, refuse};
use crate::table::{Players, SeatedGame};
use crate::text::{counted, listed, quoted};
use crate::tracker::Chance;

/// What a person tells their detective to do. Places and targets are as typed, since what a letter
/// or a number stands for depends on the position and on the card.
pub enum Order<'a> {
    /// A movement card, and perhaps what to do with it.
    Use(Movement, Option<&'a Order<'a>>),
    Go(&'a str),
    Walk(&'a str),
    Ride(&'a str),
    /// A slot of the hand, counted from 0, and a target, which may be empty.
    Card(usize, &'a str),
    Arrest(Space),
    End,
}

/// Turns orders into exact moves, and lists the orders that can be given.
#[derive(Clone)]
pub struct Interpreter<'a> {
    pub(super) game: &'a Chase,
    pub(super) paths: &'a Paths,
    pub(super) scene: &'a Scene,
    /// Where the thief may be, as far as this person is to be told. The best guess comes first.
    pub suspects: Vec<Space>,
    /// Whether `suspects` is the one space of a tip since which the thief has not moved.
    pub tipped: bool,
    /// The suspects that the person has marked in their notebook.
    pub(super) marks: Vec<Space>,
    /// Whether the person is shown the tracker's chances.
    pub(super) is_assisted: bool,
    /// `go` keeps the turn open beside these spaces. An old tip must not narrow them: in existing
    /// scripts, `go` would then end the turn, and the `end` after it would waste the next one.
    stops: Vec<Space>,
    /// Whether `walk` and a card end a turn in which nothing is left to do.
    ends_spent_turns: bool,
    /// The suggestions that the other people at the table see too. These keep their letters.
    pub(super) common: Option<Vec<Suggestion>>,
}

/// The marked spaces, and then the others by their chance. Among equals, the nearest comes first.
fn ranked(game: &Chase, chances: &[Chance], marks: &[Space]) -> Vec<Space> {
    let here = game.scene().active().square;
    let steps = |space: &Space| game.paths().to_arrest(*space).from(here);
    let ties = chances.chunk_by(|one, other| one.p == other.p);
    let others = ties.flat_map(|tie| tie.iter().map(|chance| chance.space).sorted_by_key(steps));
    marks.iter().copied().sorted_by_key(steps).chain(others).unique().collect()
}

/// A place's name in lower case, without the distance, landmark or `?` that the screen adds to it.
fn bare_name(typed: &str) -> String {
    let name = typed.split('(').next().unwrap_or_default();
    name.trim_end_matches([' ', '?']).to_lowercase()
}

fn by_letter(suggestions: &[Suggestion], typed: &str) -> Option<Square> {
    let is_typed = |letter: char| letter.to_string().eq_ignore_ascii_case(typed);
    Some(suggestions.iter().find(|suggestion| is_typed(suggestion.letter))?.square)
}

/// The active detective's latest tip, if the thief has not moved since.
fn fresh_tip(game: &Chase) -> Option<Space> {
    game.latest_tip(game.scene().turn.seat).filter(|&(_, age)| age == 0).map(|(space, _)| space)
}

impl<'a> Interpreter<'a> {
    /// `go` keeps the turn open beside the `marks` and the spaces with `chances`, or without chances
    /// beside those that fit the last clue. With `follows_tips`, a fresh tip replaces them all.
    /// The marks and chances decide nothing else until they are passed to [`Self::knowing`].
    pub fn new(game: &'a Chase, chances: &[Chance], marks: &[Space], follows_tips: bool) -> Self {
        let tip = if follows_tips { fresh_tip(game) } else { None };
        let is_assisted = !chances.is_empty();
        let stops = match tip {
            Some(space) => vec![space],
            None if is_assisted => ranked(game, chances, marks),
            None => [marks.into(), game.scene().suspects(game.paths())].concat(),
        };
        Self {
            game,
            paths: game.paths(),
            scene: game.scene(),
            suspects: Vec::from_iter(tip),
            tipped: tip.is_some(),
            marks: Vec::new(),
            is_assisted,
            stops,
            ends_spent_turns: true,
            common: None,
        }
    }

    /// Sets the suspects, unless a fresh tip has: first the `marks`, which must belong to the last
    /// clue, and then the spaces with `chances`.
    pub fn knowing(mut self, chances: &[Chance], marks: &[Space]) -> Self {
        if !self.tipped {
            self.suspects = ranked(self.game, chances, marks);
            self.marks = marks.into();
        }
        self
    }

    /// Adds what only this detective knows. That changes the suggestions, but nothing that others
    /// could notice: the table's letters keep their meaning, and `go` stops at the same spaces.
    pub fn in_private(self, chances: &[Chance], marks: &[Space]) -> Self {
        let common = Some(self.suggestions());
        let tip = fresh_tip(self.game);
        let own = Self { common, tipped: tip.is_some(), suspects: Vec::from_iter(tip), ..self };
        own.knowing(chances, marks)
    }

    /// Whether the square that `typed` stands for could give away a tip or a mark.
    pub fn may_be_secret(&self, typed: &str) -> bool {
        if !typed.starts_with(char::is_alphabetic) {
            return false;
        }
        let Some(common) = &self.common else { return true };
        // A letter may follow other words, as in `station by c`.
        let name = bare_name(typed);
        let last_word = name.split_whitespace().last().unwrap_or_default();
        last_word.len() == 1 && by_letter(common, last_word).is_none()
    }

    /// Whether an arrest at a suspected space is possible in this turn.
    pub fn is_close(&self) -> bool {
        let spaces = if self.tipped { &self.suspects } else { &self.stops };
        spaces.iter().any(|&space| self.scene.can_name(self.paths, space))
    }

    /// At a prompt, `walk` and cards never end the turn, so that the person sees where they led.
    pub fn at_prompt(self, at_prompt: bool) -> Self {
        Self { ends_spent_turns: !at_prompt, ..self }
    }

    /// The square that somebody means by a letter, or by any name that the screen gives a place.
    pub fn place(&self, typed: &str) -> Result<Square> {
        let paths = self.paths;
        let name = &bare_name(typed);
        let words = name.split_whitespace().skip_while(|&word| word == "the").collect_vec();
        if let ["agency" | "hq"] = words[..] {
            Ok(paths.agency())
        } else if let ["station"] = words[..] {
            let here = paths.to(self.scene.active().square);
            let nearest = paths.stations().iter().min_by_key(|&&station| here.from(station));
            nearest.map_or_else(|| self.station(typed, paths.agency()), |&station| Ok(station))
        } else if let ["station", "by" | "at", place] | ["station", place] = words[..] {
            self.station(place, self.place(place)?)
        } else if let ["door" | "mark" | "tip", place] = words[..] {
            self.place(place)
        } else if let Some(middle) = self.middle_of(name.trim()) {
            Ok(middle)
        } else if name.contains('.') {
            paths.read_square(name)
        } else if name.starts_with(|c: char| c.is_ascii_digit()) {
            Ok(paths.square_of(paths.board().find(name)?))
        } else {
            let own = self.suggestions();
            let common = self.common.as_ref().unwrap_or(&own);
            match by_letter(&own, typed).or_else(|| by_letter(common, typed)) {
                Some(square) => Ok(square),
                None => refuse!(
                    Syntax,
                    "{} is not a place: name a space such as 148, a square such as 4.22, or {}",
                    quoted(typed),
                    listed(common.iter().map(|suggestion| suggestion.letter), "or")
                ),
            }
        }
    }

    /// The moves that an order stands for, with the end of the turn if nothing is left to do.
    pub fn interpret(&self, order: &Order<'_>, players: &Players) -> Result<Vec<Move>> {
        let mut after = self.scene.clone();
        let mut moves = match order {
            &Order::Use(card, next) => {
                after.use_movement(card)?;
                let mut moves = vec![Move::Use(card)];
                if let Some(next) = next {
                    moves.extend(self.after(&after).interpret(next, players)?);
                }
                return Ok(moves);
            }
            Order::Go(place) | Order::Walk(place) if self.scene.awaits_movement() => {
                let example = self.card_toward(self.place(place)?, place);
                refuse!(Illegal, "a turn starts with a movement card, as in: {example}")
            }
            &Order::Arrest(space) if self.scene.awaits_movement() => {
                let mut cards = self.scene.after_movements();
                match cards.find(|(_, after)| after.approach(self.paths, space).is_some()) {
                    Some((card, _)) => refuse!(
                        Illegal,
                        "a turn starts with a movement card, as in: {card} arrest {space}"
                    ),
                    None => refuse!(
                        Illegal,
                        "none of your cards takes you to a square that touches {space}"
                    ),
                }
            }
            _ if self.scene.awaits_movement() => {
                return self.scene.check_movement().map(|()| Vec::new());
            }
            Order::Go(place) | Order::Walk(place) => {
                self.walk_toward(self.place(place)?, &mut after)?
            }
            Order::Ride(station) => self.ride_to(station, &mut after)?,
            &Order::Card(slot, target) => {
                self.use_card(slot, target, players, &mut after).map_err(Error::about_a_hand)?
            }
            &Order::Arrest(space) => return self.walk_and_arrest(space),
            Order::End => return Ok(vec![Move::End]),
        };
        if self.ends_turn(order, &after) {
            moves.push(Move::End);
        }
        Ok(moves)
    }

    /// An interpreter with the same knowledge, for a later position in this turn.
    pub fn after<'b>(&self, scene: &'b Scene) -> Interpreter<'b>
    where
        'a: 'b,
    {
        Interpreter { scene, ..self.clone() }
    }

    /// Whether an order ends the turn by itself. `after` is the position that it led to.
    fn ends_turn(&self, order: &Order<'_>, after: &Scene) -> bool {
        let arrived = match order {
            Order::Walk(_) | Order::Card(..) if !self.ends_spent_turns => return false,
            Order::Go(_) => true,
            Order::Walk(_) => false,
            _ => after.turn.steps == 0 && after.active().square != self.scene.active().square,
        };
        // `walk` is for those who want to decide for themselves.
        if arrived { self.ends_on_arrival(after) } else { after.is_turn_spent(self.paths) }
    }

    /// Cuts a bot's moves off after the first that ends the turn when a person types it. A further
    /// `end` would throw the person's next turn away.
    pub fn truncate_at_automatic_end(&self, mut moves: Vec<Move>) -> Vec<Move> {
        let mut after = self.scene.clone();
        let ends = |&step: &Move| match step {
            Move::Use(card) => after.use_movement(card).is_err(),
            Move::Walk(to) => {
                after.walk(self.paths, to).is_ok() && self.ends_turn(&Order::Walk(""), &after)
            }
            Move::Ride(to) => {
                after.ride(self.paths, to).is_ok() && self.ends_turn(&Order::Ride(""), &after)
            }
            _ => false,
        };
        if let Some(last) = moves.iter().position(ends) {
            moves.truncate(last + 1);
        }
        moves
    }

    /// Whether the turn ends once the move is over. Only a ride or a likely arrest keeps it open,
    /// since a card could as well have been played before the move.
    pub(super) fn ends_on_arrival(&self, after: &Scene) -> bool {
        let mut beside = self.paths.spaces_beside(after.active().square);
        !beside.any(|space| self.stops.contains(&space)) && !after.can_ride(self.paths)
    }

    fn walk_toward(&self, goal: Square, after: &mut Scene) -> Result<Vec<Move>> {
        let square = after.toward(self.paths, goal);
        if after.turn.steps == 0 {
            refuse!(Illegal, "you have no steps left: {}", self.advice_without_steps());
        } else if square == after.active().square {
            let end = self.command_to_end();
            refuse!(
                Illegal,
                "you are already as near to there as you can get: type {end} to finish your turn"
            );
        }
        after.walk(self.paths, square)?;
        Ok(vec![Move::Walk(square)])
    }

    /// The station at the square `named`, or behind it. A refusal quotes `typed`.
    fn station(&self, typed: &str, named: Square) -> Result<Square> {
        let is_meant = |station| self.is_station_at(station, named);
        if let Some(&station) = self.paths.stations().iter().find(|&&station| is_meant(station)) {
            return Ok(station);
        }
        let advice = match &self.station_names()[..] {
            [] => "this board has none".into(),
            names => format!("they are by {}", listed(names, "and")),
        };
        refuse!(Illegal, "{} is not a station: {advice}", quoted(typed))
    }

    fn ride_to(&self, typed: &str, after: &mut Scene) -> Result<Vec<Move>> {
        let paths = self.paths;
        let here = self.scene.active().square;
        let to = self.station(typed, self.place(typed)?)?;
        let mut moves = Vec::new();
        if paths.ground(here) != Ground::Station {
            let Some(entrance) = self.entrance(to) else {
                refuse!(Illegal, "there is no other station to ride from");
            };
            if after.walk(paths, entrance).is_err() {
                refuse!(
                    Illegal,
                    "you must reach a station first: the nearest one to ride from is {} away, and you have {}",
                    counted(paths.to(here).from(entrance), "step"),
                    after.turn.steps
                );
            }
            moves.push(Move::Walk(entrance));
        }
        after.ride(paths, to)?;
        moves.push(Move::Ride(to));
        Ok(moves)
    }

    /// What `ride` calls each station.
    pub fn station_names(&self) -> Vec<String> {
        self.paths.stations().iter().map(|&station| self.paths.name(station)).collect()
    }

    fn use_card(
        &self,
        slot: usize,
        typed: &str,
        players: &Players,
        after: &mut Scene,
    ) -> Result<Vec<Move>> {
        let card = self.game.card(slot)?;
        let rivals: Vec<_> = after.rivals().collect();
        let target = match (card.needs(players.count_without_thief()), typed, &rivals[..]) {
            (Needs::Rival, "", &[only]) => Target::Detective(only),
            (Needs::AnyDetective, "", []) => Target::Detective(after.turn.seat),
            (_, "", _) => Target::None,
            (Needs::Nothing, ..) => refuse!(Illegal, "{card} takes no target"),
            (Needs::Square, ..) => Target::Square(after.free_near(self.paths, self.place(typed)?)),
            _ => Target::Detective(players.find(typed)?),
        };
        after.play_card(self.paths, card, target)?;
        Ok(vec![Move::Card(slot, target)])
    }

    fn walk_and_arrest(&self, space: Space) -> Result<Vec<Move>> {
        let distances = self.scene.distances(self.paths);
        let left = self.scene.turn.steps;
        let needed =
            self.paths.arrest_squares(space).map(|at| distances.from(at)).min().unwrap_or(0);
        match self.scene.approach(self.paths, space) {
            Some(moves) => Ok(moves),
            None if needed <= left => {
                refuse!(
                    Illegal,
                    "other detectives stand on every square in reach that touches {space}"
                )
            }
            None => refuse!(
                Illegal,
                "you need {} to reach a square that touches {space}, and have {left}: {}",
                counted(needed, "step"),
                self.advice_to_approach(space)
            ),
        }
    }

    /// Every command that a person can give now, in the words that people use.
    /// Those that play a card show the hand, and are left out unless `with_cards`.
    pub fn commands(&self, with_cards: bool) -> Vec<String> {
        let Self { paths, scene, .. } = *self;
        if scene.awaits_movement() {
            return self.game.legal().iter().map(Move::to_string).collect();
        }
        let here = scene.active().square;
        let reach = scene.reach(paths);
        let name = |square: Square| {
            paths.ground(square).space().map_or(square.to_string(), |space| space.to_string())
        };

        let mut commands = Vec::new();
        for suggestion in self.suggestions() {
            if self.can_walk_toward(suggestion.square) {
                commands.push(format!("go {}", suggestion.letter));
            }
        }
        commands.extend(reach.iter().map(|&square| format!("go {}", name(square))));
        for station in self.station_names() {
            if self.ride_to(&station, &mut scene.clone()).is_ok() {
                commands.push(format!("ride {station}"));
            }
        }
        let spaces = reach.iter().chain([&here]).flat_map(|&square| paths.spaces_beside(square));
        commands.extend(spaces.sorted().dedup().map(|space| format!("arrest {space}")));
        commands.extend(self.game.legal().into_iter().filter_map(|step| match step {
            Move::Card(..) if !with_cards => None,
            Move::Card(slot, Target::Square(square)) => {
                Some(format!("card {} {}", slot + 1, name(square)))
            }
            Move::Card(..) | Move::End => Some(step.to_string()),
            _ => None,
        }));
        commands
    }
}
