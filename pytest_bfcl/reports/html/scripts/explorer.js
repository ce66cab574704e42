// The list of entries with its filters, beside the open entry.

const ROWS_AT_A_TIME = 100;
const TYPING_PAUSE_MS = 120;
const MENUS = { status: "Any status", category: "All categories", reason: "Any reason", change: "Changed or not" };

/** A menu of the values that `key` has among the rows that the other filters leave. */
async function filterMenu(key, state) {
  const rows = await matchingRows({ ...state, [key]: "" });
  const counts = tally(rows, key);
  if (key === "change") counts.set("changed", rows.filter((row) => row.change).length);
  if (state[key] && !counts.has(state[key])) counts.set(state[key], 0);
  const options = (key === "reason" ? mostFirst(counts) : [...counts]).map(([value, count]) =>
    h("option", { value, selected: value === state[key] }, `${value} (${commas(count)})`),
  );
  const onchange = ({ target }) => go({ [key]: target.value, entry: "" });
  const attributes = { name: key, "aria-label": key, "data-set": Boolean(state[key]), onchange };
  return h("select", attributes, h("option", { value: "" }, MENUS[key]), options);
}

/** Replaces controls, and leaves the keyboard on the one that had it. */
function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  fill(element, children);
  if (name) element.querySelector(`[name="${name}"]`)?.focus();
}

class Explorer {
  constructor(section) {
    this.search = h("input", {
      type: "search",
      placeholder: "Search ids, questions, replies",
      "aria-label": "Search",
      oninput: () => this.typed(),
    });
    this.menus = h("span.menus");
    this.total = h("p.total", { role: "status" });
    this.list = h("div.rows", { onscroll: () => this.scrolled() });
    this.detail = h("article.card.detail", { tabindex: 0, "aria-label": "Entry" });
    this.panes = h("div.panes", h("div.card.listing", this.total, this.list), this.detail);
    this.rows = [];
    fill(section, h("div.toolbar", this.search, this.menus), this.panes);
  }

  typed() {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.typing = null;
      if (readAddress().view !== "entries") return;
      go({ q: this.search.value, entry: "" }, { replace: true });
    }, TYPING_PAUSE_MS);
  }

  /** `stale` says that the address has moved on while we were unpacking. */
  async show(state, stale) {
    const filters = Object.fromEntries(FILTERS.map((key) => [key, state[key]]));
    if (link(filters) !== this.filtersShown) await this.showList(filters, stale);
    const rows = await allRows();
    const row = state.entry ? rows.find((each) => each.id === state.entry) : this.rows[0];
    const absent = state.entry ? `This run has no entry ${state.entry}.` : "No entry to show.";
    const back = h("a.button.back", { href: link(filters) }, "← List");
    const nodes = row ? await entryNodes(row, filters) : [back, h("p.empty", absent)];
    if (stale()) return;
    this.panes.classList.toggle("opened", Boolean(state.entry));
    fill(this.detail, nodes).scrollTop = 0;
    this.select(row);
  }

  async showList(filters, stale) {
    const compared = (await allRows()).some((row) => row.change);
    const keys = Object.keys(MENUS).filter((key) => key !== "change" || compared || filters.change);
    const menus = await Promise.all(keys.map((key) => filterMenu(key, filters)));
    const rows = await matchingRows(filters);
    if (stale()) return;
    [this.rows, this.filters, this.filtersShown] = [rows, filters, link(filters)];
    if (!this.typing) this.search.value = filters.q ?? "";
    const chips = FILTERS.filter((key) => filters[key] && key !== "q" && !(key in MENUS)).map((key) =>
      h("a.button.chip", { href: link({ ...filters, [key]: "" }), title: "Remove" }, `${key}: ${filters[key]} ×`),
    );
    const any = Object.values(filters).some(Boolean);
    refill(this.menus, menus, chips, any && h("a.clear", { href: link({}) }, "Clear"));
    const hint = h("span.keys", h("kbd", "j"), h("kbd", "k"), " step ", h("kbd", "/"), " search");
    fill(this.total, h("b", counted(rows.length, "entry", "entries")), hint);
    this.listFrom(0);
  }

  /** The list holds a stretch of the rows, and grows at either end. */
  listFrom(first) {
    this.first = this.listed = first;
    const earlier = h("button.earlier", { type: "button", onclick: () => this.showEarlier() }, "Show earlier entries");
    fill(this.list, first > 0 && earlier, !this.rows.length && h("p.empty", "No entry matches.")).scrollTop = 0;
    this.extend(first + ROWS_AT_A_TIME);
  }

  showEarlier() {
    const first = Math.max(this.first - ROWS_AT_A_TIME, 0);
    const [button, top] = this.list.children;
    button.after(...this.rows.slice(first, this.first).map((row) => this.rowNode(row)));
    if (first === 0) button.remove();
    this.first = first;
    top.scrollIntoView({ block: "nearest" });
  }

  extend(upTo) {
    for (const row of this.rows.slice(this.listed, upTo)) this.list.append(this.rowNode(row));
    this.listed = Math.max(this.listed, Math.min(upTo, this.rows.length));
  }

  scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.list;
    if (scrollTop + 2 * clientHeight > scrollHeight) this.extend(this.listed + ROWS_AT_A_TIME);
  }

  rowNode(row) {
    return h(
      "a.row",
      { href: link({ ...this.filters, entry: row.id }), "data-status": row.status, tabindex: -1 },
      h("i.sign", { role: "img", "aria-label": row.status }),
      h("b", row.id),
      changePill(row),
      h("span.gist", row.reason && h("span.reason", row.reason, " · "), row.question),
    );
  }

  /** Only the open row is a tab stop: arrows and j, k reach the others. */
  select(row) {
    const hadFocus = this.list.contains(document.activeElement);
    for (const node of this.list.querySelectorAll('[tabindex="0"]')) {
      node.removeAttribute("aria-current");
      node.tabIndex = -1;
    }
    this.position = this.rows.indexOf(row);
    const unlisted = this.position < this.first || this.position >= this.listed;
    if (this.position >= 0 && unlisted) this.listFrom(Math.max(this.position - ROWS_AT_A_TIME / 2, 0));
    const node = this.list.querySelectorAll(".row")[Math.max(this.position - this.first, 0)];
    if (!node) return;
    node.tabIndex = 0;
    if (this.position < 0) return;
    node.setAttribute("aria-current", "true");
    node.scrollIntoView({ block: "nearest" });
    if (hadFocus) node.focus();
  }

  step(by) {
    const row = this.rows[this.position + by];
    if (!row) return;
    this.position += by;
    go({ entry: row.id }, { replace: true });
  }
}
