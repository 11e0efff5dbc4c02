// The search box, the menu on a narrow screen, and keyboard access to whatever scrolls sideways.
"use strict";

const folded = (text) => text.normalize("NFKC").toLowerCase();

const around = (text, place) => `${place > 40 ? "…" : ""}${text.slice(Math.max(place - 40, 0), place + 90)}…`;
// A word among the numbers of a table explains nothing.
const isProse = (excerpt) => excerpt.replace(/\D/g, "").length < 12;

function placesOf(term, text) {
  const places = [];
  for (let place = text.indexOf(term); place >= 0; place = text.indexOf(term, place + 1)) places.push(place);
  return places;
}

// Substrings, not words, so that it works in languages that are written without spaces.
function search(sections, query) {
  const terms = folded(query).split(/\s+/).filter(Boolean);
  const matches = [];
  for (const section of sections) {
    const heading = folded(`${section.page} ${section.title}`);
    const text = folded(section.text);
    if (terms.every((term) => heading.includes(term) || text.includes(term))) {
      const inProse = terms.flatMap((term) => placesOf(term, text)).filter((place) => isProse(around(text, place)));
      const score = 20 * terms.filter((term) => heading.includes(term)).length + inProse.length;
      matches.push({ section, score, excerpt: around(section.text, inProse[0] ?? text.indexOf(terms[0])) });
    }
  }
  return matches.sort((a, b) => b.score - a.score).slice(0, 12);
}

function setUpSearch(form) {
  const input = form.querySelector("input");
  const list = form.querySelector(".matches");
  let loading;
  const index = () =>
    (loading ??= new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: form.dataset.index });
      script.onload = () => resolve(window.yudoSearch);
      document.head.append(script);
    }));
  const link = ({ section, excerpt }) => {
    const anchor = Object.assign(document.createElement("a"), { href: form.dataset.up + section.href });
    const title = [section.page, section.title].filter(Boolean).join(" › ");
    anchor.append(Object.assign(document.createElement("strong"), { textContent: title }), excerpt);
    return anchor;
  };
  input.addEventListener("input", async () => {
    const sections = await index();
    const links = input.value.trim() ? search(sections, input.value).map(link) : [];
    const none = Object.assign(document.createElement("p"), { textContent: form.dataset.none });
    list.replaceChildren(...(links.length || !input.value.trim() ? links : [none]));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && list.replaceChildren());
  document.addEventListener("click", (event) => event.target !== input && setTimeout(() => list.replaceChildren()));
  form.hidden = false;
}

function markScrollers() {
  for (const box of document.querySelectorAll(".scrolls, pre")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    box.onscroll = () => box.classList.toggle("goes-on", box.scrollLeft + box.clientWidth < box.scrollWidth - 2);
    box.onscroll();
  }
}

setUpSearch(document.querySelector("form[role=search]"));
const menu = document.querySelector(".sidebar details");
const wide = matchMedia("(min-width: 62rem)");
if (menu) {
  menu.open = wide.matches;
  wide.addEventListener("change", () => (menu.open = wide.matches));
}
addEventListener("resize", markScrollers);
addEventListener("load", () => document.fonts.ready.then(markScrollers));
