"""The backend of the multi-turn case in examples.yaml."""


class Library:
    """A lending desk. Its attributes are the state that is compared after each turn."""

    def __init__(self, shelf: dict[str, str]) -> None:
        self.shelf = shelf
        self.loans: dict[str, int] = {}

    def find_book(self, title: str) -> dict[str, list[str]]:
        """Look up the shelf marks of the books with this title.

        Args:
            title: The book's title.
        """
        return {
            "marks": [mark for mark, name in self.shelf.items() if name.lower() == title.lower()]
        }

    def borrow(self, mark: str, days: int = 14) -> dict[str, int]:
        """Lend a book to the reader.

        Args:
            mark: The book's shelf mark.
            days: How long the loan lasts.
        """
        if mark not in self.shelf:
            raise ValueError(f"no book has the shelf mark {mark}")
        self.loans[mark] = days
        return {"due_in_days": days}

    def extend_loan(self, mark: str, days: int) -> dict[str, int]:
        """Add days to a loan.

        Args:
            mark: The shelf mark of a borrowed book.
            days: How many days to add.
        """
        if mark not in self.loans:
            raise ValueError(f"{mark} is not on loan")
        self.loans[mark] += days
        return {"due_in_days": self.loans[mark]}
