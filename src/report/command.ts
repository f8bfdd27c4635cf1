import { type Html, html } from './html.js';

/** Something to type. A click selects it and nothing else, and its button copies it. */
export function command(text: string): Html {
  return html`<span class="command"><code>${text}</code><button class="needs-script" data-copy aria-live="polite">Copy</button></span>`;
}
