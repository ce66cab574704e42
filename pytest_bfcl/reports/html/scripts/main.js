// Shows the view that the address names, and listens to the keyboard.

const viewOf = (name) => document.querySelector(`#bfcl [data-view="${CSS.escape(name)}"]`);
const explorer = once(() => new Explorer(viewOf("entries")));
let visits = 0;

async function showAddress() {
  const root = document.getElementById("bfcl");
  const state = readAddress();
  const section = viewOf(state.view) ?? viewOf("scores");
  const visit = ++visits;
  const stale = () => visit !== visits;
  if (section.hidden) scrollTo(0, 0);
  for (const each of root.querySelectorAll("[data-view]")) each.hidden = each !== section;
  for (const tab of root.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#${section.dataset.view}` ? "page" : null;
  }
  try {
    if (state.view === "entries") await explorer().show(state, stale);
    if (state.view === "failures") await showFailures(section, state, stale);
  } catch (cause) {
    const advice = "The file may be cut short: download it again, or run `pytest-bfcl report`.";
    section.prepend(h("p.notice", `The entries cannot be shown (${cause}). ${advice}`));
    throw cause;
  }
  if (!stale()) root.dataset.shown = location.hash;
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, select, textarea")) {
    if (key === "Enter" && target === explorer().search) {
      explorer().list.querySelector('[tabindex="0"]')?.focus();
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
  else if (key === "Escape" && exploring) go({ entry: "" });
  else if (key === "/") {
    if (!exploring) location.hash = link({});
    showAddress();
    explorer().search.focus();
  } else return;
  event.preventDefault();
}

document.addEventListener("DOMContentLoaded", () => {
  addEventListener("hashchange", showAddress);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", ({ target }) => {
    if (target.matches("#bfcl [data-copy]")) copy(target, target.previousElementSibling.textContent);
  });
  showAddress();
});
