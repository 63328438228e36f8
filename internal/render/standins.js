// Runs when a page is refused a tracker's script. The page's own code may call what that script would have defined,
// or a tag manager would have loaded, and an error there can empty a whole app.
(() => {
  /** Takes any call and has any member, but is no promise and holds nothing. */
  const nothing = new Proxy(function () {}, {
    get(target, name) {
      if (name === Symbol.toPrimitive) return () => "";
      return name === "then" || typeof name === "symbol" || name in target ? target[name] : nothing;
    },
    apply: () => nothing,
    construct: () => nothing,
  });
  for (const queue of ["dataLayer", "_gaq", "_paq", "_mtm", "_hsq", "_hmt", "uetq", "adsbygoogle"]) window[queue] ??= [];
  const names = `gtag ga googletag fbq Matomo Piwik plausible umami fathom goatcounter pirsch clicky hj clarity ym ttq twq
    pintrk snaptr rdt lintrk mixpanel amplitude posthog rudderanalytics newrelic Munchkin LogRocket smartlook`;
  for (const name of names.split(/\s+/)) window[name] ??= nothing;
})();
