import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'rolldown';
import { licencesOf } from './licences.js';

/** The style and the script that every report carries inside it. */
export async function buildPageAssets() {
  const sheets = ['src/report/style.css', 'src/report/tables.css', 'src/report/watch/style.css'];
  writeFileSync('dist/assets/report.css', sheets.map((sheet) => readFileSync(sheet, 'utf8')).join('\n'));
  const { output } = await build({
    input: 'dist/src/report/browser/main.js',
    platform: 'browser',
    plugins: [
      {
        name: 'native-math',
        resolveId: (id) =>
          id.endsWith('/portable-math.js') ? resolve('dist/src/report/browser/native-math.js') : null,
      },
    ],
    // Newer syntax is rewritten. Newer methods are not, and a test looks for those.
    transform: { target: ['safari15.4', 'firefox100'] },
    // Taking a constant from a file must not bring in the Node libraries that its functions use.
    treeshake: { moduleSideEffects: (id) => /node_modules|older-browsers/.test(id) },
    output: { format: 'esm', minify: true },
    write: false,
    onLog: (level, log, report) =>
      report(level === 'warn' && log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
  });
  const [{ code, moduleIds }] = output;
  if (/<\/script|<!--/i.test(code)) throw new Error("the report's script would end its own element");
  writeFileSync('dist/assets/report.js', `${licencesOf(moduleIds)}\n${code}`);
}
