// Loads the files of an export, and finds values in its tables. folder.go and table.go write them.

/**
 * A branch lists parts with the first key of each. A leaf has a value for each key.
 * @template T
 * @typedef {{keys: string[], parts?: string[], values?: T[]}} TreeNode
 */

/** How many unpacked parts are kept, at some 100 kB each. The browser's cache has the others. */
const keptParts = 300;

/**
 * @param {HTMLScriptElement} script the box's tag
 * @returns {(path: string) => Promise<any>} loads a file beside it. Scripts load from a disk and from any host, where fetch may not.
 */
function fileLoader(script) {
  const home = script.src;
  /** @type {{createScriptURL(url: string): string} | undefined} */
  let policy;
  return async (path) => {
    policy ??= /** @type {any} */ (window).trustedTypes?.createPolicy("crawlgauge-search", { createScriptURL: String });
    const url = new URL(path, home).href;
    /** @type {HTMLScriptElement & {crawlgauge?: string}} */
    const tag = document.createElement("script");
    tag.nonce = script.nonce;
    tag.src = policy ? policy.createScriptURL(url) : url;
    await new Promise((done) => {
      tag.onload = tag.onerror = done;
      document.head.append(tag);
    });
    tag.remove();
    if (!tag.crawlgauge) throw new Error(`cannot load ${url}`);
    const packed = Uint8Array.from(atob(tag.crawlgauge), (c) => c.charCodeAt(0));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
  };
}

/**
 * Orders keys by code point, as Go does. JavaScript's own order puts surrogates before U+E000.
 * @param {string} a
 * @param {string} b
 */
function compareKeys(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/**
 * @param {string[]} keys
 * @param {string} key
 * @returns {number} the place of the last key that is not after this one, or -1
 */
function placeOf(keys, key) {
  let low = 0;
  for (let high = keys.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (compareKeys(keys[middle], key) <= 0) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

class Tables {
  /** @param {(path: string) => Promise<any>} load */
  constructor(load) {
    this.load = load;
    /** @type {Map<string, Promise<TreeNode<any>>>} the longest unused first */
    this.kept = new Map();
  }

  /** @param {string} name */
  part(name) {
    let part = this.kept.get(name);
    if (!part) {
      part = this.load(`search-parts/${name}.js`);
      part.catch(() => this.kept.delete(name));
    }
    this.kept.delete(name);
    this.kept.set(name, part);
    if (this.kept.size > keptParts) this.kept.delete(/** @type {string} */ (this.kept.keys().next().value));
    return part;
  }

  /**
   * @template T
   * @param {TreeNode<T>} node
   * @param {string} key
   * @returns {Promise<[string, T] | undefined>} the last entry that is not after the key
   */
  async floor(node, key) {
    const at = placeOf(node.keys, key);
    if (at < 0) return undefined;
    return node.parts ? this.floor(await this.part(node.parts[at]), key) : [node.keys[at], /** @type {T[]} */ (node.values)[at]];
  }

  /**
   * @template T
   * @param {TreeNode<T>} node
   * @param {string} key
   */
  async get(node, key) {
    const entry = await this.floor(node, key);
    return entry?.[0] === key ? entry[1] : undefined;
  }

  /**
   * @template T
   * @param {TreeNode<T>} node
   * @param {string} first
   * @param {string} last
   * @returns {Promise<[string, T][]>} the entries from the first key to the last, both included
   */
  async range(node, first, last) {
    const start = Math.max(0, placeOf(node.keys, first));
    const end = placeOf(node.keys, last) + 1;
    if (node.parts) {
      return (await Promise.all(node.parts.slice(start, end).map(async (name) => this.range(await this.part(name), first, last)))).flat();
    }
    return node.keys
      .slice(start, end)
      .map((key, i) => /** @type {[string, T]} */ ([key, node.values?.[start + i]]))
      .filter(([key]) => compareKeys(key, first) >= 0);
  }
}
