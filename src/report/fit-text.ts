// A chart's labels are cut before any font is known, so widths here are those of a broad one.

export const FONT_SIZE = 12;

const CUT = '…';

/** A letter with its accents, a flag, or emoji that are joined into one. */
const GLYPH = /\p{RI}{2}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic})*/gsu;

/** In ems. The first that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^[ijlI .,:;'!|]/, 0.34],
  [/^[frt()[\]/\\-]/, 0.42],
  [/^[mwMW@%…æœÆŒжмфшщыюЖМФШЩЫЮ]/, 1.1],
  [/^[\d_\p{Ll}]/u, 0.66],
  [/^[ -~\p{Lu}]/u, 0.84],
  [/^[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thai}]/u, 0.8],
  [/^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u, 1.02],
];
const WIDEST = 1.4;

/** In pixels, erring on the wide side. */
export function textWidth(text: string): number {
  const emsOf = (glyph: string): number => WIDTHS.find(([letters]) => letters.test(glyph))?.[1] ?? WIDEST;
  return FONT_SIZE * glyphsOf(text).reduce((ems, glyph) => ems + emsOf(glyph), 0);
}

export function widestOf(labels: readonly string[]): number {
  return Math.ceil(labels.reduce((widest, label) => Math.max(widest, textWidth(label)), 0));
}

/** The names cut to `maxWidth` pixels, in such a way that different names keep different labels. */
export function shortened(names: readonly string[], maxWidth: number): string[] {
  const distinct = [...new Set(names)];
  const long = distinct.filter((name) => textWidth(name) > maxWidth);
  const common = commonWords(long);
  const labels = new Map(distinct.map((name) => [name, name]));
  for (const name of long) labels.set(name, cutAtEnd(without(common, name), maxWidth));

  for (const alike of clashesIn(labels)) {
    const fromEnd = alike.map((name) => cutAtStart(name, maxWidth));
    const better = new Set(fromEnd).size === alike.length ? fromEnd : fromFirstDifference(alike, maxWidth);
    alike.forEach((name, index) => void (long.includes(name) && labels.set(name, better[index])));
  }
  for (const name of clashesIn(labels).flat()) {
    const number = ` #${distinct.indexOf(name) + 1}`;
    labels.set(name, cutAtEnd(labels.get(name) ?? name, maxWidth - textWidth(number)) + number);
  }
  return names.map((name) => labels.get(name) ?? name);
}

/** Breaks a text at its spaces, and best after a comma. A word that is wider than `maxWidth` stays whole. */
export function wrapped(text: string, maxWidth: number): string[] {
  const pieces = text
    .replaceAll(', ', ',\n')
    .split('\n')
    .flatMap((clause) => (textWidth(clause) > maxWidth ? clause.split(' ') : clause));
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = `${lines[lines.length - 1]} ${piece}`;
    if (lines.length > 0 && textWidth(longer) <= maxWidth) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

function glyphsOf(text: string): string[] {
  return text.match(GLYPH) ?? [];
}

/** Each word keeps the separators before it, so the words add up to the name. */
function wordsOf(name: string): string[] {
  return name.match(/[\s_./\\-]*(?:\p{Lu}*[^\s_./\\\p{Lu}-]+|\p{Lu}+|$)/gu)?.filter(Boolean) ?? [];
}

function bare(word: string): string {
  return word.replace(/^[\s_./\\-]+/, '');
}

/** Words that most of the names have say least about any one of them. */
function commonWords(names: readonly string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of names.flatMap((name) => [...new Set(wordsOf(name).map(bare))])) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const least = Math.max(names.length / 2, 1);
  return new Set([...counts].filter(([, count]) => count > least).map(([word]) => word));
}

function without(common: ReadonlySet<string>, name: string): string {
  const rest = wordsOf(name)
    .map((word) => (common.has(bare(word)) ? CUT : word))
    .join('')
    .replace(/…+[\s_./\\-]*/g, CUT);
  return rest === CUT ? name : rest;
}

function cutAtEnd(text: string, maxWidth: number): string {
  return textWidth(text) <= maxWidth
    ? text
    : fitting(glyphsOf(text), maxWidth).join('').replace(/…$/, '') + CUT;
}

function cutAtStart(text: string, maxWidth: number): string {
  return CUT + fitting(glyphsOf(text).reverse(), maxWidth).reverse().join('');
}

/** The first glyphs that fit beside the mark of a cut. */
function fitting(glyphs: readonly string[], maxWidth: number): string[] {
  let left = maxWidth - textWidth(CUT);
  const count = glyphs.findIndex((glyph) => {
    left -= textWidth(glyph);
    return left < 0;
  });
  return count < 0 ? [...glyphs] : glyphs.slice(0, count);
}

function fromFirstDifference(names: readonly string[], maxWidth: number): string[] {
  const all = names.map(glyphsOf);
  let shared = 0;
  while (all.every((glyphs) => shared < glyphs.length && glyphs[shared] === all[0][shared])) shared++;
  return all.map((glyphs) => cutAtEnd((shared > 0 ? CUT : '') + glyphs.slice(shared).join(''), maxWidth));
}

/** The groups of names that have one label. */
function clashesIn(labels: ReadonlyMap<string, string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const [name, label] of labels) groups.set(label, [...(groups.get(label) ?? []), name]);
  return [...groups.values()].filter((names) => names.length > 1);
}
