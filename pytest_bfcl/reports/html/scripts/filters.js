// Which entries the address asks for.

// These say which part of the run the reader looks at, and stay when the view changes.
const SCOPE_FILTERS = ["category", "score", "variant", "change", "gate", "cause", "stability", "twin"];
const FILTERS = ["status", "reason", "function", "turn", ...SCOPE_FILTERS, "q"];

function only(keys, state) {
  return Object.fromEntries(keys.map((key) => [key, state[key]]));
}

function stringsIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).join("\n") : "";
}

/** Models and phones write curly quotes, odd hyphens and narrow spaces where a keyboard has plain ones. */
function folded(text) {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‒–—−]/g, "-");
}

/** For each entry, what was said in it, and the names of the functions that it offers. */
const searchTexts = once(async () => {
  const [rows, names] = await Promise.all([allRows(), record("names", 0)]);
  const foldedNames = names.map(folded);
  // The rerun command says the same in every entry.
  return allRecords("entries", ({ rerun, ...entry }, number) => {
    const { id, reason, function: name } = rows[number];
    const offered = offeredNumbers(entry).map((each) => foldedNames[each]);
    return { said: folded(stringsIn([id, reason, name, entry])), offered: offered.join("\n") };
  });
});

/** Words, or phrases in double quotes. */
function searchTerms(query) {
  return [...folded(query).matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
}

/** An entry of that very id comes first, and those that merely offer such a function last. */
async function searched(rows, query) {
  const [texts, terms] = [await searchTexts(), searchTerms(query)];
  const [named, saying, offering] = [[], [], []];
  for (const row of rows) {
    const { said, offered } = texts[row.number];
    const unsaid = terms.filter((term) => !said.includes(term));
    if (!unsaid.length) (row.id === query.trim() ? named : saying).push(row);
    else if (unsaid.every((term) => offered.includes(term))) offering.push(row);
  }
  return [...named, ...saying, ...offering];
}

async function rowTest(key, value) {
  if (key === "change" && value === "changed") return (row) => row.change;
  if (key === "gate") return (row) => row.gate;
  if (key === "cause") return (row) => row.causes?.includes(value);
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
