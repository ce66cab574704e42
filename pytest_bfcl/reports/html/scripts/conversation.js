// An entry's turns: what was asked, the replies with their calls, and what was expected.

const NOTHING_MARKED = () => false;

/** A verdict shortens long values in the middle, so their starts must do. */
function startsAlike(one, other) {
  return one.slice(0, 200) === other.slice(0, 200);
}

/** Tells whether a call's name, or one of its arguments, is what the verdict objects to. */
function marker(row, entry, side) {
  const differences = entry.differences ?? [];
  return (name, key, value) =>
    differences.some(([where, ...sides]) =>
      key === undefined
        ? where === "function" && sides[side] === name
        : name === row.function && where === key && startsAlike(sides[side], value),
    );
}

function callNode([name, pairs], marked, tag) {
  const long = pairs.reduce((sum, [key, value]) => sum + key.length + value.length + 3, 0) > 60;
  const parts = pairs.map(([key, value], index) => {
    const part = [h("span.key", key, "="), clipped(value, 600)];
    const comma = index < pairs.length - 1 && ", ";
    return h("span.argument", marked(name, key, value) ? h(tag, part) : part, comma);
  });
  const label = h("b", clipped(name, 200));
  return h(`code.call${long ? ".long" : ""}`, marked(name) ? h(tag, label) : label, "(", parts, ")");
}

function stepNode(step, marked, interactive) {
  const calls = step.calls ?? [];
  // In a text format the reply is the calls over again.
  const asWritten = calls.length > 0 && step.text?.includes(calls[0][0]);
  const text = () => h("div.said", clipped(step.text));
  // In a conversation, a reply that holds no call is just the end of the turn.
  const unreadable = step.unreadable && (!interactive || step.unread);
  const figures = [
    step.seconds && `${step.seconds} s`,
    (step.tokensIn || step.tokensOut) &&
      `${commas(step.tokensIn ?? 0)} tokens in, ${commas(step.tokensOut ?? 0)} out`,
  ];
  return h(
    "div.step",
    { title: figures.filter(Boolean).join(" · ") || undefined },
    step.thinking && fold(".aside", "Thinking", () => h("div.said", clipped(step.thinking, 6000))),
    step.text && !asWritten && text(),
    calls.map((call, index) => [
      callNode(call, marked, "del"),
      step.results?.[index] !== undefined && h("code.result", clipped(step.results[index], 300)),
    ]),
    asWritten && fold(".aside", "Reply as written", text),
    step.unread?.map((each) => h("code.call", clipped(each))),
    !step.text && !calls.length && !step.unread && h("p.said.muted", "(an empty reply)"),
    unreadable && h("p.small.muted", `Not read as calls: ${step.unreadable}`),
    step.cutOff && h("p.remark", "Cut off at the token limit."),
  );
}

function repliesNode(title, steps, marked, interactive, status) {
  const nodes = steps?.map((step) => stepNode(step, marked, interactive));
  const content = nodes?.length ? nodes : h("p.said.muted", "(no reply)");
  return h("div.side", { "data-status": status }, h("h4", title), content);
}

/** `called` names the functions that the model used, if this is the turn that failed. */
function expectedNode(expected, marked, called) {
  const lines = expected.map((each) => {
    if (typeof each !== "string") return callNode(each, marked, "ins");
    const [, name, rest] = each.match(/^([\w.]+)(\([^]*)$/) ?? [];
    if (!name) return h("code.call", clipped(each));
    const missed = called && !called.has(name);
    const label = missed ? h("ins", { title: "Not called in this turn" }, h("b", name)) : h("b", name);
    return h("code.call", label, clipped(rest));
  });
  return h("div.side.wanted", h("h4", "Expected"), lines.length ? lines : h("code.call", "no call"));
}

function statusBefore({ change }) {
  return change === "lost" ? "passed" : "failed";
}

function messageNode([role, content]) {
  const text = () => h("div.said", clipped(content));
  if (role === "system") return fold(".aside", "System prompt of the entry", text);
  return h("div.message", h("h4", role), text());
}

async function turnNode(row, entry, index) {
  const turn = entry.turns[index];
  const steps = entry.replies[index];
  const failedHere = row.turn === index + 1;
  const callsOf = (step) => (step.calls ?? []).map(([name]) => name);
  const called = failedHere && new Set(steps?.flatMap(callsOf));
  // A verdict is on the whole entry, so of several turns only the one at fault bears it.
  const judged = entry.before && (entry.turns.length === 1 || failedHere);
  const side = (title, replies, marked, status) =>
    repliesNode(judged ? `${title}, ${status}` : title, replies, marked, entry.interactive, judged && status);
  const sides = [
    entry.before && side("Baseline", entry.before[index], NOTHING_MARKED, statusBefore(row)),
    side(entry.before ? "This run" : "Model", steps, marker(row, entry, 1), row.status),
  ];
  const expected = entry.expected?.[index];
  const added = await records("functions", turn.newFunctions);
  return h(
    `section.turn${failedHere ? ".culprit" : ""}`,
    entry.turns.length > 1 &&
      h("h3", `Turn ${index + 1}`, failedHere && h("span.pill", { "data-status": "failed" }, "first failure")),
    turn.messages.map(messageNode),
    added.length > 0 && h("p.remark", `Now offered: ${added.map((doc) => doc.name).join(", ")}`),
    h(
      `div.sides${entry.before ? ".both" : ""}${entry.interactive ? "" : ".aligned"}`,
      sides,
      expected && expectedNode(expected, marker(row, entry, 0), called),
    ),
  );
}

function conversationNodes(row, entry) {
  return Promise.all(entry.turns.map((_, index) => turnNode(row, entry, index)));
}
