backend: "bfcl:MathAPI"
tasks:
  - name: mean
    let: &numbers {values: "{{ sample([12, 15, 18, 23, 27, 31, 36, 44, 52, 58, 63, 71, 85, 97, 104, 128], between(3, 6)) }}"}
    calls: {mean: {numbers: {any_order: "{{ values }}"}}}
    ask: ["What is the mean of {{ listed(values) }}?", "We sold {{ listed(values) }} loaves on different days. Work out the average."]
    remember: {values: "{{ values }}"}
  - name: spread
    let: *numbers
    calls: {standard_deviation: {numbers: {any_order: "{{ values }}"}}}
    ask: ["Calculate the standard deviation of {{ listed(values) }}.", "The readings were {{ listed(values) }}. What is their standard deviation?"]
    remember: {values: "{{ values }}"}
  - name: total_of_those
    level: 2
    skills: reference
    when: "'values' in memory"
    calls: {sum_values: {numbers: {any_order: "{{ memory['values'] }}"}}}
    ask: ["Now sum the last list of numbers that I gave you, all in one go.", "What is the total of my last list of numbers?"]
    remember: {fact: {what: that total, value: "{{ result.result }}"}}
  - name: logarithm
    let: {value: "{{ between(20, 900) }}", base: "{{ pick([2, 3, 7, 10]) }}", size: "{{ between(4, 9) }}"}
    calls: {logarithm: {value: "{{ value }}", base: "{{ base }}", precision: "{{ size }}"}}
    only_way: true
    ask: ["What is the logarithm of {{ value }} to base {{ base }}, with a precision of {{ size }}?", "I need log base {{ base }} of {{ value }}. Use a precision of {{ size }}."]
    without: {value: value, ask: ["Take the base {{ base }} logarithm of my measurement, with a precision of {{ size }}."], answer: ["The measurement is {{ value }}.", "It came to {{ value }}."]}
  - name: root
    let: {value: "{{ between(200, 9000) }}", size: "{{ between(4, 9) }}"}
    calls: {square_root: {number: "{{ value }}", precision: "{{ size }}"}}
    ask: ["Find the square root of {{ value }}, with a precision of {{ size }}.", "A square field has an area of {{ value }}. How long is a side, with a precision of {{ size }}?"]
    without: {value: value, ask: ["Find the square root of my field's area, with a precision of {{ size }}."], answer: ["The area is {{ value }}."]}
  - name: share
    let: {part: "{{ between(11, 190) }}", whole: "{{ between(201, 990) }}"}
    calls: {percentage: {part: "{{ part }}", whole: "{{ whole }}"}}
    or: {divide: {a: "{{ part }}", b: "{{ whole }}"}}
    ask: ["What percentage of {{ whole }} is {{ part }}?", "{{ part }} of our {{ whole }} members voted. What percentage is that?"]
  - name: product
    let: {a: "{{ between(113, 987) }}", b: "{{ between(14, 89) }}"}
    calls: {multiply: {a: "{{ a }}", b: "{{ b }}"}}
    or: {multiply: {a: "{{ b }}", b: "{{ a }}"}}
    ask: ["How many jars are in {{ b }} crates of {{ a }}?", "Multiply {{ a }} by {{ b }}."]
    remember: {product: "{{ result.result }}", fact: {what: that product, value: "{{ result.result }}"}}
  - name: split
    level: 2
    skills: reference
    when: "'product' in memory"
    let: {parts: "{{ between(3, 12) }}"}
    calls: {divide: {a: "{{ memory.product }}", b: "{{ parts }}"}}
    ask: ["Divide the product from before by {{ parts }}.", "Take that earlier product, and split it into {{ parts }} equal parts."]
  - name: power
    let: {base: "{{ between(3, 19) }}", exponent: "{{ between(4, 8) }}"}
    calls: {power: {base: "{{ base }}", exponent: "{{ exponent }}"}}
    ask: ["What is {{ base }} to the power of {{ exponent }}?", "Raise {{ base }} to the power {{ exponent }}."]
  - name: metric
    level: 2
    skills: unit
    let: {value: "{{ cents(2, 90) }}", units: "{{ sample(['km', 'm', 'cm', 'mm'], 2) }}"}
    calls: {si_unit_conversion: {value: "{{ value }}", unit_in: "{{ units[0] }}", unit_out: "{{ units[1] }}"}}
    ask: ["Convert {{ value }} {{ units[0] }} to {{ units[1] }}.", "How many {{ units[1] }} are {{ value }} {{ units[0] }}?"]
  - name: add_then_halve
    level: 3
    skills: lookup
    let: {a: "{{ between(1130, 9870) }}", b: "{{ between(114, 989) }}", parts: "{{ between(3, 9) }}"}
    calls: [{subtract: {a: "{{ a }}", b: "{{ b }}"}, look: true}, {divide: {a: "{{ result.result }}", b: "{{ parts }}"}}]
    ask: ["We took in {{ a }} and spent {{ b }}. Share what is left among {{ parts }} people. How much does each get?"]
