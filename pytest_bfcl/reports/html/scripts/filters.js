// Which entries the address asks for.

const EXACT_FILTERS = ["status", "category", "reason", "function", "turn", "variant", "change"];
const FILTERS = [...EXACT_FILTERS, "score", "q"];

function stringsIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).join("\n") : "";
}

// Everything but the rerun command, which says the same in every entry.
const searchTexts = once(async () => {
  const rows = await allRows();
  return allRecords("entries", ({ rerun, ...entry }, number) => {
    const { id, reason, function: name } = rows[number];
    return stringsIn([id, reason, name, entry]).toLowerCase();
  });
});

/** Words, or phrases in double quotes. */
function searchTerms(query) {
  return [...query.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

async function matchingRows(state) {
  let rows = await allRows();
  for (const key of EXACT_FILTERS.filter((each) => state[each])) {
    const anyChange = key === "change" && state.change === "changed";
    rows = rows.filter((row) => (anyChange ? row.change : String(row[key]) === state[key]));
  }
  if (state.score) {
    const categories = new Map(await record("summaries", 0)).get(state.score);
    rows = rows.filter((row) => categories?.includes(row.category));
  }
  if (!state.q) return rows;
  const [texts, terms] = [await searchTexts(), searchTerms(state.q)];
  const found = rows.filter((row) => terms.every((term) => texts[row.number].includes(term)));
  const named = (row) => row.id === state.q.trim();
  return [...found.filter(named), ...found.filter((row) => !named(row))];
}

/** How many rows have each value of `key`, in order of appearance. */
function tally(rows, key) {
  const counts = new Map();
  for (const { [key]: value } of rows) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function mostFirst(counts) {
  return [...counts].sort((one, other) => other[1] - one[1]);
}
