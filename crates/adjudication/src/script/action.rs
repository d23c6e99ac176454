//! The lines that tell of something happening at the board.

use arbiter_reference::{Claim, Contact, Corner, Event, Game, Hand, Step};
use arbiter_types::{Colour, Rules, Square};

use super::time::{Bare, duration};
use super::words::Words;
use super::{Problem, heading};
use crate::move_list::moves_in;

/// What a line asks for. A move is kept as text, since it is read in the position of its moment.
pub(super) enum Action<'a> {
    Event(Event),
    /// A move that is made, with the clock not yet pressed.
    Move(&'a str),
    /// A move that is made, and completed by pressing the clock.
    Play(&'a str),
    ClaimBy(Colour, Claim, &'a str),
}

impl Action<'_> {
    /// The line that would make just this move, if it is a move.
    pub fn as_line(&self) -> Option<String> {
        match self {
            Self::Move(text) => Some(format!("move {text}")),
            Self::Play(text) => Some(format!("play {text}")),
            Self::Event(_) | Self::ClaimBy(..) => None,
        }
    }
}

/// What a line may leave unsaid.
#[derive(Clone, Copy, Default)]
pub(super) struct Unsaid {
    /// The last of the mover's own pieces that a `touch` line named.
    pub in_hand: Option<Square>,
    /// Who has just completed a move with `play`. A bare `press` after that is theirs too.
    pub has_just_played: Option<Colour>,
}

/// Reads a line. It may start with the player who acts, and end with `after` and a time.
pub(super) fn read<'a>(
    words: &mut Words<'a>,
    game: &Game,
    context: Unsaid,
) -> Result<Vec<Action<'a>>, Problem> {
    let mut actions = Vec::new();
    if let Some(mut time) = words.split_after("after") {
        actions.push(Action::Event(Event::Wait(duration(
            &time.rest(),
            Bare::Seconds,
        )?)));
    }
    if words.take_anywhere(&["two-hands", "two-handed"]) {
        actions.push(Action::Event(Event::SecondHand));
    }
    let by = words.colour();
    if words.peek().is_some() || by.is_some() {
        actions.extend(
            ActionReader {
                words,
                game,
                context,
                by,
            }
            .read()?,
        );
    }
    words.end()?;
    Ok(actions)
}

struct ActionReader<'r, 'a> {
    words: &'r mut Words<'a>,
    game: &'r Game,
    context: Unsaid,
    by: Option<Colour>,
}

impl<'a> ActionReader<'_, 'a> {
    fn read(mut self) -> Result<Vec<Action<'a>>, Problem> {
        let first = self.words.required("an event")?;
        let mover = self.mover();
        let event = match &*first.to_lowercase() {
            "move" | "moves" => return self.moves(None, Action::Move),
            "play" | "plays" => return self.moves(None, Action::Play),
            "touch" | "touches" => return self.touches(),
            "adjust" | "adjusts" | "j'adoube" | "j’adoube" => return self.adjustments(),
            "claim" | "claims" => return self.claim().map(|action| vec![action]),
            "release" | "releases" => self.release()?,
            "remove" | "removes" => self.own_step(|words| words.square().map(Step::Remove))?,
            "hold" | "holds" => {
                self.own_step(|words| Ok(Step::Introduce(words.piece(mover)?, words.square()?)))?
            }
            "place" | "places" => {
                self.own_step(|words| Ok(Step::Place(words.piece(mover)?, words.square()?)))?
            }
            "press" | "presses" => self.press(),
            "wait" | "waits" => Event::Wait(duration(&self.words.rest(), Bare::Seconds)?),
            "complain" | "complains" => Event::Complain,
            "offer" | "offers" => Event::Offer(self.player_in_a_draw(self.game.next_to_press())),
            "withdraw" | "withdraws" => Event::WithdrawOffer(self.player_in_a_draw(self.offerer())),
            "accept" | "accepts" => Event::Accept(self.player_in_a_draw(self.offerer().opponent())),
            "decline" | "declines" | "refuse" | "refuses" => {
                Event::Decline(self.player_in_a_draw(self.offerer().opponent()))
            }
            "agree" => {
                self.words.take(&["draw"]);
                Event::Agree
            }
            "resign" | "resigns" => Event::Resign(self.player(mover)),
            "flag" | "flags" => Event::Flag(self.player(self.whose_time_runs())),
            "found" => self.found()?,
            _ if looks_like_moves(first) => return self.moves(Some(first), Action::Play),
            _ => {
                let what = "an event, such as `move e4`, `touch g1` or `flag white`";
                return Err(Problem::not_a(first, what));
            }
        };
        Ok(vec![Action::Event(event)])
    }

    fn mover(&self) -> Colour {
        self.game.position().side_to_move()
    }

    /// The player whom the line names, before or after its verb, or else the likeliest.
    fn player(&mut self, likeliest: Colour) -> Colour {
        self.words.colour().or(self.by).unwrap_or(likeliest)
    }

    /// The same, where the word `draw` may stand on either side of the player.
    fn player_in_a_draw(&mut self, likeliest: Colour) -> Colour {
        self.words.take_anywhere(&["draw"]);
        self.player(likeliest)
    }

    fn offerer(&self) -> Colour {
        let mover = self.mover();
        if self.game.has_offered(mover) && !self.game.has_offered(mover.opponent()) {
            mover
        } else {
            mover.opponent()
        }
    }

    fn whose_time_runs(&self) -> Colour {
        self.game
            .clocks()
            .map_or(self.mover(), |clocks| clocks.running())
    }

    /// Moves and steps are always those of the player to move.
    fn require_mover(&mut self) -> Result<(), Problem> {
        let mover = self.mover();
        match self.by {
            Some(other) if other != mover && self.game.ending().is_none() => Err(Problem::syntax(
                format!("the line names {other}, but {mover} is to move"),
            )),
            _ => Ok(()),
        }
    }

    fn moves(
        &mut self,
        first: Option<&'a str>,
        action: fn(&'a str) -> Action<'a>,
    ) -> Result<Vec<Action<'a>>, Problem> {
        self.by = self.words.colour().or(self.by);
        self.require_mover()?;
        let words = first
            .into_iter()
            .chain(std::iter::from_fn(|| self.words.next()));
        let moves: Vec<_> = words.flat_map(moves_in).map(action).collect();
        if moves.is_empty() {
            Err(Problem::missing("a move"))
        } else {
            Ok(moves)
        }
    }

    fn touches(&mut self) -> Result<Vec<Action<'a>>, Problem> {
        let by = self.player(self.mover());
        let is_accidental = self.words.take_anywhere(&["accidentally", "accidental"]);
        let is_unclear = self.words.take_anywhere(&["together", "unclear"]);
        let contacts = match self.words.squares()?[..] {
            [] => return Err(Problem::missing("a square")),
            ref squares if is_accidental => {
                squares.iter().copied().map(Contact::Accidental).collect()
            }
            [one, other] if is_unclear => vec![Contact::Unclear(one, other)],
            _ if is_unclear => return Err(Problem::syntax("`together` needs exactly two squares")),
            ref squares => squares.iter().copied().map(Contact::Deliberate).collect(),
        };
        Ok(contacts
            .into_iter()
            .map(|contact| Action::Event(Event::Touch(by, contact)))
            .collect())
    }

    /// The words alone cover the next touch. With squares, each of those pieces is adjusted.
    fn adjustments(&mut self) -> Result<Vec<Action<'a>>, Problem> {
        let by = self.player(self.mover());
        let squares = self.words.squares()?;
        let mut events = Vec::new();
        for &square in &squares {
            events.extend([
                Event::Adjust(by),
                Event::Touch(by, Contact::Deliberate(square)),
            ]);
        }
        if squares.is_empty() {
            events.push(Event::Adjust(by));
        }
        Ok(events.into_iter().map(Action::Event).collect())
    }

    fn own_step(
        &mut self,
        read: impl FnOnce(&mut Words<'a>) -> Result<Step, Problem>,
    ) -> Result<Event, Problem> {
        self.require_mover()?;
        self.words.take_anywhere(&["on"]);
        read(self.words).map(Event::Step)
    }

    /// A piece of the player who has just moved may be named, so that the arbiter can refuse it.
    fn release(&mut self) -> Result<Event, Problem> {
        self.words.take_anywhere(&["on"]);
        match (&self.words.squares()?[..], self.context.in_hand) {
            (&[from, to], _) | (&[to], Some(from)) => Ok(Event::Step(Step::Release { from, to })),
            _ => Err(Problem::syntax(
                "`release` needs two squares, or one after the piece has been touched",
            )),
        }
    }

    fn press(&mut self) -> Event {
        self.words.take_anywhere(&["clock"]);
        let hand = if self.words.take_anywhere(&["other-hand"]) {
            Hand::Other
        } else {
            Hand::Same
        };
        Event::Press(
            self.player(
                self.context
                    .has_just_played
                    .unwrap_or(self.game.next_to_press()),
            ),
            hand,
        )
    }

    fn claim(&mut self) -> Result<Action<'a>, Problem> {
        const GROUNDS: &str = "`threefold`, `fifty`, `illegal` or `flag`";
        let claimant = self.words.colour().or(self.by);
        let ground = self.words.required(GROUNDS)?;
        let claim = match &*ground.to_lowercase() {
            "threefold" | "repetition" => Claim::Threefold,
            "fifty" | "50" | "fifty-move" | "fifty-moves" => Claim::FiftyMoves,
            "illegal" | "touch-move" => {
                self.words.take(&["move"]);
                return Ok(Action::Event(Event::Complain));
            }
            "flag" => {
                let fallen = self.words.colour().or(claimant.map(Colour::opponent));
                return Ok(Action::Event(Event::Flag(
                    fallen.unwrap_or(self.whose_time_runs()),
                )));
            }
            _ => return Err(Problem::unexpected(ground, GROUNDS)),
        };
        self.words.take(&["repetition", "moves"]);
        let claimant = self.words.colour().or(claimant).unwrap_or(self.mover());
        Ok(match self.words.next() {
            Some(declared) => Action::ClaimBy(claimant, claim, declared),
            None => Action::Event(Event::Claim(claimant, claim, None)),
        })
    }

    fn found(&mut self) -> Result<Event, Problem> {
        if self.words.take(&["dark-corner"]) {
            Ok(Event::FoundCorner(Corner::Dark))
        } else if self.words.take(&["light-corner"]) {
            Ok(Event::FoundCorner(Corner::Light))
        } else {
            heading::board(
                self.words
                    .required("`dark-corner`, or how the pieces stood")?,
            )
            .map(Event::FoundSetUp)
        }
    }
}

/// Every move has a digit in it or is castling, and no verb is like that.
fn looks_like_moves(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
        || word.to_uppercase().starts_with("O-O")
}
