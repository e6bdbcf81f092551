-- Times are milliseconds of Unix time. The words in braces differ between the databases.

CREATE TABLE workflow_instances (
    id {serial},
    workflow TEXT NOT NULL,
    version {version} NOT NULL,
    start_key TEXT,
    state {state} NOT NULL,
    snapshot TEXT NOT NULL,
    -- What the store itself remembers between steps.
    ledger TEXT NOT NULL,
    steps BIGINT NOT NULL DEFAULT 0,
    -- 1 if workflow_held has rows for the instance, which spares most steps a query.
    has_held BIGINT NOT NULL DEFAULT 0,
    -- When the worker next has something to do.
    due_at BIGINT,
    error TEXT,
    started_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX workflow_instances_by_key ON workflow_instances (workflow, start_key)
    WHERE start_key IS NOT NULL;
CREATE INDEX workflow_instances_by_state ON workflow_instances (state, id);
CREATE INDEX workflow_instances_by_due ON workflow_instances (due_at) WHERE due_at IS NOT NULL;

-- event is CLASS.TYPE. An empty event_key takes any key. The key leads the index, since the waits
-- that a step closes and opens mostly have the same one, and so share a page.
CREATE TABLE workflow_waits (
    event TEXT NOT NULL,
    event_key TEXT NOT NULL,
    instance_id BIGINT NOT NULL,
    PRIMARY KEY (event_key, event, instance_id)
) {clustered};

-- Part 0 is the step itself. The others tell what became of the events that it raised.
CREATE TABLE workflow_history (
    instance_id BIGINT NOT NULL,
    step BIGINT NOT NULL,
    part BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (instance_id, step, part)
) {clustered};

CREATE TABLE workflow_event_ids (
    event TEXT NOT NULL,
    event_id TEXT NOT NULL,
    raised_at BIGINT NOT NULL,
    PRIMARY KEY (event, event_id)
) {clustered};

-- How many instances with a start_key have been deleted, so that the key can be used again.
CREATE TABLE workflow_pruned (
    workflow TEXT PRIMARY KEY,
    instances BIGINT NOT NULL
);

-- Events that came before any wait for them.
CREATE TABLE workflow_kept (
    id {serial},
    event TEXT NOT NULL,
    event_key TEXT NOT NULL,
    envelope TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX workflow_kept_by_event ON workflow_kept (event, event_key);
CREATE INDEX workflow_kept_by_expiry ON workflow_kept (expires_at);

-- Events for an instance that awaited them but could not take them.
CREATE TABLE workflow_held (
    id {serial},
    instance_id BIGINT NOT NULL,
    envelope TEXT NOT NULL
);
CREATE INDEX workflow_held_by_instance ON workflow_held (instance_id, id);

-- Events that a host has raised or an instance has passed on, and the worker has yet to deliver.
CREATE TABLE workflow_outbox (
    id {serial},
    instance_id BIGINT NOT NULL,
    step BIGINT NOT NULL,
    envelope TEXT NOT NULL,
    -- Only set after trouble, so that delivery does not depend on the sender's clock.
    due_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX workflow_outbox_by_instance ON workflow_outbox (instance_id, id);
