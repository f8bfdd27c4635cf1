import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Plugin, RolldownError } from 'rolldown';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile } from '../../input/read.js';
import { byCodePoint, inBytes, listed, quoted } from '../../input/words.js';
import type { Code } from '../game.js';
import { API, API_MODULE } from './api.js';
import { sourceName, withSourceMap } from './source-map.js';

/** The module that stands in for `formicary`. */
const STAND_IN = '\0formicary';

/** The bundler only warns of these, and leaves the code to fail in play. */
const FATAL_WARNINGS = ['UNRESOLVED_IMPORT', 'IMPORT_IS_UNDEFINED'];

/**
 * Makes one script of the module at `path` and all that it imports, without running any of it.
 * `file` is how the experiment names the module, and `inputs` are the paths of the files read.
 */
export async function bundleModule(path: string, file: string): Promise<{ code: Code; inputs: string[] }> {
  const sources = new Sources(path, file);
  const { build } = await import('rolldown');
  const problems: RolldownError[] = [];
  const built = await build({
    input: sources.entry,
    cwd: dirname(sources.entry),
    platform: 'node',
    // Only the sources may decide what the code does, since only they are in the digest.
    tsconfig: false,
    plugins: [sources.plugin()],
    external: [API_MODULE],
    experimental: { attachDebugInfo: 'none' },
    onLog: (_, log) => {
      if (FATAL_WARNINGS.includes(log.code ?? '') && !isInPackage(log.id ?? '')) problems.push(log);
    },
    output: {
      format: 'cjs',
      exports: 'named',
      strict: true,
      codeSplitting: false,
      comments: false,
      sourcemap: 'hidden',
      sourcemapPathTransform: (source, map) => sources.nameOf(resolve(dirname(map), source)),
    },
    write: false,
  }).catch((error) => {
    throw sources.unreadable ?? (error.errors ? sources.explain(error.errors[0]) : error);
  });
  if (problems.length > 0) throw sources.explain(problems[0]);

  const [{ code, map }] = built.output;
  const bundle = withSourceMap(code, {
    sources: map?.sources.map((source) => source ?? '') ?? [],
    mappings: map?.mappings ?? '',
  });
  if (bundle.length > LIMITS.codeBytes) {
    throw new InputError(`with all that it imports, is past the limit of ${inBytes(LIMITS.codeBytes)}`, {
      file,
    });
  }
  return { code: { file, digest: sources.digest(), bundle }, inputs: sources.paths() };
}

/** Reads the files for the bundler, whose own list leaves out a file when it inlines all its constants. */
class Sources {
  readonly entry: string;
  /** The bundler would wrap this error in its own. */
  unreadable: unknown;
  private readonly texts = new Map<string, string>();

  constructor(
    path: string,
    private readonly file: string,
  ) {
    const text = readSource(path);
    this.entry = realpathSync(path);
    this.texts.set(this.entry, text);
  }

  plugin(): Plugin {
    return {
      name: 'formicary',
      resolveId: (name) => (name === 'formicary' ? STAND_IN : null),
      load: (id) => {
        if (id === STAND_IN) return `export { ${Object.keys(API).join(', ')} } from '${API_MODULE}';`;
        return isAbsolute(id) ? this.read(id) : null;
      },
    };
  }

  paths(): string[] {
    return [...this.texts.keys()].sort(byCodePoint);
  }

  digest(): string {
    const named = [...this.texts].map(([path, text]) => JSON.stringify([this.nameOf(path), text]));
    return createHash('sha256').update(named.sort(byCodePoint).join('\n')).digest('hex');
  }

  /** The same wherever the project and its packages lie. The module itself has the empty name. */
  nameOf(path: string): string {
    if (path === this.entry) return '';
    const name = this.texts.has(path) ? relative(dirname(this.entry), path) : basename(path);
    return name.replaceAll('\\', '/').replace(/^.*\/(?=node_modules\/)/, '');
  }

  explain({ code, id, loc, message, exporter }: RolldownError): InputError {
    const place = {
      file: sourceName(this.file, this.nameOf(loc?.file ?? id ?? this.entry)),
      line: loc?.line,
      column: loc && loc.column + 1,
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
      return new InputError(`a game or a creature cannot import ${quoted(name)} from formicary`, {
        ...place,
        hint: `It can import types, and ${listed(Object.keys(API), 'and')}.`,
      });
    }
    if (problem.includes('top-level await')) {
      return new InputError('a game or a creature cannot use await at the top level', place);
    }
    return new InputError(problem, place);
  }

  private read(path: string): string {
    try {
      const text = this.texts.get(path) ?? readSource(path);
      this.texts.set(path, text);
      return text;
    } catch (error) {
      this.unreadable = error;
      throw error;
    }
  }
}

/** Line ends mean nothing to the language, so a checkout on Windows has the same digest. */
function readSource(path: string): string {
  return readTextFile(path, LIMITS.codeBytes).text.replaceAll('\r\n', '\n');
}

/** A package may import what it can do without. */
function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}
