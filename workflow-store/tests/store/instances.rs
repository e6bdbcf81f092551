//! Starting, looking up and steering instances.

use std::assert_matches;

use futures_util::future::try_join_all;
use workflow_store::{Error, InstanceId, Outcome, Record, State};

use crate::clerk::{Act, house, meter, order};
use crate::rig::{HOUR, Rig, START, delivered, payment, reading};

on_each_database! {
    an_instance_outlives_its_store,
    the_history_reads_as_a_story,
    a_key_starts_one_instance_of_each_workflow,
    keys_that_cannot_be_indexed_are_refused,
    instances_are_listed_in_pages,
    a_suspended_instance_gets_its_events_before_its_timers,
    a_held_event_that_is_no_longer_awaited_is_recorded,
    an_aborted_instance_has_no_waits_or_timers,
    a_command_in_the_wrong_state_is_refused,
    data_can_be_repaired_before_a_retry,
    an_asynchronous_child_is_an_instance_of_its_own,
    pruning_deletes_only_what_ended_before,
}

async fn an_instance_outlives_its_store(rig: &Rig) {
    let id = rig.order(7).await;
    let reopened = rig.reopen(|builder| builder).await;
    assert_eq!(reopened.stranded(), []);
    assert_eq!(delivered(reopened.raise(payment(7)).await), [(id, State::Complete)]);
    assert_eq!(rig.effects().await, ["reserve 7", "charge 7", "ship 7"]);
    assert_eq!(rig.get(id).await.load::<order::Instance>().unwrap().order_cents(), 250);
    assert_eq!(rig.rows_in("workflow_waits").await, 0);
}

async fn the_history_reads_as_a_story(rig: &Rig) {
    let id = rig.order(7).await;
    rig.pass(HOUR / 2);
    rig.store.raise(payment(7)).id("evt-1").await.unwrap();
    let history = rig.store.history(id).await.unwrap();
    assert_eq!(
        history.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "2030-01-01T00:00:00.000Z  step 1  started on version 1",
            "2030-01-01T00:00:00.000Z  step 1  start -> reserve (transition start-reserve)",
            "2030-01-01T00:00:00.000Z  step 1  called reserve",
            "2030-01-01T00:00:00.000Z  step 1  reserve -> payment (transition reserve-payment)",
            "2030-01-01T00:30:00.000Z  step 2  received PAYMENT.RECEIVED(7) with id evt-1",
            "2030-01-01T00:30:00.000Z  step 2  payment -> charge (transition payment-charge)",
            "2030-01-01T00:30:00.000Z  step 2  called charge",
            "2030-01-01T00:30:00.000Z  step 2  charge -> ship (transition charge-ship)",
            "2030-01-01T00:30:00.000Z  step 2  called ship",
            "2030-01-01T00:30:00.000Z  step 2  ship -> end (transition ship-end)",
            "2030-01-01T00:30:00.000Z  step 2  complete",
        ]
    );
}

async fn a_key_starts_one_instance_of_each_workflow(rig: &Rig) {
    let key = "it's ? $1; -- Ü";
    let start = |order_id| rig.store.start::<order::Instance>(order::Input { order_id }).key(key);
    let starts = try_join_all((0..8).map(|_| start(7).into_future())).await.unwrap();
    assert_eq!(starts.iter().filter(|started| started.is_new).count(), 1);
    assert!(starts.iter().all(|started| started.instance == starts[0].instance));
    assert_eq!(rig.effects().await, ["reserve 7"]);

    let found = rig.store.find::<order::Instance>(key).await.unwrap();
    assert_eq!(found.as_ref(), Some(&starts[0].instance));
    assert_eq!(rig.store.find::<meter::Instance>(key).await.unwrap(), None);
    let meter = rig.store.start::<meter::Instance>(meter::Input { meter_id: 1 }).key(key);
    assert!(meter.await.unwrap().is_new);
}

async fn keys_that_cannot_be_indexed_are_refused(rig: &Rig) {
    for key in [String::new(), "a\0b".to_owned(), "k".repeat(1025)] {
        let start = rig.store.start::<order::Instance>(order::Input { order_id: 7 }).key(&key);
        assert_matches!(start.await, Err(Error::InvalidKey));
        assert_matches!(rig.store.raise(payment(7)).id(key).await, Err(Error::InvalidKey));
    }
    assert_eq!(rig.rows_in("workflow_instances").await, 0);
}

async fn instances_are_listed_in_pages(rig: &Rig) {
    let (first, second, meter) = (rig.order(1).await, rig.order(2).await, rig.meter(3).await);
    rig.store.raise(payment(1)).await.unwrap();
    let ids = |records: Vec<Record>| records.iter().map(|record| record.id).collect::<Vec<_>>();
    let list = || rig.store.list();

    assert_eq!(ids(list().await.unwrap()), [first, second, meter]);
    assert_eq!(ids(list().state(State::Complete).await.unwrap()), [first]);
    assert_eq!(ids(list().live().workflow::<order::Instance>().await.unwrap()), [second]);
    assert_eq!(ids(list().limit(2).await.unwrap()), [first, second]);
    assert_eq!(ids(list().after(second).await.unwrap()), [meter]);
    assert_eq!(list().version(2).await.unwrap(), []);
    assert_eq!(rig.store.get(InstanceId(99)).await.unwrap(), None);
}

async fn a_suspended_instance_gets_its_events_before_its_timers(rig: &Rig) {
    let id = rig.order(7).await;
    assert_eq!(rig.store.suspend(id).await.unwrap().state, State::Suspended);
    assert_eq!(rig.store.raise(payment(7)).await.unwrap(), Outcome::Kept);
    rig.pass(2 * HOUR);
    assert_eq!(rig.store.run_due().await.unwrap(), 0);
    assert_eq!(rig.effects().await, ["reserve 7"]);

    assert_eq!(rig.store.resume(id).await.unwrap().state, State::Complete);
    assert_eq!(rig.effects().await, ["reserve 7", "charge 7", "ship 7"]);
    assert_eq!(rig.rows_in("workflow_held").await, 0);
}

async fn a_held_event_that_is_no_longer_awaited_is_recorded(rig: &Rig) {
    let id = rig.order(7).await;
    rig.store.suspend(id).await.unwrap();
    rig.store.raise(payment(7)).await.unwrap();
    assert_eq!(rig.store.abort(id).await.unwrap().state, State::Aborted);
    rig.assert_history_has(id, "dropped PAYMENT.RECEIVED(7)").await;
    assert_eq!(rig.rows_in("workflow_held").await, 0);
}

async fn an_aborted_instance_has_no_waits_or_timers(rig: &Rig) {
    let id = rig.order(7).await;
    let aborted = rig.store.abort(id).await.unwrap();
    assert_eq!((aborted.state, aborted.due_at), (State::Aborted, None));
    assert_eq!(rig.store.raise(payment(7)).await.unwrap(), Outcome::Unmatched);
}

async fn a_command_in_the_wrong_state_is_refused(rig: &Rig) {
    let (store, id) = (&rig.store, rig.order(7).await);
    let message = |result: Result<Record, Error>| result.unwrap_err().to_string();
    assert_eq!(message(store.retry(id).await), "instance 1 is waiting");
    assert_eq!(message(store.resume(id).await), "instance 1 is waiting");
    store.raise(payment(7)).await.unwrap();
    assert_eq!(message(store.suspend(id).await), "instance 1 is complete");
    assert_eq!(message(store.abort(id).await), "instance 1 is complete");
    assert_eq!(message(store.abort(InstanceId(99)).await), "there is no instance 99");
}

async fn data_can_be_repaired_before_a_retry(rig: &Rig) {
    let id = rig.meter(1).await;
    rig.world.on("record -5", Act::Fail("negative"));
    rig.store.raise(reading(1, -5)).await.unwrap();
    let as_order = rig.store.edit(id, |_: &mut order::Instance| {}).await;
    assert_matches!(as_order, Err(Error::Misfit { .. }));

    let edited = rig.store.edit(id, |meter: &mut meter::Instance| meter.set_meter_reading(5));
    assert_eq!(edited.await.unwrap().state, State::Parked);
    assert_eq!(rig.store.retry(id).await.unwrap().state, State::Waiting);
    assert_eq!(rig.effects().await, ["record 5"]);
}

async fn an_asynchronous_child_is_an_instance_of_its_own(rig: &Rig) {
    let meters = || rig.store.list().workflow::<meter::Instance>();
    rig.world.on("start_meter 4", Act::Fail("no meter in stock"));
    let parent = rig.store.start::<house::Instance>(house::Input { house_id: 4 }).await.unwrap();
    assert_eq!(meters().await.unwrap(), []);

    assert_eq!(rig.store.retry(parent.instance.id).await.unwrap().state, State::Complete);
    let [child] = &meters().await.unwrap()[..] else { panic!("not one child") };
    assert_eq!(child.state, State::New);
    assert_eq!(rig.store.run_due().await.unwrap(), 1);
    assert_eq!(delivered(rig.store.raise(reading(4, 9)).await), [(child.id, State::Waiting)]);
    assert_eq!(rig.history(child.id).await[0], "started on version 1 by instance 1");
}

async fn pruning_deletes_only_what_ended_before(rig: &Rig) {
    let (old, recent, live) = (rig.order(1).await, rig.order(2).await, rig.meter(3).await);
    rig.store.raise(payment(1)).id("old").await.unwrap();
    rig.pass(HOUR / 2);
    rig.store.raise(payment(2)).id("recent").await.unwrap();

    assert_eq!(rig.store.prune(START + HOUR / 4).await.unwrap(), 1);
    let left = rig.store.list().await.unwrap();
    assert_eq!(left.iter().map(|record| record.id).collect::<Vec<_>>(), [recent, live]);
    assert_eq!(rig.store.history(old).await.unwrap(), []);
    assert_eq!(rig.store.raise(payment(1)).id("old").await.unwrap(), Outcome::Unmatched);
    assert_eq!(rig.store.raise(payment(2)).id("recent").await.unwrap(), Outcome::Duplicate);
}
