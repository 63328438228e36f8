// @ts-check
// Sorting, filtering and folding. The report is complete without them.
"use strict";

(() => {
  const usualRows = 10;
  const collator = new Intl.Collator("en", { numeric: true });

  /**
   * @template {keyof HTMLElementTagNameMap} K
   * @param {K} tag
   * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /**
   * The text of a cell or row, with a space between its parts.
   * @param {Node} node
   * @returns {string}
   */
  const textOf = (node) => node.nodeValue ?? Array.from(node.childNodes, textOf).join(" ");

  /**
   * A cell's figure, or NaN when it has none.
   * @param {HTMLTableCellElement} cell
   */
  const figureOf = (cell) => parseFloat(cell.dataset.sort ?? textOf(cell).replaceAll(",", "").replace("−", "-"));

  /**
   * @param {HTMLTableRowElement[]} rows
   * @param {HTMLTableCellElement} head
   * @param {number} direction 1 for ascending, -1 for descending. Cells without a figure stay last.
   */
  function sorted(rows, head, direction) {
    const numeric = head.classList.contains("n");
    return rows
      .map((row) => ({ row, text: textOf(row.cells[head.cellIndex]), figure: figureOf(row.cells[head.cellIndex]) }))
      .sort((a, b) => numeric
        ? Number(isNaN(a.figure)) - Number(isNaN(b.figure)) || direction * (a.figure - b.figure) || 0
        : direction * collator.compare(a.text, b.text))
      .map(({ row }) => row);
  }

  /** @param {HTMLElement} listing */
  function enhance(listing) {
    const table = listing.querySelector("table");
    const scroll = table?.parentElement;
    if (!table || !scroll) return;
    let rows = Array.from(table.tBodies[0].rows);
    let limit = Number(listing.dataset.folded ?? usualRows);
    // A button that hides two rows saves nothing.
    if (rows.length <= limit + 2) limit = Infinity;

    const filter = make("input", { type: "search", placeholder: "Filter", ariaLabel: `Filter: ${table.ariaLabel}` });
    const status = make("output");
    const unfold = make("button", { type: "button", className: "unfold" });

    function show() {
      const wanted = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
      let matches = 0;
      for (const row of rows) {
        const text = wanted.length ? textOf(row).toLowerCase() : "";
        row.hidden = !wanted.every((word) => text.includes(word));
        row.classList.toggle("folded", !row.hidden && ++matches > limit);
      }
      status.value = wanted.length ? `${matches.toLocaleString("en")} of ${rows.length.toLocaleString("en")} rows match “${filter.value}”` : "";
      listing.classList.toggle("chosen", wanted.length > 0 || limit === Infinity);
      unfold.hidden = matches <= limit;
      unfold.textContent = `Show all ${matches.toLocaleString("en")} rows`;
    }

    const heads = rows.length > 1 ? Array.from(table.rows[0].cells) : [];
    for (const head of heads) {
      const button = make("button", { type: "button", title: "Sort by this column", textContent: head.textContent });
      button.addEventListener("click", () => {
        const descending = head.ariaSort ? head.ariaSort === "ascending" : head.classList.contains("n");
        for (const other of heads) other.removeAttribute("aria-sort");
        head.setAttribute("aria-sort", descending ? "descending" : "ascending");
        rows = sorted(rows, head, descending ? -1 : 1);
        table.tBodies[0].append(...rows);
        show();
      });
      head.replaceChildren(button);
    }
    if (limit === Infinity) return;

    filter.addEventListener("input", show);
    unfold.addEventListener("click", () => {
      // The button goes, so the keyboard carries on at the first row that it revealed.
      const next = /** @type {HTMLElement | null} */ (table.querySelector(".folded"));
      limit = Infinity;
      show();
      next?.setAttribute("tabindex", "-1");
      next?.focus({ preventScroll: true });
    });
    const tools = make("div", { className: "tools" });
    tools.append(filter, status);
    scroll.before(tools);
    scroll.after(unfold);
    show();
  }

  for (const listing of document.querySelectorAll(".listing")) enhance(/** @type {HTMLElement} */ (listing));

  /** @param {string} hash */
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
  }
  for (const link of document.querySelectorAll("a[href^='#check-']")) {
    link.addEventListener("click", () => reveal(link.getAttribute("href") ?? ""));
  }
  reveal(location.hash);

  // For browsers in which the print styles cannot open a closed section.
  /** @type {HTMLDetailsElement[]} */
  let closed = [];
  addEventListener("beforeprint", () => {
    closed = Array.from(document.querySelectorAll("details")).filter((details) => !details.open);
    for (const details of closed) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of closed) details.open = false;
  });
})();
