// The list of entries with its filters, beside the open entry.

const ROWS_AT_A_TIME = 100;
const TYPING_PAUSE_MS = 120;

class Explorer {
  constructor(section) {
    this.search = h("input", {
      type: "search",
      placeholder: "Search ids, questions, replies, functions",
      "aria-label": "Search",
      oninput: () => this.typed(),
    });
    this.menus = h("span.menus");
    this.total = h("p.total", { role: "status" });
    this.list = h("div.rows", { onscroll: () => this.scrolled() });
    this.detail = h("article.card.detail", { tabindex: 0, "aria-label": "Entry" });
    this.panes = h("div.panes", h("div.card.listing", this.total, this.list), this.detail);
    this.rows = [];
    // By the filters: how far the reader had got in each list, for when Back returns to it.
    this.places = new Map();
    this.detail.addEventListener("filled", ({ target }) => this.markFound(target));
    fill(section, h("div.toolbar", this.search, this.menus), this.panes);
  }

  typed() {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.submit(), TYPING_PAUSE_MS);
  }

  submit() {
    clearTimeout(this.typing);
    this.typing = null;
    const { view, q = "" } = readAddress();
    if (view !== "entries" || q === this.search.value) return;
    // A search is one step in the history, however many keys it takes.
    go({ q: this.search.value, entry: "", trial: "" }, { replace: location.hash === this.typedAddress });
    this.typedAddress = location.hash;
  }

  markFound(element) {
    return this.found ? markSpans(element, termSpans(this.found.terms), "found") : element;
  }

  /** In a narrow window an open entry hides the search box. */
  startSearch() {
    if (!this.search.checkVisibility()) {
      this.panes.classList.remove("opened");
      go({ entry: "", trial: "" });
    }
    this.search.focus();
  }

  /** Enter in the search box: the keyboard goes on to the results, once they are there. */
  enterList() {
    this.submit();
    this.typedAddress = null;
    this.entering = true;
  }

  /** `stale` says that the address has moved on while we were unpacking. */
  async show(state, stale) {
    const filters = only(FILTERS, state);
    if (location.hash !== this.typedAddress) this.typedAddress = null;
    const place = this.places.get(link(filters));
    if (link(filters) !== this.filtersShown) await this.showList(filters, stale);
    const rows = await allRows();
    const row = state.entry ? rows.find((each) => each.id === state.entry) : this.rows[0];
    const absent = state.entry ? `This run has no entry ${state.entry}.` : "No entry to show.";
    const back = h("a.button.back", { href: link(filters) }, "← List");
    const nodes = row ? await entryNodes(row, filters, state.trial) : [back, h("p.empty", absent)];
    if (stale()) return;
    const wasOpen = this.panes.classList.contains("opened");
    // In a narrow window the entry takes the list's place, and the window has scrolled with the list.
    if (this.list.checkVisibility()) this.windowPlace = scrollY;
    const returning = wasOpen && !state.entry && !this.list.checkVisibility();
    this.panes.classList.toggle("opened", Boolean(state.entry));
    const choosingTrial = document.activeElement.closest(".trials");
    this.markFound(fill(this.detail, nodes)).scrollTop = 0;
    if (place) this.restore(place);
    if (returning) this.returnToList();
    else this.select(row, Boolean(place) && !state.entry);
    if (!this.list.checkVisibility()) {
      scrollTo(0, 0);
      this.detail.focus({ preventScroll: true });
    }
    if (choosingTrial) this.detail.querySelector(".trials [aria-current]")?.focus({ preventScroll: true });
    if (this.entering) this.tabStop()?.focus({ preventScroll: true });
    this.entering = false;
  }

  /** A list forgets its scrolling when it is hidden or made anew. */
  restore({ first, listed, top }) {
    if (first !== this.first) this.listFrom(first);
    this.extend(listed);
    this.list.scrollTop = top;
  }

  returnToList() {
    scrollTo(0, this.windowPlace ?? 0);
    this.select(this.rows[this.position] ?? this.rows[0], this.places.has(this.filtersShown));
    this.focus();
  }

  tabStop() {
    return this.list.querySelector('[tabindex="0"]');
  }

  focus() {
    const shown = [this.tabStop(), this.search, this.detail].find((each) => each?.checkVisibility());
    shown.focus({ preventScroll: true });
  }

  async showList(filters, stale) {
    const [controls, rows] = await Promise.all([filterControls("entries", filters), matchingRows(filters)]);
    const found = filters.q && (await hitsOf(filters.q));
    if (stale()) return;
    [this.rows, this.filters, this.filtersShown] = [rows, filters, link(filters)];
    [this.found, this.windowPlace, this.position] = [found, 0, 0];
    if (!this.typing) this.search.value = filters.q ?? "";
    refill(this.menus, controls);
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
    reveal(top, this.list);
    top.previousElementSibling.focus({ preventScroll: true });
  }

  extend(upTo) {
    for (const row of this.rows.slice(this.listed, upTo)) this.list.append(this.rowNode(row));
    this.listed = Math.max(this.listed, Math.min(upTo, this.rows.length));
  }

  scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.list;
    if (scrollTop + 2 * clientHeight > scrollHeight) this.extend(this.listed + ROWS_AT_A_TIME);
    if (clientHeight) this.places.set(this.filtersShown, { first: this.first, listed: this.listed, top: scrollTop });
  }

  rowNode(row) {
    const matched = this.found?.hits?.get(row.number).shown;
    const gist = matched && matched !== row.id ? matched : row.question;
    const node = h(
      "a.row",
      { href: link({ ...this.filters, entry: row.id }), "data-status": row.status, tabindex: -1 },
      h("i.sign", { role: "img", "aria-label": row.status }),
      h("b", row.id),
      h("span", disputedPill(row), passesPill(row), changePill(row)),
      h("span.gist", row.reason && gist === row.question && h("span.reason", row.reason, " · "), gist),
    );
    return this.markFound(node);
  }

  /** Only the open row is a tab stop: arrows and j, k reach the others. With `still`, no scrolling. */
  select(row, still = false) {
    const hadFocus = this.list.contains(document.activeElement);
    for (const node of this.list.querySelectorAll('[tabindex="0"]')) {
      node.removeAttribute("aria-current");
      node.tabIndex = -1;
    }
    this.position = this.rows.indexOf(row);
    const unlisted = this.position < this.first || this.position >= this.listed;
    if (this.position >= 0 && unlisted && !still) this.listFrom(Math.max(this.position - ROWS_AT_A_TIME / 2, 0));
    const node = this.list.querySelectorAll(".row")[Math.max(this.position - this.first, 0)];
    if (!node) return;
    node.tabIndex = 0;
    if (this.position < 0 || (unlisted && still)) return;
    node.setAttribute("aria-current", "true");
    if (!still) reveal(node, this.list);
    if (hadFocus) node.focus({ preventScroll: true });
  }

  step(by) {
    const row = this.rows[this.position + by];
    if (!row) return;
    this.position += by;
    go({ entry: row.id, trial: "" }, { replace: true });
  }
}
