// Marks a query in a text and cuts out a snippet, as query.Highlighter does.

/**
 * @typedef {{start: number, end: number, clause: number, whole: boolean}} Hit
 * @typedef {{url: string, from_folder?: boolean, title: string, description?: string, text: string, width?: number, before?: boolean, after?: boolean}} Piece
 */

/** Where snake_case and AB123 come apart, and where camelCase does. */
const signBorder = /[_+#]|(?<=\p{Nd})(?=\p{L})|(?<=[\p{L}\p{M}])(?=\p{Nd})/u;
const caseBorder = /(?<=\p{Ll})(?=\p{Lu})|(?=\p{Lu}\p{Ll}{2})/u;

/** @type {(word: string) => string[]} */
const partsOf = (word) => word.split(signBorder).flatMap((part) => [part, ...part.split(caseBorder)]);

/** How far a space to cut at is looked for. */
const reach = 40;

class Highlighter {
  /**
   * @param {Words} words
   * @param {Clause[]} clauses
   * @param {Map<QueryWord, Set<string>>} kin the site's words that have each query word's stem
   */
  constructor(words, clauses, kin) {
    this.words = words;
    this.kin = kin;
    /** @type {Map<string, string[]>} each word's fold and other spelling */
    this.met = new Map();
    this.sequences = clauses.flatMap(({ words, joined }, clause) => (joined ? [words, [joined]] : [words]).map((list) => ({ list, clause })));
  }

  /**
   * @param {QueryWord} typed
   * @param {string} word of a page
   */
  takes(typed, word) {
    const [fold, alt] = this.met.get(word) ?? [this.words.fold(word), this.words.alt(word)];
    this.met.set(word, [fold, alt]);
    /** @type {(page: string, own: string) => boolean} */
    const same = (page, own) => own !== "" && (typed.prefix ? page.startsWith(own) : page === own);
    return same(fold, typed.fold) || same(fold, typed.alt) || !!this.kin.get(typed)?.has(fold) || same(alt, typed.fold);
  }

  /**
   * @param {string} text
   * @returns {Hit[]} by their start
   */
  hits(text) {
    /** @type {Hit[]} */
    const hits = [];
    const all = this.words.split(text);
    const compounds = this.words.joined(text);
    for (const { list, clause } of this.sequences) {
      const last = list[list.length - 1];
      all.forEach((word, at) => {
        const whole = list.every((typed, i) => all[at + i] && this.takes(typed, all[at + i].text));
        if (whole) {
          const final = all[at + list.length - 1];
          // Of a pair of unspaced letters, only the first may be meant.
          const first = last.unspaced && last.prefix ? this.words.split(final.text)[1]?.start : 0;
          const end = first && this.words.fold(final.text.slice(0, first)) === last.fold ? final.start + first : final.end;
          hits.push({ start: word.start, end, clause, whole });
        } else if (list.length === 1 && partsOf(word.text).some((part) => part.length > 1 && part !== word.text && this.takes(last, part))) {
          hits.push({ start: word.start, end: word.end, clause, whole });
        }
      });
      for (const { text: joined, start, end } of list.length === 1 ? compounds : []) {
        const marked = () => last.prefix && this.words.fold(this.words.split(text.slice(start, end))[0].text).startsWith(last.fold);
        if (this.takes(last, joined) && !marked()) hits.push({ start, end, clause, whole: true });
      }
    }
    return hits.sort((a, b) => a.start - b.start);
  }

  /** @param {string} text */
  marks(text) {
    /** @type {Mark[]} */
    const marks = [];
    for (const { start, end } of this.hits(text)) {
      const last = marks[marks.length - 1];
      if (!last || start > last.end) marks.push({ start, end });
      else last.end = Math.max(last.end, end);
    }
    return marks;
  }

  /**
   * @param {string} text
   * @param {number} width
   * @returns {{start: number, end: number, clauses: number, whole: number}} the first stretch with most of the query
   */
  window(text, width) {
    let best = { start: 0, end: 0, clauses: 0, whole: 0 };
    const hits = this.hits(text);
    hits.forEach((first, at) => {
      const limit = Math.max(forward(text, first.start, width), first.end);
      const [clauses, whole] = [new Set(), new Set()];
      let end = first.end;
      for (let i = at; i < hits.length && hits[i].start < limit; i++) {
        const hit = hits[i];
        if (hit.end > limit) continue;
        if (!clauses.has(hit.clause) || (hit.whole && !whole.has(hit.clause))) end = Math.max(end, hit.end);
        clauses.add(hit.clause);
        if (hit.whole) whole.add(hit.clause);
      }
      if ((clauses.size - best.clauses || whole.size - best.whole) > 0) best = { start: first.start, end, clauses: clauses.size, whole: whole.size };
    });
    return best;
  }

  /**
   * @param {{text: string, before?: boolean, after?: boolean}} piece
   * @param {number} width in code points
   */
  snippet({ text, before, after }, width) {
    const { start, end } = this.window(text, width);
    const room = Math.max(0, width - [...text.slice(start, end)].length);
    const earliest = backward(text, start, Math.floor((room * 2) / 3));
    const stop = [...text.slice(earliest, start).matchAll(/[\n\u3002\uff01\uff1f]|[.!?] /g)].pop();
    let from = stop ? earliest + stop.index + stop[0].length : 0;
    let sentence = !!stop || (!earliest && !before);
    if (!before && forward(text, 0, width) === text.length) [from, sentence] = [0, true];
    else if (!sentence) from = Math.min(this.cutAfter(text, backward(text, start, Math.floor(room / 3) + 1)), start);
    const latest = forward(text, from, width);
    const to = Math.max(this.cutBefore(text, from, latest), Math.min(end, latest));
    const line = oneLine(text.slice(from, to));
    return (sentence ? "" : "\u2026") + line + ((after || to < text.length) && !/[.!?\u3002\uff01\uff1f\u2026]$/.test(line) ? "\u2026" : "");
  }

  /** @type {(text: string, at: number) => number} */
  cutAfter(text, at) {
    const near = [...nearLetters(text, at, 1)];
    return near.find((i) => /[ \n]/.test(text[i])) ?? near.find((i) => !this.insideWord(text, i)) ?? at;
  }

  /** @type {(text: string, from: number, to: number) => number} */
  cutBefore(text, from, to) {
    const near = to < text.length ? [...nearLetters(text, to, -1)].filter((i) => i > from) : [];
    return near.find((i) => /[ \n]/.test(text[i])) ?? near.find((i) => !this.insideWord(text, i)) ?? to;
  }

  /** @type {(text: string, at: number) => boolean} */
  insideWord(text, at) {
    const { mark, spaced } = this.words;
    const [left, right] = [text.slice(backward(text, at, 1), at), text.slice(at, forward(text, at, 1))];
    return mark.test(right) || (spaced.test(right) && (spaced.test(left) || mark.test(left)));
  }
}

/** @param {string} text its blocks get a dot between them, unless the first ends in punctuation */
function oneLine(text) {
  const blocks = text.split("\n").map((block) => block.replace(/[\p{White_Space}\p{Cc}]+/gu, " ").trim()).filter(Boolean);
  return blocks.map((block, i) => (!i ? "" : /[.!?:;,\u3002\uff01\uff1f\u2026]$/.test(blocks[i - 1]) ? " " : " \u00b7 ") + block).join("");
}

/**
 * Yields the offsets of the letters within reach, which is counted in bytes as Go counts it.
 * @param {string} text
 * @param {number} at
 * @param {1 | -1} direction
 */
function* nearLetters(text, at, direction) {
  for (let bytes = direction > 0 ? 1 : 0; bytes <= reach && at < text.length; ) {
    yield at;
    const next = (direction > 0 ? forward : backward)(text, at, 1);
    if (next === at) return;
    bytes += new TextEncoder().encode(text.substring(at, next)).length;
    at = next;
  }
}

/** @type {(text: string, at: number, count: number) => number} the offset so many code points on */
function forward(text, at, count) {
  while (count-- > 0 && at < text.length) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at;
}

/** @type {(text: string, at: number, count: number) => number} the offset so many code points back */
function backward(text, at, count) {
  while (count-- > 0 && at > 0) at -= (text.codePointAt(at - 2) ?? 0) > 0xffff ? 2 : 1;
  return at;
}
