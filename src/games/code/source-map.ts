import type { Place } from '../../input/input-error.js';
import type { Code } from '../game.js';

/** `sources` are relative to the module's folder, and the module itself has the empty name. */
interface Mappings {
  readonly sources: readonly string[];
  readonly mappings: string;
}

const MARK = '\n//# formicarySources=';

/** The map goes on the bundle's last line, so that it is removed wherever the bundle is. */
export function withSourceMap(script: string, map: Mappings): string {
  return script + MARK + encodeURI(JSON.stringify(map));
}

export function withoutSourceMap(bundle: string): string {
  return bundle.slice(0, bundle.lastIndexOf(MARK));
}

/** What messages call a source of the module that the experiment names `file`. */
export function sourceName(file: string, source: string): string {
  if (source === '') return file;
  const { dirname, join } = process.getBuiltinModule('node:path');
  return join(dirname(file), source);
}

/** What stack traces call the bundle. */
export function scriptName({ digest }: Code): string {
  return `formicary-code-${digest}`;
}

export function isFromCode(error: unknown): boolean {
  return framesOf(error).length > 0;
}

/** The bundle, line and column of each frame of users' code on the error's stack. */
function framesOf(error: unknown): RegExpMatchArray[] {
  const stack = error instanceof Error ? String(error.stack) : '';
  return [...stack.matchAll(/(formicary-code-\w+):(\d+):(\d+)/g)];
}

/** The innermost place on the error's stack that the user wrote, or failing that, one in a package. */
export function placeOf(error: unknown, codes: readonly Code[]): Place | undefined {
  const places = framesOf(error).flatMap(([, name, line, column]) => {
    const code = codes.find((candidate) => scriptName(candidate) === name);
    return (code && originOf(code, Number(line), Number(column))) ?? [];
  });
  return places.find(({ file }) => !file?.includes('node_modules')) ?? places[0];
}

function originOf({ file, bundle = '' }: Code, line: number, column: number): Place | undefined {
  const { SourceMap } = process.getBuiltinModule('node:module');
  const start = bundle.lastIndexOf(MARK);
  if (start < 0) return undefined;
  const map = new SourceMap({
    version: 3,
    names: [],
    ...JSON.parse(decodeURI(bundle.slice(start + MARK.length))),
  });
  const entry = map.findEntry(line - 1, column - 1);
  // The bundler's own helpers have no source, and the entry found for them is of an earlier line.
  if (!('generatedLine' in entry) || entry.generatedLine !== line - 1) return undefined;
  return { file: sourceName(file, entry.originalSource), line: entry.originalLine + 1 };
}
