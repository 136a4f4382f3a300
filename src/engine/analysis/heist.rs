//! How a thief who chooses has played, judged by what was on the screen at each choice.

use crate::board::Space;
use crate::engine::{Moment, MomentKind, Player};
use crate::text::counted;
use crate::thief::{Clue, Entry, Outcome, Ruse, Sound};
use crate::tracker::{Chain, Tracker};

/// By how much another move must have lowered the chance of being named, to deserve a remark.
const MIN_SAFETY_GAIN: f64 = 0.3;

/// A move that the thief could have chosen.
#[derive(Clone, Copy)]
struct Candidate {
    space: Space,
    clue: Clue,
    suspects: usize,
    /// From the nearest pawn, if the scanner can see any.
    steps: Option<u16>,
}

struct JudgedMove {
    n: u64,
    chosen: Candidate,
    /// The safest of the moves that would have robbed as much.
    safest: Candidate,
    /// Whether a right arrest came before the next move.
    was_named: bool,
    /// Whether anybody could act before the next move.
    is_open: bool,
}

pub(crate) struct ThiefReview(Vec<JudgedMove>);

impl Candidate {
    /// Roughly the chance that the next detective gets there and guesses right.
    fn danger(self) -> f64 {
        let reach = match self.steps {
            None | Some(..=7) => 1.0,
            Some(..=12) => 0.4,
            Some(_) => 0.1,
        };
        reach / self.suspects.max(1) as f64
    }

    fn robs(self) -> bool {
        self.clue.sound() == Sound::Crime
    }

    fn outcome(self) -> String {
        let steps = self.steps.map(|steps| format!(", {} from a pawn", counted(steps, "step")));
        counted(self.suspects, "suspect") + &steps.unwrap_or_default()
    }
}

impl ThiefReview {
    /// `steps(n, space)` returns how far the nearest pawn was from `space` just before clue `n`.
    pub fn new(
        chain: &Chain,
        entries: &[Entry],
        steps: &dyn Fn(u64, Space) -> Option<u16>,
    ) -> Self {
        let mut table = Tracker::new(chain.clone());
        let mut state = None;
        let mut turns: Vec<JudgedMove> = Vec::new();
        for &entry in entries {
            match (entry, entry.report().and_then(|report| report.choice)) {
                (Entry::Clue(report), Some(choice)) => {
                    let edges = chain.moves_or_openings(state).edges;
                    let n = report.number;
                    let candidates = Vec::from_iter(edges.iter().map(|edge| {
                        let space = chain.space(edge.to);
                        let hidden =
                            choice.ruse.and_then(|ruse| ruse.hide(edge.clue, edge.clue.area()));
                        let clue = hidden.unwrap_or(edge.clue);
                        let suspects = table.spaces_after(clue);
                        Candidate { space, clue, suspects, steps: steps(n, space) }
                    }));
                    let chosen = candidates[usize::from(choice.index)];
                    let others =
                        candidates.into_iter().filter(|other| other.robs() || !chosen.robs());
                    let safest =
                        others.min_by(|a, b| a.danger().total_cmp(&b.danger())).unwrap_or(chosen);
                    // Nobody acts during an escape, nor between it or the opening crime and the next press.
                    let is_open =
                        !report.fleeing && state.is_some() && choice.ruse != Some(Ruse::Dash);
                    turns.push(JudgedMove { n, chosen, safest, was_named: false, is_open });
                    state = Some(edges[usize::from(choice.index)].to);
                }
                (Entry::Arrest(_, Outcome::Escaped | Outcome::Caught), _) => {
                    if let Some(turn) = turns.last_mut() {
                        turn.was_named = true;
                    }
                }
                _ => {}
            }
            table.observe(entry.into()).expect("the truth is possible");
        }
        Self(turns)
    }

    pub fn summary(&self, name: &str) -> String {
        let count =
            |test: fn(&Candidate) -> bool| self.0.iter().filter(|turn| test(&turn.chosen)).count();
        format!(
            "{name} made {} and committed {}. After {} of those moves, the clues left only one suspect.",
            counted(self.0.len(), "move"),
            counted(count(|chosen| chosen.robs()), "crime"),
            count(|chosen| chosen.suspects == 1)
        )
    }

    /// The moves that had a much safer alternative, each with a weight for how bad it was.
    pub fn moments(&self, by: Player, case: usize) -> Vec<(f64, Moment)> {
        let moment = |&JudgedMove { n, chosen, safest, was_named, is_open }: &JudgedMove| {
            let gain = chosen.danger() - safest.danger();
            let end = if was_named { " The detectives then named the right space." } else { "" };
            let why = if safest.suspects > chosen.suspects { "guess" } else { "reach" };
            let text = format!(
                "{} chose {} ({}), which left {}. {} ({}) would have left {}, and so been harder to {why}.{end}",
                by.name_on_screen(),
                chosen.space,
                chosen.clue,
                chosen.outcome(),
                safest.space,
                safest.clue,
                safest.outcome()
            );
            let moment = Moment {
                seat: by.seat,
                case,
                after: n,
                kind: MomentKind::Exposed,
                text,
                square: None,
            };
            let matters = if was_named {
                gain >= MIN_SAFETY_GAIN / 3.0
            } else {
                is_open && gain >= MIN_SAFETY_GAIN
            };
            matters.then_some((gain + f64::from(was_named), moment))
        };
        self.0.iter().filter_map(moment).collect()
    }
}
