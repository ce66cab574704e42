// One reply with its calls and their results, and the marks on them.

const NOTHING_MARKED = () => false;

/** A verdict shortens long values in the middle, so their starts must do. */
function startsAlike(one, other) {
  return one.slice(0, 200) === other.slice(0, 200);
}

/** Tells whether a call's name, or one of its arguments, is what the verdict objects to. */
function marker(entry, side) {
  const differences = entry.differences ?? [];
  // The value is needed only to tell several calls of one function apart.
  const alone = (name) => side === 0 && entry.expected[0].filter(([each]) => each === name).length === 1;
  return (name, key, value) =>
    differences.some(([where, ...sides]) =>
      key === undefined
        ? where === "function" && sides[side] === name
        : name === entry.function && where === key && (alone(name) || startsAlike(sides[side], value)),
    );
}

/** Tells which parts of a call are not in `other`, the call that stands beside it. */
function unlike([otherName, pairs]) {
  const values = new Map(pairs);
  return (name, key, value) => (key === undefined ? name !== otherName : name === otherName && values.get(key) !== value);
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

/** Frames a call or a reply, and says in words why. */
function flagged(nodes, { blamed, parting }) {
  if (!blamed && !parting) return nodes;
  const flags = [blamed && h("span.flag.fault", blamed), parting && h("span.flag", "differs")];
  return h(`div.flagged${blamed ? ".blamed" : ""}${parting ? ".parting" : ""}`, h("div.flags", flags), nodes);
}

function missingNode({ missing }) {
  return flagged(h("code.call", clipped(missing, 600)), { blamed: "missing call" });
}

/** What a reply holds besides its calls. */
function wordsNodes(step, interactive) {
  const calls = step.calls ?? [];
  // In a text format the reply is the calls over again.
  const asWritten = calls.length > 0 && step.text?.includes(calls[0][0]);
  const text = () => h("div.said", clipped(step.text, interactive ? 600 : 1500));
  // In a conversation, a reply that holds no call is just the end of the turn.
  const unreadable = step.unreadable && (!interactive || step.unread || step.broken);
  return {
    before: [
      step.thinking && fold(".aside", "Thinking", () => h("div.said", clipped(step.thinking, 6000))),
      step.text && !asWritten && text(),
    ],
    after: [
      asWritten && fold(".aside", "Reply as written", text),
      step.unread?.map((each) => h("code.call", clipped(each))),
      !step.text && !calls.length && !step.unread && h("p.said.muted", step.wordless ? "(no call, and no text is stored)" : "(an empty reply)"),
      unreadable && h("p.small.muted", `Not read as calls: ${step.unreadable}`),
      step.answered && messageNode(["user", step.answered]),
      step.cutOff && h("p.remark", "Cut off at the token limit."),
    ],
  };
}

/**
 * `blame` is given if it points into this step. `parting` is given if the marked difference lies in
 * it, with the index of the call (null for the reply as a whole) and the other run's try at that call.
 */
function stepNode(step, { interactive, marked = NOTHING_MARKED, blame, parting }) {
  const calls = step.calls ?? [];
  const callNodes = calls.map((call, index) => {
    const parts = parting?.call === index;
    const own = marked(call[0]) || call[1].some((pair) => marked(call[0], ...pair));
    const node = parts && parting.other && !own ? callNode(call, unlike(parting.other), "mark") : callNode(call, marked, "del");
    const result = step.results?.[index] !== undefined && h("code.result", clipped(step.results[index], 300));
    return flagged([node, result], { blamed: blame?.call === index && "at fault", parting: parts });
  });
  const figures = [
    step.seconds && `${step.seconds} s`,
    (step.tokensIn || step.tokensOut) &&
      `${commas(step.tokensIn ?? 0)} tokens in, ${commas(step.tokensOut ?? 0)} out`,
  ];
  const { before, after } = wordsNodes(step, interactive);
  const whole = { parting: parting?.call === null, blamed: blame?.unread && "not readable" };
  const missing = blame?.missing && missingNode(blame);
  return h(
    "div.step",
    { title: figures.filter(Boolean).join(" · ") || undefined },
    interactive && missing,
    flagged([before, callNodes, after], whole),
    !interactive && missing,
  );
}
