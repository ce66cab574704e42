// One entry: its verdict, the differences, the conversation, the functions, and how to rerun it.

function statusPill(status) {
  return h("span.pill", { "data-status": status }, status);
}

function changePill({ change }) {
  return change && h("span.change.sure", { "data-status": change === "lost" ? "failed" : "passed" }, change);
}

function differenceNode([where, expected, actual]) {
  const [wanted, got] = markDifference(expected, actual);
  return h(
    "dl.difference",
    h("dt.where", h("code", where)),
    [h("dt", "expected"), h("dd", h("code", wanted))],
    [h("dt", "actual"), h("dd", h("code", got))],
  );
}

function verdictNode(row, entry) {
  const jump = ({ target }) => target.closest(".detail").querySelector(".culprit")?.scrollIntoView();
  return h(
    "div.verdict",
    { "data-status": row.status },
    h(
      "h3",
      row.reason,
      row.turn && entry.turns.length > 1 &&
        h("button", { type: "button", onclick: jump }, `in turn ${row.turn} of ${entry.turns.length} ↓`),
      entry.kind !== row.reason && h("code.muted", entry.kind),
    ),
    h("p.said", clipped(entry.message ?? "")),
    entry.differences?.map(differenceNode),
  );
}

/** A schema may hold anything where text belongs, and h() would take an object for attributes. */
function schemaText(value = "") {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function parameterRows({ properties, required }) {
  const needed = Array.isArray(required) ? required : [];
  return Object.entries(properties ?? {}).map(([name, schema]) => {
    const { type, description, ...rest } = schema ?? {};
    const others = Object.entries(rest).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    return h(
      "tr",
      h("th", h("code", name)),
      h("td.muted", [type].flat().join(" | "), needed.includes(name) && ", required"),
      h("td", schemaText(description), others.length > 0 && h("code.muted", clipped(others.join("\n"), 400))),
    );
  });
}

function functionNode(doc) {
  const summary = [h("code", h("b", doc.name)), " ", h("span.muted", schemaText(doc.description))];
  return fold(".function", summary, () => [
    h("table.parameters", parameterRows(doc.parameters ?? {})),
    fold(".aside", "As JSON", () => h("code.call", JSON.stringify(doc, null, 2))),
  ]);
}

function functionsNode(entry) {
  const numbers = [entry.functions ?? [], entry.turns.map((turn) => turn.newFunctions ?? [])].flat(2);
  if (!numbers.length) return h("p.muted", "No function was offered.");
  const content = async () => (await records("functions", numbers)).map(functionNode);
  const section = fold(".part", `${counted(numbers.length, "function")} offered`, content);
  section.open = numbers.length <= 8;
  return section;
}

function preludeNode(numbers) {
  const title = `${counted(numbers.length, "earlier conversation")} that filled the memory`;
  return fold(".part", title, async () =>
    (await records("preludes", numbers)).map((each) =>
      fold(".function", h("code", each.id), () => conversationNodes({}, each)),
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

async function entryNodes(row, state) {
  const entry = await record("entries", row.number);
  const address = new URL(link({ entry: row.id }), location.href).href;
  return [
    h(
      "header",
      h("a.button.back", { href: link({ ...state, entry: "" }) }, "← List"),
      statusPill(row.status),
      h("h2", row.id),
      changePill(row),
      h("button", { type: "button", onclick: ({ target }) => copy(target, address) }, "Copy link"),
      h("p.muted", h("a", { href: link({ category: row.category }) }, row.category), usageNode(entry)),
    ),
    row.status !== "passed" && verdictNode(row, entry),
    row.change && !entry.before &&
      h("p.notice", `This entry ${statusBefore(row)} in the baseline, whose replies are not at hand. `,
        "Give --bfcl-baseline a run folder to see them here."),
    entry.prelude && preludeNode(entry.prelude),
    await conversationNodes(row, entry),
    functionsNode(entry),
    h("h4", "Rerun this entry"),
    h("div.command", h("code", entry.rerun), h("button", { type: "button", "data-copy": "" }, "Copy")),
  ];
}
