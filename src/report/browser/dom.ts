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
