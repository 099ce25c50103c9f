"""The database's tables, as the migrations that make them."""

# The schema's version is the number of these that have run. Add to the end; never edit one.
MIGRATIONS = (
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY,
        arrangement TEXT NOT NULL,  -- JSON: settings, seats and the secret
        opening TEXT,               -- the record before the first move, with its seed and every option
        version INTEGER NOT NULL,
        standing TEXT NOT NULL,     -- JSON: enough to list the game without replaying it
        updated REAL NOT NULL
    );
    CREATE TABLE steps (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        version INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        agent TEXT NOT NULL,
        moves TEXT NOT NULL,        -- JSON
        chosen INTEGER NOT NULL,
        PRIMARY KEY (code, version)
    ) WITHOUT ROWID;
    CREATE TABLE listings (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        holder TEXT NOT NULL,
        PRIMARY KEY (code, holder)
    ) WITHOUT ROWID;
    CREATE INDEX listings_by_holder ON listings (holder);
    CREATE TABLE chats (
        code TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        lines TEXT NOT NULL         -- JSON
    )
    """,
    """
    CREATE TABLE evenings (
        code TEXT PRIMARY KEY,
        club TEXT NOT NULL,
        season TEXT NOT NULL,       -- empty if it counts for none
        outline TEXT NOT NULL       -- JSON: all but its sheets and its log
    );
    CREATE INDEX evenings_by_club ON evenings (club);
    CREATE TABLE sheets (
        evening TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
        round INTEGER NOT NULL,
        number INTEGER NOT NULL,
        sheet TEXT NOT NULL,        -- JSON
        PRIMARY KEY (evening, round, number)
    ) WITHOUT ROWID;
    CREATE TABLE events (
        evening TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,        -- JSON
        PRIMARY KEY (evening, number)
    ) WITHOUT ROWID;
    CREATE TABLE phones (
        evening TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
        player INTEGER NOT NULL,
        holder TEXT NOT NULL,
        PRIMARY KEY (evening, player)
    ) WITHOUT ROWID;
    CREATE INDEX phones_by_holder ON phones (holder);
    CREATE TABLE organisers (
        secret TEXT NOT NULL,       -- the digest of a token, or of the key in an organiser's link
        club TEXT NOT NULL,
        PRIMARY KEY (secret, club)
    ) WITHOUT ROWID;
    CREATE TABLE challenges (
        code TEXT PRIMARY KEY,      -- for a deal of the day, the game and the date
        terms TEXT NOT NULL         -- JSON: rules, bots and the seed
    );
    CREATE TABLE attempts (
        challenge TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
        holder TEXT NOT NULL,
        name TEXT NOT NULL,
        room TEXT NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
        boards TEXT,                -- JSON, once it is over and has been compared
        UNIQUE (challenge, holder)
    );
    CREATE INDEX attempts_by_holder ON attempts (holder);
    CREATE TABLE journals (
        holder TEXT PRIMARY KEY,
        journal TEXT NOT NULL       -- JSON: My play, as it is downloaded
    );
    CREATE TABLE uploads (
        id TEXT PRIMARY KEY,        -- the review's
        opened REAL NOT NULL,
        file BLOB NOT NULL
    )
    """,
)
