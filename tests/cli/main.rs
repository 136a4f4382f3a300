//! The program, driven as users drive it.

#[path = "../common/mod.rs"]
mod common;
mod sandbox;

mod advice;
mod boards;
mod damage;
mod gang;
mod hosting;
mod kit;
mod modern;
mod names;
mod notebook;
mod parlor;
mod play;
mod playback;
mod review;
mod saves;
mod scanner;
mod scripts;
mod snapshots;
mod solo;
mod sounds;
mod table;
mod thief_seat;
mod towns;
mod track;
mod words;

#[cfg(unix)]
mod accidents;
#[cfg(unix)]
mod chase_screen;
#[cfg(unix)]
mod fullscreen;
#[cfg(unix)]
mod keypad;
#[cfg(unix)]
mod misleading;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screens;
#[cfg(unix)]
mod secrets;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod transcripts;
#[cfg(unix)]
mod typing;
