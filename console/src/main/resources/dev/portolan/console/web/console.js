// Keeps a page's live parts current while a job runs, and asks before what cannot be undone.
"use strict";

async function refresh() {
  if (!document.querySelector("[data-busy]")) return;
  try {
    const answer = await fetch(location.href, { headers: { "X-Refresh": "1" } });
    if (answer.redirected || answer.status === 404) return location.reload();
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const part of document.querySelectorAll(".live")) {
      const next = fresh.getElementById(part.id);
      if (next && !next.isEqualNode(part)) morph(part, next);
    }
  } catch {
    // The console may be restarting; its jobs go on afterwards.
  }
  setTimeout(refresh, 1000);
}

// Only what differs is replaced, so that a button stays under the pointer and keeps the focus.
function morph(old, next) {
  if (old.isEqualNode(next)) return;
  if (!old.hasChildNodes() || old.childNodes.length !== next.childNodes.length
      || !old.cloneNode().isEqualNode(next.cloneNode())) return old.replaceWith(next.cloneNode(true));
  [...old.childNodes].forEach((child, index) => morph(child, next.childNodes[index]));
}

setTimeout(refresh, 500);

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
