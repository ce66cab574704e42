// The only way in which data reaches the page: as text nodes and attribute values.

// Controls, marks that reorder text, and lone surrogates.
const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\p{Cs}]/gu;

function visible(text) {
  return text.replace(UNSEEN, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** h("a.count", {href}, "12"). Children may be nested in arrays; empty ones are left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(visible(String(child)));
  }
  return element;
}

function commas(number) {
  return number.toLocaleString("en-US");
}

function counted(number, one, many = `${one}s`) {
  return `${commas(number)} ${number === 1 ? one : many}`;
}

/** Long text shows its start, and the rest on a click. */
function clipped(text, limit = 1500) {
  if (text.length <= limit + 200) return text;
  const label = `Show all ${commas(text.length)} characters`;
  const expand = () => announce(fill(whole, text)).focus({ preventScroll: true });
  const more = h("button.more", { type: "button", onclick: expand }, label);
  const whole = h("span.clipped", { tabindex: -1 }, text.slice(0, limit).replace(/[\ud800-\udbff]$/, ""), "… ", more);
  return whole;
}

/** A closed section whose content is made when it is first opened. */
function fold(selector, summary, content) {
  const details = h(`details${selector}`, h("summary", summary));
  const open = async () => announce(details.appendChild(h("div", await content())));
  details.addEventListener("toggle", open, { once: true });
  return details;
}

/** Scrolls `frame` just enough to show `node`. scrollIntoView() would move the window as well. */
function reveal(node, frame) {
  const [inner, outer] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (inner.top < outer.top) frame.scrollTop -= outer.top - inner.top;
  else if (inner.bottom > outer.bottom) frame.scrollTop += inner.bottom - outer.bottom;
}

/** The clipboard API is missing on plain HTTP, which is how many CI servers serve files. */
async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const area = h("textarea.offscreen");
    area.value = text;
    button.after(area);
    area.select();
    document.execCommand("copy");
    area.remove();
    button.focus();
  }
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1200);
}

/** Gives `markSpans` the places where any of the words stands alone, and not inside another. */
function wordSpans(words) {
  const escaped = words.toSorted((one, other) => other.length - one.length).map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![A-Za-z0-9_])(?:${escaped.join("|")})(?![0-9_]|(?<![0-9])[A-Za-z])`, "g");
  return (text) => [...text.matchAll(pattern)].map((found) => [found.index, found.index + found[0].length]);
}

/** Wraps each [start, end] that `spans` finds in the element's texts in a <mark> of this class. */
function markSpans(element, spans, name) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((each) => !each.parentElement.closest("button, h3, h4, .command, .flag, .pill"))) {
    for (const [start, end] of spans(node.data).sort(([one], [other]) => other - one)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      range.surroundContents(h(`mark.${name}`));
    }
  }
  return element;
}

/** Tells the page of content that was made late, so that a search can mark it too. */
function announce(element) {
  element.dispatchEvent(new Event("filled", { bubbles: true }));
  return element;
}
