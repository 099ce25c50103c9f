"""Find again the puzzles that come with Bowers. Run: python tools/stock_puzzles.py [GAME ...]"""

import json
import sys
from pathlib import Path

from bowers.coach.puzzles import find

STOCK = Path(__file__).parent.parent / "src/bowers/coach/puzzles/stock"
TABLES: dict[str, list[tuple[int | None, str | None, int]]] = {
    "euchre": [(4, "modern", 128), (6, "modern", 8)],
    "five-hundred": [(4, "modern", 48), (5, "modern", 8), (6, "modern", 8)],
    "bid-euchre": [(None, None, 16), (4, "double", 8), (6, "double", 8)],
    "call-ace": [(None, None, 16)],
    "seven-hand": [(None, None, 16)],
    "ecarte": [(None, None, 16)],
}
"""For each table: the players, the preset and how many puzzles."""

if __name__ == "__main__":
    for game in sys.argv[1:] or TABLES:
        found = [
            puzzle
            for players, preset, count in TABLES[game]
            for puzzle in find(game, count, "stock", players=players, preset=preset)
        ]
        lines = ",\n".join(json.dumps(puzzle.to_json()) for puzzle in found)
        (STOCK / f"{game}.json").write_text(f'{{"puzzles": [\n{lines}\n]}}\n', encoding="utf-8")
