// What the box asks of the back end that answers it. An engine's source declares a function named connect.

/**
 * Called once for each script tag. It should load nothing yet: most visitors never search.
 * @callback Connect
 * @param {HTMLScriptElement} script the tag that loaded the box; its src says where the engine's files are
 * @returns {Engine}
 */

/**
 * @typedef {object} Engine
 * @property {(request: SearchRequest, signal?: AbortSignal) => Promise<Answer>} search
 *   The signal ends when the answer is no longer wanted, and may be ignored. Calls may overlap. A rejection is
 *   shown as a failure that can be tried again; an error with `retryAfter` seconds is tried again after them.
 * @property {() => unknown} [warm] called when the field first gets the focus, to load what every query needs
 */

/**
 * @typedef {object} SearchRequest
 * @property {string} q what the visitor typed, never blank
 * @property {string} group the only group to search, or "" for all
 * @property {number} limit
 * @property {number} offset
 * @property {boolean} prefix whether the last word may be unfinished
 */

/**
 * The JSON form of search.Answer. A result's URL may be relative to the page that shows the box.
 * @typedef {object} Answer
 * @property {number} total
 * @property {Result[]} results
 * @property {string} suggestion
 * @property {string[]} completions
 * @property {{name: string, count: number}[]} groups
 */

/**
 * @typedef {{url: string, title: string, snippet: string, title_marks: Mark[], snippet_marks: Mark[], group: string}} Result
 * @typedef {{start: number, end: number}} Mark in UTF-16 code units
 */
