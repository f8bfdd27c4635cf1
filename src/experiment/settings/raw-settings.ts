import { basename, dirname, extname, parse } from 'node:path';
import { type Document, isMap, isNode, isSeq, LineCounter } from 'yaml';
import type { z } from 'zod';
import { MODULE_PATH } from '../../games/game.js';
import { InputError, type Place } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile } from '../../input/read.js';
import { linesOf, type TextFile } from '../../input/text-file.js';
import { quoted } from '../../input/words.js';
import { dataOf } from './yaml-data.js';
import { parseYaml } from './yaml-syntax.js';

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

/** A game's module will do for an experiment that says nothing more. */
export function readSource(path: string): Source {
  if (!MODULE_PATH.test(path)) return parseSource(readTextFile(path, LIMITS.experimentBytes));
  return new Source(parse(path).name, dirname(path), { game: basename(path) });
}

export function parseSource(file: TextFile): Source {
  const lineCounter = new LineCounter();
  // An experiment pasted from a web page has no-break spaces for its indents.
  const text = linesOf(file)
    .join('\n')
    .replaceAll('\u00a0', ' ')
    // YAML would refuse `ants: mcts: 100`.
    .replaceAll(/(: +mcts:) +(?=\d)/g, '$1')
    .replace(/\n---\s*$/, '');
  const placeAt = (offset = 0): Place => ({ file: file.name, line: lineCounter.linePos(offset).line });
  const document = parseYaml(text, lineCounter, placeAt);
  const name = basename(file.name, extname(file.name));
  const locate = (path: KeyPath): Place => placeAt(offsetOf(document, path));
  return new Source(name, dirname(file.name), dataOf(document, text, placeAt), locate);
}

/** Where the deepest part of `path` that the document has begins. */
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
  // Of a union's forms, the user meant the one that fails inside the value rather than on its type.
  const aimedAt = issue.errors.find((form) => form.some(({ path }) => path.length > 0));
  if (!aimedAt) return issue;
  const inner = mostTelling(aimedAt);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
