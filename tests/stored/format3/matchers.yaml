version: 2
functions:
  - name: open_ticket
    description: Open a support ticket.
    parameters:
      type: object
      properties:
        order: {type: string}
        refund: {type: number}
        labels: {type: array, items: {type: string}}
        contact: {type: object, properties: {name: {type: string}, urgent: {type: boolean, default: false}}}
        lines: {type: array, items: {type: object, properties: {item: {type: string}, count: {type: integer}}}}
        note: {type: [string, "null"]}
      required: [order]
  - {name: close_ticket, description: Close a ticket., parameters: {number: integer}}
cases:
  - id: matchers
    question: Order AB-1042 has a broken lid. Refund a third of 20 euros, as damage and urgent.
    expect:
      open_ticket:
        order: {regex: 'AB-?1042'}
        refund: {close_to: 6.67, within: 0.01}
        labels: {any_order: [damage, urgent]}
  - id: nested
    question: Ida Berg wants 5 euros back for two mugs of order CD-7.
    expect:
      open_ticket:
        order: CD-7
        refund: 5
        contact: {name: {one_of: [Ida Berg, "Berg, Ida"]}}
        lines: [{item: {one_of: [mug, mugs]}, count: 2}]
        labels: [{one_of: [refund, money]}]
        note: {any: true, optional: true}
  - id: ordered
    compare: exact
    question: Close ticket 3, and then ticket 4.
    expect: {in_order: [{close_ticket: {number: 3}}, {close_ticket: {number: 4}}]}
  - id: choice
    question: Is ticket 9 still needed?
    expect: {one_of: [{close_ticket: {number: 9}}, no call]}
  - id: sloppy
    question: Open a ticket for order EF-1.
    expect: {open_ticket: {order: EF-1}}
  - id: talk
    functions: [{import: "example_library:Library", config: {shelf: {F-102: Kidnapped}}}]
    ignore_state: [lent_at]
    turns:
      - question: Lend me F-102 for about a week.
        expect: {borrow: {mark: F-102, days: {close_to: 7, within: 1}}}
      - question: Thank you.
        expect: no call
