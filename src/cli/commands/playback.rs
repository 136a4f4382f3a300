//! `playback`: steps through a saved game of any kind.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::flags::{OutputFlags, PlainFlag};
use crate::cli::fullscreen::{Report, feed};
use crate::cli::presenter::Presenter;
use crate::cli::save::read_record;
use crate::cli::terminal::{KeyPress, Keyboard};
use crate::engine::{Client, Event, MapExtent, Playback, Session, View, Viewer};
use crate::render;
use crate::render::terminal::screen::terminal_map;
use crate::save::Record;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The saved game, which is only read
    file: PathBuf,
    #[command(flatten)]
    flags: PlaybackFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    screen: PlainFlag,
}

#[derive(clap::Args, Clone, Copy)]
pub struct PlaybackFlags {
    /// Draw the thief, and show the tips and the hands
    #[arg(long)]
    pub reveal: bool,
    /// Show where the clues left him possible, with the chances
    #[arg(long)]
    pub assist: bool,
}

fn next_key(console: &mut Console) -> Result<KeyPress> {
    console.flush();
    Ok(Keyboard::listen()?.wait()?)
}

/// Draws the map while a scanner's thief is at large. A full game's position has its own map.
fn draw_case(console: &mut Console, session: &Session, client: Client) {
    let view = session.view(client);
    let (columns, rows) = console.size();
    let size = (columns, rows.min(24).saturating_sub(console.unread_lines().min(4)));
    let draw = if console.interactive { terminal_map } else { render::map };
    if matches!(view, View::Case(_))
        && view.is_under_way()
        && let Ok(map) = draw(session.setup(), &view, MapExtent::Fitted, size)
    {
        console.draw(&map);
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    console.is_plain = args.screen.plain;
    let record = read_record(&args.file, console)?;
    let playback = Playback::new(&record).with_context(|| args.file.display().to_string())?;
    watch(&record, playback, args.flags, console)
}

/// Shows the playback over the game that is on the screen, or else on a screen of its own.
fn watch_on_full_screen(
    playback: Playback<'_>,
    client: Client,
    console: &mut Console,
) -> Result<()> {
    let slides = feed::playback(playback, client).context("that game has nothing to watch")?;
    if console.has_full_screen() {
        console.tell_screen(Report::Slides(slides));
        return Ok(());
    }
    let screen = console.open_full_screen().map_err(ExitError::of_terminal)?;
    console.tell_screen(Report::Slides(slides));
    // Without a game, the only job that the screen gives is to quit.
    let _ = screen.jobs.recv();
    Ok(console.close_full_screen(screen).map_err(ExitError::of_terminal)?)
}

pub fn watch(
    record: &Record,
    mut playback: Playback<'_>,
    args: PlaybackFlags,
    console: &mut Console,
) -> Result<()> {
    let mut presenter = Presenter::for_spectator(playback.session().setup());
    let viewer = if args.reveal { Viewer::All } else { Viewer::Table };
    let steps = record.lines().count();
    let assist = args.assist.then_some(true);
    let client = Client { viewer, assist, columns: console.size().0, ..Client::owner() };
    let fits_screen = console.has_full_screen() || console.wants_full_screen(&record.setup().mode);
    if fits_screen && steps <= feed::MAX_PLAYBACK_STEPS {
        return watch_on_full_screen(playback, client, console);
    } else if console.has_full_screen() {
        bail!("that game is too long to watch here: save it, and use stop-thief playback");
    }
    if console.interactive {
        console.say(format!(
            "{} to watch. Any key shows the next, and q stops.",
            counted(steps, "step")
        ));
    }
    presenter.tell(console, playback.session().opening(client).into_iter());
    for _ in 0..steps {
        // The game itself showed the position here, and so ended the line of narration.
        if console.interactive || !playback.session().is_bots_turn() {
            presenter.finish_line(console);
        }
        console.report_silence();
        if console.is_broken() || console.interactive && next_key(console)? == KeyPress::Cancel {
            return Ok(());
        }
        console.mark_as_read();
        let mut has_evidence = false;
        if let Some(reply) = playback.step() {
            let events = reply.events(viewer).inspect(|event| {
                has_evidence |= matches!(event, Event::Clue(_) | Event::Arrest { .. });
            });
            presenter.tell(console, events);
        }
        if console.interactive && record.setup().mode.has_seats() {
            presenter.show(console, playback.session(), client, false);
        } else if console.interactive && (args.reveal || args.assist) {
            presenter.show(console, playback.session(), client, false);
            draw_case(console, playback.session(), client);
        } else if args.assist
            && has_evidence
            && let Some(reply) = playback.chances()
        {
            presenter.tell(console, reply.events(viewer));
        }
    }
    console.emit_standing(playback.session().standing(client));
    if console.interactive {
        presenter.finish_line(console);
        console.say("That is all. Press a key to leave.");
        next_key(console)?;
    } else {
        presenter.show(console, playback.session(), client, false);
        if args.reveal || args.assist {
            draw_case(console, playback.session(), client);
        }
    }
    Ok(())
}
