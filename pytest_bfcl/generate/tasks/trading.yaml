backend: "bfcl:TradingBot"
let:
  made_up: [[Zeta Corp, ZETA], [Alpha Tech, ALPH], [Omega Industries, OMEG], [Neptune Systems, NEPT], [Synex Solutions, SYNX], [Gorilla, GORI]]
  famous: [[Apple, AAPL], [Google, GOOG], [Microsoft, MSFT], [Nvidia, NVDA], [Tesla, TSLA], [Amazon, AMZN]]
  known: "{{ sample(made_up + famous, 12) }}"
  symbols: "{{ known | map('last') | list }}"
  watched: "{{ sample(symbols, between(2, 4)) }}"
  me: "{{ pick(words.people) | lower }}{{ pick(['', '_', '.', '_trades', '.invest']) }}{{ digits(2) }}"
  password: "{{ pick(['Maple', 'otter', 'Copper', 'tundra', 'Biscuit', 'velvet', 'Harbor', 'quince', 'Falcon', 'pebble']) }}{{ pick(['-', '!', '_', '', '@']) }}{{ digits(between(3, 5)) }}"
  first: "{{ between(3000, 90000) }}"
  ids: "{{ [first, first + between(1, 30), first + between(31, 90)] }}"
  statuses: "{{ sample(['Pending', 'Open', 'Completed'], 3) }}"
  months: "{{ sample([1, 2, 3, 4, 5, 6, 7, 8], 4) | sort }}"
  # A price never ends in a zero, so it has only one spelling.
  p: [&a_price "{{ (between(150, 3800) * 10 + between(1, 9)) / 100 }}", *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price, *a_price]
  lots: [[6, half a dozen], [12, a dozen], [24, two dozen], [36, three dozen], [8, eight], [15, fifteen], [18, eighteen], [25, twenty-five], [30, thirty], [40, forty], [45, forty-five], [50, fifty]]
  relatives: [brother-in-law, aunt, neighbour, old flatmate, dentist, cousin, running partner, former boss, godmother, barber]
  bills: [roof repair, wedding caterer, tuition bill, new boiler, vet's invoice, kitchen refit, moving company, orthodontist, holiday cottage]
  windfalls: [bonus, tax refund, first royalty cheque, overtime pay, insurance payout, freelance fee]
  money: "${:,.2f}"
config:
  random_seed: "{{ between(1, 99999) }}"
  authenticated: "{{ easy or chance(0.6) }}"
  market_status: Open
  account_info: {account_id: "{{ between(100000, 999999) }}", balance: "{{ between(3000, 9000) * 10.0 }}", binding_card: "{{ digits(15) | int }}"}
  order_counter: "{{ first + between(91, 140) }}"
  orders:
    "{{ ids[0] }}": &an_order {id: "{{ ids[0] }}", order_type: "{{ pick(['Buy', 'Sell']) }}", symbol: "{{ symbols[0] }}", price: *a_price, amount: "{{ between(2, 60) }}", status: "{{ statuses[0] }}"}
    "{{ ids[1] }}": {<<: *an_order, id: "{{ ids[1] }}", symbol: "{{ symbols[1] }}", status: "{{ statuses[1] }}"}
    "{{ ids[2] }}": {<<: *an_order, id: "{{ ids[2] }}", symbol: "{{ symbols[2] }}", status: "{{ statuses[2] }}"}
  stocks:
    AAPL: &a_stock {price: "{{ p[0] }}", percent_change: "{{ pick([-1, 1]) * between(3, 420) / 100 }}", volume: "{{ between(300, 9000) / 1000 }}", MA(5): "{{ (p[0] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[0] + cents(-7, 7)) | round(2) }}"}
    GOOG: {<<: *a_stock, price: "{{ p[1] }}", MA(5): "{{ (p[1] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[1] + cents(-7, 7)) | round(2) }}"}
    MSFT: {<<: *a_stock, price: "{{ p[2] }}", MA(5): "{{ (p[2] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[2] + cents(-7, 7)) | round(2) }}"}
    NVDA: {<<: *a_stock, price: "{{ p[3] }}", MA(5): "{{ (p[3] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[3] + cents(-7, 7)) | round(2) }}"}
    TSLA: {<<: *a_stock, price: "{{ p[4] }}", MA(5): "{{ (p[4] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[4] + cents(-7, 7)) | round(2) }}"}
    AMZN: {<<: *a_stock, price: "{{ p[5] }}", MA(5): "{{ (p[5] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[5] + cents(-7, 7)) | round(2) }}"}
    ZETA: {<<: *a_stock, price: "{{ p[6] }}", MA(5): "{{ (p[6] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[6] + cents(-7, 7)) | round(2) }}"}
    ALPH: {<<: *a_stock, price: "{{ p[7] }}", MA(5): "{{ (p[7] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[7] + cents(-7, 7)) | round(2) }}"}
    OMEG: {<<: *a_stock, price: "{{ p[8] }}", MA(5): "{{ (p[8] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[8] + cents(-7, 7)) | round(2) }}"}
    NEPT: {<<: *a_stock, price: "{{ p[9] }}", MA(5): "{{ (p[9] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[9] + cents(-7, 7)) | round(2) }}"}
    SYNX: {<<: *a_stock, price: "{{ p[10] }}", MA(5): "{{ (p[10] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[10] + cents(-7, 7)) | round(2) }}"}
    GORI: {<<: *a_stock, price: "{{ p[11] }}", MA(5): "{{ (p[11] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[11] + cents(-7, 7)) | round(2) }}"}
    F: {<<: *a_stock, price: "{{ p[12] }}", MA(5): "{{ (p[12] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[12] + cents(-7, 7)) | round(2) }}"}
    GM: {<<: *a_stock, price: "{{ p[13] }}", MA(5): "{{ (p[13] + cents(-3, 3)) | round(2) }}", MA(20): "{{ (p[13] + cents(-7, 7)) | round(2) }}"}
  watch_list: "{{ watched }}"
  # None falls on the first or last day of a range, since the backend ends a range at the start of its last day.
  transaction_history:
    - &a_transfer {type: deposit, amount: "{{ between(4, 160) * 25.0 }}", timestamp: "2024-0{{ months[0] }}-{{ between(10, 22) }} {{ between(10, 16) }}:{{ between(10, 59) }}:{{ between(10, 59) }}"}
    - {<<: *a_transfer, type: withdrawal, timestamp: "2024-0{{ months[1] }}-{{ between(10, 22) }} {{ between(10, 16) }}:{{ between(10, 59) }}:{{ between(10, 59) }}"}
    - {<<: *a_transfer, type: "{{ pick(['deposit', 'withdrawal']) }}", timestamp: "2024-0{{ months[2] }}-{{ between(10, 22) }} {{ between(10, 16) }}:{{ between(10, 59) }}:{{ between(10, 59) }}"}
facts:
  - - "My trading username is {{ me }} and the password is {{ quoted(password) }}."
    - "I'm signed out of the trading platform, where I go by {{ me }} with the password {{ quoted(password) }}."
    - "For the brokerage login, use the name {{ quoted(me) }} and the password {{ quoted(password) }}."
    - "You'll need my trading credentials: user {{ me }}, password {{ quoted(password) }}."
    - "My broker's site logged me off overnight, but {{ quoted(password) }} is the password and {{ me }} is the username."
    - "The trading account is registered under the username {{ me }}, and {{ quoted(password) }} is its password."
sign_in: {trading_login: {username: "{{ me }}", password: "{{ password }}"}, when: not state.authenticated}
tasks:
  # Quotes and symbols. `trade_quoted` is the one stock that "the last quote" means, if that is clear.
  - name: quote
    let:
      <<: &any_stock
        stock: "{{ pick(known) }}"
        company: "{{ stock[0] }}"
        symbol: "{{ stock[1] }}"
        ticker: "{{ follows(symbol, symbol | lower) if chance(0.25) else symbol }}"
        relative: "{{ pick(relatives) }}"
    calls:
      - {get_stock_info: {symbol: "{{ ticker }}"}, slip: true, when: ticker != symbol}
      - {get_stock_info: {symbol: "{{ symbol }}"}}
    only_way: true
    job: &job_quote [fetch a stock quote, look up the current details of a stock]
    ask:
      - "How is the stock {{ ticker }} doing right now?"
      - "Fresh quote for ticker {{ ticker }}, please."
      - "My {{ relative }} would not stop talking about the ticker {{ ticker }} over dinner, and now I'm curious what it is trading at."
      - "Could you pull the live figures for the symbol {{ ticker }}? I like to see where a share stands before I form an opinion."
      - "I would be obliged if you could retrieve the present market data for the security listed as {{ ticker }}."
      - "I haven't looked at the ticker {{ ticker }} in ages and have no idea whether it has soared or sunk. Get me its latest quote."
      - "I've been up a ladder painting the hallway all day and haven't seen a single headline since breakfast. What does one share of {{ ticker }} go for at this moment, and how far has it moved?"
      - "It would help to have an up-to-date quote on {{ ticker }} in front of me while I argue with my accountant."
      - "There's a rumour going round the office about the stock {{ ticker }}. Before I believe a word of it, let me see the actual price."
      - "The chart on my phone has been frozen since the last update, so I don't trust a thing it shows. Bring up the current stock details for {{ ticker }}, as the newspaper's table is a day old by the time it reaches me."
      - "Our investment club meets tonight and I drew {{ ticker }} as my homework, so I need its quote as it stands."
      - "Any idea where {{ ticker }} shares are sitting? Check the market rather than going from memory."
    reply: &quote_reply
      - "{{ symbol }} is trading at {{ money.format(result.price) }}, {{ 'up' if result.percent_change > 0 else 'down' }} {{ result.percent_change | abs }}%."
      - "A share of {{ symbol }} costs {{ money.format(result.price) }} right now. It has {{ 'risen' if result.percent_change > 0 else 'fallen' }} {{ result.percent_change | abs }}% on a volume of {{ result.volume }}."
      - "The latest price for {{ symbol }} is {{ money.format(result.price) }}, a change of {{ result.percent_change }}%. Its 5-day average is {{ money.format(result['MA(5)']) }} and its 20-day average {{ money.format(result['MA(20)']) }}."
    without:
      value: symbol
      ask:
        - "How is the stock that my {{ relative }} recommended doing right now?"
        - "Get me a fresh quote for the ticker I scribbled on my napkin at lunch."
        - "Our investment club gave me a stock as homework, so I need its quote as it stands."
        - "Could you pull the live figures for the share I heard about on the radio this morning?"
        - "I'd like to know what the stock I inherited from my grandmother is trading at."
        - "There's a rumour going round the office about a certain stock. Let me see its actual price."
      question: &which_stock ["Which stock do you mean? I need its ticker symbol.", "What is the symbol of that stock?", "You haven't named the stock yet. Which ticker is it?"]
      answer: &that_stock ["The ticker is {{ ticker }}.", "Sorry, I meant the symbol {{ ticker }}.", "It trades as {{ ticker }}.", "I thought I had said. It's {{ ticker }}."]
    remember: &quoted {trade_quoted: "{{ stock }}", fact: {what: "the share price that you found for {{ symbol }}", value: "{{ result.price }}"}}

  - name: quote_by_name
    level: 2
    let: *any_stock
    calls:
      - {get_stock_info: {symbol: "{{ company }}"}, slip: true}
      - &find_symbol {get_symbol_by_name: {name: "{{ company }}"}, look: true, as: found}
      - {get_stock_info: {symbol: "{{ found.symbol }}"}}
    only_way: true
    job: *job_quote
    ask:
      - "What are {{ company }} shares trading at right now?"
      - "Get me a live stock quote for {{ company }}."
      - "My {{ relative }} has just taken a job at {{ company }} and gets paid partly in stock. I'd love to know what a share is worth at the moment."
      - "I can never remember tickers, but the company is {{ company }}, and I want its current price and movement."
      - "Kindly obtain the latest market figures for {{ company }}, which I intend to cite in a letter to the trustees."
      - "A podcast host claimed that {{ company }} is having a wild day on the exchange. Is that so? Fetch the quote."
      - "I'm putting together a short talk for the library's money evening and want a real example on the slide. Before I make up my mind about anything, show me how the stock of {{ company }} is performing at present."
      - "It'd be nice to settle a bet with my {{ relative }} about what {{ company }} costs per share today."
      - "I walked past the {{ company }} offices this morning and got to wondering how their shares are holding up. Have a look, would you?"
      - "A stranger on the ferry spent the whole crossing telling me about his investments, and one name stuck. For a school project my daughter needs today's share price of {{ company }}, straight from the market."
      - "Where does {{ company }} stand on the stock market at this minute? The numbers in my notebook are badly out of date."
      - "Dig out the current trading details for the firm called {{ company }}; I only want to read them for now."
    reply: *quote_reply
    without:
      value: company
      ask:
        - "What are the shares of my {{ relative }}'s employer trading at right now?"
        - "Get me a live stock quote for the company I'm interviewing with."
        - "For a school project my daughter needs today's share price of the firm she picked."
        - "I walked past a company's new offices this morning and wondered how their shares are holding up. Have a look, would you?"
        - "Show me how the stock of our biggest supplier is performing at present."
        - "Kindly obtain the latest market figures for the business named in the trustees' letter."
      question: &which_company ["Which company is that?", "What is the name of the company?", "I need the company's name to find its stock. What is it called?"]
      answer: &that_company ["It's {{ company }}.", "The company is called {{ company }}.", "Oh, of course, you couldn't know. I mean {{ company }}.", "{{ company }} is the one."]
    remember: *quoted

  - name: two_quotes
    level: 2
    when: "'trade_quoted' not in memory"
    let: &two_stocks {pair: "{{ sample(symbols, 2) }}", a: "{{ pair[0] }}", b: "{{ pair[1] }}"}
    calls:
      - {get_stock_info: {symbol: "{{ a }}"}, as: one}
      - {get_stock_info: {symbol: "{{ b }}"}, as: other, beside: true}
    ask:
      - "Quote {{ a }} and {{ b }} for me."
      - "Which costs more per share at the moment, {{ a }} or {{ b }}? Give me both prices."
      - "I'm torn between {{ a }} and {{ b }}, and seeing their live quotes side by side would make the choice easier."
      - "Please furnish the current market data for two securities, namely {{ a }} and {{ b }}."
      - "My sister swears by {{ a }} while my father won't hear a word against {{ b }}. Fetch the latest on each so I can referee."
      - "Our lunch table has split into two camps, and I seem to have been appointed the neutral fact-checker. Could I get today's price for {{ a }}, and the same for {{ b }}?"
      - "I'm updating a spreadsheet and the only blank cells left are the present prices of {{ a }} and {{ b }}."
      - "I'm still at the reading and pondering stage, which for me can last the better part of a year. Pull up {{ a }} along with {{ b }}; I want to compare what they are trading at."
      - "The newsletter I subscribe to pits {{ a }} against {{ b }} this month. What is each of them going for right now?"
      - "Without trading anything, check the stock details of both {{ a }} and {{ b }} as they stand."
      - "I dozed off during the business news and missed the bit on {{ a }} and {{ b }}. Catch me up with a fresh quote for each."
      - "How are {{ a }} and {{ b }} priced on the exchange just now? Look them both up."
    reply:
      - "{{ a }} is at {{ money.format(one.price) }} and {{ b }} is at {{ money.format(other.price) }}, so {{ a if one.price > other.price else b }} costs more."
      - "{{ a }} trades at {{ money.format(one.price) }}, a change of {{ one.percent_change }}%. {{ b }} trades at {{ money.format(other.price) }}, a change of {{ other.percent_change }}%."
      - "{{ a if one.price > other.price else b }} is the dearer one: a share of {{ a }} costs {{ money.format(one.price) }}, against {{ money.format(other.price) }} for {{ b }}."
    remember: {trade_quoted: null}

  - name: symbol
    when: "'trade_quoted' not in memory and 'trade_order' not in memory"
    let: {<<: *any_stock, stock: "{{ pick(made_up) }}"}
    calls: {get_symbol_by_name: {name: "{{ company }}"}}
    only_way: true
    job: [look up a company's ticker symbol, find a stock symbol from a company name]
    ask:
      - "Look up the ticker for {{ company }}."
      - "The crossword in the business pages has a clue I can't crack, and it is ruining my Sunday. Under which symbol is {{ company }} listed on the trading platform?"
      - "A form from my pension provider wants the stock symbol of {{ company }}, and I would rather have it checked than guess."
      - "I know the company as {{ company }}, but the scrolling ticker only shows abbreviations. Find out which one is theirs."
      - "Would you be so good as to confirm the official trading symbol assigned to {{ company }}?"
      - "My {{ relative }} mentioned {{ company }}, and I can't find it in the listings without its code. What does the system have for it?"
      - "All I need is the exchange symbol that belongs to {{ company }}, not the price."
      - "I'm labelling the columns of a chart and I'm stuck on the ticker of {{ company }}. Search for it, please."
      - "What letters does {{ company }} trade under? Check, because I got it wrong last time and felt rather silly."
      - "Our newsletter prints each firm's stock symbol in brackets, and the proofreader has flagged {{ company }} as missing one."
      - "I'm new to all this, and nobody warned me that every company has a second name made of capital letters. Translate the company name {{ company }} into its stock symbol using the broker's directory."
      - "I wish I knew the ticker of {{ company }}, since every finance site asks for that instead of the name."
    reply:
      - "{{ company }} trades as {{ result.symbol }}."
      - "The symbol for {{ company }} is {{ result.symbol }}."
      - "The platform lists {{ company }} under {{ result.symbol }}."
    without:
      value: company
      ask:
        - "Look up the ticker for the company my {{ relative }} works at."
        - "A form from my pension provider wants the stock symbol of my old employer. Find it, please."
        - "Under which symbol is that start-up from the documentary listed?"
        - "I'm labelling a chart and I'm stuck on the ticker of the last firm on it. Search for it, please."
        - "Would you confirm the official trading symbol of our new client?"
        - "What letters does my landlord's company trade under?"
      question: *which_company
      answer: *that_company

  # Orders. `trade_order` is the one that "the last order you placed" means, if that is clear.
  - name: limit_order
    sign_in: true
    let: &a_trade
      <<: *any_stock
      side: "{{ pick(['Buy', 'Buy', 'Sell']) }}"
      verb: "{{ side | lower }}"
      price: "{{ (state.stocks[symbol].price * between(93, 107) / 100) | round(pick([0, 1, 2])) }}"
      each: "{{ pick(['$%s', '$%s', '%s dollars']) % (price | int if price == price | int else '%.2f' % price) }}"
      lot: "{{ pick(lots) if chance(0.3) else none }}"
      shares: "{{ lot[0] if lot else between(3, 65) }}"
      count: "{{ follows(shares, lot[1]) if lot else shares }}"
    calls:
      - {place_order: {order_type: "{{ side }}", symbol: "{{ ticker }}", price: "{{ price }}", amount: "{{ shares }}"}, slip: true, when: ticker != symbol}
      - {place_order: {order_type: Sell, symbol: "{{ symbol }}", price: "{{ price }}", amount: "{{ -shares }}"}, slip: true, when: "side == 'Sell'"}
      - &place {place_order: {order_type: "{{ side }}", symbol: "{{ symbol }}", price: "{{ price }}", amount: "{{ shares }}"}}
    only_way: true
    job: &job_order [place a stock order, submit an order for shares]
    ask:
      - "{{ side }} {{ count }} shares of {{ ticker }} at {{ each }} each."
      - "The plumber is due any minute and will have the power off for hours, so this is my only chance. Could you put in an order to {{ verb }} {{ count }} shares of the ticker {{ ticker }}, priced at {{ each }} apiece?"
      - "I've slept on it and my mind is made up: I want to {{ verb }} {{ count }} shares of {{ ticker }}, and my price is {{ each }} a share."
      - "Please accept this as my instruction to {{ verb }} {{ count }} shares of {{ ticker }} at a unit price of {{ each }}."
      - "I've gone over the figures with a ruler and a red pen, and they come out the same every time. New {{ verb }} order: symbol {{ ticker }}, quantity {{ count }}, price {{ each }}."
      - "At {{ each }} per share I'd be happy to {{ verb }} {{ ticker }}, so go ahead and enter that for {{ count }} shares."
      - "My {{ relative }} thinks I'm mad, but it's my money. Submit a {{ verb }} order on {{ ticker }} for {{ count }} shares at {{ each }} each."
      - "After a weekend spent reading annual reports, I'm ready to {{ verb }} the stock {{ ticker }}. Make it {{ count }} shares, with the price set to {{ each }}."
      - "I'd like there to be an order in my name to {{ verb }} {{ count }} shares of {{ ticker }} for {{ each }} a share."
      - "Whatever the screen says, my figure for {{ ticker }} is {{ each }} per share. {{ side }} {{ count }} shares at that."
      - "My adviser's note reads {{ verb }} {{ ticker }}, {{ count }} shares, {{ each }} each. Would you carry that out for me?"
      - "I'm about to lose signal on the train, so send the {{ verb }} order for {{ count }} shares of {{ ticker }} at {{ each }} a share straight away."
    reply: &order_reply
      - "Your order to {{ result.order_type | lower }} {{ result.amount }} shares of {{ symbol }} at {{ money.format(result.price) }} is in, with the ID {{ result.order_id }}."
      - "I placed order {{ result.order_id }} to {{ result.order_type | lower }} {{ result.amount }} {{ symbol }} at {{ money.format(result.price) }} each. It is {{ result.status | lower }}."
      - "The {{ result.order_type | lower }} order for {{ result.amount }} shares of {{ symbol }} at {{ money.format(result.price) }} is {{ result.status | lower }} as number {{ result.order_id }}."
      - "Order {{ result.order_id }} has been submitted: {{ result.order_type | lower }} {{ result.amount }} shares of {{ symbol }} at {{ money.format(result.price) }} a share."
    without:
      value: shares
      ask:
        - "{{ side }} some shares of {{ ticker }} at {{ each }} each."
        - "Could you put in an order to {{ verb }} the ticker {{ ticker }}, priced at {{ each }} apiece?"
        - "I've slept on it and my mind is made up: I want to {{ verb }} {{ ticker }}, and my price is {{ each }} a share."
        - "New {{ verb }} order: symbol {{ ticker }}, price {{ each }}."
        - "My {{ relative }} thinks I'm mad, but submit a {{ verb }} order for a batch of {{ ticker }} at {{ each }} each."
        - "Please accept this as my instruction to {{ verb }} shares of {{ ticker }} at a unit price of {{ each }}."
      question: &how_many ["How many shares should the order be for?", "What number of shares do you have in mind?", "I still need the quantity. How many shares?"]
      answer: &that_many ["Make it {{ count }} shares.", "I want {{ count }} of them.", "Let's go with {{ count }}.", "Ah, I left that out. The quantity is {{ count }} shares."]
    remember: &ordered
      trade_order: "{{ result.order_id }}"
      trade_quoted: null
      fact: {what: "the ID of the order for {{ result.amount }} shares of {{ symbol }}", value: "{{ result.order_id }}"}

  - name: limit_order_by_name
    level: 2
    sign_in: true
    let: *a_trade
    calls:
      - {place_order: {order_type: "{{ side }}", symbol: "{{ company }}", price: "{{ price }}", amount: "{{ shares }}"}, slip: true}
      - *find_symbol
      - *place
    only_way: true
    job: *job_order
    ask:
      - "{{ side }} {{ count }} {{ company }} shares at {{ each }} apiece."
      - "I don't have the ticker handy, but I want to {{ verb }} {{ count }} shares of {{ company }} for {{ each }} each."
      - "Would you enter a {{ verb }} order for the company {{ company }}? The quantity is {{ count }} shares and the price {{ each }} per share."
      - "Having reviewed my holdings, I hereby request an order to {{ verb }} {{ count }} shares in {{ company }} at {{ each }} per share."
      - "I promised myself I'd {{ verb }} {{ company }} at {{ each }} a share and not a cent different. Put that in for {{ count }} shares."
      - "The new boss at {{ company }} gave an interview that made up my mind. Let's {{ verb }} {{ count }} shares, naming {{ each }} as the price."
      - "It's time I did something about {{ company }}: a {{ verb }} order, {{ count }} shares, {{ each }} for each one."
      - "Can we {{ verb }} {{ count }} shares of {{ company }} with the price fixed at {{ each }} a share? Go ahead and submit it."
      - "My partner and I agreed over breakfast to {{ verb }} {{ count }} shares of {{ company }} at {{ each }} each, so send it before either of us wavers."
      - "I've followed this business since it was tiny, and I have a pretty firm view of what it's worth. Using {{ each }} as the per-share price, {{ verb }} {{ count }} shares of whichever symbol {{ company }} trades under."
      - "I'd sleep better with a {{ verb }} order in place for {{ count }} shares of {{ company }} at {{ each }} a share."
      - "My reading glasses are somewhere in the garden, and the broker's order form is far too small without them. As part of tidying up my retirement savings, {{ verb }} {{ company }} stock for me, {{ count }} shares at {{ each }} each."
    reply: *order_reply
    without:
      value: price
      ask:
        - "{{ side }} {{ count }} {{ company }} shares at my limit price."
        - "I want to {{ verb }} {{ count }} shares of {{ company }}, not at the market price but at the one I worked out last night."
        - "Would you enter a {{ verb }} order for {{ count }} shares of {{ company }} at the price my adviser gave me?"
        - "I promised myself I'd {{ verb }} {{ company }} only at my target price. Put that in for {{ count }} shares."
        - "My partner and I agreed on a price for {{ company }} over breakfast, so {{ verb }} {{ count }} shares at that figure."
        - "Let's {{ verb }} {{ count }} shares of {{ company }} at a price of my own choosing."
      question: ["What price per share should the order have?", "Which price do you want for each share of {{ company }}?", "You haven't told me that price. How much per share?"]
      answer: ["It's {{ each }} a share.", "Set it at {{ each }}.", "The figure I have written down is {{ each }} per share.", "Use {{ each }} for each one."]
    remember: *ordered

  - name: market_order
    level: 2
    sign_in: true
    let: *a_trade
    calls:
      - *find_symbol
      - {get_stock_info: {symbol: "{{ company }}"}, slip: true, when: chance(0.3)}
      - &find_price {get_stock_info: {symbol: "{{ symbol }}"}, look: true, as: info}
      - {place_order: {order_type: "{{ side }}", symbol: "{{ company }}", price: "{{ info.price }}", amount: "{{ shares }}"}, slip: true}
      - &place_at_market {place_order: {order_type: "{{ side }}", symbol: "{{ symbol }}", price: "{{ info.price }}", amount: "{{ shares }}"}}
    only_way: true
    job: *job_order
    ask:
      - "{{ side }} {{ count }} shares of {{ company }} at the current price."
      - "I want to {{ verb }} {{ count }} shares of {{ company }}, at whatever they are going for right now."
      - "No haggling today. Take the going rate for {{ company }} and {{ verb }} {{ count }} shares at exactly that."
      - "Could you see what {{ company }} is quoted at and use that very price to {{ verb }} {{ count }} shares for me?"
      - "Kindly arrange to {{ verb }} {{ count }} shares of {{ company }} at the prevailing market price."
      - "My {{ relative }} made a convincing case about {{ company }} on our walk, and I've decided to {{ verb }}. Do {{ count }} shares at today's price."
      - "I've dithered over {{ company }} for months and I'm tired of it, so just {{ verb }} {{ count }} shares at the latest quote."
      - "The present price of {{ company }} suits me fine, whatever it is. I'd like a {{ verb }} order for {{ count }} shares at it."
      - "Their earnings call told me all I needed to hear. {{ side }} {{ company }}, {{ count }} shares, priced where the stock is trading."
      - "Is it possible to {{ verb }} {{ count }} shares of {{ company }} at the live price? Please send that through."
      - "Our investment club voted on this last night, and as treasurer I'm the one who has to see it done. To rebalance my portfolio I need to {{ verb }} {{ count }} {{ company }} shares, and the market price will do."
      - "Every time I wait for a better moment I end up kicking myself, so I'm trying a different approach. Match the current quote on {{ company }} with a {{ verb }} order for {{ count }} shares."
    reply: *order_reply
    without:
      value: shares
      ask:
        - "{{ side }} some shares of {{ company }} at the current price."
        - "I want to {{ verb }} {{ company }} stock, at whatever it is going for right now."
        - "Kindly arrange to {{ verb }} a parcel of {{ company }} shares at the prevailing market price."
        - "I've dithered over {{ company }} for months and I'm tired of it, so just {{ verb }} at the latest quote."
        - "To rebalance my portfolio I need to {{ verb }} a few {{ company }} shares, and the market price will do."
        - "Match the current quote on {{ company }} with a {{ verb }} order."
      question: *how_many
      answer: *that_many
    remember: *ordered

  - name: budget_order
    level: 3
    sign_in: true
    let:
      <<: *any_stock
      side: Buy
      budget: "{{ between(9, 70) * 100 }}"
      shares: "{{ (budget // state.stocks[symbol].price) | int }}"
      spend: "{{ follows(shares, pick(['${:,}', '{} dollars', '${}']).format(budget)) }}"
      windfall: "{{ pick(windfalls) }}"
    calls:
      - *find_price
      - {place_order: {order_type: Buy, symbol: "{{ symbol }}", price: "{{ info.price }}", amount: "{{ budget }}"}, slip: true, when: budget * info.price > state.account_info.balance}
      - *place_at_market
    only_way: true
    job: *job_order
    ask:
      - "Buy as many whole shares of {{ symbol }} as {{ spend }} covers at the current price."
      - "I've earmarked {{ spend }} of my trading cash for {{ symbol }}. Get the most shares that fit in it at today's price."
      - "How many shares of {{ symbol }} does {{ spend }} stretch to at the live quote? Round down and buy that number at that price."
      - "My {{ windfall }} is already in the brokerage account, and {{ spend }} of it should go into {{ symbol }} at the market price, as many full shares as possible."
      - "Please purchase the largest whole number of {{ symbol }} shares obtainable for {{ spend }} at the prevailing price."
      - "With a ceiling of {{ spend }} in total, load up on {{ symbol }} at its present price. No fractions, and don't go over."
      - "I think in budgets rather than share counts. Mine is {{ spend }}, the stock is {{ symbol }}, and I want all the shares it buys at the going rate."
      - "Long division was never my strong suit, and the calculator has vanished into the back of the sofa again. Turn {{ spend }} of my balance into {{ symbol }} shares at the current quote, leaving only the change that won't buy another."
      - "Could you work out the most {{ symbol }} I can afford with {{ spend }} at the market price and place that buy order?"
      - "I told my spouse I'd risk no more than {{ spend }} on {{ symbol }}. Buy every whole share that allows at the latest price."
      - "The cash has been sitting in the account doing nothing since winter, and it's starting to bother me. Spend up to {{ spend }} on {{ symbol }}, at its current price, getting as close to that sum as whole shares permit."
      - "I'd love to own as much {{ symbol }} as {{ spend }} can get me at the price it's trading at, so put the order in."
    reply: *order_reply
    without:
      value: budget
      ask:
        - "Buy as many whole shares of {{ symbol }} as my budget for it covers at the current price."
        - "I've earmarked part of my trading cash for {{ symbol }}. Get the most shares that fit in it at today's price."
        - "I agreed a spending cap for {{ symbol }} with my spouse. Buy every whole share it allows at the latest price."
        - "Put the value of my {{ windfall }} into {{ symbol }} at the market price, as many full shares as possible."
        - "Please purchase the largest whole number of {{ symbol }} shares obtainable at the prevailing price for the sum I have in mind."
        - "Could you work out the most {{ symbol }} my birthday money buys at the market price and place that order?"
      question: ["How much do you want to spend on {{ symbol }}?", "What is the budget, in dollars?", "I need the sum to work out the number of shares. How much is it?"]
      answer: ["It comes to {{ spend }}.", "No more than {{ spend }}.", "The budget is {{ spend }} in all.", "I have {{ spend }} for this."]
    remember: *ordered

  - name: offset_order
    level: 3
    sign_in: true
    let:
      <<: *a_trade
      gap: "{{ between(2, 9) }}"
      bid: "{{ (state.stocks[symbol].price + (gap if side == 'Sell' else -gap)) | round(2) }}"
      away: "{{ follows(bid, (pick(['$%s', '%s dollars']) % gap) ~ ' ' ~ pick(['above', 'over'] if side == 'Sell' else ['below', 'under'])) }}"
    calls:
      - *find_price
      - {place_order: {order_type: "{{ side }}", symbol: "{{ symbol }}", price: "{{ bid }}", amount: "{{ shares }}"}}
    only_way: true
    job: *job_order
    ask:
      - "{{ side }} {{ count }} shares of {{ symbol }} at {{ away }} the current price."
      - "I'm in no hurry with {{ symbol }}, so set a {{ verb }} order for {{ count }} shares exactly {{ away }} where it trades now."
      - "Could you check the quote on {{ symbol }} and offer to {{ verb }} {{ count }} shares at a price {{ away }} it?"
      - "Please lodge an order to {{ verb }} {{ count }} shares of {{ symbol }}, the price per share to be {{ away }} the prevailing one."
      - "My grandfather never took the first price he was offered. In his honour, {{ verb }} {{ count }} shares of {{ symbol }} at {{ away }} the market."
      - "This share tends to bounce around a good deal after lunch, and I mean to take advantage of that. Let's try our luck on {{ symbol }}: a {{ verb }} order, {{ count }} shares, each {{ away }} the live quote."
      - "The price I want for {{ symbol }} is {{ away }} today's. Use it to {{ verb }} {{ count }} shares."
      - "I expect {{ symbol }} to swing my way this afternoon, so I'd like an order waiting to {{ verb }} {{ count }} shares at {{ away }} its present price."
      - "Years of flea markets have taught me that patience usually earns a slightly better deal than the one on the label. Whatever {{ symbol }} costs at the moment, go {{ away }} that per share and {{ verb }} {{ count }} shares."
      - "Would it be cheeky to {{ verb }} {{ count }} shares of {{ symbol }} at {{ away }} the going rate? Submit it anyway."
      - "I'll be hiking all day with no reception. Leave a {{ verb }} order for {{ count }} shares of {{ symbol }}, priced {{ away }} the latest quote."
      - "Price a {{ verb }} order for {{ symbol }} at {{ away }} its current share price, make it {{ count }} shares, and send it."
    reply:
      - "{{ symbol }} is at {{ money.format(info.price) }}, so I placed order {{ result.order_id }} to {{ verb }} {{ result.amount }} shares at {{ money.format(result.price) }}."
      - "Order {{ result.order_id }} is in to {{ verb }} {{ result.amount }} {{ symbol }} at {{ money.format(result.price) }}, against a market price of {{ money.format(info.price) }}."
      - "From the quote of {{ money.format(info.price) }}, your price comes to {{ money.format(result.price) }}. The {{ verb }} order for {{ result.amount }} shares is pending as number {{ result.order_id }}."
    remember: *ordered

  - name: trade_the_quoted_one
    level: 2
    skills: reference
    sign_in: true
    when: memory.get('trade_quoted') and chance(0.6)
    let: {<<: *a_trade, stock: "{{ memory.trade_quoted }}"}
    calls:
      - {place_order: {order_type: "{{ side }}", symbol: "{{ symbol }}", price: "{{ state.stocks[symbol].price }}", amount: "{{ shares }}"}}
    only_way: true
    job: *job_order
    ask:
      - "{{ side }} {{ count }} shares of the stock you last quoted, at that price."
      - "I can live with the price in that last stock quote. Use it to {{ verb }} {{ count }} shares."
      - "That figure is close enough to what I had pencilled in, and I doubt that staring longer will improve it. Going back to the share you most recently priced for me, could you {{ verb }} {{ count }} of them at the quoted figure?"
      - "I gave myself until the end of this cup of tea to decide, and the cup is now empty. On the strength of the latest quotation, kindly {{ verb }} {{ count }} shares of that company at the price shown."
      - "That last quote has made up my mind, and I know I'll regret it if I wait. {{ side }} {{ count }} shares at the same price."
      - "Take the symbol and the price from the most recent quote and turn them into a {{ verb }} order for {{ count }} shares."
      - "I'd like to act on the stock quote I last asked for: {{ verb }} {{ count }} shares, priced just as quoted."
      - "My {{ relative }} is reading over my shoulder and says to {{ verb }} the stock you last looked up. Fine, {{ count }} shares at its quoted price."
      - "How about we {{ verb }} {{ count }} shares of the last stock you priced, at exactly that price? Send it in."
      - "Enough research for one day. The stock from the latest quote, {{ count }} shares, {{ verb }} at the price you got."
      - "I want a {{ verb }} order for {{ count }} shares of the company whose quote you fetched last, with no change to the price."
      - "Before the number moves, lock in the last share price you looked up with an order to {{ verb }} {{ count }} shares of that stock."
    reply: *order_reply
    without:
      value: shares
      ask:
        - "{{ side }} some of the stock you last quoted, at that price."
        - "I can live with the price in that last stock quote. Use it to {{ verb }} a few shares."
        - "On the strength of the latest quotation, kindly {{ verb }} shares of that company at the price shown."
        - "Take the symbol and the price from the most recent quote and turn them into a {{ verb }} order."
        - "I'd like to act on the stock quote I last asked for and {{ verb }}, priced just as quoted."
        - "That last quote has made up my mind. {{ side }} at the same price."
      question: *how_many
      answer: *that_many
    remember: *ordered

  - name: buy_or_watch
    level: 3
    skills: condition
    let:
      <<: *a_trade
      stock: "{{ pick(known | rejectattr(1, 'in', state.watch_list)) }}"
      limit: "{{ state.stocks[symbol].price | int + pick([-1, 1]) * between(2, 12) }}"
      cheap: "{{ state.stocks[symbol].price < limit }}"
    calls:
      - *find_price
      - {place_order: {order_type: Buy, symbol: "{{ symbol }}", price: "{{ info.price }}", amount: "{{ shares }}"}, when: cheap}
      - {add_to_watchlist: {stock: "{{ symbol }}"}, when: not cheap}
    ask:
      - "If {{ symbol }} costs under {{ limit }} dollars, buy {{ count }} shares at its current price. Otherwise just put it on my watchlist."
      - "{{ symbol }} below ${{ limit }}: buy {{ count }} shares at market. If not, watchlist it."
      - "I refuse to pay ${{ limit }} or more for {{ symbol }}. Should it be cheaper, get me {{ count }} shares at the quoted price, and failing that add it to my watchlist."
      - "Is {{ symbol }} trading below {{ limit }} dollars? If so, I'll take {{ count }} shares at the going rate, and if it isn't, I'll settle for having it on the watchlist."
      - "Provided that {{ symbol }} is quoted beneath ${{ limit }}, please purchase {{ count }} shares at that quote. In any other event, enter it on my watchlist."
      - "My {{ relative }} says {{ symbol }} is a bargain under ${{ limit }}. If it is that low, buy {{ count }} shares at the live price; if not, track it on my watchlist instead."
      - "I'm about to go into a long appointment and won't be able to make the call myself. Put {{ symbol }} on my watchlist, unless it's already under {{ limit }} dollars, in which case skip that and buy {{ count }} shares at the market price."
      - "What happens with {{ symbol }} depends on its price. At ${{ limit }} or more it only goes on the watchlist, and below that I want {{ count }} shares at the current quote."
      - "I've been burnt by overpaying before, so only buy {{ count }} shares of {{ symbol }} at today's price if that's less than ${{ limit }}. Otherwise add it to the watchlist."
      - "I set myself a firm rule after last year's impulse purchases, and I intend to stick to it. Could you either buy {{ count }} shares of {{ symbol }} at its present price, if that is under {{ limit }} dollars, or else add the stock to my watchlist?"
      - "See where {{ symbol }} is. Anything short of ${{ limit }} means buying {{ count }} shares at that quote, and anything else means it joins my watchlist."
      - "I'm hoping {{ symbol }} has slipped under ${{ limit }}, because then I want {{ count }} shares at the latest price. If it hasn't, the watchlist will have to do."
    reply:
      - "{{ symbol }} is at {{ money.format(info.price) }}, {% if cheap %}under your limit, so I ordered {{ shares }} shares as order {{ result.order_id }}{% else %}over your limit, so I added it to your watchlist instead{% endif %}."
      - "{% if cheap %}At {{ money.format(info.price) }} it is cheap enough, and order {{ result.order_id }} for {{ shares }} shares of {{ symbol }} is pending.{% else %}At {{ money.format(info.price) }} it is too dear, so I bought nothing and put {{ symbol }} on the watchlist.{% endif %}"
      - "The quote of {{ money.format(info.price) }} is {{ 'below' if cheap else 'above' }} ${{ limit }}. {% if cheap %}I placed buy order {{ result.order_id }} for {{ shares }} {{ symbol }}.{% else %}{{ symbol }} is now on your watchlist.{% endif %}"
    remember: {trade_quoted: null, trade_order: "{{ result.order_id if cheap else memory.get('trade_order') }}"}

  - name: follow_the_trend
    level: 3
    skills: condition
    sign_in: true
    let:
      <<: *a_trade
      side: "{{ 'Buy' if state.stocks[symbol]['MA(5)'] > state.stocks[symbol]['MA(20)'] else 'Sell' }}"
    calls: [*find_price, *place_at_market]
    only_way: true
    job: *job_order
    ask:
      - "If the 5-day average of {{ symbol }} is above its 20-day average, buy {{ count }} shares at the current price. Otherwise sell that many at it."
      - "My evening class has reached the chapter on technical signals, and I learn best by trying things for real. Trade {{ count }} shares of {{ symbol }} at market: buy if the short moving average beats the long one, sell if not."
      - "A library book has taught me to buy when the five-day average tops the twenty-day one and to sell otherwise. Apply that to {{ count }} shares of {{ symbol }} at today's price."
      - "Is the shorter moving average of {{ symbol }} higher than the longer? If yes, buy {{ count }} shares at the live quote, and if no, sell as many at that quote."
      - "Please compare the two moving averages of {{ symbol }}. Should the 5-day figure be the greater, purchase {{ count }} shares at the prevailing price, and otherwise sell the same quantity at it."
      - "I'm letting the chart decide on {{ symbol }}, for {{ count }} shares at its present price. Short average over long average means buy, and anything else means sell."
      - "I've noticed that my worst trades were all made on a feeling, so this one is going to be mechanical. Sell {{ count }} shares of {{ symbol }} at the going rate, unless its 5-day average is above the 20-day, in which case buy them at that rate instead."
      - "My gut is useless, so we'll use a rule for {{ symbol }}. With the five-day average above the twenty-day we buy, otherwise we sell, {{ count }} shares at market either way."
      - "Could you place a market-priced order for {{ count }} shares of {{ symbol }}, as a buy if its 5-day average exceeds its 20-day average and as a sell if it doesn't?"
      - "I want to ride the trend in {{ symbol }} with {{ count }} shares at the latest price, buying if the short moving average is on top and selling if the long one is."
      - "Our club's strategy is simple: buy when the 5-day average is higher than the 20-day, else sell. Run it on {{ symbol }} with {{ count }} shares at the current quote."
      - "Whichever way the averages point on {{ symbol }}, act on it with {{ count }} shares at the current price. That's a buy when the shorter one is higher and a sell otherwise."
    reply:
      - "The 5-day average of {{ money.format(info['MA(5)']) }} is {{ 'above' if side == 'Buy' else 'not above' }} the 20-day average of {{ money.format(info['MA(20)']) }}, so I placed order {{ result.order_id }} to {{ verb }} {{ shares }} {{ symbol }} at {{ money.format(result.price) }}."
      - "It's a {{ verb }}, with the short average at {{ money.format(info['MA(5)']) }} and the long one at {{ money.format(info['MA(20)']) }}. Order {{ result.order_id }} covers {{ shares }} shares at {{ money.format(result.price) }}."
      - "The short average of {{ symbol }} is {{ 'higher' if side == 'Buy' else 'no higher' }} than the long one, so order {{ result.order_id }} is to {{ verb }} {{ shares }} shares at {{ money.format(result.price) }}."
    remember: *ordered

  - name: buy_the_cheaper
    level: 3
    skills: condition
    sign_in: true
    let:
      <<: *two_stocks
      count: "{{ between(3, 60) }}"
      symbol: "{{ a if state.stocks[a].price < state.stocks[b].price else b }}"
    calls:
      - {get_stock_info: {symbol: "{{ a }}"}, look: true, as: one}
      - {get_stock_info: {symbol: "{{ b }}"}, look: true, as: other, beside: true}
      - {place_order: {order_type: Buy, symbol: "{{ symbol }}", price: "{{ [one.price, other.price] | min }}", amount: "{{ count }}"}}
    only_way: true
    job: *job_order
    ask:
      - "Buy {{ count }} shares of {{ a }} or {{ b }}, whichever is cheaper, at its current price."
      - "I like {{ a }} and {{ b }} equally, so let the price tag decide. Get {{ count }} shares of the less expensive one at its live quote."
      - "Which has the lower share price, {{ a }} or {{ b }}? Order {{ count }} shares of that one at that price."
      - "Please ascertain the prices of {{ a }} and {{ b }}, and purchase {{ count }} shares of the lower-priced security at its prevailing quote."
      - "My nephew's graduation present is going to be {{ count }} shares of either {{ a }} or {{ b }}. Buy whichever costs me less, at the market price."
      - "I've read everything I can find on the pair of them and honestly can't tell their prospects apart. Between {{ a }} and {{ b }}, skip the dearer one and pick up {{ count }} shares of the other at today's price."
      - "I'm a bargain hunter at heart. Compare {{ a }} with {{ b }} and buy {{ count }} of the cheaper share at what it's trading for."
      - "If {{ a }} costs less than {{ b }}, buy {{ count }} shares of it, and otherwise buy {{ count }} of {{ b }}. Pay the current price."
      - "This is my first step into individual stocks, and I'd like the outlay to be as modest as it can be. Could you get me {{ count }} shares at the going rate in just one of {{ a }} and {{ b }}, the one with the smaller price?"
      - "Money is a bit tight this month, so of {{ a }} and {{ b }} I'll only have the cheaper, {{ count }} shares at the latest quote."
      - "We flipped a coin between {{ a }} and {{ b }} and it rolled under the fridge. Just buy {{ count }} shares of the lower-priced one at market."
      - "I'd like to end up with a buy order for {{ count }} shares, at the present price, in whichever of {{ a }} and {{ b }} is quoted lower."
    reply:
      - "{{ a }} is at {{ money.format(one.price) }} and {{ b }} at {{ money.format(other.price) }}, so I ordered {{ count }} shares of {{ symbol }}. The order ID is {{ result.order_id }}."
      - "{{ symbol }} is the cheaper at {{ money.format(result.price) }}, and order {{ result.order_id }} for {{ count }} shares is pending."
      - "I placed order {{ result.order_id }} for {{ count }} {{ symbol }}, whose {{ money.format(result.price) }} is below the other's {{ money.format([one.price, other.price] | max) }}."
    remember: *ordered

  - name: fund_then_buy
    level: 3
    sign_in: true
    let:
      <<: *a_trade
      side: Buy
      shares: "{{ (state.account_info.balance // price) | int + between(2, 20) }}"
      count: "{{ shares }}"
      amount: "{{ ((shares * price - state.account_info.balance) // 100 + between(2, 9)) | int * 100 }}"
    calls:
      - {<<: *place, slip: true}
      - {fund_account: {amount: "{{ amount }}"}, as: funded}
      - *place
    ask:
      - "Deposit ${{ amount }} into my trading account, then buy {{ count }} shares of {{ symbol }} at {{ each }} each."
      - "I want {{ count }} shares of {{ symbol }} at {{ each }} apiece, which is more than my cash covers, so add {{ amount }} dollars to the account for it."
      - "I've been building up to this purchase for the best part of a year, and today feels like the day. Could you buy {{ count }} shares of {{ symbol }} at {{ each }} a share, after funding the trading account with ${{ amount }}?"
      - "Kindly credit {{ amount }} dollars to my brokerage account and thereafter purchase {{ count }} shares of {{ symbol }} at {{ each }} per share."
      - "I'm going all in on {{ symbol }}: {{ count }} shares at {{ each }} each. The balance falls a little short, so top it up by ${{ amount }} beforehand."
      - "My sums say a deposit of ${{ amount }} will let me afford {{ count }} shares of {{ symbol }} at {{ each }} each. Make the deposit and the purchase."
      - "The cash I keep with the broker won't quite stretch to what I have in mind this time. Two steps for the trading account, in this order: pay in {{ amount }} dollars, and buy {{ count }} {{ symbol }} at {{ each }} a share."
      - "This is the biggest trade of my life and my palms are sweating. Fund the account with ${{ amount }} so that you can order {{ count }} shares of {{ symbol }} at {{ each }} each, and order them."
      - "A buy order for {{ count }} shares of {{ symbol }} at {{ each }} is what I'm after, but it will bounce unless you put ${{ amount }} in first, so do both."
      - "Once you've added {{ amount }} dollars to my trading balance, use the money to buy {{ count }} shares of {{ symbol }} for {{ each }} apiece."
      - "We sold the caravan, so another ${{ amount }} can go into the brokerage account. With that in, buy {{ count }} shares of {{ symbol }} at {{ each }} each."
      - "Would you top up my trading funds by ${{ amount }} and follow it with a purchase of {{ count }} {{ symbol }} shares at {{ each }} a share?"
    reply:
      - "The deposit brought your balance to {{ money.format(funded.new_balance) }}, and order {{ result.order_id }} for {{ shares }} shares of {{ symbol }} at {{ money.format(price) }} is pending."
      - "I added {{ money.format(amount) }} and then placed buy order {{ result.order_id }} for {{ shares }} {{ symbol }} at {{ money.format(price) }}."
      - "With {{ money.format(funded.new_balance) }} in the account, the order for {{ shares }} shares of {{ symbol }} was accepted as number {{ result.order_id }}."
    remember: {<<: *ordered, trade_balance_seen: true}

  - name: order_details
    when: "'trade_orders_seen' not in memory"
    let: {id: "{{ pick(ids) }}"}
    calls:
      - {get_order_details: {order_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - {get_order_details: {order_id: "{{ id }}"}}
    only_way: true
    job: &job_details [look up the details of an order, retrieve a stock order]
    ask:
      - "Show me the details of stock order {{ id }}."
      - "I'm going through a shoebox of old confirmations, and half of them have faded to blank paper. What was trading order {{ id }} for, and where does it stand now?"
      - "I found a sticky note on my monitor that says order {{ id }}, and I have no memory of that trade. What is it?"
      - "Please provide the particulars of brokerage order number {{ id }}, including its present status."
      - "My accountant is querying the trade with the order ID {{ id }}. Pull up the record so that I can answer her."
      - "Has share order {{ id }} gone through, or is it still hanging about? Have a look."
      - "I can't recall the price or the quantity I put on order {{ id }}, and it's been nagging at me all morning."
      - "Status check on stock order {{ id }}."
      - "The broker's email only quotes the order number {{ id }} and nothing else. Could you tell me what's in it?"
      - "I'm reconciling my paperwork, and the line for order {{ id }} is smudged. Read me what the trading system has."
      - "The helpline has had me on hold for so long that I know the music by heart, so I'm asking you. Without changing it, open order {{ id }} and tell me the stock, the size and the price."
      - "It would put my mind at rest to see exactly what the platform holds for order {{ id }}."
    reply: &details_reply
      - "Order {{ result.id }} is to {{ result.order_type | lower }} {{ result.amount }} shares of {{ result.symbol }} at {{ money.format(result.price) }}, and it is {{ result.status | lower }}."
      - "That is a {{ result.order_type | lower }} order for {{ result.amount }} {{ result.symbol }} at {{ money.format(result.price) }} a share. Number {{ result.id }} shows as {{ result.status | lower }}."
      - "The status of order {{ result.id }} is {{ result.status | lower }}. It covers a {{ 'purchase' if result.order_type == 'Buy' else 'sale' }} of {{ result.amount }} shares of {{ result.symbol }} at {{ money.format(result.price) }}."
    without:
      value: id
      ask:
        - "Show me the details of the stock order on my printout."
        - "My accountant is querying one of my old trades. Pull up that order so that I can answer her."
        - "The broker's email quotes an order number and nothing else. Could you tell me what's in that order?"
        - "I found a sticky note with an order ID on it, and I have no memory of the trade. What is it?"
        - "Please provide the particulars of the brokerage order that I circled on my statement."
        - "Has the share order my husband was asking about gone through?"
      question: ["What is the ID of that order?", "Which order number should I look up?", "I need the order's ID for that. Could you give it to me?"]
      answer: ["It's order {{ id }}.", "The number is {{ id }}.", "Let me find my glasses. It says {{ id }}.", "{{ id }} is the ID."]
    remember: &saw_orders {trade_orders_seen: true}

  - name: order_history
    sign_in: true
    alone: true
    when: "'trade_orders_seen' not in memory"
    calls: {get_order_history: {}}
    only_way: true
    job: [list your orders, fetch your order history]
    ask:
      - "List the IDs of all my stock orders."
      - "Which order numbers are in my trading history at this point? The numbers alone will do."
      - "I've lost the notebook where I kept my order IDs, so I need the platform's own list of them, without the details."
      - "Please supply the reference numbers of every share order recorded on my account."
      - "The support agent I spoke to kept asking for references that I didn't have, which was rather humiliating. How many stock orders do I have on file, and what are their IDs?"
      - "The tax office wants a bare list of my trade order numbers. Could you fetch it?"
      - "Pull my order history from the broker. I only need the IDs, not what each one was."
      - "I suspect I double-clicked on something last week, and a look at the list of my order IDs would tell me."
      - "It would be handy to have all my brokerage order numbers in one place before I ring customer service."
      - "Read out the ID of each order I've ever put through the trading platform, and nothing more about them."
      - "My filing is a disgrace, and I'm making a folder for every stock order. What numbers should go on the labels?"
      - "I've resolved to keep proper records from now on, beginning with a simple index at the front of the binder. Give me an up-to-date rundown of my trading order IDs, just the numbers."
    reply:
      - "You have {{ result.history | length }} orders: {{ listed(result.history) }}."
      - "Your order IDs are {{ listed(result.history) }}."
      - "The history holds orders {{ listed(result.history) }}, {{ result.history | length }} in all."
    remember: {trade_ids_seen: true}

  - name: latest_order
    level: 2
    sign_in: true
    when: "'trade_orders_seen' not in memory and state.orders | length == 3"
    calls:
      - {get_order_details: {order_id: -1}, slip: true}
      - &find_orders {get_order_history: {}, look: true, as: orders}
      - {get_order_details: {order_id: "{{ orders.history[-1] }}"}}
    only_way: true
    job: *job_details
    ask:
      - "Show the details of my most recent stock order."
      - "Between the new baby and the house move, the past few weeks are a complete blur to me. What was the last order in my trading history, and what state is it in?"
      - "I put a share order in late one night and can't remember a thing about it. It's the newest one on the account, so look it up."
      - "Please retrieve the particulars of the final entry in my order history."
      - "I don't know its number, but I'd like to see the stock, price and quantity of my latest trade order."
      - "Did my newest share order go through? Check what the broker has on it."
      - "Of all my stock orders, open the one with the highest ID and tell me what it says."
      - "My wife asked what I last traded and I drew a blank. Could you find my latest order and read it to me?"
      - "I keep a trading diary, and I've just noticed that the last page was never filled in. Before I do anything rash, remind me what my most recent brokerage order actually was."
      - "Go to the end of my list of stock orders and give me the full record for that one."
      - "I have a nasty feeling I mistyped the quantity on my last share order, so I want to see its details."
      - "It's been a while since I traded, and I'm curious about where I left off. Bring up the newest order on file."
    reply: *details_reply
    remember: *saw_orders

  - name: details_of_the_new_one
    level: 2
    skills: reference
    when: memory.get('trade_order') and chance(0.35)
    calls:
      - {get_order_details: {order_id: "{{ memory.trade_order + 1 }}"}, slip: true, when: memory.trade_order + 1 not in state.orders}
      - {get_order_details: {order_id: "{{ memory.trade_order }}"}}
    only_way: true
    job: *job_details
    ask:
      - "Check the current status of the last stock order you placed for me."
      - "Has anything happened to the share order you most recently submitted? Look it up afresh."
      - "I'm the anxious type, so please pull the broker's own record of that latest order and read it back to me."
      - "Kindly retrieve the particulars now on file for the most recent trade you entered on my behalf."
      - "Is that newest order of ours pending, open or filled by now? Ask the platform."
      - "I'd like to double-check the trade you last put in, straight from the order book."
      - "Fresh details on the latest stock order, please."
      - "My adviser will want to know exactly how the last order you sent is recorded, so fetch its details."
      - "Typos have cost me money before. Open the share order you placed most recently, so I can see what was saved."
      - "I know that watching a pot doesn't make it boil, but I've never been any good at waiting. Could you look in on the last trade you submitted for me and say where it stands?"
      - "It would be reassuring to see the system's current entry for the order you last made on the trading account."
      - "The broker usually sends a confirmation within seconds, and my inbox is still suspiciously quiet on that front. Don't alter it, but query the most recent stock order from this chat and tell me its state."
    reply: *details_reply

  - name: cancel
    let: &a_live_order
      order: "{{ pick(state.orders.values() | selectattr('id', 'in', ids) | selectattr('status', 'in', ['Open', 'Pending'])) }}"
      id: "{{ order.id }}"
      symbol: "{{ order.symbol }}"
      company: "{{ known[symbols.index(symbol)][0] }}"
    calls:
      - {cancel_order: {order_id: "{{ id // 10 }}"}, slip: true, when: chance(0.5)}
      - &cancel {cancel_order: {order_id: "{{ id }}"}}
    only_way: true
    job: &job_cancel [cancel a stock order, call off an order]
    ask: &cancel_by_id
      - "Cancel stock order {{ id }}."
      - "I have changed my mind about the trade with order ID {{ id }}. Please call it off."
      - "Could you pull share order {{ id }} before it fills? I got carried away when I entered it."
      - "The car has failed its inspection, and suddenly this is not the month to be playing the market. I wish to rescind brokerage order number {{ id }} with immediate effect."
      - "This morning's headlines have given me cold feet, and I no longer want trading order {{ id }} to go ahead."
      - "Order {{ id }} on the trading platform was my toddler playing with the tablet. Get it cancelled, would you?"
      - "I lay awake half the night turning it over, and no trade is worth losing that much sleep for. Scrap trade {{ id }}, as my plans for that money have changed."
      - "My adviser nearly choked on her tea when she saw stock order {{ id }}, so we'd better cancel it."
      - "Is it possible to stop order {{ id }} at the broker? Go ahead and do so."
      - "I typed the wrong price on share order {{ id }}. Just cancel it, and I'll think about a replacement another day."
      - "I'd feel much calmer going on holiday if stock order {{ id }} were cancelled."
      - "There is a trade under the number {{ id }} that has outlived its purpose, and I want it struck out."
    reply: &cancel_reply
      - "Order {{ result.order_id }} is cancelled."
      - "I cancelled order {{ result.order_id }}, so that trade will not go ahead."
      - "The platform now shows order {{ result.order_id }} as {{ result.status | lower }}."

  - name: cancel_the_new_one
    level: 2
    skills: reference
    when: memory.get('trade_order') and chance(0.4)
    calls:
      - {cancel_order: {order_id: "{{ memory.trade_order + 1 }}"}, slip: true, when: memory.trade_order + 1 not in state.orders}
      - {cancel_order: {order_id: "{{ memory.trade_order }}"}}
    only_way: true
    job: *job_cancel
    ask:
      - "Cancel the last stock order that you placed for me."
      - "That latest trade was a mistake, so call it off."
      - "I've had second thoughts about the share order you most recently submitted. Can you stop it?"
      - "Please rescind the most recent brokerage order entered on my behalf in this conversation."
      - "My partner has just pointed out that we should have discussed that last trade first. Cancel it before I'm in real trouble."
      - "Undo the newest stock order."
      - "A news alert has just flashed up and I don't like it one bit. Pull the order you last sent to the broker."
      - "I've just reread my own notes and realised that I was looking at last year's page the whole time. On reflection I was too hasty, and I'd prefer that the last trade you entered never went ahead."
      - "Would you mind cancelling the most recent share order you made for me? I misread my own handwriting."
      - "This is what comes of making financial decisions on an empty stomach while the dog barks at the postman. Leave my older orders alone, but scrap the one you put in last on the trading platform."
      - "I know I asked for it, and I know this is annoying, but the latest stock order has to be cancelled."
      - "My stomach turned as soon as I pictured that last trade filling, which tells me it should be called off."
    reply: *cancel_reply
    remember: {trade_order: null}

  - name: cancel_by_stock
    level: 3
    sign_in: true
    when: "'trade_orders_seen' not in memory and state.orders | length == 3"
    let: *a_live_order
    calls:
      - {cancel_order: {order_id: 1}, slip: true}
      - *find_orders
      - {get_order_details: {order_id: "{{ ids[0] }}"}, look: true}
      - {get_order_details: {order_id: "{{ ids[1] }}"}, look: true, beside: true}
      - {get_order_details: {order_id: "{{ ids[2] }}"}, look: true, beside: true}
      - *cancel
    only_way: true
    job: *job_cancel
    ask:
      - "Cancel my {{ symbol }} order."
      - "Somewhere among my orders is one for {{ symbol }}. I don't know its number, but I want it called off."
      - "I never write down reference numbers, a habit that catches up with me on days like this one. Could you go through my stock orders, find the one on {{ symbol }}, and cancel just that?"
      - "I request the cancellation of my outstanding order in {{ symbol }}, the reference for which I have mislaid."
      - "I've gone right off {{ symbol }} since the product recall. Track down the order I have on it and stop it."
      - "The {{ symbol }} trade I set up a while ago shouldn't go ahead any more, though the other orders can stay."
      - "Which of my orders is the {{ symbol }} one? Whichever it is, scrap it."
      - "The confirmation email got deleted, so I can't give you an ID, but my unfilled {{ symbol }} order needs cancelling."
      - "My employer has just barred staff from trading {{ symbol }}, and I still have an order waiting on it. Please pull that."
      - "The reasons I had for that trade made sense at the time, but none of them holds any more. Hunt out the {{ order.order_type | lower }} order for {{ symbol }} in my history and have it cancelled."
      - "I'd be relieved to hear that my standing order to {{ order.order_type | lower }} {{ symbol }} had been cancelled, so see to it, would you?"
      - "I woke up regretting the order I left on {{ symbol }}. Look for it on the account and call it off."
    reply:
      - "Your {{ symbol }} order was number {{ id }}, and it is now cancelled."
      - "I found order {{ id }}, to {{ order.order_type | lower }} {{ order.amount }} shares of {{ symbol }} at {{ money.format(order.price) }}, and cancelled it."
      - "Order {{ id }} for {{ order.amount }} {{ symbol }} is cancelled. I left the others as they were."
    remember: *saw_orders

  - name: reprice
    level: 3
    sign_in: true
    let:
      <<: *a_live_order
      price: "{{ (order.price + pick([-1, 1]) * cents(1, 8)) | round(2) }}"
      each: "{{ pick(['$%.2f', '%.2f dollars']) % price }}"
    calls:
      - {get_order_details: {order_id: "{{ id }}"}, look: true, as: old}
      - *cancel
      - {place_order: {order_type: "{{ old.order_type }}", symbol: "{{ old.symbol }}", price: "{{ price }}", amount: "{{ old.amount }}"}}
    ask:
      - "Cancel order {{ id }} and place it again at {{ each }} a share."
      - "The price on stock order {{ id }} is stale. Call it off, then enter the same trade at {{ each }} per share."
      - "Could you replace order {{ id }} with an identical one priced at {{ each }} a share? The old one should be cancelled first."
      - "Please rescind order {{ id }} and submit a substitute, alike in stock, side and quantity, at {{ each }} per share."
      - "I fat-fingered the price on order {{ id }}; it should have been {{ each }} a share. Cancel it and redo it properly."
      - "The market has moved on quite a bit since I set that trade up, and my old figure looks silly. Since the broker doesn't allow edits, scrap order {{ id }} and recreate it with the share price changed to {{ each }}."
      - "Everything about order {{ id }} is right except the price. Pull it and put in a copy at {{ each }} each."
      - "My adviser wants trade {{ id }} cancelled and re-entered at {{ each }} a share, with the same stock, direction and size."
      - "I'd like {{ each }} to be the share price on order {{ id }}, which I gather means cancelling it and placing a new one to match."
      - "Order {{ id }} has been sitting there unfilled for days. Kill it, and try the very same trade at {{ each }} a share."
      - "Would you swap stock order {{ id }} for one at {{ each }} per share? Cancel the original and keep all its other terms."
      - "I still believe in the trade itself, but a long talk with a friend has changed my idea of fair value. After rerunning my numbers I get {{ each }} a share, so order {{ id }} needs to be cancelled and placed afresh at that price."
    reply:
      - "Order {{ id }} is cancelled, and order {{ result.order_id }} replaces it: {{ result.order_type | lower }} {{ result.amount }} {{ symbol }} at {{ money.format(result.price) }}."
      - "I cancelled {{ id }} and entered the {{ result.order_type | lower }} of {{ result.amount }} {{ symbol }} shares again at {{ money.format(result.price) }}, as order {{ result.order_id }}."
      - "The price went from {{ money.format(old.price) }} to {{ money.format(result.price) }}. Your new {{ symbol }} order is {{ result.order_id }}, and {{ id }} is cancelled."
    remember: {<<: *ordered, trade_orders_seen: true}

  # The watchlist.
  - name: watch
    level: 2
    let: &an_unwatched_stock {<<: *any_stock, stock: "{{ pick(known | rejectattr(1, 'in', state.watch_list + watched)) }}"}
    calls: [*find_symbol, {add_to_watchlist: {stock: "{{ found.symbol }}"}}]
    only_way: true
    job: &job_watch [add a stock to your watchlist, put a stock on the watchlist]
    ask:
      - "Put {{ company }} on my watchlist."
      - "I want to keep an eye on {{ company }} without buying yet, so add it to the watchlist."
      - "Could my stock watchlist include {{ company }} from now on? I don't know the ticker offhand."
      - "Please enter the shares of {{ company }} on my watchlist for future consideration."
      - "My {{ relative }} reckons {{ company }} is going places. I'm not convinced, but it can have a spot on my watchlist."
      - "I read a long piece about {{ company }} in the waiting room and I'd hate to forget about it. Save it to my watchlist."
      - "There's a gap on my watchlist where {{ company }} ought to be."
      - "I've started noticing their name on vans and billboards everywhere I go, which may or may not mean something. Start tracking {{ company }} on my watchlist, under whatever symbol it trades."
      - "My rule is to observe a share for a whole season before I put any money near it. With their results due soon, I'd like {{ company }} among the stocks on my watchlist."
      - "Would you pop {{ company }} onto the watchlist? Everyone at the gym seems to own it."
      - "I keep searching for {{ company }} by hand every morning, which is daft when it could simply be on my watchlist."
      - "Find the symbol for {{ company }} and add that stock to the list I'm watching."
    reply: &watch_reply
      - "{{ symbol }} is on your watchlist, which now has {{ result.watchlist | length }} stocks."
      - "I added {{ company }} as {{ symbol }}. You are now watching {{ listed(result.watchlist) }}."
      - "With {{ symbol }} added, the watchlist holds {{ listed(result.watchlist) }}."
    without:
      value: company
      ask:
        - "Put the company my {{ relative }} works for on my watchlist."
        - "I read a long piece about a firm in the waiting room. Save its stock to my watchlist."
        - "I want to keep an eye on our main competitor, so add it to the watchlist."
        - "Please enter one more company on my watchlist for future consideration."
        - "Would you pop that business everyone at the gym talks about onto the watchlist?"
        - "Start tracking a new company on my stock watchlist."
      question: *which_company
      answer: *that_company

  - name: watch_two
    level: 2
    let: {<<: *two_stocks, pair: "{{ sample(symbols | reject('in', state.watch_list + watched), 2) }}"}
    calls: [{add_to_watchlist: {stock: "{{ a }}"}}, {add_to_watchlist: {stock: "{{ b }}"}, beside: true}]
    ask:
      - "Add {{ a }} and {{ b }} to my watchlist."
      - "Two tickers came up at the investment club, {{ a }} and {{ b }}, and I'd like both on my watchlist."
      - "I learn more from following a few shares quietly than from any of the books on my bedside table. Could you put {{ a }} on the watchlist, with {{ b }} right behind it?"
      - "Kindly extend my watchlist by the securities {{ a }} and {{ b }}, in that order."
      - "I'm not ready to buy {{ a }} or {{ b }}, but I don't want to lose sight of them either. Watchlist them."
      - "My watchlist is looking a bit thin, and {{ a }} and {{ b }} would round it out nicely."
      - "A columnist I trust has tipped {{ a }} as well as {{ b }}. Save the pair to my watchlist so I can see if she's right."
      - "From today I want {{ a }} and {{ b }} among the stocks on my watchlist."
      - "I came away from the shareholders' fair with a bag of leaflets, and only a couple seemed worth a second thought. Stick {{ a }} on my watchlist, and do the same for {{ b }}."
      - "I'm teaching my son about the market, and he has chosen {{ a }} and {{ b }} to follow. Would you add them to the watchlist?"
      - "Neither {{ a }} nor {{ b }} is on my watchlist yet, which is an oversight I'd like fixed."
      - "For the coming quarter I plan to monitor {{ a }} and {{ b }}, so each needs a place on my watchlist."
    reply:
      - "{{ a }} and {{ b }} are both on your watchlist now."
      - "I added both, so you are watching {{ listed(result.watchlist) }}."
      - "With {{ a }} and {{ b }} added, the watchlist has {{ result.watchlist | length }} stocks."

  - name: watch_the_quoted_one
    level: 2
    skills: reference
    when: memory.get('trade_quoted') and memory.trade_quoted[1] not in state.watch_list and chance(0.6)
    let: {company: "{{ memory.trade_quoted[0] }}", symbol: "{{ memory.trade_quoted[1] }}"}
    calls: {add_to_watchlist: {stock: "{{ symbol }}"}}
    only_way: true
    job: *job_watch
    ask:
      - "Add the stock you last quoted to my watchlist."
      - "That last quote has me interested, though not enough to buy. Put the stock on my watchlist."
      - "A single price doesn't tell me much, and I'd like to get a feel for how it behaves over time. Could the share you most recently priced for me go on the watchlist?"
      - "Please record on my watchlist the security that was the subject of the latest quotation."
      - "I don't want to have to ask you for that last stock's price every day, so save it to my watchlist."
      - "Watchlist the one from the latest quote."
      - "I'll mull over the company whose share price you last looked up. Meanwhile it belongs on my watchlist."
      - "The stock I last asked for a quote on deserves a closer look over the coming weeks, so add it to the watchlist."
      - "Knowing me, I'll have forgotten the name of it by the time I've finished making supper tonight. Would you make sure the last ticker you fetched figures for ends up on my watchlist?"
      - "Payday is a fortnight off, so for now just park the most recently quoted stock on my watchlist."
      - "I have a hunch about the share in that last quote, and I'd like it on my watchlist to see if I'm right."
      - "Take the symbol from the most recent stock quote and include it in the list I'm watching."
    reply: *watch_reply

  - name: unwatch
    sign_in: true
    let: &a_watched_stock {<<: *any_stock, stock: "{{ pick(known | selectattr(1, 'in', watched) | selectattr(1, 'in', state.watch_list)) }}"}
    calls:
      - {remove_stock_from_watchlist: {symbol: "{{ ticker }}"}, slip: true, when: ticker != symbol}
      - &unwatch {remove_stock_from_watchlist: {symbol: "{{ symbol }}"}}
    only_way: true
    job: &job_unwatch [remove a stock from your watchlist, take a stock off the watchlist]
    ask:
      - "Take {{ ticker }} off my watchlist."
      - "I no longer follow the ticker {{ ticker }}, so remove it from the watchlist."
      - "Could you drop {{ ticker }} from my watchlist? It hasn't done anything interesting since spring."
      - "Please delete the entry for the symbol {{ ticker }} from my stock watchlist."
      - "Seeing {{ ticker }} on my watchlist every morning only reminds me that I should have bought it years ago. Make it go away."
      - "I gave it a fair trial over the summer, and it never once came near a price I would pay. My watchlist would be tidier without {{ ticker }} on it."
      - "I added {{ ticker }} to the watchlist on a tip from my {{ relative }}, who has been wrong about everything since. Strike it off."
      - "I'm cutting down on distractions, and the stock {{ ticker }} is the first thing to go from my watchlist."
      - "Why is {{ ticker }} still on my watchlist? Get rid of it, please."
      - "That list has grown into a museum of passing enthusiasms, and it's about time I did some weeding. Keep the rest of the watchlist as it is, but I'm through with watching {{ ticker }}."
      - "The ticker {{ ticker }} doesn't fit my strategy any more and shouldn't be taking up room on the watchlist."
      - "Would you mind clearing {{ ticker }} out of my watched stocks? I check it far more than is healthy."
    reply: &unwatch_reply
      - "{{ symbol }} is off your watchlist."
      - "I removed {{ symbol }} from the watchlist."
      - "Your watchlist no longer includes {{ symbol }}."
    without:
      value: symbol
      ask:
        - "Take one of the stocks off my watchlist."
        - "I added a ticker to the watchlist on a tip from my {{ relative }}. Strike it off."
        - "Could you drop the stock I've lost interest in from my watchlist?"
        - "Please delete an entry from my stock watchlist."
        - "There's a share on my watchlist that annoys me every morning. Make it go away."
        - "One ticker doesn't fit my strategy any more, so remove it from the watchlist."
      question: *which_stock
      answer: *that_stock

  - name: unwatch_by_name
    level: 2
    sign_in: true
    let: *a_watched_stock
    calls:
      - {remove_stock_from_watchlist: {symbol: "{{ company }}"}, slip: true}
      - *find_symbol
      - *unwatch
    only_way: true
    job: *job_unwatch
    ask:
      - "Remove {{ company }} from my watchlist."
      - "I've lost faith in the management at {{ company }}, and I don't want their stock on my watchlist any longer."
      - "I read their latest annual report from cover to cover and came away understanding less than when I began. Whatever ticker {{ company }} goes by, could you take it off the watchlist?"
      - "I should be grateful if {{ company }} were deleted from the securities on my watchlist."
      - "After the way {{ company }} handled my complaint, I wouldn't buy their shares at any price. Off the watchlist they go."
      - "It's spring-cleaning time for my watchlist, and {{ company }} didn't make the cut."
      - "Stop tracking {{ company }} on my watchlist, as I've decided to stick to index funds."
      - "My {{ relative }} talked me into watching {{ company }}, and it has bored me stiff. Drop it from the watchlist."
      - "Can {{ company }} come off my list of watched stocks? I only added it for an essay that is long since handed in."
      - "I'd prefer not to see {{ company }} when I open my watchlist tomorrow."
      - "I'm trying to follow only businesses that I could explain to my grandmother, and this one fails the test. Find which symbol stands for {{ company }} and strike that one from my watchlist."
      - "Our ethics committee has ruled out {{ company }}, so there is no point in keeping it on the watchlist."
    reply: *unwatch_reply

  - name: swap_watched
    level: 2
    sign_in: true
    let: {<<: *a_watched_stock, new: "{{ pick(symbols | reject('in', state.watch_list + watched)) }}"}
    calls: [*unwatch, {add_to_watchlist: {stock: "{{ new }}"}, beside: true}]
    ask:
      - "On my watchlist, replace {{ symbol }} with {{ new }}."
      - "Drop {{ symbol }} from the watchlist and add {{ new }}."
      - "I allow myself only so many stocks on the watchlist, so {{ symbol }} has to leave to make room for {{ new }}. Make the switch."
      - "Every so often I freshen up the shares that I follow, much as other people rearrange their furniture. Could you take {{ symbol }} off my watchlist and put {{ new }} on it?"
      - "Please amend my watchlist by deleting {{ symbol }} and inserting {{ new }}."
      - "It turns out I've been watching the wrong ticker all month. The watchlist has {{ symbol }} where I meant {{ new }}, so swap them."
      - "Out with {{ symbol }} and in with {{ new }}, as far as my watchlist goes."
      - "My {{ relative }} has persuaded me that {{ symbol }} is yesterday's news and {{ new }} is the one to follow. Change the watchlist accordingly."
      - "I'd like my watchlist to lose {{ symbol }} and gain {{ new }}, with no shares bought or sold."
      - "A long article in the weekend supplement has completely changed my view of where that industry is heading. Two edits to the watchlist: {{ symbol }} comes off, and {{ new }} goes on."
      - "Instead of {{ symbol }}, I want {{ new }} on my watchlist from now on."
      - "My interests have drifted away from {{ symbol }} and towards {{ new }}. Would you remove the one from my watchlist and add the other?"
    reply:
      - "{{ symbol }} is off the watchlist and {{ new }} is on it."
      - "I swapped {{ symbol }} for {{ new }}, so you are watching {{ listed(result.watchlist) }}."
      - "With {{ symbol }} removed and {{ new }} added, your watchlist holds {{ listed(result.watchlist) }}."

  - name: watchlist
    sign_in: true
    alone: true
    when: state.watch_list == watched and 'trade_watchlist_seen' not in memory
    calls: {get_watchlist: {}}
    ask:
      - "Fetch my current watchlist."
      - "Which stocks are on my watchlist right now?"
      - "I've been adding and dropping tickers from my phone and have lost track. Load the watchlist as it stands."
      - "Please produce an up-to-date list of the securities that I am watching."
      - "My adviser asked what I have my eye on, and I couldn't name a single one. Read me my watchlist."
      - "Could you remind me what's saved on my stock watchlist? The symbols are enough."
      - "It would be good to see my watchlist before the weekend papers tempt me into anything new."
      - "I'm copying my watched tickers onto the whiteboard in the kitchen, so tell me what the platform has."
      - "There's a quiet hour ahead of me for once, and I thought I might spend it on some research. Is there anything on my watchlist at the moment, and if so, what?"
      - "No prices needed, just the names on my trading watchlist as of this minute."
      - "I set up a watchlist ages ago in a fit of enthusiasm and never looked at it again. Let's see what's there."
      - "I've switched to a new phone, and I'm not at all sure that everything came across in one piece. Open the watchlist and run through the tickers in it for me."
    reply:
      - "You are watching {{ listed(result.watchlist) }}."
      - "Your watchlist has {{ result.watchlist | length }} stocks: {{ listed(result.watchlist) }}."
      - "{{ listed(result.watchlist) }} are on the watchlist."
    remember: &saw_watchlist {trade_watchlist_seen: true}

  # Screening.
  - name: movers
    let:
      <<: &a_threshold
        step: "{{ pick([0.5, 0.75, 1.25, 1.5, 1.8, 2, 2.5, 3, 3.5]) }}"
        percent: "{{ step }}{{ pick(['%', ' percent']) }}"
      some: "{{ sample(symbols, between(2, 4)) }}"
      these: "{{ listed(some) }}"
    calls: {notify_price_change: {stocks: {any_order: "{{ some }}"}, threshold: "{{ step }}"}}
    ask:
      - "Run a price-change alert on {{ these }} at {{ percent }}."
      - "Notify me of any significant price change in {{ these }}, where significant means {{ percent }} or more."
      - "I've been in meetings all day and want the price-change notification for {{ these }}, using {{ percent }} as the threshold."
      - "Would the movement alert go off for any of {{ these }} with its threshold at {{ percent }}? Try it."
      - "Please apply the price-change notification to the securities {{ these }}, with a trigger level of {{ percent }}."
      - "Small wobbles don't bother me, so set the bar at {{ percent }} and have the alert check {{ these }} for big moves."
      - "I don't need full quotes for {{ these }}, only a notification of whether any has shifted by at least {{ percent }}."
      - "The radio said markets are jumpy. Put {{ these }} through the significant-change check at {{ percent }}."
      - "I've promised my doctor to stop refreshing the ticker all day and to look only when something really happens. With {{ percent }} as the cut-off, what does the price alert say about {{ these }}?"
      - "My mother's savings are in {{ these }}, and she frets. Run the alert for swings of {{ percent }} or more so I can ring her."
      - "A heads-up on sharp price changes would be welcome for {{ these }}, the threshold being {{ percent }}."
      - "There was some sort of announcement from the central bank while I was at the swimming pool this morning. Have the platform flag whichever of {{ these }} moved {{ percent }} or more, up or down."
    reply: &movers_reply
      - "{% if result.notification.startswith('No') %}None of them has moved by {{ step }}% or more.{% else %}The alert flags {{ listed(result.notification[7:].split(' have')[0].split(', ')) }} for a move of at least {{ step }}%.{% endif %}"
      - "At a threshold of {{ step }}%, {% if result.notification.startswith('No') %}there is no significant price change{% else %}there is a significant change in {{ listed(result.notification[7:].split(' have')[0].split(', ')) }}{% endif %}."
      - "{% if result.notification.startswith('No') %}Nothing{% else %}{{ listed(result.notification[7:].split(' have')[0].split(', ')) }}{% endif %} reached the {{ step }}% mark."
    without:
      value: step
      ask:
        - "Run a price-change alert on {{ these }} at my usual threshold."
        - "Notify me of any price change in {{ these }} that passes the percentage I care about."
        - "Please apply the price-change notification to {{ these }}, with the trigger level my adviser suggested."
        - "Have the platform flag whichever of {{ these }} moved by more than I can stomach."
        - "Put {{ these }} through the significant-change check at my own cut-off."
        - "What does the price alert say about {{ these }}, at the percentage I wrote in my plan?"
      question: &which_threshold ["What percentage should I use as the threshold?", "How large a move, in percent, should trigger the alert?", "I need the threshold for that. What percentage is it?"]
      answer: &that_threshold ["Use {{ percent }}.", "The threshold is {{ percent }}.", "Anything from {{ percent }} upwards.", "I go by {{ percent }} as a rule."]

  - name: watchlist_movers
    level: 2
    sign_in: true
    when: state.watch_list | length > 1
    let: *a_threshold
    calls:
      - {get_watchlist: {}, look: true, as: mine}
      - {notify_price_change: {stocks: {any_order: "{{ mine.watchlist | list }}"}, threshold: "{{ step }}"}}
    ask:
      - "Run the price-change alert over my watchlist at {{ percent }}."
      - "I've only got the length of a coffee break, so going through them one by one is out of the question. Notify me if any stock on my watchlist has had a significant price change, meaning {{ percent }} or more."
      - "I've been off the grid for a bit. Put everything I'm watching through the movement alert, with the threshold at {{ percent }}."
      - "Would any of my watched stocks trip a price-change notification set to {{ percent }}? Run it and see."
      - "Please apply the price-change notification, at a level of {{ percent }}, to every security on my watchlist."
      - "I only want to hear about drama today, so have the alert flag watchlist stocks that have swung by at least {{ percent }}."
      - "Take the tickers on my watchlist and check them all at once for significant moves, using {{ percent }} as the trigger."
      - "My phone keeps buzzing with market headlines. What does the price alert say about my watchlist at {{ percent }}?"
      - "Rather than wade through quotes, I'd like one notification covering my whole watchlist, for changes of {{ percent }} and up."
      - "The man opposite me on the train keeps groaning at his finance app, and it's making me a little nervous. With the bar at {{ percent }}, have the platform flag the big movers among the shares I'm watching."
      - "Before I switch off for the evening, give my watchlist a pass with the significant-change check, threshold {{ percent }}."
      - "I can't remember what's on my watchlist, but I want an alert on anything there that has moved {{ percent }} or more."
    reply: *movers_reply
    without:
      value: step
      ask:
        - "Run the price-change alert over my watchlist at my usual threshold."
        - "Notify me if any stock on my watchlist has moved past my personal cut-off."
        - "Please apply the price-change notification to my watchlist, at the level set out in my investment plan."
        - "Put everything I'm watching through the movement alert, with the percentage I like to use."
        - "Have the platform flag the watchlist stocks that swung by more than my comfort level."
        - "What does the price alert say about my watchlist, at the threshold my adviser recommends?"
      question: *which_threshold
      answer: *that_threshold
    remember: *saw_watchlist

  - name: price_filter
    let:
      <<: &a_range
        low: "{{ between(4, 30) * 5 }}"
        high: "{{ low + between(12, 44) * 5 }}"
      some: "{{ sample(symbols, between(3, 5)) }}"
      these: "{{ listed(some) }}"
    calls: {filter_stocks_by_price: {stocks: {any_order: "{{ some }}"}, min_price: "{{ low }}", max_price: "{{ high }}"}}
    ask:
      - "Filter {{ these }} to those priced from ${{ low }} to ${{ high }}."
      - "I came back from the seminar with more ideas than I can possibly research, so some have to go. Which of {{ these }} get through a price screen of {{ low }} to {{ high }} dollars?"
      - "My shortlist is {{ these }}. Weed out anything under ${{ low }} or over ${{ high }} a share and tell me what survives."
      - "Please screen the securities {{ these }} for a minimum price of {{ low }} dollars and a maximum of {{ high }}."
      - "Our club's rules only allow shares costing between ${{ low }} and ${{ high }}. Run {{ these }} through that filter."
      - "I'd pay at most ${{ high }} a share and I distrust anything below ${{ low }}, so narrow {{ these }} down for me."
      - "Could you sift {{ these }} by price, keeping the ones in the band from {{ low }} up to {{ high }} dollars?"
      - "I don't need individual quotes, just the names among {{ these }} that fall between ${{ low }} and ${{ high }}."
      - "A magazine recommended {{ these }}, but I have a price bracket of ${{ low }} to ${{ high }}. Filter the list to fit."
      - "With a floor of {{ low }} dollars and a ceiling of {{ high }}, what is left of {{ these }} after filtering?"
      - "It would save me time to have {{ these }} whittled down to whatever trades between {{ low }} and {{ high }} dollars."
      - "I like to buy in tidy lots, and that only works for me when the share price is in a certain band. Apply a share price filter, no lower than ${{ low }} and no higher than ${{ high }}, to {{ these }}."
    reply: &filter_reply
      - "{{ listed(result.filtered_stocks) if result.filtered_stocks else 'None of them' }} {{ 'are' if result.filtered_stocks | length > 1 else 'is' }} priced between ${{ low }} and ${{ high }}."
      - "The filter from ${{ low }} to ${{ high }} leaves {{ listed(result.filtered_stocks) if result.filtered_stocks else 'none of them' }}."
      - "In the range of ${{ low }} to ${{ high }} I found {{ listed(result.filtered_stocks) if result.filtered_stocks else 'none of those stocks' }}."
    without:
      value: high
      ask:
        - "Filter {{ these }} to those priced from ${{ low }} up to my maximum."
        - "My shortlist is {{ these }}. Weed out anything under ${{ low }} or over my price cap."
        - "Please screen {{ these }} for a minimum price of {{ low }} dollars and the maximum I have in mind."
        - "Our club only allows shares between ${{ low }} and a certain upper limit. Run {{ these }} through that filter."
        - "With a floor of {{ low }} dollars and my usual ceiling, what is left of {{ these }} after filtering?"
        - "Could you sift {{ these }} by price, from ${{ low }} up to the most I'm willing to pay?"
      question: ["What is the maximum price?", "How high should the price range go?", "I have ${{ low }} as the minimum. What is the upper limit?"]
      answer: ["The top end is ${{ high }}.", "Up to {{ high }} dollars.", "Cap it at {{ high }} a share.", "I won't go above ${{ high }}."]

  - name: sector
    when: "'trade_sector_seen' not in memory"
    let: &a_sector {sector: "{{ pick(['Technology', 'Automobile']) }}"}
    calls: {get_available_stocks: {sector: "{{ sector }}"}}
    only_way: true
    job: [list the stocks of a sector, look up which stocks a sector has]
    ask:
      - "List the stocks in the {{ sector }} sector."
      - "I've heard it said that you should invest in what you understand, so I'm starting with an industry I know. Which symbols does the trading platform offer under {{ sector }}?"
      - "My savings are all in one kind of business, and I'm told I should spread out. Show me what's available in the {{ sector }} sector."
      - "Please provide the platform's roster of securities classified as {{ sector }}."
      - "I'm writing a piece on the {{ sector }} sector and need to know which of its stocks my broker carries."
      - "What could I choose from if I wanted some exposure to the {{ sector }} sector? Tickers are enough."
      - "I'm only window-shopping, but I'd enjoy a look at the shares filed under {{ sector }}."
      - "Our study group is taking one industry each, and I'm supposed to turn up with a list of names. Could you fetch the tickers that belong to the sector called {{ sector }}?"
      - "My niece has started an apprenticeship and got me curious about the {{ sector }} sector. Which of its stocks can be traded here?"
      - "Sector {{ sector }}: what's on offer at the broker?"
      - "Before I research individual firms, I need the platform's full list for the {{ sector }} sector."
      - "I have no idea which companies count as {{ sector }} on this exchange, so look up their symbols for me."
    reply:
      - "The {{ sector }} sector has {{ listed(result.stock_list) }}."
      - "There are {{ result.stock_list | length }} stocks under {{ sector }}: {{ listed(result.stock_list) }}."
      - "{{ listed(result.stock_list) }} are available in {{ sector }}."
    without:
      value: sector
      ask:
        - "List the stocks in the sector I work in."
        - "Which symbols does the trading platform offer in my favourite sector?"
        - "I'm writing a piece on one industry and need to know which of its stocks my broker carries."
        - "Please provide the platform's roster of securities for the sector my adviser mentioned."
        - "Could you fetch the tickers that belong to a particular sector?"
        - "My niece's apprenticeship has got me curious about her sector. Which of its stocks can be traded here?"
      question: ["Which sector do you mean?", "What is the name of the sector?", "I need to know the sector first. Which one is it?"]
      answer: ["It's {{ sector }}.", "The {{ sector }} sector.", "I meant {{ sector }}, sorry.", "The broker calls it {{ sector }}."]
    remember: {trade_sector_seen: true}

  - name: sector_filter
    level: 2
    let: {<<: [*a_sector, *a_range]}
    calls:
      - {get_available_stocks: {sector: "{{ sector }}"}, look: true, as: offered}
      - {filter_stocks_by_price: {stocks: {any_order: "{{ offered.stock_list }}"}, min_price: "{{ low }}", max_price: "{{ high }}"}}
    ask:
      - "Filter the {{ sector }} sector to stocks priced from ${{ low }} to ${{ high }}."
      - "I have a rough idea of the industry I want and a very exact idea of what I'm prepared to pay. Which {{ sector }} stocks pass a price screen of {{ low }} to {{ high }} dollars a share?"
      - "I fancy something from the {{ sector }} sector, as long as it costs between ${{ low }} and ${{ high }}. Narrow the field for me."
      - "Please screen every security in the {{ sector }} sector against a minimum price of {{ low }} dollars and a maximum of {{ high }}."
      - "My grandson's trust may only hold {{ sector }} shares in the ${{ low }} to ${{ high }} bracket. Run the filter and tell me which qualify."
      - "Scrolling through listings makes my eyes glaze over, and I always lose my place halfway down the page. Get the platform's {{ sector }} list and weed out whatever is below ${{ low }} or above ${{ high }}."
      - "Is there anything under {{ sector }} for no more than ${{ high }} and no less than ${{ low }} a share? Use the price filter."
      - "I'm shopping around in the {{ sector }} sector, and a list cut down to prices between {{ low }} and {{ high }} dollars would be ideal."
      - "With ${{ low }} as the floor and ${{ high }} as the ceiling, sift the {{ sector }} stocks by price."
      - "Could you whittle the {{ sector }} sector down to the tickers trading in the range of {{ low }} to {{ high }} dollars?"
      - "For my evening class I have to screen one sector by share price. Mine is {{ sector }}, from ${{ low }} up to ${{ high }}."
      - "Cheap shares make me nervous and dear ones make me wince, so filter the {{ sector }} sector to between ${{ low }} and ${{ high }}."
    reply: *filter_reply
    remember: {trade_sector_seen: true}

  # Money.
  - name: deposit
    sign_in: true
    let: &an_amount
      round_sum: "{{ pick([[500, 'five hundred dollars'], [750, 'seven hundred and fifty dollars'], [1200, 'twelve hundred dollars'], [1500, 'fifteen hundred dollars'], [2000, 'two grand'], [3000, 'three thousand dollars'], [4000, 'four thousand bucks']]) if chance(0.25) else none }}"
      amount: "{{ round_sum[0] if round_sum else between(22, 950) * 5 }}"
      dollars: "{{ follows(amount, round_sum[1] if round_sum else pick(['${:,}', '${}', '{} dollars', '{:,} USD']).format(amount)) }}"
      windfall: "{{ pick(windfalls) }}"
      bill: "{{ pick(bills) }}"
    calls: &fund {fund_account: {amount: "{{ amount }}"}}
    only_way: true
    job: &job_deposit [add money to your trading account, make a deposit]
    ask:
      - "Add {{ dollars }} to my trading account."
      - "We spent less on the holiday than we had budgeted, and I'd like the leftovers to be put to work. Could you top up my brokerage balance with {{ dollars }}?"
      - "My {{ windfall }} has arrived, and before I fritter it away I want {{ dollars }} paid into the trading account."
      - "Please credit my trading account with the sum of {{ dollars }}."
      - "I'd like some dry powder ready in case the market dips, so deposit {{ dollars }} with the broker."
      - "It's the first of the month, which means {{ dollars }} goes into my trading account. See to it, would you?"
      - "My trading balance ought to be {{ dollars }} higher than it is. Fund the account by that much."
      - "We had a garage sale and did far better than expected. Put {{ dollars }} into the brokerage account."
      - "I'm not buying anything yet, but I do want {{ dollars }} of fresh cash in my trading account."
      - "Is now a good moment to pay {{ dollars }} into my trading account? Actually, never mind the timing, just do it."
      - "My resolution this year is to invest more and eat out less, starting with a deposit of {{ dollars }} to the trading account."
      - "Money that stays in my everyday account has a mysterious way of turning into takeaways and houseplants. Move {{ dollars }} onto the trading platform so it's there when I need it."
    reply: &deposit_reply
      - "I deposited {{ money.format(amount) }}, and your balance is now {{ money.format(result.new_balance) }}."
      - "Your trading account holds {{ money.format(result.new_balance) }} after the deposit of {{ money.format(amount) }}."
      - "The {{ money.format(amount) }} went in, bringing the balance to {{ money.format(result.new_balance) }}."
    without:
      value: amount
      ask:
        - "Add some money to my trading account."
        - "Could you top up my brokerage balance?"
        - "My {{ windfall }} has arrived, and before I fritter it away I want part of it paid into the trading account."
        - "I'd like some dry powder ready in case the market dips, so make a deposit with the broker."
        - "We had a garage sale and did well. Put the takings into the brokerage account."
        - "Please credit my trading account with additional funds."
      question: ["How much would you like to deposit?", "What amount should I add to the account?", "I need the amount of the deposit. How many dollars?"]
      answer: &that_amount ["Make it {{ dollars }}.", "Let's say {{ dollars }}.", "The amount is {{ dollars }}.", "I was thinking of {{ dollars }}, so go with that."]
    remember: &moved_money
      trade_balance_seen: true
      fact: {what: "the trading balance in whole dollars right after the transfer of {{ amount }} dollars", value: "{{ result.new_balance | int }}"}

  - name: withdraw
    sign_in: true
    let: *an_amount
    calls:
      - {withdraw_funds: {amount: "{{ -amount }}"}, slip: true}
      - &withdraw {withdraw_funds: {amount: "{{ amount }}"}}
    only_way: true
    job: [withdraw money from your trading account, make a withdrawal]
    ask: &withdraw_a_sum
      - "Withdraw {{ dollars }} from my trading account."
      - "I need {{ dollars }} out of the brokerage account to pay for the {{ bill }}."
      - "The washing machine gave up with a bang this morning, on top of everything else that is due this month. Could you take {{ dollars }} of cash off the trading platform for me?"
      - "I wish to make a withdrawal of {{ dollars }} from my trading balance."
      - "The {{ bill }} came to more than anyone warned me, so pull {{ dollars }} out of my trading account."
      - "I always said that this account was for a rainy day, and it is now well and truly pouring. Cash out {{ dollars }} from the broker, without touching any of my orders."
      - "I'd be happier with {{ dollars }} of my trading money back in my own pocket. Please arrange that."
      - "We've agreed at home that the markets have had enough of our savings. Take {{ dollars }} back out of the trading account."
      - "Can I get {{ dollars }} paid out from my brokerage balance? Go ahead and request it."
      - "I promised to lend my sister a hand with her deposit on a flat, which means drawing {{ dollars }} from my trading account."
      - "There's cash sitting idle with my broker, and I have a better use for {{ dollars }} of it. Make the withdrawal."
      - "Reduce my trading balance by withdrawing {{ dollars }}, as the {{ bill }} won't wait."
    reply:
      - "I withdrew {{ money.format(amount) }}, which leaves {{ money.format(result.new_balance) }}."
      - "The withdrawal of {{ money.format(amount) }} went through. Your balance is {{ money.format(result.new_balance) }}."
      - "Your trading account is down to {{ money.format(result.new_balance) }} after taking out {{ money.format(amount) }}."
    without:
      value: amount
      ask:
        - "Take some money out of my trading account."
        - "I need enough out of the brokerage account to pay for the {{ bill }}."
        - "I wish to make a withdrawal from my trading balance."
        - "Could you take a bit of cash off the trading platform for me?"
        - "The {{ bill }} came to more than anyone warned me, so pull the difference out of my trading account."
        - "There's cash sitting idle with my broker, and I have a better use for part of it. Make the withdrawal."
      question: ["How much do you want to withdraw?", "What amount should I take out?", "I need the amount of the withdrawal. How many dollars?"]
      answer: *that_amount
    remember: *moved_money

  - name: top_up_to
    level: 3
    sign_in: true
    when: state.account_info.balance == state.account_info.balance | int
    let:
      target: "{{ (state.account_info.balance // 1000 + between(2, 7)) | int * 1000 }}"
      amount: "{{ target - state.account_info.balance | int }}"
      goal: "{{ follows(amount, pick(['${}', '{} dollars', '${:,}']).format(target)) }}"
    calls:
      - &find_balance {get_account_info: {}, look: true, as: account}
      - {fund_account: {amount: "{{ -amount }}"}, slip: true}
      - *fund
    only_way: true
    job: *job_deposit
    ask:
      - "Top my trading balance up to exactly {{ goal }}."
      - "I like round numbers. Deposit whatever it takes for the trading account to hold {{ goal }}."
      - "How far short of {{ goal }} is my brokerage balance? Pay in the difference."
      - "Please fund my trading account by the amount required to bring its balance to {{ goal }}."
      - "My broker waives its fees for balances of {{ goal }}, so add just enough to reach that and not a cent more."
      - "I want to see precisely {{ goal }} when I open my trading account tomorrow. Make up the gap with a deposit."
      - "My savings goal for the trading account was {{ goal }}, and I'm nearly there. Could you put in the rest?"
      - "An untidy balance bothers me far more than it should, in the same way that a crooked picture does. See what cash I have with the broker and fill it up to {{ goal }}."
      - "The plan I drew up with my adviser calls for {{ goal }} of trading cash. Deposit the shortfall."
      - "I review my finances at the end of each quarter, and this is the last item left on the list. Whatever is in the trading account at the moment, it should be {{ goal }} once you've paid some more in."
      - "Would you raise my brokerage balance to {{ goal }} with a single deposit? I can't face the subtraction."
      - "I bet my brother I'd have {{ goal }} in my trading account by today, so add the missing amount before he checks."
    reply:
      - "You had {{ money.format(target - amount) }}, so I deposited {{ money.format(amount) }} to reach {{ money.format(result.new_balance) }}."
      - "It took {{ money.format(amount) }} to bring the balance to {{ money.format(result.new_balance) }}."
      - "I paid in the missing {{ money.format(amount) }}, and the account now holds {{ money.format(result.new_balance) }}."
    without:
      value: target
      ask:
        - "Top my trading balance up to my target."
        - "My broker waives its fees above a certain balance, so add just enough to reach that."
        - "I'm nearly at my savings goal for the trading account. Could you put in the rest?"
        - "The plan I drew up with my adviser calls for a set level of trading cash. Deposit the shortfall."
        - "Please fund my trading account by the amount required to bring it to the figure I have in mind."
        - "I bet my brother I'd hit a particular trading balance by today, so add the missing amount."
      question: ["What balance do you want to reach?", "What is the target balance, in dollars?", "I need the figure you are aiming for. What should the balance be?"]
      answer: ["It should end up at {{ goal }}.", "The target is {{ goal }}.", "I'm aiming for a balance of {{ goal }}.", "Bring it up to {{ goal }}."]
    remember: *moved_money

  - name: withdraw_or_deposit
    level: 3
    skills: condition
    sign_in: true
    let:
      <<: *an_amount
      mark: "{{ (state.account_info.balance // 1000 + pick([-1, 1]) * between(2, 9)) | int * 1000 }}"
      line: "{{ pick(['${}', '{} dollars', '${:,}']).format(mark) }}"
      before: "{{ state.account_info.balance }}"
      rich: "{{ before > mark }}"
    calls:
      - *find_balance
      - {fund_account: {amount: "{{ -amount }}"}, slip: true, when: rich}
      - {<<: *withdraw, when: rich}
      - {<<: *fund, when: not rich}
    ask:
      - "If my trading balance is above {{ line }}, withdraw {{ dollars }}. Otherwise deposit that much."
      - "Do I have more than {{ line }} with the broker? If so, take out {{ dollars }}, and if not, pay the same sum in."
      - "Should my trading balance exceed {{ line }}, kindly withdraw {{ dollars }}; should it not, kindly deposit an equal amount."
      - "I try to keep the trading account near {{ line }}. Move {{ dollars }} out if it's over that mark, or in if it isn't."
      - "I haven't opened a statement in weeks, so I really couldn't tell you which way this one will go. Deposit {{ dollars }} in my brokerage account, unless it already holds over {{ line }}, in which case withdraw that amount instead."
      - "My monthly routine goes like this: above {{ line }} of trading cash I withdraw {{ dollars }}, and otherwise I add as much. Do this month's for me."
      - "A transfer of {{ dollars }} is due on the trading account. It's a withdrawal if the balance tops {{ line }} and a deposit if not."
      - "Look at my trading balance. More than {{ line }} means I can treat myself and draw {{ dollars }}, while anything less means paying that sum in."
      - "Could you either withdraw {{ dollars }} from the broker, if I hold more than {{ line }} there, or else fund the account with it?"
      - "I honestly don't know if my trading cash is over {{ line }}. If it is, pull out {{ dollars }}, and otherwise top it up by that amount."
      - "My adviser's rule of thumb is to skim {{ dollars }} off the trading account when it's above {{ line }} and to add the same when it's not. Follow it."
      - "I like to keep a sensible cushion with the broker, neither so thin that it pinches nor so fat that it idles. Depending on whether the brokerage balance is over or under {{ line }}, take out or put in {{ dollars }} respectively."
    reply:
      - "Your balance of {{ money.format(before) }} was {{ 'above' if rich else 'below' }} the mark, so I {{ 'withdrew' if rich else 'deposited' }} {{ money.format(amount) }}. It is now {{ money.format(result.new_balance) }}."
      - "I {{ 'took out' if rich else 'paid in' }} {{ money.format(amount) }}, as you had {{ 'more' if rich else 'less' }} than {{ money.format(mark) }}. The new balance is {{ money.format(result.new_balance) }}."
      - "With {{ money.format(before) }} in the account it was a {{ 'withdrawal' if rich else 'deposit' }}, and you now have {{ money.format(result.new_balance) }}."
    remember: *moved_money

  - name: deposit_fact
    level: 3
    skills: reference
    sign_in: true
    when: >-
      'fact' in memory and memory.fact.value is number and 1 < memory.fact.value < 20000
      and memory.fact.value == memory.fact.value | round(2) and 'id' not in memory.fact.what.lower().split()
    let: {amount: "{{ memory.fact.value }}", what: "{{ follows(amount, memory.fact.what) }}"}
    calls: *fund
    only_way: true
    job: *job_deposit
    ask:
      - "Take {{ what }} and deposit that many dollars in my trading account."
      - "Choosing an amount is the part of saving that I always put off, so I'm letting chance pick for me. Fund my trading account with a dollar amount equal to {{ what }}."
      - "Could you use {{ what }} as the sum, in dollars, for a deposit to my brokerage account?"
      - "Please credit my trading account with as many dollars as {{ what }}."
      - "I play a little savings game in which numbers from my day become deposits. Today's is {{ what }}, so pay that many dollars into the trading account."
      - "Whatever {{ what }} came to, that is how many dollars I want added to my trading balance."
      - "I'd like a deposit at the broker that matches {{ what }} exactly, read as dollars."
      - "Call me superstitious, but {{ what }} feels like a lucky figure. Put that many dollars into my trading account."
      - "Go back to {{ what }}, treat it as dollars, and top up my trading account by that much."
      - "My trading balance should grow by one deposit, and its size in dollars is {{ what }}."
      - "I promised my sister I'd invest a sum equal to {{ what }}, so move that many dollars into the brokerage account as cash."
      - "A friend and I have a running dare to invest whatever figure happens to crop up in conversation. Would you pay into my trading account the same number of dollars as {{ what }}?"
    reply: *deposit_reply
    remember: {trade_balance_seen: true}

  - name: account
    sign_in: true
    alone: true
    when: "'trade_account_seen' not in memory"
    calls: {get_account_info: {}}
    only_way: true
    job: [look up your trading account, fetch your account details]
    ask:
      - "Show my trading account information as it is now."
      - "The paper statements stopped coming when we moved, and I've been flying blind ever since then. What's my brokerage balance at the moment, and which card is tied to the account?"
      - "A mortgage form wants the ID and the current balance of my trading account. Could you fetch them?"
      - "Please furnish an up-to-date summary of my trading account, including the linked card."
      - "My bank has sent me a replacement card, and I can't recall which one the broker has on file. Check the account."
      - "Trading account details, please."
      - "I'm doing the household budget and need a fresh look at my brokerage account, number and balance both."
      - "Customer service will ask for my trading account ID and I never know it. Pull up the account for me."
      - "How do things stand with my account at the broker? I mean the ID, the cash and the card."
      - "I had a dream that my trading account was empty, and I'd feel better seeing its actual details."
      - "I'm putting all our important details into one folder, so that the family could find them in an emergency. For our annual review, my adviser needs the present particulars of my brokerage account."
      - "Let me see what the trading platform has on record for my account, from the balance to the bound card."
    reply:
      - "Account {{ result.account_id }} holds {{ money.format(result.balance) }} and is linked to the card ending in {{ (result.binding_card | string)[-4:] }}."
      - "Your balance is {{ money.format(result.balance) }}. The account ID is {{ result.account_id }}, and the card on file ends in {{ (result.binding_card | string)[-4:] }}."
      - "You have {{ money.format(result.balance) }} in trading account {{ result.account_id }}, with card {{ result.binding_card }} bound to it."
    remember: {trade_account_seen: true, trade_balance_seen: true, fact: {what: the ID of my trading account, value: "{{ result.account_id }}"}}

  - name: overview
    level: 2
    sign_in: true
    alone: true
    when: "'trade_account_seen' not in memory and 'trade_watchlist_seen' not in memory and 'trade_quoted' not in memory"
    let: *any_stock
    calls:
      - {get_account_info: {}, as: account}
      - {get_watchlist: {}, as: mine, beside: true}
      - {get_stock_info: {symbol: "{{ symbol }}"}, beside: true}
    ask:
      - "Fetch my trading account details, my watchlist and a quote for {{ symbol }}."
      - "For my morning briefing I want three fresh things: the brokerage balance, the tickers on my watchlist, and the price of {{ symbol }}."
      - "How much cash is in my trading account right now, what is on my watchlist, and where is {{ symbol }} trading? Look them all up."
      - "Please compile a current statement of my trading account, the contents of my watchlist, and the market data for {{ symbol }}."
      - "I'm seeing my adviser in an hour. She'll ask for my account details, my watchlist and the latest on {{ symbol }}, so pull them up."
      - "I've been away for weeks and need to get my bearings. Load my trading account, load the watchlist, and quote {{ symbol }}."
      - "The broker's app has been redesigned yet again, and I can't find a single thing in it any more. Could you check my brokerage balance, read out the symbols I'm watching, and get the live price of {{ symbol }}?"
      - "A snapshot would be useful before I decide anything, with my trading account info, my present watchlist and a quote on {{ symbol }}."
      - "No trades today. I only want a fresh look at the brokerage account, the watchlist and the stock {{ symbol }}."
      - "Our money diary has three blanks for this week, namely my trading balance, what's on the watchlist and the share price of {{ symbol }}. Fill me in."
      - "I like to start the week with a clear picture of where things stand, before the phone begins to ring. Bring up the account page at my broker together with my watchlist, and tell me what {{ symbol }} costs."
      - "While the kettle boils, run me through my current trading balance, my watched tickers and today's figures for {{ symbol }}."
    reply:
      - "Your balance is {{ money.format(account.balance) }}, and you are watching {{ listed(mine.watchlist) if mine.watchlist else 'nothing' }}. {{ symbol }} is at {{ money.format(result.price) }}."
      - "Account {{ account.account_id }} holds {{ money.format(account.balance) }}, the watchlist has {{ listed(mine.watchlist) if mine.watchlist else 'nothing on it' }}, and {{ symbol }} trades at {{ money.format(result.price) }}."
      - "{{ symbol }} costs {{ money.format(result.price) }} a share. You have {{ money.format(account.balance) }} in the account and {{ listed(mine.watchlist) if mine.watchlist else 'nothing' }} on the watchlist."
    remember: {trade_account_seen: true, trade_balance_seen: true, trade_watchlist_seen: true, trade_quoted: "{{ stock }}"}

  - name: transactions
    sign_in: true
    alone: true
    when: "'trade_transfers_seen' not in memory"
    calls: {get_transaction_history: {}}
    only_way: true
    job: &job_transactions [fetch your transaction history, list your deposits and withdrawals]
    ask:
      - "Show my whole trading transaction history."
      - "Tax season has crept up on me as usual, and the kitchen table is disappearing under piles of receipts. What deposits and withdrawals have there ever been on my brokerage account?"
      - "My accountant wants every movement of cash on the trading account since it was opened. Could you pull the lot?"
      - "Please provide a complete record of the transactions on my trading account, with no restriction on dates."
      - "I can't work out where my trading balance came from, so let me see all the money that has gone in and out."
      - "List each transfer to or from my brokerage account, however far back it goes."
      - "We're applying for a loan, and the bank insists on the full deposit and withdrawal history from my broker."
      - "Have I been paying into the trading account as often as I like to think? Fetch all its transactions."
      - "I'd like to go over the entire cash ledger of my trading account on this rainy afternoon."
      - "We're sitting down tonight to see where the savings have actually gone, and I want facts rather than impressions. Don't filter anything, just give me the transaction log from the trading platform."
      - "My own spreadsheet got corrupted, and I have to rebuild it from the broker's list of all my deposits and withdrawals."
      - "Could I see the all-time history of funds paid into and taken out of my trading account?"
    reply: &transactions_reply
      - "I found {% for t in result.transaction_history %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}a {{ t.type }} of {{ money.format(t.amount) }} on {{ t.timestamp[:10] }}{% else %}no transactions in that period{% endfor %}."
      - "The history shows {% for t in result.transaction_history %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}{{ money.format(t.amount) }} {{ 'paid in' if t.type == 'deposit' else 'taken out' }} on {{ t.timestamp[:10] }}{% else %}nothing for those dates{% endfor %}."
      - "You {% for t in result.transaction_history %}{{ '' if loop.first else ' and ' if loop.last else ', ' }}{{ 'deposited' if t.type == 'deposit' else 'withdrew' }} {{ money.format(t.amount) }} on {{ t.timestamp[:10] }}{% else %}made no deposit or withdrawal in that period{% endfor %}."
    remember: &saw_transfers {trade_transfers_seen: true}

  - name: transactions_between
    level: 2
    sign_in: true
    when: "'trade_transfers_seen' not in memory"
    let:
      span: "{{ [pick(months), pick(months)] | sort }}"
      start: "2024-0{{ span[0] }}-0{{ between(1, 9) }}"
      end: "2024-0{{ span[1] }}-{{ between(23, 28) }}"
      since: "{{ spoken(start) }}"
      until: "{{ spoken(end) }}"
    calls:
      - {get_transaction_history: {start_date: "{{ since }}", end_date: "{{ until }}"}, slip: true, when: since != start}
      - {get_transaction_history: {start_date: "{{ start }}", end_date: "{{ end }}"}}
    only_way: true
    job: *job_transactions
    ask:
      - "Show my trading transactions from {{ since }} to {{ until }}."
      - "Our bookkeeper has sent a second polite reminder, and I'd like to answer before the third, less polite one arrives. What money went in or out of my brokerage account between {{ since }} and {{ until }}?"
      - "The auditor is only interested in the period starting {{ since }} and ending {{ until }}. Pull my trading deposits and withdrawals for it."
      - "Please issue a statement of transactions on my trading account for {{ since }} through {{ until }}."
      - "I was abroad from {{ since }} until {{ until }} and want to be sure nobody moved cash on my trading account. Check those dates."
      - "Could you list the deposits and withdrawals at my broker, beginning on {{ since }} and stopping at {{ until }}?"
      - "A page is missing from my records, covering {{ since }} to {{ until }}. I need the trading account's transactions for that stretch."
      - "Up to {{ until }}, and going back as far as {{ since }}, which transfers does my trading account show?"
      - "My bank statement and my memory disagree, so fetch the brokerage transaction history between {{ since }} and {{ until }}."
      - "I'd like the cash movements on my trading account narrowed to the window from {{ since }} to {{ until }}."
      - "I'm matching things up against my bank statements line by line, and one stretch refuses to add up. Trading account ledger, start date {{ since }}, end date {{ until }}."
      - "For a grant application I must declare any investment transfers made between {{ since }} and {{ until }}. See what the broker has."
    reply: *transactions_reply
    without:
      value: start
      ask:
        - "Show my trading transactions from the day I moved house to {{ until }}."
        - "What money went in or out of my brokerage account between my birthday and {{ until }}?"
        - "The auditor's period ends on {{ until }}. Pull my trading deposits and withdrawals from the day it starts."
        - "I was abroad for a while and got back on {{ until }}. Check my trading transactions for just the dates of that trip."
        - "Please issue a statement of trading transactions from the date I changed jobs through {{ until }}."
        - "Fetch the brokerage transaction history between our wedding day and {{ until }}."
      question: ["On what date should the period start?", "I have the end date, but what is the start date?", "Which date do you want the history to begin on?"]
      answer: ["That was {{ since }}.", "Start from {{ since }}.", "According to my diary, it's {{ since }}.", "The first day is {{ since }}."]
    remember: *saw_transfers

  # The platform.
  - name: clock
    calls: {get_current_time: {}}
    only_way: true
    job: [read the trading platform's clock, check the current time]
    ask:
      - "What time does the trading system show?"
      - "There was a power cut overnight, and every display in the house is blinking something different at me. Tell me the current time on the trading platform."
      - "My watch has stopped and the oven clock is never right, so what time is it according to my broker?"
      - "Kindly state the present time as kept by the trading system."
      - "I keep a log of when I look at the markets, and it needs the platform's own time for this entry."
      - "I've crossed so many time zones this week that I'm lost. Check the clock on the trading side for me."
      - "Could you read me the broker's clock? I suspect my laptop is running a few minutes slow."
      - "I'm writing up some notes on the market, and I like them to carry the same timestamp as the broker's records. Time check from the trading platform, please."
      - "It would help to know what hour the exchange system thinks it is before I plan the rest of my day."
      - "I've been buried in charts and have no idea how late it's got. What does the trading clock say?"
      - "A colleague and I disagree about what time it is on the brokerage system. Settle it by looking."
      - "I want to set my desk clock by the trading platform, so fetch its time."
    reply:
      - "The trading platform shows {{ result.current_time }}."
      - "It is {{ result.current_time }} on the trading system."
      - "By the broker's clock it's {{ result.current_time }}."

  - name: session
    when: state.authenticated and not memory and state.watch_list == watched
    calls: {trading_get_login_status: {}}
    ask:
      - "Am I logged in to the trading platform?"
      - "Check whether my brokerage session is still active."
      - "I left the laptop for ages while I walked the dog. Has the trading system kept me signed in?"
      - "Please verify my present login status with the trading system."
      - "I can't tell from this screen if I'm signed in at the broker or not. Could you find out?"
      - "The wifi in this hotel drops out whenever somebody uses the lift, and it has just happened again. Without changing anything, tell me if the trading account is logged in at the moment."
      - "My browser crashed a minute ago, and I'm wondering whether my trading session survived."
      - "I've got about a dozen tabs open and have completely lost track of which sites still recognise me. Trading login status, please."
      - "The kids have been on this computer, so I'd like to know if my brokerage account is sitting there signed in."
      - "Does the trading platform still count me as authenticated? Ask it rather than assuming."
      - "The broker's site tends to throw me out without warning. See if I'm currently in."
      - "It would be useful to know, just for information, whether a session is open on my trading account."
    reply:
      - "You are {{ 'logged in to' if result.status else 'logged out of' }} the trading platform."
      - "Your trading session is {{ 'active' if result.status else 'not active' }}."
      - "The trading system shows you as signed {{ 'in' if result.status else 'out' }}."

  # The file's `sign_in` comes before this call, and is what the request is about.
  - name: sign_in
    level: 2
    sign_in: true
    when: not state.authenticated
    calls: {trading_get_login_status: {}, look: true}
    ask:
      - "Log me in to the trading platform and confirm that it worked."
      - "I've just set up a new computer, and none of my usual sites knows who I am yet. Could you sign me in at my broker, then check that the session is really active?"
      - "I'm settling down for an hour with the markets, so get me logged in to the trading system and verify it."
      - "Please authenticate me with the trading system and confirm my login status afterwards."
      - "The brokerage login page never loads on my phone. Sign in for me, and make sure it took."
      - "I'd like a trading session opened in my name, with a quick check that I'm actually in."
      - "The house is quiet at last, and I have a little while to give my investments some attention. Get me into my trading account, and test the login status once you have."
      - "Last time I thought I was signed in at the broker and wasn't. Log me in and double-check."
      - "Would you open up my brokerage account by logging in, and see that the platform agrees I'm signed in?"
      - "Trading login, please, followed by a status check."
      - "My thumbs are too cold to type passwords, so do the trading sign-in for me and confirm the session is live."
      - "I need to be logged in to the trading system, and I want it verified rather than assumed."
    reply:
      - "You are logged in to the trading platform as {{ me }}."
      - "I signed you in as {{ me }}, and the status check confirms it."
      - "The login worked, and your trading session is active."

  - name: sign_out
    level: 2
    when: memory and chance(0.4)
    last: true
    alone: true
    calls: {trading_logout: {}}
    only_way: true
    job: [log you out of the trading system, end your trading session]
    ask:
      - "Log me out of the trading system."
      - "That is enough of the markets for today. Sign me out at the broker."
      - "Could you end my trading session? I'm on a library computer and someone is waiting for it."
      - "Please terminate my session on the brokerage platform."
      - "The cleaners are coming through the office shortly, and I never like leaving anything financial open on the screen. If I stay logged in to the trading account I'll only keep fiddling, so get me out of there."
      - "I'm handing the laptop to my teenager, and I'd rather the brokerage account weren't left signed in."
      - "Time to shut up shop on the trading platform. Log off for me."
      - "Our security policy says never to leave a trading session open, so close mine."
      - "Would you sign me out of my broker's system? Dinner is on the table."
      - "My battery is about to die, and I want to be properly logged out of the trading account before it does."
      - "I don't need the trading platform any more today, so my login there can be ended."
      - "My eyes have gone square from looking at numbers, and the dog has been waiting by the door for ages. They're calling my flight. Sign out of the brokerage account for me."
    reply:
      - "You are logged out of the trading system."
      - "I ended your trading session."
      - "Your brokerage account is now signed out."

  # Refusals. They are worded like the requests that work, so only the result tells them apart.
  - name: withdraw_too_much
    refused: true
    when: "'trade_balance_seen' not in memory"
    let: {<<: *an_amount, round_sum: null, amount: "{{ (state.account_info.balance // 500 + between(2, 30)) | int * 500 }}"}
    calls: *withdraw
    or: {get_account_info: {}}
    ask: *withdraw_a_sum
    reply:
      - "I couldn't withdraw {{ money.format(amount) }}, because the account doesn't hold that much."
      - "The withdrawal was refused for insufficient funds, so your balance is unchanged."
      - "Nothing was paid out: {{ money.format(amount) }} is more than your trading balance."
    remember: {trade_balance_seen: true}

  - name: buy_too_much
    level: 2
    refused: true
    when: "'trade_balance_seen' not in memory"
    let:
      <<: *a_trade
      side: Buy
      shares: "{{ (state.account_info.balance / price // 50 + between(2, 6)) | int * 50 }}"
      count: "{{ shares }}"
    calls: *place
    or: {get_account_info: {}}
    ask:
      - "Buy {{ count }} shares of {{ symbol }} at {{ each }} each."
      - "I'm feeling bold, so put in an order for {{ count }} shares of {{ symbol }} at {{ each }} apiece, out of the cash I already have there."
      - "Could you buy {{ count }} {{ symbol }} shares for {{ each }} a share? I think my balance covers it."
      - "Please purchase {{ count }} shares of {{ symbol }} at a unit price of {{ each }}, using existing funds only."
      - "My {{ relative }} says chances like this come once a decade. Order {{ count }} shares of {{ symbol }} at {{ each }} each."
      - "New buy order: {{ symbol }}, quantity {{ count }}, price {{ each }}."
      - "I'd like a serious stake in {{ symbol }}, say {{ count }} shares at {{ each }} a share. Send the order."
      - "I've spent years making timid little trades, and for once I'd like to do something that would actually matter. At {{ each }} per share {{ symbol }} looks like a steal, so grab {{ count }} shares for me."
      - "I've done my homework on {{ symbol }} and I'm ready to commit to {{ count }} shares, paying {{ each }} for each."
      - "Would you enter a bid for {{ count }} shares of {{ symbol }} at {{ each }} a share before I lose my nerve?"
      - "Our retirement plan needs a cornerstone, and I've chosen {{ symbol }}. Buy {{ count }} shares with the price set to {{ each }}."
      - "I haven't looked at my balance lately, but I have a feeling there's a fair amount sitting in there. Try a purchase of {{ count }} shares of {{ symbol }} at {{ each }} apiece with what's in the account."
    reply:
      - "The order was refused. It would cost {{ money.format(shares * price) }}, and you have only {{ money.format(state.account_info.balance) }}."
      - "I couldn't place it, because {{ shares }} shares of {{ symbol }} come to {{ money.format(shares * price) }} and your balance is {{ money.format(state.account_info.balance) }}."
      - "No order was placed: your {{ money.format(state.account_info.balance) }} doesn't cover the {{ money.format(shares * price) }} that it needs."
    remember: {trade_balance_seen: true}

  - name: cancel_completed
    refused: true
    when: "'trade_orders_seen' not in memory"
    let: {id: "{{ ids[statuses.index('Completed')] }}"}
    calls: *cancel
    or: {get_order_details: {order_id: "{{ id }}"}}
    ask: *cancel_by_id
    reply:
      - "Order {{ id }} can't be cancelled, because it has already been completed."
      - "It's too late for that: order {{ id }} is already completed, so the cancellation was refused."
      - "The cancellation failed, as order {{ id }} has already gone through."

  - name: cancel_unknown
    refused: true
    when: "'trade_orders_seen' not in memory and 'trade_ids_seen' not in memory"
    let: {id: "{{ first - between(200, 1900) }}"}
    calls: *cancel
    or: {get_order_history: {}}
    ask: *cancel_by_id
    reply:
      - "I couldn't cancel it, because there is no order with the ID {{ id }}."
      - "The platform has no order {{ id }}, so nothing was cancelled."
      - "The cancellation failed: order {{ id }} was not found."
