// Which entries the address asks for.

// These say which part of the run the reader looks at, and stay when the view changes.
const SCOPE_FILTERS = ["category", "score", "part", "variant", "change", "gate", "cause", "stability", "twin", "disputed"];
const FILTERS = ["status", "reason", "fix", "function", "turn", ...SCOPE_FILTERS, "q"];

function only(keys, state) {
  return Object.fromEntries(keys.map((key) => [key, state[key]]));
}

async function rowTest(key, value) {
  if (key === "change" && value === "changed") return (row) => row.change;
  if (key === "disputed" && value === "undisputed") return (row) => !row.disputed;
  if (key === "gate") return (row) => row.gate;
  if (key === "cause") return (row) => row.causes?.includes(value);
  if (key === "part") return (row) => row.parts?.includes(value);
  if (key === "status" && value === "scored") return (row) => row.status !== "skipped";
  if (key === "score" && value === "selected") return (row) => !row.original;
  if (key !== "score") return (row) => String(row[key]) === value;
  const categories = new Map(await record("summaries", 0)).get(value);
  return (row) => categories?.includes(row.category);
}

async function matchingRows(state) {
  let rows = await allRows();
  for (const key of FILTERS.filter((each) => each !== "q" && state[each])) {
    rows = rows.filter(await rowTest(key, state[key]));
  }
  // Where the whole selection fails along with a part of it, that part is what to read first.
  if (state.gate) rows = rows.toSorted((one, other) => one.gate - other.gate);
  if (state.cause) rows = rows.toSorted((one, other) => (other.change === "lost") - (one.change === "lost"));
  return state.q ? searched(rows, state.q) : rows;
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
