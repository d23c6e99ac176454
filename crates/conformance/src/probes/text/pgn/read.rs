//! Classing a text as PGN. This shares nothing with Arbiter's lenient reader, which it judges.

use arbiter_types::{Colour, Move, Rules, Setup, Variant};

use super::layout;
use super::lexer::{Sort, Token, tokens};
use super::tags::{START_TAGS, Tags, are_kept, says_nothing, tag_features};

use crate::generate::Case;
use crate::probes::moves::SEVENTY_FIVE_MOVES;
use crate::probes::text::feature::Feature::{self, *};
use crate::probes::text::feature::{Duty, FeatureSet, Reading, present};
use crate::probes::text::uci::is_spelling_of;
use crate::probes::text::{fen, san};

/// Variations any deeper are not judged, so that the stack holds.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub tags: Tags,
    /// The start and the main line.
    pub case: Case,
}

impl Game {
    /// Whether a subject has read these games, and let no tag stray from one into another.
    pub fn are_read(games: &[Self], read: &[crate::PgnGame]) -> bool {
        let is_read = |(game, read): (&Self, &crate::PgnGame)| {
            let Case { moves, variant, .. } = &game.case;
            let has_strayed = |(name, value): (&String, &String)| {
                !(game.tags.contains_key(name)
                    || says_nothing(value)
                    || name == "Result"
                    || START_TAGS.contains(&&**name))
                    && games
                        .iter()
                        .any(|other| other.tags.get(name) == Some(value))
            };
            let are_right =
                |kept: &Tags| are_kept(&game.tags, kept) && !kept.iter().any(has_strayed);
            moves.len() == read.moves.len()
                && (moves.iter().zip(&read.moves))
                    .all(|(&it, text)| is_spelling_of(text, it, *variant))
                && read.tags.as_ref().is_none_or(are_right)
        };
        games.len() == read.len() && games.iter().zip(read).all(is_read)
    }
}

pub(crate) fn read<R: Rules>(text: &str, variant: Variant) -> Reading<Vec<Game>> {
    let tokens = tokens(text);
    let mut parser = Parser::new(&tokens, variant, None);
    let games = parser.games::<R>();
    let flaw = games.as_ref().err().copied();
    Reading {
        features: parser.features | layout::features(text, &tokens) | FeatureSet::from_iter(flaw),
        meaning: games.ok(),
    }
}

/// Each word that stands for a move, up to the first that is none, with the game before it.
pub(crate) fn steps(text: &str, variant: Variant) -> Vec<(Case, String)> {
    let tokens = tokens(text);
    let mut parser = Parser::new(&tokens, variant, Some(Vec::new()));
    drop(parser.games::<arbiter_reference::Position>());
    parser.steps.unwrap_or_default()
}

struct Parser<'a> {
    /// Those still to come, from last to first.
    tokens: Vec<Token<'a>>,
    variant: Variant,
    features: FeatureSet,
    steps: Option<Vec<(Case, String)>>,
}

impl<'a> Parser<'a> {
    fn new(tokens: &[Token<'a>], variant: Variant, steps: Option<Vec<(Case, String)>>) -> Self {
        let unescaped = tokens.iter().rev().filter(|it| it.sort != Sort::EscapeLine);
        Self {
            tokens: unescaped.copied().collect(),
            variant,
            features: PgnGame.into(),
            steps,
        }
    }

    fn next_sort(&self) -> Sort {
        self.tokens.last().map_or(Sort::End, |token| token.sort)
    }

    fn take(&mut self, sort: Sort) -> Option<Token<'a>> {
        self.tokens.pop_if(|token| token.sort == sort)
    }

    fn games<R: Rules>(&mut self) -> Result<Vec<Game>, Feature> {
        let mut games = Vec::new();
        while self.next_sort() != Sort::End {
            self.features |= present([(PgnSeveralGames, !games.is_empty())]);
            games.push(self.game::<R>()?);
        }
        if games.is_empty() {
            Err(PgnEmpty)
        } else {
            Ok(games)
        }
    }

    fn game<R: Rules>(&mut self) -> Result<Game, Feature> {
        let mut tags = self.tags()?;
        let mut case = Case::new(self.start(&tags)?, self.variant);
        let mut line = vec![R::from_setup(&case.setup).or(Err(PgnMalformed))?];
        self.line(&mut case, &mut line, 0)?;
        let last = &line[line.len() - 1];
        let marker = self.take(Sort::Marker).map(|token| token.text);
        match (marker, self.next_sort()) {
            // Readers differ on whether a marker alone is a game.
            (Some(_), _) if tags.is_empty() && case.moves.is_empty() => return Err(PgnEmpty),
            (Some(_), _) => {}
            (None, Sort::End | Sort::OpenTag) if !case.moves.is_empty() => {}
            (None, Sort::End) if !tags.is_empty() => {}
            (None, Sort::End | Sort::OpenTag) if self.features.contains(PgnCommentBeforeMoves) => {
                return Err(PgnCommentOutsideMoves);
            }
            _ => return Err(PgnMalformed),
        }
        let is_wrong = |marker: &str| {
            tags.get("Result").is_some_and(|tag| tag != marker)
                || (marker != "*" && forced_result(last).is_some_and(|forced| forced != marker))
        };
        self.features |= present([
            (PgnNoTermination, marker.is_none()),
            (PgnWrongResult, marker.is_some_and(is_wrong)),
            (PgnResult, marker.is_some_and(|marker| marker != "*")),
            (PgnNoMoves, case.moves.is_empty()),
            (PgnNoTags, tags.is_empty()),
        ]);
        // A reader may take either for the result, or see it on the board.
        if marker.is_none_or(is_wrong) || forced_result(last).is_some_and(|it| Some(it) != marker) {
            tags.remove("Result");
        }
        Ok(Game { tags, case })
    }

    fn tags(&mut self) -> Result<Tags, Feature> {
        let mut tags = Tags::new();
        while self.take(Sort::OpenTag).is_some() {
            let parts = [Sort::Symbol, Sort::String, Sort::CloseTag].map(|sort| self.take(sort));
            let [Some(name), Some(value), Some(_)] = parts else {
                return Err(PgnMalformed);
            };
            let (name, value) = (name.text, value.unescaped());
            let is_like = |other: &str| other.eq_ignore_ascii_case(name);
            if name.contains(|it: char| !it.is_alphanumeric() && it != '_')
                || tags.keys().any(|other| is_like(other))
                || START_TAGS
                    .iter()
                    .any(|&other| other != name && is_like(other))
                || (name == "Result" && !["1-0", "0-1", "1/2-1/2", "*"].contains(&&*value))
            {
                return Err(PgnMalformed);
            }
            let is_early = tags.is_empty() && name != "Event";
            self.features |= tag_features(name, &value) | present([(PgnTagOrder, is_early)]);
            tags.insert(name.to_owned(), value);
        }
        Ok(tags)
    }

    fn start(&mut self, tags: &Tags) -> Result<Setup, Feature> {
        let tag = |name: &str| tags.get(name).map(String::as_str);
        let is_chess960 = self.variant.is_chess960();
        self.features |= present([
            (PgnChess960, is_chess960),
            (
                PgnOtherVariant,
                tag("Variant") != is_chess960.then_some("Chess960"),
            ),
        ]);
        let Some(text) = tag("FEN") else {
            return (tag("SetUp") != Some("1"))
                .then(Setup::standard)
                .ok_or(PgnMalformed);
        };
        let reading = fen::read(text, self.variant);
        let is_doubtful = ReadFenImpossibleCastling | ReadFenImpossibleEnPassant;
        if tag("SetUp").is_some_and(|it| it != "1") || !reading.features.is_disjoint(is_doubtful) {
            return Err(PgnMalformed);
        }
        let is_loose = reading.duty() != Duty::Read;
        let setup = reading.meaning.ok_or(PgnMalformed)?.setup;
        self.features |= present([
            (PgnNoSetUpTag, tag("SetUp").is_none()),
            (PgnLooseSetUp, is_loose),
            (PgnBlackFirst, setup.side_to_move == Colour::Black),
            (PgnSetUpMoveNumber, setup.fullmove_number > 1),
            (PgnSetUp, true),
        ]);
        Ok(setup)
    }

    /// Reads moves and annotations, up to whatever is neither. `line` has the case's positions.
    fn line<R: Rules>(
        &mut self,
        case: &mut Case,
        line: &mut Vec<R>,
        depth: usize,
    ) -> Result<(), Feature> {
        let (first_ply, mut is_numbered) = (case.moves.len(), false);
        let closers = [Sort::End, Sort::Marker, Sort::OpenTag, Sort::CloseVariation];
        while let Some(token) = self.tokens.pop_if(|it| !closers.contains(&it.sort)) {
            let (position, is_first) = (&line[line.len() - 1], case.moves.len() == first_ply);
            let is_white = position.side_to_move() == Colour::White;
            match token.sort {
                Sort::Integer => {
                    let periods = self.take(Sort::Periods).map_or(0, |it| it.text.len());
                    let is_right = token.text == position.fullmove_number().to_string();
                    let is_one_again = token.text == "1" && !is_right && !is_first && depth == 0;
                    self.features |= present([
                        // It may be meant to begin another game, after one with no result.
                        (PgnMalformed, is_one_again),
                        // `0` and `00` may be meant for castling or a null move.
                        (PgnMalformed, token.text.starts_with('0')),
                        (PgnWrongMoveNumber, !is_right),
                        (PgnStrayAnnotation, is_numbered),
                        (PgnNumberPeriods, periods != if is_white { 1 } else { 3 }),
                        (PgnBlackMoveNumber, !is_white && !is_first),
                    ]);
                    is_numbered = true;
                }
                Sort::Symbol => {
                    let needs_number = (is_white || is_first) && !is_numbered;
                    self.features |= present([(PgnNoMoveNumber, needs_number)]);
                    let played = self.word(token.text, case, line, depth)?;
                    line.push(position.after(played));
                    case.moves.push(played);
                    is_numbered = false;
                }
                Sort::OpenVariation if !is_first && depth < MAX_DEPTH => {
                    let (mut case, mut line) = (case.clone(), line[..line.len() - 1].to_vec());
                    case.moves.pop();
                    self.features |= present([(PgnNestedVariation, depth > 0)]) | PgnVariation;
                    self.line(&mut case, &mut line, depth + 1)?;
                    self.take(Sort::CloseVariation).ok_or(PgnMalformed)?;
                }
                Sort::Nag => {
                    let is_stray = is_first || token.text[1..].parse::<u8>().is_err();
                    self.features |= present([(PgnStrayAnnotation, is_stray)]) | PgnNag;
                }
                _ if token.is_comment() => {
                    self.features |= present([
                        (PgnCommentBeforeMoves, is_first && !is_numbered),
                        (PgnCommentInVariation, depth > 0),
                    ]);
                }
                Sort::Suffix | Sort::Periods => {}
                _ => return Err(PgnMalformed),
            }
        }
        let is_empty = depth > 0 && case.moves.len() == first_ply;
        self.features |= present([(PgnStrayAnnotation, is_numbered || is_empty)]);
        Ok(())
    }

    fn word<R: Rules>(
        &mut self,
        word: &str,
        case: &Case,
        line: &[R],
        depth: usize,
    ) -> Result<Move, Feature> {
        let (position, earlier) = line.split_last().expect("a line has a position");
        if let Some(steps) = &mut self.steps {
            steps.push((case.clone(), word.to_owned()));
        }
        let is_over = position.has_insufficient_material()
            || position.halfmove_clock() >= SEVENTY_FIVE_MOVES
            || position.occurrences(earlier) >= 5;
        self.features |= present([(PgnMovesAfterTheEnd, is_over)]);
        let reading = san::read(position, &position.legal_moves(), word);
        if let Some(played) = reading.meaning {
            self.features |= reading.features - ReadSanMove;
            return Ok(played);
        }
        let count = |sort| self.tokens.iter().filter(|it| it.sort == sort).count();
        let is_alone = !self.features.contains(PgnSeveralGames)
            && count(Sort::Marker) == 1
            && count(Sort::OpenTag) + count(Sort::Junk) == 0;
        // Readers that pick moves out of the text do not see one in a word such as `e9`.
        Err(match reading.duty() {
            Duty::Survive => PgnMalformed,
            _ if reading.features.contains(ReadSanOffTheBoard) || is_over => PgnMalformed,
            _ if depth == 0 && is_alone => PgnIllegalMove,
            _ => PgnIllegalAside,
        })
    }
}

/// The result that stands on the board, if the game has ended there.
pub(crate) fn forced_result(position: &impl Rules) -> Option<&'static str> {
    match position.side_to_move() {
        Colour::White if position.is_checkmate() => Some("0-1"),
        Colour::Black if position.is_checkmate() => Some("1-0"),
        _ if position.is_stalemate() || position.has_insufficient_material() => Some("1/2-1/2"),
        _ => (position.halfmove_clock() >= SEVENTY_FIVE_MOVES).then_some("1/2-1/2"),
    }
}
