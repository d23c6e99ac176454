//! Finding out what an engine can be asked.

use std::thread;

use arbiter_protocol::{Request, SubjectError, Support};
use arbiter_types::START_FEN;

use super::commands::{DEPTH, FEN};
use super::discover_perft::{PerftFinder, Reach};
use super::discover_play::{Playing, discover_play};
use super::discovery::Discovery;
use super::dump::BoardDump;
use super::engine::{Engine, Method};
use super::multipv::MultiPv;
use super::running::{Access, Identity};
use crate::Launch;

/// Finds how the engine plays, and the way of showing its moves that tells most: a divide, then a
/// bare total, then a search.
pub(crate) fn discover(launch: &Launch) -> Result<Engine, SubjectError> {
    check_templates(launch)?;
    let mut discovery = Discovery::new(launch);
    let identity = match discovery.running() {
        Ok(running) => Some(running.identity.clone()),
        // Given its commands, a program needs only a console.
        Err(_) if launch.settings.has_templates() && launch.settings.options.is_empty() => None,
        Err(error) => return Err(error),
    };
    let speaks_uci = identity.is_some();
    let identity = identity.unwrap_or_default();

    let mut finder = PerftFinder::new(&mut discovery);
    // Both spend most of their time waiting to see whether an answer comes.
    let (perft, playing) = thread::scope(|scope| {
        let playing = scope.spawn(|| match speaks_uci {
            true => discover_play(launch),
            false => Ok(Err("it does not answer `uci`".to_owned())),
        });
        (finder.find(speaks_uci), playing.join())
    });
    let mut playing = playing.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let (perft, no_perft) = (perft?, finder.likeliest_cause());
    if perft.is_none() && launch.settings.has_templates() {
        return Err(launch.unusable(&format!(
            "gave no perft for the commands that it was given: {}.\n\
             Correct --perft-command or --position-command. --log FILE shows the conversation.",
            no_perft.as_deref().unwrap_or("it printed nothing")
        )));
    }
    if perft.is_none() && playing.is_err() {
        playing = discovery.play_patiently()?;
    }

    let played = playing.as_ref().ok();
    let mut fen_import = played.map_or(Support::Offered, |playing| playing.fen_import);
    let method = match perft {
        Some((mut perft, reach)) => {
            let plays = |can: fn(&Playing) -> bool| played.is_some_and(can);
            // What its search can do and its perft cannot is a limit of the perft, and no fault.
            perft.takes_moves &= reach != Reach::Fens || !plays(|it| it.follows_moves);
            if reach == Reach::Games {
                perft.fen_import = Support::Absent;
                fen_import = played.map_or(Support::Absent, |playing| playing.fen_import);
            } else if perft.is_plain_uci() {
                fen_import = Support::Offered;
                discovery.reach_by(Access::default());
                perft.dump = BoardDump::discover(&mut discovery)?;
            }
            Some(Method::Perft(perft))
        }
        None => try_multipv(&mut discovery, &identity, fen_import)?.map(Method::MultiPv),
    };
    if let (None, Err(no_move)) = (&method, &playing) {
        return Err(reveals_nothing(launch, no_move, no_perft));
    }
    Ok(Engine {
        identity,
        method,
        no_perft,
        player: playing.ok().map(|playing| playing.player),
        fen_import,
    })
}

fn check_templates(launch: &Launch) -> Result<(), SubjectError> {
    let lacks = |template: &Option<String>, blank| {
        (template.as_ref()).is_some_and(|template| !template.contains(blank))
    };
    let problem = if lacks(&launch.settings.perft_command, DEPTH) {
        "--perft-command needs {depth}, as in 'divide {depth}'"
    } else if lacks(&launch.settings.position_command, FEN) {
        "--position-command needs {fen}, as in 'setboard {fen}'"
    } else {
        return Ok(());
    };
    Err(SubjectError::new(problem))
}

fn try_multipv(
    discovery: &mut Discovery<'_>,
    identity: &Identity,
    fen_import: Support,
) -> Result<Option<MultiPv>, SubjectError> {
    let launch = discovery.launch;
    let Some(search) = MultiPv::offered_by(identity).filter(|_| !launch.settings.sets("MultiPV"))
    else {
        return Ok(None);
    };
    discovery.reach_by(Access::default());
    let request = Request::new(START_FEN);
    match search.ask(
        discovery.running()?,
        &request,
        fen_import,
        launch.hang_timeout,
    ) {
        // An engine that shows only its better moves is not showing its move generator.
        Ok(reply) => Ok((reply.legal.is_some_and(|moves| moves.len() >= 20)).then_some(search)),
        Err(silence) => discovery.abandon(silence).map(|_| None),
    }
}

fn reveals_nothing(launch: &Launch, no_move: &str, no_perft: Option<String>) -> SubjectError {
    let no_perft = no_perft.map_or(String::new(), |cause| format!("\nAs for perft, {cause}."));
    launch.unusable(&format!(
        "speaks UCI but does not reveal its moves: {no_move}{no_perft}\n\
         If it needs a file or a command first, use --option or --init. Otherwise make it answer \
         `go` with `bestmove`, or `go perft N` with lines like `e2e4: 20`."
    ))
}
