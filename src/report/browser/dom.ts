import { type Html, html } from '../html.js';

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

/** Takes the reader there, and the keyboard too. */
export function goTo(area: Element, block: ScrollLogicalPosition = 'start'): void {
  const target = area.querySelector<HTMLElement>('h2, h3') as HTMLElement;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  area.scrollIntoView({ block });
}

/** Puts a warning under a section's heading, in place of any before. Without a text, it takes that away. */
export function warn(section: Element, text?: string | false): void {
  section.querySelector(':scope > .warning')?.remove();
  if (!text) return;
  const { markup } = html`<p class="warning" role="alert">${text}</p>`;
  const heading = section.querySelector(':scope > h2');
  (heading ?? section).insertAdjacentHTML(heading ? 'afterend' : 'afterbegin', markup);
}
