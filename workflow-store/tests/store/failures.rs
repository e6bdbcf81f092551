//! Hosts that fail, and instances that cannot be read.

use std::collections::BTreeSet;
use std::time::Duration;

use workflow_store::{Backoff, Error, InstanceId, Outcome, State};

use crate::clerk::{Act, deal, order};
use crate::rig::{HOUR, MINUTE, Rig, START, delivered, eventually, payment, reading};

const SECOND: Duration = Duration::from_secs(1);

on_each_database! {
    only_the_failed_call_is_rolled_back,
    a_call_that_hangs_is_dropped_and_retried,
    transient_failures_back_off_and_give_up,
    events_for_a_parked_instance_are_held_in_order,
    a_failed_reminder_loses_no_event,
    other_branches_go_on_beside_a_parked_one,
    parked_branches_keep_their_own_call_keys,
    a_dropped_step_leaves_nothing_and_its_key_to_its_repeat,
    a_repeated_start_has_the_same_call_keys,
    a_wrecked_step_holds_up_no_other_instance,
    an_unreadable_instance_holds_up_no_other,
    a_damaged_held_event_holds_up_no_other_instance,
}

async fn only_the_failed_call_is_rolled_back(rig: &Rig) {
    let faults = [
        (Act::Fail("no van\n\0\u{1b}[2J"), r"activity `ship` failed: no van\n\u{0}\u{1b}[2J"),
        (Act::BadSql, "nowhere"),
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

async fn start_deal(rig: &Rig) -> InstanceId {
    let input = deal::Input { deal_buyer: 1, deal_seller: 2 };
    rig.store.start::<deal::Instance>(input).await.unwrap().instance.id
}

async fn other_branches_go_on_beside_a_parked_one(rig: &Rig) {
    rig.world.on("greet", Act::Fail("hoarse"));
    let id = start_deal(rig).await;
    let signed = rig.store.raise(deal::Event::DealSigned { key: 2 }).await;
    assert_eq!(delivered(signed), [(id, State::Parked)]);
    assert_eq!(rig.effects().await, ["bill 2"]);
}

async fn parked_branches_keep_their_own_call_keys(rig: &Rig) {
    let id = start_deal(rig).await;
    for key in [2, 1] {
        rig.world.on(&format!("bill {key}"), Act::Fail("bank closed"));
        rig.store.raise(deal::Event::DealSigned { key }).await.unwrap();
    }
    rig.world.on("bill 1", Act::Fail("bank still closed"));
    assert_eq!(rig.store.retry(id).await.unwrap().state, State::Parked);
    assert_eq!(rig.store.retry(id).await.unwrap().state, State::Complete);
    let (buyer, seller) = (rig.world.keys("bill 1"), rig.world.keys("bill 2"));
    assert_eq!((&buyer[..], &seller[..]), (&[buyer[0]; 3][..], &[seller[0]; 2][..]));
    assert_ne!(buyer[0], seller[0]);
}

async fn a_dropped_step_leaves_nothing_and_its_key_to_its_repeat(rig: &Rig) {
    start_deal(rig).await;
    let sign = |key| rig.store.raise(deal::Event::DealSigned { key }).id(key.to_string());
    rig.world.on("bill 1", Act::Hang);
    tokio::select! {
        outcome = sign(1).into_future() => panic!("it did not hang: {outcome:?}"),
        () = eventually(async || !rig.world.keys("bill 1").is_empty()) => {}
    }
    delivered(sign(2).await);
    delivered(sign(1).await);
    assert_eq!(rig.effects().await, ["greet", "bill 2", "bill 1"]);
    let buyer = rig.world.keys("bill 1");
    assert_eq!(buyer, [buyer[0]; 2]);
    assert_ne!(rig.world.keys("bill 2"), [buyer[0]]);
}

async fn a_repeated_start_has_the_same_call_keys(rig: &Rig) {
    let start = || rig.store.start::<order::Instance>(order::Input { order_id: 7 }).key("seven");
    rig.world.on("reserve 7", Act::Wreck);
    assert!(matches!(start().await, Err(Error::RolledBack { .. })));
    assert!(start().await.unwrap().is_new);
    rig.order(7).await;
    let [first, repeat, other] = rig.world.keys("reserve 7")[..] else { panic!("not three") };
    assert!(first == repeat && first != other);
}

async fn a_wrecked_step_holds_up_no_other_instance(rig: &Rig) {
    let (wrecked, sound) = (rig.meter(1).await, rig.meter(1).await);
    rig.world.on("record 5", Act::Wreck);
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
