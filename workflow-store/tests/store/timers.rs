//! The worker.

use workflow_store::{AnyEvent, State};

use crate::clerk::{Act, house, order};
use crate::rig::{HOUR, MINUTE, Rig, START, eventually};

on_each_database! {
    reminders_and_deadlines_fire_once_when_due,
    the_worker_fires_what_fell_due_while_nothing_ran,
    a_step_wakes_the_worker,
    the_worker_does_not_spin_on_a_timer_that_is_not_due,
}

async fn reminders_and_deadlines_fire_once_when_due(rig: &Rig) {
    let id = rig.order(7).await;
    assert_eq!(rig.get(id).await.due_at, Some(START + 50 * MINUTE));
    for (minutes, visits) in [(49, 0), (1, 1), (9, 0), (1, 1), (60, 0)] {
        rig.pass(minutes * MINUTE);
        assert_eq!(rig.store.run_due().await.unwrap(), visits);
    }
    assert_eq!(rig.effects().await, ["reserve 7", "Ten minutes left", "cancel 7"]);
    rig.assert_history_has(id, "the deadline of payment has passed").await;
}

async fn the_worker_fires_what_fell_due_while_nothing_ran(rig: &Rig) {
    let (failing, sound) = (rig.order(1).await, rig.order(2).await);
    rig.world.on("cancel 1", Act::Panic);
    rig.pass(24 * HOUR);
    let restarted = rig.reopen(|builder| builder).await;
    let worker = tokio::spawn(restarted.worker());
    eventually(async || rig.state(sound).await == State::Complete).await;
    eventually(async || rig.state(failing).await == State::Parked).await;
    restarted.close().await;
    worker.await.unwrap();
}

async fn a_step_wakes_the_worker(rig: &Rig) {
    let store = rig.reopen(|builder| builder.poll_interval(HOUR)).await;
    let worker = tokio::spawn(store.worker());
    store.start::<house::Instance>(house::Input { house_id: 4 }).await.unwrap();
    eventually(async || store.list().state(State::Waiting).await.unwrap().len() == 1).await;

    let event = AnyEvent::new("METER", "READ").key(4).field("reading", 9);
    rig.world.on("reserve 7", Act::Raise(vec![event]));
    store.start::<order::Instance>(order::Input { order_id: 7 }).await.unwrap();
    eventually(async || rig.effects().await == ["start_meter 4", "reserve 7", "record 9"]).await;
    store.close().await;
    worker.await.unwrap();
}

async fn the_worker_does_not_spin_on_a_timer_that_is_not_due(rig: &Rig) {
    rig.order(7).await;
    rig.execute("UPDATE workflow_instances SET due_at = 0").await;
    assert_eq!(rig.store.run_due().await.unwrap(), 1);
    assert_eq!(rig.effects().await, ["reserve 7"]);
}
