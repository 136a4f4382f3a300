//! `board kit`. What a browser makes of it is tested with the page.

use crate::common::{HARBOR, ORIGINAL};
use crate::sandbox::{Sandbox, run};

/// The sheets whose heading starts so, one after the other.
fn sheets(kit: &str, title: &str) -> String {
    let heading = format!("<header><b>{title}");
    kit.split("<section>").filter(|sheet| sheet.starts_with(&heading)).collect()
}

#[test]
fn it_has_every_piece_and_needs_no_other_file() {
    let kit = run("board kit", "").ok();
    let cards = sheets(&kit, "Sleuth cards");
    assert_eq!(cards.matches("<svg").count(), 32);
    assert_eq!(cards.matches("<b>Take another turn</b>").count(), 3);
    let posters = sheets(&kit, "Posters");
    assert_eq!(posters.matches("WANTED").count(), 10);
    for crook in stop_thief::thief::Crook::all() {
        assert!(posters.contains(crook.name()) && posters.contains(crook.trick()));
    }
    assert!(sheets(&kit, "Money and pawns").contains("Fold it"));
    assert!(sheets(&kit, "Notebook").contains("Where can he be?"));
    assert!(sheets(&kit, "The rules").contains("He never turns straight back"));
    assert!(!kit.contains("src=") && !kit.contains("<script") && !kit.contains("<link"));
    assert_eq!(kit.matches("href=").count(), kit.matches("href=\"#").count());
}

#[test]
fn the_tiles_hold_each_cell_once_on_either_paper() {
    let rows = ORIGINAL.lines().filter(|line| line.starts_with("row"));
    let widths: Vec<_> = rows.map(|row| row.split_whitespace().count() - 1).collect();
    for paper in ["a4", "Letter"] {
        let kit = run(&format!("board kit --paper {paper}"), "").ok();
        assert!(kit.contains(&format!("size:{}", paper.to_lowercase())));
        let mut cells = vec![vec![0; widths[0]]; widths.len()];
        for tile in sheets(&kit, "Board")
            .split("\"><use href")
            .filter(|part| part.ends_with(char::is_numeric))
        {
            let frame = tile.rsplit('"').next().unwrap().split(' ');
            let [x, y, width, height] =
                frame.map(|n| n.parse::<usize>().unwrap()).collect::<Vec<_>>().try_into().unwrap();
            cells[y..y + height]
                .iter_mut()
                .flat_map(|row| &mut row[x..x + width])
                .for_each(|n| *n += 1);
        }
        assert!(cells.iter().flatten().all(|&count| count == 1));
    }
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    let board = HARBOR.replace("name Harbor", "name </title><script>&").replace("Depot", "<img>");
    sandbox.write("board", board);
    let kit = sandbox.run("board kit board", "").ok();
    assert!(kit.contains("&lt;script&gt;&amp;") && kit.contains("&lt;img&gt;"));
    assert!(!kit.to_lowercase().contains("<script") && !kit.to_lowercase().contains("<img"));
}

#[test]
fn a_board_without_squares_is_refused() {
    let sandbox = Sandbox::new();
    let lines = HARBOR.lines().filter(|line| !line.starts_with("row"));
    sandbox.write("board", lines.collect::<Vec<_>>().join("\n"));
    let result = sandbox.run("board kit board", "");
    result.fails(1, "no squares");
    assert_eq!(result.out, "");
}

#[test]
fn a_name_that_is_too_long_for_its_wall_is_printed_smaller() {
    let sandbox = Sandbox::new();
    sandbox.write("board", HARBOR.replace("area 1 Depot", "area 1 Grand Hotel"));
    assert!(sandbox.run("board kit board", "").ok().contains(">1 GRAND HOTEL<"));
}

#[test]
fn a_kit_and_a_picture_spell_accents_in_ascii() {
    let sandbox = Sandbox::new();
    sandbox.write("board", crate::common::HARBOR.replace("Harbor", "Café"));
    for command in ["kit", "svg"] {
        let text = sandbox.run(&format!("board {command} board"), "").ok();
        assert!(text.is_ascii() && text.contains("Caf&#233;"), "{command}");
    }
}
