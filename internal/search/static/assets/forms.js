// Finds the words of the site that satisfy a typed one, as search/forms.go does.

/**
 * @typedef {{n: number, s?: string, l?: WordEntry[], f?: string}} WordEntry see word in vocabulary.go
 * @typedef {{w: string, t?: string, s?: boolean}} Family see family in families.go
 * @typedef {{fold: string, shown: string, pages: number}} Longer
 * @typedef {{words: Longer[], merged?: string}} Prefix merged is the key of all their postings in one list
 * @typedef {{shares: Map<string, number>, prefix?: Prefix}} Forms the shares are by fold, falling
 */

const afterAll = "\u{10ffff}";

/**
 * @param {Site} site
 * @param {string} fold
 * @returns {Promise<{spellings: string[], kin: string[]}>} the words that a fold is another spelling of, and those
 *   that have its stem
 */
async function familiesOf(site, fold) {
  const key = [...fold].slice(0, site.manifest.numbers.bucket_letters).join("");
  const all = (fold && (await site.tables.get(site.manifest.families, key))) || [];
  const own = all.filter(({ w, t, s }) => t?.split(" ").includes("-" + fold.slice(key.length)) || (!s && w.split(" ").includes(fold)));
  /** @param {boolean} spelling */
  const members = (spelling) => own.filter(({ s }) => !!s === spelling).flatMap(({ w }) => w.split(" "));
  return { spellings: members(true), kin: members(false) };
}

/**
 * @param {Site} site
 * @param {QueryWord} typed
 * @returns {Promise<string[]>} the words that share a stem with any spelling of a typed one
 */
async function kinOf(site, typed) {
  if (typed.unspaced) return [];
  const folds = [typed.fold, typed.alt, ...(await familiesOf(site, typed.fold)).spellings];
  return (await Promise.all(folds.map((fold) => familiesOf(site, fold)))).flatMap(({ kin }) => kin);
}

/**
 * @param {Site} site
 * @param {QueryWord} typed
 * @param {boolean} quoted
 * @returns {Promise<Forms>}
 */
async function formsOf(site, typed, quoted) {
  const { words, numbers } = site.manifest;
  const [exact, alt, { spellings }, kin, prefix] = await Promise.all([
    site.tables.get(words, typed.fold),
    typed.alt && site.tables.get(words, typed.alt),
    familiesOf(site, typed.fold),
    quoted ? [] : kinOf(site, typed),
    typed.prefix ? prefixOf(site, typed) : undefined,
  ]);
  /** @type {Map<string, number>} */
  const shares = new Map();
  /** @type {(folds: string[], share: number) => void} */
  const add = (folds, share) => folds.forEach((fold) => shares.has(fold) || shares.set(fold, share));
  add(exact ? [typed.fold] : [], numbers.exact_share);
  add(alt ? [...spellings, typed.alt] : spellings, numbers.spelling_share);
  add(kin, numbers.stem_share);
  add(prefix?.merged ? [prefix.merged] : (prefix?.words ?? []).map(({ fold }) => fold), numbers.prefix_share);
  return { shares, prefix };
}

/**
 * @param {Site} site
 * @param {QueryWord} typed
 * @returns {Promise<Prefix>} the commonest words that start like a typed one
 */
async function prefixOf(site, typed) {
  const { words, numbers } = site.manifest;
  const end = typed.fold + afterAll;
  /** @type {(fold: string, entry: WordEntry) => Longer} */
  const longer = (fold, { n, s }) => ({ fold, shown: s ?? fold, pages: n });
  const ready = await site.tables.get(words, end);
  if (ready) return { words: (ready.l ?? []).map((entry) => longer(entry.f ?? "", entry)), merged: end };
  const all = (await site.tables.range(words, typed.fold + "\0", end)).map(([fold, entry]) => longer(fold, entry));
  return { words: all.sort((a, b) => b.pages - a.pages).slice(0, typed.unspaced ? undefined : numbers.max_prefix_words) };
}
