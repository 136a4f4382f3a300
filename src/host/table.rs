//! All that a table keeps: its game, who sits where, and which commands it has carried out.

use std::collections::HashSet;
use std::path::PathBuf;

use super::config::TableConfig;
use super::file::{
    GameStart, JournalEntry, SeatRecord, StoredHandover, TableFile, damaged, save_in,
};
use super::game::TableGame;
use super::limits::{FULL_TABLE_BYTES, MAX_BOARD_MEMORY_BYTES};
use super::memory::{MemoryBudget, Purpose, Reservation};
use super::refusal::{Refusal, Result, decline};
use super::secrets::random;
use crate::engine::{Client, Controller, Seat, Session, Viewer};
use crate::page::UndoOffer;
use crate::save::{Record, Setup};
use crate::table::Players;

/// One table of a host. After a change to `game`, `seat_records` or `offer`, call [`Self::commit`].
/// `assist` is fixed when the table opens, and `players` comes from the game.
pub struct HostedTable {
    pub game: TableGame,
    /// One for each seat of that game.
    pub seat_records: Vec<SeatRecord>,
    pub offer: Option<UndoOffer>,
    /// Says that a move has overtaken a request to undo, until a person moves again. It is not stored.
    pub(super) lapsed_offer: Option<String>,
    /// The code of the table that the owner has opened in place of this one.
    pub next_table: Option<String>,
    pub assist: bool,
    pub players: Players,
    /// Every change of hands at this table, oldest first.
    pub(super) handovers: Vec<StoredHandover>,
    earlier_games: Vec<EarlierGame>,
    /// The digests of the ids of the commands that have been carried out.
    done: HashSet<String>,
    file: TableFile,
    stored: Stored,
    /// Whether it has changes that its file refused. It must then be read again.
    pub needs_reload: bool,
    _memory: Option<Reservation>,
    #[cfg(test)]
    pub panics_in: Vec<&'static str>,
}

/// What is kept in memory of a game that another has followed. Its moves are in the file.
#[derive(Clone)]
struct EarlierGame {
    start: GameStart,
    /// As they were at its end.
    seat_records: Vec<SeatRecord>,
}

/// The table as it was at the last commit, to tell what has changed since.
#[derive(Default)]
struct Stored {
    seat_records: Vec<SeatRecord>,
    offer: Option<UndoOffer>,
    next_table: Option<String>,
    games: u64,
    handovers: usize,
}

/// The reason could quote a line of the save, and so is left out.
fn unplayable<E>(_: E) -> Refusal {
    damaged("its game cannot be played again")
}

impl HostedTable {
    fn of(game: TableGame, file: TableFile, memory: Option<Reservation>) -> Self {
        let players = game.setup().seats();
        Self {
            seat_records: vec![
                SeatRecord { was_played: Some(false), ..SeatRecord::default() };
                players.count()
            ],
            game,
            offer: None,
            lapsed_offer: None,
            next_table: None,
            assist: false,
            players,
            handovers: Vec::new(),
            earlier_games: Vec::new(),
            done: HashSet::new(),
            file,
            stored: Stored::default(),
            needs_reload: false,
            _memory: memory,
            #[cfg(test)]
            panics_in: Vec::new(),
        }
    }

    pub fn open(config: TableConfig, path: PathBuf, budget: &MemoryBudget) -> Result<Self> {
        config.check()?;
        config.setup.seats().check_names()?;
        let TableConfig { setup, assist, is_seed_chosen } = config;
        let limit = MAX_BOARD_MEMORY_BYTES >> 20;
        let memory = match budget.reserve(&setup, assist, Purpose::NewTable) {
            Ok(memory) => memory,
            Err(over) if over.is_too_large => decline!(
                PAYLOAD_TOO_LARGE,
                "following these thieves on this board takes more than the {limit} MiB of memory \
                 that a host has for boards: choose one thief, or a smaller board"
            ),
            Err(_) => decline!(
                TOO_MANY_REQUESTS,
                "the other tables are using the {limit} MiB of memory that a host has for boards: \
                 close one, or wait until one is idle"
            ),
        };
        let game = TableGame::new(Session::new(setup)?, GameStart { after: 0, is_seed_chosen });
        let mut table = Self { assist, ..Self::of(game, TableFile::new(path), Some(memory)) };
        table.commit(None)?;
        Ok(table)
    }

    pub fn load(path: PathBuf, budget: &MemoryBudget) -> Result<Self> {
        let (file, entries) = TableFile::read(path)?;
        let last_game = entries.iter().enumerate().rev().find_map(|(index, entry)| match entry {
            JournalEntry::Game(start) => Some((index, *start)),
            _ => None,
        });
        let (first_entry, start) = last_game.ok_or_else(|| damaged("it has no game"))?;
        let record: Record = save_in(&entries[first_entry..]).parse().map_err(unplayable)?;
        let assist = entries.iter().any(|entry| matches!(entry, JournalEntry::Assist(true)));
        let Ok(memory) = budget.reserve(record.setup(), assist, Purpose::StoredTable) else {
            decline!(
                SERVICE_UNAVAILABLE,
                "the host has no memory for this table's board until another table is closed or idle"
            );
        };
        let game = TableGame::new(Session::restore(record).map_err(unplayable)?, start);
        let mut table = Self { assist, ..Self::of(game, file, Some(memory)) };
        table.apply_entries(entries)?;
        table.update_controllers();
        table.stored = table.state();
        Ok(table)
    }

    /// Applies all the entries of a file but its moves.
    fn apply_entries(&mut self, entries: Vec<JournalEntry>) -> Result<()> {
        let mut latest_start = None;
        for entry in entries {
            match entry {
                JournalEntry::Game(start) => {
                    if let Some(start) = latest_start.replace(start) {
                        self.earlier_games
                            .push(EarlierGame { start, seat_records: self.seat_records.clone() });
                    }
                }
                JournalEntry::SeatRecords(seat_records)
                    if seat_records.len() != self.players.count() =>
                {
                    return Err(damaged("its seats do not fit its game"));
                }
                JournalEntry::SeatRecords(mut seat_records) => {
                    for (seat_record, before) in seat_records.iter_mut().zip(&self.seat_records) {
                        let is_played = seat_record.key.is_some() || seat_record.has_stand_in;
                        seat_record.was_played.get_or_insert(is_played || before.was_played());
                    }
                    self.seat_records = seat_records;
                }
                JournalEntry::Offer(offer) => self.offer = offer,
                JournalEntry::Handover(handover) => self.handovers.push(handover),
                JournalEntry::NextTable(code) => self.next_table = Some(code),
                JournalEntry::Done(id) => {
                    self.done.insert(id);
                }
                JournalEntry::Assist(_) | JournalEntry::Save(_) => {}
            }
        }
        Ok(())
    }

    fn state(&self) -> Stored {
        Stored {
            seat_records: self.seat_records.clone(),
            offer: self.offer.clone(),
            next_table: self.next_table.clone(),
            games: self.games(),
            handovers: self.handovers.len(),
        }
    }

    /// How many games it has had, this one included.
    pub fn games(&self) -> u64 {
        self.earlier_games.len() as u64 + 1
    }

    pub fn file_size(&self) -> u64 {
        self.file.size()
    }

    /// Refuses to add to a full table what its game can do without.
    pub fn check_not_full(&self) -> Result<()> {
        if self.file_size() >= FULL_TABLE_BYTES {
            decline!(
                PAYLOAD_TOO_LARGE,
                "this table has reached its limit of 8 MiB, so it takes only the moves that finish \
                 its game: open another table for the next one"
            );
        }
        Ok(())
    }

    /// Puts every change on the disk, with the `id` of the command that made them.
    pub fn commit(&mut self, id: Option<String>) -> Result<()> {
        let mut entries = Vec::new();
        if self.stored.games == 0 {
            entries.push(JournalEntry::Assist(self.assist));
        }
        if self.stored.games != self.games() {
            entries.push(JournalEntry::Game(self.game.start));
        }
        let save = self.game.take_unsaved();
        if !save.is_empty() {
            entries.push(JournalEntry::Save(save));
        }
        if self.stored.seat_records != self.seat_records {
            entries.push(JournalEntry::SeatRecords(self.seat_records.clone()));
        }
        if self.stored.offer != self.offer {
            entries.push(JournalEntry::Offer(self.offer.clone()));
        }
        if self.stored.next_table != self.next_table {
            entries.extend(self.next_table.clone().map(JournalEntry::NextTable));
        }
        entries.extend(
            self.handovers[self.stored.handovers..].iter().cloned().map(JournalEntry::Handover),
        );
        if entries.is_empty() {
            return Ok(());
        }
        entries.extend(id.clone().map(JournalEntry::Done));
        self.needs_reload = true;
        self.file.add(&entries)?;
        self.done.extend(id);
        self.stored = self.state();
        self.needs_reload = false;
        Ok(())
    }

    pub fn has_done(&self, id: &str) -> bool {
        self.done.contains(id)
    }

    /// Once a game is over, everybody may have its seed and its save.
    pub fn client(&self, seat: Option<Seat>) -> Client {
        let guest = Client::guest(seat.map_or(Viewer::Table, Viewer::Seat));
        Client { owns_game: self.game.is_over(), assist: Some(self.assist), ..guest }
    }

    /// Tells the session which seats have a stand-in. Call it after any of them has changed.
    pub(super) fn update_controllers(&mut self) {
        for (seat, seat_record) in self.players.seats().zip(&self.seat_records) {
            let controller =
                if seat_record.has_stand_in { Controller::StandIn } else { Controller::Person };
            self.game.session.set_controller(seat, controller);
        }
    }

    /// Gives a seat back to its person, if a bot was standing in.
    pub fn end_stand_in(&mut self, seat: Seat) {
        self.seat_records[seat.0].set_stand_in(false, self.game.version());
        self.update_controllers();
    }

    /// How many games each seat's person has won, this one included.
    pub fn wins(&self) -> Vec<u64> {
        let mut wins = Vec::from_iter(self.seat_records.iter().map(|seat_record| seat_record.wins));
        for winner in self.game.session.winners().unwrap_or_default() {
            wins[winner.0] += 1;
        }
        wins
    }

    /// The save of the game with this number, or of the present one.
    pub fn save(&self, number: Option<u64>) -> Result<String> {
        let games = self.games();
        match number.unwrap_or(games) {
            number if !(1..=games).contains(&number) => {
                decline!(BAD_REQUEST, "this table has games 1 to {games}")
            }
            number if number < games => self.file.earlier_save(number as usize - 1),
            _ if self.game.is_over() => Ok(self.game.session.record().text()),
            _ => decline!(
                FORBIDDEN,
                "the save gives every secret away, so it comes when the game is over"
            ),
        }
    }

    /// If a device with this version has missed the end of an earlier game: the table as that game
    /// left it, only to be looked at. Today's keys open its seats.
    pub fn missed_ending(&self, version: u64) -> Result<Option<Self>> {
        if version == 0 || version >= self.game.start.after {
            return Ok(None);
        }
        let started = self.earlier_games.partition_point(|game| game.start.after < version);
        let Some(index) = started.checked_sub(1) else { return Ok(None) };
        let EarlierGame { start, seat_records } = self.earlier_games[index].clone();
        let next_start = self.earlier_games.get(index + 1).map_or(self.game.start, |it| it.start);
        if version == next_start.after {
            return Ok(None);
        }
        let record = self.file.earlier_save(index)?.parse().map_err(unplayable)?;
        let game = TableGame::new(Session::restore(record).map_err(unplayable)?, start);
        let mut past = Self::of(game, TableFile::new(PathBuf::new()), None);
        if seat_records.len() != past.players.count() {
            return Err(damaged("its seats do not fit its game"));
        }
        past.assist = self.assist;
        past.earlier_games = self.earlier_games[..index].into();
        past.seat_records = seat_records;
        for seat in past.players.seats() {
            let today = self.seat_named(&past.players.name(seat));
            past.seat_records[seat.0].key =
                today.and_then(|today| self.seat_records[today.0].key.clone());
        }
        Ok(Some(past))
    }

    /// Who is to be the thief in the next game, if a person is in this one and another can be.
    pub fn next_thief(&self) -> Option<Seat> {
        let setup = self.game.setup();
        let people =
            Vec::from_iter(setup.players.seats().filter(|&seat| !self.players.is_bot(seat)));
        let next = people.into_iter().cycle().nth(self.earlier_games.len());
        next.filter(|_| setup.is_thief_a_person() && setup.mode.has_seats())
    }

    /// Starts another game. A person who was the thief changes places with the next person.
    pub fn next_game(&mut self) -> Result<()> {
        if !self.game.is_over() {
            decline!(FORBIDDEN, "this game is under way: another can start when it is over");
        }
        self.check_not_full()?;
        let finished =
            EarlierGame { start: self.game.start, seat_records: self.seat_records.clone() };
        let mut seat_records = self.seat_records.clone();
        for (seat_record, wins) in seat_records.iter_mut().zip(self.wins()) {
            seat_record.wins = wins;
        }
        // The last seed is known by now, so this one must not follow from it.
        let mut setup = Setup { seed: random(), ..self.game.setup().clone() };
        if let Some((thief, next)) = setup.thief_seat().zip(self.next_thief()) {
            let mut names = Vec::from_iter(self.players.to_string().split(',').map(String::from));
            names.swap(thief.0, next.0);
            seat_records.swap(thief.0, next.0);
            setup.players = names[..thief.0].join(",").parse()?;
            setup.thief = Some(names[thief.0].parse()?);
        }
        let start = GameStart { after: self.game.version(), is_seed_chosen: false };
        self.game = TableGame::new(Session::new(setup)?, start);
        self.players = self.game.setup().seats();
        self.seat_records = seat_records;
        self.earlier_games.push(finished);
        self.offer = None;
        self.lapsed_offer = None;
        self.update_controllers();
        Ok(())
    }
}
