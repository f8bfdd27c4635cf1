import { escape as escapeHtml } from 'html-escaper';

/** Text that is markup already. Any other text in a template is escaped, so users' names stay text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

export function html(pieces: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(pieces.reduce((markup, piece, index) => markup + markupOf(contents[index - 1]) + piece));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === false || content == null ? '' : escapeHtml(String(content));
}
