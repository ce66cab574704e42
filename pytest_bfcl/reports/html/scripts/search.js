// Finds entries by their words. A term matches whole words, or failing that the starts of words.

const EXCERPT_CHARACTERS = 30;

function stringsIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsIn).filter(Boolean).join("\n") : "";
}

/** Models and phones write curly quotes, odd hyphens and narrow spaces where a keyboard has plain ones. */
function plain(text) {
  return text.normalize("NFKC").replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‒–—−]/g, "-");
}

/** The text in its own case, which shows where the words of camelCase part, and in lower case. */
function searchable(text) {
  const cased = plain(text);
  return { cased, lower: cased.replaceAll("İ", "I").toLowerCase() };
}

function isWordEdge(text, at) {
  const pair = text.slice(Math.max(at - 1, 0), at + 1);
  return at === 0 || !/^[A-Za-z0-9]{2}$/.test(pair) || /[a-z][A-Z]/.test(pair);
}

/** Where the term first matches from there on, or -1. */
function matchOf({ cased, lower }, { text, whole }, from = 0) {
  for (let at = lower.indexOf(text, from); at >= 0; at = lower.indexOf(text, at + 1)) {
    if (isWordEdge(cased, at) && (!whole || isWordEdge(cased, at + text.length))) return at;
  }
  return -1;
}

/** What was said in a conversation, without the roles, which are in every one. */
function wordsOf({ turns, replies }) {
  return [turns.map((turn) => turn.messages.map(([, content]) => content)), replies];
}

/** Native tool calls have underscores in place of dots. */
function spellings(name) {
  return [name, name.replaceAll(".", "_"), name.split(".").at(-1)];
}

const searchIndex = once(async () => {
  const [rows, names] = await Promise.all([allRows(), record("names", 0)]);
  const preludes = await allRecords("preludes", (each) => searchable(stringsIn(wordsOf(each))));
  const functions = names.map((name) => searchable(spellings(name).join("\n")));
  return allRecords("entries", (entry, number) => {
    const { id, reason, function: name } = rows[number];
    const trials = entry.trials.map((each) => [each.replies, each.message, each.kind, each.differences, each.blame?.text]);
    const objections = entry.disputes?.map((each) => each.objection);
    const said = [id, entry.source, wordsOf(entry), reason, name, trials, entry.expected, entry.before, objections];
    const steps = entry.trials.flatMap((each) => each.replies.flat());
    return {
      said: searchable(stringsIn(said)),
      called: steps.flatMap((step) => step.calls ?? []).map(([each]) => each),
      offered: offeredNumbers(entry).map((each) => functions[each]),
      earlier: (entry.prelude ?? []).map((each) => preludes[each]),
    };
  });
});

/** Words, or phrases in double quotes. A term is `whole` if any entry has it as a whole word. */
async function searchTerms(query) {
  const index = await searchIndex();
  return [...searchable(query).lower.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => {
    const term = { text: phrase ?? word, whole: true };
    const has = ({ said, offered, earlier }) => [said, ...offered, ...earlier].some((each) => matchOf(each, term) >= 0);
    return { ...term, whole: index.some(has) };
  });
}

function excerpt({ cased }, at, term) {
  const start = Math.max(cased.lastIndexOf("\n", at) + 1, at - EXCERPT_CHARACTERS / 2);
  const line = cased.slice(start, at + term.text.length + 4 * EXCERPT_CHARACTERS).split("\n")[0];
  return (start > 0 && cased[start - 1] !== "\n" ? "…" : "") + line.toWellFormed();
}

/** How well an entry has the term, from 0 for the best, and a few words that show it. */
function hitOf({ said, called, offered, earlier }, term) {
  const isNamed = (name) => spellings(name).some((each) => each.toLowerCase() === term.text);
  const name = (text) => text.cased.split("\n")[0];
  const call = called.find(isNamed);
  if (call) return { rank: 0, shown: `calls ${call}` };
  const offer = offered.find((each) => matchOf(each, term) >= 0 && isNamed(name(each)));
  if (offer) return { rank: 1, shown: `offers ${name(offer)}` };
  const at = matchOf(said, term);
  if (at >= 0) return { rank: 2, shown: excerpt(said, at, term) };
  const before = earlier.find((each) => matchOf(each, term) >= 0);
  if (before) return { rank: 3, shown: `earlier: ${excerpt(before, matchOf(before, term), term)}` };
  const among = offered.find((each) => matchOf(each, term) >= 0);
  return among && { rank: 4, shown: `offers ${name(among)}` };
}

let lastSearch = {};

/** For each entry that has all the terms, by its number: its rank, and the words that matched. */
function hitsOf(query) {
  const find = async () => {
    const [index, terms] = await Promise.all([searchIndex(), searchTerms(query)]);
    const hits = new Map();
    index.forEach((texts, number) => {
      const found = terms.map((term) => hitOf(texts, term));
      if (found.every(Boolean)) hits.set(number, found.toSorted((one, other) => one.rank - other.rank)[0] ?? { rank: 0 });
    });
    return { terms, hits };
  };
  // The list and each of its menus ask for the same.
  if (lastSearch.query !== query) lastSearch = { query, found: find() };
  return lastSearch.found;
}

/** An entry of that very id comes first, then those that call or offer such a function. */
async function searched(rows, query) {
  const { hits } = await hitsOf(query);
  const rank = (row) => (row.id === query.trim() ? -1 : hits.get(row.number).rank);
  return rows.filter((row) => hits.has(row.number)).sort((one, other) => rank(one) - rank(other));
}

/** Gives `markSpans` the places in a text where the terms match. */
function termSpans(terms) {
  return (text) => {
    const found = searchable(text);
    const spans = [];
    for (const term of found.cased.length === text.length ? terms : []) {
      for (let at = matchOf(found, term); at >= 0; at = matchOf(found, term, at + term.text.length)) {
        const end = at + term.text.length;
        if (spans.every(([start, stop]) => end <= start || stop <= at) && spans.push([at, end]) > 200) break;
      }
    }
    return spans;
  };
}
