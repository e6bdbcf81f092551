//! Resolves an activity of any kind.

use workflow_core::lean::LeanIterator;
use workflow_core::model::{Activity, ActivityId, Loop, Purpose, Work};
use workflow_core::table::Id;

use super::Resolver;
use super::graph::Flow;
use super::outcome::Source;
use super::reference::Site;
use crate::definition as written;

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn activities(&mut self, flow: &Flow) -> Vec<Option<Activity>> {
        let activities = self.definition.activities.iter().enumerate();
        activities
            .map(|(index, activity)| self.activity(ActivityId::from_index(index), activity, flow))
            .collect_vec()
    }

    fn activity(
        &mut self,
        id: ActivityId,
        activity: &'a written::Activity<'a>,
        flow: &Flow,
    ) -> Option<Activity> {
        let in_loop = flow.innermost_loop(|structure| structure.activity_scopes[id]);
        let mut site = Site { in_loop, ..Site::PROCESS };
        let work = match &activity.work {
            written::Work::Start
            | written::Work::End
            | written::Work::Route
            | written::Work::LoopEnd { .. } => Some(Work::Nothing),
            written::Work::LoopBegin { tests_first, condition, .. } => {
                let inside = Site { in_loop: Some(id), ..site };
                let condition =
                    condition.as_ref().and_then(|it| self.condition(it, inside, Source::None));
                condition.map(|condition| Work::Loop(Loop { tests_first: *tests_first, condition }))
            }
            written::Work::Call(call) => self.call(call, Purpose::Business, site).map(Work::Call),
            written::Work::Subflow(subflow) => self.subflow(subflow, site),
            written::Work::Wait(wait) => {
                site.has_task = wait.task.is_some();
                if let Some(list) = wait.each {
                    site.parallel = Some(self.data.list(list, self.report)?);
                }
                self.wait(wait, activity, site).map(|wait| Work::Wait(Box::new(wait)))
            }
            written::Work::Unreadable { .. } => return None,
        };
        Some(Activity {
            name: activity.name.clone(),
            description: activity.description.clone(),
            category: activity.category.map(str::to_owned),
            notification: activity.notification.as_ref().map(|it| self.notification(it, site)),
            work: work?,
        })
    }
}
