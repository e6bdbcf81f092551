//! Several versions of a definition.

use std::assert_matches;

use workflow_store::{AnyEvent, Error, InstanceId, Misfit, Outcome, State, Store};

use crate::clerk::{Clerk, parcel_edited, parcel_lost, parcel_v1, parcel_v2};
use crate::rig::{Rig, delivered};

on_each_database! {
    running_instances_stay_and_new_ones_start_on_the_latest,
    instances_move_where_their_snapshot_fits,
    an_unregistered_version_is_reported_and_gets_its_events_later,
    an_edit_that_strands_instances_is_reported,
    an_event_that_an_edit_adds_to_an_open_wait_is_delivered,
    mistakes_in_registering_are_named,
}

/// A program that has these versions.
async fn program(rig: &Rig, versions: &[u32]) -> Store {
    let builder = versions.iter().fold(rig.builder(), |builder, version| match version {
        1 => builder.register::<parcel_v1::Instance, _>(Clerk::of(&rig.world)),
        _ => builder.register::<parcel_v2::Instance, _>(Clerk::of(&rig.world)),
    });
    builder.open(&rig.url).await.unwrap()
}

async fn start(store: &Store, parcel_id: i64) -> InstanceId {
    store.start::<parcel_v1::Instance>(parcel_v1::Input { parcel_id }).await.unwrap().instance.id
}

fn packed(key: i64) -> AnyEvent {
    AnyEvent::new("PARCEL", "PACKED").key(key)
}

async fn running_instances_stay_and_new_ones_start_on_the_latest(rig: &Rig) {
    let old = start(&program(rig, &[1]).await, 7).await;
    let store = program(rig, &[2, 1]).await;
    let new = start(&store, 7).await;
    assert_eq!((rig.get(old).await.version, rig.get(new).await.version), (1, 2));
    let outcome = store.raise(packed(7)).await;
    assert_eq!(delivered(outcome), [(old, State::Waiting), (new, State::Complete)]);
    assert_eq!(rig.effects().await, ["label 7"]);
}

async fn instances_move_where_their_snapshot_fits(rig: &Rig) {
    let old = program(rig, &[1]).await;
    let (packing, in_transit) = (start(&old, 1).await, start(&old, 2).await);
    old.raise(packed(2)).await.unwrap();
    let before = rig.get(in_transit).await;

    let store = program(rig, &[2]).await;
    let upgraded = store.upgrade_all::<parcel_v2::Instance>().await.unwrap();
    assert_eq!(upgraded.moved, [packing]);
    let [left] = &upgraded.left[..] else { panic!("{upgraded:?}") };
    assert!(left.to_string().contains("transit"), "{left}");
    assert_eq!(rig.get(in_transit).await, before);

    assert_eq!(delivered(store.raise(packed(1)).await), [(packing, State::Complete)]);
    rig.assert_history_has(packing, "upgraded from version 1 to 2").await;
}

async fn an_unregistered_version_is_reported_and_gets_its_events_later(rig: &Rig) {
    let old = program(rig, &[1]).await;
    let id = start(&old, 7).await;
    let before = rig.get(id).await;

    let store = program(rig, &[2]).await;
    let [stranded] = store.stranded() else { panic!("{:?}", store.stranded()) };
    assert_eq!((stranded.id, &stranded.reason), (id, &Misfit::NotRegistered));
    assert_matches!(store.abort(id).await, Err(Error::Misfit { .. }));
    assert_eq!(rig.get(id).await, before);

    assert_eq!(store.raise(packed(7)).await.unwrap(), Outcome::Kept);
    assert_eq!(store.run_due().await.unwrap(), 0);
    assert_eq!(old.run_due().await.unwrap(), 1);
    let arrived = store.raise(parcel_v1::Event::ParcelArrived { key: 7 }).await;
    assert_eq!(arrived.unwrap(), Outcome::Kept);
    old.run_due().await.unwrap();
    assert_eq!(rig.state(id).await, State::Complete);
}

async fn an_edit_that_strands_instances_is_reported(rig: &Rig) {
    let old = program(rig, &[1]).await;
    let (packing, _in_transit) = (start(&old, 1).await, start(&old, 2).await);
    old.raise(packed(2)).await.unwrap();
    let before = rig.get(packing).await;

    let edited = || rig.builder().register::<parcel_edited::Instance, _>(Clerk::of(&rig.world));
    let store = edited().open(&rig.url).await.unwrap();
    let [stranded] = store.stranded() else { panic!("{:?}", store.stranded()) };
    assert_eq!(stranded.id, packing);
    assert!(stranded.reason.to_string().contains("packing"), "{stranded}");
    store.run_due().await.unwrap();
    assert_eq!(rig.get(packing).await, before);
    assert_eq!(edited().skip_instance_check().open(&rig.url).await.unwrap().stranded(), []);
}

async fn an_event_that_an_edit_adds_to_an_open_wait_is_delivered(rig: &Rig) {
    let id = start(&program(rig, &[1]).await, 7).await;
    let edited = rig.builder().register::<parcel_lost::Instance, _>(Clerk::of(&rig.world));
    let store = edited.open(&rig.url).await.unwrap();
    let lost = store.raise(parcel_lost::Event::ParcelLost).await;
    assert_eq!(delivered(lost), [(id, State::Waiting)]);
}

async fn mistakes_in_registering_are_named(rig: &Rig) {
    let start = rig.store.start::<parcel_v1::Instance>(parcel_v1::Input { parcel_id: 1 });
    assert_eq!(start.await.unwrap_err().to_string(), r#"the workflow "Parcel" is not registered"#);
    let twice = rig
        .builder()
        .register::<parcel_v1::Instance, _>(Clerk::of(&rig.world))
        .register::<parcel_edited::Instance, _>(Clerk::of(&rig.world));
    let error = twice.open(&rig.url).await.unwrap_err();
    assert_eq!(error.to_string(), r#"version 1 of "Parcel" is registered twice"#);
}
