"use strict";
{
  const [search, owner, status] = ["search", "owner", "status"].map((id) => document.getElementById(id));
  const checks = [...document.querySelectorAll(".check")];
  const wordsOf = (check) => [...check.querySelectorAll("summary, .facts")].map((part) => part.textContent).join(" ");
  const texts = checks.map((check) => wordsOf(check).toLowerCase());
  const checkOf = (link) => document.getElementById(link.hash.slice(1));

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    checks.forEach((check, place) => {
      check.hidden = !(
        ["", check.dataset.owner].includes(owner.value) &&
        ["", check.dataset.status].includes(status.value) &&
        words.every((word) => texts[place].includes(word))
      );
    });
    for (const link of document.querySelectorAll(".trouble")) link.hidden = checkOf(link).hidden;
    const cards = [...document.querySelectorAll(".card.owner")];
    for (const card of cards) card.hidden = !card.querySelector(".trouble:not([hidden])");
    document.getElementById("none-failing").hidden = !cards.length || cards.some((card) => !card.hidden);
    document.getElementById("shown").textContent = `${checks.filter((check) => !check.hidden).length} of ${checks.length}`;
    // What is filtered then stands right under the filters.
    document.getElementById("routing")?.toggleAttribute("hidden", Boolean(search.value || owner.value || status.value));
  };

  for (const control of [search, owner, status]) for (const event of ["input", "change"]) control.addEventListener(event, filter);
  for (const link of document.querySelectorAll(".trouble")) link.addEventListener("click", () => (checkOf(link).open = true));
  document.querySelector('a[href="#routing"]')?.addEventListener("click", () => (document.getElementById("routing").hidden = false));
  filter();
}
