"use strict";
// Shows the items of each list that match the filters. A long list shows its first few until it is asked for all.
const narrow = (() => {
  const number = (count) => count.toLocaleString("en");
  const texts = new Map();
  // What the page says to every reader, such as a severity or how to get more rows, is no match.
  const textOf = (item) => {
    if (!texts.has(item)) {
      const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) =>
        node.matches?.(".stock, th:not(.column), .extent, .row-note, .permalink, .chart, .more") ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
      const parts = [];
      while (walker.nextNode()) parts.push(walker.currentNode.nodeValue ?? "");
      texts.set(item, parts.join(" ").toLowerCase());
    }
    return texts.get(item);
  };

  const lists = new Map([...document.querySelectorAll(".list")].map((list) => [list, { items: [], isWhole: false }]));
  for (const item of document.querySelectorAll(".item")) lists.get(item.parentElement.closest(".list")).items.push(item);
  let last;

  for (const [list, state] of lists) {
    state.line = Object.assign(document.createElement("p"), { className: "quiet more" });
    state.button = Object.assign(document.createElement("button"), { textContent: "Show all" });
    state.button.addEventListener("click", () => {
      state.isWhole = true;
      narrow(...last);
    });
    // Whole cards would push the line out of sight.
    list.matches("#routing > .list") ? list.prepend(state.line) : list.append(state.line);
  }

  const show = (list, { items, isWhole, line, button }, matches, target, words) => {
    const { most = Infinity, noun, stays, goesWhenEmpty } = list.dataset;
    const matching = items.filter(matches);
    // The samples of other files are no answer to a search for one.
    const isForFile = list.matches(".faulty") && fileWords(list.closest(".card"), words).length > 0;
    const isUnmatched = stays !== undefined && !matching.length && items.length > 0 && !isForFile;
    const listed = isUnmatched ? items : matching;
    const shown = new Set(isWhole ? listed : listed.slice(0, Number(most)));
    if (items.includes(target)) shown.add(target);
    for (const item of listed) if (item.open && item.id) shown.add(item);
    for (const item of items) if (item.hidden === shown.has(item)) item.hidden = !shown.has(item);
    const said = [];
    if (isUnmatched && list.matches("#routing > .list")) said.push("No contract matches the filters, so all are shown. ");
    if (shown.size < listed.length) said.push(`Showing ${number(shown.size)} of ${number(listed.length)} ${noun}. `, button);
    else if (stays !== undefined && listed.length < items.length) said.push(`The filters leave ${number(listed.length)} of ${number(items.length)} ${noun}.`);
    else if (!shown.size && items.length) said.push("None matches the filters.");
    line.replaceChildren(...said);
    line.hidden = !said.length;
    list.hidden = goesWhenEmpty !== undefined && !shown.size;
    return matching.length;
  };

  const samples = [...document.querySelectorAll("[data-by-file]")].map((table) => ({
    table, rows: [...table.rows].slice(1), card: table.closest("#routing .card") ?? table.closest(".item"),
  }));
  const files = new Map();
  // Only the words that are part of a file's name narrow rows. The others may have matched the card's own name.
  const fileWords = (card, words) => {
    if (!words.length) return [];
    const cells = () => [...card.querySelectorAll(".file, [data-by-file] td:first-child")];
    if (!files.has(card)) files.set(card, cells().map((cell) => cell.textContent.toLowerCase()).join(" "));
    return words.filter((word) => files.get(card).includes(word));
  };

  const showRows = (sample, words) => {
    const { table, rows, card } = sample;
    const names = fileWords(card, words);
    if (!names.length && !sample.line) return;
    for (const row of rows) row.hidden = !names.every((name) => textOf(row).includes(name));
    const left = rows.filter((row) => !row.hidden).length;
    sample.line ??= table.parentElement.insertAdjacentElement("afterend", Object.assign(document.createElement("p"), { className: "quiet more" }));
    sample.line.textContent = left ? `The search leaves ${number(left)} of these ${number(rows.length)} rows.` : "No row here matches the search.";
    sample.line.hidden = left === rows.length;
    table.hidden = !left;
    // The rows of the file that was asked for are in sight at once.
    if (names.length && left) table.closest(".faulty details")?.setAttribute("open", "");
  };

  // `target` is what a link leads to, which is shown whatever the filters say.
  return (filters, target) => {
    last = [filters, target];
    const words = filters.search.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (item) => {
      const judged = item.dataset.check ? document.getElementById(item.dataset.check) : item;
      const fits = (name) => !filters[name] || [undefined, filters[name]].includes(judged.dataset[name]);
      return fits("owner") && fits("status") && words.every((word) => textOf(judged).includes(word));
    };
    for (const [list, state] of lists) {
      const count = show(list, state, matches, target, words);
      if (!list.matches("#checks > .list")) continue;
      document.getElementById("shown").textContent = `${number(count)} of ${number(state.items.length)}`;
      document.getElementById("matching").textContent = count < state.items.length ? `(${number(count)})` : "";
    }
    for (const sample of samples) showRows(sample, words);
    const cards = [...document.querySelectorAll("#failing .list")];
    document.getElementById("none-failing").hidden = !cards.length || cards.some((card) => !card.hidden);
    document.body.classList.add("narrowed");
    document.dispatchEvent(new Event("narrowed"));
  };
})();

// On a phone a rejected row's cells wrap, so each needs its column's name.
for (const { rows: [header, ...rows] } of document.querySelectorAll(".rejected")) {
  for (const row of rows) for (const cell of row.cells) cell.dataset.name = header.cells[cell.cellIndex].textContent;
}
