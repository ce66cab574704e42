people: [Amara, Bruno, Chiara, Dmitri, Esi, Farid, Greta, Hiro, Ines, Jonas, Kavya, Lorcan, Mirela, Nuno, Odile, Pavel, Rania, Soren, Talia, Umut, Vesna, Wanjiru, Yusuf, Zofia]
surnames: [Abara, Brandt, Castell, Dalby, Ekström, Ferro, Galvin, Haldane, Ishikawa, Jelen, Kovac, Lindqvist, Moreau, Nakata, Okafor, Pereira]
topics: [harvest, kiln, ferry, choir, orchard, bakery, lantern, canal, quarry, loom, apiary, regatta, foundry, vineyard, observatory, dairy]
kinds: [notes, plan, ledger, rota, summary, checklist, minutes, estimate]
things: [the spare keys, the new roster, the loading bay, the winter stock, the seed order, the cold room, the side gate, the float, the paint samples, the guest list, the night shift, the van]
states: [will be ready on Monday, may need a second look, got sorted at last, must wait a week, came in under budget, can go upstairs, should be on the agenda, got signed off today]
faults: [Label printer jams, Badge reader is slow, Projector shows no picture, Shared drive is full, Phone line drops calls, Scanner skips pages, Calendar is out of sync, Door alarm keeps beeping, Invoices print twice, Backup ran too long]
fixes: [Replaced the cable, Cleared the old files, Updated the firmware, Restarted the service, Swapped in a spare unit, Changed the default setting]
streets: [Alder Row, Cooper Street, Wharf Lane, Juniper Close, Tannery Road, Signal Hill]
towns: ["Bend, Oregon", "Ames, Iowa", "Taos, New Mexico", "Keene, New Hampshire", "Butte, Montana"]

# The generator's own phrases. Each is a template, and a whole sentence or its beginning.
system:
  - You are a helpful assistant. Use your tools to do what the user asks.
  - Act for the user with the tools that you have. If something is missing, say so.
  - You help with everyday errands. Keep your answers short and factual.
  - Work through each request with the available functions, and report what happened.
  - You are an office assistant. Never make up a value that you were not given.
  - Be brief and polite. Change only what the user asks you to change.
opening:
  - "Hi, I'm covering for {{ pick(words.people) }} {{ pick(words.surnames) }} at the {{ pick(words.topics) }} this week."
  - "Morning! It has been a long week at the {{ pick(words.topics) }}, and Ms {{ pick(words.surnames) }} keeps asking about {{ pick(words.things) }}."
  - "I've only got a few minutes before I meet Mr {{ pick(words.surnames) }} about {{ pick(words.things) }} at the {{ pick(words.topics) }}."
  - "Hello. Now that {{ pick(words.things) }} at the {{ pick(words.topics) }} is Mrs {{ pick(words.surnames) }}'s problem, I can get to my own list."
  - "Hey, I just got back from seeing the {{ pick(words.surnames) }} family's {{ pick(words.topics) }} on {{ pick(words.streets) }}, and I'm behind on everything."
  - "Good afternoon. Dr {{ pick(words.surnames) }} from the {{ pick(words.topics) }} on {{ pick(words.streets) }} said you were good at this sort of thing."
  - "Sorry to bother you, I'm typing this in the queue at the {{ pick(words.surnames) }} {{ pick(words.topics) }} on {{ pick(words.streets) }}."
  - "I'm trying to clear my plate before the {{ pick(words.topics) }} committee starts arguing with {{ pick(words.people) }} about {{ pick(words.things) }}."
  - "Evening. {{ pick(words.people) }} {{ pick(words.surnames) }} usually handles this, but is busy with {{ pick(words.things) }} today."
  - "Right, coffee in hand and {{ pick(words.things) }} finally off my mind, no thanks to the {{ pick(words.topics) }} people on {{ pick(words.streets) }}."
going_on:
  - Thanks.
  - Great, that helps.
  - Okay, moving on.
  - Understood.
  - Right, next item on my list.
  - Good to know.
  - Something else just occurred to me.
  - Before I forget, there's another matter.
  - Cheers for the quick answer.
  - All right then.
  - Fine by me.
  - Got it, thank you.
  - We're nearly through.
  - Bear with me a little longer.
closing:
  - Thanks!
  - Thank you in advance.
  - I'd really appreciate it.
  - No need to check back with me first.
  - It's fairly urgent.
  - That would save me a lot of bother.
  - Let me know how it goes.
  - Sooner is better than later.
  - Much obliged.
  - I'd do it myself, but my hands are full.
  - Keep the answer short, please.
  - Hopefully that isn't too much trouble.
also:
  - ""
  - And another thing.
  - "Separately:"
  - "While you're at it:"
  - I have another request, too.
  - "On top of that:"
  - "Unrelated, but:"
  - Oh, and one more.
  - "At the same time:"
then:
  - "After that:"
  - "Once that's taken care of:"
  - "Next:"
  - "When you have done that:"
  - Then there is a further step.
  - "Afterwards:"
  - "And then:"
  - The next bit comes after that.
new_tool:
  - I have added a tool for that. Please go ahead.
  - You should be able to do it now.
  - There is a new tool for it, so please try again.
  - That is available now. Do it as I asked.
  - I've given you some more functions to work with. How about now?
  - Your tools have just been updated, so have another go.
  - Try once more. The missing function has been switched on.
  - Oops, I had forgotten to enable that one. It's there now.
  - More functions are available to you now. Does one of them help?
  - My fault, the tool was not connected. Carry on with what I wanted.
no_tool:
  - "I can't {{ job }}, because none of my tools does that."
  - "I have no function that would let me {{ job }}, so nothing has changed."
  - "Unfortunately I'm not able to {{ job }} with the tools I have at the moment."
  - "To {{ job }}, I would need a tool that I haven't been given."
  - "Sorry, there is no way for me to {{ job }} with my current functions."
  - "I looked through my tools, and none of them can {{ job }}."
  - "I can {{ job }} once I get a function for it, but right now I have none."
  - "My tools don't include one to {{ job }}, so I have left things as they are."
# For a task that has no words of its own.
no_value:
  - "Which {{ name }} should I use?"
  - "I need the {{ name }} for that. What is it?"
  - "Could you tell me the {{ name }}?"
result:
  - "I went ahead to {{ job }}, and it returned {{ result }}."
  - "My attempt to {{ job }} gave {{ result }}."
nothing_back:
  - "I was able to {{ job }}, with no error."
