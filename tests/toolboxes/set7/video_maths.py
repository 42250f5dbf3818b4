"""Sums I keep needing in the edit suite."""


def frame_count(seconds: float, fps: float = 25) -> float:
    """How many frames there are in a clip of this many seconds."""
    return seconds * fps


def running_time(frames: int, fps: float = 25) -> float:
    """How many seconds a number of frames lasts."""
    if fps <= 0:
        raise ValueError("fps must be positive")
    return frames / fps


def file_size(seconds: float, mbps: float) -> float:
    """Size of a clip in megabytes.

    Args:
        seconds: length of the clip
        mbps: its bitrate, in megabits per second
    """
    return seconds * mbps / 8


def aspect_ratio(width: int, height: int) -> float:
    return round(width / height, 3)


def minutes_to_seconds(minutes: float) -> float:
    return minutes * 60


TOOLS = [frame_count, running_time, file_size, aspect_ratio, minutes_to_seconds]
CHANGING = []
