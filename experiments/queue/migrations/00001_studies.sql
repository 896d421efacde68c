-- +goose Up
CREATE SEQUENCE study_ids;

CREATE TABLE studies (
    id      BIGINT PRIMARY KEY,
    created TIMESTAMPTZ NOT NULL DEFAULT now(),
    build   TEXT NOT NULL,
    command TEXT NOT NULL,
    memo    BYTEA NOT NULL,
    status  TEXT NOT NULL DEFAULT 'running',
    error   TEXT NOT NULL DEFAULT '',
    done    BIGINT NOT NULL DEFAULT 0,
    total   BIGINT NOT NULL
);

CREATE TABLE study_scenarios (
    study  BIGINT NOT NULL REFERENCES studies ON DELETE CASCADE,
    digest TEXT NOT NULL,
    data   BYTEA NOT NULL,
    PRIMARY KEY (study, digest)
);

CREATE TABLE study_tasks (
    study    BIGINT NOT NULL REFERENCES studies ON DELETE CASCADE,
    task     BIGINT NOT NULL,
    scenario TEXT NOT NULL,
    data     BYTEA NOT NULL,
    PRIMARY KEY (study, task)
);

-- No two jobs of a study start at the same replication, so the key admits one result a job.
CREATE TABLE study_results (
    study BIGINT NOT NULL REFERENCES studies ON DELETE CASCADE,
    start BIGINT NOT NULL,
    data  BYTEA NOT NULL,
    PRIMARY KEY (study, start)
);

-- Results come compressed, on the workers' time and not the database's.
ALTER TABLE study_results ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE study_workers (
    id    TEXT PRIMARY KEY,
    build TEXT NOT NULL,
    seen  TIMESTAMPTZ NOT NULL
);
