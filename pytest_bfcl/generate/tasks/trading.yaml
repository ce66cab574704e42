backend: "bfcl:TradingBot"
let:
  known: "{{ sample([['Zeta Corp', 'ZETA'], ['Alpha Tech', 'ALPH'], ['Omega Industries', 'OMEG'], ['Neptune Systems', 'NEPT'], ['Synex Solutions', 'SYNX'], ['Tesla', 'TSLA'], ['Amazon', 'AMZN']], 4) }}"
  me: "{{ pick(words.people) | lower }}{{ digits(2) }}"
  password: "{{ pick(words.topics) }}-{{ digits(4) }}"
  first: "{{ between(30000, 90000) }}"
config:
  random_seed: "{{ between(1, 99999) }}"
  authenticated: "{{ easy or chance(0.6) }}"
  market_status: Open
  account_info: {account_id: "{{ between(1000, 9999) }}", balance: "{{ between(30, 90) * 1000.0 }}", binding_card: "{{ digits(12) | int }}"}
  order_counter: "{{ first + 1 }}"
  orders: {"{{ first }}": {id: "{{ first }}", order_type: Buy, symbol: "{{ known[0][1] }}", price: "{{ cents(20, 200) }}", amount: "{{ between(2, 40) }}", status: Pending}}
  stocks:
    "{{ known[0][1] }}": &a_stock {price: "{{ cents(20, 200) }}", percent_change: "{{ cents(0, 4) }}", volume: "{{ cents(1, 9) }}"}
    "{{ known[1][1] }}": *a_stock
    "{{ known[2][1] }}": *a_stock
    "{{ known[3][1] }}": *a_stock
  watch_list: ["{{ known[0][1] }}", "{{ known[1][1] }}"]
  transaction_history: []
details: "The user's trading name is {{ me }}, and its password is {{ password }} (no full stop)."
sign_in: {trading_login: {username: "{{ me }}", password: "{{ password }}"}, when: not state.authenticated}
tasks:
  - name: quote
    when: "'quoted' not in memory"
    let: &a_stock_to_trade {stock: "{{ pick(known) }}", shares: "{{ between(3, 60) }}", price: "{{ cents(20, 200) }}", side: "{{ pick(['Buy', 'Sell']) }}"}
    calls: {get_stock_info: {symbol: "{{ stock[1] }}"}}
    only_way: true
    ask: ["How is the stock {{ stock[1] }} doing?", "Get me the current details of {{ stock[1] }}."]
  - name: limit_order
    sign_in: true
    let: *a_stock_to_trade
    calls: {place_order: {order_type: "{{ side }}", symbol: "{{ stock[1] }}", price: "{{ price }}", amount: "{{ shares }}"}}
    only_way: true
    ask: ["{{ side }} {{ shares }} shares of {{ stock[1] }} at {{ price }} dollars each.", "Place an order to {{ side | lower }} {{ shares }} {{ stock[1] }} at a price of {{ price }}."]
    without: {value: shares, ask: ["{{ side }} some shares of {{ stock[1] }} at {{ price }} dollars each."], answer: ["Make it {{ shares }} shares.", "{{ shares }} of them."]}
    remember: &ordered {order: "{{ result.order_id }}", quoted: true, fact: {what: the ID of that order, value: "{{ result.order_id }}"}}
  - name: market_order
    level: 2
    sign_in: true
    let: *a_stock_to_trade
    calls:
      - {get_symbol_by_name: {name: "{{ stock[0] }}"}, look: true, as: found}
      - {get_stock_info: {symbol: "{{ found.symbol }}"}, look: true}
      - {place_order: {order_type: Buy, symbol: "{{ found.symbol }}", price: "{{ result.price }}", amount: "{{ shares }}"}}
    only_way: true
    ask: ["Buy {{ shares }} shares of {{ stock[0] }} at the current price.", "I want {{ shares }} shares of {{ stock[0] }}, at whatever they cost right now."]
    without: {value: shares, ask: ["Buy some shares of {{ stock[0] }} at the current price."], answer: ["I want {{ shares }}.", "{{ shares }} shares, please."]}
    remember: *ordered
  - name: buy_or_watch
    level: 3
    skills: condition
    let: {stock: "{{ known[3] }}", shares: "{{ between(3, 60) }}", limit: "{{ between(60, 160) }}"}
    calls:
      - {get_stock_info: {symbol: "{{ stock[1] }}"}, look: true, as: info}
      - {place_order: {order_type: Buy, symbol: "{{ stock[1] }}", price: "{{ info.price }}", amount: "{{ shares }}"}, when: info.price < limit}
      - {add_to_watchlist: {stock: "{{ stock[1] }}"}, when: info.price >= limit}
    when: "'order' not in memory"
    ask: ["If {{ stock[1] }} costs under {{ limit }} dollars, buy {{ shares }} shares at its current price. Otherwise just put it on my watchlist."]
    remember: {quoted: true, conditional: true}
  - name: order_details
    calls: {get_order_details: {order_id: "{{ first }}"}}
    only_way: true
    ask: ["Show me the details of order {{ first }}.", "Look up order {{ first }} for me."]
  - name: cancel
    calls: {cancel_order: {order_id: "{{ first }}"}}
    only_way: true
    ask: ["Cancel order {{ first }}.", "I have changed my mind about order {{ first }}. Please cancel it."]
  - name: cancel_the_new_one
    level: 2
    skills: reference
    when: "'order' in memory and 'conditional' not in memory"
    calls: {cancel_order: {order_id: "{{ memory.order }}"}}
    only_way: true
    ask: ["Cancel the last order that you placed for me.", "That latest order was a mistake, so cancel it."]
  - name: watch
    level: 2
    calls: [{get_symbol_by_name: {name: "{{ known[2][0] }}"}, look: true}, {add_to_watchlist: {stock: "{{ result.symbol }}"}}]
    only_way: true
    ask: ["Put {{ known[2][0] }} on my watchlist.", "I want to keep an eye on {{ known[2][0] }}. Add it to the watchlist."]
    remember: {saw_watchlist: true}
  - name: unwatch
    sign_in: true
    let: {symbol: "{{ pick(known[:2])[1] }}"}
    calls: {remove_stock_from_watchlist: {symbol: "{{ symbol }}"}}
    only_way: true
    ask: ["Take {{ symbol }} off my watchlist.", "I no longer follow {{ symbol }}, so remove it from the watchlist."]
  - name: watchlist
    sign_in: true
    when: "'saw_watchlist' not in memory and 'conditional' not in memory"
    calls: {get_watchlist: {}}
    ask: ["Fetch my current watchlist.", "Which stocks are on my watchlist right now?"]
  - name: deposit
    sign_in: true
    let: &an_amount {amount: "{{ between(11, 190) * 25 }}"}
    calls: {fund_account: {amount: "{{ amount }}"}}
    only_way: true
    ask: ["Add {{ amount }} dollars to my trading account.", "Top up my trading account with {{ amount }} dollars."]
    without: {value: amount, ask: ["Add some money to my trading account."], answer: ["{{ amount }} dollars, please.", "Make it {{ amount }}."]}
  - name: withdraw
    sign_in: true
    let: *an_amount
    calls: {withdraw_funds: {amount: "{{ amount }}"}}
    only_way: true
    ask: ["Withdraw {{ amount }} dollars from my trading account.", "I need {{ amount }} dollars out of the trading account."]
    without: {value: amount, ask: ["Take some money out of my trading account."], answer: ["I need {{ amount }} dollars."]}
  - name: account
    sign_in: true
    calls: {get_account_info: {}}
    ask: ["Fetch the current details of my trading account, with its linked card.", "Show my full trading account information as it is now."]
  - name: sector
    let: {sector: "{{ pick(['Technology', 'Automobile']) }}"}
    calls: {get_available_stocks: {sector: "{{ sector }}"}}
    only_way: true
    ask: ["Which stocks are available in the {{ sector }} sector?", "List the stocks of the sector {{ sector }}."]
  - name: clock
    calls: {get_current_time: {}}
    ask: ["What time does the trading system show?", "Tell me the current time on the trading platform."]
  - name: sign_out
    level: 2
    when: memory
    last: true
    calls: {trading_logout: {}}
    only_way: true
    ask: ["Log me out of the trading system.", "That is enough trading for today. Sign me out there."]
