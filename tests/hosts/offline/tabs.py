"""The worker under CPython, with a dictionary for its database. tests/browser has the real one."""

import asyncio
import json

from bowers.hosts.offline.dispatch import TOKEN
from bowers.hosts.offline.worker import Worker

ENTROPY = "ab" * 16


class Database:
    def __init__(self):
        self.tables, self.listed, self.text, self.error = {}, {}, "", None
        self.files = {}

    async def get(self, code):
        return self.tables.get(code, (0, ""))[1]

    async def put(self, code, revision, table, summary):
        if self.error:
            return self.error
        if revision and self.tables.get(code, (0,))[0] != revision - 1:
            return "overtaken"
        self.tables[code], self.listed[code] = (revision, table), summary and json.loads(summary)
        return "saved"

    async def summaries(self):
        return json.dumps([each for each in self.listed.values() if each])

    async def journal(self):
        return self.text

    async def put_journal(self, text, before):
        await asyncio.sleep(0)  # As in a browser, another tab may get in first.
        if before != self.text:
            return "overtaken"
        self.text = text
        return "saved"

    async def file(self, name):
        return self.files.get(name, "")

    async def put_file(self, name, text):
        if not self.error:
            self.files[name] = text
        return self.error or "saved"

    def back_up(self):
        return {"tables": [json.loads(table) for _, table in self.tables.values()], "journal": self.text}


class Tab:
    def __init__(self, database=None):
        self.database = database or Database()
        self.worker = Worker(self.database)
        self.position = self.closed = None

    async def ask(self, method, path, body=b""):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        response = await self.worker.answer(method, f"/api/{path}", data)
        assert isinstance(response.text, str)
        return response.text if response.file_name else json.loads(response.text)

    async def restore(self, backup):
        """As web/offline/backup.js hands it over."""
        lines = (json.dumps(part) + "\n" for part in (backup["journal"], *backup["tables"]))
        return await self.ask("POST", "backup", "".join(lines).encode())

    async def leave(self):
        self._line.hang_up()
        await self._line._task
        await asyncio.sleep(0.001)  # for the empty table to be let go

    async def join(self, code, **hello):
        self.code, self._heard, self.closed = code, asyncio.Queue(), None
        self._line = await self.worker.connect(code, self)
        return await self.say("hello", token=TOKEN, **hello)

    async def deal(self, code=None, seat=None, **wish):
        await self.join(code or (await self.ask("POST", "tables", {"pace": 0, **wish}))["code"])
        await self.say("sit", name="Ada", entropy=ENTROPY, seat=seat)
        await self.say("start")
        await self.await_turn()
        return self

    def send(self, text):
        self._heard.put_nowait(json.loads(text))

    def close(self, code):
        self.closed = code
        self._heard.put_nowait({"type": "error", "error": "closed"})

    async def _hear(self):
        message = await asyncio.wait_for(self._heard.get(), 60)
        if message["type"] == "position":
            self.position = message
        return message

    async def say(self, kind, **fields):
        self._line.say(json.dumps({"type": kind, **fields}))
        while (message := await self._hear())["type"] not in ("ok", "error"):
            pass
        return message

    async def await_turn(self):
        while not (self.position["view"]["legal"] or self.position["view"]["over"]):
            await self._hear()

    async def move(self):
        """The first that is legal."""
        version, legal = self.position["version"], self.position["view"]["legal"]
        answer = await self.say("move", version=version, moves=legal[:1])
        if answer["type"] == "ok":
            await self.await_turn()
        return answer

    async def play_out(self):
        while not self.position["view"]["over"]:
            assert (await self.move())["type"] == "ok"
        return await self.ask("GET", f"tables/{self.code}/record")
