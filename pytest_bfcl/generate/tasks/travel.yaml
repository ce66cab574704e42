backend: "bfcl:TravelAPI"
ignore_state: [_flight_cost_lookup]
let:
  first_name: "{{ pick(words.people) }}"
  last_name: "{{ pick(words.surnames) }}"
  signed_in: "{{ easy or chance(0.6) }}"
  token: "tk{{ digits(6) }}"
  client: ["app{{ digits(4) }}", "sec{{ digits(6) }}", "ref{{ digits(6) }}"]
  card: "card_{{ digits(4) }}"
  booking: "bk{{ digits(6) }}"
  day: "2027-{{ pick(['03', '05', '08', '10', '11']) }}-{{ between(10, 28) }}"
config:
  random_seed: "{{ between(1, 99999) }}"
  access_token: "{{ token if signed_in else none }}"
  token_type: Bearer
  token_expires_in: "{{ 3600 if signed_in else none }}"
  token_scope: "{{ 'read_write' if signed_in else none }}"
  user_first_name: "{{ first_name }}"
  user_last_name: "{{ last_name }}"
  credit_card_list: {"{{ card }}": {card_number: "{{ digits(16) }}", cardholder_name: "{{ first_name }} {{ last_name }}", balance: "{{ between(20, 60) * 1000 }}"}}
  booking_record: {"{{ booking }}": {card_id: "{{ card }}", travel_date: "{{ day }}", travel_from: SFO, travel_to: "{{ pick(['JFK', 'BOS', 'ORD']) }}", travel_class: economy, travel_cost: "{{ between(40, 90) * 10.0 }}", transaction_id: "{{ digits(8) }}"}}
details: >-
  For travel, the user is {{ first_name }} {{ last_name }}, and pays with the card {{ card }}.
  {% if signed_in %}The access token is {{ token }}.{% else %}The client ID is {{ client[0] }}, the
  client secret {{ client[1] }}, the refresh token {{ client[2] }}, and the grant type read_write.{% endif %}
sign_in:
  authenticate_travel: {client_id: "{{ client[0] }}", client_secret: "{{ client[1] }}", refresh_token: "{{ client[2] }}", grant_type: read_write, user_first_name: "{{ first_name }}", user_last_name: "{{ last_name }}"}
  when: not state.access_token
tasks:
  - name: fare
    let: &a_trip
      to: "{{ pick([['Rivermist', 'RMS'], ['Stonebrook', 'SBK'], ['Maplecrest', 'MPC'], ['Silverpine', 'SVP'], ['Shadowridge', 'SHD'], ['Oakendale', 'OKD'], ['Willowbend', 'WLB']]) }}"
      date: "2027-{{ pick(['04', '06', '09', '12']) }}-{{ between(10, 28) }}"
      seat: "{{ pick(['economy', 'business', 'first']) }}"
    calls: {get_flight_cost: {travel_from: SFO, travel_to: "{{ to[1] }}", travel_date: "{{ date }}", travel_class: "{{ seat }}"}}
    only_way: true
    ask: ["What does {{ seat }} class cost from SFO to {{ to[1] }} on {{ date }}?", "Price a flight from SFO to {{ to[1] }} for {{ date }}, in {{ seat }} class."]
    without: {value: date, ask: ["What does {{ seat }} class cost from SFO to {{ to[1] }} on the day of my cousin's wedding?"], answer: ["That is on {{ date }}."]}
    remember: {trip: {to: "{{ to[1] }}", date: "{{ date }}", seat: "{{ seat }}"}}
  - name: book_that
    level: 2
    skills: reference
    sign_in: true
    when: "'trip' in memory"
    calls: {book_flight: {access_token: "{{ state.access_token }}", card_id: "{{ card }}", travel_date: "{{ memory.trip.date }}", travel_from: SFO, travel_to: "{{ memory.trip.to }}", travel_class: "{{ memory.trip.seat }}"}}
    only_way: true
    ask: ["Book the flight that you priced for me, on my usual card.", "That fare is fine. Please book it on the card {{ card }}."]
    remember: &booked {booked: "{{ result.booking_id }}", fact: {what: the ID of that booking, value: "{{ result.booking_id }}"}}
  - name: book_by_city
    level: 2
    sign_in: true
    let: *a_trip
    calls:
      - {get_nearest_airport_by_city: {location: "{{ to[0] }}"}, look: true}
      - {book_flight: {access_token: "{{ state.access_token }}", card_id: "{{ card }}", travel_date: "{{ date }}", travel_from: SFO, travel_to: "{{ result.nearest_airport }}", travel_class: "{{ seat }}"}}
    only_way: true
    ask: ["Book me {{ seat }} class from SFO to {{ to[0] }} on {{ date }}, on the card {{ card }}.", "I must be in {{ to[0] }} on {{ date }}. Book a flight that day from SFO, in {{ seat }} class, on the card {{ card }}."]
    without: {value: date, ask: ["Book me {{ seat }} class from SFO to {{ to[0] }}, on the card {{ card }}."], answer: ["I fly on {{ date }}.", "The date is {{ date }}."]}
    remember: *booked
  - name: cancel_that
    level: 2
    skills: reference
    when: memory.get('booked') in state.booking_record
    calls: {cancel_booking: {access_token: "{{ state.access_token }}", booking_id: "{{ memory.booked }}"}}
    only_way: true
    ask: ["My plans have changed. Cancel the flight that you booked last.", "Please cancel that most recent booking."]
  - name: cancel_by_date
    level: 2
    sign_in: true
    when: booking in state.booking_record
    calls:
      - {get_booking_history: {access_token: "{{ state.access_token }}"}, look: true}
      - {cancel_booking: {access_token: "{{ state.access_token }}", booking_id: "{{ booking }}"}}
    only_way: true
    ask: ["Cancel my flight on {{ day }}.", "I have a booking for {{ day }} that I no longer need. Cancel it."]
  - name: invoice
    sign_in: true
    when: booking in state.booking_record
    calls: {retrieve_invoice: {access_token: "{{ state.access_token }}", booking_id: "{{ booking }}"}}
    ask: ["Get me the invoice for booking {{ booking }}.", "I need the invoice of booking {{ booking }} for my expenses."]
  - name: insure
    sign_in: true
    when: booking in state.booking_record
    let: {cost: "{{ between(21, 95) }}", kind: "{{ pick(['baggage', 'medical', 'cancellation']) }}"}
    calls: {purchase_insurance: {access_token: "{{ state.access_token }}", insurance_type: "{{ kind }}", insurance_cost: "{{ cost }}", booking_id: "{{ booking }}", card_id: "{{ card }}"}}
    only_way: true
    ask: ['Buy insurance of the type "{{ kind }}" for booking {{ booking }}. It costs {{ cost }} dollars, and goes on the card {{ card }}.']
    without: {value: cost, ask: ['Buy insurance of the type "{{ kind }}" for booking {{ booking }} on the card {{ card }}, at the price that I was quoted.'], answer: ["The quote was {{ cost }} dollars."]}
  - name: support
    when: booking in state.booking_record
    let: {text: "Could I please have {{ pick(['a window seat', 'a vegetarian meal', 'an extra bag', 'help with boarding']) }}?"}
    calls: {contact_customer_support: {booking_id: "{{ booking }}", message: "{{ text }}"}}
    only_way: true
    ask: ['Write to customer support about booking {{ booking }}: "{{ text }}"', 'Send support the message "{{ text }}" about booking {{ booking }}.']
  - name: budget
    sign_in: true
    when: state.budget_limit is none
    let: {limit: "{{ between(21, 79) * 100 }}"}
    calls: {set_budget_limit: {access_token: "{{ state.access_token }}", budget_limit: "{{ limit }}"}}
    only_way: true
    ask: ["Set my travel budget to {{ limit }} US dollars.", "Limit my travel budget to {{ limit }} dollars."]
    without: {value: limit, ask: ["Set a limit on my travel budget."], answer: ["{{ limit }} US dollars.", "Make it {{ limit }} dollars."]}
  - name: budget_in_another_currency
    level: 3
    skills: unit
    sign_in: true
    when: state.budget_limit is none
    let: {limit: "{{ between(21, 79) * 100 }}", currency: "{{ pick(['EUR', 'GBP', 'CAD', 'AUD']) }}"}
    calls:
      - {compute_exchange_rate: {base_currency: "{{ currency }}", target_currency: USD, value: "{{ limit }}"}, look: true}
      - {set_budget_limit: {access_token: "{{ state.access_token }}", budget_limit: "{{ result.exchanged_value }}"}}
    ask: ["Set my travel budget to the exact equivalent of {{ limit }} {{ currency }}.", "I can spend {{ limit }} {{ currency }} on travel. Set my budget limit to just that."]
  - name: balance
    sign_in: true
    calls: {get_credit_card_balance: {access_token: "{{ state.access_token }}", card_id: "{{ card }}"}}
    ask: ["Check the current balance of the card {{ card }}.", "How much is on the card {{ card }} right now?"]
  - name: new_card
    level: 2
    sign_in: true
    let: {number: "{{ digits(16) }}", expiry: "{{ pick(['02', '07', '11']) }}/{{ between(2029, 2033) }}", code: "{{ between(101, 998) }}"}
    calls: {register_credit_card: {access_token: "{{ state.access_token }}", card_number: "{{ number }}", expiration_date: "{{ expiry }}", cardholder_name: "{{ first_name }} {{ last_name }}", card_verification_number: "{{ code }}"}}
    only_way: true
    ask: ["Register a new card in my name. Its number is {{ number }}, it expires {{ expiry }}, and its verification number is {{ code }}."]
    without: {value: code, ask: ["Register a new card in my name. Its number is {{ number }}, and it expires {{ expiry }}."], answer: ["The verification number is {{ code }}."]}
  - name: verify
    let: {born: "{{ between(1961, 1999) }}-{{ pick(['01', '04', '09']) }}-{{ between(10, 28) }}", passport: "US{{ digits(7) }}"}
    calls: {verify_traveler_information: {first_name: "{{ first_name }}", last_name: "{{ last_name }}", date_of_birth: "{{ born }}", passport_number: "{{ passport }}"}}
    only_way: true
    ask: ["Verify me as a traveller. I was born on {{ born }}, and my passport is {{ passport }}."]
    without: {value: passport, ask: ["Verify me as a traveller. I was born on {{ born }}."], answer: ["My passport number is {{ passport }}."]}
  - name: airports
    calls: {list_all_airports: {}}
    ask: ["Which airports can I book from?", "List all the airports that are available."]
