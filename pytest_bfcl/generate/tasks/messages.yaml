backend: "bfcl:MessageAPI"
let:
  # The user, seven colleagues, and five people who are not in the workspace.
  people: "{{ sample(['Abel', 'Anouk', 'Beatriz', 'Callum', 'Dalia', 'Deepak', 'Elif', 'Emeka', 'Fiona', 'Gustavo', 'Hana', 'Idris', 'Jolanta', 'Kenji', 'Leila', 'Lucas', 'Maeve', 'Mateo', 'Nadia', 'Niall', 'Olga', 'Omar', 'Priya', 'Quentin', 'Rosa', 'Ruben', 'Saskia', 'Sipho', 'Thandi', 'Tobias', 'Ursula', 'Viktor', 'Wendy', 'Xavier', 'Yara', 'Zoltan'], 13) }}"
  offset: "{{ pick([0, 0, between(1, 60), between(100, 800)]) }}"
  numbers: "{{ sample([1, 2, 3, 4, 5, 6, 7, 8], 8) }}"
  ids:
    - "{{ 'USR%03d' % (offset + numbers[0]) }}"
    - "{{ 'USR%03d' % (offset + numbers[1]) }}"
    - "{{ 'USR%03d' % (offset + numbers[2]) }}"
    - "{{ 'USR%03d' % (offset + numbers[3]) }}"
    - "{{ 'USR%03d' % (offset + numbers[4]) }}"
    - "{{ 'USR%03d' % (offset + numbers[5]) }}"
    - "{{ 'USR%03d' % (offset + numbers[6]) }}"
    - "{{ 'USR%03d' % (offset + numbers[7]) }}"
  colleagues: [1, 2, 3, 4, 5, 6, 7]
  # Colleagues 1 to 3 have a message about the subject of that number. No other text has these words.
  subjects: "{{ sample(['invoice', 'piano', 'passport', 'ladder', 'brochure', 'thermostat', 'mortgage', 'tripod', 'catalogue', 'scaffolding', 'timesheet', 'marquee', 'prescription', 'dishwasher', 'contract', 'trophy', 'banner', 'wheelbarrow'], 6) }}"
  frames: "{{ sample(['Have you seen the %s anywhere?', 'I left the %s with reception.', 'Any news on the %s?', 'The %s turned up this morning.', 'We should talk about the %s soon.', 'Sorry for the muddle over the %s.', 'Who is paying for the %s?', 'The %s can wait until spring.'], 3) }}"
  old: [ "", "{{ frames[0] % subjects[1] }}", "{{ frames[1] % subjects[2] }}", "{{ frames[2] % subjects[3] }}"]
  texts:
    - Running late, start without me
    - Lunch is on me today
    - "I'll call you after the meeting"
    - The train is stuck outside the station
    - Your parcel is at the front desk
    - Congratulations on the new job
    - Please bring an extra chair
    - "Don't forget to water the ferns"
    - The client loved your sketches
    - Meet me by the fountain at noon
    - I owe you a coffee
    - The boiler man comes on Thursday
    - "We're out of printer paper again"
    - Rehearsal has moved to the small hall
    - Hope the knee feels better soon
    - I can cover your shift on Saturday
    - The gate code has changed
    - "There's cake in the kitchen"
    - Safe travels, see you in a fortnight
    - The figures look fine to me
    - I am working from home tomorrow
    - Your umbrella is still in my office
    - Good luck with the interview
    - The delivery came a day early
    - "Let's postpone until the weather clears"
    - Ring me when you land
    - &made_up "{{ pick(words.things) | capitalize }} {{ pick(words.states) }}"
    - *made_up
    - *made_up
    - *made_up
    - *made_up
    - *made_up
  # Each message that is sent takes the following one of these.
  notes: "{{ sample(texts, 32) }}"
config:
  random_seed: "{{ between(1, 99999) }}"
  user_count: "{{ offset + 8 }}"
  user_map:
    "{{ people[5] }}": "{{ ids[5] }}"
    "{{ people[2] }}": "{{ ids[2] }}"
    "{{ people[7] }}": "{{ ids[7] }}"
    "{{ people[0] }}": "{{ ids[0] }}"
    "{{ people[4] }}": "{{ ids[4] }}"
    "{{ people[1] }}": "{{ ids[1] }}"
    "{{ people[6] }}": "{{ ids[6] }}"
    "{{ people[3] }}": "{{ ids[3] }}"
  inbox: "{{ ([{ids[1]: notes[-1] ~ '.'}] if chance(0.5) else []) + sample([{ids[1]: old[1]}, {ids[2]: old[2]}, {ids[3]: old[3]}], 3) + ([{ids[4]: notes[-2] ~ '.'}] if chance(0.5) else []) }}"
  message_count: "{{ between(5, 40) }}"
  current_user: "{{ ids[0] if easy or chance(0.6) else none }}"
facts:
  - - "My user ID in the messaging app is {{ ids[0] }}."
    - "If the messenger wants a login, I'm {{ ids[0] }}."
    - "I haven't signed in to messaging yet, and my ID there is {{ ids[0] }}."
    - "My own messaging account is {{ ids[0] }}, in case you have to log me in."
    - "You can log me in to the workspace as {{ ids[0] }}."
    - "The chat app has logged me out, but it knows me as {{ ids[0] }}."
sign_in: {message_login: {user_id: "{{ ids[0] }}"}, when: not state.current_user}
tasks:
  # Sending. `chat_met` has the colleagues who have come up, so that no look-up is made twice.
  - name: send_by_id
    sign_in: true
    let:
      n: &someone "{{ pick(colleagues | reject('in', memory.get('chat_met', []))) }}"
      who: "{{ ids[n] }}"
      to: &id "{{ ids[n] }}"
      text: &note "{{ notes[state.generated_ids | length] }}"
    calls:
      - {send_message: {receiver_id: "{{ to | lower }}", message: "{{ text }}"}, slip: true}
      - &send {send_message: {receiver_id: "{{ to }}", message: "{{ text }}"}}
    only_way: true
    job: &send_job [send messages, send that message]
    remember: &sent
      chat_met: &met "{{ memory.get('chat_met', []) + [n] }}"
      chat_last: &last {to: "{{ to }}", who: "{{ who }}", text: "{{ text }}"}
      fact: {what: "the ID of the new message to {{ who }}", value: "{{ result.message_id.new_id }}"}
    ask:
      - "Message {{ to }}: {{ quoted(text) }}."
      - "Send {{ quoted(text) }} to the user with the ID {{ to }}."
      - "I only have an ID scribbled on a napkin, {{ to }}, and no name to go with it. Send that person {{ quoted(text) }}."
      - "Could you drop a line to {{ to }} for me? It should read {{ quoted(text) }}, and nothing else."
      - "Please transmit the following to the holder of account {{ to }}, exactly as written: {{ quoted(text) }}."
      - "My phone is about to die, so I'm counting on you to get the words {{ quoted(text) }} to user {{ to }}."
      - "I promised to keep {{ to }} in the loop and then clean forgot. A quick message saying {{ quoted(text) }} should smooth it over."
      - "{{ quoted(text) }} is what I want to say, and {{ to }} is who should receive it."
      - "The switchboard tells me that the person I'm after goes by {{ to }} in the messenger. Would you write {{ quoted(text) }} to them?"
      - "It would be a weight off my mind if {{ to }} got a message from me reading {{ quoted(text) }}."
      - "I'm wearing gardening gloves and can't type a thing. Ping {{ to }} with {{ quoted(text) }}."
      - "Nobody is picking up the phone over there, so let's try it in writing. The recipient is {{ to }} and the text is {{ quoted(text) }}."
    without:
      value: text
      ask:
        - "Send a message to {{ to }}."
        - "Could you drop a line to the user with the ID {{ to }} for me?"
        - "I have some news that {{ to }} should get in writing, so pass it on."
        - "Please transmit my note to the holder of account {{ to }}."
        - "My phone is about to die, so I'm counting on you to message {{ to }} what I wanted to say."
        - "Nobody is picking up over there. Let's write to {{ to }} instead."
      question: &which_text ["What should the message say?", "Which text would you like me to send?", "I have the recipient but not the words. What do you want to say?"]
      answer: &that_text ["Say {{ quoted(text) }}.", "It should read {{ quoted(text) }}.", "Just {{ quoted(text) }}, please.", "The words are {{ quoted(text) }}."]
    reply: &delivered
      - "I sent {{ quoted(text) }} to {{ who }}."
      - "Your message to {{ who }} went out with the ID {{ result.message_id.new_id }}."
      - "{{ who }} has been sent {{ quoted(text) }}, as message {{ result.message_id.new_id }}."
      - "The message is on its way to {{ who }}. Its ID is {{ result.message_id.new_id }}."
  - name: send_by_name
    level: 2
    sign_in: true
    let: &a_message {n: *someone, who: &name "{{ people[n] }}", to: *id, text: *note}
    calls: &to_a_name
      - &name_for_id {send_message: {receiver_id: "{{ who }}", message: "{{ text }}"}, slip: true}
      - &find {get_user_id: {user: "{{ who }}"}, look: true}
      - *send
    only_way: true
    job: &write_job ["send a message to {{ who }}", send messages]
    remember: *sent
    ask:
      - "Message {{ who }}: {{ quoted(text) }}."
      - "Let {{ who }} know, with the message {{ quoted(text) }}."
      - "I walked right past {{ who }} in the corridor and forgot to say the one thing I meant to. Send {{ quoted(text) }} for me."
      - "Could you write to {{ who }} in the workspace? The exact words are {{ quoted(text) }}."
      - "Kindly convey the following to {{ who }} by direct message, without alteration: {{ quoted(text) }}."
      - "{{ who }} never listens to voicemail but reads every chat within seconds, so a message saying {{ quoted(text) }} is my best bet."
      - "I'm up to my elbows in bread dough. Would you shoot {{ who }} a note that reads {{ quoted(text) }}?"
      - "It's high time {{ who }} heard from me, and {{ quoted(text) }} says it all. Get that across in a message."
      - "I'd like the words {{ quoted(text) }} to land in the inbox of {{ who }}, whose ID I can never remember."
      - "After drafting it over and over, I've settled on plain {{ quoted(text) }}. That goes to {{ who }}."
      - "We're in the same lecture and I can't exactly shout across the room, so ping {{ who }} with {{ quoted(text) }}."
      - "Is {{ quoted(text) }} something you can send to {{ who }} on my behalf? Go ahead if it is."
    without:
      value: who
      ask:
        - "Send {{ quoted(text) }} to my colleague."
        - "My manager should get the message {{ quoted(text) }}."
        - "Could you write {{ quoted(text) }} to the person I share a desk with?"
        - "Kindly convey {{ quoted(text) }} to our treasurer by direct message."
        - "I'm up to my elbows in dough, so send off a note that reads {{ quoted(text) }}."
        - "I passed a friend in the corridor and forgot to say {{ quoted(text) }}. Put that in a message to her."
      question: &which_person ["Who should get the message?", "What is the recipient's name?", "I don't know who that is. Which name should I send it to?"]
      answer: &that_person ["That is {{ who }}.", "I mean {{ who }}.", "{{ who }}, sorry.", "The name is {{ who }}."]
    reply: *delivered
  - name: send_to_two
    level: 2
    sign_in: true
    let: &two_people
      pair: "{{ sample(colleagues | reject('in', memory.get('chat_met', [])), 2) }}"
      who: "{{ people[pair[0]] }}"
      other: "{{ people[pair[1]] }}"
      to: "{{ ids[pair[0]] }}"
      text: *note
    calls:
      - *name_for_id
      - *find
      - &find_other {get_user_id: {user: "{{ other }}"}, look: true, beside: true}
      - *send
      - {send_message: {receiver_id: "{{ ids[pair[1]] }}", message: "{{ text }}"}, beside: true, as: second}
    remember: &sent_twice {chat_met: "{{ memory.get('chat_met', []) + pair }}", chat_last: null}
    ask:
      - "Send {{ quoted(text) }} to {{ who }} and {{ other }}."
      - "{{ who }} and {{ other }} should each get the message {{ quoted(text) }}."
      - "If I tell one of them and not the other there'll be sulking, so message both {{ who }} and {{ other }} with {{ quoted(text) }}."
      - "Could you write {{ quoted(text) }} to {{ who }}, and the identical thing to {{ other }}?"
      - "Please notify {{ who }} and {{ other }} individually, using this wording in both cases: {{ quoted(text) }}."
      - "There's no group chat for our little committee, which means {{ who }} and {{ other }} need separate copies of {{ quoted(text) }}."
      - "I can't recall whether it was {{ who }} or {{ other }} who asked, so play it safe and send the pair of them {{ quoted(text) }}."
      - "The text is {{ quoted(text) }}, and the lucky recipients are {{ who }} and {{ other }}."
      - "My carpool consists of {{ who }} and {{ other }}, and I'd like them both to receive {{ quoted(text) }} from me."
      - "Would you ping {{ who }} as well as {{ other }}? A simple {{ quoted(text) }} will do for each."
      - "I'm about to lose signal in the hills. Get {{ quoted(text) }} out to {{ who }} and to {{ other }} while I still have a bar."
      - "{{ who }} job-shares with {{ other }} and I never know which of them is in, so each had better get {{ quoted(text) }}."
    reply:
      - "I sent {{ quoted(text) }} to both {{ who }} and {{ other }}."
      - "{{ who }} got it as message {{ result.message_id.new_id }}, and {{ other }} as message {{ second.message_id.new_id }}."
      - "The same message went to {{ who }} and to {{ other }}."
  - name: send_two_texts
    level: 3
    sign_in: true
    let: {<<: *two_people, more: "{{ notes[state.generated_ids | length + 1] }}"}
    calls:
      - *name_for_id
      - *find
      - *find_other
      - *send
      - {send_message: {receiver_id: "{{ ids[pair[1]] }}", message: "{{ more }}"}, beside: true, as: second}
    remember: *sent_twice
    ask:
      - "Message {{ who }} {{ quoted(text) }} and {{ other }} {{ quoted(more) }}."
      - "Send {{ quoted(text) }} to {{ who }}, and {{ quoted(more) }} to {{ other }}."
      - "I owe a couple of people a reply. {{ who }} gets {{ quoted(text) }}, while {{ other }} gets {{ quoted(more) }}."
      - "Could you write {{ quoted(text) }} to {{ who }} and {{ quoted(more) }} to {{ other }}? Do take care not to swap them."
      - "Please dispatch the message {{ quoted(text) }} to {{ who }}, together with a separate one to {{ other }} reading {{ quoted(more) }}."
      - "The back of my hand has reminders inked on it: tell {{ who }} {{ quoted(text) }}, and tell {{ other }} {{ quoted(more) }}. Send those so that I can wash."
      - "For {{ who }} the message is {{ quoted(text) }}. For {{ other }} it's {{ quoted(more) }}. Off they go."
      - "I'd like to board this plane with a clear conscience, meaning that {{ who }} has been sent {{ quoted(text) }} and {{ other }} has been sent {{ quoted(more) }}."
      - "Would you ping {{ who }} with {{ quoted(text) }}? {{ other }} needs something different, namely {{ quoted(more) }}."
      - "I have {{ quoted(text) }} and {{ quoted(more) }} waiting to go out, the former to {{ who }} and the latter to {{ other }}."
      - "Neither {{ who }} nor {{ other }} has heard from me today. Write {{ quoted(text) }} to the first of them and {{ quoted(more) }} to the second."
      - "My voice has gone completely, so it all has to be in writing: {{ quoted(text) }} for {{ who }}, and {{ quoted(more) }} for {{ other }}."
    reply:
      - "I sent {{ quoted(text) }} to {{ who }} and {{ quoted(more) }} to {{ other }}."
      - "Both went out: message {{ result.message_id.new_id }} to {{ who }}, and message {{ second.message_id.new_id }} to {{ other }}."
      - "{{ who }} and {{ other }} have each been sent their own message."
  - name: send_fact
    level: 2
    skills: reference
    sign_in: true
    when: "'fact' in memory and not memory.fact.what.startswith('the ID of the new message')"
    let:
      n: *someone
      who: *name
      to: *id
      what: "{{ memory.fact.what }}"
      value: "{{ memory.fact.value }}"
      figure: "{{ (value | int if value is float and value == value | int else value) | string }}"
      text: {contains: "{{ figure }}"}
    calls: *to_a_name
    only_way: true
    job: *write_job
    remember: {chat_met: *met, chat_last: {to: "{{ to }}", who: "{{ who }}", text: null}}
    ask:
      - "Message {{ who }} {{ what }}, unformatted."
      - "Send {{ who }} a message with {{ what }}, just the plain value."
      - "{{ who }} has been pestering me for {{ what }} since breakfast. Send it over in a message, with no reformatting."
      - "Could you pass {{ what }} along to {{ who }} by message? The bare value is enough."
      - "Please communicate {{ what }} to {{ who }} in a direct message, without separators or abbreviation."
      - "I'd only garble it if I retyped it, so you message {{ what }} to {{ who }}, as a plain value."
      - "{{ who }} keeps our records and will paste it straight into a spreadsheet, so send {{ what }} unformatted."
      - "It would save a phone call if {{ who }} had {{ what }} in a chat message, raw and unadorned."
      - "Would you ping {{ who }} with {{ what }}? No need for a covering sentence or any formatting."
      - "I said I'd share {{ what }} as soon as I had it, and {{ who }} is waiting. Message the value as it is."
      - "Take {{ what }} and drop it, without dressing it up, into a message for {{ who }}."
      - "In case I lose track of {{ what }}, I want {{ who }} to have a copy. Send the plain value in a message."
    without:
      value: who
      ask:
        - "Message {{ what }} to my colleague, unformatted."
        - "Our bookkeeper has been asking for {{ what }}. Send the plain value in a message."
        - "Could you pass {{ what }} along by message? The bare value is enough."
        - "Please communicate {{ what }} to my supervisor in a direct message, with no reformatting."
        - "I promised someone {{ what }}, so message them the value as it is."
        - "Ping my deputy with {{ what }}, just the raw value."
      question: *which_person
      answer: *that_person
    reply:
      - "I sent {{ figure }} to {{ who }}."
      - "{{ who }} has been sent {{ figure }}, as message {{ result.message_id.new_id }}."
      - "The message with {{ figure }} went out to {{ who }}."
  - name: follow_up
    level: 2
    skills: reference
    when: &just_wrote memory.get('chat_last')
    let: &same_person {who: "{{ memory.chat_last.who }}", to: "{{ memory.chat_last.to }}", text: *note}
    calls: *send
    remember: {chat_last: *last, fact: {what: the ID of that follow-up message, value: "{{ result.message_id.new_id }}"}}
    ask:
      - "Follow my last message with {{ quoted(text) }}, same recipient."
      - "Send the person you last messaged for me another one: {{ quoted(text) }}."
      - "I always remember something the moment a message has gone. Whoever got my latest one should get {{ quoted(text) }} as well."
      - "Could you add a postscript for the most recent recipient? Make it a separate message that says {{ quoted(text) }}."
      - "Further to my latest message, please send its addressee this additional one: {{ quoted(text) }}."
      - "That last message was a bit abrupt on its own. Leave it there, but send {{ quoted(text) }} after it to the same person."
      - "While I have the attention of the person we wrote to last, I may as well send them {{ quoted(text) }} too."
      - "Would you write again to whoever you messaged most recently? This time it's {{ quoted(text) }}."
      - "I left out half of what I meant to say in my latest message. The other half is {{ quoted(text) }}, so send that to the same inbox."
      - "At the risk of being a pest, I'd like {{ quoted(text) }} to go to the last person I had you contact."
      - "One more line for the recipient of my newest message, please, and it reads {{ quoted(text) }}."
      - "Stay in the conversation where you last sent something, and put {{ quoted(text) }} underneath as a new message."
    without:
      value: text
      ask:
        - "Send the person you last messaged for me another one."
        - "I left something out of my latest message, so send the same person a postscript."
        - "Could you write again to the most recent recipient with my other bit of news?"
        - "Further to my latest message, please send its addressee my additional remark."
        - "I've thought of one more line for whoever we wrote to last. Send it along."
        - "That last message needs a follow-up to the same person."
      question: *which_text
      answer: *that_text
    reply: *delivered
  - name: same_words_to
    level: 2
    skills: reference
    when: &knows_words memory.get('chat_last') and memory.chat_last.text
    let: &same_words {n: *someone, who: *name, to: *id, text: "{{ memory.chat_last.text }}", before: "{{ memory.chat_last }}"}
    calls: *to_a_name
    remember: *sent
    ask:
      - "Send my last message to {{ who }} too."
      - "{{ who }} should get the same words that you sent most recently."
      - "It occurs to me that {{ who }} will feel left out. Copy the text of my latest message into one for them, unchanged."
      - "Could you repeat the message you last sent for me, word for word, with {{ who }} as the recipient?"
      - "Please forward an exact duplicate of my most recent message to {{ who }}, with nothing added in front."
      - "That last note applies to {{ who }} just as much, and I can't be bothered to dictate it again. Reuse it."
      - "Leave my newest message where it is, but let {{ who }} have the identical text."
      - "News travels badly around here, so I'd rather {{ who }} got my latest message directly from me, in the very same words."
      - "Would you recycle the wording you just sent for me and address it to {{ who }}?"
      - "I forgot that {{ who }} is on the rota as well. Whatever my last message said, send precisely that."
      - "There's one more person who needs the text of my most recent message, verbatim, and that's {{ who }}."
      - "To keep everyone's story straight, give {{ who }} a carbon copy of the last thing I had you send."
    without:
      value: who
      ask:
        - "Send the words of my last message to one more person."
        - "My assistant should get the same text that you sent most recently."
        - "Could you repeat my latest message, word for word, to the other organiser?"
        - "Please send an exact duplicate of my most recent message to the head of my department."
        - "That last note applies to my lodger just as much, so reuse it for him."
        - "Somebody else needs a carbon copy of the last thing I had you send."
      question: *which_person
      answer: *that_person
    reply: *delivered
  - name: write_to_whoever
    level: 3
    sign_in: true
    when: &inbox_unseen "'chat_saw_inbox' not in memory and 'chat_deleted' not in memory"
    let:
      n: &has_old "{{ pick([1, 2, 3] | reject('in', memory.get('chat_met', []))) }}"
      word: "{{ subjects[n] }}"
      who: *id
      to: *id
      text: *note
    calls:
      - &find_word {search_messages: {keyword: "{{ word }}"}, look: true}
      - *send
    only_way: true
    job: *send_job
    remember: *sent
    ask:
      - "Send {{ quoted(text) }} to whoever I messaged about the {{ word }}."
      - "Find my message that mentions {{ quoted(word) }}, and write {{ quoted(text) }} to its recipient."
      - "I wrote to somebody about the {{ word }} a while ago, and for the life of me I can't think who. Track them down and send {{ quoted(text) }}."
      - "Who got my message about the {{ word }}? Whoever it was, could you send them {{ quoted(text) }}?"
      - "Please identify the addressee of my earlier message concerning the {{ word }}, and send that person the following: {{ quoted(text) }}."
      - "I'm hopeless with names, but I know the word {{ quoted(word) }} came up in what I sent them. That's the person who should get {{ quoted(text) }}."
      - "The message {{ quoted(text) }} is meant for the colleague I once wrote to regarding the {{ word }}. My sent messages will tell you who that is."
      - "Would you dig out the chat where I brought up the {{ word }} and add a new message there saying {{ quoted(text) }}?"
      - "There's exactly one person I've messaged about the {{ word }}, and I'd like them to receive {{ quoted(text) }}."
      - "Search what I've sent for {{ quoted(word) }}. The recipient that turns up gets {{ quoted(text) }} from me."
      - "We've only ever been in touch over the {{ word }}, so go by that message of mine to find the right person, and tell them {{ quoted(text) }}."
      - "I need to reach my contact for the {{ word }} again, the one I messaged about it, with the words {{ quoted(text) }}."
    without:
      value: text
      ask:
        - "Send a new message to whoever I wrote to about the {{ word }}."
        - "Find my message that mentions {{ quoted(word) }}, and give its recipient my update."
        - "I messaged somebody about the {{ word }} and now have something else to tell them. Pass it on."
        - "Could you write again to the person who got my message about the {{ word }}?"
        - "Please send my further remarks to the addressee of my message concerning the {{ word }}."
        - "My contact for the {{ word }}, the one I messaged about it, needs another line from me."
      question: ["What should the new message say?", "Which text would you like me to send them?", "What do you want to tell that person?"]
      answer: *that_text
    reply:
      - "Your message about the {{ word }} went to {{ to }}, so I sent {{ quoted(text) }} there."
      - "That was {{ to }}, who has now been sent {{ quoted(text) }}."
      - "I found {{ to }} through your message about the {{ word }}. The new message has the ID {{ result.message_id.new_id }}."
  - name: send_unless_said
    level: 3
    skills: condition
    sign_in: true
    when: *inbox_unseen
    let:
      said: "{{ chance(0.4) }}"
      n: "{{ pick(([1, 2, 3] if said else colleagues) | reject('in', memory.get('chat_met', []))) }}"
      word: "{{ subjects[n] if said else subjects[0] }}"
      who: *name
      to: *id
      text: "{{ pick(['Please remember the %s', 'Can we discuss the %s tomorrow', 'I still need an answer on the %s', 'Do you know where the %s went']) % word }}"
    calls:
      - {search_messages: {keyword: "{{ word }}"}, as: found}
      - {<<: *find, when: not said}
      - {<<: *send, when: not said}
    remember: {chat_met: *met, chat_last: null, chat_saw_inbox: true}
    ask:
      - "Search my messages for {{ quoted(word) }}. If there's none, send {{ who }} {{ quoted(text) }}."
      - "Unless a search for {{ quoted(word) }} finds one of my messages, write {{ quoted(text) }} to {{ who }}."
      - "I don't want to nag. Search my messages for {{ quoted(word) }}, and only if nothing comes up, send {{ who }} the words {{ quoted(text) }}."
      - "Have I mentioned {{ quoted(word) }} in any message? Run a search, and in case I haven't, could you tell {{ who }} {{ quoted(text) }}?"
      - "Please search my correspondence for the keyword {{ quoted(word) }}. Should there be no match, send {{ who }} the message {{ quoted(text) }}; otherwise send nothing."
      - "Either I raised it already or I dreamt that I did. Do a message search on {{ quoted(word) }}, and if it's empty, {{ who }} gets {{ quoted(text) }}."
      - "{{ who }} should be sent {{ quoted(text) }}, but only provided that searching my messages for {{ quoted(word) }} draws a blank."
      - "Repeating myself is a habit I'm trying to break, so search for {{ quoted(word) }} in my messages first. With no hits, message {{ who }} {{ quoted(text) }}, and with any, stop there."
      - "Would you look for {{ quoted(word) }} with the message search? A match means we're done, and no match means sending {{ quoted(text) }} to {{ who }}."
      - "I'd like {{ quoted(text) }} to reach {{ who }}, except if the keyword search shows I've used {{ quoted(word) }} in a message before."
      - "My memory is a sieve this week. Put {{ quoted(word) }} into the message search, and if I never wrote it to anyone, ping {{ who }} with {{ quoted(text) }}."
      - "Check by keyword whether {{ quoted(word) }} appears in anything I've sent. If it doesn't, the message for {{ who }} is {{ quoted(text) }}."
    reply:
      - "{% if said %}You already wrote {{ quoted(old[n]) }} to {{ to }}, so I sent nothing.{% else %}No message mentioned {{ quoted(word) }}, so I sent {{ quoted(text) }} to {{ who }}.{% endif %}"
      - "{% if said %}The search found a message to {{ to }} about the {{ word }}, so no new one went out.{% else %}The search was empty, and {{ who }} has now been sent your message, with the ID {{ result.message_id.new_id }}.{% endif %}"
      - "{% if said %}I held it back, because {{ quoted(word) }} is in an earlier message to {{ to }}.{% else %}You hadn't brought up the {{ word }} yet, so the message went to {{ who }}.{% endif %}"
  - name: send_to_stranger
    level: 2
    refused: true
    # Refusals fit almost any state, so chance keeps them rare.
    when: &seldom "'chat_saw_users' not in memory and chance(0.5)"
    let: {who: "{{ people[12] }}", text: "{{ notes[-3] }}"}
    calls: {get_user_id: {user: "{{ who }}"}}
    or: {list_users: {}}
    remember: {chat_last: null}
    ask:
      - "Message {{ who }} {{ quoted(text) }}, without adding any contact."
      - "Send {{ quoted(text) }} to {{ who }}, who should already be in the workspace. Don't add anyone."
      - "I met {{ who }} at the summer party and I'm fairly sure they use this messenger. Write {{ quoted(text) }} to them, but create no new contact."
      - "Could you get {{ quoted(text) }} to {{ who }}? Only use an existing account, as I'm not allowed to add people."
      - "Please deliver the message {{ quoted(text) }} to the existing user {{ who }}. The contact list itself must not be changed."
      - "{{ who }} told me to get in touch on here, so send {{ quoted(text) }}. I don't want any accounts set up in the process."
      - "Without touching my contacts, would you drop {{ who }} a line that says {{ quoted(text) }}?"
      - "I assume {{ who }} still has an account after the reshuffle. Send {{ quoted(text) }} to it, and on no account make a new one."
      - "It would be good if {{ who }} received {{ quoted(text) }} from me, so long as that doesn't involve adding anybody."
      - "Our admin gets cross when we add users, so stick to who is there and ping {{ who }} with {{ quoted(text) }}."
      - "The note is {{ quoted(text) }} and it's for {{ who }} in the other building. Leave the member list as it is."
      - "Find the account that {{ who }} already has and send it {{ quoted(text) }}, with no new contacts made."
    reply:
      - "I couldn't send it, because there is no {{ who }} in the workspace."
      - "The workspace has no user called {{ who }}, so no message went out."
      - "Looking up {{ who }} failed, as nobody here has that name. Nothing was sent."
  - name: send_to_wrong_id
    refused: true
    when: chance(0.5)
    let: {to: "{{ 'USR%03d' % (offset + between(20, 90)) }}", text: "{{ notes[-4] }}"}
    calls: *send
    remember: {chat_last: null}
    ask:
      - "Send {{ to }} the message {{ quoted(text) }}."
      - "Write {{ quoted(text) }} to user {{ to }}."
      - "An old business card in my drawer gives the messaging ID {{ to }}. Send {{ quoted(text) }} to it."
      - "Could you message {{ quoted(text) }} to {{ to }}? I copied the ID off a whiteboard."
      - "Please address the following to account {{ to }}, as instructed in the circular: {{ quoted(text) }}."
      - "Somebody read me the ID {{ to }} over a crackly phone line, and that's where {{ quoted(text) }} has to go."
      - "The temp who helped us last winter was {{ to }} in the messenger. I'd like to send them {{ quoted(text) }}."
      - "Would you fire off {{ quoted(text) }} to {{ to }} before it slips my mind?"
      - "The notice by the lift says to contact {{ to }}, so that's who gets my {{ quoted(text) }}."
      - "I've got {{ to }} written in my diary with a big circle round it. Send that user {{ quoted(text) }}."
      - "My message is {{ quoted(text) }}, and according to the email footer the receiver's ID is {{ to }}. Pass it on."
      - "It's about time I answered {{ to }}, and {{ quoted(text) }} will have to do as the message."
    reply:
      - "The message was not sent, because the ID {{ to }} doesn't exist in the workspace."
      - "Sending failed: there is no user with the ID {{ to }}."
      - "I couldn't deliver it, as the receiver {{ to }} was not found."

  # Deleting
  - name: take_back
    level: 2
    skills: reference
    when: &may_take_back memory.get('chat_last') and 'chat_deleted' not in memory
    let: {who: "{{ memory.chat_last.who }}", to: "{{ memory.chat_last.to }}"}
    calls:
      - &name_to_delete {delete_message: {receiver_id: "{{ who }}"}, slip: true, when: who != to}
      - &delete {delete_message: {receiver_id: "{{ to }}"}}
    only_way: true
    job: &delete_job [delete a message, take a message back]
    remember: {chat_last: null, chat_deleted: true}
    ask:
      - "Delete the last message that you sent for me."
      - "Unsend my most recent message."
      - "On second thoughts, that latest message would be better said face to face. Take it back before it gets read."
      - "Is it too late to withdraw the message you sent last? I'd like it gone."
      - "Please retract the most recent message sent on my behalf, as it was issued prematurely."
      - "I've just reread my newest message and I'm cringing. Make it disappear."
      - "Circumstances have changed in the last minute, and what I had you send most recently is no longer true. Remove it."
      - "I rather wish that last message had never gone out. Could you erase it?"
      - "It turns out they already knew, so my latest message only makes me look out of touch. Get rid of it."
      - "Would you scrap the message that you've most recently delivered for me? No replacement is needed."
      - "I was told, too late, that this wasn't my news to share. Pull the last message you sent."
      - "Cold feet have set in, so wipe my newest message and leave any older ones alone."
    reply: &deleted
      - "I deleted your latest message to {{ who }}."
      - "The last message to {{ who }} has been removed."
      - "Your most recent message to {{ who }} is gone."
  - name: reword
    level: 3
    skills: reference
    when: *may_take_back
    let: *same_person
    calls: [*name_to_delete, *delete, *send]
    remember: {chat_last: *last, chat_deleted: true, fact: {what: the ID of that replacement message, value: "{{ result.message_id.new_id }}"}}
    ask:
      - "Replace my last message with {{ quoted(text) }}."
      - "Delete the message you sent most recently, then send that person {{ quoted(text) }} instead."
      - "I dictated the wrong thing entirely in my latest message. Take it back, and give the same recipient {{ quoted(text) }} in its place."
      - "Could you swap my newest message for one that says {{ quoted(text) }}? The old one should vanish."
      - "Please withdraw my most recent message and issue its addressee this corrected text: {{ quoted(text) }}."
      - "There's no edit button, is there? Then remove the last thing you sent for me and write {{ quoted(text) }} to that same person."
      - "I was reading from the wrong line of my list. The person you messaged last should have got {{ quoted(text) }}, so unsend what they got and send that."
      - "I'd like my latest message erased, and {{ quoted(text) }} standing where it was."
      - "Things have moved on since my last message. Scrap it, and tell its recipient {{ quoted(text) }}."
      - "Would you pull back the message that went out last and try again, same person, with {{ quoted(text) }}?"
      - "Right recipient, wrong words, I'm afraid. Get rid of my newest message and send {{ quoted(text) }} there instead."
      - "Having slept on it for all of a minute, I prefer {{ quoted(text) }}. Delete my most recent message and send this as its replacement."
    reply:
      - "I deleted the last message to {{ who }} and sent {{ quoted(text) }} instead."
      - "The old message is gone, and {{ who }} now has {{ quoted(text) }}."
      - "I replaced it. The new message to {{ who }} has the ID {{ result.message_id.new_id }}."
  - name: wrong_person
    level: 3
    skills: reference
    when: memory.get('chat_last') and memory.chat_last.text and 'chat_deleted' not in memory
    let: *same_words
    calls:
      - {delete_message: {receiver_id: "{{ before.who }}"}, slip: true, when: before.who != before.to}
      - {delete_message: {receiver_id: "{{ before.to }}"}}
      - {<<: *find, beside: true}
      - *send
    remember: {<<: *sent, chat_deleted: true}
    ask:
      - "Delete my last message, and send its text to {{ who }}."
      - "That latest message was meant for {{ who }}. Unsend it and redirect it, unchanged."
      - "How embarrassing, I gave you the wrong recipient for my most recent message. Remove it from where it went, and send the same words to {{ who }}."
      - "Could you take back the message you sent last and deliver it, word for word, to {{ who }} instead?"
      - "My most recent message was misaddressed. Please withdraw it and resend the identical text to {{ who }}."
      - "I'm forever mixing those people up. Erase my newest message, and let {{ who }} have exactly what it said."
      - "The wording of my last message was perfect, but only {{ who }} should have it. Delete the original and send it there."
      - "Would you move my latest message over to {{ who }}? I mean deleting it for the first recipient and sending the same text afresh."
      - "Somebody is about to be very puzzled by my last message, because it belongs with {{ who }}. Pull it, then send it on verbatim."
      - "It turns out that {{ who }} has taken over that job, so scrap the message you last sent and give {{ who }} the very same one."
      - "Right words, wrong person. Get rid of my most recent message, and repeat it to {{ who }}."
      - "I wish that last message had gone to {{ who }} and nobody else. Put that right by deleting it and resending it as it was."
    reply:
      - "I deleted the message to {{ before.who }} and sent {{ quoted(text) }} to {{ who }}."
      - "It's gone from {{ before.who }}, and {{ who }} now has it as message {{ result.message_id.new_id }}."
      - "The message went to {{ who }}, and the copy for {{ before.who }} has been removed."
  - name: delete_latest
    level: 2
    sign_in: true
    when: &none_deleted "'chat_deleted' not in memory"
    let: {n: *has_old, who: *name, to: *id}
    calls: [*name_to_delete, *find, *delete]
    only_way: true
    job: *delete_job
    remember: &removed {chat_met: *met, chat_last: null, chat_deleted: true}
    ask:
      - "Delete my latest message to {{ who }}."
      - "Remove the last thing that I wrote to {{ who }}."
      - "I messaged {{ who }} late last night when I should have been asleep, and I regret it. Erase the most recent one."
      - "Could you unsend whatever I sent {{ who }} last? It's been overtaken by events."
      - "Please retract my most recent message to {{ who }}, as it contained an inaccuracy."
      - "{{ who }} is on holiday and shouldn't come back to my nagging, so get rid of my last message in that chat."
      - "My toddler had hold of my phone, and I dread to think what {{ who }} received. Wipe the newest message I sent there."
      - "I'd be relieved if my latest message to {{ who }} simply ceased to exist."
      - "We sorted it out over coffee, so the last note I sent to {{ who }} would only confuse matters. Take it down."
      - "Would you go into my conversation with {{ who }} and scrap my final message, only that one?"
      - "Legal has asked me to withdraw what I most recently wrote to {{ who }}. Can you do that from here?"
      - "With luck {{ who }} hasn't looked at the app yet. Pull my last message to them before that changes."
    without:
      value: who
      ask:
        - "Delete my latest message to my cousin."
        - "I messaged a colleague late last night and regret it. Erase my most recent one to her."
        - "Could you unsend the last thing I wrote to our caretaker?"
        - "Please retract my most recent message to the auditor."
        - "One of my teammates is on holiday, so get rid of my last message to him."
        - "My landlord and I sorted it out in person. Take down the last note I sent her."
      question: ["Who was that message sent to?", "What is that person's name?", "I need to know who received it. What is the name?"]
      answer: *that_person
    reply: *deleted
  - name: delete_by_id
    sign_in: true
    when: *none_deleted
    let: {n: *has_old, who: *id, to: *id}
    calls:
      - {delete_message: {receiver_id: "{{ to[3:] }}"}, slip: true}
      - *delete
    only_way: true
    job: *delete_job
    remember: *removed
    ask:
      - "Delete my last message to {{ to }}."
      - "Unsend the newest message that went to user {{ to }}."
      - "I mistyped an ID the other day, and a perfect stranger, {{ to }}, got something of mine. Remove my latest message to them."
      - "Could you erase the most recent thing I sent to the ID {{ to }}? It's out of date."
      - "In accordance with our retention policy, please delete my latest message addressed to account {{ to }}."
      - "The help desk says the quickest fix is to withdraw my last message to {{ to }}, so let's do that."
      - "I was in a foul mood when I last wrote to {{ to }}, and it shows. Get rid of that message."
      - "Whatever I most recently sent {{ to }}, I'd prefer it not to be there any more."
      - "Would you take down my final message in the chat with {{ to }}? The rest of my messages can stay."
      - "Autocorrect made a fool of me in my latest message to {{ to }}. Wipe it, and I'll explain in person."
      - "The receiver is {{ to }}, the message is my most recent one to them, and I want it scrapped."
      - "I jumped the gun with what I last told {{ to }}, since nothing is confirmed yet. Pull that message."
    without:
      value: to
      ask:
        - "Delete my last message to the ID that I have on this sticky note."
        - "I mistyped an ID the other day. Remove my latest message to that account."
        - "Could you erase the most recent thing I sent to one particular user?"
        - "Please delete my latest message to the account named in the help desk's email."
        - "I was in a foul mood when I wrote to one of those user IDs. Get rid of my last message to it."
        - "Take down my final message in the chat with the supplier's ID."
      question: ["Which user ID did that message go to?", "What is the receiver's ID?", "I need the recipient first. Which ID is it?"]
      answer: ["{{ to }}.", "It's {{ to }}.", "The ID is {{ to }}.", "That would be user {{ to }}."]
    reply: *deleted
  - name: delete_about
    level: 3
    sign_in: true
    when: *inbox_unseen
    let: {n: *has_old, word: "{{ subjects[n] }}", to: *id}
    calls: [*find_word, *delete]
    only_way: true
    job: *delete_job
    remember: *removed
    ask:
      - "Delete my message about the {{ word }}."
      - "Find the message where I wrote {{ quoted(word) }}, and unsend it."
      - "The business with the {{ word }} has blown over, so remove my message about it. I forget who got it, but I've sent them nothing since."
      - "Could you track down what I sent about the {{ word }} and erase it? It's the latest one in that chat."
      - "Please locate my message concerning the {{ word }}, which was my last to its recipient, and retract it."
      - "The {{ word }} was supposed to be a surprise, and I went and mentioned it in a message. Hunt that down and delete it."
      - "Somewhere in my sent messages there's one containing {{ quoted(word) }}, and I'd like it not to be there."
      - "Who did I write to about the {{ word }}? Delete my last message to that person."
      - "I had my facts wrong about the {{ word }}. Whoever received that message, take it back from them."
      - "Would you search for {{ quoted(word) }} among my messages and scrap the one that comes up?"
      - "I've been asked not to put anything about the {{ word }} in writing, a little too late. Get rid of the message in which I did."
      - "My note on the {{ word }} is still the newest thing in somebody's chat with me, and it's bound to cause confusion. Wipe it."
    reply:
      - "I deleted {{ quoted(old[n]) }}, which had gone to {{ to }}."
      - "Your message about the {{ word }} was to {{ to }}, and it has been removed."
      - "I found it in your chat with {{ to }} and deleted it."
  - name: nothing_to_delete
    level: 2
    refused: true
    when: "'chat_saw_inbox' not in memory and chance(0.5)"
    let: {n: "{{ pick([5, 6, 7] | reject('in', memory.get('chat_met', []))) }}", who: *name, to: *id}
    calls: [*find, *delete]
    or: {view_messages_sent: {}}
    remember: {chat_met: *met, chat_last: null}
    ask:
      - "Unsend my last message to {{ who }}."
      - "Erase whatever I most recently sent {{ who }}."
      - "I have a horrible feeling that I wrote something grumpy to {{ who }} after the quiz night. Delete my latest message to them."
      - "Could you withdraw my newest message to {{ who }}? I believe it had the wrong date in it."
      - "Please remove the most recent message that I addressed to {{ who }}."
      - "My phone was unlocked in my pocket all morning, with the chat for {{ who }} open. Get rid of the last thing it sent."
      - "{{ who }} and I have made up, so I'd like my last message in that conversation to vanish."
      - "I think I invited {{ who }} to something that's since been cancelled. Take back my latest message to them."
      - "Would you scrap my final message to {{ who }}? I'd rather start that conversation afresh some other day."
      - "While tidying up loose ends I remembered {{ who }}, and that my most recent message there should be deleted."
      - "The last message from me to {{ who }} needs to go, ideally before the morning meeting."
      - "If memory serves, I sent {{ who }} a half-finished sentence. Wipe my newest message to them."
    reply:
      - "I couldn't delete anything, because there is no message from you to {{ who }}."
      - "The deletion failed: no message to {{ who }} ({{ to }}) was found."
      - "{{ who }} is in the workspace, but has no message from you, so nothing was removed."

  # Contacts and accounts
  - name: new_contact
    let: {who: "{{ people[8] }}"}
    calls: &add {add_contact: {user_name: "{{ who }}"}, as: added}
    only_way: true
    job: [add a contact, add anyone to your contacts]
    remember: {chat_added: {who: "{{ who }}", to: "{{ added.user_id }}"}}
    ask:
      - "Add {{ who }} to my contacts."
      - "{{ who }} has joined us. Please add that contact."
      - "We've taken on an apprentice called {{ who }}, who is feeling rather cut off without the messenger. Set up a contact under that name."
      - "Could you create a contact for {{ who }}? I don't need to write to them just yet."
      - "Please register a new contact in the messaging workspace under the user name {{ who }}."
      - "I got talking to someone named {{ who }} at the trade fair, and I'd hate to lose touch. Save them as a contact."
      - "It's silly that I still have to email {{ who }} when everyone else is in the chat app. Put them in it."
      - "Our new neighbour on this floor is {{ who }}, and I'd like that name to appear among my contacts."
      - "Would you enrol {{ who }} in the workspace and tell me which ID they're given?"
      - "The onboarding checklist has one box left unticked, and it's adding {{ who }} as a messaging contact."
      - "{{ who }} is covering the maternity leave from Monday, so make a contact entry now while I remember."
      - "Is there room for one more in my contact list? The name to add is {{ who }}."
    without:
      value: who
      ask:
        - "Add our new colleague to my contacts."
        - "Please make a contact for the person who started today."
        - "We've taken on an apprentice, who needs to be put in the messenger."
        - "Could you save the woman I met at the trade fair as a contact?"
        - "The onboarding checklist says to add the new hire to the workspace, so do that."
        - "I'd like one more name in my contact list."
      question: ["What is the new contact's name?", "Which name should I add?", "I need a user name for the contact. What is it?"]
      answer: ["The name is {{ who }}.", "It is {{ who }}.", "{{ who }}, spelt just like that.", "Put them in as {{ who }}."]
    reply:
      - "I added {{ who }}, with the ID {{ added.user_id }}."
      - "{{ who }} is now a contact, under {{ added.user_id }}."
      - "The new contact {{ who }} has the user ID {{ added.user_id }}."
  - name: greet_new_contact
    level: 2
    skills: reference
    when: memory.get('chat_added')
    let: {who: "{{ memory.chat_added.who }}", to: "{{ memory.chat_added.to }}", text: &welcome "{{ pick(['Welcome to the team', 'Glad to have you with us', 'Shout if you need anything', 'This is where we all chat', 'Your desk is by the window', 'Come and find me for a tour', 'Your badge is waiting at reception', 'Lovely to meet you yesterday']) }}"}
    calls: [*name_for_id, *send]
    only_way: true
    job: *send_job
    remember: {chat_last: *last, fact: {what: "the ID of the new message to {{ who }}", value: "{{ result.message_id.new_id }}"}}
    ask:
      - "Send my newest contact {{ quoted(text) }}."
      - "Message the person you just added with {{ quoted(text) }}."
      - "An empty inbox is a sad sight on a first day, so write {{ quoted(text) }} to the contact that you created for me."
      - "Could you break the ice with the contact we added? Send {{ quoted(text) }}, in exactly those words."
      - "Please send the newly registered user the following introductory message: {{ quoted(text) }}."
      - "Let's find out if that new contact actually works. Try sending it {{ quoted(text) }}."
      - "I'd like the very first thing our newcomer reads on here to be {{ quoted(text) }}, from me."
      - "Now that there's an ID for the person you added, put it to use and send {{ quoted(text) }}."
      - "It seems rude to add somebody and then say nothing. Would you send them {{ quoted(text) }}?"
      - "{{ quoted(text) }} should go to the latest addition to my contacts."
      - "I remember how lost I felt when I was new, so ping the person we've just put in the workspace with {{ quoted(text) }}."
      - "I do want to write to that new contact after all, and the message is {{ quoted(text) }}."
    without:
      value: text
      ask:
        - "Send my newest contact a message."
        - "Write my usual opening line to the person you just added."
        - "Could you send the contact we added the greeting that I've prepared?"
        - "Please send the newly registered user our official introductory text."
        - "I do have something to tell that new contact after all, so pass it on."
        - "The latest addition to my contacts should get the note I've been drafting."
      question: *which_text
      answer: *that_text
    reply: *delivered
  - name: add_and_write
    level: 2
    when: state.current_user
    let: {who: "{{ people[9] }}", text: *welcome}
    calls:
      - *name_for_id
      - *add
      - {send_message: {receiver_id: "{{ added.user_id }}", message: "{{ text }}"}}
    remember: {chat_added: null, chat_last: {to: "{{ added.user_id }}", who: "{{ who }}", text: "{{ text }}"}}
    ask:
      - "Add {{ who }} and send them {{ quoted(text) }}."
      - "Make {{ who }} a contact, then message them {{ quoted(text) }}."
      - "{{ who }} started this morning and isn't in the messenger yet. Fix that, and let the first message be {{ quoted(text) }}."
      - "Could you get {{ quoted(text) }} to {{ who }}? They're not a contact so far, so you'll need to add them."
      - "Please register {{ who }} as a new contact and, once an ID has been assigned, send the message {{ quoted(text) }}."
      - "We've a volunteer joining, name of {{ who }}, who needs both a place in my contacts and a note from me reading {{ quoted(text) }}."
      - "I'd like {{ who }} to be added to the workspace and to find {{ quoted(text) }} waiting there from me."
      - "The agency has sent us someone at last. Put {{ who }} in my contact list and write {{ quoted(text) }} to the new account."
      - "Would you set up a contact named {{ who }} and christen it with the message {{ quoted(text) }}?"
      - "My message is {{ quoted(text) }}, and it's for {{ who }}, who has yet to be added. Do both parts."
      - "I'm mentoring {{ who }} this term and we have no way of chatting. Create the contact, and open with {{ quoted(text) }}."
      - "Nobody thought to enrol poor {{ who }} in the chat app. Add them, and follow it with {{ quoted(text) }} from me."
    reply:
      - "I added {{ who }} as {{ added.user_id }} and sent {{ quoted(text) }}."
      - "{{ who }} is now a contact, with the ID {{ added.user_id }}, and has been sent your message."
      - "The contact {{ who }} was created, and your message went out with the ID {{ result.message_id.new_id }}."
  - name: add_if_missing
    level: 3
    skills: condition
    when: &users_unseen "'chat_saw_users' not in memory"
    let:
      missing: "{{ chance(0.55) }}"
      n: *someone
      who: "{{ people[10] if missing else people[n] }}"
      text: *note
    calls:
      - {list_users: {}, look: true}
      - {<<: *add, as: them, when: missing}
      - {<<: *find, as: them, when: not missing}
      - {send_message: {receiver_id: "{{ them.user_id }}", message: "{{ text }}"}}
    remember: {chat_met: *met, chat_saw_users: true, chat_added: null, chat_last: {to: "{{ them.user_id }}", who: "{{ who }}", text: "{{ text }}"}}
    ask:
      - "Send {{ who }} {{ quoted(text) }}, adding the contact if it's missing."
      - "See whether {{ who }} is in the workspace, add them if not, and message them {{ quoted(text) }}."
      - "I honestly can't remember if {{ who }} ever joined this app. Check the user list, create the contact only if need be, and send {{ quoted(text) }}."
      - "Is {{ who }} among our users? If not, could you add them? Either way they should get {{ quoted(text) }}."
      - "Please verify that {{ who }} is a registered user, register them should that not be so, and then deliver the message {{ quoted(text) }}."
      - "Half the department was migrated to the messenger and half wasn't. Whichever half {{ who }} is in, get {{ quoted(text) }} to them, with a new contact if necessary."
      - "I want {{ quoted(text) }} to reach {{ who }}. Look through the members first, since I don't want a duplicate, and add the name only if it's absent."
      - "{{ who }} may or may not have an account here. Make one in case there's none, and write {{ quoted(text) }} to it regardless."
      - "Would you message {{ who }} with {{ quoted(text) }}? You have my blessing to add the contact if the roster doesn't show it."
      - "Someone was supposed to enrol {{ who }} last week, though I have my doubts. Do it if they didn't, then send {{ quoted(text) }}."
      - "Unless {{ who }} is listed already, put them in my contacts. After that, the message for them is {{ quoted(text) }}."
      - "One way or another {{ who }} has to receive {{ quoted(text) }} today, through the existing contact if there is one and a fresh one if there isn't."
    reply:
      - "{{ who }} {{ 'was not in the workspace, so I added the contact' if missing else 'was in the workspace already' }}. I sent {{ quoted(text) }} to {{ them.user_id }}."
      - "{{ 'I had to add ' ~ who if missing else 'There was no need to add ' ~ who }}, and your message went out with the ID {{ result.message_id.new_id }}."
      - "Your message went to {{ who }}, {{ 'a new' if missing else 'an existing' }} contact with the ID {{ them.user_id }}."
  - name: contact_exists
    refused: true
    when: *seldom
    let: {n: *someone, who: *name}
    calls: *add
    or: [{get_user_id: {user: "{{ who }}"}}, {list_users: {}}]
    remember: {chat_met: *met, chat_added: null}
    ask:
      - "Create a contact named {{ who }}."
      - "Put {{ who }} in my messaging contacts, under exactly that name."
      - "{{ who }} is back from a year abroad, and I suppose the old account is long gone. Add a contact with that name."
      - "Could you add {{ who }} to the workspace? I don't believe anyone has done it yet."
      - "Please enter {{ who }} as a new contact, using that user name and no variation of it."
      - "I keep having to walk upstairs whenever I need {{ who }}, so it's time that I had them as a contact."
      - "We've been paired up for the spring project, which makes {{ who }} someone I should add to the messenger."
      - "Would you save {{ who }} to my contact list? We swapped names at the fire drill."
      - "My to-do list says to register {{ who }} in the chat app, and it isn't crossed out, so go ahead."
      - "It would be handy to have {{ who }} among my contacts before the conference begins. Add them for me."
      - "{{ who }} has transferred over from the warehouse and asked me to set up a contact for them."
      - "I have a name for the address book in the messaging app, and it's {{ who }}."
    reply:
      - "I couldn't add {{ who }}, because a user with that name already exists."
      - "{{ who }} is in the workspace already, so no new contact was made."
      - "Adding the contact failed, as the name {{ who }} is taken."
  - name: id_of
    let: {n: *someone, who: *name}
    calls:
      - {get_user_id: {user: "{{ who | lower }}"}, slip: true}
      - {get_user_id: {user: "{{ who }}"}}
    only_way: true
    job: [look up a user ID, "find that person's ID"]
    remember: {chat_met: *met}
    ask:
      - "What is the user ID of {{ who }}?"
      - "Look up the messaging ID for {{ who }}."
      - "The room booking form wants the workspace ID of everyone attending, and {{ who }} is the one I'm missing. Can you find it?"
      - "Could you tell me which ID {{ who }} has in the messenger? There's no need to send anything."
      - "Please retrieve the user identifier assigned to {{ who }}, for inclusion in an access request."
      - "{{ who }} has forgotten their own messaging ID and is standing at my desk looking sheepish. What is it?"
      - "The help desk won't lift a finger without a user ID, and the person with the problem is {{ who }}."
      - "I'm making a little directory to pin by the kettle, so I'd like to know the ID that goes with {{ who }}."
      - "Would you check what code the chat app uses for {{ who }}? I mean the user ID."
      - "I wrote down the ID for {{ who }} and then used the paper as a coaster. Fetch it for me again."
      - "Which account ID belongs to {{ who }} in our workspace? A supplier has asked for it."
      - "Names are no good to the payroll export, apparently, so translate {{ who }} into a workspace user ID."
    without:
      value: who
      ask:
        - "What is the user ID of my office mate?"
        - "The booking form wants my guest's workspace ID. Can you find it?"
        - "Look up the messaging ID of our first aider."
        - "Please retrieve the user identifier of the colleague who is requesting access."
        - "Someone here has forgotten their own messaging ID. What is it?"
        - "I need one more person's ID for the directory that I'm making."
      question: ["Whose ID should I look up?", "What is that person's name?", "I need their user name for that. What is it?"]
      answer: *that_person
    reply:
      - "{{ who }} has the user ID {{ result.user_id }}."
      - "The ID of {{ who }} is {{ result.user_id }}."
      - "It's {{ result.user_id }} for {{ who }}."
  - name: everyone
    when: *users_unseen
    calls: {list_users: {}}
    only_way: true
    job: [list the users of the workspace, see who is in the workspace]
    remember: {chat_saw_users: true}
    ask:
      - "List all the users of the workspace."
      - "Who is in the messaging workspace right now?"
      - "I'm ordering pastries for everybody on the chat app and don't want to miss anyone out. Give me the names."
      - "Could you show me who can be reached through this messenger? Names alone are fine."
      - "For the annual access review, please produce the current roster of workspace members."
      - "I've been away so long that I hardly know who works here any more. Read me the list of users in the messaging app."
      - "We're drawing names for the gift exchange, and the hat should hold everyone in the workspace. Who are they?"
      - "I'm curious which people have made it onto the messenger so far."
      - "There's a name on the tip of my tongue, and I'd know it if I saw it. Would you pull up all the workspace's users?"
      - "The fire warden wants a roll call, and the chat app's member list is the nearest thing we have. Fetch it."
      - "Before I plan the seating, I need to see every name that's registered in our messaging workspace."
      - "What does the user directory of the messenger look like at the moment?"
    reply:
      - "The workspace has {{ listed(result.user_list) }}."
      - "There are {{ result.user_list | length }} users: {{ listed(result.user_list) }}."
      - "{{ listed(result.user_list) }} are in the workspace."
  - name: log_in
    level: 2
    sign_in: true
    when: not state.current_user
    # The file's `sign_in` makes the one call that this needs.
    calls: {message_login: {user_id: "{{ ids[0] }}"}, when: "false"}
    ask:
      - "Log me in to messaging as {{ ids[0] }}."
      - "Sign in to the chat app with the ID {{ ids[0] }}."
      - "The messenger threw me out after last night's update. My ID is {{ ids[0] }}, so get me back in."
      - "Could you open a messaging session for {{ ids[0] }}? That's me."
      - "Please authenticate me in the messaging workspace under the user ID {{ ids[0] }}."
      - "This is a brand new laptop and nothing is signed in yet. Begin with the messenger, where I'm {{ ids[0] }}."
      - "I'd like to be logged in to the workspace before people start wondering where I am. The account is {{ ids[0] }}."
      - "I've clocked on, so my messaging account, {{ ids[0] }}, ought to be signed in."
      - "The login box keeps vanishing behind other windows. Would you enter {{ ids[0] }} for me and sign in to the messenger?"
      - "{{ ids[0] }} is my ID for the chat app, and for now all I want is to be logged in with it."
      - "After a blissful fortnight offline I suppose I must face the messenger again. Log in as {{ ids[0] }}."
      - "Can you connect me to the messaging workspace? Use {{ ids[0] }} for the login."
    reply:
      - "You're logged in as {{ ids[0] }}."
      - "I signed you in to the workspace as {{ ids[0] }}."
      - "The login for {{ ids[0] }} succeeded."
  - name: login_status
    calls: {message_get_login_status: {}}
    ask:
      - "Check my messaging login status."
      - "Am I logged in to the messenger right now? Have a fresh look."
      - "The wifi hiccuped a moment ago, and that sometimes ends my session. See whether the chat app still has me signed in."
      - "Could you ask the messaging app if there's an active login? Don't sign anyone in or out."
      - "Please verify the present login status of the messaging workspace and report it to me."
      - "The little green dot by my name has disappeared, which worries me. Find out if I'm actually logged in to the messenger."
      - "Tech support wants to know whether the chat app shows me as signed in at this instant. Run the check."
      - "I'd like confirmation, straight from the app, that my messaging session is alive."
      - "It's been suspiciously quiet all morning. Would you test whether I'm even logged in to messaging?"
      - "My laptop went to sleep while I was making tea, so query the messenger's login state for me."
      - "Sessions here time out without any warning. Is mine still going in the messaging app, if you check now?"
      - "Before I walk away from this shared computer, look up whether the messenger is signed in."
    reply:
      - "You are {{ 'logged in' if result.login_status else 'not logged in' }} to the messaging app."
      - "The app reports that you're {{ 'signed in' if result.login_status else 'signed out' }}."
      - "Your messaging session is {{ 'active' if result.login_status else 'not active' }}."
  - name: hand_over
    level: 2
    alone: true
    last: true
    # Not at once, since nothing can follow it.
    when: memory.get('chat_met', []) | length > 2
    let: {n: *someone, who: *name}
    calls: [*find, {message_login: {user_id: "{{ ids[n] }}"}}]
    ask:
      - "Switch the messenger's login to {{ who }}, who is taking over."
      - "{{ who }} is here and needs the chat app. Log them in."
      - "My shift is ending and {{ who }} has the front desk from here on, so sign the messenger in under their account."
      - "Could you log in to messaging as {{ who }}? They're beside me and can't recall their ID."
      - "At the request of {{ who }}, who is relieving me at this terminal, please make theirs the active messaging account."
      - "{{ who }} left their laptop on the bus and is borrowing mine. Get the chat app logged in for them."
      - "We share this tablet, and it's now the turn of {{ who }}, who'd like to be signed in to the messenger."
      - "I'm off to lunch. Would you change the logged-in messaging user to {{ who }}, who's minding the shop?"
      - "{{ who }} has asked me to get them signed in to the workspace on this machine, so find the ID and log in with it."
      - "That's me finished with the messenger. Hand it over to {{ who }} by logging them in."
      - "The night porter, {{ who }}, has just arrived and wants the messaging session in their own name."
      - "It's time {{ who }} had a go on this computer, so the chat login should be theirs rather than mine."
    reply:
      - "{{ who }} is now logged in, as {{ ids[n] }}."
      - "I switched the messenger to {{ who }}, whose ID is {{ ids[n] }}."
      - "The active account is now {{ ids[n] }}, which belongs to {{ who }}."

  # Reading
  - name: sent
    sign_in: true
    when: "'chat_saw_inbox' not in memory"
    calls: {view_messages_sent: {}}
    remember: {chat_saw_inbox: true}
    ask:
      - "Show me all the messages that I have sent."
      - "Pull up the current list of my sent messages."
      - "I've lost track of what I've promised to whom this week. Let me see everything that I've sent in the messenger."
      - "Could you bring up my whole outbox, recipient by recipient?"
      - "Please provide the complete history of messages sent from my account, for my own records."
      - "Someone claims I never told them anything, and I'd like to go through all my outgoing messages before I argue."
      - "I'm writing a handover note, and rereading each message that I've sent would jog my memory. Fetch them."
      - "What have I actually written to people in this app? I want the lot, old and new."
      - "My phone has been misbehaving, and I worry about what went out in my name. Display every sent message."
      - "Would you read my sent folder back to me? I've a nagging sense that I forgot somebody."
      - "It would be useful to have all my past messages in front of me, grouped by who received them."
      - "Before the account gets archived, I'd like one last look at the full record of what I've sent."
    reply:
      - "You have sent {% for to, all in result.messages.items() %}{{ '; ' if not loop.first }}\"{{ all | join('\" and \"') }}\" to {{ to }}{% endfor %}."
      - "Your outbox has {% for to, all in result.messages.items() %}{{ ', ' if not loop.first }}\"{{ all | join('\" and \"') }}\" (to {{ to }}){% endfor %}."
      - "{% for to, all in result.messages.items() %}{{ ', ' if not loop.first }}{{ to }} got \"{{ all | join('\" and \"') }}\"{% endfor %}, and that is everything you have sent."
  - name: search
    sign_in: true
    when: "'chat_saw_inbox' not in memory"
    let:
      n: "{{ pick([1, 2, 3, 1, 2, 3, 4] | reject('in', memory.get('chat_met', []))) }}"
      word: "{{ subjects[n] }}"
    calls: {search_messages: {keyword: "{{ word }}"}}
    remember: {chat_met: *met}
    ask:
      - "Search my messages for {{ quoted(word) }}."
      - "Run a message search on the word {{ quoted(word) }}."
      - "I'm sure that I wrote something about the {{ word }}, but scrolling is getting me nowhere. Do a keyword search for {{ quoted(word) }}."
      - "Could you find any message of mine that contains {{ quoted(word) }}? The search function should manage it."
      - "Please search my message history for the term {{ quoted(word) }} and report whatever matches."
      - "There's a disagreement over who said what about the {{ word }}. Put {{ quoted(word) }} into the message search and let's see."
      - "Did the word {{ quoted(word) }} ever come up in my chats? Search rather than showing me everything."
      - "I'd like to see only those messages in which {{ quoted(word) }} appears, and who they went to."
      - "My accountant is asking awkward questions, so would you filter my messages by the keyword {{ quoted(word) }}?"
      - "I woke in the night wondering if I'd told anyone about the {{ word }}. Searching my messages for {{ quoted(word) }} should answer that."
      - "Comb the messenger for {{ quoted(word) }} and read me the hits."
      - "All I remember of that conversation is the word {{ quoted(word) }}, so use it to search my messages."
    without:
      value: word
      ask:
        - "Search my messages for a certain word."
        - "I'm sure I wrote about that thing we ordered. Do a keyword search for it in my messages."
        - "Could you find the messages containing the term that my accountant asked about?"
        - "Please run a keyword search on my message history."
        - "There's one word I remember from that conversation, so search my messages with it."
        - "Filter my messages down to the topic we argued about at lunch."
      question: ["Which keyword should I search for?", "What word do you want me to look for?", "I need the search term. What is it?"]
      answer: ["Try {{ quoted(word) }}.", "The word is {{ quoted(word) }}.", "Search for {{ quoted(word) }}.", "It's {{ quoted(word) }}."]
    reply:
      - "{% if result.results %}One message matches: {{ quoted(result.results[0].message) }}, sent to {{ result.results[0].receiver_id }}.{% else %}No message contains {{ quoted(word) }}.{% endif %}"
      - "{% if result.results %}You wrote {{ quoted(result.results[0].message) }} to {{ result.results[0].receiver_id }}, and that's the only match.{% else %}The search for {{ quoted(word) }} found nothing.{% endif %}"
      - "{% if result.results %}The word appears once, in a message to {{ result.results[0].receiver_id }}: {{ quoted(result.results[0].message) }}{% else %}None of your messages mentions {{ quoted(word) }}.{% endif %}"
  - name: figures
    sign_in: true
    when: &stats_unseen "'chat_saw_stats' not in memory"
    calls: {get_message_stats: {}}
    only_way: true
    job: [get your messaging statistics, pull up your message stats]
    remember: {chat_saw_stats: true, fact: {what: the received count from those message statistics, value: "{{ result.stats.received_count }}"}}
    ask:
      - "Get my messaging statistics."
      - "What do the stats of my messages look like?"
      - "My partner says that I live in this chat app, and I'd like some numbers to defend myself with. Pull up my message statistics."
      - "Could you tell me how many messages I've received and how many contacts I've dealt with, going by the app's stats?"
      - "Please retrieve the usage statistics of my messaging account for the quarterly review."
      - "We're deciding whether the messenger is worth its subscription, so I need the activity figures it keeps on me."
      - "I'm curious about my tally in the chat app, the received count and the number of contacts."
      - "Would you fetch the statistical summary of my messaging? I don't want the messages themselves."
      - "A survey on workplace habits asks how busy my inbox is. See what the messenger's statistics say."
      - "Give me the numbers on my messaging activity, as the app counts them at the moment."
      - "I've resolved to spend less time chatting, and I need today's message stats as a baseline."
      - "My coach wants evidence that I've been networking. What totals does the messaging app have for me?"
    reply:
      - "Your statistics show {{ result.stats.received_count }} messages received and {{ result.stats.total_contacts }} contacts."
      - "The app counts {{ result.stats.received_count }} received messages, across {{ result.stats.total_contacts }} contacts."
      - "You're at {{ result.stats.received_count }} messages received, with {{ result.stats.total_contacts }} contacts in all."
  - name: overview
    level: 2
    sign_in: true
    when: "'chat_saw_stats' not in memory and 'chat_saw_users' not in memory"
    calls: [{get_message_stats: {}}, {list_users: {}, beside: true, as: users}]
    remember: {chat_saw_stats: true, chat_saw_users: true}
    ask:
      - "Get my message stats and the user list."
      - "Show my messaging statistics along with everyone in the workspace."
      - "I suspect that I only ever talk to the same handful of people. Fetch my message stats and the full member list, so that I can compare."
      - "Could you tell me what my messaging figures are, and who all the users of the workspace are?"
      - "For the audit, please supply both the statistics of my messaging account and the current roster of workspace users."
      - "I'm putting together a slide on how we use the chat app. It needs my activity numbers and the names of all its members."
      - "My new manager asked how much I use the messenger and who else is on it. Get the stats for one and the user list for the other."
      - "A quick snapshot of the messaging app would help, by which I mean my statistics plus a list of its users."
      - "Would you pull the totals that the messenger keeps on me, and the directory of everybody in it?"
      - "We're moving to a different chat tool, and I want to note down my message statistics and every user's name beforehand."
      - "How do my messaging stats stand, and which people make up the workspace these days?"
      - "Indulge my curiosity on a slow afternoon with my message counts and a rundown of who's registered in the app."
    reply:
      - "You have {{ result.stats.received_count }} messages received and {{ result.stats.total_contacts }} contacts. The users are {{ listed(users.user_list) }}."
      - "The stats show {{ result.stats.received_count }} received messages across {{ result.stats.total_contacts }} contacts, and the workspace has {{ listed(users.user_list) }}."
      - "{{ listed(users.user_list) }} are in the workspace. Your count is {{ result.stats.received_count }} messages received, with {{ result.stats.total_contacts }} contacts."
