//! The keys with which a host makes its effects outside the database happen once.

use std::assert_matches;

use workflow_store::{Error, State};

use crate::clerk::{Act, WRECK, deal, meter, order};
use crate::rig::{HOUR, Rig, SECOND, delivered, eventually, payment, reading};

on_each_database! {
    parked_branches_keep_their_own_call_keys,
    a_dropped_step_leaves_nothing_and_its_key_to_its_repeat,
    a_repeated_start_has_the_same_call_keys,
    an_event_that_overtakes_a_repeat_does_not_get_its_key,
    a_start_key_that_is_used_again_gives_new_call_keys,
    an_event_id_that_is_used_again_gives_new_call_keys,
    a_failure_in_the_repeat_changes_no_key,
    closing_a_task_keeps_its_key,
    an_edit_makes_it_another_request,
}

async fn parked_branches_keep_their_own_call_keys(rig: &Rig) {
    let id = rig.deal().await;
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
    rig.deal().await;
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
    rig.world.on("reserve 7", WRECK);
    assert_matches!(start().await, Err(Error::RolledBack { .. }));
    assert!(start().await.unwrap().is_new);
    rig.order(7).await;
    let [first, repeat, other] = rig.world.keys("reserve 7")[..] else { panic!("not three") };
    assert!(first == repeat && first != other);
}

async fn an_event_that_overtakes_a_repeat_does_not_get_its_key(rig: &Rig) {
    rig.meter(1).await;
    let with_id = |value: i64| rig.store.raise(reading(1, value)).id(value.to_string());
    let without_id = |value| rig.store.raise(reading(1, value));
    for (call, lost) in [("record 10", with_id(10)), ("record 30", without_id(30))] {
        rig.world.on(call, Act::Hang);
        tokio::select! {
            outcome = lost.into_future() => panic!("it did not hang: {outcome:?}"),
            () = eventually(async || !rig.world.keys(call).is_empty()) => {}
        }
    }
    for raise in [with_id(20), without_id(40), with_id(10)] {
        delivered(raise.await);
    }
    let key = |value: i64| rig.world.keys(&format!("record {value}"))[0];
    assert_eq!(rig.world.keys("record 10"), [key(10); 2]);
    assert!(key(10) != key(20) && key(30) != key(40));
}

async fn a_start_key_that_is_used_again_gives_new_call_keys(rig: &Rig) {
    for _ in 0..2 {
        rig.store.start::<order::Instance>(order::Input { order_id: 7 }).key("7").await.unwrap();
        delivered(rig.store.raise(payment(7)).await);
        rig.pass(HOUR);
        assert_eq!(rig.store.prune(rig.store.now()).await.unwrap(), 1);
    }
    let [first, second] = rig.world.keys("reserve 7")[..] else { panic!("not two") };
    assert_ne!(first, second);
}

async fn an_event_id_that_is_used_again_gives_new_call_keys(rig: &Rig) {
    rig.meter(1).await;
    for value in [1, 2] {
        delivered(rig.store.raise(reading(1, value)).id("a").await);
        rig.pass(HOUR);
        rig.store.prune(rig.store.now()).await.unwrap();
    }
    assert_ne!(rig.world.keys("record 1"), rig.world.keys("record 2"));
}

async fn a_failure_in_the_repeat_changes_no_key(rig: &Rig) {
    rig.order(7).await;
    let pay = || rig.store.raise(payment(7)).id("a");
    rig.world.on("ship 7", Act::Hang);
    tokio::select! {
        outcome = pay().into_future() => panic!("it did not hang: {outcome:?}"),
        () = eventually(async || !rig.world.keys("ship 7").is_empty()) => {}
    }
    rig.world.on("charge 7", Act::FailForNow);
    delivered(pay().await);
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    let (charge, ship) = (rig.world.keys("charge 7"), rig.world.keys("ship 7"));
    assert_eq!((&charge[..], &ship[..]), (&[charge[0]; 3][..], &[ship[0]; 2][..]));
}

async fn closing_a_task_keeps_its_key(rig: &Rig) {
    let id = rig.survey().await;
    rig.world.on("close_task 2", Act::FailForNow);
    assert_eq!(rig.store.abort(id).await.unwrap().state, State::Parked);
    rig.pass(SECOND);
    rig.store.run_due().await.unwrap();
    assert_eq!(rig.state(id).await, State::Aborted);
    let keys = rig.world.keys("close_task 2");
    assert_eq!(keys, [keys[0]; 2]);
    assert_ne!(rig.world.keys("close_task 1"), [keys[0]]);
}

async fn an_edit_makes_it_another_request(rig: &Rig) {
    let id = rig.meter(1).await;
    rig.world.on("record -5", Act::Fail("negative"));
    rig.store.raise(reading(1, -5)).await.unwrap();
    rig.store.edit(id, |meter: &mut meter::Instance| meter.set_meter_reading(5)).await.unwrap();
    rig.store.retry(id).await.unwrap();
    assert_ne!(rig.world.keys("record -5")[0], rig.world.keys("record 5")[0]);
}
