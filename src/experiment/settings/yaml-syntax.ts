import { Composer, CST, type Document, Lexer, type LineCounter, Parser } from 'yaml';
import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { refuseUndecodable } from '../../input/text-file.js';
import { grouped, visible } from '../../input/words.js';

export type PlaceAt = (offset?: number) => Place;

/** A value in a list is three tokens: a comma or dash, the lexer's mark for a scalar, and its text. */
const MOST_TOKENS = 3 * LIMITS.experimentValues;

const GENERAL_HINT =
  'Write `key: value`, indented with spaces, and put a value in quotes if it has !, {, [ or : in it.';
const HINTS: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_DQ_ESCAPE: 'Write paths with / between folders.',
};

/** Parses in time that is linear in the text, and stops early at a limit. It leaves duplicate keys to its caller. */
export function parseYaml(text: string, lineCounter: LineCounter, placeAt: PlaceAt): Document {
  refuseForeignMarks(text, placeAt);
  // The library looks for duplicate keys in quadratic time, and so do YAML 1.1's ordered maps.
  const composer = new Composer({
    stringKeys: true,
    uniqueKeys: false,
    schema: 'core',
    resolveKnownTags: false,
  });
  const [document, another] = withoutStackTraces(() => {
    const [first, second] = composer.compose(tokensOf(text, lineCounter, placeAt), true, text.length);
    return [first, second];
  });
  const error = document.errors[0] ?? document.warnings[0];
  if (error) {
    const place = placeAt(error.pos[0]);
    refuseUndecodable(text.split('\n')[(place.line ?? 1) - 1].split('#')[0].trim(), place);
    throw syntaxError(error.message, place, HINTS[error.code] ?? GENERAL_HINT);
  }
  if (another) {
    throw syntaxError(
      'Source contains multiple documents',
      placeAt(another.range[0]),
      'Keep one experiment in a file.',
    );
  }
  return document;
}

export function syntaxError(problem: string, place: Place, hint: string): InputError {
  return new InputError(`not valid YAML: ${visible(problem.slice(0, 200))}`, { ...place, hint });
}

export function tooLong(place: Place): InputError {
  const { experimentKeys, experimentValues, experimentLines } = LIMITS;
  return new InputError(
    `an experiment is limited to ${grouped(experimentKeys)} keys, ${grouped(experimentValues)} values and ${grouped(experimentLines)} lines`,
    { ...place, hint: 'Sweep a range such as { from: 1, to: 10 }, and name files by a folder or a pattern.' },
  );
}

export function tooDeep(place: Place): InputError {
  return new InputError(`this is nested past the limit of ${LIMITS.experimentDepth} levels`, {
    ...place,
    hint: 'Check that every bracket is closed, and that no alias refers to itself.',
  });
}

/** Left in by pasting. YAML would report something else, or take them for part of a value. */
function refuseForeignMarks(text: string, placeAt: PlaceAt): void {
  const found = /^[ \t]*(```|\/\/ )/m.exec(text);
  if (!found) return;
  const place = { ...placeAt(), line: text.slice(0, found.index).split('\n').length };
  throw found[1] === '```'
    ? syntaxError('this line is a Markdown code fence', place, 'Delete it, and the one at the other end.')
    : syntaxError('// does not start a comment', place, 'Start a comment with #.');
}

function* tokensOf(text: string, lineCounter: LineCounter, placeAt: PlaceAt): Generator<CST.Token> {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const type = CST.tokenType(lexeme);
    if (type !== 'space' && type !== 'newline') tokens++;
    if (tokens > MOST_TOKENS || lineCounter.lineStarts.length > LIMITS.experimentLines + 1) {
      throw tooLong(placeAt(parser.offset));
    }
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > LIMITS.experimentDepth + 2) throw tooDeep(placeAt(parser.offset));
    yield* parser.next(lexeme);
  }
  yield* parser.end();
}

/** The library makes an `Error` for every fault, and the stack traces of 100,000 take seconds. */
function withoutStackTraces<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
