// Finds the words of the site that satisfy a typed one, as search/forms.go does.

/**
 * @typedef {{n: number, s?: string, l?: WordEntry[], f?: string}} WordEntry see word in vocabulary.go
 * @typedef {{w: string, c?: string, t?: string, s?: boolean, g?: boolean}} Family see family in families.go
 * @typedef {{fold: string, shown: string, pages: number}} Longer
 * @typedef {{words: Longer[], merged?: string}} Prefix merged is the key of all their postings in one list
 * @typedef {{shares: Map<string, number>, prefix?: Prefix}} Forms the shares are by fold, falling
 */

const afterAll = "\u{10ffff}";
const exactMark = "!";

/**
 * @param {Site} site
 * @param {string} word
 * @param {(family: Family, form: string) => unknown} test is given the word as a family's typed forms would have it
 * @returns {Promise<string[]>} the words of the families that are filed under a word and pass a test
 */
async function members(site, word, test) {
  const key = [...word].slice(0, site.manifest.numbers.bucket_letters).join("");
  const all = (word && (await site.tables.get(site.manifest.families, key))) || [];
  return all.filter((family) => test(family, "-" + word.slice(key.length))).flatMap(({ w, c }) => (c ? `${w} ${c}` : w).split(" "));
}

/** @type {(list: string | undefined, word: string) => boolean} */
const inList = (list, word) => !!list?.split(" ").includes(word);

/** @type {(site: Site, fold: string) => Promise<string[]>} the words that a fold is another spelling of */
const spellingsOf = (site, fold) => members(site, fold, ({ s, t }, form) => s && inList(t, form));

/**
 * @param {Site} site
 * @param {QueryWord} typed
 * @returns {Promise<string[]>} the words that share a stem with a typed one, or with one of its spellings on the site
 */
async function kinOf(site, { text, fold, alt, unspaced }) {
  if (unspaced) return [];
  const short = contract(fold);
  const found = await Promise.all([
    short === fold ? [] : members(site, short, ({ g, w, t }, form) => g && (inList(w, short) || inList(t, form))),
    ...[fold, alt, ...(await spellingsOf(site, fold))].map((word) => members(site, word, ({ s, w }) => !s && inList(w, word))),
    ...[fold, alt].map((word) => members(site, word, ({ s, t }, form) => !s && inList(t, form))),
    ...[lowerLetters(text.normalize("NFKC")).join(""), alt].map((word) => members(site, word, ({ t }, form) => inList(t, form + exactMark))),
  ]);
  return found.flat();
}

/**
 * @param {Site} site
 * @param {QueryWord} typed
 * @param {boolean} quoted
 * @returns {Promise<Forms>}
 */
async function formsOf(site, typed, quoted) {
  const { words, numbers } = site.manifest;
  const [exact, alt, spellings, kin, prefix] = await Promise.all([
    site.tables.get(words, typed.fold),
    typed.alt && site.tables.get(words, typed.alt),
    spellingsOf(site, typed.fold),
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
