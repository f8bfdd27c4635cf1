// A game's `label` tells creatures of one species apart. A square has room for only a letter or two of it.
import { speciesOf } from '../../games/board.js';
import type { Frame } from '../../games/game.js';
import { alphabetically } from '../../input/words.js';
import { type Content, html } from '../html.js';
import { badge } from '../species-style.js';

const LISTED_LABELS = 24;

/** What stands on the board for each label of a game. No two are alike. */
export type Abbreviations = ReadonlyMap<string, string>;

export function abbreviationsOf(frames: readonly Frame[]): Abbreviations {
  const labels = new Set<string>();
  for (const frame of frames) for (const label of frame.labels ?? []) if (label) labels.add(label);
  const isWhole = (label: string): boolean => [...label].length <= 2 || /^\d{3}$/.test(label);
  const taken = new Set([...labels].filter(isWhole));
  const abbreviations = new Map([...taken].map((label) => [label, label]));
  let spare = 0;
  for (const label of [...labels].filter((each) => !isWhole(each)).sort(alphabetically)) {
    const [first, ...rest] = label;
    let short = [first, ...rest.map((next) => first + next.trim())].find((each) => !taken.has(each));
    while (short === undefined || taken.has(short)) short = first + ++spare;
    taken.add(short);
    abbreviations.set(label, short);
  }
  return abbreviations;
}

/** A label over a creature that is `size` squares wide, in tenths of a square, since browsers do not draw text below 1 px well. */
export function labelMark(short: string, x: number, y: number, size: number): Content {
  const fontSize = (size * 10.5) / Math.max([...short].length, 1.5);
  return html`<text x="${10 * x}" y="${10 * y}" font-size="${fontSize.toFixed(1)}">${short}</text>`;
}

export function labelsBySpecies(frames: readonly Frame[], species: number): string[][] {
  const found = Array.from({ length: species }, () => new Set<string>());
  for (const { board, labels = [] } of frames)
    labels.forEach((label, index) => void (label && found[speciesOf(board.creatures[index])].add(label)));
  return found.map((labels) => [...labels].sort(alphabetically));
}

/**
 * How many creatures of each species have each of its labels now. Every turn has the same keys, so that the board and
 * its buttons stay where they are. There are none if they would crowd out the board.
 */
export function labelKeys(
  { board, labels = [] }: Frame,
  bySpecies: readonly (readonly string[])[],
  abbreviations: Abbreviations,
): Content {
  if (abbreviations.size > LISTED_LABELS) return false;
  return bySpecies.map((all, species) => {
    const own = labels.filter((_, index) => speciesOf(board.creatures[index]) === species);
    return all.map((label) => {
      const short = abbreviations.get(label);
      const count = own.filter((other) => other === label).length;
      return badge(species, html`${short !== label && `${short}: `}${label} <b>${count}</b>`);
    });
  });
}
