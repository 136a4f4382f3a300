//! A case that is over, with what could be known at each step of it.

use itertools::Itertools;
use serde::Serialize;

use super::why::{chance_of, ruled_out};
use crate::board::{Space, Square};
use crate::engine::Player;
use crate::table::Seat;
use crate::text::{listed, whole_percent};
use crate::thief::{Clue, Crook, Entry, Outcome, Report, Sound};
use crate::tracker::{Chain, Chance, Observation, Tracker};

const MAX_MOMENTS_PER_PERSON: usize = 5;
const MAX_MOMENTS_PER_KIND: usize = 2;

/// Which thieves to review. One who is at large is never among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReviewScope {
    /// The last one.
    Last,
    /// All those of the present full game, or the scanner's last one.
    OfThisGame,
    /// Every one in the record.
    All,
}

/// The review of one thief.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// Which thief of his game he was, from 1.
    pub case: usize,
    /// Whose trick he had, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted: Option<Crook>,
    /// Whether he chose his moves, so that the chances are only those of a thief who does not.
    pub approximate: bool,
    /// His clues, stays included.
    pub clues: Vec<ReviewedClue>,
    /// The arrests.
    pub arrests: Vec<ReviewedArrest>,
    /// How a person did who played the thief, in a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thief: Option<String>,
    /// In the full game, the few things that each person could have done much better.
    pub moments: Vec<Moment>,
    /// The seat whose marks and cards it has, if they are a secret from anybody who may get it.
    #[serde(skip)]
    pub(crate) secrets_of: Option<Seat>,
    /// If this review stands for a whole finished game, the cases that came before this one.
    /// Their moments are then in this review's `moments`.
    #[serde(skip)]
    pub(crate) earlier_cases: Option<Vec<Review>>,
}

/// A clue, and the truth behind it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewedClue {
    /// The clue's number, as in the history.
    pub n: u64,
    pub display: Clue,
    /// Where he was after it.
    pub space: Space,
    /// How many spaces the table's clues left possible.
    pub suspects: usize,
    /// Those spaces, likeliest first.
    pub spaces: Vec<Space>,
    /// The chance that those clues gave his true space.
    pub p: f64,
    /// What he did, if he used his trick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trick: Option<String>,
    /// The spaces that had been marked for it, by those whose marks are no secret any more.
    pub marks: Vec<Space>,
}

/// An arrest, judged by what its detective could know.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewedArrest {
    /// How many clues came before it.
    pub after: u64,
    pub space: Space,
    pub outcome: Outcome,
    /// The chance of that space just before.
    pub p: f64,
    /// The likeliest space then.
    pub best: Chance,
    /// In the full game, who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Whether it was a bad guess or bad luck, in words.
    pub text: String,
}

/// Something that a person could have done much better.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Moment {
    pub seat: Seat,
    /// In the chase of which thief, from 1.
    pub case: usize,
    /// How many of his clues came before it.
    pub after: u64,
    pub kind: MomentKind,
    /// What it was, and what would have been better.
    pub text: String,
    /// Where their pawn stood. After a walk, that is where it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub square: Option<Square>,
}

/// The kinds of mistake in a review's [moments](Review::moments), the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Slip"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MomentKind {
    /// A sure arrest was in reach, and was not tried.
    MissedArrest,
    /// An arrest was tried that the clues had ruled out.
    ImpossibleArrest,
    /// The marks left out his true space.
    LostMarks,
    /// Another walk was much better.
    Walk,
    /// Another card, or none, was much better.
    Card,
    /// The thief had a much safer move.
    Exposed,
}

/// Who made an arrest, and what they knew if that may be more than the table did.
pub(crate) struct ArrestKnowledge {
    pub by: Option<Player>,
    pub known: Option<Vec<Observation>>,
}

/// A tracker that has seen these observations, which must come from a real game.
pub(crate) fn tracker_after(
    chain: &Chain,
    known: impl IntoIterator<Item = Observation>,
) -> Tracker {
    let mut tracker = Tracker::new(chain.clone());
    for observation in known {
        tracker.observe(observation).expect("the truth is possible");
    }
    tracker
}

fn judged(
    tracker: &Tracker,
    after: u64,
    space: Space,
    outcome: Outcome,
    by: Option<&Player>,
) -> ReviewedArrest {
    let p = chance_of(tracker, space);
    let best = tracker.chances()[0];
    let own = whole_percent(p);
    let better = format!("{} had {}", best.space, whole_percent(best.p));
    let verdict = match (outcome == Outcome::Wrong, p) {
        (true, 0.0) => {
            format!("was wrong, and the clues had ruled it out. {}", ruled_out(tracker, space))
        }
        (true, _) if p == best.p => {
            format!("was wrong. That was bad luck: it had {own}, and no space had more.")
        }
        (true, _) if p >= best.p / 2.0 => {
            format!("was wrong. It was a fair guess at {own}, though {better}.")
        }
        (true, _) => format!("was wrong. It was a bad guess: it had only {own}, and {better}."),
        (false, 1.0) => "was right, and no other space was possible.".into(),
        (false, _) if p == best.p => {
            format!("was right. At {own}, it was the best guess there was.")
        }
        (false, _) => format!("was right, with some luck: it had {own}, and {better}."),
    };
    let whose = match by.map(Player::name_on_screen).as_deref() {
        None => "The".into(),
        Some("You") => "Your".into(),
        Some(name) => format!("{name}'s"),
    };
    let text = format!("{whose} arrest at {space} {verdict}");
    ReviewedArrest { after, space, outcome, p, best, seat: by.map(|by| by.seat), text }
}

impl Review {
    /// `known` has one item for each arrest in `entries`.
    pub(crate) fn new(
        chain: &Chain,
        case: usize,
        approximate: bool,
        entries: &[Entry],
        known: Vec<ArrestKnowledge>,
    ) -> Self {
        let mut known = known.into_iter();
        let mut table = Tracker::new(chain.clone());
        let mut clues = Vec::new();
        let mut arrests = Vec::new();
        let mut has_slip = approximate && chain.rules().edition().has_ruses();
        for &entry in entries {
            if let Entry::Arrest(space, outcome) = entry {
                let ArrestKnowledge { by, known } = known.next().expect("each arrest has its own");
                let own = known.map(|known| tracker_after(chain, known));
                let tracker = own.as_ref().unwrap_or(&table);
                let mut arrest = judged(tracker, clues.len() as u64, space, outcome, by.as_ref());
                if outcome == Outcome::Escaped && has_slip {
                    arrest.text += " The thief escaped with his card slip, which works only once.";
                    has_slip = false;
                } else if outcome == Outcome::Escaped {
                    arrest.text += " The escape was pure chance.";
                }
                // Without this remark, the chance would seem to contradict the table's chance.
                if (arrest.p - chance_of(&table, space)).abs() > 0.005 {
                    arrest.text += " These chances use a tip that the other players did not see.";
                }
                arrests.push(arrest);
            }
            table.observe(entry.into()).expect("the truth is possible");
            if let Entry::Clue(report @ Report { number: n, clue: display, space, .. }) = entry {
                let chances = table.chances();
                let own = chances.iter().find(|chance| chance.space == space);
                let p = own.map_or(0.0, |chance| chance.p);
                let spaces = Vec::from_iter(chances.iter().map(|chance| chance.space));
                clues.push(ReviewedClue {
                    n,
                    display,
                    space,
                    suspects: spaces.len(),
                    spaces,
                    p,
                    trick: report.trick(),
                    marks: Vec::new(),
                });
            }
        }
        Self {
            case,
            wanted: chain.rules().crook(),
            approximate,
            clues,
            arrests,
            thief: None,
            moments: Vec::new(),
            secrets_of: None,
            earlier_cases: None,
        }
    }

    /// Joins the reviews of a finished game's cases into one.
    pub(crate) fn of_whole_game(mut cases: Vec<Self>) -> Option<Self> {
        let mut moments = Vec::new();
        for case in &mut cases {
            moments.append(&mut case.moments);
        }
        let last = cases.pop()?;
        Some(Self { moments, earlier_cases: Some(cases), ..last })
    }

    /// Adds a person's marks, each list with the number of the thief's move that it is for.
    /// Returns a moment for the first clue at which they left out his space.
    pub(crate) fn add_marks<'a>(
        &mut self,
        marks: impl Iterator<Item = (u64, &'a [Space])>,
        seat: Seat,
        name: &str,
    ) -> Option<Moment> {
        let mut moves = Vec::from_iter(
            self.clues.iter_mut().filter(|clue| clue.display.sound() != Sound::Stay),
        );
        let mut lost = None;
        for (count, spaces) in marks {
            let Some(clue) = moves.get_mut((count as usize).wrapping_sub(1)) else { continue };
            clue.marks = clue.marks.iter().chain(spaces).copied().sorted().dedup().collect();
            if lost.is_none() && !spaces.contains(&clue.space) {
                let marked = listed(spaces, "and");
                let p = whole_percent(clue.p);
                let text = format!(
                    "{name} marked {marked} for the clue {}, and left out {}. That was the thief's space, and the clues gave it {p}.",
                    clue.display, clue.space
                );
                let kind = MomentKind::LostMarks;
                lost =
                    Some(Moment { seat, case: self.case, after: clue.n, kind, text, square: None });
            }
        }
        lost
    }
}

/// Picks each person's worst moment of each kind by weight, and then the second worst, up to the
/// limits. Returns them in the order of the game.
pub(crate) fn worst_moments(mut moments: Vec<(f64, Moment)>) -> impl Iterator<Item = Moment> {
    moments.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut ranked: Vec<(usize, Moment)> = Vec::new();
    for (_, moment) in moments {
        let is_alike = |other: &Moment| other.seat == moment.seat && other.kind == moment.kind;
        let rank = ranked.iter().filter(|(_, other)| is_alike(other)).count();
        if rank < MAX_MOMENTS_PER_KIND {
            ranked.push((rank, moment));
        }
    }
    ranked.sort_by_key(|(rank, moment)| (moment.seat.0, *rank, moment.kind));
    let persons = ranked.chunk_by(|one, other| one.1.seat == other.1.seat);
    let kept = persons
        .flat_map(|own| own.iter().take(MAX_MOMENTS_PER_PERSON).map(|(_, moment)| moment.clone()));
    kept.sorted_by_key(|moment| (moment.case, moment.after))
}
