//! Hosts that fail, and instances that cannot be read.

use std::assert_matches;
use std::collections::BTreeSet;

use workflow_store::{Error, Outcome, State};

use crate::clerk::{Act, WRECK, deal};
use crate::rig::{HOUR, MINUTE, Rig, SECOND, START, delivered, payment, reading};

on_each_database! {
    only_the_failed_call_is_rolled_back,
    events_for_a_parked_instance_are_held_in_order,
    a_failed_reminder_loses_no_event,
    other_branches_go_on_beside_a_parked_one,
    a_wrecked_step_holds_up_no_other_instance,
    a_deferred_constraint_holds_up_no_other_instance,
    an_unreadable_instance_can_be_discarded,
    an_unreadable_instance_holds_up_no_other,
    a_damaged_held_event_holds_up_no_other_instance,
}

async fn only_the_failed_call_is_rolled_back(rig: &Rig) {
    let faults = [
        (Act::Fail("no van\n\0\u{1b}[2J"), r"activity `ship` failed: no van\n\u{0}\u{1b}[2J"),
        (Act::Sql("SELECT * FROM nowhere"), "nowhere"),
        (Act::Panic, "`ship` panicked: a bug in the host"),
    ];
    for (key, (act, error)) in (1..).zip(faults) {
        rig.execute("DELETE FROM effects").await;
        let id = rig.order(key).await;
        let calls = ["reserve", "charge", "ship"].map(|method| format!("{method} {key}"));
        rig.world.on(&calls[2], act);

        assert_eq!(delivered(rig.store.raise(payment(key)).await), [(id, State::Parked)]);
        assert_eq!(rig.effects().await, calls[..2]);
        let [parked] = &rig.store.list().failing().await.unwrap()[..] else { panic!("not one") };
        assert!(parked.error.as_ref().unwrap().contains(error), "{parked:?}");
        assert_eq!(parked.due_at, None);
        rig.assert_history_has(id, error).await;

        let retried = rig.store.retry(id).await.unwrap();
        assert_eq!((retried.state, retried.error), (State::Complete, None));
        assert_eq!(rig.effects().await, calls);
    }
}

async fn events_for_a_parked_instance_are_held_in_order(rig: &Rig) {
    let id = rig.meter(1).await;
    rig.world.on("record 1", Act::FailForNow);
    assert_eq!(delivered(rig.store.raise(reading(1, 1)).await), [(id, State::Parked)]);
    for value in [2, 3] {
        assert_eq!(rig.store.raise(reading(1, value)).await.unwrap(), Outcome::Kept);
    }
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["record 1", "record 2", "record 3"]);
    let keys = ["record 1", "record 2", "record 3"].map(|call| rig.world.keys(call)[0]);
    assert_eq!(BTreeSet::from(keys).len(), 3);
}

async fn a_failed_reminder_loses_no_event(rig: &Rig) {
    let id = rig.order(7).await;
    rig.world.on("Ten minutes left", Act::Fail("no mail"));
    rig.pass(50 * MINUTE);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.store.raise(payment(7)).await.unwrap(), Outcome::Kept);
    assert_eq!(rig.store.retry(id).await.unwrap().state, State::Complete);
    assert_eq!(rig.effects().await, ["reserve 7", "Ten minutes left", "charge 7", "ship 7"]);
}

async fn other_branches_go_on_beside_a_parked_one(rig: &Rig) {
    rig.world.on("greet", Act::Fail("hoarse"));
    let id = rig.deal().await;
    let signed = rig.store.raise(deal::Event::DealSigned { key: 2 }).await;
    assert_eq!(delivered(signed), [(id, State::Parked)]);
    assert_eq!(rig.effects().await, ["bill 2"]);
}

async fn a_wrecked_step_holds_up_no_other_instance(rig: &Rig) {
    let (wrecked, sound) = (rig.meter(1).await, rig.meter(1).await);
    rig.world.on("record 5", WRECK);
    assert_eq!(delivered(rig.store.raise(reading(1, 5)).await), [(sound, State::Waiting)]);
    rig.assert_history_has(wrecked, "was rolled back").await;

    rig.pass(MINUTE);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await, ["record 5", "record 5"]);
    assert_eq!(rig.get(wrecked).await.error, None);
}

async fn an_unreadable_instance_holds_up_no_other(rig: &Rig) {
    let (damaged, paid, late) = (rig.order(1).await, rig.order(1).await, rig.order(2).await);
    let change = |to| format!("UPDATE workflow_instances SET snapshot = {to} WHERE id = {damaged}");
    rig.execute(change("'x' || snapshot")).await;

    assert_eq!(delivered(rig.store.raise(payment(1)).await), [(paid, State::Complete)]);
    for _ in 0..2 {
        rig.pass(HOUR);
        rig.store.run_due().await.unwrap();
    }
    assert_eq!(rig.state(late).await, State::Complete);
    let record = rig.get(damaged).await;
    assert_eq!((record.state, record.updated_at), (State::Waiting, START));
    let history = rig.history(damaged).await;
    assert_eq!(history[4..], [record.error.unwrap()]);
    assert!(history[4].starts_with("instance 1 cannot be loaded: expected value"), "{history:?}");

    rig.execute(change("substr(snapshot, 2)")).await;
    rig.pass(MINUTE);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.effects().await.last().unwrap(), "ship 1");
    assert_eq!(rig.state(damaged).await, State::Complete);
}

async fn a_damaged_held_event_holds_up_no_other_instance(rig: &Rig) {
    let (damaged, sound) = (rig.meter(1).await, rig.meter(1).await);
    rig.world.on("record 1", Act::Fail("jammed"));
    for value in [1, 2] {
        rig.store.raise(reading(1, value)).await.unwrap();
    }
    rig.execute("UPDATE workflow_held SET envelope = 'damaged'").await;
    assert_eq!(delivered(rig.store.raise(reading(1, 3)).await), [(sound, State::Waiting)]);
    rig.assert_history_has(damaged, "envelope").await;
    assert_eq!(rig.rows_in("workflow_held").await, 2);
}

async fn a_deferred_constraint_holds_up_no_other_instance(rig: &Rig) {
    rig.execute(
        "CREATE TABLE bills (effect BIGINT REFERENCES effects DEFERRABLE INITIALLY DEFERRED)",
    )
    .await;
    let (broken, sound) = (rig.order(1).await, rig.order(1).await);
    for _ in 0..2 {
        rig.world.on("charge 1", Act::Sql("INSERT INTO bills VALUES (-1)"));
        rig.world.on("charge 1", Act::Sql("SELECT 1"));
    }
    assert_eq!(rig.store.raise(payment(1)).await.unwrap(), Outcome::Kept);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.state(sound).await, State::Complete);
    let error = rig.get(broken).await.error.unwrap();
    assert!(error.to_lowercase().contains("foreign key"), "{error}");

    rig.pass(MINUTE);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.state(broken).await, State::Complete);
}

async fn an_unreadable_instance_can_be_discarded(rig: &Rig) {
    let damaged = rig.order(7).await;
    rig.execute("UPDATE workflow_instances SET snapshot = '', ledger = ''").await;
    assert_eq!(rig.store.raise(payment(7)).keep_for(HOUR).await.unwrap(), Outcome::Kept);
    let replacement = rig.order(7).await;

    assert_matches!(rig.store.abort(damaged).await, Err(Error::Misfit { .. }));
    let discarded = rig.store.discard(damaged).await.unwrap();
    assert_eq!((discarded.state, discarded.error), (State::Aborted, None));
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.state(replacement).await, State::Complete);
    assert_eq!(rig.store.raise(payment(7)).await.unwrap(), Outcome::Unmatched);
}
