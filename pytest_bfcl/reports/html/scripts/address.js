// The view, its filters and the open entry live in the address: #entries&status=failed&entry=ID.
// We escape with ~hex~, which chat programs and wikis leave alone. Percent codes are read as well.

function escapePart(text) {
  return String(text).replace(/[^\w.:-]/gu, (found) => `~${found.codePointAt(0).toString(16)}~`);
}

function percentDecoded(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (codes) => new URLSearchParams(`_=${codes}`).get("_"));
}

function unescapePart(text) {
  return percentDecoded(text).replace(/~((?:10|[0-9a-f])?[0-9a-f]{1,4})~/g, (_, hex) =>
    String.fromCodePoint(parseInt(hex, 16)),
  );
}

function readAddress() {
  const hash = location.hash.slice(1);
  // Some programs encode the separators too.
  const [view, ...pairs] = (hash.includes("&") ? hash : percentDecoded(hash)).split("&");
  const state = pairs.map((pair) => pair.split(/=(.*)/s)).filter(([, value]) => value);
  return { ...Object.fromEntries(state.map(([key, value]) => [key, unescapePart(value)])), view };
}

function link({ view = "entries", ...state }) {
  const pairs = Object.entries(state).filter(([, value]) => value);
  return `#${[view, ...pairs.map(([key, value]) => `${key}=${escapePart(value)}`)].join("&")}`;
}

/** Going on typing and stepping through entries `replace`, so that Back is not a long way. */
function go(changes, { replace = false } = {}) {
  const address = link({ ...readAddress(), ...changes });
  if (replace) location.replace(address);
  else location.hash = address;
}
