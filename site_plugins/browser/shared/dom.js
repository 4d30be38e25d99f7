/**
 * An element that our own markup is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent @param {string} selector @returns {T}
 */
export const one = (parent, selector) => /** @type {T} */ (parent.querySelector(selector));

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent @param {string} selector @returns {T[]}
 */
export const all = (parent, selector) => /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const within = (event, selector) => event.target instanceof Element ? event.target.closest(selector) : null;

/** A new element, with these properties.
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {object} properties
 * @returns {HTMLElementTagNameMap[Tag]} */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} label @param {(event: MouseEvent) => unknown} action */
export const button = (label, action) => create("button", { type: "button", textContent: label, onclick: action });

/** @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Scroll as little as will show it, clear of a theme's header. @param {HTMLElement} element */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 60 || bottom > innerHeight) element.scrollIntoView({ block: "nearest" });
}

/**
 * Make `element` hold `html`, changing only what differs: a finger's target, the focus,
 * scroll positions and a screen reader's place all survive.
 * @param {Element} element @param {string} html
 */
export function morph(element, html) {
  matchChildren(element, create("template", { innerHTML: html }).content);
}

/** @param {Node} live @param {Node} wanted */
function matchChildren(live, wanted) {
  const old = [...live.childNodes], fresh = [...wanted.childNodes];
  fresh.forEach((node, index) => {
    const twin = old[index];
    if (!twin) live.appendChild(node);
    else if (twin.nodeName !== node.nodeName) twin.replaceWith(node);
    else if (!twin.isEqualNode(node)) match(twin, node);
  });
  for (const node of old.slice(fresh.length)) node.remove();
}

/** @param {Node} live @param {Node} wanted */
function match(live, wanted) {
  if (!(live instanceof Element && wanted instanceof Element)) {
    live.nodeValue = wanted.nodeValue;
    return;
  }
  if (live.hasAttribute("open")) wanted.setAttribute("open", ""); // The reader has unfolded it.
  for (const name of live.getAttributeNames()) if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  matchChildren(live, wanted);
}
