# A start for your own cases; docs/case-files.md has the whole format.
#   pytest --bfcl-model=reference --bfcl-cases=cases/examples.yaml
version: 1

functions:
  - name: tide_times
    description: Get the times of high and low water at a harbour.
    parameters:
      type: object
      properties:
        harbour: {type: string, description: The harbour's name.}
        date: {type: string, description: The day as YYYY-MM-DD.}
        unit: {type: string, enum: [metres, feet], default: metres}
      required: [harbour, date]
  - name: book_ferry
    description: Book seats on a ferry.
    parameters:
      type: object
      properties:
        origin: {type: string, description: The harbour of departure.}
        destination: {type: string, description: The harbour of arrival.}
        seats: {type: integer, default: 1}
      required: [origin, destination]
  - name: track_parcel
    description: Find out where a parcel is.
    parameters:
      number: {type: string, description: The tracking number.}

cases:
  - id: one_tool_one_call
    functions: [tide_times]
    question: When is high water in Whitby on 9 March 2027?
    expect:
      tide_times: {harbour: Whitby, date: 2027-03-09}

  - id: several_tools_one_call
    question: Where has my parcel 00451207 got to?
    expect:
      track_parcel: {number: 00451207}

  - id: several_calls
    question: Book one ferry seat from Oban to Craignure, and get Oban's tides for 2027-06-21 in feet.
    expect:
      - book_ferry:
          origin: Oban
          destination: Craignure
          seats: {one_of: [1], optional: true}
      - tide_times: {harbour: Oban, date: 2027-06-21, unit: feet}

  - id: no_call
    question: Why are there two high tides a day?
    expect: no call

  - id: chinese
    functions:
      - name: order_tea
        description: 下单购买茶叶。
        parameters:
          tea: {type: string, description: 茶叶的名称。}
          grams: {type: integer, description: 重量，单位为克。}
    question: 帮我买二百五十克龙井。
    expect:
      order_tea:
        tea: {one_of: [龙井, 龙井茶]}
        grams: 250

  - id: multi_turn
    functions:
      - import: example_library:Library
        config:
          shelf: {F-102: Kidnapped, F-317: Middlemarch}
    read_only: [find_book]
    turns:
      - question: Find Middlemarch and lend it to me for ten days.
        expect:
          - find_book: {title: Middlemarch}
          - borrow: {mark: F-317, days: 10}
      - question: It is longer than I thought. Give me another week.
        expect:
          extend_loan: {mark: F-317, days: 7}
