// Generated from Rust by `npm run build`. Do not edit.

export const SETTINGS = ["mode","seed","wanted","thief","rules","stay","escape","max-escapes","grab","clues","coop","players","town"] as const;
export const BOT_LEVELS = ["easy","medium","hard"] as const;
export const DEFAULT_PLAYERS = "You,medium" as const;
export const DEFAULT_RULES = "1979" as const;
export const MIN_PUZZLE_CLUES = 4 as const;
export const MAX_PUZZLE_CLUES = 30 as const;
export const DAILY_PUZZLE_CLUES = "7" as const;
export const MAX_STARS = 3 as const;

export type About = { sounds: Array<SoundEntry>, 
/**
 * The segments that each character of the display lights.
 */
glyphs: Array<[string, string]>, gang: Array<GangMember>, sample_rate: number, largest_board: number, largest_save: number, };

export type Action = { "kind": "clue", n: number, clue: Clue, area: Area, space: Space | null, } | { "kind": "stay", n: number, } | { "kind": "roll", seat: Seat, dice: [number, number], } | { "kind": "use", seat: Seat, } | { "kind": "walk", seat: Seat, path: Array<Square>, } | { "kind": "leap", seat: Seat, to: Square, } | { "kind": "arrest", space: Space, } | { "kind": "verdict", outcome: Outcome, } | { "kind": "trail", route: Route, } | { "kind": "poster", face: Crook, 
/**
 * The scanner has no posters of its own, and so knows none.
 */
reward: string | null, };

export type Aftermath = { 
/**
 * What the try has changed, such as a stamped poster or a longer streak.
 */
news: Array<string>, 
/**
 * Whether it was the thief's first capture in the campaign.
 */
stamps_poster: boolean, 
/**
 * The campaign's last words, if this try has completed it.
 */
ending: string | null, 
/**
 * For a daily case, a line that spoils nothing. A link or a command is to follow it.
 */
share: string | null, another_try: CaseId, 
/**
 * `None` if the next case needs a star in this one.
 */
next: OverviewCase | null, };

export type Area = number;

export type Briefing = { 
/**
 * The words that introduce the thief, if he is new to the player.
 */
introduction: string | null, 
/**
 * Says so if this route cannot change the player's stars.
 */
warning: string | null, 
/**
 * Whether the player has yet to play a case to its end.
 */
is_newcomer: boolean, };

export type CardReach = { name: string, steps: number, squares: Array<Square>, };

export type CardView = string;

export type CaseId = { 
/**
 * Such as `lou-3`.
 */
name: string, 
/**
 * Only the daily case has one.
 */
date: Day | null, try: number, };

export type CaseKind = "lesson" | "campaign" | "daily";

export type CasePlan = { 
/**
 * The query of the link that opens exactly this try.
 */
link: string, 
/**
 * What [`Device::start_case`](super::Device::start_case) needs.
 */
settings: Settings, kind: CaseKind, };

export type CaseView = { 
/**
 * Whether there is a thief to hunt.
 */
at_large: boolean, 
/**
 * His last move, if this scanner made it.
 */
last_move: clue | null, 
/**
 * His last clue, even if it was a stay.
 */
last_clue: Clue | null, 
/**
 * Whose trick he has, if any.
 */
wanted: Crook | null, 
/**
 * Against a thief who chooses, how the game stands.
 */
score: Score | null, 
/**
 * Whether a thief has been caught or given up on, so that there is a trail to show.
 */
has_trail: boolean, 
/**
 * His last ten moves, the latest first, as `replay` counts them.
 */
recent: Array<Clue>, 
/**
 * The table's marks.
 */
notes: Notes, 
/**
 * Where he may be. In the scanner, this is empty without assistance.
 */
chances: Array<Chance>, };

export type Chance = { 
/**
 * The space.
 */
space: Space, 
/**
 * Above 0, and at most 1.
 */
p: number, };

export type Chances = { 
/**
 * Likeliest first, and then by number.
 */
spaces: Array<Chance>, 
/**
 * Whether the tracking began in mid-chase, or the thief chooses his moves.
 */
approximate: boolean, };

export type Chapter = { title: string, review: Review, 
/**
 * For each clue, the chance of the thief's true space in words.
 */
chances: Array<string>, };

export type ChaseState = { pawns: Array<Pawn>, 
/**
 * Who acts, or acted last.
 */
active: Seat, 
/**
 * Who chooses the thief's moves, and where he is if he is the viewer.
 */
chooser: string | null, hideout: Space | null, 
/**
 * Whether only bots play.
 */
is_watched: boolean, dice: [number, number], steps: number, 
/**
 * The number of the clue of the thief's last move.
 */
latest_clue: number, 
/**
 * The picture on the poster, and whether he uses his trick.
 */
face: Crook, has_trick: boolean, 
/**
 * Whether any thief has been caught, and whether the last capture is to a person's credit.
 */
has_capture: boolean, is_last_ours: boolean, reward: string, progress: string, 
/**
 * Whether the chances leave out a tip of the team's.
 */
omits_tips: boolean, reach: Array<Square>, 
/**
 * While a movement card is due: the reach of each card held, the shortest card first.
 */
card_reach: Array<CardReach> | null, 
/**
 * The cards of a thief who chooses, under the modern rules.
 */
thief_cards: Array<CardView> | null, suggestions: Array<PlaceButton>, 
/**
 * Whether a space that fits the last clue can be named in an arrest in this turn.
 */
is_close: boolean, 
/**
 * Whether a ride can start from where the detective to act stands.
 */
can_ride: boolean, 
/**
 * The holdings that the viewer may see.
 */
holdings: Array<Holding>, 
/**
 * Once the game is over: its summary, whose last line says who won.
 */
ending: Array<string> | null, challenge: NextChallenge | null, 
/**
 * Present in a lesson or a case.
 */
solo: SoloState | null, };

export type ChaseView = { 
/**
 * The squares that the detective to act may still walk.
 */
steps: number, 
/**
 * A detective's own hand. Anybody else gets that of the one to act, if it is no secret from them.
 */
hand: Hand | null, 
/**
 * Where a person might go.
 */
suggestions: Array<SuggestionView>, 
/**
 * In the order of their seats.
 */
detectives: Array<DetectiveView>, 
/**
 * The name on the poster.
 */
thief: string, 
/**
 * Whose trick the thief has, if any.
 */
wanted?: Crook | null, 
/**
 * What his capture pays now.
 */
reward: Dollars, 
/**
 * How many thieves are in jail.
 */
caught: number, 
/**
 * The crimes of all thieves so far.
 */
crimes: number, 
/**
 * In a team's game, how many crimes are allowed. The team loses at one more.
 */
crime_limit: number | null, 
/**
 * The cards that a thief who chooses still holds, under the modern rules.
 */
thief_cards?: Array<CardView> | null, };

export type Clue = string;

export type Correction = { space: Space, text: string, 
/**
 * Where the thief could be one clue earlier, which is where to look from.
 */
earlier_spaces: Array<Space>, };

export type Crook = string;

export type Day = string;

export type DeductionStep = { clue: Clue, 
/**
 * The spaces that are possible after the clue.
 */
spaces: Array<Space>, };

export type Deed = "end" | "walk" | "ride" | "card" | "arrest";

export type Delivery = { 
/**
 * For a page that has just come, and when another game begins.
 */
started: Started | null, 
/**
 * What has happened and how the game stands, unless nothing has changed.
 */
news: Step | null, 
/**
 * The answer to the page's own command.
 */
reply: Step | null, 
/**
 * The whole log: at the start, after an undo, and when a seat has changed hands.
 */
log: Array<LogLine> | null, 
/**
 * The thief's map between his turns.
 */
lookout: Secrets | null, 
/**
 * Whether the host has a newer page than the one that asks.
 */
is_outdated: boolean, summary: TableSummary, };

export type DescribedClue = { display: Clue, area: Area, is_move: boolean, text: string, sounds: Array<TimedSound>, };

export type DetectiveView = { 
/**
 * Their name.
 */
player: string, 
/**
 * Their money.
 */
money: Dollars, 
/**
 * Whether a wrong arrest has yet to cost them a turn and the fine.
 */
fined: boolean, 
/**
 * How many turns cards have cost them.
 */
lost_turns: number, 
/**
 * The movement cards that they hold, under the modern rules.
 */
cards?: Array<CardView>, 
/**
 * The fines that will come off their next reward.
 */
debt?: Dollars, 
/**
 * The square.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, };

export type Dollars = number;

export type Edition = string;

export type ErrorKind = "syntax" | "illegal" | "settings" | "board" | "not_a_save" | "newer_save" | "damaged_save" | "save_full" | "stopped";

export type Escape = { 
/**
 * The space that he ran from.
 */
space: Space, 
/**
 * Its number, as in the history.
 */
n: number, display: Clue, 
/**
 * How often he has moved since.
 */
behind: number, };

export type Event = { "event": "tip", space?: Space | null, } | { "event": "arrest", space: Space, outcome: Outcome, clues: Array<clue>, crimes: number, reward?: Dollars | null, } | { "event": "replay", clue: clue, } | { "event": "history", clues: Array<clue>, arrests: Array<PastArrest>, undos: number, } | { "event": "trail", spaces: Array<Space>, tricks?: Array<TrickUse>, } | { "event": "where" } & Chances | { "event": "why", 
/**
 * The space.
 */
space: Space, 
/**
 * Its chance.
 */
p: number, 
/**
 * If he can be there, his likeliest route: his space after each move.
 */
route: Array<Space> | null, 
/**
 * The number of the clue for each space of the route.
 */
numbers?: Array<number>, 
/**
 * If he cannot be there, how many of the latest observations are needed to rule the space out.
 */
ruled_out_by: number | null, 
/**
 * The route or the reason, in a few sentences.
 */
text: string, } | { "event": "review" } & Review | { "event": "new", } | { "event": "undo", } | { "event": "rules", seed: string | null, board: string, thief?: string | null, stay: number, escape: number, max_escapes: number | null, grab: Grab, wanted?: Wanted, rules?: Edition, } | { "event": "rules" } & Record<string, unknown> | { "event": "rules" } & Record<string, unknown> | { "event": "help", text: string, } | { "event": "near", space: Space, spaces: Array<Neighbour>, sides: [Array<Space>, Array<Space>] | null, rides: Array<Space>, by_trick?: Array<Space>, } | { "event": "marks", spaces: Array<Space>, partners?: Array<PartnersMarks>, 
/**
 * In order of number.
 */
marks: Array<Mark>, 
/**
 * The clues that they belong to: first the one that a step goes on from, and then the latest.
 */
clues: Array<MarkedClue>, 
/**
 * The clue that follows the first of `clues`, if the thief has moved since.
 */
next: Clue | null, 
/**
 * If there is a `next` clue: the spaces one move on from the marks, whether or not they fit it.
 */
onward: Array<Space>, 
/**
 * Whether there are marks for an earlier clue to step back to.
 */
has_earlier: boolean, 
/**
 * The start of his latest escape, until it or a later clue has been marked.
 */
escape?: Escape | null, } | { "event": "history", clues: Array<Observation>, undos: number, } | { "event": "puzzle", clues: Array<Clue>, seed: string, wanted?: Crook | null, } | { "event": "history", clues: Array<Clue>, } | { "event": "arrest", space: Space, outcome: Outcome, clues: [], steps?: Array<DeductionStep>, } | { "event": "solve", space: Space, steps: Array<DeductionStep>, } | { "event": "solve", commands: Array<string>, } | { "event": "help", text: string, } | { "event": "start", roll: number, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "poster", name: string, reward: Dollars, wanted?: Crook | null, trick?: string | null, } | { "event": "roll", dice: [number, number], } | { "event": "use", card: CardView, steps?: number | null, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "go", steps: number, path: Array<Square>, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, 
/**
 * The square.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, } | { "event": "ride", 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, 
/**
 * The square.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, } | { "event": "card", card: CardView, paid: Dollars, target?: Seat | null, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "end", 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "fine", paid: Dollars, debt?: Dollars, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "lost_turn", 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "move", move: string, text: string, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "history", moves: Array<PastMove>, undos: number, } | { "event": "hand", cards: Hand, partners?: Array<Partner>, } | { "event": "hint" } & Hint | { "event": "turn", legal: Array<string>, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } & (CaseView | PuzzleView | ChaseView | ParlorView) | { "event": "thief_turn", space: Space | null, legal: Array<string>, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, } | { "event": "over", seats: Array<Seat>, winners: Array<string>, } & (CaseView | PuzzleView | ChaseView | ParlorView) | clue;

export type GangMember = { key: Crook, name: string, trick: string, 
/**
 * The trick in one short sentence.
 */
brief: string, advice: string, portrait: string, reward: string, };

export type Grab = "all" | "indoor" | "never";

export type Hand = string[];

export type Handover = "given_up" | "freed_by_owner" | "taken_by_owner" | "taken_between_games" | "let_in_by_owner" | "let_in_by_players" | "moved";

export type HeldCard = { title: string, effect: string, 
/**
 * Whether it needs a place to move to.
 */
needs_place: boolean, 
/**
 * Why it cannot be played now, if it cannot.
 */
refusal: string | null, };

export type HeldTip = { space: Space, 
/**
 * How often the thief has moved since.
 */
moves_since: number, text: string, };

export type Hint = { 
/**
 * The commands to give. There are none for a tile puzzle that cannot be completed.
 */
commands: Array<string>, };

export type Holding = { seat: Seat, cards: Array<HeldCard>, tip: HeldTip | null, notes: Notes, };

export type Inference = { spaces: Array<Space>, 
/**
 * The spaces of the step before from which no such move leads on.
 */
dead_ends: Array<Space>, text: string, };

export type Invitation = { link: string, side: number, path: string, };

export type Layout = { 
/**
 * The picture, which fills the width and the height exactly.
 */
svg: string, 
/**
 * How many columns there are.
 */
width: number, 
/**
 * How many rows there are.
 */
height: number, 
/**
 * Every square, in reading order.
 */
squares: Array<LayoutSquare>, };

export type LayoutSquare = { 
/**
 * What commands call it.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, 
/**
 * The area of that number, or else of the nearest one on the same side of the walls.
 */
area: Area | null, 
/**
 * Whether it is in a building.
 */
indoors: boolean, 
/**
 * What people call it.
 */
name: string, 
/**
 * The column and the row of the rectangle that holds its number or a pawn, and that one's size.
 */
frame: [number, number, number, number], 
/**
 * The column and the row of every cell that it covers.
 */
cells: Array<[number, number]>, };

export type Lead = "tip" | "mark" | "chance" | "area" | "door" | "station";

export type LessonView = { 
/**
 * Its number, from 1, and how many the lesson has.
 */
exercise: number, exercises: number, task: string, 
/**
 * Whether the player has no pawn, and just names a space.
 */
names_from_afar: boolean, 
/**
 * The thief's spaces for his first clues, as far as the lesson shows them.
 */
shown_route: Array<Space>, 
/**
 * Why the last answer was wrong, if it was.
 */
correction: Correction | null, };

export type LogLine = { text: string, clue: Clue | null, 
/**
 * The clue's number within its case.
 */
n: number | null, };

export type Mark = { space: Space, 
/**
 * How often he has moved since the clue that it belongs to.
 */
behind: number, };

export type MarkedClue = { 
/**
 * Its number, as in the history.
 */
n: number, display: Clue, 
/**
 * How often he has moved since.
 */
behind: number, };

export type Moment = { seat: Seat, 
/**
 * In the chase of which thief, from 1.
 */
case: number, 
/**
 * How many of his clues came before it.
 */
after: number, kind: Slip, 
/**
 * What it was, and what would have been better.
 */
text: string, 
/**
 * Where their pawn stood. After a walk, that is where it ended.
 */
square?: Square | null, };

export type MovementCard = { name: string, steps: number, effect: string, is_held: boolean, };

export type Neighbour = { space: Space, kind: string, };

export type NextChallenge = { 
/**
 * It follows "Next, try".
 */
name: string, settings: Settings, };

export type Notes = { 
/**
 * In order of number.
 */
marks: Array<Mark>, 
/**
 * The clues that they belong to: first the one that a step goes on from, and then the latest.
 */
clues: Array<MarkedClue>, 
/**
 * The clue that follows the first of `clues`, if the thief has moved since.
 */
next: Clue | null, 
/**
 * If there is a `next` clue: the spaces one move on from the marks, whether or not they fit it.
 */
onward: Array<Space>, 
/**
 * Whether there are marks for an earlier clue to step back to.
 */
has_earlier: boolean, 
/**
 * The start of his latest escape, until it or a later clue has been marked.
 */
escape?: Escape | null, };

export type Observation = string;

export type Odds = { space: Space, p: number, text: string, 
/**
 * The chance as a whole percentage, to draw on the board.
 */
label: string, };

export type OfferButton = { 
/**
 * The argument of `take` that carries this out.
 */
moves: string, deed: Deed, label: string, detail: string, path: Array<Square>, leap: Square | null, ends_turn: boolean, 
/**
 * Whether it is a move that leaves the turn open, which few turns need.
 */
goes_on: boolean, 
/**
 * The name of the movement card that it plays, if any.
 */
movement: string | null, 
/**
 * Whether that card falls short of the place.
 */
is_short: boolean, };

export type Outcome = "wrong" | "escaped" | "caught";

export type Overview = { lessons: Array<OverviewCase>, thieves: Array<OverviewThief>, daily: OverviewCase, 
/**
 * The campaign's stars, and how many it has in all.
 */
stars: number, max_stars: number, 
/**
 * In days.
 */
streak: number, puzzles_solved: number, 
/**
 * The next lesson or case. After the campaign, it is the daily case.
 */
next: OverviewCase, 
/**
 * The campaign's last words, once every case has a star.
 */
ending: string | null, };

export type OverviewCase = { 
/**
 * The try that the player would get now.
 */
id: CaseId, title: string, 
/**
 * The best so far.
 */
stars: Stars, 
/**
 * Whether the campaign has got this far. A name or a link opens any case.
 */
is_open: boolean, };

export type OverviewThief = { 
/**
 * `None` for the classic thief.
 */
wanted: Crook | null, name: string, 
/**
 * Whether his poster is stamped, as it is once any of his cases has a star.
 */
is_caught: boolean, cases: Array<OverviewCase>, };

export type PageBeat = { text: string, 
/**
 * Whether the text continues the previous beat's.
 */
continues: boolean, 
/**
 * Whether the text only fills a wait, and so is left out of a log.
 */
suspense: boolean, display: string | null, sounds: Array<TimedSound>, waits: boolean, action: Action | null, };

export type PageError = { kind: ErrorKind, 
/**
 * One sentence, or each fault of a board with its line.
 */
lines: Array<string>, };

export type ParlorView = { lines: Picture, 
/**
 * The hand of the seat to act, if the game has cards and the viewer may see them.
 */
hand: Hand | null, 
/**
 * Each seat's score, if the game keeps any.
 */
scores: Array<number> | null, };

export type Partner = { cards: Hand, 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, };

export type PartnersMarks = { 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, 
/**
 * In order of number.
 */
marks: Array<Mark>, 
/**
 * The clues that they belong to: first the one that a step goes on from, and then the latest.
 */
clues: Array<MarkedClue>, 
/**
 * The clue that follows the first of `clues`, if the thief has moved since.
 */
next: Clue | null, 
/**
 * If there is a `next` clue: the spaces one move on from the marks, whether or not they fit it.
 */
onward: Array<Space>, 
/**
 * Whether there are marks for an earlier clue to step back to.
 */
has_earlier: boolean, 
/**
 * The start of his latest escape, until it or a later clue has been marked.
 */
escape?: Escape | null, };

export type PastArrest = { 
/**
 * How many clues came before it.
 */
after: number, space: Space, outcome: Outcome, };

export type PastMove = { seat: Seat, 
/**
 * The command that makes it.
 */
move: string, };

export type Pawn = { name: string, money: string, square: Square, is_bot: boolean, sits_out: boolean, 
/**
 * All six movement cards under the modern rules, and otherwise none.
 */
cards: Array<MovementCard>, };

export type Picked = { choices: Array<OfferButton>, 
/**
 * For a numbered space: where the thief can go from it, and the same in words.
 */
neighbours: Array<Space>, text: string, };

export type Picture = string[];

export type Place = { 
/**
 * The square.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, };

export type PlaceButton = { square: Square, label: string, detail: string, };

export type PlaybackFrame = { beats: Array<PageBeat>, clues: Array<DescribedClue>, state: ChaseState, };

export type Player = { 
/**
 * Their seat.
 */
seat: Seat, 
/**
 * Their name.
 */
player: string, };

export type PuzzleState = { misses: Array<Space>, 
/**
 * Whether the puzzle was solved by a guess.
 */
caught: boolean, 
/**
 * One for each clue, once it is solved or given up on.
 */
solution: Array<Inference>, };

export type PuzzleView = { 
/**
 * Its clues.
 */
clues: Array<Clue>, 
/**
 * The spaces that have been marked.
 */
marks: Array<Space>, 
/**
 * Those marks, with the clues that they belong to.
 */
notes: Notes, 
/**
 * Whose trick its thief has, if any.
 */
wanted: Crook | null, };

export type RecordSummary = { overview: Overview, puzzles_at_first_guess: number, 
/**
 * The thieves who have been caught in any game, case or puzzle.
 */
caught: Array<Crook>, };

export type RequestState = "waiting" | "admitted" | "refused";

export type RequestStatus = { number: number, state: RequestState, text: string, };

export type Review = { 
/**
 * Which thief of his game he was, from 1.
 */
case: number, 
/**
 * Whose trick he had, if any.
 */
wanted?: Crook | null, 
/**
 * Whether he chose his moves, so that the chances are only those of a thief who does not.
 */
approximate: boolean, 
/**
 * His clues, stays included.
 */
clues: Array<ReviewedClue>, 
/**
 * The arrests.
 */
arrests: Array<ReviewedArrest>, 
/**
 * How a person did who played the thief, in a sentence.
 */
thief?: string | null, 
/**
 * In the full game, the few things that each person could have done much better.
 */
moments: Array<Moment>, };

export type ReviewedArrest = { 
/**
 * How many clues came before it.
 */
after: number, space: Space, outcome: Outcome, 
/**
 * The chance of that space just before.
 */
p: number, 
/**
 * The likeliest space then.
 */
best: Chance, 
/**
 * In the full game, who made it.
 */
seat?: Seat | null, 
/**
 * Whether it was a bad guess or bad luck, in words.
 */
text: string, };

export type ReviewedClue = { 
/**
 * The clue's number, as in the history.
 */
n: number, display: Clue, 
/**
 * Where he was after it.
 */
space: Space, 
/**
 * How many spaces the table's clues left possible.
 */
suspects: number, 
/**
 * Those spaces, likeliest first.
 */
spaces: Array<Space>, 
/**
 * The chance that those clues gave his true space.
 */
p: number, 
/**
 * What he did, if he used his trick.
 */
trick?: string | null, 
/**
 * The spaces that had been marked for it, by those whose marks are no secret any more.
 */
marks: Array<Space>, };

export type Route = Array<[Space, number, string | null]>;

export type Score = { 
/**
 * The crimes of all his thieves.
 */
crimes: number, 
/**
 * How many of them were caught.
 */
captures: number, 
/**
 * The most crimes that the detectives can allow.
 */
crime_limit: number, 
/**
 * Whether the thief has won, once either side has. The scanner plays on.
 */
thief_won: boolean | null, };

export type Seat = number;

export type SeatChange = { 
/**
 * The number of this change among the table's, from 1.
 */
n: number, seat: Seat, how: Handover, text: string, };

export type SeatRequest = { 
/**
 * The new device shows the same number.
 */
number: number, seat: Seat, text: string, 
/**
 * Whether the viewer has a seat, and has not yet agreed.
 */
can_answer: boolean, };

export type Seating = { 
/**
 * `play` or `scanner`.
 */
mode: string, 
/**
 * Which game of the table this is, from 1.
 */
game: number, is_over: boolean, 
/**
 * `1979` or `modern`.
 */
rules: string, assist: boolean, 
/**
 * Whether whoever opened the table chose the seed, and so could know every secret.
 */
is_seed_chosen: boolean, 
/**
 * Whether a television sounds the clues, so that the phones need not.
 */
has_speaker: boolean, seats: Array<Sitter>, 
/**
 * The seat of the device that is told this.
 */
you: Seat | null, to_act: Seat | null, offer: UndoOffer | null, 
/**
 * Says that a move has overtaken the last request to undo.
 */
lapsed_offer: string | null, 
/**
 * Once a game is over in which a person was the thief: who will be next.
 */
next_thief: string | null, 
/**
 * The code of a table that the owner has opened in place of this one.
 */
next_table: string | null, 
/**
 * The new devices that are asking for a seat.
 */
requests: Array<SeatRequest>, 
/**
 * The latest changes of hands in this game, oldest first.
 */
seat_changes: Array<SeatChange>, };

export type Secrets = { space: Space | null, text: string, ways: Array<WayButton>, 
/**
 * The name of each card that he can play for this move, and what `take` is given for it.
 */
cards: Array<[string, string]>, suspects: Array<Space>, robbed: Array<Space>, };

export type Settings = { [key in (typeof SETTINGS)[number] | "title"]?: string };

export type Sitter = { player: string, is_bot: boolean, is_thief: boolean, 
/**
 * Whether this is a person's seat that nobody has taken.
 */
is_free: boolean, 
/**
 * Whether the seat has been played and its game is under way, so that a new device must be let in.
 */
is_guarded: boolean, is_away: boolean, 
/**
 * Whether a bot plays the seat until its owner returns.
 */
has_stand_in: boolean, wins: number, };

export type Slide = { step: WalkthroughStep, 
/**
 * The area of the step's clue.
 */
area: Area | null, 
/**
 * The clue in words, and what follows from it.
 */
caption: string, };

export type Slip = "missed_arrest" | "impossible_arrest" | "lost_marks" | "walk" | "card" | "exposed";

export type SoloState = { id: CaseId, title: string, 
/**
 * What the stars are for. A lesson has no such terms.
 */
terms: string | null, 
/**
 * Such as "Turn 2 of 9, par 6".
 */
standing: string, 
/**
 * Says how many stars the try can still earn, once that is less than all.
 */
stars_left: string | null, was_helped: boolean, turns: number, 
/**
 * Present once the try has ended.
 */
stars: Stars | null, lesson: LessonView | null, 
/**
 * In a lesson, the areas of the clues that come after the shown route.
 */
areas_to_search: Array<Area>, };

export type Sound = "crime" | "floor" | "door" | "window" | "street" | "subway" | "stay" | "silent" | "muffled" | "unheard";

export type SoundEntry = { name: string, meaning: string, };

export type Space = number;

export type Square = string;

export type Stars = number;

export type Started = { settings: Settings, board_name: string, 
/**
 * The house rules that differ from the defaults. Nobody chooses those of a case.
 */
unusual_rules: Array<string>, 
/**
 * The board as a file, if it is not the built-in one.
 */
board_file: string | null, 
/**
 * `None` for a board without squares.
 */
layout: Layout | null, topics: Array<Topic>, 
/**
 * Whether an incomplete last line of its file was left out.
 */
cut_short: boolean, 
/**
 * Whether opponents share the screen, so that a seat's secrets come only when it asks.
 */
is_shared: boolean, opening: Step, };

export type Step = { 
/**
 * A question that must be answered first. If there is one, the command has not been run.
 */
question: string | null, 
/**
 * Who acted and where to are flattened into an event if it has them, which ts-rs cannot express.
 */
events: Array<Event & Partial<Player & Place>>, beats: Array<PageBeat>, 
/**
 * The clues of a history among the events, or else a puzzle's, or else the thief's latest.
 */
clues: Array<DescribedClue>, 
/**
 * The thief's last clue, if it was a stay.
 */
stay: DescribedClue | null, 
/**
 * The number of the clue of the thief's last move.
 */
latest: number, 
/**
 * The member of the gang whose trick the thief has, if any.
 */
wanted: Crook | null, 
/**
 * The route of a trail among the events.
 */
trail: Route, 
/**
 * How far the game has come, for the list of games.
 */
how_far: string, chances: Array<Odds>, 
/**
 * Of these three, a game has the one for its mode.
 */
case: CaseView | null, state: ChaseState | null, puzzle: PuzzleState | null, 
/**
 * The marks in the scanner or a puzzle. In a full game, each holding has its own.
 */
notes: Notes, 
/**
 * The answer to `why`, if that is among the events.
 */
why: Why | null, 
/**
 * The steps of a solution or of a worked example, if that is among the events.
 */
slides: Array<Slide>, 
/**
 * Present while a person is to choose the thief's move.
 */
thief_turn: ThiefTurn | null, 
/**
 * The scanner's score, against a thief who chooses.
 */
score: string | null, 
/**
 * The thieves whom people have caught in this game, and who are still in jail.
 */
jailed: Array<Crook>, is_bots_turn: boolean, under_way: boolean, can_undo: boolean, };

export type SuggestionView = { letter: string, steps: number, 
/**
 * Why it is suggested.
 */
lead: Lead, 
/**
 * The square.
 */
square: Square, 
/**
 * The number that is printed on it, if any.
 */
space: Space | null, };

export type TableSummary = { 
/**
 * For each seat, such as `away`.
 */
seat_states: Array<string>, is_your_turn: boolean, 
/**
 * Whose turn it is.
 */
turn: string, 
/**
 * Who is away or has not joined, apart from the player whose turn it is.
 */
absent: string, wins: string, terms: string, 
/**
 * What this device is told of a request to undo.
 */
undo_offer: string | null, 
/**
 * What to ask before sending `new`.
 */
new_question: string | null, 
/**
 * The names of the commands that change the game. The page retries these until they are answered.
 */
moves: Array<string>, };

export type ThiefTurn = { seat: Seat, name: string, 
/**
 * Only the thief gets these.
 */
secrets: Secrets | null, };

export type TimedSound = { name: string | null, milliseconds: number, };

export type Topic = { 
/**
 * What follows `help` to get it.
 */
name: string, title: string, 
/**
 * Its paragraphs, which are not wrapped and name no command.
 */
paragraphs: Array<string>, };

export type TrickUse = { 
/**
 * The number of its clue.
 */
n: number, 
/**
 * Where it left him.
 */
space: Space, 
/**
 * What he did, in words.
 */
text: string, };

export type UndoOffer = { seat: Seat, player: string, 
/**
 * What the undo would take back, as commands.
 */
what: string, 
/**
 * The same as a sentence, with whose move it is. A request that release 1.3 stored has none.
 */
move_in_words: string | null, 
/**
 * Says which secrets have come out since that move, if any have.
 */
warning: string | null, 
/**
 * Those who have yet to agree.
 */
waiting: Array<Seat>, refused_by: Seat | null, };

export type WalkthroughStep = { 
/**
 * The clues so far, the oldest first.
 */
clues: Array<MarkedClue>, 
/**
 * The spaces that they leave, and those that were left one clue earlier.
 */
spaces: Array<Space>, earlier_spaces: Array<Space>, 
/**
 * The squares that the detective walks, and the one that the pawn then stands on.
 */
path: Array<Square>, pawn: Square | null, 
/**
 * What follows from the latest clue, and what the detective does about it.
 */
text: string, };

export type Wanted = string;

export type WayButton = { 
/**
 * The argument of `take` that makes this move.
 */
command: string, space: Space, via: Space | null, suspects: number | null, label: string, detail: string, 
/**
 * The spaces that he would then have to go to, in order, and the same in words.
 */
forced: Array<Space>, forced_text: string | null, };

export type Why = { 
/**
 * The space.
 */
space: Space, 
/**
 * Its chance.
 */
p: number, 
/**
 * If he can be there, his likeliest route: his space after each move.
 */
route: Array<Space> | null, 
/**
 * The number of the clue for each space of the route.
 */
numbers?: Array<number>, 
/**
 * If he cannot be there, how many of the latest observations are needed to rule the space out.
 */
ruled_out_by: number | null, 
/**
 * The route or the reason, in a few sentences.
 */
text: string, };

export type clue = { "event": "clue", 
/**
 * Its place among this thief's clues, from 1, stays included.
 */
n: number, 
/**
 * What was heard.
 */
sound: Sound, 
/**
 * The area that the thief is in after this clue.
 */
area: Area, 
/**
 * The area and the sound, as the scanner displays them, such as `3Cr`.
 */
display: Clue, 
/**
 * How many crimes he has committed so far.
 */
crimes: number, 
/**
 * Whose trick he has, if any.
 */
wanted?: Crook, 
/**
 * His space, for a viewer who sees the thief.
 */
space?: Space, 
/**
 * For the same viewer, the kind of that space. It equals `sound`, but a station is always `Subway`.
 */
kind?: Sound, };
