"""Every limit that docs/host/protocol.md states."""

from typing import NamedTuple

# These are part of the messages' shapes, so they are the same everywhere.
MOVES_AT_ONCE = 250
NAME_LENGTH = 24
CHAT_LENGTH = 300
TEXT_LENGTH = 2000
"""Of any string in a message, since some cost the square of their length to read."""
PACE_SECONDS = (0, 5)
TITLE_LENGTH = 40
NAMED_RULES = 200


class Rate(NamedTuple):
    burst: float
    per_second: float


UNLIMITED = Rate(10**15, 10**15)
_DAY = 24 * 3600


class Capacity(NamedTuple):
    """Of one kind of work."""

    at_once: int
    jobs: int
    """Running and waiting. One more is refused."""
    seconds: float | None = None
    """For one job, where it has a process that can be stopped."""


class Limits(NamedTuple):
    message_bytes: int = 16 * 1024
    url_bytes: int = 4096
    deals: int = 1000
    chat_lines: int = 50
    clock_seconds: tuple[int, int] = (5, 600)
    games_listed: int = 100

    file_bytes: int = 1_000_000
    profile_bytes: int = 4_000_000
    stored_files_bytes: int = 50_000_000
    named_rules_bytes: int = 200_000
    devices: int = 20
    """Of one person, and as many passkeys."""
    blocks: int = 500
    games_downloaded: int = 25
    """In one part of a person's download."""
    circle_members: int = 100
    circle_games: int = 10_000
    review_deals: int = 100
    review_moves: int = 6000
    decisions_listed: int = 100
    cached_moves: int = 100_000
    """Of all the reviews in memory."""
    reviews_at_once: int = 8

    table_queue: Capacity = Capacity(2, 5000)
    """Every table may come back at once, after a restart."""
    thread_queue: Capacity = Capacity(1, 200)
    """Of each other kind on threads. A second thread would only take turns with the first."""
    planning_queue: Capacity = Capacity(2, 20, 120)
    names_queue: Capacity = Capacity(2, 20, 30)
    my_play_files_queue: Capacity = Capacity(1, 20, 30)
    coach_queue: Capacity = Capacity(4, 20, 180)
    """The first job after an installation has to compile."""
    study_queue: Capacity = Capacity(2, 20, 180)
    study_seconds: float = 10
    """Of sampling, for one question."""
    worker_niceness: int = 10
    quick_steps: int = 1000
    """A game with more is replayed among the records, where no new table waits for it."""

    messages: Rate = Rate(200, 50)
    chat: Rate = Rate(5, 0.5)
    # Rates by address are generous because a club or a school is one address.
    new_tables: Rate = Rate(1000, 1)
    unknown_codes: Rate = Rate(200, 1)
    questions: Rate = Rate(200, 2)
    practice: Rate = Rate(500, 20)
    accounts: Rate = Rate(200, 0.2)
    """Links, recovery codes and passkeys, made or tried; and erasures."""
    uploads: Rate = Rate(20, 1 / 60)
    profile_growth: Rate = Rate(20_000_000, 5_000_000 / 86_400)
    """Bytes added to My play."""
    profile_reading: Rate = Rate(200_000_000, 4_000_000)
    """Bytes of My play fetched from the database, each of which must be parsed."""
    new_evenings: Rate = Rate(50, 0.05)
    stored: Rate = Rate(100_000_000, 100_000_000 / _DAY)
    """Bytes of tables, moves, chat, challenges and evenings."""
    review_files: Rate = Rate(5_000_000, 5_000_000 / _DAY)
    """Bytes. They push out older files, which are other people's."""
    received: Rate = Rate(50_000_000, 500_000)
    """Bytes of requests' bodies, which wait in memory."""
    loop_seconds: Rate = Rate(3, 0.35)
    """Once for requests and once for sockets, so that a crowd loading the page slows none of its games."""
    thread_seconds: Rate = Rate(10, 0.2)
    disk_reserve_bytes: int = 100_000_000

    backlog: int = 256
    sockets_per_token: int = 4
    spectators: int = 100
    sockets_per_evening: int = 1000
    sockets: int = 10_000
    sockets_per_address: int = 2500
    tables_per_address: int = 1000
    steps_per_table: int = 500
    """A longer game takes more memory, so it counts as one table more for each so many steps."""

    hello_seconds: float = 10
    body_seconds: float = 300
    ping_seconds: float = 10
    bot_seconds: float = 5
    queue_seconds: float = 0.5
    """The longest that a search waits for a thread."""
    patience_seconds: float = 60
    host_seconds: float = 300
    """For which a lobby waits for a host who has been there."""
    gathering_seconds: float = 7
    """From the first person's sitting at an open table until it deals."""
    leaving_seconds: float = 120
    """Whoever is away so long from an open table has left it."""
    showing_seconds: float = 60
    """The longest that a clock waits for a page to catch up."""
    transfer_seconds: int = 600
    retry_seconds: float = 3
    lock_seconds: float = 2
    """To wait while another program writes to the database."""
    silence_seconds: float = 3
    """After so long with no word from a server, PostgreSQL ends its session, and others take its tables."""
    peer_lock_seconds: float = 30
    idle_seconds: float = 30
    stalled_seconds: float = 5
    """After this long without an answer from what tables need, health is not ok."""
    stuck_seconds: float = 60
    """A thread that has been at one job for this long is stuck."""
    slow_job_seconds: float = 1
    """After this long, a job no longer makes the next one wait."""
    idle_process_seconds: float = 900
    unwatched_seconds: float = 15
    unstarted_seconds: float = 7 * 24 * 3600


DEFAULT_LIMITS = Limits()
