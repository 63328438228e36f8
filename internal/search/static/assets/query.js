// Reads a query as query.Parse does.

/**
 * @typedef {Word & {fold: string, alt: string, prefix: boolean}} QueryWord
 * @typedef {{words: QueryWord[], quoted: boolean, joined?: QueryWord}} Clause
 * @typedef {{text: string, include: Clause[], exclude: Clause[]}} Query
 * @typedef {{start: number, end: number, next: number, quoted: boolean, excluded: boolean}} Chunk
 * @typedef {{max_length: number, max_words: number, quotes: string, single_quotes: string, minuses: string}} Syntax
 */

/**
 * @param {string} typed
 * @param {boolean} typing whether the last word may be unfinished
 * @param {Syntax} syntax
 * @param {Words} words
 * @returns {Query}
 */
function parseQuery(typed, typing, syntax, words) {
  const text = [...typed].slice(0, syntax.max_length).join("").replace(/[\p{Cc}\p{Cs}\p{White_Space}\ufffd]/gu, " ");
  /** @type {Query} */
  const query = { text, include: [], exclude: [] };
  /** @param {Clause} clause */
  const sense = (clause) => clause.words.map((word) => [word.fold, word.alt, word.prefix]).join();
  for (let at = 0, room = syntax.max_words; at < text.length && room > 0; ) {
    const chunk = chunkAt(text, at, syntax);
    const clause = clauseOf(text, chunk, room, typing, words);
    const list = chunk.excluded ? query.exclude : query.include;
    if (clause.words.length && !list.some((other) => sense(other) === sense(clause))) {
      list.push(clause);
      room -= clause.words.length;
    }
    at = chunk.next;
  }
  return query;
}

/**
 * @param {string} text
 * @param {number} at
 * @param {Syntax} syntax
 * @returns {Chunk}
 */
function chunkAt(text, at, { quotes, single_quotes: singles, minuses }) {
  /** @type {(i: number, chars: string) => boolean} */
  const is = (i, chars) => i < text.length && chars.includes(text[i]);
  /** @type {(from: number, chars: string) => number} */
  const find = (from, chars) => {
    while (from < text.length && !is(from, chars)) from++;
    return from;
  };
  if (text[at] === " ") return { start: at, end: at, next: at + 1, quoted: false, excluded: false };
  const excluded = is(at, minuses) && (at === 0 || text[at - 1] === " ") && !is(at + 1, minuses);
  if (excluded) at++;
  /** @param {number} end */
  const phrase = (end) => ({ start: at + 1, end, next: end + 1, quoted: true, excluded });
  if (is(at, quotes)) return phrase(find(at + 1, quotes));
  if (is(at, singles)) {
    for (let end = find(at + 1, singles); end < text.length; end = find(end + 1, singles)) {
      if ((text[end + 1] ?? " ") === " ") return phrase(end);
    }
  }
  const end = find(at, " ,;\u3001\uff0c\u3002" + quotes);
  return { start: at, end, next: is(end, quotes) && !/\d/.test(text[end - 1]) ? end : end + 1, quoted: false, excluded };
}

/**
 * @param {string} text
 * @param {Chunk} chunk
 * @param {number} room
 * @param {boolean} typing
 * @param {Words} words
 * @returns {Clause}
 */
function clauseOf(text, chunk, room, typing, words) {
  /** @type {(word: Word) => QueryWord} */
  const place = (word) => ({
    ...word,
    start: word.start + chunk.start,
    end: word.end + chunk.start,
    fold: words.fold(word.text),
    alt: words.alt(word.text),
    prefix: false,
  });
  const own = text.slice(chunk.start, chunk.end);
  const list = words.split(own).slice(0, room).map(place);
  if (!list.length) return { words: list, quoted: chunk.quoted };
  const count = list.length;
  const paired = count > 1 && list[count - 2].end > list[count - 1].start;
  if (paired && list[count - 2].end === list[count - 1].end) list.pop();
  const last = list[list.length - 1];
  last.prefix = text[last.end] === "*" || (typing && !chunk.excluded && last.end === text.length) || (last.unspaced && !paired);
  const joined = words.joined(own).map(place).find((word) => word.start === list[0].start && word.end === last.end);
  return { words: list, quoted: chunk.quoted, joined: joined && { ...joined, prefix: last.prefix } };
}
