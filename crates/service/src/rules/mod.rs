//! `RulesService`. This module decides where each call runs; the others convert and delegate.

mod audit;
mod batch;
mod convert;
mod engines;
mod events;
mod explain;
mod legal_moves;
mod line;
mod notation;
mod perft;
mod status;
mod validate;
mod winnability;

use std::sync::Arc;

use strum::IntoEnumIterator;
use tokio::task::coop::consume_budget;
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Status, Streaming};

pub(crate) use self::batch::{EncodedBatch, EncodedResults};
use self::engines::Engines;
pub(crate) use self::legal_moves::Listing;
use crate::Limits;
use crate::fault::Fault;
use crate::limits::Limit;
use crate::served::rules_service_server::RulesService;
use crate::v1;
use crate::work::{Answers, BRIEF_PLIES, Held, Weight, Workers};

type RpcResult<T> = Result<Response<T>, Status>;

fn reply<T>(answer: Result<T, Fault>) -> RpcResult<T> {
    Ok(Response::new(answer?))
}

pub(crate) struct RulesHandler {
    workers: Arc<Workers>,
    limits: Arc<Limits>,
}

impl RulesHandler {
    pub fn new(workers: Arc<Workers>) -> Self {
        let limits = Arc::clone(&workers.limits);
        Self { workers, limits }
    }

    /// The bitboard engine answers in less time than it takes to reach another thread, unless the
    /// game is very long. The reference does not.
    async fn about_one_position<R: Send + 'static, T: Send + 'static>(
        &self,
        request: R,
        parts: fn(&R) -> (i32, &[String]),
        answer: fn(&R, &Limits) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (engine, moves) = parts(&request);
        if Engines::read(engine)? == Engines::Bitboard && moves.len() <= BRIEF_PLIES {
            return answer(&request, &self.limits);
        }
        let (plies, _moves) = (moves.len(), self.reserve(moves)?);
        let limits = Arc::clone(&self.limits);
        let work = move |_: &_| answer(&request, &limits);
        self.workers.on_game(plies, work).await
    }

    async fn list_moves(&self, request: v1::LegalMovesRequest) -> Result<Listing, Fault> {
        self.about_one_position(request, |it| (it.engine, &it.moves), legal_moves::answer)
            .await
    }

    fn reserve(&self, moves: &[String]) -> Result<Held, Fault> {
        self.workers.memory.reserve_list(moves, "moves")
    }
}

#[tonic::async_trait]
impl RulesService for RulesHandler {
    async fn legal_moves(
        self: Arc<Self>,
        request: Request<v1::LegalMovesRequest>,
    ) -> RpcResult<Listing> {
        reply(self.list_moves(request.into_inner()).await)
    }

    async fn batch_legal_moves(
        self: Arc<Self>,
        request: Request<EncodedBatch>,
    ) -> RpcResult<EncodedResults> {
        reply(batch::answer(request.into_inner(), &self.workers).await)
    }

    type StreamLegalMovesStream = BoxStream<v1::StreamLegalMovesResponse>;

    async fn stream_legal_moves(
        self: Arc<Self>,
        requests: Request<Streaming<v1::StreamLegalMovesRequest>>,
    ) -> RpcResult<Self::StreamLegalMovesStream> {
        use v1::stream_legal_moves_response::Result::{Answer, Error};

        let responses = requests.into_inner().then(move |item| {
            let handler = Arc::clone(&self);
            async move {
                // A caller who sends faster than this answers must not keep the thread.
                consume_budget().await;
                let answer = handler.list_moves(item?.request.unwrap_or_default()).await;
                let answer = answer.map(v1::LegalMovesResponse::from);
                let result = Some(answer.map_or_else(|fault| Error(fault.into()), Answer));
                Ok(v1::StreamLegalMovesResponse { result })
            }
        });
        Ok(Response::new(Box::pin(responses)))
    }

    async fn explain_move(
        self: Arc<Self>,
        request: Request<v1::ExplainMoveRequest>,
    ) -> RpcResult<v1::ExplainMoveResponse> {
        let request = request.into_inner();
        let answer = self.about_one_position(request, |it| (it.engine, &it.moves), explain::answer);
        reply(answer.await)
    }

    async fn validate_position(
        self: Arc<Self>,
        request: Request<v1::ValidatePositionRequest>,
    ) -> RpcResult<v1::ValidatePositionResponse> {
        reply(validate::answer(request.get_ref()))
    }

    async fn convert_notation(
        self: Arc<Self>,
        request: Request<v1::ConvertNotationRequest>,
    ) -> RpcResult<v1::ConvertNotationResponse> {
        let request = request.into_inner();
        let (plies, _moves) = (request.moves.len(), self.reserve(&request.moves)?);
        let work = move |stop: &_| notation::answer(&request, stop);
        reply(self.workers.on_game(plies, work).await)
    }

    async fn game_status(
        self: Arc<Self>,
        request: Request<v1::GameStatusRequest>,
    ) -> RpcResult<v1::GameStatusResponse> {
        let request = Arc::new(request.into_inner());
        let budget = winnability::budget(request.max_nodes, &self.limits)?;
        let (plies, _moves) = (request.moves.len(), self.reserve(&request.moves)?);
        let within = |budget| {
            let (request, limits) = (Arc::clone(&request), Arc::clone(&self.limits));
            move |stop: &_| status::answer(&request, budget, &limits, stop)
        };
        let first_budget = budget.min(status::BRIEF_BUDGET);
        let first = self.workers.on_game(plies, within(first_budget)).await?;
        if !first.undetermined || first_budget == budget {
            return Ok(Response::new(first));
        }
        reply(self.workers.heavy(within(budget)).await)
    }

    async fn rule_on_events(
        self: Arc<Self>,
        request: Request<v1::RuleOnEventsRequest>,
    ) -> RpcResult<v1::RuleOnEventsResponse> {
        let (request, limits) = (request.into_inner(), Arc::clone(&self.limits));
        let _events = (self.workers.memory).reserve_list(&request.events, "events")?;
        let work = move |stop: &_| events::answer(&request, &limits, stop);
        reply(self.workers.heavy(work).await)
    }

    async fn winnability(
        self: Arc<Self>,
        request: Request<v1::WinnabilityRequest>,
    ) -> RpcResult<v1::WinnabilityResponse> {
        let search = winnability::WinnabilityQuery::read(request.get_ref(), &self.limits)?;
        let moves = &request.get_ref().moves;
        let _moves = self.reserve(moves)?;
        if request.get_ref().quick {
            return reply(
                self.workers
                    .on_game(moves.len(), move |stop| search.run(stop))
                    .await,
            );
        }
        reply(self.workers.heavy(move |stop| search.run(stop)).await)
    }

    type AuditPgnStream = Answers<v1::AuditPgnResponse>;

    async fn audit_pgn(
        self: Arc<Self>,
        request: Request<v1::AuditPgnRequest>,
    ) -> RpcResult<Self::AuditPgnStream> {
        let games = audit::Audit::read(request.into_inner(), &self.limits)?;
        let work = move |outbox: &_| Ok(games.run(outbox)?);
        let answers = self.workers.stream(Weight::Heavy, audit::BACKLOG, work);
        reply(answers.await)
    }

    type PerftStream = Answers<v1::PerftResponse>;

    async fn perft(
        self: Arc<Self>,
        request: Request<v1::PerftRequest>,
    ) -> RpcResult<Self::PerftStream> {
        let count = perft::Count::read(request.get_ref(), Arc::clone(&self.limits))?;
        let work = move |outbox: &_| Ok(count.run(outbox)?);
        let answers = self.workers.stream(Weight::Heavy, perft::BACKLOG, work);
        reply(answers.await)
    }

    async fn get_limits(
        self: Arc<Self>,
        _: Request<v1::GetLimitsRequest>,
    ) -> RpcResult<v1::GetLimitsResponse> {
        let entry = |limit: Limit| (limit.name().to_owned(), self.limits.of(limit));
        Ok(Response::new(v1::GetLimitsResponse {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            limits: Limit::iter().map(entry).collect(),
        }))
    }
}
