// The box's engine for the public endpoint, which stands beside the script.

const patienceMillis = 15000;

/** @type {Connect} */
function connect(script) {
  return {
    async search({ q, group, limit, offset, prefix }, signal) {
      const url = new URL("search", script.src);
      url.search = String(new URLSearchParams({ q, group, limit: `${limit}`, offset: `${offset}`, prefix: `${prefix}` }));
      const ended = new AbortController();
      signal?.addEventListener("abort", () => ended.abort());
      setTimeout(() => ended.abort(), patienceMillis);
      const response = await fetch(url, { signal: ended.signal, referrerPolicy: "strict-origin" });
      if (response.ok) return response.json();
      throw Object.assign(new Error(`status ${response.status}`), { retryAfter: Number(response.headers.get("Retry-After")) });
    },
  };
}
