// Puts the box on the page, and listens to the visitor.

/**
 * @param {HTMLElement} host
 * @param {View} view
 * @param {Searcher} searcher
 */
function listen(host, view, searcher) {
  const { input, list, panel, root } = view;
  const touch = matchMedia("(pointer: coarse)");
  const close = () => {
    if (view.inline) return;
    searcher.stop();
    view.show(false);
  };
  const erase = () => {
    input.value = "";
    input.dispatchEvent(new Event("input"));
    input.focus();
  };

  input.addEventListener("input", (event) => {
    searcher.outdate();
    // Text that an input method has yet to convert is no query. But phones compose every word that way, and
    // Korean its last syllable.
    const { isComposing, data } = /** @type {InputEvent} */ (event);
    if (!isComposing || touch.matches || /[가-힣]$/.test(data ?? "")) searcher.soon();
  });
  input.addEventListener("compositionend", () => {
    searcher.outdate();
    searcher.soon();
  });
  input.onclick = () => panel.hidden && searcher.open();
  view.clear.onclick = erase;

  input.onkeydown = (event) => {
    // Safari ends a composition before the key that ended it, which only its code gives away.
    if (event.isComposing || event.keyCode === 229) return;
    const options = /** @type {HTMLElement[]} */ ([...list.children]);
    const at = options.findIndex((option) => option.ariaSelected), chosen = options[at];
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (step) {
      // The field has a place in the round, before the first option.
      if (panel.hidden) searcher.open();
      else view.select(options[(at + step + options.length + 1) % (options.length + 1)]);
    } else if (event.key !== "Enter") {
      return;
    } else if (chosen instanceof HTMLAnchorElement && (event.ctrlKey || event.metaKey)) {
      open(chosen.href, "_blank", "noopener");
    } else if (chosen) {
      chosen.click();
    } else {
      // A phone's keyboard makes way for the results; elsewhere a second Enter opens the first.
      if (touch.matches) input.blur();
      searcher.open().then((shown) => shown && !touch.matches && view.select(list.firstElementChild));
    }
    event.preventDefault();
  };

  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    view.box.addEventListener(type, (event) => {
      const escape = event.key === "Escape" && !event.isComposing;
      if (escape && !input.value) return;
      // The page cannot see that these come from a field, and would take them for its shortcuts.
      if (escape || (event.key?.length === 1 && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
      if (!escape || type !== "keydown") return;
      event.preventDefault();
      if (view.inline || panel.hidden) erase();
      input.focus();
      close();
    });
  }

  list.onmousedown = (event) => event.preventDefault();
  list.onclick = (event) => !event.ctrlKey && !event.metaKey && /** @type {Element} */ (event.target).closest("a") && close();
  document.addEventListener("pointerdown", (event) => event.composedPath().includes(host) || close());
  root.addEventListener("focusout", (event) => {
    const next = /** @type {Node | null} */ (/** @type {FocusEvent} */ (event).relatedTarget);
    if (next && !root.contains(next)) close();
  });
}

/**
 * Keeps the query in a parameter of the page's address, so that a form can lead to it and Back returns to it.
 * @param {string} name
 * @param {View} view
 * @param {Searcher} searcher
 */
function keepInAddress(name, { input }, searcher) {
  input.value = (new URL(location.href).searchParams.get(name) ?? "").slice(0, input.maxLength);
  searcher.open();
  input.addEventListener("input", () => {
    const url = new URL(location.href);
    if (input.value) url.searchParams.set(name, input.value);
    else url.searchParams.delete(name);
    history.replaceState(history.state, "", url);
  });
}

/**
 * @param {HTMLScriptElement} script
 * @param {Connect} connect
 */
function mount(script, connect) {
  const data = script.dataset;
  const host = document.createElement("crawlgauge-search");
  if (data.target) {
    const target = document.querySelector(data.target);
    if (!target) throw new Error(`crawlgauge search: no element matches data-target="${data.target}"`);
    target.append(host);
  } else if (document.body.contains(script)) {
    script.after(host);
  } else {
    document.body.prepend(host);
  }
  const labels = labelsFor(data.lang ?? host.closest("[lang]")?.getAttribute("lang") ?? "", data);
  const engine = connect(script);
  const view = createView(host, data, labels);
  const searcher = createSearcher(view, engine, labels, data.group);
  listen(host, view, searcher);
  // What goes wrong in warming goes wrong again in the search, which shows it.
  view.input.addEventListener("focus", () => Promise.resolve(engine.warm?.()).catch(() => {}), { once: true });
  if (data.param) keepInAddress(data.param, view, searcher);
}

/** @param {Connect} connect */
function start(connect) {
  const script = document.currentScript;
  if (!(script instanceof HTMLScriptElement)) throw new Error('crawlgauge search: load it with a script tag without type="module"');
  // Where its place is already known, the box appears at once and nothing moves later.
  const placed = !script.dataset.target && document.body?.contains(script);
  if (placed || document.readyState !== "loading") mount(script, connect);
  else document.addEventListener("DOMContentLoaded", () => mount(script, connect));
}
