backend: "bfcl:MessageAPI"
let:
  people: "{{ sample(words.people, 6) }}"
  ids: "{{ sample(['USR001', 'USR002', 'USR003', 'USR004', 'USR005'], 5) }}"
  things: "{{ sample(words.things, 2) }}"
config:
  random_seed: "{{ between(1, 99999) }}"
  user_count: 5
  user_map: {"{{ people[0] }}": "{{ ids[0] }}", "{{ people[1] }}": "{{ ids[1] }}", "{{ people[2] }}": "{{ ids[2] }}", "{{ people[3] }}": "{{ ids[3] }}", "{{ people[4] }}": "{{ ids[4] }}"}
  inbox: [{"{{ ids[1] }}": "I think {{ things[0] }} {{ pick(words.states) }}."}, {"{{ ids[2] }}": "Just so you know, {{ things[1] }} {{ pick(words.states) }}."}]
  message_count: 2
  current_user: "{{ ids[0] if easy or chance(0.5) else none }}"
details: "In the messaging app, the user is {{ people[0] }}, with the ID {{ ids[0] }}."
sign_in: {message_login: {user_id: "{{ ids[0] }}"}, when: not state.current_user}
tasks:
  - name: send_by_id
    sign_in: true
    let: &a_message {n: "{{ between(1, 4) }}", text: "{{ pick(words.things) | capitalize }} {{ pick(words.states) }}"}
    calls: {send_message: {receiver_id: "{{ ids[n] }}", message: "{{ text }}"}}
    only_way: true
    ask: ['Send the message "{{ text }}" to the user with the ID {{ ids[n] }}.', 'Tell {{ ids[n] }} this in a message: "{{ text }}"']
    remember: {wrote_to: "{{ ids[n] }}"}
  - name: send_by_name
    level: 2
    sign_in: true
    let: *a_message
    calls: &to_a_name
      - {get_user_id: {user: "{{ people[n] }}"}, look: true}
      - {send_message: {receiver_id: "{{ result.user_id }}", message: "{{ text }}"}}
    only_way: true
    ask: ['Message {{ people[n] }}: "{{ text }}"', 'Let {{ people[n] }} know, with the message "{{ text }}".']
    without: {value: "people[n]", ask: ['Send "{{ text }}" to my colleague.', 'My manager should get the message "{{ text }}".'], answer: ["That is {{ people[n] }}.", "I mean {{ people[n] }}."]}
    remember: {wrote_to: "{{ ids[n] }}"}
  - name: send_fact
    level: 3
    skills: reference
    sign_in: true
    when: "'fact' in memory"
    let: {n: "{{ between(1, 4) }}", text: {contains: "{{ memory.fact.value | string }}"}}
    calls: *to_a_name
    ask: ["Send {{ people[n] }} a message with {{ memory.fact.what }}, in plain digits.", "Message {{ memory.fact.what }} to {{ people[n] }}, in plain digits."]
    remember: {wrote_to: "{{ ids[n] }}"}
  - name: take_back
    level: 2
    skills: reference
    sign_in: true
    when: "'wrote_to' in memory"
    calls: {delete_message: {receiver_id: "{{ memory.wrote_to }}"}}
    only_way: true
    ask: ["Delete the last message that you sent for me.", "On second thoughts, take back the message that you sent most recently."]
  - name: delete_latest
    level: 2
    sign_in: true
    when: "'wrote_to' not in memory"
    let: {n: "{{ between(1, 2) }}"}
    calls: [{get_user_id: {user: "{{ people[n] }}"}, look: true}, {delete_message: {receiver_id: "{{ result.user_id }}"}}]
    only_way: true
    ask: ["Delete my latest message to {{ people[n] }}.", "Remove the last thing that I wrote to {{ people[n] }}."]
  - name: new_contact
    calls: {add_contact: {user_name: "{{ people[5] }}"}}
    only_way: true
    ask: ["Add {{ people[5] }} to my contacts.", "{{ people[5] }} has joined us. Please add that contact."]
    without: {value: "people[5]", ask: ["Add our new colleague to my contacts.", "Please make a contact for the person who started today."], answer: ["The name is {{ people[5] }}.", "It is {{ people[5] }}."]}
  - name: sent
    sign_in: true
    calls: {view_messages_sent: {}}
    ask: ["Show me all the messages that I have sent so far.", "Pull up the current list of my sent messages."]
    remember: {saw_messages: true}
  - name: search
    sign_in: true
    when: "'saw_messages' not in memory"
    let: {word: "{{ pick(things).split()[-1] }}"}
    calls: {search_messages: {keyword: "{{ word }}"}}
    ask: ['Search my messages for "{{ word }}".', 'Run a search for "{{ word }}" in my messages.']
  - name: everyone
    calls: {list_users: {}}
    ask: ["Who is in the messaging workspace right now?", "List all the users of the workspace."]
  - name: figures
    sign_in: true
    calls: {get_message_stats: {}}
    ask: ["Get my messaging statistics.", "What do the statistics of my messages look like?"]
