//! A game as words, pictures and sounds for a terminal that has joined. Views cannot be read back
//! from JSON, so the host draws them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::refusal::Result;
use super::reply::Reply;
use super::table::Table;
use crate::engine::{CaseView, Client, Event, View, Viewer};
use crate::render::terminal::coach::Coach;
use crate::render::terminal::{hideout, screen};
use crate::render::{self, Audience, Beat, Cue, Effect, Ink, Narrator, Picture, Shown, Subject};

/// The most lines of news that a map shrinks to keep on the screen.
const MOST_NEWS: usize = 9;

/// Columns and rows.
pub type Size = (usize, usize);

type Lines = Vec<Vec<(String, Ink)>>;

#[derive(Serialize, Deserialize)]
pub enum Piece {
    Lines(String),
    Part(String),
    Suspense(String),
    Picture(Lines),
    /// A picture that may be longer than the screen.
    Long(Lines),
}

/// A [`Beat`] that can be read back.
#[derive(Serialize, Deserialize)]
pub struct Told {
    pub piece: Piece,
    /// Each sound by its name, or without one a silence, in milliseconds.
    cues: Vec<(Option<String>, u64)>,
    pub waits: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Telling {
    pub beats: Vec<Told>,
    /// The advice that fits, of which a terminal gives the first that is new to it.
    pub lessons: Vec<String>,
    pub position: Option<Lines>,
    /// The steps of the viewer's turn.
    pub steps: Option<u16>,
    /// What Enter stands for, if a thief has no other choice.
    #[serde(default)]
    pub only_command: Option<String>,
    /// Whole lines for completion, if they have changed.
    pub choices: Option<Vec<String>>,
}

impl Told {
    pub fn cues(&self) -> Vec<Cue> {
        const LONGEST_PAUSE: u64 = 2000;
        let cue = |(name, length): &(Option<String>, u64)| match name {
            Some(name) => Effect::ALL.iter().find(|it| it.name() == name).map(|&it| Cue::Play(it)),
            None => Some(Cue::Pause(LONGEST_PAUSE.min(*length))),
        };
        self.cues.iter().take(8).filter_map(cue).collect()
    }

    fn silent(piece: Piece) -> Self {
        Self { piece, cues: Vec::new(), waits: false }
    }

    fn picture(picture: &Picture) -> Self {
        Self::silent(Piece::Picture(picture.lines().into()))
    }
}

impl From<Beat> for Told {
    fn from(beat: Beat) -> Self {
        let piece = match beat.shown {
            Shown::Lines(text) => Piece::Lines(text),
            Shown::Part(text) => Piece::Part(text),
            Shown::Suspense(text) => Piece::Suspense(text.into()),
            Shown::Picture(it) if beat.subject == Some(Subject::Review) => {
                Piece::Long(it.lines().into())
            }
            Shown::Picture(it) => Piece::Picture(it.lines().into()),
        };
        let cue = |cue: &Cue| {
            let name = if let Cue::Play(effect) = cue { Some(effect.name().into()) } else { None };
            (name, cue.length().as_millis() as u64)
        };
        Self { piece, cues: beat.cues.iter().map(cue).collect(), waits: beat.waits }
    }
}

impl Telling {
    /// There is `news` if the game has moved since the terminal last heard.
    pub(super) fn new(
        table: &Table,
        client: Client,
        size: Size,
        news: Option<Vec<Event>>,
        reply: Option<Reply>,
    ) -> Result<Self> {
        let (session, setup) = (table.game.session(), table.game.setup());
        let is_actor =
            client.viewer != Viewer::Table && table.game.to_act() == client.viewer.seat();
        // While bots or a thief are choosing, the board is about to change again.
        let is_at_rest = is_actor || !table.is_bots_turn() && !session.is_thiefs_turn();
        let (mut telling, mut draws) = (Self::default(), news.is_some() && is_at_rest);
        let (view, is_news) = (session.view_as(client), news.is_some());
        telling.tell(table, client, news.unwrap_or_default(), size);
        match reply {
            Some(Reply::Events(events)) => {
                // A lone person's marks are on the turn's own map.
                let is_on_map = |event: &Event| matches!(event, Event::Marks { notes, .. } if notes.next.is_none());
                draws |= table.players.people() == 1 && events.iter().any(is_on_map);
                telling.tell(table, client, events, size);
            }
            Some(Reply::Map(frame)) => {
                telling.beats.push(Told::picture(&render::map(setup, &view, frame, size)?))
            }
            Some(Reply::Status)
                if let Some((text, picture)) = screen::status(setup, &view, size.0) =>
            {
                telling.beats.extend([Told::silent(Piece::Lines(text)), Told::picture(&picture)]);
            }
            Some(Reply::Position | Reply::Board) => draws = true,
            _ => {}
        }
        if draws {
            telling.draw(table, client, &view, is_actor, size);
        }
        telling.choices =
            (is_news && client.at_prompt && is_at_rest).then(|| session.choices(client));
        Ok(telling)
    }

    fn tell(&mut self, table: &Table, client: Client, events: Vec<Event>, size: Size) {
        let audience = if client.at_prompt { Audience::Typist } else { Audience::Reader };
        let mut narrator = Narrator::new(table.game.setup()).addressing(audience);
        if client.viewer.seat().is_none_or(|seat| table.players.thief() == Some(seat)) {
            narrator = narrator.without_notebook();
        }
        narrator.tell(events.into_iter(), size, |beat| self.beats.push(beat.into()));
        narrator.finish(|beat| self.beats.push(beat.into()));
    }

    fn draw(
        &mut self,
        table: &Table,
        client: Client,
        view: &View,
        is_actor: bool,
        (columns, rows): Size,
    ) {
        let (session, setup) = (table.game.session(), table.game.setup());
        let lines = self.beats.iter().filter_map(|told| {
            if let Piece::Lines(text) = &told.piece { Some(text) } else { None }
        });
        let news = Vec::from_iter(lines.flat_map(|text| text.lines()).map(String::from));
        // The terminal adds a lesson, and a line on whose turn it is.
        let (taken, rows) =
            (news.len().min(MOST_NEWS) + 1, rows.min(if client.at_prompt { rows } else { 24 }) - 1);
        let mut picture = match (session.hideout(client.viewer).filter(|_| is_actor), view) {
            (Some(turn), _) => {
                self.only_command = turn.commands().into_iter().exactly_one().ok();
                hideout::picture(&setup.board, view, &turn, (columns, rows - taken.min(rows / 4)))
            }
            (None, View::Case(CaseView { score: Some(score), .. })) => {
                render::score(*score).as_str().into()
            }
            (None, _) => {
                if let (View::Chase(chase), true) = (view, is_actor) {
                    (self.lessons, self.steps) =
                        (Coach::all(setup, view), (!chase.awaits_movement).then_some(chase.steps));
                }
                screen::position(setup, view, is_actor, &news, taken, (columns, rows))
            }
        };
        picture.append(render::ending(setup, view).unwrap_or_default().as_str().into());
        self.position = Some(picture.lines().into());
    }
}
