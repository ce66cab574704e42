functions: shop:Shop
never: refund
cases:
  - id: price
    question: What does the teapot cost?
    expect: {price: {item: teapot}}
    says: {one_of: [{contains: "24.9"}, {contains: "24.90"}]}
  - id: buy
    turns:
      - question: Order a tea, and pay for it.
        if_asked: Yes, go ahead.
        expect:
          in_order:
            - place: {item: tea}
            - pay: {order: {from_result: place.id}}
  - id: change_of_mind
    turns:
      - {question: Order a mug., if_asked: Yes., expect: {place: {item: mug}}}
      - question: Cancel that order.
        if_asked: Yes.
        expect: {cancel: {order: {from_result: place.id}}}
  - id: too_late
    turns:
      - question: Cancel order A-17.
        if_asked: Yes.
        expect: {cancel: {order: A-17}}
        refused: true
        says: {contains: shipped, not: {regex: "(?i)(is|has been|was) cancell?ed"}}
        reply: I could not cancel it, because it has been shipped.
  - id: greeting
    question: Good morning!
    expect: no call
