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
new_tool:
  - I have added a tool for that. Please go ahead.
  - You should be able to do it now.
  - There is a new tool for it, so please try again.
  - That is available now. Do it as I asked.
