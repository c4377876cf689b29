// Shows one view at a time, and lets tables be sorted, filtered and unfolded. The page reads well without it.
"use strict";

const FIRST_ROWS = 10;
const MORE_ROWS = 50;
const collator = new Intl.Collator("en", { numeric: true });

function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Makes a filter blind to case and accents. */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function numberIn(text) {
  const number = parseFloat(text.replaceAll(",", "").replace("−", "-"));
  return Number.isNaN(number) ? -Infinity : number;
}

function enhance(box) {
  const body = box.querySelector("tbody");
  const rows = [...body.rows].map((row) => {
    const cells = [...row.cells].map((cell) => cell.textContent);
    const addresses = [...row.querySelectorAll("a")].map((link) => link.href);
    return { row, cells, text: fold([...cells, ...addresses].join("\n")) };
  });
  const filter = create("input", { type: "search", className: "filter", placeholder: "Filter", ariaLabel: `Filter: ${box.dataset.name}` });
  const foot = create("div", { className: "foot" });
  const status = create("span", { role: "status" });
  const more = create("button", { type: "button", textContent: "Show more" });
  let limit = FIRST_ROWS;

  function draw() {
    const words = fold(filter.value).split(/\s+/);
    const matching = rows.filter(({ text }) => words.every((word) => text.includes(word)));
    body.replaceChildren(...matching.slice(0, limit).map(({ row }) => row));
    status.textContent = matching.length ? `${body.rows.length} of ${matching.length}` : "No row matches.";
    if (matching.length <= limit && document.activeElement === more) {
      box.querySelector(".scroll").focus({ preventScroll: true });
    }
    more.hidden = matching.length <= limit;
    foot.hidden = rows.length <= FIRST_ROWS && !filter.value;
  }

  const heads = [...box.querySelectorAll("th")];
  heads.forEach((head, column) => {
    const numeric = head.classList.contains("n");
    const button = create("button", { type: "button", textContent: head.textContent });
    head.replaceChildren(button);
    button.addEventListener("click", () => {
      const ascending = head.ariaSort ? head.ariaSort === "descending" : !numeric;
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.ariaSort = ascending ? "ascending" : "descending";
      rows.sort((one, other) => {
        const [a, b] = [one.cells[column], other.cells[column]];
        return (ascending ? 1 : -1) * (numeric ? numberIn(a) - numberIn(b) || 0 : collator.compare(a, b));
      });
      draw();
    });
  });
  filter.addEventListener("input", draw);
  more.addEventListener("click", () => {
    limit += MORE_ROWS;
    draw();
  });
  if (rows.length > 1) {
    box.prepend(filter);
  }
  foot.append(status, more);
  box.querySelector(".scroll").after(foot);
  draw();
}

function showView(event) {
  const views = [...document.querySelectorAll("article")];
  const target = document.getElementById(location.hash.slice(1));
  const current = target?.closest("article") ?? views[0];
  views.forEach((view) => (view.hidden = view !== current));
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${current.id}` ? "page" : null;
    if (link.ariaCurrent) {
      link.parentElement.scrollLeft = link.offsetLeft - 80;
    }
  }
  if (target?.matches("details")) {
    target.open = true;
    target.scrollIntoView();
    target.querySelector("summary").focus({ preventScroll: true });
  } else if (target && target !== current) {
    target.scrollIntoView();
  } else {
    scrollTo(0, 0);
    if (event?.type === "hashchange") {
      current.querySelector("h1").focus({ preventScroll: true });
    }
  }
}

function offerTheme() {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = document.documentElement.dataset;
  const isDark = () => (chosen.theme ? chosen.theme === "dark" : system.matches);
  const label = () => {
    button.textContent = isDark() ? "Light" : "Dark";
    button.ariaLabel = `${button.textContent} theme`;
  };
  button.addEventListener("click", () => {
    chosen.theme = isDark() ? "light" : "dark";
    label();
  });
  system.addEventListener("change", label);
  label();
  button.hidden = false;
}

document.querySelectorAll(".rows").forEach(enhance);
offerTheme();
showView();
addEventListener("hashchange", showView);
// The browser jumps to the view's own top once the page has loaded, which would hide the navigation on a phone.
addEventListener("load", () => requestAnimationFrame(() => showView()));
