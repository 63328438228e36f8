// An engine whose answers follow from the query. It notes requests in `asked`, holds the answer to "slow" until
// `release()`, and throws each of `failures` first.

function connect() {
  Object.assign(window, { asked: [], failures: [] });
  const page = (url, title, snippet = "Made for walking.") =>
    ({ url, title, snippet, title_marks: [], snippet_marks: [{ start: 9, end: 16 }], group: "Shop" });
  return {
    warm: () => (window.warmed = true),
    async search({ q, group, limit, offset, prefix }) {
      asked.push([q, group, offset, prefix].join("|"));
      if (failures.length) throw failures.shift();
      if (q === "slow") await new Promise((resolve) => (window.release = resolve));
      const answer = { total: 0, results: [], suggestion: "", completions: [], groups: [] };
      if (q === "bots") return { ...answer, suggestion: "boots" };
      if (q === "markup") {
        const text = "😀 <img src=x onerror=alert(1)>";
        const results = ["javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,x", "file:///x", "http://[", "../caf%C3%A9/%ff"].map((url) => page(url, text, text));
        results[5].title_marks = [{ start: 3, end: 7 }];
        return { total: 6, results, suggestion: text, completions: [text], groups: [{ name: text, count: 1 }, { name: "b", count: 5 }] };
      }
      const total = group === "Blog" ? 1 : 13;
      const all = Array.from({ length: total }, (_, i) => page(`/hit/${i}`, `${q.trim()} ${i}`));
      return {
        ...answer, total, results: all.slice(offset, offset + limit), completions: q === "boo" ? ["boots", "books"] : [],
        groups: [{ name: "Blog", count: 1 }, { name: "Shop", count: 12 }],
      };
    },
  };
}
