import colourNames from 'color-name';
import { at, InputError, type Warn } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { isAction } from './instructions.js';
import { isJump, isNumber, labelKey, lettersOf, likelyOperation, type SpeciesLine } from './species-lines.js';

const HEX_COLOUR = /^\s*#[0-9a-f]{6}\s*$/i;

export interface HeaderReading {
  readonly file: string;
  /** The file's lines as they stand, comments and all. */
  readonly texts: readonly string[];
  readonly warn: Warn;
}

/** The lines before the instructions: none, or a name, which a colour and a count of instructions may follow. */
export interface Header {
  readonly length: number;
  readonly count?: SpeciesLine;
}

export function readHeader(lines: readonly SpeciesLine[], reading: HeaderReading): Header {
  const [first, ...rest] = lines;
  if (!first || first.number !== undefined) return { length: 0 };
  const isCountFirst = isCount(rest[0]);
  const count = isCountFirst ? rest[0] : isColour(rest[0]) && isCount(rest[1]) ? rest[1] : undefined;
  const details = Number(count !== undefined) + Number(isColour(rest[isCountFirst ? 1 : 0]));
  if (details > 0) return { length: 1 + details, count };
  return { length: isName(first, rest, reading) ? 1 : 0 };
}

/** For a first line that no colour or count follows. It throws if the line could be read either way. */
function isName(first: SpeciesLine, rest: readonly SpeciesLine[], reading: HeaderReading): boolean {
  const { file, texts, warn } = reading;
  const place = { file, line: first.line };
  const text = quoted(first.label === undefined ? first.words.join(' ') : texts[first.line - 1].trim());
  const ambiguous = (otherwise: string): InputError =>
    new InputError(`${text} could be the species' name or ${otherwise}`, {
      ...place,
      hint: 'If it is a name, start the line with #. If not, write it as the other instructions are written.',
    });
  const isLabel = (word: string): boolean => [first, ...rest].some(({ label }) => label === labelKey(word));

  if (first.label !== undefined) {
    const isUsed = [first, ...rest].some((line) => isJump(line) && labelKey(line.words[1]) === first.label);
    // Such as `Name: Hop`.
    if (first.operation && !isUsed && isCapitalised(first)) throw ambiguous('an instruction with a label');
    return false;
  }
  // A capital letter marks a name, where the instructions have none.
  const isTitle =
    first.words.every((word) => !/^[a-z]/.test(word)) && isCapitalised(first) && !rest.some(isCapitalised);
  const isNumberedFromOne = rest.length > 0 && rest.every(({ number }, index) => number === index + 1);
  if (rest[0]?.number === 0) return true;
  if (isCapitalised(first) && HEX_COLOUR.test(texts[first.line] ?? '')) return true;
  if (isTitle && isNumberedFromOne && !isNumber(first.words.at(-1))) return true;

  const hasTarget = first.words
    .slice(1, 2)
    .some((word) => isLabel(word) || (isJump(first) && isNumber(word)));
  if (rest[0]?.label !== undefined && rest[0].paragraph !== first.paragraph && !hasTarget) {
    if (first.operation && !isTitle) {
      warn(
        at(
          place,
          `${text} is taken as the species' name; if it is an instruction, remove the blank line after it`,
        ),
      );
    }
    return true;
  }
  if (!first.operation) {
    const meant = misspelt(first) ?? (hasTarget ? 'an instruction' : undefined);
    if (meant) throw ambiguous(meant);
    return true;
  }
  if (isTitle && rest.length > 0 && isAction(first.operation)) {
    if (first.words.length > 1 || first.paragraph !== rest[0].paragraph) throw ambiguous('an instruction');
    warn(at(place, `${text} is played as an instruction; if it is a name, start the line with #`));
  }
  return false;
}

function isColour(line: SpeciesLine | undefined): boolean {
  return !!line && line.number === undefined && Object.hasOwn(colourNames, lettersOf(line.words.join('')));
}

function isCount(line: SpeciesLine | undefined): boolean {
  return !!line && line.label === undefined && /^\d+$/.test(line.words.join(' '));
}

function isCapitalised({ words }: SpeciesLine): boolean {
  return /^[A-Z][a-z]/.test(words[0] ?? '');
}

/** What a line that is no instruction may have been meant as, if anything. */
function misspelt({ words }: SpeciesLine): string | undefined {
  const whole = lettersOf(words.join(''));
  const meant = [words[0], whole, whole.replace(/^(turn|step|move|line)/, '')]
    .map(likelyOperation)
    .find(Boolean);
  // `Random` is close to `ifrandom`, but with neither an `if` nor a number it is not a typo for it.
  const isTypo = meant && (isAction(meant) || whole.startsWith('i') || words.some(isNumber));
  if (isTypo) return `a misspelt \`${meant}\``;
  const isLikeJump = words.some(isNumber) && /^([a-z_]+$|[A-Z_]+$|If|Jump)/.test(words[0]);
  const isLikeLabelled = words[0].endsWith(':') && /^[a-z]/.test(words[1] ?? '') && likelyOperation(words[1]);
  return isLikeJump || isLikeLabelled ? 'an instruction' : undefined;
}
