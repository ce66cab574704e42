"""Finds the numbers of a question that can change, and others to take their places."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from pytest_bfcl.core.records import Entry
from pytest_bfcl.generate.twins.edits import word_set, words_of_name
from pytest_bfcl.generate.twins.slots import DIGITS, Slot, Swap, is_number, is_unsaid

# A number that stands alone, or before a unit, and is no part of a formula, date or code.
_BEFORE = r"(?<![\w.^*/:+#-])(?<![0-9],)"
_AFTER = (
    r"(?![0-9^*/:+]|[.,-][0-9]|-\w| ?(?:k|K|M|[mb]illion|thousand|lakh|[aApP]\.?[mM])\b)"
    r"(?=(?:[kcm]?m|kg|g|s|ft|lbs?|ml|L|V|W|Hz|mph|GB|MB)?(?![A-Za-z_]))"
)
_MOST_NUMBERS = 40
# Between the units of time, and those of length and weight.
_FACTORS = (7, 12, 24, 60, 1000, 3600)


def _standing_alone(spelling: str) -> re.Pattern[str]:
    return re.compile(_BEFORE + re.escape(spelling) + _AFTER)


def number_swaps(
    entry: Entry, text: str, slots: Sequence[Slot], draw: random.Random
) -> Iterator[Swap]:
    spellings = defaultdict(list)
    for each in DIGITS.findall(text):
        spellings[float(each.replace(",", "")) if len(each) < 16 else math.inf].append(each)
    if not 0 < len(spellings) <= _MOST_NUMBERS or math.inf in spellings:
        return
    about = {*words_of_name(text), *(w for each in slots for w in words_of_name(each.function))}
    if about & word_set("tied_subjects") or any(_is_derived(e, text) for e in slots):
        return
    # The question's numbers keep their order, as a range or a limit needs.
    standing = {value: value for value in spellings}
    in_answer = [e for slot in slots for e in slot.options if is_number(e)]
    calls = len(getattr(entry.expected, "calls", ())) or len({each.function for each in slots})
    counts = {calls, *(each.among for each in slots), *(len(e) for e in spellings.values())}
    tied = {0.0, 1.0, *counts, *_in_sums(spellings, in_answer)}
    tied |= {float(each) for each in word_set("constants")}
    for value, written in sorted(spellings.items()):
        uses = [slot for slot in slots if any(is_number(e) and e == value for e in slot.options)]
        pattern = _standing_alone(written[0])
        if value in tied or not uses or len(pattern.findall(text)) != len(written):
            continue
        if "," in written[0] or re.match("0[0-9]", written[0]) or _is_tied(value, uses, slots):
            continue
        # With more mentions than uses, one may be of something else. With fewer, one is implied.
        if not len({each.path for each in uses}) <= len(written) <= len(uses):
            continue
        others = [each for old, each in standing.items() if old != value]
        taken = {*spellings, *others, *in_answer}
        if options := [e for e in _nearby(written[0], others) if float(e) not in taken]:
            new = draw.choice(options)
            standing[value] = float(new)
            yield Swap(written[0], new, pattern, {value: float(new)})


def _is_derived(slot: Slot, text: str) -> bool:
    """Whether the answer has a value that may have been worked out from the question's numbers."""
    # A description with a number in it may draw a line, as in "heavy if over 20 kg".
    is_choice = slot.schema.enum or any(isinstance(each, bool) for each in slot.options)
    if is_choice:
        return slot.needed and bool(DIGITS.search(slot.description))
    has_digits = all(is_number(each) or DIGITS.search(str(each)) for each in slot.options)
    return has_digits and is_unsaid(slot, text)


def _in_sums(numbers: Collection[float], used: Collection[float]) -> Iterator[float]:
    """Parts and their total or product, shares that make a whole, and a figure in two units."""
    few = len(numbers) <= 12
    for size in range(2, len(numbers) + 1) if few else (len(numbers) - 1,):
        for parts in combinations(numbers, size):
            total, product = round(sum(parts), 9), round(math.prod(parts), 9)
            if 0 not in parts and ((size < 4 and total in (1, 100, 180)) or total in numbers):
                yield from (*parts, total)
            if 1 not in parts and product and product in numbers and size < 4:
                yield from (*parts, product)
    for unused in (each for each in numbers if each not in used):
        yield from (unused * each**power for each in _FACTORS for power in (1, -1))


def _is_tied(value: float, uses: Sequence[Slot], slots: Sequence[Slot]) -> bool:
    for slot in uses:
        if not slot.free or any(each != value for each in slot.options):
            return True
        # A description that lists numbers gives them meanings.
        if slot.words & word_set("tied_numbers") or re.search(
            r"\d ?(=|:|for |- )", slot.description
        ):
            return True
    options = [each for slot in slots for each in slot.options]
    in_texts = (e for each in options if isinstance(each, str) for e in DIGITS.findall(each))
    shares = (e * 100 for e in options if is_number(e) and 0 < abs(e) < 1e300)
    return (
        any(len(each) < 16 and float(each.replace(",", "")) == value for each in in_texts)
        or any(round(abs(each), 6) == value for each in shares)
        or -value in filter(is_number, options)
    )


def _nearby(spelling: str, others: Sequence[float]) -> list[str]:
    """Numbers of the same look. Smaller ones come first, as limits tend to lie above."""
    value, decimals = float(spelling), len(spelling.partition(".")[2])
    zeros = len(spelling) - len(spelling.rstrip("0"))
    step = 10.0**-decimals if decimals else 10 ** max(zeros - 1, 0)
    is_year = not decimals and 1500 <= value <= 2100
    reach = range(1, 4) if is_year else range(1, 10)
    step = 1 if is_year else step
    low = max([each for each in others if each < value], default=0)
    high = min([each for each in others if each > value], default=math.inf)
    floor = 1 if value > 1 else 0
    below = [e for n in reach if max(low, floor) < (e := value - n * step) and e >= value * 0.6]
    ceiling = min(high, 1 if value < 1 else value * 1.5 + 1) if high < math.inf or value == 2 else 0
    above = [each for n in reach if (each := value + n * step) < ceiling]
    if not decimals and spelling.endswith("00"):
        below = [each for each in below if each % 10 == 0]
    return [f"{each:.{decimals}f}" for each in below or above]
