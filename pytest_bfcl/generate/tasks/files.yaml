backend: "bfcl:GorillaFileSystem"
let:
  nl: "\n"
  sep: "{{ pick(['_', '_', '-']) }}"
  subjects: [harvest, kiln, ferry, choir, orchard, bakery, lantern, canal, quarry, apiary, regatta, foundry, vineyard,
    dairy, museum, clinic, library, garage, pottery, festival, allotment, wedding, marathon, nursery, hostel, theatre,
    workshop, greenhouse, marina, brewery, studio, campsite, pharmacy, stables, gallery, laundry, aquarium, bookshop,
    canteen, playground, carnival, lighthouse, sawmill, florist, cinema, raffle]
  kinds: [notes, plan, ledger, rota, summary, checklist, minutes, estimate, inventory, orders, supplies, tally, audit,
    handover, wishlist, returns, stock, memo]
  endings: [txt, txt, txt, md, md, log, csv]
  drawers: [clients, suppliers, paperwork, drafts, receipts, seasonal, admin, outbox, scans, Projects, Contracts,
    Planning, Volunteers, Finance, deliveries, insurance, training, repairs, newsletters, permits, Payroll, Events]
  tags: [old, new, misc, shared, spring, autumn, review, extras, private, team, "2031", "2032", v2, q3]
  goods: [flour, ladders, candles, gloves, twine, buckets, stamps, aprons, batteries, lamp oil, tarpaulins, chalk,
    napkins, padlocks, compost, brushes, folding chairs, name badges, tea towels, printer ink, hinges, raincoats,
    jam jars, envelopes, sandpaper, kettles, bunting, clipboards, firewood, light bulbs, mops, paper cups]
  marks: [overdue, ordered, delivered, damaged, missing, paid, reserved, returned, pending, cancelled]
  who: "{{ pick(['my manager', 'our accountant', 'the auditor', 'my business partner', 'the new trainee', 'our treasurer', 'my supervisor', 'the office manager', 'my colleague', 'our caretaker']) }}"
  Who: "{{ who | capitalize }}"
  # Why the user asks, in words that call for no action.
  reasons:
    - I'm slowly getting this drive into shape before the end-of-year review.
    - We have an inspection coming up, and the paperwork is nowhere near ready.
    - My mouse has given up on me, so I'm doing everything through you today.
    - I inherited this computer from someone with very unusual filing habits.
    - It is a quiet afternoon at the counter, so I'm catching up on admin.
    - I go on leave soon and would hate to hand over a muddle.
    - The signal on this train is too patchy for me to log in myself.
    - Command lines have always made me nervous, which is why I'm asking you.
    - Our usual computer person is off sick, and the job has landed on me.
    - I promised the committee that our records would be sorted out by the weekend.
    - With my wrist in a bandage, clicking around is more than I can manage.
    - This has been sitting on my to-do list for an embarrassingly long time.
    - We are switching to a new bookkeeper, who will want everything shipshape.
    - I have a customer waiting, so I cannot poke around the drive myself.
    - Rain has stopped the outdoor work, which leaves me with the desk jobs.
    - I'm working through the checklist that we drew up at the staff meeting.
    - The busy season is nearly upon us, and I want to be organised for once.
    - My eyesight is not what it was, and the file browser uses tiny letters.
    - I'm training a volunteer tomorrow and need to get my own head straight first.
    - The kettle is on, and I have just enough time for a small chore.
  stems: "{{ sample(subjects, 34) }}"
  # For the names that the user makes up, which are thus not in the tree.
  spare: "{{ stems[20:] }}"
  file_names: "{% for stem in stems[:18] %}{{ stem }}{{ sep }}{{ pick(kinds) }}.{{ pick(endings) }} {% endfor %}"
  files: "{{ file_names.split() }}"
  link: "{{ pick([' ', ' ', ' - ']) }}"
  bodies: >-
    {% for _ in stems[:19] %}{% for item in sample(goods, between(4, 8)) %}{{ '' if loop.first else nl
    }}{{ item }}{{ link }}{{ pick(marks) }}{% endfor %}|{% endfor %}
  text: "{{ bodies.split('|') }}"
  # Two versions of one list, which differ in one line or in none.
  versions: "{{ pick([['draft', 'final'], ['v1', 'v2'], ['monday', 'friday'], ['mine', 'theirs'], ['office', 'home']]) }}"
  twins: ["{{ stems[18] }}{{ sep }}{{ versions[0] }}.txt", "{{ stems[18] }}{{ sep }}{{ versions[1] }}.txt"]
  edited: "{{ pick(text[18].splitlines()) }}"
  twin_text: "{{ text[18] if chance(0.35) else text[18].replace(edited, edited.rpartition(' ')[0] ~ ' ' ~ pick(['lost', 'sold', 'donated'])) }}"
  all_folders: "{{ sample(drawers, 8) }}"
  folders: "{{ all_folders[:6] }}"
  empty: "{{ all_folders[6] }}"
  absent: "{{ all_folders[7] }}"
  project: "{{ pick(['KX', 'RB', 'TM', 'WL', 'HD']) }}{{ digits(4) }}"
config:
  root:
    "{{ pick([pick(words.people) | lower, pick(words.people) | lower, 'desk', 'shared_drive']) }}":
      type: directory
      contents:
        "{{ files[0] }}": {type: file, content: "{{ text[0] }}"}
        "{{ files[1] }}": {type: file, content: "{{ text[1] }}"}
        "{{ files[2] }}": {type: file, content: "{{ text[2] }}"}
        "{{ files[3] }}": {type: file, content: "{{ text[3] }}"}
        "{{ twins[0] }}": {type: file, content: "{{ text[18] }}"}
        "{{ twins[1] }}": {type: file, content: "{{ twin_text }}"}
        ".{{ stems[19] }}{{ pick(['rc', '_cache', '.lock']) }}": {type: file, content: "{{ digits(4) }}"}
        "{{ empty }}": {type: directory, contents: {}}
        "{{ folders[0] }}":
          type: directory
          contents:
            "{{ files[4] }}": {type: file, content: "{{ text[4] }}"}
            "{{ files[5] }}": {type: file, content: "{{ text[5] }}"}
            "{{ files[6] }}": {type: file, content: "{{ text[6] }}"}
            "{{ folders[1] }}":
              type: directory
              contents:
                "{{ files[7] }}": {type: file, content: "{{ text[7] }}"}
                "{{ files[8] }}": {type: file, content: "{{ text[8] }}"}
            "{{ folders[2] }}":
              type: directory
              contents:
                "{{ files[9] }}": {type: file, content: "{{ text[9] }}"}
                "{{ files[10] }}": {type: file, content: "{{ text[10] }}"}
        "{{ folders[3] }}":
          type: directory
          contents:
            "{{ files[11] }}": {type: file, content: "{{ text[11] }}"}
            "{{ files[12] }}": {type: file, content: "{{ text[12] }}"}
            "{{ files[13] }}": {type: file, content: "{{ text[13] }}"}
            ".{{ pick(['history', 'settings', 'thumbs']) }}": {type: file, content: "{{ digits(6) }}"}
            "{{ folders[4] }}":
              type: directory
              contents:
                "{{ files[14] }}": {type: file, content: "{{ text[14] }}"}
                "{{ files[15] }}": {type: file, content: "{{ text[15] }}"}
        "{{ folders[5] }}":
          type: directory
          contents:
            "{{ files[16] }}": {type: file, content: "{{ text[16] }}"}
            "{{ files[17] }}": {type: file, content: "{{ text[17] }}"}
facts:
  - - My project code is {{ project }}.
    - The code of my project is {{ project }}, in capitals.
    - For reference, I work under the project code {{ project }}.
    - In case you need it, {{ project }} is my project code.
    - The office gave my project the code {{ project }}.
# In `memory`, `fs_seen` has the files whose content or place the model knows. A conversation that
# repeats a call with the same result is dropped, so `fs_entered` and `fs_went_up` allow each `cd` once.
tasks:
  # Looking around.
  - name: list_all
    when: memory.get('fs_listed') != state._current_dir.name
    calls: {ls: {a: true}}
    or: {find: {}}
    ask:
      - List this folder, hidden files included.
      - Show me everything in the current folder, even the items that are normally kept out of sight.
      - I suspect some program has left dotfiles lying around in this directory. Give me a listing that includes them along with everything else.
      - What is in the folder we're in right now? Don't leave out the hidden entries, because those are the ones I always forget.
      - Please provide a complete listing of the present directory, covering both its visible and its hidden entries.
      - "{{ pick(reasons) }} Before I hand this laptop back to {{ who }}, I want to see every single name in the current folder, whether it's hidden or not."
      - Could you take a fresh look at this directory and name all of its entries, including any that start with a dot?
      - My file browser hides things from me, and it drives me up the wall. Tell me what this folder really holds, invisible stuff and all.
      - A full listing of this folder would help, with the hidden items switched on. {{ pick(reasons) }}
      - "{{ Who }} swears there is more in this folder than meets the eye, and I'd like to settle the argument. List its entries with the hidden ones showing, so that we can both see who was right."
      - I'm taking stock of the working directory, so I need the names of its ordinary files and folders plus any concealed ones.
      - Is anything tucked away in here that a normal listing would skip? Show the whole lot, visible and hidden together.
    reply:
      - This folder holds {{ listed(result.current_directory_content) }}.
      - With hidden items included, the entries are {{ listed(result.current_directory_content) }}.
      - The full listing shows {{ listed(result.current_directory_content) }}.
    remember: &listed {fs_listed: "{{ state._current_dir.name }}"}
  - name: list_plain
    when: memory.get('fs_listed') != state._current_dir.name
    calls: {ls: {}}
    ask:
      - List the visible items here.
      - What's in the current folder at the moment? An ordinary listing will do, without the hidden clutter.
      - I've completely forgotten what I keep in this directory. Run a plain listing and read me the names.
      - Kindly list the contents of the working directory, leaving out any hidden entries.
      - Give me a quick rundown of the regular files and folders sitting right here, with no need to dig into subfolders.
      - "{{ pick(reasons) }} {{ Who }} is on the phone asking what we have in this folder. Take a look and tell me the names that a normal listing shows."
      - I'd like to get my bearings, so show me what this folder contains, minus the dotfiles.
      - Which files and folders would I see if I opened this directory in the usual way? Check now, and skip anything hidden.
      - It has been months since anybody tidied up in here, and I can't plan the job without knowing what I'm dealing with. A simple listing of this folder's visible items is all that I need for now.
      - Run a standard listing of the folder we're in.
      - Can you tell me the names of the non-hidden things in this directory as it stands right now?
      - It would be handy to have an up-to-date list of this folder in front of me, just the everyday entries and none of the hidden ones.
    reply:
      - The visible entries are {{ listed(result.current_directory_content) }}.
      - An ordinary listing of this folder shows {{ listed(result.current_directory_content) }}.
      - Here you have {{ listed(result.current_directory_content) }}.
    remember: *listed
  - name: where
    calls: {pwd: {}}
    only_way: true
    job: [look up the path of the working directory, check the full path of the current folder]
    ask:
      - Print the current working directory.
      - I've lost track of where we are. Ask the file system for the full path of the current folder.
      - What is the complete path of the directory we're working in? Please check rather than going from memory.
      - "{{ Who }} wants to know exactly where on the drive I'm working, so look up the path of the present folder for me."
      - Please confirm the absolute path of the working directory, as the system reports it at this moment.
      - "{{ pick(reasons) }} Where on earth am I in this folder tree? Get me the whole path, straight from the system."
      - I once wiped the wrong folder because I assumed I was somewhere else, and I have been nervous ever since. Check which directory is the current one and give me its full path.
      - For the instructions I'm writing, I need this folder's exact path from the top down. Could you fetch it?
      - It would put my mind at rest to see the working directory's path, freshly checked. {{ pick(reasons) }}
      - Have the system tell you our present location in the directory tree, and pass the full path on to me.
      - There's a box on this form asking for the location of my files. Look up the path of the folder we're in so that I can fill it in.
      - Do a quick check of the current path, would you?
    reply:
      - The working directory is {{ result.current_working_directory }}.
      - We are in {{ result.current_working_directory }}.
      - The full path of this folder is {{ result.current_working_directory }}.
  - name: read
    let: &a_file
      here: "{{ state._current_dir.contents }}"
      seen: "{{ memory.get('fs_seen', []) }}"
      present: "{{ here | select('in', files) | list }}"
      # With only one file here, a name that the user leaves out could be guessed.
      file: "{{ pick(present | reject('in', seen) if present | length > 1 else []) }}"
    calls:
      - {cat: {file_name: "./{{ file }}"}, slip: true}
      - {cat: {file_name: "{{ file }}"}}
    ask:
      - Show me all of {{ file }}.
      - What does {{ file }} say? I want the whole text, from the first line to the last.
      - I'm away from my desk and can't open anything on this phone, so read {{ file }} out to me in full.
      - Please display the complete contents of the file {{ quoted(file) }}, which is in the current directory.
      - "{{ Who }} left me something called {{ file }} in this folder and never explained it. Let me see what's written there."
      - "{{ pick(reasons) }} I can't for the life of me remember what I put in {{ file }}. Could you open it and show me?"
      - Before the meeting starts, I'd like to have the entire text of {{ file }} in front of me.
      - Pull up {{ file }} so I can skim it.
      - We had a long argument over lunch about what had been agreed, and apparently it's all written down in {{ file }}, right here in this folder. Print the contents so I can see for myself.
      - Would you mind opening {{ quoted(file) }} and telling me, word for word, what it contains?
      - There's a file here named {{ file }} that I need to proofread. Put its text on the screen, unabridged.
      - I'm curious about what ended up in {{ file }}, and a summary won't do. Give me the actual contents.
    reply: &contents
      - "{{ file }} reads: {{ result.file_content.splitlines() | join('; ') }}."
      - "The lines of {{ file }} are: {{ result.file_content.splitlines() | join('; ') }}."
      - "Here is the text of {{ file }}, line by line: {{ result.file_content.splitlines() | join('; ') }}."
    without:
      value: file
      ask:
        - Show me the whole text of the file that {{ who }} was talking about.
        - There's one file in this folder that I have to proofread tonight. Put its contents on the screen.
        - Could you open a file for me and read it out in full?
        - I need to see what one particular file here says before the meeting starts.
        - Display the complete contents of the file I was asked to review.
        - Pull up the document I had open at home yesterday, so I can skim it.
      question:
        - Which file should I open?
        - What is the name of the file that you want to read?
        - I can show it once I know the file's name. What is it called?
      answer: &the_file_is
        - It's {{ file }}.
        - I mean {{ quoted(file) }}, in this folder.
        - Sorry, I should have said. The file is called {{ file }}.
        - "{{ file }} is the one."
    remember: &saw {fs_seen: "{{ seen + [file] }}"}
  - name: count
    let: {<<: *a_file, unit: &a_unit "{{ pick(['lines', 'words', 'characters']) }}"}
    calls:
      - {wc: {file_name: "{{ file }}", mode: "{{ unit }}"}, slip: true}
      - {wc: {file_name: "{{ file }}", mode: "{{ unit[0] }}"}}
    ask:
      - Count the {{ unit }} in {{ file }}.
      - Exactly how many {{ unit }} does {{ file }} contain? Run a proper count rather than estimating.
      - The form I'm pasting {{ file }} into has a limit on {{ unit }}, so I need to know how many it has.
      - Please determine the number of {{ unit }} in the file {{ quoted(file) }} in the current directory.
      - "{{ Who }} thinks {{ file }} has grown too long. Get me a count of its {{ unit }} so that I have a figure to argue with."
      - "{{ pick(reasons) }} I don't need to read {{ file }}, I only want its length measured in {{ unit }}."
      - Could you run the counter over {{ file }} and tell me how many {{ unit }} it finds?
      - We're having some of our paperwork translated, and the agency charges by the number of {{ unit }}, of all things. Find out how many there are in {{ file }}, so I can ask them for a quote.
      - How long is {{ file }}, going by {{ unit }}? {{ pick(reasons) }}
      - I tried tallying the {{ unit }} in {{ file }} by eye and got a different answer each time. Have the system count them.
      - An exact figure for the {{ unit }} in {{ quoted(file) }} would be really useful for the index I'm putting together.
      - There's a file here called {{ file }}, and I've been asked to report how many {{ unit }} are in it.
    reply:
      - "{{ file }} has {{ result.count }} {{ unit }}."
      - The count for {{ file }} is {{ result.count }} {{ unit }}.
      - There are {{ result.count }} {{ unit }} in {{ file }}.
    without:
      value: file
      ask:
        - Count the {{ unit }} in the file that I'm about to send off.
        - "{{ Who }} thinks one of the files here has grown too long. How many {{ unit }} does it have?"
        - I need the exact number of {{ unit }} in one of my documents for the translation agency.
        - Could you run a count of the {{ unit }} in a file for me?
        - The form has a limit on {{ unit }}, so measure the file I'm pasting into it.
        - Please determine how many {{ unit }} there are in the file that I was asked to shorten.
      question:
        - Which file's {{ unit }} should I count?
        - What is the name of the file to measure?
        - I need the file's name to count its {{ unit }}. Which one is it?
      answer: *the_file_is
    remember:
      <<: *saw
      fact: {what: "the number of {{ unit }} that you counted in {{ file }}", value: "{{ result.count }}"}
  - name: end
    let:
      <<: *a_file
      size: "{{ between(2, 3) }}"
      few: "{{ pick([size, follows(size, ['two', 'three'][size - 2])]) }}"
    calls:
      - {tail: {file_name: "./{{ file }}", lines: "{{ size }}"}, slip: true}
      - {tail: {file_name: "{{ file }}", lines: "{{ size }}"}}
    ask:
      - Show the last {{ few }} lines of {{ file }}.
      - I just need the final {{ few }} lines of {{ file }}, not the whole thing.
      - New entries get added at the bottom of {{ file }}, so let me see its {{ few }} closing lines and nothing above them.
      - How does {{ file }} end? Give me only the bottom {{ few }} lines.
      - Please display the concluding {{ few }} lines of the file {{ quoted(file) }} in the present directory.
      - "{{ pick(reasons) }} {{ Who }} was typing in {{ file }} when the power went off, and I want to know how far things got. Show me just the last {{ few }} lines."
      - Could you tail {{ file }} for me? Limit it to {{ few }} lines.
      - My screen is tiny, so spare me the beginning of {{ file }} and print the {{ few }} lines at its very end.
      - I've already been through most of {{ file }} on paper, but the printer ran out of ink near the foot of the page and I couldn't make out the rest. What are its last {{ few }} lines?
      - A peek at the tail end of {{ quoted(file) }} would help, {{ few }} lines to be exact.
      - Skip to the bottom of {{ file }} and read me the {{ few }} lines that it finishes with.
      - I'd like to check where I left off in {{ file }}, and the last {{ few }} lines will be enough for that.
    reply:
      - "The last {{ size }} lines of {{ file }} are: {{ result.last_lines.splitlines() | join('; ') }}."
      - "{{ file }} ends with these lines: {{ result.last_lines.splitlines() | join('; ') }}."
      - "At the bottom of {{ file }} it says: {{ result.last_lines.splitlines() | join('; ') }}."
    without:
      value: file
      ask:
        - Show me the last {{ few }} lines of the file that {{ who }} was editing.
        - I want to check where I left off in one of these files. Give me its final {{ few }} lines.
        - How does the document I was reading on the train end? The bottom {{ few }} lines will do.
        - Could you tail a file for me, limited to {{ few }} lines?
        - The printer cut off the foot of my page, so read me the last {{ few }} lines of the file I printed.
        - Please display the concluding {{ few }} lines of the file that was discussed at this morning's meeting.
      question:
        - Which file do you want the last {{ size }} lines of?
        - What is that file called?
        - Tell me the name of the file, and I'll show how it ends.
      answer: *the_file_is
    remember: *saw
  - name: search
    let:
      <<: *a_file
      word: "{{ pick(marks if chance(0.15) else here[file].content.split() | select('in', marks + goods)) }}"
    calls:
      - {grep: {file_name: "{{ word }}", pattern: "{{ file }}"}, slip: true}
      - {grep: {file_name: "{{ file }}", pattern: "{{ word }}"}}
    ask:
      - Search {{ file }} for {{ quoted(word) }}.
      - Which lines of {{ file }} contain {{ quoted(word) }}? Run a search, since I don't want the whole file.
      - I have a feeling the word {{ quoted(word) }} comes up somewhere in {{ file }}. Pull out any lines where it does.
      - Please extract from {{ file }} every line in which the text {{ quoted(word) }} appears.
      - "{{ Who }} only cares about the entries that mention {{ quoted(word) }}, so filter {{ file }} down to those and show them to me."
      - "{{ pick(reasons) }} Does {{ quoted(word) }} occur in {{ file }}, and if so, on which lines? Let the search tool do the looking."
      - Grep {{ file }} for {{ quoted(word) }} and tell me what turns up.
      - A supplier has just rung with a complaint, and I've promised to call back within the hour with some answers. Look through {{ file }} for lines containing {{ quoted(word) }} so I know where we stand.
      - My eyes are too tired to comb through {{ file }} by hand. Could you pick out the lines that have {{ quoted(word) }} in them?
      - It would save me some scrolling to see only those lines of {{ file }} that match {{ quoted(word) }}.
      - In this folder there's a file named {{ file }}. Hunt for {{ quoted(word) }} inside it and report the matching lines.
      - I'm after each mention of {{ quoted(word) }} in {{ file }}, with the complete line around it.
    reply: &matches
      - "{% if result.matching_lines %}Searching {{ file }} for {{ quoted(word) }} found: {{ result.matching_lines | join('; ') }}.{% else %}No line of {{ file }} contains {{ quoted(word) }}.{% endif %}"
      - "{% if result.matching_lines %}In {{ file }}, {{ quoted(word) }} appears here: {{ result.matching_lines | join('; ') }}.{% else %}The search found no {{ quoted(word) }} in {{ file }}.{% endif %}"
      - "{% if result.matching_lines %}{{ file }} has {{ result.matching_lines | length }} matching line{{ 's' if result.matching_lines[1:] else '' }}: {{ result.matching_lines | join('; ') }}.{% else %}{{ quoted(word) }} does not occur in {{ file }}.{% endif %}"
    without:
      value: word
      ask:
        - Search {{ file }} for the word that {{ who }} asked about.
        - I need the lines of {{ file }} that contain a certain keyword.
        - Could you filter {{ file }} down to the entries that mention my search term?
        - Grep {{ file }} for a word I have in mind, and tell me what turns up.
        - A supplier rang about one particular word in {{ file }}. Pull out the lines that have it.
        - Please extract the lines with one specific term from {{ file }}, as I don't want to read all of it.
      question:
        - Which word should I search {{ file }} for?
        - What text do the lines have to contain?
        - I need the search term first. What is it?
      answer:
        - Look for {{ quoted(word) }}.
        - The word is {{ quoted(word) }}, in lower case.
        - Oh, I left that out. It's {{ quoted(word) }}.
        - "{{ quoted(word) }} is what I'm after."
    remember: *saw
  - name: sort
    let: *a_file
    calls: {sort: {file_name: "{{ file }}"}}
    ask:
      - Show {{ file }} sorted, without saving anything.
      - Display {{ file }} with its lines in alphabetical order, and leave the file as it is.
      - The entries in {{ file }} were jotted down in no order at all. Run them through the sorter and show me the outcome, just on screen.
      - What would {{ file }} look like with its lines sorted? I only want to see it, so don't write anything back.
      - Please present the lines of {{ quoted(file) }} in sorted order, for viewing only.
      - "{{ pick(reasons) }} {{ Who }} likes everything from A to Z, so give me a sorted view of {{ file }} that I can read aloud. Nothing needs to be stored."
      - I'm checking {{ file }} against the shelves, which are arranged alphabetically. Could you sort its lines for me here in the chat?
      - Alphabetize the lines of {{ file }} and just tell me the result.
      - Every time I look for something in {{ file }} I end up reading the entire thing twice, because whoever wrote it had no system whatsoever. Let me see it sorted line by line, though the file itself should stay untouched.
      - A sorted printout of {{ file }} on my screen would make the stocktake far easier.
      - Can you sort {{ quoted(file) }} and read the lines back to me? There's no need to keep the sorted version.
      - I'd like to view the contents of {{ file }} in alphabetical order, purely to spot anything that's been left off.
    reply:
      - "Sorted, {{ file }} reads: {{ result.sorted_content.splitlines() | join('; ') }}."
      - "In alphabetical order, the lines are: {{ result.sorted_content.splitlines() | join('; ') }}. The file itself is unchanged."
      - "Here are the lines of {{ file }} from A to Z: {{ result.sorted_content.splitlines() | join('; ') }}."
    without:
      value: file
      ask:
        - Show me one of my lists with its lines sorted, without saving anything.
        - One of the files here is in a hopeless order. Let me see it alphabetized, just on screen.
        - Could you give me a sorted view of the file {{ who }} sent over?
        - Please present the lines of one of my documents in sorted order, for viewing only.
        - I'm checking a file against the shelves, so sort its lines and read them back to me.
        - What would the list I typed up last night look like from A to Z? Don't write anything back.
      question:
        - Which file should I sort?
        - What is the name of the file that you want to see sorted?
        - I can sort it once you tell me the file's name. Which is it?
      answer: *the_file_is
    remember: *saw
  - name: compare
    when: &twins_here "twins[0] in state._current_dir.contents and 'fs_compared' not in memory"
    let: {pair: "{{ sample(twins, 2) }}", one: "{{ pair[0] }}", other: "{{ pair[1] }}"}
    calls: {diff: {file_name1: "{{ one }}", file_name2: "{{ other }}"}}
    or: {diff: {file_name1: "{{ other }}", file_name2: "{{ one }}"}}
    ask:
      - Diff {{ one }} against {{ other }}.
      - Compare {{ one }} with {{ other }}, line by line, and tell me where they disagree.
      - I've somehow ended up with both {{ one }} and {{ other }} in this folder. What, if anything, is different between them?
      - Please run a line-by-line comparison of the files {{ quoted(one) }} and {{ quoted(other) }} and report any discrepancies.
      - "{{ Who }} claims not to have changed a thing between {{ one }} and {{ other }}. Run a comparison, so I can see whether that's true."
      - "{{ pick(reasons) }} Are {{ one }} and {{ other }} really the same? Show me only the lines that don't match."
      - I'd like to know what was altered between {{ one }} and {{ other }}, without having to read them both.
      - Two of us were working on the same list at once, which was never going to end well, and now there's {{ one }} as well as {{ other }}. Put them through a comparison and show me the differences.
      - Could you check {{ one }} against {{ other }} for mismatched lines? {{ pick(reasons) }}
      - Spot the differences for me between {{ quoted(one) }} and {{ quoted(other) }}, both of which are in the current directory.
      - It would be embarrassing to send out the wrong version, so let me see how {{ one }} differs from {{ other }}.
      - Line up {{ one }} beside {{ other }} with the comparison tool and point out whatever has changed.
    reply:
      - "{% set d = result.diff_lines.splitlines() %}{% if d %}One line differs: {{ one }} has {{ quoted(d[0][2:]) }} where {{ other }} has {{ quoted(d[1][2:]) }}.{% else %}The comparison found no differences between {{ one }} and {{ other }}.{% endif %}"
      - "{% set d = result.diff_lines.splitlines() %}{% if d %}The line {{ quoted(d[0][2:]) }} in {{ one }} reads {{ quoted(d[1][2:]) }} in {{ other }}. That is the only difference found.{% else %}{{ one }} and {{ other }} match line for line.{% endif %}"
      - "{% set d = result.diff_lines.splitlines() %}{% if d %}They disagree in one place, with {{ quoted(d[0][2:]) }} in {{ one }} and {{ quoted(d[1][2:]) }} in {{ other }}.{% else %}No line differs between the two files.{% endif %}"
    remember: &compared {fs_compared: true}
  - name: size
    let:
      friendly: "{{ chance(0.65) }}"
      form: "{{ pick(['in a human-readable form', 'in human-readable units', 'in the friendly format with a unit like KB or MB'] if friendly else ['as a raw number of bytes', 'in plain bytes', 'as an unformatted byte count']) }}"
    calls: {du: "{{ {'human_readable': true} if friendly else {} }}"}
    only_way: true
    job: [measure the disk usage of this folder, check how much space this directory takes up]
    ask:
      - Give me the disk usage here {{ form }}.
      - How much disk space does this folder take, with everything inside it? I'd like the answer {{ form }}.
      - My drive keeps warning me that it's nearly full. Measure the current directory and report its size {{ form }}.
      - Please state the total storage occupied by the working directory and its contents, {{ form }}.
      - "{{ Who }} wants this folder on a memory stick, and I've no idea whether it will fit. Check its overall size {{ form }}."
      - "{{ pick(reasons) }} Could you weigh up the directory we're in and tell me its footprint on disk {{ form }}?"
      - I'm wondering how bulky this folder has become, so let me have its disk usage {{ form }}.
      - We pay for our backups by the amount stored, and the last bill made my eyes water, so I'm going through things one place at a time. Tell me how much room the current folder uses, {{ form }}.
      - What does this directory add up to on disk, {{ form }}? {{ pick(reasons) }}
      - The storage survey asks for the size of my working folder {{ form }}. Find that out for me.
      - A fresh reading of the space used by this folder, {{ form }}, is what I need. {{ pick(reasons) }}
      - Size up everything under the present directory as a single total, and put it {{ form }}.
    reply:
      - This folder takes up {{ result.disk_usage }}.
      - The disk usage here is {{ result.disk_usage }}.
      - With everything in it, the directory comes to {{ result.disk_usage }}.
  - name: locate
    let:
      here: "{{ state._current_dir.contents }}"
      seen: "{{ memory.get('fs_seen', []) }}"
      sub: "{{ pick(here | select('in', folders)) }}"
      file: "{{ pick(here[sub].contents | select('in', files) | reject('in', seen)) }}"
      part: "{{ file.split(sep)[0] }}"
    calls: {find: {name: "{{ part }}"}}
    or: {find: {}}
    ask:
      - Find anything here or below with {{ quoted(part) }} in its name.
      - Somewhere under this folder is a file with {{ quoted(part) }} in its name. Where is it? I only need the path.
      - I saved something with {{ quoted(part) }} in the file name and now it has vanished. Search this directory and its subfolders, and tell me where it went.
      - Please carry out a recursive search from the current directory for names containing {{ quoted(part) }}.
      - "{{ Who }} files things in the strangest places. Track down every path beneath this folder whose name includes {{ quoted(part) }}."
      - "{{ pick(reasons) }} Could you run a name search for {{ quoted(part) }}, starting from where we are and going all the way down?"
      - All I remember of the file's name is the bit that says {{ quoted(part) }}. List whatever matches, at any depth under this folder.
      - I've spent a quarter of an hour clicking through folders one after another, and I'm no closer than when I began. Search from here downward for names that contain {{ quoted(part) }}, and just give me the locations.
      - Locate names containing {{ quoted(part) }} under this directory. {{ pick(reasons) }}
      - It would help to know where in this part of the tree the items with {{ quoted(part) }} in their names live.
      - Is there anything with {{ quoted(part) }} as part of its name in this folder or the ones inside it? Report the paths without opening anything.
      - Do a sweep of this directory, subfolders included, for file or folder names that have {{ quoted(part) }} in them.
    reply:
      - The search for {{ quoted(part) }} found {{ listed(result.matches) }}.
      - Under this folder, {{ quoted(part) }} turns up in {{ listed(result.matches) }}.
      - I found {{ listed(result.matches) }}, and no other name matches.
    without:
      value: part
      ask:
        - Search this folder and its subfolders by name for the file I've mislaid.
        - I remember only part of a file's name. Find out where it is under this directory.
        - Could you track down everything below here that has my keyword in its name?
        - "{{ Who }} filed something in a strange place, so run a name search from here and give me the path."
        - Please carry out a recursive search for names containing a particular word.
        - Where did the file I saved last night go? Look for it by name, from this folder down.
      question:
        - What name, or part of a name, should I search for?
        - Which word does the file's name contain?
        - I need some of the name to search by. What do you remember of it?
      answer:
        - It has {{ quoted(part) }} in the name.
        - Try {{ quoted(part) }}.
        - The part I remember is {{ quoted(part) }}.
        - Search for names containing {{ quoted(part) }}, in lower case.
    remember: *saw

  # Moving between folders. Each wording says where to end up, as the current folder is part of the state.
  - name: enter
    alone: true
    let: &a_subfolder
      here: "{{ state._current_dir.contents }}"
      seen: "{{ memory.get('fs_seen', []) }}"
      entered: "{{ memory.get('fs_entered', []) }}"
      sub: "{{ pick(here | select('in', folders) | reject('in', entered)) }}"
    calls:
      - {cd: {folder: "{{ sub | lower if sub != sub | lower else sub | capitalize }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
    only_way: true
    job: ["change to the folder {{ sub }}", "move into {{ sub }}"]
    ask:
      - Go into the folder {{ quoted(sub) }}.
      - Switch to the {{ sub }} folder and stay there, because that's where the rest of today's work is.
      - There's a subfolder here called {{ sub }}. Make it our working directory from now on.
      - Please change the current directory to {{ quoted(sub) }}, which is located directly within this one.
      - "{{ Who }} keeps everything I need in the folder named {{ sub }}, so let's head in there."
      - "{{ pick(reasons) }} Could you step into {{ quoted(sub) }} for me? I don't need a listing, just the change of folder."
      - I'd rather be working inside the {{ sub }} directory than out here.
      - I've been putting off the stuff in the {{ sub }} folder since before the holidays, and today I have run out of excuses. Take us into it, and we'll carry on from there.
      - Hop down into the {{ sub }} directory, would you? {{ pick(reasons) }}
      - We're one level too high for what I have in mind. Move down into the folder called {{ sub }}.
      - From this point on I want {{ quoted(sub) }} to be the current folder. It sits right inside the one we're in.
      - Navigate to the subdirectory {{ quoted(sub) }} and wait there while I dig out my reading glasses.
    reply:
      - We are now in {{ result.current_working_directory }}.
      - The working directory is now {{ result.current_working_directory }}.
      - I moved into the {{ sub }} folder.
    remember: &went_in {fs_entered: "{{ entered + [sub] }}"}
  - name: enter_nested
    level: 2
    alone: true
    let: &two_down
      <<: *a_subfolder
      deep: "{{ pick(here[sub].contents | select('in', folders)) }}"
    calls:
      - {cd: {folder: "{{ sub }}/{{ deep }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
      - {cd: {folder: "{{ deep }}"}}
    ask:
      - Change directory to {{ sub }}/{{ deep }}.
      - Inside the {{ sub }} folder there is another one called {{ deep }}. Take me there, and stay put.
      - I want to work in {{ quoted(deep) }}, which you'll find within {{ quoted(sub) }}, just below where we are.
      - Please set the working directory to the relative path {{ quoted(sub ~ '/' ~ deep) }}.
      - "{{ Who }} sent me a note that says only {{ sub }}/{{ deep }}, which must be a folder under this one. Go there."
      - "{{ pick(reasons) }} Could you make your way down through the {{ sub }} folder and into its subfolder {{ deep }}?"
      - Let's settle in the {{ deep }} directory under {{ sub }} for the rest of this job.
      - Whoever set up this drive loved putting folders inside folders, and the things I need are buried as usual. They're in {{ quoted(deep) }}, inside {{ quoted(sub) }}, so make that our current location.
      - Head down to ./{{ sub }}/{{ deep }} and remain there. {{ pick(reasons) }}
      - Open the folder {{ sub }}, go on into the folder {{ deep }} within it, and leave us at that spot.
      - It would be easier if we were standing in {{ sub }}/{{ deep }} instead of up here. Can you get us there?
      - The place I need to be is the {{ deep }} subfolder of the {{ sub }} directory, so switch over to it.
    reply:
      - I went through {{ sub }} into {{ deep }}, which is now the working directory.
      - We are now in {{ sub }}/{{ deep }}.
      - The current folder is {{ result.current_working_directory }}, inside {{ sub }}.
    remember: &went_deep {fs_entered: "{{ entered + [sub, deep] }}"}
  - name: go_up
    skills: reference
    alone: true
    when: &can_go_up "state._current_dir.parent is not none and 'fs_went_up' not in memory"
    let: &upward
      left: "{{ state._current_dir.name }}"
      up: "{{ follows('..', pick(['up one level', 'one level up', 'up to the parent folder', 'out to the enclosing folder', 'up a single level'])) }}"
    calls: {cd: {folder: ".."}}
    only_way: true
    job: [move up to the parent folder, change the working directory]
    ask:
      - Go {{ up }}, please.
      - That's all I wanted in this folder, so move {{ up }} and stay there.
      - Could you take us {{ up }}? The rest of my work isn't down here.
      - Please change the working directory by going {{ up }}.
      - I think we've burrowed too far into this tree. Step {{ up }} before we do anything else.
      - "{{ pick(reasons) }} {{ Who }} says that what I want is in the folder that contains this one, so head {{ up }}."
      - I'd like to leave this subfolder now and carry on {{ follows('..', 'in its parent') }}.
      - I always forget to climb out of a folder when I've finished with it, and then my new files land in the wrong place. Take us {{ up }} now, while I still remember.
      - Back out of here, {{ up }} and no further. {{ pick(reasons) }}
      - We're finished with {{ quoted(left) }} for today. Leave it and go {{ up }}.
      - Would you mind hopping {{ up }}, so that it becomes the place we work from? {{ pick(reasons) }}
      - "{{ follows('..', 'The directory directly above this one') }} is where I need to be, so switch to it."
    reply:
      - I left {{ left }}, and we are now in its parent folder.
      - We are one level up now, in the folder that contains {{ left }}.
      - The working directory is now the parent of {{ left }}.
    remember: &went_up {fs_went_up: true}
  - name: go_sideways
    level: 2
    skills: [reference, unstated_step]
    alone: true
    when: *can_go_up
    let:
      left: "{{ state._current_dir.name }}"
      entered: "{{ memory.get('fs_entered', []) }}"
      sub: "{{ pick(state._current_dir.parent.contents | select('in', folders) | reject('in', entered)) }}"
      near: "{{ follows('..', pick(['beside this one', 'alongside the current one', 'in the same parent as this one', 'side by side with this one'])) }}"
    calls:
      - {cd: {folder: "{{ pick(['../', '']) }}{{ sub }}"}, slip: true}
      - {cd: {folder: ".."}}
      - {cd: {folder: "{{ sub }}"}}
    ask:
      - Change directory to {{ follows('..', '../') }}{{ sub }}, please.
      - There's a folder called {{ sub }} {{ near }}. Move over to it and stay there.
      - I took us into the wrong place, I'm afraid. I meant {{ quoted(sub) }}, the folder {{ near }}.
      - Please make {{ quoted(sub) }} the working directory. It is not inside this folder but {{ near }}.
      - "{{ Who }} has just told me that the rest is kept in the {{ sub }} folder, which sits {{ near }}. Let's go there."
      - "{{ pick(reasons) }} Could you cross over from {{ left }} to {{ follows('..', 'its sibling folder') }} {{ sub }}?"
      - We've done enough in here, and I'd like to carry on in the {{ sub }} directory {{ near }}.
      - My plan for the afternoon is to go through these folders one at a time until they all make sense. The turn has come for {{ quoted(sub) }}, which lives {{ near }}, so switch to it.
      - Hop across to {{ sub }}, the folder {{ near }}. {{ pick(reasons) }}
      - "{{ follows('..', 'The parent of this folder') }} has another subfolder, named {{ sub }}. That is where I want us to be."
      - Leave {{ quoted(left) }} and settle in {{ quoted(sub) }} instead. You'll find that folder {{ near }}. {{ pick(reasons) }}
      - Can we work from the {{ sub }} folder now? It's the one {{ near }}, on the same level.
    reply:
      - I went up from {{ left }} and into {{ sub }}, where we are now.
      - We have moved from {{ left }} to {{ result.current_working_directory }}.
      - The working directory is now {{ result.current_working_directory }}, beside {{ left }}.
    remember: {<<: [*went_in, *went_up]}
  - name: go_top
    skills: reference
    alone: true
    when: state._current_dir.parent is not none and state._current_dir.parent.parent is not none
    calls: {cd: {folder: /}}
    only_way: true
    job: [change to the root folder, move to the top of the tree]
    ask:
      - Change directory to {{ quoted('/') }}.
      - We're too deep in these folders. Jump straight to the root, {{ quoted('/') }}, and stay there.
      - Could you take us back to the very top of the drive? It goes by {{ quoted('/') }} on this system.
      - Please set the working directory to the root directory, {{ quoted('/') }}.
      - "{{ Who }} told me to start again from the top whenever I get lost, and I'm lost. Switch to {{ quoted('/') }} for me."
      - "{{ pick(reasons) }} I'd like to be at {{ quoted('/') }} again, the folder that holds all the others."
      - Get us out of these subfolders in a single hop by going to {{ quoted('/') }}.
      - Someone else will be using this terminal after me, and it's bad manners to leave it parked in an obscure corner of the drive. Return it to the root folder, {{ quoted('/') }}, and leave it there.
      - Head for the root, {{ quoted('/') }}, now. {{ pick(reasons) }}
      - The remaining jobs all concern the top level, so make {{ quoted('/') }} our current folder.
      - Would you mind resetting our location to {{ quoted('/') }}? I've finished with everything down here. {{ pick(reasons) }}
      - There's nothing more for us in this corner of the tree, so go directly to the topmost directory, {{ quoted('/') }}.
    reply:
      - We are back at the top, in {{ result.current_working_directory }}.
      - The working directory is now the root folder, {{ result.current_working_directory }}.
      - I moved to the root, which is called {{ result.current_working_directory }}.
  - name: read_below
    level: 2
    skills: unstated_step
    alone: true
    let: &a_file_below
      <<: *a_subfolder
      file: "{{ pick(here[sub].contents | select('in', files) | reject('in', seen)) }}"
    calls:
      - {cat: {file_name: "{{ pick([sub ~ '/', sub ~ '/', '']) }}{{ file }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
      - {cat: {file_name: "{{ file }}"}}
    ask:
      - Show me {{ sub }}/{{ file }}, and stay in that folder.
      - What does {{ file }} in the {{ sub }} folder say? We'll be working in there afterwards, so don't come back out.
      - I need the full text of {{ file }}, which is kept in the subfolder {{ quoted(sub) }}. Remain there once you have it.
      - Please display the contents of {{ quoted(sub ~ '/' ~ file) }}, leaving its folder as the working directory.
      - "{{ Who }} put {{ file }} in the {{ sub }} directory for me to look over. Read it out, and let's keep working from that directory."
      - "{{ pick(reasons) }} Could you go into the folder {{ sub }}, open {{ file }} and tell me everything it says? You can stay in there."
      - There's a file named {{ file }} one level down, in {{ quoted(sub) }}. I'd like to read it and then continue in that folder.
      - I was about to order a load of supplies when I remembered that somebody had already made a list. It's {{ file }}, inside the {{ sub }} folder, so show me the whole thing and stay there, as I may have more to do.
      - Move us to the {{ sub }} folder for good and print {{ file }}. {{ pick(reasons) }}
      - Let me see what's written in ./{{ sub }}/{{ file }}. I want to end up in the folder where it lives.
      - The {{ sub }} subfolder is our workplace from now on, and the first thing I want from it is the text of {{ file }}.
      - Would you read me {{ file }} from the {{ sub }} directory, word for word, without returning here afterwards?
    reply:
      - "We are now in {{ sub }}, where {{ file }} reads: {{ result.file_content.splitlines() | join('; ') }}."
      - "{{ file }} says: {{ result.file_content.splitlines() | join('; ') }}. I stayed in {{ sub }}."
      - "I moved into {{ sub }} and opened {{ file }}. Its lines are: {{ result.file_content.splitlines() | join('; ') }}."
    remember: {<<: [*went_in, *saw]}
  - name: count_below_and_return
    level: 3
    skills: unstated_step
    alone: true
    when: "'fs_went_up' not in memory"
    let:
      <<: *a_file_below
      unit: *a_unit
      back: "{{ follows('..', pick(['come back to this folder', 'return to where we are now', 'come back up here', 'return to the present directory'])) }}"
    calls:
      - {wc: {file_name: "{{ sub }}/{{ file }}", mode: "{{ unit[0] }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
      - {wc: {file_name: "{{ file }}", mode: "{{ unit[0] }}"}, as: counted}
      - {cd: {folder: ".."}}
    ask:
      - Count the {{ unit }} in {{ sub }}/{{ file }}, then {{ back }}.
      - How many {{ unit }} are in {{ file }}, down in the {{ sub }} folder? Make sure you {{ back }} once you know.
      - Nip into the folder {{ sub }}, get an exact count of the {{ unit }} in {{ file }}, and {{ back }}.
      - Please determine the number of {{ unit }} in {{ quoted(sub ~ '/' ~ file) }}. When that is established, {{ back }}.
      - "{{ Who }} wants the length of {{ file }} in {{ unit }}. It's stored in the subfolder {{ sub }}, and I need you to {{ back }} afterwards."
      - "{{ pick(reasons) }} Could you measure {{ file }} in the {{ sub }} directory by its {{ unit }} and then {{ back }}?"
      - I haven't finished in here, so {{ back }} after you've counted the {{ unit }} of {{ file }}, which is inside {{ quoted(sub) }}.
      - I'm filling in a table with the size of each of our documents, and one box is still blank. It's the number of {{ unit }} in {{ file }}, which lives in the {{ sub }} folder. Fetch that figure and {{ back }}.
      - The subfolder {{ sub }} holds {{ file }}. Tally its {{ unit }}, and {{ back }} when you're through. {{ pick(reasons) }}
      - A count of the {{ unit }} in ./{{ sub }}/{{ file }} is all I need from down there, so {{ back }} straight after.
      - "Make a round trip for me: find out how many {{ unit }} {{ file }} has in the folder {{ sub }}, and {{ back }}."
      - I'd like to know how many {{ unit }} there are in {{ file }} under {{ quoted(sub) }}, provided that you {{ back }} at the end.
    reply:
      - "{{ file }} in {{ sub }} has {{ counted.count }} {{ unit }}, and we are back where we started."
      - I counted {{ counted.count }} {{ unit }} in {{ sub }}/{{ file }} and came back up.
      - There are {{ counted.count }} {{ unit }} in {{ file }}. I have returned from {{ sub }}.
    remember:
      <<: [*went_in, *went_up, *saw]
      fact: {what: "the number of {{ unit }} that you counted in {{ file }}", value: "{{ counted.count }}"}
  - name: create_deep
    level: 3
    skills: unstated_step
    alone: true
    let:
      <<: *two_down
      name: &a_new_file "{{ pick(spare) }}{{ sep }}{{ pick(kinds + tags) }}.{{ pick(endings) }}"
    calls:
      - {touch: {file_name: "{{ sub }}/{{ deep }}/{{ name }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
      - {cd: {folder: "{{ deep }}"}}
      - {touch: {file_name: "{{ name }}"}}
    ask:
      - Create the empty file {{ sub }}/{{ deep }}/{{ name }} and stay in its folder.
      - I need a blank file called {{ name }} in the {{ deep }} folder, which is inside {{ sub }}. Remain there afterwards.
      - Go down to {{ sub }}/{{ deep }}, start an empty {{ name }} there, and keep that as our working directory.
      - Please create an empty file named {{ quoted(name) }} under the existing path {{ quoted(sub ~ '/' ~ deep) }}, and continue from that location.
      - "{{ Who }} expects to find a placeholder called {{ name }} in the {{ deep }} subfolder of {{ sub }}. Add it, with nothing inside, and don't come back up."
      - "{{ pick(reasons) }} Could you put a new, empty {{ name }} into ./{{ sub }}/{{ deep }}? We'll be working down there from now on."
      - Within {{ quoted(sub) }} there's a folder {{ quoted(deep) }}. I'd like us to end up in it, with a fresh empty file named {{ name }}.
      - I'll be taking notes during the site visit and I want the file to be waiting in the right place. That place is the {{ deep }} folder inside the {{ sub }} folder, so make an empty {{ name }} there and stay.
      - Relocate to {{ sub }}/{{ deep }} and add a blank {{ name }}. {{ pick(reasons) }}
      - The folder {{ sub }}/{{ deep }} is missing a file called {{ name }}. Create it without any content, and leave us in that folder.
      - Would you start an empty document, {{ name }}, in the {{ deep }} directory under {{ sub }}, and wait for me there?
      - An empty {{ name }} belongs in {{ quoted(deep) }}, a subfolder of {{ quoted(sub) }}. Set that up, and there's no need to return here.
    reply:
      - I created the empty file {{ name }} in {{ sub }}/{{ deep }}, which is now the working directory.
      - "{{ name }} now exists in {{ deep }}, inside {{ sub }}, and we are in that folder."
      - We are in {{ sub }}/{{ deep }}, with a new blank {{ name }}.
    remember:
      <<: *went_deep
      fs_blank: &one_more_blank "{{ memory.get('fs_blank', []) + [name] }}"
  - name: find_and_read
    level: 3
    skills: [lookup, unstated_step]
    alone: true
    let:
      <<: *a_subfolder
      deep: "{{ pick([''] + here[sub].contents | select('in', folders) | list) }}"
      place: "{{ sub ~ '/' ~ deep if deep else sub }}"
      file: "{{ pick((here[sub].contents[deep] if deep else here[sub]).contents | select('in', files) | reject('in', seen)) }}"
    calls:
      - {find: {name: "{{ file }}"}, look: true}
      - {cat: {file_name: "./{{ place }}/{{ file }}"}, slip: true}
      - {cd: {folder: "{{ sub }}"}}
      - {cd: {folder: "{{ deep }}"}, when: deep}
      - {cat: {file_name: "{{ file }}"}}
    ask:
      - Find {{ file }} below here, show its text, and stay in its folder.
      - Somewhere under this directory is {{ file }}. Track it down and read it to me, and remain wherever it turns out to be.
      - I can't remember which subfolder I saved {{ file }} in. I'd like to see its contents and carry on working in that subfolder.
      - Please locate {{ quoted(file) }} beneath the current directory, make its folder the working directory, and display the file in full.
      - "{{ Who }} buried {{ file }} in one of the folders below this one. Dig it out, tell me what it says, and don't bother coming back up."
      - "{{ pick(reasons) }} What does {{ file }} say? It's in some subfolder or other, and I want us to end up in that folder."
      - Could you work out where {{ file }} lives under here, move there for good, and print the whole file?
      - We reorganised the drive last winter and nothing has been where I expect it since. All I know is that {{ file }} is somewhere further down from here. Take us to its folder, stay there, and show me what's in the file.
      - Hunt down {{ file }} in the subfolders, settle in where it is, and open it. {{ pick(reasons) }}
      - I'd love to reread {{ file }}, if only I knew which folder below this one had it. Stay in that folder once you've shown me the text.
      - The file {{ quoted(file) }} isn't at this level but deeper in the tree. Get me its complete contents, and leave us beside it.
      - Search the folders under this one for {{ file }}, then read it out from top to bottom and keep its location as our current one.
    reply:
      - "{{ file }} is in {{ place }}, where we are now. It reads: {{ result.file_content.splitlines() | join('; ') }}."
      - "I found it in {{ place }} and stayed there. Its lines are: {{ result.file_content.splitlines() | join('; ') }}."
      - "We are now in {{ place }}, and {{ file }} says: {{ result.file_content.splitlines() | join('; ') }}."
    remember: {<<: [*went_deep, *saw]}
  - name: search_above
    level: 2
    skills: [reference, unstated_step]
    alone: true
    when: *can_go_up
    let:
      seen: "{{ memory.get('fs_seen', []) }}"
      outer: "{{ state._current_dir.parent.contents }}"
      file: "{{ pick(outer | select('in', files) | reject('in', seen)) }}"
      word: "{{ pick(outer[file].content.split() | select('in', marks + goods)) }}"
      above: "{{ follows('..', pick(['the parent folder', 'the folder above this one', 'the directory one level up', 'the enclosing folder'])) }}"
    calls:
      - {grep: {file_name: "../{{ file }}", pattern: "{{ word }}"}, slip: true}
      - {cd: {folder: ".."}}
      - {grep: {file_name: "{{ file }}", pattern: "{{ word }}"}}
    ask:
      - Search {{ follows('..', '../') }}{{ file }} for {{ quoted(word) }}, and stay up there.
      - Which lines of {{ file }} contain {{ quoted(word) }}? That file is in {{ above }}, where we'll be working from now on.
      - "{{ file }} isn't here but in {{ above }}. Pull out its lines with {{ quoted(word) }}, and don't come back down."
      - Please extract the lines containing {{ quoted(word) }} from {{ file }} in {{ above }}, which should then remain the working directory.
      - "{{ Who }} is asking about {{ quoted(word) }}, and the answer should be in {{ file }}, in {{ above }}. Search for it and stay there."
      - "{{ pick(reasons) }} Could you move to {{ above }} for good and grep {{ file }} for {{ quoted(word) }}?"
      - I'm finished down here. What I want now is every line that mentions {{ quoted(word) }} in {{ file }}, in {{ above }}, and we can stay there.
      - It has just dawned on me that we've been looking in the wrong place all along, since the list I meant is {{ file }}, in {{ above }}. Find the lines in it with {{ quoted(word) }}, and let's remain in that folder.
      - Settle in {{ above }} and filter {{ file }} for {{ quoted(word) }}. {{ pick(reasons) }}
      - I'd like to end up in {{ above }}, and to see which lines of the file {{ file }} there match {{ quoted(word) }}.
      - In {{ above }} you'll find {{ file }}. Look for {{ quoted(word) }} inside it, with no need to return here.
      - Would you check {{ file }}, up in {{ above }}, for lines that have {{ quoted(word) }} in them, and then wait there?
    reply:
      - "We are one level up now, and the search of {{ file }} found: {{ result.matching_lines | join('; ') }}."
      - "In {{ file }}, {{ quoted(word) }} appears here: {{ result.matching_lines | join('; ') }}. I stayed in the parent folder."
      - "I moved up and searched {{ file }}, which gave: {{ result.matching_lines | join('; ') }}."
    remember: {<<: [*went_up, *saw]}

  # Creating and writing.
  - name: new_folder
    let: {name: &a_new_folder "{{ pick(spare) }}{{ sep }}{{ pick(tags) }}"}
    calls:
      - {mkdir: {dir_name: "{{ pick(['./' ~ name, name ~ '/']) }}"}, slip: true}
      - {mkdir: {dir_name: "{{ name }}"}}
    only_way: true
    job: ["create the folder {{ name }}", make a new directory]
    ask:
      - Make a folder named {{ name }} here.
      - I need a new directory called {{ name }} in this folder, though there's no need to go into it.
      - Things are getting cluttered, so set up a subfolder {{ quoted(name) }} that I can sort them into later.
      - Please create a directory with the name {{ quoted(name) }} within the current working directory.
      - "{{ Who }} will be sending a pile of documents this week and they'll need a home. Add an empty folder here called {{ name }}."
      - "{{ pick(reasons) }} Could you start a fresh folder right where we are and label it {{ name }}?"
      - It would be nice to have a separate folder in here, going by {{ name }}, for the odds and ends.
      - Last year I let everything pile up in one place and spent a whole weekend untangling it, which I have sworn never to repeat. Create a directory named {{ name }} here, and I'll fill it myself.
      - Add the subdirectory {{ name }}. {{ pick(reasons) }}
      - This directory is missing a {{ quoted(name) }} folder. Would you put that right?
      - We've taken on a new piece of work, and each one gets its own folder at this level. This one's should be {{ name }}.
      - Knock up an empty directory for me in the present location, with {{ name }} as its name.
    reply: &folder_made
      - I created the folder {{ name }} here.
      - This directory now has an empty folder called {{ name }}.
      - The new folder {{ name }} is in place.
    without:
      value: name
      ask:
        - Make a new folder here.
        - I need another directory in this folder, under the name that {{ who }} and I agreed on.
        - Things are getting cluttered, so set up a subfolder with the name I've chosen.
        - Could you start a fresh folder for our new piece of work? It has to have the proper name.
        - Please create a directory within the current one, named as our filing rules require.
        - A pile of documents is on its way, so add an empty folder here and I'll tell you what it's called.
      question:
        - What should the new folder be called?
        - Which name do you want for the directory?
        - I need a name for the folder. What is it to be?
      answer: &call_it
        - Call it {{ name }}.
        - The name is {{ quoted(name) }}.
        - Let's go with {{ name }}, spelled just like that.
        - Oh, of course. It should be {{ name }}.
    remember: &made_folder {fs_folders: "{{ memory.get('fs_folders', []) + [name] }}"}
  - name: project_folder
    level: 2
    let: {name: "{{ project }}"}
    calls: {mkdir: {dir_name: "{{ name }}"}}
    only_way: true
    job: [create a folder for your project, make a new directory]
    ask:
      - Make a folder here named exactly after my project code.
      - I need a new directory in this folder, and its name should be my project code and nothing more.
      - Our filing rules say that each project has a folder bearing just its code. Create mine right here.
      - Please create a subdirectory of the current directory, using my project code, unaltered, as the name.
      - "{{ Who }} looks things up by project code, so add an empty folder here whose whole name is mine."
      - "{{ pick(reasons) }} Could you set up a folder where we are, labelled with nothing but the code of my project?"
      - It's high time my project had a directory of its own in here, with the bare project code for a name.
      - I got told off at the last review for giving my folders jokey titles that nobody else could make sense of. So create one here that is called simply by my project code, with no extra words.
      - Add a subfolder, with my project code as its name. {{ pick(reasons) }}
      - Take my project code and make it the name of a new, empty directory at this level.
      - Would you start a folder in the present location for my project? Its name has to match the project code letter for letter.
      - There ought to be a directory here that goes by my project code alone, so create one.
    reply: *folder_made
    remember: *made_folder
  - name: new_file
    let: {name: *a_new_file}
    calls: {touch: {file_name: "{{ name }}"}}
    only_way: true
    job: ["create the file {{ name }}", make a new empty file]
    ask:
      - Create an empty file called {{ name }}.
      - Add a blank file, {{ name }}, to this folder, and I'll fill it in when I have a moment.
      - I need a placeholder named {{ quoted(name) }} in the current directory, with nothing in it yet.
      - Please create a new file under the name {{ name }} in the working directory. It should have no content.
      - "{{ Who }} is going to dictate some notes later, so have an empty {{ name }} ready in this folder."
      - "{{ pick(reasons) }} Could you start a fresh document here called {{ name }} and leave it blank?"
      - Our script refuses to run unless it sees a file named {{ name }} in this directory. An empty one will do.
      - I find that I never start writing anything until the file exists and is staring at me reproachfully. Do me a favour and make an empty one here, called {{ name }}, so that I have no more excuses.
      - Touch {{ name }} in this directory. {{ pick(reasons) }}
      - It would be handy to have a clean, empty {{ quoted(name) }} waiting right here for tomorrow.
      - This folder has no {{ name }} so far. Would you make one, without putting any text in it?
      - Set up a bare file in the present location, and give it the name {{ name }}.
    reply:
      - I created the empty file {{ name }}.
      - "{{ name }} now exists in this folder, with nothing in it."
      - There is now a blank file here called {{ name }}.
    without:
      value: name
      ask:
        - Create an empty file here.
        - I need a placeholder in this folder, under the name that {{ who }} asked for.
        - Could you start a blank document for tomorrow's notes? It needs a particular name.
        - Our script won't run unless it sees a certain empty file in this directory, so make it.
        - Please add a new file with no content to the working directory.
        - Set up a bare file right here, with the name I have in mind.
      question:
        - What should the file be called?
        - Which name, with its extension, should the new file have?
        - I need a file name before I can create it. What is it?
      answer: *call_it
    remember: {fs_blank: *one_more_blank}
  - name: write_new
    level: 2
    skills: unstated_step
    let:
      name: *a_new_file
      line: &a_line "{{ pick([pick(words.things) | capitalize ~ ' ' ~ pick(words.states), pick(['Order more', 'Ask about the', 'Count the', 'Chase up the', 'Find room for the']) ~ ' ' ~ pick(goods) ~ ' ' ~ pick(['by Friday', 'before noon', 'this week', 'after lunch', 'tomorrow'])]) }}"
    calls:
      - {echo: {content: "{{ line }}", file_name: "{{ name }}"}, slip: true}
      - {touch: {file_name: "{{ name }}"}}
      - {echo: {content: "{{ line }}", file_name: "{{ name }}"}}
    ask:
      - Save {{ quoted(line) }} as a new file, {{ name }}.
      - Put the text {{ quoted(line) }} in a new file here named {{ name }}.
      - I'll forget this unless it's written down, so make a file called {{ name }} that says {{ quoted(line) }}.
      - "Please create {{ name }} in the current directory, with exactly the following content: {{ quoted(line) }}."
      - "{{ Who }} has just rung with a message. Record it in a brand-new file, {{ name }}, as {{ quoted(line) }}."
      - "{{ pick(reasons) }} Could you jot {{ quoted(line) }} into {{ name }}? That file doesn't exist yet."
      - I'd like this folder to have a new note named {{ name }}, whose only text is {{ quoted(line) }}.
      - The sticky notes keep falling off my monitor and ending up under the desk, so I'm going digital. Start a file here called {{ name }} and write {{ quoted(line) }} in it, just as I've typed it.
      - The words {{ quoted(line) }} need to go in a fresh file, {{ name }}. {{ pick(reasons) }}
      - There's no {{ name }} here so far. Make one, and have it read {{ quoted(line) }}.
      - Would you leave a reminder for the morning shift in a new file named {{ name }}? The wording is {{ quoted(line) }}.
      - Begin a document in this directory under the name {{ name }}, containing the single line {{ quoted(line) }}.
    reply:
      - I created {{ name }} and wrote {{ quoted(line) }} in it.
      - The new file {{ name }} now says {{ quoted(line) }}.
      - "{{ quoted(line) }} is saved in {{ name }}."
  - name: write_fact
    level: 3
    skills: [reference, unstated_step]
    when: "'fact' in memory"
    let: {name: *a_new_file, what: "{{ memory.fact.what }}", line: "{{ memory.fact.value | string }}"}
    calls:
      - {echo: {content: "{{ line }}", file_name: "{{ name }}"}, slip: true}
      - {touch: {file_name: "{{ name }}"}}
      - {echo: {content: "{{ line }}", file_name: "{{ name }}"}}
    ask:
      - Write {{ what }}, and nothing else, to a new file here named {{ name }}.
      - I want to keep {{ what }}. Save just the bare value in a new file called {{ name }}.
      - Could you make a file {{ name }} in this folder that holds only {{ what }}, with no label or unit?
      - Please record {{ what }} in a new file, {{ quoted(name) }}. The value alone should be its entire content.
      - "{{ Who }} will ask me for {{ what }}, and I'm bound to forget. Put that value by itself into a fresh file here, {{ name }}."
      - "{{ pick(reasons) }} A script of ours reads {{ name }} from this directory and chokes on any extra words. Create that file, containing only {{ what }}."
      - Store {{ what }} in a new {{ name }}, value only.
      - I've learned the hard way that anything left in a chat window is gone by the morning. Start a file here named {{ name }} and put {{ what }} in it, without any text around it.
      - It would be useful to have {{ what }} on disk, all on its own, in a new file called {{ name }}.
      - There's no {{ name }} here yet. Make it, and let its whole text be {{ what }}.
      - Take {{ what }} and drop it, unadorned, into a brand-new file in this folder under the name {{ name }}.
      - Would you note down {{ what }} for me? I want the plain value and no more, in a new file named {{ name }}.
    reply:
      - I created {{ name }} and wrote {{ line }} in it.
      - The new file {{ name }} now holds just {{ line }}.
      - "{{ line }} is saved in {{ name }}."
  - name: write_to_new_file
    level: 2
    skills: reference
    when: memory.get('fs_blank', []) | length == 1 and memory.fs_blank[0] in state._current_dir.contents
    let: {file: "{{ memory.fs_blank[0] }}", line: *a_line}
    calls: {echo: {content: "{{ line }}", file_name: "{{ file }}"}}
    only_way: true
    job: &cannot_write ["write text to {{ file }}", change what a file says]
    ask:
      - Write {{ quoted(line) }} in the empty file you made.
      - That blank file you created for me can have its text now, which is {{ quoted(line) }}.
      - I've worked out what the new empty file should say. Put {{ quoted(line) }} in it.
      - "Please enter the following into the file that you created without content: {{ quoted(line) }}."
      - "{{ Who }} has come back to me with the wording, so fill the blank file you set up with {{ quoted(line) }}."
      - "{{ pick(reasons) }} Could you save {{ quoted(line) }} into the file that we left empty?"
      - It seems a shame to leave that newly made file blank. Have it read {{ quoted(line) }}.
      - I said I'd get round to it eventually, and for once I actually have. The empty file that you made for me should contain the words {{ quoted(line) }}, exactly like that and with nothing added.
      - Fill our new blank file with {{ quoted(line) }}. {{ pick(reasons) }}
      - Remember the file you started with nothing in it? Its content is to be {{ quoted(line) }}.
      - The line {{ quoted(line) }} belongs in the empty file I had you create, so write it there.
      - Would you type {{ quoted(line) }} into that still-empty file you added, as its only line?
    reply: &now_says
      - "{{ file }} now says {{ quoted(line) }}."
      - I wrote {{ quoted(line) }} to {{ file }}.
      - The text of {{ file }} is now {{ quoted(line) }}.
    without:
      value: line
      ask:
        - Write a reminder in the empty file you made.
        - That blank file you created can have its text now, so put a note from me in it.
        - "{{ Who }} has come back to me with the wording. Save it in the file we left empty."
        - Could you fill the new blank file with the message for the morning shift?
        - Please enter a sentence of mine into the file that you created without content.
        - I've worked out what the new empty file should say, so go ahead and write it.
      question: &which_text
        - What text should I write in {{ file }}?
        - What exactly should {{ file }} say?
        - I need the wording first. What is it?
      answer: &the_text_is
        - The text is {{ quoted(line) }}.
        - Use {{ quoted(line) }}, word for word.
        - It should say {{ quoted(line) }}.
        - "Sorry, I thought I had pasted it. Here it is: {{ quoted(line) }}."
  - name: overwrite
    let: {<<: *a_file, line: *a_line}
    calls:
      - {echo: {content: "{{ line }}", file_name: "./{{ file }}"}, slip: true}
      - {echo: {content: "{{ line }}", file_name: "{{ file }}"}}
    only_way: true
    job: *cannot_write
    ask:
      - Overwrite {{ file }} with {{ quoted(line) }}.
      - Everything in {{ file }} is out of date. Replace the lot with the single line {{ quoted(line) }}.
      - Could you change {{ file }} so that it says nothing but {{ quoted(line) }}? I don't need the old text.
      - "Please substitute the entire contents of the existing file {{ file }} with the following: {{ quoted(line) }}."
      - "{{ Who }} wants the old list in {{ file }} scrapped, and the words {{ quoted(line) }} put there in its place."
      - "{{ pick(reasons) }} From now on {{ file }} should read {{ quoted(line) }} and only that, whatever it holds at present."
      - I'm reusing {{ file }} for something else, so write {{ quoted(line) }} over what's in it.
      - People keep acting on the stale entries in {{ file }}, and twice now we've had the same delivery turn up as a result. Get rid of them by making {{ quoted(line) }} the file's whole content.
      - Set the text of {{ file }} to {{ quoted(line) }}, discarding the rest. {{ pick(reasons) }}
      - I'd be happier if {{ file }}, here in this folder, contained just {{ quoted(line) }} instead of its current lines.
      - Would you rewrite {{ file }} from scratch? The complete new text is {{ quoted(line) }}, and no backup is needed.
      - Keep the file {{ file }}, but swap all that it says for {{ quoted(line) }}.
    reply: *now_says
    without:
      value: line
      ask:
        - Overwrite {{ file }} with my new text.
        - Everything in {{ file }} is out of date, so replace it with the line that {{ who }} dictated.
        - Could you change {{ file }} so that it says nothing but the note on my desk?
        - Please substitute the contents of {{ file }} with the revised wording.
        - I'm reusing {{ file }} for a reminder. Write that over what's in it.
        - Rewrite {{ file }} from scratch with the sentence I came up with on the bus.
      question: *which_text
      answer: *the_text_is
    remember: *saw
  - name: append_line
    level: 3
    skills: [lookup, unstated_step]
    let:
      <<: *a_file
      line: "{{ pick(goods) }} {{ pick(['needed by Friday', 'still to order', 'on the way', 'out of stock']) }}"
      whole: "{{ here[file].content ~ nl ~ line }}"
      added: "{{ follows(whole, quoted(line)) }}"
    calls:
      - {cat: {file_name: "{{ file }}"}, look: true}
      - {echo: {content: {one_of: ["{{ whole }}", "{{ whole ~ nl }}"]}, file_name: "{{ file }}"}}
    ask:
      - Append the line {{ added }} to {{ file }}.
      - Add {{ added }} as a new last line of {{ file }}, keeping everything that's already there.
      - I left something off {{ file }}. Put {{ added }} on its own line at the bottom, and don't lose the existing lines.
      - Please extend {{ file }} by one line reading {{ added }}. The present content must be preserved exactly.
      - "{{ Who }} has one more entry for {{ file }}, namely {{ added }}. It goes on a new line directly under the others."
      - "{{ pick(reasons) }} Could you tack {{ added }} onto the end of {{ file }} as a separate line, without wiping the rest?"
      - "{{ file }} is fine as far as it goes, but it should finish with an extra line, {{ added }}."
      - The last time somebody updated {{ file }}, they managed to erase the whole list and we had to rebuild it from memory. So keep every current line intact, and add {{ added }} as one more at the end.
      - "Give {{ file }} a further line at the foot: {{ added }}. {{ pick(reasons) }}"
      - I'd like {{ file }} to say all that it says now, followed by a new line with {{ added }}.
      - Would you slip {{ added }} in below the last entry of {{ file }}, on a line of its own? The rest of the file shouldn't change.
      - Our list in {{ file }} needs to grow by a line. Write {{ added }} straight after the existing ones.
    reply:
      - I added {{ quoted(line) }} to the end of {{ file }} and kept its other lines.
      - "{{ file }} now ends with {{ quoted(line) }}, after its {{ whole.count(nl) }} earlier lines."
      - The line {{ quoted(line) }} is now at the bottom of {{ file }}, below the existing text.
    remember: *saw
  - name: save_sorted
    level: 3
    skills: [lookup, unstated_step]
    let:
      <<: *a_file
      name: *a_new_file
      whole: "{{ here[file].content.splitlines() | sort(case_sensitive=true) | join(nl) }}"
      ordered: "{{ follows(whole, pick(['in alphabetical order', 'in sorted order', 'sorted from A to Z'])) }}"
    calls:
      - {sort: {file_name: "{{ file }}"}, look: true}
      - {echo: {content: "{{ whole }}", file_name: "{{ name }}"}, slip: true}
      - {touch: {file_name: "{{ name }}"}}
      - {echo: {content: {one_of: ["{{ whole }}", "{{ whole ~ nl }}"]}, file_name: "{{ name }}"}}
    ask:
      - Save the lines of {{ file }}, {{ ordered }}, as a new file {{ name }}.
      - I'd like a new file here, {{ name }}, that has the same lines as {{ file }} but {{ ordered }}.
      - "{{ file }} is a jumble. Leave it be, and write its lines {{ ordered }} to a fresh file called {{ name }}."
      - Please produce {{ quoted(name) }} in this directory, containing the lines of {{ quoted(file) }} {{ ordered }} and nothing else.
      - "{{ Who }} can only cope with lists {{ ordered }}. Make such a version of {{ file }}, and store it here under the new name {{ name }}."
      - "{{ pick(reasons) }} Could you get the entries of {{ file }} {{ ordered }} and keep the outcome in a new file named {{ name }}?"
      - The original {{ file }} has to stay as it is, but I need its lines {{ ordered }} in a separate new file, {{ name }}.
      - We do the stocktake shelf by shelf on Saturday, and hunting up and down an unsorted list took us hours last time. Create {{ name }} here and fill it with the lines of {{ file }}, {{ ordered }}.
      - Create {{ name }} from the lines of {{ file }}, {{ ordered }}. {{ pick(reasons) }}
      - It would speed things up to have a second file, {{ name }}, holding what {{ file }} says, line for line but {{ ordered }}.
      - There's no {{ name }} yet. Would you make it, with the contents of {{ file }} {{ ordered }} as its text?
      - Run {{ file }} through the sorter, and put the lines, {{ ordered }}, into a brand-new {{ name }} in this folder.
    reply:
      - I saved the sorted lines of {{ file }} in the new file {{ name }}.
      - "{{ name }} now holds the {{ whole.splitlines() | length }} lines of {{ file }} in alphabetical order, starting with {{ quoted(whole.splitlines()[0]) }}."
      - The sorted version is in {{ name }}, and {{ file }} is unchanged.
    remember: *saw
  - name: print
    let: {line: *a_line}
    calls: {echo: {content: "{{ line }}"}}
    only_way: true
    job: [print text in the terminal, send that line to the terminal]
    ask:
      - Echo {{ quoted(line) }} to the terminal.
      - Print {{ quoted(line) }} in the terminal, without saving it to any file.
      - I want to check that the terminal is responding, so have it display {{ quoted(line) }}.
      - "Please output the following text to the terminal only: {{ quoted(line) }}."
      - "{{ Who }} is watching the console from across the room. Make it show the words {{ quoted(line) }}."
      - "{{ pick(reasons) }} Could you get the shell to say {{ quoted(line) }}? It isn't meant for a file."
      - It would help my screen recording if {{ quoted(line) }} appeared as terminal output at this point.
      - I'm showing a beginner how a command line works, and I'd like to start with something that can't possibly do any damage. Have the terminal print {{ quoted(line) }} on the screen.
      - Send {{ quoted(line) }} to the console. {{ pick(reasons) }}
      - The terminal log needs a marker that I can spot later. Echo the line {{ quoted(line) }} there.
      - Would you put {{ quoted(line) }} up on the terminal, just as a message on screen? {{ pick(reasons) }}
      - Use the terminal to display {{ quoted(line) }}, exactly as I've written it.
    reply:
      - The terminal printed {{ quoted(result.terminal_output) }}.
      - I echoed {{ quoted(result.terminal_output) }} to the terminal.
      - The terminal output was {{ quoted(result.terminal_output) }}.
    without:
      value: line
      ask:
        - Echo a message from me to the terminal.
        - "{{ Who }} is watching the console, so make it show the words we agreed on."
        - Could you print a sentence of mine in the terminal, without saving it anywhere?
        - Please output the notice for the evening shift to the terminal only.
        - The terminal log needs my usual marker line, so echo it there.
        - Have the shell display the caption for my screen recording.
      question:
        - What text should the terminal print?
        - Which words do you want displayed?
        - I need the exact message to echo. What is it?
      answer: *the_text_is

  # Renaming, copying and moving. A destination is a name in the current folder, never a path.
  - name: rename
    let: {<<: *a_file, name: "{{ pick(spare) }}{{ sep }}{{ pick(kinds + tags) }}.{{ file.split('.')[1] }}"}
    calls:
      - {mv: {source: "{{ file }}", destination: "./{{ name }}"}, slip: true}
      - {mv: {source: "{{ file }}", destination: "{{ name }}"}}
    ask:
      - Rename {{ file }} to {{ name }}.
      - "{{ file }} should be called {{ name }} from now on, with its contents and its place unchanged."
      - I gave {{ file }} a misleading name when I was in a rush. Change it to {{ name }}.
      - Please alter the name of the file {{ quoted(file) }} in this directory to {{ quoted(name) }}.
      - "{{ Who }} keeps overlooking {{ file }} because of what it's called, so let's relabel it {{ name }}."
      - "{{ pick(reasons) }} Could you swap the name of {{ file }} for {{ name }}? I don't want a second copy."
      - I think {{ name }} would be a far better name for {{ file }}. Make it so.
      - We agreed on a naming scheme at the last staff meeting, after much more debate than the subject deserved, and {{ file }} is the only one here that breaks it. Its name needs to become {{ name }}.
      - Retitle {{ file }} as {{ name }}, please. {{ pick(reasons) }}
      - The import tool looks for {{ name }}, but the file it needs currently goes by {{ file }}. Rename it to suit.
      - Would you give {{ quoted(file) }} the new name {{ quoted(name) }} and keep it in this folder? {{ pick(reasons) }}
      - It bothers me that {{ file }} isn't named {{ name }}, so fix that for me.
    reply:
      - "{{ file }} is now called {{ name }}."
      - I renamed {{ file }} to {{ name }}.
      - The file now goes by {{ name }} instead of {{ file }}.
    without:
      value: name
      ask:
        - Rename {{ file }}, please.
        - I gave {{ file }} a misleading name when I was in a rush, so change it to the right one.
        - "{{ Who }} has picked a new name for {{ file }}. Could you apply it?"
        - Please alter the name of {{ quoted(file) }} to the one we settled on.
        - "{{ file }} breaks our naming scheme and needs its proper name."
        - I've thought of something much better to call {{ file }}, so relabel it.
      question:
        - What should the new name of {{ file }} be?
        - Which name do you want {{ file }} to have?
        - I need the new name for that. What is it?
      answer: *call_it
    remember: {fs_renamed: {old: "{{ file }}", new: "{{ name }}"}}
  - name: undo_rename
    level: 2
    skills: reference
    when: "'fs_renamed' in memory and memory.fs_renamed.new in state._current_dir.contents"
    let: {old: "{{ memory.fs_renamed.old }}", new: "{{ memory.fs_renamed.new }}"}
    calls: {mv: {source: "{{ new }}", destination: "{{ old }}"}}
    ask:
      - Give {{ new }} its old name back.
      - I've changed my mind about {{ new }}. Rename it to whatever it was called before.
      - Could you undo the renaming that produced {{ new }}? The earlier name was better after all.
      - Please restore the original name of the file that is now {{ quoted(new) }}.
      - "{{ Who }} has shortcuts pointing at the previous name of {{ new }}, and they've all stopped working. Put that name back."
      - "{{ pick(reasons) }} On reflection, {{ new }} was a poor choice, so the file should go by its former name again."
      - What was I thinking when I asked for {{ new }}? Switch that file back to the name it started with.
      - It turns out that half the office knows that file by the name it used to have, and I've had nothing but puzzled messages about {{ new }}. For the sake of a quiet life, reverse the rename.
      - Revert the name of {{ new }}. {{ pick(reasons) }}
      - I'd like {{ new }} to be called what it was called when we began, if it's not too late.
      - Would you take back the name change on {{ quoted(new) }}? Its contents should stay just as they are.
      - Renaming that file to {{ new }} was a mistake on my part, so return it to its earlier name.
    reply:
      - "{{ new }} is called {{ old }} again."
      - I renamed {{ new }} back to {{ old }}.
      - The file has its earlier name, {{ old }}, once more.
  - name: rename_folder
    let: &a_leaf
      here: "{{ state._current_dir.contents }}"
      # One without subfolders, as the backend leaves those pointing to the old parent.
      sub: "{{ pick(here | select('in', [folders[1], folders[2], folders[4], folders[5]])) }}"
      name: *a_new_folder
    calls:
      - {mv: {source: "{{ sub }}/", destination: "{{ name }}/"}, slip: true}
      - {mv: {source: "{{ sub }}", destination: "{{ name }}"}}
    ask:
      - Rename the folder {{ sub }} to {{ name }}.
      - The {{ sub }} directory should be called {{ name }} from now on, with everything inside it left as it is.
      - "{{ quoted(sub) }} no longer describes what that subfolder holds. Change its name to {{ quoted(name) }}."
      - Please alter the name of the subdirectory {{ quoted(sub) }} so that it becomes {{ quoted(name) }}.
      - "{{ Who }} finds the folder name {{ sub }} confusing and has suggested {{ name }} instead. Go ahead with that."
      - "{{ pick(reasons) }} Could you relabel the {{ sub }} folder here as {{ name }}?"
      - I'd prefer the directory {{ sub }} to go by {{ name }}, if that can be arranged.
      - When I made the folder called {{ sub }} I thought it would only be around for a week, and here we are years later. It deserves a proper name at last, and that name is {{ name }}.
      - Retitle the {{ sub }} subfolder {{ quoted(name) }}. {{ pick(reasons) }}
      - Our backup job expects a folder named {{ name }}, but here it's still called {{ sub }}. Rename it to match.
      - Would you give the existing folder {{ quoted(sub) }} the new name {{ quoted(name) }}, without making a copy? {{ pick(reasons) }}
      - There's a directory in here named {{ sub }}, and I want that name replaced by {{ name }}.
    reply:
      - The folder {{ sub }} is now called {{ name }}.
      - I renamed the {{ sub }} directory to {{ name }}.
      - "{{ name }} is the new name of the folder {{ sub }}."
    without:
      value: name
      ask:
        - Rename the folder {{ sub }}.
        - "{{ quoted(sub) }} no longer describes what that subfolder holds, so change its name."
        - "{{ Who }} has suggested a better name for the {{ sub }} folder. Go ahead with it."
        - Could you relabel the {{ sub }} directory to match what our backup job expects?
        - Please give the subdirectory {{ quoted(sub) }} its new name.
        - The folder {{ sub }} deserves a proper name at last, and I've chosen one.
      question:
        - What should the folder {{ sub }} be renamed to?
        - Which new name do you want for {{ sub }}?
        - I need the folder's new name. What is it?
      answer: *call_it
  - name: copy
    let: &a_copy
      <<: *a_file
      name: "{{ pick(['backup', 'spare', 'copy', 'saved', 'snapshot']) }}{{ sep }}{{ pick([digits(3), pick(spare)]) }}.{{ file.split('.')[1] }}"
    calls: {cp: {source: "{{ file }}", destination: "{{ name }}"}}
    ask:
      - Duplicate {{ file }} as {{ name }}.
      - Make a copy of {{ file }} in this same folder, and name the copy {{ name }}.
      - I'm about to make some drastic edits to {{ file }}, so keep a safety copy here called {{ name }}.
      - Please copy the file {{ quoted(file) }} to a new file {{ quoted(name) }} in the current directory.
      - "{{ Who }} wants a version of {{ file }} to scribble on. Clone it under the name {{ name }}, and leave the original alone."
      - "{{ pick(reasons) }} Could you give me a second {{ file }}, identical to the first but called {{ name }}?"
      - I'd sleep better if {{ file }} had a twin in this folder, named {{ name }}.
      - We lost an entire afternoon's work last month because somebody saved over the only version of a file. I don't intend to let that happen to {{ file }}, so back it up right here as {{ name }}.
      - Copy {{ file }} to {{ name }}, please. {{ pick(reasons) }}
      - "{{ name }} should be a new file here with precisely the same contents as {{ file }}, which stays where it is."
      - Would you take a snapshot of {{ file }} as it stands, by copying it to {{ name }}? {{ pick(reasons) }}
      - I want to use {{ file }} as a template, so replicate it in this directory with the name {{ name }}.
    reply:
      - I copied {{ file }} to {{ name }}.
      - "{{ name }} is now a copy of {{ file }}, in the same folder."
      - There is now a duplicate of {{ file }} called {{ name }}.
    without:
      value: name
      ask:
        - Duplicate {{ file }} in this folder under another name.
        - I'm about to edit {{ file }}, so keep a safety copy here with the name I always use.
        - "{{ Who }} wants a copy of {{ file }} in this folder and was very particular about its name."
        - Could you clone {{ file }} right here? I've got a name picked out for the copy.
        - Please copy {{ quoted(file) }} to a new file in the current directory.
        - Back up {{ file }} beside the original, named the way our rules require.
      question:
        - What should the copy be called?
        - Which name do you want for the copy of {{ file }}?
        - I need a name for the duplicate. What is it?
      answer: *call_it
  - name: copy_into
    let: &a_file_and_folder
      <<: *a_file
      sub: "{{ pick(here | select('in', folders)) }}"
    calls:
      - {cp: {source: "{{ file }}", destination: "{{ sub }}/{{ pick([file, '']) }}"}, slip: true}
      - {cp: {source: "{{ file }}", destination: "{{ sub }}"}}
    ask:
      - Copy {{ file }} into {{ sub }}/.
      - Put a copy of {{ file }} in the {{ sub }} folder, under the same name, and keep the original here.
      - I need {{ file }} in two places, both here and in the subfolder {{ quoted(sub) }}.
      - Please copy {{ quoted(file) }} from the current directory into its existing subdirectory {{ quoted(sub) }}.
      - "{{ Who }} only ever looks in the {{ sub }} folder, so drop a duplicate of {{ file }} in there."
      - "{{ pick(reasons) }} Could you copy {{ file }} so that it shows up as {{ sub }}/{{ file }} as well?"
      - It would be wise to have a spare of {{ file }} inside the {{ sub }} directory, with its name unchanged.
      - The folder called {{ sub }} is the only one that gets backed up overnight, as I discovered to my cost in the spring. Place a copy of {{ file }} in it, while the original stays where it is.
      - Duplicate {{ file }} into the {{ sub }} folder. {{ pick(reasons) }}
      - Without removing {{ file }} from this folder, get the same file into ./{{ sub }} for me.
      - Would you add a copy of {{ file }} to what's already in the folder {{ sub }}? We can stay where we are.
      - The {{ sub }} subfolder ought to have its own copy of {{ file }}, so see to that.
    reply:
      - I copied {{ file }} into {{ sub }}, and the original is still here.
      - There is now a copy at {{ sub }}/{{ file }}.
      - The {{ sub }} folder now has its own {{ file }}.
    without:
      value: file
      ask:
        - Copy one of my files into the {{ sub }} folder.
        - "{{ Who }} needs a duplicate of one of these files in the folder {{ sub }}. Put it there."
        - Could you place a spare of one of my documents inside the {{ sub }} directory, keeping the original here?
        - Please copy the file I was working on at home into the subdirectory {{ quoted(sub) }}.
        - Only the {{ sub }} folder gets backed up, so drop a copy of the important file in there.
        - The {{ sub }} subfolder ought to have its own copy of the list I printed.
      question:
        - Which file should I copy into {{ sub }}?
        - What is the name of the file to copy?
        - I need to know which file you mean. What is it called?
      answer: *the_file_is
    remember: *saw
  - name: move_into
    let: *a_file_and_folder
    calls:
      - {mv: {source: "{{ file }}", destination: "{{ sub }}/{{ pick([file, '']) }}"}, slip: true}
      - {mv: {source: "{{ file }}", destination: "{{ sub }}"}}
    ask:
      - Move {{ file }} into {{ sub }}/.
      - "{{ file }} doesn't belong out here. Put it away in the {{ sub }} folder, under the same name."
      - Could you shift {{ file }} down into the subfolder {{ quoted(sub) }}, leaving no copy behind?
      - Please transfer the file {{ quoted(file) }} from the current directory to its existing subdirectory {{ quoted(sub) }}.
      - "{{ Who }} expects to find {{ file }} in the {{ sub }} folder and not here, so relocate it."
      - "{{ pick(reasons) }} I want {{ file }} to live at {{ sub }}/{{ file }} instead of where it is now."
      - I must have saved {{ file }} one level too high by accident. It was meant for the folder {{ sub }}, so move it there.
      - I'm trying to get this directory down to the few things that I use every day, and I haven't opened {{ file }} in ages. Move it into the {{ sub }} folder, where it will be out of my way.
      - Tuck {{ file }} away in the {{ sub }} directory. {{ pick(reasons) }}
      - The proper home for {{ file }} is ./{{ sub }}. Would you move it there while we stay put?
      - Take {{ file }} out of this folder and file it in the one called {{ sub }}, just below.
      - It would be tidier if {{ file }} were inside the {{ sub }} subfolder rather than lying around here.
    reply: &moved
      - I moved {{ file }} into {{ sub }}.
      - "{{ file }} is now at {{ sub }}/{{ file }}."
      - The folder {{ sub }} now holds {{ file }}, which is no longer here.
    without:
      value: file
      ask:
        - Move one of my files into the {{ sub }} folder.
        - One of these files doesn't belong out here. Put it away in the folder {{ sub }}.
        - "{{ Who }} expects to find a certain document in the {{ sub }} directory, so relocate it."
        - Could you shift the file I signed off last week down into {{ quoted(sub) }}?
        - Please transfer the misplaced file to the subdirectory {{ quoted(sub) }}.
        - I saved something one level too high by accident. It was meant for the {{ sub }} folder, so move it.
      question:
        - Which file should I move into {{ sub }}?
        - What is the name of the file to move?
        - Tell me which file you mean, and I'll move it to {{ sub }}.
      answer: *the_file_is
    remember: *saw
  - name: move_to_new_folder
    level: 2
    skills: reference
    when: memory.get('fs_folders', []) | length == 1 and memory.fs_folders[0] in state._current_dir.contents
    let: {<<: *a_file, sub: "{{ memory.fs_folders[0] }}"}
    calls:
      - {mv: {source: "{{ file }}", destination: "{{ sub }}/{{ file }}"}, slip: true}
      - {mv: {source: "{{ file }}", destination: "{{ sub }}"}}
    ask:
      - Move {{ file }} into the folder that you made.
      - "{{ file }} belongs in that newly created folder, so move it there and keep its name."
      - Could you shift {{ file }} into the directory you set up for me, leaving no copy out here?
      - Please transfer {{ quoted(file) }} to the subdirectory that you created during this conversation.
      - "{{ Who }} will go looking for {{ file }} in the folder you made for me, so that's where it has to be moved."
      - "{{ pick(reasons) }} Let's put that freshly made folder to use by moving {{ file }} into it."
      - Remember the directory I had you create? I'd like {{ file }} to live in there instead of here.
      - The whole point of asking you for a new folder was to get some of this clutter out of sight, and {{ file }} is the worst offender. Move it in there, while we stay where we are.
      - Tuck {{ file }} away in the folder you created. {{ pick(reasons) }}
      - It would be tidier with {{ file }} inside the folder you added, rather than loose in this one.
      - Would you relocate {{ file }} to the subfolder that we created a little while ago? {{ pick(reasons) }}
      - Take {{ file }} out of here and file it in the directory you made at my request.
    reply: *moved
  - name: file_away
    level: 2
    skills: unstated_step
    let: {<<: *a_file, name: *a_new_folder}
    calls:
      - {mv: {source: "{{ file }}", destination: "{{ name }}/{{ file }}"}, slip: true}
      - {mkdir: {dir_name: "{{ name }}"}}
      - {mv: {source: "{{ file }}", destination: "{{ name }}"}}
    ask:
      - Move {{ file }} into a new folder, {{ name }}.
      - "{{ file }} needs a folder of its own here. Call the folder {{ name }}, and move the file in."
      - I want {{ file }} to end up at {{ name }}/{{ file }} instead of here, but that folder doesn't exist yet.
      - Please create the subdirectory {{ quoted(name) }} and transfer {{ quoted(file) }} into it.
      - "{{ Who }} asked me to move {{ file }} to a folder named {{ name }}, which nobody has made so far. Can you sort that out from here?"
      - "{{ pick(reasons) }} Could you put {{ file }} away in a brand-new directory called {{ name }}, with no copy left behind?"
      - It would be neater if {{ file }} lived in a fresh subfolder, {{ name }}, rather than loose in here.
      - That job is over and paid for, so I'd like its paperwork out of my sight without actually throwing it away. Set up a folder here named {{ name }} and move {{ file }} into it.
      - Start a folder {{ name }} and shift {{ file }} there. {{ pick(reasons) }}
      - There's no {{ quoted(name) }} directory here at present, yet that is where {{ file }} has to be moved.
      - Would you relocate {{ file }} to a new subfolder of this one? The subfolder's name should be {{ name }}.
      - Box up {{ file }} by moving it into a directory that you create here under the name {{ name }}.
    reply:
      - I created the folder {{ name }} and moved {{ file }} into it.
      - "{{ file }} is now in the new folder {{ name }}."
      - The new directory {{ name }} holds {{ file }}, which is no longer at this level.
    remember: *made_folder
  - name: copy_and_rename_below
    level: 3
    skills: unstated_step
    alone: true
    let:
      <<: *a_copy
      entered: "{{ memory.get('fs_entered', []) }}"
      sub: "{{ pick(here | select('in', folders) | reject('in', entered)) }}"
    calls:
      - {cp: {source: "{{ file }}", destination: "{{ sub }}/{{ name }}"}, slip: true}
      - {cp: {source: "{{ file }}", destination: "{{ sub }}"}}
      - {cd: {folder: "{{ sub }}"}}
      - {mv: {source: "{{ file }}", destination: "{{ name }}"}}
    ask:
      - Copy {{ file }} to {{ sub }}/{{ name }}, and finish in that folder.
      - Put a copy of {{ file }} in the {{ sub }} folder, rename the copy to {{ name }}, and stay in there.
      - I need a duplicate of {{ file }} inside {{ quoted(sub) }}, going by {{ name }}. We'll carry on working in that folder.
      - Please copy {{ quoted(file) }} into the subdirectory {{ quoted(sub) }}, where it is to be named {{ quoted(name) }}. That subdirectory should then remain current.
      - "{{ Who }} wants {{ file }} in the {{ sub }} folder too, but under the name {{ name }}. Keep the original here, and leave us in that folder."
      - "{{ pick(reasons) }} Could you back up {{ file }} as {{ name }} in the directory {{ sub }}, and wait for me down there?"
      - By the end I'd like to be in the {{ sub }} subfolder, looking at a copy of this folder's {{ file }} that's called {{ name }}.
      - Having two files with the same name in different places has caught me out before, so let's avoid it this time. Copy {{ file }} into the {{ sub }} folder, change that copy's name to {{ name }}, and remain there.
      - Duplicate {{ file }} as ./{{ sub }}/{{ name }} and end up beside the duplicate. {{ pick(reasons) }}
      - The original {{ file }} stays here, while a copy named {{ name }} goes in the folder {{ sub }}. Make that folder our working directory.
      - Would you drop a copy of {{ file }} into {{ quoted(sub) }}, follow it in, and relabel it {{ name }}? Don't come back out.
      - The {{ sub }} directory needs its own copy of {{ file }}, with {{ name }} for a name, and I want us to stay in there afterwards.
    reply:
      - The copy of {{ file }} is in {{ sub }} under the name {{ name }}, and we are now in that folder.
      - I copied {{ file }} into {{ sub }}, moved there, and renamed the copy to {{ name }}.
      - We are in {{ sub }}, which now has {{ name }}, a copy of {{ file }}.
    remember: {<<: [*went_in, *saw]}

  # Deleting.
  - name: delete
    let: *a_file
    calls:
      - {rm: {file_name: "{{ pick(['./' ~ file, file.split('.')[0]]) }}"}, slip: true}
      - {rm: {file_name: "{{ file }}"}}
    only_way: true
    job: ["delete {{ file }}", remove a file]
    ask:
      - Delete {{ file }} from this folder.
      - I no longer need {{ file }}, so remove it for good.
      - Everything in {{ file }} has been dealt with, and it's only taking up space. Get rid of it.
      - Please remove the file {{ quoted(file) }} from the current directory. No backup is required.
      - "{{ Who }} has confirmed that we aren't obliged to keep {{ file }}, so it can be erased."
      - "{{ pick(reasons) }} Could you bin {{ file }} for me? I'm quite sure I won't miss it."
      - I'd be glad never to see {{ file }} again, so wipe it off the drive.
      - Twice this week I have opened {{ file }} by mistake and worked from it for an hour before noticing that it was last year's. Delete the wretched thing before it fools me again.
      - Throw out {{ file }}, please. {{ pick(reasons) }}
      - "{{ file }} was only ever a scratch file, and it has served its purpose. Would you delete it?"
      - Our retention period for {{ quoted(file) }} has run out, which means that it must be removed from this folder.
      - This directory would be better off without {{ file }}. Go ahead and trash it.
    reply:
      - I deleted {{ file }}.
      - "{{ file }} has been removed from this folder."
      - The file {{ file }} is gone.
    without:
      value: file
      ask:
        - Delete a file from this folder for me.
        - One of the files here is last year's and keeps fooling me. Get rid of it.
        - "{{ Who }} says there's a file here that we needn't keep, so erase it."
        - Could you bin the file that I replaced last week?
        - Please remove the obsolete document from the current directory.
        - My scratch file has served its purpose, so go ahead and trash it.
      question:
        - Which file should I delete?
        - What is the name of the file to remove?
        - I don't want to delete the wrong one. What is the file called?
      answer: *the_file_is
  - name: delete_folder
    when: empty in state._current_dir.contents
    calls:
      - {rmdir: {dir_name: "{{ empty }}/"}, slip: true}
      - {rmdir: {dir_name: "{{ empty }}"}}
    ask:
      - Remove the empty folder {{ empty }}.
      - The directory {{ quoted(empty) }} has nothing in it, so get rid of it.
      - I made a folder called {{ empty }} ages ago and never put a thing in it. Could you delete it?
      - Please remove the unused, empty subdirectory {{ quoted(empty) }} from the current directory.
      - "{{ Who }} keeps clicking on the {{ empty }} folder and finding it bare. Take it away, to spare us the confusion."
      - "{{ pick(reasons) }} Is there any point in an empty directory like {{ quoted(empty) }}? I don't think so, so delete it."
      - I'd like the vacant {{ empty }} folder gone from here.
      - We cleared the last things out of the folder named {{ empty }} before the summer, and the empty shell has been sitting there ever since, looking important. It's time that it was removed.
      - Drop the empty {{ empty }}/ directory. {{ pick(reasons) }}
      - As part of my spring cleaning, the folder {{ empty }}, which holds nothing, has to go.
      - Would you tidy away the {{ empty }} subfolder by deleting it? There are no files inside. {{ pick(reasons) }}
      - Nobody ever used the directory {{ quoted(empty) }}, and it's still empty, so erase it from this folder.
    reply:
      - I removed the empty folder {{ empty }}.
      - The {{ empty }} directory is gone.
      - "{{ empty }} has been deleted from this folder."
  - name: delete_full_folder
    level: 2
    let: *a_leaf
    calls:
      - {rmdir: {dir_name: "{{ sub }}"}, slip: true}
      - {rm: {file_name: "{{ sub }}"}}
    only_way: true
    job: ["delete {{ sub }} with the files in it", remove a folder that still has files in it]
    ask:
      - Delete the folder {{ sub }}, contents and all.
      - The {{ sub }} directory still has files in it, but I don't want any of them. Remove the whole thing.
      - Could you wipe out the subfolder {{ quoted(sub) }} together with everything that it holds?
      - Please remove the directory {{ quoted(sub) }} in its entirety, including the files within it.
      - "{{ Who }} has taken copies of all that's in the {{ sub }} folder, so ours can be deleted, files included."
      - "{{ pick(reasons) }} I know the folder {{ sub }} isn't empty, and I want it erased regardless."
      - I'd like to be rid of the {{ sub }} directory and whatever is inside, with no backup.
      - That side of the business closed down over a year ago, and nobody has asked about its paperwork since. Delete the folder called {{ sub }} along with every file in it, as I'm certain we won't need them.
      - Trash {{ sub }}/ and its files. {{ pick(reasons) }}
      - Nothing in the {{ sub }} subfolder is worth saving, so the folder and its contents can both go.
      - Would you get rid of the entire {{ sub }} folder in one go? I do mean the documents in it as well.
      - We need the space, so scrap the directory {{ quoted(sub) }}, lock, stock and barrel.
    reply:
      - I deleted the folder {{ sub }} and everything in it.
      - "{{ sub }} is gone, along with its files."
      - The {{ sub }} directory and its contents have been removed.

  # Conditions.
  - name: delete_if_short
    level: 3
    skills: condition
    let:
      <<: *a_file
      unit: "{{ pick(['lines', 'words']) }}"
      limit: "{{ between(5, 8) if unit == 'lines' else between(11, 20) }}"
      name: "{{ pick(['long', 'keep', 'full']) }}{{ sep }}{{ pick(spare) }}.{{ file.split('.')[1] }}"
    calls:
      - {wc: {file_name: "{{ file }}", mode: "{{ unit[0] }}"}, look: true, as: counted}
      - {rm: {file_name: "{{ file }}"}, when: counted.count < limit}
      - {mv: {source: "{{ file }}", destination: "{{ name }}"}, when: counted.count >= limit}
    ask:
      - If {{ file }} has fewer than {{ limit }} {{ unit }}, delete it. Otherwise rename it to {{ name }}.
      - Count the {{ unit }} in {{ file }}. With {{ limit }} or more it gets renamed {{ name }}, and with fewer it gets deleted.
      - "{{ file }} is only worth keeping if it runs to at least {{ limit }} {{ unit }}. If so, rename it {{ name }}, and if not, bin it."
      - Please remove {{ quoted(file) }} should it contain fewer than {{ limit }} {{ unit }}, and in any other case rename it to {{ quoted(name) }}.
      - "{{ Who }} has a rule that anything under {{ limit }} {{ unit }} gets thrown out. Apply it to {{ file }}, and if the file survives, change its name to {{ name }}."
      - "{{ pick(reasons) }} Does {{ file }} reach {{ limit }} {{ unit }}? Rename it to {{ name }} if it does, and erase it if it doesn't."
      - Could you rename {{ file }} to {{ name }}, unless it has fewer than {{ limit }} {{ unit }}, in which case I want it deleted?
      - I started a lot of lists this year and abandoned most of them after a minute or two. Check whether {{ file }} is one of those, meaning under {{ limit }} {{ unit }}, and delete it if so. If it isn't, its name should become {{ name }}.
      - Under {{ limit }} {{ unit }}, {{ file }} is to be deleted; otherwise it's renamed {{ name }}. {{ pick(reasons) }}
      - The fate of {{ file }} depends on its length. Fewer than {{ limit }} {{ unit }} means removal, while anything else means the new name {{ name }}.
      - I can't recall how much is in {{ file }}. Trash it if it falls short of {{ limit }} {{ unit }}, or else relabel it {{ name }}.
      - Measure {{ file }} in {{ unit }}, and keep it under the new name {{ name }} provided that there are at least {{ limit }}. Failing that, get rid of it.
    reply:
      - "{{ file }} had {{ counted.count }} {{ unit }}, so I {{ 'deleted it' if counted.count < limit else 'renamed it to ' ~ name }}."
      - I counted {{ counted.count }} {{ unit }}, which is {{ 'fewer than' if counted.count < limit else 'at least' }} {{ limit }}. {{ file }} is {{ 'now deleted' if counted.count < limit else 'now called ' ~ name }}.
      - With {{ counted.count }} {{ unit }}, {{ file }} {{ 'fell short and has been removed' if counted.count < limit else 'was long enough and has become ' ~ name }}.
  - name: move_if_found
    level: 3
    skills: condition
    let:
      <<: *a_file_and_folder
      word: "{{ pick(marks) }}"
    calls:
      - {grep: {file_name: "{{ file }}", pattern: "{{ word }}"}, look: true, as: found}
      - {mv: {source: "{{ file }}", destination: "{{ sub }}/"}, slip: true, when: found.matching_lines}
      - {mv: {source: "{{ file }}", destination: "{{ sub }}"}, when: found.matching_lines}
      - {rm: {file_name: "{{ file }}"}, when: not found.matching_lines}
    ask:
      - If {{ file }} mentions {{ quoted(word) }}, move it into the {{ sub }} folder. If not, delete it.
      - Search {{ file }} for {{ quoted(word) }}. Any match means that it moves to the folder {{ sub }}, and no match means that it gets erased.
      - I only need {{ file }} if something in it is marked {{ quoted(word) }}. In that case move it to the {{ sub }} subfolder, and otherwise bin it.
      - Please transfer {{ quoted(file) }} to the subdirectory {{ quoted(sub) }} if it contains the text {{ quoted(word) }}, and remove it if it does not.
      - "{{ Who }} wants lists with {{ quoted(word) }} in them moved to the {{ sub }} folder and the others deleted. Deal with {{ file }} accordingly, and only that one."
      - "{{ pick(reasons) }} Does the word {{ quoted(word) }} appear in {{ file }}? If it does, shift the file into {{ sub }}/, and if it doesn't, trash the file."
      - Could you delete {{ file }}, unless it has a line with {{ quoted(word) }}, in which case it should be moved to the folder {{ sub }}?
      - I'm nervous about throwing away anything that we might still have to chase up. Look in {{ file }} for {{ quoted(word) }}, and move the file into the {{ sub }} directory if you find it. If there's no trace, the file can be deleted.
      - With {{ quoted(word) }} in it, {{ file }} moves to {{ sub }}/; without, it's deleted. {{ pick(reasons) }}
      - What happens to {{ file }} depends on whether it says {{ quoted(word) }} anywhere. Move it to the {{ sub }} folder if so, or else get rid of it.
      - I'd like {{ file }} moved into the directory {{ sub }}, provided that {{ quoted(word) }} occurs in it. Failing that, it should be removed.
      - Check {{ file }} for lines containing {{ quoted(word) }}. Erase the file when there are none, but tuck it away in the {{ sub }} folder when there are some.
    reply:
      - "{% if found.matching_lines %}{{ file }} has the line {{ quoted(found.matching_lines[0]) }}, so I moved it into {{ sub }}.{% else %}{{ file }} had no line with {{ quoted(word) }}, so I deleted it.{% endif %}"
      - "{% if found.matching_lines %}I found {{ quoted(word) }} in {{ file }}, which is now in the {{ sub }} folder.{% else %}I found no {{ quoted(word) }} in {{ file }}, and the file is now deleted.{% endif %}"
      - "{{ quoted(word) }} {{ 'does appear' if found.matching_lines else 'did not appear' }} in {{ file }}, so the file has been {{ 'moved to ' ~ sub if found.matching_lines else 'removed' }}."
    remember: *saw
  - name: drop_duplicate
    level: 3
    skills: condition
    when: *twins_here
    let: {one: "{{ twins[0] }}", other: "{{ twins[1] }}", name: "{{ stems[18] }}{{ sep }}{{ pick(['revised', 'edited', 'latest']) }}.txt"}
    calls:
      - {diff: {file_name1: "{{ one }}", file_name2: "{{ other }}"}, look: true, as: compared}
      - {rm: {file_name: "{{ other }}"}, when: not compared.diff_lines}
      - {mv: {source: "{{ other }}", destination: "{{ name }}"}, when: compared.diff_lines}
    ask:
      - Compare {{ one }} with {{ other }}. Delete the latter if they match, and otherwise rename it {{ name }}.
      - If {{ other }} is just a duplicate of {{ one }}, remove the duplicate. If it differs at all, rename it to {{ name }}.
      - I don't know whether {{ one }} and {{ other }} say the same thing. If they do, bin {{ other }}, and if not, change its name to {{ name }}.
      - Please compare {{ quoted(one) }} and {{ quoted(other) }}. The second is to be deleted if identical, or renamed {{ quoted(name) }} if different.
      - "{{ Who }} may or may not have changed anything between {{ one }} and {{ other }}. With changes, {{ other }} should be renamed {{ name }}; without, it should be erased."
      - "{{ pick(reasons) }} Is there any difference between {{ one }} and {{ other }}? Rename {{ other }} to {{ name }} if there is, and delete it if there isn't."
      - Could you get rid of {{ other }}, unless it differs from {{ one }}, in which case I'd like it kept under the name {{ name }}?
      - I hate keeping two of everything, but I hate losing someone's corrections even more. Run a comparison of {{ one }} and {{ other }}, and delete {{ other }} only if no line differs. Should one differ, rename that file {{ name }}.
      - Diff {{ one }} and {{ other }}, then delete {{ other }} if they're equal, or else rename it {{ name }}. {{ pick(reasons) }}
      - "{{ one }} stays whatever happens. As for {{ other }}, trash it if it's the same as that one, and relabel it {{ name }} if it's not."
      - I'd like {{ other }} renamed to {{ name }}, provided that it really is different from {{ one }}. An exact twin can simply be removed.
      - Check {{ one }} against {{ other }} line by line. A mismatch means {{ other }} gets the name {{ name }}, and a perfect match means it gets deleted.
    reply:
      - "{% if compared.diff_lines %}The two files differ, so I renamed {{ other }} to {{ name }}.{% else %}The two files matched, so I deleted {{ other }}.{% endif %}"
      - "{% if compared.diff_lines %}{{ other }} differs from {{ one }} in one line, and is now called {{ name }}.{% else %}{{ other }} was the same as {{ one }}, and is now removed.{% endif %}"
      - The comparison showed {{ 'a difference' if compared.diff_lines else 'no difference' }}, so {{ other }} has been {{ 'renamed to ' ~ name if compared.diff_lines else 'deleted' }}.
    remember: *compared

  # Several independent things.
  - name: two_counts
    level: 2
    let:
      <<: *a_file
      other: "{{ pick(present | reject('in', seen + [file])) }}"
      unit: *a_unit
    calls:
      - {wc: {file_name: "{{ file }}", mode: "{{ unit[0] }}"}, as: first}
      - {wc: {file_name: "{{ other }}", mode: "{{ unit[0] }}"}, as: second, beside: true}
    ask:
      - Count the {{ unit }} in {{ file }} and in {{ other }}.
      - How many {{ unit }} does {{ file }} have, and how many does {{ other }} have? I need exact counts.
      - I'm wondering how {{ file }} and {{ other }} compare in length. Get me the number of {{ unit }} in each.
      - Please report separate counts of the {{ unit }} in the files {{ quoted(file) }} and {{ quoted(other) }}.
      - "{{ Who }} and I have a bet on whether {{ file }} or {{ other }} has more {{ unit }}. Run a count on both."
      - "{{ pick(reasons) }} Could you measure both {{ file }} and {{ other }} in {{ unit }}, giving me a figure for each one?"
      - My index has two gaps left, which are the number of {{ unit }} in {{ file }} and the same for {{ other }}.
      - The print shop wants to know how big each job is before it will give me a price, and apparently it goes by {{ unit }}. I'm sending {{ file }} and {{ other }}, so count them for each file.
      - Tally the {{ unit }} of {{ file }} and {{ other }} separately. {{ pick(reasons) }}
      - It would help me share out the proofreading if I knew how many {{ unit }} are in {{ file }} and how many in {{ other }}.
      - Two files here, {{ file }} and {{ other }}, need their {{ unit }} counted. There's no need to add the results together.
      - Would you run the counter over {{ file }} as well as {{ other }}, and tell me how many {{ unit }} each one comes to?
    reply:
      - "{{ file }} has {{ first.count }} {{ unit }}, and {{ other }} has {{ second.count }}."
      - I counted {{ first.count }} {{ unit }} in {{ file }} and {{ second.count }} in {{ other }}.
      - The counts of {{ unit }} are {{ first.count }} for {{ file }} and {{ second.count }} for {{ other }}.
    remember:
      fs_seen: "{{ seen + [file, other] }}"
      fact: {what: "the number of {{ unit }} that you counted in {{ other }}", value: "{{ second.count }}"}
  - name: three_chores
    level: 2
    let: {<<: *a_file, folder: *a_new_folder, name: *a_new_file}
    calls:
      - {mkdir: {dir_name: "{{ folder }}"}}
      - {touch: {file_name: "{{ name }}"}, beside: true}
      - {rm: {file_name: "{{ file }}"}, beside: true}
    ask:
      - In this folder, make a directory {{ folder }}, create an empty {{ name }}, and delete {{ file }}.
      - "I have a few chores, all in the current directory: add a folder named {{ folder }}, add a blank file named {{ name }}, and remove {{ file }}."
      - This folder should gain a subfolder {{ folder }} and, beside it, an empty file {{ name }}. It should lose {{ file }} for good.
      - Please create the directory {{ quoted(folder) }} and the empty file {{ quoted(name) }}, both at this level, and delete {{ quoted(file) }}.
      - "{{ Who }} left me a list for this directory. It asks for a new folder {{ folder }}, a blank {{ name }} alongside it, and the deletion of {{ file }}."
      - "{{ pick(reasons) }} Could you set up a folder called {{ folder }} here, start an empty {{ name }} here too, and bin {{ file }}?"
      - I'd like a new {{ folder }} directory and a blank {{ name }} side by side in this folder, and I'd like {{ file }} erased.
      - A new season starts on Monday and I want this directory ready for it. That means a fresh folder named {{ folder }}, an empty file named {{ name }} outside that folder, and getting rid of {{ file }}, which is finished with.
      - Right here, add folder {{ folder }}, add empty file {{ name }}, and trash {{ file }}. {{ pick(reasons) }}
      - What's missing at this level is a directory {{ folder }} and an empty file {{ name }}, and what's surplus is {{ file }}. Create the first two and delete the last.
      - Would you do some housekeeping where we are? Make the subfolder {{ folder }}, put a blank {{ name }} beside it, and throw out {{ file }}.
      - Without leaving this directory, create a folder {{ quoted(folder) }} and a contentless file {{ quoted(name) }} in it, side by side, and wipe {{ quoted(file) }} off the drive.
    reply:
      - I created the folder {{ folder }} and the empty file {{ name }}, and deleted {{ file }}.
      - "{{ folder }} and {{ name }} now exist here, and {{ file }} is gone."
      - This directory has a new folder {{ folder }} and a blank {{ name }}, and no longer has {{ file }}.
    remember:
      fs_folders: "{{ memory.get('fs_folders', []) + [folder] }}"
      fs_blank: *one_more_blank

  # Refusals that nothing can mend.
  - name: read_missing
    refused: true
    when: &not_listed "'fs_listed' not in memory"
    let: {name: "{{ pick(spare) }}{{ sep }}{{ pick(['agenda', 'invoice', 'contract', 'timetable', 'letter']) }}.{{ pick(endings) }}"}
    calls: {cat: {file_name: "{{ name }}"}}
    or: [{ls: {}}, {find: {name: "{{ name }}"}}]
    ask:
      - Show me {{ name }} from this folder.
      - What does {{ name }} say? It should be right here in the current directory, and nowhere else.
      - "{{ Who }} promised to leave {{ name }} in this very folder. Read it out to me."
      - Please display the complete contents of {{ quoted(name) }} in the working directory.
      - I'm fairly sure I saved {{ name }} here last night. Could you open it and show me the text?
      - "{{ pick(reasons) }} Before I ring them back, I'd like to have the whole of {{ name }}, from this directory, in front of me."
      - Pull up this folder's {{ name }} so I can skim it.
      - My laptop died halfway through the train journey, just as I was saving {{ name }} into this folder, and I've been fretting about it ever since. Open the file and let me see what's in it.
      - There's supposed to be a file here named {{ name }}. Print it in full. {{ pick(reasons) }}
      - Would you read me {{ quoted(name) }}, word for word? Only the one in this folder is of interest.
      - I need to proofread {{ name }}, which I was told is in the directory we're in, so put its text on the screen.
      - Let me see what's written in {{ name }}, here in the present folder.
    reply:
      - I couldn't open {{ name }}, because there is no such file in this folder.
      - There is no {{ name }} in the current directory, so I have no text to show.
      - Reading {{ name }} failed, as this folder has no file of that name.
  - name: enter_missing
    refused: true
    alone: true
    when: *not_listed
    calls: {cd: {folder: "{{ absent }}"}}
    or: [{ls: {}}, {find: {name: "{{ absent }}"}}]
    ask:
      - Go into the subfolder {{ quoted(absent) }}.
      - Switch to the {{ absent }} folder, which should be directly inside this one.
      - "{{ Who }} says there's a folder here called {{ absent }}. Take us into it, but don't create anything."
      - Please change the current directory to its subdirectory {{ quoted(absent) }}.
      - I believe I made a directory called {{ absent }} right here last month. Could you step into it?
      - "{{ pick(reasons) }} I'd like to work inside this folder's {{ absent }} subfolder for a while."
      - Hop down into {{ quoted(absent) }}, just below here.
      - On my old computer I always kept a folder named {{ absent }} at exactly this spot, and I'm assuming that it came across with everything else. Move into it so that I can pick up where I left off.
      - Make the folder {{ absent }}, one level down, our working directory. {{ pick(reasons) }}
      - The things I need ought to be in {{ quoted(absent) }}, a folder within the current one, so head in there.
      - Would you navigate to the {{ absent }} directory that's meant to be in here, and wait there?
      - According to my notes, this directory has a subfolder {{ quoted(absent) }}. Let's go there.
    reply:
      - I couldn't go into {{ absent }}, because there is no such folder here.
      - This directory has no folder called {{ absent }}, so we are still where we were.
      - Changing to {{ absent }} failed, as it doesn't exist in the current folder.
  - name: remove_not_empty
    refused: true
    # A model that has been inside, or has put something there, knows the answer.
    when: "not memory.get('fs_seen') and 'fs_entered' not in memory"
    let: *a_subfolder
    calls: {rmdir: {dir_name: "{{ sub }}"}}
    or: {find: {path: "{{ sub }}"}}
    ask:
      - Remove the folder {{ sub }}, but only if it's empty.
      - I think the {{ sub }} directory is empty now, so remove it. No file may be lost, though.
      - Try the safe kind of folder removal on {{ quoted(sub) }}, the kind that won't work if anything is inside.
      - Please remove the subdirectory {{ quoted(sub) }}, which I understand to be empty. Under no circumstances delete or move any files.
      - "{{ Who }} claims to have cleared out the {{ sub }} folder. Take the empty folder away, and leave it be if that's not so."
      - "{{ pick(reasons) }} Could you get rid of the supposedly empty directory {{ sub }}, without touching any files?"
      - I'd like the {{ sub }} folder gone, as long as there's nothing left in it.
      - I spent most of yesterday evening emptying folders, and I'm nearly sure that the one called {{ sub }} was among them. Remove it as an empty directory, and if that doesn't work, just tell me and don't force it.
      - Run rmdir on {{ quoted(sub) }}, and nothing stronger. {{ pick(reasons) }}
      - The folder {{ sub }} should be a hollow shell by now. Delete it, provided that no contents go with it.
      - Would you tidy away the {{ sub }} subfolder? I believe it's empty, and if I'm wrong, it has to stay as it is.
      - Drop the directory {{ quoted(sub) }} on the strict condition that it holds nothing.
    reply:
      - I couldn't remove {{ sub }}, because it is not empty. Nothing was deleted.
      - The folder {{ sub }} still has things in it, so the removal failed and it is unchanged.
      - Removing {{ sub }} was refused, as the directory isn't empty.
