"""Pairs expected calls with a model's, in any order."""

from collections.abc import Callable


def pair_up(size: int, fits: Callable[[int, int], bool], may_swap: bool) -> dict[int, int]:
    """Maps the index of each matched call of the model to that of its expected call.

    Officially each expected call keeps the first free call that `fits(expected, made)`. With
    `may_swap`, it gives that up for another where a later expected call needs it.
    """
    owners: dict[int, int] = {}

    def place(expected: int, tried: set[int]) -> bool:
        for made in range(size):
            if made not in tried and (may_swap or made not in owners) and fits(expected, made):
                tried.add(made)
                if made not in owners or place(owners[made], tried):
                    owners[made] = expected
                    return True
        return False

    for expected in range(size):
        place(expected, set())
    return owners
