backend: "bfcl:MathAPI"
let:
  # A model could do most of this by itself, so every wording asks for the tools in one way or another.
  tools: [the calculator, the calculator, your calculator, your math tool, the calculator tool, your calculating tool,
    the math toolkit, your built-in calculator, the maths tool, your number-crunching tool]
  converters: [the unit converter, your conversion tool, "the calculator's converter", your unit conversion function,
    the conversion tool]
  insist:
    - Use the calculator.
    - Use your tools rather than mental arithmetic.
    - I want the calculator's answer, not an estimate.
    - Please have a tool compute it.
    - Don't do it in your head, since you have a calculator.
    - Let your math functions do the work.
    - It has to be right, so put it through the calculator.
    - I only trust figures that come out of a calculator.
    - This is a job for your math tools.
    - Run the numbers with a tool instead of guessing.
    - Punch it into the calculator for me.
    - Your calculator should handle this, rather than your memory.
    - Get the figure from your math tools, please.
    - No shortcuts, just a real calculation with your tools.
  # Each task with a list has a label of its own, by which a later request can refer to it.
  labels: "{{ sample(['daily takings', 'parcel weights', 'visitor counts', 'delivery times', 'meter readings', 'ticket sales', 'rainfall figures', 'repair bills', 'call durations', 'crate counts', 'donation amounts', 'step counts', 'journey lengths', 'harvest yields', 'weekly orders', 'attendance figures'], 7) }}"
  who: "{{ pick(['my manager', 'our accountant', 'my neighbour', 'my business partner', 'my tutor', 'our treasurer', 'my daughter', 'the site foreman', 'my flatmate', 'my brother']) }}"
  Who: "{{ who | capitalize }}"
  unit_names: {km: kilometres, m: metres, cm: centimetres, mm: millimetres, um: micrometres, nm: nanometres, in: inches,
    ft: feet, yd: yards, miles: miles, kg: kilograms, lb: pounds}
  in_words: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
  # Formats: without the noise of floating point, to six digits, and with commas.
  exact: "{{ '{:.11g}'.format }}"
  rough: "{{ '{:.6g}'.format }}"
  commas: "{{ '{:,}'.format }}"
  rate: "{{ between(17, 64) + pick([0.25, 0.5, 0.75]) }}"
  budget: "{{ between(38, 64) * 50 }}"
facts:
  - - My hourly rate is {{ rate }} dollars.
    - I charge {{ rate }} dollars an hour.
    - For reference, an hour of my time costs {{ rate }} dollars.
    - These days my rate is {{ rate }} dollars per hour.
    - In case you need it, I'm paid {{ rate }} dollars for each hour.
  - - My monthly budget is {{ budget }} dollars.
    - I have a budget of {{ budget }} dollars a month.
    - The budget I've set myself for the month is {{ budget }} dollars.
    - For reference, {{ budget }} dollars is my monthly budget.
    - Each month, my budget allows for {{ budget }} dollars.
# Every task sets `math_last` in `memory`: its result, or null if there is no single plain one.
tasks:
  # Lists.
  - name: mean
    let: &numbers
      top: "{{ pick([96, 400, 2400]) }}"
      low: "{{ top // 8 }}"
      values: "{{ [between(low, top), between(low, top), between(low, top), between(low, top), between(low, top), between(low, top), between(low, top)][:between(4, 7)] }}"
      list: "{{ listed(values) }}"
      label: "{{ labels[0] }}"
    calls: {mean: {numbers: {any_order: "{{ values }}"}}}
    ask:
      - "Average these {{ label }} with {{ pick(tools) }}: {{ list }}."
      - What is the mean of the {{ label }} {{ list }}? {{ pick(insist) }}
      - Our {{ label }} came out as {{ list }}. Feed them to {{ pick(tools) }} and tell me the average.
      - "Please compute the arithmetic mean of the following {{ label }}, using {{ pick(tools) }}: {{ list }}."
      - "{{ Who }} wants a single typical figure for the {{ label }}, which were {{ list }}. Get their mean from {{ pick(tools) }}."
      - Could you have {{ pick(tools) }} average {{ list }}? They're my {{ label }}.
      - I've scribbled the {{ label }} on a napkin, and they read {{ list }}. I'd love a tool-computed average.
      - I have averaged the same {{ label }} by hand several times tonight and never got the same answer twice, which tells me it's time to stop. They are {{ list }}, so let {{ pick(tools) }} find the mean.
      - With {{ label }} of {{ list }}, where does {{ pick(tools) }} put the mean?
      - The report has a blank for the average of the {{ label }}, namely {{ list }}. {{ pick(insist) }}
      - If the {{ label }} {{ list }} were all evened out, what would each one be? Ask {{ pick(tools) }} for that mean.
      - It would help to know the average of my {{ label }}, {{ list }}, as worked out by {{ pick(tools) }}.
    reply:
      - The mean of the {{ label }} is {{ rough(result.result) }}.
      - Those {{ values | length }} {{ label }} average {{ rough(result.result) }}.
      - The average comes to {{ rough(result.result) }}.
    without:
      value: values
      ask:
        - Average my {{ label }} with {{ pick(tools) }}.
        - What is the mean of this month's {{ label }}? {{ pick(insist) }}
        - "{{ Who }} wants a typical figure for the {{ label }}, so get their mean from {{ pick(tools) }}."
        - I've scribbled the {{ label }} on a napkin, and I'd love a tool-computed average.
        - Please compute the arithmetic mean of our {{ label }}, using {{ pick(tools) }}.
        - The report has a blank for the average of the {{ label }}. Could {{ pick(tools) }} fill it?
      question: &which_numbers
        - What are the {{ label }}? I need the numbers themselves.
        - Could you list the {{ label }} for me?
        - I don't have your {{ label }}. Which numbers should I use?
      answer: &the_numbers_are
        - They are {{ list }}.
        - "Here you go: {{ values | join(', ') }}."
        - Sorry, I forgot to paste them. The {{ label }} are {{ list }}.
        - I've got {{ list }} written down.
    remember: &kept_list
      math_last: "{{ result.result }}"
      math_list: {label: "{{ label }}", numbers: "{{ values }}"}
  - name: spread
    let: {<<: *numbers, label: "{{ labels[1] }}"}
    calls: {standard_deviation: {numbers: {any_order: "{{ values }}"}}}
    only_way: true
    job: [compute a standard deviation, "work out the standard deviation of the {{ label }}"]
    ask:
      - Get {{ pick(tools) }}'s standard deviation for the {{ label }} {{ list }}.
      - The {{ label }} were {{ list }}. What is their standard deviation? {{ pick(insist) }}
      - I want to know how much my {{ label }} jump around. Have {{ pick(tools) }} find the standard deviation of {{ list }}.
      - "Please calculate, by means of {{ pick(tools) }}, the standard deviation of these {{ label }}: {{ list }}."
      - "{{ Who }} says that our {{ label }} are all over the place. They're {{ list }}, so see what standard deviation {{ pick(tools) }} gives."
      - Could you run {{ list }} through your standard deviation function? Those are the latest {{ label }}.
      - I never could remember the formula for a standard deviation, so let {{ pick(tools) }} do it for the {{ label }} {{ list }}.
      - I'm drawing a chart for tomorrow's presentation, and it looks rather naked without error bars. The {{ label }} behind it are {{ list }}, and I need their standard deviation from {{ pick(tools) }} before I can add them.
      - How scattered are {{ label }} of {{ list }}, in terms of the standard deviation? Ask {{ pick(tools) }}.
      - The quality sheet calls for the standard deviation of the {{ label }}, which are {{ list }}. {{ pick(insist) }}
      - "Here are my {{ label }}: {{ list }}. A tool-computed standard deviation is all that I'm after."
      - It would be good to put a number on the spread of the {{ label }} {{ list }}, so take their standard deviation with {{ pick(tools) }}.
    reply:
      - The standard deviation of the {{ label }} is about {{ rough(result.result) }}.
      - Those {{ label }} have a standard deviation of roughly {{ rough(result.result) }}.
      - The standard deviation comes to about {{ rough(result.result) }}.
    without:
      value: values
      ask:
        - Get the standard deviation of my {{ label }} from {{ pick(tools) }}.
        - I want to know how much the {{ label }} jump around, so have {{ pick(tools) }} find their standard deviation.
        - The quality sheet calls for the standard deviation of last week's {{ label }}. {{ pick(insist) }}
        - Could you run our {{ label }} through your standard deviation function?
        - Please calculate the standard deviation of the {{ label }} by means of {{ pick(tools) }}.
        - "{{ Who }} says that the {{ label }} are all over the place. What standard deviation does {{ pick(tools) }} give?"
      question: *which_numbers
      answer: *the_numbers_are
    remember: *kept_list
  - name: total
    let: {<<: *numbers, label: "{{ labels[2] }}"}
    calls: {sum_values: {numbers: {any_order: "{{ values }}"}}}
    ask:
      - Sum the {{ label }} {{ list }} with {{ pick(tools) }}.
      - What do {{ label }} of {{ list }} come to altogether? {{ pick(insist) }}
      - I need the grand total of our {{ label }}, which are {{ list }}. Put the whole list into {{ pick(tools) }} at once.
      - "Please obtain the sum of the following {{ label }} from {{ pick(tools) }}: {{ list }}."
      - "{{ Who }} read me the {{ label }} over the phone as {{ list }}. Have {{ pick(tools) }} total the list."
      - Could you tot up {{ list }} in one go on {{ pick(tools) }}? They're this week's {{ label }}.
      - The bottom line of my {{ label }} column is empty. Above it are {{ list }}, and I'd like {{ pick(tools) }} to supply the sum.
      - Every time I get halfway down this column somebody comes in with a question, and I have to start again from the top. The {{ label }} are {{ list }}, so please let {{ pick(tools) }} sum them for me.
      - My {{ label }} are {{ list }}, and I want a tool-computed total.
      - Taken together, how much do the {{ label }} {{ list }} make, according to {{ pick(tools) }}?
      - I always drop a carry when I add long lists, so use your summing function on the {{ label }} {{ list }}.
      - It would be a relief to have the {{ label }} totalled by {{ pick(tools) }}. The list goes {{ list }}.
    reply: &summed
      - The {{ label }} add up to {{ result.result }}.
      - The total of those {{ label }} is {{ result.result }}.
      - Together they come to {{ result.result }}.
    remember: &kept_total
      math_last: "{{ result.result }}"
      fact: {what: "the total of the {{ label }}", value: "{{ result.result }}"}
  - name: total_of_those
    level: 2
    skills: reference
    when: "'math_list' in memory"
    let: &those {label: "{{ memory.math_list.label }}", values: "{{ memory.math_list.numbers }}"}
    calls: {sum_values: {numbers: {any_order: "{{ values }}"}}}
    ask:
      - Sum those {{ label }} with {{ pick(tools) }}.
      - What is the total of the {{ label }} that I gave you? {{ pick(insist) }}
      - Go back to my list of {{ label }} and have {{ pick(tools) }} add it up, all in one go.
      - Please obtain the sum of the aforementioned {{ label }} from {{ pick(tools) }}.
      - "{{ Who }} now wants to know what the {{ label }} come to altogether. Use the same list, and let {{ pick(tools) }} total it."
      - Could you tot up the {{ label }} from before on {{ pick(tools) }}, so I needn't type them again?
      - I'd like a tool-computed grand total for the very same {{ label }}.
      - I've just turned the page and found that the form goes on overleaf, where it asks for the sum of the {{ label }}. You have the numbers already, so run the list through {{ pick(tools) }} for that.
      - Taken together, how much do my {{ label }} make? Ask {{ pick(tools) }} to sum the list.
      - You still have the {{ label }} that I listed, and their total is what I need from {{ pick(tools) }} this time.
      - Use your summing function on the {{ label }} I mentioned, with none left out.
      - It occurs to me that I never added up those {{ label }}. Would you do that with {{ pick(tools) }}?
    reply: *summed
    remember: *kept_total
  - name: largest
    let: {<<: *numbers, label: "{{ labels[3] }}"}
    calls: {max_value: {numbers: {any_order: "{{ values }}"}}}
    only_way: true
    job: [compute the maximum of a list, "run a maximum function on the {{ label }}"]
    ask:
      - Run your maximum function on the {{ label }} {{ list }}.
      - Which of the {{ label }} {{ list }} is the highest? Have {{ pick(tools) }} pick it out, rather than going by eye.
      - I need the peak among our {{ label }}, as found by {{ pick(tools) }}. They are {{ list }}.
      - "Please determine the maximum of the following {{ label }} by means of {{ pick(tools) }}: {{ list }}."
      - "{{ Who }} insists that every figure comes from a tool, even the easy ones. So get the largest of the {{ label }} {{ list }} that way."
      - Could you ask {{ pick(tools) }} for the biggest number in {{ list }}? Those are my {{ label }}.
      - The numbers are swimming before my eyes, so let {{ pick(tools) }} find the top value in the {{ label }} {{ list }}.
      - We like to put the record on the noticeboard, and last time I announced the wrong one and never heard the end of it. The {{ label }} are {{ list }}, and this time {{ pick(tools) }} is to find the maximum.
      - Among {{ label }} of {{ list }}, what does {{ pick(tools) }} report as the greatest?
      - My chart's axis has to reach the largest of the {{ label }}, which are {{ list }}. Get that value from {{ pick(tools) }}.
      - "Here are the {{ label }}: {{ list }}. I'd like a tool-checked maximum."
      - It would be reassuring to have {{ pick(tools) }} single out the highest of my {{ label }}, namely {{ list }}.
    reply:
      - The highest of the {{ label }} is {{ result.result }}.
      - The maximum is {{ result.result }}.
      - Of those {{ label }}, {{ result.result }} is the largest.
    remember:
      <<: *kept_list
      fact: {what: "the highest of the {{ label }}", value: "{{ result.result }}"}
  - name: smallest_of_those
    level: 2
    skills: reference
    when: "'math_list' in memory"
    let: *those
    calls: {min_value: {numbers: {any_order: "{{ values }}"}}}
    only_way: true
    job: [compute the minimum of a list, "run a minimum function on the {{ label }}"]
    ask:
      - Run your minimum function on those {{ label }}.
      - Which of the {{ label }} that I gave you is the lowest? Have {{ pick(tools) }} pick it out, rather than going by eye.
      - Go back to my {{ label }} and get the smallest one from {{ pick(tools) }}.
      - Please determine the minimum of the aforementioned {{ label }} by means of {{ pick(tools) }}.
      - "{{ Who }} is bound to ask about the low point in the {{ label }}. Let {{ pick(tools) }} find it in the same list."
      - Could you ask {{ pick(tools) }} for the least of the {{ label }} from before?
      - I'd like a tool-checked minimum for the very same {{ label }}.
      - I'm a pessimist by nature, and I can't enjoy any set of figures until I know how low they went. Put the {{ label }} that I listed through {{ pick(tools) }} again, this time for the minimum.
      - What does {{ pick(tools) }} report as the bottom value among my {{ label }}?
      - You still have the {{ label }}, so feed them to {{ pick(tools) }} and tell me the smallest.
      - My chart's axis should start at the lowest of the {{ label }} I mentioned. Get that value from {{ pick(tools) }}.
      - It would round off the picture if {{ pick(tools) }} singled out the tiniest number in that list of {{ label }}.
    reply:
      - The lowest of the {{ label }} is {{ result.result }}.
      - The minimum is {{ result.result }}.
      - Of those {{ label }}, {{ result.result }} is the smallest.
    remember:
      math_last: "{{ result.result }}"
      fact: {what: "the lowest of the {{ label }}", value: "{{ result.result }}"}
  - name: span
    level: 3
    skills: lookup
    let: {<<: *numbers, label: "{{ labels[4] }}"}
    calls:
      - {max_value: {numbers: {any_order: "{{ values }}"}}, look: true, as: most}
      - {min_value: {numbers: {any_order: "{{ values }}"}}, look: true, as: least, beside: true}
      - {subtract: {a: "{{ most.result }}", b: "{{ least.result }}"}}
    ask:
      - Use {{ pick(tools) }} for the maximum minus the minimum of the {{ label }} {{ list }}.
      - How far apart are the highest and the lowest of the {{ label }} {{ list }}? Do every step with {{ pick(tools) }}.
      - Our {{ label }} were {{ list }}. Have {{ pick(tools) }} find the two extremes and the gap between them.
      - "Please establish the range, meaning largest less smallest, of these {{ label }}, with a tool at each stage: {{ list }}."
      - "{{ Who }} asked how wide the swing in our {{ label }} is, from bottom to top. They're {{ list }}. {{ pick(insist) }}"
      - Could you get {{ pick(tools) }} to take the least of {{ list }} away from the greatest? They're my {{ label }}.
      - I'd like to know by how much the top figure beats the bottom one in the {{ label }} {{ list }}, all done on {{ pick(tools) }}.
      - People keep telling me that the {{ label }} hardly vary, and I don't believe a word of it. The actual figures are {{ list }}. With {{ pick(tools) }}, find the biggest, find the smallest, and subtract to get the distance between them.
      - What's the statistical range of the {{ label }} {{ list }}? Leave each step to your math functions.
      - The summary table wants max minus min for the {{ label }}, which are {{ list }}. {{ pick(insist) }}
      - "Here are the {{ label }}: {{ list }}. Let {{ pick(tools) }} pick out the peak and the trough, and work out how much higher the peak is."
      - It would be telling to see the difference between the largest and smallest of my {{ label }}, {{ list }}, as computed by {{ pick(tools) }}.
    reply:
      - The {{ label }} run from {{ least.result }} to {{ most.result }}, a range of {{ result.result }}.
      - The highest is {{ most.result }} and the lowest {{ least.result }}, so the gap is {{ result.result }}.
      - The range is {{ result.result }}, which is {{ most.result }} minus {{ least.result }}.
    remember:
      math_last: "{{ result.result }}"
      fact: {what: "the gap between the highest and lowest {{ label }}", value: "{{ result.result }}"}
  - name: mean_and_spread
    level: 2
    let: {<<: *numbers, label: "{{ labels[5] }}"}
    calls:
      - {mean: {numbers: {any_order: "{{ values }}"}}, as: average}
      - {standard_deviation: {numbers: {any_order: "{{ values }}"}}, beside: true}
    ask:
      - Get the mean and standard deviation of the {{ label }} {{ list }} from {{ pick(tools) }}.
      - The {{ label }} were {{ list }}. What are their average and their standard deviation? Use a tool for each.
      - I need two statistics for the {{ label }} {{ list }}, the mean and the standard deviation, both from {{ pick(tools) }}.
      - "Please summarise these {{ label }} by their arithmetic mean and standard deviation, using {{ pick(tools) }}: {{ list }}."
      - "{{ Who }} won't accept an average without a standard deviation beside it. Have {{ pick(tools) }} produce both for the {{ label }} {{ list }}."
      - Could you run {{ list }} through your mean function and your standard deviation function? They're our {{ label }}.
      - I'd like to quote my {{ label }} as an average plus or minus a standard deviation. They are {{ list }}. {{ pick(insist) }}
      - My write-up came back covered in red ink, mostly because I had given raw figures with no summary at all. The {{ label }} are {{ list }}, so let {{ pick(tools) }} supply the mean and the standard deviation that were missing.
      - For {{ label }} of {{ list }}, what mean and what standard deviation does {{ pick(tools) }} give?
      - Two cells are empty under the {{ label }} {{ list }}, one headed mean and one headed standard deviation. {{ pick(insist) }}
      - "Here are the {{ label }}: {{ list }}. A tool-computed average and standard deviation would complete my table."
      - It would help to know both the centre and the scatter of the {{ label }} {{ list }}, so ask {{ pick(tools) }} for their mean and standard deviation.
    reply:
      - The {{ label }} have a mean of {{ rough(average.result) }} and a standard deviation of about {{ rough(result.result) }}.
      - The average is {{ rough(average.result) }}, with a standard deviation of roughly {{ rough(result.result) }}.
      - I got {{ rough(average.result) }} for the mean and about {{ rough(result.result) }} for the standard deviation.
    remember: {<<: *kept_list, math_last: null}
  - name: rounded_mean
    level: 3
    skills: lookup
    let:
      <<: *numbers
      values: "{{ [between(low, top), between(low, top), between(low, top), between(low, top), between(low, top), between(low, top), between(low, top)][:pick([3, 6, 7, 7])] }}"
      label: "{{ labels[6] }}"
      # A mean that is short already would need no rounding.
      places: "{{ pick([1, 2, 3] if (values | sum * 10) % (values | length) else []) }}"
      decimals: &decimals "{{ pick([places, follows(places, in_words[places])]) }} decimal place{{ 's' if places > 1 else '' }}"
    calls:
      - {mean: {numbers: {any_order: "{{ values }}"}}, look: true, as: average}
      - {round_number: {number: {close_to: "{{ average.result }}", within: 0.0001}, decimal_places: "{{ places }}"}}
    ask:
      - Average the {{ label }} {{ list }} and round to {{ decimals }}, both with {{ pick(tools) }}.
      - What is the mean of the {{ label }} {{ list }}, to {{ decimals }}? Use tools for the rounding as well as the averaging.
      - Our {{ label }} were {{ list }}. Have {{ pick(tools) }} find their average, and have it round that to {{ decimals }}.
      - Please compute the mean of the {{ label }} {{ list }}, and apply your rounding function to give {{ decimals }}.
      - "{{ Who }} hates long strings of digits. Get the average of the {{ label }} {{ list }}, and let {{ pick(tools) }} round it to {{ decimals }}."
      - Could you take the mean of {{ list }}, my {{ label }}, and round it to {{ decimals }}, with neither step done in your head?
      - I'd like the average of the {{ label }} {{ list }} rounded to {{ decimals }}, and I'd like {{ pick(tools) }} to do both parts.
      - The newsletter has a strict house style, and the editor sends back anything that isn't given to {{ decimals }}. Our {{ label }} are {{ list }}, so work out their mean on {{ pick(tools) }} and round it there too.
      - Run the {{ label }} {{ list }} through your mean function, and the outcome through your rounding function, keeping {{ decimals }}.
      - The box on this form takes the mean of the {{ label }} to {{ decimals }}. They are {{ list }}, and a tool must do the mean and the rounding.
      - "Here are the {{ label }}: {{ list }}. I want a tool-computed average, tool-rounded to {{ decimals }}."
      - It would look tidier if {{ pick(tools) }} averaged the {{ label }} {{ list }} and then rounded the answer to {{ decimals }}.
    reply:
      - The mean of the {{ label }} rounds to {{ result.result }}.
      - The average is about {{ rough(average.result) }}, or {{ result.result }} after rounding.
      - Rounded, the average comes to {{ result.result }}.
    remember: {<<: *kept_list, math_last: null}

  # Arithmetic.
  - name: add
    let: {a: "{{ cents(120, 4800) }}", b: "{{ cents(15, 950) }}"}
    calls: {add: {a: "{{ a }}", b: "{{ b }}"}}
    or: [{add: {a: "{{ b }}", b: "{{ a }}"}}, {sum_values: {numbers: {any_order: ["{{ a }}", "{{ b }}"]}}}]
    ask:
      - Add {{ a }} and {{ b }} on {{ pick(tools) }}.
      - What is {{ a }} plus {{ b }}? {{ pick(insist) }}
      - The parts cost {{ a }} and the labour was {{ b }}. Have {{ pick(tools) }} tell me the whole bill.
      - Please compute the sum of {{ a }} and {{ b }} by means of {{ pick(tools) }}.
      - "{{ Who }} already owed me {{ a }} and has just borrowed another {{ b }}. Work out the new debt with {{ pick(tools) }}."
      - Could you get {{ pick(tools) }} to put {{ a }} and {{ b }} together? Decimals always trip me up.
      - My savings stood at {{ a }} before a deposit of {{ b }}, and I'd like a tool-computed figure for where they stand now.
      - We held the cake sale in the morning and the raffle in the afternoon, and everyone is waiting to hear how we did overall. One raised {{ a }} and the other {{ b }}, so add them on {{ pick(tools) }}.
      - Increase {{ a }} by {{ b }}, using your addition function.
      - If the van carries {{ a }} kilos and I load {{ b }} more, what weight does {{ pick(tools) }} make that?
      - The invoice shows {{ a }} for goods and {{ b }} for shipping, but the total is smudged. {{ pick(insist) }}
      - It would settle an argument if {{ pick(tools) }} told us what {{ a }} and {{ b }} come to when added.
    reply:
      - "{{ a }} plus {{ b }} is {{ exact(result.result) }}."
      - Together that makes {{ exact(result.result) }}.
      - The sum is {{ exact(result.result) }}.
    without:
      value: b
      ask:
        - Add the delivery charge to {{ a }} on {{ pick(tools) }}.
        - The parts cost {{ a }}, and there was labour on top. Have {{ pick(tools) }} tell me the whole bill.
        - My savings stood at {{ a }} before today's deposit. Where are they now? {{ pick(insist) }}
        - "{{ Who }} owed me {{ a }} and has just borrowed some more. Work out the new debt with {{ pick(tools) }}."
        - Please compute the sum of {{ a }} and the surcharge by means of {{ pick(tools) }}.
        - The cake sale raised {{ a }}. Could you add the raffle money to that, using your addition function?
      question:
        - How much should I add to {{ a }}?
        - What is the amount that goes on top of {{ a }}?
        - I have {{ a }}, but not the other amount. What is it?
      answer:
        - It's {{ b }}.
        - That came to {{ b }}.
        - Oh, sorry, the other amount is {{ b }}.
        - Add {{ b }} to it.
    remember: &latest {math_last: "{{ result.result }}"}
  - name: difference
    let:
      a: "{{ between(2100, 98000) }}"
      b: "{{ between(140, 1990) }}"
      big: &with_commas "{{ pick([a, follows(a, commas(a))]) }}"
    calls: {subtract: {a: "{{ a }}", b: "{{ b }}"}}
    ask:
      - Subtract {{ b }} from {{ big }} with {{ pick(tools) }}.
      - What is {{ big }} minus {{ b }}? {{ pick(insist) }}
      - We printed {{ big }} leaflets and have handed out {{ b }}. Ask {{ pick(tools) }} how many are left.
      - Please deduct {{ b }} from a balance of {{ big }}, using {{ pick(tools) }} for the purpose.
      - "{{ Who }} talked the seller down by {{ b }} from an asking price of {{ big }}. What does {{ pick(tools) }} make the price now?"
      - Could you take {{ b }} away from {{ big }}? I'd like your subtraction function to do it.
      - The odometer reads {{ big }} after a trip of {{ b }} miles, and I'd like {{ pick(tools) }} to work out what it read before.
      - Our appeal for the new roof has been going slower than anyone hoped, and I have to give an honest update on Sunday. The target is {{ big }} and we have {{ b }}, so get the shortfall from {{ pick(tools) }}.
      - By how much does {{ big }} exceed {{ b }}, according to {{ pick(tools) }}?
      - The tank held {{ big }} litres until {{ b }} leaked out, and I need to know what remains. {{ pick(insist) }}
      - Knock {{ b }} off {{ big }} and give me the tool-computed remainder.
      - I'm hopeless at borrowing across zeros, so let {{ pick(tools) }} reduce {{ big }} by {{ b }}.
    reply:
      - "{{ a }} minus {{ b }} is {{ result.result }}."
      - Taking {{ b }} from {{ a }} leaves {{ result.result }}.
      - The difference is {{ result.result }}.
    remember:
      <<: *latest
      fact: {what: "the result that you got for {{ a }} minus {{ b }}", value: "{{ result.result }}"}
  - name: product
    let:
      a: "{{ pick([between(113, 987), between(1013, 4870)]) }}"
      b: "{{ pick([between(14, 89), between(14, 89), pick([24, 36, 48])]) }}"
      big: *with_commas
      many: "{{ follows(b, in_words[b // 12] ~ ' dozen') if b % 12 == 0 else b }}"
    calls: {multiply: {a: "{{ a }}", b: "{{ b }}"}}
    or: {multiply: {a: "{{ b }}", b: "{{ a }}"}}
    ask:
      - Multiply {{ big }} by {{ many }} on {{ pick(tools) }}.
      - How many jars are there in {{ many }} crates of {{ big }}? {{ pick(insist) }}
      - Each roll has {{ big }} labels on it, and we've ordered {{ many }} rolls. Have {{ pick(tools) }} work out how many labels that is.
      - Please compute the product of {{ big }} and {{ many }} by means of {{ pick(tools) }}.
      - "{{ Who }} has signed up for {{ many }} payments of {{ big }} each. What does {{ pick(tools) }} say that comes to in all?"
      - Could you ask {{ pick(tools) }} for {{ big }} times {{ many }}? My times tables don't go that far.
      - I'd like a tool-computed figure for the seedlings in {{ many }} beds, with {{ big }} in each bed.
      - The builder wants the whole order placed by this evening, and anything we forget will hold up the job for weeks. There are {{ many }} walls, each needing {{ big }} bricks, so get the total from {{ pick(tools) }}.
      - Use your multiplication function on {{ big }} and {{ many }}.
      - The machine turns out {{ big }} bottles an hour and will run for {{ many }} hours. I need the output. {{ pick(insist) }}
      - If I walk {{ big }} steps on each of {{ many }} laps, how many steps does {{ pick(tools) }} make that?
      - It would save me some long multiplication if {{ pick(tools) }} did {{ many }} lots of {{ big }}.
    reply:
      - "{{ a }} times {{ b }} is {{ result.result }}."
      - That comes to {{ result.result }} in all.
      - The product is {{ result.result }}.
    without:
      value: a
      ask:
        - How many jars are there in {{ many }} of our crates? {{ pick(insist) }}
        - We've ordered {{ many }} rolls of labels. Have {{ pick(tools) }} work out how many labels that is.
        - "{{ Who }} has signed up for {{ many }} equal payments. What does {{ pick(tools) }} say they come to in all?"
        - Please multiply the unit price of the new desks by {{ many }}, by means of {{ pick(tools) }}.
        - There are {{ many }} walls, all needing the same number of bricks, so get the total from {{ pick(tools) }}.
        - I'd like a tool-computed figure for the seedlings in {{ many }} identical beds.
      question:
        - What is the amount for each of the {{ b }}?
        - Which number should I multiply by {{ b }}?
        - I need the figure for a single one first. What is it?
      answer:
        - It's {{ a }} each.
        - Each one is {{ a }}.
        - Sorry, the figure for one is {{ a }}.
        - "{{ a }} apiece, according to my notes."
    remember:
      <<: *latest
      fact: {what: "the product that you got for {{ a }} times {{ b }}", value: "{{ result.result }}"}
  - name: quotient
    let: {a: "{{ between(1050, 48000) }}", b: "{{ between(13, 97) }}", big: *with_commas}
    calls: {divide: {a: "{{ a }}", b: "{{ b }}"}}
    ask:
      - Divide {{ big }} by {{ b }} with {{ pick(tools) }}.
      - What is {{ big }} over {{ b }}? {{ pick(insist) }}
      - The hall costs {{ big }} to hire, and {{ b }} of us are paying equally. Have {{ pick(tools) }} work out each share.
      - Please compute the quotient of {{ big }} divided by {{ b }}, using {{ pick(tools) }}.
      - "{{ Who }} drove {{ big }} miles in {{ b }} days. How many miles a day does {{ pick(tools) }} make that?"
      - Could you ask {{ pick(tools) }} how many times {{ b }} goes into {{ big }}, decimals and all?
      - I'd like a tool-computed price per chair, given that {{ b }} chairs cost us {{ big }}.
      - Our little syndicate has won something at long last, and friendships are at stake if the money isn't shared out fairly. The prize is {{ big }} and there are {{ b }} members, so let {{ pick(tools) }} say what each one gets.
      - Split {{ big }} into {{ b }} equal parts, using your division function.
      - I have {{ big }} words to write and {{ b }} days to do it in, and I need the daily rate. {{ pick(insist) }}
      - If {{ big }} litres are spread evenly over {{ b }} tanks, how much is in each, according to {{ pick(tools) }}?
      - Long division was never my strong point, so it would be kind of you to give {{ big }} divided by {{ b }} to {{ pick(tools) }}.
    reply:
      - "{{ a }} divided by {{ b }} is {{ '' if a % b == 0 else 'about ' }}{{ rough(result.result) }}."
      - That works out at {{ '' if a % b == 0 else 'roughly ' }}{{ rough(result.result) }}.
      - The division gives {{ exact(result.result) }}.
    without:
      value: b
      ask:
        - The hall costs {{ big }} to hire, and we're all paying equally. Have {{ pick(tools) }} work out each share.
        - Divide {{ big }} by the number of people in my choir, using {{ pick(tools) }}.
        - "{{ Who }} drove {{ big }} miles on that long trip. How many miles a day does {{ pick(tools) }} make that?"
        - I'd like a tool-computed price per chair, given that the whole set cost {{ big }}.
        - Our syndicate has won {{ big }}, and I need to know what each member gets. {{ pick(insist) }}
        - Please split {{ big }} into equal instalments with your division function.
      question:
        - What number should I divide {{ a }} by?
        - Into how many parts is the {{ a }} to be split?
        - I have the {{ a }}, but not the count to divide it by. How many are there?
      answer:
        - There are {{ b }}.
        - Divide it by {{ b }}.
        - Oh, I didn't say. It's {{ b }}.
        - "{{ b }}, at the last count."
    remember: *latest
  - name: split
    level: 2
    skills: reference
    when: memory.get('math_last') is integer and memory.math_last > 40
    let:
      a: "{{ memory.math_last }}"
      parts: "{{ between(3, 12) }}"
      several: &several "{{ pick([parts, follows(parts, in_words[parts])]) }}"
    calls: {divide: {a: "{{ a }}", b: "{{ parts }}"}}
    ask:
      - Divide the calculator's last result by {{ several }}, again with the tool.
      - Take the most recent figure that the calculator gave you, and have it split that into {{ several }} equal parts.
      - What is your latest calculated answer divided by {{ several }}? {{ pick(insist) }}
      - Please divide the outcome of the most recent calculation by {{ several }}, using {{ pick(tools) }}.
      - "{{ Who }} says that the last number you calculated has to be shared {{ several }} ways. Get one share from {{ pick(tools) }}."
      - Could you feed the result of your last calculation back into {{ pick(tools) }} and divide it by {{ several }}?
      - I'd like the latest calculator result spread evenly over {{ several }} weeks, with the weekly figure computed by the tool too.
      - I ought to have mentioned that there are {{ several }} teams involved, and each of them is responsible for an equal slice. So take whatever your last calculation came to, and let {{ pick(tools) }} work out one slice.
      - Use your division function to cut the newest calculated figure into {{ several }} even pieces.
      - If the answer to the last calculation were dealt out equally among {{ several }} people, what would each get? Ask {{ pick(tools) }}.
      - The number that came out of the calculator most recently covers {{ several }} months, and I need it per month. {{ pick(insist) }}
      - Carry on from your last calculated result by having {{ pick(tools) }} divide it by {{ several }}.
    reply:
      - "{{ a }} divided by {{ parts }} is {{ '' if a % parts == 0 else 'about ' }}{{ exact(result.result | round(4)) }}."
      - Each of the {{ parts }} parts of {{ a }} comes to {{ '' if a % parts == 0 else 'roughly ' }}{{ exact(result.result | round(3)) }}.
      - Splitting {{ a }} into {{ parts }} gives {{ exact(result.result) }}.
    remember: *latest
  - name: scale_fact
    level: 2
    skills: reference
    when: "'fact' in memory and memory.fact.value is number and 'id' not in memory.fact.what.lower().split()"
    let: {a: "{{ memory.fact.value }}", what: "{{ memory.fact.what }}", parts: "{{ between(3, 12) }}", several: *several}
    calls: {multiply: {a: "{{ a }}", b: "{{ parts }}"}}
    or: {multiply: {a: "{{ parts }}", b: "{{ a }}"}}
    ask:
      - Take {{ what }} and multiply it by {{ several }} on {{ pick(tools) }}.
      - What is {{ several }} times {{ what }}? {{ pick(insist) }}
      - Go back to {{ what }}, and have {{ pick(tools) }} scale it up by a factor of {{ several }}.
      - Please apply a multiplier of {{ several }} to {{ what }}, by means of {{ pick(tools) }}.
      - "{{ Who }} wonders what we'd have with {{ several }} times {{ what }}. Let {{ pick(tools) }} answer that."
      - Could you put {{ what }} into {{ pick(tools) }} and multiply it by {{ several }}?
      - I'd like a tool-computed figure for {{ several }} lots of {{ what }}.
      - I'm sketching out a plan for the year ahead, and to keep it simple I'm assuming that the same thing happens {{ several }} times over. Start from {{ what }}, and get {{ pick(tools) }} to multiply it accordingly.
      - Use your multiplication function, with {{ several }} as one factor and {{ what }} as the other.
      - Suppose that {{ what }} were {{ several }} times as large. What does {{ pick(tools) }} say it would be?
      - For my forecast I need {{ what }}, multiplied by {{ several }}. {{ pick(insist) }}
      - It would be interesting to see what {{ pick(tools) }} makes of {{ what }}, once that is multiplied by {{ several }}.
    reply:
      - "{{ a }} times {{ parts }} is {{ exact(result.result) }}."
      - Multiplied by {{ parts }}, {{ a }} becomes {{ exact(result.result) }}.
      - That gives {{ exact(result.result) }}, starting from {{ a }}.
    remember: *latest
  - name: wages
    level: 2
    let: {hours: "{{ between(13, 160) }}"}
    calls: {multiply: {a: "{{ rate }}", b: "{{ hours }}"}}
    or: {multiply: {a: "{{ hours }}", b: "{{ rate }}"}}
    ask:
      - Price {{ hours }} hours at my rate with {{ pick(tools) }}.
      - How much do I earn for {{ hours }} hours at my hourly rate? {{ pick(insist) }}
      - My timesheet shows {{ hours }} hours this month. Have {{ pick(tools) }} work out my pay before any deductions.
      - Please compute the fee for {{ hours }} hours of work at my standard rate, using {{ pick(tools) }}.
      - "{{ Who }} wants to hire me for {{ hours }} hours, with no discount. What does {{ pick(tools) }} say I should charge?"
      - Could you multiply my hourly rate by {{ hours }} on {{ pick(tools) }}?
      - I'd like a tool-computed total for an invoice that covers {{ hours }} hours of my time and nothing else.
      - I undercharged a client badly last year because I did the sum on the back of an envelope, and I was too embarrassed to correct it. This job took {{ hours }} hours, so let {{ pick(tools) }} tell me what that's worth at my rate.
      - What are {{ hours }} of my working hours worth, according to {{ pick(tools) }}?
      - A new customer has asked for a quote on a job of {{ hours }} hours, at my normal rate. {{ pick(insist) }}
      - I put in {{ hours }} hours on the garden project. Turn that into dollars at my rate with your multiplication function.
      - It would cheer me up to see on {{ pick(tools) }} what {{ hours }} hours at my rate will bring in.
    reply:
      - "{{ hours }} hours at {{ rate }} dollars come to {{ '%.2f' | format(result.result) }} dollars."
      - At your rate, that is {{ '%.2f' | format(result.result) }} dollars.
      - The total for {{ hours }} hours is {{ '%.2f' | format(result.result) }} dollars.
    remember: *latest
  - name: share
    let: {part: "{{ between(13, 190) }}", whole: "{{ between(201, 990) }}"}
    calls: {percentage: {part: "{{ part }}", whole: "{{ whole }}"}}
    or: {divide: {a: "{{ part }}", b: "{{ whole }}"}}
    ask:
      - Ask {{ pick(tools) }} what percentage of {{ whole }} is {{ part }}.
      - Only {{ part }} of our {{ whole }} members voted. What percentage is that? {{ pick(insist) }}
      - Out of {{ whole }} seeds, {{ part }} have sprouted so far. Have {{ pick(tools) }} put that as a percentage.
      - Please express {{ part }} as a percentage of {{ whole }}, by means of {{ pick(tools) }}.
      - "{{ Who }} has read {{ part }} pages of a book with {{ whole }}. How far through is that in percent, according to {{ pick(tools) }}?"
      - Could you run {{ part }} out of {{ whole }} through your percentage function?
      - I'd like a tool-computed percentage for the {{ part }} faulty items that we found in a batch of {{ whole }}.
      - The council says that hardly anyone uses the footbridge, and I mean to prove them wrong at the public meeting. We asked {{ whole }} residents and {{ part }} cross it daily, so get me that in percent from {{ pick(tools) }}.
      - What percent does {{ pick(tools) }} give for {{ part }} in {{ whole }}?
      - We've sold {{ part }} of the {{ whole }} seats, and the organisers want that as a percentage. {{ pick(insist) }}
      - Of a bill of {{ whole }}, my portion was {{ part }}. Let {{ pick(tools) }} work out my percentage.
      - It would sound more impressive in percent, so use {{ pick(tools) }} on our {{ part }} replies from {{ whole }} letters.
    reply:
      - "{{ part }} is about {{ exact(result.result | round(2)) }}% of {{ whole }}."
      - That is roughly {{ exact(result.result | round(2)) }} percent.
      - "{{ part }} out of {{ whole }} comes to about {{ exact(result.result | round(2)) }}%."
    without:
      value: whole
      ask:
        - Only {{ part }} of our members voted. What percentage is that? {{ pick(insist) }}
        - So far {{ part }} of my seeds have sprouted. Have {{ pick(tools) }} put that as a percentage.
        - "{{ Who }} has read {{ part }} pages of the book. How far through is that in percent, according to {{ pick(tools) }}?"
        - Please express {{ part }} as a percentage of the full consignment, by means of {{ pick(tools) }}.
        - We've sold {{ part }} of the seats, so run that through your percentage function.
        - I'd like a tool-computed percentage for the {{ part }} faulty items in the batch.
      question:
        - "{{ part }} out of how many in total?"
        - What is the total that the {{ part }} belong to?
        - I need the whole amount for a percentage. How many are there altogether?
      answer:
        - There are {{ whole }} in all.
        - It's out of {{ whole }}.
        - Sorry, the total is {{ whole }}.
        - "{{ whole }} altogether, I believe."
    remember: *latest
  - name: power
    let: {base: "{{ between(3, 19) }}", exponent: "{{ between(4, 8) }}"}
    calls: {power: {base: "{{ base }}", exponent: "{{ exponent }}"}}
    ask:
      - Raise {{ base }} to the power {{ exponent }} on {{ pick(tools) }}.
      - What is {{ base }} to the power of {{ exponent }}? {{ pick(insist) }}
      - A lock has {{ exponent }} dials with {{ base }} symbols on each. Have {{ pick(tools) }} work out the number of combinations as a power.
      - Please evaluate the power with base {{ base }} and exponent {{ exponent }}, by means of {{ pick(tools) }}.
      - "{{ Who }} claims to know {{ base }} to the {{ follows(exponent, exponent ~ 'th') }} power by heart. Get the true value from {{ pick(tools) }}, so I can check."
      - Could you type {{ base }}^{{ exponent }} into {{ pick(tools) }} and tell me what comes out?
      - I'd like a tool-computed value for {{ base }} raised to an exponent of {{ exponent }}.
      - I'm writing a quiz about how fast rumours spread, and the answer card has to be right or there will be a riot. The last question boils down to {{ base }} to the power {{ exponent }}, so put that through {{ pick(tools) }}.
      - Use your power function with {{ exponent }} as the exponent and {{ base }} as the base.
      - A colony grows by a factor of {{ base }} each day. Use your exponent function to find its overall growth factor after {{ exponent }} days.
      - My homework says to find {{ base }} to the {{ follows(exponent, ['fourth', 'fifth', 'sixth', 'seventh', 'eighth'][exponent - 4]) }} power. {{ pick(insist) }}
      - Powers get big so quickly that I'd rather {{ pick(tools) }} handled {{ base }} to the power of {{ exponent }}.
    reply:
      - "{{ base }} to the power of {{ exponent }} is {{ result.result }}."
      - That power comes to {{ result.result }}.
      - Raising {{ base }} to the power {{ exponent }} gives {{ result.result }}.
    without:
      value: base
      ask:
        - Raise my lucky number to the power {{ exponent }} on {{ pick(tools) }}.
        - A lock has {{ exponent }} dials, all with the same set of symbols. Have {{ pick(tools) }} work out the combinations as a power.
        - What is the number on my worksheet to the power of {{ exponent }}? {{ pick(insist) }}
        - Please evaluate a power with exponent {{ exponent }} for me, by means of {{ pick(tools) }}.
        - My colony multiplies by the same factor daily. Use your exponent function to find its growth over {{ exponent }} days.
        - "{{ Who }} picked a number, and I need it raised to the power {{ exponent }} by {{ pick(tools) }}."
      question:
        - Which number should I raise to the power {{ exponent }}?
        - I have the exponent, {{ exponent }}. What is the base?
        - What number is to be taken to the power of {{ exponent }}?
      answer:
        - It's {{ base }}.
        - The number is {{ base }}.
        - Use {{ base }} as the base.
        - Oh, that would be {{ base }}.
    remember:
      <<: *latest
      fact: {what: "the value that you got for {{ base }} to the power {{ exponent }}", value: "{{ result.result }}"}
  - name: logarithm
    let:
      value: "{{ between(20, 9000) }}"
      base: "{{ pick([2, 3, 5, 7, 10, 16]) }}"
      size: &a_size "{{ between(4, 9) }}"
      precisely: &precisely "{{ pick(['with a precision of ' ~ size, 'to ' ~ size ~ ' significant digits', 'with the precision set to ' ~ size, 'to ' ~ follows(size, in_words[size]) ~ ' digits of precision']) }}"
    calls: {logarithm: {value: "{{ value }}", base: "{{ base }}", precision: "{{ size }}"}}
    only_way: true
    job: [compute a logarithm, "take the logarithm of {{ value }}"]
    ask:
      - Get log base {{ base }} of {{ value }} from {{ pick(tools) }}, {{ precisely }}.
      - What is the logarithm of {{ value }} to base {{ base }}, {{ precisely }}? {{ pick(insist) }}
      - I'm plotting a reading of {{ value }} on a base {{ base }} log scale. Have {{ pick(tools) }} take its logarithm {{ precisely }}.
      - Please evaluate the base {{ base }} logarithm of {{ value }} {{ precisely }}, by means of {{ pick(tools) }}.
      - "{{ Who }} asked what power of {{ base }} makes {{ value }}, and I had no idea. Let {{ pick(tools) }} find it {{ precisely }}."
      - Could you run {{ value }} through your logarithm function, in base {{ base }} and {{ precisely }}?
      - I'd like a tool-computed log of {{ value }} {{ precisely }}, where the base is {{ base }}.
      - I found my grandfather's old slide rule in the attic and have been teaching myself to use it, with mixed results. To see how close I got, ask {{ pick(tools) }} for the base {{ base }} log of {{ value }} {{ precisely }}.
      - To what exponent must {{ base }} be raised to reach {{ value }}? Work it out on {{ pick(tools) }} {{ precisely }}.
      - My lab sheet wants the logarithm of {{ value }} in base {{ base }}, {{ precisely }}. {{ pick(insist) }}
      - Using {{ base }} as the base, take the log of {{ value }} with {{ pick(tools) }}, {{ precisely }}.
      - Nobody has log tables any more, so it falls to {{ pick(tools) }} to give me the base {{ base }} logarithm of {{ value }} {{ precisely }}.
    reply:
      - The base {{ base }} logarithm of {{ value }} is {{ '%.*g' | format(size, result.result | float) }}.
      - To {{ size }} digits, the logarithm is {{ '%.*g' | format(size, result.result | float) }}.
      - Log base {{ base }} of {{ value }} comes to {{ '%.*g' | format(size, result.result | float) }}.
    without:
      value: value
      ask:
        - Take the base {{ base }} logarithm of my measurement with {{ pick(tools) }}, {{ precisely }}.
        - I'm plotting today's reading on a base {{ base }} log scale. Have {{ pick(tools) }} take its logarithm {{ precisely }}.
        - My lab sheet wants the log of the cell count in base {{ base }}, {{ precisely }}. {{ pick(insist) }}
        - Could you run a number through your logarithm function for me, in base {{ base }} and {{ precisely }}?
        - Please evaluate the base {{ base }} logarithm of the sample size {{ precisely }}, by means of {{ pick(tools) }}.
        - "{{ Who }} gave me a figure whose base {{ base }} log I need from {{ pick(tools) }}, {{ precisely }}."
      question:
        - Which number should I take the logarithm of?
        - I have the base and the precision. What is the value itself?
        - What is the number whose base {{ base }} logarithm you need?
      answer: &the_value_is
        - It's {{ value }}.
        - The figure is {{ value }}.
        - Sorry, I left that out. It came to {{ value }}.
        - I have {{ value }} written down here.
    remember: &no_latest {math_last: null}
  - name: root
    let: {value: "{{ between(200, 9000) }}", size: *a_size, precisely: *precisely}
    calls: {square_root: {number: "{{ value }}", precision: "{{ size }}"}}
    ask:
      - Find the square root of {{ value }} on {{ pick(tools) }}, {{ precisely }}.
      - A square field has an area of {{ value }}. How long is a side, {{ precisely }}? {{ pick(insist) }}
      - Which positive number, times itself, makes {{ value }}? Have {{ pick(tools) }} find it {{ precisely }}.
      - Please extract the square root of {{ value }} {{ precisely }}, by means of {{ pick(tools) }}.
      - "{{ Who }} is laying a square patio of {{ value }} square feet and needs the length of one edge. Get it from {{ pick(tools) }} {{ precisely }}."
      - Could you run {{ value }} through your square root function {{ precisely }}?
      - I'd like a tool-computed square root of {{ value }}, {{ precisely }}.
      - We were taught a way of doing square roots with pencil and paper at school, and I have just discovered that none of it stuck. Spare me further shame by asking {{ pick(tools) }} for the square root of {{ value }} {{ precisely }}.
      - What does {{ pick(tools) }} give for the square root of {{ value }}, {{ precisely }}?
      - The variance in my survey is {{ value }}, and I need its square root {{ precisely }}. {{ pick(insist) }}
      - I've got as far as x squared equals {{ value }}. Let {{ pick(tools) }} find the positive x {{ precisely }}.
      - It would finish off my geometry problem if {{ pick(tools) }} took the square root of {{ value }} {{ precisely }}.
    reply:
      - The square root of {{ value }} is {{ result.result }}.
      - That comes to {{ result.result }}, the square root of {{ value }}.
      - With a precision of {{ size }}, the root is {{ result.result }}.
    without:
      value: value
      ask:
        - Find the square root of my field's area on {{ pick(tools) }}, {{ precisely }}.
        - "{{ Who }} is laying a square patio and knows only its area. Get the length of an edge from {{ pick(tools) }} {{ precisely }}."
        - I need the square root of the variance in my survey, {{ precisely }}. {{ pick(insist) }}
        - Could you run a number through your square root function for me, {{ precisely }}?
        - Please extract the square root of the figure on my worksheet {{ precisely }}, by means of {{ pick(tools) }}.
        - I'd like a tool-computed square root of our floor space, {{ precisely }}.
      question:
        - Which number should I take the square root of?
        - I have the precision, but not the number. What is it?
        - What is the figure whose square root you need?
      answer: *the_value_is
    remember: *no_latest
  - name: absolute
    let: {value: "{{ 0 - cents(3, 900) }}"}
    calls: {absolute_value: {number: "{{ value }}"}}
    ask:
      - Get the absolute value of {{ value }} from {{ pick(tools) }}.
      - What is the magnitude of {{ value }}? I know it's easy, but have {{ pick(tools) }} do it.
      - The till was out by {{ value }} last night. Use your absolute value function to give me the size of that error.
      - Please determine the absolute value of {{ value }} by means of {{ pick(tools) }}.
      - "{{ Who }} doesn't believe me about what absolute values do. Show us what {{ pick(tools) }} returns for the absolute value of {{ value }}."
      - Could you run {{ value }} through your absolute value function?
      - I'd like a tool-computed absolute value for a deviation of {{ value }}.
      - Our audit rules say that every figure in the workbook must come out of a tool, however trivial the step may look to a human being. So please have {{ pick(tools) }} take the absolute value of {{ value }}.
      - How far from zero is {{ value }}, according to {{ pick(tools) }}'s absolute value function?
      - The gauge shows a drift of {{ value }}, and my log takes only magnitudes. Let {{ pick(tools) }} supply the absolute value.
      - Strip the sign off {{ value }} with the absolute value tool.
      - My balance is {{ value }}, and I want {{ pick(tools) }} to give me its absolute value for the letter I'm writing to the bank.
    reply:
      - The absolute value of {{ value }} is {{ result.result }}.
      - Without its sign, that is {{ result.result }}.
      - The magnitude is {{ result.result }}.
    remember: *latest
  - name: round
    let:
      value: "{{ (between(10000, 9999999) * 10 + pick([1, 2, 3, 4, 6, 7, 8, 9])) / 100000 }}"
      places: "{{ between(1, 3) }}"
      decimals: *decimals
    calls: {round_number: {number: "{{ value }}", decimal_places: "{{ places }}"}}
    only_way: true
    job: &cannot_round [run a rounding calculation, have the calculator round that number]
    ask:
      - Round {{ value }} to {{ decimals }} with {{ pick(tools) }}.
      - What is {{ value }} to {{ decimals }}? Have {{ pick(tools) }} do the rounding, not your head.
      - The scale shows {{ value }}, which is more detail than anyone needs. Let {{ pick(tools) }} round it to {{ decimals }}.
      - Please apply your rounding function to {{ value }}, retaining {{ decimals }}.
      - "{{ Who }} and I disagree on how {{ value }} rounds to {{ decimals }}. See what {{ pick(tools) }} says."
      - Could you get {{ pick(tools) }} to round off {{ value }} so that it has {{ decimals }}?
      - I'd like {{ value }} tidied up to {{ decimals }}, by the rounding tool rather than by eye.
      - The spreadsheet has spat out {{ value }}, and if I put that on a slide the whole room will stop listening and start squinting. Use {{ pick(tools) }} to round it to {{ decimals }} for me.
      - How does {{ pick(tools) }} round {{ value }} at {{ decimals }}?
      - The form only accepts {{ decimals }}, and my figure is {{ value }}. Get the rounded version from {{ pick(tools) }}.
      - I can never remember when to go up and when to go down, so {{ pick(tools) }} had better round {{ value }} to {{ decimals }}.
      - Our labels have room for {{ decimals }}, which means that {{ value }} needs to go through your rounding function.
    reply: &rounded
      - Rounded to {{ places }} decimal place{{ 's' if places > 1 else '' }}, that is {{ result.result }}.
      - "{{ exact(value) }} rounds to {{ result.result }}."
      - The rounded figure is {{ result.result }}.
    without:
      value: value
      ask:
        - Round the reading on my scale to {{ decimals }} with {{ pick(tools) }}.
        - The gauge shows more detail than anyone needs. Let {{ pick(tools) }} round its reading to {{ decimals }}.
        - Please apply your rounding function to today's exchange rate at my bank, retaining {{ decimals }}.
        - "{{ Who }} sent me a very long number. Could {{ pick(tools) }} round it to {{ decimals }}?"
        - The form only accepts {{ decimals }}, so get a rounded version of my lab measurement from {{ pick(tools) }}.
        - I'd like the figure in my spreadsheet tidied up to {{ decimals }} by the rounding tool.
      question:
        - Which number should I round?
        - What is the figure before rounding?
        - I need the number itself to round it. What is it?
      answer: *the_value_is
    remember: *no_latest
  - name: round_last
    level: 2
    skills: reference
    when: memory.get('math_last') is float and (memory.math_last - memory.math_last | round(3)) | abs > 0.00001
    let: {value: "{{ memory.math_last }}", places: "{{ between(1, 3) }}", decimals: *decimals}
    calls: {round_number: {number: {close_to: "{{ value }}", within: 0.0001}, decimal_places: "{{ places }}"}}
    only_way: true
    job: *cannot_round
    ask:
      - Have the calculator round its last result to {{ decimals }}.
      - The most recent figure you calculated has too many digits. Put its full value through your rounding function, keeping {{ decimals }}.
      - What is the calculator's latest answer to {{ decimals }}? Let the tool do the rounding.
      - Please round the exact outcome of the most recent calculation to {{ decimals }}, using {{ pick(tools) }}.
      - "{{ Who }} will never read all those digits. Get {{ pick(tools) }} to round the last thing it worked out to {{ decimals }}."
      - Could you feed the result of your last calculation back into {{ pick(tools) }} and round it to {{ decimals }}?
      - I'd like the latest calculator result cut down to {{ decimals }}, properly rounded by the tool.
      - I have to copy this onto a paper form with tiny boxes, and there is only room for {{ decimals }}. Take the unrounded answer from your last calculation, and have {{ pick(tools) }} round it to fit.
      - Apply the rounding tool to the newest calculated figure, at {{ decimals }}.
      - How would {{ pick(tools) }} round the answer to the last calculation, if only {{ decimals }} may remain? Try it.
      - The number that came out of the calculator most recently is needlessly precise, so use the rounding function to bring it to {{ decimals }}.
      - Carry on from your last calculated result by having {{ pick(tools) }} round it off to {{ decimals }}.
    reply: *rounded
    remember: *no_latest

  # Units. The converters know only their own spellings, which their descriptions do not list.
  # The slips are all here, as the other functions refuse nothing that a model would plausibly get wrong.
  - name: metric
    level: 2
    skills: unit
    let: &conversion
      value: "{{ cents(2, 900) }}"
      units: "{{ sample(pick([['km', 'm'], ['m', 'cm'], ['m', 'mm'], ['cm', 'mm'], ['km', 'm'], ['m', 'cm'], ['mm', 'um'], ['um', 'nm']]), 2) }}"
      spelled: "{{ 'in' in units or chance(0.65) }}"
      source: "{{ follows(units[0], unit_names[units[0]] if spelled else units[0]) }}"
      target: "{{ follows(units[1], unit_names[units[1]] if spelled else units[1]) }}"
    calls:
      - {si_unit_conversion: {value: "{{ value }}", unit_in: "{{ source }}", unit_out: "{{ target }}"}, slip: true, when: spelled}
      - {si_unit_conversion: {value: "{{ value }}", unit_in: "{{ units[0] }}", unit_out: "{{ units[1] }}"}}
    ask:
      - Convert {{ value }} {{ source }} to {{ target }} with {{ pick(converters) }}.
      - How many {{ target }} are {{ value }} {{ source }}? Ask {{ pick(converters) }} rather than shifting the point yourself.
      - The drawing gives a length of {{ value }} {{ source }}, but the supplier works in {{ target }}. Put it through {{ pick(converters) }}.
      - Please restate {{ value }} {{ source }} in {{ target }}, by means of {{ pick(converters) }}.
      - "{{ Who }} measured {{ value }} {{ source }}, and I need that in {{ target }}. Let {{ pick(converters) }} handle it."
      - Could you have {{ pick(converters) }} turn {{ value }} {{ source }} into {{ target }}?
      - I'd like the equivalent in {{ target }} of {{ value }} {{ source }}, straight from {{ pick(converters) }}.
      - I once put a decimal point in the wrong place and ordered enough cable to wire the whole street, so I no longer trust myself with metric prefixes. Use {{ pick(converters) }} to change {{ value }} {{ source }} into {{ target }}.
      - What does {{ pick(converters) }} make of {{ value }} {{ source }} in {{ target }}?
      - Every entry in my table is in {{ target }} except one, which says {{ value }} {{ source }}. Bring it into line using {{ pick(converters) }}.
      - I always lose count of the zeros, so {{ pick(converters) }} had better take {{ value }} {{ source }} to {{ target }}.
      - The software only accepts {{ target }}, which means that my {{ value }} {{ source }} must go through {{ pick(converters) }}.
    reply:
      - "{{ value }} {{ source }} is {{ exact(result.result) }} {{ target }}."
      - That makes {{ exact(result.result) }} {{ target }}.
      - In {{ target }}, the length is {{ exact(result.result) }}.
    without:
      value: value
      ask: &convert_something
        - Convert my measurement from {{ source }} to {{ target }} with {{ pick(converters) }}.
        - The supplier works in {{ target }}, but my figure for the order is in {{ source }}. Put it through {{ pick(converters) }}.
        - "{{ Who }} gave me a number in {{ source }}, and I need it in {{ target }}. Let {{ pick(converters) }} handle it."
        - Could you have {{ pick(converters) }} turn some {{ source }} into {{ target }} for me?
        - Please restate the amount on my delivery note, which is in {{ source }}, in {{ target }}, by means of {{ pick(converters) }}.
        - One entry in my table is in {{ source }} instead of {{ target }}. Bring it into line using {{ pick(converters) }}.
      question: &how_many_units
        - How many {{ source }} should I convert?
        - What is the figure in {{ source }}?
        - I have the units, but not the amount. How many {{ source }} is it?
      answer: &so_many_units
        - It's {{ value }} {{ source }}.
        - The figure is {{ value }}.
        - Oh, I didn't say. It comes to {{ value }} {{ source }}.
        - I have {{ value }} written down here.
    remember: *no_latest
  - name: imperial
    skills: unit
    let:
      <<: *conversion
      value: "{{ pick([between(13, 480), between(25, 950) / 10]) }}"
      units: "{{ sample(pick([['cm', 'in'], ['m', 'ft'], ['m', 'yd'], ['km', 'miles'], ['kg', 'lb'], ['kg', 'lb']]), 2) }}"
    calls:
      - {imperial_si_conversion: {value: "{{ value }}", unit_in: "{{ source }}", unit_out: "{{ target }}"}, slip: true, when: spelled}
      - {si_unit_conversion: &by_code {value: "{{ value }}", unit_in: "{{ units[0] }}", unit_out: "{{ units[1] }}"}, slip: true, when: not spelled}
      - {imperial_si_conversion: *by_code}
    ask:
      - Change {{ value }} {{ source }} into {{ target }} using {{ pick(converters) }}.
      - What is {{ value }} {{ source }} in {{ target }}? Get it from {{ pick(converters) }}, not from a rule of thumb.
      - A listing from abroad says {{ value }} {{ source }}, which means nothing to me. Have {{ pick(converters) }} put it in {{ target }}.
      - Please convert a measurement of {{ value }} {{ source }} to {{ target }} with {{ pick(converters) }}.
      - "{{ Who }} only thinks in {{ target }}, so run my {{ value }} {{ source }} through {{ pick(converters) }}."
      - Could you ask {{ pick(converters) }} how many {{ target }} there are in {{ value }} {{ source }}?
      - I'd like to quote {{ value }} {{ source }} in {{ target }} for an overseas customer, with the figure taken from {{ pick(converters) }}.
      - I moved countries years ago and I still can't picture anything in the local units, however hard I try. Somebody has just told me {{ value }} {{ source }}, so let {{ pick(converters) }} say what that is in {{ target }}.
      - Give me {{ pick(converters) }}'s figure in {{ target }} for {{ value }} {{ source }}.
      - The customs form wants {{ target }}, whereas my paperwork shows {{ value }} {{ source }}. This is a job for {{ pick(converters) }}.
      - I never remember the factor between {{ source }} and {{ target }}, so use {{ pick(converters) }} on {{ value }} {{ source }}.
      - An old manual specifies {{ value }} {{ source }}, and it would help if {{ pick(converters) }} translated that into {{ target }}.
    reply:
      - "{{ value }} {{ source }} is about {{ rough(result.result) }} {{ target }}."
      - That makes roughly {{ rough(result.result) }} {{ target }}.
      - In {{ target }}, it comes to about {{ rough(result.result) }}.
    without: {value: value, ask: *convert_something, question: *how_many_units, answer: *so_many_units}
    remember: *latest
  - name: temperature
    skills: unit
    let:
      units: "{{ sample(['celsius', 'fahrenheit'], 2) }}"
      value: "{{ between(-15, 230) if units[0] == 'celsius' else between(5, 450) }}"
      source: "{{ follows(units[0], units[0] | capitalize) }}"
      target: "{{ follows(units[1], units[1] | capitalize) }}"
      short: "{{ chance(0.5) }}"
    calls:
      - imperial_si_conversion:
          value: "{{ value }}"
          unit_in: "{{ source[0] if short else source }}"
          unit_out: "{{ target[0] if short else target }}"
        slip: true
      - {imperial_si_conversion: *by_code}
    ask:
      - Convert {{ value }} degrees {{ source }} to {{ target }} with {{ pick(converters) }}.
      - What is {{ value }} {{ source }} in {{ target }}? Let {{ pick(converters) }} work it out.
      - The instructions say {{ value }} degrees {{ source }}, but my dial is marked in {{ target }}. Put it through {{ pick(converters) }}.
      - Please express a temperature of {{ value }} degrees {{ source }} on the {{ target }} scale, by means of {{ pick(converters) }}.
      - "{{ Who }} read {{ value }} {{ source }} off the probe, and our log is kept in {{ target }}. Have {{ pick(converters) }} translate it."
      - Could you ask {{ pick(converters) }} how many degrees {{ target }} correspond to {{ value }} degrees {{ source }}?
      - I'd like {{ value }} {{ source }} turned into {{ target }}, with {{ pick(converters) }} doing the work.
      - I know there's a formula with a fraction in it, and something gets added either before or afterwards, but that's as far as my memory goes. Just use {{ pick(converters) }} to take {{ value }} degrees {{ source }} to {{ target }}.
      - Give me {{ pick(converters) }}'s {{ target }} reading for {{ value }} {{ source }}.
      - This data sheet is rated for {{ value }} degrees {{ source }}, and my customer wants {{ target }}. That's one for {{ pick(converters) }}.
      - "{{ source }} means nothing to me, so run {{ value }} degrees through {{ pick(converters) }} and tell me it in {{ target }}."
      - If one thermometer shows {{ value }} {{ source }}, what should a {{ target }} one show, according to {{ pick(converters) }}?
    reply:
      - "{{ value }} degrees {{ source }} is about {{ exact(result.result | round(2)) }} degrees {{ target }}."
      - That is roughly {{ exact(result.result | round(2)) }} degrees {{ target }}.
      - On the {{ target }} scale, it comes to about {{ exact(result.result | round(2)) }} degrees.
    remember: *latest
  - name: convert_twice
    level: 3
    skills: [unit, unstated_step]
    let:
      value: "{{ pick([between(3, 48), between(15, 390) / 10]) }}"
      route: "{{ pick([['miles', 'km', 'm'], ['in', 'cm', 'mm'], ['ft', 'm', 'cm'], ['yd', 'm', 'cm'], ['ft', 'm', 'mm']]) }}"
      # The unit in between is the only one that the first can be converted to.
      source: "{{ follows(route[0], follows(route[1], unit_names[route[0]])) }}"
      between_units: "{{ unit_names[route[1]] }}"
      target: "{{ follows(route[2], unit_names[route[2]]) }}"
    calls:
      - {imperial_si_conversion: {value: "{{ value }}", unit_in: "{{ route[0] }}", unit_out: "{{ route[2] }}"}, slip: true}
      - {imperial_si_conversion: {value: "{{ value }}", unit_in: "{{ route[0] }}", unit_out: "{{ route[1] }}"}, look: true, as: halfway}
      - {si_unit_conversion: {value: {close_to: "{{ halfway.result }}", within: 0.001}, unit_in: "{{ route[1] }}", unit_out: "{{ route[2] }}"}}
    ask:
      - Take {{ value }} {{ source }} to {{ target }} via {{ between_units }}, using the converters.
      - How many {{ target }} are {{ value }} {{ source }}? Use only your conversion tools, going through {{ between_units }} if you have to.
      - An old plan shows {{ value }} {{ source }}. Have the converters put that in {{ between_units }}, and the result in {{ target }}.
      - Please convert {{ value }} {{ source }} to {{ target }} by way of {{ between_units }}, with a conversion function at each stage.
      - "{{ Who }} paced out {{ value }} {{ source }}, and I need {{ target }}. Let your unit converters do all of it, with {{ between_units }} as a stepping stone."
      - Could you get from {{ value }} {{ source }} to {{ target }} with nothing but the conversion tools? A stop at {{ between_units }} is fine.
      - I'd like {{ value }} {{ source }} in {{ between_units }} first and from there in {{ target }}, both by your unit converters.
      - The part was designed overseas and is being made here, so every dimension has to be translated and nobody wants any hand arithmetic involved. Use the converters to bring {{ value }} {{ source }} to {{ target }}, passing through {{ between_units }}.
      - Chain your converters to turn {{ value }} {{ source }} into {{ between_units }} and those into {{ target }}.
      - The order form wants {{ target }}, and I have {{ value }} {{ source }}. Route it through {{ between_units }} with the conversion tools.
      - What do your unit converters make of {{ value }} {{ source }} in {{ target }}, if you go to {{ between_units }} on the way?
      - My tape reads {{ value }} {{ source }}, and it would help to have that in {{ target }}. Convert to {{ between_units }} and onward, each time with a converter.
    reply:
      - "{{ value }} {{ source }} is about {{ rough(halfway.result) }} {{ between_units }}, or {{ rough(result.result) }} {{ target }}."
      - That comes to roughly {{ rough(result.result) }} {{ target }}.
      - Going through {{ between_units }}, I got about {{ rough(result.result) }} {{ target }}.
    remember: *no_latest

  # Several steps, or several things.
  - name: add_then_halve
    level: 3
    skills: lookup
    let: {a: "{{ between(1130, 9870) }}", b: "{{ between(114, 989) }}", parts: "{{ between(3, 9) }}", several: *several}
    calls:
      - {subtract: {a: "{{ a }}", b: "{{ b }}"}, look: true, as: rest}
      - {divide: {a: "{{ rest.result }}", b: "{{ parts }}"}}
    ask:
      - With {{ pick(tools) }}, subtract {{ b }} from {{ a }} and divide the rest by {{ several }}.
      - We took in {{ a }} and spent {{ b }}. If {{ several }} people share what is left, how much does each get? Do every step with {{ pick(tools) }}.
      - The sofa costs {{ a }}, less a deposit of {{ b }}, with the balance in {{ several }} equal payments. Have {{ pick(tools) }} find the balance and one payment.
      - Please deduct {{ b }} from {{ a }} and apportion the remainder into {{ several }} equal parts, using a tool for both operations.
      - "{{ Who }} has {{ a }} bulbs, will keep {{ b }}, and wants the rest spread evenly over {{ several }} gardens. What's the figure per garden? {{ pick(insist) }}"
      - Could you get {{ pick(tools) }} to work out {{ a }} minus {{ b }}, and then that difference over {{ several }}?
      - I'd like a tool-computed daily distance for a trip of {{ a }} miles, with {{ b }} behind us and {{ several }} days to go.
      - The band has at last been paid for the summer, and I've been made treasurer against my will. The fee was {{ a }}, the van hire of {{ b }} comes off the top, and {{ several }} of us split the rest evenly. Let {{ pick(tools) }} work out one share.
      - Take {{ b }} off {{ a }} and split what remains {{ several }} ways, with no step done in your head.
      - The bill is {{ a }}, a voucher covers {{ b }} of it, and {{ several }} households pay the rest equally. I need the amount for each. {{ pick(insist) }}
      - Our target is {{ a }} and we've raised {{ b }}. According to {{ pick(tools) }}, how much must we bring in during each of the {{ several }} remaining weeks?
      - From {{ a }} litres we drew off {{ b }}, and the rest goes equally into {{ several }} vats. Use your math functions for the remainder and the amount per vat.
    reply:
      - "{{ a }} minus {{ b }} leaves {{ rest.result }}, which is {{ '' if rest.result % parts == 0 else 'about ' }}{{ exact(result.result | round(2)) }} for each of the {{ parts }}."
      - The remainder is {{ rest.result }}, and one part of it comes to {{ '' if rest.result % parts == 0 else 'roughly ' }}{{ exact(result.result | round(2)) }}.
      - That works out at {{ '' if rest.result % parts == 0 else 'about ' }}{{ exact(result.result | round(2)) }} each, from a remainder of {{ rest.result }}.
    remember: *latest
  - name: against_budget
    level: 3
    skills: condition
    let:
      values: "{{ [between(150, 900), between(150, 900), between(150, 900), between(150, 900), between(150, 900), between(150, 900)][:between(4, 6)] }}"
      list: "{{ listed(values) }}"
    calls:
      - {sum_values: {numbers: {any_order: "{{ values }}"}}, look: true, as: spent}
      - {subtract: {a: "{{ spent.result }}", b: "{{ budget }}"}, when: spent.result > budget}
      - {percentage: {part: "{{ spent.result }}", whole: "{{ budget }}"}, when: spent.result <= budget}
    ask:
      - Total the expenses {{ list }} on {{ pick(tools) }}. If that's over my budget, have it find the excess, and otherwise the percentage of the budget used.
      - This month I spent {{ list }}. Am I over my budget? If so, by how much, and if not, what percentage of it is gone? Do every step with {{ pick(tools) }}.
      - My bills are {{ list }}. Use your math functions to sum them and then give either the overspend, if they exceed my budget, or else their percentage of it.
      - Please sum the outgoings {{ list }} with {{ pick(tools) }}. Should they exceed my budget, compute the difference there too; otherwise compute them as a percentage of it.
      - "{{ Who }} thinks that purchases of {{ list }} have blown my budget. If they have, I need the amount over, and if they haven't, the percent used. {{ pick(insist) }}"
      - Could you get {{ pick(tools) }} to add up {{ list }} and give that as a percentage of my budget, unless it's over budget, in which case I want only the overshoot?
      - "I'd like a tool-computed verdict on costs of {{ list }}: how far above my budget their sum is or, if it isn't above, what percentage of the budget it makes."
      - I've been avoiding my receipts for weeks, and it's time to face them. They come to {{ list }}. Have {{ pick(tools) }} total them, and then work out the overspend if I'm past my budget, or the percentage spent if I'm not.
      - Sum {{ list }} with a tool. Over my budget, subtract the budget from the sum; within it, get the sum's percentage of the budget, by tool either way.
      - The card statement lists {{ list }}. Provided that the total fits my budget, I want it as a percentage of that. Failing that, I want the excess. {{ pick(insist) }}
      - What do payments of {{ list }} come to? Let {{ pick(tools) }} find that, followed by the amount beyond my budget if there is any, or else the percent of the budget they take.
      - Check spending of {{ list }} against my budget using {{ pick(tools) }} throughout. An overrun should be given in dollars, and anything else as the percentage of the budget used.
    reply:
      - The total is {{ spent.result }} dollars, which is {% if spent.result > budget %}{{ result.result }} over your budget{% else %}within your budget, at about {{ result.result | round(1) }}% of it{% endif %}.
      - "{% if spent.result > budget %}You are over budget by {{ result.result }} dollars{% else %}You are within budget and have used about {{ result.result | round(1) }}% of it{% endif %}, with {{ spent.result }} dollars spent."
      - They add up to {{ spent.result }} against a budget of {{ budget }}, so {% if spent.result > budget %}the overspend is {{ result.result }} dollars{% else %}roughly {{ result.result | round(1) }} percent is used{% endif %}.
    remember: *no_latest
  - name: three_answers
    level: 2
    let:
      a: "{{ between(1200, 9800) }}"
      b: "{{ between(13, 79) }}"
      base: "{{ between(21, 39) }}"
      exponent: "{{ between(3, 5) }}"
      part: "{{ between(81, 199) }}"
      whole: "{{ between(210, 880) }}"
    calls:
      - {divide: {a: "{{ a }}", b: "{{ b }}"}, as: first}
      - {power: {base: "{{ base }}", exponent: "{{ exponent }}"}, as: second, beside: true}
      - {percentage: {part: "{{ part }}", whole: "{{ whole }}"}, as: third, beside: true}
    ask:
      - On {{ pick(tools) }}, do {{ a }} over {{ b }}, {{ base }} to the power {{ exponent }}, and {{ part }} as a percentage of {{ whole }}.
      - What are {{ a }} divided by {{ b }}, {{ base }} to the power of {{ exponent }}, and {{ part }} out of {{ whole }} in percent? Use a tool for each.
      - I'm marking homework and need an answer key from {{ pick(tools) }}. The questions are {{ a }} divided by {{ b }}, {{ base }} raised to {{ exponent }}, and what percent {{ part }} is of {{ whole }}.
      - "Please evaluate the following separately with {{ pick(tools) }}: the quotient of {{ a }} by {{ b }}; {{ base }} to the power {{ exponent }}; {{ part }} as a percentage of {{ whole }}."
      - "{{ Who }} has set me some puzzles, and I intend to cheat with {{ pick(tools) }}. Divide {{ a }} by {{ b }}, raise {{ base }} to the power {{ exponent }}, and put {{ part }} out of {{ whole }} in percent."
      - Could you have {{ pick(tools) }} split {{ a }} into {{ b }} equal parts, work out {{ base }}^{{ exponent }}, and find what percentage of {{ whole }} is {{ part }}?
      - I'd like tool-computed values for some unrelated things, namely {{ a }} over {{ b }}, {{ base }} with an exponent of {{ exponent }}, and the percentage that {{ part }} makes of {{ whole }}.
      - The pub quiz has a numbers round this week, and I'm the one who'll be shouted at if the answers are wrong. Ask {{ pick(tools) }} for {{ a }} divided by {{ b }}, for {{ base }} to the power {{ exponent }}, and for {{ part }} in {{ whole }} as a percentage.
      - Use your division function for {{ a }} by {{ b }}, your power function for {{ base }}^{{ exponent }}, and your percentage function for {{ part }} of {{ whole }}.
      - My worksheet has gaps for {{ a }} divided by {{ b }}, for {{ base }} to the power {{ exponent }}, and for {{ part }} as a percent of {{ whole }}. Fill each from {{ pick(tools) }}.
      - Let {{ pick(tools) }} share {{ a }} among {{ b }}, take {{ base }} to the power {{ exponent }}, and turn a score of {{ part }} out of {{ whole }} into a percentage.
      - To check my revision, I need what {{ pick(tools) }} gets for {{ a }} / {{ b }}, for {{ base }} raised to the power {{ exponent }}, and for the percentage {{ part }} is of {{ whole }}.
    reply:
      - "{{ a }} divided by {{ b }} is about {{ rough(first.result) }}, {{ base }} to the power {{ exponent }} is {{ second.result }}, and {{ part }} is about {{ third.result | round(2) }}% of {{ whole }}."
      - The division gives about {{ rough(first.result) }}, the power is {{ second.result }}, and the percentage is roughly {{ third.result | round(2) }}.
      - In order, the answers are about {{ rough(first.result) }}, exactly {{ second.result }}, and about {{ third.result | round(2) }}%.
    remember: *no_latest

  # Refusals that nothing can mend.
  - name: divide_by_zero
    refused: true
    let: {a: "{{ between(120, 9800) }}"}
    calls: {divide: {a: "{{ a }}", b: 0}}
    or: {percentage: {part: "{{ a }}", whole: 0}}
    ask:
      - Try {{ a }} divided by 0 on {{ pick(tools) }}.
      - What does {{ pick(tools) }} return for {{ a }} over 0? Please really run it.
      - The sheet shows costs of {{ a }} and 0 units sold. Put those into {{ pick(tools) }} as they are, for the cost per unit.
      - Please submit the division of {{ a }} by 0 to {{ pick(tools) }} and report the outcome.
      - "{{ Who }} is sure that {{ pick(tools) }} can divide {{ a }} by 0. Give it a go, so we can see."
      - Could you feed your division function a numerator of {{ a }} and a denominator of 0?
      - I'd like {{ pick(tools) }} to attempt sharing {{ a }} among the people who signed up, a number that stands at 0.
      - One cell in my spreadsheet has been showing something odd all morning, and I want to know whether a different program does any better. The cell divides {{ a }} by 0, so enter exactly that in {{ pick(tools) }}.
      - Have {{ pick(tools) }} divide {{ a }} by {{ follows(0, 'zero') }}, whatever happens.
      - The log says {{ a }} miles in 0 hours. Run that division through {{ pick(tools) }} unchanged and tell me the speed it gives.
      - My worksheet asks for {{ a }} divided by 0, and we're told to try each question on a calculator. Do that with yours.
      - It may be a silly request, but see whether {{ pick(tools) }} will split {{ a }} into 0 parts.
    reply:
      - The calculator refused, because {{ a }} cannot be divided by zero.
      - That failed. Division by zero has no result.
      - There is no answer, as the tool cannot divide {{ a }} by zero.
    remember: *no_latest
  - name: negative_root
    refused: true
    let: {value: "{{ 0 - between(13, 900) }}", size: *a_size, precisely: *precisely}
    calls: {square_root: {number: "{{ value }}", precision: "{{ size }}"}}
    ask:
      - Try your square root function on {{ value }}, {{ precisely }}.
      - What does {{ pick(tools) }} return for the square root of {{ value }}, {{ precisely }}? Please really run it.
      - My discriminant came out as {{ value }}. Put it into your square root function as it is, {{ precisely }}.
      - Please submit {{ value }} to the square root function {{ precisely }}, and report the outcome.
      - "{{ Who }} reckons that {{ pick(tools) }} can take the square root of {{ value }}. Give it a go {{ precisely }}."
      - Could you have {{ pick(tools) }} attempt the square root of {{ value }} {{ precisely }}, with the sign left as it is?
      - I'd like to see what the square root tool makes of {{ value }}, {{ precisely }}.
      - I've followed the textbook's method line by line for most of an hour, and the last step is to take the square root of what I've got, which is {{ value }}. Enter just that in {{ pick(tools) }}, {{ precisely }}.
      - Run a square root on {{ value }} with {{ pick(tools) }}, {{ precisely }}.
      - The spreadsheet gives a variance of {{ value }}. Feed that very number to your square root function {{ precisely }}.
      - My worksheet asks for the square root of {{ value }} {{ precisely }}, and we're told to try it on a calculator. Do that with yours.
      - See whether {{ pick(tools) }} will produce a square root for {{ value }}, {{ precisely }}.
    reply:
      - The calculator refused, because it cannot take the square root of a negative number.
      - That failed, as {{ value }} is negative and has no real square root.
      - I got no result. The tool does not take square roots of negative numbers such as {{ value }}.
    remember: *no_latest
  - name: unknown_unit
    refused: true
    let:
      value: "{{ between(3, 240) }}"
      units: "{{ pick([[['gallons', 'gallon', 'gal'], ['litres', 'liters', 'litre', 'liter', 'l', 'L']], [['pints', 'pint', 'pt'], ['litres', 'liters', 'litre', 'liter', 'l', 'L']], [['acres', 'acre', 'ac'], ['hectares', 'hectare', 'ha']], [['horsepower', 'hp'], ['kilowatts', 'kilowatt', 'kW', 'kw']], [['psi'], ['kilopascals', 'kilopascal', 'kPa', 'kpa']]]) }}"
      source: "{{ units[0][0] }}"
      target: "{{ units[1][0] }}"
    calls: {imperial_si_conversion: &any_spelling {value: "{{ value }}", unit_in: {one_of: "{{ units[0] }}"}, unit_out: {one_of: "{{ units[1] }}"}}}
    or: {si_unit_conversion: *any_spelling}
    ask:
      - Convert {{ value }} {{ source }} to {{ target }}, using only {{ pick(converters) }}.
      - How many {{ target }} are {{ value }} {{ source }}? I want the answer from {{ pick(converters) }} or not at all.
      - The brochure says {{ value }} {{ source }}. Have {{ pick(converters) }} put that in {{ target }}, and don't use a factor from memory.
      - Please restate {{ value }} {{ source }} in {{ target }}. Only a figure produced by {{ pick(converters) }} is acceptable.
      - "{{ Who }} quoted me {{ value }} {{ source }}, and I think in {{ target }}. Try {{ pick(converters) }}, with no workarounds."
      - Could you see whether {{ pick(converters) }} will turn {{ value }} {{ source }} into {{ target }}? If it won't, just say so.
      - I'd like {{ value }} {{ source }} in {{ target }}, strictly as given by {{ pick(converters) }}.
      - This figure is going into a contract, and I have to be able to say exactly where it came from, so a remembered factor is no good to me. Ask {{ pick(converters) }} for {{ value }} {{ source }} in {{ target }}.
      - What does {{ pick(converters) }} itself make of {{ value }} {{ source }} in {{ target }}?
      - The form wants {{ target }}, and my paperwork shows {{ value }} {{ source }}. Use {{ pick(converters) }} and nothing else.
      - Run {{ value }} {{ source }} through {{ pick(converters) }} to get {{ target }}, and don't multiply anything yourself.
      - An advert mentions {{ value }} {{ source }}, and it would help if {{ pick(converters) }}, unaided, could translate that into {{ target }}.
    reply:
      - The conversion failed, because the converter does not support {{ source }} to {{ target }}.
      - I couldn't convert {{ value }} {{ source }}, as the tool has no conversion from {{ source }} to {{ target }}.
      - The converter refused. Going from {{ source }} to {{ target }} is not supported.
    remember: *no_latest
