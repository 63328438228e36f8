// Finds and scores the pages of a query, as search/match.go and search/phrase.go do.

/**
 * @typedef {{d: number[], w: number[], p?: number[], l?: number[]}} Columns see columns in vocabulary.go
 * @typedef {{score: number, piece: number, word: number}} Found piece is the part of the text to take a snippet from
 * @typedef {Map<number, Found>} Pages by their numbers
 * @typedef {{pages: Pages, rarity: number}} Scored
 */

const maxPhraseSpellings = 8;

/**
 * @param {Site} site
 * @param {TreeNode<Columns>} table
 * @param {string} key
 * @param {number} factor for the weights
 * @returns {Promise<Pages>}
 */
async function postingsOf(site, table, key, factor) {
  const { d, w, p, l } = (await site.tables.get(table, key)) ?? { d: [], w: [] };
  let number = 0;
  return new Map(d.map((step, i) => [(number += step), { score: w[i] * factor, piece: p?.[i] ?? 0, word: l?.[i] ?? 0 }]));
}

/**
 * @param {Pages[]} lists
 * @returns {Pages} the pages of all, each with its highest score
 */
function anyOf(lists) {
  /** @type {Pages} */
  const all = new Map();
  for (const list of lists) {
    for (const [number, found] of list) if (found.score > (all.get(number)?.score ?? -1)) all.set(number, found);
  }
  return all;
}

/**
 * @param {Scored[]} lists
 * @returns {Scored} the pages that are in each, with the sum of their scores and the piece of the rarest list
 */
function allOf(lists) {
  const [rarest, ...others] = [...lists].sort((a, b) => a.pages.size - b.pages.size);
  const pages = rarest?.pages ?? new Map();
  for (const other of others) {
    for (const [number, found] of pages) {
      const more = other.pages.get(number);
      if (!more) pages.delete(number);
      found.score += more?.score ?? 0;
      // The first piece is also the answer for a word that only the title or a link has.
      if (more && other.rarity === rarest.rarity) found.piece ||= more.piece;
    }
  }
  return { pages, rarity: lists.reduce((sum, list) => sum + list.rarity, 0) };
}

/**
 * @param {Site} site
 * @param {Forms} forms
 * @returns {Promise<Scored>}
 */
async function score(site, forms) {
  const pages = anyOf(await Promise.all([...forms.shares].map(([fold, share]) => postingsOf(site, site.manifest.postings, fold, share))));
  const rarity = 1 + Math.trunc(100 * Math.log(1 + (site.manifest.pages - pages.size + 0.5) / (pages.size + 0.5)));
  for (const found of pages.values()) found.score *= rarity;
  return { pages, rarity };
}

/**
 * @param {Site} site
 * @param {Query} query
 * @returns {Promise<Pages>} those that have every included clause and no excluded one
 */
async function match(site, query) {
  const name = query.include.flatMap((clause) => clause.words.map((word) => word.fold)).join(" ");
  const [included, excluded, named] = await Promise.all([
    Promise.all(query.include.map((clause) => matchClause(site, clause))),
    Promise.all(query.exclude.map((clause) => matchClause(site, clause))),
    postingsOf(site, site.manifest.names, name, site.manifest.numbers.name_share),
  ]);
  const { pages, rarity } = allOf(included);
  for (const [number, found] of pages) {
    if (excluded.some((other) => other.pages.has(number))) pages.delete(number);
    found.score += (named.get(number)?.score ?? 0) * rarity;
  }
  return pages;
}

/**
 * @param {Site} site
 * @param {Clause} clause
 * @returns {Promise<Scored>}
 */
async function matchClause(site, { words, quoted, joined }) {
  const forms = await Promise.all(words.map((word) => formsOf(site, word, quoted)));
  const { pages, rarity } = allOf(await Promise.all(forms.map((own) => score(site, own))));
  if (words.length > 1 && pages.size) {
    const phrases = await Promise.all(spell(site, words, forms).map((folds) => findPhrase(site, folds, words[words.length - 1].prefix, pages)));
    for (const [number, found] of pages) {
      const first = Math.min(...phrases.map((firsts) => firsts.get(number) ?? Infinity));
      if (first === Infinity) pages.delete(number);
      found.piece = Math.floor(first / site.manifest.numbers.piece_words);
    }
  }
  return { pages: joined ? anyOf([pages, (await score(site, await formsOf(site, joined, quoted))).pages]) : pages, rarity };
}

/**
 * @param {Site} site
 * @param {QueryWord[]} words
 * @param {Forms[]} forms
 * @returns {string[][]} the ways to spell a phrase
 */
function spell(site, words, forms) {
  /** @type {string[][]} */
  let phrases = [[]];
  words.forEach((typed, i) => {
    const folds = [...forms[i].shares].filter(([, share]) => share >= site.manifest.numbers.spelling_share).map(([fold]) => fold);
    if (!folds.length || (typed.prefix && folds[0] !== typed.fold)) folds.unshift(typed.fold);
    phrases = folds.flatMap((fold) => phrases.map((start) => [...start, fold])).slice(0, maxPhraseSpellings);
  });
  return phrases;
}

/**
 * @param {Site} site
 * @param {string[]} folds
 * @param {boolean} prefix whether the last is one
 * @param {Pages} among
 * @returns {Promise<Map<number, number>>} the first position of a phrase in each page that has it
 */
async function findPhrase(site, folds, prefix, among) {
  const pairs = await Promise.all(
    folds.slice(1).map(async (fold, i) => {
      const key = `${folds[i]} ${fold}`;
      /** @type {Map<number, Set<number>>} where the phrase would start */
      const starts = new Map();
      for (const [, steps] of await site.tables.range(site.manifest.pairs, key, prefix && i === folds.length - 2 ? key + afterAll : key)) {
        for (let at = 0, number = 0, position = 0; at < steps.length; at += 2) {
          number += steps[at];
          position = (steps[at] ? 0 : position) + steps[at + 1];
          if (among.has(number)) starts.set(number, (starts.get(number) ?? new Set()).add(position - i));
        }
      }
      return starts;
    }),
  );
  /** @type {Map<number, number>} */
  const firsts = new Map();
  for (const [number, starts] of pairs[0]) {
    for (const start of starts) {
      if (start < (firsts.get(number) ?? Infinity) && pairs.every((other) => other.get(number)?.has(start))) firsts.set(number, start);
    }
  }
  return firsts;
}
