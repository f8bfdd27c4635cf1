import colourNames from 'color-name';
import { InputError } from '../../input/input-error.js';
import { likelyMeant } from '../../input/spelling.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { quoted } from '../../input/words.js';
import { isAction, OPERATIONS, type Operation } from './instructions.js';

/** A line of a species file that has words on it. */
export interface SpeciesLine {
  readonly line: number;
  /** Blank lines part one paragraph from the next. */
  readonly paragraph: number;
  /** The line number that its author wrote. */
  readonly label: number | undefined;
  readonly words: readonly string[];
  /** What the first word spells, if it is an instruction. */
  readonly operation: Operation | undefined;
}

/** Both courses' spellings: `if_enemy` and `ifenemy`. */
const SPELLINGS = new Map(OPERATIONS.map((operation) => [bare(operation), operation]));

const HEX_COLOUR = /^#[0-9a-f]{6}$/i;

/** The lines that are meant as instructions: not the name, the colour, the comments or the prose after them. */
export function instructionLines(file: TextFile): SpeciesLine[] {
  const texts = linesOf(file);
  const lines = wordedLines(texts);
  const body = lines.slice(headerLength(lines, texts, file.name));
  const paragraphs = new Map<number, SpeciesLine[]>();
  for (const line of body) {
    if (!paragraphs.get(line.paragraph)?.push(line)) paragraphs.set(line.paragraph, [line]);
  }
  const last = [...paragraphs.values()].findLast(isProgram) ?? body;
  return body.filter(({ paragraph }) => paragraph <= last[0].paragraph);
}

export function likelyOperation(word: string): Operation | undefined {
  return SPELLINGS.get(likelyMeant(bare(word), [...SPELLINGS.keys()]) ?? '');
}

export function isNumber(word: string | undefined): word is string {
  return /^\d+$/.test(word ?? '');
}

function wordedLines(texts: readonly string[]): SpeciesLine[] {
  const lines: SpeciesLine[] = [];
  let paragraph = 0;
  texts.forEach((text, index) => {
    if (text.trim() === '') paragraph++;
    const [code] = text.split(/#|\/\//, 1);
    if (code.trim() !== '') lines.push({ line: index + 1, paragraph, ...readWords(code.trim()) });
  });
  return lines;
}

function readWords(code: string): Pick<SpeciesLine, 'label' | 'words' | 'operation'> {
  const [, label, mark, rest] = /^(?:(\d+)\s*([:.)])?\s*)?(.*)$/s.exec(code) ?? [];
  const words = rest.split(/\s+/);
  const operation = SPELLINGS.get(bare(words[0]));
  // Prose may start with a number, but a label has its mark or its instruction.
  if (label !== undefined && !mark && !operation) {
    return { label: undefined, words: code.split(/\s+/), operation };
  }
  return { label: label === undefined ? undefined : Number(label), words, operation };
}

/** 0, 1 for a name, or 2 for a name and a colour. */
function headerLength(lines: readonly SpeciesLine[], texts: readonly string[], file: string): number {
  const [first, second] = lines;
  if (!first || first.label !== undefined) return 0;
  if (second && isColour(second)) return 2;
  if (second?.label === 0 || HEX_COLOUR.test(texts[first.line]?.trim() ?? '')) return 1;

  const [word, argument] = first.words;
  const isAloneUnnumbered =
    second?.label === 1 && lines.every((line) => line === first || !isBare(line) || line.label);
  if (first.operation && !isAloneUnnumbered) return 0;
  const meant = likelyOperation(word);
  if (meant || (isNumber(argument) && /^([a-z_]+|[A-Z_]+)$/.test(word))) {
    const doubt = meant && !first.operation ? `a misspelt \`${meant}\`` : 'an instruction';
    throw new InputError(`${quoted(first.words.join(' '))} could be the species' name or ${doubt}`, {
      file,
      line: first.line,
      hint: 'If it is a name, start the line with #. If not, write it as the other instructions are written.',
    });
  }
  return 1;
}

function isColour({ label, words }: SpeciesLine): boolean {
  return label === undefined && Object.hasOwn(colourNames, bare(words.join('')));
}

/** Prose may start with "Left to itself", so it takes more than a first word to tell. */
function isProgram(paragraph: readonly SpeciesLine[]): boolean {
  if (paragraph.some((line) => line.label !== undefined || isBare(line))) return true;
  return paragraph.some(({ operation, words }) => operation && !isAction(operation) && isNumber(words[1]));
}

/** An instruction and nothing else. */
function isBare({ operation, words }: SpeciesLine): boolean {
  if (!operation) return false;
  return isAction(operation) ? words.length === 1 : words.length === 2 && isNumber(words[1]);
}

function bare(word: string): string {
  return word.toLowerCase().replaceAll(/[_-]/g, '');
}
