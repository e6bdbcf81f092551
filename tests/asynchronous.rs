//! Async hosts: on a multi-threaded executor, on a local one, and with futures that are dropped.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use embassy_futures::{block_on, yield_now};
use workflow_runtime::{AsyncMachine, Observation, Status, Task};

mod shared {
    workflow_runtime::include_workflow!("workflows/hearing.xml", async);
}

mod local {
    workflow_runtime::include_workflow!("workflows/hearing.xml", async(local));
}

const CALLS: [&str; 7] =
    ["notify", "gather", "create", "assign", "close task", "book", "close file"];

#[derive(Default)]
struct Office(Vec<&'static str>);

/// Not `Send`.
#[derive(Default)]
struct Board(Rc<RefCell<Vec<&'static str>>>);

impl Office {
    fn record(&mut self, call: &'static str) {
        self.0.push(call);
    }
}

impl Board {
    fn record(&mut self, call: &'static str) {
        self.0.borrow_mut().push(call);
    }
}

/// Each method yields once, and only then counts as done.
macro_rules! host {
    ($workflow:ident, $host:ty) => {
        host! {
            $workflow, $host,
            notify_parties() "notify" -> () = (),
            gather_evidence() "gather" -> () = (),
            create_task(Task<'_>) "create" -> i64 = 1,
            assign_task(i64, &str) "assign" -> bool = true,
            close_task(i64) "close task" -> () = (),
            call_duty_judge() "judge" -> () = (),
            book_room(i64) "book" -> () = (),
            arrange_video_call() "video" -> () = (),
            close_file() "close file" -> () = ()
        }
    };
    ($workflow:ident, $host:ty, $($method:ident($($parameter:ty),*) $call:literal -> $result:ty = $value:expr),*) => {
        impl $workflow::Host for $host {
            type Error = !;

            $(async fn $method(&mut self $(, _: $parameter)*) -> Result<$result, !> {
                yield_now().await;
                self.record($call);
                Ok($value)
            })*

            fn observe(&mut self, observation: Observation<'_, !>) {
                observation.trace();
            }
        }
    };
}
host!(shared, Office);
host!(local, Board);

const INPUT: shared::Input = shared::Input { case_id: 7, case_urgency: 3 };
const SCHEDULED: shared::Event = shared::Event::HearingScheduled { key: 7 };

/// Knows nothing of the workflow or the host, and still spawns them.
async fn spawn<W, H>(input: W::Input, event: W::Event, mut host: H) -> (Status, H)
where
    W: AsyncMachine<H, HostError = !, Event: Send>,
    H: Send + 'static,
{
    let mut instance = W::new(input);
    let task = tokio::spawn(async move {
        instance.run(&mut host).await.unwrap();
        instance.raise(event, &mut host).await.unwrap();
        (instance.status(), host)
    });
    task.await.unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn generic_code_spawns_an_instance() {
    let (status, office) = spawn::<shared::Instance, _>(INPUT, SCHEDULED, Office::default()).await;
    assert_eq!((status, office.0), (Status::Complete, CALLS.to_vec()));
}

#[test]
fn a_local_host_need_not_be_send() {
    let (mut case, mut board) =
        (local::Instance::new(local::Input { case_id: 7, case_urgency: 3 }), Board::default());
    block_on(case.run(&mut board)).unwrap();
    block_on(case.raise(local::Event::HearingScheduled { key: 7 }, &mut board)).unwrap();
    assert_eq!(*board.0.borrow(), CALLS);
}

/// Polls the future until it is ready or `polls` have been used up. Tells whether it was dropped.
fn poll_at_most(polls: &mut usize, future: impl Future) -> bool {
    let (mut future, mut context) = (pin!(future), Context::from_waker(Waker::noop()));
    while future.as_mut().poll(&mut context).is_pending() {
        *polls = polls.wrapping_sub(1);
        if *polls == 0 {
            return true;
        }
    }
    false
}

#[test]
fn a_future_dropped_at_any_await_repeats_only_the_call_in_flight() {
    for dropped_at in 1..=CALLS.len() {
        let (mut case, mut office, mut polls) =
            (shared::Instance::new(INPUT), Office::default(), dropped_at);
        for is_raise in [false, true] {
            let was_dropped = match is_raise {
                false => poll_at_most(&mut polls, case.run(&mut office)),
                true => poll_at_most(&mut polls, case.raise(SCHEDULED, &mut office)),
            };
            if was_dropped {
                assert_eq!((case.status(), office.0.len()), (Status::Parked, dropped_at - 1));
                block_on(case.retry(&mut office)).unwrap();
            }
        }
        assert_eq!((case.status(), office.0), (Status::Complete, CALLS.to_vec()));
    }
}

#[test]
fn observations_become_tracing_events() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).without_time();
    tracing::subscriber::with_default(
        subscriber.with_writer(log.reopen().unwrap()).finish(),
        || {
            block_on(shared::Instance::new(INPUT).run(&mut Office::default())).unwrap();
        },
    );
    let first = r#"DEBUG workflow: Open case -> Notify parties (transition 11) workflow="Hearing" activity="20""#;
    assert_eq!(std::fs::read_to_string(log).unwrap().lines().next(), Some(first));
}
