backend: "bfcl:TicketAPI"
let:
  me: "{{ pick(words.people) | lower }}{{ pick([digits(2), '.' ~ pick(['ops', 'desk', 'lab']), '_' ~ digits(3)]) }}"
  password: "{{ pick(words.topics) }}{{ pick(['-', '_', '!', '', '@']) }}{{ digits(4) }}"
  colleagues: "{{ sample(['helpdesk', 'facilities', 'reception', 'nightshift', 'accounts', 'warehouse'], 3) }}"
  # Each is a title, a description, how someone would refer to it, and a fix.
  troubles:
    - [Label printer jams, It sticks on every third label, the label printer, Cleaned the feed rollers]
    - [Badge reader is slow, Staff queue outside each morning, the badge reader, Updated the firmware]
    - [Projector shows no picture, The fan runs but the wall stays dark, the projector, Replaced the lamp]
    - [Shared drive is full, Nobody can save new work, the shared drive, Archived the old projects]
    - [Phone line drops calls, Customers get cut off after a minute, the dropped phone calls, Rewired the wall socket]
    - [Scanner skips pages, Thin paper goes through in pairs, the scanner, Fitted a new separator pad]
    - [Calendar is out of sync, Meetings appear an hour late, the calendar, Corrected the time zone]
    - [Door alarm keeps beeping, It sounds even when the door is shut, the door alarm, Realigned the sensor]
    - [Backup ran too long, It was still going at opening time, the slow backup, Excluded the temporary folders]
    - [Kitchen tap is leaking, There is a puddle under the sink, the leaky tap, Put in a new washer]
    - [Lift stops between floors, It happened twice during lunch, the lift, The engineer reset the controller]
    - [Wireless is weak upstairs, Video meetings freeze in the corner office, the poor wireless signal, Installed another access point]
    - [Payslips are missing overtime, Weekend hours were not counted, the payslips, Reran the payroll export]
    - [Radiator stays cold, People are working in their coats, the cold radiator, Bled the air out]
    - [Laptop battery is swollen, The case no longer shuts properly, the laptop battery, Swapped in a spare unit]
    - [Website search returns nothing, Even exact product names fail, the website search, Rebuilt the index]
    - [Car park barrier is stuck, Deliveries have to wait in the road, the car park barrier, Greased the hinge]
    - [Coffee machine trips the fuse, The whole kitchenette goes dark, the coffee machine, Moved it to its own circuit]
    - [Newsletter lands in spam, Subscribers say they never see it, the newsletter, Fixed the sender records]
    - [Stairwell light flickers, It is worst near the top landing, the flickering light, Changed the tube]
    - [Till shows wrong prices, Last season's discounts still apply, the till, Reloaded the price list]
    - [Headset crackles, Callers can barely hear us, the headset, Replaced the cable]
    - [Freezer is icing up, The drawers will not slide out, the freezer, Renewed the door seal]
    - [Timesheet page will not load, It spins and then goes blank, the timesheet page, Restarted the service]
    - [Window blind has fallen, Glare makes the screens unreadable, the window blind, Screwed the bracket back on]
    - [Shredder smells of burning, We have unplugged it to be safe, the shredder, Cleared and oiled the blades]
    - [Forklift charger is dead, No lamp comes on when it is plugged in, the forklift charger, Replaced the blown fuse]
    - [Keyboard types double letters, Every email needs correcting, the keyboard, Issued a new keyboard]
    - [Roof drips over the archive, Two boxes are already damp, the dripping roof, Sealed the flashing]
    - [Standing desk will not rise, The motor only clicks, the standing desk, Reset the control box]
  # The first ten are in the queue, and each task that files a ticket has its own of the rest.
  issues: "{{ sample(troubles, 15) }}"
  first: "{{ pick([between(110, 900), between(1000, 9000), between(10000, 90000)]) }}"
  ids: "{{ [first, first + 1, first + 3, first + 6, first + 7, first + 11, first + 14, first + 15, first + 19, first + 22] }}"
config:
  ticket_queue:
    - {id: "{{ ids[0] }}", title: "{{ issues[0][0] }}", description: "{{ issues[0][1] }}", status: Closed, priority: &a_priority "{{ between(1, 4) }}", created_by: "{{ me }}"}
    - {id: "{{ ids[1] }}", title: "{{ issues[1][0] }}", description: "{{ issues[1][1] }}", status: "{{ pick(['Closed', 'Resolved']) }}", priority: *a_priority, created_by: "{{ colleagues[0] }}"}
    - {id: "{{ ids[2] }}", title: "{{ issues[2][0] }}", description: "{{ issues[2][1] }}", status: "{{ pick(['Open', 'Resolved', 'Resolved']) }}", priority: *a_priority, created_by: "{{ me }}"}
    - {id: "{{ ids[3] }}", title: "{{ issues[3][0] }}", description: "{{ issues[3][1] }}", status: Open, priority: *a_priority, created_by: "{{ colleagues[1] }}"}
    - {id: "{{ ids[4] }}", title: "{{ issues[4][0] }}", description: "{{ issues[4][1] }}", status: "{{ pick(['Open', 'Open', 'Resolved']) }}", priority: *a_priority, created_by: "{{ me }}"}
    - {id: "{{ ids[5] }}", title: "{{ issues[5][0] }}", description: "{{ issues[5][1] }}", status: Open, priority: *a_priority, created_by: "{{ colleagues[2] }}"}
    - {id: "{{ ids[6] }}", title: "{{ issues[6][0] }}", description: "{{ issues[6][1] }}", status: Open, priority: *a_priority, created_by: "{{ me }}"}
    - {id: "{{ ids[7] }}", title: "{{ issues[7][0] }}", description: "{{ issues[7][1] }}", status: Open, priority: *a_priority, created_by: "{{ colleagues[0] }}"}
    - {id: "{{ ids[8] }}", title: "{{ issues[8][0] }}", description: "{{ issues[8][1] }}", status: Open, priority: *a_priority, created_by: "{{ me }}"}
    - {id: "{{ ids[9] }}", title: "{{ issues[9][0] }}", description: "{{ issues[9][1] }}", status: Open, priority: *a_priority, created_by: "{{ colleagues[1] }}"}
  ticket_counter: "{{ first + between(23, 40) }}"
  current_user: "{{ me if easy or chance(0.6) else none }}"
facts:
  - - "My ticket system username is {{ me }}, and the password is {{ quoted(password) }}."
    - "For the help desk, I log in as {{ quoted(me) }} with the password {{ quoted(password) }}."
    - "I'm not signed in to the ticket system yet, but my username is {{ me }} and my password is {{ quoted(password) }}."
    - "Ticket login: user {{ me }}, password {{ quoted(password) }}."
    - "You'll need my ticketing account, which is {{ me }}, with {{ quoted(password) }} as its password."
    - "The password {{ quoted(password) }} and the username {{ me }} will get you into the ticket system."
sign_in: {ticket_login: {username: "{{ me }}", password: "{{ password }}"}, when: not state.current_user}

# In `memory`:
#   tickets_named: the IDs that requests have been about, so that the next is about another.
#   tickets_new: whether one ticket is plainly the one that was filed last.
#   tickets_listed: the user's tickets have been shown.
tasks:
  # Filing
  - name: open
    sign_in: true
    let:
      issue: "{{ issues[10] }}"
      title: &its_title "{{ quoted(issue[0]) }}"
      priority: "{{ between(2, 5) }}"
    calls: {create_ticket: {title: "{{ issue[0] }}", priority: "{{ priority }}"}}
    only_way: true
    job: &create_job [create a ticket, file a new ticket]
    ask:
      - "New ticket: {{ title }}, priority {{ priority }}, no description."
      - "I'm juggling a tray of drinks and can't type much, so could you open a priority {{ priority }} ticket with just the title {{ title }}?"
      - "I've put up with this for a fortnight and I've had enough. File a ticket called {{ title }} at priority {{ priority }}, and leave the description blank."
      - "Please raise a support ticket entitled {{ title }}, with a priority of {{ priority }}. No further particulars are required."
      - "The help desk won't lift a finger without a ticket, so log one titled {{ title }}. Priority {{ priority }}, and the title says it all."
      - "I'd like {{ title }} to go into the ticket queue as a bare title, rated {{ priority }} for priority."
      - "Somebody ought to report this, and it looks like that's me. Make a ticket with the heading {{ title }} and priority {{ priority }}, nothing else."
      - "Put in a ticket for me at priority level {{ priority }}. The title is {{ title }}, and I'll explain the rest in person."
      - "My supervisor asked me to get {{ title }} on record as a ticket title, with priority {{ priority }}. Skip the description."
      - "Would you mind submitting a ticket? Call it {{ title }}, give it a {{ priority }} on the priority scale, and don't bother with details."
      - "We need a ticket named {{ title }} before the technician does her rounds. She only reads the title and the priority, which should be {{ priority }}."
      - "Start a fresh ticket under the title {{ title }}, with its priority set to {{ priority }} and an empty description."
    reply: &opened_reply
      - "Ticket {{ result.id }}, {{ quoted(result.title) }}, is open with priority {{ result.priority }}."
      - "I filed it as ticket {{ result.id }}, at priority {{ result.priority }}."
      - "Your new ticket has the ID {{ result.id }} and priority {{ result.priority }}."
      - "{{ quoted(result.title) }} is in the queue as ticket {{ result.id }}."
    without:
      value: issue[0]
      ask:
        - "Open a priority {{ priority }} ticket for me, with no description."
        - "I've put up with a certain problem for a fortnight and I've had enough. File a ticket at priority {{ priority }}, and leave the description blank."
        - "Please raise a support ticket with a priority of {{ priority }}. A title alone will suffice."
        - "The help desk won't lift a finger without a ticket, so log one at priority {{ priority }}, under the title that I have in mind."
        - "Would you mind submitting a ticket? Give it a {{ priority }} on the priority scale, and don't bother with a description."
        - "We need a new ticket before the technician does her rounds. She only reads the title and the priority, which should be {{ priority }}."
      question: &which_title
        - "What title should the ticket have?"
        - "A ticket needs a title. What should I call it?"
        - "What would you like as the title of the ticket?"
      answer: &the_title
        - "The title is {{ title }}."
        - "Call it {{ title }}."
        - "Oh, right. Use {{ title }}."
        - "{{ title }} will do."
    remember: &opened
      tickets_new: true
      fact: {what: "the ID of my new ticket about {{ issue[2] }}", value: "{{ result.id }}"}

  - name: open_with_details
    sign_in: true
    let:
      issue: "{{ issues[11] }}"
      title: *its_title
      text: &its_text "{{ quoted(issue[1]) }}"
    calls: {create_ticket: &a_report {title: "{{ issue[0] }}", description: "{{ issue[1] }}"}}
    only_way: true
    job: *create_job
    ask:
      - "Create a ticket titled {{ title }}, described as {{ text }}."
      - "Could you report something to the help desk for me? The ticket's title is {{ title }}, and its description is {{ text }}."
      - "I noticed a problem with {{ issue[2] }} on my way in. Open a ticket called {{ title }}, and put {{ text }} in the description."
      - "Please log a support ticket with the subject {{ title }} and the following description: {{ text }}. The default priority is adequate."
      - "Facilities like to have things in writing, so file {{ title }} as a ticket, with {{ text }} as the details."
      - "I'd like a ticket in the queue whose description reads {{ text }}, under the title {{ title }}."
      - "Three people have now grumbled to me about {{ issue[2] }}. Raise a ticket headed {{ title }} that explains {{ text }}."
      - "Here's one for the ticket system. Title: {{ title }}. Description: {{ text }}."
      - "Would you write up a ticket named {{ title }}? For the body, use {{ text }}, and leave the priority as it comes."
      - "So that it isn't forgotten over the weekend, submit a ticket with {{ title }} on top and {{ text }} as the description."
      - "The caretaker told me to stop mentioning it in corridors and file a ticket. Make the title {{ title }} and the description {{ text }}."
      - "It's time that support heard about {{ issue[2] }}. A ticket titled {{ title }}, with the description {{ text }}, should cover it."
    reply: *opened_reply
    without:
      value: issue[1]
      ask:
        - "Create a ticket titled {{ title }}, with my account of what happened as its description."
        - "Could you report something to the help desk? The ticket's title is {{ title }}, and its description must be the sentence that I jotted down."
        - "Open a ticket called {{ title }}, and put what the caretaker told me in the description."
        - "Please log a support ticket with the subject {{ title }}, quoting my colleague's statement as the description."
        - "File {{ title }} as a ticket, with the symptoms that I saw as the details. They won't accept it without those."
        - "Would you write up a ticket named {{ title }}? For the body, use the wording from my sticky note."
      question: &which_text
        - "What should the description say?"
        - "I don't have the text for the description. How does it read?"
        - "Which words should go in the ticket's description?"
      answer: &the_text
        - "The description is {{ text }}."
        - "Write {{ text }}."
        - "It goes like this: {{ text }}."
        - "Just {{ text }}, please."
    remember: *opened

  - name: open_urgent
    level: 2
    sign_in: true
    let:
      issue: "{{ issues[12] }}"
      title: *its_title
      text: *its_text
    calls:
      - {create_ticket: {<<: *a_report, priority: 10}, slip: true}
      - create_ticket: {<<: *a_report, priority: 5}
    only_way: true
    job: *create_job
    ask:
      - "Top-priority ticket: title {{ title }}, description {{ text }}."
      - "This can't wait another hour. File a ticket of the highest priority, titled {{ title }} and described as {{ text }}."
      - "Could you raise a ticket at the most urgent level there is? Its title is {{ title }}, and its description is {{ text }}."
      - "Please register a ticket entitled {{ title }} with the description {{ text }}, and assign it the maximum priority."
      - "The inspector arrives tomorrow, so {{ issue[2] }} must jump the queue. Open {{ title }} with the details {{ text }}, at the very highest priority."
      - "Turn the priority up as far as it goes on a new ticket called {{ title }}, whose description should read {{ text }}."
      - "I don't like to cry wolf, but this deserves the top of the priority scale. Log the ticket {{ title }}, with {{ text }} as its description."
      - "I want a ticket that nothing outranks in priority. Head it {{ title }}, and describe it with {{ text }}."
      - "The director has noticed, which makes it an emergency. Submit a ticket with the title {{ title }}, the description {{ text }} and the highest priority allowed."
      - "Would you put {{ title }} into the ticket system at maximum priority, with {{ text }} in the description field?"
      - "We're losing business over this. A ticket named {{ title }}, saying {{ text }} in its description, needs to go in at top priority."
      - "Use the greatest priority available for a new ticket. For the description, write {{ text }}, and for the title, {{ title }}."
    reply:
      - "Ticket {{ result.id }} is open at priority 5, the highest there is."
      - "I filed {{ quoted(result.title) }} as ticket {{ result.id }}, with the top priority of 5."
      - "It is in the queue as ticket {{ result.id }}, at the maximum priority, {{ result.priority }}."
    without:
      value: issue[0]
      ask:
        - "File a top-priority ticket with the description {{ text }}, under the title that my manager dictated."
        - "This can't wait another hour. Open a ticket of the highest priority, described as {{ text }}, with the title that I chose."
        - "Could you raise a ticket at the most urgent level there is? Its description is {{ text }}, and the title must be in my own words."
        - "Please register a ticket of maximum priority with the description {{ text }}, using the title that was agreed at our meeting."
        - "Log a ticket at the top of the priority scale, with {{ text }} as its description and the headline from my notebook as its title."
        - "A ticket saying {{ text }} in its description needs to go in at top priority, titled the way the inspector put it."
      question: *which_title
      answer: *the_title
    remember: *opened

  - name: open_two
    level: 2
    sign_in: true
    let:
      one: "{{ quoted(issues[13][0]) }}"
      two: "{{ quoted(issues[14][0]) }}"
      levels: "{{ sample([2, 3, 4, 5], 2) }}"
    calls:
      - {create_ticket: {title: "{{ issues[13][0] }}", priority: "{{ levels[0] }}"}, as: made}
      - {create_ticket: {title: "{{ issues[14][0] }}", priority: "{{ levels[1] }}"}, beside: true}
    ask:
      - "Two tickets, titles only: {{ one }} at priority {{ levels[0] }}, and {{ two }} at priority {{ levels[1] }}."
      - "It never rains but it pours. Open a priority {{ levels[0] }} ticket called {{ one }} and a priority {{ levels[1] }} one called {{ two }}, without descriptions."
      - "Could you file {{ one }} and {{ two }} as separate tickets? Their priorities are {{ levels[0] }} and {{ levels[1] }} respectively, and neither needs details."
      - "Please raise two tickets with no description, the first entitled {{ one }} (priority {{ levels[0] }}) and the second {{ two }} (priority {{ levels[1] }})."
      - "My walk around the building turned up two faults. Log {{ one }} with priority {{ levels[0] }} and {{ two }} with priority {{ levels[1] }}, each as a bare ticket title."
      - "I'd like a ticket titled {{ one }} at level {{ levels[0] }}, plus another titled {{ two }} at level {{ levels[1] }}. Leave both descriptions empty."
      - "Support hates it when problems are lumped together, so make one ticket {{ one }}, priority {{ levels[0] }}, and another {{ two }}, priority {{ levels[1] }}. Titles are enough."
      - "The night shift left me a note with two complaints. Turn them into title-only tickets: {{ one }}, priority {{ levels[0] }}, and {{ two }}, priority {{ levels[1] }}."
      - "Would you add a pair of tickets to the queue? {{ one }} rates a {{ levels[0] }} for priority and {{ two }} a {{ levels[1] }}, with nothing to add to either."
      - "Give priority {{ levels[0] }} to a new ticket named {{ one }}, and priority {{ levels[1] }} to a new one named {{ two }}. No descriptions."
      - "From this morning's stand-up, we owe the help desk two tickets with just a heading each: {{ one }} at priority {{ levels[0] }}, and {{ two }} at {{ levels[1] }}."
      - "I've been saving these up. Submit {{ one }} as a priority {{ levels[0] }} ticket and {{ two }} as a priority {{ levels[1] }} ticket, and skip the details."
    reply:
      - "{{ one }} is ticket {{ made.id }}, and {{ two }} is ticket {{ result.id }}."
      - "I opened ticket {{ made.id }} at priority {{ made.priority }} and ticket {{ result.id }} at priority {{ result.priority }}."
      - "Both are in the queue, as tickets {{ made.id }} and {{ result.id }}."
    remember: {tickets_new: false}

  - name: open_with_a_fact
    level: 2
    skills: reference
    sign_in: true
    when: "'fact' in memory"
    let:
      heading: "{{ pick(['Please double-check this value', 'For the monthly report', 'Needs a second opinion', 'Note for the audit', 'Keep this on record', 'Query from the front office', 'Follow up next week']) }}"
      title: "{{ quoted(heading) }}"
      what: &the_fact "{{ memory.fact.what }}"
      value: &its_value "{{ memory.fact.value | string }}"
    calls:
      create_ticket:
        title: "{{ heading }}"
        description: &with_the_value {contains: "{{ value }}", example: "{{ pick(['The value in question is', 'For the record:', 'This concerns']) }} {{ value }}."}
    only_way: true
    job: *create_job
    ask:
      - "Open a ticket titled {{ title }}, with {{ what }} in the description."
      - "Could you file a ticket called {{ title }}? Its description should state {{ what }}, in whatever sentence you like."
      - "I'll have forgotten all this by tomorrow, so put {{ what }} in the description of a new ticket named {{ title }}."
      - "Please raise a ticket entitled {{ title }}, and cite {{ what }} in its description, unaltered."
      - "My team lead wants a paper trail. Create the ticket {{ title }}, and make sure that the description gives {{ what }}."
      - "I'd like {{ what }} written into the body of a fresh ticket, under the heading {{ title }}."
      - "Log a ticket with the title {{ title }}. For the description, a short line containing {{ what }} is all it takes."
      - "The back office only acts on tickets, so send them one titled {{ title }} whose description spells out {{ what }}."
      - "Take {{ what }} and record it as the details of a new ticket, which should be called {{ title }}."
      - "Would you start a ticket headed {{ title }} at the default priority, and mention {{ what }} in the description?"
      - "Someone else should look over {{ what }}. Put it in a ticket's description, with {{ title }} for a title."
      - "A new ticket, please, with {{ title }} as the title and a description that includes {{ what }} exactly as it came up."
    reply:
      - "Ticket {{ result.id }} is open, with {{ value }} in its description."
      - "I recorded {{ value }} in the new ticket {{ result.id }}, titled {{ title }}."
      - "The ticket has the ID {{ result.id }}, and its description gives {{ value }}."
    remember:
      tickets_new: true
      fact: {what: "the ID of my new ticket {{ title }}", value: "{{ result.id }}"}

  - name: file_it_again
    level: 3
    sign_in: true
    when: "ids[1] not in memory.get('tickets_named', [])"
    let:
      n: "{{ ids[1] }}"
      issue: "{{ issues[1] }}"
      priority: "{{ between(2, 5) }}"
    calls:
      - {get_ticket: {ticket_id: &mistyped "{{ n // 10 }}"}, slip: true}
      - &look_at_it {get_ticket: {ticket_id: "{{ n }}"}, look: true}
      - create_ticket: {<<: *a_report, priority: "{{ priority }}"}
    only_way: true
    job: *create_job
    ask:
      - "Copy the title and description of ticket {{ n }} into a new ticket with priority {{ priority }}."
      - "The fault from ticket {{ n }} is back. Leave that one be, and file a new priority {{ priority }} ticket with the same title and description."
      - "Could you clone ticket {{ n }} for me? Keep its title and description word for word, but give the copy priority {{ priority }}."
      - "Please raise a fresh ticket at priority {{ priority }} that reproduces the title and the description of ticket {{ n }} exactly."
      - "I've run into the very problem that a colleague reported in ticket {{ n }}. Open my own, with identical title and description, at priority {{ priority }}."
      - "We aren't allowed to revive old tickets, so duplicate {{ n }} instead: same heading, same details, priority {{ priority }}."
      - "I'm too lazy to type it all out. Borrow the title and description from ticket {{ n }} for a new ticket of priority {{ priority }}."
      - "See what ticket {{ n }} says, and submit its title and description again as a new ticket, this time with priority {{ priority }}."
      - "That repair evidently didn't last. I'd like a new ticket at priority {{ priority }}, with title and description lifted unchanged from ticket {{ n }}."
      - "Use ticket {{ n }} as the template for a new one. The title and description stay as they are, and the priority is {{ priority }}."
      - "Would you log a repeat of ticket {{ n }} as a separate ticket? It should match in title and description, and have priority {{ priority }}."
      - "Our branch has the same trouble as in ticket {{ n }}, and needs its own entry. Create one with that exact title and description, priority {{ priority }}."
    reply:
      - "I copied {{ quoted(result.title) }} from ticket {{ n }} into the new ticket {{ result.id }}, at priority {{ priority }}."
      - "Ticket {{ result.id }} now repeats the title and description of ticket {{ n }}, with priority {{ priority }}."
      - "The copy is ticket {{ result.id }}, titled {{ quoted(result.title) }}."
    remember:
      <<: *opened
      tickets_named: &also_named "{{ memory.get('tickets_named', []) + [n] }}"

  # Reading
  - name: show
    let: &a_colleagues_one
      # A copy, since requests and replies are written after the calls have changed the ticket.
      ticket: "{{ pick(state.ticket_queue[1:10:2] | selectattr('status', 'eq', 'Open') | rejectattr('id', 'in', memory.get('tickets_named', []))).copy() }}"
      n: "{{ ticket.id }}"
      issue: "{{ issues[ids.index(n)] }}"
    calls:
      - {get_ticket: {ticket_id: *mistyped}, slip: true}
      - get_ticket: {ticket_id: "{{ n }}"}
    only_way: true
    job: [fetch a ticket by its ID, look up that ticket]
    ask:
      - "Show me ticket {{ n }}, which a colleague filed."
      - "What is ticket {{ n }} about? It isn't one of mine."
      - "Someone mentioned ticket {{ n }} in the meeting and I nodded along as if I knew. Pull it up for me."
      - "Please retrieve the full particulars of ticket {{ n }}, submitted by another department."
      - "I've been copied on an email about somebody's ticket, number {{ n }}, with no context at all. What does it say?"
      - "I'd like to read through ticket {{ n }} before I ring the person who raised it."
      - "A technician is at the door asking about another team's ticket {{ n }}. Quick, get me its details."
      - "My coworker is stuck on a train and keeps texting me about her ticket, number {{ n }}. Can you see where things stand with it?"
      - "I've inherited ticket {{ n }} from someone who's on leave, and I know nothing about it. Bring it up."
      - "Ticket {{ n }} is scrawled on the whiteboard in someone else's handwriting. I'm curious what's in it."
      - "Look up ticket ID {{ n }}, since I've been asked to give its author a hand and would prefer not to turn up empty-headed."
      - "Would you fetch ticket {{ n }}? The people downstairs opened it, and they say that it affects us too."
    reply:
      - "Ticket {{ n }} is {{ quoted(result.title) }}, filed by {{ result.created_by }}. It is open, with priority {{ result.priority }}."
      - "It is an open priority {{ result.priority }} ticket titled {{ quoted(result.title) }}, and its description reads {{ quoted(result.description) }}."
      - "In ticket {{ n }}, {{ result.created_by }} reported {{ quoted(result.title) }}, adding {{ quoted(result.description) }}. It is still open, at priority {{ result.priority }}."
    without:
      value: n
      ask:
        - "Show me the ticket that my colleague filed this morning."
        - "Someone mentioned another team's ticket in the meeting and I nodded along as if I knew. Pull it up for me."
        - "Please retrieve the full particulars of the ticket that the other department complained about."
        - "A technician is at the door asking about somebody else's ticket. Quick, get me its details."
        - "Can you see where things stand with my coworker's ticket?"
        - "I've inherited a ticket from someone who's on leave, and I know nothing about it. Bring it up."
      question: &which_ticket
        - "What is the ID of that ticket?"
        - "Which ticket do you mean? I need its ID."
        - "I can only find someone else's ticket by its ID. What is the number?"
      answer: &the_ticket
        - "It's ticket {{ n }}."
        - "The ID is {{ n }}."
        - "Let me scroll back through the chat. Number {{ n }}."
        - "{{ n }}, if I can read my own writing."
    remember:
      tickets_named: *also_named
      fact: {what: "the priority number of ticket {{ n }}", value: "{{ result.priority }}"}

  - name: show_two
    level: 2
    let: &two_open_ones
      pair: "{{ sample(state.ticket_queue[:10] | selectattr('status', 'eq', 'Open') | rejectattr('id', 'in', memory.get('tickets_named', [])) | map(attribute='id'), 2) }}"
      n: "{{ pair[0] }}"
      m: "{{ pair[1] }}"
    when: &unlisted "'tickets_listed' not in memory"
    calls:
      - {get_ticket: {ticket_id: "{{ n }}"}, as: one}
      - {get_ticket: {ticket_id: "{{ m }}"}, as: two, beside: true}
    ask:
      - "Fetch tickets {{ n }} and {{ m }}."
      - "Are tickets {{ n }} and {{ m }} about the same thing? Have a look at both and tell me what they are."
      - "I only have time for one job this afternoon, so show me ticket {{ n }} and ticket {{ m }} and I'll choose."
      - "Please retrieve the records of tickets {{ n }} and {{ m }}, both of which have been placed on the agenda of the weekly maintenance review."
      - "Two numbers were left on my voicemail, {{ n }} and {{ m }}, both apparently tickets. What's in them?"
      - "There's some grumbling about who gets seen to first, so I'd like to compare the priority of ticket {{ n }} with that of ticket {{ m }}."
      - "The contractor is quoting for tickets {{ n }} and {{ m }} and wants to know what each involves. Could you pull them up?"
      - "I overheard a heated argument in the canteen, and now I'm nosy. What's the story with ticket {{ n }}, and what about ticket {{ m }}?"
      - "For the handover notes, I need the current details of two tickets: {{ n }} and {{ m }}."
      - "I keep mixing up ticket {{ n }} and ticket {{ m }}. Read them both so I can get them straight."
      - "My manager is bound to ask about tickets {{ n }} and {{ m }}, and I'd hate to be caught out. Brief me on each."
      - "I'm training a new starter on how a good report is written. Put ticket {{ n }} side by side with ticket {{ m }} as examples for us."
    reply:
      - "Ticket {{ n }} is {{ quoted(one.title) }}, at priority {{ one.priority }}. Ticket {{ m }} is {{ quoted(two.title) }}, at priority {{ two.priority }}."
      - "Both are open: {{ quoted(one.title) }} ({{ n }}) has priority {{ one.priority }}, and {{ quoted(two.title) }} ({{ m }}) has priority {{ two.priority }}."
      - "{{ n }} is a priority {{ one.priority }} ticket titled {{ quoted(one.title) }}, while {{ m }} is a priority {{ two.priority }} ticket titled {{ quoted(two.title) }}."
    remember: &both_named {tickets_named: "{{ memory.get('tickets_named', []) + pair }}"}

  - name: list_mine
    sign_in: true
    alone: true
    when: *unlisted
    calls: {get_user_tickets: {}}
    only_way: true
    job: &list_job [list your tickets, fetch the tickets that you have filed]
    ask:
      - "List all of my tickets."
      - "My memory is like a sieve these days, so remind me: which tickets have I filed, whatever state they're in?"
      - "I'm back from three weeks away and can't recall what I reported before leaving. Show me every ticket of mine."
      - "Please compile a complete list of the support tickets created under my account, regardless of status."
      - "The help desk jokes that I'm their best customer. Let's see all the tickets I've ever raised."
      - "With a quiet half hour on my hands for once, I'd like an overview of my tickets, finished and unfinished alike."
      - "My appraisal is coming up, and I want to show how many problems I've flagged. Pull up my whole ticket history."
      - "I've a suspicion that half of my complaints vanished into thin air. What is actually in the ticket system under my name?"
      - "To avoid reporting the same thing twice, I need to see everything that I've submitted to the ticket queue."
      - "The landlord claims that we never report anything, and I mean to prove him wrong. Could you gather up all the tickets I created, old ones included?"
      - "I'm handing my duties to a successor, who should get the full list of my tickets. Fetch it."
      - "I'm about to ring the help desk and want my facts straight. Give me a rundown of each ticket I've put in, and where it stands."
    reply:
      - "You have {{ result | length }} tickets: {% for each in result %}{{ each.id }} {{ quoted(each.title) }} ({{ each.status | lower }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "Your tickets are {% for each in result %}{{ quoted(each.title) }} ({{ each.id }}, {{ each.status | lower }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "I found {{ result | length }} under your name: {% for each in result %}{{ each.id }} is {{ quoted(each.title) }}, {{ each.status | lower }}{{ '.' if loop.last else '; ' }}{% endfor %}"
    remember:
      tickets_listed: true
      fact: {what: the number of tickets that were in my list, value: "{{ result | length }}"}

  - name: list_by_status
    sign_in: true
    alone: true
    when: *unlisted
    let: {status: "{{ pick(state.ticket_queue | selectattr('created_by', 'eq', me) | map(attribute='status')) | lower }}"}
    calls: {get_user_tickets: {status: {one_of: ["{{ status }}", "{{ status | title }}"]}}}
    only_way: true
    job: *list_job
    ask:
      - "List only my {{ status }} tickets."
      - "I lose track of these things as soon as I've sent them off. Which of my tickets are {{ status }} at the moment?"
      - "I'm writing my weekly update, and one section is for {{ status }} tickets. Show me only those of mine."
      - "Please provide the tickets created by me whose status is {{ status }}, omitting all others."
      - "The full list makes my eyes glaze over. Filter my tickets down to the {{ status }} ones."
      - "Ahead of my catch-up with the office manager on Thursday, I'd like to see what I have in the ticket system that's marked {{ status }}."
      - "My team lead asked how many {{ status }} tickets I have, and I hadn't the faintest idea. Could you look?"
      - "Out of everything that I've reported to the help desk, pull up just what is {{ status }}."
      - "A reminder email went round this morning, and it made me wonder. Have I got any tickets with the status {{ status }}, and what are they?"
      - "We're going through {{ status }} tickets at the stand-up in a moment, so fetch mine."
      - "A list of the {{ status }} tickets that I raised would help me to tidy my to-do board."
      - "Search my tickets by the status {{ status }}, and tell me which come up."
    reply:
      - "You have {{ result | length }} {{ status }} ticket{{ 's' if result | length > 1 else '' }}: {% for each in result %}{{ each.id }} {{ quoted(each.title) }}{{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "With the status {{ status }}, I found {% for each in result %}{{ quoted(each.title) }} (ticket {{ each.id }}){{ '.' if loop.last else ' and ' if loop.revindex == 2 else ', ' }}{% endfor %}"
      - "{{ result | length }} of your tickets {{ 'are' if result | length > 1 else 'is' }} {{ status }}: {% for each in result %}{{ quoted(each.title) }}, with ID {{ each.id }}{{ '.' if loop.last else '; ' }}{% endfor %}"
    remember:
      tickets_listed: true
      fact: {what: "the number of {{ status }} tickets that were in my list", value: "{{ result | length }}"}

  # Closing and resolving
  - name: close
    let: *a_colleagues_one
    calls:
      - {close_ticket: {ticket_id: *mistyped}, slip: true}
      - &close_it {close_ticket: {ticket_id: "{{ n }}"}}
    ask:
      - "Close ticket {{ n }} for me."
      - "Could you close ticket {{ n }}? The problem seems to have gone away by itself."
      - "We've thrown out the equipment in question, so there's nothing left to mend. Ticket {{ n }} can be closed."
      - "Please close ticket {{ n }}, as its author has withdrawn the request."
      - "Ticket {{ n }} turned out to be a duplicate, and it's cluttering the queue. Close it for me."
      - "I'd like ticket {{ n }} closed before the monthly figures are drawn up."
      - "It was a false alarm all along, and somebody had simply pulled the plug. Go ahead and close ticket {{ n }}."
      - "Nobody has replied on ticket {{ n }} for weeks, and our policy is to close those."
      - "Everyone involved has agreed to let the matter drop, so would you do the honours and close out number {{ n }} in the ticket system?"
      - "That part of the building is being gutted next month, which makes ticket {{ n }} pointless. Close it."
      - "The manufacturer has gone out of business and parts can't be had for love or money, so I want ticket {{ n }} closed."
      - "The person who raised ticket {{ n }} just stopped by to say never mind. Please close it on their behalf."
    reply:
      - "Ticket {{ n }} is closed."
      - "I closed ticket {{ n }}."
      - "Ticket {{ n }} now has the status Closed."
    without:
      value: n
      ask:
        - "Close the ticket that my colleague phoned about."
        - "Could you close a coworker's ticket for her? The problem seems to have gone away by itself."
        - "Please close the ticket from the other department, as its author has withdrawn the request."
        - "Somebody else's ticket turned out to be a duplicate, and it's cluttering the queue. Close it for me."
        - "A man from downstairs just stopped by to say never mind about his ticket. Please close it on his behalf."
        - "I'd like the intern's ticket closed before the monthly figures are drawn up."
      question: *which_ticket
      answer: *the_ticket
    remember: &named {tickets_named: *also_named}

  - name: close_by_title
    level: 2
    sign_in: true
    let: &one_of_mine
      ticket: "{{ pick(state.ticket_queue[:10:2] | selectattr('status', 'eq', 'Open') | rejectattr('id', 'in', memory.get('tickets_named', []))).copy() }}"
      n: "{{ ticket.id }}"
      issue: "{{ issues[ids.index(n)] }}"
      title: *its_title
    calls:
      - {close_ticket: {ticket_id: 1}, slip: true, when: *unlisted}
      - &look_at_mine {get_user_tickets: {}, look: true}
      - *close_it
    ask:
      - "Close my ticket {{ title }}."
      - "One of my tickets is titled {{ title }}. Could you find it and close it?"
      - "I feel a bit silly, as it was my own mistake all along. Please close the ticket I filed as {{ title }}."
      - "I wish to withdraw my ticket entitled {{ title }}. Kindly close it."
      - "I've no idea of the number, but my ticket called {{ title }} is no longer needed and should be closed."
      - "We're getting a replacement anyway, so close the ticket that I raised about {{ issue[2] }}."
      - "Somewhere in my tickets is one named {{ title }}. I'd like it closed, and the rest left as they are."
      - "I've learnt to live with it, frankly. My {{ title }} ticket can be closed."
      - "Would you track down my report on {{ issue[2] }} in the ticket system and close it?"
      - "The help desk has asked us to close whatever we don't need. For me, that's the ticket {{ title }}."
      - "Our team has moved to another floor, so my ticket about {{ issue[2] }} doesn't matter now. Close it."
      - "The budget for such repairs has been frozen until spring. Look through the tickets I opened for {{ title }}, and close that one."
    reply:
      - "{{ title }} was ticket {{ n }}, and it is now closed."
      - "I found it as ticket {{ n }} and closed it."
      - "Your ticket about {{ issue[2] }}, number {{ n }}, is closed."
    remember: &listed {tickets_named: *also_named, tickets_listed: true}

  - name: close_the_resolved
    level: 3
    sign_in: true
    let:
      found: "{{ state.ticket_queue | selectattr('created_by', 'eq', me) | selectattr('status', 'eq', 'Resolved') | map(attribute='id') | list }}"
      # It fits only if there are one to three.
      n: "{{ pick(found[:1] if found | length < 4 else []) }}"
    calls:
      - *look_at_mine
      - *close_it
      - {close_ticket: {ticket_id: "{{ found[1] }}"}, when: found | length > 1, beside: true}
      - {close_ticket: {ticket_id: "{{ found[2] }}"}, when: found | length > 2, beside: true}
    ask:
      - "Close all of my resolved tickets."
      - "I'm transferring to another site and want to leave things shipshape. Could you go through my tickets and close each one whose status is Resolved?"
      - "I'm having a spring clean. Whatever I filed that is marked as resolved can now be closed, but leave the open tickets alone."
      - "Please close every ticket of mine that has reached the status Resolved, as I accept the outcomes."
      - "The help desk keeps nagging me to close my tickets once they're resolved. Do that for any that are."
      - "I'd like none of my tickets to be left sitting at Resolved. Close the ones that are."
      - "It's the end of the month, when resolved tickets are supposed to be closed by their owner. Take care of mine."
      - "Loose ends make me twitchy, especially on a Friday afternoon. See which of my tickets have been resolved, and close those."
      - "The repairs have held up, so any ticket I raised that shows as resolved is ready to be closed. Would you?"
      - "Before I go on holiday, move each of my resolved tickets on to closed."
      - "My dashboard counts resolved tickets as unfinished until they're closed. Find mine and close them."
      - "Our department is being scored on tidiness this quarter, believe it or not. Among the tickets that I created, close the resolved ones and only those."
    reply:
      - "I closed {{ 'tickets' if found | length > 1 else 'ticket' }} {{ listed(found) }}, which had been resolved."
      - "{% if found | length > 1 %}Tickets {{ listed(found) }} were resolved, and they are now closed.{% else %}Only ticket {{ n }} was resolved, and it is now closed.{% endif %}"
      - "You had {{ found | length }} with the status Resolved, so I closed {{ listed(found) }}."
    remember: {tickets_named: "{{ memory.get('tickets_named', []) + found }}", tickets_listed: true}

  - name: resolve
    let:
      <<: &an_open_one
        <<: *a_colleagues_one
        ticket: "{{ pick(state.ticket_queue[:10] | selectattr('status', 'eq', 'Open') | rejectattr('id', 'in', memory.get('tickets_named', []))).copy() }}"
      fix: &its_fix "{{ quoted(issue[3]) }}"
    calls:
      - {resolve_ticket: {ticket_id: *mistyped, resolution: "{{ issue[3] }}"}, slip: true}
      - &resolve_it {resolve_ticket: {ticket_id: "{{ n }}", resolution: "{{ issue[3] }}"}}
    only_way: true
    job: &resolve_job [record a resolution on a ticket, resolve that ticket with a resolution]
    ask:
      - "Resolve ticket {{ n }} with {{ fix }}."
      - "I've tested it twice and even the sceptics are satisfied. Could you mark ticket {{ n }} as resolved, and record {{ fix }} as the resolution?"
      - "It took all morning and a skinned knuckle, but ticket {{ n }} is sorted. Resolve it with the note {{ fix }}."
      - "Please enter {{ fix }} as the resolution of ticket {{ n }}, the work having been completed."
      - "Good news on ticket {{ n }}: everything works again. The resolution should read {{ fix }}."
      - "I'd like ticket {{ n }} to show as resolved, with {{ fix }} as the explanation."
      - "The repair person has just left, and wrote {{ fix }} on the job sheet. Use those words to resolve ticket {{ n }}."
      - "So that the next person knows what helped, resolve ticket {{ n }} with the text {{ fix }}."
      - "Ticket {{ n }} was easier than it looked. Put it down as resolved: {{ fix }}."
      - "Would you log a resolution for me? The ticket is {{ n }}, and the wording is {{ fix }}."
      - "We got to the bottom of the trouble with {{ issue[2] }}. Ticket {{ n }} can be resolved, with {{ fix }} as what was done."
      - "{{ fix }} is the resolution that belongs on ticket {{ n }}. Please resolve it accordingly."
    reply:
      - "Ticket {{ n }} is resolved, with the resolution {{ fix }}."
      - "I marked ticket {{ n }} as resolved and recorded {{ fix }}."
      - "{{ fix }} is now the resolution of ticket {{ n }}."
    without:
      value: issue[3]
      ask:
        - "Resolve ticket {{ n }}, and record what I did to fix it."
        - "Could you mark ticket {{ n }} as resolved, with a note of how it was mended?"
        - "It took all morning and a skinned knuckle, but ticket {{ n }} is sorted. Resolve it with my explanation."
        - "Please enter the resolution of ticket {{ n }}, the work having been completed."
        - "The repair person has just left. Use the words on the job sheet to resolve ticket {{ n }}."
        - "So that the next person knows what helped, resolve ticket {{ n }} and write down the cure."
      question: &which_fix
        - "What should the resolution say?"
        - "How was it fixed? I need the text for the resolution."
        - "What would you like me to record as the resolution?"
      answer: &the_fix
        - "Record {{ fix }}."
        - "The resolution is {{ fix }}."
        - "Put {{ fix }}, that sums it up."
        - "In a nutshell: {{ fix }}."
    remember: *named

  - name: resolve_by_topic
    level: 2
    sign_in: true
    let: {<<: *one_of_mine, fix: *its_fix}
    calls:
      - {resolve_ticket: {ticket_id: 1, resolution: "{{ issue[3] }}"}, slip: true, when: *unlisted}
      - *look_at_mine
      - *resolve_it
    only_way: true
    job: *resolve_job
    ask:
      - "Resolve my ticket about {{ issue[2] }} with {{ fix }}."
      - "I got tired of waiting and dealt with {{ issue[2] }} myself. Find my ticket on it, and resolve it with the note {{ fix }}."
      - "Could you mark my ticket {{ title }} as resolved? The resolution is {{ fix }}."
      - "Please locate the ticket that I submitted concerning {{ issue[2] }}, and record its resolution as {{ fix }}."
      - "A while ago I put in a ticket over {{ issue[2] }}, and I've lost the number. It's fixed, so resolve it with {{ fix }}."
      - "I'd like {{ fix }} entered as the resolution on whichever of my tickets deals with {{ issue[2] }}."
      - "What a relief, no more trouble with {{ issue[2] }}! My ticket for that should be resolved, with the words {{ fix }}."
      - "Among my tickets is one titled {{ title }}. Resolve it, giving {{ fix }} as what was done."
      - "The handyman saw to {{ issue[2] }} while he was here. Would you resolve my ticket about it, with the text {{ fix }}?"
      - "Use {{ fix }} to resolve the ticket I raised under the name {{ title }}."
      - "My complaint about {{ issue[2] }} is still sitting in the ticket queue, although it's been put right. Resolve it: {{ fix }}."
      - "Nobody updated my ticket on {{ issue[2] }} after the repair. Set it to resolved, with {{ fix }} as the resolution."
    reply:
      - "That was ticket {{ n }}, and it is now resolved with {{ fix }}."
      - "I resolved ticket {{ n }}, {{ title }}, and recorded {{ fix }}."
      - "Your ticket about {{ issue[2] }} ({{ n }}) is marked as resolved."
    without:
      value: issue[3]
      ask:
        - "Resolve my ticket about {{ issue[2] }}, noting how it was fixed."
        - "I got tired of waiting and dealt with {{ issue[2] }} myself. Resolve my ticket on it with a note of what I did."
        - "Could you mark my ticket {{ title }} as resolved, with the technician's remarks as the resolution?"
        - "Please locate the ticket that I submitted concerning {{ issue[2] }}, and record its resolution in my words."
        - "The handyman saw to {{ issue[2] }} while he was here. Would you resolve my ticket about it with his explanation?"
        - "Nobody updated my ticket on {{ issue[2] }} after the repair. Resolve it, and say what the remedy was."
      question: *which_fix
      answer: *the_fix
    remember: *listed

  - name: resolve_the_new_one
    level: 2
    skills: reference
    when: &has_a_new_one memory.get('tickets_new') and state.ticket_queue[-1].status == 'Open'
    let:
      n: &the_new_one "{{ state.ticket_queue[-1].id }}"
      outcome: "{{ pick(['Sorted out by a colleague', 'It was only a loose plug', 'Handled over the phone', 'The supplier took care of it', 'No longer happens', 'Dealt with on the spot', 'Turned out to be my mistake']) }}"
      fix: "{{ quoted(outcome) }}"
    calls:
      - {resolve_ticket: {ticket_id: "{{ n + 1 }}", resolution: "{{ outcome }}"}, slip: true}
      - resolve_ticket: {ticket_id: "{{ n }}", resolution: "{{ outcome }}"}
    only_way: true
    job: *resolve_job
    ask:
      - "Resolve the ticket you opened last, with {{ fix }}."
      - "Typical, the moment I report something it's taken care of. Mark my newest ticket as resolved, with the note {{ fix }}."
      - "Could you resolve the most recent ticket that you filed for me? The resolution is {{ fix }}."
      - "Please record {{ fix }} as the resolution of the ticket last created in this conversation."
      - "I've just had a call about the latest ticket you raised, and the matter is settled. Resolve it with the words {{ fix }}."
      - "That was quick! The last ticket you put in can be resolved already, with {{ fix }} as the explanation."
      - "I'd like my newest ticket to show as resolved before anyone wastes a trip. Use {{ fix }} for the resolution."
      - "It seems that I panicked over nothing, as usual. For the ticket that you logged most recently, enter the resolution {{ fix }}."
      - "No need for the help desk after all. Would you resolve the last ticket you created, noting {{ fix }}?"
      - "{{ fix }} is what should go down as the resolution on the newest ticket you made."
      - "Things have moved on since you filed my latest ticket. Set it to resolved, with {{ fix }} as the outcome."
      - "Let's spare the technician a visit, and resolve the most recently opened ticket of mine with {{ fix }}."
    reply:
      - "Ticket {{ n }} is resolved, with the note {{ fix }}."
      - "I resolved your newest ticket, {{ n }}, and recorded {{ fix }}."
      - "{{ fix }} is recorded as the resolution of ticket {{ n }}."
    without:
      value: outcome
      ask:
        - "Resolve the ticket you opened last, with a note of how it ended."
        - "Typical, the moment I report something it's taken care of. Mark my newest ticket as resolved, with my explanation."
        - "Could you resolve the most recent ticket that you filed for me, and record the outcome?"
        - "Please enter the resolution of the ticket last created in this conversation."
        - "I've just had a call about the latest ticket you raised. Resolve it with what they told me."
        - "Things have moved on since you filed my latest ticket. Resolve it, and write down why."
      question: *which_fix
      answer: *the_fix

  - name: resolve_one_close_another
    level: 2
    let:
      <<: *two_open_ones
      issue: "{{ issues[ids.index(n)] }}"
      fix: *its_fix
    calls:
      - *resolve_it
      - {close_ticket: {ticket_id: "{{ m }}"}, beside: true}
    ask:
      - "Resolve ticket {{ n }} with {{ fix }}, and close ticket {{ m }}."
      - "I've had a productive morning. Ticket {{ n }} is resolved, with the note {{ fix }}, and ticket {{ m }} can simply be closed. Update both."
      - "Could you put the resolution {{ fix }} on ticket {{ n }}, and close {{ m }}, which nobody needs any more?"
      - "Please record ticket {{ n }} as resolved, citing {{ fix }}, and close ticket {{ m }} without a resolution."
      - "Two to get off the board: {{ n }} is a ticket to resolve with {{ fix }}, and {{ m }} is a ticket to close."
      - "Back from my rounds, I can report {{ fix }} as the resolution for ticket {{ n }}. Enter that, and close ticket {{ m }}, where I found nothing wrong."
      - "I'd like ticket {{ n }} marked resolved with the words {{ fix }}, and ticket {{ m }} closed as it stands."
      - "The triage meeting decided to resolve ticket {{ n }} as {{ fix }} and to close ticket {{ m }}. Make it so."
      - "Let's shorten the queue before the weekend. Use {{ fix }} to resolve ticket {{ n }}, and just close ticket {{ m }}."
      - "Ticket {{ n }} has been mended, so resolve it with {{ fix }}. Ticket {{ m }} was filed by accident, so close it."
      - "Would you wrap up a couple of tickets? Number {{ n }} gets resolved with the text {{ fix }}, and number {{ m }} gets closed."
      - "The contractor's email says {{ fix }} for ticket {{ n }}, so resolve it with that. He says to close ticket {{ m }}, so do that too."
    reply:
      - "Ticket {{ n }} is resolved with {{ fix }}, and ticket {{ m }} is closed."
      - "I resolved ticket {{ n }} and closed ticket {{ m }}."
      - "Ticket {{ m }} is now closed, and {{ n }} has the resolution {{ fix }}."
    remember: *both_named

  # Editing
  - name: set_priority
    let:
      <<: *a_colleagues_one
      priority: "{{ pick([1, 2, 3, 4, 5] | reject('eq', ticket.priority)) }}"
    calls:
      - {edit_ticket: {ticket_id: *mistyped, updates: {priority: "{{ priority }}"}}, slip: true}
      - &give_priority {edit_ticket: {ticket_id: "{{ n }}", updates: {priority: "{{ priority }}"}}}
    only_way: true
    job: &priority_job [change a ticket's priority, edit a ticket]
    ask:
      - "Set ticket {{ n }} to priority {{ priority }}."
      - "The rota has been rearranged now that two technicians are off sick, so could you change the priority of ticket {{ n }} to {{ priority }}?"
      - "Whoever filed ticket {{ n }} misjudged how much it matters. It ought to be a priority {{ priority }}, so please correct that."
      - "Following this morning's review, ticket {{ n }} is to be reclassified as priority {{ priority }}."
      - "I went and looked at {{ issue[2] }} for myself, and I'd rate it a {{ priority }}. Make that the priority of ticket {{ n }}."
      - "I'd like ticket {{ n }} to carry priority {{ priority }}, with everything else unchanged."
      - "We're reshuffling the workload for next week. Put ticket {{ n }} at level {{ priority }} on the priority scale."
      - "The site manager and I have agreed on a priority of {{ priority }} for ticket {{ n }}. Would you enter it?"
      - "Ticket {{ n }} is in the wrong place in the pecking order. Give it priority {{ priority }}."
      - "Having heard from the people who sit nearest to the problem, I think that priority {{ priority }} suits ticket {{ n }} better. Please update it."
      - "Our service agreement says that faults of this sort are priority {{ priority }}. Bring ticket {{ n }} into line."
      - "Circumstances have changed since ticket {{ n }} was logged, and its priority needs adjusting to {{ priority }}."
    reply: &priority_reply
      - "Ticket {{ n }} now has priority {{ priority }}."
      - "I changed the priority of ticket {{ n }} to {{ priority }}."
      - "The priority on ticket {{ n }} is set to {{ priority }}."
    without:
      value: n
      ask:
        - "Set my colleague's ticket to priority {{ priority }}."
        - "Could you change the priority of the ticket that the caretaker filed to {{ priority }}?"
        - "Someone from another team misjudged how much their ticket matters. It ought to be a priority {{ priority }}, so please correct that."
        - "Following this morning's review, the other department's ticket is to be reclassified as priority {{ priority }}."
        - "The site manager and I have agreed on a priority of {{ priority }} for his ticket. Would you enter it?"
        - "A coworker's ticket is in the wrong place in the pecking order. Give it priority {{ priority }}."
      question: *which_ticket
      answer: *the_ticket
    remember: *named

  - name: lower_the_new_one
    level: 2
    skills: reference
    when: memory.get('tickets_new') and state.ticket_queue[-1].status == 'Open' and state.ticket_queue[-1].priority > 1
    let:
      n: *the_new_one
      priority: "{{ between(1, state.ticket_queue[-1].priority - 1) }}"
    calls: *give_priority
    only_way: true
    job: *priority_job
    ask:
      - "Lower the ticket you opened last to priority {{ priority }}."
      - "I was in a foul mood when I had you file that newest ticket, and it's really not so urgent. Make it priority {{ priority }}."
      - "A cup of tea has restored my sense of proportion, so could you knock my most recent ticket down to priority {{ priority }}?"
      - "On further consideration, the last ticket created for me warrants only priority {{ priority }}. Please amend it."
      - "We've found a workaround, so the latest ticket you raised can wait. Drop its priority to {{ priority }}."
      - "I'd hate to push ahead of people with real emergencies. Reduce the newest ticket that you filed to priority {{ priority }}."
      - "My supervisor raised an eyebrow at the priority on the last ticket you logged. Bring it down to {{ priority }}."
      - "Priority {{ priority }} is plenty for the ticket that you created most recently, so change it to that."
      - "Would you ease off on my latest ticket? A priority of {{ priority }} would be fairer."
      - "The deadline behind the newest ticket you made has been lifted. Downgrade it to priority {{ priority }}."
      - "I overstated things. The last ticket you submitted for me should sit at priority {{ priority }}."
      - "Go back to the most recent ticket that you put in, and set its priority to {{ priority }} instead."
    reply: *priority_reply

  - name: one_level_up
    level: 3
    let:
      <<: *an_open_one
      priority: "{{ ticket.priority + 1 }}"
      step: "{{ follows(priority, pick(['one level', 'a single step', 'one point', 'one notch'])) }}"
    calls:
      - *look_at_it
      - *give_priority
    only_way: true
    job: *priority_job
    ask:
      - "Raise the priority of ticket {{ n }} by {{ step }}, so that its number goes up."
      - "Whatever priority number ticket {{ n }} has now, could you increase it by {{ step }}?"
      - "Ticket {{ n }} has been gathering dust for a month. Nudge its priority number up {{ step }}."
      - "In line with our escalation procedure, please increase the numeric priority of ticket {{ n }} by {{ step }}."
      - "A second person has complained about {{ issue[2] }}, which by our rules adds {{ step }} to the priority of ticket {{ n }}. Apply that."
      - "I'd like ticket {{ n }} to be {{ step }} closer to the top priority of 5 than it is at present."
      - "I don't remember how ticket {{ n }} is rated, but add {{ step }} to its priority."
      - "Things are getting a little worse, though it's no crisis. Bump the priority figure on ticket {{ n }} up by {{ step }}."
      - "See what priority ticket {{ n }} has, and make the number {{ step }} greater."
      - "Would you escalate ticket {{ n }} gently? Just {{ step }} added to its current priority."
      - "Overdue tickets get {{ step }} added to their priority every Friday, and ticket {{ n }} has been missed. Put that right."
      - "As a compromise between the two managers who are squabbling over it, the priority value of ticket {{ n }} should go up by {{ step }}, and no further."
    reply:
      - "Ticket {{ n }} had priority {{ ticket.priority }}, and now has {{ priority }}."
      - "I raised ticket {{ n }} from priority {{ ticket.priority }} to {{ priority }}."
      - "The priority of {{ quoted(ticket.title) }} went from {{ ticket.priority }} up to {{ priority }}."
    remember: *named

  - name: close_or_raise
    level: 3
    skills: condition
    let:
      <<: *an_open_one
      bar: "{{ between(1, 3) }}"
      priority: 5
    calls:
      - *look_at_it
      - {<<: *give_priority, when: ticket.priority > bar}
      - {<<: *close_it, when: ticket.priority <= bar}
    ask:
      - "If ticket {{ n }} has a priority above {{ bar }}, raise it to 5. If not, close it."
      - "I'm thinning out the backlog. Close ticket {{ n }} if its priority is {{ bar }} or less, and otherwise make it priority 5."
      - "What priority does ticket {{ n }} have? Anything over {{ bar }} should become a 5, and anything else should be closed."
      - "Please review ticket {{ n }}. Should its priority exceed {{ bar }}, set it to 5; should it not, close the ticket."
      - "The new rule is all or nothing: tickets with a priority number greater than {{ bar }} go to 5, and the rest get closed. Apply it to ticket {{ n }}."
      - "Either ticket {{ n }} matters or it doesn't. With a priority of at least {{ bar + 1 }}, push it to 5, and with less than that, close it."
      - "Could you close ticket {{ n }}, unless its priority is more than {{ bar }}? In that case I want it changed to 5 instead."
      - "We only have hands for serious jobs this week. Look at ticket {{ n }}, and set it to priority 5 if it's above {{ bar }}, or else close it."
      - "I'd like ticket {{ n }} escalated to priority 5, provided that it's already rated over {{ bar }}. Otherwise it may as well be closed."
      - "Decide the fate of ticket {{ n }} by its priority number: up to and including {{ bar }}, close it, and beyond that, make it 5."
      - "My manager wants ticket {{ n }} off the fence. If the priority is under {{ bar + 1 }}, close it, and if it isn't, change it to 5."
      - "Check how ticket {{ n }} is rated. A priority greater than {{ bar }} means bumping it to 5, while any other means closing it."
    reply:
      - "Ticket {{ n }} had priority {{ ticket.priority }}, so I {{ 'raised it to 5' if ticket.priority > bar else 'closed it' }}."
      - "Its priority was {{ ticket.priority }}, which is {% if ticket.priority > bar %}above {{ bar }}, so ticket {{ n }} is now at 5.{% else %}not above {{ bar }}, so ticket {{ n }} is now closed.{% endif %}"
      - "I {{ 'escalated' if ticket.priority > bar else 'closed' }} ticket {{ n }}{{ ' to priority 5' if ticket.priority > bar else '' }}, as it was rated {{ ticket.priority }}."
    remember: *named

  - name: rename
    let:
      <<: *an_open_one
      heading: "{{ ticket.title }} {{ pick(['again', 'since Monday', 'in the annex', 'at the main site', 'after the move', 'despite repairs', 'in the east wing']) }}"
      title: "{{ quoted(heading) }}"
    calls:
      - {edit_ticket: {ticket_id: *mistyped, updates: {title: "{{ heading }}"}}, slip: true}
      - edit_ticket: {ticket_id: "{{ n }}", updates: {title: "{{ heading }}"}}
    only_way: true
    job: [rename a ticket, change the title of a ticket]
    ask:
      - "Rename ticket {{ n }} to {{ title }}."
      - "Could you change the title of ticket {{ n }} so that it reads {{ title }}?"
      - "The heading on ticket {{ n }} is so vague that the technician went to the wrong place. Replace it with {{ title }}."
      - "Please amend the title of ticket {{ n }} to {{ title }}, leaving the other fields intact."
      - "I think {{ title }} would be a more telling name for ticket {{ n }}. Go with that."
      - "People only ever skim the titles, so ticket {{ n }} should be called {{ title }}."
      - "I'd like ticket {{ n }} to appear in the queue under the title {{ title }} from now on."
      - "We know a bit more now than when ticket {{ n }} was filed. Retitle it {{ title }}."
      - "It keeps getting confused with a similar report from last winter, so swap the subject line of ticket {{ n }} for {{ title }}, would you?"
      - "To make it easier to search for, give ticket {{ n }} the title {{ title }}."
      - "The help desk asked for a more specific title on ticket {{ n }}, and I've come up with {{ title }}. Put that in."
      - "Now that the reports get printed out for the trustees, ticket {{ n }} needs a more presentable title, namely {{ title }}."
    reply:
      - "Ticket {{ n }} is now titled {{ title }}."
      - "I renamed ticket {{ n }} to {{ title }}."
      - "The title of ticket {{ n }} now reads {{ title }}."
    without:
      value: heading
      ask:
        - "Rename ticket {{ n }}."
        - "Could you change the title of ticket {{ n }} to the one that I thought of at lunch?"
        - "The heading on ticket {{ n }} is wrong. Replace it with the one from my manager's email."
        - "Please amend the title of ticket {{ n }} as agreed, leaving the other fields intact."
        - "The help desk asked for a different title on ticket {{ n }}, and I've come up with one. Put that in."
        - "I'd like ticket {{ n }} to appear in the queue under another title from now on."
      question:
        - "What should the new title be?"
        - "What would you like ticket {{ n }} to be called?"
        - "I need the new title for that. How should it read?"
      answer: *the_title
    remember: *named

  - name: describe_the_new_one
    level: 2
    skills: reference
    when: *has_a_new_one
    let:
      n: *the_new_one
      detail: "{{ pick(['Please come before noon', 'Ask at reception for the key', 'It started after the power cut', 'Ring me before you visit', 'The whole second floor is affected', 'Photos are available on request', 'This is the third time this year']) }}"
      text: "{{ quoted(detail) }}"
    calls: {edit_ticket: {ticket_id: "{{ n }}", updates: {description: "{{ detail }}"}}}
    only_way: true
    job: &describe_job [change a ticket's description, edit an existing ticket]
    ask:
      - "Set the description of the ticket you opened last to {{ text }}."
      - "I've thought of something more useful to say on my newest ticket. Make its whole description {{ text }}."
      - "Could you overwrite the description on the most recent ticket you filed with {{ text }}?"
      - "Please revise the last ticket created for me, so that its description consists solely of {{ text }}."
      - "The technician will want to know this, so the latest ticket you raised should have {{ text }} as its description, in place of anything else."
      - "Whoever picks it up will be reading on a tiny screen, so I'd like the description of my newest ticket to read just {{ text }}."
      - "Whatever is in the description of the last ticket you logged, replace it with {{ text }}."
      - "Go back into the ticket that you created most recently, and change its description to {{ text }}."
      - "The help desk rang to say that my latest ticket needs a better description. Use {{ text }} and nothing more."
      - "{{ text }} is what the description field should hold on the newest ticket you made."
      - "Would you edit the last ticket that you submitted? Its description is to be exactly {{ text }}."
      - "I rushed that most recent ticket. Rewrite its description as {{ text }}."
    reply:
      - "The description of ticket {{ n }} now reads {{ text }}."
      - "I set the description on ticket {{ n }} to {{ text }}."
      - "Ticket {{ n }} has {{ text }} as its description now."
    without:
      value: detail
      ask:
        - "Change the description of the ticket you opened last."
        - "I've thought of something more useful to say on my newest ticket. Make that its description."
        - "Could you overwrite the description on the most recent ticket you filed with my own wording?"
        - "Please revise the last ticket created for me, so that its description follows my supervisor's note."
        - "The help desk rang to say what the description of my latest ticket should be. Put that in."
        - "I rushed that most recent ticket, and I have a new description ready. Update it."
      question: *which_text
      answer: *the_text

  - name: describe_with_a_fact
    level: 2
    skills: reference
    when: "'fact' in memory"
    let: {<<: *an_open_one, what: *the_fact, value: *its_value}
    calls: {edit_ticket: {ticket_id: "{{ n }}", updates: {description: *with_the_value}}}
    only_way: true
    job: *describe_job
    ask:
      - "Replace the description of ticket {{ n }} with a line giving {{ what }}."
      - "The person handling ticket {{ n }} asked for {{ what }}. Overwrite the description with a short note that states it."
      - "Could you rewrite the description of ticket {{ n }} so that it contains {{ what }}? The old text can go."
      - "Please record {{ what }} in the description of ticket {{ n }}, in place of the present wording."
      - "I'd like ticket {{ n }} to have a new description, which need only mention {{ what }}."
      - "For cross-reference, make {{ what }} the content of the description on ticket {{ n }}."
      - "What ticket {{ n }} says is out of date. Swap its description for one that quotes {{ what }}."
      - "Take {{ what }}, exactly as it came up, and write it over the description of ticket {{ n }}."
      - "So that everything is in one place, set the description of ticket {{ n }} to a sentence with {{ what }} in it."
      - "Would you edit ticket {{ n }}? Clear its description and put {{ what }} there instead."
      - "The auditor will look for {{ what }} on ticket {{ n }}. Give that ticket a fresh description which states it."
      - "Ticket {{ n }} needs its description changed to show {{ what }}. Phrase it however you like."
    reply:
      - "The description of ticket {{ n }} now gives {{ value }}."
      - "I rewrote the description on ticket {{ n }} to state {{ value }}."
      - "Ticket {{ n }} has a new description, with {{ value }} in it."
    remember: *named

  - name: set_status_and_priority
    level: 2
    let:
      <<: *a_colleagues_one
      stage: "{{ pick(['In Progress', 'On Hold', 'Waiting', 'Escalated', 'Scheduled', 'Under Review']) }}"
      status: "{{ quoted(stage) }}"
      priority: "{{ pick([1, 2, 3, 4, 5] | reject('eq', ticket.priority)) }}"
    calls: {edit_ticket: {ticket_id: "{{ n }}", updates: {status: "{{ stage }}", priority: "{{ priority }}"}}}
    only_way: true
    job: [edit a ticket, change a ticket's status and priority]
    ask:
      - "Ticket {{ n }}: status {{ status }}, priority {{ priority }}."
      - "The planning call has just ended, and I was given the chore of updating things. Could you move ticket {{ n }} to the status {{ status }} and make its priority {{ priority }}?"
      - "I've spoken to the supplier about {{ issue[2] }}. Ticket {{ n }} should now say {{ status }} for its status, with a priority of {{ priority }}."
      - "Please update ticket {{ n }} to reflect a status of {{ status }} and a priority of {{ priority }}."
      - "People keep asking what's happening with ticket {{ n }}. Set its status to {{ status }} and its priority to {{ priority }}, so they can see."
      - "I'd like two changes on ticket {{ n }}: priority {{ priority }}, and {{ status }} as the status."
      - "The outcome of triage for ticket {{ n }} was priority {{ priority }}, status {{ status }}. Enter that."
      - "Give ticket {{ n }} the status {{ status }}, and in the same edit change the priority to {{ priority }}."
      - "The board on the wall has ticket {{ n }} as {{ status }} at priority {{ priority }}. Make the system's status and priority match."
      - "Would you relabel the status of ticket {{ n }} as {{ status }}? Its priority goes to {{ priority }} as well."
      - "I'm taking charge of ticket {{ n }}, and it's to be a priority {{ priority }} with the status {{ status }}."
      - "Our records are lagging behind reality. Ticket {{ n }} is really at the status {{ status }} and priority {{ priority }}, so correct it."
    reply:
      - "Ticket {{ n }} now has the status {{ stage }} and priority {{ priority }}."
      - "I set ticket {{ n }} to {{ status }}, at priority {{ priority }}."
      - "Both changes are saved on ticket {{ n }}: it is {{ status }}, with priority {{ priority }}."
    remember: *named

  - name: reopen_by_topic
    level: 2
    sign_in: true
    when: "ids[0] not in memory.get('tickets_named', [])"
    let:
      n: "{{ ids[0] }}"
      issue: "{{ issues[0] }}"
    calls:
      - {edit_ticket: {ticket_id: 1, updates: {status: Open}}, slip: true, when: *unlisted}
      - *look_at_mine
      - edit_ticket: {ticket_id: "{{ n }}", updates: {status: Open}}
    only_way: true
    job: [reopen a ticket, change the status of a ticket back]
    ask:
      - "Set my closed ticket about {{ issue[2] }} back to Open."
      - "The trouble with {{ issue[2] }} has returned. Find my old ticket on it, and change its status to Open."
      - "Could you reopen my ticket {{ quoted(issue[0]) }}? Its status should be Open again."
      - "My ticket concerning {{ issue[2] }} was closed prematurely. Please restore its status to Open."
      - "Somebody closed my ticket about {{ issue[2] }} without fixing a thing! Put it back to Open."
      - "Rather than file a new one, I'd like my earlier ticket on {{ issue[2] }} returned to the status Open."
      - "I celebrated too early over {{ issue[2] }}. Dig out the ticket that I raised for it, and mark it Open."
      - "Among my closed tickets is one titled {{ quoted(issue[0]) }}. Switch its status to Open."
      - "That repair lasted all of two days. Would you make my ticket about {{ issue[2] }} Open once more?"
      - "I closed my ticket on {{ issue[2] }} by accident, and I don't know its number. It needs the status Open."
      - "The technician can't work on a closed ticket, so mine about {{ issue[2] }} has to be set to Open."
      - "Bring my ticket {{ quoted(issue[0]) }} back to life by changing its status to Open."
    reply:
      - "Ticket {{ n }}, {{ quoted(issue[0]) }}, is open again."
      - "I found it as ticket {{ n }} and set its status back to Open."
      - "Your ticket about {{ issue[2] }} ({{ n }}) has been reopened."
    remember: *listed

  # Refusals
  - name: no_such_ticket
    refused: true
    let: {n: "{{ first + between(60, 400) }}", fix: "{{ pick(words.fixes) }}", note: "{{ quoted(fix) }}"}
    calls: {resolve_ticket: {ticket_id: "{{ n }}", resolution: "{{ fix }}"}}
    or: {get_ticket: {ticket_id: "{{ n }}"}}
    ask:
      - "Mark ticket {{ n }} resolved, with {{ note }}."
      - "The job sheet says ticket {{ n }}, as far as I can make out. Resolve it with the note {{ note }}."
      - "I'm up a ladder with only my phone to hand, so could you enter {{ note }} as the resolution of ticket {{ n }}?"
      - "Please record that ticket {{ n }} has been resolved, with the explanation {{ note }}."
      - "A caller gave me the ticket number {{ n }} and I talked her through it. Resolve that ticket as {{ note }}."
      - "I'd like ticket {{ n }} set to resolved before I clock off. The resolution is {{ note }}."
      - "A success to report: ticket {{ n }} is to be resolved, with the words {{ note }}."
      - "The weekend crew left a message that ticket {{ n }} is fixed. Use {{ note }} to resolve it."
      - "Would you resolve number {{ n }} in the ticket system? What we did was {{ note }}."
      - "I'm catching up on paperwork from last week, starting with ticket {{ n }}. Resolve it with {{ note }}."
      - "{{ note }} is the resolution for ticket {{ n }}, so put that through."
      - "Ticket {{ n }} shouldn't be outstanding any longer. Resolve it, and give {{ note }} as the reason."
    reply:
      - "I couldn't resolve it, because there is no ticket with the ID {{ n }}."
      - "That failed: ticket {{ n }} was not found."
      - "The system has no ticket {{ n }}, so no resolution was recorded."

  - name: closed_already
    refused: true
    when: "'tickets_listed' not in memory"
    let: {n: "{{ pick(state.ticket_queue[:2] | selectattr('status', 'eq', 'Closed') | rejectattr('id', 'in', memory.get('tickets_named', []))).id }}"}
    calls: *close_it
    or: {get_ticket: {ticket_id: "{{ n }}"}}
    ask:
      - "Please close ticket number {{ n }}."
      - "I have a reminder here to close ticket {{ n }}, and it's been snoozed a dozen times. Let's get it done."
      - "Can ticket {{ n }} be closed now? If so, go ahead."
      - "As no further action is anticipated, I request that ticket {{ n }} be closed."
      - "All has been quiet on that front for ages, so close ticket {{ n }}."
      - "I promised the help desk that I'd close ticket {{ n }}, and then clean forgot. Would you?"
      - "Ticket {{ n }} is ancient history, from before we even repainted the place, and I'd like it closed."
      - "While sorting my inbox I came across ticket {{ n }}, which nobody needs now. Close it."
      - "The vendor has confirmed that we can close ticket {{ n }}, so do that."
      - "I'd love to feel that I've achieved something before lunch, so tick one off the list for me by closing ticket {{ n }}."
      - "There's no sense in keeping ticket {{ n }} around after the refit. Have it closed."
      - "My predecessor's notes say that ticket {{ n }} is waiting to be closed. Take care of it."
    reply:
      - "I couldn't close ticket {{ n }}, because it is already closed."
      - "Ticket {{ n }} had been closed before, so the request was refused and nothing changed."
      - "The system refused, as ticket {{ n }} is closed already."
    remember: *named

  - name: resolved_already
    refused: true
    when: "'tickets_listed' not in memory"
    let:
      n: "{{ pick(state.ticket_queue[:5] | selectattr('status', 'eq', 'Resolved') | rejectattr('id', 'in', memory.get('tickets_named', []))).id }}"
      issue: "{{ issues[ids.index(n)] }}"
      fix: *its_fix
    calls: *resolve_it
    or: {get_ticket: {ticket_id: "{{ n }}"}}
    ask:
      - "Resolve ticket {{ n }}, resolution {{ fix }}."
      - "I don't think anyone wrote up ticket {{ n }} after the repair. Resolve it with {{ fix }}."
      - "My colleague dashed off to collect her children and left the paperwork to me. Could you record {{ fix }} as the resolution for ticket {{ n }}?"
      - "Kindly mark ticket {{ n }} as resolved, stating {{ fix }} as the action taken."
      - "We saw to {{ issue[2] }} yesterday, and I never got round to the admin. Resolve ticket {{ n }} with the note {{ fix }}."
      - "I'd like the credit for ticket {{ n }}, so resolve it with the words {{ fix }}."
      - "According to the maintenance log, ticket {{ n }} ended with {{ fix }}. Use that to resolve it."
      - "Put ticket {{ n }} down as resolved, would you? The text is {{ fix }}."
      - "It's all working nicely again, so ticket {{ n }} can be resolved with {{ fix }}."
      - "Before the weekly report goes out, ticket {{ n }} needs resolving. Give {{ fix }} as the resolution."
      - "The apprentice tells me {{ fix }}, and that's good enough as a resolution. Resolve ticket {{ n }} with it."
      - "The electrician can't send his bill until the job shows as finished. For ticket {{ n }}, submit the resolution {{ fix }}."
    reply:
      - "Ticket {{ n }} is already resolved, so I couldn't record that resolution."
      - "That was refused, because ticket {{ n }} had been resolved before."
      - "I couldn't resolve ticket {{ n }} a second time, so your note was not saved."
    remember: *named

  # The session
  - name: only_sign_in
    sign_in: true
    when: not state.current_user
    let: {word: "{{ quoted(password) }}"}
    # `sign_in` makes the one call that is expected.
    calls: {ticket_get_login_status: {}, when: "false"}
    ask:
      - "Log me in to the ticket system as {{ me }}, password {{ word }}."
      - "Could you sign me in to the help desk? My username is {{ me }}, and my password is {{ word }}."
      - "I've a pile of tickets to get through later, so get me logged in. The account is {{ me }}, with the password {{ word }}."
      - "Please authenticate the user {{ me }} with the ticketing system, using the password {{ word }}."
      - "The ticket system signed me out overnight, as it always does. Get back in with {{ me }} and the password {{ word }}."
      - "I'd like to start a session on the ticket system under the name {{ me }}. The password is {{ word }}."
      - "It's my first day, and I've been handed the username {{ me }} and the password {{ word }} for tickets. Sign me in."
      - "My fingers are too cold to hit the right keys this morning. With the password {{ word }}, log {{ me }} in to the support ticket system."
      - "The login page for tickets is unreadable on my phone. Would you sign in for me as {{ me }}, with {{ word }} for the password?"
      - "Ticket system login, please: username {{ me }}, password {{ word }}."
      - "IT has reset my ticketing password to {{ word }}. Use it to log in to my account, {{ me }}."
      - "I need to be signed in to the ticket queue. I go by {{ me }} there, and {{ word }} is my password."
    reply:
      - "You are logged in to the ticket system as {{ me }}."
      - "I signed you in as {{ me }}."
      - "The login succeeded, and {{ me }} is now signed in."

  - name: login_status
    when: not memory
    alone: true
    calls: {ticket_get_login_status: {}}
    only_way: true
    job: [check your login status in the ticket system, see whether you are signed in]
    ask:
      - "Check my ticket system login status."
      - "Am I logged in to the ticket system right now? Have a look rather than assume."
      - "My browser crashed a moment ago, and I can't tell whether my help desk session survived. Find out."
      - "For the purposes of our quarterly access review, please verify whether a user is currently authenticated in the ticketing system."
      - "The ticket system logs people out without warning. Is my session still alive at this moment?"
      - "I'd like a fresh check on whether I'm signed in for tickets, without changing anything."
      - "This is a shared computer, so see if anyone is logged in to the ticket system on it."
      - "I have so many windows open that I've lost track of them all. What does the ticketing tool report as my current sign-in state?"
      - "I stepped out for a sandwich and may have been timed out of the ticket system. Would you check?"
      - "Before I type up a long report and lose it, confirm with the ticket system that I'm logged in."
      - "The network hiccuped when the cleaners unplugged something, so run a quick test of whether my help desk login is still active."
      - "I wonder if the ticket system still recognises me as signed in. Ask it."
    reply:
      - "You are logged in to the ticket system."
      - "Your ticket system session is active."
      - "The ticket system shows you as signed in."

  - name: sign_out
    level: 2
    when: &late memory.get('tickets_named', []) | length > 1
    last: true
    alone: true
    calls: {logout: {}}
    only_way: true
    job: [log you out of the ticket system, end your ticket session]
    ask:
      - "Log me out of the ticket system."
      - "That's enough tickets for one day, so could you sign me out of that system?"
      - "I'm on a library computer and don't want the next person reading my tickets. End my help desk session."
      - "Having concluded my business with the help desk for today, I ask that you terminate my session in the ticketing system."
      - "My shift is over and my bus leaves soon. Sign me off the ticket system."
      - "I'd like to be logged out of the ticket queue before I walk away from this desk."
      - "Security keeps lecturing us about leaving sessions open, so log out of the ticket system for me."
      - "Would you sign out of my help desk account? I won't need it again today."
      - "I'm lending this laptop to a visitor, and my ticket login shouldn't go with it. Log out."
      - "The fire drill is about to start and we all have to troop outside, so sign me out of the ticket system."
      - "If I stay signed in to the tickets, I'll only keep checking them all evening. Get me logged out."
      - "Maintenance on the ticketing tool begins at dusk, and they've asked everybody to be out of it by then. Please log me off."
    reply:
      - "You are logged out of the ticket system."
      - "I signed you out of the ticket system."
      - "Your ticket session has ended."

  - name: hand_over
    level: 3
    when: *late
    last: true
    alone: true
    let:
      user: "{{ pick(colleagues) }}"
      their_password: "{{ pick(words.kinds) | title }}{{ pick(['#', '-', '+']) }}{{ digits(3) }}"
      word: "{{ quoted(their_password) }}"
    calls:
      - logout: {}
      - ticket_login: {username: "{{ user }}", password: "{{ their_password }}"}
    ask:
      - "Log out of the ticket system, then log in as {{ quoted(user) }} with the password {{ word }}."
      - "I'm moving over to our team's shared ticket account. Sign me out first, and sign in with the username {{ quoted(user) }} and the password {{ word }}."
      - "Could you end my ticket session and start one for the user {{ quoted(user) }}? Its password is {{ word }}."
      - "Please log the current user out of the ticketing system, and subsequently authenticate as {{ quoted(user) }}, password {{ word }}."
      - "It's my turn to cover the desk this afternoon. Log me out of tickets, and back in under {{ quoted(user) }}, using {{ word }}."
      - "I'd like to switch ticket accounts properly, by logging out and then in again as {{ quoted(user) }} with the password {{ word }}."
      - "The rest of my work belongs under the department's ticket login. Sign out of mine, and use the name {{ quoted(user) }} with password {{ word }}."
      - "Out with my ticket session, in with another: log out, and log in as {{ quoted(user) }}, whose password is {{ word }}."
      - "This terminal has to be left on the common ticket account. Would you log me off and sign in as {{ quoted(user) }}, password {{ word }}?"
      - "After signing me out of the help desk, get into the account {{ quoted(user) }} with the password {{ word }}."
      - "I wear two hats here, and it's time for the other one. Log out of the ticket system, and log in with username {{ quoted(user) }} and password {{ word }}."
      - "My second ticket account is {{ quoted(user) }}, with the password {{ word }}. Log out of this one and into that one."
    reply:
      - "I logged you out, and you are now signed in as {{ user }}."
      - "Your own session has ended, and the ticket system is logged in as {{ user }}."
      - "The switch worked: {{ user }} is now the signed-in user."
