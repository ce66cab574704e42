backend: "bfcl:TicketAPI"
let:
  me: "{{ pick(words.people) | lower }}{{ digits(2) }}"
  password: "{{ pick(words.topics) }}-{{ digits(4) }}"
  faults: "{{ sample(words.faults, 5) }}"
  first: "{{ between(100, 8000) }}"
config:
  ticket_queue:
    - {id: "{{ first }}", title: "{{ faults[0] }}", description: "", status: Open, priority: "{{ between(1, 4) }}", created_by: "{{ me }}"}
    - {id: "{{ first + 1 }}", title: "{{ faults[1] }}", description: "", status: Open, priority: "{{ between(1, 4) }}", created_by: "{{ me }}"}
    - {id: "{{ first + 2 }}", title: "{{ faults[2] }}", description: "", status: Open, priority: "{{ between(1, 4) }}", created_by: "{{ me }}"}
  ticket_counter: "{{ first + 3 }}"
  current_user: "{{ me if easy or chance(0.5) else none }}"
details: "For the ticket system, the user's name is {{ me }}, and the password is {{ password }} (no full stop)."
sign_in: {ticket_login: {username: "{{ me }}", password: "{{ password }}"}, when: not state.current_user}
tasks:
  - name: open
    sign_in: true
    let: {priority: "{{ between(2, 5) }}"}
    calls: {create_ticket: {title: "{{ faults[3] }}", priority: "{{ priority }}"}}
    only_way: true
    ask: ['Open a ticket titled "{{ faults[3] }}" with priority {{ priority }} and no description.', 'I need a priority {{ priority }} ticket with just the title "{{ faults[3] }}".']
    without: {value: "faults[3]", ask: ["Open a priority {{ priority }} ticket with no description. The title must be in my exact words."], answer: ['The title is "{{ faults[3] }}".']}
    remember: &opened {ticket: "{{ result.id }}", fact: {what: the ID of that new ticket, value: "{{ result.id }}"}}
  - name: open_urgent
    level: 2
    sign_in: true
    let: {text: "It began near {{ pick(words.things) }}"}
    calls: {create_ticket: {title: "{{ faults[4] }}", description: "{{ text }}", priority: 5}}
    ask: ['File a ticket of the highest priority. Its title is "{{ faults[4] }}", and its description is "{{ text }}".']
    remember: *opened
  - name: show
    when: "'saw_tickets' not in memory"
    let: &an_open_one {ticket: "{{ pick(state.ticket_queue[:3] | selectattr('status', 'eq', 'Open')) }}", fix: "{{ pick(words.fixes) }}"}
    calls: {get_ticket: {ticket_id: "{{ ticket.id }}"}}
    ask: ["Show me ticket {{ ticket.id }}.", "Fetch the details of ticket {{ ticket.id }}."]
  - name: close
    let: *an_open_one
    calls: {close_ticket: {ticket_id: "{{ ticket.id }}"}}
    ask: ["Close ticket {{ ticket.id }}.", "Ticket {{ ticket.id }} is no longer needed, so close it."]
  - name: close_by_title
    level: 2
    sign_in: true
    let: *an_open_one
    calls: [{get_user_tickets: {}, look: true}, {close_ticket: {ticket_id: "{{ ticket.id }}"}}]
    ask: ['Close my ticket "{{ ticket.title }}".', 'One of my tickets is titled "{{ ticket.title }}". Please close it.']
    remember: {saw_tickets: true}
  - name: resolve
    let: *an_open_one
    calls: {resolve_ticket: {ticket_id: "{{ ticket.id }}", resolution: "{{ fix }}"}}
    only_way: true
    ask: ['Resolve ticket {{ ticket.id }} with the resolution "{{ fix }}".', 'Mark ticket {{ ticket.id }} as resolved, and record "{{ fix }}" as the resolution.']
    without: {value: fix, ask: ["Resolve ticket {{ ticket.id }}, and record what I did to fix it."], answer: ['Record this: "{{ fix }}"']}
  - name: raise_priority
    let: *an_open_one
    when: "'raised' not in memory"
    calls: {edit_ticket: {ticket_id: "{{ ticket.id }}", updates: {priority: 5}}}
    only_way: true
    ask: ["Set the priority of ticket {{ ticket.id }} to 5.", "Ticket {{ ticket.id }} has become urgent. Change its priority to 5."]
    remember: {raised: true}
  - name: lower_the_new_one
    level: 2
    skills: reference
    when: "'ticket' in memory"
    calls: {edit_ticket: {ticket_id: "{{ memory.ticket }}", updates: {priority: 1}}}
    ask: ["Lower the priority of the ticket that you opened last to 1.", "That newest ticket can wait. Give it priority 1."]
  - name: close_or_raise
    level: 3
    skills: condition
    when: "'raised' not in memory"
    let: *an_open_one
    calls:
      - {get_ticket: {ticket_id: "{{ ticket.id }}"}, look: true, as: found}
      - {edit_ticket: {ticket_id: "{{ ticket.id }}", updates: {priority: 5}}, when: found.priority > 2}
      - {close_ticket: {ticket_id: "{{ ticket.id }}"}, when: found.priority <= 2}
    ask: ["If ticket {{ ticket.id }} has a priority above 2, raise that to 5. If not, close it."]
    remember: {raised: true, saw_tickets: true}
  - name: sign_out
    level: 2
    when: memory
    last: true
    calls: {logout: {}}
    only_way: true
    ask: ["Log me out of the ticket system.", "I am done with the tickets, so sign me out of that system."]
