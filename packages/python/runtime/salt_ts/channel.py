"""The line to salt-ts. Either side may ask while it answers, so requests nest like calls."""

import json
import os
import threading

from salt_ts import codec

DESCRIPTOR = 3


class Channel:
    def __init__(self):
        self.reader = None
        self.answer = None
        # The requests that are being answered, innermost last.
        self.open = []
        self._replies = {}
        self._count = 0
        self._pid = os.getpid()
        self._turn = threading.RLock()
        self._writing = threading.RLock()

    def send(self, message):
        if os.getpid() != self._pid:
            raise RuntimeError("a forked process cannot call salt-ts")
        rest = memoryview((json.dumps(message) + "\n").encode())
        with self._writing:
            while rest:
                rest = rest[os.write(DESCRIPTOR, rest) :]

    def receive(self):
        with self._turn:
            line = self.reader.readline()
        return json.loads(line.decode()) if line.endswith(b"\n") else None

    def ask(self, op, body, **envelope):
        """Gives the whole reply. Threads of a tree's code take turns."""
        with self._turn:
            if not self.open:
                raise RuntimeError("salt-ts cannot be called once the function that it called has returned")
            self._count += 1
            number = self._count
            self.send(dict(envelope, id=number, within=self.open[-1]["id"], op=op, body=codec.encode(body)))
            while number not in self._replies:
                message = self.receive()
                if message is None:
                    os._exit(1)
                if "re" in message:
                    self._replies[message["re"]] = message
                else:
                    self.answer(message)
            return self._replies.pop(number)

    def log(self, level, text):
        if self.open and os.getpid() == self._pid:
            self.send({"within": self.open[-1]["id"], "log": level, "text": text})


CHANNEL = Channel()
