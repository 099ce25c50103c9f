"""Making Ctrl-C stop the process without a traceback, whatever it is doing."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    """For the whole life of a process. After Ctrl-C, only KeyboardInterrupt comes out of the block."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # as in a shell's background job
        yield
        return
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    def unraisable(lost: "sys.UnraisableHookArgs") -> None:
        # In a finalizer or a callback from C, Python would print the interrupt and carry on.
        if lost.exc_type is KeyboardInterrupt:
            os._exit(130)
        if not interrupted:
            sys.__unraisablehook__(lost)

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = unraisable
    try:
        yield
    except Exception:
        # An import that is cut short can fail as anything.
        if interrupted:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def cancellable() -> Iterator[None]:
    """SIGTERM, with which a job is cancelled, stops a command as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and SIGTERM wait until this short block has ended."""
    waiting: list[int] = []
    stops = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(stop, lambda number, _: waiting.append(number)) for stop in stops]
    try:
        yield
    finally:
        for stop, handler in zip(stops, before, strict=True):
            signal.signal(stop, handler)
    if waiting:
        signal.raise_signal(waiting[0])
