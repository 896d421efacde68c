-- Times are nanoseconds since 1970 and money is in the unit of zones.Money. Each
-- BYTEA is compressed CBOR; the columns beside it repeat what queries need.

-- +goose Up
CREATE TABLE runs (
    id           TEXT PRIMARY KEY,
    version      BIGINT NOT NULL,
    team         TEXT NOT NULL,
    scenario     TEXT NOT NULL,
    strategy     TEXT NOT NULL,
    seed         TEXT NOT NULL, -- in decimal: it may not fit a signed integer
    status       TEXT NOT NULL,
    cycles_done  BIGINT NOT NULL,
    cycles       BIGINT NOT NULL,
    profit       BIGINT NOT NULL,
    score        BIGINT NOT NULL,
    created_at   BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    gate         TEXT NOT NULL, -- empty unless the run is paused
    gate_kind    TEXT NOT NULL,
    gate_cycle   BIGINT NOT NULL,
    gate_text    TEXT NOT NULL,
    gate_at_risk BIGINT NOT NULL,
    gate_opened  BIGINT NOT NULL,
    gate_due     BIGINT NOT NULL, -- 0 unless the gate has a deadline
    escalated    BOOLEAN NOT NULL,
    waiting      TEXT NOT NULL, -- who must still sign
    served       BOOLEAN NOT NULL, -- whether a server made the last save
    state        BYTEA NOT NULL -- last, so that a listing never reads past it
);
CREATE INDEX runs_by_age ON runs (created_at, id);
CREATE INDEX runs_by_status ON runs (status, created_at, id);
CREATE INDEX runs_by_scenario ON runs (scenario, created_at, id);
CREATE INDEX runs_by_urgency ON runs (gate_at_risk DESC, gate_opened, id) WHERE gate <> '';
CREATE INDEX runs_by_deadline ON runs (gate_due, id) WHERE gate_due <> 0;
CREATE INDEX runs_by_change ON runs (updated_at, id);
CREATE INDEX team_runs_by_age ON runs (team, created_at, id);
CREATE INDEX team_runs_by_status ON runs (team, status, created_at, id);
CREATE INDEX team_runs_by_scenario ON runs (team, scenario, created_at, id);
CREATE INDEX team_runs_by_urgency ON runs (team, gate_at_risk DESC, gate_opened, id) WHERE gate <> '';

-- Apart from runs, since an update rewrites the whole of a row.
CREATE TABLE setups (
    run  TEXT PRIMARY KEY REFERENCES runs (id),
    data BYTEA NOT NULL
);

CREATE TABLE cycles (
    run         TEXT NOT NULL REFERENCES runs (id),
    first_cycle BIGINT NOT NULL,
    last_cycle  BIGINT NOT NULL,
    data        BYTEA NOT NULL,
    PRIMARY KEY (run, last_cycle)
);

-- In these three, version is that of the save which added the row.
CREATE TABLE replies (
    run     TEXT NOT NULL REFERENCES runs (id),
    version BIGINT NOT NULL,
    data    BYTEA NOT NULL,
    PRIMARY KEY (run, version)
);

CREATE TABLE automatic_answers (
    run     TEXT NOT NULL REFERENCES runs (id),
    version BIGINT NOT NULL,
    data    BYTEA NOT NULL,
    PRIMARY KEY (run, version)
);

CREATE TABLE decisions (
    run        TEXT NOT NULL REFERENCES runs (id),
    version    BIGINT NOT NULL,
    gate       TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at BIGINT NOT NULL, -- by the clock of whoever answered
    saved_at   BIGINT NOT NULL, -- the stamp of the save, by which a reader can follow them and miss none
    automatic  BOOLEAN NOT NULL,
    verdict    TEXT NOT NULL,
    data       BYTEA NOT NULL, -- with the answer, and the gate as it was shown
    PRIMARY KEY (run, version)
);
CREATE INDEX decisions_by_gate ON decisions (run, gate, version);
CREATE INDEX decisions_by_save ON decisions (saved_at, run, version);
