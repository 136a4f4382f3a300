//! The answers to commands that only ask, as text and pictures for a terminal.

use std::fmt::Display;

use itertools::Itertools;
use serde_json::Value;

use super::map_style::MapStyle;
use super::{notes, plain, review, screen, turn};
use crate::engine::{DeductionStep, Event, Hand, WalkthroughStep};
use crate::render::beat::BeatSink;
use crate::render::{Beat, Shown, Subject, chances, clues, deeds, house_rules, routes, solo};
use crate::save::{Setup, Summary, value_text};
use crate::text::counted;

/// Gives `sink` the beats of an answer. Any other event gives none.
pub fn tell(setup: &Setup, event: &Event, size: (usize, usize), sink: BeatSink<'_>) {
    let board = &setup.board;
    let style = MapStyle::for_answers(setup, size);
    let deduction = |steps: &[DeductionStep]| {
        let lines = steps.iter().map(|step| format!("{}  {}\n", step.clue, step.explanation()));
        lines.collect::<String>() + "Type new for another puzzle."
    };
    let walkthrough = |steps: &[WalkthroughStep]| {
        steps.iter().map(|step| solo::walkthrough_step(board, setup.rules.crook(), step)).join("\n")
    };
    let text = match event {
        Event::History { clues, arrests, undos } => {
            clues::history(board, clues, arrests, sink);
            let Some(note) = undo_note(*undos) else { return };
            note
        }
        Event::Observations { clues, undos } => numbered(clues, "observations", *undos),
        Event::Moves { moves, undos } => {
            let moves = moves.iter().map(|past| {
                format!("{}: {}", setup.players.name_on_screen(past.seat), past.command)
            });
            numbered(moves, "moves", *undos)
        }
        Event::Trail { spaces, tricks, .. } => {
            return screen::trail(board, spaces, tricks, style, size, sink);
        }
        Event::Where(chances) => chances::tell(board, chances, size.0),
        Event::Why { why, .. } => {
            if let Some(map) = screen::route_to(board, why, style, size) {
                sink(Beat::new(Shown::Picture(map)));
            }
            why.text.clone()
        }
        Event::Review(review) => {
            let picture = review::picture(review, size.0);
            return sink(Beat::new(Shown::Picture(picture)).about(Subject::Review));
        }
        Event::Rules { seed, board, rules, thief } => {
            let seed = seed.iter().map(|seed| format!("Seed: {seed}\n")).join("");
            let thief = thief.iter().map(|thief| format!("\nThe thief: {thief}")).join("");
            format!("{seed}Board: {board}\nHouse rules: {}{thief}", house_rules::flags(*rules))
        }
        Event::Settings(setup) => settings(&setup.summary()),
        Event::SettingsWithoutSeed(summary) => settings(summary),
        Event::Help { text } => text.clone(),
        Event::Puzzle { clues, seed, wanted } => {
            return screen::puzzle(board, clues, seed, *wanted, style, size, sink);
        }
        Event::PuzzleClues { clues, wanted } => {
            let line =
                |(n, &clue)| format!("{n:4}  {clue}  {}", clues::meaning(board, clue, *wanted));
            (1..).zip(clues).map(line).join("\n")
        }
        Event::Guess { steps, .. } | Event::Solve { steps, .. } if !steps.is_empty() => {
            deduction(steps)
        }
        Event::Hand { cards, partners } if !setup.rules.edition().is_original() => {
            let tip = cards.tip.map(|(space, moves)| {
                format!("Your last tip was {space}, {} ago.", counted(moves, "move"))
            });
            let titles = |hand: &Hand| hand.cards.iter().map(|card| &card.title).join(", ");
            let partners = partners.iter().map(|partner| {
                format!("{} holds: {}\n", partner.player.name_on_screen(), titles(&partner.cards))
            });
            let tip = tip.unwrap_or("You have had no tip on this thief: ask gets one.".into());
            format!("You hold: {}\n{}{tip}", titles(cards), partners.format(""))
        }
        Event::Hand { cards, partners } if style == MapStyle::Omitted => {
            let theirs = partners.iter().map(|partner| {
                plain::standing::sleuth_cards(&partner.player.name_on_screen(), &partner.cards)
            });
            let own = plain::standing::sleuth_cards("You", cards);
            [own].into_iter().chain(plain::turn::tip(cards)).chain(theirs).join("\n")
        }
        Event::Hand { cards, partners } => {
            let mut picture = turn::hand(cards, size.0);
            for partner in partners {
                let titles = partner.cards.cards.iter().map(|card| &card.title).format("; ");
                picture
                    .line()
                    .plain(format_args!("{} holds: {titles}", partner.player.name_on_screen()));
            }
            return sink(Beat::new(Shown::Picture(picture)));
        }
        Event::Marks { notes, partners, .. } if style == MapStyle::Omitted => {
            plain::notebook::answer(board, notes, partners)
        }
        // Where nobody else is playing, the marks are on the turn's own map.
        Event::Marks { notes, owner: Some(_), .. }
            if setup.seats().people() == 1 && notes.next.is_none() && setup.mode.has_seats() =>
        {
            notes::words(notes)
        }
        Event::Marks { notes, partners, .. } => {
            let picture = notes::picture(board, notes, partners, style, size);
            return sink(Beat::new(Shown::Picture(picture)));
        }
        Event::Near { space, spaces, sides, rides, by_trick, wanted, .. } => {
            let trick = wanted.map(|crook| format!("\n{}", routes::near_by_trick(crook, by_trick)));
            routes::near(board, *space, spaces, sides.as_ref(), rides) + &trick.unwrap_or_default()
        }
        Event::Solution { commands, steps } => format!(
            "A way to three stars:\n{}\nAs commands: {}.",
            walkthrough(steps),
            commands.join(", then ")
        ),
        Event::Example { text, steps } => {
            format!("{text}\nAn example, which is not your case:\n{}", walkthrough(steps))
        }
        Event::Hint(hint) => deeds::hint(setup, hint),
        _ => return,
    };
    sink(Beat::say(text));
}

/// Gives `sink` the answers to one `near` for several spaces.
pub fn tell_neighbours(setup: &Setup, answers: &[Event], size: (usize, usize), sink: BeatSink<'_>) {
    match MapStyle::for_answers(setup, size) {
        MapStyle::Omitted => answers.iter().for_each(|answer| tell(setup, answer, size, sink)),
        style => {
            sink(Beat::new(Shown::Picture(notes::neighbours(&setup.board, answers, style, size))))
        }
    }
}

fn undo_note(count: u64) -> Option<String> {
    (count > 0).then(|| format!("Undo was used {} in this game.", counted(count, "time")))
}

/// A history as a numbered list. `what` names the items, for when there are none.
fn numbered(items: impl IntoIterator<Item: Display>, what: &str, undo_count: u64) -> String {
    let list = (1..).zip(items).map(|(number, item)| format!("{number:4}  {item}")).join("\n");
    let list = if list.is_empty() { format!("No {what} yet.") } else { list };
    [list].into_iter().chain(undo_note(undo_count)).join("\n")
}

fn settings(summary: &Summary) -> String {
    let line = |(key, value): &(&str, Value)| match *key {
        "seed" if value.is_null() => format!("{key:12} a secret until the game is over"),
        _ => format!("{key:12} {}", value_text(value)),
    };
    summary.0.iter().map(line).join("\n")
}
