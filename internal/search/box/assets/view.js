// The box's structure: an ARIA combobox whose list holds the results. The focus stays in the field while
// the arrows move through them; completions and the choice of group are reached with Tab.

/**
 * @param {HTMLElement} host
 * @param {DOMStringMap} data
 * @param {Labels} labels
 */
function createView(host, data, labels) {
  const inline = "inline" in data;
  const input = make("input", {
    type: "search", role: "combobox", part: "input", maxlength: "200", enterkeyhint: "search",
    autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false", placeholder: data.placeholder ?? labels.search,
    "aria-label": labels.search, "aria-autocomplete": "list", "aria-controls": "list", "aria-expanded": "false",
  });
  const clear = make("button", { class: "clear", tabindex: "-1", "aria-label": labels.clear }, icon("M5 5l10 10M15 5L5 15"));
  const field = make("div", { class: "field" }, icon("M13 13l4.5 4.5M15 8.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0"), input, clear);
  const completions = make("div", { class: "completions", role: "group", "aria-label": labels.complete });
  const note = make("span", { class: "note" });
  const groups = make("select", { "aria-label": labels.group });
  const list = make("div", { id: "list", role: "listbox", tabindex: "-1", "aria-label": labels.search });
  const panel = make("div", { class: "panel", part: "panel", hidden: "" }, completions, make("div", { class: "bar" }, note, groups), list);
  const status = make("div", { role: "status" });
  const box = make("div", { role: "search", lang: labels.lang, class: inline ? "inline" : "floating" }, field, panel, status);

  // A constructed sheet needs no leave from the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(box);
  // In the top layer, no header that hides its overflow cuts the results off.
  if (!inline) panel.popover = "manual";

  const theme = () => box.classList.toggle("dark", data.theme ? data.theme === "dark" : onDarkPage(host));
  const switches = new MutationObserver(theme);
  for (const element of [document.documentElement, document.body]) switches.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", theme);
  document.body.addEventListener("transitionend", theme);
  addEventListener("load", theme);
  theme();

  // Below the field, or above it where there is no room, and never wider than the window.
  const position = () => {
    if (inline || panel.hidden) return;
    const gap = 8, at = field.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    const width = Math.min(Math.max(at.width, 560), clientWidth - 2 * gap);
    const start = getComputedStyle(host).direction === "rtl" ? at.right - width : at.left;
    const below = innerHeight - at.bottom, up = below < 240 && at.top > below;
    Object.assign(panel.style, {
      width: width + "px",
      left: Math.max(gap, Math.min(start, clientWidth - gap - width)) + "px",
      top: (up ? at.top - gap : at.bottom + gap) + "px",
      translate: up ? "0 -100%" : "",
      maxHeight: Math.min((up ? at.top : below) - 2 * gap, 640) + "px",
    });
  };
  addEventListener("resize", position);
  addEventListener("scroll", position, { capture: true, passive: true });

  /** @param {Element | null} option */
  const select = (option) => {
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    input.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.ariaSelected = "true";
    input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  };

  /** @param {boolean} open */
  const show = (open) => {
    panel.hidden = !open;
    list.hidden = !list.firstChild;
    input.ariaExpanded = String(open && !list.hidden);
    if (!inline) panel.togglePopover?.(open);
    if (!open) select(null);
    position();
  };

  let options = 0;
  /** @param {HTMLElement} option */
  const add = (option) => {
    option.id = "o" + options++;
    option.role = "option";
    option.tabIndex = -1;
    return list.appendChild(option);
  };

  /**
   * Adds an option that is not a result.
   * @param {string} kind
   * @param {() => unknown} act
   * @param {(Node | string)[]} label
   */
  const offer = (kind, act, ...label) => {
    const option = add(make("div", { class: "act " + kind }, ...label));
    option.onclick = act;
    return option;
  };

  /**
   * Shows a message, and has a screen reader say it.
   * @param {(Node | string)[]} message
   * @param {string} aside is only spoken
   */
  const say = (message, aside = "") => {
    note.replaceChildren(...message);
    status.textContent = (note.textContent + " " + aside).trim();
  };

  const empty = () => {
    select(null);
    list.replaceChildren();
    completions.replaceChildren();
  };

  return { inline, root, box, input, clear, completions, groups, list, panel, select, show, add, offer, say, empty };
}

/** @typedef {ReturnType<typeof createView>} View */
