// An entry's turns: what was asked, the replies, the baseline's beside them, and what was expected.

const COMPARED = ["Baseline", "This run"];
// A turn's question stays in view, so it must leave room for the calls.
const STICKY_CHARACTERS = 250;

/** "passed" or "failed", or how often it passed where there were several trials. */
function outcomeText(passes, trials) {
  if (trials > 1) return `passed ${passes} of ${trials} trials`;
  return passes ? "passed" : "failed";
}

function rowOutcome({ status, passes = 0, trials }) {
  return trials ? outcomeText(passes, trials) : status;
}

/** What this run's step `number` of a turn is to be marked with. */
function marksOf(entry, turn, number) {
  const { blame, interactive } = entry;
  const here = blame?.turn === turn && blame.step === number;
  return { interactive, marked: marker(entry, 1), blame: here ? blame : undefined };
}

/** Stands for a turn without replies. A call can be missing from it all the same. */
function silenceNodes(entry, turn) {
  const { blame } = entry;
  return [h("p.said.muted", `(${entry.unanswered ?? "no reply"})`), blame?.turn === turn && blame.missing && missingNode(blame)];
}

function sideNode(title, status, ...content) {
  return h("div.side", { "data-status": status }, h("h4", status ? `${title}, ${status}` : title), content);
}

function repliesNode(entry, turn) {
  const steps = entry.replies[turn] ?? [];
  const nodes = steps.map((step, number) => stepNode(step, marksOf(entry, turn, number)));
  return sideNode("Model", false, nodes.length ? nodes : silenceNodes(entry, turn));
}

/** A fold that starts open if the call at fault is inside. */
function sharedFold(summary, nodes) {
  const details = h("details.shared", h("summary", summary), nodes);
  details.open = Boolean(details.querySelector(".blamed, .culprit"));
  return details;
}

/** A verdict is on the whole entry, so of several turns only the one at fault bears it. */
function comparedStatuses(entry, turn) {
  return entry.turns.length === 1 || entry.turn === turn + 1 ? [entry.oldStatus, entry.status] : [];
}

/** The two runs' replies in a turn, a row for each pair of steps. */
function comparedNodes(entry, turn) {
  const sides = [entry.before[turn] ?? [], entry.replies[turn] ?? []];
  const places = entry.parting?.turn === turn ? [entry.parting.old, entry.parting.now] : [];
  const pairs = alignSteps(...sides, places[0] && places[1] && places.map(([step]) => step));
  if (!pairs.length) pairs.push([]);
  const statuses = comparedStatuses(entry, turn);
  const isMarked = (numbers, side) => places[side]?.[0] === numbers[side] && Boolean(places[side]);
  const rows = pairs.map((numbers, index) => {
    const steps = numbers.map((number, side) => sides[side][number]);
    const cells = COMPARED.map((title, side) => {
      const other = places[1 - side] && sides[1 - side][places[1 - side][0]].calls?.[places[1 - side][1]];
      const parting = isMarked(numbers, side) ? { call: places[side][1], other } : undefined;
      const marks = side ? marksOf(entry, turn, numbers[1]) : { interactive: entry.interactive };
      let content = steps[side] && stepNode(steps[side], { ...marks, parting });
      if (!sides[side].length && !index) content = side ? silenceNodes(entry, turn) : h("p.said.muted", "(the baseline had ended)");
      const cell = sideNode(title, statuses[side], content);
      cell.classList.toggle("vacant", !content);
      return cell;
    });
    return h(`div.sides.both${entry.interactive ? "" : ".aligned"}`, cells);
  });
  const isShared = (numbers) =>
    !isMarked(numbers, 0) && !isMarked(numbers, 1) && numbers.every((number, side) => sides[side][number]?.calls) &&
    numbers.length > 0 && stepKey(sides[0][numbers[0]]) === stepKey(sides[1][numbers[1]]);
  const shared = places.length ? Math.max(pairs.findIndex((each) => !isShared(each)), 0) : 0;
  if (!shared) return h("div.compared", rows);
  const summary = `${counted(shared, "reply", "replies")} with the same calls in both runs`;
  return [sharedFold(summary, h("div.compared", rows.slice(0, shared))), h("div.compared", rows.slice(shared))];
}

function expectedNode(entry, turn) {
  const { blame } = entry;
  const failedHere = entry.turn === turn + 1;
  const called = new Set(entry.replies[turn]?.flatMap((step) => (step.calls ?? []).map(([name]) => name)));
  const lines = entry.expected[turn].map((each) => {
    if (typeof each !== "string") return callNode(each, marker(entry, 0), "ins");
    const [, name, rest] = each.match(/^([\w.]+)(\([^]*)$/) ?? [];
    if (!name) return h("code.call", clipped(each));
    const missed = (failedHere && !called.has(name)) || (blame?.turn === turn && blame.missing === each);
    const label = missed ? h("ins", { title: "Not called in this turn" }, h("b", name)) : h("b", name);
    return h("code.call", label, clipped(rest));
  });
  return h("div.side.wanted", h("h4", "Expected"), lines.length ? lines : h("code.call", "no call"));
}

function messageNode([role, content], limit) {
  const text = () => h("div.said", clipped(content, limit));
  if (role === "system") return fold(".aside", "System prompt of the entry", text);
  return h("div.message", h("h4", role), text());
}

function turnHeading({ blame, turn: failed }, turn) {
  const pill = (label) => h("span.pill", { "data-status": "failed" }, label);
  const earlier = blame && blame.turn + 1 < failed;
  return h(
    "h3",
    `Turn ${turn + 1}`,
    failed === turn + 1 && pill(earlier ? "the check failed here" : "first failure"),
    blame?.idle === turn ? pill("acted, where no call was expected") : earlier && blame.turn === turn && pill("went wrong here"),
  );
}

/** In a conversation, these stay in view while the turn's calls scroll by. */
function turnHead(entry, turn) {
  const titles = entry.before ? COMPARED : ["Model", entry.expected?.[turn] && "Expected"].filter(Boolean);
  const statuses = entry.before ? comparedStatuses(entry, turn) : [];
  const column = (title, side) => h("h4", { "data-status": statuses[side] }, statuses[side] ? `${title}, ${statuses[side]}` : title);
  return h(
    `div${entry.interactive ? ".turn-head" : ""}`,
    entry.turns.length > 1 && turnHeading(entry, turn),
    entry.turns[turn].messages.map((each) => messageNode(each, entry.interactive && each[0] !== "system" ? STICKY_CHARACTERS : undefined)),
    entry.interactive && h("div.sides.columns", titles.map(column)),
  );
}

async function turnNode(entry, turn) {
  const added = await records("functions", entry.turns[turn].newFunctions);
  const expected = entry.expected?.[turn] && expectedNode(entry, turn);
  const head = turnHead(entry, turn);
  const offered = added.length > 0 && h("p.remark", `Now offered: ${added.map((doc) => doc.name).join(", ")}`);
  if (offered) head.insertBefore(offered, head.querySelector(".columns"));
  return h(
    `section.turn${entry.turn === turn + 1 ? ".culprit" : ""}`,
    head,
    entry.before
      ? [comparedNodes(entry, turn), expected]
      : h(`div.sides${entry.interactive ? "" : ".aligned"}`, repliesNode(entry, turn), expected),
  );
}

async function conversationNodes(entry) {
  const turns = await Promise.all(entry.turns.map((_, turn) => turnNode(entry, turn)));
  const earlier = entry.parting?.turn;
  if (!earlier) return turns;
  const which = earlier === 1 ? "Turn 1" : `Turns 1 ${earlier === 2 ? "and" : "to"} ${earlier}`;
  const same = turns.slice(0, earlier).every((_, turn) => sameCalls(entry, turn));
  const summary = same ? `${earlier === 1 ? "has" : "have"} the same calls in both runs` : `${earlier === 1 ? "differs" : "differ"} in other ways`;
  return [sharedFold(`${which} ${summary}`, turns.slice(0, earlier)), turns.slice(earlier)];
}
