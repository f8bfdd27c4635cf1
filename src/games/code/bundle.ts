import { dirname, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { build, type RolldownError } from 'rolldown';
import type { ReadListener } from '../../input/find-files.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { byCodePoint, inBytes, listed, quoted } from '../../input/words.js';
import type { Code } from '../game.js';
import { API, API_MODULE } from './api.js';
import { isInPackage, sourceName, withSourceMap } from './source-map.js';
import { Sources, STAND_IN } from './sources.js';

/** The bundler only warns of these, and leaves the code to fail in play. A package may import what it can do without. */
const FATAL_WARNINGS = ['UNRESOLVED_IMPORT', 'IMPORT_IS_UNDEFINED'];

/**
 * Makes one script of the module at `path` and all that it imports, without running any of it.
 * `file` is how the experiment names the module, and `inputs` are the paths of the files read.
 */
export async function bundleModule(
  path: string,
  file: string,
  listener?: ReadListener,
): Promise<{ code: Code; inputs: string[] }> {
  const sources = new Sources(path, listener);
  const problems: RolldownError[] = [];
  const built = await build({
    input: sources.entry,
    cwd: dirname(sources.entry),
    platform: 'node',
    // Only the sources may decide what the code does, since only they are in the digest.
    tsconfig: false,
    treeshake: false,
    transform: { target: 'node20.19' },
    plugins: [sources.plugin()],
    external: [API_MODULE],
    experimental: { attachDebugInfo: 'none' },
    onLog: (_, log) => {
      if (FATAL_WARNINGS.includes(log.code ?? '') && !isInPackage(sources.nameOf(log.id ?? '')))
        problems.push(log);
    },
    output: {
      format: 'cjs',
      exports: 'named',
      strict: true,
      keepNames: true,
      codeSplitting: false,
      comments: false,
      sourcemap: 'hidden',
      sourcemapPathTransform: (source, map) => sources.nameOf(resolve(dirname(map), source)),
    },
    write: false,
  }).catch((error) => {
    throw sources.unreadable ?? (error.errors ? explain(error.errors[0], sources, file) : error);
  });
  if (problems.length > 0) throw explain(problems[0], sources, file);

  const [{ code, map }] = built.output;
  const { text, scripts } = withScripts(code, sources);
  const mappings = {
    sources: map?.sources.map((source) => source ?? '') ?? [],
    mappings: map?.mappings ?? '',
    scripts,
  };
  const bundle = [sources.ownTexts(), undefined]
    .map((texts) => withSourceMap(text, { ...mappings, texts }))
    .find(({ length }) => length <= LIMITS.codeBytes);
  if (bundle === undefined) {
    throw new InputError(`with all that it imports, is past the limit of ${inBytes(LIMITS.codeBytes)}`, {
      file,
    });
  }
  return { code: { file, digest: sources.digest(), bundle }, inputs: sources.paths() };
}

/** The bundler's code goes into a function of its own, so that its "use strict" does not reach the scripts. */
function withScripts(
  code: string,
  sources: Sources,
): { text: string; scripts: { source: string; line: number }[] } {
  const parts = [`(() => {${code}\n})();`];
  let lines = parts[0].split('\n').length;
  const scripts = [...sources.scripts]
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([name, { source, text }]) => {
      const line = lines + 1;
      parts.push(`function ${name}(module, exports, require) {${text}\n}`);
      lines += text.split('\n').length + 1;
      return { source, line };
    });
  return { text: parts.join('\n'), scripts };
}

function explain(
  { code, id, loc, message, exporter }: RolldownError,
  sources: Sources,
  file: string,
): InputError {
  const source = sources.nameOf(loc?.file ?? id ?? sources.entry);
  // Of a script, the bundler sees only a line that requires what it does.
  const isScript = [...sources.scripts.values()].some((script) => script.source === source);
  const place = {
    file: sourceName(file, source),
    ...(loc && !isScript && { line: loc.line, column: loc.column + 1 }),
  };
  const [headline] = stripVTControlCharacters(message).split('\n');
  const problem = headline.replace(/^\[\w+\] (Error: |Warning: )?/, '');
  const [, name = ''] = /["'`](.*?)["'`]/.exec(problem) ?? [];
  if (code === 'UNRESOLVED_IMPORT') {
    return new InputError(`cannot find ${quoted(name)} to import`, {
      ...place,
      hint: name.startsWith('.')
        ? 'A path is relative to the file that imports it.'
        : 'Install that package beside the module. For a file of your own, start the path with ./',
    });
  }
  if (exporter === STAND_IN || problem.includes('\\0formicary')) {
    return new InputError(`a module cannot import ${quoted(name)} from formicary`, {
      ...place,
      hint: `It can import types, and ${listed(Object.keys(API), 'and')}.`,
    });
  }
  if (problem.includes('top-level await')) {
    return new InputError('a module cannot use await at the top level', place);
  }
  return new InputError(problem, place);
}
