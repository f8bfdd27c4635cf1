import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { formicary, launch } from './support/cli.js';
import { ROOT, scratch, text } from './support/files.js';

const blocks = (page, language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*(?:\`[^\`]+)*?)\`\`\`\\n`, 'g'))].map(
    ([, code]) => code,
  );

/** A folder with the files that a page tells its reader to save. */
const savedFrom = (page) =>
  scratch(
    Object.fromEntries(
      [...page.matchAll(/`(\w+\.(?:yaml|ts))`:\n\n```(?:yaml|ts)\n([^`]*)```/g)].map(([, name, contents]) => [
        name,
        contents,
      ]),
    ),
  );

test("the guide's commands run, and print the figures that it quotes", { tags: 'long' }, async () => {
  const guide = text(ROOT, 'docs/guide.md');
  const path = savedFrom(guide);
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

test('the studies give the answers that their page quotes', { tags: 'long' }, async () => {
  const path = savedFrom(text(ROOT, 'docs/guide.md'));
  const examples = [
    ...text(ROOT, 'docs/studies.md').matchAll(/```sh\nformicary (.*)\n```\n\n```\n([^`]*)```/g),
  ];
  expect(examples).toHaveLength(2);
  for (const [, command, answer] of examples) {
    const { stdout } = await formicary(command.split(' '), { cwd: path() });
    expect(stdout).toContain(answer);
  }
});

test("the players' ladder has the win rates that its page quotes", { tags: 'long' }, async () => {
  const page = text(ROOT, 'docs/players.md');
  const { stdout } = await formicary(['run', 'hare.yaml', '--json'], { cwd: savedFrom(page)() });
  const rates = JSON.parse(stdout)
    .summary.filter(({ species }) => species === 'hare')
    .map(({ win_rate }) => `${Math.round(100 * win_rate.value)}%`);
  expect(page.match(/\d+%/g)).toEqual(rates);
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
