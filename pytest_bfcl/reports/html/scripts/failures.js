// Why entries fail: by reason, function, turn and category. Every figure leads to its entries.

const MOST_FUNCTIONS = 12;

function barsCard(title, pairs, filtersOf, { note, label = String } = {}) {
  if (!pairs.length) return null;
  const most = Math.max(...pairs.map(([, count]) => count));
  const bars = pairs.map(([value, count]) =>
    h(
      "a",
      { href: link(filtersOf(value)), title: label(value) },
      h("span", label(value)),
      h("span.track", h("i", { style: `width:${(100 * count) / most}%` })),
      h("b", commas(count)),
    ),
  );
  return h("div.card", h("h2", title), h("div.ranking", bars), note && h("p.muted.small", note));
}

function matrixCard(rows, wrong, scope) {
  const reasons = mostFirst(tally(wrong, "reason")).map(([reason]) => reason);
  const sizes = tally(rows.filter((row) => row.status !== "skipped"), "category");
  const lines = [...tally(wrong, "category").keys()].map((category) => {
    const counts = tally(wrong.filter((row) => row.category === category), "reason");
    const cells = reasons.map((reason) => {
      const count = counts.get(reason);
      if (!count) return h("td");
      const share = count / sizes.get(category);
      const title = `${reason}: ${(100 * share).toFixed(1)}% of ${category}`;
      const style = `--heat:${Math.round(6 + 54 * Math.sqrt(share))}%`;
      return h("td", h("a", { href: link({ ...scope, category, reason }), title, style }, commas(count)));
    });
    return h("tr", h("th", { scope: "row" }, h("a", { href: link({ view: "failures", ...scope, category }) }, category)), cells);
  });
  const head = h("thead", h("tr", h("td"), reasons.map((reason) => h("th", reason))));
  return h(
    "div.card.scrolls",
    h("h2", "Reasons by category"),
    h("table.matrix", head, h("tbody", lines)),
    h("p.muted.small", "The stronger the colour, the larger the share of the category."),
  );
}

async function showFailures(section, state, stale) {
  const isWrong = (row) => row.status === "failed" || row.status === "error";
  const scope = only(SCOPE_FILTERS, state);
  const narrowed = Object.values(scope).some(Boolean);
  const [rows, controls] = await Promise.all([matchingRows(scope), filterControls("failures", scope, isWrong)]);
  // Shares are of whole categories, also where only the lost entries are counted.
  const whole = await matchingRows(only(["category", "score", "part", "variant"], state));
  if (stale()) return;
  const wrong = rows.filter(isWrong);
  const scored = rows.filter((row) => row.status !== "skipped").length;
  const sentence = `${commas(wrong.length)} of ${counted(scored, "entry", "entries")} failed or ended in an error.`;
  const functions = mostFirst(tally(wrong, "function")).slice(0, MOST_FUNCTIONS);
  const turns = [...tally(wrong, "turn")].sort(([one], [other]) => one - other);
  refill(
    section,
    (wrong.length > 0 || narrowed) && h("div.toolbar", controls, h("span.muted", sentence)),
    !wrong.length && h("p.card.empty", narrowed ? "None of these entries failed." : "No entry failed."),
    h(
      "div.trio",
      barsCard("Reasons", mostFirst(tally(wrong, "reason")), (reason) => ({ ...scope, reason })),
      barsCard("Functions that fail most", functions, (name) => ({ ...scope, function: name }), {
        note: "The function whose call was wrong, missing or not wanted.",
      }),
      barsCard("Turn of the first failure", turns, (turn) => ({ ...scope, turn }), {
        note: "Multi-turn entries only, by the official check. The later a turn, the fewer entries have it.",
        label: (turn) => `Turn ${turn}`,
      }),
    ),
    wrong.length > 0 && !scope.category && matrixCard(whole, wrong, scope),
  );
}
