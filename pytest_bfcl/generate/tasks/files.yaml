backend: "bfcl:GorillaFileSystem"
let:
  topics: "{{ sample(words.topics, 6) }}"
  files: ["{{ topics[0] }}_{{ pick(words.kinds) }}.txt", "{{ topics[1] }}_{{ pick(words.kinds) }}.md"]
  text: ["{{ sample(words.things, between(4, 8)) | join('\n') }}", "{{ sample(words.things, between(4, 8)) | join('\n') }}"]
config:
  root:
    "{{ pick(words.people) | lower }}":
      type: directory
      contents:
        "{{ files[0] }}": {type: file, content: "{{ text[0] }}"}
        "{{ files[1] }}": {type: file, content: "{{ text[1] }}"}
        ".{{ topics[2] }}rc": {type: file, content: "{{ digits(4) }}"}
        "{{ topics[3] }}": {type: directory, contents: {}}
        "{{ topics[4] }}":
          type: directory
          contents:
            "{{ topics[5] }}_draft.txt": {type: file, content: "{{ sample(words.things, 5) | join('\n') }}"}
            "{{ topics[5] }}_final.txt": {type: file, content: "{{ sample(words.things, 5) | join('\n') }}"}
tasks:
  - name: list_all
    calls: {ls: {a: true}}
    or: {find: {}}
    ask: ["List what is in the current folder, hidden files included.", "Show me everything in this folder, even the hidden items."]
  - name: read
    let: &a_file
      here: "{{ state._current_dir.contents }}"
      file: "{{ pick(here.values() | selectattr('content', 'defined') | selectattr('content') | map(attribute='name') | select('gt', '/')) }}"
    calls: {cat: {file_name: "{{ file }}"}}
    ask: ["Show me all of {{ file }}.", "What does {{ file }} say? I want the whole text."]
    remember: {read: "{{ file }}"}
  - name: count
    when: "'read' not in memory"
    let: {<<: *a_file, unit: "{{ pick(['lines', 'words', 'characters']) }}"}
    calls: {wc: {file_name: "{{ file }}", mode: "{{ unit[0] }}"}}
    ask: ["Get me an exact count of the {{ unit }} in {{ file }}.", "Run a count of the {{ unit }} in {{ file }}."]
    remember: {fact: {what: "that count of {{ unit }}", value: "{{ result.count }}"}}
  - name: end
    when: "'read' not in memory"
    let: {<<: *a_file, size: "{{ between(2, 3) }}"}
    calls: {tail: {file_name: "{{ file }}", lines: "{{ size }}"}}
    ask: ["Show only the last {{ size }} lines of {{ file }}.", "I just need the final {{ size }} lines of {{ file }}."]
  - name: search
    when: "'read' not in memory"
    let: {<<: *a_file, word: "{{ pick(here[file].content.split() | reject('eq', 'the')) }}"}
    calls: {grep: {file_name: "{{ file }}", pattern: "{{ word }}"}}
    ask: ['Search {{ file }} for lines with "{{ word }}".', 'Which lines of {{ file }} contain "{{ word }}"? Run a search.']
  - name: sort
    when: "'read' not in memory"
    let: *a_file
    calls: {sort: {file_name: "{{ file }}"}}
    ask: ["Show me the lines of {{ file }} in sorted order. Do not save anything.", "Display {{ file }} with its lines sorted, and leave the file as it is."]
  - name: compare
    when: "'read' not in memory"
    let: {pair: "{{ sample(state._current_dir.contents.values() | selectattr('content', 'defined') | map(attribute='name') | select('gt', '/'), 2) }}"}
    calls: {diff: {file_name1: "{{ pair[0] }}", file_name2: "{{ pair[1] }}"}}
    or: {diff: {file_name1: "{{ pair[1] }}", file_name2: "{{ pair[0] }}"}}
    ask: ["Compare {{ pair[0] }} with {{ pair[1] }}, line by line.", "Show the differences between {{ pair[0] }} and {{ pair[1] }}."]
  - name: size
    calls: {du: {human_readable: true}}
    only_way: true
    ask: ["How much disk space does this folder take, in a human-readable form?", "Give me the disk usage here in human-readable units."]
  - name: locate
    when: state._current_dir.parent is none and topics[4] in state.root.contents
    calls: {find: {name: "{{ topics[5] }}"}}
    or: {find: {}}
    ask: ['Find everything under this folder with "{{ topics[5] }}" in its name.', 'Somewhere below here are files with "{{ topics[5] }}" in their names. Where?']
  - name: enter
    when: state._current_dir.parent is none and topics[4] in state.root.contents
    calls: {cd: {folder: "{{ topics[4] }}"}}
    only_way: true
    ask: ["Go into the folder {{ topics[4] }}. We will work there from now on.", "Switch to the {{ topics[4] }} folder, and stay there."]
  - name: new_folder
    let: {name: "{{ pick(words.kinds) }}_{{ digits(3) }}"}
    calls: {mkdir: {dir_name: "{{ name }}"}}
    only_way: true
    ask: ["Make a folder named {{ name }} here.", "I need a new directory called {{ name }} in this folder."]
    without: {value: name, ask: ["Make a new folder here. It has to have the name that I have in mind.", "Create a directory here under the name we agreed on the phone."], answer: ["Call it {{ name }}.", "The name is {{ name }}."]}
    remember: {folder: "{{ name }}"}
  - name: new_file
    let: {name: "{{ pick(words.topics) }}_{{ digits(3) }}.txt"}
    calls: {touch: {file_name: "{{ name }}"}}
    ask: ["Create an empty file called {{ name }} here.", "Add a blank file, {{ name }}, to this folder."]
    without: {value: name, ask: ["Create an empty file here, with the name that my colleague asked for."], answer: ["It should be {{ name }}.", "Name it {{ name }}."]}
  - name: write_new
    level: 2
    skills: unstated_step
    let: &a_note {name: "{{ pick(words.topics) }}_{{ digits(3) }}.txt", line: "{{ pick(words.things) | capitalize }} {{ pick(words.states) }}"}
    calls: [{touch: {file_name: "{{ name }}"}}, {echo: {content: "{{ line }}", file_name: "{{ name }}"}}]
    ask: ['Put the text "{{ line }}" in a new file here named {{ name }}.', 'Save "{{ line }}" as {{ name }} in this folder.']
  - name: write_fact
    level: 3
    skills: [reference, unstated_step]
    when: "'fact' in memory"
    let: *a_note
    calls: [{touch: {file_name: "{{ name }}"}}, {echo: {content: "{{ memory.fact.value | string }}", file_name: "{{ name }}"}}]
    ask: ["Write {{ memory.fact.what }}, and nothing else, to a new file here named {{ name }}."]
  - name: rename
    let: {<<: *a_file, name: "{{ pick(words.topics) }}_{{ digits(3) }}.txt"}
    calls: {mv: {source: "{{ file }}", destination: "{{ name }}"}}
    ask: ["Rename {{ file }} to {{ name }}.", "{{ file }} should be called {{ name }} from now on."]
    without: {value: name, ask: ["Rename {{ file }}, please.", "{{ file }} needs its new name."], answer: ["The new name is {{ name }}.", "Make it {{ name }}."]}
  - name: copy
    let: {<<: *a_file, name: "backup_{{ digits(3) }}.txt"}
    calls: {cp: {source: "{{ file }}", destination: "{{ name }}"}}
    ask: ["Make a copy of {{ file }} here, named {{ name }}.", "Duplicate {{ file }} as {{ name }}."]
  - name: move_to_new_folder
    level: 2
    skills: reference
    when: memory.get('folder') in state._current_dir.contents
    let: *a_file
    calls: {mv: {source: "{{ file }}", destination: "{{ memory.folder }}"}}
    ask: ["Move {{ file }} into the folder that you made.", "{{ file }} belongs in that new folder. Move it there."]
  - name: delete
    let: *a_file
    calls: {rm: {file_name: "{{ file }}"}}
    only_way: true
    ask: ["Delete {{ file }}.", "I no longer need {{ file }}, so remove it."]
  - name: delete_if_short
    level: 3
    skills: condition
    let: {<<: *a_file, limit: "{{ between(4, 8) }}", name: "long_{{ digits(3) }}.txt"}
    calls:
      - {wc: {file_name: "{{ file }}"}, look: true, as: lines}
      - {rm: {file_name: "{{ file }}"}, when: lines.count < limit}
      - {mv: {source: "{{ file }}", destination: "{{ name }}"}, when: lines.count >= limit}
    ask: ["If {{ file }} has fewer than {{ limit }} lines, delete it. Otherwise rename it to {{ name }}."]
  - name: delete_folder
    when: topics[3] in state._current_dir.contents
    calls: {rmdir: {dir_name: "{{ topics[3] }}"}}
    ask: ["Remove the empty folder {{ topics[3] }}.", "The directory {{ topics[3] }} is empty, so get rid of it."]
