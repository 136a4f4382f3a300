//! A whole game to print, as one HTML file.

mod pieces;
mod tiles;

use std::fmt::Write;

use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use super::map::{bare_svg, escaped, in_ascii};
use crate::board::Area;
use crate::chase::{Paths, STARTING_MONEY};
use crate::engine::{Topic, topics};
use crate::error::Result;
use crate::save::{Mode, Setup};

/// Longer names of areas would push the rules off their sheet.
const MAX_AREA_NAME_CHARS: usize = 40;

/// The size of a printer's sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Its width and height in millimetres, without a margin that any printer can keep.
    fn room(self) -> (usize, usize) {
        match self {
            Self::A4 => (190, 276),
            Self::Letter => (195, 258),
        }
    }
}

/// A heading and what is under it, as HTML.
type Sheet = (String, String);

/// The board in tiles, with the cards, posters, money, pawns, notebook sheets and rules. It has the
/// board and the house rules of the setup, and fails for a board that detectives cannot walk on.
pub fn kit(setup: &Setup, paper: Paper) -> Result<String> {
    let town = Paths::new(setup.board.clone())?;
    let name = escaped(setup.board.name());
    let size = (town.squares().width(), town.squares().height());
    let cards = if setup.rules.edition().is_original() {
        pieces::cards()
    } else {
        pieces::movement_cards()
    };
    let pieces = [cards, pieces::posters(), pieces::money_and_pawns()].concat();
    let notebooks = vec![notebook(size); 2];
    let sheets =
        [vec![rules(setup)], tiles::sheets(size, paper.room()), pieces, notebooks].concat();

    let svg_tag = format!("<svg id=\"board\" width=\"{}\" height=\"{}\" ", size.0, size.1);
    let board = bare_svg(&setup.board)?.replacen("<svg ", &svg_tag, 1);
    let (width, height) = paper.room();
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Stop Thief kit: {name}</title>\n\
         <style>@page{{size:{paper};margin:10mm}}section{{width:{width}mm}}@media screen{{section{{height:{height}mm}}}}\n{}</style>\n\
         <p class=\"screen\">Print this at 100%, on one side of the paper. Stiff paper is best for the cards and pawns.</p>\n\
         <svg class=\"store\"><defs>{board}</defs></svg>\n",
        include_str!("kit.css"),
    );
    for (number, (title, body)) in (1..).zip(&sheets) {
        let _ = writeln!(
            html,
            "<section><header><b>{title}</b><span>{name}</span><span>{number} of {}</span></header>{body}</section>",
            sheets.len()
        );
    }
    Ok(in_ascii(&(html + "</html>\n")))
}

fn rules(setup: &Setup) -> Sheet {
    let board = &setup.board;
    let setup = Setup { mode: Mode::Scanner, thief: None, ..setup.clone() };
    let topic = |Topic { title, paragraphs, .. }: &Topic| {
        let body = paragraphs.iter().map(|text| escaped(text)).format("</p><p>");
        format!("<h2>{title}</h2><p>{body}</p>")
    };
    let areas = Area::all().filter(|&area| board.locations().any(|at| at.area() == area));
    let areas = areas.map(|area| {
        let mut letters = board.area_name(area).chars();
        let name = escaped(&String::from_iter(letters.by_ref().take(MAX_AREA_NAME_CHARS)));
        format!("<b>{area}</b>&nbsp;{name}{}", if letters.next().is_some() { "…" } else { "" })
    });
    let (needs, start) = if setup.rules.edition().is_original() {
        (
            "two dice, pencils, and the stop-thief scanner",
            "three cards, and turn up a poster. \
   Press Clue for the thief's first crime. The highest roll goes first. A played card goes under the pile.",
        )
    } else {
        (
            "pencils, and the stop-thief scanner with --rules modern",
            "their six cards, face up, and turn up a poster. \
   Press Clue for the thief's first crime. Pawn 1 goes first. Turn a played card face down. \
   The three cards for a thief are a reminder, for when a person plays him on the scanner.",
        )
    };
    let body = format!(
        "<h1>Stop Thief</h1><div class=\"rules\"><h2>Getting ready</h2>\
         <p>Two to four can play. You need {needs}, which must have this same board. \
         For a town, give it the number at the top of this sheet, with --town or in the page's New game.</p>\
         <p>Put the pawns on the agency. Give everybody {STARTING_MONEY} and {start} The trick on a poster counts only if the scanner announces that thief.</p>\
         <p>On the board, a white number on a dark square is a crime space. An arch marks a door, and two bars a window. \
         S is a station. A number's first digit is its area: {}.</p>{}\
         <p class=\"small\">Unofficial. The game of Stop Thief was published by Parker Brothers in 1979.</p></div>",
        areas.format(", "),
        topics(&setup).iter().filter(|topic| topic.name != "gang").map(topic).format(""),
    );
    ("The rules".into(), body)
}

fn notebook((width, height): (usize, usize)) -> Sheet {
    let rows = "<tr><td></td><td></td><td></td><td></td></tr>".repeat(10);
    let body = format!(
        "<svg class=\"sketch\" viewBox=\"0 0 {width} {height}\"><use href=\"#board\"/></svg>\
         <table><tr><th>Clue</th><th>Where can he be?</th><th>Clue</th><th>Where can he be?</th></tr>{rows}</table>"
    );
    ("Notebook: print one for each detective".into(), body)
}
