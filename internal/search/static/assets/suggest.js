// Completes and respells a query, as search/suggest.go does.

/**
 * @param {Site} site
 * @param {Query} query
 * @param {Pages} found
 * @param {boolean} narrowed whether more than the last word decided what was found
 * @returns {Promise<string[]>}
 */
async function complete(site, query, found, narrowed) {
  const { words, quoted } = query.include[query.include.length - 1];
  const typed = words[0];
  if (words.length > 1 || quoted || typed.unspaced || typed.end !== query.text.length) return [];
  const prefix = await prefixOf(site, typed);
  /** @param {string} key */
  const having = async (key) => [...(await postingsOf(site, site.manifest.postings, key, 0))].filter(([number]) => found.has(number));
  let counts = prefix.words.map(({ pages }) => pages);
  if (narrowed && prefix.merged) {
    // A merged list knows one word for each page, so these counts may be too low, but never lead to no result.
    counts.fill(0);
    for (const [, { word }] of await having(prefix.merged)) counts[word]++;
  } else if (narrowed) {
    counts = await Promise.all(prefix.words.map(async ({ fold }) => (await having(fold)).length));
  }
  return prefix.words
    .map(({ shown }, i) => ({ shown, count: counts[i] }))
    .filter(({ shown, count }) => shown && count)
    .sort((a, b) => b.count - a.count)
    .slice(0, site.manifest.numbers.max_completions)
    .map(({ shown }) => query.text.slice(0, typed.start).trimStart() + shown);
}

/**
 * @param {Site} site
 * @param {Query} query
 * @param {number} total how many pages it finds
 * @returns {Promise<string>} the query with the nearest word in place of each that the site does not have, or hardly, or ""
 */
async function respell(site, query, total) {
  const { pages, numbers } = site.manifest;
  if (total * numbers.stray_factor >= pages) return "";
  /** @param {QueryWord} word */
  const known = async (word) => {
    const forms = await formsOf(site, word, false);
    return total && !word.unspaced ? (await score(site, forms)).pages.size > numbers.stray_pages : forms.shares.size > 0;
  };
  let text = "";
  let from = 0;
  for (const { words, joined, quoted } of query.include) {
    if (joined && (await known(joined))) continue;
    for (const word of words) {
      // Two letters of a script without spaces that are not known together are of two words.
      const second = word.unspaced && !quoted ? site.words.split(word.text)[1]?.start : 0;
      if (second && !(await known(word))) [text, from] = [text + query.text.slice(from, word.start + second) + " ", word.start + second];
      const meant = word.unspaced || (await known(word)) ? undefined : await nearest(site, word.fold);
      if (meant) [text, from] = [text + query.text.slice(from, word.start) + meant, word.end];
    }
  }
  return from ? (text + query.text.slice(from)).trim() : "";
}
