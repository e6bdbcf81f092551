-- Unlike a table's checks, those of a domain are not parsed again for each update.
CREATE DOMAIN workflow_version AS BIGINT CHECK (VALUE BETWEEN 0 AND 4294967295);
CREATE DOMAIN workflow_state AS TEXT
    CHECK (VALUE IN ('new', 'waiting', 'parked', 'suspended', 'complete', 'aborted'));

-- Tells whether an event is kept for a wait, after taking a share in the lock that is named after
-- the event. A statement cannot see what commits while it waits for a lock, but the next one in a
-- function can, which spares each step a round trip.
CREATE FUNCTION workflow_is_kept(wait_event TEXT, wait_key TEXT) RETURNS BOOLEAN
LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtextextended(wait_event, 22342));
    IF wait_key = '' THEN
        PERFORM FROM workflow_kept WHERE event = wait_event LIMIT 1;
    ELSE
        PERFORM FROM workflow_kept WHERE event = wait_event AND event_key = wait_key LIMIT 1;
    END IF;
    RETURN FOUND;
END
$$;
