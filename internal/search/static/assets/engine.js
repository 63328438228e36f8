// Answers the box from an export's files, as search/search.go does from the index.

/**
 * See manifest.go.
 * @typedef {object} Manifest
 * @property {number} format
 * @property {number} pages
 * @property {{name: string, first: number, count: number}[]} groups
 * @property {TreeNode<WordEntry>} words
 * @property {TreeNode<Columns>} postings
 * @property {TreeNode<Columns>} names
 * @property {TreeNode<Family[]>} families
 * @property {TreeNode<number[]>} pairs
 * @property {TreeNode<WordEntry>} spellings
 * @property {TreeNode<Piece>} texts
 * @property {Rules} rules
 * @property {Syntax} syntax
 * @property {Record<string, number>} numbers
 */

/** @typedef {{manifest: Manifest, tables: Tables, words: Words, home: string}} Site one export */

const format = 1;

/** @type {Connect} */
function connect(script) {
  const home = script.src;
  const load = fileLoader(script);
  const tables = new Tables(load);
  /** @type {Promise<Site> | undefined} */
  let current;
  /** @param {string} suffix gets past the caches */
  const open = async (suffix) => {
    /** @type {Manifest} */
    const manifest = await load("search-index.js" + suffix);
    if (manifest.format !== format) throw new Error("the search has been exported anew: reload the page");
    return { manifest, tables, words: new Words(manifest.rules), home };
  };
  return {
    warm: () => (current ??= open("")).catch(() => {}),
    async search(request, signal) {
      const used = (current ??= open(""));
      try {
        return await answer(await used, request, signal);
      } catch {
        // A part is gone when a newer export has replaced the one that the manifest is of. Start again from that.
        signal?.throwIfAborted();
        if (current === used) current = open("?" + Date.now());
        return answer(await current, request, signal);
      }
    },
  };
}

/**
 * @param {Site} site
 * @param {SearchRequest} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function answer(site, { q, group, limit, offset, prefix }, signal) {
  const { groups, syntax, numbers } = site.manifest;
  /** @param {number} number */
  const groupOf = (number) => groups.find(({ first, count }) => number >= first && number < first + count)?.name ?? "";
  /** @type {(pages: Pages) => Pages} */
  const inGroup = (pages) => (group ? new Map([...pages].filter(([number]) => groupOf(number) === group)) : pages);

  const query = parseQuery(q, prefix, syntax, site.words);
  const all = await match(site, query);
  const found = inGroup(all);
  signal?.throwIfAborted();

  const counts = new Map(groups.map(({ name }) => [name, 0]));
  for (const name of groups.length ? Array.from(all.keys(), groupOf) : []) counts.set(name, (counts.get(name) ?? 0) + 1);
  const first = Math.max(offset || 0, 0);
  const shown = [...found]
    .sort(([a, one], [b, other]) => other.score - one.score || a - b)
    .slice(first, first + Math.min(limit > 0 ? limit : numbers.default_limit, numbers.max_limit));
  const typed = query.include.flatMap(({ words, joined }) => (joined ? [...words, joined] : words));
  const kin = await Promise.all(typed.map((word) => kinOf(site, word)));
  const highlighter = new Highlighter(site.words, query.include, new Map(typed.map((word, i) => [word, new Set(kin[i])])));
  const results = await Promise.all(
    shown.map(async ([number, { piece }]) => ({ ...(await resultOf(site, number, piece, highlighter)), group: groupOf(number) })),
  );

  const narrowed = !!group || query.include.length + query.exclude.length > 1;
  const respelt = all.size > numbers.stray_pages ? "" : await respell(site, query, all.size);
  return {
    total: found.size,
    results,
    suggestion: respelt && inGroup(await match(site, parseQuery(respelt, prefix, syntax, site.words))).size > all.size * numbers.stray_factor ? respelt : "",
    completions: prefix && found.size ? await complete(site, query, found, narrowed) : [],
    groups: [...counts].filter(([name, count]) => name && count).map(([name, count]) => ({ name, count })),
  };
}

/**
 * @param {Site} site
 * @param {number} number of the page
 * @param {number} at of the piece
 * @param {Highlighter} highlighter
 */
async function resultOf(site, number, at, highlighter) {
  const key = String(number).padStart(9, "0") + String(at).padStart(6, "0");
  const [, piece] = /** @type {[string, Piece]} */ (await site.tables.floor(site.manifest.texts, key));
  const width = piece.width ?? site.manifest.numbers.snippet_width;
  let snippet = highlighter.snippet(piece, width);
  if (piece.description && !highlighter.marks(snippet).length) snippet = highlighter.snippet({ text: piece.description }, width);
  return {
    url: piece.from_folder ? new URL(piece.url, site.home).href : piece.url,
    title: piece.title,
    snippet,
    title_marks: highlighter.marks(piece.title),
    snippet_marks: highlighter.marks(snippet),
  };
}
