// A twin beside its original, with the words that changed marked.

const TWIN_CHANGES = {
  values: "has other values than",
  names: "has other names for the tools than",
  crowd: "offers more tools than",
  flaky: "has tools that fail at their first call, unlike",
};

function callText(call) {
  if (typeof call === "string") return call;
  return `${call[0]}(${call[1].map(([key, value]) => `${key}=${value}`).join(", ")})`;
}

/** One turn of one side: what was asked, what was expected, and what the model did. */
function twinSide(title, entry, turn, words) {
  const asked = entry.turns[turn].messages.filter(([role]) => role === "user").map(([, text]) => h("div.said", text));
  const expected = (entry.expected?.[turn] ?? []).map((each) => h("code.call", callText(each)));
  const steps = entry.replies[turn] ?? [];
  const calls = steps.flatMap((step) =>
    (step.calls ?? []).flatMap((each, index) => [
      h("code.call", clipped(callText(each), 600)),
      step.failed?.includes(index) && h("code.result", clipped(step.results[index], 300)),
    ]),
  );
  const said = steps.at(-1)?.text && h("div.said", clipped(steps.at(-1).text, 300));
  for (const node of words.length ? [...asked, ...expected] : []) markSpans(node, wordSpans(words), "changed");
  return sideNode(
    title,
    entry.status,
    asked,
    h("h4", "Expected"),
    expected.length ? expected : h("code.call", "no call"),
    h("h4", "Model"),
    calls.length ? calls : said || h("p.said.muted", "(no call)"),
  );
}

async function twinNode(entry, own) {
  const { kind, original: id, changes = [] } = entry.twin;
  const row = (await allRows()).find((each) => each.id === id);
  const added = changes.filter(([old]) => !old).map(([, name]) => name);
  const name = row ? h("a", { href: link({ entry: id }) }, id) : `${id}, which is not in this run`;
  const intro = h("p.parted", `This twin ${TWIN_CHANGES[kind]} `, name, ".");
  if (!row) return intro;
  const { trials, ...stored } = await record("entries", row.number);
  // The original's trial is one that shows the difference.
  const shown = tellingTrial(row, trials, { worse: "passed", better: "failed" }[own.twin]);
  const sides = [["Original", { ...stored, ...trials[shown] }], ["Twin", entry]];
  const tallies = own.trials && h("p.parted", `It ${rowOutcome(own)}, and its original ${rowOutcome(row)}.`);
  const replaced = changes.filter(([old]) => old);
  const turns = entry.turns.map((_, turn) =>
    h("div.sides.turn", sides.map(([title, each], side) => twinSide(title, each, turn, replaced.map((pair) => pair[side])))),
  );
  const listed = replaced.map(([old, now], index) => [index > 0 && ", ", h("code", clipped(old, 80), " → ", h("mark", clipped(now, 80)))]);
  return h(
    "section.twin",
    intro,
    tallies,
    replaced.length > 0 && fold(".part", counted(replaced.length, "change"), () => h("p.said", listed)),
    added.length > 0 && fold(".part", counted(added.length, "added tool"), () => h("p.said", h("code", added.join(", ")))),
    turns,
    h("h4", "The twin in full"),
  );
}

/** On an original's page. */
async function twinLinks(id) {
  const twins = (await allRows()).filter((row) => row.original === id);
  const pill = (row) => h("a.pill", { href: link({ entry: row.id }), "data-status": row.status }, row.category);
  return twins.length > 0 && h("nav.trials", { "aria-label": "Twins" }, twins.map(pill));
}
