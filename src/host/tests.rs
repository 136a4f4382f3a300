//! Faults that a test cannot cause from outside the host: panics, and a small memory budget.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::memory::MemoryBudget;
use super::slot::SharedSlot;
use super::tables::Tables;
use super::{Folder, TableConfig};
use crate::save::{Mode, Setup};
use crate::towns::{Size, Town};

fn tables_in(folder: &tempfile::TempDir, memory: usize) -> Arc<Tables> {
    let folder = Folder::open(folder.path()).unwrap();
    Tables::new(folder, String::new(), MemoryBudget::new(memory)).into()
}

fn config(players: &str, town: u64) -> TableConfig {
    let mut setup = Setup::new(Mode::Play(None), 0);
    setup.players = players.parse().unwrap();
    setup.board = Town::new(town, Size::Small).board();
    TableConfig::new(setup, Some(1), false)
}

fn wait_for(slot: &SharedSlot, holds: impl Fn(&super::slot::Slot) -> bool) {
    let started = Instant::now();
    while !holds(&slot.blocking_lock()) {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn is_over(slot: &super::slot::Slot) -> bool {
    slot.table.as_ref().is_some_and(|table| table.game.is_over())
}

#[test]
fn bots_go_on_after_one_of_their_moves_has_panicked() {
    let folder = tempfile::tempdir().unwrap();
    let tables = tables_in(&folder, usize::MAX);
    let (_, slot) = tables.open(config("medium,medium", 1)).unwrap();
    slot.blocking_lock().table.as_mut().unwrap().panics_in.push("bot");
    tables.sweep(Duration::MAX);
    wait_for(&slot, |slot| slot.table.is_none());
    slot.blocking_lock().load().unwrap();
    tables.sweep(Duration::MAX);
    wait_for(&slot, is_over);
}

#[test]
fn a_panic_while_one_table_is_swept_stays_at_that_table() {
    let folder = tempfile::tempdir().unwrap();
    let tables = tables_in(&folder, usize::MAX);
    let (_, faulty) = tables.open(config("Ann,Bob", 1)).unwrap();
    let (_, other) = tables.open(config("medium,medium", 1)).unwrap();
    faulty.blocking_lock().table.as_mut().unwrap().panics_in.push("sweep");
    tables.sweep(Duration::MAX);
    assert!(faulty.blocking_lock().table.is_none());
    wait_for(&other, is_over);
    assert_eq!(faulty.blocking_lock().work(|table, _| Ok(table.game.version())).unwrap(), 1);
}

#[test]
fn one_board_too_many_is_refused_and_a_stored_table_waits_for_room() {
    let folder = tempfile::tempdir().unwrap();
    let tables = tables_in(&folder, 2 << 20);
    let mut codes = Vec::new();
    let refusal = loop {
        assert!(codes.len() < 50, "no table was refused");
        match tables.open(config("Ann,Bob", codes.len() as u64)) {
            Ok((code, _)) => codes.push(code.to_string()),
            Err(refusal) => break refusal,
        }
    };
    assert!(refusal.status == 429 && refusal.message.contains("memory"), "{refusal}");
    assert!(tables.open(config("Cy,Di", 0)).is_ok(), "tables on one board share its memory");
    tables.unload_unused(Duration::ZERO);
    assert!(tables.open(config("Ann,Bob", codes.len() as u64)).is_ok());

    drop(tables);
    let tables = tables_in(&folder, 1);
    assert_eq!(tables.open(config("Ann,Bob", 0)).err().unwrap().status, 413);
    let load = |code: &str| tables.find(code).unwrap().1.blocking_lock().load();
    load(&codes[0]).unwrap();
    assert_eq!(load(&codes[1]).unwrap_err().status, 503);
    tables.unload_unused(Duration::ZERO);
    load(&codes[1]).unwrap();
}
