import { likelyMeant } from '../../input/spelling.js';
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
const SPELLINGS = new Map(OPERATIONS.map((operation) => [lettersOf(operation), operation]));

/** The lines of a species file, without its comments and the prose that follows the program. */
export function programLines(texts: readonly string[]): SpeciesLine[] {
  const paragraphs: SpeciesLine[][] = [[]];
  texts.forEach((text, index) => {
    if (text.trim() === '') paragraphs.push([]);
    const code = text.split(/#|\/\//, 1)[0].trim();
    const paragraph = paragraphs.length - 1;
    if (code !== '') paragraphs[paragraph].push({ line: index + 1, paragraph, ...readWords(code) });
  });
  const last = paragraphs.findLastIndex(isProgram);
  return (last < 0 ? paragraphs : paragraphs.slice(0, last + 1)).flat();
}

export function likelyOperation(word: string): Operation | undefined {
  return SPELLINGS.get(likelyMeant(lettersOf(word), [...SPELLINGS.keys()]) ?? '');
}

/** A comma or a full stop may follow it. */
export function isNumber(word: string | undefined): word is string {
  return /^\d+[,.;]?$/.test(word ?? '');
}

export function lettersOf(text: string): string {
  return text.toLowerCase().replaceAll(/\P{L}/gu, '');
}

function readWords(code: string): Pick<SpeciesLine, 'label' | 'words' | 'operation'> {
  const [, label, mark, rest] = /^(?:(\d+)\s*([:.)])?\s*)?(.*)$/s.exec(code) ?? [];
  const words = rest.replace(/^(if)\s+(empty|wall|random|enemy|same)(?=\s+\d)/i, '$1$2').split(/\s+/);
  const operation = SPELLINGS.get(words[0].toLowerCase().replaceAll(/[_-]/g, ''));
  // Prose may start with a number, but a label has its mark or its instruction.
  if (label !== undefined && !mark && !operation) {
    return { label: undefined, words: code.split(/\s+/), operation };
  }
  return { label: label === undefined ? undefined : Number(label), words, operation };
}

/** Prose may start with "Left to itself", or wrap so that a line starts with "go 2 squares", so a word cannot tell. */
function isProgram(paragraph: readonly SpeciesLine[]): boolean {
  const [first] = paragraph;
  if (!first) return false;
  const isJump = ({ operation, words }: SpeciesLine): boolean =>
    !!operation && !isAction(operation) && isNumber(words[1]);
  const isUnmistakable = (line: SpeciesLine): boolean =>
    (line.label !== undefined && !!line.operation) || (isJump(line) && line.words.length === 2);
  const opensAsProse = !first.operation && first.words.length > 2 && !likelyOperation(first.words[0]);
  if (first.label !== undefined || paragraph.some(isUnmistakable)) return true;
  return (
    !opensAsProse && paragraph.some((line) => isJump(line) || (!!line.operation && line.words.length === 1))
  );
}
