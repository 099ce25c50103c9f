"""Games stopped at a chosen moment, on a server whose deals are known.

A scene is a stored record, played into the server over sockets. A browser that is given one of the players'
tokens finds itself in that seat. `stored/phases` has every kind of decision in every game, and
`stored/moments` what single tests need. To add one, save a game dealt with the seed "parlor".
"""

from dataclasses import dataclass
from pathlib import Path

import bowers
from tests.hosts.server.harness import Player, Server, in_turn

SEED = "parlor"
KNOWN_DEALS = f"""
from bowers import bots
from bowers.app.rooms import fairness
bots.DEFAULT = "book"
fairness.seed = lambda secret, entropy: {SEED!r}
"""
NAMES = ("Alder", "Birch", "Cedar", "Hazel", "Laurel", "Maple", "Willow")


@dataclass
class Scene:
    state: bowers.State

    @property
    def view(self) -> bowers.View:
        """That of the player to move."""
        return self.state.view(self.state.turn)

    def stage(self, server: Server, names=NAMES) -> list[Player]:
        """Seat a client in every seat and play up to the moment."""
        state = self.state
        (host,) = server.seat_people(
            1, False, game=state.game, players=state.players, preset=state.preset, options=state.options
        )
        people = [host, *(server.join(host.code) for _ in range(1, state.players))]
        for seat, person in enumerate(people):
            person.sit(names[seat], seat=seat)
        host.do("start")
        for person in people:
            person.catch_up()
        for move in state.moves:
            in_turn(people).move(move)
        in_turn(people)
        return people


def opening(game: str, **settings) -> Scene:
    return Scene(bowers.new(game, seed=SEED, **settings))


def _stored(folder: str) -> dict[str, Scene]:
    paths = sorted((Path(__file__).parent / "stored" / folder).glob("*.toml"))
    return {path.stem: Scene(bowers.load(path)) for path in paths}


PHASES = _stored("phases")
SCENES = PHASES | _stored("moments")
