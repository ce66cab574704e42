"""Says which of the model's calls answers which expected one."""

from collections.abc import Callable
from typing import Any


def pair_up(
    expected: int,
    made: int,
    fits: Callable[[int, int], bool],
    likeness: Callable[[int, int], Any] | None = None,
    greedy: bool = False,
) -> list[int | None]:
    """For each expected call, the index of the model's call that answers it.

    As many as possible get a call that `fits`. With `greedy`, each keeps the first that does, as in
    the official checker. The rest are paired by their `likeness`, unless that is None.
    """
    owners: dict[int, int] = {}

    def place(wanted: int, tried: set[int]) -> bool:
        # A free call comes first, which keeps earlier pairs as they are.
        for index in sorted(range(made), key=owners.__contains__):
            if index not in tried and not (greedy and index in owners) and fits(wanted, index):
                tried.add(index)
                if index not in owners or place(owners[index], tried):
                    owners[index] = wanted
                    return True
        return False

    lacking = [wanted for wanted in range(expected) if not place(wanted, set())]
    if likeness:
        free = [index for index in range(made) if index not in owners]
        rated = ((likeness(wanted, index), wanted, index) for wanted in lacking for index in free)
        alike = [each for each in rated if each[0] is not None]
        for _, wanted, index in sorted(alike, key=lambda each: each[0], reverse=True):
            if index not in owners and wanted in lacking:
                owners[index] = wanted
                lacking.remove(wanted)
    partners = {wanted: index for index, wanted in owners.items()}
    return [partners.get(wanted) for wanted in range(expected)]
