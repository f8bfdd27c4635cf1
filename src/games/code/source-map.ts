import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, join } from 'node:path';
import type { Place } from '../../input/input-error.js';
import type { Code } from '../game.js';

/** Sources are named from the module's folder, and the module itself has the empty name. */
interface Mappings {
  readonly sources: readonly string[];
  readonly mappings: string;
  /** The sources that follow the mapped part line for line, each with the bundle's line on which it starts. */
  readonly scripts?: readonly { readonly source: string; readonly line: number }[];
  /** The user's own sources as they were written, by name. An old or a very large bundle has none. */
  readonly texts?: Readonly<Record<string, string>>;
}

/** A line of a user's code. */
export interface Origin {
  readonly place: Place;
  readonly isInPackage: boolean;
}

const MARK = '\n//# formicarySources=';

/** The map goes on the bundle's last line, so that it is removed wherever the bundle is. */
export function withSourceMap(script: string, map: Mappings): string {
  return script + MARK + encodeURI(JSON.stringify(map));
}

export function withoutSourceMap(bundle: string): string {
  return bundle.includes(MARK) ? bundle.slice(0, bundle.lastIndexOf(MARK)) : bundle;
}

export function sourceMapOf(bundle: string): Mappings {
  return JSON.parse(decodeURI(bundle.slice(bundle.lastIndexOf(MARK) + MARK.length)));
}

/** What messages call a source of the module that the experiment names `file`. */
export function sourceName(file: string, source: string): string {
  return source === '' ? file : join(dirname(file), source);
}

export function isInPackage(source: string): boolean {
  return source.startsWith('node_modules/');
}

/** What stack traces call the bundle. */
export function scriptName({ digest }: Code): string {
  return `formicary-code-${digest}`;
}

/** The lines of these modules that are on the error's stack, the innermost first. */
export function originsOf(error: unknown, codes: readonly Code[]): Origin[] {
  const stack = error instanceof Error ? String(error.stack) : '';
  return [...stack.matchAll(/(formicary-code-\w+):(\d+)(?::(\d+))?/g)].flatMap(([, name, line, column]) => {
    const code = codes.find((candidate) => scriptName(candidate) === name);
    return (code && originOf(code, Number(line), Number(column ?? Infinity))) ?? [];
  });
}

/** The innermost place on the error's stack that the user wrote, or failing that, one in a package. */
export function placeOf(error: unknown, codes: readonly Code[]): Place | undefined {
  const origins = originsOf(error, codes);
  return (origins.find((origin) => !origin.isInPackage) ?? origins[0])?.place;
}

function originOf(code: Code, line: number, column: number): Origin | undefined {
  const at = (source: string, sourceLine: number): Origin => ({
    place: { file: sourceName(code.file, source), line: sourceLine },
    isInPackage: isInPackage(source),
  });
  const { scripts = [], map } = decoded(code) ?? {};
  const script = scripts.findLast((each) => each.line <= line);
  if (script) return at(script.source, 1 + line - script.line);
  const entry = map?.findEntry(line - 1, column - 1);
  // The bundler's own helpers have no source, and the entry found for them is of an earlier line.
  if (
    !entry ||
    !('generatedLine' in entry) ||
    entry.generatedLine !== line - 1 ||
    entry.originalSource === undefined
  )
    return undefined;
  return at(entry.originalSource, entry.originalLine + 1);
}

type Decoded = Pick<Mappings, 'scripts'> & { readonly map: SourceMap };

const maps = new WeakMap<Code, Decoded>();

function decoded(code: Code): Decoded | undefined {
  const { bundle = '' } = code;
  if (!maps.has(code) && bundle.includes(MARK)) {
    const { scripts, sources, mappings } = sourceMapOf(bundle);
    const payload = { version: 3, names: [], sources, mappings } as unknown as SourceMapPayload;
    maps.set(code, { scripts, map: new SourceMap(payload) });
  }
  return maps.get(code);
}
