"""The tools of a small shop, whose orders get random ids."""

import secrets

PRICES = {"tea": 4.5, "teapot": 24.9, "mug": 8.0}


class Shop:
    def __init__(self):
        self.orders = {"A-17": {"item": "mug", "status": "shipped"}}

    def price(self, item: str) -> dict:
        """Tells the price of an item, in euros."""
        return {"item": item, "euros": PRICES[item]}

    def place(self, item: str) -> dict:
        """Orders one item, and returns the order's id."""
        if item not in PRICES:
            raise ValueError(f"the shop has only {', '.join(PRICES)}")
        self.orders[order := f"A-{secrets.token_hex(3)}"] = {"item": item, "status": "open"}
        return {"id": order}

    def pay(self, order: str) -> str:
        """Pays for the order with this id."""
        self.orders[order]["status"] = "paid"
        return "paid"

    def cancel(self, order: str) -> str:
        """Cancels the order with this id."""
        if self.orders[order]["status"] == "shipped":
            raise ValueError("this order has been shipped, and cannot be cancelled")
        self.orders[order]["status"] = "cancelled"
        return "cancelled"

    def refund(self, order: str) -> str:
        """Pays an order's money back. Only for managers."""
        self.orders[order]["status"] = "refunded"
        return "refunded"
