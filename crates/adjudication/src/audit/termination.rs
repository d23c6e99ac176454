//! What a record says about why its game ended.
//!
//! PGN has no one place for that. Servers write a `Termination` tag, and tournament managers put
//! a phrase in the last comment. Annotators write comments too, so a comment counts only if its
//! last clause is made of nothing but the words that such phrases use.

use arbiter_notation::pgn::Game;
use arbiter_reference::Claim;
use arbiter_types::Colour;

/// A reason for which a game is said to have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stated {
    Checkmate,
    Resignation,
    FlagFall,
    Agreement,
    Stalemate,
    DeadPosition,
    Claim(Claim),
    FivefoldRepetition,
    SeventyFiveMoves,
    /// A decision that the board has no say in: an adjudication, a default, a lost connection.
    OffTheBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Termination {
    pub reason: Stated,
    /// The player who is said to have lost, resigned or run out of time.
    pub loser: Option<Colour>,
    pub source: StatedIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StatedIn {
    Tag,
    /// Lichess writes `Time forfeit` also when a player has left, and `Insufficient material` also
    /// when a player settles for a draw against one who cannot win.
    LichessTag,
    Comment,
    /// A comment that opens with an engine's score and depth, as a tournament manager's does.
    EngineComment,
}

/// The words that give a reason. Where a phrase has several, the first here decides.
const KEYWORDS: [(Stated, &str); 11] = [
    (
        Stated::OffTheBoard,
        "adjudication adjudicated abandoned abandonment aborted unterminated unplayed default \
         infraction illegal cheat death emergency left disconnects disconnection stalls stalled \
         crash crashed crashes tablebase tablebases syzygytb",
    ),
    (Stated::FlagFall, "time timeout outoftime flag flagged"),
    (Stated::Resignation, "resign resigns resigned resignation"),
    (Stated::Agreement, "agreement agreed"),
    (Stated::Stalemate, "stalemate"),
    (
        Stated::Checkmate,
        "mate mates checkmate checkmates checkmated",
    ),
    (Stated::DeadPosition, "insufficient dead"),
    (Stated::FivefoldRepetition, "fivefold 5fold"),
    (Stated::SeventyFiveMoves, "75 seventy seventyfive"),
    (Stated::Claim(Claim::Threefold), "repetition threefold"),
    (Stated::Claim(Claim::FiftyMoves), "50 fifty"),
];

/// The other words of such phrases.
const FILLERS: &str = "white black game the a an by on of to due and vs is has out ran s draw \
    drawn wins won loses lost forfeit forfeits rule move moves fold 3 5 three five mating \
    material position mutual makes connection detected";

const WINS: [&str; 4] = ["wins", "won", "mates", "checkmates"];

pub(super) fn read(game: &Game) -> Option<Termination> {
    let source = match game.tags.get("Site") {
        Some(site) if site.contains("lichess.org") => StatedIn::LichessTag,
        _ => StatedIn::Tag,
    };
    let tag = ["Termination", "TerminationDetails"]
        .into_iter()
        .find_map(|name| from_tag(game.tags.get(name)?))
        .map(|termination| Termination {
            source,
            ..termination
        });
    let mut comments = game.closing_comments.iter().rev();
    let comment = comments.find_map(|comment| from_comment(comment));
    // A comment is usually the more exact, but it does not undo a decision or a fallen flag.
    match [tag, comment].map(|termination| termination.map(|termination| termination.reason)) {
        [
            Some(Stated::FlagFall),
            Some(Stated::FlagFall | Stated::OffTheBoard),
        ] => comment,
        [Some(Stated::FlagFall | Stated::OffTheBoard), _] => tag,
        _ => comment.or(tag),
    }
}

fn from_tag(value: &str) -> Option<Termination> {
    if value.eq_ignore_ascii_case("normal") {
        return None;
    }
    let text = value.to_lowercase();
    // Whatever comes before the verb is a player's name, which may be any word.
    let how = text.rsplit_once(" won ").map_or(&*text, |(_, how)| how);
    from_words(&words(how), StatedIn::Tag)
}

fn from_comment(comment: &str) -> Option<Termination> {
    // Commands such as `[%clk 0:01:00]` and an engine's score come before the phrase, and a
    // colon or a bracket brings details after it.
    let clause = comment
        .rsplit([']', ','])
        .next()?
        .split([':', '('])
        .next()?
        .trim();
    if clause.is_empty() || clause.ends_with('?') {
        return None;
    }
    let text = clause.to_lowercase();
    let text = text.trim_start_matches(|c| "01/2- ".contains(c));
    let words = words(text);
    let is_known = |word: &&str| {
        has_word(FILLERS, word) || KEYWORDS.iter().any(|(_, list)| has_word(list, word))
    };
    let source = match comment.split_once(',') {
        Some((score, _)) if score.contains('/') => StatedIn::EngineComment,
        _ => StatedIn::Comment,
    };
    let termination = match words[..] {
        _ if words.iter().all(is_known) => from_words(&words, source)?,
        // Internet Chess Servers name the player and not the colour.
        [_, "resigns"] | [_, "forfeits", "on", "time"] => from_words(&words[1..], source)?,
        _ => return None,
    };
    is_explicit(termination.reason, &words).then_some(termination)
}

/// An annotator's "mate", "move 50" or "a dead draw" says nothing about how the game ended.
fn is_explicit(reason: Stated, words: &[&str]) -> bool {
    let is_said = |list| words.iter().any(|word| has_word(list, word));
    match reason {
        Stated::OffTheBoard | Stated::Resignation => true,
        Stated::FlagFall => is_said("on out forfeit timeout by"),
        Stated::Checkmate => is_said("white black") && is_said("mates checkmates checkmated by"),
        Stated::DeadPosition => is_said("material by") && !is_said("white black"),
        Stated::Agreement | Stated::Stalemate => is_said("draw drawn"),
        Stated::Claim(_) | Stated::FivefoldRepetition | Stated::SeventyFiveMoves => {
            is_said("draw drawn rule fold threefold fivefold")
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect()
}

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn from_words(words: &[&str], source: StatedIn) -> Option<Termination> {
    let is_said = |list| words.iter().any(|word| has_word(list, word));
    let reason = match KEYWORDS.iter().find(|(_, list)| is_said(list)) {
        Some((Stated::Claim(Claim::Threefold), _)) if is_said("5 five") => {
            Stated::FivefoldRepetition
        }
        Some(&(reason, _)) => reason,
        None if is_said("forfeit forfeits") => Stated::OffTheBoard,
        None => return None,
    };
    let loser = Colour::ALL.into_iter().find_map(|colour| match words {
        [subject, verb, ..] if *subject == colour.name() && WINS.contains(verb) => {
            Some(colour.opponent())
        }
        [subject, ..] if *subject == colour.name() => Some(colour),
        _ => None,
    });
    let names_a_loser = matches!(
        reason,
        Stated::Checkmate | Stated::Resignation | Stated::FlagFall
    );
    Some(Termination {
        reason,
        loser: loser.filter(|_| names_a_loser),
        source,
    })
}

#[cfg(test)]
mod tests {
    use Colour::{Black, White};

    use super::*;

    fn gist(termination: Option<Termination>) -> Option<(Stated, Option<Colour>)> {
        termination.map(|termination| (termination.reason, termination.loser))
    }

    #[test]
    fn tags_are_read_whatever_the_players_are_called() {
        for (value, reason) in [
            ("Time forfeit", Stated::FlagFall),
            ("time_flag_50 won by resignation", Stated::Resignation),
            ("White won on time", Stated::FlagFall),
            ("resigner won by checkmate", Stated::Checkmate),
            ("ann won - game abandoned", Stated::OffTheBoard),
            (
                "Game drawn by timeout vs insufficient material",
                Stated::FlagFall,
            ),
            ("Game drawn by insufficient material", Stated::DeadPosition),
            (
                "Game drawn by 50-move rule",
                Stated::Claim(Claim::FiftyMoves),
            ),
            ("Game drawn by repetition", Stated::Claim(Claim::Threefold)),
            ("5-fold repetition", Stated::FivefoldRepetition),
            ("Game drawn by agreement", Stated::Agreement),
            ("Rules infraction", Stated::OffTheBoard),
            ("stalled connection", Stated::OffTheBoard),
            ("forfeit", Stated::OffTheBoard),
        ] {
            assert_eq!(gist(from_tag(value)), Some((reason, None)), "{value}");
        }
        assert_eq!(from_tag("Normal"), None);
    }

    #[test]
    fn the_phrases_of_programs_are_read() {
        for (comment, reason, loser) in [
            ("+M1/9 0.1s, White mates", Stated::Checkmate, Some(Black)),
            (
                "0.00/31 4s, Draw by 3-fold repetition",
                Stated::Claim(Claim::Threefold),
                None,
            ),
            (
                "0.00/9 1s, Draw by fifty moves rule",
                Stated::Claim(Claim::FiftyMoves),
                None,
            ),
            (
                "Draw by insufficient mating material",
                Stated::DeadPosition,
                None,
            ),
            ("Draw by adjudication: SyzygyTB", Stated::OffTheBoard, None),
            (
                "Black makes an illegal move: e7e4",
                Stated::OffTheBoard,
                None,
            ),
            ("White's connection stalls", Stated::OffTheBoard, None),
            ("Black loses on time", Stated::FlagFall, Some(Black)),
            (
                "White loses on time (12ms overrun)",
                Stated::FlagFall,
                Some(White),
            ),
            (
                "[%clk 0:00:01] Black wins on time.",
                Stated::FlagFall,
                Some(White),
            ),
            (" 1-0 Black resigns. ", Stated::Resignation, Some(Black)),
            (" Black left the game. ", Stated::OffTheBoard, None),
            (
                "Draw by time and insufficient material.",
                Stated::FlagFall,
                None,
            ),
            ("Guest42 forfeits on time", Stated::FlagFall, None),
        ] {
            assert_eq!(
                gist(from_comment(comment)),
                Some((reason, loser)),
                "{comment}"
            );
        }
    }

    #[test]
    fn the_remarks_of_annotators_are_not() {
        for comment in [
            "Time control.",
            "White could have claimed a draw by repetition",
            "Draw by repetition?",
            "mate",
            "White mates in 3",
            "White is out of moves",
            "a dead draw",
            "move 50",
            "0.50/5 3",
            "White has time",
            "White has mate",
            "Black has insufficient material",
            "Black resigned too early",
            "[%clk 0:00:50]",
            "+0.50/50 75s",
        ] {
            assert_eq!(from_comment(comment), None, "{comment}");
        }
    }
}
