//! Takes `hearing.xml` cases over HTTP. Kill it while they wait, start it again, and they go on.
//!
//! ```text
//! cargo run -p workflow-store --example hearing_service
//! curl -X PUT 127.0.0.1:3000/cases/7 --json '{"urgency": 3}'
//! curl -X POST 127.0.0.1:3000/cases/7/scheduled
//! curl 127.0.0.1:3000/cases/7
//! ```
//!
//! `HEARING_DATABASE` replaces the file `hearings.db` with another, or with a `postgres://` URL.
//! `HEARING_ADDRESS` replaces the address.

use std::env;
use std::time::Duration;

use axum::Router;
use axum::extract::{Json, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{post, put};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use workflow_runtime::Task;
use workflow_store::{Error, Record, Store, Tx, sqlx};

mod hearing {
    workflow_runtime::include_workflow!("examples/hearing.xml", async, serde);
}

/// Serves until it is killed.
#[tokio::main]
pub async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let database = env::var("HEARING_DATABASE").unwrap_or_else(|_| "hearings.db".into());
    let address = env::var("HEARING_ADDRESS").unwrap_or_else(|_| "127.0.0.1:3000".into());

    let store = Store::builder().register::<hearing::Instance, _>(Office).open(&database).await?;
    for instance in store.stranded() {
        eprintln!("cannot run {instance}");
    }
    sqlx::query("CREATE TABLE IF NOT EXISTS open_tasks (id BIGINT PRIMARY KEY, subject TEXT)")
        .execute(store.pool())
        .await?;
    tokio::spawn(store.worker());

    let routes = Router::new()
        .route("/cases/{id}", put(open_case).get(show_case))
        .route("/cases/{id}/scheduled", post(hearing_scheduled))
        .with_state(store);
    let listener = TcpListener::bind(address).await?;
    println!("listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, routes).await?)
}

/// The host. Its tasks commit with the step; its messages stand for calls to other systems.
struct Office(Tx);

impl Office {
    fn send(&self, message: &str) -> Result<(), Error> {
        println!("{message} (idempotency key {})", self.0.call_key());
        Ok(())
    }
}

impl hearing::Host for Office {
    type Error = Error;

    async fn notify_parties(&mut self) -> Result<(), Error> {
        self.send("notifying the parties")
    }

    async fn gather_evidence(&mut self) -> Result<(), Error> {
        self.send("gathering evidence")
    }

    async fn call_duty_judge(&mut self) -> Result<(), Error> {
        self.send("calling the duty judge")
    }

    async fn book_room(&mut self, case_id: i64) -> Result<(), Error> {
        self.send(&format!("booking a room for case {case_id}"))
    }

    async fn arrange_video_call(&mut self) -> Result<(), Error> {
        self.send("arranging a video call")
    }

    async fn close_file(&mut self) -> Result<(), Error> {
        self.send("closing the file")
    }

    async fn create_task(&mut self, task: Task<'_>) -> Result<i64, Error> {
        // A case has one task, so the instance's id serves as its id.
        let id = self.0.instance().0;
        let insert = sqlx::query("INSERT INTO open_tasks (id, subject) VALUES ($1, $2)");
        self.0.execute(insert.bind(id).bind(task.subject.to_string())).await?;
        Ok(id)
    }

    async fn assign_task(&mut self, task_id: i64, target: &str) -> Result<bool, Error> {
        self.send(&format!("putting task {task_id} into the queue {target}"))?;
        Ok(true)
    }

    async fn close_task(&mut self, task_id: i64) -> Result<(), Error> {
        self.0.execute(sqlx::query("DELETE FROM open_tasks WHERE id = $1").bind(task_id)).await?;
        Ok(())
    }

    fn is_transient(&self, error: &Error) -> bool {
        error.is_transient()
    }
}

#[derive(Deserialize)]
struct NewCase {
    urgency: i32,
}

async fn open_case(
    State(store): State<Store>,
    Path(case_id): Path<i64>,
    Json(case): Json<NewCase>,
) -> Result<Response, Failure> {
    let input = hearing::Input { case_id, case_urgency: case.urgency };
    let started = store.start::<hearing::Instance>(input).key(case_id.to_string()).await?;
    let status = if started.is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, describe(&store, &started.instance).await?).into_response())
}

async fn show_case(State(store): State<Store>, Path(id): Path<i64>) -> Result<Response, Failure> {
    Ok(match store.find::<hearing::Instance>(&id.to_string()).await? {
        Some(case) => describe(&store, &case).await?.into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such case\n").into_response(),
    })
}

/// A webhook, which may come twice, and before the case does.
async fn hearing_scheduled(
    State(store): State<Store>,
    Path(key): Path<i64>,
) -> Result<Json<Value>, Failure> {
    let outcome = store
        .raise(hearing::Event::HearingScheduled { key })
        .id(key.to_string())
        .keep_for(Duration::from_hours(24))
        .await?;
    Ok(Json(json!({ "outcome": outcome.to_string() })))
}

async fn describe(store: &Store, case: &Record) -> Result<Json<Value>, Error> {
    let tasks: Vec<String> = sqlx::query_scalar("SELECT subject FROM open_tasks WHERE id = $1")
        .bind(case.id.0)
        .fetch_all(store.pool())
        .await?;
    let history: Vec<_> = store.history(case.id).await?.iter().map(ToString::to_string).collect();
    Ok(Json(
        json!({ "state": case.state, "error": case.error, "tasks": tasks, "history": history }),
    ))
}

/// Is logged, and gives status 500.
struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        eprintln!("{}", self.0);
        StatusCode::INTERNAL_SERVER_ERROR.into_response()
    }
}
