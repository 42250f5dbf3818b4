"""Time, real and simulated. A clock is called to read it, and can sleep."""

import time


class Clock:
    """The real one."""

    def __call__(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def wait(self, seconds: float, block: bool) -> None:
        """Sleep. Unless told to block, the real clock lets other async work go on meanwhile."""
        if block or type(self) is not Clock:
            return self.sleep(seconds)
        import asyncio

        return await asyncio.sleep(seconds)


class SimulatedClock(Clock):
    """Starts at zero and moves only when something sleeps, so that nobody has to wait."""

    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now

    def sleep(self, seconds: float) -> None:
        self.now += seconds

    def __repr__(self) -> str:
        return f"SimulatedClock({self.now:g} s)"


REAL_CLOCK = Clock()
