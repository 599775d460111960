FIRST_WAIT = 0.5
LONGEST_WAIT = 30


def backoff(attempt: int, factor: float) -> float:
    """How many seconds to wait before trying again."""
    wait = FIRST_WAIT * factor**attempt
    if wait > LONGEST_WAIT:
        return LONGEST_WAIT
    return wait
