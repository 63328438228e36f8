// Corrects spelling as query.Speller does, but among the words that share the first or the last letter.

/** How many times commoner a word must be to make up for one more slip. */
const slipCost = 1000;

/**
 * @param {Site} site
 * @param {string} fold
 * @returns {Promise<string | undefined>} the likeliest other word, as it is shown
 */
async function nearest(site, fold) {
  const typed = [...fold];
  const limit = Math.min(2, Math.floor(typed.length / 3));
  if (!limit || !/\p{L}/u.test(fold)) return undefined;
  /** @type {(side: string, length: number) => string} */
  const shelf = (side, length) => side + String(length).padStart(3, "0");
  const shelves = await Promise.all(
    ["<" + typed[0], ">" + typed[typed.length - 1]].map((side) =>
      site.tables.range(site.manifest.spellings, shelf(side, typed.length - limit), shelf(side, typed.length + limit + 1)),
    ),
  );
  let best = { score: 0, fold: "", text: "" };
  for (const [key, { n: count, s: text }] of shelves.flat()) {
    const other = [...key].slice(5);
    const slips = slipsBetween(typed, other);
    const score = slips && slips <= limit ? Math.max(count, 1) * slipCost ** (limit - slips) : 0;
    if (score > best.score || (score === best.score && compareKeys(other.join(""), best.fold) < 0)) {
      best = { score, fold: other.join(""), text: text ?? "" };
    }
  }
  return best.text || best.fold || undefined;
}

/**
 * Counts the letters added, dropped, changed or swapped with the next.
 * @param {string[]} a
 * @param {string[]} b
 */
function slipsBetween(a, b) {
  /** @type {number[]} */
  let older = [];
  let above = Array.from({ length: a.length + 1 }, (_, i) => i);
  b.forEach((letter, j) => {
    const row = [j + 1];
    a.forEach((own, i) => {
      const swapped = i && j && own === b[j - 1] && a[i - 1] === letter ? older[i - 1] : Infinity;
      row.push(own === letter ? above[i] : 1 + Math.min(above[i], above[i + 1], row[i], swapped));
    });
    [older, above] = [above, row];
  });
  return above[a.length];
}
