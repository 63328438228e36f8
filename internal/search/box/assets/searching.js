// From what was typed to what is shown.

const pageSize = 10;
// The public endpoint gives no results beyond these.
const maxResults = 1000;
// Shorter than a pause between words, and longer than that between the keys of a quick typist.
const debounceMillis = 120;
const maxWaits = 3;

/**
 * @param {View} view
 * @param {Engine} engine
 * @param {Labels} labels
 * @param {string | undefined} fixedGroup
 */
function createSearcher(view, engine, labels, fixedGroup) {
  const { input, list, groups, box } = view;
  let running = new AbortController();
  let timer = 0;
  // Whether the list answers what stands in the field.
  let fresh = false;
  let group = fixedGroup ?? "";

  // Drops the search that is planned or under way.
  const stop = () => {
    clearTimeout(timer);
    running.abort();
    box.classList.remove("busy");
  };

  /** @param {string} text whole words */
  const replace = (text) => {
    input.value = text + " ";
    input.focus();
    input.dispatchEvent(new Event("input"));
    ask();
  };

  /** @param {Answer} answer */
  const offerGroups = (answer) => {
    const counts = answer.groups.filter((g) => g.name);
    if (group && !counts.some((g) => g.name === group)) counts.push({ name: group, count: 0 });
    groups.replaceChildren(new Option(labels.all, ""), ...counts.map((g) => new Option(`${g.name} (${g.count})`, g.name)));
    groups.value = group;
    groups.hidden = fixedGroup !== undefined || (!group && counts.length < 2 && view.root.activeElement !== groups);
  };

  /**
   * @param {SearchRequest} request
   * @param {Answer} answer
   */
  const begin = (request, answer) => {
    view.empty();
    list.scrollTop = 0;
    for (const text of answer.completions.filter((c) => c !== request.q.trim().toLowerCase())) {
      view.completions.appendChild(make("button", { dir: "auto" }, text)).onclick = () => replace(text);
    }
    offerGroups(answer);
    const meant = answer.suggestion && view.offer("meant", () => replace(answer.suggestion), ...quoting(labels.meant, answer.suggestion));
    view.say(answer.total ? [countText(labels, answer.total)] : quoting(labels.none, request.q.trim()), meant ? meant.textContent : "");
  };

  /**
   * @param {SearchRequest} request
   * @param {Answer} answer
   */
  const present = (request, answer) => {
    const more = list.querySelector(".more"), selected = more?.ariaSelected;
    more?.remove();
    if (request.offset) view.say([countText(labels, answer.total)]);
    else begin(request, answer);
    const added = answer.results.flatMap((result) => resultLink(result) ?? []).map(view.add);
    const next = request.offset + pageSize;
    if (next < Math.min(answer.total, maxResults)) view.offer("more", () => ask(next), labels.more);
    if (request.offset && selected) view.select(added[0]);
  };

  /**
   * @param {number} offset
   * @param {number} waits
   * @param {unknown} error
   */
  const fail = (offset, waits, error) => {
    // Results of the same search stay, and those of another would mislead.
    if (offset) {
      view.select(null);
      list.querySelector(".more")?.remove();
    } else {
      view.empty();
      groups.hidden = true;
    }
    const seconds = waits < maxWaits && Object(error).retryAfter;
    view.say([seconds ? labels.wait : labels.failed]);
    if (seconds) timer = setTimeout(ask, seconds * 1000, offset, waits + 1);
    if (offset || !seconds) view.offer("more", () => ask(offset), seconds ? labels.more : labels.retry);
  };

  /** Searches now, for the results from an offset on. */
  async function ask(offset = 0, waits = 0) {
    // While another search is due, the list that asks for more is already out of date.
    if (!fresh) offset = 0;
    stop();
    const q = input.value;
    if (!q.trim()) {
      view.empty();
      view.say([]);
      return view.show(false);
    }
    const { signal } = (running = new AbortController());
    const request = { q, group, limit: pageSize, offset, prefix: !/\s$/.test(q) };
    box.classList.add("busy");
    try {
      const answer = await engine.search(request, signal);
      if (signal.aborted) return;
      present(request, answer);
      fresh = true;
    } catch (error) {
      if (signal.aborted) return;
      fail(offset, waits, error);
    }
    box.classList.remove("busy");
    view.show(true);
  }

  /** Notes that the text has changed. */
  const outdate = () => {
    stop();
    fresh = false;
    view.select(null);
  };

  groups.onchange = () => {
    group = groups.value;
    outdate();
    ask();
  };

  return {
    stop,
    outdate,
    soon: () => (timer = setTimeout(ask, input.value ? debounceMillis : 0)),
    /** Shows the results for what stands in the field, and says whether it could. */
    async open() {
      if (fresh) view.show(true);
      else await ask();
      return fresh;
    },
  };
}

/** @typedef {ReturnType<typeof createSearcher>} Searcher */
