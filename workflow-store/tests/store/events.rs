//! Events that come on time, early, twice, or from a host.

use std::assert_matches;

use workflow_store::{AnyEvent, Error, Outcome, State, Uuid};

use crate::clerk::{Act, audit, order};
use crate::rig::{HOUR, MINUTE, Rig, delivered, eventually, payment, reading};

on_each_database! {
    an_event_finds_its_instances_in_every_definition,
    a_repeat_does_nothing,
    early_events_are_delivered_in_order_and_once,
    a_kept_event_expires,
    kept_events_outlast_a_failure_between_them,
    a_held_event_that_is_still_to_be_kept_is_passed_on,
    a_held_event_that_another_instance_has_had_is_not,
    an_event_that_races_its_wait_is_delivered,
    an_event_without_a_needed_field_is_refused,
    a_kept_event_stays_for_a_definition_that_it_fits,
    any_text_is_a_key,
    a_host_raises_events_in_order,
    a_failed_call_raises_nothing,
}

fn any_reading(key: i64, reading: i64) -> AnyEvent {
    AnyEvent::new("METER", "READ").key(key).field("reading", reading)
}

async fn an_event_finds_its_instances_in_every_definition(rig: &Rig) {
    let (paid, unpaid) = (rig.order(1).await, rig.order(2).await);
    let audit = rig.store.start::<audit::Instance>(audit::Input {}).await.unwrap().instance.id;
    assert_eq!(
        delivered(rig.store.raise(payment(1)).await),
        [(paid, State::Complete), (audit, State::Waiting)]
    );
    let keyless = rig.store.raise(audit::Event::PaymentReceived).await;
    assert_eq!(delivered(keyless), [(audit, State::Waiting)]);
    assert_eq!(rig.state(unpaid).await, State::Waiting);
}

async fn a_repeat_does_nothing(rig: &Rig) {
    let raise = |id| rig.store.raise(reading(1, 5)).id(id);
    assert_eq!(raise("a").await.unwrap(), Outcome::Unmatched);
    rig.meter(1).await;
    delivered(raise("a").await);
    assert_eq!(raise("a").await.unwrap(), Outcome::Duplicate);
    delivered(raise("b").await);
    assert_eq!(rig.effects().await, ["record 5", "record 5"]);
}

async fn early_events_are_delivered_in_order_and_once(rig: &Rig) {
    let raise =
        |value: i64| rig.store.raise(reading(1, value)).id(value.to_string()).keep_for(HOUR);
    for value in [3, 1, 2] {
        assert_eq!(raise(value).await.unwrap(), Outcome::Kept);
    }
    assert_eq!(raise(3).await.unwrap(), Outcome::Duplicate);
    for meter_id in [2, 1, 1] {
        rig.meter(meter_id).await;
    }
    assert_eq!(rig.effects().await, ["record 3", "record 1", "record 2"]);
    assert_eq!(rig.rows_in("workflow_kept").await, 0);
}

async fn a_kept_event_expires(rig: &Rig) {
    rig.store.raise(payment(7)).keep_for(MINUTE).await.unwrap();
    rig.pass(MINUTE);
    let id = rig.order(7).await;
    assert_eq!(rig.state(id).await, State::Waiting);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.rows_in("workflow_kept").await, 0);
}

async fn kept_events_outlast_a_failure_between_them(rig: &Rig) {
    for value in [1, 2] {
        rig.store.raise(reading(1, value)).keep_for(HOUR).await.unwrap();
    }
    rig.world.on("record 1", Act::Fail("jammed"));
    let id = rig.meter(1).await;
    rig.store.retry(id).await.unwrap();
    assert_eq!(rig.effects().await, ["record 1", "record 2"]);
}

async fn a_held_event_that_is_still_to_be_kept_is_passed_on(rig: &Rig) {
    let holder = rig.order(7).await;
    rig.store.suspend(holder).await.unwrap();
    let raise = || rig.store.raise(payment(7)).id("a").keep_for(HOUR);
    assert_eq!(raise().await.unwrap(), Outcome::Kept);
    rig.store.abort(holder).await.unwrap();
    rig.store.run_due().await.unwrap();
    assert_eq!(raise().await.unwrap(), Outcome::Duplicate);
    assert_eq!(rig.state(rig.order(7).await).await, State::Complete);
}

async fn a_held_event_that_another_instance_has_had_is_not(rig: &Rig) {
    let (holder, _other) = (rig.meter(1).await, rig.meter(1).await);
    rig.store.suspend(holder).await.unwrap();
    delivered(rig.store.raise(reading(1, 5)).keep_for(HOUR).await);
    rig.store.abort(holder).await.unwrap();
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["record 5"]);
}

#[tokio::test]
async fn on_postgres_a_slow_call_holds_up_no_event_with_another_key() {
    let Some(rig) = Rig::postgres().await else { return };
    let patient = rig.reopen(|builder| builder.step_timeout(24 * HOUR)).await;
    rig.store.raise(payment(1)).keep_for(HOUR).await.unwrap();
    rig.world.on("charge 1", Act::Hang);
    let others = async {
        eventually(async || !rig.world.keys("charge 1").is_empty()).await;
        rig.store.raise(payment(2)).keep_for(HOUR).await.unwrap()
    };
    let start = patient.start::<order::Instance>(order::Input { order_id: 1 });
    tokio::select! {
        started = start.into_future() => panic!("it did not hang: {started:?}"),
        outcome = others => assert_eq!(outcome, Outcome::Kept),
    }
    patient.close().await;
    rig.drop_schema().await;
}

async fn an_event_that_races_its_wait_is_delivered(rig: &Rig) {
    let other = rig.reopen(|builder| builder).await;
    for key in 0..100 {
        let early = async {
            for _ in 0..key % 10 {
                other.list().limit(1).await.unwrap();
            }
            other.raise(payment(key)).keep_for(HOUR).await.unwrap()
        };
        let (id, outcome) = tokio::join!(rig.order(key), early);
        assert_eq!(rig.state(id).await, State::Complete, "the event was {outcome}");
    }
    assert_eq!(rig.rows_in("workflow_kept").await, 0);
}

async fn an_event_without_a_needed_field_is_refused(rig: &Rig) {
    let id = rig.order(7).await;
    let paid = AnyEvent::new("PAYMENT", "RECEIVED").key(7);
    let error = rig.store.raise(paid.clone()).id("a").await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "the event PAYMENT.RECEIVED(7) with id a is refused: missing field `cents`"
    );
    rig.assert_history_has(id, "missing field `cents`").await;

    let complete = paid.field("cents", 99).field("currency", "EUR");
    assert_eq!(delivered(rig.store.raise(complete).id("a").await), [(id, State::Complete)]);
    assert_eq!(rig.get(id).await.load::<order::Instance>().unwrap().order_cents(), 99);
}

async fn a_kept_event_stays_for_a_definition_that_it_fits(rig: &Rig) {
    rig.store.raise(AnyEvent::new("PAYMENT", "RECEIVED").key(7)).keep_for(HOUR).await.unwrap();
    let id = rig.order(7).await;
    rig.assert_history_has(id, "refused PAYMENT.RECEIVED(7)").await;
    rig.store.start::<audit::Instance>(audit::Input {}).await.unwrap();
    assert_eq!(rig.effects().await, ["reserve 7", "count"]);
}

async fn any_text_is_a_key(rig: &Rig) {
    rig.order(7).await;
    let long: String = (0..500).map(|_| Uuid::new_v4().to_string()).collect();
    for key in ["7", "", "a\0'?", &long] {
        let event = AnyEvent::new("PAYMENT", "RECEIVED").key(key);
        assert_eq!(rig.store.raise(event).keep_for(HOUR).await.unwrap(), Outcome::Kept);
    }
    rig.store.start::<audit::Instance>(audit::Input {}).await.unwrap();
    assert_eq!(rig.effects().await, ["reserve 7", "count", "count", "count", "count"]);
    assert_matches!(rig.store.raise(AnyEvent::new("A\0", "B")).await, Err(Error::Event { .. }));
}

async fn a_host_raises_events_in_order(rig: &Rig) {
    rig.meter(1).await;
    let events = vec![any_reading(1, 10), any_reading(9, 0), any_reading(1, 20)];
    rig.world.on("reserve 7", Act::Raise(events));
    let sender = rig.order(7).await;
    assert_eq!(rig.store.run_due().await.unwrap(), 3);
    assert_eq!(rig.effects().await, ["reserve 7", "record 10", "record 20"]);
    assert_eq!(
        rig.history(sender).await[4..],
        [
            "raised METER.READ(1): delivered",
            "raised METER.READ(9): unmatched",
            "raised METER.READ(1): delivered"
        ]
    );
}

async fn a_failed_call_raises_nothing(rig: &Rig) {
    rig.meter(1).await;
    rig.world.on("reserve 7", Act::RaiseAndFail(any_reading(1, 10)));
    rig.order(7).await;
    assert_eq!(rig.store.run_due().await.unwrap(), 0);
    assert_eq!(rig.rows_in("effects").await, 0);
}

mod tally {
    workflow_runtime::include_workflow!("tests/workflows/tally.xml", async, serde);

    impl Host for () {
        type Error = !;
    }
}

#[tokio::test]
async fn an_event_that_cannot_be_stored_is_refused_and_can_be_sent_again() {
    let builder = workflow_store::Store::builder().register::<tally::Instance, _>(|_| ());
    let store = builder.open(":memory:").await.unwrap();
    let id =
        store.start::<tally::Instance>(tally::Input { counts: vec![] }).await.unwrap().instance.id;
    let raise = || store.raise(tally::Event::ItemCounted { value: 3 }).id("once");
    let error = raise().await.unwrap_err().to_string();
    assert!(error.contains("`Counts` has no item"), "{error}");

    let repair =
        |tally: &mut tally::Instance| tally.set_counts(vec![tally::CountsItem { value: 0 }]);
    store.edit(id, repair).await.unwrap();
    assert_eq!(delivered(raise().await), [(id, State::Complete)]);
}
