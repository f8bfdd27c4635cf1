import colourNames from 'color-name';
import { at, InputError, type Warn } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import { isAction } from './instructions.js';
import { isNumber, lettersOf, likelyOperation, type SpeciesLine } from './species-lines.js';

const HEX_COLOUR = /^\s*#[0-9a-f]{6}\s*$/i;

export interface HeaderReading {
  readonly file: string;
  /** The file's lines as they stand, comments and all. */
  readonly texts: readonly string[];
  readonly warn: Warn;
}

/** How many of a program's lines come before its instructions: 0, 1 for a name, or 2 for a name and a colour. */
export function headerLength(lines: readonly SpeciesLine[], { file, texts, warn }: HeaderReading): number {
  const [first, ...rest] = lines;
  if (!first || first.label !== undefined) return 0;
  if (rest[0] && isColour(rest[0])) return 2;
  // Set apart by a capital, in a file whose instructions have none.
  const isTitle =
    first.words.every((word) => !/^[a-z]/.test(word)) && isCapitalised(first) && !rest.some(isCapitalised);
  const isNumberedFromOne = rest.length > 0 && rest.every(({ label }, index) => label === index + 1);
  const hasHexColour = isCapitalised(first) && HEX_COLOUR.test(texts[first.line] ?? '');
  if (
    rest[0]?.label === 0 ||
    hasHexColour ||
    (isTitle && isNumberedFromOne && !isNumber(first.words.at(-1)))
  ) {
    return 1;
  }

  const place = { file, line: first.line };
  const ambiguous = (otherwise: string): InputError =>
    new InputError(`${quoted(first.words.join(' '))} could be the species' name or ${otherwise}`, {
      ...place,
      hint: 'If it is a name, start the line with #. If not, write it as the other instructions are written.',
    });
  if (!first.operation) {
    const meant = misspelt(first);
    if (meant) throw ambiguous(meant);
    return 1;
  }
  if (isTitle && rest.length > 0 && isAction(first.operation)) {
    if (first.words.length > 1 || first.paragraph !== rest[0].paragraph) throw ambiguous('an instruction');
    warn(
      at(
        place,
        `${quoted(first.words[0])} is played as an instruction; if it is a name, start the line with #`,
      ),
    );
  }
  return 0;
}

function isColour({ label, words }: SpeciesLine): boolean {
  return label === undefined && Object.hasOwn(colourNames, lettersOf(words.join('')));
}

function isCapitalised({ words }: SpeciesLine): boolean {
  return /^[A-Z][a-z]/.test(words[0]);
}

/** What a line that is no instruction may have been meant as, if anything. */
function misspelt({ words }: SpeciesLine): string | undefined {
  const whole = lettersOf(words.join(''));
  const meant = [words[0], whole, whole.replace(/^(turn|step|move|line)/, '')]
    .map(likelyOperation)
    .find(Boolean);
  // `Random` is near `ifrandom`, but with neither an `if` nor a number it is no slip for it.
  const isSlip = meant && (isAction(meant) || whole.startsWith('i') || words.some(isNumber));
  if (isSlip) return `a misspelt \`${meant}\``;
  const isLikeJump = words.some(isNumber) && /^([a-z_]+$|[A-Z_]+$|If|Goto|Jump)/.test(words[0]);
  return isLikeJump ? 'an instruction' : undefined;
}
