//! Timeouts, backoff, and which branches are retried.

use std::time::Duration;

use workflow_store::{Backoff, Outcome, State, Store};

use crate::clerk::{Act, deal, order, survey};
use crate::rig::{HOUR, MINUTE, Rig, SECOND, delivered, payment, two_sites};

on_each_database! {
    a_call_that_hangs_is_dropped_and_retried,
    transient_failures_back_off_and_give_up,
    the_backoff_starts_afresh_for_each_call,
    a_lasting_failure_is_not_retried_and_stops_no_other_retry,
    a_retry_gives_each_branch_an_attempt,
    each_occurrence_has_its_own_failure,
    each_branch_has_its_own_retries,
    an_interrupt_that_fails_where_the_instance_was_parked_is_delivered,
    a_step_that_has_timed_out_leaves_the_other_branches_to_the_next,
    an_event_held_during_a_retry_comes_before_the_deadline,
}

async fn a_call_that_hangs_is_dropped_and_retried(rig: &Rig) {
    let id = rig.order(7).await;
    rig.world.on("charge 7", Act::Hang);
    let impatient = rig.reopen(|builder| builder.step_timeout(2 * SECOND)).await;
    assert_eq!(delivered(impatient.raise(payment(7)).await), [(id, State::Parked)]);
    rig.assert_history_has(id, "`charge` was dropped when the step had taken 2s").await;
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["reserve 7", "charge 7", "ship 7"]);
}

async fn transient_failures_back_off_and_give_up(rig: &Rig) {
    let backoff = Backoff { first: SECOND, longest: 3 * SECOND, retries: 3 };
    let store = rig.reopen(|builder| builder.backoff(backoff)).await;
    for _ in 0..5 {
        rig.world.on("reserve 7", Act::FailForNow);
    }
    let id =
        store.start::<order::Instance>(order::Input { order_id: 7 }).await.unwrap().instance.id;
    for pause in [1, 2, 3].map(Duration::from_secs) {
        assert_eq!(rig.get(id).await.due_at, Some(store.now() + pause));
        assert_eq!(store.run_due().await.unwrap(), 0);
        rig.pass(pause);
        assert_eq!(store.run_due().await.unwrap(), 1);
    }
    assert_eq!(rig.get(id).await.due_at, None);
    rig.assert_history_has(id, "gave up after 3 retries").await;

    assert_eq!(store.retry(id).await.unwrap().due_at, Some(store.now() + SECOND));
    rig.pass(SECOND);
    store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["reserve 7"]);
    let keys = rig.world.keys("reserve 7");
    assert_eq!(keys, [keys[0]; 6]);
}

async fn the_backoff_starts_afresh_for_each_call(rig: &Rig) {
    let id = rig.order(7).await;
    for call in ["charge 7", "charge 7", "ship 7"] {
        rig.world.on(call, Act::FailForNow);
    }
    delivered(rig.store.raise(payment(7)).await);
    for pause in [1, 2, 1].map(Duration::from_secs) {
        assert_eq!(rig.get(id).await.due_at, Some(rig.store.now() + pause));
        rig.pass(pause);
        rig.store.run_due().await.unwrap();
    }
    assert_eq!(rig.state(id).await, State::Complete);
}

async fn a_lasting_failure_is_not_retried_and_stops_no_other_retry(rig: &Rig) {
    rig.world.on("greet", Act::Fail("hoarse"));
    rig.world.on("bill 2", Act::FailForNow);
    let id = rig.deal().await;
    delivered(rig.store.raise(deal::Event::DealSigned { key: 2 }).await);
    let error = rig.get(id).await.error.unwrap();
    assert!(error.contains("hoarse") && error.contains("try later"), "{error}");

    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["bill 2"]);
    let record = rig.get(id).await;
    assert_eq!(record.error.unwrap(), "activity `greet` failed: hoarse");
    assert_eq!((record.state, record.due_at), (State::Parked, None));
}

async fn a_retry_gives_each_branch_an_attempt(rig: &Rig) {
    for call in ["greet", "greet", "bill 2"] {
        rig.world.on(call, Act::FailForNow);
    }
    rig.deal().await;
    delivered(rig.store.raise(deal::Event::DealSigned { key: 2 }).await);
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["bill 2"]);
    assert_eq!(rig.world.keys("greet").len(), 2);
}

async fn each_occurrence_has_its_own_failure(rig: &Rig) {
    rig.world.on("visit 1", Act::Fail("flooded"));
    rig.world.on("visit 2", Act::FailForNow);
    let id = rig.survey().await;
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["announce", "visit 2"]);
    assert_eq!(rig.get(id).await.error.unwrap(), "activity `visit` failed: flooded");
}

async fn each_branch_has_its_own_retries(rig: &Rig) {
    let once = Backoff { retries: 1, ..Backoff::default() };
    let store = rig.reopen(|builder| builder.backoff(once)).await;
    for call in ["greet", "greet", "bill 2"] {
        rig.world.on(call, Act::FailForNow);
    }
    let id = rig.deal().await;
    rig.pass(SECOND);
    store.run_due().await.unwrap();
    rig.assert_history_has(id, "gave up").await;
    delivered(store.raise(deal::Event::DealSigned { key: 2 }).await);
    rig.pass(SECOND);
    store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["bill 2"]);
}

async fn an_interrupt_that_fails_where_the_instance_was_parked_is_delivered(rig: &Rig) {
    rig.world.on("announce", Act::Fail("hoarse"));
    rig.world.on("announce", Act::FailForNow);
    let id = rig.survey().await;
    let restart = || rig.store.raise(survey::Event::SurveyRestart).id("a");
    assert_eq!(delivered(restart().await), [(id, State::Parked)]);
    assert_eq!(restart().await.unwrap(), Outcome::Duplicate);
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.state(id).await, State::Waiting);
}

async fn a_step_that_has_timed_out_leaves_the_other_branches_to_the_next(rig: &Rig) {
    rig.world.on("visit 1", Act::Hang);
    let impatient = rig.reopen(|builder| builder.step_timeout(2 * SECOND)).await;
    impatient.start::<survey::Instance>(two_sites()).await.unwrap();
    assert_eq!(rig.effects().await, ["announce"]);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["announce", "visit 2"]);
}

async fn an_event_held_during_a_retry_comes_before_the_deadline(rig: &Rig) {
    rig.order(7).await;
    rig.world.on("Ten minutes left", Act::FailForNow);
    rig.pass(50 * MINUTE);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.store.raise(payment(7)).await.unwrap(), Outcome::Kept);
    rig.pass(HOUR);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["reserve 7", "Ten minutes left", "charge 7", "ship 7"]);
}

#[tokio::test]
async fn postgres_cancels_a_statement_that_outlasts_the_step() {
    let Some(rig) = Rig::postgres().await else { return };
    let id = rig.order(7).await;
    rig.world.on("charge 7", Act::Sql("SELECT 1 FROM pg_sleep(3600)"));
    let impatient = rig.reopen(|builder| builder.step_timeout(2 * SECOND)).await;
    assert_eq!(delivered(impatient.raise(payment(7)).await), [(id, State::Parked)]);
    rig.assert_history_has(id, "will retry in 1s").await;
    rig.drop_schema().await;
}

mod spin {
    workflow_runtime::include_workflow!("tests/workflows/spin.xml", async, serde);
}

impl spin::Host for () {
    type Error = !;

    async fn turn(&mut self) -> Result<bool, !> {
        Ok(true)
    }
}

#[tokio::test]
async fn a_loop_of_calls_that_never_wait_times_out() {
    let builder = Store::builder().register::<spin::Instance, _>(|_| ()).step_timeout(SECOND);
    let store = builder.open(":memory:").await.unwrap();
    let instance = store.start::<spin::Instance>(spin::Input {}).await.unwrap().instance;
    assert_eq!(instance.error.unwrap(), "`turn` was dropped when the step had taken 1s");
    assert!(store.history(instance.id).await.unwrap().len() < 10_010);
}
