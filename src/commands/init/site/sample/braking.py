"""How far a car travels between a hazard appearing and a full stop."""

REACTION_TIME = 1.2  # seconds
DECELERATION = 7.0  # metres per second squared, on a dry road


def stopping_distance(speed_kmh: float) -> float:
    """The whole distance, in metres."""
    speed = speed_kmh / 3.6
    thinking = speed * REACTION_TIME
    braking = speed**2 / (2 * DECELERATION)
    return thinking + braking
