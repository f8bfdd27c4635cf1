// The address's fragment says all that the reader has chosen, as in #scenario-8&show=turns_played&level=3.
import { on } from './dom.js';

/** The history's state for an address that has been shown. */
const VISITED = 'visited';

/**
 * Calls `show` now, and whenever the address changes. `isNew` is false after Back, Forward or a reload, when the browser
 * puts the reader back where they were.
 */
export function followAddress(show: (isNew: boolean) => void): void {
  function follow(isNew = history.state !== VISITED): void {
    history.replaceState(VISITED, '');
    show(isNew);
  }
  window.addEventListener('hashchange', () => follow());
  // A link to the address that the page already has fires no hashchange.
  on('click', 'a[href^="#"]', (link) => location.hash === link.getAttribute('href') && follow(true));
  follow();
}

export function parameter(name: string): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined;
}

/** It adds nothing to the history, and does not scroll. */
export function setAddress(fragment: string): void {
  history.replaceState(VISITED, '', fragment);
}

/** Keeps the rest of the address. A parameter that is undefined is taken out. */
export function setParameters(changes: Record<string, string | number | undefined>): void {
  const kept = location.hash
    .slice(1)
    .split('&')
    .filter((part) => part && !(part.split('=')[0] in changes));
  const added = Object.entries(changes).flatMap(([name, value]) =>
    value === undefined ? [] : String(new URLSearchParams({ [name]: String(value) })),
  );
  setAddress(`#${[...kept, ...added].join('&')}`);
}
