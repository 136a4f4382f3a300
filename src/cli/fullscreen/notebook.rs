//! The notebook: marking spaces, and moving the marks on clue by clue. The person does the deduction.

use super::position::Position;
use super::state::{Action, App, Button, Mode};
use crate::board::Space;
use crate::engine::{Command, MarkedClue, Notes};
use crate::render::map::Highlight;
use crate::render::meaning;
use crate::text::{counted, narrowed};
use crate::thief::Sound;

/// An older tip or escape is a worse place to start than the latest clues.
const MAX_START_AGE_MOVES: u64 = 15;

/// A space that the thief is known to have been on, which the marks have not started from.
pub struct FreshStart {
    space: Space,
    clue: MarkedClue,
    is_tip: bool,
}

/// What was marked for the clue from `behind` moves ago, even if the marks have moved on since.
fn marked_at(notes: &Notes, behind: u64) -> Vec<Space> {
    let current = notes.at(behind);
    let has_moved_on = current.is_empty() && notes.marks.iter().any(|mark| mark.behind < behind);
    if !has_moved_on {
        return current;
    }
    notes.past.iter().filter(|mark| mark.behind == behind).map(|mark| mark.space).collect()
}

impl FreshStart {
    pub fn of(position: &Position) -> Option<Self> {
        let notes = position.notes()?;
        let escape = notes.escape.map(|it| Self { space: it.space, clue: it.clue, is_tip: false });
        let tip = position.inventory.as_ref().and_then(|held| held.hand.tip);
        let tip = tip.and_then(|(space, moves)| {
            Some(Self { space, clue: position.clue(moves as u64)?, is_tip: true })
        });
        let latest = escape.into_iter().chain(tip).min_by_key(|start| start.clue.behind)?;
        let is_followed = marked_at(notes, latest.clue.behind) == [latest.space];
        (!is_followed && latest.clue.behind <= MAX_START_AGE_MOVES).then_some(latest)
    }

    /// Whether it tells more than the marks do.
    pub fn is_news(&self, notes: &Notes) -> bool {
        notes.marks.iter().all(|mark| mark.behind >= self.clue.behind)
    }

    /// Whether the tip or the escape is from about the last round.
    /// An older one keeps its button, but the screen no longer reminds the player of it.
    pub fn is_recent(&self) -> bool {
        const MOVES_IN_A_ROUND: u64 = 4;
        const MOVES_IN_AN_ESCAPE: u64 = 6;
        self.clue.behind <= MOVES_IN_A_ROUND + if self.is_tip { 0 } else { MOVES_IN_AN_ESCAPE }
    }

    pub fn button(&self) -> Button {
        let Self { space, clue, is_tip } = *self;
        let label = if is_tip { "Start from the tip" } else { "Follow the escape" };
        let help =
            format!("replace your marks with {space}, where the thief was at clue {}.", clue.n);
        Button::new(label, help, Action::StartFrom(space, clue.n))
    }

    pub fn invitation(&self) -> String {
        let what = if self.is_tip { "Your tip put the thief on" } else { "The thief escaped from" };
        format!("{what} {} at clue {}. The notebook can start from there.", self.space, self.clue.n)
    }
}

pub fn clue_in_words(position: &Position, clue: MarkedClue) -> String {
    format!(
        "Clue {}: {}",
        clue.n,
        meaning(&position.setup.board, clue.display, position.view.wanted)
    )
}

impl App {
    /// The clue that the notebook is open at.
    pub fn open_clue(&self, position: &Position) -> Option<MarkedClue> {
        match self.mode {
            Mode::CatchingUp(_) => position.clue(position.notes()?.behind().checked_sub(1)?),
            Mode::AtClue(n) => position.view.numbered_clues.iter().copied().find(|it| it.n == n),
            _ => None,
        }
    }

    /// After a move or a change of the marks: opens the notebook at the next clue, or closes it.
    pub fn turn_notebook(&mut self, position: &Position) {
        if matches!(self.mode, Mode::CatchingUp(_) | Mode::AtClue(_))
            && self.open_clue(position).is_none()
        {
            self.set_mode(Mode::Moving);
            self.cursor = None;
        }
        if let Some(notes) = position.notes()
            && notes.next.is_some()
            && self.mode == Mode::Moving
            && self.skipped_marks != notes.clues.first().map(|clue| clue.n)
            && FreshStart::of(position).is_none_or(|start| !start.is_news(notes))
        {
            self.catch_up();
        }
    }

    pub fn catch_up(&mut self) {
        self.set_mode(Mode::CatchingUp(Vec::new()));
        self.skipped_marks = None;
        self.cursor = None;
        self.is_unsettled = true;
    }

    /// Keeps the spaces that have been picked. If there are none, the notebook stops asking.
    pub fn leave_notebook(&mut self) {
        match &mut self.mode {
            Mode::CatchingUp(picks) if !picks.is_empty() => {
                let picks = std::mem::take(picks);
                self.run(Command::Step(picks));
            }
            Mode::CatchingUp(_) => {
                let notes = self.position.as_ref().and_then(|position| position.notes());
                self.skipped_marks = notes.and_then(|notes| Some(notes.clues.first()?.n));
            }
            Mode::AtClue(_) => {}
            _ => return,
        }
        self.set_mode(Mode::Moving);
    }

    pub fn open_at_clue(&mut self, position: &Position, number: u64) {
        self.leave_notebook();
        let notes = position.notes().filter(|notes| notes.next.is_some());
        let next = notes.and_then(|notes| position.clue(notes.behind() - 1));
        if self.pending_jobs == 0 && next.is_some_and(|clue| clue.n == number) {
            return self.catch_up();
        }
        self.set_mode(Mode::AtClue(number));
        self.cursor = None;
        self.follow_action();
    }

    /// Moves along the strip of clues, by one to the left or to the right.
    pub fn turn_clue(&mut self, position: &Position, earlier: bool) {
        let behind = match self.open_clue(position) {
            Some(open) if earlier => open.behind + 1,
            Some(open) => open.behind.saturating_sub(1),
            None => 0,
        };
        if let Some(clue) = position.clue(behind) {
            self.open_at_clue(position, clue.n);
        }
    }

    pub fn next_clue(&mut self, position: &Position) {
        let Some(open) = self.open_clue(position) else { return };
        let has_marks = position.notes().is_some_and(|notes| !notes.at(open.behind).is_empty());
        match &mut self.mode {
            Mode::CatchingUp(picks) if picks.is_empty() => {
                self.notice = Some("Pick at least one space first, or choose None fits.".into());
            }
            Mode::CatchingUp(picks) => {
                let picks = std::mem::take(picks);
                self.run(Command::Step(picks));
                self.catch_up();
            }
            _ if open.behind == 0 => {
                self.set_mode(Mode::Moving);
                self.cursor = None;
                self.follow_action();
            }
            _ if has_marks => self.catch_up(),
            _ => self.turn_clue(position, false),
        }
    }

    pub fn previous_clue(&mut self) {
        self.run(Command::StepBack);
        self.catch_up();
    }

    pub fn start_from(&mut self, space: Space, clue: u64) {
        self.run(Command::Unmark(Vec::new()));
        self.run(Command::MarkAt(vec![space], clue));
        self.catch_up();
    }

    pub fn clear_marks(&mut self, position: &Position) {
        let open = self.open_clue(position).or(position.clue(0));
        self.run(Command::Unmark(Vec::new()));
        self.set_mode(open.map_or(Mode::Moving, |clue| Mode::AtClue(clue.n)));
        self.follow_action();
    }

    pub fn toggle_mark(&mut self, position: &Position, space: Space) {
        let Some(notes) = position.notes() else {
            self.notice = Some(self.why_no_notebook(position).into());
            return;
        };
        if let Mode::CatchingUp(picks) = &mut self.mode {
            if picks.contains(&space) {
                picks.retain(|&other| other != space);
            } else if notes.onward.contains(&space) {
                picks.push(space);
            } else {
                self.notice = Some(format!("{space} is not one move from your marks."));
            }
            return;
        }
        let Some(clue) = self.open_clue(position).or(position.clue(0)) else { return };
        let mut marked = marked_at(notes, clue.behind);
        let is_marked = marked.contains(&space);
        marked.retain(|&other| other != space);
        if !is_marked {
            marked.push(space);
        }
        if is_marked && notes.at(clue.behind).contains(&space) {
            self.run(Command::Unmark(vec![space]));
        } else if marked.is_empty() {
            self.notice =
                Some("Your later marks come from this one. Clear marks removes all.".into());
        } else {
            self.run(Command::MarkAt(marked, clue.n));
        }
    }

    /// While the notebook is open, the spaces of a line such as `463 465` or `mark 463 465`.
    /// They are meant for the open clue, as clicks would be.
    pub fn typed_marks(&self, position: &Position, line: &str) -> Option<Vec<Space>> {
        self.open_clue(position).and(position.notes())?;
        let line = narrowed(line).to_lowercase();
        let words = line.split([' ', ',']).filter(|word| !word.is_empty());
        let numbers = words.skip_while(|word| matches!(*word, "mark" | "step"));
        let spaces: Option<Vec<_>> = numbers.map(|it| position.setup.board.find(it).ok()).collect();
        spaces.filter(|spaces| !spaces.is_empty())
    }

    /// Makes these the spaces of the open clue, and goes on to the next clue.
    pub fn mark_typed(&mut self, position: &Position, spaces: Vec<Space>) {
        let Some(clue) = self.open_clue(position) else { return };
        let onward = &position.view.notes.onward;
        match (&self.mode, spaces.iter().find(|space| !onward.contains(space))) {
            (Mode::CatchingUp(_), Some(far)) => {
                return self.notice = Some(format!("{far} is not one move from your marks."));
            }
            (Mode::CatchingUp(_), None) => self.run(Command::Step(spaces)),
            _ => self.run(Command::MarkAt(spaces, clue.n)),
        }
        self.catch_up();
    }

    pub fn open_notebook(&mut self, position: &Position) {
        if let Some(opener) = self.notebook_openers(position).pop() {
            self.perform(opener.action);
        }
    }

    fn why_no_notebook(&self, position: &Position) -> &'static str {
        match position.turn {
            None => "The game is over, so there is nothing to mark.",
            _ if position.can_walk() && position.viewer.is_none() => {
                "Marks are secret. Show your secrets first, when nobody else is looking."
            }
            _ => "Only a detective keeps marks.",
        }
    }

    /// The marks to draw, and the spaces that they can lead to.
    pub fn notebook_highlights(&self, position: &Position) -> Vec<(Space, Highlight)> {
        let Some(notes) = position.notes() else { return Vec::new() };
        let layers = match (&self.mode, self.open_clue(position)) {
            (Mode::CatchingUp(picks), Some(_)) => {
                vec![
                    (notes.spaces(), Highlight::OldMark),
                    (notes.onward.clone(), Highlight::Next),
                    (picks.clone(), Highlight::Mark),
                ]
            }
            (_, Some(clue)) => vec![
                (marked_at(notes, clue.behind + 1), Highlight::OldMark),
                (marked_at(notes, clue.behind), Highlight::Mark),
            ],
            _ => vec![(notes.spaces(), Highlight::OldMark), (notes.at(0), Highlight::Mark)],
        };
        let mut highlights = Vec::new();
        for (spaces, highlight) in layers {
            highlights.extend(spaces.into_iter().map(|space| (space, highlight)));
        }
        highlights
    }

    /// What the guide line says while the notebook is open.
    pub fn notebook_guide(&self, position: &Position) -> Option<String> {
        let clue = self.open_clue(position)?;
        let heard = clue_in_words(position, clue);
        Some(match (&self.mode, position.notes()) {
            (_, None) => heard,
            (Mode::CatchingUp(picks), _) if picks.is_empty() => format!(
                "{heard} Each space with < is one move from your marks. Click those that fit \
                 this clue, or type their numbers."
            ),
            (Mode::CatchingUp(picks), _) => format!(
                "{heard} You have picked {}. Pick any others that fit, and then press Enter.",
                counted(picks.len(), "space")
            ),
            (_, Some(notes)) if notes.marks.is_empty() && clue.display.sound() == Sound::Crime => {
                format!(
                    "{heard} A crime is a good start. Click each space with $ there, or type \
                     their numbers. Then press Enter."
                )
            }
            _ => format!(
                "{heard} Click each space where the thief could have been then, or type \
                 their numbers. Then press Enter."
            ),
        })
    }

    pub fn notebook_buttons(&self, position: &Position) -> Vec<Button> {
        let Some(clue) = self.open_clue(position) else { return Vec::new() };
        let mut buttons = vec![match clue.behind {
            0 => {
                Button::new("Done", "keep these marks, and go back to the game.", Action::NextClue)
            }
            _ => Button::new(
                "Next clue",
                "keep these marks, and go on to the next clue.",
                Action::NextClue,
            ),
        }];
        let is_catching_up = matches!(self.mode, Mode::CatchingUp(_));
        buttons.extend(FreshStart::of(position).map(|start| start.button()));
        if let Some(notes) = position.notes() {
            if is_catching_up && notes.has_earlier {
                let help = "put your marks back as they were one clue earlier.";
                buttons.push(Button::new("Back a clue", help, Action::PreviousClue));
            }
            if !notes.marks.is_empty() {
                let label = if is_catching_up { "None fits" } else { "Clear marks" };
                let help = "remove all your marks, and mark any spaces for this clue.";
                buttons.push(Button::new(label, help, Action::ClearMarks));
            }
        }
        if clue.behind > 0 || is_catching_up {
            buttons.push(Button::new("Close notebook", "go back to the game.", Action::Back));
        }
        buttons
    }

    /// The buttons that open the notebook.
    pub fn notebook_openers(&self, position: &Position) -> Vec<Button> {
        let (Some(notes), Some(latest)) = (position.notes(), position.clue(0)) else {
            return Vec::new();
        };
        let opener = if notes.next.is_some() {
            let help = format!(
                "move your marks on. The thief has moved {} since you made them.",
                counted(notes.behind(), "time")
            );
            Button::new("Catch up marks", help, Action::CatchUp)
        } else {
            let help =
                "mark the spaces where you think the thief is. They follow him clue by clue.";
            // Few spaces fit a crime, so a fresh notebook starts at the latest one.
            let mut recent = (0..=MAX_START_AGE_MOVES).map_while(|behind| position.clue(behind));
            let crime = recent.find(|clue| clue.display.sound() == Sound::Crime);
            let first = crime.filter(|_| notes.marks.is_empty()).unwrap_or(latest);
            Button::new("Notebook", help, Action::OpenClue(first.n))
        };
        FreshStart::of(position).map(|start| start.button()).into_iter().chain([opener]).collect()
    }
}
