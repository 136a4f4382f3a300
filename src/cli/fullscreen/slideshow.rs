//! Steps through a review, a trail or a playback.

use std::time::{Duration, Instant};

use super::link::Slideshow;
use super::state::{Action, App, Button, Layer};

const AUTOPLAY_INTERVAL: Duration = Duration::from_millis(1200);

impl App {
    pub fn open_slides(&mut self, show: Slideshow) {
        self.open(Layer::Slides { show, index: 0, next_at: None });
        self.cursor = None;
        self.show_slide(0);
    }

    /// An index past the end stands for the last slide.
    pub fn show_slide(&mut self, wanted: usize) {
        let Some(Layer::Slides { show, index, next_at }) = self.layers.last_mut() else { return };
        let last = show.slides.len() - 1;
        *index = wanted.min(last);
        *next_at = next_at.filter(|_| *index < last).map(|_| Instant::now() + AUTOPLAY_INTERVAL);
        self.speaker.stop();
        if wanted <= last {
            self.speaker.play(&show.slides[wanted].cues);
        }
        self.focus = None;
        self.hover = None;
        self.follow_action();
    }

    pub fn turn_slide_if_due(&mut self, now: Instant) {
        if let Some(&Layer::Slides { index, next_at: Some(due), .. }) = self.layers.last()
            && due <= now
        {
            self.show_slide(index + 1);
        }
    }

    pub fn toggle_autoplay(&mut self) {
        if let Some(Layer::Slides { next_at, .. }) = self.layers.last_mut() {
            *next_at = if next_at.is_some() { None } else { Some(Instant::now()) };
        }
    }

    /// The first slide about the clue with this number, in the case that is shown.
    pub fn slide_about(&self, clue: u64) -> Option<usize> {
        let (show, index) = self.slideshow()?;
        let case = show.slides[index].case?;
        show.slides.iter().position(|slide| (slide.case, slide.clue) == (Some(case), Some(clue)))
    }

    pub fn slide_buttons(&self, show: &Slideshow, index: usize, is_playing: bool) -> Vec<Button> {
        let mut buttons = Vec::new();
        if show.slides.len() > 1 {
            let earlier = Action::ShowSlide(index.saturating_sub(1));
            // On the last slide, Enter then leaves.
            buttons.push(if index + 1 == show.slides.len() && self.position.is_some() {
                Button::new("Done", "go back to the game.", Action::Back)
            } else {
                Button::new("Next", "go one step on.", Action::ShowSlide(index + 1))
            });
            buttons.push(Button::new("Previous", "go one step back.", earlier));
            let mut onward = (index + 1..show.slides.len()).chain(0..=index);
            if let Some(moment) = onward.find(|&at| show.slides[at].is_key_moment) {
                let help = "skip to the next moment that mattered.";
                buttons.push(Button::new("Key moments", help, Action::ShowSlide(moment)));
            }
            let label = if is_playing { "Pause" } else { "Play" };
            buttons.push(Button::new(
                label,
                "start or stop going on by itself.",
                Action::ToggleAutoplay,
            ));
        }
        let label = if self.position.is_some() { "Close" } else { "Quit" };
        buttons.push(Button::new(label, "leave this.", Action::Back));
        buttons
    }
}
