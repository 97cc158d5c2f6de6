-- The .sqlite report. docs/report.md describes it; user_version goes up when a column goes or changes its meaning.
PRAGMA user_version = 1;

CREATE TABLE scope (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE unclassified (file TEXT NOT NULL, bodies INTEGER, cause TEXT NOT NULL, detail TEXT, lines INTEGER);
CREATE TABLE invariants (description TEXT NOT NULL);
CREATE TABLE grounds (description TEXT NOT NULL, function_id INTEGER REFERENCES functions);

CREATE TABLE functions (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    end_line INTEGER NOT NULL,
    signature TEXT NOT NULL,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    level TEXT NOT NULL,
    derived TEXT NOT NULL,
    assumed INTEGER NOT NULL,
    noexcept INTEGER NOT NULL,
    status TEXT NOT NULL,
    kind TEXT,
    defect TEXT,
    root_id INTEGER REFERENCES functions,
    callers INTEGER NOT NULL,
    reviewer TEXT,
    reason TEXT
);
CREATE INDEX functions_by_name ON functions (name);

CREATE TABLE defects (
    place INTEGER PRIMARY KEY,
    function_id INTEGER REFERENCES functions,
    file TEXT,
    line INTEGER,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    set_off_by TEXT,
    discarded INTEGER NOT NULL,
    fix TEXT
);
CREATE TABLE reaches (place INTEGER NOT NULL REFERENCES defects, function_id INTEGER NOT NULL REFERENCES functions);

CREATE TABLE evidence (
    function_id INTEGER NOT NULL REFERENCES functions,
    step INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    role TEXT NOT NULL,
    file TEXT,
    line INTEGER,
    code TEXT,
    note TEXT,
    PRIMARY KEY (function_id, step)
);
CREATE TABLE calls (
    caller_id INTEGER NOT NULL REFERENCES functions,
    callee_id INTEGER NOT NULL REFERENCES functions
);
CREATE TABLE queue (place INTEGER PRIMARY KEY, function_id INTEGER NOT NULL REFERENCES functions, why TEXT NOT NULL);
CREATE TABLE findings (
    function_id INTEGER REFERENCES functions,
    signature TEXT,
    file TEXT,
    line INTEGER,
    check_name TEXT NOT NULL,
    message TEXT NOT NULL,
    severity TEXT NOT NULL,
    recorded INTEGER NOT NULL
);
CREATE TABLE changes (
    function_id INTEGER REFERENCES functions,
    signature TEXT NOT NULL,
    file TEXT NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    level_before TEXT,
    level_after TEXT,
    details TEXT,
    diff TEXT,
    recorded INTEGER NOT NULL,
    reason TEXT,
    accepted_by TEXT,
    acceptance TEXT NOT NULL
);

CREATE TABLE compliance (
    standard TEXT NOT NULL,
    rule TEXT NOT NULL,
    says TEXT NOT NULL,
    decided TEXT NOT NULL,
    remark TEXT,
    open INTEGER NOT NULL,
    deviations INTEGER NOT NULL,
    assumed INTEGER NOT NULL
);
CREATE TABLE breaches (
    standard TEXT NOT NULL,
    rule TEXT NOT NULL,
    state TEXT NOT NULL,
    function_id INTEGER REFERENCES functions,
    signature TEXT NOT NULL,
    file TEXT,
    line INTEGER,
    message TEXT NOT NULL,
    reason TEXT,
    accepted_by TEXT
);
