// The menus and chips that set the filters, in the list of entries and in "Why it fails".

const MENUS = {
  status: "Any status",
  category: "All categories",
  reason: "Any reason",
  change: "Changed or not",
  stability: "Stable or not",
  disputed: "Disputed or not",
};
// Not every run has entries for these.
const OPTIONAL_MENUS = ["change", "stability", "disputed"];

/** A menu of the values that `key` has among the rows that the other filters leave. */
async function filterMenu(key, filters, counts) {
  const rows = (await matchingRows({ ...filters, [key]: "" })).filter(counts);
  const values = tally(rows, key);
  if (key === "change" && values.size > 1) values.set("changed", rows.filter((row) => row.change).length);
  if (key === "disputed") values.set("undisputed", rows.filter((row) => !row.disputed).length);
  if (filters[key] && !values.has(filters[key])) {
    values.set(filters[key], rows.filter(await rowTest(key, filters[key])).length);
  }
  const options = (key === "reason" ? mostFirst(values) : [...values]).map(([value, count]) =>
    h("option", { value, selected: value === filters[key] }, `${value} (${commas(count)})`),
  );
  const onchange = ({ target }) => go({ [key]: target.value, entry: "", trial: "" });
  const attributes = { name: key, "aria-label": key, "data-set": Boolean(filters[key]), onchange };
  return h("select", attributes, h("option", { value: "" }, MENUS[key]), options);
}

function chipLabel(key, value) {
  if (key === "fix") return `to fix: ${value.replaceAll("_", " ")}`;
  if (key === "twin") return `twins that did ${value} than their originals`;
  if (key !== "gate") return `${key}: ${value}`;
  return value === "undecided" ? "the gate depends on them" : "in a scope that failed the gate";
}

/** A menu for each of `filters` that has one, and a chip for each other one that is set. */
async function filterControls(view, filters, counts = () => true) {
  const rows = await allRows();
  const needed = (key) => !OPTIONAL_MENUS.includes(key) || filters[key] || rows.some((row) => row[key]);
  const keys = Object.keys(MENUS).filter((key) => key in filters && needed(key));
  const chips = Object.keys(filters).filter((key) => filters[key] && key !== "q" && !(key in MENUS));
  return [
    await Promise.all(keys.map((key) => filterMenu(key, filters, counts))),
    chips.map((key) =>
      h("a.button.chip", { href: link({ view, ...filters, [key]: "" }), title: "Remove" }, `${chipLabel(key, filters[key])} ×`),
    ),
    Object.values(filters).some(Boolean) && h("a.clear", { href: link({ view }) }, "Clear"),
  ];
}

/** Replaces controls, and leaves the keyboard on the one that had it. */
function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  fill(element, children);
  if (name) element.querySelector(`[name="${name}"]`)?.focus();
}
