import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The bundled libraries' licences ask that their notices go wherever their code does. */
export function licencesOf(moduleIds) {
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
