//! The runtime under another name, on the previous edition.

#![deny(missing_docs)]

/// A machine with data, a task and parallel branches.
pub mod hearing {
    flows::include_workflow!("../../../workflows/hearing.xml");
}

/// A machine with a child, whose module has to find the runtime too.
pub mod order {
    flows::include_workflow!(
        "../scripted/workflows/order.xml",
        subflows("../scripted/workflows/payment.xml"),
    );
}

#[test]
fn the_parent_runs_its_child() {
    struct Ledger(Vec<i64>);

    impl order::Host for Ledger {
        type Error = !;

        fn book(&mut self, amount: i64) -> Result<(), Self::Error> {
            self.0.push(amount);
            Ok(())
        }
    }

    let mut ledger = Ledger(Vec::new());
    let mut order = order::Instance::new(order::Input { order_total: 12 });
    order.run(&mut ledger).unwrap();
    order.raise(order::Event::BankConfirmed, &mut ledger).unwrap();
    assert!(order.is_complete());
    assert_eq!(ledger.0, [12]);
}
