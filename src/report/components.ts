import type { Estimate } from '../stats/intervals.js';
import type { Kind } from '../stats/measures.js';
import { withInterval } from '../wording/numbers.js';
import { type Content, type Html, html } from './html.js';

export function section(title: Content, ...contents: Content[]): Html {
  return html`<section><h2>${title}</h2>${contents}</section>`;
}

/** The first sentence is the headline. */
export function answerSection([headline, ...rest]: readonly string[]): Html {
  return html`<section class="answer"><p class="headline">${headline}</p>${rest.map((text) => html`<p>${text}</p>`)}</section>`;
}

export function figure(title: string, chart: Content, caption: Content): Html {
  return html`<figure><h3>${title}</h3>${chart}<figcaption>${caption}</figcaption></figure>`;
}

export function note(text: Content): Html {
  return html`<p class="note">${text}</p>`;
}

/** The first row is the heading. A row's first cell labels it and stays in view, so put the answer next. */
export function table([heading, ...rows]: readonly (readonly Content[])[]): Html {
  return scrolling(
    heading.map((cell) => html`<th scope="col">${cell}</th>`),
    rows,
  );
}

export function scrolling(headings: readonly Html[], rows: readonly (readonly Content[])[]): Html {
  const body = rows.map(
    ([label, ...cells]) =>
      html`<tr><th scope="row">${wrapping(label)}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="scrolling" tabindex="0"><div><table style="--columns:${headings.length - 1}"><thead><tr>${headings}</tr></thead><tbody>${body}</tbody></table></div></div>`;
}

/** A figure over its interval, which keeps a column narrow. */
export function estimateCell(kind: Kind, estimate: Estimate): Html {
  return stacked(withInterval(kind, estimate));
}

/** A text such as "20.4% (20.1–20.6)", with what is in brackets below it. */
export function stacked(text: string): Html {
  const [value, bracketed] = text.split(' (');
  return html`${value}${bracketed && html`<br><small>${bracketed.slice(0, -1)}</small>`}`;
}

/** A long key or file name, which may break after a dot, a slash or an underscore. */
export function breakable(name: string): Html {
  return html`${name.match(/[^._/]*[._/]*/g)?.map((part, index) => html`${index > 0 && part && html`<wbr>`}${part}`)}`;
}

export function download(name: string, text: string, label: Content): Html {
  return html`<a download="${name}" href="data:text/plain;charset=utf-8,${encodeURIComponent(text)}">${label}</a>`;
}

/** A cell's long text, which wraps rather than push the answer out of view. */
export function wrapping(text: Content): Html {
  return html`<div class="wrapping">${text}</div>`;
}

/** Something to type. A click selects it and nothing else, and its button copies it. */
export function command(text: string): Html {
  return html`<span class="command"><code>${text}</code><button class="needs-script" data-copy aria-live="polite">Copy</button></span>`;
}
