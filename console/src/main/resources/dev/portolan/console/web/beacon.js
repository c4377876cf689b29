(() => {
  const d = document, to = d.currentScript.src.replace(/\.js(\?.*)?$/, "");
  let page, named;
  const send = () => {
    const here = location.href.split("#")[0];
    if (here == page || d.prerendering || d.hidden) return;
    // A canonical that outlasts a navigation is the last page's.
    const link = d.querySelector("link[rel~=canonical i]")?.href, own = link != named && link;
    page = here;
    named = link;
    fetch(to + (own ? "?c=" : "?u=") + encodeURIComponent(own || here), {
      method: "POST", mode: "no-cors", credentials: "omit", referrerPolicy: "no-referrer", keepalive: true
    }).catch(() => {});
  };
  const soon = () => setTimeout(send, 200);
  for (const name of ["pushState", "replaceState"]) {
    const real = history[name];
    history[name] = function () { soon(); return real.apply(this, arguments); };
  }
  for (const name of ["popstate", "visibilitychange", "prerenderingchange"]) addEventListener(name, soon, true);
  soon();
})();
