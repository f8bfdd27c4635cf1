import { basename, dirname, extname } from 'node:path';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf, type Place } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { readTextFile } from '../input/read.js';
import { linesOf, type TextFile } from '../input/text-file.js';
import { quoted, visible } from '../input/words.js';

export type KeyPath = readonly PropertyKey[];

/** An experiment's unchecked settings, and where each came from. */
export class Source {
  /** For values that come from options, not from a file. */
  static readonly ofOptions = new Source('options', '.', undefined);

  constructor(
    readonly name: string,
    /** What its paths are relative to. */
    readonly directory: string,
    readonly data: unknown,
    readonly locate: (path: KeyPath) => Place = () => ({}),
  ) {}

  error(path: KeyPath, problem: string, hint?: string): InputError {
    return new InputError(problem, { ...this.locate(path), hint });
  }

  /** `value` stands at `path` in the settings. */
  check<Checked>(schema: z.ZodType<Checked>, value: unknown, path: KeyPath = []): Checked {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const { path: within, message } = mostTelling(result.error.issues);
    const where = [...path, ...within];
    const key = where.filter((step) => typeof step === 'string').join('.');
    throw this.error(where, `${key ? quoted(key) : 'an experiment'} ${message}`);
  }
}

export function readSource(path: string): Source {
  return parseSource(readTextFile(path, LIMITS.experimentBytes));
}

export function parseSource(file: TextFile): Source {
  const lineCounter = new LineCounter();
  // An experiment pasted from a web page has no-break spaces for its indents.
  const text = linesOf(file)
    .join('\n')
    .replaceAll('\u00a0', ' ')
    .replace(/\n---\s*$/, '');
  const document = parseDocument(text, { lineCounter, prettyErrors: false, stringKeys: true });
  const placeAt = (offset = 0): Place => ({ file: file.name, line: lineCounter.linePos(offset).line });

  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const hint =
      SYNTAX_HINTS[error.code] ??
      'Write `key: value`, indented with spaces, and put a value in quotes if it has !, {, [ or : in it.';
    throw new InputError(`not valid YAML: ${visible(error.message.split('; please use')[0])}`, {
      ...placeAt(error.pos[0]),
      hint,
    });
  }
  keepAsTyped(document, text, placeAt);
  const name = basename(file.name, extname(file.name));
  try {
    return new Source(name, dirname(file.name), document.toJS(), (path) => placeAt(offsetOf(document, path)));
  } catch (cause) {
    throw new InputError(`not valid YAML: ${messageOf(cause)}`, { file: file.name });
  }
}

const SYNTAX_HINTS: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  DUPLICATE_KEY: 'Give each key once.',
  MULTIPLE_DOCS: 'Keep one experiment in a file.',
  BAD_DQ_ESCAPE: 'Write paths with / between folders.',
};

/** Guards against the ways in which YAML reads something other than what people mean. */
function keepAsTyped(document: Document, text: string, placeAt: (offset?: number) => Place): void {
  // A seed is its text, so that a long number keeps every digit.
  const seed = isMap(document.contents) && document.get('seed', true);
  if (isScalar(seed) && seed.value !== null) seed.value = seed.source;

  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw new InputError(`YAML takes ${quoted(`*${alias.source}`)} for a reference to another setting`, {
        ...placeAt(alias.range?.[0]),
        hint: 'Put a pattern that starts with * in quotes.',
      });
    },
    Seq(_, { items, range }) {
      // In [100, 2,500] the commas that part values have a space after them, and the other has not.
      const typed =
        items.every((item) => isScalar(item) && typeof item.value === 'number') && range
          ? text.slice(range[0], range[1])
          : '';
      const grouped = typed.includes(', ') && /\b\d{1,3}(,\d{3})+\b/.exec(typed);
      if (grouped) throw separatorError(grouped[0], placeAt(range?.[0]));
    },
    Scalar(position, { value, source = '', range }, ancestors) {
      if (position === 'key' && /^\w+:\d+$/.test(String(value))) {
        throw new InputError(`${quoted(String(value))} needs a space after its colon`, placeAt(range?.[0]));
      }
      if (position === 'key' && value === '__proto__') {
        throw new InputError('`__proto__` cannot be a name', placeAt(range?.[0]));
      }
      const mayBeFraction = ancestors.some(
        (node) => 'key' in node && ['expect', 'precision'].includes(String(node.key)),
      );
      if (typeof value === 'number' && !mayBeFraction && /^(0\d\d|[1-9]\d{0,2}\.\d{3})$/.test(source)) {
        throw separatorError(source, placeAt(range?.[0]));
      }
    },
  });
}

function separatorError(typed: string, place: Place): InputError {
  return new InputError(`${quoted(typed)} looks like part of a number with a thousands separator`, {
    ...place,
    hint: 'Write the number with digits only, such as 10000.',
  });
}

/** Of the deepest part of `path` that the document has. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
    const item = isSeq(node) ? node.items[Number(step)] : undefined;
    const marker = pair?.key ?? item;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}

/** A misspelt key also leaves a required one missing, and the misspelling is the one to mention. */
function mostTelling(issues: readonly z.core.$ZodIssue[]): { path: KeyPath; message: string } {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue.code === 'unrecognized_keys') {
    return { path: [...issue.path, issue.keys[0]], message: issue.message };
  }
  if (issue.code !== 'invalid_union') return issue;
  // The form that the user aimed at is the one whose fault lies inside it.
  const aimedAt = issue.errors.find((form) => form.some(({ path }) => path.length > 0));
  if (!aimedAt) return issue;
  const inner = mostTelling(aimedAt);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
