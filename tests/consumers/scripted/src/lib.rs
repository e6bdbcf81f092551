//! Machines from a build script.

use workflow_runtime as engine;

pub mod separate {
    include!(concat!(env!("OUT_DIR"), "/workflows.rs"));
}

pub mod shared {
    include!(concat!(env!("OUT_DIR"), "/shared.rs"));
}

#[cfg(test)]
mod tests {

    use super::{separate, shared};

    #[derive(Default)]
    struct Ledger(Vec<i64>);

    impl separate::order::Host for Ledger {
        type Error = !;

        fn book(&mut self, amount: i64) -> Result<(), !> {
            self.0.push(amount);
            Ok(())
        }
    }

    impl shared::Host for Ledger {
        type Error = !;

        fn book(&mut self, amount: i64) -> Result<(), !> {
            self.0.push(amount);
            Ok(())
        }
    }

    #[test]
    fn a_parent_finds_its_child_in_the_folder() {
        use separate::order::{Event, Input, Instance};

        let (mut order, mut ledger) = (Instance::new(Input { order_total: 5 }), Ledger::default());
        order.run(&mut ledger).unwrap();
        order.raise(Event::BankConfirmed, &mut ledger).unwrap();
        assert!(order.is_complete());
        assert_eq!(ledger.0, [5]);
    }

    #[test]
    fn one_host_and_one_event_serve_all_shared_workflows() {
        use shared::{Event, order, payment};

        let mut ledger = Ledger::default();
        let mut order = order::Instance::new(order::Input { order_total: 5 });
        let mut payment = payment::Instance::new(payment::Input { payment_amount: 8 });
        order.run(&mut ledger).unwrap();
        payment.run(&mut ledger).unwrap();
        payment.raise(Event::BankConfirmed, &mut ledger).unwrap();
        order.raise(Event::BankConfirmed, &mut ledger).unwrap();
        assert!(order.is_complete() && payment.is_complete());
        assert_eq!(ledger.0, [8, 5]);
    }
}
