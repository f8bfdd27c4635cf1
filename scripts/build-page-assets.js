import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';

/** The style and the script that every report carries inside it. */
export async function buildPageAssets() {
  const sheets = ['src/report/style.css', 'src/report/tables.css', 'src/report/watch/style.css'];
  writeFileSync('dist/assets/report.css', sheets.map((sheet) => readFileSync(sheet, 'utf8')).join('\n'));
  const { output } = await build({
    input: 'dist/src/report/browser/main.js',
    platform: 'browser',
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

/** The bundled libraries' licences ask that their notices go wherever their code does. */
function licencesOf(moduleIds) {
  const folders = new Set(
    moduleIds
      .filter(existsSync)
      .flatMap((id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file
      ? readFileSync(join(folder, file), 'utf8')
      : /^LICENSE[\s\S]*/m.exec(readFileSync(join(folder, 'README.md'), 'utf8'))?.[0];
    return `${name}\n${(text ?? '').replaceAll('\r', '').trim()}`;
  });
  return `/*! Includes:\n\n${notices.join('\n\n').replaceAll('*/', '* /')}\n*/`;
}
