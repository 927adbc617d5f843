"use strict";
// The address holds all that the page shows: #<id>?search=...&owner=...&status=...
{
  const controls = ["search", "owner", "status"].map((id) => document.getElementById(id));
  const bar = document.querySelector("nav");
  const filters = () => Object.fromEntries(controls.map((control) => [control.id, control.value]));
  const addressOf = (id) => {
    const query = String(new URLSearchParams(Object.entries(filters()).filter(([, value]) => value)));
    // A bare # would jump to the top.
    return `#${id}${query || !id ? `?${query}` : ""}`;
  };
  const clearBar = () => (document.documentElement.style.scrollPaddingTop = `${bar.offsetHeight + 8}px`);
  let followed;
  let isTyping = false;

  const follow = () => {
    followed = location.hash;
    const [, id, query] = followed.match(/^#?([^?]*)\??(.*)$/);
    const given = new URLSearchParams(query);
    for (const control of controls) {
      const value = given.get(control.id) ?? "";
      // A link may name an owner or a status that this run does not have.
      if (control.options && ![...control.options].some((option) => option.value === value)) control.add(new Option(value, value));
      if (control.value !== value) control.value = value;
    }
    const target = id ? document.getElementById(id) : null;
    narrow(filters(), target);
    document.getElementById("absent").hidden = !id || Boolean(target);
    document.querySelector(".linked")?.classList.remove("linked");
    if (target?.matches(".check")) {
      target.open = true;
      target.classList.add("linked");
    }
    clearBar();
    if (id) (target ?? document.body).scrollIntoView();
  };

  const go = (address, replaces) => {
    if (address !== location.hash) replaces ? location.replace(address) : location.assign(address);
    follow();
  };

  // One search is one step back, however many keys it took.
  const [search, ...choices] = controls;
  search.addEventListener("input", () => {
    go(addressOf(""), isTyping);
    isTyping = true;
  });
  search.addEventListener("blur", () => (isTyping = false));
  for (const choice of choices) choice.addEventListener("change", () => go(addressOf("")));
  window.addEventListener("hashchange", () => {
    if (location.hash === followed) return;
    isTyping = false;
    follow();
  });
  document.addEventListener("click", (event) => {
    const rounded = event.target.closest(".rounded");
    if (rounded) rounded.textContent = rounded.title;
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(addressOf(link.hash.slice(1)));
  });
  new ResizeObserver(clearBar).observe(bar);
  follow();
}
