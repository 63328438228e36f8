// Splits and folds text as package words does, whose tables the manifest holds.

/**
 * @typedef {[number, number][]} Ranges
 * @typedef {{unspaced: Ranges, attached: Ranges, dropped: Ranges, letters: Record<string, string>, digraphs: Record<string, string>, max_letters: number}} Rules
 * @typedef {{text: string, start: number, end: number, unspaced: boolean}} Word
 */

class Words {
  /** @param {Rules} rules */
  constructor(rules) {
    /** @param {Ranges} ranges */
    const set = (ranges) => ranges.map((range) => range.map((c) => `\\u{${c.toString(16)}}`).join("-")).join("");
    const mark = `[\\p{M}${set(rules.attached)}]`;
    const letter = `(?!${mark}|\u02bc)[\\p{L}\\p{N}_]`;
    const spaced = `(?![${set(rules.unspaced)}])${letter}`;
    const unspaced = `(?=[${set(rules.unspaced)}])${letter}${mark}*`;
    this.rules = rules;
    this.word = new RegExp(
      `${spaced}${mark}*[#\uff03](?!${spaced})|${spaced}(?:${spaced}|${mark})*(?:\\+\\+|\uff0b\uff0b)?|${unspaced}(?=((?:${unspaced})?))`,
      "gu",
    );
    this.spaced = new RegExp(`^${spaced}`, "u");
    this.mark = new RegExp(mark, "u");
    this.dropped = new RegExp(`[${set(rules.dropped)}]`, "u");
  }

  /**
   * @param {string} text
   * @returns {Word[]}
   */
  split(text) {
    return Array.from(text.matchAll(this.word), (match) => {
      const word = match[0] + (match[1] ?? "");
      return { text: word, start: match.index, end: match.index + word.length, unspaced: match[1] !== undefined };
    });
  }

  /**
   * @param {string} text
   * @returns {Word[]} the compounds without their punctuation: email for e-mail
   */
  joined(text) {
    /** @type {Word[][]} */
    const runs = [];
    this.split(text).forEach((word, i, all) => {
      const left = all[i - 1];
      const gap = left && !left.unspaced && !word.unspaced ? text.slice(left.end, word.start) : "";
      const joins = /^[-\u2010\u2011'\u2019\u00b4\u02bc\u00b7]$/.test(gap) || (/^[./]$/.test(gap) && /\d/.test(text[left.end - 1] + word.text[0]));
      if (joins) runs[runs.length - 1].push(word);
      else runs.push([word]);
    });
    return runs
      .filter((run) => run.length > 1)
      .map((run) => ({ text: run.map((word) => word.text).join(""), start: run[0].start, end: run[run.length - 1].end, unspaced: false }))
      .filter((word) => /\p{L}/u.test(word.text) && new TextEncoder().encode(word.text).length <= this.rules.max_letters);
  }

  /** @param {string} word */
  clip(word) {
    return word.length > this.rules.max_letters ? [...word].slice(0, this.rules.max_letters).join("") : word;
  }

  /** @param {string} word */
  fold(word) {
    word = this.clip(word);
    if (/^[\w+#]*$/.test(word)) return word.toLowerCase();
    let out = "";
    let last = "";
    for (const c of lowerLetters(word.normalize("NFKD"))) {
      if (c < "\x80") out += /[\w+#]/.test(c) ? c : "";
      else if (!this.dropped.test(c) || last + c === "\u0438\u0306") out += this.rules.letters[c] ?? c;
      last = c;
    }
    return out.normalize("NFC") || "_";
  }

  /**
   * @param {string} word
   * @returns {string} the fold of the word's other spelling, or ""
   */
  alt(word) {
    const lower = lowerLetters(this.clip(word).normalize("NFKC"));
    return lower.some((c) => this.rules.digraphs[c]) ? this.fold(lower.map((c) => this.rules.digraphs[c] ?? c).join("")) : "";
  }
}

/** @type {(fold: string) => string} drops each e that the German stemmer takes for an umlaut's dots */
const contract = (fold) => fold.replace(/(?<=[ao]|(?<![aeq])u)e(?!$)/g, "");

/**
 * Lowers each letter by itself and to one letter, as Go does.
 * @param {string} text
 */
function lowerLetters(text) {
  return Array.from(text, (c) => [...c.toLowerCase()][0]);
}
