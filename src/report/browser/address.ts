import { on } from './dom.js';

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
