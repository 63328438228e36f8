// The elements that the box is made of. Nothing is ever parsed as HTML, so crawled text stays text and
// Trusted Types have nothing to refuse.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

/** @param {string} outline */
function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * @param {string} text
 * @param {Mark[]} marks
 */
function marked(text, marks) {
  const nodes = [];
  let at = 0;
  for (const { start, end } of marks) {
    nodes.push(text.slice(at, start), make("mark", {}, text.slice(start, end)));
    at = end;
  }
  return [...nodes, text.slice(at)];
}

/**
 * Puts what was typed in the place of a label's #.
 * @param {string} label
 * @param {string} typed
 */
function quoting(label, typed) {
  const [before, after] = label.split("#");
  return after === undefined ? [before] : [before, make("bdi", {}, typed), after];
}

/**
 * A result, or nothing if its address is not a web page's. Only a copy on disk may link to files.
 * @param {Result} result
 */
function resultLink(result) {
  let url;
  try {
    url = new URL(result.url, location.href);
  } catch {
    return null;
  }
  const onDisk = url.protocol === "file:" && location.protocol === "file:";
  if (!onDisk && !/^https?:$/.test(url.protocol)) return null;
  let place = onDisk ? result.url.replace(/^(\.*\/)+/, "") : (url.host === location.host ? "" : url.host) + url.pathname + url.search;
  if (onDisk && place.startsWith("file:")) place = place.split("/").slice(-3).join("/");
  try {
    place = decodeURI(place);
  } catch {
    // It is not UTF-8, and is shown escaped.
  }
  return make("a", { href: url.href, class: "hit", part: "result", dir: "auto" },
    make("span", { class: "title" }, ...(result.title ? marked(result.title, result.title_marks) : [place])),
    make("span", { class: "place", "aria-hidden": "true" }, make("bdi", { dir: "ltr" }, place.split("/").filter(Boolean).join(" › ") || url.host)),
    make("span", { class: "snippet", dir: "auto" }, ...marked(result.snippet, result.snippet_marks)));
}

/**
 * Whether an element's text is light, and so stands on a dark page. The visitor's preference does not tell:
 * many sites stay light whatever it is, and others have a switch of their own.
 * @param {Element} element
 */
function onDarkPage(element) {
  const colour = getComputedStyle(element).color;
  const [a, b, c] = (colour.match(/\b[\d.]+/g) ?? []).map(Number);
  // Other notations than rgb() begin with the lightness.
  return (colour[0] === "r" ? (a * 0.3 + b * 0.6 + c * 0.1) / 255 : colour[0] === "l" ? a / 100 : a) > 0.6;
}
