//! What a town, its buildings and its streets are called. The lists are pinned with the seeds.

use crate::dice::Dice;

const STARTS: &str = "Ash Bell Crow Dun Elm Fox Gull Hart Ink King Lark Mill Nether Oak Pen Rook Salt Thorn Wick Yar";
const ENDS: &str = "bridge bury by combe ford gate ham haven minster mouth stead ton well worth";
/// The short ones come first, for small buildings.
const BUILDINGS: &str = "Bank Mint Furs Inn Club Silks Vault Opera Hotel Manor Depot Toys \
    Museum Casino Clocks Palace Abbey Stamps Pearls Gallery Library Embassy Jewelry Theatre";
const SHORT_BUILDINGS: usize = 12;
const STREETS: &str =
    "Mill Dock High Gas Lamp Fog Coal Rope Bow Fleet Park Moon Bell Cross Vine Well";
const WAYS: &str = "Lane Row Road Street";

pub struct Names {
    pub town: String,
    pub buildings: Vec<&'static str>,
    pub streets: Vec<String>,
}

fn shuffled(words: &'static str, count: usize, dice: &mut Dice) -> Vec<&'static str> {
    let mut words = Vec::from_iter(words.split(' ').take(count));
    dice.shuffle(&mut words);
    words
}

impl Names {
    pub fn new(is_small: bool, dice: &mut Dice) -> Self {
        let buildings =
            shuffled(BUILDINGS, if is_small { SHORT_BUILDINGS } else { usize::MAX }, dice);
        let [starts, ends, streets, ways] =
            [STARTS, ENDS, STREETS, WAYS].map(|words| shuffled(words, usize::MAX, dice));
        let streets = streets.iter().zip(ways).map(|(name, way)| format!("{name} {way}"));
        Self { town: [starts[0], ends[0]].concat(), buildings, streets: streets.collect() }
    }
}
