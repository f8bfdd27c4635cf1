import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative } from 'node:path';
import type { Plugin, SourceDescription } from 'rolldown';
import type { ReadListener } from '../../input/find-files.js';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { readTextFile } from '../../input/read.js';
import { isUndecodable } from '../../input/text-file.js';
import { byCodePoint } from '../../input/words.js';
import { API, API_MODULE } from './api.js';
import { rewritten } from './rewrite.js';
import { isInPackage } from './source-map.js';

/** The module that stands in for `formicary`. */
export const STAND_IN = '\0formicary';

const CODE = /\.[cm]?[jt]sx?$/;
const EXTENSIONS = ['.ts', '.mts', '.cts', '.js', '.json'];

/** It throws instead of being refused, since a package may do without its addon. */
const ADDON =
  "throw new Error('a native addon cannot be imported, since it would not run on other machines; use a package written in JavaScript or WebAssembly');";

/** Finds and reads a module's files for the bundler, so that only what is in the digest decides what the code does. */
export class Sources {
  readonly entry: string;
  /** The bundler would wrap this error in its own. */
  unreadable: unknown;
  /** CommonJS that is not strict, by the name of its function. It goes after the bundle, all of which is strict. */
  readonly scripts = new Map<string, { readonly source: string; readonly text: string }>();
  private readonly texts = new Map<string, string>();

  constructor(
    path: string,
    private readonly listener?: ReadListener,
  ) {
    listener?.file(path);
    const text = readSource(path);
    this.entry = realpathSync(path);
    this.texts.set(this.entry, text);
  }

  plugin(): Plugin {
    const sources = this;
    return {
      name: 'formicary',
      async resolveId(name, importer, { kind }) {
        if (name === 'formicary') return STAND_IN;
        const found = await this.resolve(name, importer, { kind });
        if (!found && importer && name.startsWith('.')) sources.noteMissing(join(dirname(importer), name));
        if (!found || found.external || !isAbsolute(found.id)) return found;
        const isPackage = isInPackage(sources.nameOf(found.id));
        // A package.json counts, and is in the digest, only where it is a package's or gave the import its meaning.
        if (found.packageJsonPath && (isPackage || name.startsWith('#'))) sources.read(found.packageJsonPath);
        return isPackage ? found : { id: typeScriptFor(found.id) };
      },
      load: (id) => {
        if (id === STAND_IN) return `export { ${Object.keys(API).join(', ')} } from '${API_MODULE}';`;
        return isAbsolute(id) ? this.load(id) : null;
      },
    };
  }

  paths(): string[] {
    return [...this.texts.keys()].sort(byCodePoint);
  }

  /** By name, without the packages. */
  ownTexts(): Record<string, string> {
    const named = [...this.texts].map(([path, text]) => [this.nameOf(path), text]);
    return Object.fromEntries(
      named.filter(([name]) => !isInPackage(name)).sort(([a], [b]) => byCodePoint(a, b)),
    );
  }

  digest(): string {
    const named = [...this.texts].map(([path, text]) => JSON.stringify([this.nameOf(path), text]));
    return sha256(named.sort(byCodePoint).join('\n'));
  }

  /** The same wherever the project and its packages lie. The module itself has the empty name. */
  nameOf(path: string): string {
    if (path === this.entry) return '';
    const name = isAbsolute(path) ? relative(dirname(this.entry), path) : basename(path);
    return name.replaceAll('\\', '/').replace(/^.*\/(?=node_modules\/)/, '');
  }

  private load(path: string): SourceDescription {
    const extension = extname(path).toLowerCase();
    if (extension === '.node') return { code: ADDON, moduleType: 'js' };
    const text = this.read(path);
    if (extension === '.json') return { code: text };
    if (extension !== '' && !CODE.test(extension)) {
      if (isUndecodable(text)) {
        this.unreadable = new InputError('is not UTF-8 text, so it cannot be imported', {
          file: path,
          hint: 'Save it as UTF-8. A module can import code, JSON and text.',
        });
        throw this.unreadable;
      }
      return { code: `export default ${JSON.stringify(text)};`, moduleType: 'js' };
    }
    const source = this.nameOf(path);
    const { text: code, requires } = rewritten(path, text, isInPackage(source));
    if (!requires) return { code };
    const script = `formicaryScript${sha256(source + code).slice(0, 12)}`;
    this.scripts.set(script, { source, text: code });
    const cases = requires
      .map((name) => JSON.stringify(name))
      .map((name) => `name === ${name} ? require(${name}) : `);
    return { code: `${script}.call(exports, module, exports, (name) => ${cases.join('')}require(name));` };
  }

  /** Any of these files would mend the import. */
  private noteMissing(path: string): void {
    const stem = path.replace(CODE, '');
    const named = [stem, join(stem, 'index')].flatMap((name) =>
      EXTENSIONS.map((extension) => name + extension),
    );
    for (const candidate of [path, ...named]) this.listener?.file(candidate);
  }

  private read(path: string): string {
    this.listener?.file(path);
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

/** As for TypeScript itself, `rules.js` beside `rules.ts` is only what the compiler once made of it. */
function typeScriptFor(path: string): string {
  const source = join(dirname(path), basename(path).replace(/\.([cm]?)js$/, '.$1ts'));
  return existsSync(source) ? source : path;
}

/** Line ends mean nothing to the language, so a checkout on Windows has the same digest. */
function readSource(path: string): string {
  return readTextFile(path, LIMITS.codeBytes).text.replaceAll('\r\n', '\n');
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
