version: 2
functions: [{import: "example_library:Library", config: {shelf: {F-102: Kidnapped}}}]
read_only: [find_book]
cases:
  - id: looks
    must_pass: true
    metadata: {skills: [lending]}
    ignore_text: ['\d{4}-\d\d-\d\d']
    turns:
      - question: Lend me F-102 for about a week.
        expect: {borrow: {mark: {regex: 'F-\d+', example: F-102}, days: {one_of: [7, 8]}}}
      - question: Is that all?
        expect: no change
        reply: Yes, that is all.
  - id: lenient_talk
    compare: official
    turns:
      - question: Lend me F-102 for about a week, please.
        expect: {borrow: {mark: F-102, days: {close_to: 7, within: 1}}}
  - id: wrong_talk
    turns:
      - question: Lend me F-102 for about a week, or rather for exactly five days.
        expect: {borrow: {mark: F-102, days: 5}}
