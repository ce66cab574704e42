// Shows the view that the address names, and listens to the keyboard.

const viewOf = (name) => document.querySelector(`#bfcl [data-view="${CSS.escape(name)}"]`);
const explorer = once(() => new Explorer(viewOf("entries")));
const scrollOfView = new Map();
// The filters and the open entry, as the list of entries last had them.
let explored = {};
let visits = 0;

function switchView(root, section, state) {
  const shown = root.querySelector("[data-view]:not([hidden])");
  scrollOfView.set(shown, scrollY);
  for (const each of root.querySelectorAll("[data-view]")) each.hidden = each !== section;
  const { view } = section.dataset;
  if (shown !== section) scrollTo(0, (view !== "entries" && scrollOfView.get(section)) || 0);
  const scope = only(SCOPE_FILTERS, state);
  if (view === "entries") explored = state;
  else if (view === "failures" && link(scope) !== link(only(SCOPE_FILTERS, explored))) {
    explored = { ...explored, ...scope, entry: "", trial: "" };
  }
  const kept = { entries: explored, failures: only(SCOPE_FILTERS, explored) };
  for (const tab of root.querySelectorAll(".tabs a")) {
    const name = tab.dataset.tab;
    tab.ariaCurrent = name === view ? "page" : null;
    if (name in kept) tab.href = link({ ...kept[name], view: name });
  }
}

/** What had the keyboard may be gone or hidden now, and Tab would then start over at the top. */
function keepFocus(section) {
  const { activeElement } = document;
  if (activeElement !== document.body && activeElement.checkVisibility()) return;
  if (section.dataset.view === "entries") explorer().focus();
  else section.focus({ preventScroll: true });
}

async function showAddress() {
  const root = document.getElementById("bfcl");
  const state = readAddress();
  const section = viewOf(state.view) ?? viewOf("scores");
  const visit = ++visits;
  const stale = () => visit !== visits;
  switchView(root, section, state);
  try {
    if (state.view === "entries") await explorer().show(state, stale);
    if (state.view === "failures") await showFailures(section, state, stale);
  } catch (cause) {
    const advice = "The file may be cut short: download it again, or run `pytest-bfcl report`.";
    section.prepend(h("p.notice", `The entries cannot be shown (${cause}). ${advice}`));
    throw cause;
  }
  if (stale()) return;
  if (visit > 1) keepFocus(section);
  root.dataset.shown = location.hash;
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, select, textarea")) {
    if (key === "Enter" && target === explorer().search) {
      explorer().enterList();
      showAddress();
      event.preventDefault();
    }
    return;
  }
  const exploring = readAddress().view === "entries";
  const arrows = target.closest(".rows") ? { ArrowDown: 1, ArrowUp: -1 } : {};
  const by = exploring && { j: 1, k: -1, ...arrows }[key];
  const tab = /^[1-9]$/.test(key) && document.querySelectorAll("#bfcl .tabs a")[key - 1];
  if (by) explorer().step(by);
  else if (tab) tab.click();
  else if (key === "Escape" && exploring) go({ entry: "", trial: "" });
  else if (key === "/") {
    if (!exploring) document.querySelector('#bfcl [data-tab="entries"]').click();
    switchView(document.getElementById("bfcl"), viewOf("entries"), readAddress());
    explorer().startSearch();
  } else return;
  event.preventDefault();
}

document.addEventListener("DOMContentLoaded", () => {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", showAddress);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("#bfcl [data-copy]")) copy(target, target.previousElementSibling.textContent);
  });
  showAddress();
});
