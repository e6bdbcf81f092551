//! The example service, over HTTP.

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::processes::Process;
use crate::rig::Rig;

#[path = "../../examples/hearing_service.rs"]
mod example;

on_each_database! {
    cases_are_finished_after_a_kill,
}

#[test]
#[ignore = "a child process of another test"]
fn service() {
    if std::env::var_os("HEARING_DATABASE").is_some() {
        example::main().unwrap();
    }
}

struct Service {
    process: Process,
    address: String,
}

impl Service {
    async fn start(rig: &Rig) -> Self {
        let variables =
            [("HEARING_DATABASE", rig.url.as_str()), ("HEARING_ADDRESS", "127.0.0.1:0")];
        let mut process = Process::spawn("service::service", &variables);
        Self { address: process.read_until("listening on http://").await, process }
    }

    /// Returns the status and the body.
    async fn request(&self, target: &str, body: &str) -> (u16, Value) {
        let mut stream = TcpStream::connect(&self.address).await.unwrap();
        let request = format!(
            "{target} HTTP/1.1\r\nhost: {}\r\nconnection: close\r\n\
            content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            self.address,
            body.len(),
        );
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).await.unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        (status, serde_json::from_str(body).unwrap_or_else(|_| body.into()))
    }

    async fn schedule(&self, case: i64) -> Value {
        self.request(&format!("POST /cases/{case}/scheduled"), "").await.1["outcome"].take()
    }
}

async fn cases_are_finished_after_a_kill(rig: &Rig) {
    let service = Service::start(rig).await;
    for (case, urgency, status) in [(7, 3, 201), (8, 5, 201), (7, 3, 200)] {
        let body = json!({ "urgency": urgency }).to_string();
        let response = service.request(&format!("PUT /cases/{case}"), &body).await;
        assert_eq!((response.0, &response.1["state"]), (status, &json!("waiting")));
    }
    assert_eq!(service.schedule(9).await, "kept");
    service.process.kill().await;

    let service = Service::start(rig).await;
    let (_, case) = service.request("GET /cases/7", "").await;
    assert_eq!(case["tasks"], json!(["Schedule the hearing for case 7"]));
    assert_eq!(service.schedule(7).await, "delivered");
    assert_eq!(service.schedule(7).await, "duplicate");
    assert_eq!(service.schedule(8).await, "delivered");
    service.request("PUT /cases/9", r#"{"urgency": 1}"#).await;

    for (id, call) in [(7, "book_room"), (8, "call_duty_judge"), (9, "arrange_video_call")] {
        let (_, case) = service.request(&format!("GET /cases/{id}"), "").await;
        assert_eq!((&case["state"], &case["tasks"]), (&json!("complete"), &json!([])));
        assert_eq!(case["history"].to_string().matches(call).count(), 1, "{case:#}");
    }
    assert_eq!(service.request("GET /cases/1", "").await.0, 404);
}
