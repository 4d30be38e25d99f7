// A link to something inside a tab of pymdownx.tabbed selects that tab. Only pages with tabs have this script.
{
  /** @param {Element | null} target @returns {boolean} whether it was hidden */
  const selectTabsAround = (target) => {
    let wasHidden = false;
    for (let tab; (tab = target?.closest(".tabbed-block")); target = tab.parentElement) {
      const rank = [...tab.parentElement?.children ?? []].indexOf(tab);
      const choice = tab.closest(".tabbed-set")?.querySelectorAll(":scope > input")[rank];
      if (!(choice instanceof HTMLInputElement) || choice.checked) continue;
      choice.click();
      wasHidden = true;
    }
    return wasHidden;
  };

  /** @param {string} hash */
  const goTo = (hash) => {
    const target = document.getElementById(String(new URLSearchParams(`id=${hash.slice(1)}`).get("id")));
    if (selectTabsAround(target)) target?.scrollIntoView();
  };

  const page = /** @type {{lessonTabs?: boolean}} */ (globalThis);
  if (!page.lessonTabs) { // Instant navigation runs this again for each page.
    addEventListener("hashchange", () => goTo(location.hash));
    addEventListener("beforematch", ({ target }) => selectTabsAround(/** @type {Element} */ (target)));
    // The address may already be this link's, or a theme may change it with no event.
    addEventListener("click", ({ target }) => {
      const link = target instanceof Element && target.closest("a[href]");
      if (link instanceof HTMLAnchorElement && link.pathname === location.pathname) goTo(link.hash);
    }, { capture: true });
  }
  page.lessonTabs = true;
  goTo(location.hash);
}
