-- Readers follow saves by their stamps, so stamps must rise in the order of commits,
-- whatever the writers' clocks say. Each save is stamped again as it commits, under a
-- lock that lasts until it is visible. No client holds that lock between two messages,
-- so one that stalls holds up nobody.

-- +goose Up
CREATE SEQUENCE zonebalance_clock;

-- +goose StatementBegin
CREATE FUNCTION zonebalance_commit() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    stamp BIGINT;
BEGIN
    PERFORM pg_advisory_xact_lock(1514299756, 0); -- "ZBal"
    stamp := setval('zonebalance_clock', GREATEST(nextval('zonebalance_clock'), (extract(epoch FROM clock_timestamp()) * 1e9)::BIGINT));
    UPDATE runs SET updated_at = stamp, created_at = CASE TG_OP WHEN 'INSERT' THEN stamp ELSE created_at END WHERE id = NEW.id;
    UPDATE decisions SET saved_at = stamp WHERE run = NEW.id AND version = NEW.version;
    NOTIFY zonebalance_runs;
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- A deletion raises the version first, so it is announced too.
CREATE CONSTRAINT TRIGGER runs_commit AFTER INSERT OR UPDATE OF version ON runs
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION zonebalance_commit();
