//! All that a table keeps: its game, who sits where, and which commands it has carried out.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::file::{Chair, Fact, Start, TableFile, damaged};
use super::game::Game;
use super::opening::Opening;
use super::refusal::{Result, decline};
use super::secrets::{KeyHash, random};
use crate::engine::{Client, Seat, Viewer};
use crate::room::UndoOffer;
use crate::save::Setup;
use crate::table::Players;

/// Change its public fields, and then [commit](Self::commit) them.
pub struct Table {
    pub game: Game,
    /// One for each seat of that game.
    pub chairs: Vec<Chair>,
    pub offer: Option<UndoOffer>,
    pub assist: bool,
    /// How many games it has had, this one included.
    pub games: u64,
    pub players: Players,
    done: HashSet<String>,
    file: TableFile,
    stored: Stored,
    /// Whether it has changes that its file refused. It must then be read again.
    pub is_spoilt: bool,
}

/// What the file holds.
#[derive(Default)]
struct Stored {
    chairs: Vec<Chair>,
    offer: Option<UndoOffer>,
    games: u64,
}

/// The start and the save of each game in a file.
fn games(facts: &[Fact]) -> Vec<(Start, String)> {
    let mut games: Vec<(Start, String)> = Vec::new();
    for fact in facts {
        match (fact, games.last_mut()) {
            (Fact::Game(start), _) => games.push((*start, String::new())),
            (Fact::Save(more), Some((_, save))) => *save += more,
            _ => {}
        }
    }
    games
}

impl Table {
    fn of(game: Game, file: TableFile) -> Self {
        let players = game.setup().seats();
        Self {
            chairs: vec![Chair::default(); players.count()],
            game,
            offer: None,
            assist: false,
            games: 1,
            players,
            done: HashSet::new(),
            file,
            stored: Stored::default(),
            is_spoilt: false,
        }
    }

    pub fn open(opening: Opening, path: PathBuf) -> Result<Self> {
        opening.check()?;
        let Opening { setup, assist, is_seed_chosen } = opening;
        let game = Game::new(setup, Start { after: 0, is_seed_chosen })?;
        let mut table = Self { assist, ..Self::of(game, TableFile::new(path)) };
        table.commit(None).map(|()| table)
    }

    pub fn load(path: PathBuf) -> Result<Self> {
        let (file, facts) = TableFile::read(path)?;
        let games = games(&facts);
        let (start, save) = games.last().ok_or_else(|| damaged("it has no game"))?;
        // The reason could quote a line of the save.
        let game =
            Game::restore(save, *start).map_err(|_| damaged("its game cannot be played again"))?;
        let mut table = Self { games: games.len() as u64, ..Self::of(game, file) };
        for fact in facts {
            match fact {
                Fact::Assist(assist) => table.assist = assist,
                Fact::Chairs(chairs) if chairs.len() == table.players.count() => {
                    table.chairs = chairs
                }
                Fact::Chairs(_) => return Err(damaged("its seats do not fit its game")),
                Fact::Offer(offer) => table.offer = offer,
                Fact::Done(id) => drop(table.done.insert(id)),
                Fact::Game(_) | Fact::Save(_) => {}
            }
        }
        table.stored = table.state();
        Ok(table)
    }

    fn state(&self) -> Stored {
        Stored { chairs: self.chairs.clone(), offer: self.offer.clone(), games: self.games }
    }

    /// Puts every change on the disk, with the `id` of the command that made them.
    pub fn commit(&mut self, id: Option<String>) -> Result<()> {
        let (save, before) = (self.game.take_unsaved(), &self.stored);
        let facts = [
            (before.games == 0).then_some(Fact::Assist(self.assist)),
            (before.games != self.games).then_some(Fact::Game(self.game.start)),
            (!save.is_empty()).then_some(Fact::Save(save)),
            (before.chairs != self.chairs).then(|| Fact::Chairs(self.chairs.clone())),
            (before.offer != self.offer).then(|| Fact::Offer(self.offer.clone())),
        ];
        let mut facts = facts.into_iter().flatten().collect_vec();
        if facts.is_empty() {
            return Ok(());
        }
        facts.extend(id.clone().map(Fact::Done));
        self.is_spoilt = true;
        if self.file.is_full() {
            decline!(PAYLOAD_TOO_LARGE, "this table has reached its limit of 8 MiB: open another");
        }
        self.file.add(&facts)?;
        self.done.extend(id);
        (self.stored, self.is_spoilt) = (self.state(), false);
        Ok(())
    }

    pub fn has_done(&self, id: &str) -> bool {
        self.done.contains(id)
    }

    /// The seat that a key opens, or without a key none.
    pub fn seat_of(&self, key: Option<&KeyHash>) -> Result<Option<Seat>> {
        let Some(key) = key else { return Ok(None) };
        match self.chairs.iter().position(|chair| chair.key.as_ref() == Some(key)) {
            Some(seat) => Ok(Some(Seat(seat))),
            None => {
                decline!(UNAUTHORIZED, "this key opens no seat here: the seat may have been freed")
            }
        }
    }

    /// The chair of a seat that is for a person.
    pub fn chair(&mut self, seat: Seat) -> Result<&mut Chair> {
        let count = self.chairs.len();
        match self.chairs.get_mut(seat.0) {
            None => decline!(
                BAD_REQUEST,
                "there is no seat {}: they count from 0 to {}",
                seat.0,
                count - 1
            ),
            Some(_) if self.players.is_bot(seat) => decline!(CONFLICT, "a bot has that seat"),
            Some(chair) => Ok(chair),
        }
    }

    /// Once a game is over, everybody owns it.
    pub fn client(&self, seat: Option<Seat>) -> Client {
        let guest = Client::guest(seat.map_or(Viewer::Table, Viewer::Seat));
        Client { owns_game: self.game.is_over(), assist: Some(self.assist), ..guest }
    }

    pub fn is_bots_turn(&self) -> bool {
        self.game
            .to_act()
            .is_some_and(|seat| self.players.is_bot(seat) || self.chairs[seat.0].has_stand_in)
    }

    pub fn wins(&self, seat: Seat) -> u64 {
        self.chairs[seat.0].wins
            + u64::from(self.game.winners().is_some_and(|it| it.contains(&seat)))
    }

    /// The save of the game with this number, or of the present one.
    pub fn save(&self, number: Option<u64>) -> Result<String> {
        match number.unwrap_or(self.games) {
            number if !(1..=self.games).contains(&number) => {
                decline!(BAD_REQUEST, "this table has games 1 to {}", self.games)
            }
            number if number < self.games => {
                let save = games(&self.file.facts()?).into_iter().nth(number as usize - 1);
                save.map(|(_, save)| save).ok_or_else(|| damaged("a game is missing"))
            }
            _ if self.game.is_over() => Ok(self.game.engine().record().text()),
            _ => decline!(
                FORBIDDEN,
                "the save gives every secret away, so it comes when the game is over"
            ),
        }
    }

    /// Starts another game. A person who was the thief changes places with the next person.
    pub fn next_game(&mut self) -> Result<()> {
        if !self.game.is_over() {
            decline!(FORBIDDEN, "this game is under way: another can start when it is over");
        }
        let mut chairs = self.chairs.clone();
        self.players.seats().for_each(|seat| chairs[seat.0].wins = self.wins(seat));
        // The last seed is known by now, so this one must not follow from it.
        let mut setup = Setup { seed: random(), ..self.game.setup().clone() };
        let people =
            Vec::from_iter(setup.players.seats().filter(|&seat| !self.players.is_bot(seat)));
        if let Some(thief) =
            setup.thief_seat().filter(|_| setup.is_thief_a_person() && setup.mode.has_seats())
            && let Some(&next) = people.iter().cycle().nth(self.games as usize - 1)
        {
            let mut names = Vec::from_iter(self.players.to_string().split(',').map(String::from));
            names.swap(thief.0, next.0);
            chairs.swap(thief.0, next.0);
            (setup.players, setup.thief) =
                (names[..thief.0].join(",").parse()?, Some(names[thief.0].parse()?));
        }
        self.game = Game::new(setup, Start { after: self.game.version(), is_seed_chosen: false })?;
        (self.players, self.chairs) = (self.game.setup().seats(), chairs);
        (self.games, self.offer) = (self.games + 1, None);
        Ok(())
    }
}
