//! `puzzle`: deduce the thief's space from a list of clues.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use stop_thief::board::Space;
use stop_thief::picture::Picture;
use stop_thief::text::{joined, listed};
use stop_thief::thief::Sound;
use stop_thief::tracker::{Chain, Puzzle};

use super::Console;
use super::flags::{Output, Seed, World};
use super::map::{self, Frame, Overlay};
use super::prompt::{self, Command, Mode};
use super::scanner::{RULES, arrests_and_maps, tell};

const COMMANDS: &[Command] = &[
    Command::new("arrest SPACE", "a", "name his space; after a wrong guess you may try again"),
    Command::new("history", "h", "the clues, in words"),
    Command::new("map [AREA|all]", "m", "the board"),
    Command::new("solve", "", "give up, and see the deduction"),
    Command::new("new", "", "the next puzzle"),
    RULES,
];

#[derive(clap::Args)]
pub struct Args {
    /// How many clues, 4 to 30
    #[arg(
        long,
        value_name = "N",
        default_value_t = 7,
        value_parser = clap::value_parser!(u8).range(4..=30),
    )]
    clues: u8,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    world: World,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let (board, rules) = args.world.load()?;
    let (chain, seed) = (Chain::new(&board, rules)?, args.seed.or_random());
    let puzzle = Puzzle::new(&chain, args.clues.into(), seed)?;
    prompt::run(&mut PuzzleMode { chain, seed, puzzle, solved: false }, console)
}

struct PuzzleMode {
    chain: Chain,
    seed: u64,
    puzzle: Puzzle,
    solved: bool,
}

impl PuzzleMode {
    fn displays(&self) -> Vec<String> {
        self.puzzle.clues().map(|clue| clue.to_string()).collect()
    }

    fn question(&self) -> String {
        format!(
            "Clues: {}\nOnly one space fits them. Type arrest and its number, or help.",
            self.displays().join(" ")
        )
    }

    fn map(&self, console: &Console, frame: Frame, reserved: usize) -> Result<Picture> {
        let board = self.chain.board();
        let heard = |space: &Space| self.puzzle.clues().any(|clue| clue.area() == space.area());
        let overlay = Overlay::default()
            .focused_on(board.locations().map(|location| location.space()).filter(heard));
        // A chase through the streets does not fit a short screen, and cropping would hide its end.
        let outdoors = self.puzzle.clues().any(|clue| !clue.area().is_indoors());
        let frame = if frame == Frame::Fitted && outdoors { Frame::Focus } else { frame };
        map::draw(board, &overlay, frame, console.size(), reserved)
    }

    fn pose(&self, console: &mut Console) -> Result<()> {
        let text = format!(
            "Puzzle --seed {} --clues {}\n{}",
            self.seed,
            self.displays().len(),
            self.question()
        );
        if self.chain.board().squares().is_some() && !console.json {
            console.draw(&self.map(console, Frame::Fitted, console.fit(&text).len())?);
        }
        console.reply(
            json!({"event": "puzzle", "clues": self.displays(), "seed": self.seed.to_string()}),
            text,
        );
        Ok(())
    }

    /// Walks through the deduction, in both forms.
    fn explain(&mut self) -> (Value, String) {
        self.solved = true;
        let board = self.chain.board();
        let (mut steps, mut text) = (Vec::new(), String::new());
        let mut before: &[Space] = &[];
        for (clue, spaces) in self.puzzle.deduction() {
            let leads_on = |space: &&Space| {
                board.get(**space).is_some_and(|location| {
                    location.neighbours().iter().any(|next| spaces.contains(next))
                })
            };
            let dropped: Vec<_> = before
                .iter()
                .filter(|space| clue.sound() != Sound::Subway && !leads_on(space))
                .collect();
            let reason = if dropped.is_empty() {
                String::new()
            } else {
                format!("No such move leads on from {}. ", listed(dropped, "or"))
            };
            text += &format!("{clue}  {reason}He is on {}.\n", listed(spaces, "or"));
            steps.push(json!({"clue": clue.to_string(), "spaces": spaces}));
            before = spaces;
        }
        (steps.into(), text + "Type new for another puzzle.")
    }

    fn arrest(&mut self, console: &mut Console, space: Space) {
        let mut object =
            json!({"event": "arrest", "space": space, "outcome": "wrong", "clues": []});
        if space != self.puzzle.answer() {
            return console
                .reply(object, format!("Wrong: he is not on {space}. Try again, or type solve."));
        }
        let (steps, text) = self.explain();
        (object["outcome"], object["steps"]) = ("caught".into(), steps);
        console
            .reply(object, format!("Caught on {space}! This is how the clues lead there:\n{text}"));
    }
}

impl Mode for PuzzleMode {
    fn commands(&self) -> Vec<Command> {
        COMMANDS.to_vec()
    }

    fn guide(&self) -> String {
        format!(
            "\n{}
Neighbouring numbers touch, or have one square between them. He goes through a
doorway to its other side, and rides from a corner station. He robs a stocked
crime space beside him, which then sounds like floor until he leaves the building.",
            tell::CLUE_GUIDE
        )
    }

    fn start(&mut self, console: &mut Console) -> Result<()> {
        self.pose(console)
    }

    fn run(&mut self, console: &mut Console, command: &str, args: &str) -> Result<()> {
        let board = self.chain.board();
        match command {
            "arrest" if self.solved => bail!("this puzzle is solved: new gives another"),
            "arrest" => self.arrest(console, board.find(args)?),
            "history" => {
                let lines = self.puzzle.clues().map(|clue| tell::describe(board, clue));
                console.reply(
                    json!({"event": "history", "clues": self.displays()}),
                    joined(lines, "\n"),
                );
            }
            "map" => {
                console.reply_picture("map", &self.map(console, Frame::parse(board, args)?, 1)?);
                console.say(format!("Clues: {}", self.displays().join(" ")));
            }
            "solve" => {
                let (steps, text) = self.explain();
                console.reply(
                    json!({"event": "solve", "space": self.puzzle.answer(), "steps": steps}),
                    text,
                );
            }
            "new" => {
                let seed = self.seed.wrapping_add(1);
                (self.puzzle, self.seed, self.solved) =
                    (Puzzle::new(&self.chain, self.displays().len(), seed)?, seed, false);
                self.pose(console)?;
            }
            _ => {
                let (object, text) = tell::rules(board, self.chain.rules(), Some(self.seed));
                console.reply(object, text);
            }
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        "puzzle> ".into()
    }

    fn choices(&self) -> Vec<String> {
        arrests_and_maps(self.chain.board())
    }
}
