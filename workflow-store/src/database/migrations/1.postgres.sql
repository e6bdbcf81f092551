-- Unlike a table's checks, those of a domain are not parsed again for each update.
CREATE DOMAIN workflow_version AS BIGINT CHECK (VALUE BETWEEN 0 AND 4294967295);
CREATE DOMAIN workflow_state AS TEXT
    CHECK (VALUE IN ('new', 'waiting', 'parked', 'suspended', 'complete', 'aborted'));

-- The advisory lock of a wait. The keys of an event share 256 of them, since the server has room
-- for only a few thousand and one step can open any number of waits.
CREATE FUNCTION workflow_lock(wait_event TEXT, wait_key TEXT) RETURNS BIGINT
LANGUAGE sql IMMUTABLE AS $$
    SELECT hashtextextended(
        wait_event, CASE wait_key WHEN '' THEN -1 ELSE hashtextextended(wait_key, 0) & 255 END
    )
$$;

-- Tells whether an event is kept for a wait, after taking a share in its lock. A statement cannot
-- see what commits while it waits for a lock, but the next one in a function can, which spares each
-- step a round trip.
CREATE FUNCTION workflow_is_kept(wait_event TEXT, wait_key TEXT) RETURNS BOOLEAN
LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(workflow_lock(wait_event, wait_key));
    IF wait_key = '' THEN
        PERFORM FROM workflow_kept WHERE event = wait_event LIMIT 1;
    ELSE
        PERFORM FROM workflow_kept WHERE event = wait_event AND event_key = wait_key LIMIT 1;
    END IF;
    RETURN FOUND;
END
$$;
