//! Each test runs on SQLite, and on PostgreSQL too if `WORKFLOW_TEST_POSTGRES` holds a URL.

#![deny(dead_code, reason = "a test that `on_each_database!` does not list would never run")]

/// Makes two tests of each `async fn(&Rig)`.
macro_rules! on_each_database {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[tokio::test]
            async fn sqlite() {
                super::$name(&crate::rig::Rig::sqlite().await).await;
            }

            #[tokio::test]
            async fn postgres() {
                let Some(rig) = crate::rig::Rig::postgres().await else { return };
                super::$name(&rig).await;
                rig.drop_schema().await;
            }
        }
    )*};
}

mod call_keys;
mod clerk;
mod events;
mod failures;
mod instances;
mod opening;
mod processes;
mod retries;
mod rig;
mod service;
mod timers;
mod versions;
