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
    """
    CREATE TABLE people (           -- only those who have one of these; each `holder` is a person's id
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL DEFAULT '',
        rules TEXT NOT NULL DEFAULT '[]',   -- JSON: his named rules
        revision INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE devices (          -- a token that is not here is a person, whose id is its digest
        digest TEXT PRIMARY KEY,
        person TEXT NOT NULL,
        label TEXT NOT NULL,
        added REAL NOT NULL,
        seen REAL NOT NULL
    );
    CREATE INDEX devices_by_person ON devices (person);
    CREATE TABLE recovery_codes (
        digest TEXT PRIMARY KEY,
        person TEXT NOT NULL
    );
    CREATE INDEX recovery_codes_by_person ON recovery_codes (person);
    CREATE TABLE passkeys (
        id TEXT PRIMARY KEY,
        person TEXT NOT NULL,
        public_key BLOB NOT NULL,
        uses INTEGER NOT NULL,
        label TEXT NOT NULL,
        added REAL NOT NULL
    );
    CREATE INDEX passkeys_by_person ON passkeys (person);
    CREATE TABLE blocks (
        person TEXT NOT NULL,
        handle TEXT NOT NULL,       -- the start of the other's id
        name TEXT NOT NULL,
        kind TEXT NOT NULL,
        PRIMARY KEY (person, handle)
    ) WITHOUT ROWID;
    CREATE INDEX blocks_by_handle ON blocks (handle);
    CREATE TABLE mentions (         -- whoever a table's settings or chat have named
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        handle TEXT NOT NULL,
        PRIMARY KEY (code, handle)
    ) WITHOUT ROWID;
    CREATE INDEX mentions_by_handle ON mentions (handle);
    INSERT OR IGNORE INTO mentions
        SELECT code, substr(found.atom, 1, 20)
        FROM tables, json_tree(CASE WHEN json_valid(arrangement) THEN arrangement ELSE '{}' END) AS found
        WHERE found.key IN ('holder', 'host', 'kept_for') AND length(found.atom) = 64;
    CREATE TABLE circles (
        code TEXT PRIMARY KEY,
        circle TEXT NOT NULL,       -- JSON: its title, members and latest table
        updated REAL NOT NULL
    );
    CREATE TABLE circle_people (
        circle TEXT NOT NULL REFERENCES circles ON DELETE CASCADE,
        person TEXT NOT NULL,
        PRIMARY KEY (circle, person)
    ) WITHOUT ROWID;
    CREATE INDEX circle_people_by_person ON circle_people (person);
    CREATE TABLE circle_games (
        circle TEXT NOT NULL REFERENCES circles ON DELETE CASCADE,
        id TEXT NOT NULL,
        game TEXT NOT NULL,         -- JSON
        PRIMARY KEY (circle, id)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (
        person TEXT NOT NULL,
        game TEXT NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID;
    CREATE TABLE rated_games (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        person TEXT NOT NULL,
        result TEXT NOT NULL,
        change INTEGER NOT NULL,
        PRIMARY KEY (code, person)
    ) WITHOUT ROWID;
    CREATE INDEX rated_games_by_person ON rated_games (person)
    """,
)
