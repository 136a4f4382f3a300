//! The cards, the posters, the money and the pawns. Each sheet is a heading and its HTML.

use strum::VariantArray;

use crate::chase::{Card, Dollars, Movement};
use crate::render::portrait::portrait;
use crate::thief::{Crook, Ruse};

/// Each note with how many there are of it: enough for four players who are all about to win.
const NOTES: [(u64, usize); 4] = [(50, 6), (100, 30), (500, 8), (1000, 8)];

/// Lays `items` out on sheets, `count` to a sheet.
fn sheets(title: &str, class: &str, items: &[String], count: usize) -> Vec<(String, String)> {
    let sheet = |items: &[String]| {
        (title.into(), format!("<div class=\"grid {class}\">{}</div>", items.concat()))
    };
    items.chunks(count).map(sheet).collect()
}

/// A drawing for a card, as a path in a box of 40 by 40.
fn emblem(card: Card) -> &'static str {
    match card {
        Card::AnotherTurn => "M33 20a13 13 0 1 1-5-10M29 3v8h-8",
        Card::LoseTurn => "M10 5h20M10 35h20M12 5c0 14 16 16 16 30M28 5c0 14-16 16-16 30",
        Card::Anywhere => "M20 3v34M3 20h34M15 8l5-5 5 5M15 32l5 5 5-5M8 15l-5 5 5 5M32 15l5 5-5 5",
        Card::ExtraSquares(_) => "M6 9l11 11-11 11M21 9l11 11-11 11",
        Card::Tip(_) => "M2 20q18-22 36 0q-18 22-36 0M25 20a5 5 0 1 0-10 0a5 5 0 1 0 10 0",
        Card::ExtraClues(_) => "M4 15h7l9-8v26l-9-8h-7zM26 14q4 6 0 12M31 9q8 11 0 22",
        Card::Collect(_) => "M15 11l-3-7h16l-3 7zC0 22 5 36 20 36s20-14 5-25M20 18v12",
        Card::BackToAgency => "M4 19L20 5l16 14M9 16v19h22V16M17 35V24h6v11",
    }
}

pub fn cards() -> Vec<(String, String)> {
    let card = |card: Card| {
        let path = emblem(card);
        let effect = card.effect(4);
        format!(
            "<div><b>{card}</b><svg viewBox=\"0 0 40 40\"><path d=\"{path}\"/></svg><p>{effect}</p></div>"
        )
    };
    let cards = Vec::from_iter(Card::deck().into_iter().map(card));
    sheets("Sleuth cards: cut along the lines", "cards", &cards, 16)
}

/// Each detective's six cards, and the thief's three.
pub fn movement_cards() -> Vec<(String, String)> {
    let card = |name: String, figure: String, effect: String| {
        format!("<div><b>{name}</b><strong>{figure}</strong><p>{effect}</p></div>")
    };
    let own = |seat: usize| {
        Movement::VARIANTS.iter().map(move |movement| {
            let name = format!("{movement} <i class=\"p{seat}\"><u>{seat}</u></i>");
            card(name, movement.steps().to_string(), movement.effect())
        })
    };
    let ruses = Ruse::VARIANTS
        .iter()
        .map(|ruse| card(ruse.to_string(), "<small>Thief</small>".into(), ruse.effect()));
    let all = Vec::from_iter((1..=4).flat_map(own).chain(ruses));
    sheets("Movement cards: cut along the lines", "movements", &all, 30)
}

pub fn posters() -> Vec<(String, String)> {
    let poster = |crook: Crook| {
        let face = portrait(crook);
        let name = crook.name();
        let trick = crook.trick();
        let reward = Dollars(crook.reward());
        format!("<div><h2>WANTED</h2>{face}<b>{name}</b><i>{trick}</i><b>{reward} reward</b></div>")
    };
    sheets("Posters: cut along the lines", "posters", &Vec::from_iter(Crook::all().map(poster)), 6)
}

pub fn money_and_pawns() -> Vec<(String, String)> {
    let note = |(amount, count): (u64, usize)| {
        let value = Dollars(amount);
        vec![format!("<div><p class=\"n{amount}\">Reward money<b>{value}</b></p></div>"); count]
    };
    let mut all = sheets("Money: cut along the lines", "money", &NOTES.map(note).concat(), 32);
    let pawn = |number: usize| {
        let side = format!("<p class=\"p{number}\"><b>{number}</b></p>");
        format!("<div><p></p>{side}{side}<p></p></div>")
    };
    if let Some((title, body)) = all.last_mut() {
        *title = "Money and pawns: cut along the lines".into();
        *body += &format!(
            "<div class=\"pawns\">{}<p>Cut each pawn out as one strip. Fold it at the three dashed lines into a tent, and glue one end onto the other as its floor.</p></div>",
            [1, 2, 3, 4].map(pawn).concat()
        );
    }
    all
}
