"""The observation in Eureka, where everything is on the table."""

from collections import Counter

import numpy as np

from bowers.core.view import View, peek
from bowers.games.eureka.table import Eureka
from bowers.rl.observer import ONE, Observer, Vector


class TileObserver(Observer):
    by_seat = ("turn", "laid", "line", "wanted", "spares")

    def __init__(self, view: View) -> None:
        assert isinstance(view.table, Eureka)
        sentence = view.table.rows[0].sentence
        self._letters = {letter: i for i, letter in enumerate(sorted(set(sentence)))}
        rows, letters = (view.players, len(sentence)), len(self._letters)
        super().__init__(
            view,
            laid=rows,
            line=rows,
            wanted=rows,
            touched=(len(sentence),),
            spares=(view.players, letters),
            pile=(letters,),
        )
        most = max(Counter(view.table.pack(view.table.options)).values())
        self.ranges = {"spares": (0, most), "pile": (0, most)}

    def observe(self, view: View) -> Vector:
        table, start, letters = peek(view), self.start, self._letters
        assert isinstance(table, Eureka)
        out = np.zeros(self.size, np.float32)
        if view.seat is not None:
            out[view.seat] = ONE
        if not table.finished:
            out[self.turn_at + table.turn] = out[self.phase_at[table.phase.name]] = ONE
        for seat, row in enumerate(table.rows):
            for name, slots in (("laid", row.laid), ("line", row.line), ("wanted", row.wanted)):
                before = start[name] + seat * len(row.sentence) - 1
                for slot in slots:
                    out[before + slot] = ONE
            for letter in row.spares:
                out[start["spares"] + seat * len(letters) + letters[letter]] += ONE
        for slot in table.touched & table.row.laid:
            out[start["touched"] + slot - 1] = ONE
        for letter, count in table.unseen.items():
            out[start["pile"] + letters[letter]] = count
        return out
