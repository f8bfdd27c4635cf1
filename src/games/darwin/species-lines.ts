import { likelyMeant } from '../../input/spelling.js';
import { isAction, OPERATIONS, type Operation } from './instructions.js';

/** A line of a species file that has words on it. */
export interface SpeciesLine {
  /** Its place in the file, counted from 1. */
  readonly line: number;
  /** Blank lines separate one paragraph from the next. */
  readonly paragraph: number;
  /** The line number that its author wrote. */
  readonly number: number | undefined;
  /** The `top` of `top:`, as `labelKey` gives it. */
  readonly label: string | undefined;
  /** What follows the number or the label. A label may stand alone. */
  readonly words: readonly string[];
  /** What the first word spells, if it is an instruction. */
  readonly operation: Operation | undefined;
}

type Content = Omit<SpeciesLine, 'line' | 'paragraph'>;

/** Every course's spelling, without its underscore: `if_enemy` or `ifenemy`, and `go` or `goto`. */
const SPELLINGS = new Map<string, Operation>([
  ...OPERATIONS.map((operation) => [lettersOf(operation), operation] as const),
  ['goto', 'go'],
]);

const LABELLED = /^([\p{L}_\ufffd][\p{L}\p{M}\d_\ufffd-]{0,99})\s*:\s*(.*)$/su;

/** The lines of a species file, without its comments and the prose that follows the program. */
export function programLines(texts: readonly string[]): SpeciesLine[] {
  const codes = texts.map(codeOn);
  const targets = namedTargets(codes);
  const paragraphs: SpeciesLine[][] = [[]];
  for (const [index, code] of codes.entries()) {
    const paragraph = paragraphs.length - 1;
    if (code !== '') paragraphs[paragraph].push({ line: index + 1, paragraph, ...readLine(code, targets) });
    else if (texts[index].trim() === '' && paragraphs[paragraph].length > 0) paragraphs.push([]);
  }
  const labels = new Set(paragraphs.flat().map(({ label }) => label));
  const used = new Set([...targets].filter((target) => labels.has(target)));
  const last = paragraphs.findLastIndex((paragraph) => isProgram(paragraph, used));
  return (last < 0 ? paragraphs : paragraphs.slice(0, last + 1)).flat();
}

/** A line without its comment. */
export function codeOn(text: string): string {
  return text.split(/#|\/\//, 1)[0].trim();
}

export function likelyOperation(word: string): Operation | undefined {
  return SPELLINGS.get(likelyMeant(lettersOf(word), [...SPELLINGS.keys()]) ?? '');
}

/** A comma or a full stop may follow it. */
export function isNumber(word: string | undefined): word is string {
  return /^\d+[,.;]?$/.test(word ?? '');
}

export function isJump({ operation }: Content): boolean {
  return operation !== undefined && !isAction(operation);
}

/** Labels are compared without letter case, or the punctuation that may follow one. */
export function labelKey(word = ''): string {
  return word.toLowerCase().replace(/[,.;:]$/, '');
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replaceAll(/\P{L}/gu, '');
}

/** The words that jumps go to. One with more words after it may be prose ("go round"), so it must be defined. */
function namedTargets(codes: readonly string[]): Set<string> {
  const defined = new Set<string>();
  const jumps: Content[] = [];
  for (const code of codes.filter(Boolean)) {
    const [, label, rest] = LABELLED.exec(code) ?? [];
    if (label) defined.add(labelKey(label));
    const content = readWords(rest ?? code);
    if (isJump(content) && content.words.length > 1 && !isNumber(content.words[1])) jumps.push(content);
  }
  return new Set(
    jumps
      .filter(({ words }) => words.length === 2 || defined.has(labelKey(words[1])))
      .map(({ words }) => labelKey(words[1])),
  );
}

/** `Author: Ann` has the form of a label too, so labels are read only in a file that jumps to a word. */
function readLine(code: string, targets: ReadonlySet<string>): Content {
  const [, name, rest] = (targets.size > 0 && LABELLED.exec(code)) || [];
  if (name === undefined) return readWords(code);
  const label = labelKey(name);
  if (rest === '') return { number: undefined, label, words: [], operation: undefined };
  const content = readWords(rest);
  return targets.has(label) || isBare(content) ? { ...content, label } : readWords(code);
}

function readWords(code: string): Content {
  const [, number, mark, rest] = /^(?:(\d+)\s*([:.)])?\s*)?(.*)$/s.exec(code) ?? [];
  const words = rest.split(/\s+/);
  if (/^(if (empty|wall|random|enemy|same)|go to) \S+$/i.test(words.slice(0, 3).join(' '))) {
    if (words.length === 3 || isNumber(words[2])) words.splice(0, 2, `${words[0]} ${words[1]}`);
  }
  const operation = SPELLINGS.get(words[0].toLowerCase().replaceAll(/[_ -]/g, ''));
  // Prose may start with a number, but a line number is followed by a mark or an instruction.
  if (number !== undefined && !mark && !operation) {
    return { number: undefined, label: undefined, words: code.split(/\s+/), operation };
  }
  return { number: number === undefined ? undefined : Number(number), label: undefined, words, operation };
}

/** An instruction with no comment after it. */
function isBare(content: Content): boolean {
  return content.operation !== undefined && content.words.length === (isJump(content) ? 2 : 1);
}

/** Prose may start with "Left to itself", or wrap onto "go 2 squares", so one word is not enough to tell. */
function isProgram(paragraph: readonly SpeciesLine[], labels: ReadonlySet<string>): boolean {
  const [first] = paragraph;
  if (!first) return false;
  const hasTarget = (line: SpeciesLine): boolean =>
    isJump(line) && (isNumber(line.words[1]) || labels.has(labelKey(line.words[1])));
  const isUnmistakable = (line: SpeciesLine): boolean =>
    (line.number !== undefined && !!line.operation) ||
    (hasTarget(line) && isBare(line)) ||
    labels.has(line.label ?? '');
  if (first.number !== undefined || paragraph.some(isUnmistakable)) return true;
  return (
    !isProse(first) &&
    paragraph.some((line) => hasTarget(line) || (!!line.operation && line.words.length === 1))
  );
}

export function isProse({ number, operation, words }: SpeciesLine): boolean {
  return number === undefined && !operation && words.length > 2 && !likelyOperation(words[0]);
}
