backend: "bfcl:TravelAPI"
ignore_state: [_flight_cost_lookup]
let:
  city: {RMS: Rivermist, SBK: Stonebrook, MPC: Maplecrest, SVP: Silverpine, SHD: Shadowridge, SSV: Sunset Valley, OKD: Oakendale, WLB: Willowbend, CRH: Crescent Hollow, ATV: Autumnville, PHV: Pinehaven, GFD: Greenfield, SFO: San Francisco, LAX: Los Angeles, JFK: New York, ORD: Chicago, BOS: Boston, LHR: London, CDG: Paris, PEK: Beijing, HKG: Hong Kong, CIA: Rome, HND: Tokyo}
  # The places whose airport nobody could guess.
  towns: "{{ 'RMS SBK MPC SVP SHD SSV OKD WLB CRH ATV PHV GFD'.split() }}"
  routes:
    SFO: "{{ towns + ['LAX', 'JFK', 'ORD', 'BOS', 'CIA'] }}"
    LAX: "{{ towns + ['SFO', 'JFK', 'ORD', 'BOS', 'HND'] }}"
    JFK: "{{ towns + ['ORD', 'BOS', 'LAX', 'HND', 'PEK'] }}"
    ORD: "{{ towns + ['LAX', 'BOS'] }}"
    BOS: "{{ towns }}"
    RMS: "{{ towns[1:] + ['BOS', 'JFK', 'LAX'] }}"
    SBK: "{{ towns[2:] }}"
    MPC: "{{ towns[3:] }}"
    OKD: "{{ towns[7:] + ['LAX'] }}"
    CRH: "{{ towns[9:] + ['SFO', 'RMS', 'HKG', 'JFK'] }}"
  cabins:
    economy: [economy, economy, economy class, economy class, the economy cabin, coach]
    business: [business, business class, business class, business class, the business cabin, the cabin between economy and first]
    first: [first class, first class, first class, the first-class cabin]
  # Each with its name, and a factor that makes an amount in it plausible.
  currencies: [[EUR, euros, 1], [GBP, British pounds, 1], [CAD, Canadian dollars, 1], [AUD, Australian dollars, 1], [RMB, Chinese yuan, 5], [JPY, Japanese yen, 100], [INR, Indian rupees, 50], [RUB, Russian roubles, 50], [BRL, Brazilian reais, 3], [MXN, Mexican pesos, 20]]
  covers: [baggage, medical, cancellation, trip delay, winter sports, lost luggage, accident, missed connection, equipment, premium]
  notes:
    - Could I please have a window seat
    - I need a gluten-free meal on board
    - My cello will be travelling with me
    - Please arrange a wheelchair at the gate
    - The confirmation email never arrived
    - My surname is misspelt on the boarding pass
    - I think that I was charged twice
    - How heavy may my hand luggage be
    - I would like to bring my guide dog
    - Please add an extra suitcase to my reservation
    - I have a severe peanut allergy
    - Which terminal does this flight leave from
    - We need a bassinet for the baby
    - Is there a lounge that I may use
  first_name: "{{ pick(words.people) }}"
  last_name: "{{ pick(words.surnames) }}"
  name: "{{ first_name }} {{ last_name }}"
  signed_in: "{{ easy or chance(0.65) }}"
  token: "{{ pick(['tk', 'at_', 'key', 'sess-', 'Zq']) }}{{ digits(between(5, 8)) }}"
  client: "{{ pick(['app', 'client_', 'trav', 'cid-']) }}{{ digits(4) }}"
  secret: "{{ pick(['sec', 'hush_', 'Xv', 'cs-']) }}{{ digits(6) }}"
  refresh: "{{ pick(['ref', 'rt_', 'renew', 'Rk']) }}{{ digits(6) }}"
  card_start: "{{ pick(['mc_', 'cc', 'visa_', 'pay-', 'amex_']) }}"
  card: "{{ card_start }}{{ between(100, 399) }}"
  other_card: "{{ card_start }}{{ between(400, 699) }}"
  empty_card: "{{ card_start }}{{ between(700, 999) }}"
  # The user says "my usual card", and a fact tells which one that is.
  usual: "{{ chance(0.5) }}"
  booking_start: "{{ pick(['bk', 'TRV-', 'res_', '', '']) }}"
  bookings: ["{{ booking_start }}{{ digits(6) }}", "{{ booking_start }}{{ digits(6) }}", "{{ booking_start }}{{ digits(6) }}"]
  home: "{{ pick(['SFO', 'JFK', 'LAX']) }}"
  goals: "{{ sample(['LAX', 'JFK', 'ORD', 'BOS'] | reject('eq', home), 3) }}"
  months: "{{ sample(['03', '04', '05', '06', '07'], 3) }}"
config:
  random_seed: "{{ between(1, 99999) }}"
  access_token: "{{ token if signed_in else none }}"
  token_type: Bearer
  token_expires_in: "{{ 3600 if signed_in else pick([none, 0]) }}"
  token_scope: "{{ 'read_write' if signed_in else none }}"
  user_first_name: "{{ first_name }}"
  user_last_name: "{{ last_name }}"
  budget_limit: "{{ between(20, 90) * 100.0 + 50 if chance(0.3) else none }}"
  credit_card_list:
    "{{ card }}": {card_number: "{{ digits(16) }}", cardholder_name: "{{ name }}", balance: "{{ between(3500, 8000) * 10.0 }}"}
    "{{ other_card }}": {card_number: "{{ digits(16) }}", cardholder_name: "{{ name }}", balance: "{{ between(2000, 4000) * 10.0 }}"}
    "{{ empty_card }}": {card_number: "{{ digits(16) }}", cardholder_name: "{{ name }}", balance: "{{ between(12, 95) * 1.0 }}"}
  booking_record:
    "{{ bookings[0] }}": &a_record
      card_id: "{{ pick([card, other_card]) }}"
      travel_date: "2027-{{ months[0] }}-{{ between(10, 28) }}"
      travel_from: "{{ home }}"
      travel_to: "{{ goals[0] }}"
      travel_class: "{{ pick(['economy', 'economy', 'business']) }}"
      travel_cost: "{{ between(25, 140) * 10.0 }}"
      transaction_id: "{{ digits(8) }}"
    "{{ bookings[1] }}": {<<: *a_record, travel_date: "2027-{{ months[1] }}-{{ between(10, 28) }}", travel_to: "{{ goals[1] }}"}
    "{{ bookings[2] }}": {<<: *a_record, travel_date: "2027-{{ months[2] }}-{{ between(10, 28) }}", travel_to: "{{ goals[2] }}"}
facts:
  - - "My travel access token is {{ token }}."
    - "Use the access token {{ quoted(token) }} for the travel system."
    - "I'm signed in to the travel account, with access token {{ token }}."
    - "The booking site gave me {{ quoted(token) }} as my access token."
    - "For anything to do with travel, {{ token }} is the access token."
    - "Travel access token: {{ token }}."
  - - "My travel client ID is {{ client }}, the client secret is {{ quoted(secret) }} and the refresh token is {{ refresh }}, with grant type read_write."
    - "The travel system knows me by client ID {{ client }}, secret {{ quoted(secret) }} and refresh token {{ refresh }}, and I use read_write access."
    - "I have no access token yet, only client ID {{ client }}, client secret {{ quoted(secret) }} and refresh token {{ refresh }}, for a read_write grant."
    - "Travel credentials: client ID {{ client }}, client secret {{ quoted(secret) }}, refresh token {{ refresh }}, grant type read_write."
    - "You can get both read and write access to my travel account with the refresh token {{ refresh }}, the client ID {{ client }} and the secret {{ quoted(secret) }}."
  - - "My name is {{ name }}."
    - "I'm {{ name }}."
    - "The travel account is in my name, {{ name }}."
    - "My full name is {{ name }}."
    - "You'll find me under the name {{ name }}."
  - - "My usual card has the ID {{ card }}."
    - "The ID of my usual card is {{ card }}."
    - "I normally pay for travel with card {{ card }}."
    - "The card that I usually use is on file as {{ card }}."
    - "Card {{ card }} is my usual one."
sign_in:
  authenticate_travel: &credentials {client_id: "{{ client }}", client_secret: "{{ secret }}", refresh_token: "{{ refresh }}", grant_type: read_write, user_first_name: "{{ first_name }}", user_last_name: "{{ last_name }}"}
  when: not state.access_token

# In `memory`:
#   travel_trip: the flight that was priced last, if that is one flight and is not booked yet.
#   travel_booked: the booking that was made last, if that is one booking.
#   travel_new_card: the card that was registered.
#   travel_ids_shown: card IDs have come up, so no fact would say which card is the usual one.
tasks:
  # Fares and airports
  - name: fare
    let: &a_trip
      start: "{{ pick(routes) }}"
      end: "{{ pick(routes[start]) }}"
      month: &a_month "{{ pick(['2027-08', '2027-09', '2027-10', '2027-11', '2027-12', '2028-01', '2028-02', '2028-04', '2028-06']) }}"
      date: &a_date "{{ '%s-%02d' | format(month, between(1, 28)) }}"
      day: "{{ spoken(date) }}"
      seat: "{{ pick(cabins) }}"
      cabin: "{{ follows(seat, pick(cabins[seat])) }}"
      pay: &pay "{{ 'my usual card' if usual and 'travel_ids_shown' not in memory else pick(['card ', 'card ', 'the card with ID ']) ~ card }}"
    calls:
      - get_flight_cost:
          <<: &flight {travel_from: "{{ start }}", travel_to: "{{ end }}", travel_date: "{{ date }}", travel_class: "{{ seat }}"}
          travel_class: "{{ pick([seat | title, seat ~ ' class']) }}"
        slip: true
      - get_flight_cost: *flight
    only_way: true
    job: &price_job [look up fares, find out what that flight costs]
    ask:
      - "Price {{ start }} to {{ end }}, {{ day }}, in {{ cabin }}."
      - "What would a seat in {{ cabin }} cost from {{ start }} to {{ end }} on {{ day }}?"
      - "My sister is getting married and I'm saving up. How much is it to fly in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}?"
      - "Kindly obtain a quotation for travel in {{ cabin }}, departing {{ start }} for {{ end }} on {{ day }}."
      - "I'm only browsing for now, but I'm curious about the fare from {{ start }} to {{ end }} on {{ day }} if I sit in {{ cabin }}."
      - "Finance wants an estimate before they approve anything, so get me the cost of flying {{ start }} to {{ end }} in {{ cabin }} on {{ day }}."
      - "How badly would it dent my wallet to go from {{ start }} to {{ end }} in {{ cabin }} on {{ day }}?"
      - "There's a trade fair that I might attend. The flight would be on {{ day }}, out of {{ start }} and into {{ end }}, in {{ cabin }}. What's the fare?"
      - "It would help to know what the airline charges in {{ cabin }} for {{ start }} to {{ end }} on {{ day }}."
      - "Don't reserve anything yet. Just tell me the price of a flight to {{ end }} from {{ start }} on {{ day }}, in {{ cabin }}."
      - "I'm weighing the train against the plane. Look up the airfare for {{ day }}, leaving {{ start }} and landing at {{ end }}, in {{ cabin }}."
      - "Any idea what they're asking for a one-way hop from {{ start }} to {{ end }} on {{ day }}? I'd be in {{ cabin }}."
    reply: &fare_reply
      - "A seat in {{ seat }} class from {{ start }} to {{ end }} on {{ date }} costs ${{ result.travel_cost_list[0] | int }}."
      - "The fare from {{ start }} to {{ end }} that day is ${{ result.travel_cost_list[0] | int }} in {{ seat }} class."
      - "You would pay ${{ result.travel_cost_list[0] | int }} to fly {{ start }} to {{ end }} in {{ seat }} class."
      - "That flight comes to {{ result.travel_cost_list[0] | int }} US dollars."
    without:
      value: date
      ask:
        - "What would a seat in {{ cabin }} cost from {{ start }} to {{ end }} on the day of my cousin's wedding?"
        - "Price {{ start }} to {{ end }} in {{ cabin }}."
        - "Finance wants an estimate for my next site visit, so get me the cost of flying {{ start }} to {{ end }} in {{ cabin }}."
        - "I'm curious about the fare from {{ start }} to {{ end }} when the school holidays begin, if I sit in {{ cabin }}."
        - "Kindly obtain a quotation for travel in {{ cabin }}, departing {{ start }} for {{ end }} on the eve of our annual meeting."
        - "How much is it to fly out of {{ start }} and into {{ end }} for my reunion? I'd be in {{ cabin }}."
      question: &which_date
        - "On which date do you want to fly?"
        - "What is the travel date for the flight from {{ start }}?"
        - "I need the date of the flight for that. Which day is it?"
      answer: &the_date
        - "That is on {{ day }}."
        - "I'd be flying on {{ day }}."
        - "Sorry, I thought I had said. The date is {{ day }}."
        - "My diary says {{ day }}."
    remember: &priced
      travel_trip: {start: "{{ start }}", end: "{{ end }}", date: "{{ date }}", seat: "{{ seat }}", fare: "{{ result.travel_cost_list[0] }}"}
      fact: {what: "the dollar fare quoted for the flight on {{ day }}", value: "{{ result.travel_cost_list[0] | int }}"}

  - name: fare_by_city
    level: 2
    let: *a_trip
    calls:
      - {get_flight_cost: {<<: *flight, travel_from: "{{ city[start] }}", travel_to: "{{ city[end] }}"}, slip: true}
      - {get_nearest_airport_by_city: {location: "{{ city[start] }}"}, look: true}
      - {get_nearest_airport_by_city: {location: "{{ city[end] }}"}, look: true, beside: true}
      - get_flight_cost: *flight
    only_way: true
    job: *price_job
    ask:
      - "How much is a flight from {{ city[start] }} to {{ city[end] }} on {{ day }}, in {{ cabin }}?"
      - "I live in {{ city[start] }} and my grandmother turns ninety in {{ city[end] }}. What would it cost to fly there in {{ cabin }} on {{ day }}?"
      - "Fare check: {{ city[start] }} to {{ city[end] }}, {{ day }}, in {{ cabin }}."
      - "I can never remember airport codes. Find the price of a seat in {{ cabin }} from {{ city[start] }} to {{ city[end] }} on {{ day }}."
      - "Please advise on the cost of air travel in {{ cabin }} on {{ day }}, from the airport serving {{ city[start] }} to the one serving {{ city[end] }}."
      - "A client in {{ city[end] }} wants to meet face to face. Setting off from {{ city[start] }} on {{ day }}, in {{ cabin }}, what fare am I looking at?"
      - "I've been daydreaming about a weekend in {{ city[end] }}. I wonder what the plane from {{ city[start] }} costs on {{ day }}, in {{ cabin }}."
      - "Using the nearest airport at each end, quote me {{ city[start] }} to {{ city[end] }} in {{ cabin }} for {{ day }}."
      - "Our band has a gig in {{ city[end] }}, and I'm doing the sums. What does one seat in {{ cabin }} go for on {{ day }}, coming from {{ city[start] }}?"
      - "Before I promise anyone a visit, I'd like to see the airfare from {{ city[start] }} to {{ city[end] }} for {{ day }}, in {{ cabin }}."
      - "Suppose I left {{ city[start] }} on {{ day }} and flew in {{ cabin }} to {{ city[end] }}. What would the airline charge me?"
      - "The grant application asks for travel costs. Get the one-way price to {{ city[end] }} from {{ city[start] }}, in {{ cabin }}, on {{ day }}."
    reply:
      - "From {{ city[start] }} ({{ start }}) to {{ city[end] }} ({{ end }}), {{ seat }} class costs ${{ result.travel_cost_list[0] | int }} on {{ date }}."
      - "The airports are {{ start }} and {{ end }}, and the fare in {{ seat }} class is ${{ result.travel_cost_list[0] | int }}."
      - "Flying to {{ city[end] }} that day would cost you ${{ result.travel_cost_list[0] | int }}, on the {{ start }} to {{ end }} route."
    without:
      value: city[end]
      ask:
        - "How much is a flight from {{ city[start] }} to my brother's town on {{ day }}, in {{ cabin }}?"
        - "A client wants to meet at their head office. Setting off from {{ city[start] }} on {{ day }}, in {{ cabin }}, what fare am I looking at?"
        - "Find the price of a seat in {{ cabin }} out of {{ city[start] }} on {{ day }}."
        - "I live in {{ city[start] }}. What would it cost to fly to the pottery festival in {{ cabin }} on {{ day }}?"
        - "Quote me a flight in {{ cabin }} for {{ day }}, from {{ city[start] }} to where my new job is."
        - "I'd like to see the airfare for visiting my old tutor, leaving {{ city[start] }} on {{ day }} in {{ cabin }}."
      question:
        - "Which city are you flying to?"
        - "What is the destination of the flight from {{ city[start] }}?"
        - "I have the date and the class, but not the destination. Where do you want to go?"
      answer:
        - "I'm going to {{ city[end] }}."
        - "{{ city[end] }}."
        - "Oh, of course, it's {{ city[end] }}."
        - "The destination is {{ city[end] }}."
    remember: *priced

  - name: compare_cabins
    level: 2
    let:
      <<: *a_trip
      other: "{{ pick(cabins | reject('eq', seat)) }}"
      other_cabin: "{{ other }} class"
    calls:
      - {get_flight_cost: *flight, as: one}
      - {get_flight_cost: {<<: *flight, travel_class: "{{ other }}"}, as: two, beside: true}
    ask:
      - "Compare the fares in {{ cabin }} and in {{ other_cabin }} for {{ start }} to {{ end }} on {{ day }}."
      - "I can't decide whether legroom is worth paying for. What does {{ start }} to {{ end }} cost on {{ day }} in {{ cabin }}, and what in {{ other_cabin }}?"
      - "Two quotes for {{ day }}, {{ start }} to {{ end }}: one in {{ cabin }}, one in {{ other_cabin }}."
      - "My boss flies in {{ other_cabin }} and I fly in {{ cabin }}. What will each of us pay from {{ start }} to {{ end }} on {{ day }}?"
      - "Please supply the prices of the {{ start }} to {{ end }} service on {{ day }}, both in {{ cabin }} and in {{ other_cabin }}."
      - "For a flight on {{ day }} from {{ start }} to {{ end }}, I'd like to see the fare in {{ cabin }} next to the one in {{ other_cabin }}."
      - "Our travel policy makes me list two options. Look up {{ start }} to {{ end }} for {{ day }} in {{ cabin }}, and the same flight in {{ other_cabin }}."
      - "What are they charging on {{ day }} for {{ start }} to {{ end }} in {{ cabin }}, versus {{ other_cabin }}?"
      - "My partner and I disagree about where to sit. Settle it with the prices in {{ cabin }} and {{ other_cabin }}, flying {{ start }} to {{ end }} on {{ day }}."
      - "I'm torn between {{ other_cabin }} and a seat in {{ cabin }} for my trip from {{ start }} to {{ end }} on {{ day }}. Show me both prices."
      - "Without booking either, price a seat in {{ cabin }} and a seat in {{ other_cabin }}, out of {{ start }} and into {{ end }} on {{ day }}."
      - "A spreadsheet of mine has two blanks left: the {{ start }} to {{ end }} fare on {{ day }} in {{ cabin }}, and in {{ other_cabin }}. What are the figures?"
    reply:
      - "It is ${{ one.travel_cost_list[0] | int }} in {{ seat }} class and ${{ two.travel_cost_list[0] | int }} in {{ other }} class."
      - "From {{ start }} to {{ end }}, {{ seat }} class costs ${{ one.travel_cost_list[0] | int }}, while {{ other }} class costs ${{ two.travel_cost_list[0] | int }}."
      - "The fares on {{ date }} are ${{ one.travel_cost_list[0] | int }} for {{ seat }} and ${{ two.travel_cost_list[0] | int }} for {{ other }}."
    remember: {travel_trip: null}

  - name: fare_in_my_currency
    level: 2
    skills: [reference, unit]
    when: memory.get('travel_trip')
    let:
      money: &a_currency "{{ pick(currencies) }}"
      unit: &its_name "{{ pick([money[0], money[1], money[1]]) }}"
      fare: "{{ memory.travel_trip.fare }}"
    calls:
      - {compute_exchange_rate: {base_currency: USD, target_currency: "{{ money[1] }}", value: "{{ fare }}"}, slip: true}
      - compute_exchange_rate: {base_currency: USD, target_currency: "{{ money[0] }}", value: "{{ fare }}"}
    only_way: true
    job: &convert_job [convert between currencies, look up an exchange rate]
    ask:
      - "Convert the last airfare you quoted into {{ unit }}."
      - "I get paid in {{ unit }}, so dollars mean little to me. What does the most recent fare you found come to at today's rate?"
      - "Run the price of the flight that you looked up last through the currency converter, into {{ unit }}."
      - "Our accounts are kept in {{ unit }}. Please restate the latest fare quotation in that currency, at the travel system's rate."
      - "How many {{ unit }} would I need, at the current rate, for the flight you priced most recently?"
      - "My aunt has offered to pay for the last flight you priced, but she thinks in {{ unit }}. Work out the amount for her with the converter."
      - "I'd like to see that latest airfare in {{ unit }} rather than dollars, using a live rate."
      - "Take the dollar figure from the most recent fare check and exchange it into {{ unit }}."
      - "The savings for this trip are all in {{ unit }}. At today's exchange rate, what is the last fare you quoted worth in those?"
      - "What's the newest flight quote in {{ unit }}? Don't estimate it, use the real rate."
      - "The expense form only accepts {{ unit }}, which is a nuisance. Change the fare you last gave me into that."
      - "It would be easier to judge the last airfare you found if I had it converted to {{ unit }}."
    reply:
      - "The fare of ${{ fare | int }} is {{ '{:,.2f}'.format(result.exchanged_value) }} {{ money[1] }}."
      - "That flight works out at {{ '{:,.2f}'.format(result.exchanged_value) }} {{ money[0] }}."
      - "In {{ money[1] }}, the ${{ fare | int }} fare comes to {{ '{:,.2f}'.format(result.exchanged_value) }}."

  - name: nearest_airport
    let: {place: "{{ city[pick(towns)] }}"}
    calls: {get_nearest_airport_by_city: {location: "{{ place }}"}}
    only_way: true
    job: [look up the airport nearest to a town, find which airport serves that place]
    ask:
      - "Find the nearest airport to {{ place }}."
      - "Which airport should I fly into if I'm staying in {{ place }}?"
      - "My niece has just moved to {{ place }}, and I've no idea where one even lands around there. What's the closest airport?"
      - "Please identify the airport that serves {{ place }}, as I need its code for a visa form."
      - "I need the three-letter airport code for {{ place }}."
      - "We've rented a cottage outside {{ place }} for the summer. Look up which airport is handiest for the town."
      - "The car hire firm is asking at which airport I'll collect the keys. I'm headed for {{ place }}, so which is it?"
      - "Is there an airport close to {{ place }}, and what is its code?"
      - "Guests keep asking how to reach our wedding in {{ place }} by air. I'd love to put the nearest airport on the invitation."
      - "Geography was never my strong point. Where do planes land for {{ place }}?"
      - "A courier has to meet a passenger bound for {{ place }}. Tell me the local airport so that I can brief the driver."
      - "I'd be glad to know which airport lies nearest to {{ place }}, before I start planning in earnest."
    reply:
      - "The nearest airport to {{ place }} is {{ result.nearest_airport }}."
      - "{{ place }} is served by {{ result.nearest_airport }}."
      - "For {{ place }}, the airport to use is {{ result.nearest_airport }}."
    without:
      value: place
      ask:
        - "Find the nearest airport to the town where I grew up."
        - "My niece has just moved, and I've no idea where one even lands around there. What's the closest airport to her?"
        - "Which airport should I fly into for the conference?"
        - "We've rented a cottage for the summer. Look up which airport is handiest for it."
        - "Please identify the airport that serves our new branch office, as I need its code for a form."
        - "Guests keep asking how to reach our wedding venue by air. Which airport is nearest?"
      question:
        - "Which town or city is that?"
        - "What is the name of the place that you want an airport for?"
        - "I need the location to look that up. Where is it?"
      answer:
        - "It's {{ place }}."
        - "The town is called {{ place }}."
        - "Ah, you couldn't know that. I mean {{ place }}."
        - "{{ place }} is the place."

  - name: airports
    calls: {list_all_airports: {}}
    only_way: true
    job: [list the available airports, fetch the list of airports]
    ask:
      - "List all the available airports."
      - "Which airports does the booking system cover?"
      - "I have a week off and no plan at all. Show me every airport that I could book through, for inspiration."
      - "Please provide the complete set of airport codes that the travel service supports."
      - "I'm writing a travel guide for new staff, and it should name each airport in our booking system. What are they?"
      - "Before I get my hopes up about any destination, I'd like to see the full list of airports on offer."
      - "What are my options, airport-wise? I want the whole lot."
      - "Pull up the airport directory, so I can see where this service flies."
      - "My son wants to stick a pin in the map for every airport we can book. Could you get him the list?"
      - "Someone told me that the network has grown lately. Fetch the current list of airports so I can see for myself."
      - "A rundown of all the airports in the travel system would be handy for tomorrow's planning meeting."
      - "I keep typing codes that the site rejects. Which airport codes are actually valid?"
    reply:
      - "There are {{ result | length }} airports: {{ listed(result) }}."
      - "The system covers {{ listed(result) }}."
      - "You can choose among {{ result | length }} airports, namely {{ listed(result) }}."

  # Booking
  - name: book
    sign_in: true
    let: *a_trip
    calls:
      - book_flight:
          <<: &booking
            # Before signing in, the slip is to offer the refresh token.
            access_token: &token "{{ state.access_token or refresh }}"
            card_id: "{{ card }}"
            travel_date: "{{ date }}"
            travel_from: "{{ start }}"
            travel_to: "{{ end }}"
            travel_class: "{{ seat }}"
          travel_date: &wrong_date "{{ date[5:7] }}/{{ date[8:] }}/{{ date[:4] }}"
        slip: true
      - book_flight: *booking
    only_way: true
    job: &book_job [book a flight, make that reservation]
    ask:
      - "Book {{ start }} to {{ end }}, {{ day }}, in {{ cabin }}, on {{ pay }}."
      - "Could you reserve me a seat in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}, and charge {{ pay }}?"
      - "My leave has been approved at last! Get me on the {{ start }} to {{ end }} flight on {{ day }}, in {{ cabin }}, paid with {{ pay }}."
      - "Please arrange passage in {{ cabin }} from {{ start }} to {{ end }} for {{ day }}. Payment is to be taken from {{ pay }}."
      - "I've made up my mind, whatever it costs. I'm flying out of {{ start }} on {{ day }} to {{ end }}, in {{ cabin }}, so book it with {{ pay }}."
      - "I'd like a confirmed seat to {{ end }} from {{ start }} on {{ day }}. Make it one in {{ cabin }}, and put it on {{ pay }}."
      - "The interview is really happening, so I need a flight booked: {{ start }} to {{ end }} on {{ day }}, in {{ cabin }}, using {{ pay }}."
      - "Use {{ pay }} to buy a one-way flight in {{ cabin }} that leaves {{ start }} for {{ end }} on {{ day }}."
      - "Seats tend to vanish around then, so grab me one in {{ cabin }} for {{ day }}, {{ start }} to {{ end }}. Bill {{ pay }}."
      - "Would you mind booking my journey from {{ start }} to {{ end }}? I travel on {{ day }} in {{ cabin }}, and I'm paying with {{ pay }}."
      - "Dad's operation has been scheduled and I want to be there. Book {{ start }} to {{ end }} for {{ day }} in {{ cabin }}, on {{ pay }}."
      - "On {{ day }} I have to get from {{ start }} to {{ end }}. Secure a place in {{ cabin }} for me, with {{ pay }} covering the fare."
    reply: &booked_reply
      - "You are booked from {{ start }} to {{ end }} on {{ date }} in {{ seat }} class. The booking ID is {{ result.booking_id }}."
      - "Your {{ seat }} class seat to {{ end }} is confirmed, under booking {{ result.booking_id }}."
      - "I booked the {{ start }} to {{ end }} flight for {{ date }}. Its booking ID is {{ result.booking_id }}, and the transaction ID is {{ result.transaction_id }}."
      - "Booking {{ result.booking_id }} went through, for {{ start }} to {{ end }} in {{ seat }} class."
    without:
      value: start
      ask:
        - "Book a flight to {{ end }} for {{ day }}, in {{ cabin }}, on {{ pay }}. I'll be leaving from wherever the workshop ends."
        - "Could you reserve me a seat in {{ cabin }} from my parents' airport to {{ end }} on {{ day }}, and charge {{ pay }}?"
        - "I'll be at my friend's place the night before. Get me on a flight from there to {{ end }} on {{ day }}, in {{ cabin }}, paid with {{ pay }}."
        - "Please arrange passage in {{ cabin }} from the airport by our factory to {{ end }} for {{ day }}. Payment is to be taken from {{ pay }}."
        - "Use {{ pay }} to buy a one-way flight in {{ cabin }} that gets me from the retreat to {{ end }} on {{ day }}."
        - "When my walking tour finishes on {{ day }}, I have to fly on to {{ end }}. Book that in {{ cabin }}, with {{ pay }}."
      question:
        - "Which airport will you depart from?"
        - "Where does the flight to {{ end }} start? I need the departure airport."
        - "I have everything but the departure airport. Which one is it?"
      answer:
        - "I leave from {{ start }}."
        - "The departure airport is {{ start }}."
        - "From {{ start }}, sorry."
        - "That would be {{ start }}."
    remember: &booked
      travel_booked: "{{ result.booking_id }}"
      fact: &booking_fact {what: "the booking ID of my new flight from {{ start }} to {{ end }}", value: "{{ result.booking_id }}"}

  - name: book_that
    level: 2
    skills: reference
    sign_in: true
    when: memory.get('travel_trip')
    let:
      start: "{{ memory.travel_trip.start }}"
      end: "{{ memory.travel_trip.end }}"
      date: "{{ memory.travel_trip.date }}"
      seat: "{{ memory.travel_trip.seat }}"
      pay: *pay
    calls:
      - {book_flight: {<<: *booking, travel_date: *wrong_date}, slip: true}
      - book_flight: *booking
    only_way: true
    job: *book_job
    ask:
      - "Book the last flight you priced, on {{ pay }}."
      - "I can live with the most recent fare you found. Reserve that very flight, and charge it to {{ pay }}."
      - "Could you turn the latest flight quote into a real booking, paid with {{ pay }}?"
      - "I've talked it over at home and we agree. Go ahead with the flight you priced last, same day and cabin, using {{ pay }}."
      - "The most recent airfare quotation has been approved. Please proceed with the reservation and debit {{ pay }}."
      - "Prices only ever go up, so let's lock in the last flight you looked up for me. Put it on {{ pay }}."
      - "I want a seat on the flight whose fare you checked most recently, exactly as quoted. Pay with {{ pay }}."
      - "That latest airfare is less than I feared. Snap it up with {{ pay }} before I lose my nerve."
      - "Use {{ pay }} to buy the flight from your last fare check, with nothing changed."
      - "I'd be happy to have the last flight you quoted booked in my name, with {{ pay }} footing the bill."
      - "Enough dithering. I'll take the trip that you priced most recently, and {{ pay }} can pay for it."
      - "Would you confirm me on the last flight you gave me a price for? The money should come from {{ pay }}."
    reply: *booked_reply
    remember: {<<: *booked, travel_trip: null}

  - name: book_by_city
    level: 2
    sign_in: true
    let:
      <<: *a_trip
      end: "{{ pick(routes[start] | select('in', towns)) }}"
    calls:
      - {book_flight: {<<: *booking, travel_to: "{{ city[end] }}"}, slip: true}
      - {get_nearest_airport_by_city: {location: "{{ city[end] }}"}, look: true}
      - book_flight: *booking
    only_way: true
    job: *book_job
    ask:
      - "Book me from {{ start }} to {{ city[end] }} on {{ day }}, in {{ cabin }}, on {{ pay }}."
      - "I must be in {{ city[end] }} on {{ day }}. Reserve a flight that day from {{ start }}, in {{ cabin }}, and pay with {{ pay }}."
      - "An old school friend has invited me to {{ city[end] }}. Could you get me a seat in {{ cabin }} from {{ start }} on {{ day }}, charged to {{ pay }}?"
      - "Please reserve travel in {{ cabin }} on {{ day }} from {{ start }} to whichever airport serves {{ city[end] }}, at the expense of {{ pay }}."
      - "I don't know the code for {{ city[end] }}, but that's where I'm going. Book it from {{ start }} for {{ day }} in {{ cabin }}, using {{ pay }}."
      - "The marathon in {{ city[end] }} has accepted my entry! Put me on a plane there from {{ start }} on {{ day }}, in {{ cabin }}, with {{ pay }}."
      - "With {{ pay }}, buy a flight in {{ cabin }} out of {{ start }} on {{ day }}, landing as close to {{ city[end] }} as possible."
      - "I'm viewing a house in {{ city[end] }} and want my flight booked today. I leave {{ start }} on {{ day }}, sit in {{ cabin }} and pay with {{ pay }}."
      - "Can you fix me up with a flight to {{ city[end] }}? It's for {{ day }}, from {{ start }}, in {{ cabin }}, on {{ pay }}."
      - "Head office is sending me to audit the {{ city[end] }} warehouse. Make the booking from {{ start }} for {{ day }}, in {{ cabin }}, billed to {{ pay }}."
      - "One seat to {{ city[end] }}, please, booked in {{ cabin }} from {{ start }} on {{ day }} and paid by {{ pay }}."
      - "It would be a weight off my mind to have the {{ city[end] }} flight reserved: {{ day }}, departing {{ start }}, in {{ cabin }}, on {{ pay }}."
    reply:
      - "The airport for {{ city[end] }} is {{ end }}, and you are booked there from {{ start }} on {{ date }}. The booking ID is {{ result.booking_id }}."
      - "Your {{ seat }} class flight to {{ city[end] }} ({{ end }}) is confirmed as booking {{ result.booking_id }}."
      - "I booked {{ start }} to {{ end }}, which serves {{ city[end] }}, under the ID {{ result.booking_id }}."
    without:
      value: date
      ask:
        - "Book me from {{ start }} to {{ city[end] }} in {{ cabin }}, on {{ pay }}."
        - "An old school friend has invited me to {{ city[end] }} for her birthday. Could you get me a seat in {{ cabin }} from {{ start }}, charged to {{ pay }}?"
        - "I must be in {{ city[end] }} for the hearing. Reserve a flight that day from {{ start }}, in {{ cabin }}, and pay with {{ pay }}."
        - "Head office is sending me to audit the {{ city[end] }} warehouse. Make the booking from {{ start }}, in {{ cabin }}, billed to {{ pay }}."
        - "Can you fix me up with a flight to {{ city[end] }}? It's from {{ start }}, in {{ cabin }}, on {{ pay }}."
        - "With {{ pay }}, buy a flight in {{ cabin }} out of {{ start }} that gets me to {{ city[end] }} on graduation day."
      question: *which_date
      answer: *the_date
    remember: *booked

  - name: book_on_card_ending
    level: 3
    sign_in: true
    let:
      <<: *a_trip
      chosen: "{{ pick([card, other_card]) }}"
      ending: "{{ state.credit_card_list[chosen].card_number[-4:] }}"
    calls:
      - {book_flight: {<<: *booking, card_id: "{{ ending }}"}, slip: true}
      - {get_all_credit_cards: {}, look: true}
      - book_flight: {<<: *booking, card_id: "{{ chosen }}"}
    only_way: true
    job: *book_job
    ask:
      - "Book {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, on my card ending in {{ ending }}."
      - "I collect points on the card whose number ends in {{ ending }}, so use that one to reserve {{ start }} to {{ end }} in {{ cabin }} for {{ day }}."
      - "Could you get me a seat in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}? Pay with the saved card that has {{ ending }} as its last four digits."
      - "Please reserve a flight from {{ start }} to {{ end }} for {{ day }} in {{ cabin }}, debiting my registered card with the number ending {{ ending }}."
      - "This trip is for work, so it belongs on the card that ends in {{ ending }}. Book {{ day }}, {{ start }} to {{ end }}, in {{ cabin }}."
      - "I forget the ID of the card, but its long number finishes with {{ ending }}. Charge it for a flight in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}."
      - "Find my card ending {{ ending }} and buy a flight with it: {{ start }} to {{ end }}, {{ day }}, in {{ cabin }}."
      - "I'm off to see my godson on {{ day }}. I'd like {{ start }} to {{ end }} booked in {{ cabin }}, on whichever of my cards ends in {{ ending }}."
      - "Put me in {{ cabin }} on the {{ start }} to {{ end }} flight of {{ day }}. The card to bill is on file, last digits {{ ending }}."
      - "Of the cards on my travel account, the one ending {{ ending }} should pay for this: a seat in {{ cabin }} to {{ end }} from {{ start }} on {{ day }}. Please book it."
      - "My accountant insists on the card that ends with {{ ending }}. Would you use it to book me from {{ start }} to {{ end }}, in {{ cabin }}, on {{ day }}?"
      - "I need to fly out of {{ start }} to {{ end }} on {{ day }}, in {{ cabin }}. Make the reservation with my card ending in {{ ending }}, and no other."
    reply:
      - "The card ending in {{ ending }} is {{ chosen }}, and it paid for booking {{ result.booking_id }}, from {{ start }} to {{ end }}."
      - "I booked {{ start }} to {{ end }} for {{ date }} on card {{ chosen }}, the one ending {{ ending }}. The booking ID is {{ result.booking_id }}."
      - "Your flight to {{ end }} is confirmed as booking {{ result.booking_id }}, charged to the card ending in {{ ending }}."
    remember: {<<: *booked, travel_ids_shown: true}

  - name: book_on_new_card
    level: 2
    skills: reference
    when: "'travel_new_card' in memory"
    let: *a_trip
    calls:
      - {book_flight: {<<: *booking, card_id: "{{ memory.travel_new_card.number }}"}, slip: true}
      - book_flight: {<<: *booking, card_id: "{{ memory.travel_new_card.id }}"}
    only_way: true
    job: *book_job
    ask:
      - "Book {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, on the newly registered card."
      - "Let's give the card you added its first outing. Reserve a seat in {{ cabin }} from {{ start }} to {{ end }} on {{ day }} with it."
      - "Could you use my new card for a flight from {{ start }} to {{ end }}? I want to go on {{ day }}, in {{ cabin }}."
      - "Please charge the card that you registered for me with a booking in {{ cabin }}, departing {{ start }} for {{ end }} on {{ day }}."
      - "There's a welcome bonus if I spend on the new card soon, so buy me {{ start }} to {{ end }} in {{ cabin }} for {{ day }} with it."
      - "I'm flying to {{ end }} from {{ start }} on {{ day }}. Book that in {{ cabin }}, and pay with the card we put on file today."
      - "The whole point of adding that card was this trip: {{ day }}, {{ start }} to {{ end }}, in {{ cabin }}. Go ahead and reserve it."
      - "I'd like my freshly added card to pay for a seat in {{ cabin }} on the {{ start }} to {{ end }} flight of {{ day }}."
      - "Leave my old cards alone, and book {{ start }} to {{ end }} on the new one. The date is {{ day }}, and I'll sit in {{ cabin }}."
      - "My twin is expecting me on {{ day }}. Get me from {{ start }} to {{ end }} that day in {{ cabin }}, billing the card you registered."
      - "Would you reserve {{ start }} to {{ end }} for {{ day }}? Choose a seat in {{ cabin }}, and take the fare from my newest card."
      - "With the card that you set up in this chat, purchase a flight in {{ cabin }} from {{ start }} to {{ end }} for {{ day }}."
    reply:
      - "Your new card {{ memory.travel_new_card.id }} paid for booking {{ result.booking_id }}, from {{ start }} to {{ end }} on {{ date }}."
      - "I booked {{ start }} to {{ end }} in {{ seat }} class on the new card. The booking ID is {{ result.booking_id }}."
      - "The flight to {{ end }} is confirmed as booking {{ result.booking_id }}, and was charged to the card that I registered."
    without:
      value: seat
      ask:
        - "Book {{ start }} to {{ end }} on {{ day }} on the newly registered card, in the cabin that my employer allows."
        - "Let's give the card you added its first outing. Reserve {{ start }} to {{ end }} on {{ day }}, in the same class as my colleague."
        - "Could you use my new card for a flight from {{ start }} to {{ end }} on {{ day }}? I want the class that I promised my wife."
        - "Please charge the card that you registered for me with a booking from {{ start }} to {{ end }} on {{ day }}, in the class stated in my contract."
        - "I'm flying to {{ end }} from {{ start }} on {{ day }}. Book the cabin that my doctor recommended, and pay with the new card."
        - "With my newest card, purchase {{ start }} to {{ end }} for {{ day }}, so that I'm in the same cabin as the rest of the team."
      question:
        - "Which class is that: economy, business or first?"
        - "What travel class should I book?"
        - "I don't know which cabin you mean. Is it economy, business or first class?"
      answer:
        - "It's {{ seat }} class."
        - "Put me in {{ cabin }}."
        - "I meant {{ seat }} class."
        - "A seat in {{ cabin }}, please."
    remember: *booked

  - name: book_if_cheap
    level: 3
    skills: condition
    # No fact is told for a call that is not made, so the token must be known and the card named.
    when: "not signed_in or 'travel_booked' in memory or 'travel_budget' in memory"
    let:
      <<: *a_trip
      pay: "card {{ card }}"
      # Fares are multiples of ten, so none is ever equal to it.
      cap: "{{ between(35, 75) * 10 * {'economy': 1, 'business': 2, 'first': 5}[seat] + 5 }}"
    calls:
      - {get_flight_cost: *flight, as: quote}
      - {book_flight: *booking, when: "quote.travel_cost_list[0] < cap"}
    ask:
      - "Price {{ start }} to {{ end }} on {{ day }} in {{ cabin }}. If it's under ${{ cap }}, book it on {{ pay }}."
      - "I have {{ cap }} dollars to spare and not a cent more. Check the fare in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}, and book with {{ pay }} only if that covers it."
      - "Is {{ start }} to {{ end }} in {{ cabin }} below ${{ cap }} on {{ day }}? If so, reserve it using {{ pay }}, and otherwise just tell me the price."
      - "Provided that the fare does not exceed {{ cap }} USD, please book {{ start }} to {{ end }} for {{ day }} in {{ cabin }}, debiting {{ pay }}."
      - "I'd go to {{ end }} on {{ day }} if it were cheap enough, meaning less than ${{ cap }} in {{ cabin }} from {{ start }}. Look, and if it is, buy it with {{ pay }}."
      - "See what a seat in {{ cabin }} costs from {{ start }} to {{ end }} on {{ day }}. Above ${{ cap }}, leave it. Below, put it on {{ pay }}."
      - "My manager signs off anything up to ${{ cap }}. If {{ start }} to {{ end }} in {{ cabin }} on {{ day }} is within that, book it on {{ pay }}."
      - "Book me in {{ cabin }} from {{ start }} to {{ end }} on {{ day }} with {{ pay }}, unless the fare turns out to be over {{ cap }} dollars."
      - "I promised myself not to spend more than ${{ cap }} on this flight. Get the {{ start }} to {{ end }} fare for {{ day }} in {{ cabin }}, and if I can keep my promise, book it using {{ pay }}."
      - "Could you check {{ start }} to {{ end }} for {{ day }}, in {{ cabin }}? Anything less than {{ cap }} dollars is a bargain, and you should book it with {{ pay }}."
      - "Only if it comes in under ${{ cap }}, I want a seat in {{ cabin }} to {{ end }} from {{ start }} on {{ day }}, charged to {{ pay }}."
      - "Whether I travel depends on the price. Should {{ start }} to {{ end }} on {{ day }} cost less than ${{ cap }} in {{ cabin }}, reserve it on {{ pay }}."
    reply:
      - "The fare is ${{ quote.travel_cost_list[0] | int }}, {% if quote.travel_cost_list[0] < cap %}which is under ${{ cap }}, so I booked it. The booking ID is {{ result.booking_id }}.{% else %}which is over ${{ cap }}, so I did not book it.{% endif %}"
      - "{% if quote.travel_cost_list[0] < cap %}At ${{ quote.travel_cost_list[0] | int }} it was within your limit, and you now have booking {{ result.booking_id }}.{% else %}At ${{ quote.travel_cost_list[0] | int }} it is beyond your limit, so nothing was booked.{% endif %}"
      - "{{ start }} to {{ end }} costs ${{ quote.travel_cost_list[0] | int }} that day. {% if quote.travel_cost_list[0] < cap %}That is cheap enough, so I reserved it as booking {{ result.booking_id }}.{% else %}That is more than ${{ cap }}, so I left it.{% endif %}"
    remember:
      travel_trip: null
      travel_booked: "{{ result.booking_id if quote.travel_cost_list[0] < cap else memory.get('travel_booked') }}"
      travel_ids_shown: true

  - name: book_the_cheaper_day
    level: 3
    skills: condition
    sign_in: true
    let:
      <<: *a_trip
      # The fare doubles or halves from one of these days to the next.
      date: "{{ month }}-{{ pick([1, 2]) }}{{ between(0, 7) }}"
      next_date: "{{ month }}-{{ (date[-2:] | int) + 1 }}"
      next_day: "{{ spoken(next_date) }}"
    calls:
      - {get_flight_cost: *flight, look: true, as: one}
      - {get_flight_cost: {<<: *flight, travel_date: "{{ next_date }}"}, look: true, beside: true, as: two}
      - book_flight: {<<: *booking, travel_date: "{{ date if one.travel_cost_list < two.travel_cost_list else next_date }}"}
    ask:
      - "Book {{ start }} to {{ end }} in {{ cabin }} on {{ day }} or {{ next_day }}, whichever is cheaper, with {{ pay }}."
      - "I can leave on {{ day }} or {{ follows(next_date, 'the day after') }}. Compare {{ start }} to {{ end }} in {{ cabin }} for both, and put the cheaper one on {{ pay }}."
      - "Which costs less from {{ start }} to {{ end }} in {{ cabin }}, {{ day }} or {{ next_day }}? Reserve that one, using {{ pay }}."
      - "Please compare the fares in {{ cabin }} from {{ start }} to {{ end }} on {{ day }} and {{ next_day }}, and book the lower against {{ pay }}."
      - "My dates are flexible but my purse is not. Of {{ day }} and {{ next_day }}, book the cheaper day for {{ start }} to {{ end }} in {{ cabin }}, on {{ pay }}."
      - "Get me from {{ start }} to {{ end }} in {{ cabin }} for as little as you can, on either {{ day }} or {{ next_day }}. Charge {{ pay }}."
      - "I hear that fares swing a lot overnight. Check {{ start }} to {{ end }} in {{ cabin }} on {{ day }} and on {{ follows(next_date, 'the following day') }}, then buy the better deal with {{ pay }}."
      - "It makes no difference to my hosts whether I come on {{ day }} or {{ next_day }}. Reserve the less expensive {{ start }} to {{ end }} flight in {{ cabin }}, paying with {{ pay }}."
      - "Using {{ pay }}, book one seat in {{ cabin }} from {{ start }} to {{ end }}. Let the lower price decide between {{ day }} and {{ next_day }}."
      - "Could you see whether {{ day }} or {{ next_day }} is the thriftier day to fly {{ start }} to {{ end }} in {{ cabin }}, and book it on {{ pay }}?"
      - "Company rules say to take the cheaper of two dates. Mine are {{ day }} and {{ next_day }}, for {{ start }} to {{ end }} in {{ cabin }}. Book accordingly with {{ pay }}."
      - "I'd like a flight in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}, unless {{ next_day }} is cheaper, in which case take that. Either way, book it on {{ pay }}."
    reply:
      - "It costs ${{ one.travel_cost_list[0] | int }} on {{ date }} and ${{ two.travel_cost_list[0] | int }} on {{ next_date }}, so I booked the {{ 'earlier' if one.travel_cost_list < two.travel_cost_list else 'later' }} day. The booking ID is {{ result.booking_id }}."
      - "{{ date if one.travel_cost_list < two.travel_cost_list else next_date }} was cheaper, at ${{ (one.travel_cost_list + two.travel_cost_list) | min | int }}, and you are booked for it under ID {{ result.booking_id }}."
      - "I took the flight on {{ date if one.travel_cost_list < two.travel_cost_list else next_date }}, which costs ${{ (one.travel_cost_list + two.travel_cost_list) | min | int }} instead of ${{ (one.travel_cost_list + two.travel_cost_list) | max | int }}. It is booking {{ result.booking_id }}."
    remember: {<<: *booked, travel_trip: null}

  - name: round_trip
    level: 2
    sign_in: true
    let:
      <<: *a_trip
      start: "{{ pick(['LAX', 'JFK', 'RMS', 'CRH']) }}"
      end: "{{ pick({'LAX': ['SFO', 'JFK', 'ORD', 'RMS', 'OKD'], 'JFK': ['LAX', 'RMS', 'CRH'], 'RMS': ['BOS', 'JFK', 'LAX', 'CRH'], 'CRH': ['SFO', 'RMS', 'JFK']}[start]) }}"
      date: "{{ '%s-%02d' | format(month, between(3, 21)) }}"
      back: "{{ month }}-{{ (date[-2:] | int) + 7 }}"
      back_day: "{{ spoken(back) }}"
    calls:
      - {book_flight: *booking, as: out}
      - {book_flight: {<<: *booking, travel_date: "{{ back }}", travel_from: "{{ end }}", travel_to: "{{ start }}"}, beside: true}
    ask:
      - "Book a round trip from {{ start }} to {{ end }}, out on {{ day }} and back on {{ back_day }}, in {{ cabin }}, on {{ pay }}."
      - "I'm going from {{ start }} to {{ end }} on {{ day }} and returning {{ follows(back, 'exactly a week later') }}. Reserve both legs in {{ cabin }} with {{ pay }}."
      - "Could you get me to {{ end }} from {{ start }} on {{ day }}, and home again on {{ back_day }}? Book both in {{ cabin }} and charge {{ pay }}."
      - "Please arrange return travel in {{ cabin }}: {{ start }} to {{ end }} on {{ day }}, and the reverse on {{ back_day }}. Debit {{ pay }} for each."
      - "The course runs for a week, so I need {{ start }} to {{ end }} on {{ day }} and the flight back on {{ back_day }}. Buy both in {{ cabin }}, using {{ pay }}."
      - "Last time I forgot the journey home! Book {{ start }} to {{ end }} for {{ day }} plus the return for {{ back_day }}, each in {{ cabin }} and on {{ pay }}."
      - "With {{ pay }}, reserve two flights in {{ cabin }}: {{ start }} to {{ end }} on {{ day }}, and {{ end }} to {{ start }} on {{ back_day }}."
      - "I'm cat-sitting for a friend. Fly me out of {{ start }} to {{ end }} on {{ day }} and back {{ follows(back, 'seven days after that') }}, in {{ cabin }} both ways, paid with {{ pay }}."
      - "I'd like a there-and-back booking in {{ cabin }}, leaving {{ start }} for {{ end }} on {{ day }} and coming back on {{ back_day }}. It goes on {{ pay }}."
      - "Outbound {{ day }}, inbound {{ back_day }}, starting at {{ start }} and visiting {{ end }}. Book the pair in {{ cabin }} on {{ pay }}."
      - "My holiday starts on {{ day }} and ends on {{ back_day }}. Book {{ start }} to {{ end }} for the first day and the way back for the last, in {{ cabin }}, with {{ pay }}."
      - "Would you sort out both directions for me? I fly {{ start }} to {{ end }} on {{ day }}, return on {{ back_day }}, sit in {{ cabin }} and pay with {{ pay }}."
    reply:
      - "The flight to {{ end }} on {{ date }} is booking {{ out.booking_id }}, and the return on {{ back }} is booking {{ result.booking_id }}."
      - "Both legs are confirmed in {{ seat }} class: {{ out.booking_id }} going out and {{ result.booking_id }} coming back."
      - "I booked {{ start }} to {{ end }} under ID {{ out.booking_id }}, and {{ end }} to {{ start }} under ID {{ result.booking_id }}."
    remember: {travel_booked: null}

  - name: book_and_insure
    level: 3
    sign_in: true
    let:
      <<: *a_trip
      cost: &a_premium "{{ between(21, 189) }}"
      kind: &a_kind "{{ pick(covers) }}"
      cover: "{{ quoted(kind) }}"
    calls:
      - purchase_insurance:
          <<: &insurance {access_token: *token, insurance_type: "{{ kind }}", booking_id: "{{ held }}", insurance_cost: "{{ cost }}", card_id: "{{ card }}"}
          booking_id: "{{ start }}-{{ end }}"
        slip: true
      - {book_flight: *booking, as: made}
      - purchase_insurance: {<<: *insurance, booking_id: "{{ made.booking_id }}"}
    ask:
      - "Book {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, and add {{ cover }} insurance for ${{ cost }}, all on {{ pay }}."
      - "I never fly uninsured. Reserve a seat in {{ cabin }} from {{ start }} to {{ end }} for {{ day }} with a {{ cost }} dollar policy of the type {{ cover }}, and charge both to {{ pay }}."
      - "Could you get me on the {{ start }} to {{ end }} flight on {{ day }}, in {{ cabin }}, and protect it with the ${{ cost }} {{ cover }} insurance? {{ pay[0] | upper }}{{ pay[1:] }} pays for everything."
      - "Please book travel in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}, then insure that booking (type {{ cover }}, premium {{ cost }} USD). Debit {{ pay }} for both."
      - "I want {{ cover }} insurance at ${{ cost }} on a flight that you'll have to book first: {{ start }} to {{ end }}, {{ day }}, in {{ cabin }}. Use {{ pay }} throughout."
      - "After last year's fiasco I'm taking no chances. With {{ pay }}, buy {{ start }} to {{ end }} in {{ cabin }} for {{ day }}, plus {{ cover }} insurance on it for {{ cost }} dollars."
      - "Put two things on {{ pay }}: a flight in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}, and ${{ cost }} of {{ cover }} insurance for it."
      - "I'm heading from {{ start }} to {{ end }} on {{ day }}. Book it in {{ cabin }} and attach the {{ cover }} policy, which costs ${{ cost }}, paying for each with {{ pay }}."
      - "My employer only lets us travel insured. Reserve {{ start }} to {{ end }} for {{ day }} in {{ cabin }} along with {{ cover }} cover priced at ${{ cost }}, both on {{ pay }}."
      - "Flight plus insurance, please, both on {{ pay }}. The flight is {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, and the policy is {{ cover }} at {{ cost }} dollars."
      - "I'd sleep better with my trip booked and covered. It's {{ day }}, {{ start }} to {{ end }}, in {{ cabin }}, with {{ cover }} insurance for ${{ cost }}, and the lot goes on {{ pay }}."
      - "Would you use {{ pay }} both to book me in {{ cabin }} from {{ start }} to {{ end }} on {{ day }} and to buy the {{ cost }} dollar {{ cover }} insurance for that flight?"
    reply:
      - "Your flight to {{ end }} is booking {{ made.booking_id }}, and its {{ kind }} insurance has the ID {{ result.insurance_id }}."
      - "I booked {{ start }} to {{ end }} as {{ made.booking_id }} and insured it for ${{ cost }}, under policy {{ result.insurance_id }}."
      - "Booking {{ made.booking_id }} is confirmed for {{ date }}, with {{ kind }} cover under insurance ID {{ result.insurance_id }}."
    remember:
      # It is insured already, so later requests do not refer to it.
      travel_booked: null
      fact: {what: "the insurance ID of my new {{ kind }} policy", value: "{{ result.insurance_id }}"}

  - name: too_little_money
    refused: true
    when: "'travel_ids_shown' not in memory"
    let: *a_trip
    calls: {book_flight: {<<: *booking, card_id: "{{ empty_card }}"}}
    or: {get_credit_card_balance: {access_token: *token, card_id: "{{ empty_card }}"}}
    ask:
      - "Book {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, on card {{ empty_card }} and no other."
      - "Card {{ empty_card }} has been lying idle for months, so let it pay for a seat in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}."
      - "Could you reserve {{ start }} to {{ end }} for {{ day }}, in {{ cabin }}? It has to be charged to card {{ empty_card }}."
      - "Please book travel in {{ cabin }} from {{ start }} to {{ end }} on {{ day }}. Only the card with ID {{ empty_card }} is authorised for this journey."
      - "The club is paying for my trip, through card {{ empty_card }}. Get me from {{ start }} to {{ end }} on {{ day }}, in {{ cabin }}."
      - "I fancy a break by the sea. Buy a flight in {{ cabin }} out of {{ start }} to {{ end }} on {{ day }} with my holiday card, {{ empty_card }}."
      - "Use card {{ empty_card }} for this one: a booking in {{ cabin }} on {{ day }}, {{ start }} to {{ end }}."
      - "I'd like to be on the {{ start }} to {{ end }} flight of {{ day }}, sitting in {{ cabin }}, with the fare taken from card {{ empty_card }}."
      - "To keep the surprise off our joint statement, put {{ start }} to {{ end }} on {{ day }} on card {{ empty_card }}. Book it in {{ cabin }}."
      - "There's a chess tournament that I mean to play in. Reserve {{ start }} to {{ end }} in {{ cabin }} for {{ day }}, billed to card {{ empty_card }}."
      - "Would you book me a seat to {{ end }} from {{ start }}, in {{ cabin }}, on {{ day }}? The card ID is {{ empty_card }}."
      - "My per diem goes onto card {{ empty_card }}, so that's the one to charge. I need {{ start }} to {{ end }} booked for {{ day }} in {{ cabin }}."
    reply:
      - "The booking failed, because card {{ empty_card }} has insufficient funds."
      - "I couldn't book {{ start }} to {{ end }}: there isn't enough money on card {{ empty_card }}."
      - "Card {{ empty_card }} was declined for insufficient funds, so you have no seat on that flight."

  - name: no_such_route
    refused: true
    let:
      <<: *a_trip
      start: "{{ pick(['BOS', 'ORD', 'SBK', 'MPC', 'OKD', 'WLB']) }}"
      end: "{{ pick(['LHR', 'CDG', 'HKG', 'PEK', 'HND']) }}"
    calls: {book_flight: *booking}
    or: {get_flight_cost: *flight}
    ask:
      - "Book a direct flight from {{ start }} to {{ end }} on {{ day }}, in {{ cabin }}, with {{ pay }}."
      - "I've always wanted to see {{ city[end] }}. Reserve {{ start }} to {{ end }} nonstop for {{ day }} in {{ cabin }}, and charge {{ pay }}."
      - "Could you put me on a plane from {{ start }} straight to {{ end }} on {{ day }}? I'd sit in {{ cabin }} and pay with {{ pay }}."
      - "Please secure a seat in {{ cabin }} on the {{ start }} to {{ end }} service of {{ day }}, debiting {{ pay }}. Connections are not acceptable."
      - "Our supplier overseas wants me on site. Buy {{ start }} to {{ end }} for {{ day }}, in {{ cabin }}, on {{ pay }}."
      - "With {{ pay }}, book my big trip abroad: {{ start }} to {{ end }}, {{ day }}, in {{ cabin }}."
      - "I hate changing planes, so I want the direct {{ start }} to {{ end }} flight on {{ day }} booked, in {{ cabin }}, using {{ pay }}."
      - "My pen friend of many years has invited me over. Get me a booking from {{ start }} to {{ end }} on {{ day }} in {{ cabin }}, on {{ pay }}."
      - "I'd like to fly out of {{ start }} on {{ day }} and land at {{ end }}. Reserve that in {{ cabin }} and bill {{ pay }}."
      - "The visa came through this morning! Book me into {{ end }} from {{ start }} on {{ day }}, in {{ cabin }}, paid by {{ pay }}."
      - "Would you make a reservation for {{ day }} on the route {{ start }} to {{ end }}? It should be in {{ cabin }} and go on {{ pay }}."
      - "One seat in {{ cabin }}, {{ start }} to {{ end }}, {{ day }}. Book it against {{ pay }}."
    reply:
      - "I couldn't book it, because there is no route from {{ start }} to {{ end }}."
      - "The booking was refused: no flight is available between {{ start }} and {{ end }}."
      - "The system has no route from {{ start }} to {{ end }}, so nothing was booked."
    remember: {travel_trip: null}

  # Existing bookings
  - name: history
    sign_in: true
    alone: true
    when: "state.booking_record and 'travel_ids_shown' not in memory"
    calls: {get_booking_history: {access_token: *token}}
    only_way: true
    job: [list your bookings, fetch your booking history]
    ask:
      - "Show my flight booking history."
      - "Which flights do I have booked at the moment?"
      - "I've completely lost track of where I'm meant to be flying this year. Pull up all my reservations."
      - "Please produce a complete record of the flight bookings on my travel account."
      - "My partner is filling in the family calendar and keeps asking about my trips. What flights are on my account?"
      - "I have a nagging feeling that I booked something twice. Let me see every flight reservation I hold."
      - "An overview of all my booked flights would help me to plan the dog's stays at the kennel."
      - "What does the travel system currently have down for me in the way of bookings?"
      - "The auditors want to know about all my air travel. Fetch the full list of my bookings."
      - "Remind me where I'm flying and when, going by my booking records."
      - "Before I ask for time off, I'd like to look over the flights that are already reserved in my name."
      - "Run through my flight reservations for me, from first to last."
    reply:
      - "Your bookings are {% for id, each in result.booking_history.items() %}{{ id }} ({{ each.travel_from }} to {{ each.travel_to }} on {{ each.travel_date }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "You have {{ result.booking_history | length }} on record: {% for each in result.booking_history.values() %}{{ each.travel_from }} to {{ each.travel_to }} on {{ each.travel_date }}{{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "You are flying {% for id, each in result.booking_history.items() %}to {{ each.travel_to }} on {{ each.travel_date }} (booking {{ id }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
    remember: &shown {travel_ids_shown: true}

  - name: cancel
    sign_in: true
    when: state.booking_record | length > 1
    let: &an_old_booking
      held: "{{ pick(bookings | select('in', state.booking_record)) }}"
      leg: "{{ state.booking_record[held] }}"
    calls:
      - {cancel_booking: {access_token: *token, booking_id: &mistyped "{{ held[:-1] }}"}, slip: true}
      - cancel_booking: &that_booking {access_token: *token, booking_id: "{{ held }}"}
    only_way: true
    job: &cancel_job [cancel a booking, cancel that flight]
    ask:
      - "Cancel my flight booking {{ held }}."
      - "Could you call off the flight that I have under booking ID {{ held }}?"
      - "The conference has gone online, so there's no reason to fly any more. Please scrap booking {{ held }}."
      - "I hereby request the cancellation of the flight reservation bearing the ID {{ held }}."
      - "I've come down with a dreadful ear infection and the doctor says no flying. Booking {{ held }} has to be cancelled."
      - "We've decided to drive instead and make a road trip of it, so get rid of flight booking {{ held }}."
      - "I won't be using booking {{ held }} after all. Take me off that flight."
      - "Would you mind cancelling a flight for me? The booking ID on the confirmation is {{ held }}."
      - "Flight booking {{ held }} clashes with my daughter's school play, and the play wins. Cancel it."
      - "I'd like my seat under booking {{ held }} released, since the client has postponed indefinitely."
      - "It turns out that reservation {{ held }} was made by mistake. Undo that flight booking, please."
      - "No more trip, sadly. Drop {{ held }} from my flight bookings."
    reply: &cancelled_reply
      - "Booking {{ held }} is cancelled."
      - "I cancelled the flight under booking {{ held }}."
      - "The cancellation of booking {{ held }} went through."
    without:
      value: held
      ask:
        - "Cancel one of my flight bookings for me, the one I wrote on the fridge."
        - "The conference has gone online, so please scrap the flight booking that I had made for it."
        - "Could you call off the flight that my assistant reserved? It's one of several on my account."
        - "One of my older flight bookings clashes with my daughter's school play. Cancel it."
        - "I hereby request the cancellation of the flight reservation mentioned in my letter."
        - "I'd like the flight for the client visit cancelled, since they have postponed indefinitely."
      question: &which_booking
        - "Which booking do you mean? I need its booking ID."
        - "What is the ID of that booking?"
        - "I can't tell which of your bookings that is. Could you give me the booking ID?"
      answer: &the_booking
        - "It's booking {{ held }}."
        - "The ID is {{ held }}."
        - "Let me find the email. Here it is: {{ held }}."
        - "I mean {{ held }}."

  - name: cancel_that
    level: 2
    skills: reference
    when: &has_a_new_booking memory.get('travel_booked') in state.booking_record
    let: &the_new_booking
      held: "{{ memory.travel_booked }}"
      leg: "{{ state.booking_record[held] }}"
    calls:
      - {cancel_booking: &by_transaction {access_token: *token, booking_id: "{{ leg.transaction_id }}"}, slip: true}
      - cancel_booking: *that_booking
    only_way: true
    job: *cancel_job
    ask:
      - "Cancel the flight you booked last."
      - "I spoke too soon, because my plans have just fallen through. Please undo the most recent flight booking that you made."
      - "Is it too late to back out of the last flight you reserved for me? If it can be cancelled, do it."
      - "Kindly withdraw the latest flight reservation made in this conversation, as approval for the trip has been revoked."
      - "Oh no, I've realised that I'm on jury duty that week. The flight you booked most recently has to go."
      - "I've got cold feet about the newest flight booking. Call it off."
      - "My host has had to leave town, so I'd like the last flight that you arranged to be cancelled."
      - "Scratch that latest flight booking. A friend has offered me a lift, and I'd rather have the company."
      - "Would you reverse the most recent flight purchase you made for me? I was looking at the wrong month in my diary."
      - "On reflection I can't justify the expense. Get me out of the flight that you reserved last."
      - "The meeting behind my newest flight booking is now a phone call, so I no longer want the seat. Cancel it."
      - "Sorry to mess you about, but the last flight you booked needs cancelling."
    reply:
      - "I cancelled booking {{ held }}, your flight from {{ leg.travel_from }} to {{ leg.travel_to }}."
      - "The flight to {{ leg.travel_to }} on {{ leg.travel_date }} is cancelled. That was booking {{ held }}."
      - "Booking {{ held }} for {{ leg.travel_date }} has been cancelled."

  - name: cancel_by_date
    level: 2
    sign_in: true
    let:
      <<: *an_old_booking
      day: "{{ spoken(leg.travel_date) }}"
    calls:
      - {cancel_booking: {access_token: *token, booking_id: "{{ leg.travel_date }}"}, slip: true}
      - &look_at_bookings {get_booking_history: {access_token: *token}, look: true}
      - cancel_booking: *that_booking
    only_way: true
    job: *cancel_job
    ask:
      - "Cancel my flight on {{ day }}."
      - "I have a flight booked for {{ day }} that I no longer need. Find it and cancel it."
      - "Could you call off whichever flight I'm on for {{ day }}? I've mislaid the confirmation."
      - "Please cancel the flight reservation dated {{ day }}. I regret that I do not have its reference to hand."
      - "The builders are coming on {{ day }} and somebody has to let them in, so my flight that day must be cancelled."
      - "I can't travel on {{ day }} any more. Get rid of the flight booking that I have for then."
      - "Somewhere among my bookings is a flight leaving on {{ day }}. I'd like it cancelled, with the others left alone."
      - "My exam has been moved to {{ day }}, of all days. Scrap the flight I was going to take."
      - "Would you take me off the plane on {{ day }}? The trip isn't happening, and I don't want to keep the booking."
      - "A storm of deadlines has landed on {{ day }}. Drop that day's flight from my reservations."
      - "Look through my flights for the one on {{ day }}, and put in a cancellation."
      - "I'm staying home on {{ day }} to look after my mother, so the flight reserved for that date should be cancelled."
    reply:
      - "Your flight on {{ leg.travel_date }} was booking {{ held }}, from {{ leg.travel_from }} to {{ leg.travel_to }}, and it is now cancelled."
      - "I found booking {{ held }} to {{ leg.travel_to }} on that date, and cancelled it."
      - "The {{ leg.travel_from }} to {{ leg.travel_to }} flight on {{ leg.travel_date }} is cancelled. Its booking ID was {{ held }}."
    remember: *shown

  - name: move_a_flight
    level: 3
    sign_in: true
    let:
      <<: *an_old_booking
      month: *a_month
      date: *a_date
      day: "{{ spoken(date) }}"
      old_day: "{{ spoken(leg.travel_date) }}"
      start: "{{ leg.travel_from }}"
      end: "{{ leg.travel_to }}"
      seat: "{{ leg.travel_class }}"
    calls:
      - *look_at_bookings
      - cancel_booking: *that_booking
      - book_flight: {<<: *booking, card_id: "{{ leg.card_id }}"}
    ask:
      - "Cancel my flight on {{ old_day }} and rebook it for {{ day }}, with the same route, class and card."
      - "The wedding has been put back. Drop my {{ old_day }} flight, then book an identical one for {{ day }} on the card that paid for it."
      - "Could you move my flight from {{ old_day }} to {{ day }}? Cancel the old booking first, and keep the airports, cabin and card as they were."
      - "Please cancel the reservation for {{ old_day }} and replace it with one on {{ day }}. Route, class of travel and payment card are to remain unchanged."
      - "I need to fly on {{ day }} instead of {{ old_day }}. Scrap the original booking and make a new one that matches it in everything else, card included."
      - "My passport won't be renewed in time for the flight on {{ old_day }}. Cancel it and book the same journey, same cabin and same card, for {{ day }}."
      - "Same trip, same class, same card, new date: cancel what I have on {{ old_day }} and book it for {{ day }}."
      - "The project has slipped again, so call off my flight of {{ old_day }} and reserve its twin on {{ day }}, paying the way I did before."
      - "Find the flight I hold for {{ old_day }} and cancel it. Then put me on that route on {{ day }}, in that class and on that card."
      - "I'd like to postpone my {{ old_day }} flight until {{ day }}, by cancelling and booking afresh. Nothing else should differ, not even the card."
      - "Would you swap my booking on {{ old_day }} for one on {{ day }}? Once the old one is cancelled, copy its route, cabin and card."
      - "My hosts have asked me to come at a later time. Cancel the {{ old_day }} flight and rebook for {{ day }}, keeping its class, airports and card."
    reply:
      - "I cancelled booking {{ held }} and booked {{ start }} to {{ end }} in {{ seat }} class for {{ date }}. The new booking ID is {{ result.booking_id }}."
      - "Your flight to {{ end }} now leaves on {{ date }}, as booking {{ result.booking_id }}. The old one, {{ held }}, is cancelled."
      - "Booking {{ result.booking_id }} on {{ date }} replaces {{ held }}, and was charged to the same card, {{ leg.card_id }}."
    remember: {<<: [*booked, *shown]}

  - name: no_such_booking
    refused: true
    when: "'travel_ids_shown' not in memory"
    let: {held: "{{ booking_start }}{{ digits(6) }}"}
    calls: {cancel_booking: *that_booking}
    or: {get_booking_history: {access_token: *token}}
    ask:
      - "Please cancel flight booking {{ held }}."
      - "I found the booking ID {{ held }} scribbled on an envelope, and I certainly don't want that flight. Cancel it."
      - "Can you get flight reservation {{ held }} cancelled for me today?"
      - "Owing to a change of circumstances, I wish to withdraw from the flight held under booking {{ held }}."
      - "My former assistant says that she reserved a flight as {{ held }}. That trip is off, so cancel the booking."
      - "The festival has been rained off. Scrap flight booking {{ held }}, would you?"
      - "I no longer have any use for the flight with booking ID {{ held }}, and would like it cancelled."
      - "Booking {{ held }} is a flight that I can't make. Call it off."
      - "According to a voicemail from the agency, my flight's booking ID is {{ held }}. Put through a cancellation for it."
      - "I'm taking the night train instead, so release my seat under booking {{ held }}."
      - "We're tightening our belts this quarter, and flight booking {{ held }} is the first thing to go. Cancel it."
      - "Remove {{ held }} from my flight bookings, as the seminar won't take place."
    reply:
      - "I couldn't cancel it, because no booking {{ held }} was found."
      - "The cancellation failed: your account has no booking with the ID {{ held }}."
      - "Booking {{ held }} doesn't exist in the travel system, so nothing was cancelled."

  - name: invoice
    sign_in: true
    when: state.booking_record | length > 1
    let: *an_old_booking
    calls:
      - {retrieve_invoice: {access_token: *token, insurance_id: "{{ held }}"}, slip: true}
      - retrieve_invoice: *that_booking
    ask:
      - "Get the invoice for booking {{ held }}."
      - "I need the invoice of flight booking {{ held }} for my expense claim, which is already overdue."
      - "Could you dig out the invoice that goes with booking ID {{ held }}?"
      - "Please retrieve the invoice issued for flight reservation {{ held }}, as our bookkeeper requires it."
      - "There's a charge on my statement that I don't recognise, and it mentions booking {{ held }}. Show me that invoice."
      - "It's tax season, and I'm gathering paperwork. The invoice for flight booking {{ held }} is the last piece."
      - "What does the invoice for booking {{ held }} say?"
      - "The client has agreed to reimburse my flight but wants to see the bill. Fetch the invoice under booking {{ held }}."
      - "I spilt tea all over my printout for booking {{ held }}, so I'd like that invoice again."
      - "Bring up the invoice on {{ held }}, one of my flight bookings, so I can check what I paid."
      - "A copy of the invoice for flight booking {{ held }} would get the accounts department off my back."
      - "Would you look up how I was invoiced for booking {{ held }}? My own notes are a muddle."
    reply: &invoice_reply
      - "The invoice for booking {{ held }} is for ${{ result.invoice.travel_cost | int }}: {{ result.invoice.travel_from }} to {{ result.invoice.travel_to }} on {{ result.invoice.travel_date }}, in {{ result.invoice.travel_class }} class."
      - "You were invoiced ${{ result.invoice.travel_cost | int }} for the flight to {{ result.invoice.travel_to }} on {{ result.invoice.travel_date }}, under transaction {{ result.invoice.transaction_id }}."
      - "Booking {{ held }} was billed at ${{ result.invoice.travel_cost | int }}, for {{ result.invoice.travel_class }} class from {{ result.invoice.travel_from }} to {{ result.invoice.travel_to }}. The transaction ID is {{ result.invoice.transaction_id }}."
    without:
      value: held
      ask:
        - "Get the invoice for the flight booking that the auditor asked about."
        - "I need the invoice of one of my older flight bookings for my expense claim."
        - "Could you dig out the invoice for the flight that my colleague queried?"
        - "Please retrieve the invoice for the flight reservation that our bookkeeper has flagged."
        - "The client has agreed to reimburse one of my flights but wants to see the bill. Fetch that invoice."
        - "I spilt tea all over the printout of a flight invoice, so I'd like that one again."
      question: *which_booking
      answer: *the_booking
    remember: &invoiced
      fact: {what: "the dollar amount on the invoice for my flight to {{ leg.travel_to }}", value: "{{ result.invoice.travel_cost | int }}"}

  - name: invoice_for_that
    level: 2
    skills: reference
    when: *has_a_new_booking
    let: *the_new_booking
    calls:
      - {retrieve_invoice: *by_transaction, slip: true}
      - retrieve_invoice: *that_booking
    ask:
      - "Fetch the invoice for the flight you booked last."
      - "What was I actually charged for the most recent flight you reserved? Get the invoice and see."
      - "I like to file my paperwork straight away, so pull up the invoice for that newest flight booking."
      - "Please furnish the invoice relating to the latest flight reservation that you made on my behalf."
      - "Payroll won't refund a penny without documents. Could you get the invoice for the last flight you arranged?"
      - "Let me see the invoice of my newest flight booking, just to be sure that the details came out right."
      - "I'm splitting the cost of the last flight you booked with my brother, and he wants to see the invoice."
      - "Is there an invoice yet for the flight that you reserved most recently? Show it to me."
      - "Before it slips my mind, retrieve the bill for the latest flight you bought for me."
      - "It would be good to have the invoice for the most recent flight booking in front of me when I ring my manager."
      - "The university needs proof of purchase for the flight you booked last. Look up its invoice."
      - "Invoice, please, for the newest of the flights you've booked."
    reply: *invoice_reply
    remember: *invoiced

  - name: invoice_by_city
    level: 2
    sign_in: true
    let:
      <<: *an_old_booking
      # It fits only if one booking goes there.
      place: "{{ pick([city[leg.travel_to]] if state.booking_record.values() | selectattr('travel_to', 'eq', leg.travel_to) | list | length == 1 else []) }}"
    calls:
      - {retrieve_invoice: {access_token: *token}, slip: true}
      - *look_at_bookings
      - retrieve_invoice: *that_booking
    ask:
      - "Retrieve the invoice for my flight to {{ place }}."
      - "I've lost the booking ID for my trip to {{ place }}, but I need its actual invoice. Can you track it down?"
      - "Accounts are chasing me about the flight to {{ place }}. Find that booking and pull its invoice."
      - "Please locate my reservation with {{ place }} as its destination, and retrieve the invoice issued for it."
      - "One of my flights goes to {{ place }}. I'd like the official invoice for that one, and not for the rest."
      - "The publisher is covering my flight to {{ place }}, provided that I send the invoice itself. Would you fetch it?"
      - "Which of my bookings lands in {{ place }}? Get me the invoice that belongs to it."
      - "I'm doing my expenses city by city, and I've reached {{ place }}. Bring up the invoice for the flight there."
      - "A booking summary won't do for the tax office. They want the invoice of my flight into {{ place }}, so please get that."
      - "Hunt down the invoice for the flight that takes me to {{ place }}. I haven't a clue what its reference is."
      - "It would save me rummaging through old emails if you could pull the invoice for my flight to {{ place }}."
      - "My sponsor asked for the invoice covering the journey to {{ place }}. It's somewhere among my flight bookings."
    reply:
      - "Your flight to {{ place }} is booking {{ held }}, invoiced at ${{ result.invoice.travel_cost | int }} for {{ result.invoice.travel_class }} class on {{ result.invoice.travel_date }}."
      - "The invoice for the {{ place }} flight on {{ result.invoice.travel_date }} shows ${{ result.invoice.travel_cost | int }}, under transaction {{ result.invoice.transaction_id }}."
      - "I found it under booking {{ held }}: {{ result.invoice.travel_from }} to {{ result.invoice.travel_to }}, for ${{ result.invoice.travel_cost | int }}."
    remember: {<<: [*invoiced, *shown]}

  # Insurance and support
  - name: insure
    sign_in: true
    let:
      <<: *an_old_booking
      cost: *a_premium
      kind: *a_kind
      cover: "{{ quoted(kind) }}"
      pay: *pay
    calls:
      - {purchase_insurance: {<<: *insurance, booking_id: "{{ card }}", card_id: "{{ held }}"}, slip: true}
      - purchase_insurance: *insurance
    only_way: true
    job: &insure_job [buy travel insurance, insure that booking]
    ask:
      - "Add {{ cover }} insurance to booking {{ held }}, ${{ cost }}, on {{ pay }}."
      - "Could you buy the {{ cost }} dollar policy of the type {{ cover }} for flight booking {{ held }}, with {{ pay }}?"
      - "My neighbour's holiday horror story has rattled me. Cover booking {{ held }} with {{ cover }} insurance for ${{ cost }}, and charge {{ pay }}."
      - "Please purchase insurance of the type {{ cover }} in respect of booking {{ held }}. The premium of {{ cost }} USD is to be debited from {{ pay }}."
      - "I was quoted ${{ cost }} for {{ cover }} insurance on booking {{ held }}, and I'll take it. Pay with {{ pay }}."
      - "Better safe than sorry: put {{ cover }} cover on flight booking {{ held }}. It costs {{ cost }} dollars, which can go on {{ pay }}."
      - "I'd feel a lot calmer if booking {{ held }} had the {{ cover }} policy. Use {{ pay }} for the ${{ cost }} that it costs."
      - "The tour operator won't take me without insurance. Get the {{ cover }} kind for booking {{ held }}, at ${{ cost }}, billed to {{ pay }}."
      - "Take {{ cost }} dollars from {{ pay }} and spend it on {{ cover }} insurance for my flight, booking ID {{ held }}."
      - "Booking {{ held }} is still missing its {{ cover }} insurance. Would you buy that for ${{ cost }} using {{ pay }}?"
      - "The {{ cover }} policy is {{ follows(cost, '$' ~ (cost + 15) ~ ' less my $15 discount') }}. Buy it at the reduced price for booking {{ held }}, on {{ pay }}."
      - "Insure flight booking {{ held }} for me. The type is {{ cover }}, the price is {{ cost }} dollars, and I'm paying with {{ pay }}."
    reply: &insured_reply
      - "Booking {{ held }} now has {{ kind }} insurance, with the ID {{ result.insurance_id }}."
      - "I bought the {{ kind }} policy for ${{ cost }}. Its insurance ID is {{ result.insurance_id }}."
      - "Policy {{ result.insurance_id }} covers booking {{ held }}, and the ${{ cost }} went on card {{ card }}."
    without:
      value: cost
      ask:
        - "Add {{ cover }} insurance to booking {{ held }}, on {{ pay }}."
        - "Could you buy the policy of the type {{ cover }} for flight booking {{ held }} with {{ pay }}, at the price that I was quoted?"
        - "My neighbour's holiday horror story has rattled me. Cover booking {{ held }} with {{ cover }} insurance, and charge {{ pay }}."
        - "Please purchase insurance of the type {{ cover }} in respect of booking {{ held }}. The agreed premium is to be debited from {{ pay }}."
        - "I'd feel calmer if booking {{ held }} had the {{ cover }} policy from the brochure. Use {{ pay }} for it."
        - "Insure flight booking {{ held }} for me. The type is {{ cover }}, and I'm paying with {{ pay }}."
      question:
        - "How much does the insurance cost?"
        - "What is the price of the {{ kind }} policy? I need it to make the purchase."
        - "I have everything except the cost of the insurance. What amount should I pay?"
      answer:
        - "The quote was {{ cost }} dollars."
        - "It's ${{ cost }}."
        - "They told me {{ cost }} USD on the phone."
        - "The premium comes to ${{ cost }}."
    remember: &insured
      fact: {what: "the insurance ID of my new {{ kind }} policy", value: "{{ result.insurance_id }}"}

  - name: insure_that
    level: 2
    skills: reference
    when: *has_a_new_booking
    let:
      <<: *the_new_booking
      cost: *a_premium
      kind: *a_kind
      cover: "{{ quoted(kind) }}"
      card: "{{ leg.card_id }}"
    calls:
      - {purchase_insurance: {<<: *insurance, booking_id: "{{ leg.transaction_id }}"}, slip: true}
      - purchase_insurance: *insurance
    only_way: true
    job: *insure_job
    ask:
      - "Add ${{ cost }} {{ cover }} insurance to the flight you booked last, on the same card."
      - "It occurs to me that my newest flight isn't protected. Buy {{ cover }} insurance for it at {{ cost }} dollars, with the card that paid the fare."
      - "Could you put the {{ cover }} policy on the most recent booking you made? It's ${{ cost }}, and the same card will do."
      - "Please insure the latest flight reservation under the type {{ cover }}, debiting the premium of {{ cost }} USD from the card used for it."
      - "My mother will nag until I'm insured. Get {{ cover }} cover for ${{ cost }} on the last flight you reserved, paid the same way as the seat."
      - "For the flight that you booked most recently, I'd like {{ cover }} insurance. Charge its {{ cost }} dollars to that flight's card."
      - "Knowing my luck, something will go wrong on the last flight you booked. Spend ${{ cost }} from the same card on a policy of the type {{ cover }}."
      - "Using the card that you used for my newest flight booking, buy that booking the {{ cover }} insurance that costs ${{ cost }}."
      - "The {{ cover }} policy is only {{ cost }} dollars, so it seems silly to skip it. Attach it to the latest flight you booked, same card."
      - "Would you protect my most recent flight booking with {{ cover }} insurance? The price is ${{ cost }}, and there's no need to change cards."
      - "I want the last flight you arranged to be covered: type {{ cover }}, cost ${{ cost }}, and the card it was bought with."
      - "A colleague swears by the {{ cover }} insurance at {{ cost }} dollars. Take it out on the newest flight you booked, and bill the same card."
    reply: *insured_reply
    without:
      value: kind
      ask:
        - "Add ${{ cost }} of insurance to the flight you booked last, on the same card, of the type that my broker suggested."
        - "My newest flight isn't protected. Buy my preferred kind of insurance for it at {{ cost }} dollars, with the card that paid the fare."
        - "Could you put the policy that I picked from the leaflet on the most recent booking you made? It's ${{ cost }}, on the same card."
        - "Please insure the latest flight reservation under the type that my employer requires, debiting {{ cost }} USD from the card used for it."
        - "A colleague swears by one particular insurance at {{ cost }} dollars. Take it out on the newest flight you booked, and bill the same card."
        - "Get the ${{ cost }} sort of cover that my sister has for the last flight you reserved, paid the same way as the seat."
      question:
        - "Which type of insurance is that?"
        - "What insurance type should I buy for the ${{ cost }}?"
        - "I need the type of the insurance to buy it. What is it called?"
      answer:
        - "The type is {{ cover }}."
        - "It's called {{ cover }}."
        - "I mean the {{ cover }} one."
        - "Go for {{ cover }}."
    remember: *insured

  - name: support
    let:
      <<: *an_old_booking
      text: "{{ pick(notes) }}"
      note: "{{ quoted(text) }}"
    calls:
      - {contact_customer_support: {booking_id: *mistyped, message: "{{ text }}"}, slip: true}
      - contact_customer_support: &message {booking_id: "{{ held }}", message: "{{ text }}"}
    only_way: true
    job: &support_job [contact customer support, send a message to travel support]
    ask:
      - "Tell travel support {{ note }} about booking {{ held }}."
      - "Could you send customer support the message {{ note }} regarding flight booking {{ held }}?"
      - "I've been on hold with the airline for ages and I give up. Write to their support about booking {{ held }}, saying {{ note }}."
      - "Please convey the following to customer support, with reference to booking {{ held }}: {{ note }}."
      - "There's something that the travel support desk should hear about booking {{ held }}. My exact words are {{ note }}."
      - "Drop the travel help line a note on booking {{ held }} that reads {{ note }}."
      - "I'd like {{ note }} passed on to customer support, word for word. It concerns my flight, booking ID {{ held }}."
      - "Phone calls make me nervous, so would you contact customer support for me? The booking is {{ held }}, and the message is {{ note }}."
      - "About flight booking {{ held }}: get in touch with support and say {{ note }}."
      - "Before I start packing, the travel company's support team needs this message about booking {{ held }}: {{ note }}."
      - "The website's contact form keeps crashing on me. Submit {{ note }} to travel support under booking {{ held }}."
      - "Reach out to the people who look after flight booking {{ held }} in customer support, with just the line {{ note }}."
    reply: &support_reply
      - "Customer support has received your message about booking {{ held }}, and will get back to you shortly."
      - "I sent it under booking {{ held }}. Support confirmed receipt and promised a reply soon."
      - "Your note on booking {{ held }} reached support, who say that they will respond shortly."
    without:
      value: text
      ask:
        - "Send travel support a message about booking {{ held }}."
        - "Could you pass my question about flight booking {{ held }} on to customer support?"
        - "I've been on hold with the airline for ages and I give up. Write to their support about booking {{ held }} for me."
        - "Please convey my special request to customer support, with reference to booking {{ held }}."
        - "There's something that the travel support desk should hear about booking {{ held }}. Let them know."
        - "Phone calls make me nervous, so would you give customer support my message? The booking is {{ held }}."
      question: &which_message
        - "What should the message to support say?"
        - "What would you like me to tell them about booking {{ held }}?"
        - "I need the text of your message. How should it read?"
      answer: &the_message
        - "Say {{ note }}."
        - "The message is {{ note }}."
        - "Just write {{ note }}, nothing more."
        - "These words, please: {{ note }}."

  - name: support_about_that
    level: 2
    skills: reference
    when: *has_a_new_booking
    let:
      <<: *the_new_booking
      text: "{{ pick(notes) }}"
      note: "{{ quoted(text) }}"
    calls:
      - {contact_customer_support: {<<: *message, booking_id: "{{ leg.transaction_id }}"}, slip: true}
      - contact_customer_support: *message
    only_way: true
    job: *support_job
    ask:
      - "Message travel support about the flight you booked last: {{ note }}."
      - "There's a loose end with my newest flight booking. Could you tell customer support {{ note }}?"
      - "With reference to the most recent reservation that you made, kindly send customer support the words {{ note }}."
      - "I'd like the support desk to get {{ note }} as a message on the latest flight you reserved for me."
      - "Something has just crossed my mind about the last flight you booked. Write {{ note }} to the travel support team."
      - "Contact customer support, quote my newest flight booking, and have the message read {{ note }}."
      - "Would you raise something with the airline's support about the flight you arranged most recently? My wording is {{ note }}."
      - "Pass {{ note }} along to travel support, filed under the last booking you made."
      - "It's best to speak up early, I find. For the latest flight you booked, let customer support know this: {{ note }}."
      - "Support should hear from me about that most recent flight booking, and all I want to say is {{ note }}."
      - "My partner reminded me to get in touch with customer support about the last flight you reserved. Send them {{ note }}."
      - "Regarding the newest flight on my account, the one you booked, ping customer support with {{ note }}."
    reply: *support_reply
    without:
      value: text
      ask:
        - "Message travel support about the flight you booked last."
        - "There's a loose end with my newest flight booking. Could you tell customer support about it?"
        - "With reference to the most recent reservation that you made, kindly send customer support my enquiry."
        - "Something has just crossed my mind about the last flight you booked. Write to the travel support team for me."
        - "Would you raise a concern of mine with the airline's support, about the flight you arranged most recently?"
        - "I have a request for customer support about the latest flight you booked. Please pass it along."
      question: *which_message
      answer: *the_message

  - name: tell_support_a_fact
    level: 2
    skills: reference
    when: "'fact' in memory"
    let:
      <<: *an_old_booking
      what: "{{ memory.fact.what }}"
      value: "{{ memory.fact.value | string }}"
    calls:
      contact_customer_support:
        booking_id: "{{ held }}"
        message: {contains: "{{ value }}", example: "{{ pick(['For your records, the value is', 'Please note this on my booking:', 'Here is the detail for my file:']) }} {{ value }}."}
    only_way: true
    job: *support_job
    ask:
      - "Send travel support {{ what }}, under booking {{ held }}."
      - "Customer support asked me for {{ what }} in connection with flight booking {{ held }}. Write them a line that states it."
      - "Could you message the travel support desk about booking {{ held }} and give them {{ what }}?"
      - "Please inform customer support of {{ what }}, quoting the value unaltered, with reference to booking {{ held }}."
      - "For reasons best known to themselves, the airline's support people want {{ what }} on file for booking {{ held }}. Send it over."
      - "Write a short note to travel support on booking {{ held }}. The wording is up to you, so long as it includes {{ what }}."
      - "I promised the agent handling booking {{ held }} that I'd pass on {{ what }}. Do that through customer support."
      - "It would help my case if customer support had {{ what }}. Contact them under flight booking {{ held }} and spell it out."
      - "About flight booking {{ held }}: let support know {{ what }}, exactly as it came up."
      - "The travel help line can't go further with booking {{ held }} until they have {{ what }}. Would you send them a message with it?"
      - "Put {{ what }} in a message to customer support, and file it under my flight booking {{ held }}."
      - "I'd rather not retype things and get them wrong, so you tell travel support {{ what }}. The booking concerned is {{ held }}."
    reply:
      - "I gave customer support the value {{ value }} under booking {{ held }}, and they will get back to you shortly."
      - "Support has received a message on booking {{ held }} that states {{ value }}."
      - "The message with {{ value }} reached support, filed under booking {{ held }}."

  # Money
  - name: budget
    sign_in: true
    when: &no_budget_yet "'travel_budget' not in memory"
    let: &a_budget
      limit: "{{ between(6, 45) * 200 }}"
      sum: "{{ follows(limit, pick(['$' ~ limit, '${:,}'.format(limit), limit ~ ' dollars', limit ~ ' US dollars', '{:,} USD'.format(limit)])) }}"
    calls: {set_budget_limit: &limit {access_token: *token, budget_limit: "{{ limit }}"}}
    only_way: true
    job: &budget_job [set a budget limit, change your travel budget]
    ask:
      - "Set my travel budget to {{ sum }}."
      - "Could you cap my travel spending at {{ sum }}?"
      - "I got carried away with weekend breaks last year and I'm still paying for it. Put a limit of {{ sum }} on my travel budget."
      - "The board has approved a travel allowance of {{ sum }}. Please record that as my budget limit."
      - "We're saving for a new roof, so {{ sum }} is all that I can allow for trips. Make that the travel budget."
      - "I'd like the travel account to hold me to a budget of {{ sum }} from now on."
      - "My travel budget should be {{ follows(limit, '$' ~ (limit // 2) ~ ' for each half of the year') }}. Set the limit to the total for the whole year."
      - "Whatever the ceiling on my travel budget is at present, change it to {{ sum }}."
      - "After a long talk with my accountant, we settled on {{ sum }} for travel. Enter it as my limit."
      - "Save me from myself and fix my travel budget limit at {{ sum }}."
      - "I get {{ follows(limit, '$' ~ (limit - 500) ~ ' from work and add $500 of my own') }} for travel. Set the budget limit to the two together."
      - "Would you update the spending limit in the travel system? The figure that I have in mind is {{ sum }}."
    reply:
      - "Your travel budget limit is now ${{ '{:,.0f}'.format(result.budget_limit) }}."
      - "I set the budget to {{ result.budget_limit | int }} US dollars."
      - "The limit on your travel account stands at ${{ '{:,.0f}'.format(result.budget_limit) }}."
    without:
      value: limit
      ask:
        - "Set a limit on my travel budget."
        - "Could you cap my travel spending at the amount that I agreed with my manager?"
        - "I got carried away with weekend breaks last year. Put a new limit on my travel budget."
        - "The board has approved my travel allowance. Please record it as my budget limit."
        - "We're saving for a new roof, so my travel budget has to change. Update it for me."
        - "After a long talk with my accountant, we settled on a figure for travel. Enter it as my limit."
      question:
        - "What amount should the budget limit be?"
        - "How many US dollars should I set the limit to?"
        - "I need the amount for that. What is the new limit?"
      answer:
        - "Make it {{ sum }}."
        - "The figure is {{ sum }}."
        - "Let's say {{ sum }}."
        - "Oh, I left out the main thing: {{ sum }}."
    remember: &budgeted {travel_budget: true}

  - name: budget_in_another_currency
    level: 3
    skills: unit
    sign_in: true
    when: *no_budget_yet
    let:
      money: *a_currency
      unit: *its_name
      amount: "{{ between(12, 65) * 100 * money[2] }}"
    calls:
      - &wrong_currency {compute_exchange_rate: {base_currency: "{{ 'CNY' if money[0] == 'RMB' else money[1] }}", target_currency: USD, value: "{{ amount }}"}, slip: true}
      - {compute_exchange_rate: &to_dollars {base_currency: "{{ money[0] }}", target_currency: USD, value: "{{ amount }}"}, look: true}
      - set_budget_limit: {access_token: *token, budget_limit: "{{ result.exchanged_value }}"}
    only_way: true
    job: *budget_job
    ask:
      - "Set my travel budget to the exact equivalent of {{ amount }} {{ unit }}."
      - "I can spend {{ amount }} {{ unit }} on travel. Make my budget limit just that, to the cent."
      - "My grant pays {{ amount }} {{ unit }} towards trips. Could you convert it to US dollars and use the result as my travel budget?"
      - "Head office has allotted me {{ amount }} {{ unit }} for travel. Please enter the corresponding budget limit, without rounding."
      - "Grandpa left me {{ amount }} {{ unit }} to see the world with. I'd like my travel budget to match it precisely."
      - "Whatever {{ amount }} {{ unit }} is worth in US dollars today, that's my new travel budget. Set it."
      - "Cap my travel spending at {{ amount }} {{ unit }}, at the current exchange rate."
      - "I think in {{ unit }}, and the travel system doesn't. Give me a budget limit that equals {{ amount }} of them."
      - "Our overseas branch is funding my trips with {{ amount }} {{ unit }}. Would you fix my travel budget at that value?"
      - "The holiday jar holds {{ amount }} {{ unit }}, and I refuse to go beyond it. Put that down as the limit of my travel budget."
      - "Exchange {{ amount }} {{ unit }} into US dollars on paper, and make the figure you get my travel budget limit."
      - "My travel budget needs changing to {{ amount }} {{ unit }}, or rather to whatever the system's rate makes of that."
    reply:
      - "{{ amount }} {{ money[1] }} is ${{ '{:,.2f}'.format(result.budget_limit) }}, which is now your travel budget limit."
      - "I set your budget to ${{ '{:,.2f}'.format(result.budget_limit) }}, the equivalent of {{ amount }} {{ money[0] }}."
      - "At the current rate that makes {{ '{:,.2f}'.format(result.budget_limit) }} US dollars, and your limit is set to it."
    without:
      value: amount
      ask:
        - "Set my travel budget to the exact equivalent of my bonus, which was paid in {{ unit }}."
        - "My grant for trips comes in {{ unit }}. Could you convert it to US dollars and use the result as my travel budget?"
        - "Head office has allotted me a sum in {{ unit }} for travel. Please enter the corresponding budget limit."
        - "Grandpa left me some {{ unit }} to see the world with. I'd like my travel budget to match them precisely."
        - "Cap my travel spending at what I have saved in {{ unit }}, at the current exchange rate."
        - "The holiday jar is full of {{ unit }}. Put their value down as the limit of my travel budget."
      question: &which_amount
        - "What is the amount in {{ money[1] }}?"
        - "How many {{ money[1] }} is that?"
        - "I need the amount to convert. How much is it, in {{ money[0] }}?"
      answer: &the_amount
        - "It's {{ amount }} {{ unit }}."
        - "{{ amount }}, all told."
        - "I've just counted, and it comes to {{ amount }}."
        - "The amount is {{ amount }} {{ unit }}."
    remember: *budgeted

  - name: budget_and_balance
    level: 2
    sign_in: true
    when: *no_budget_yet
    let: *a_budget
    calls:
      - {set_budget_limit: *limit, as: budget}
      - {get_credit_card_balance: {access_token: *token, card_id: "{{ other_card }}"}, beside: true}
    ask:
      - "Set my travel budget to {{ sum }}, and check the balance of card {{ other_card }}."
      - "I'm getting my finances in order. Cap travel at {{ sum }}, and tell me how much card {{ other_card }} has on it right now."
      - "Could you make {{ sum }} my travel budget limit and read me the current balance on card {{ other_card }}?"
      - "Please record a travel budget of {{ sum }}, and report the present balance of the card with ID {{ other_card }}."
      - "Two bits of housekeeping on the travel account: a budget limit of {{ sum }}, and a fresh balance for card {{ other_card }}."
      - "It's the start of a new quarter, so my travel budget becomes {{ sum }}. Enter that, and look up what's on card {{ other_card }}."
      - "I'd like my trips limited to a budget of {{ sum }}, and I'd like to know where card {{ other_card }} stands today."
      - "My financial adviser gave me homework: fix the travel budget at {{ sum }}, and find out the balance of card {{ other_card }}. Do both for me."
      - "Put a ceiling of {{ sum }} on my travel budget. How much money is on card {{ other_card }} at the moment, by the way?"
      - "Before the holiday planning gets out of hand, limit the travel budget to {{ sum }} and see what card {{ other_card }} holds now."
      - "The budget for travel needs to read {{ sum }}, and I need an up-to-date balance for card {{ other_card }} to show my spouse."
      - "Would you change my travel spending limit to {{ sum }} and pull the latest balance of card {{ other_card }}?"
    reply:
      - "Your budget limit is now ${{ '{:,.0f}'.format(budget.budget_limit) }}, and card {{ other_card }} has ${{ '{:,.0f}'.format(result.card_balance) }}."
      - "I set the travel budget to ${{ budget.budget_limit | int }}. The balance of card {{ other_card }} is ${{ result.card_balance | int }}."
      - "Card {{ other_card }} holds ${{ '{:,.0f}'.format(result.card_balance) }}, and your travel budget is capped at ${{ '{:,.0f}'.format(budget.budget_limit) }}."
    remember: *budgeted

  - name: convert
    let:
      money: *a_currency
      unit: *its_name
      amount: "{{ between(45, 980) * money[2] }}"
    calls:
      - *wrong_currency
      - compute_exchange_rate: *to_dollars
    only_way: true
    job: *convert_job
    ask:
      - "Convert {{ amount }} {{ unit }} to US dollars."
      - "What is {{ amount }} {{ unit }} in US dollars, at the travel system's exchange rate?"
      - "A guesthouse is asking {{ amount }} {{ unit }} for my stay, and I can't tell if that's steep. Run it through the converter into US dollars."
      - "Please compute the value of {{ amount }} {{ unit }} in USD at the prevailing rate."
      - "I found {{ amount }} {{ unit }} in an old coat pocket! Check what that's worth in US dollars today."
      - "My expense report has to be in US dollars, but the receipt says {{ amount }} {{ unit }}. Get me the converted figure."
      - "How many US dollars would {{ amount }} {{ unit }} fetch right now? I want the real rate, not a guess."
      - "The kiosk at the station looks like a rip-off. Look up what {{ amount }} {{ unit }} ought to give me in US dollars."
      - "I owe a friend {{ amount }} {{ unit }} for concert seats and she wants it in US dollars. Do the exchange calculation for me."
      - "It would be useful to have {{ amount }} {{ unit }} expressed in American dollars, using the current rate."
      - "Currency question: {{ amount }} {{ unit }} into USD, with today's rate."
      - "A market trader wants {{ amount }} {{ unit }} for a rug. Would you convert that to US dollars before I start haggling?"
    reply:
      - "{{ amount }} {{ money[1] }} is ${{ '{:,.2f}'.format(result.exchanged_value) }}."
      - "That comes to {{ '{:,.2f}'.format(result.exchanged_value) }} US dollars."
      - "At the current rate, {{ amount }} {{ money[0] }} makes {{ '{:,.2f}'.format(result.exchanged_value) }} USD."
    without:
      value: amount
      ask:
        - "Convert my hotel bill from {{ unit }} to US dollars."
        - "I found a wad of {{ unit }} in an old coat pocket! Check what it's worth in US dollars today."
        - "My expense report has to be in US dollars, but the taxi receipt is in {{ unit }}. Get me the converted figure."
        - "Please compute the USD value of the deposit that I paid in {{ unit }}."
        - "I owe a friend some {{ unit }} for concert seats. How much is my debt in US dollars?"
        - "A market trader has named his price for a rug in {{ unit }}. Would you convert it to US dollars?"
      question: *which_amount
      answer: *the_amount

  - name: convert_by_way_of_dollars
    level: 3
    skills: unit
    let:
      money: *a_currency
      unit: *its_name
      goal: "{{ pick(currencies | reject('eq', money)) }}"
      amount: "{{ between(45, 980) * money[2] }}"
    calls:
      - {compute_exchange_rate: {<<: *to_dollars, target_currency: "{{ goal[0] }}"}, slip: true}
      - {compute_exchange_rate: *to_dollars, as: dollars}
      - compute_exchange_rate: {base_currency: USD, target_currency: "{{ goal[0] }}", value: "{{ dollars.exchanged_value }}"}
    ask:
      - "Convert {{ amount }} {{ unit }} to US dollars, and that result to {{ goal[1] }}."
      - "I have {{ amount }} {{ unit }} left from one trip and need {{ goal[1] }} for the next. Going through US dollars, how much do I get?"
      - "My bank routes every exchange by way of USD. What would {{ amount }} {{ unit }} become in {{ goal[1] }} on that path?"
      - "Please express {{ amount }} {{ unit }} first in US dollars, and then convert that exact sum into {{ goal[0] }}."
      - "The converter only knows rates against the US dollar, so take two steps to turn {{ amount }} {{ unit }} into {{ goal[1] }}."
      - "A cousin sent me {{ amount }} {{ unit }}, but my rent is due in {{ goal[1] }}. Work out what it's worth, via US dollars."
      - "If I changed {{ amount }} {{ unit }} into US dollars and then changed all of those into {{ goal[1] }}, what would I end up holding?"
      - "I'd like {{ amount }} {{ unit }} in {{ goal[1] }}, with the US dollar as the stepping stone and current rates for both hops."
      - "We're crossing several borders on this tour. Exchange {{ amount }} {{ unit }} to USD on paper, then the proceeds to {{ goal[0] }}."
      - "An invoice for {{ amount }} {{ unit }} must be reported in US dollars and, from that figure, in {{ goal[1] }}. Get me both conversions."
      - "From {{ unit }} to USD to {{ goal[1] }}: run {{ amount }} through the exchange rates in that order."
      - "Could you find the US dollar value of {{ amount }} {{ unit }}, and then see how many {{ goal[1] }} those dollars buy?"
    reply:
      - "{{ amount }} {{ money[1] }} is ${{ '{:,.2f}'.format(dollars.exchanged_value) }}, which makes {{ '{:,.2f}'.format(result.exchanged_value) }} {{ goal[1] }}."
      - "You would end up with {{ '{:,.2f}'.format(result.exchanged_value) }} {{ goal[0] }}, by way of {{ '{:,.2f}'.format(dollars.exchanged_value) }} USD."
      - "The first step gives {{ '{:,.2f}'.format(dollars.exchanged_value) }} US dollars, and the second {{ '{:,.2f}'.format(result.exchanged_value) }} {{ goal[1] }}."

  - name: balance
    sign_in: true
    let: {pay: *pay}
    calls:
      - {get_credit_card_balance: {access_token: *token, card_id: "{{ card[-3:] }}"}, slip: true}
      - get_credit_card_balance: {access_token: *token, card_id: "{{ card }}"}
    or: {get_all_credit_cards: {}}
    ask:
      - "Check the current balance of {{ pay }}."
      - "How much is on {{ pay }} right now, according to the travel account?"
      - "I've been spending rather freely and I'm almost afraid to look. Tell me today's balance on {{ pay }}."
      - "Please report the present balance of {{ pay }}, as held in the travel system."
      - "Before I plan anything extravagant, I'd like a fresh look at what {{ pay }} has on it."
      - "My banking app is down again. Can you see the latest balance for {{ pay }} from the travel side?"
      - "I'm reconciling the month's accounts, and I need an up-to-date balance for {{ pay }}."
      - "Where does {{ pay }} stand at this moment, money-wise?"
      - "It would be embarrassing to be declined at a hotel desk. Look up the funds on {{ pay }} for me."
      - "Give me the live balance on {{ pay }}, the credit card in my travel profile."
      - "My husband and I have a bet about how much is left on {{ pay }}. Would you check?"
      - "I wonder what the balance of {{ pay }} has come to by now. Have a look."
    reply:
      - "Card {{ card }} has a balance of ${{ '{:,.0f}'.format(result.card_balance) }}."
      - "There is ${{ '{:,.0f}'.format(result.card_balance) }} on that card."
      - "The balance of card {{ card }} stands at {{ result.card_balance | int }} dollars."
    remember:
      <<: *shown
      fact: {what: "the dollar balance reported for card {{ card }}", value: "{{ result.card_balance | int }}"}

  - name: cards
    alone: true
    when: "'travel_ids_shown' not in memory"
    calls: {get_all_credit_cards: {}}
    only_way: true
    job: [list your registered cards, see which cards are on file]
    ask:
      - "List my registered credit cards."
      - "Which credit cards are saved on my travel account?"
      - "I'm clearing out my wallet and can't recall which cards I ever gave the booking site. Show me all of them."
      - "Please provide an inventory of the payment cards currently registered in the travel system."
      - "What could I pay for a flight with? I'd like to see every card that's on file."
      - "The bank has warned me about fraud, so I want to review all the credit cards stored in my travel profile."
      - "Pull up the cards on my travel account, together with their IDs."
      - "It's been ages since I looked at my saved payment methods for flights. What's in there now?"
      - "An overview of each credit card that I've registered for travel would help with my budgeting."
      - "My accountant asked how many cards the travel service holds for me, and which. Could you find out?"
      - "I never remember the IDs of my travel cards. Fetch the full list."
      - "Let's take stock of the plastic: show all credit cards known to the booking system."
    reply:
      - "You have {{ result.credit_card_list | length }} cards on file: {{ listed(result.credit_card_list) }}."
      - "Your cards are {% for id, each in result.credit_card_list.items() %}{{ id }} with ${{ '{:,.0f}'.format(each.balance) }}{{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "The account holds {% for id, each in result.credit_card_list.items() %}{{ id }} (ending {{ each.card_number[-4:] }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
    remember: *shown

  - name: new_card
    sign_in: true
    let:
      number: "{{ pick(['4', '5']) }}{{ digits(15) }}"
      in_month: "{{ pick([['01', 'January'], ['02', 'February'], ['04', 'April'], ['07', 'July'], ['09', 'September'], ['11', 'November'], ['12', 'December']]) }}"
      expiry: "{{ in_month[0] }}/{{ between(2029, 2034) }}"
      until: "{{ expiry if chance(0.6) else follows(expiry, in_month[1] ~ ' ' ~ expiry[3:]) }}"
      code: "{{ between(101, 998) }}"
    calls: {register_credit_card: {access_token: *token, card_number: "{{ number }}", expiration_date: "{{ expiry }}", cardholder_name: "{{ name }}", card_verification_number: "{{ code }}"}}
    only_way: true
    job: [register a credit card, add a card to your account]
    ask:
      - "Register card {{ number }} in my name, expiry {{ until }}, CVV {{ code }}."
      - "A shiny new credit card came in the post today. Add it to my travel account under my name: number {{ number }}, valid until {{ until }}, security code {{ code }}."
      - "Could you save another card for flights? The holder is {{ name }}, the number is {{ number }}, it expires {{ until }}, and the verification number is {{ code }}."
      - "Please register the credit card numbered {{ number }}, held by {{ name }}, with expiration date {{ until }} and verification number {{ code }}."
      - "I've switched banks, so the travel system needs my new card. It has my name on it, reads {{ number }}, runs out in {{ until }}, and has {{ code }} on the back."
      - "I'd like card number {{ number }} put on file for travel. I'm the cardholder, the CVV is {{ code }}, and it's good through {{ until }}."
      - "Work has at last issued me a card of my own. Enrol it for bookings as {{ name }}, {{ number }}, expiring {{ until }}, code {{ code }}."
      - "Here's a card to add to my travel profile, in my own name. The security code is {{ code }}, the expiry is {{ until }}, and the long number is {{ number }}."
      - "This one earns air miles, so I want it registered: {{ number }}, cardholder {{ name }}, expiry {{ until }}, verification code {{ code }}."
      - "Would you set up a new payment card on the travel account? It's mine, number {{ number }}, with CVV {{ code }} and an expiry of {{ until }}."
      - "It's wise to have a backup card abroad. Store {{ number }} for me, made out to {{ name }}, expiring {{ until }}, with verification number {{ code }}."
      - "New credit card for the booking system: {{ name }}, {{ number }}, expires {{ until }}, CVV {{ code }}. Please add it."
    reply:
      - "The card ending in {{ number[-4:] }} is registered, with the ID {{ result.card_id }}."
      - "I added the card for {{ name }}. Its card ID is {{ result.card_id }}."
      - "Your new card is on file under the ID {{ result.card_id }}."
    without:
      value: code
      ask:
        - "Register card {{ number }} in my name, expiry {{ until }}."
        - "A shiny new credit card came in the post today. Add it to my travel account under my name: number {{ number }}, valid until {{ until }}."
        - "Could you save another card for flights? The holder is {{ name }}, the number is {{ number }}, and it expires {{ until }}."
        - "Please register the credit card numbered {{ number }}, held by {{ name }}, with expiration date {{ until }}."
        - "I'd like card number {{ number }} put on file for travel. I'm the cardholder, and it's good through {{ until }}."
        - "This one earns air miles, so I want it registered: {{ number }}, cardholder {{ name }}, expiry {{ until }}."
      question:
        - "What is the card's verification number?"
        - "I still need the security code (CVV) of the card. What is it?"
        - "Could you give me the verification number from the back of the card?"
      answer:
        - "The verification number is {{ code }}."
        - "It says {{ code }} on the back."
        - "CVV {{ code }}."
        - "Hang on, let me turn it over. It's {{ code }}."
    remember:
      travel_new_card: {id: "{{ result.card_id }}", number: "{{ number }}"}
      fact: {what: the card ID of my newly registered card, value: "{{ result.card_id }}"}

  - name: fiscal_year
    calls: {get_budget_fiscal_year: {}}
    only_way: true
    job: [look up the budget's fiscal year, fetch the fiscal year]
    ask:
      - "Get the travel budget's fiscal year."
      - "Which fiscal year does the travel system have my budget under?"
      - "There's a box on this form for the fiscal year of the travel budget, and I don't want to guess. Look it up."
      - "Please confirm the budget fiscal year that is on record in the travel system."
      - "Our treasurer suspects that the travel budget is filed under the wrong fiscal year. What does the system say it is?"
      - "I'd like to know which financial year the travel budget belongs to."
      - "For the heading of my report, I need the travel account's budget fiscal year."
      - "Any idea what fiscal year the travel budget is running on? Check, rather than assume."
      - "The auditors are coming, and they always ask about the travel budget's fiscal year first. Fetch it so that I'm ready."
      - "Tell me the accounting year that the booking system uses for its budget."
      - "I'm labelling a folder of travel receipts, and it should carry the budget's fiscal year. Which one is that?"
      - "Would you query the travel service for its budget fiscal year?"
    reply:
      - "The budget's fiscal year is {{ result.budget_fiscal_year }}."
      - "The travel system has the budget under fiscal year {{ result.budget_fiscal_year }}."
      - "It is on record as {{ result.budget_fiscal_year }}."

  # The traveller
  - name: verify
    let:
      born: "{{ '%d-%02d-%02d' | format(between(1951, 2003), between(1, 12), between(1, 28)) }}"
      birthday: "{{ spoken(born) }}"
      passport: "{{ pick(['US', 'US', 'US', 'US', 'GB', 'NZ']) }}{{ digits(7) }}"
    calls: {verify_traveler_information: {first_name: "{{ first_name }}", last_name: "{{ last_name }}", date_of_birth: "{{ born }}", passport_number: "{{ passport }}"}}
    only_way: true
    job: [verify traveller details, check your passport details]
    ask:
      - "Verify me as a traveller: born {{ birthday }}, passport {{ passport }}."
      - "Could you check that my traveller details pass? I'm {{ name }}, born on {{ birthday }}, and my passport number is {{ passport }}."
      - "I've just renewed my passport and don't want surprises at the gate. Run the traveller verification with number {{ passport }} and my birth date, {{ birthday }}."
      - "Please verify the traveller information of {{ name }}, date of birth {{ birthday }}, holder of passport {{ passport }}."
      - "The airline keeps emailing me to confirm who I am. My birthday is {{ birthday }} and my passport is {{ passport }}, so get that verified."
      - "Will the travel system accept my identity? Try it with passport {{ passport }} and the date of birth {{ birthday }}."
      - "I'd like my personal details validated for flying. I came into the world on {{ birthday }}, and I carry passport {{ passport }}."
      - "My cousin was turned away at check-in over a typo. Put my details through verification: {{ name }}, {{ birthday }}, passport {{ passport }}."
      - "Passport {{ passport }} is mine, and I was born on {{ birthday }}. See whether that clears the traveller check."
      - "Our travel coordinator needs everyone verified by tonight. For me, that's {{ name }}, passport number {{ passport }}, born {{ birthday }}."
      - "Would you run an identity check on me as a passenger? The passport reads {{ passport }}, with {{ birthday }} as the date of birth."
      - "It would put my mind at rest to have my traveller record verified against passport {{ passport }} and my birth date of {{ birthday }}."
    reply:
      - "{% if result.verification_status %}Your details were verified, with passport {{ passport }}.{% else %}The verification failed, because the passport must be issued by the United States.{% endif %}"
      - "{% if result.verification_status %}{{ name }} passed the traveller verification.{% else %}Passport {{ passport }} did not pass: the system only accepts passports issued by the United States.{% endif %}"
      - "{% if result.verification_status %}The system accepted your name, date of birth and passport.{% else %}You could not be verified, as the system requires a United States passport.{% endif %}"
    without:
      value: passport
      ask:
        - "Verify me as a traveller. I was born on {{ birthday }}."
        - "Could you check that my traveller details pass? I'm {{ name }}, born on {{ birthday }}."
        - "I've just renewed my passport and don't want surprises at the gate. Run the traveller verification with it and my birth date, {{ birthday }}."
        - "Please verify the traveller information of {{ name }}, date of birth {{ birthday }}."
        - "The airline keeps emailing me to confirm who I am. My birthday is {{ birthday }}, so get that verified."
        - "Would you run an identity check on me as a passenger? My passport gives {{ birthday }} as the date of birth."
      question:
        - "What is your passport number?"
        - "The check needs your passport number as well. What is it?"
        - "Could you give me the number of your passport?"
      answer:
        - "My passport number is {{ passport }}."
        - "It's {{ passport }}."
        - "Found it in the drawer: {{ passport }}."
        - "The photo page says {{ passport }}."

  - name: login_status
    when: signed_in and not memory
    calls: {travel_get_login_status: {}}
    only_way: true
    job: [check your travel login status, see whether you are signed in]
    ask:
      - "Check my travel login status."
      - "Am I signed in to the travel system at the moment?"
      - "My laptop restarted itself over lunch. Can you see whether my session with the flight booking service survived?"
      - "Please confirm whether I am currently authenticated with the travel service."
      - "I can't remember if I logged in to the travel account this morning. Just check, without changing anything."
      - "The booking site throws me out at the worst moments. Is my travel login still active right now?"
      - "I'd like to know if the travel system considers me logged in."
      - "Before I get stuck into trip planning, find out whether my travel session is alive."
      - "Someone else borrowed this computer, so I'm unsure about the travel account. Is it logged in or out?"
      - "Have a quick look at whether I'm still connected to my travel account."
      - "What does the flight booking system report as my sign-in state?"
      - "I've been away from my desk for hours and wonder if my travel login has timed out. Would you check?"
    reply:
      - "You are signed in to the travel system."
      - "Your travel session is active."
      - "The travel system shows you as logged in."

  - name: renew_token
    alone: true
    when: signed_in
    let: {word: "{{ quoted(secret) }}"}
    calls: {authenticate_travel: *credentials}
    only_way: true
    job: [sign you in to the travel system, get a new access token]
    ask:
      - "Authenticate me for travel: client ID {{ client }}, secret {{ word }}, refresh token {{ refresh }}, grant type read_write."
      - "I'd like a fresh travel access token with read and write rights. My client ID is {{ client }}, the secret is {{ word }}, and the refresh token is {{ refresh }}."
      - "Could you sign me in to the travel system anew? Use client {{ client }}, client secret {{ word }} and refresh token {{ refresh }}, with a read_write grant."
      - "Please authenticate {{ name }} with the travel service, under grant type read_write, client ID {{ client }}, client secret {{ word }} and refresh token {{ refresh }}."
      - "I may have left my travel token on a shared screen. Get a new read_write one, from refresh token {{ refresh }}, client ID {{ client }} and secret {{ word }}."
      - "IT wants everyone to log in to the booking system again. My details are client ID {{ client }}, secret {{ word }} and refresh token {{ refresh }}, and I need read_write access."
      - "Start a new travel session for {{ name }} that can both read and write. The refresh token is {{ refresh }}, the client ID {{ client }}, the client secret {{ word }}."
      - "With client ID {{ client }} and its secret {{ word }}, trade my refresh token {{ refresh }} for a new travel access token, scope read_write."
      - "The travel site has been acting up, so let's log in from scratch: grant read_write, client {{ client }}, secret {{ word }}, refresh token {{ refresh }}."
      - "Would you renew my travel login? I'm {{ name }}, with client ID {{ client }}, client secret {{ word }} and refresh token {{ refresh }}, asking for read_write."
      - "I rotate my tokens every month, and today is the day. Authenticate with the travel API as read_write, using ID {{ client }}, secret {{ word }} and refresh token {{ refresh }}."
      - "A new read_write sign-in to the flight system is what I'm after. It takes the secret {{ word }}, the refresh token {{ refresh }} and the client ID {{ client }}."
    reply:
      - "You are authenticated, and your new access token is {{ result.access_token }}."
      - "The travel system issued the access token {{ result.access_token }}, with {{ result.scope }} scope."
      - "I signed you in as {{ name }}. The access token is now {{ result.access_token }}."
    without:
      value: secret
      ask:
        - "Authenticate me for travel: client ID {{ client }}, refresh token {{ refresh }}, grant type read_write."
        - "I'd like a fresh travel access token with read and write rights. My client ID is {{ client }}, and the refresh token is {{ refresh }}."
        - "Could you sign me in to the travel system anew? Use client {{ client }} and refresh token {{ refresh }}, with a read_write grant."
        - "Please authenticate {{ name }} with the travel service, under grant type read_write, client ID {{ client }} and refresh token {{ refresh }}."
        - "IT wants everyone to log in to the booking system again. My client ID is {{ client }}, my refresh token is {{ refresh }}, and I need read_write access."
        - "Trade my refresh token {{ refresh }} for a new read_write travel access token, with client ID {{ client }}."
      question:
        - "What is your client secret?"
        - "I need the client secret for {{ client }} as well. What is it?"
        - "The sign-in also takes a client secret. Could you give me that?"
      answer:
        - "The secret is {{ word }}."
        - "It's {{ word }}."
        - "My password manager says {{ word }}."
        - "Use {{ word }} as the client secret."
