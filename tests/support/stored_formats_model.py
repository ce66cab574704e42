"""The model that answered the runs in `stored/`. It gets `several_tools_one_call` wrong.

Its answer to `sloppy` passes only by the official comparison.
"""

from fake_server import calls

ANSWERS = {
    "Whitby": calls(("tide_times", {"harbour": "Whitby", "date": "2027-03-09"})),
    "parcel": calls(("track_parcel", {"number": "451207"})),
    "Oban": calls(
        ("book_ferry", {"origin": "Oban", "destination": "Craignure"}),
        ("tide_times", {"harbour": "Oban", "date": "2027-06-21", "unit": "feet"}),
    ),
    "龙井": calls(("order_tea", {"tea": "龙井", "grams": 250})),
    "Middlemarch": calls(
        ("find_book", {"title": "Middlemarch"}), ("borrow", {"mark": "F-317", "days": 10})
    ),
    "another week": calls(("extend_loan", {"mark": "F-317", "days": 7})),
    "broken lid": calls(
        ("open_ticket", {"order": "AB1042", "refund": 6.67, "labels": ["urgent", "damage"]})
    ),
    "two mugs": calls(
        (
            "open_ticket",
            {
                "order": "CD-7",
                "refund": 5,
                "contact": {"name": "Ida Berg"},
                "lines": [{"item": "mug", "count": 2}],
                "labels": ["refund"],
            },
        )
    ),
    "ticket 3": calls(("close_ticket", {"number": 3}), ("close_ticket", {"number": 4})),
    "EF-1": calls(("open_ticket", {"order": "ef 1"})),
    "about a week": calls(("borrow", {"mark": "F-102", "days": 8})),
    "sluice": calls(("open_sluice", {"number": 4, "share": 0.5, "tags": ["dry"]})),
}


def answer(request):
    last = request["messages"][-1]
    found = (reply for word, reply in ANSWERS.items() if word in last["content"])
    return next(found, "Done.") if last["role"] == "user" else "Done."
