import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { formicary, launch } from './support/cli.js';
import { ROOT, scratch, text } from './support/files.js';

const blocks = (page, language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*(?:\`[^\`]+)*?)\`\`\`\\n`, 'g'))].map(
    ([, code]) => code,
  );

test("the guide's commands run, and print the figures that it quotes", { tags: 'long' }, async () => {
  const guide = text(ROOT, 'docs/guide.md');
  const path = scratch();
  const files = [...guide.matchAll(/`(\w+\.yaml)`:\n\n```yaml\n([^`]*)```/g)];
  for (const [, name, contents] of files) writeFileSync(path(name), contents);
  let printed = '';
  for (const command of blocks(guide, 'sh').join('').trim().split('\n')) {
    const { code, stdout } = await formicary(command.split(' ').slice(1), { cwd: path() });
    expect({ command, code }).toEqual({ command, code: 0 });
    printed += stdout;
  }
  const quotes = [...guide.matchAll(/`([^`\n]*(?:\(| = |holds)[^`\n]*)`/g)].map(([, quote]) => quote);
  expect(quotes).toHaveLength(6);
  for (const quote of quotes) expect(printed).toContain(quote);
});

test.each(blocks(text(ROOT, 'docs/library.md'), 'js'))(
  "the library's example %# prints what its comments say",
  async (code) => {
    const path = scratch({ 'example.mjs': code });
    mkdirSync(path('node_modules'));
    symlinkSync(ROOT, path('node_modules/formicary'));
    const { stdout } = await launch(process.execPath, ['example.mjs'], { cwd: path() }).ended;
    expect(stdout.trimEnd().split('\n')).toEqual(code.match(/(?<=^\/\/ ).*/gm));
  },
);

test("the README's output is what npm start prints", { tags: 'long' }, async () => {
  const { stdout } = await formicary(['run', `${ROOT}/experiments/ants-populations.yaml`], {
    cwd: scratch()(),
  });
  expect(text(ROOT, 'README.md')).toContain(stdout.trim());
});

test('every link in the manual leads to a page and a heading', () => {
  for (const page of [
    'README.md',
    ...readdirSync(`${ROOT}/docs`)
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]) {
    for (const [link, file, heading] of text(ROOT, page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      expect(existsSync(target), `${page}: ${link}`).toBe(true);
      if (heading) {
        expect(text(target), `${page}: ${link}`).toMatch(
          new RegExp(`^#+ ${heading.replaceAll('-', ' ')}$`, 'im'),
        );
      }
    }
  }
});
