//! Evaluates conditions and splits.

use workflow_compiler::model::{Formula, Gate, Operand, Read, TransitionId};

use crate::read::Reader;
use crate::{Fault, Finding, Term, Value, Verdict};

impl Reader<'_, '_> {
    /// The verdict on a formula, and the tests that led to it.
    pub fn judge(&self, formula: &Formula) -> (Verdict, Vec<Finding>) {
        let mut findings = Vec::new();
        let verdict = match self.holds(formula, &mut findings) {
            Ok(true) => Verdict::Eligible,
            Ok(false) => Verdict::Ineligible,
            Err(fault) => Verdict::Failed(fault),
        };
        (verdict, findings)
    }

    fn holds(&self, formula: &Formula, findings: &mut Vec<Finding>) -> Result<bool, Fault> {
        let finding = match formula {
            Formula::All(parts) | Formula::Any(parts) => {
                let decisive = matches!(formula, Formula::Any(_));
                for part in parts {
                    if self.holds(part, findings)? == decisive {
                        return Ok(decisive);
                    }
                }
                return Ok(!decisive);
            }
            Formula::Compare(left, comparison, right) => {
                let (own, other) = (self.read(left)?, self.read(right)?);
                let term = |read: &Read, value| Term {
                    name: self.name(&read.operand),
                    value: Some(value),
                };
                Finding {
                    holds: comparison.holds(own.compare(&other)),
                    left: term(left, own),
                    comparison: Some((*comparison, term(right, other))),
                }
            }
            Formula::IsNothing(place) => {
                let value = self.cell(place).ok().and_then(|cell| self.data.read(cell)).cloned();
                Finding {
                    holds: value.as_ref().is_none_or(|it| *it == Value::String(String::new())),
                    left: Term { name: self.name(&Operand::Place(*place)), value },
                    comparison: None,
                }
            }
        };
        let holds = finding.holds;
        findings.push(finding);
        Ok(holds)
    }

    /// The transitions that the activity's split chooses. `report` is told each verdict.
    pub fn choose(
        &self,
        mut report: impl FnMut(TransitionId, &Verdict, &[Finding]),
    ) -> Result<Vec<TransitionId>, Fault> {
        let workflow = self.data.workflow;
        let node = &workflow.graph.nodes[self.site.activity];
        let failed = self.ending.is_some_and(|ending| ending.failed);
        let mut chosen = Vec::new();
        for &transition in &node.outgoing {
            let formula = workflow.conditions[transition].as_ref().map(|it| &it.formula);
            let (verdict, findings) = if node.split != Gate::And && !chosen.is_empty() {
                (Verdict::NotReached, Vec::new())
            } else if failed && !formula.is_some_and(Formula::handles_failure) {
                (Verdict::NotForFailures, Vec::new())
            } else {
                formula.map_or((Verdict::Eligible, Vec::new()), |formula| self.judge(formula))
            };
            report(transition, &verdict, &findings);
            match verdict {
                Verdict::Eligible => chosen.push(transition),
                Verdict::Failed(fault) => return Err(fault),
                _ => {}
            }
        }
        if chosen.is_empty() { Err(Fault::NoEligibleTransition) } else { Ok(chosen) }
    }
}
