import type { Html } from '../html.js';

export function element<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function fill(selector: string, { markup }: Html): void {
  element(selector).innerHTML = markup;
}

/** Listens on the document, so that it outlives the elements that are drawn again. */
export function on<Target extends HTMLElement>(
  type: string,
  selector: string,
  handle: (target: Target) => void,
): void {
  document.addEventListener(type, ({ target }) => {
    const found = (target as Element).closest<Target>(selector);
    if (found) handle(found);
  });
}

/** Calls `follow` with the address's fragment whenever a link is followed, or the reader goes back or forward. */
export function onAddress(follow: (fragment: string) => void): void {
  window.addEventListener('hashchange', () => follow(location.hash));
  // A link to the address that the page already has fires no hashchange.
  on('click', 'a[href^="#"]', (link) => location.hash === link.getAttribute('href') && follow(location.hash));
}

/** So that a reload or a shared link shows the same. It adds nothing to the history, and does not scroll. */
export function setAddress(fragment: string): void {
  history.replaceState(null, '', fragment);
}

export function parameterIn(fragment: string, name: string): string | undefined {
  return new URLSearchParams(fragment.slice(1)).get(name) ?? undefined;
}
