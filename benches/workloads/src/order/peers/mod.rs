//! The same workload with the peers.

mod folded_smlang;
mod folded_statig;
mod smlang_context;
mod with_smlang;
mod with_statig;

use std::sync::atomic::Ordering::Relaxed;

use super::{Event, Input, Steps};
use crate::bpmn::{diagram, runner, tasks};
use crate::cases::Case;
use crate::suite::Workload;
use crate::tally::Tally;

pub fn add_to(workload: &mut Workload<'_, Input, Event>) {
    workload
        .peer::<with_statig::Machine>("statig", |event| Some(*event))
        .peer::<with_smlang::Machine>("smlang", with_smlang::translate)
        .peer::<folded_statig::Machine>("statig, folded", Event::clone)
        .peer::<folded_smlang::Machine>("smlang, folded", folded_smlang::translate)
        .engine("snurr", with_snurr());
}

/// The steps before the first wait, which the folded machines leave to Rust.
#[inline]
fn open(input: &Input, host: &mut Tally) {
    host.validate();
    host.reserve();
    host.price(input.order_amount);
    host.add_tax();
    host.request_payment();
    host.request_stock();
    host.request_score();
}

fn with_snurr() -> impl Fn(&'static Case<Input, Event>) -> Tally {
    const RISK: usize = 0;
    const SHIPPED: usize = 1;
    // The requests come before the split, as a branch cannot pause between request and answer.
    let mut process = diagram::<Input, Event>(&[
        "start validate reserve price add_tax request_payment request_stock request_score +split",
        "+split a +join assess ?assess refund apologize archive end",
        "+split b +join",
        "+split c +join",
        "?assess insure ?parcel pack label ?parcel invoice thank archive",
        "?assess ?parcel",
    ]);
    for branch in ["a", "b", "c"] {
        process = process.task(branch, |run| match *run.next_event() {
            Event::PaymentReceived => run.call(Steps::book_payment),
            Event::StockPicked => run.call(Steps::update_stock),
            Event::FraudScored { risk } => {
                run.variables[RISK].store(risk.into(), Relaxed);
                run.call(Steps::record_score)
            }
            Event::ParcelCollected => run.call(Tally::refuse),
        });
    }
    process = process
        .task("price", |run| run.call(|host| host.price(run.case.input.order_amount)))
        .exclusive("?assess", |run| match run.variables[RISK].load(Relaxed) {
            90.. => "refund".into(),
            _ if run.case.input.order_amount >= 5000 => "insure".into(),
            _ => "?parcel".into(),
        })
        .exclusive("?parcel", |run| {
            let shipped = run.variables[SHIPPED].load(Relaxed);
            run.variables[SHIPPED].store(shipped + 1, Relaxed);
            if shipped < run.case.input.order_parcels { "pack" } else { "invoice" }.into()
        });
    runner(tasks! {
            process, validate, reserve, add_tax, request_payment, request_stock, request_score, assess,
            refund, apologize, insure, pack, label, invoice, thank, archive
    })
}
