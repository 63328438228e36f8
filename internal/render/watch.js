// Runs before a page's own scripts, and tells how long the page has been still. What goes on for ever, such as
// clocks, carousels and polling, does not count as movement.
(() => {
  // No worker can be installed, and the failure would be put down to the page. Printing would stop it.
  if (window.ServiceWorkerContainer) ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  window.print = () => {};
  // There is no page to go back to, only the empty one that a tab starts with.
  History.prototype.back = History.prototype.go = () => {};
  if (window !== top) return;

  /** A timer of more milliseconds than this is not waited for. */
  const longestTimer = 2000;
  /** A timer that repeats is waited for until its rounds add up to this. */
  const repeatBudget = 600;
  /** A node whose content was replaced this often is an animation. */
  const restless = 8;

  const now = performance.now.bind(performance);
  const source = Function.prototype.call.bind(Function.prototype.toString);
  let moved = now();

  /** @type {Map<number, {kind: string, twin: number}>} the timers that are set, by id */
  const timers = new Map();
  /** @type {Map<string, number>} the milliseconds that each kind of timer has run */
  const spent = new Map();
  const awaited = (/** @type {string} */ kind) => (spent.get(kind) ?? 0) < repeatBudget;

  for (const name of ["setTimeout", "setInterval"]) {
    window[name] = new Proxy(window[name], {
      apply(set, _, [callback, delay, ...rest]) {
        const ms = Number(delay) || 0;
        if (ms > longestTimer) return set(callback, delay, ...rest);
        const callable = typeof callback === "function";
        const kind = Math.round(ms / 100) + (callable ? source(callback).slice(0, 200) : String(callback));
        // A twin that is due at the same time keeps the books, so the page's callback runs untouched.
        const id = set(callback, delay, ...rest);
        let round = now();
        const twin = set(() => {
          if (awaited(kind)) moved = now();
          // Timers of a kind that run side by side spend the same time once.
          spent.set(kind, (spent.get(kind) ?? 0) + Math.min(Math.max(ms, 4), now() - (fired.get(kind) ?? round)));
          fired.set(kind, (round = now()));
          if (name === "setTimeout" || !awaited(kind)) forget(id);
        }, delay);
        timers.set(id, { kind, twin });
        return id;
      },
    });
  }
  const clear = clearTimeout.bind(window);
  /** @type {Map<string, number>} when each kind of timer last ran */
  const fired = new Map();
  function forget(/** @type {number} */ id) {
    clear(timers.get(id)?.twin);
    timers.delete(id);
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    window[name] = new Proxy(window[name], { apply: (_, __, [id]) => (forget(id), clear(id)) });
  }

  // What a worker does cannot be seen, so it gets as long as a timer for its first message.
  /** @type {Map<Worker, number>} */
  const workers = new Map();
  window.Worker = new Proxy(Worker, {
    construct(...call) {
      const worker = Reflect.construct(...call);
      workers.set(worker, now());
      for (const type of ["message", "error"]) worker.addEventListener(type, () => workers.delete(worker) && (moved = now()), { once: true });
      return worker;
    },
  });

  /** @type {WeakMap<Node, number>} */
  const replaced = new WeakMap();
  const observer = new MutationObserver((changes) => {
    const targets = new Set();
    for (const change of changes) {
      if ((replaced.get(change.target) ?? 0) < restless) moved = now();
      if (change.type !== "childList" || change.removedNodes.length) targets.add(change.target);
    }
    for (const target of targets) replaced.set(target, (replaced.get(target) ?? 0) + 1);
  });
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["href", "content", "rel"] };
  observer.observe(document, watched);
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, options) {
      const root = attach.apply(host, options);
      observer.observe(root, watched);
      return root;
    },
  });

  // An answer may take long to get from the crawler to the page's code on a busy machine.
  let calls = 0;
  let readings = 0;
  const pageFetch = fetch;
  window.fetch = new Proxy(pageFetch, { apply: (_, __, args) => (calls++, pageFetch(...args).finally(() => calls--)) });
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(send, request, args) {
      send.apply(request, args);
      if (request.readyState === XMLHttpRequest.DONE) return;
      sent.add(request);
      request.addEventListener("loadend", () => sent.delete(request), { once: true });
    },
  });
  /** @type {Set<XMLHttpRequest>} */
  const sent = new Set();
  for (const name of ["json", "text", "arrayBuffer", "blob"]) {
    Response.prototype[name] = new Proxy(Response.prototype[name], {
      apply(read, response) {
        if (!response?.url) return read.call(response);
        readings++;
        return read.call(response).finally(() => readings--);
      },
    });
  }

  // Frameworks spread their work over many tasks that change nothing yet. A look waits for its turn behind them.
  const longestRest = 1000;
  const whenIdle = requestIdleCallback.bind(window);
  const NativePromise = Promise;
  const rest = () => new NativePromise((resolve) => whenIdle(resolve, { timeout: longestRest }));

  // Observers of size and visibility run with a frame, which a busy machine may be slow to draw.
  const nextFrame = requestAnimationFrame.bind(window);
  let loaded = false;
  let drawn = false;

  // To begin a navigation stops the parser, so those that are no redirect are not begun.
  window.navigation?.addEventListener("navigate", (event) => {
    const [to, here] = [event.destination.url, location.href].map((url) => url.split("#")[0]);
    if (!event.destination.sameDocument && (to === here || event.formData || event.downloadRequest !== null || !/^https?:/.test(to))) {
      event.preventDefault();
    }
  });

  Object.defineProperty(window, Symbol.for("crawlgauge"), {
    /** @param {number} unanswered the calls for data that the crawler still holds */
    async value(unanswered) {
      await rest();
      if (!loaded && document.readyState === "complete") {
        loaded = true;
        nextFrame(() => nextFrame(() => (drawn = true)));
      }
      if (!drawn || readings > 0 || calls + sent.size > unanswered) return 0;
      for (const { kind } of timers.values()) if (awaited(kind)) return 0;
      for (const begun of workers.values()) if (now() - begun < longestTimer) return 0;
      return now() - moved;
    },
  });
})();
