// One entry: its verdict, the differences, the conversation, the functions, and how to rerun it.

const VALUE_CHARACTERS = 400;

function statusPill(status) {
  return h("span.pill", { "data-status": status }, status);
}

function changePill({ change }) {
  return change && h("span.change.sure", { "data-status": change === "lost" ? "failed" : "passed" }, change);
}

function disputedPill({ disputed }) {
  return disputed && h("span.change.disputed", { title: "The benchmark itself may be at fault here" }, "disputed");
}

function passesPill({ passes = 0, trials }) {
  return trials && h("span.change", { title: `Passed ${passes} of ${trials} trials` }, `${passes}/${trials}`);
}

/** Two long values show the stretch where they first differ, and the rest on a click. */
function differenceNode([where, expected, actual]) {
  const cells = [h("code"), h("code")];
  const show = (...texts) => markDifference(...texts).forEach((nodes, side) => fill(cells[side], nodes));
  const expand = ({ target }) => {
    show(expected, actual);
    node.focus({ preventScroll: true });
    target.remove();
  };
  const longest = Math.max(expected.length, actual.length);
  const long = longest > VALUE_CHARACTERS + 100;
  const more = h("button.more", { type: "button", onclick: expand }, `Show all ${commas(longest)} characters`);
  const node = h(
    "dl.difference.clipped",
    { tabindex: -1 },
    h("dt.where", h("code", where), long && more),
    [h("dt", "expected"), h("dd", cells[0])],
    [h("dt", "actual"), h("dd", cells[1])],
  );
  show(...(long ? excerpts(expected, actual, VALUE_CHARACTERS) : [expected, actual]));
  return node;
}

/** Moves the entry's own pane. In a narrow window there is none, and the window moves. */
function jumpButton(label, selector) {
  const onclick = ({ target }) => {
    const pane = target.closest(".detail");
    const place = pane.querySelector(selector);
    // The turn's question and headings stay at the top, and must not cover the place.
    const head = place.matches(".turn") ? null : place.closest(".turn")?.querySelector(".turn-head");
    const distance = place.getBoundingClientRect().top - (head?.offsetHeight ?? 0) - 12;
    if (getComputedStyle(pane).overflowY === "auto") pane.scrollTop += distance - pane.getBoundingClientRect().top;
    else scrollBy(0, distance);
    place.tabIndex = -1;
    place.focus({ preventScroll: true });
  };
  return h("button.jump", { type: "button", onclick }, `${label} ↓`);
}

function verdictNode(entry) {
  const { blame, turn, turns } = entry;
  const pointed = blame && (blame.missing || blame.unread || blame.call !== null);
  const echoes = blame?.text.toLowerCase().includes((entry.message ?? "").toLowerCase().replace(/\.$/, ""));
  return h(
    "div.verdict",
    { "data-status": entry.status },
    h(
      "h3",
      entry.reason,
      turn && turns.length > 1 && jumpButton(`in turn ${turn} of ${turns.length}`, ".culprit"),
      entry.kind !== entry.reason && h("code.muted", entry.kind),
    ),
    !(pointed && echoes) && h("p.said", clipped(entry.message ?? "")),
    pointed && h("p.said.why", blame.text, entry.interactive && [" ", jumpButton("Show the call", ".blamed")]),
    entry.differences?.map(differenceNode),
  );
}

/** What differs at the marked place, as the end of a sentence. */
function partingText(entry) {
  const { turn, kind, old, now } = entry.parting;
  const name = (turns, place) => place && turns[turn][place[0]].calls?.[place[1]]?.[0];
  const [before, after] = [name(entry.before, old), name(entry.replies, now)].map((each) => each && clipped(each, 80));
  if (kind === "words") return ["the calls are the same, and the replies differ"];
  if (kind === "order") return ["the same calls come in another order"];
  if (!after) return ["the baseline made a call of ", before, " that this run lacks"];
  if (!before) return ["this run made a call of ", after, " that the baseline lacks"];
  return kind === "result" ? ["the same call of ", after, " has another result"] : ["the call of ", after, " differs"];
}

/** Says how the entry went in the baseline, and leads to the difference that explains the change. */
function baselineNode(entry, row) {
  const repeated = row.trials || entry.was[1] > 1;
  const now = repeated ? `${rowOutcome(row)} in this run, and ` : "";
  const went = `This entry ${now}${outcomeText(...entry.was)} in the baseline`;
  if (!entry.before) {
    return h("p.notice", `${went}, whose replies are not at hand. Give --bfcl-baseline a run folder to see them here.`);
  }
  if (!entry.parting) return h("p.parted", `${went}, whose replies shown here are the same.`);
  if (!entry.interactive) return repeated && h("p.parted", `${went}.`);
  const where = `${went}. In turn ${entry.parting.turn + 1}, `;
  return h("p.parted", where, partingText(entry), ". ", jumpButton("Show the difference", ".parting"));
}

function disputesNode(disputes) {
  const items = disputes.map(({ objection, labelled_by: by, version, source }) => {
    const where = source && [" (", h("a", { href: source, rel: "noreferrer" }, "source"), ")"];
    return h("li", `For BFCL ${version}: ${objection}. Labelled by ${by}`, where, ".");
  });
  const note = "Most objections to BFCL's entries are a model's labels. The score counts this entry as usual.";
  return h("div.notice.disputes", h("b", "Disputed"), h("ul", items), h("p.muted", note));
}

async function rerunNodes({ ids }, id) {
  const start = await record("rerun", 0);
  const inPython = ["This run had a model or cases from Python. Give the same ", h("code", "evaluate"), " call ", h("code", `ids=${JSON.stringify(id)}`), "."];
  const command = () => h("div.command", h("code", `${start} ${ids}`), h("button", { type: "button", "data-copy": "" }, "Copy"));
  return [h("h4", "Rerun this entry"), start ? command() : h("p", inPython)];
}

function trialsNode(trials, shown, state) {
  const links = trials.map(({ status, reason }, index) => {
    const href = link({ ...state, trial: index + 1 });
    const attributes = { href, "data-status": status, "aria-current": index === shown && "true", title: reason ?? status };
    return h("a.pill", attributes, `Trial ${index + 1}`);
  });
  return h("nav.trials", { "aria-label": "Trials" }, links);
}

function preludeNode(numbers) {
  const title = `${counted(numbers.length, "earlier conversation")} that filled the memory`;
  return fold(".part", title, async () =>
    (await records("preludes", numbers)).map((each) =>
      fold(".function", h("code", each.id), () => conversationNodes(each)),
    ),
  );
}

function usageNode(entry) {
  const steps = entry.replies.flat();
  const sum = (key) => steps.reduce((total, step) => total + (step[key] ?? 0), 0);
  const figures = [
    steps.length > 1 && counted(steps.length, "reply", "replies"),
    sum("seconds") && `${sum("seconds").toFixed(2)} s`,
    sum("tokensIn") && `${commas(sum("tokensIn"))} tokens in, ${commas(sum("tokensOut"))} out`,
  ];
  return figures.filter(Boolean).map((each) => ` · ${each}`);
}

function causesNode({ causes }) {
  const links = causes.map((cause, index) => [index > 0 && ", ", h("a", { href: link({ cause }) }, cause)]);
  return h("p.parted.muted", "Counted under the causes: ", links);
}

/** The trial that the entry's verdict is about, or for a gained entry one that shows the gain. */
function tellingTrial(row, trials, wanted = row.change === "gained" || row.twin === "better" ? "passed" : row.status) {
  return Math.max(trials.findIndex(({ status }) => status === wanted), 0);
}

/** `trial` counts from 1, as in the address. */
async function entryNodes(row, filters, trial) {
  const { trials, ...stored } = await record("entries", row.number);
  const shown = trials[trial - 1] ? trial - 1 : tellingTrial(row, trials);
  const entry = { ...stored, ...trials[shown] };
  const state = { ...filters, entry: row.id };
  const address = new URL(link({ ...state, trial: trials.length > 1 && shown + 1 }), location.href).href;
  return [
    h(
      "header",
      h("a.button.back", { href: link(filters) }, "← List"),
      statusPill(row.status),
      h("h2", row.id),
      disputedPill(row),
      passesPill(row),
      changePill(row),
      h("button", { type: "button", onclick: ({ target }) => copy(target, address) }, "Copy link"),
      h(
        "p.muted",
        h("a", { href: link({ category: row.category }) }, row.category),
        row.variant && [" · ", h("a", { href: link({ variant: row.variant }) }, row.variant.replaceAll("&", ", "))],
        entry.source && [" · ", h("code.source", entry.source)],
        usageNode(entry),
      ),
    ),
    trials.length > 1 && trialsNode(trials, shown, state),
    entry.status !== "passed" && verdictNode(entry),
    entry.disputes && disputesNode(entry.disputes),
    row.change && baselineNode(entry, row),
    row.causes && causesNode(row),
    entry.twin ? await twinNode(entry, row) : await twinLinks(row.id),
    entry.prelude && preludeNode(entry.prelude),
    await conversationNodes(entry),
    functionsNode(entry),
    await rerunNodes(entry, row.id),
  ];
}
